// What reading a view and editing one have in common.
#pragma once

#include "bindings.h"

// The two user values of a nested one are the view that it came from, and the key.
typedef struct view {
    uint8_t kind;
    bool nested;
    tn_component component;
    tn_entity entity;
} view;

// Where a view leads.
typedef struct spot {
    tn_field field;
    void *data;
    tn_value *tree, *node; // In a free-form field: a copy of all of it, and the part in question.
} spot;

static inline bool is_list(const spot *at) {
    return at->node ? at->node->type == TN_VALUE_ARRAY : at->field.type == TN_LIST;
}

static inline bool is_map(const spot *at) {
    return at->node ? at->node->type == TN_VALUE_OBJECT : at->field.type == TN_MAP;
}

static inline uint32_t list_count(const spot *at) {
    return at->node ? at->node->count : ((const tn_list *)at->data)->count;
}

// From zero. Huge for a key that is no position.
static inline uint64_t position_of(lua_State *lua, int key) {
    return lua_type(lua, key) == LUA_TNUMBER ? (uint64_t)lua_tointeger(lua, key) - 1 : UINT64_MAX;
}

// With `editing`, a free-form field is copied into the scratch arena, and the spot is in the copy.
spot follow_view(lua_State *lua, int index, bool editing);

// Goes from a container to one of its items. Returns false if there is none.
bool step_to_item(lua_State *lua, spot *at, int key);
