// Writes to an item of a list, a map, a record or a free-form value. A refused one changes nothing.
#include "view.h"

// A list grows only at its end, and shrinks only there.
static uint32_t check_position(lua_State *lua, const spot *list, int key, bool removing) {
    const uint64_t position = position_of(lua, key);
    const uint32_t count = list_count(list);
    if (removing && position >= count) return count;
    if (position > count || (removing && position + 1 < count)) {
        refuse(lua, "setting item %s of %s, which has %u, would leave a hole", push_text(lua, key, NULL),
               list->field.name, count);
    }
    return (uint32_t)position;
}

static const char *check_map_key(lua_State *lua, const spot *map, int key) {
    if (lua_type(lua, key) != LUA_TSTRING) refuse(lua, "the keys of %s must be strings", map->field.name);
    return to_value(lua, key, NULL).string;
}

// `item` is NULL to remove one.
static void edit_tree(lua_State *lua, const spot *at, int key, const tn_value *item) {
    tn_arena *arena = &runtime_of(lua)->scratch;
    const tn_value old = *at->node;
    const char *name = is_map(at) ? check_map_key(lua, at, key) : NULL;
    const tn_value *member = name ? tn_member(&old, name) : NULL;
    uint32_t position = member ? (uint32_t)(member - old.items) : old.count;
    if (!name) position = check_position(lua, at, key, !item);

    at->node->count = 0;
    for (uint32_t i = 0; i <= old.count; i++) {
        if (i == position && item) tn_put(arena, at->node, name, *item);
        else if (i != position && i < old.count) tn_push(arena, at->node, old.items[i]);
    }
}

// Checks an item as the only one of a new list, so that it starts from its defaults, and moves it out.
static void *make_item(lua_State *lua, const spot *at, tn_value *item, tn_component owner) {
    const tn_field list_field = {.name = at->field.name, .type = TN_LIST, .element = at->field.element};
    const tn_value only = {.type = TN_VALUE_ARRAY, .count = 1, .items = item};
    const uint32_t size = tn_field_size(at->field.element);
    tn_list list = {0};
    store_value(lua, &only, &list_field, &list, owner);
    void *made = memcpy(tn_arena_alloc(&runtime_of(lua)->scratch, size), list.items, size);
    free(list.items);
    return made;
}

static void edit_list(lua_State *lua, const spot *at, int key, tn_value *item, tn_component owner) {
    tn_list *list = at->data;
    const uint32_t size = tn_field_size(at->field.element);
    const uint32_t position = check_position(lua, at, key, !item);
    if (!item && position == list->count) return;
    const void *made = item ? make_item(lua, at, item, owner) : NULL;
    list->items = tn_grow(list->items, &list->capacity, position + 1, size);
    void *slot = (uint8_t *)list->items + (size_t)position * size;
    if (position < list->count) tn_clear(sandbox_of(lua)->host, at->field.element, slot);
    if (made) memcpy(slot, made, size);
    if (!made || position == list->count) list->count = position + (made != NULL);
}

static void edit_map(lua_State *lua, const spot *at, int key, tn_value *item, tn_component owner) {
    const tn_host *host = sandbox_of(lua)->host;
    const char *name = check_map_key(lua, at, key);
    if (!item) {
        tn_map_remove(host, &at->field, at->data, name);
        return;
    }
    const void *made = make_item(lua, at, item, owner);
    void *slot = tn_map_put(host, &at->field, at->data, name);
    tn_clear(host, at->field.element, slot);
    memcpy(slot, made, tn_field_size(at->field.element));
}

void write_view(lua_State *lua, int index, int key, int value) {
    const tn_component owner = ((const view *)lua_touserdata(lua, index))->component;
    tn_arena_reset(&runtime_of(lua)->scratch);
    spot at = follow_view(lua, index, true);
    if (at.field.type == TN_RECORD) {
        step_to_item(lua, &at, key);
        store_field(lua, value, &at.field, at.data, owner);
        return;
    }
    tn_value converted = to_value(lua, value, at.node ? NULL : at.field.element);
    tn_value *item = lua_isnil(lua, value) ? NULL : &converted;
    if (at.node) {
        edit_tree(lua, &at, key, item);
        store_value(lua, at.tree, &at.field, at.data, owner);
    } else if (is_list(&at)) {
        edit_list(lua, &at, key, item, owner);
    } else {
        edit_map(lua, &at, key, item, owner);
    }
}
