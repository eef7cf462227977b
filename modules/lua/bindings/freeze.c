// Turns a script's tables into trees and back, exactly. What JSON has no word for is an object whose only
// key begins with a dollar:
//
//     {"$bytes": "ff00"}              a string that is not text
//     {"$nan": 9221120237041090560}   a NaN, by its bits
//     {"$vector": [1.0, 2.0]}
//     {"$pairs": [key, value, ...]}   a table that is neither a list nor keyed by plain text
//     {"$same": 3}                    the third table or vector so far, once more
#include "bindings.h"

#include <math.h>

// A level takes up to two of a save's TN_MAX_NESTING.
enum { MAX_DEPTH = 32 };

typedef struct freezer {
    lua_State *lua;
    tn_arena *arena;
    size_t room;
    int seen; // The table that numbers each table and vector.
    lua_Integer seen_count;
    const char *name;
    const table_key *path[MAX_DEPTH];
    uint32_t depth;
    tn_error *loss;
    bool whole;
} freezer;

// Returns null, which stands for what is left out.
static tn_value lose(freezer *f, const char *why) {
    if (!f->whole) return tn_null();
    f->whole = false;
    const char *path = f->name;
    for (uint32_t i = 0; i < f->depth; i++) {
        const table_key *key = f->path[i];
        if (key->rank == NUMBER_KEY) path = tn_arena_format(f->arena, "%s[%.14g]", path, key->number);
        else if (key->rank == STRING_KEY) path = tn_arena_format(f->arena, "%s.%.40s", path, key->text);
        else path = tn_arena_format(f->arena, "%s[...]", path);
    }
    tn_fail(f->loss, TN_ERROR_DATA, "%.300s %s", path, why);
    return tn_null();
}

static bool afford(freezer *f, size_t bytes) {
    const bool fits = bytes <= f->room;
    if (fits) f->room -= bytes;
    else lose(f, "is too large");
    return fits;
}

static tn_value tagged(const freezer *f, const char *tag, tn_value content) {
    tn_value object = tn_object();
    tn_put(f->arena, &object, tag, content);
    return object;
}

static tn_value freeze_float(const freezer *f, double number) {
    if (!isnan(number)) return tn_float(number);
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return tagged(f, "$nan", tn_int(bits));
}

static tn_value freeze_string(freezer *f, const char *bytes, size_t length) {
    if (!afford(f, length)) return tn_null();
    if (is_text(bytes, length)) return tn_string(tn_arena_text(f->arena, bytes, length));
    char *digits = tn_arena_alloc(f->arena, length * 2 + 1);
    for (size_t i = 0; i < length * 2; i++) {
        digits[i] = "0123456789abcdef"[(uint8_t)bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    return tagged(f, "$bytes", tn_string(digits));
}

static bool has_plain_keys(const key_list *keys) {
    for (uint32_t i = 0; i < keys->count; i++) {
        const table_key *key = &keys->items[i];
        if (key->rank != STRING_KEY || *key->text == '$' || !is_text(key->text, (size_t)key->whole))
            return false;
    }
    return true;
}

static tn_value freeze_value(freezer *f, int index);

static tn_value freeze_table(freezer *f, int table) {
    lua_State *lua = f->lua;
    if (lua_getmetatable(lua, table)) {
        lua_pop(lua, 1);
        lose(f, "has a metatable");
    }
    const key_list *keys = push_keys(lua, table);
    const int key_table = lua_gettop(lua);
    const bool is_object = has_plain_keys(keys);
    const bool is_paired = !is_object && !keys->is_sequence;
    tn_value made = is_object ? tn_object() : tn_array();
    for (uint32_t i = 0; i < keys->count && afford(f, sizeof(tn_value)); i++) {
        if (keys->items[i].rank == UNORDERED_KEY) {
            lose(f, "has a key that is not a number, a string, a boolean or an entity");
            break;
        }
        lua_rawgeti(lua, key_table, keys->items[i].slot);
        const tn_value key = freeze_value(f, key_table + 1);
        if (key.type == TN_VALUE_NULL) break;
        lua_rawget(lua, table);
        f->path[f->depth++] = &keys->items[i];
        const tn_value item = freeze_value(f, key_table + 1);
        f->depth--;
        lua_pop(lua, 1);
        if (is_paired) tn_push(f->arena, &made, key);
        tn_put(f->arena, &made, is_object ? key.string : NULL, item);
    }
    lua_settop(lua, key_table - 2);
    return is_paired ? tagged(f, "$pairs", made) : made;
}

// A table or a vector, either of which can be changed through one name and read through another.
static tn_value freeze_shareable(freezer *f, int index) {
    lua_State *lua = f->lua;
    lua_pushvalue(lua, index);
    lua_rawget(lua, f->seen);
    const lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number) return tagged(f, "$same", tn_int(number));

    const vector *v = to_object(lua, index, VECTOR_OBJECT);
    if ((!v && f->depth == MAX_DEPTH) || !lua_checkstack(lua, LUA_MINSTACK)) {
        return lose(f, "is nested too deeply");
    }
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, ++f->seen_count);
    lua_rawset(lua, f->seen);
    if (!v) return freeze_table(f, index);
    tn_value parts = tn_array();
    for (uint32_t i = 0; i < v->size; i++) tn_push(f->arena, &parts, freeze_float(f, v->parts[i]));
    return tagged(f, "$vector", parts);
}

