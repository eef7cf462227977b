// Each script's `self.state` on each entity: a live table here, and a frozen copy in the world.
#include "bindings/bindings.h"

static const tn_field *const states_field = &script_state_fields[0];

entity_slot *slot_of(runtime *rt, tn_entity entity) {
    if (entity.index >= rt->slots.count) {
        TN_RESERVE(&rt->slots, entity.index + 1);
        rt->slots.count = entity.index + 1;
    }
    return &rt->slots.items[entity.index];
}

instance *find_instance(const runtime *rt, tn_entity entity, tn_name id) {
    instance *it = entity.index < rt->slots.count ? rt->slots.items[entity.index].first : NULL;
    while (it && (it->code->id != id || it->entity.generation != entity.generation)) it = it->next;
    return it;
}

// NULL if the script has not started on the entity.
static tn_value **frozen_state(const runtime *rt, tn_entity entity, tn_name id) {
    const script_state *saved = tn_get(rt->host, entity, rt->script_state);
    return saved ? tn_map_get(states_field, &saved->states, id) : NULL;
}

static bool store_frozen(const runtime *rt, tn_value **frozen, const tn_value *value, tn_error *error) {
    return tn_decode(rt->host, states_field->element, frozen, value, (tn_context){0}, error);
}

bool mark_started(runtime *rt, tn_entity entity, const script *code) {
    if (frozen_state(rt, entity, code->id)) return true;
    script_state *saved = tn_add(rt->host, entity, rt->script_state);
    if (!saved) return true; // It has as many components as it can.
    const tn_value empty = tn_object();
    tn_error error;
    store_frozen(rt, tn_map_put(rt->host, states_field, &saved->states, code->id), &empty, &error);
    return false;
}

static void release(instance **link) {
    instance *it = *link;
    lua_State *lua = it->code->home->box.lua;
    luaL_unref(lua, LUA_REGISTRYINDEX, it->self);
    if (it->state) luaL_unref(lua, LUA_REGISTRYINDEX, it->state);
    it->code->home->frozen_bytes -= it->frozen_bytes;
    *link = it->next;
    free(it);
}

instance *add_instance(runtime *rt, tn_entity entity, script *code) {
    entity_slot *slot = slot_of(rt, entity);
    if (slot->first && !tn_same_entity(slot->first->entity, entity)) forget_entity(rt, slot->first->entity);

    lua_State *lua = code->home->box.lua;
    push_entity(lua, entity);
    const int self = luaL_ref(lua, LUA_REGISTRYINDEX);
    instance *it = tn_alloc(sizeof *it);
    *it = (instance){.code = code, .entity = entity, .self = self, .next = slot->first};
    slot->first = it;
    return it;
}

static instance *running_script_on(runtime *rt, tn_entity entity) {
    instance *it = find_instance(rt, entity, rt->running->id);
    if (it) return tn_alive(rt->host, entity) ? it : NULL;
    return frozen_state(rt, entity, rt->running->id) ? add_instance(rt, entity, rt->running) : NULL;
}

void push_state(lua_State *lua, tn_entity entity) {
    runtime *rt = runtime_of(lua);
    instance *it = running_script_on(rt, entity);
    if (!it) {
        lua_pushnil(lua);
        return;
    }
    if (!it->state) {
        tn_value **frozen = frozen_state(rt, entity, it->code->id);
        push_thawed(lua, frozen ? *frozen : NULL);
        it->state = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, it->state);
}

bool replace_state(lua_State *lua, tn_entity entity, int table) {
    instance *it = running_script_on(runtime_of(lua), entity);
    if (!it) return false;
    lua_pushvalue(lua, table);
    if (it->state) lua_rawseti(lua, LUA_REGISTRYINDEX, it->state);
    else it->state = luaL_ref(lua, LUA_REGISTRYINDEX);
    return true;
}

