// The globals that a script sees: Lua's own where they are safe and repeatable, and stand-ins where not.
#include "sandbox.h"

#include <lualib.h>

const char *push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    if (lua_istable(lua, index) || lua_isfunction(lua, index)) {
        if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) { // Lua would show the address.
            lua_pushstring(lua, luaL_typename(lua, index));
            return lua_tolstring(lua, -1, length);
        }
        lua_pop(lua, 1);
    }
    return luaL_tolstring(lua, index, length);
}

const char *push_line(lua_State *lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        push_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    return lua_tostring(lua, -1);
}

static int to_text(lua_State *lua) {
    luaL_checkany(lua, 1);
    push_text(lua, 1, NULL);
    return 1;
}

static int print(lua_State *lua) {
    const sandbox *box = sandbox_of(lua);
    tn_log(box->host, TN_INFO, "%s: %s", box->package, push_line(lua));
    return 0;
}

// Leaves true and the results, or false and the error. Passing a limit is not for a script to catch.
static bool try_call(lua_State *lua, int function) {
    sandbox *box = sandbox_of(lua);
    const uint32_t top_level = box->top_level;
    const int status = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0);
    if (status == LUA_ERRMEM || box->dog->overdue) lua_error(lua);
    box->top_level = top_level;
    luaL_checkstack(lua, 2, NULL);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, function);
    return status == LUA_OK;
}

static int protected_call(lua_State *lua) {
    luaL_checkany(lua, 1);
    try_call(lua, 1);
    return lua_gettop(lua);
}

// The handler runs after the stack has unwound, since Lua would run it with hooks off.
static int handled_call(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    if (!try_call(lua, 2)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    return lua_gettop(lua) - 1;
}

// Finalizers run with hooks off, and both they and weak tables show when the collector runs.
static int set_metatable(lua_State *lua) {
    static const char *const refused[] = {"__gc", "__mode"};
    for (uint32_t i = 0; lua_istable(lua, 2) && i < TN_COUNT(refused); i++) {
        lua_pushstring(lua, refused[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL) refuse(lua, "a metatable cannot have %s", refused[i]);
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

static int refuse_write(lua_State *lua) {
    refuse(lua, "cannot set \"%s\": the libraries are read-only", push_text(lua, 2, NULL));
}

static int raw_set(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__newindex") != LUA_TNIL) {
        if (lua_tocfunction(lua, -1) == refuse_write) return refuse_write(lua);
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

static int raw_length(lua_State *lua) {
    if (!lua_istable(lua, 1)) return call_original(lua);
    lua_pushinteger(lua, table_length(lua, 1));
    return 1;
}

// From 0 to `most`, each as likely as the others.
static uint64_t draw_up_to(const tn_host *host, uint64_t most) {
    const uint64_t mask = UINT64_MAX >> __builtin_clzll(most | 1);
    for (;;) {
        const uint64_t drawn = tn_random(host) & mask;
        if (drawn <= most) return drawn;
    }
}

static int draw_random(lua_State *lua) {
    check_world_access(lua);
    const tn_host *host = sandbox_of(lua)->host;
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, tn_random_fraction(host));
        return 1;
    }
    if (count > 2) refuse(lua, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    const uint64_t drawn = (uint64_t)low + draw_up_to(host, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

void wrap_function(lua_State *lua, const char *name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

// Replaces the table on top of the stack by a read-only face of it.
static void make_read_only(lua_State *lua) {
    lua_newtable(lua);
    push_sealed_metatable(lua, NULL, (const luaL_Reg[]){{"__newindex", refuse_write}, {0}});
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static void remove_field(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

static void open_math(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"random", draw_random}, {0}}, 0);
    remove_field(lua, "randomseed");
}

static void add_library(lua_State *lua, const char *name, lua_CFunction open, void (*amend)(lua_State *)) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    amend(lua);
    make_read_only(lua);
    lua_setfield(lua, -2, name);
}

void open_globals(lua_State *lua, void (*open_extras)(lua_State *)) {
    static const char *const removed[] = {"collectgarbage", "dofile", "load", "loadfile", "warn"};
    static const luaL_Reg replaced[] = {
        {"pcall", protected_call}, {"print", print}, {"tostring", to_text}, {"xpcall", handled_call}, {0},
    };
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    for (uint32_t i = 0; i < TN_COUNT(removed); i++) remove_field(lua, removed[i]);
    luaL_setfuncs(lua, replaced, 0);
    wrap_function(lua, "rawlen", raw_length);
    wrap_function(lua, "rawset", raw_set);
    wrap_function(lua, "setmetatable", set_metatable);
    open_keys(lua);

    add_library(lua, "math", luaopen_math, open_math);
    add_library(lua, "string", luaopen_string, open_strings);
    add_library(lua, "table", luaopen_table, open_tables);
    open_extras(lua);
    make_read_only(lua);
    lua_setfield(lua, -2, "tenon");
    lua_pop(lua, 1);
}
