// Draws thousands of soft-edged discs with the `soft` backend, with pixman and with llvmpipe.
//
// Tenon's time is a whole frame: reading the entities, placing, culling, sorting, clearing and drawing.
#include "workload.h"

#include <bench/bench.h>
#include <inttypes.h>
#include <support/game.h>
#include <support/suite.h>
#include <tenon/render.h>

typedef struct variant {
    const char *name;
    uint32_t share; // The count is the benchmark's size over this.
    uint8_t alpha;  // In the middle of the image.
    double least_scale, most_scale;
    bool turned; // And tinted.
    double target;
} variant;

// The turned ones are also scaled and tinted. Every position is fractional. At a scale of 1 the sprites snap
// to whole pixels; at any other, all sides filter them.
static const variant variants[] = {
    {"discs", 1, 255, 1, 1, false, 2},          {"discs", 10, 255, 1, 1, false, 2},
    {"translucent", 1, 128, 1, 1, false, 2},    {"turned discs", 1, 255, 0.5, 2, true, 8},
    {"turned discs", 10, 255, 0.5, 2, true, 8}, {"turned translucent", 1, 128, 0.5, 2, true, 8},
};

static void paint_disc(tn_color *pixels, uint8_t alpha) {
    const double radius = (DISC_SIDE - 1) / 2.0;
    for (uint32_t y = 0; y < DISC_SIDE; y++) {
        for (uint32_t x = 0; x < DISC_SIDE; x++) {
            const double cover = fmin(fmax((radius - hypot(x - radius, y - radius)) / 2, 0), 1);
            pixels[y * DISC_SIDE + x] = (tn_color){(uint8_t)(255 - 3 * y), (uint8_t)(90 + 5 * x),
                                                   (uint8_t)(60 + 6 * y), (uint8_t)lround(cover * alpha)};
        }
    }
}

static void scatter(workload *w, const variant *v, uint64_t seed) {
    dice d = {seed};
    paint_disc(w->image, v->alpha);
    w->discs = tn_alloc(w->count * sizeof *w->discs);
    for (disc *it = w->discs; it != w->discs + w->count; it++) {
        it->at.position.x = roll(&d, FRAME_WIDTH * 256) / 256.0;
        it->at.position.y = roll(&d, FRAME_HEIGHT * 256) / 256.0;
        it->at.scale.x = it->at.scale.y = roll_between(&d, v->least_scale, v->most_scale);
        it->tint = TN_WHITE;
        if (!v->turned) continue;
        it->at.rotation = roll_between(&d, 0, 360);
        it->tint.r = (uint8_t)roll(&d, 256);
        it->tint.g = (uint8_t)roll(&d, 256);
        it->tint.b = (uint8_t)roll(&d, 256);
    }
}

static _Noreturn void give_up(const char *reason) {
    fprintf(stderr, "sprites: %s\n", reason);
    exit(EXIT_FAILURE);
}

static game *start_game(const workload *w, const char *flags) {
    game *g = game_create();
    game_write(
        g, "game/mod.json",
        "{'id': 'demo', 'version': '1.0.0', 'game': {'start': 'scenes/main', 'window': {'size': [%d, %d]}}}",
        FRAME_WIDTH, FRAME_HEIGHT);
    game_write(g, "game/scenes/main.json", "{'background': '#%02x%02x%02x'}", BACKGROUND.r, BACKGROUND.g,
               BACKGROUND.b);
    game_start(g, "--use render=soft %s", flags);

    tn_error error;
    const tn_slot *png = game_connect(g, TN_PNG_ID, sizeof(tn_png_api));
    const tn_bitmap image = {DISC_SIDE, DISC_SIDE, w->image};
    if (!((const tn_png_api *)png->api)->write(png->self, &image, game_path(g, "game/disc.png"), &error)) {
        give_up(error.message);
    }
    game_write(g, "game/props/disc.json", "{'sprite': {'image': 'disc.png'}}");
    game_do(g, "reload");
    for (uint32_t i = 0; i < w->count; i++) {
        const disc *d = &w->discs[i];
        game_do(g,
                "spawn demo:props/disc d%u {'sprite': {'tint': '#%02x%02x%02x'}, "
                "'transform': {'position': [%.17g, %.17g], 'rotation': %.17g, 'scale': [%.17g, %.17g]}}",
                i, d->tint.r, d->tint.g, d->tint.b, d->at.position.x, d->at.position.y, d->at.rotation,
                d->at.scale.x, d->at.scale.y);
    }
    return g;
}

