#include "canvas.h"

// The easel wants this of the kit's module, which is not linked in.
double chance(uint64_t *seed);

double chance(uint64_t *seed) {
    dice d = {*seed};
    const double drawn = roll_between(&d, 0, 1);
    *seed = d.state;
    return drawn;
}

canvas canvas_open(const char *flags, int seed) {
    const canvas c = {game_create(), tn_alloc(sizeof(easel))};
    game_start(c.game, "%s", flags);
    easel_open(c.easel, game_connect(c.game, TN_RENDER_BACKEND_ID, sizeof(tn_render_backend_api)),
               (uint64_t)seed);
    return c;
}

void canvas_close(canvas *c) {
    free(c->easel);
    game_free(c->game);
}

void canvas_use(const canvas *c, const char *backend) {
    game_do(c->game, "use render %s", backend);
    easel_send_images(c->easel);
}
