#include "world/scenes.h"

#include "host/engine.h"

void game_begin(engine *e, tn_name start, uint64_t seed) {
    const uint64_t clock = e->world.clock;
    world_free(&e->world);
    world_init(&e->world, !e->game.headless, clock);
    world_create(&e->world, (tn_scene){0}, &(blueprint){0}, NULL, NULL, 1);
    e->world.progress.random = (int64_t)seed;
    game_publish(e);
    events_emit(e, &restored_event, &(tn_entity_event){0}, 1);
    tn_error unused;
    player_send(e, 0, scene_open(e, start, &unused));
}

void game_publish(engine *e) {
    e->game.tick = (uint64_t)e->world.progress.tick;
    e->game.modes &= ~(uint32_t)TN_MODE_PAUSED;
    if (e->world.progress.paused) e->game.modes |= TN_MODE_PAUSED;
}

// SplitMix64, whose whole state is one number.
uint64_t game_random(world *w) {
    uint64_t bits = (uint64_t)w->progress.random + UINT64_C(0x9e3779b97f4a7c15);
    w->progress.random = (int64_t)bits;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

tn_name scene_id(const engine *e, tn_scene where) {
    return where.index < e->world.scenes.count ? e->world.scenes.items[where.index].id : NULL;
}

static bool is_placed(const world *w, tn_name name, tn_name origin) {
    for (uint32_t index = world_first_named(w, name); index; index = world_label(w, index).namesake) {
        if (world_label(w, index).placed && w->slots.items[index].origin == name_index(origin)) return true;
    }
    return false;
}

void scene_fill(engine *e, tn_scene where) {
    world *w = &e->world;
    scene *s = &w->scenes.items[where.index];
    const asset *source = catalog_find(e->content, s->id);
    if (!source || source->kind != ASSET_SCENE) return;
    const scene_plan *plan = source->public.data;

    bool *gone = tn_alloc(plan->count * sizeof *gone);
    for (uint32_t i = 0; i < s->gone.count; i++) {
        const scene_entity *entity = scene_plan_find(plan, s->gone.items[i]);
        if (entity) gone[entity - plan->entities] = true;
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        const scene_entity *entity = &plan->entities[i];
        if (gone[i] || is_placed(w, entity->name, s->id)) continue;
        if (world_named_in(w, entity->name, where).index) { // As when a traveller takes its place.
            TN_APPEND(&s->gone, entity->name);
            continue;
        }
        tn_entity placed;
        world_create(w, where, entity->blueprint, s->id, &placed, 1);
        world_set_label(w, placed.index, entity->name, true);
    }
    free(gone);
}

tn_scene scene_open(engine *e, tn_name id, tn_error *error) {
    if (!catalog_check_reference(e->content, (reference){.id = id, .kind = "scene"}, error))
        return (tn_scene){0};
    tn_scene opened = world_find_scene(&e->world, id);
    if (opened.index) return opened;
    opened = world_add_scene(&e->world, id);
    scene_refill(e, opened);
    return opened;
}

void scene_refill(engine *e, tn_scene where) {
    if (!scene_id(e, where)) return;
    e->world.scenes.items[where.index].gone.count = 0;
    scene_fill(e, where);
    link_entities(e);
}

bool scene_is_awake(const engine *e, tn_scene where) {
    for (uint32_t i = 0; where.index && i < e->world.progress.players.count; i++) {
        if (e->world.progress.players.items[i].scene == scene_id(e, where)) return true;
    }
    return false;
}

static player *player_numbered(world *w, uint32_t number) {
    while (w->progress.players.count <= number) TN_APPEND(&w->progress.players, (player){0});
    return &w->progress.players.items[number];
}

tn_scene player_scene(const engine *e, uint32_t number) {
    const progress *p = &e->world.progress;
    return world_find_scene(&e->world, number < p->players.count ? p->players.items[number].scene : NULL);
}

void player_send(engine *e, uint32_t number, tn_scene to) {
    const tn_name id = scene_id(e, to);
    if (number >= TN_MAX_PLAYERS || id == scene_id(e, player_scene(e, number))) return;
    if (id && !scene_is_awake(e, to)) entities_remember(&e->world, to);
    player *p = player_numbered(&e->world, number);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->trail.count; i++) {
        if (p->trail.items[i] != id) p->trail.items[kept++] = p->trail.items[i];
    }
    p->trail.count = kept;
    if (p->scene) TN_APPEND(&p->trail, p->scene);
    events_emit(e, &player_moved_event, &(tn_player_moved){number, p->scene, id}, 1);
    p->scene = id;
}

void players_rescue(engine *e) {
    for (uint32_t number = 0; number < e->world.progress.players.count; number++) {
        const player *p = &e->world.progress.players.items[number];
        const tn_name lost = p->scene;
        tn_error unused;
        if (!lost || scene_open(e, lost, &unused).index) continue;
        tn_scene refuge = {0};
        for (uint32_t i = p->trail.count; i-- > 0 && !refuge.index;)
            refuge = scene_open(e, p->trail.items[i], &unused);
        if (!refuge.index) refuge = scene_open(e, catalog_game(e->content)->start, &unused);
        player_send(e, number, refuge);
        engine_log(e, TN_NOTICE, "%s is no longer installed, so you are back in %s", lost,
                   scene_id(e, refuge));
    }
}

void player_set_action(engine *e, uint32_t number, tn_name name, tn_vec2 value) {
    if (number >= TN_MAX_PLAYERS || !name) return;
    if (number >= e->world.progress.players.count && !tn_is_down(value)) return;
    player *p = player_numbered(&e->world, number);
    uint32_t at = 0;
    while (at < p->actions.count && strcmp(p->actions.items[at].name, name) < 0) at++;
    if (at == p->actions.count || p->actions.items[at].name != name) {
        TN_APPEND(&p->actions, (tn_action){0});
        memmove(&p->actions.items[at + 1], &p->actions.items[at],
                (p->actions.count - 1 - at) * sizeof(tn_action));
        p->actions.items[at] = (tn_action){.name = name};
    }
    p->actions.items[at].value = (tn_vec2){value.x + 0.0, value.y + 0.0}; // Makes -0 into 0.
}

void actions_open(world *w) {
    for (uint32_t number = 0; number < w->progress.players.count; number++) {
        const player *p = &w->progress.players.items[number];
        for (uint32_t i = 0; i < p->actions.count; i++) {
            tn_action *action = &p->actions.items[i];
            *action = (tn_action){.name = action->name, .before = action->value};
        }
    }
}

void actions_close(world *w) {
    for (uint32_t number = w->progress.players.count; number-- > 0;) {
        player *p = &w->progress.players.items[number];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < p->actions.count; i++) {
            const tn_action action = p->actions.items[i];
            if (tn_is_down(action.value) || tn_is_down(action.before)) p->actions.items[kept++] = action;
        }
        p->actions.count = kept;
        // Input that was overruled, as in a replay, must leave no trace in the hash.
        if (kept || p->scene || p->trail.count || number + 1 < w->progress.players.count) continue;
        free(p->actions.items);
        free(p->trail.items);
        w->progress.players.count--;
    }
}
