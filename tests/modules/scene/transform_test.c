#include "support/fixture.h"

START_TEST(a_chain_of_riders_keeps_up_within_one_tick) {
    write_entities(
        "'hat': {'attach': {'parent': 'rider', 'offset': [0, -1], 'turns': false}},"
        "'rider': {'attach': {'parent': 'horse', 'offset': [10, 0], 'rotation': 5}},"
        "'horse': {'transform': {'rotation': 90, 'scale': [2, 2]}, 'motion': {'velocity': [60, 0]}}");
    game_start(g, "--ticks 1");
    ck_assert_double_eq_tol(game_vec2(g, "hat transform position").x, 1, 1e-9);
    ck_assert_double_eq_tol(game_vec2(g, "hat transform position").y, 19, 1e-9);
    assert_field("rider transform rotation", "95.0");
    assert_field("hat transform rotation", "0.0");
}

START_TEST(a_rider_goes_with_its_parent_unless_it_outlives_it) {
    write_entities(
        "'a': {'attach': {'parent': 'horse'}}, 'b': {'attach': {'parent': 'horse', 'outlives': true}},"
        "'horse': {'transform': {}}");
    game_start(g, "");
    game_do(g, "remove horse");
    game_do(g, "step 1");
    ck_assert(!exists("a") && exists("b"));
}

START_TEST(parents_in_a_circle_do_not_hang_the_game) {
    write_entities("'a': {'attach': {'parent': 'b'}}, 'b': {'attach': {'parent': 'a'}}");
    game_start(g, "--ticks 3");
    assert_field("a transform position", "[0.0,0.0]");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, a_chain_of_riders_keeps_up_within_one_tick);
    tcase_add_test(tests, a_rider_goes_with_its_parent_unless_it_outlives_it);
    tcase_add_test(tests, parents_in_a_circle_do_not_hang_the_game);
}
