// Slots and their files: names and damage.
#include "busy_game.h"

#include <unistd.h>

static game *started_game(void) {
    game *g = busy_game_create();
    busy_game_start(g, "");
    game_do(g, "step 3");
    return g;
}

static bool exists(game *g, const char *path) { return access(game_path(g, path), F_OK) == 0; }

START_TEST(a_script_saves_and_loads_between_ticks) {
    game *g = started_game();
    game_do(g, "set hero transform rotation 10");
    game_do(g, "action quicksave true");
    game_do(g, "step 2");
    game_do(g, "set hero transform rotation 20");
    game_do(g, "action quickload true");
    game_do(g, "step 1");
    busy_game_rest(g);
    game_do(g, "step 1");
    ck_assert_str_eq(game_get(g, "hero transform rotation"), "10.0");
    game_free(g);
}

START_TEST(saves_go_to_the_players_folder_by_default) {
    game *g = busy_game_create();
    game_start(g, "%s", "");
    game_do(g, "save first");
    char path[1024];
    snprintf(path, sizeof path, "%s/saves/first.json", game_host(g)->game->user_folder);
    assert_contains(path, game_path(g, "home"));
    ck_assert_int_eq(access(path, F_OK), 0);
    game_free(g);
}

static const char *const slot_files[][2] = {
    {"../escape", "saves/%2e%2e%2fescape.json"},
    {"/root", "saves/%2froot.json"},
    {"..", "saves/%2e%2e.json"},
    {"%2e", "saves/%252e.json"},
    {"Day 3 été", "saves/day 3 été.json"},
    {"%s%n", "saves/%25s%25n.json"},
    {"7", "saves/7.json"},
};

START_TEST(a_slots_name_is_text) {
    game *g = started_game();
    const char *saved = hash_of(g);
    game_do(g, "save '%s'", slot_files[_i][0]);
    ck_assert(exists(g, slot_files[_i][1]));
    game_do(g, "step 1");
    game_do(g, "load '%s'", slot_files[_i][0]);
    ck_assert_str_eq(hash_of(g), saved);
    game_free(g);
}

START_TEST(slots_ignore_case_and_have_limits) {
    game *g = started_game();
    game_do(g, "save Quick");
    game_do(g, "load QUICK");
    game_do(g, "save %.64s", "................................................................");
    assert_contains(game_refuse(g, "save a%064d", 0), "1 to 64 bytes, not 65");
    assert_contains(game_refuse(g, "save ''"), "1 to 64 bytes, not 0");
    assert_contains(game_refuse(g, "load other"), "there is no save \"other\"");
    game_free(g);
}

static const char *const bad_saves[][2] = {
    {"", "bad.json:1:1"},
    {"{\n'save': 1,\n'game': 'de", "bad.json:3:"},
    {"[1, 2]", "this is not a save"},
    {"{'id': 'demo', 'version': '1.0.0'}", "this is not a save"},
    {"{\n'save': 2, 'game': 'demo'}", "bad.json:2:"},
    {"{'save': 2, 'game': 'demo'}", "has format 2 and needs a newer Tenon"},
    {"{'save': '1', 'game': 'demo'}", "\"save\" must be a format's number"},
    {"{'save': 1}", "names no \"game\""},
    {"{'save': 1, 'game': 'other'}", "is of the game \"other\", not of \"demo\""},
    {"{'save': 1, 'game': 'demo'}", "has no \"snapshot\""},
    {"{'save': 1, 'game': 'demo',\n\n'snapshot': 4}", "bad.json:3:"},
};

START_TEST(a_bad_save_is_refused_and_changes_nothing) {
    game *g = started_game();
    const char *before = hash_of(g);
    game_write(g, "saves/bad.json", "%s", bad_saves[_i][0]);
    assert_contains(game_refuse(g, "load bad"), bad_saves[_i][1]);
    ck_assert_str_eq(hash_of(g), before);
    game_free(g);
}

// What follows a long list in a save, which is therefore read in pieces, and what it is refused with.
static const char *const bad_endings[][2] = {
    {"'save': 1", "bad.json:2:9: \"save\" is given twice; the first is on line 1"},
    {"'game': 'a\\\\b'", "bad.json:2:9: this save is of the game \"a\\b\""},
    {"'game': '\\ud800'", "bad.json:2:9: a \\u escape"},
    {"'\\ud800': 1", "a \\u escape"},
    {"'g\\u0061me' : /* } */ 'demo',", "has no \"snapshot\""},
};

START_TEST(a_large_save_is_checked_like_a_small_one) {
    game *g = started_game();
    game_write(g, "saves/bad.json", "{'save': 1, 'list': [[%50000s], {}, 1,],\n%s}", "", bad_endings[_i][0]);
    assert_contains(game_refuse(g, "load bad"), bad_endings[_i][1]);
    game_free(g);
}

START_TEST(a_save_cut_anywhere_is_refused) {
    dice d = {7};
    game *g = started_game();
    game_do(g, "save whole");
    const char *whole = game_read(g, "saves/whole.json");
    game_do(g, "step 1");
    const char *before = hash_of(g);
    for (uint32_t i = 0; i < 100; i++) {
        game_write_bytes(g, "saves/cut.json", whole, roll(&d, (uint32_t)(strrchr(whole, '}') - whole)));
        assert_contains(game_refuse(g, "load cut"), "saves/cut.json:");
    }
    ck_assert_str_eq(hash_of(g), before);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_script_saves_and_loads_between_ticks);
    tcase_add_test(tests, saves_go_to_the_players_folder_by_default);
    tcase_add_loop_test(tests, a_slots_name_is_text, 0, TN_COUNT(slot_files));
    tcase_add_test(tests, slots_ignore_case_and_have_limits);
    tcase_add_loop_test(tests, a_bad_save_is_refused_and_changes_nothing, 0, TN_COUNT(bad_saves));
    tcase_add_loop_test(tests, a_large_save_is_checked_like_a_small_one, 0, TN_COUNT(bad_endings));
    tcase_add_test(tests, a_save_cut_anywhere_is_refused);
}
