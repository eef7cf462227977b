// Swapping each service in the middle of a fight in Outpost, up to the end of the next frame in a window.
//
// No peer swaps them all. It is held against a plain tick and frame, plus what the same swap adds to those in
// a game of one square, which is the backend's own start-up, plus a sixtieth of a second.
#include <math.h>

#include "bench/bench.h"
#include "support/display.h"
#include "support/game.h"
#include "support/suite.h"

static const struct {
    const char *service, *backends[2];
} services[] = {
    {"input", {"glfw", "sdl"}},          {"audio", {"openal", "sdl"}}, {"render", {"gl", "soft"}},
    {"collision", {"grid", "chipmunk"}}, {"save", {"json", "sqlite"}}, {"dialog", {"json", "ink"}},
};

// A tick and a frame on one backend, at best.
typedef struct timing {
    double swapping, plain;
} timing;

typedef timing swap_times[TN_COUNT(services)][2];

static double time_swap(game *g, const char *service, const char *backend) {
    const double start = now_ms();
    game_do(g, "use %s %s", service, backend);
    game_do(g, "step 1");
    game_frame(g);
    return now_ms() - start;
}

// Frees the game, since two cannot have the window at once.
static void time_swaps(game *g, uint32_t repeats, swap_times best) {
    for (uint32_t i = 0; i < TN_COUNT(services); i++) {
        best[i][0] = best[i][1] = (timing){INFINITY, INFINITY};
        for (uint32_t turn = 1; turn <= 2 * repeats; turn++) {
            const char *backend = services[i].backends[turn % 2];
            timing *t = &best[i][turn % 2];
            t->swapping = fmin(t->swapping, time_swap(g, services[i].service, backend));
            t->plain = fmin(t->plain, time_swap(g, services[i].service, backend));
        }
    }
    game_free(g);
}

void run_benchmark(const bench_options *options) {
    setenv("ALSOFT_DRIVERS", "null", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    const pid_t server = start_display();

    swap_times bare;
    game *g = game_create();
    game_use_package(g, source_path("tests/bench/start/tenon"));
    game_start_windowed(g, "");
    time_swaps(g, options->repeats, bare);

    swap_times fight;
    g = game_create();
    game_use_package(g, source_path("samples/outpost"));
    game_start_windowed(g, "--mods %s --play %s", source_path("mods"),
                        source_path("samples/outpost/round.replay"));
    game_do(g, "step 1200");
    time_swaps(g, options->repeats, fight);
    stop_display(server);

    for (uint32_t i = 0; i < 2 * TN_COUNT(services); i++) {
        char name[64];
        snprintf(name, sizeof name, "swap, %s to %s", services[i / 2].service,
                 services[i / 2].backends[i % 2]);
        const timing real = fight[i / 2][i % 2];
        const timing own = bare[i / 2][i % 2];
        const contender sides[] = {
            {"Tenon", .best_ms = real.swapping},
            {"start-up and a frame", .best_ms = real.plain + own.swapping - own.plain + 1000.0 / 60},
        };
        print_row(name, sides, TN_COUNT(sides), 1);
    }
}
