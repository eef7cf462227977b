// The tick: the order of systems and events, pause, the clock, and the job pool.
#include <stdatomic.h>

#include "support/fixture.h"

START_TEST(systems_run_by_phase_order_and_name_and_events_follow_their_system) {
    write_entities("'a': {'trace': {}}");
    game_start(g, "");
    game_do(g, "step 1");
    assert_field("a trace text", "'think ping first alpha omega '");
}

START_TEST(a_removal_waits_until_its_system_has_seen_every_entity) {
    write_entities(
        "'a': {'trace': {'vanishes': true}}, 'b': {'trace': {}}, 'c': {'trace': {'vanishes': true}}");
    game_start(g, "");
    game_do(g, "step 1");
    ck_assert(!exists("a") && !exists("c"));
    assert_field("b trace text", "'think ping first alpha omega '");
}

START_TEST(events_that_answer_themselves_are_cut_off) {
    write_entities("'a': {'trace': {'echoes': true}}");
    game_start(g, "");
    game_do(g, "step 1");
    assert_field("a trace text", "'think first alpha omega '");
}

START_TEST(a_pause_stops_the_world_but_not_the_ticks) {
    write_entities("'a': {'trace': {}}");
    game_start(g, "");
    game_do(g, "pause");
    ck_assert_str_eq(game_json(g, "tick", "step 3"), "3");
    assert_field("a trace text", "''");
    game_do(g, "pause false");
    game_do(g, "step 1");
    assert_contains(game_get(g, "a trace text"), "think");
}

START_TEST(the_manifest_sets_the_length_of_a_tick) {
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1', 'game': {'start': 'scenes/main', 'tick_rate': 8}}");
    write_entities("'a': {'motion': {'velocity': [16, 0]}}");
    game_start(g, "--ticks 4");
    assert_field("a transform position", "[8.0,0.0]");
}

START_TEST(the_seed_decides_chance) {
    game_start(g, "--seed 5");
    const uint64_t first = tn_random(game_host(g));
    game_start(g, "--seed 5");
    ck_assert_uint_eq(tn_random(game_host(g)), first);
    game_start(g, "--seed 6");
    ck_assert_uint_ne(tn_random(game_host(g)), first);
}

enum { MOST_JOBS = 300, THREADS = 4 };

static void count_job(void *counts, uint32_t index, uint32_t thread) {
    ((atomic_uint *)counts)[index] += thread < THREADS;
}

START_TEST(each_job_runs_once_before_the_call_returns) {
    game_start(g, "--threads %d", THREADS);
    dice d = {(uint64_t)_i};
    for (uint32_t round = 0; round < 300; round++) {
        atomic_uint counts[MOST_JOBS] = {0};
        const uint32_t jobs = roll(&d, MOST_JOBS);
        tn_parallel(game_host(g), count_job, counts, jobs);
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < MOST_JOBS; i++) wrong += counts[i] != (i < jobs);
        ck_assert_uint_eq(wrong, 0);
    }
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, systems_run_by_phase_order_and_name_and_events_follow_their_system);
    tcase_add_test(tests, a_removal_waits_until_its_system_has_seen_every_entity);
    tcase_add_test(tests, events_that_answer_themselves_are_cut_off);
    tcase_add_test(tests, a_pause_stops_the_world_but_not_the_ticks);
    tcase_add_test(tests, the_manifest_sets_the_length_of_a_tick);
    tcase_add_test(tests, the_seed_decides_chance);
    tcase_add_loop_test(tests, each_job_runs_once_before_the_call_returns, 0, seeds(2));
}
