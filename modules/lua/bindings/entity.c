// Entities: their components by name, their few properties, and their two methods.
#include "bindings.h"

enum { KEPT_VIEWS = 4, MAX_MESSAGES = 100000, MAX_MESSAGE_ARGUMENTS = 250, MAX_MAIL_BYTES = 64 << 20 };

// Its user values are views of the components in `viewed`, so that a tick need not make them again.
typedef struct entity_object {
    entity_header header;
    uint32_t oldest;
    tn_component viewed[KEPT_VIEWS];
} entity_object;

// Members that are not components. They are numbered past any component's index.
typedef enum property { ALIVE = 1 << 30, DEFINITION, NAME, REMOVE, SCENE, SEND, STATE } property;

static const char *const property_names[] = {"alive", "definition", "name", "remove",
                                             "scene", "send",       "state"};

void push_entity(lua_State *lua, tn_entity entity) {
    const package *home = package_of(lua);
    const lua_Integer key = (lua_Integer)((uint64_t)entity.generation << 32 | entity.index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, home->entities);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        entity_object *object = lua_newuserdatauv(lua, sizeof *object, KEPT_VIEWS);
        *object = (entity_object){.header = {ENTITY_OBJECT, entity}};
        lua_rawgeti(lua, LUA_REGISTRYINDEX, home->entity_metatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

// Zero if nothing declares it, or it is some module's own bookkeeping.
static tn_component look_up_component(lua_State *lua, const char *name, tn_error *error) {
    const sandbox *box = sandbox_of(lua);
    const tn_component component = tn_find_component(box->host, name, naming_package(lua), error);
    if (!component.index || !(tn_schema_of(box->host, component)->flags & TN_INTERNAL)) return component;
    tn_fail(error, TN_ERROR_MISSING, "the component \"%s\" is not for scripts", name);
    return (tn_component){0};
}

tn_component check_component(lua_State *lua, const char *name) {
    tn_error error;
    const tn_component component = look_up_component(lua, name, &error);
    if (!component.index) refuse(lua, "%s", error.message);
    return component;
}

// Zero if it is not known. Where files of several packages run, a name has no one meaning.
static uint32_t known_member(lua_State *lua, int index) {
    package *home = package_of(lua);
    if (home->box.is_mixed) return 0;
    return find_meaning(home, lua_topointer(lua, index), (tn_component){0})->member;
}

tn_component component_at(lua_State *lua, int index) {
    const uint32_t known = known_member(lua, index);
    if (known && known < ALIVE) return (tn_component){known};
    tn_error error;
    const tn_component component = look_up_component(lua, lua_tostring(lua, index), &error);
    if (!component.index && error.code == TN_ERROR_DATA) refuse(lua, "%s", error.message); // Two fit.
    return component;
}

static uint32_t learn_member(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    uint32_t i = 0;
    while (i < TN_COUNT(property_names) && strcmp(lua_tostring(lua, 2), property_names[i]) != 0) i++;
    const uint32_t member = i < TN_COUNT(property_names) ? ALIVE + i : component_at(lua, 2).index;
    if (member && !sandbox_of(lua)->is_mixed) remember_meaning(lua, 2, (meaning){.member = member});
    return member;
}

// What the second argument names: a property, the index of a component, or zero.
static uint32_t member_of(lua_State *lua) {
    const uint32_t known = known_member(lua, 2);
    return known ? known : learn_member(lua);
}

static tn_entity check_entity(lua_State *lua) {
    const entity_header *object = to_object(lua, 1, ENTITY_OBJECT);
    if (!object) refuse(lua, "call an entity's method with a colon, as in self:remove()");
    return object->handle;
}

static int remove_entity(lua_State *lua) {
    runtime *rt = runtime_of(lua);
    const tn_entity entity = check_entity(lua);
    if (tn_same_entity(entity, rt->host->game->entity)) refuse(lua, "the game's entity cannot be removed");
    if (!is_alive(rt, entity)) return 0;
    slot_of(rt, entity)->doomed = true;
    TN_APPEND(&rt->doomed, entity);
    return 0;
}

static int send_message(lua_State *lua) {
    runtime *rt = runtime_of(lua);
    message sent = {.target = check_entity(lua), .count = lua_gettop(lua) - 2};
    size_t length;
    const char *name = luaL_checklstring(lua, 2, &length);
    if (strcmp(name, "start") == 0) refuse(lua, "only the engine calls `start`");
    if (sent.count > MAX_MESSAGE_ARGUMENTS) refuse(lua, "at most %d arguments", MAX_MESSAGE_ARGUMENTS);
    if (rt->messages.count == MAX_MESSAGES || length > MAX_MAIL_BYTES - rt->mail_bytes) {
        refuse(lua, "too many messages have followed from one callback");
    }
    lua_createtable(lua, sent.count, 0);
    lua_insert(lua, 3);
    for (int i = sent.count; i > 0; i--) lua_rawseti(lua, 3, i);

    size_t room = MAX_MAIL_BYTES - rt->mail_bytes - length;
    tn_error loss;
    const bool whole = freeze(lua, "arguments", &rt->mail, &room, &sent.arguments, &loss);
    rt->mail_bytes = MAX_MAIL_BYTES - room;
    if (!whole) refuse(lua, "cannot send \"%s\": %s", name, loss.message);
    sent.name = tn_arena_text(&rt->mail, name, length);
    TN_APPEND(&rt->messages, sent);
    return 0;
}

static void push_property(lua_State *lua, tn_entity entity, property which) {
    const runtime *rt = runtime_of(lua);
    tn_entity_info info = {0};
    if (which == DEFINITION || which == NAME || which == SCENE) tn_inspect(rt->host, entity, &info);
    switch (which) {
    case ALIVE: lua_pushboolean(lua, is_alive(rt, entity)); break;
    case DEFINITION: lua_pushstring(lua, info.definition); break;
    case NAME: lua_pushstring(lua, info.name); break;
    case REMOVE: lua_pushcfunction(lua, remove_entity); break;
    case SCENE: lua_pushstring(lua, tn_scene_id(rt->host, info.scene)); break;
    case SEND: lua_pushcfunction(lua, send_message); break;
    case STATE: push_state(lua, entity); break;
    }
}

static void push_component(lua_State *lua, entity_object *object, tn_component component) {
    for (int i = 0; i < KEPT_VIEWS; i++) {
        if (object->viewed[i].index != component.index) continue;
        lua_getiuservalue(lua, 1, i + 1);
        return;
    }
    push_view(lua, object->header.handle, component);
    const uint32_t slot = object->oldest++ % KEPT_VIEWS;
    object->viewed[slot] = component;
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, (int)slot + 1);
}

static int read_member(lua_State *lua) {
    check_world_access(lua);
    entity_object *object = lua_touserdata(lua, 1);
    const tn_entity entity = object->header.handle;
    const tn_component member = {member_of(lua)};
    if (member.index >= ALIVE) push_property(lua, entity, member.index);
    else if (tn_read(sandbox_of(lua)->host, entity, member)) push_component(lua, object, member);
    else lua_pushnil(lua);
    return 1;
}

static void drop_component(runtime *rt, tn_entity entity, tn_component component) {
    const void *data = tn_get(rt->host, entity, component);
    for (uint32_t i = 0; data && i < rt->carriers.count; i++) {
        const carrier *by = &rt->carriers.items[i];
        if (by->component.index == component.index && script_in(by, data)) {
            erase_state(rt, entity, script_in(by, data));
        }
    }
    tn_drop(rt->host, entity, component);
}

static void set_component(lua_State *lua, tn_entity entity, tn_component component) {
    runtime *rt = runtime_of(lua);
    const tn_field record = tn_record_of(tn_schema_of(rt->host, component));
    tn_arena_reset(&rt->scratch);
    const tn_value fields = to_value(lua, 3, &record);
    if (!tn_alive(rt->host, entity)) refuse(lua, "cannot set %s: the entity is gone", record.name);

    const bool is_new = !tn_get(rt->host, entity, component);
    void *data = tn_add(rt->host, entity, component);
    if (!data) refuse(lua, "cannot add %s: the entity has too many components", record.name);
    tn_error error;
    if (tn_decode(rt->host, &record, data, &fields, script_context(lua), &error)) return;
    if (is_new) tn_drop(rt->host, entity, component);
    refuse(lua, "%s", error.message);
}

static int write_member(lua_State *lua) {
    check_world_access(lua);
    const tn_entity entity = check_entity(lua);
    const tn_component member = {member_of(lua)};
    if (member.index == STATE) {
        if (!lua_istable(lua, 3)) refuse(lua, "state must be a table, not a %s", luaL_typename(lua, 3));
        if (!replace_state(lua, entity, 3)) refuse(lua, "this script does not run on that entity");
    } else if (member.index >= ALIVE) {
        refuse(lua, "an entity's %s cannot be set", lua_tostring(lua, 2));
    } else if (lua_isnil(lua, 3)) {
        drop_component(runtime_of(lua), entity, member);
    } else if (member.index) {
        set_component(lua, entity, member);
    } else {
        tn_error error;
        look_up_component(lua, push_text(lua, 2, NULL), &error);
        refuse(lua, "%s (a script's own values go in self.state)", error.message);
    }
    return 0;
}

static int describe(lua_State *lua) {
    const tn_entity entity = check_entity(lua);
    tn_entity_info info = {0};
    tn_inspect(sandbox_of(lua)->host, entity, &info);
    if (info.name) lua_pushstring(lua, info.name);
    else lua_pushfstring(lua, "#%I", (lua_Integer)entity.index);
    return 1;
}

void open_entities(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", read_member},
        {"__newindex", write_member},
        {"__tostring", describe},
        {0},
    };
    package *home = package_of(lua);
    push_sealed_metatable(lua, "entity", metamethods);
    home->entity_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    home->entities = luaL_ref(lua, LUA_REGISTRYINDEX);
}
