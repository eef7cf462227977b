// Outpost's recorded round plays in a window while every service is swapped back and forth.
#include "bot.h"
#include "ledger.h"

#include <support/display.h>
#include <support/suite.h>

enum { ROUND_TICKS = 1200 };
enum {
    SLACK_BYTES = 32768
}; // Sounds end by the clock, so the list of voices may have been longer, up to its limit.

static const struct {
    const char *service, *backends[2];
} services[] = {
    {"collision", {"grid", "chipmunk"}}, // First, so that it can be left out.
    {"input", {"glfw", "sdl"}},          {"audio", {"openal", "sdl"}}, {"render", {"gl", "soft"}},
    {"save", {"json", "sqlite"}},        {"dialog", {"json", "ink"}},
};

typedef struct plan {
    int rounds;
    int swapping_every; // The other rounds ask for the backend that is in use. Zero: all do.
    bool with_collision;
} plan;

typedef struct result {
    char hash[32];
    holdings gained;
} result;

static void play_leg(game *g, plan p, uint32_t side) {
    for (uint32_t i = !p.with_collision; i < TN_COUNT(services); i++)
        game_do(g, "use %s %s", services[i].service, services[i].backends[side]);
    game_do(g, "step %d", ROUND_TICKS / (2 * p.rounds));
    game_frame(g);
    game_do(g, "save swaps");
}

static result play(plan p) {
    const holdings before = holdings_now();
    game *g = with_examples(outpost());
    game_start_windowed(g, "--play %s", source_path("samples/outpost/round.replay"));
    for (int round = 0; round < p.rounds; round++) {
        play_leg(g, p, p.swapping_every && round % p.swapping_every == 0);
        play_leg(g, p, 0);
    }
    game_do(g, "load swaps");
    ck_assert_uint_gt(enemies(g)->count, 0);
    if (!p.with_collision) ck_assert_str_eq(game_problems(g), ""); // A recording warns of that swap.
    const holdings after = holdings_now();
    result r = {.gained = {after.bytes - before.bytes, after.threads - before.threads,
                           after.descriptors - before.descriptors}};
    snprintf(r.hash, sizeof r.hash, "%s", game_json(g, "hash", "hash"));
    game_free(g);
    return r;
}

static pid_t start_devices(void) {
    setenv("ALSOFT_DRIVERS", "null", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return start_display();
}

START_TEST(swaps_change_no_hash_and_keep_nothing) {
    const pid_t display = start_devices();
    const int rounds = seeds(4);
    const result never = play((plan){rounds, .swapping_every = 0});
    const result twice = play((plan){rounds, .swapping_every = rounds - 1});
    const result always = play((plan){rounds, .swapping_every = 1});
    fprintf(stderr, "%d rounds hold %ld bytes, and two %ld\n", rounds, always.gained.bytes,
            twice.gained.bytes);
    ck_assert_str_eq(twice.hash, never.hash);
    ck_assert_str_eq(always.hash, never.hash);
    ck_assert_int_gt(twice.gained.bytes, 1 << 20); // The ledger sees the game.
    ck_assert_int_le(always.gained.bytes, twice.gained.bytes + SLACK_BYTES);
    ck_assert_int_le(always.gained.threads, twice.gained.threads);
    ck_assert_int_le(always.gained.descriptors, twice.gained.descriptors);
    stop_display(display);
}

// The fight may go otherwise, so memory is compared only once the game has ended.
START_TEST(collision_can_be_swapped_too) {
    const pid_t display = start_devices();
    const int64_t before = holdings_now().bytes;
    const result once = play((plan){1, .swapping_every = 1, .with_collision = true});
    const result always = play((plan){seeds(4), .swapping_every = 1, .with_collision = true});
    ck_assert_int_le(always.gained.threads, once.gained.threads);
    ck_assert_int_le(always.gained.descriptors, once.gained.descriptors);
    ck_assert_int_eq(holdings_now().bytes, before);
    stop_display(display);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, swaps_change_no_hash_and_keep_nothing);
    tcase_add_test(tests, collision_can_be_swapped_too);
}
