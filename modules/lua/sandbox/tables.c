// The length operator and the `table` library, made to depend only on what a table holds, and to stop when
// a script's time is up.
#include "sandbox.h"

// Gallops to an empty key, then bisects back to a border. The items looked at are popped all at once.
lua_Integer table_length(lua_State *lua, int index) {
    enum { STRIDE = 8, MOST_LOOKS = 100 };
    const int top = lua_gettop(lua);
    luaL_checkstack(lua, MOST_LOOKS, NULL);
    lua_Integer full = 0;
    lua_Integer empty = 1;
    while (empty > full && lua_rawgeti(lua, index, empty) != LUA_TNIL) {
        full = empty;
        if (full <= LUA_MAXINTEGER / STRIDE) empty *= STRIDE;
    }
    while (empty - full > 1) {
        const lua_Integer middle = full + (empty - full) / 2;
        if (lua_rawgeti(lua, index, middle) != LUA_TNIL) full = middle;
        else empty = middle;
    }
    lua_settop(lua, top);
    return full;
}

static void push_length(lua_State *lua, int index) {
    if (luaL_getmetafield(lua, index, "__len") != LUA_TNIL) {
        lua_pop(lua, 1);
    } else if (lua_istable(lua, index)) {
        lua_pushinteger(lua, table_length(lua, index));
        return;
    }
    lua_len(lua, index);
}

// `false^x`, which is how source.c compiles `#x`.
static int length_operator(lua_State *lua) {
    if (!lua_isboolean(lua, 1)) refuse(lua, "attempt to perform arithmetic on a boolean value");
    push_length(lua, 2);
    return 1;
}

static void check_list(lua_State *lua, int index) {
    if (to_object(lua, index, VIEW_OBJECT) || to_object(lua, index, VECTOR_OBJECT)) return;
    luaL_checktype(lua, index, LUA_TTABLE);
}

// Of the first argument.
static lua_Integer list_length(lua_State *lua) {
    check_list(lua, 1);
    push_length(lua, 1);
    int whole;
    const lua_Integer length = lua_tointegerx(lua, -1, &whole);
    if (!whole || length < 0 || length == LUA_MAXINTEGER) refuse(lua, "the object's length is not a count");
    lua_pop(lua, 1);
    return length;
}

// Pushes an item of the first argument that is about to move. A view would follow the place, not the item.
static void take_item(lua_State *lua, lua_Integer at) {
    lua_geti(lua, 1, at);
    if (lua_istable(lua, 1) || !to_object(lua, -1, VIEW_OBJECT)) return;
    luaL_callmeta(lua, -1, "__copy");
    lua_remove(lua, -2);
}

// Copies `count` items of the first argument to `target`, which may be the same list.
static void copy_items(lua_State *lua, lua_Integer from, lua_Integer count, int target, lua_Integer to) {
    const bool backwards = to > from && to <= from + (count - 1) && lua_rawequal(lua, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        check_time(lua);
        const lua_Integer offset = backwards ? count - 1 - done : done;
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, to + offset);
    }
}

static int insert_item(lua_State *lua) {
    const lua_Integer end = list_length(lua) + 1;
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3) refuse(lua, "wrong number of arguments to 'insert'");
    const lua_Integer at = count == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, at >= 1 && at <= end, 2, "position out of bounds");
    if (at < end) copy_items(lua, at, end - at, 1, at + 1);
    lua_seti(lua, 1, at);
    return 0;
}

static int remove_item(lua_State *lua) {
    const lua_Integer last = list_length(lua);
    const lua_Integer at = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, at == last || (at >= 1 && at <= last + 1), 2, "position out of bounds");
    take_item(lua, at);
    if (at < last) copy_items(lua, at + 1, last - at, 1, at);
    lua_pushnil(lua);
    lua_seti(lua, 1, at < last ? last : at);
    return 1;
}

static int move_items(lua_State *lua) {
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    check_list(lua, 1);
    check_list(lua, target);
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    if (last >= first) {
        luaL_argcheck(lua, first > 0 || last < LUA_MAXINTEGER + first, 3, "too many elements to move");
        luaL_argcheck(lua, to <= LUA_MAXINTEGER - (last - first), 4, "destination wrap around");
        copy_items(lua, first, last - first + 1, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

// For a function of Lua's own whose final argument is the last index to take.
static int call_with_end(lua_State *lua, int argument) {
    lua_settop(lua, argument);
    if (lua_isnil(lua, argument)) {
        lua_pushinteger(lua, list_length(lua));
        lua_replace(lua, argument);
    }
    return call_original(lua);
}

static int concatenate(lua_State *lua) { return call_with_end(lua, 4); }
static int unpack(lua_State *lua) { return call_with_end(lua, 3); }

// The stack of `sort`.
enum { LIST = 1, ORDER, RUNS, MERGED };

static bool goes_before(lua_State *lua, lua_Integer a, lua_Integer b) {
    check_time(lua);
    lua_pushvalue(lua, ORDER);
    lua_rawgeti(lua, RUNS, a);
    lua_rawgeti(lua, RUNS, b);
    bool before;
    if (lua_isnil(lua, ORDER)) {
        before = lua_compare(lua, -2, -1, LUA_OPLT);
    } else {
        lua_call(lua, 2, 1);
        before = lua_toboolean(lua, -1);
    }
    lua_settop(lua, MERGED);
    return before;
}

static void merge_runs(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
    lua_Integer left = start;
    lua_Integer right = middle;
    for (lua_Integer at = start; at < end; at++) {
        const bool from_right = right < end && (left == middle || goes_before(lua, right, left));
        lua_rawgeti(lua, RUNS, from_right ? right++ : left++);
        lua_rawseti(lua, MERGED, at);
    }
}

// A merge sort, and so stable. Lua's quicksort picks pivots by the clock.
static int sort(lua_State *lua) {
    const lua_Integer count = list_length(lua);
    luaL_argcheck(lua, count < INT32_MAX, LIST, "array too big");
    if (!lua_isnoneornil(lua, ORDER)) luaL_checktype(lua, ORDER, LUA_TFUNCTION);
    lua_settop(lua, ORDER);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer at = 1; at <= count; at++) {
        take_item(lua, at);
        lua_rawseti(lua, RUNS, at);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start <= count; start += 2 * width) {
            const lua_Integer end = start + 2 * width;
            merge_runs(lua, start, start + width, end <= count ? end : count + 1);
        }
        lua_insert(lua, RUNS);
    }
    for (lua_Integer at = 1; at <= count; at++) {
        lua_rawgeti(lua, RUNS, at);
        lua_seti(lua, LIST, at);
    }
    return 0;
}

void open_tables(lua_State *lua) {
    static const luaL_Reg replaced[] = {
        {"insert", insert_item}, {"move", move_items}, {"remove", remove_item}, {"sort", sort}, {0},
    };
    luaL_setfuncs(lua, replaced, 0);
    wrap_function(lua, "concat", concatenate);
    wrap_function(lua, "unpack", unpack);

    lua_pushboolean(lua, false);
    push_sealed_metatable(lua, NULL, (const luaL_Reg[]){{"__pow", length_operator}, {0}});
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
