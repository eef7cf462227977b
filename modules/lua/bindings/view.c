// Views: a component, or a list, map, record or free-form value inside one, as it is just now.
//
// A view holds the way to its data, and follows it again at each use. The fields of a component itself
// take a short cut, since they are most of what scripts touch.
#include "view.h"

static void push_any_view(lua_State *lua, view made) {
    *(view *)lua_newuserdatauv(lua, sizeof made, made.nested ? 2 : 0) = made;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, package_of(lua)->view_metatable);
    lua_setmetatable(lua, -2);
}

void push_view(lua_State *lua, tn_entity entity, tn_component component) {
    push_any_view(lua, (view){VIEW_OBJECT, false, component, entity});
}

static void *component_in(lua_State *lua, const view *v) {
    void *data = tn_get(sandbox_of(lua)->host, v->entity, v->component);
    if (!data) refuse(lua, "this component is gone, or its entity is");
    return data;
}

static const tn_field *check_field(lua_State *lua, const tn_schema *schema, int key) {
    const char *name = lua_type(lua, key) == LUA_TSTRING ? lua_tostring(lua, key) : "";
    const tn_field *field = tn_find_field(schema, name);
    if (!field) refuse(lua, "%s has no field \"%s\"", tn_text(schema->name), push_text(lua, key, NULL));
    return field;
}

static bool is_container(const spot *at) { return is_list(at) || is_map(at) || at->field.type == TN_RECORD; }

// Elements have no name of their own, and errors need one.
static tn_field element_of(const tn_field *field) {
    tn_field element = *field->element;
    element.name = field->name;
    return element;
}

bool step_to_item(lua_State *lua, spot *at, int key) {
    const char *name = lua_type(lua, key) == LUA_TSTRING ? lua_tostring(lua, key) : NULL;
    const uint64_t position = position_of(lua, key);
    if (is_list(at) ? position >= list_count(at) : is_map(at) && !name) return false;
    if (at->node) {
        at->node = is_list(at) ? &at->node->items[position] : (tn_value *)tn_member(at->node, name);
        return at->node != NULL;
    }
    if (at->field.type == TN_RECORD) {
        at->field = *check_field(lua, at->field.schema, key);
        at->data = tn_field_in(&at->field, at->data);
        return true;
    }
    if (is_map(at)) at->data = tn_map_get(&at->field, at->data, name);
    else at->data = (uint8_t *)((tn_list *)at->data)->items + position * tn_field_size(at->field.element);
    at->field = element_of(&at->field);
    return at->data != NULL;
}

// Steps, and on reaching a free-form field goes on into its tree: into a copy, if that is to be edited.
static bool enter(lua_State *lua, spot *at, int key, bool editing) {
    if (!step_to_item(lua, at, key)) return false;
    if (at->node || at->field.type != TN_ANY) return true;
    at->tree = *(tn_value **)at->data;
    if (at->tree && editing) {
        runtime *rt = runtime_of(lua);
        at->tree = TN_ARENA_ARRAY(&rt->scratch, tn_value, 1);
        *at->tree = tn_encode(rt->host, &at->field, at->data, &rt->scratch);
    }
    at->node = at->tree;
    return true;
}

