// The `tenon` table: a few functions of its own, and behind them whatever modules offer to scripts.
#include "bindings.h"

void forget_meanings(lua_State *lua) {
    package *home = package_of(lua);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, home->known_keys);
    memset(home->meanings, 0, sizeof home->meanings);
    home->meaning_count = 0;
}

const meaning *remember_meaning(lua_State *lua, int key, meaning known) {
    package *home = package_of(lua);
    if (home->meaning_count == MEANING_SLOTS / 2) forget_meanings(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, home->known_keys);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, -2, home->meaning_count + 1);
    lua_pop(lua, 1);
    home->meaning_count++;
    known.key = lua_topointer(lua, key);
    meaning *slot = find_meaning(home, known.key, known.within);
    *slot = known;
    return slot;
}

tn_context script_context(lua_State *lua) {
    const runtime *rt = runtime_of(lua);
    tn_entity_info info = {0};
    tn_inspect(rt->host, rt->running_on, &info);
    const tn_scene scene = info.scene.index ? info.scene : tn_player_scene(rt->host, 0);
    return (tn_context){naming_package(lua), scene, rt->running_on};
}

// For the start of a function that touches the world.
static runtime *enter(lua_State *lua) {
    check_world_access(lua);
    runtime *rt = runtime_of(lua);
    tn_arena_reset(&rt->scratch);
    return rt;
}

static tn_name check_id(lua_State *lua, int index) {
    const sandbox *box = sandbox_of(lua);
    tn_error error;
    const tn_name id = tn_resolve_id(box->host, luaL_checkstring(lua, index), naming_package(lua), &error);
    if (!id) refuse(lua, "%s", error.message);
    return id;
}

static int spawn(lua_State *lua) {
    const runtime *rt = enter(lua);
    lua_settop(lua, 3);
    tn_spawn_desc desc = {.context = script_context(lua)};
    tn_value overrides;
    if (!lua_isnil(lua, 1)) desc.definition = check_id(lua, 1);
    if (!lua_isnil(lua, 2)) {
        overrides = to_definition(lua, 2);
        desc.overrides = &overrides;
    }
    if (luaL_optstring(lua, 3, NULL)) desc.name = to_value(lua, 3, NULL).string;
    tn_entity entity;
    tn_error error;
    if (!tn_spawn(rt->host, &desc, &entity, &error)) refuse(lua, "%s", error.message);
    push_entity(lua, entity);
    return 1;
}

static int find(lua_State *lua) {
    const runtime *rt = enter(lua);
    tn_error error;
    const tn_entity entity = tn_find_entity(rt->host, luaL_checkstring(lua, 1), script_context(lua), &error);
    if (!entity.index && error.code != TN_ERROR_MISSING) refuse(lua, "%s", error.message);
    if (is_alive(rt, entity)) push_entity(lua, entity);
    else lua_pushnil(lua);
    return 1;
}

