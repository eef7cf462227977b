#include "support/fixture.h"

game *g;

static void set_up(void) { g = game_create(); }
static void tear_down(void) { game_free(g); }

void use_fixture(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }

void write_entities(const char *entities) {
    game_write(g, "game/scenes/main.json", "{'entities': {%s}}", entities);
}

void write_mod(const char *id, const char *more) {
    char path[256];
    snprintf(path, sizeof path, "mods/%s/mod.json", id);
    game_write(g, path, "{'id': '%s', 'version': '1.0.0', %s}", id, more);
}

bool exists(const char *entity) {
    const tn_host *host = game_host(g);
    tn_error unused;
    return tn_find_entity(host, entity, (tn_context){.scene = tn_player_scene(host, 0)}, &unused).index;
}

const char *hash_now(void) { return game_json(g, "hash", "hash"); }
