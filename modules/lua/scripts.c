// The life of a script: loaded when first wanted, stopped when it fails, and loaded again after an edit.
#include "bindings/bindings.h"

static package *find_package(runtime *rt, tn_name id) {
    for (uint32_t i = 0; i < rt->packages.count; i++) {
        if (rt->packages.items[i]->box.package == id) return rt->packages.items[i];
    }
    package *home = tn_alloc(sizeof *home);
    home->box = (sandbox){.host = rt->host, .dog = &rt->dog, .package = id};
    home->owner = rt;
    TN_APPEND(&rt->packages, home);
    return home;
}

static void close_package(runtime *rt, package *home, const script *hoarder) {
    retire_instances(rt, home, hoarder);
    for (uint32_t i = 0; i < rt->scripts.count; i++) {
        script *code = rt->scripts.items[i];
        if (code->home != home) continue;
        code->callbacks = code->tick = code->always = 0;
        code->used = (tally){0};
    }
    sandbox_close(&home->box);
}

void close_packages(runtime *rt) {
    for (uint32_t i = 0; i < rt->packages.count; i++) close_package(rt, rt->packages.items[i], NULL);
}

void stop_script(runtime *rt, script *code, const tn_error *cause) {
    code->stopped = true;
    tn_fail_at(&code->fault, cause->code, cause->place.file ? cause->place : code->place, "%s is stopped: %s",
               code->id, cause->message);
    tn_report(rt->host, TN_ERROR, &code->fault);
}

bool call_script(runtime *rt, script *code, int arguments) {
    tn_error error;
    rt->callback++;
    const outcome result = sandbox_call(&code->home->box, arguments, &error);
    if (result == RAN) return true;
    stop_script(rt, code, &error);
    // What it holds could be anywhere in the state, and the package's other scripts need the room.
    if (result == OUT_OF_MEMORY) close_package(rt, code->home, code);
    return false;
}

// Adds the functions of the table on top of the stack, and pops it for the one that it inherits from.
static bool gather_callbacks(lua_State *lua, int callbacks) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, callbacks) == LUA_TNIL && lua_isfunction(lua, -2)) {
            lua_pushvalue(lua, -3);
            lua_pushvalue(lua, -3);
            lua_rawset(lua, callbacks);
        }
        lua_pop(lua, 1);
    }
    if (luaL_getmetafield(lua, -1, "__index") != LUA_TTABLE) return false;
    lua_remove(lua, -2);
    return true;
}

// Returns the script's callbacks in a table of their own, which can be read without running any Lua.
static int run_top_level(lua_State *lua) {
    const tn_asset *asset = lua_touserdata(lua, 1);
    lua_newtable(lua);
    const int callbacks = lua_gettop(lua);
    push_module(lua, asset);
    if (!lua_istable(lua, -1)) refuse(lua, "a script must end by returning a table of callbacks");
    while (gather_callbacks(lua, callbacks)) check_time(lua);
    lua_settop(lua, callbacks);
    return 1;
}

static int keep_callback(lua_State *lua, const char *name) {
    if (lua_getfield(lua, -1, name) != LUA_TNIL) return luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pop(lua, 1);
    return 0;
}

static bool load(runtime *rt, script *code) {
    sandbox *box = &code->home->box;
    const tn_asset *asset = depend_on(box, code->id, false);
    if (!asset) return false;
    code->revision = asset->revision;
    code->place = asset->place;
    if (!box->main) sandbox_open(box, open_bindings);

    lua_pushcfunction(box->lua, run_top_level);
    lua_pushlightuserdata(box->lua, (void *)asset);
    if (!call_script(rt, code, 1)) return false;
    code->tick = keep_callback(box->lua, "tick");
    code->always = keep_callback(box->lua, "always");
    code->callbacks = luaL_ref(box->lua, LUA_REGISTRYINDEX);
    return true;
}

static script *script_named(runtime *rt, tn_name id) {
    for (uint32_t i = 0; i < rt->scripts.count; i++) {
        if (rt->scripts.items[i]->id == id) return rt->scripts.items[i];
    }
    const tn_asset *asset = tn_find_asset(rt->host, id);
    if (!asset) return NULL;
    script *code = tn_alloc(sizeof *code);
    *code = (script){.id = id, .home = find_package(rt, asset->package)};
    TN_APPEND(&rt->scripts, code);
    return code;
}

script *find_script(runtime *rt, tn_name id) {
    script *code = id ? script_named(rt, id) : NULL;
    return code && !code->stopped && (code->callbacks || load(rt, code)) ? code : NULL;
}

static uint64_t revision_of(const runtime *rt, tn_name id) {
    const tn_asset *asset = tn_find_asset(rt->host, id);
    return asset ? asset->revision : 0;
}

static void pardon(runtime *rt, script *code) {
    if (code->stopped) tn_withdraw(rt->host, code->fault.place.file);
    if (code->reported_loss) tn_withdraw(rt->host, code->place.file);
    code->stopped = code->reported_loss = false;
}

static void refresh_package(runtime *rt, package *home) {
    bool changed = false;
    bool shared_changed = false;
    for (uint32_t i = 0; i < home->box.dependencies.count; i++) {
        dependency *file = &home->box.dependencies.items[i];
        const uint64_t revision = revision_of(rt, file->id);
        if (revision == file->revision) continue;
        file->revision = revision;
        changed = true;
        shared_changed |= file->shared;
    }
    if (!changed) {
        if (home->box.main) forget_meanings(home->box.lua);
        return;
    }
    close_package(rt, home, NULL);
    for (uint32_t i = 0; i < rt->scripts.count; i++) {
        script *code = rt->scripts.items[i];
        if (code->home != home) continue;
        if (shared_changed || code->revision != revision_of(rt, code->id)) pardon(rt, code);
    }
}

void refresh_scripts(runtime *rt) {
    for (uint32_t i = 0; i < rt->packages.count; i++) refresh_package(rt, rt->packages.items[i]);
    // Problems are withdrawn by file, and two scripts may have failed in one.
    for (uint32_t i = 0; i < rt->scripts.count; i++) {
        if (rt->scripts.items[i]->stopped) tn_report(rt->host, TN_ERROR, &rt->scripts.items[i]->fault);
    }
}

void free_scripts(runtime *rt) {
    for (uint32_t i = 0; i < rt->scripts.count; i++) free(rt->scripts.items[i]);
    for (uint32_t i = 0; i < rt->packages.count; i++) {
        free(rt->packages.items[i]->box.dependencies.items);
        free(rt->packages.items[i]);
    }
    free(rt->scripts.items);
    free(rt->packages.items);
}
