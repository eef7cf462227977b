// Decides which callbacks run, and in what order: for ticks, for modules' events and for messages.
//
// No callback runs inside another. What one sends or removes waits until it has returned.
#include "bindings/bindings.h"

static void add_carrier(runtime *rt, carrier added) {
    const char *name = tn_schema_of(rt->host, added.component)->name;
    TN_APPEND(&rt->carriers, added);
    carrier *items = rt->carriers.items;
    for (uint32_t at = rt->carriers.count - 1; at > 1; at--) {
        if (strcmp(tn_schema_of(rt->host, items[at - 1].component)->name, name) < 0) break;
        items[at] = items[at - 1];
        items[at - 1] = added;
    }
}

void find_carriers(runtime *rt) {
    rt->carriers.count = 0;
    TN_APPEND(&rt->carriers, (carrier){.component = tn_component_named(rt->host, "script")});
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(rt->host, "component", &cursor));) {
        tn_error error;
        const char *name = strchr(asset->id, '/') + 1; // After "PACKAGE:components/".
        const tn_component component = tn_find_component(rt->host, name, asset->package, &error);
        const tn_schema *schema = tn_schema_of(rt->host, component);
        if (schema && schema->script) add_carrier(rt, (carrier){component, schema->script});
    }
}

// Leaves nothing on the stack if the script has no such callback.
static bool push_callback(const script *code, const char *name) {
    lua_State *lua = code->home->box.lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, code->callbacks);
    const bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_remove(lua, -2);
    if (!found) lua_pop(lua, 1);
    return found;
}

static lua_State *push_self(const instance *it) {
    lua_State *lua = it->code->home->box.lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, it->self);
    return lua;
}

static tally *tally_of(const runtime *rt, script *code) {
    if (code->used.tick != rt->host->game->tick) code->used = (tally){.tick = rt->host->game->tick};
    return &code->used;
}

// Events can cause events without end, and no single callback is then slow.
static bool may_hear(runtime *rt, script *code) {
    enum { MOST_IN_A_TICK = 500000 };
    if (++tally_of(rt, code)->calls_heard <= MOST_IN_A_TICK) return true;
    tn_error cause;
    tn_fail(&cause, TN_ERROR_LIMIT, "heard more than %d events and messages in one tick", MOST_IN_A_TICK);
    stop_script(rt, code, &cause);
    return false;
}

// Callbacks that are each in time could hang the game by their number.
static void charge_time(runtime *rt, script *code, int64_t ns) {
    enum { MOST_SECONDS = 2 };
    tally *used = tally_of(rt, code);
    used->ns += ns;
    if (used->ns <= MOST_SECONDS * INT64_C(1000000000) || code->stopped) return;
    tn_error cause;
    tn_fail(&cause, TN_ERROR_LIMIT, "its callbacks took more than %d seconds in one tick", MOST_SECONDS);
    stop_script(rt, code, &cause);
}

// The stack holds the callback, `self` and the other arguments. Afterwards `it` may be gone.
// Returns whether the callback ran to its end.
static bool invoke(runtime *rt, const instance *it) {
    script *code = it->code;
    lua_State *lua = code->home->box.lua;
    rt->running = code;
    rt->running_on = it->entity;
    const bool finished = call_script(rt, code, lua_gettop(lua) - 1);
    if (finished) lua_settop(lua, 0);
    const int64_t ns = watchdog_collect(&rt->dog);
    if (ns) charge_time(rt, code, ns);
    return finished;
}

// The script that an entity has through a component, started if it is new. NULL if there is none to call.
static const instance *ready_instance(runtime *rt, tn_entity entity, const carrier *by) {
    const void *component = tn_get(rt->host, entity, by->component);
    if (!component) return NULL;
    const tn_name id = script_in(by, component);
    const instance *it = find_instance(rt, entity, id);
    if (it) return it->code->stopped ? NULL : it;

    script *code = find_script(rt, id);
    if (!code) return NULL;
    it = add_instance(rt, entity, code);
    if (mark_started(rt, entity, code) || !push_callback(code, "start")) return it;
    push_self(it);
    if (!invoke(rt, it)) erase_state(rt, entity, id); // So that it starts once it is mended.
    it = find_instance(rt, entity, id);
    return it && !code->stopped && !is_doomed(rt, entity) ? it : NULL;
}

// Calls the callback `name` of each of an entity's scripts. `push_arguments` adds those after `self`.
static void call_scripts(runtime *rt, tn_entity entity, const char *name,
                         void (*push_arguments)(lua_State *, const void *), const void *context) {
    for (uint32_t i = 0; i < rt->carriers.count; i++) {
        const instance *it = ready_instance(rt, entity, &rt->carriers.items[i]);
        if (!it || !may_hear(rt, it->code) || !push_callback(it->code, name)) continue;
        push_arguments(push_self(it), context);
        invoke(rt, it);
    }
}

static void push_message(lua_State *lua, const void *context) {
    const message *sent = context;
    push_thawed(lua, &sent->arguments);
    const int list = lua_gettop(lua);
    lua_checkstack(lua, sent->count);
    for (int i = 1; i <= sent->count; i++) lua_rawgeti(lua, list, i);
    lua_remove(lua, list);
}

// Carries out what the last callback left to be done.
static void settle(runtime *rt) {
    if (!rt->messages.count && !rt->doomed.count) return;
    for (uint32_t i = 0; i < rt->messages.count; i++) {
        const message sent = rt->messages.items[i];
        if (!is_doomed(rt, sent.target)) call_scripts(rt, sent.target, sent.name, push_message, &sent);
    }
    rt->messages.count = 0;
    rt->mail_bytes = 0;
    tn_arena_reset(&rt->mail);

    for (uint32_t i = 0; i < rt->doomed.count; i++) {
        slot_of(rt, rt->doomed.items[i])->doomed = false;
        forget_entity(rt, rt->doomed.items[i]);
    }
    tn_remove(rt->host, rt->doomed.items, rt->doomed.count);
    rt->doomed.count = 0;
}

