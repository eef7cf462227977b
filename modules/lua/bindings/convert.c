// Carries values between Lua and the engine's typed data, by way of the engine's own trees and checks.
#include "bindings.h"

enum { MAX_DEPTH = 32, MAX_BYTES = 64 << 20 };

typedef struct converter {
    lua_State *lua;
    tn_arena *arena;
    size_t room; // A table that holds another many times over is far larger as a tree.
    uint32_t depth;
} converter;

static void spend(converter *c, size_t bytes) {
    if (bytes > c->room) refuse(c->lua, "the engine takes values of at most %d MB", MAX_BYTES >> 20);
    c->room -= bytes;
}

// The type of a record's member or of any item, if that is known.
static const tn_field *field_within(const tn_field *field, const char *key) {
    if (!field) return NULL;
    if (field->type != TN_RECORD) return field->element;
    return key ? tn_find_field(field->schema, key) : NULL;
}

static tn_value convert(converter *c, int index, const tn_field *field);

static const char *convert_text(converter *c, int index) {
    size_t length;
    const char *text = lua_tolstring(c->lua, index, &length);
    spend(c, length);
    if (!is_text(text, length)) refuse(c->lua, "text for the engine must be UTF-8, with no zero byte");
    return text;
}

// Takes {x = 1, y = 2} for [1, 2]. Any other table is left for tn_decode to refuse.
static tn_value as_vector(converter *c, tn_value object) {
    tn_value array = tn_array();
    for (uint32_t axis = 0; axis < object.count; axis++) {
        const tn_value *part = axis < MAX_VECTOR_PARTS ? tn_member(&object, axis_names[axis]) : NULL;
        if (!part) return object;
        tn_put(c->arena, &array, NULL, *part);
    }
    return array;
}

