#include "support/fixture.h"

static void start(void) {
    write_entities("'near': {'tags': {'names': ['foe', 'bat']}, 'transform': {'position': [3, 4]}},"
                   "'far': {'tags': {'names': ['foe']}, 'transform': {'position': [30, 40]}},"
                   "'friend': {'tags': {'names': ['ally']}, 'transform': {}}, 'plain': {}");
    game_start(g, "");
}

START_TEST(entities_are_told_apart_by_their_tags) {
    start();
    ck_assert_str_eq(game_json(g, "has", "has_tag near bat"), "true");
    ck_assert_str_eq(game_json(g, "has", "has_tag plain bat"), "false");
    ck_assert_str_eq(game_json(g, "entities", "tagged foe"), "['demo:near','demo:far']");
}

START_TEST(the_nearest_is_found_within_a_range) {
    start();
    ck_assert_str_eq(game_json(g, "entity", "nearest foe [0, 0]"), "'demo:near'");
    ck_assert_str_eq(game_json(g, "entity", "nearest foe [29, 39]"), "'demo:far'");
    ck_assert_str_eq(game_json(g, "entity", "nearest foe [0, 0] 4.9"), "null");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, entities_are_told_apart_by_their_tags);
    tcase_add_test(tests, the_nearest_is_found_within_a_range);
}