spot follow_view(lua_State *lua, int index, bool editing) {
    const view *v = lua_touserdata(lua, index);
    if (!v->nested) {
        void *data = component_in(lua, v);
        return (spot){.field = tn_record_of(tn_schema_of(sandbox_of(lua)->host, v->component)), .data = data};
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_getiuservalue(lua, index, 1);
    lua_getiuservalue(lua, index, 2);
    const int key = lua_gettop(lua);
    spot at = follow_view(lua, key - 1, editing);
    if (!enter(lua, &at, key, editing) || !is_container(&at)) {
        refuse(lua, "the item \"%s\" is gone", push_text(lua, key, NULL));
    }
    lua_pop(lua, 2);
    return at;
}

tn_value encode_view(lua_State *lua, int index, tn_field *field) {
    runtime *rt = runtime_of(lua);
    const spot at = follow_view(lua, lua_absindex(lua, index), true);
    *field = at.field;
    return at.node ? *at.node : tn_encode(rt->host, &at.field, at.data, &rt->scratch);
}

// Of the component's own fields, the one that the second argument names.
static const tn_field *own_field(lua_State *lua, const view *v) {
    const meaning *known = find_meaning(package_of(lua), lua_topointer(lua, 2), v->component);
    if (known->key) return known->field;
    const tn_field *field = check_field(lua, tn_schema_of(sandbox_of(lua)->host, v->component), 2);
    return remember_meaning(lua, 2, (meaning){.within = v->component, .field = field})->field;
}

// Does `view[key]` the long way.
static void push_item(lua_State *lua, int index, int key) {
    const view *v = lua_touserdata(lua, index);
    spot at = follow_view(lua, index, false);
    if (!enter(lua, &at, key, false)) {
        lua_pushnil(lua);
        return;
    }
    if (is_container(&at)) {
        push_any_view(lua, (view){VIEW_OBJECT, true, v->component, v->entity});
    } else if (vector_size(&at.field)) {
        push_vector(lua, at.data, vector_size(&at.field), 2)->callback = runtime_of(lua)->callback;
    } else {
        if (at.node) push_value(lua, at.node, NULL);
        else push_field(lua, &at.field, at.data);
        return;
    }
    lua_pushvalue(lua, index);
    lua_setiuservalue(lua, -2, 1);
    lua_pushvalue(lua, key);
    lua_setiuservalue(lua, -2, 2);
}

static int read_item(lua_State *lua) {
    const view *v = lua_touserdata(lua, 1);
    const void *component = tn_read(sandbox_of(lua)->host, v->entity, v->component);
    if (!component) component = component_in(lua, v); // Which refuses.
    const tn_field *field = v->nested ? NULL : own_field(lua, v);
    if (!field || field->type >= TN_LIST) {
        push_item(lua, 1, 2);
    } else if (vector_size(field)) {
        vector *linked = push_vector(lua, tn_field_in(field, component), vector_size(field), 0);
        linked->component = v->component;
        linked->entity = v->entity;
        linked->field = field;
        linked->callback = runtime_of(lua)->callback;
    } else {
        push_field(lua, field, tn_field_in(field, component));
    }
    return 1;
}

static int write_item(lua_State *lua) {
    const view *v = lua_touserdata(lua, 1);
    if (v->nested) {
        write_view(lua, 1, 2, 3);
        return 0;
    }
    void *component = component_in(lua, v);
    const tn_field *field = own_field(lua, v);
    store_field(lua, 3, field, tn_field_in(field, component), v->component);
    return 0;
}

static int count_items(lua_State *lua) {
    const spot at = follow_view(lua, 1, false);
    lua_pushinteger(lua, is_list(&at) ? list_count(&at) : 0);
    return 1;
}

static int copy_view(lua_State *lua) {
    tn_arena_reset(&runtime_of(lua)->scratch);
    tn_field field;
    const tn_value value = encode_view(lua, 1, &field);
    push_value(lua, &value, &field);
    return 1;
}

// The upvalue goes through a copy of the view, for its keys.
static int next_item(lua_State *lua) {
    enum { VIEW = 1, KEY };
    do {
        lua_settop(lua, VIEW);
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, KEY)) return 1;
        lua_pushvalue(lua, KEY);
    } while (lua_gettable(lua, VIEW) == LUA_TNIL);
    return 2;
}

static int each_item(lua_State *lua) {
    copy_view(lua);
    push_iterator(lua);
    lua_pushcclosure(lua, next_item, 1);
    lua_pushvalue(lua, 1);
    return 2;
}

static int describe(lua_State *lua) {
    runtime *rt = runtime_of(lua);
    tn_arena_reset(&rt->scratch);
    tn_field field;
    const tn_value value = encode_view(lua, 1, &field);
    lua_pushstring(lua, tn_format_json(rt->host, &value, TN_JSON_NAMES, &rt->scratch));
    return 1;
}

// Whether two views are one object depends on what is cached, so that must not show.
static int equals(lua_State *lua) {
    for (;; lua_rotate(lua, 1, 2)) {
        lua_settop(lua, 2);
        const view *a = to_object(lua, 1, VIEW_OBJECT);
        const view *b = to_object(lua, 2, VIEW_OBJECT);
        bool same = a && b && a->nested == b->nested && a->component.index == b->component.index &&
                    tn_same_entity(a->entity, b->entity);
        if (same && a->nested) {
            lua_getiuservalue(lua, 1, 2);
            lua_getiuservalue(lua, 2, 2);
            same = lua_rawequal(lua, -1, -2);
        }
        if (!same || !a->nested) {
            lua_pushboolean(lua, same);
            return 1;
        }
        lua_getiuservalue(lua, 1, 1);
        lua_getiuservalue(lua, 2, 1);
    }
}

void open_views(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", read_item}, {"__newindex", write_item}, {"__len", count_items}, {"__pairs", each_item},
        {"__eq", equals},       {"__tostring", describe},   {"__copy", copy_view},  {0},
    };
    push_sealed_metatable(lua, "view", metamethods);
    package_of(lua)->view_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
}