static tn_value convert_table(converter *c, int table, const tn_field *field) {
    lua_State *lua = c->lua;
    if (++c->depth > MAX_DEPTH) refuse(lua, "a table holds itself, or is more than %d deep", MAX_DEPTH);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const key_list *keys = push_keys(lua, table);
    const int key_table = lua_gettop(lua);
    const bool is_array = keys->count ? keys->is_sequence : field && field->type == TN_LIST;
    tn_value made = is_array ? tn_array() : tn_object();
    for (uint32_t i = 0; i < keys->count; i++) {
        if (!is_array && keys->items[i].rank != STRING_KEY) {
            refuse(lua, "a table for the engine must be a list with no holes, or have only strings as keys");
        }
        lua_rawgeti(lua, key_table, keys->items[i].slot);
        const char *key = is_array ? NULL : convert_text(c, -1);
        lua_rawget(lua, table);
        tn_put(c->arena, &made, key, convert(c, key_table + 1, field_within(field, key)));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    c->depth--;
    return !is_array && field && vector_size(field) ? as_vector(c, made) : made;
}

static tn_value convert_object(converter *c, int index) {
    const entity_header *entity = to_object(c->lua, index, ENTITY_OBJECT);
    if (entity) return tn_entity_value(entity->handle);
    const vector *v = to_object(c->lua, index, VECTOR_OBJECT);
    if (!v) {
        check_time(c->lua);
        tn_field type;
        return encode_view(c->lua, index, &type);
    }
    tn_value array = tn_array();
    for (uint32_t i = 0; i < v->size; i++) tn_push(c->arena, &array, tn_float(v->parts[i]));
    return array;
}

// Strings are not copied: no script runs meanwhile, so the tables that hold them stay as they are.
static tn_value convert(converter *c, int index, const tn_field *field) {
    spend(c, sizeof(tn_value));
    switch (lua_type(c->lua, index)) {
    case LUA_TBOOLEAN: return tn_bool(lua_toboolean(c->lua, index));
    case LUA_TNUMBER:
        if (lua_isinteger(c->lua, index)) return tn_int(lua_tointeger(c->lua, index));
        return tn_float(lua_tonumber(c->lua, index));
    case LUA_TSTRING: return tn_string(convert_text(c, index));
    case LUA_TTABLE: return convert_table(c, index, field);
    case LUA_TUSERDATA: return convert_object(c, index);
    case LUA_TFUNCTION: refuse(c->lua, "a function cannot be handed to the engine");
    default: return tn_null();
    }
}

tn_value to_value(lua_State *lua, int index, const tn_field *field) {
    converter c = {.lua = lua, .arena = &runtime_of(lua)->scratch, .room = MAX_BYTES};
    return convert(&c, lua_absindex(lua, index), field);
}

tn_value to_definition(lua_State *lua, int index) {
    runtime *rt = runtime_of(lua);
    luaL_checktype(lua, index, LUA_TTABLE);
    tn_value definition = tn_object();
    lua_pushvalue(lua, index);
    push_iterator(lua);
    for (;; lua_pop(lua, 2)) {
        lua_pushvalue(lua, -1);
        lua_call(lua, 0, 2);
        if (lua_isnil(lua, -2)) break;
        if (lua_type(lua, -2) != LUA_TSTRING) refuse(lua, "the keys of overrides must be components' names");
        const char *name = lua_tostring(lua, -2);
        const tn_field record = tn_record_of(tn_schema_of(rt->host, check_component(lua, name)));
        tn_put(&rt->scratch, &definition, name,
               lua_toboolean(lua, -1) ? to_value(lua, -1, &record) : tn_null());
    }
    lua_pop(lua, 3);
    return definition;
}

void store_value(lua_State *lua, const tn_value *value, const tn_field *field, void *data,
                 tn_component owner) {
    const runtime *rt = runtime_of(lua);
    tn_error error;
    if (tn_decode(rt->host, field, data, value, script_context(lua), &error)) return;
    refuse(lua, "%s.%s", tn_schema_of(rt->host, owner)->name, error.message);
}

// Stores the commonest values, where it is plain that tn_decode would take them as they are.
static bool store_directly(lua_State *lua, int index, const tn_field *field, void *data) {
    if (field->type == TN_FLOAT || field->type == TN_ANGLE) {
        const double number = lua_tonumber(lua, index);
        if (lua_type(lua, index) != LUA_TNUMBER || !is_in_range(field, number)) return false;
        *(double *)data = number;
        return true;
    }
    if (field->type == TN_INT) {
        const lua_Integer whole = lua_tointeger(lua, index);
        if (!lua_isinteger(lua, index) || !is_in_range(field, (double)whole)) return false;
        *(int64_t *)data = whole;
        return true;
    }
    const vector *v = to_object(lua, index, VECTOR_OBJECT);
    if (!v || v->size != vector_size(field)) return false;
    for (uint32_t i = 0; i < v->size; i++) {
        if (!is_in_range(field, v->parts[i])) return false;
    }
    memcpy(data, v->parts, v->size * sizeof *v->parts);
    return true;
}

void store_field(lua_State *lua, int index, const tn_field *field, void *data, tn_component owner) {
    if (store_directly(lua, index, field, data)) return;
    tn_arena_reset(&runtime_of(lua)->scratch);
    const tn_value value = to_value(lua, index, field);
    store_value(lua, &value, field, data, owner);
}

static void push_living(lua_State *lua, tn_entity entity) {
    if (tn_alive(sandbox_of(lua)->host, entity)) push_entity(lua, entity);
    else lua_pushnil(lua);
}

static void push_items(lua_State *lua, const tn_value *value, const tn_field *field) {
    if (field && vector_size(field)) {
        double parts[MAX_VECTOR_PARTS];
        for (uint32_t i = 0; i < vector_size(field); i++) parts[i] = tn_number(&value->items[i]);
        push_vector(lua, parts, vector_size(field), 0);
        return;
    }
    const bool is_array = value->type == TN_VALUE_ARRAY;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, is_array ? (int)value->count : 0, is_array ? 0 : (int)value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        const tn_value *item = &value->items[i];
        push_value(lua, item, field_within(field, item->key));
        if (is_array) lua_rawseti(lua, -2, i + 1);
        else lua_setfield(lua, -2, item->key);
    }
}

void push_value(lua_State *lua, const tn_value *value, const tn_field *field) {
    switch (value ? value->type : TN_VALUE_NULL) {
    case TN_VALUE_BOOL: lua_pushboolean(lua, value->boolean); break;
    case TN_VALUE_INT: lua_pushinteger(lua, value->integer); break;
    case TN_VALUE_FLOAT: lua_pushnumber(lua, value->number); break;
    case TN_VALUE_STRING: lua_pushstring(lua, value->string); break;
    case TN_VALUE_ENTITY: push_living(lua, value->entity); break;
    case TN_VALUE_ARRAY:
    case TN_VALUE_OBJECT: push_items(lua, value, field); break;
    default: lua_pushnil(lua);
    }
}

void push_field(lua_State *lua, const tn_field *field, const void *data) {
    switch (field->type) {
    case TN_BOOL: lua_pushboolean(lua, *(const bool *)data); return;
    case TN_INT: lua_pushinteger(lua, *(const int64_t *)data); return;
    case TN_FLOAT:
    case TN_ANGLE: lua_pushnumber(lua, *(const double *)data); return;
    default: break;
    }
    runtime *rt = runtime_of(lua);
    tn_arena_reset(&rt->scratch);
    const tn_value value = tn_encode(rt->host, field, data, &rt->scratch);
    push_value(lua, &value, field);
}
