#include "host/engine.h"

engine *engine_create(const char *home) {
    engine *e = tn_alloc(sizeof *e);
    e->home = name_intern(&e->names, home);
    e->game = (tn_game){.engine_version = TENON_VERSION, .entity = game_entity, .blend = 1, .threads = 1};
    world_init(&e->world, false, 1);
    component_named(e, dormant_schema.name)->schema = &dormant_schema;

    listing own = {0};
    listing_describe(&e->names, &own, &core_module);
    module *core = modules_add(e, own, NULL);
    core->entry = core_module;
    core->self = e;
    tn_error unused;
    module_start(core, &unused);
    return e;
}

// Entities and assets go between stopping and destroying, because modules describe and unload them.
void engine_destroy(engine *e) {
    e->ending = true;
    modules_stop_all(e);
    events_free(&e->events);
    e->events = (event_queue){0};
    world_free(&e->world);
    catalog_free(e->content);
    e->content = NULL;
    shelf_free(&e->shelf);
    modules_free(e);

    job_pool_destroy(e->jobs);
    requests_free(&e->requests);
    problems_free(&e->problems);
    component_table_free(&e->components);
    options_free(&e->options);
    name_table_free(&e->names);
    tn_arena_free(&e->changes.arena);
    tn_arena_free(&e->spare);
    free(e->changes.waiting.items);
    free(e->systems.systems.items);
    free(e->reporters.items);
    free(e->awake.items);
    free(e);
}

bool engine_load(engine *e) {
    e->game.threads = e->options.threads ? (uint32_t)e->options.threads : processor_count();
    e->jobs = job_pool_create(e->game.threads);
    if (!e->checking && !e->options.has_ticks) {
        tn_error error;
        e->shelf.watcher = watcher_create(&error);
        if (!e->shelf.watcher) engine_log(e, TN_WARNING, "%s", error.message);
    }
    shelf_refresh(e, EVERYTHING);
    return e->content;
}

static void offer_references(engine *e, const asset *a) {
    for (uint32_t i = 0; i < a->wants.count; i++) {
        const reference *wanted = &a->wants.items[i];
        if (!wanted->kind || wanted->scene) continue;
        events_emit(e, &checking_event, &(tn_checking){wanted->id, name_intern(&e->names, wanted->kind)}, 1);
        events_deliver(e);
    }
    const scene_plan *plan = a->kind == ASSET_SCENE ? a->public.data : NULL;
    for (uint32_t i = 0; plan && i < plan->count; i++) offer_references(e, plan->entities[i].asset);
}

void engine_check(engine *e) {
    e->checking = e->game.headless = true;
    if (!engine_load(e)) return;
    for (uint32_t i = 0; i < e->content->entries.count; i++)
        offer_references(e, e->content->entries.items[i].asset);
}

tn_name engine_start_scene(engine *e) {
    tn_error unused;
    const tn_name chosen =
        e->options.scene ? resolve_id(&e->names, e->options.scene, e->game.id, &unused) : NULL;
    const asset *found = catalog_find(e->content, chosen);
    return found && found->kind == ASSET_SCENE ? chosen : catalog_game(e->content)->start;
}

static bool check_start_scene(engine *e, tn_error *error) {
    if (!e->options.scene) return true;
    const tn_name id = resolve_id(&e->names, e->options.scene, e->game.id, error);
    return id && catalog_check_reference(e->content, (reference){.id = id, .kind = "scene"}, error);
}

bool engine_begin(engine *e, tn_error *error) {
    if (!check_start_scene(e, error)) return false;
    game_begin(e, engine_start_scene(e), e->options.seed);
    events_deliver(e);
    for (uint32_t i = 0; i < e->options.calls.count; i++) {
        const flag_call *call = &e->options.calls.items[i];
        if (!call->at_end && !calls_flag(e, call->name, call->argument, error)) return false;
    }
    return true;
}

bool engine_finish(engine *e) {
    e->game.blend = 1;
    for (uint32_t i = 0; i < e->options.calls.count; i++) {
        const flag_call *call = &e->options.calls.items[i];
        tn_error error;
        if (!call->at_end || calls_flag(e, call->name, call->argument, &error)) continue;
        engine_log_error(e, &error);
        e->failed = true;
    }
    return !e->failed;
}

void engine_set_mode(engine *e, uint32_t mode, bool on) {
    e->game.modes = on ? e->game.modes | mode : e->game.modes & ~mode;
    e->world.progress.paused = e->game.modes & TN_MODE_PAUSED;
}