// Whether a script has `always`. Neighbours mostly share a script, so the last answer is kept.
typedef struct always_filter {
    tn_name id;
    bool passes;
} always_filter;

static bool has_always(runtime *rt, always_filter *last, tn_name id) {
    if (id != last->id) {
        const script *code = find_script(rt, id);
        *last = (always_filter){id, code && code->always};
    }
    return last->passes;
}

// Callbacks change the world, so who takes a turn is decided before any of them runs.
static void line_up(runtime *rt, tn_scene scene, bool always) {
    always_filter filter = {0};
    rt->turns.count = 0;
    for (uint32_t c = 0; c < rt->carriers.count; c++) {
        const carrier *by = &rt->carriers.items[c];
        for (tn_batch batch = {.scene = scene, .components = {by->component}}; tn_next(rt->host, &batch);) {
            const script_component *scripts = batch.columns[0];
            TN_RESERVE(&rt->turns, rt->turns.count + batch.count);
            for (uint32_t i = 0; i < batch.count; i++) {
                if (always && !has_always(rt, &filter, by->script ? by->script : scripts[i].file)) continue;
                rt->turns.items[rt->turns.count++] = (entity_turn){batch.entities[i], c};
            }
        }
    }
}

static void take_turns(runtime *rt, tn_scene scene, double dt, bool always) {
    line_up(rt, scene, always);
    for (uint32_t i = 0; i < rt->turns.count; i++) {
        const entity_turn next = rt->turns.items[i];
        const instance *it = ready_instance(rt, next.entity, &rt->carriers.items[next.carrier]);
        if (it && (always ? it->code->always : it->code->tick)) {
            lua_rawgeti(it->code->home->box.lua, LUA_REGISTRYINDEX,
                        always ? it->code->always : it->code->tick);
            lua_pushnumber(push_self(it), dt);
            invoke(rt, it);
        }
        settle(rt);
    }
}

void run_ticks(void *self, tn_scene scene, double dt) { take_turns(self, scene, dt, false); }

void run_always(void *self, tn_scene scene, double dt) {
    runtime *rt = self;
    sweep_instances(rt);
    tn_scene visited[TN_MAX_PLAYERS];
    uint32_t count = 0;
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        scene = tn_player_scene(rt->host, player);
        uint32_t seen = 0;
        while (seen < count && visited[seen].index != scene.index) seen++;
        if (scene.index && seen == count) visited[count++] = scene;
    }
    for (uint32_t i = 0; i < count; i++) take_turns(rt, visited[i], dt, true);
}

// An event, as the entity in one of its fields hears it.
typedef struct heard_event {
    const tn_schema *schema;
    const void *event;
    const tn_field *role;
} heard_event;

static tn_entity entity_in(const tn_field *field, const void *event) {
    return field->type == TN_ENTITY ? *(const tn_entity *)tn_field_in(field, event) : (tn_entity){0};
}

// Of two fields named like "a_hitbox" and "b_hitbox", each side hears its own first.
static const tn_field *as_heard(const heard_event *heard, const tn_field *field) {
    if (strcmp(heard->role->name, "b") != 0) return field;
    if (strncmp(field->name, "a_", 2) == 0 && strncmp(tn_text(field[1].name), "b_", 2) == 0) return field + 1;
    const bool second = field != heard->schema->fields && strncmp(field[-1].name, "a_", 2) == 0;
    return second && strncmp(field->name, "b_", 2) == 0 ? field - 1 : field;
}

static void push_event(lua_State *lua, const void *context) {
    const heard_event *heard = context;
    for (const tn_field *next = heard->schema->fields; next->name; next++) {
        const tn_field *field = as_heard(heard, next);
        lua_checkstack(lua, LUA_MINSTACK);
        if (field == heard->role) continue;
        const tn_entity other = entity_in(field, heard->event);
        if (other.index) push_entity(lua, other); // Even if it is gone, since a script may know it.
        else push_field(lua, field, tn_field_in(field, heard->event));
    }
    lua_pushstring(lua, heard->role->name);
}

static bool is_for_scripts(const runtime *rt, const tn_schema *schema, const void *event) {
    if (!schema->fields || schema->flags & TN_INTERNAL) return false;
    if (strcmp(schema->name, "touch") != 0 && strcmp(schema->name, "hitbox_touch") != 0) return true;
    for (const tn_field *field = schema->fields; field->name; field++) {
        if (field->type == TN_ENTITY && !tn_alive(rt->host, entity_in(field, event))) return false;
    }
    return true;
}

void deliver_event(void *self, const tn_schema *schema, const void *event) {
    runtime *rt = self;
    if (!is_for_scripts(rt, schema, event)) return;
    for (const tn_field *field = schema->fields; field->name; field++) {
        const tn_entity entity = entity_in(field, event);
        if (entity.index)
            call_scripts(rt, entity, schema->name, push_event, &(heard_event){schema, event, field});
    }
    settle(rt); // Only now, so that each side finds the other as it was.
}

static void push_letter(lua_State *lua, const void *context) {
    const tn_value *arguments = context;
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        lua_checkstack(lua, LUA_MINSTACK);
        push_value(lua, &arguments->items[i], NULL);
    }
}

void deliver_letter(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    const letter *sent = event;
    call_scripts(self, sent->entity, tn_text(sent->callback), push_letter, sent->arguments);
    settle(self);
}