static void draw_tenon(void *render) { tn_render_draw_frame(*(const tn_render *)render); }

// The peers filter more coarsely than Tenon's backends are allowed to.
static void check_agreement(tn_bitmap ours, const peer *other, void *self) {
    enum { TOLERANCE = 4, PIXELS = FRAME_WIDTH * FRAME_HEIGHT };
    if (ours.width != FRAME_WIDTH || ours.height != FRAME_HEIGHT) give_up("the frame has the wrong size");
    tn_color *theirs = tn_alloc(PIXELS * sizeof *theirs);
    other->read(self, theirs);
    uint32_t differing = 0;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const tn_color a = ours.pixels[i];
        const tn_color b = theirs[i];
        differing += abs(a.r - b.r) > TOLERANCE || abs(a.g - b.g) > TOLERANCE || abs(a.b - b.b) > TOLERANCE;
    }
    free(theirs);
    if (differing <= PIXELS / 1000) return;
    fprintf(stderr, "sprites: %u pixels differ from those of %s\n", differing, other->name);
    exit(EXIT_FAILURE);
}

static void print_case(game *g, const char *name, const contender *sides, uint32_t count, double target) {
    char title[96];
    const uint32_t threads = game_host(g)->game->threads;
    snprintf(title, sizeof title, "sprites: %s, %u thread%s", name, threads, threads == 1 ? "" : "s");
    print_row(title, sides, count, target);
}

static void measure(const variant *v, const bench_options *options, const char *flags) {
    static const peer *const peers[] = {&pixman_peer, &llvmpipe_peer};
    workload w = {.count = (options->size ? options->size : 20000) / v->share};
    scatter(&w, v, options->seed);
    game *g = start_game(&w, flags);
    const tn_host *host = game_host(g);
    tn_render render = {game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))};

    // Each run follows one that is not timed, as a frame follows another, so that no side finds its caches
    // and threads as a rival left them.
    contender sides[1 + TN_COUNT(peers)] = {{"Tenon", draw_tenon, draw_tenon, .context = &render}};
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        sides[1 + i] =
            (contender){peers[i]->name, peers[i]->draw, peers[i]->draw, .context = peers[i]->open(&w, host)};
    }
    race(sides, TN_COUNT(sides), options->repeats * (v->turned ? 1 : v->share)); // Short runs are noisier.
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        check_agreement(tn_render_read_frame(render), peers[i], sides[1 + i].context);
        peers[i]->close(sides[1 + i].context);
    }

    char name[48];
    snprintf(name, sizeof name, "%u %s", w.count, v->name);
    print_case(g, name, sides, TN_COUNT(sides), v->target);
    game_free(g);
    free(w.discs);
}

// A real game's frame, twenty seconds into a round. It has no peer.
static void measure_outpost(const bench_options *options, const char *flags) {
    game *g = game_create();
    game_use_package(g, source_path("samples/outpost"));
    game_start(g, "--use render=soft --seed %" PRIu64 " %s", options->seed, flags);
    game_do(g, "step 1200");
    tn_render render = {game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))};
    contender tenon = {"Tenon", draw_tenon, draw_tenon, .context = &render};
    race(&tenon, 1, 10 * options->repeats);
    print_case(g, "a frame of Outpost", &tenon, 1, 0);
    game_free(g);
}

void run_benchmark(const bench_options *options) {
    measure_outpost(options, "--threads 1");
    measure_outpost(options, "");
    for (const variant *v = variants; v != variants + TN_COUNT(variants); v++) {
        measure(v, options, "--threads 1");
        measure(v, options, "");
    }
}
