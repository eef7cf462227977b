// `pairs` and `next` in a fixed order. Lua's own order follows addresses and a seed that each run draws.
#include "sandbox.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static table_key describe_key(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (table_key){.rank = NUMBER_KEY,
                           .number = lua_tonumber(lua, index),
                           .whole = lua_isinteger(lua, index) ? lua_tointeger(lua, index) : 0};
    case LUA_TSTRING: {
        size_t length;
        const char *text = lua_tolstring(lua, index, &length);
        return (table_key){.rank = STRING_KEY, .text = text, .whole = (int64_t)length};
    }
    case LUA_TBOOLEAN: return (table_key){.rank = BOOLEAN_KEY, .whole = lua_toboolean(lua, index)};
    default: break;
    }
    const entity_header *entity = to_object(lua, index, ENTITY_OBJECT);
    if (!entity) return (table_key){.rank = UNORDERED_KEY};
    return (table_key){
        .rank = ENTITY_KEY, .number = entity->handle.index, .whole = entity->handle.generation};
}

static int compare_keys(const void *left, const void *right) {
    const table_key *a = left;
    const table_key *b = right;
    if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
    const int order = a->rank == STRING_KEY
                          ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole))
                          : COMPARE(a->number, b->number);
    return order ? order : COMPARE(a->whole, b->whole);
}

static uint32_t count_keys(lua_State *lua, int table) {
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
    return count;
}

const key_list *push_keys(lua_State *lua, int index) {
    const int table = lua_absindex(lua, index);
    const uint32_t count = count_keys(lua, table);
    key_list *keys = lua_newuserdatauv(lua, sizeof *keys + count * sizeof *keys->items, 0);
    *keys = (key_list){.is_sequence = true};
    lua_createtable(lua, (int)count, 0);

    bool sorted = true;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        table_key *key = &keys->items[keys->count++];
        *key = describe_key(lua, -2);
        key->slot = keys->count;
        keys->is_sequence &= key->rank == NUMBER_KEY && key->whole >= 1 && key->whole <= count;
        sorted = sorted && (key == keys->items || compare_keys(key - 1, key) < 0);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, key->slot);
    }
    if (!sorted) qsort(keys->items, keys->count, sizeof *keys->items, compare_keys);
    return keys;
}

static void check_ordered(lua_State *lua, const table_key *key) {
    if (key->rank != UNORDERED_KEY) return;
    refuse(lua, "only keys that are numbers, strings, booleans or entities can be gone through");
}

// The upvalues are the table, what push_keys pushed, and the position.
static int next_pair(lua_State *lua) {
    const key_list *keys = lua_touserdata(lua, lua_upvalueindex(2));
    for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(4)); at < keys->count; at++) {
        lua_rawgeti(lua, lua_upvalueindex(3), keys->items[at].slot);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, at + 1);
            lua_replace(lua, lua_upvalueindex(4));
            return 2;
        }
        lua_pop(lua, 2); // Cleared since the loop began.
    }
    return 0;
}

void push_iterator(lua_State *lua) {
    const key_list *keys = push_keys(lua, -1);
    if (keys->count) check_ordered(lua, &keys->items[keys->count - 1]);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 4);
}

static int pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_original(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    push_iterator(lua);
    return 1;
}

// Looks at every key, so a loop should use `pairs`.
static int next(lua_State *lua) {
    enum { TABLE = 1, AFTER, LEAST };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    const table_key after = describe_key(lua, AFTER);
    table_key least = {.rank = UNORDERED_KEY};
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        const table_key key = describe_key(lua, -2);
        check_ordered(lua, &key);
        if (!lua_isnil(lua, AFTER) && compare_keys(&key, &after) <= 0) continue;
        if (compare_keys(&key, &least) >= 0) continue;
        least = key;
        lua_copy(lua, -2, LEAST);
    }
    if (lua_isnil(lua, LEAST)) return 1;
    lua_pushvalue(lua, LEAST);
    lua_rawget(lua, TABLE);
    return 2;
}

void open_keys(lua_State *lua) {
    wrap_function(lua, "pairs", pairs);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"next", next}, {0}}, 0);
}
