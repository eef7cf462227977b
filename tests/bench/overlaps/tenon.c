#include "tenon.h"

#include <err.h>
#include <tenon/motion.h>

static void *component(const tenon_side *side, uint32_t i, const char *name) {
    const tn_host *host = game_host(side->game);
    return tn_get(host, side->entities[i], tn_component_named(host, name));
}

static void spawn(const tenon_side *side, const char *definition, uint32_t first, uint32_t end) {
    const tn_host *host = game_host(side->game);
    const tn_spawn_desc desc = {
        .context.scene = tn_player_scene(host, 0),
        .definition = tn_intern(host, definition),
        .count = end - first,
    };
    tn_error error;
    if (desc.count && !tn_spawn(host, &desc, side->entities + first, &error)) errx(1, "%s", error.message);
}

tenon_side tenon_start(const workload *w) {
    tenon_side side = {w, game_create(), .entities = tn_alloc(w->count * sizeof(tn_entity))};
    game_write(side.game, "game/props/still.json", "{'collider': {'sensor': true}}");
    game_write(side.game, "game/props/moving.json", "{'extends': 'props/still', 'motion': {}}");
    game_start(side.game, "--threads 1");
    spawn(&side, "demo:props/moving", 0, w->moving_count);
    spawn(&side, "demo:props/still", w->moving_count, w->count);
    for (uint32_t i = 0; i < w->count; i++) {
        ((tn_transform *)component(&side, i, "transform"))->position = w->circles[i].position;
        ((tn_collider *)component(&side, i, "collider"))->radius = w->circles[i].radius;
        if (i < w->moving_count)
            ((tn_motion *)component(&side, i, "motion"))->velocity = w->circles[i].velocity;
    }
    side.collision.slot = game_connect(side.game, TN_COLLISION_ID, sizeof(tn_collision_api));
    return side;
}

void tenon_confine(void *context) {
    const tenon_side *side = context;
    for (uint32_t i = 0; i < side->workload->moving_count; i++) {
        const tn_transform *transform = component(side, i, "transform");
        tn_motion *motion = component(side, i, "motion");
        turn_back(side->workload, transform->position, &motion->velocity);
    }
}

void tenon_free(tenon_side *side) {
    game_free(side->game);
    free(side->entities);
}