static tn_value freeze_value(freezer *f, int index) {
    lua_State *lua = f->lua;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: return tn_bool(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index)) return tn_int(lua_tointeger(lua, index));
        return freeze_float(f, lua_tonumber(lua, index));
    case LUA_TSTRING: return freeze_string(f, lua_tostring(lua, index), lua_rawlen(lua, index));
    case LUA_TFUNCTION: return lose(f, "is a function");
    default: break;
    }
    if (to_object(lua, index, VIEW_OBJECT)) return lose(f, "is a view of a component; use tenon.copy");
    const entity_header *entity = to_object(lua, index, ENTITY_OBJECT);
    return entity ? tn_entity_value(entity->handle) : freeze_shareable(f, index);
}

bool freeze(lua_State *lua, const char *name, tn_arena *arena, size_t *room, tn_value *frozen,
            tn_error *loss) {
    lua_newtable(lua);
    const int seen = lua_gettop(lua);
    freezer f = {
        .lua = lua, .arena = arena, .room = *room, .seen = seen, .name = name, .loss = loss, .whole = true};
    *frozen = freeze_value(&f, seen - 1);
    *room = f.room;
    lua_pop(lua, 2);
    return f.whole;
}

// A save may have been edited, so whatever makes no sense thaws as nil.

typedef struct thawer {
    lua_State *lua;
    int seen; // The list of the tables and vectors so far.
    lua_Integer seen_count;
} thawer;

static const tn_value *content_of(const tn_value *value, const char *tag, tn_value_type type) {
    const tn_value *content = value->count == 1 ? tn_member(value, tag) : NULL;
    return tn_is(content, type) ? content : NULL;
}

static void note_seen(thawer *t) {
    lua_pushvalue(t->lua, -1);
    lua_rawseti(t->lua, t->seen, ++t->seen_count);
}

static double thaw_float(const tn_value *value) {
    if (tn_is_number(value)) return tn_number(value);
    const tn_value *bits = content_of(value, "$nan", TN_VALUE_INT);
    double number = 0;
    if (bits) memcpy(&number, &bits->integer, sizeof number);
    return number;
}

static void thaw_bytes(lua_State *lua, const char *digits) {
    luaL_Buffer bytes;
    luaL_buffinit(lua, &bytes);
    for (; digits[0] && digits[1]; digits += 2) {
        luaL_addchar(&bytes, (char)strtol((const char[]){digits[0], digits[1], 0}, NULL, 16));
    }
    luaL_pushresult(&bytes);
}

static void thaw_vector(thawer *t, const tn_value *list) {
    double parts[MAX_VECTOR_PARTS] = {0};
    uint32_t size = 0;
    for (; size < list->count && size < MAX_VECTOR_PARTS; size++)
        parts[size] = thaw_float(&list->items[size]);
    push_vector(t->lua, parts, size < 2 ? 2 : size, 0);
    note_seen(t);
}

static void thaw_value(thawer *t, const tn_value *value);

static void thaw_table(thawer *t, const tn_value *value, bool is_paired) {
    lua_State *lua = t->lua;
    lua_checkstack(lua, LUA_MINSTACK);
    lua_newtable(lua);
    note_seen(t);
    for (uint32_t i = is_paired; i < value->count; i += 1U + is_paired) {
        if (is_paired) thaw_value(t, &value->items[i - 1]);
        else if (value->type == TN_VALUE_OBJECT) lua_pushstring(lua, value->items[i].key);
        else lua_pushinteger(lua, i + 1);
        const bool is_key = !lua_isnil(lua, -1) && lua_rawequal(lua, -1, -1); // NaN is not.
        thaw_value(t, &value->items[i]);
        if (is_key) lua_rawset(lua, -3);
        else lua_pop(lua, 2);
    }
}

static void thaw_value(thawer *t, const tn_value *value) {
    const tn_value *bytes = content_of(value, "$bytes", TN_VALUE_STRING);
    const tn_value *parts = content_of(value, "$vector", TN_VALUE_ARRAY);
    const tn_value *pairs = content_of(value, "$pairs", TN_VALUE_ARRAY);
    const tn_value *same = content_of(value, "$same", TN_VALUE_INT);
    if (bytes) thaw_bytes(t->lua, bytes->string);
    else if (parts) thaw_vector(t, parts);
    else if (pairs) thaw_table(t, pairs, true);
    else if (same) lua_rawgeti(t->lua, t->seen, same->integer);
    else if (content_of(value, "$nan", TN_VALUE_INT)) lua_pushnumber(t->lua, thaw_float(value));
    else if (tn_is(value, TN_VALUE_ARRAY) || tn_is(value, TN_VALUE_OBJECT)) thaw_table(t, value, false);
    else if (tn_is(value, TN_VALUE_ENTITY)) push_entity(t->lua, value->entity);
    else push_value(t->lua, value, NULL);
}

void push_thawed(lua_State *lua, const tn_value *frozen) {
    lua_newtable(lua);
    thawer t = {.lua = lua, .seen = lua_gettop(lua)};
    if (frozen) thaw_value(&t, frozen);
    if (!frozen || !lua_istable(lua, -1)) lua_newtable(lua);
    lua_replace(lua, t.seen);
    lua_settop(lua, t.seen);
}
