// The player's settings, as a module, the console and the next run see them.
#include "support/fixture.h"

#define FILE_PATH "home/tenon/demo/settings.json"
#define DEFAULTS "{'level':0.5,'mode':'calm','gains':{}}"

static const char *knobs_at_start(void) {
    game_start(g, "");
    return game_json(g, "now", "knobs");
}

START_TEST(a_change_is_applied_at_once_and_lasts) {
    ck_assert_str_eq(knobs_at_start(), DEFAULTS);
    const char *hash = hash_now();
    ck_assert_str_eq(game_json(g, "value", "setting knobs.level 0.25"), "0.25");
    game_do(g, "setting knobs.gains.low 3");
    ck_assert_str_eq(game_json(g, "changes", "knobs"), "2");
    ck_assert_str_eq(game_json(g, "value", "setting knobs.gains.high"), "null");
    ck_assert_str_eq(hash_now(), hash);
    ck_assert_str_eq(knobs_at_start(), "{'level':0.25,'mode':'calm','gains':{'low':3}}");

    game_do(g, "reset_setting knobs.level");
    ck_assert_str_eq(game_json(g, "now", "knobs"), "{'level':0.5,'mode':'calm','gains':{'low':3}}");
    game_do(g, "reset_setting knobs");
    ck_assert_str_eq(knobs_at_start(), DEFAULTS);
}

START_TEST(what_does_not_fit_is_refused) {
    knobs_at_start();
    assert_contains(game_refuse(g, "setting knobs.level 2"), "level");
    assert_contains(game_refuse(g, "setting knobs.gains.low 'loud'"), "low must be");
    const char *const paths[] = {"knobs.lever", "knobs.level.x", "knobs.gains.", "nobs", ".", "knobs..level"};
    for (uint32_t i = 0; i < TN_COUNT(paths); i++)
        assert_contains(game_refuse(g, "setting %s 1", paths[i]), "no setting");
    ck_assert_str_eq(knobs_at_start(), DEFAULTS);
}

START_TEST(a_wrong_member_costs_only_itself_and_other_sections_stay) {
    game_write(g, FILE_PATH, "\xef\xbb\xbf{'absent': {'a': 1},\r\n'knobs': {'level': 7, 'mode': 'wild',}}");
    ck_assert_str_eq(knobs_at_start(), "{'level':0.5,'mode':'wild','gains':{}}");
    assert_contains(game_problems(g), "settings.json:2:");
    game_do(g, "setting knobs.level 1");
    assert_no_problems();
    assert_contains(game_read(g, FILE_PATH), "absent");
    assert_contains(game_read(g, FILE_PATH), "\"settings\": 1");
}

START_TEST(a_broken_file_is_set_aside_before_it_is_replaced) {
    game_write(g, FILE_PATH, "{'knobs': {'mode': 'wild'");
    ck_assert_str_eq(knobs_at_start(), DEFAULTS);
    assert_contains(game_problems(g), "settings.json:1:");
    game_do(g, "setting knobs.level 1");
    assert_contains(game_read(g, FILE_PATH ".broken"), "wild");
}

START_TEST(a_newer_file_is_left_alone) {
    game_write(g, FILE_PATH, "{'settings': 2, 'knobs': {'level': 1}}");
    ck_assert_str_eq(knobs_at_start(), DEFAULTS);
    assert_contains(game_refuse(g, "setting knobs.level 0"), "newer");
    assert_contains(game_read(g, FILE_PATH), "\"settings\": 2");
}

START_TEST(a_script_changes_a_setting_between_ticks) {
    game_write(g, "game/scripts/turn.lua",
               "return { start = function() tenon.setting('knobs.mode', 'wild') end }");
    write_entities("'hand': {'script': {'file': 'scripts/turn.lua'}}");
    knobs_at_start();
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "value", "setting knobs.mode"), "'wild'");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, a_change_is_applied_at_once_and_lasts);
    tcase_add_test(tests, what_does_not_fit_is_refused);
    tcase_add_test(tests, a_wrong_member_costs_only_itself_and_other_sections_stay);
    tcase_add_test(tests, a_broken_file_is_set_aside_before_it_is_replaced);
    tcase_add_test(tests, a_newer_file_is_left_alone);
    tcase_add_test(tests, a_script_changes_a_setting_between_ticks);
}
