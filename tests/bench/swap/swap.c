// Swapping each service in the middle of a fight in Outpost, up to the end of the next frame in a window.
//
// No peer swaps them all. It is held against the backend's own start-up, which is the same swap in a game of
// one square, plus one frame at 60 a second.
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

typedef double swap_times[TN_COUNT(services)][2];

static double time_swap(game *g, const char *service, const char *backend) {
    const double start = now_ms();
    game_do(g, "use %s %s", service, backend);
    game_do(g, "step 1");
    game_frame(g);
    return now_ms() - start;
}

// What the swaps take beyond a plain tick and frame. Two games cannot have the window at once.
static void time_swaps(game *g, uint32_t repeats, swap_times best) {
    for (uint32_t i = 0; i < TN_COUNT(services); i++) {
        const char *service = services[i].service;
        double plain[2] = {INFINITY, INFINITY};
        best[i][0] = best[i][1] = INFINITY;
        for (uint32_t turn = 1; turn <= 2 * repeats; turn++) {
            const uint32_t side = turn % 2;
            best[i][side] = fmin(best[i][side], time_swap(g, service, services[i].backends[side]));
            plain[side] = fmin(plain[side], time_swap(g, service, services[i].backends[side]));
        }
        for (uint32_t side = 0; side < 2; side++) best[i][side] = fmax(best[i][side] - plain[side], 0);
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
    game_start_windowed(g, "--play %s", source_path("samples/outpost/round.replay"));
    game_do(g, "step 1200");
    time_swaps(g, options->repeats, fight);
    stop_display(server);

    for (uint32_t i = 0; i < 2 * TN_COUNT(services); i++) {
        char name[64];
        snprintf(name, sizeof name, "swap, %s to %s", services[i / 2].service,
                 services[i / 2].backends[i % 2]);
        const contender sides[] = {
            {"Tenon", .best_ms = fight[i / 2][i % 2]},
            {"start-up and a frame", .best_ms = bare[i / 2][i % 2] + 1000.0 / 60},
        };
        print_row(name, sides, TN_COUNT(sides), 1);
    }
}
