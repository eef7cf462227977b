// What scripts see of the game: entities, views of their components, vectors, and the `tenon` table.
//
// Objects hold handles and never pointers, so none can dangle. Everything is driven by schemas: there is no
// code here for any particular component or module. Functions raise Lua errors unless they say otherwise.
#pragma once

#include "../runtime.h"

// api.c

// Sets up the state's package, and pushes the `tenon` table.
void open_bindings(lua_State *lua);

// For calls that the running script makes.
tn_context script_context(lua_State *lua);

// The slot of the key at `index`. Its `key` is NULL if nothing is known; fill it by remember_meaning.
static inline meaning *find_meaning(package *home, const void *key, tn_component within) {
    uint32_t at = (uint32_t)(((uintptr_t)key + within.index) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        meaning *slot = &home->meanings[at % MEANING_SLOTS];
        if (!slot->key || (slot->key == key && slot->within.index == within.index)) return slot;
    }
}

const meaning *remember_meaning(lua_State *lua, int key, meaning known);
void forget_meanings(lua_State *lua);

// entity.c

void open_entities(lua_State *lua);
void push_entity(lua_State *lua, tn_entity entity);
tn_component check_component(lua_State *lua, const char *name);

// The component that the string at `index` names, or zero if nothing declares it.
tn_component component_at(lua_State *lua, int index);

static inline bool is_doomed(const runtime *rt, tn_entity entity) {
    return entity.index < rt->slots.count && rt->slots.items[entity.index].doomed;
}

static inline bool is_alive(const runtime *rt, tn_entity entity) {
    return tn_alive(rt->host, entity) && !is_doomed(rt, entity);
}

// view.c and edit.c

void open_views(lua_State *lua);
void push_view(lua_State *lua, tn_entity entity, tn_component component);

// What a view shows, as a tree in the scratch arena. `field` gets its type.
tn_value encode_view(lua_State *lua, int index, tn_field *field);

// Does `view[key] = value`.
void write_view(lua_State *lua, int index, int key, int value);

// vector.c

// A vector that was read from a field writes through to it, but only during the same callback: so no link
// ever has to be saved. If the field is not directly in a component, the two user values are the view and
// the key that reach it.
typedef struct vector {
    uint8_t kind, size;
    tn_component component;
    tn_entity entity;
    const tn_field *field;
    uint64_t callback; // Zero if it is not from a field.
    double parts[];
} vector;

extern const char *const axis_names[MAX_VECTOR_PARTS];

void open_vectors(lua_State *lua);
vector *push_vector(lua_State *lua, const double *parts, uint32_t size, int user_values);
int make_vector(lua_State *lua);

// Zero for a type that is no vector.
static inline uint32_t vector_size(const tn_field *field) {
    return field->type >= TN_VEC2 && field->type <= TN_QUAT ? field->type - TN_VEC2 + 2 : 0;
}

// convert.c: between Lua and typed data. `field` says how to take what is ambiguous, and may be NULL.

// Trees are made in the scratch arena.
tn_value to_value(lua_State *lua, int index, const tn_field *field);
tn_value to_definition(lua_State *lua, int index);

// Checks the Lua value against the field, and stores it. `owner` names the component in errors.
void store_field(lua_State *lua, int index, const tn_field *field, void *data, tn_component owner);
void store_value(lua_State *lua, const tn_value *value, const tn_field *field, void *data,
                 tn_component owner);

// These push plain copies.
void push_value(lua_State *lua, const tn_value *value, const tn_field *field);
void push_field(lua_State *lua, const tn_field *field, const void *data);

// Whether a number can be stored with no more ado. If not, tn_decode has the last word.
static inline bool is_in_range(const tn_field *field, double number) {
    return number - number == 0 && !(field->flags & TN_MIN && number < field->min) &&
           !(field->flags & TN_MAX && number > field->max);
}

// freeze.c: between Lua tables and trees that keep them exactly. Neither raises an error of its own.

// Pops a table. `*room` is the bytes that it may take, and goes down. Returns false if anything was left
// out, and `loss` names the first such thing by its path from `name`.
bool freeze(lua_State *lua, const char *name, tn_arena *arena, size_t *room, tn_value *frozen,
            tn_error *loss);

// Always pushes a table.
void push_thawed(lua_State *lua, const tn_value *frozen);