void erase_state(runtime *rt, tn_entity entity, tn_name id) {
    script_state *saved = tn_get(rt->host, entity, rt->script_state);
    if (!saved) return;
    tn_map_remove(rt->host, states_field, &saved->states, id);
    const instance *it = find_instance(rt, entity, id);
    instance **link = &slot_of(rt, entity)->first;
    while (*link != it) link = &(*link)->next;
    if (it) release(link);
}

// The script goes on, since a game must not depend on whether it was saved.
static void report_loss(runtime *rt, script *code, const tn_error *loss) {
    if (code->reported_loss) return;
    code->reported_loss = true;
    tn_error error;
    tn_fail_at(&error, loss->code, code->place, "a save leaves out part of the state of %s: %s", code->id,
               loss->message);
    tn_report(rt->host, TN_ERROR, &error);
}

// States that share a large value each get a copy of it, so the package's cap applies to the copies anew.
// Of a script that has used up the memory, only a small state is taken: a large one is likely the cause.
static void flush(runtime *rt, instance *it, bool is_hoarder) {
    enum { SMALL_STATE_BYTES = 1 << 20 };
    tn_value **frozen = it->state ? frozen_state(rt, it->entity, it->code->id) : NULL;
    package *home = it->code->home;
    const size_t others = home->frozen_bytes - it->frozen_bytes;
    if (!frozen || (is_hoarder && others > MEMORY_CAP / 2)) return;

    const size_t allowed = is_hoarder ? SMALL_STATE_BYTES : MEMORY_CAP - others;
    size_t room = allowed;
    tn_value value;
    tn_error loss;
    tn_arena_reset(&rt->scratch);
    lua_rawgeti(home->box.lua, LUA_REGISTRYINDEX, it->state);
    if (!freeze(home->box.lua, "self.state", &rt->scratch, &room, &value, &loss)) {
        if (is_hoarder) return;
        report_loss(rt, it->code, &loss);
    }
    if (!store_frozen(rt, frozen, &value, &loss)) report_loss(rt, it->code, &loss);
    it->frozen_bytes = (uint32_t)(allowed - room);
    home->frozen_bytes = others + it->frozen_bytes;
}

// The indices of the slots that an entity stands for. Zero stands for all.
typedef struct slot_range {
    uint32_t first, end;
} slot_range;

static slot_range range_of(const runtime *rt, tn_entity entity) {
    if (!entity.index) return (slot_range){0, rt->slots.count};
    const instance *it = entity.index < rt->slots.count ? rt->slots.items[entity.index].first : NULL;
    return (slot_range){entity.index, entity.index + (it && tn_same_entity(it->entity, entity))};
}

void flush_instances(runtime *rt, tn_entity entity) {
    const slot_range range = range_of(rt, entity);
    for (uint32_t i = range.first; i < range.end; i++) {
        for (instance *it = rt->slots.items[i].first; it; it = it->next) flush(rt, it, false);
    }
}

void forget_entity(runtime *rt, tn_entity entity) {
    const slot_range range = range_of(rt, entity);
    for (uint32_t i = range.first; i < range.end; i++) {
        while (rt->slots.items[i].first) release(&rt->slots.items[i].first);
    }
}

void retire_instances(runtime *rt, const package *home, const script *hoarder) {
    for (uint32_t i = 0; i < rt->slots.count; i++) {
        for (instance **link = &rt->slots.items[i].first; *link;) {
            if ((*link)->code->home != home) {
                link = &(*link)->next;
                continue;
            }
            flush(rt, *link, (*link)->code == hoarder);
            release(link);
        }
    }
}

void sweep_instances(runtime *rt) {
    enum { TICKS_A_ROUND = 64 };
    for (uint32_t left = (rt->slots.count + TICKS_A_ROUND - 1) / TICKS_A_ROUND; left > 0; left--) {
        rt->swept = (rt->swept + 1) % rt->slots.count;
        const instance *it = rt->slots.items[rt->swept].first;
        if (it && !tn_alive(rt->host, it->entity)) forget_entity(rt, it->entity);
    }
}
