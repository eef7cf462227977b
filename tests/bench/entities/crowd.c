#include "crowd.h"

#include <err.h>

crowd crowd_start(const char *prop, uint32_t count) {
    crowd c = {game_create(), .entities = tn_alloc(count * sizeof(tn_entity)), .count = count};
    game_write(c.game, "game/props/mote.json", "%s", prop);
    game_start(c.game, "--threads 1");
    const tn_host *host = game_host(c.game);
    c.desc.context.scene = tn_player_scene(host, 0);
    c.desc.definition = tn_intern(host, "demo:props/mote");
    return c;
}

void crowd_free(crowd *c) {
    game_free(c->game);
    free(c->entities);
}

static void create_in_lots(crowd *c, uint32_t lot) {
    const tn_host *host = game_host(c->game);
    tn_error error;
    c->desc.count = lot;
    for (uint32_t i = 0; !c->present && i < c->count; i += lot) {
        if (!tn_spawn(host, &c->desc, &c->entities[i], &error)) errx(1, "%s", error.message);
    }
    c->present = true;
}

static void remove_in_lots(crowd *c, uint32_t lot) {
    const tn_host *host = game_host(c->game);
    for (uint32_t i = 0; c->present && i < c->count; i += lot) tn_remove(host, &c->entities[i], lot);
    c->present = false;
    if (tn_alive(host, c->entities[c->count - 1])) errx(1, "an entity has outlived its removal");
}

void create_together(void *context) { create_in_lots(context, ((crowd *)context)->count); }
void create_singly(void *context) { create_in_lots(context, 1); }
void remove_together(void *context) { remove_in_lots(context, ((crowd *)context)->count); }
void remove_singly(void *context) { remove_in_lots(context, 1); }
void tick_crowd(void *context) { game_do(((crowd *)context)->game, "step 1"); }