static int list_entities(lua_State *lua) {
    const runtime *rt = enter(lua);
    const int terms = lua_gettop(lua);
    if (terms > TN_MAX_TERMS) refuse(lua, "at most %d components can be asked for at once", TN_MAX_TERMS);
    tn_batch batch = {.scene = script_context(lua).scene};
    bool declared = true;
    for (int i = 0; i < terms; i++) {
        luaL_checktype(lua, i + 1, LUA_TSTRING);
        batch.components[i] = component_at(lua, i + 1);
        declared = declared && batch.components[i].index;
    }
    lua_newtable(lua);
    for (lua_Integer count = 0; declared && tn_next(rt->host, &batch);) {
        for (uint32_t i = 0; i < batch.count; i++) {
            if (is_doomed(rt, batch.entities[i])) continue;
            push_entity(lua, batch.entities[i]);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int game_entity(lua_State *lua) {
    push_entity(lua, enter(lua)->host->game->entity);
    return 1;
}

static int current_tick(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)enter(lua)->host->game->tick);
    return 1;
}

static int notice(lua_State *lua) {
    const runtime *rt = enter(lua);
    push_line(lua);
    tn_log(rt->host, TN_NOTICE, "%s", to_value(lua, -1, NULL).string);
    return 0;
}

// What a top level has read is part of the state, which has to be rebuilt when that changes.
static int read_data(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    const tn_name id = check_id(lua, 1);
    const tn_asset *asset = box->top_level ? depend_on(box, id, true) : tn_find_asset(box->host, id);
    if (!asset || strcmp(asset->kind, "data") != 0) refuse(lua, "%s is not a file under data/", id);
    push_value(lua, asset->document, NULL);
    return 1;
}

// Replaces the value on top of the stack by its copy. `copies` maps each table to its own.
static void copy_top(lua_State *lua, int copies, uint32_t depth) {
    const int original = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_istable(lua, original)) {
        if (lua_isuserdata(lua, original) && luaL_callmeta(lua, original, "__copy"))
            lua_replace(lua, original);
        return;
    }
    if (depth > TN_MAX_NESTING) refuse(lua, "cannot copy tables more than %d deep", TN_MAX_NESTING);
    lua_pushvalue(lua, original);
    if (lua_rawget(lua, copies) == LUA_TNIL) {
        lua_newtable(lua);
        lua_replace(lua, original + 1);
        lua_pushvalue(lua, original);
        lua_pushvalue(lua, original + 1);
        lua_rawset(lua, copies);
        for (lua_pushnil(lua); lua_next(lua, original); lua_rawset(lua, original + 1)) {
            copy_top(lua, copies, depth + 1);
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
        }
    }
    lua_replace(lua, original);
}

static int copy(lua_State *lua) {
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_insert(lua, 1);
    copy_top(lua, 1, 0);
    return 1;
}

// The upvalue is the function's name, since the function itself lasts only until a reload.
static int call_module(lua_State *lua) {
    runtime *rt = enter(lua);
    const char *name = lua_tostring(lua, lua_upvalueindex(1));
    tn_error error;
    const tn_function *function = tn_find_function(rt->host, name, TN_FOR_SCRIPTS, &error);
    if (!function) refuse(lua, "%s", error.message);

    tn_value arguments = tn_array();
    const tn_field *field = function->arguments.fields;
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        if (field && !field->name) field = NULL;
        tn_push(&rt->scratch, &arguments, to_value(lua, i, field));
        if (field) field++;
    }
    const tn_value *results =
        tn_call(rt->host, function, &arguments, script_context(lua), &rt->scratch, &error);
    if (!results) refuse(lua, "tenon.%s: %s", name, error.message);

    int count = 0;
    for (field = function->results.fields; field && field->name; field++, count++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        push_value(lua, tn_member(results, field->name), field);
    }
    return count;
}

// For a name that the table lacks. Gives nil if no module has it either.
static int bind_function(lua_State *lua) {
    tn_error error;
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    if (!tn_find_function(sandbox_of(lua)->host, lua_tostring(lua, 2), TN_FOR_SCRIPTS, &error)) {
        if (error.code == TN_ERROR_MISSING) return 0;
        refuse(lua, "%s", error.message);
    }
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, call_module, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

void open_bindings(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"copy", copy},
        {"data", read_data},
        {"entities", list_entities},
        {"find", find},
        {"game", game_entity},
        {"notice", notice},
        {"spawn", spawn},
        {"tick", current_tick},
        {"vec", make_vector},
        {0},
    };
    lua_pushboolean(lua, true);
    package_of(lua)->known_keys = luaL_ref(lua, LUA_REGISTRYINDEX);
    forget_meanings(lua);
    open_entities(lua);
    open_views(lua);
    open_vectors(lua);

    luaL_newlib(lua, functions);
    push_sealed_metatable(lua, NULL, (const luaL_Reg[]){{"__index", bind_function}, {0}});
    lua_setmetatable(lua, -2);
}
