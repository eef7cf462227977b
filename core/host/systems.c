#include "host/systems.h"

#include "host/engine.h"

static int compare_systems(const void *a, const void *b) {
    const scheduled_system *first = a;
    const scheduled_system *second = b;
    if (first->system->phase != second->system->phase)
        return first->system->phase < second->system->phase ? -1 : 1;
    if (first->system->order != second->system->order)
        return first->system->order < second->system->order ? -1 : 1;
    const int by_name = strcmp(first->system->name, second->system->name);
    return by_name ? by_name : strcmp(first->module->listing.name, second->module->listing.name);
}

static void rebuild(engine *e) {
    schedule *s = &e->systems;
    s->systems.count = 0;
    for (uint32_t i = 0; i < e->modules.started.count; i++) {
        module *m = e->modules.started.items[i];
        for (const tn_system *system = m->entry.systems; system && system->name; system++) {
            scheduled_system added = {.system = system, .module = m};
            for (uint32_t j = 0; j < TN_MAX_TERMS && system->components[j]; j++) {
                added.components[j] = component_named(e, system->components[j])->handle;
            }
            TN_APPEND(&s->systems, added);
        }
    }
    if (s->systems.count)
        qsort(s->systems.items, s->systems.count, sizeof(scheduled_system), compare_systems);
    s->stale = false;
}

static void run_system(engine *e, const scheduled_system *s, tn_scene where, double dt) {
    const bool was_presenting = e->world.presenting;
    e->world.presenting = s->system->phase >= TN_PHASE_DRAW;
    if (s->system->run) {
        s->system->run(s->module->self, where, dt);
    } else {
        tn_batch batch = {.scene = where};
        memcpy(batch.components, s->components, sizeof batch.components);
        entities_hold(e);
        while (world_next(&e->world, &batch)) s->system->each(s->module->self, &batch, dt);
        entities_release(e);
    }
    e->world.presenting = was_presenting;
    if (e->systems.depth == 1) events_deliver(e);
}

void systems_run(engine *e, tn_phase phase, const tn_scene *scenes, uint32_t count, double dt) {
    schedule *s = &e->systems;
    if (s->stale && s->depth == 0) rebuild(e);
    s->depth++;
    for (uint32_t i = 0; i < s->systems.count; i++) {
        if (s->systems.items[i].system->phase != phase) continue;
        for (uint32_t j = 0; j < count; j++) run_system(e, &s->systems.items[i], scenes[j], dt);
    }
    s->depth--;
}
