// Scenes, portals, and who goes through them.
#include "support/fixture.h"

#define HERO "'hero': {'player': {}, 'persistent': {}, 'motion': {}, 'collider': {'radius': 5}}"
#define DOOR(x, portal)                                                                                      \
    "{'transform': {'position': [" #x ", 0]}, 'collider': {'radius': 5, 'sensor': true}, 'portal': {" portal \
    "}}"

static const char *scene(void) { return game_json(g, "scene", "dump"); }

static void walk_to(int x) {
    game_do(g, "set hero transform position [%d, 0]", x);
    game_do(g, "step 1");
}

static void start(void) {
    write_entities(HERO
                   ", 'rock': {'transform': {}}, 'door': " DOOR(100, "'scene': 'scenes/cave', 'at': 'exit'"));
    game_write(
        g, "game/scenes/cave.json",
        "{'entities': {'bat': {'motion': {'velocity': [60, 0]}}, 'exit': " DOOR(
            300, "'scene': 'scenes/main'") ", 'shaft': " DOOR(400,
                                                              "'scene': 'scenes/main', 'at': 'rock'") "}}");
    game_start(g, "");
}

START_TEST(a_portal_takes_the_player_and_not_straight_back) {
    start();
    walk_to(100);
    game_do(g, "step 10");
    ck_assert_str_eq(scene(), "'demo:scenes/cave'");
    assert_field("hero transform position", "[300.0,0.0]");

    walk_to(200);
    walk_to(300);
    game_do(g, "step 10");
    ck_assert_str_eq(scene(), "'demo:scenes/main'");
    assert_field("hero transform position", "[100.0,0.0]");
}

START_TEST(another_portal_works_at_once) {
    start();
    walk_to(100);
    walk_to(400);
    ck_assert_str_eq(scene(), "'demo:scenes/main'");
}

START_TEST(only_a_player_sets_a_portal_off) {
    game_write(g, "game/props/ball.json",
               "{'motion': {}, 'collider': {}, 'transform': {'position': [100, 0]}}");
    start();
    game_do(g, "spawn props/ball ball");
    game_do(g, "spawn props/ball pet {'persistent': {}}");
    game_do(g, "step 5");
    ck_assert_str_eq(scene(), "'demo:scenes/main'");
    walk_to(100);
    const char *cave = game_json(g, "entities", "dump");
    ck_assert(strstr(cave, "demo:pet") && !strstr(cave, "demo:ball"));
}

START_TEST(a_scene_sleeps_and_keeps_its_state_until_it_is_reset) {
    start();
    game_do(g, "scene scenes/cave");
    game_do(g, "step 2");
    game_do(g, "remove shaft");
    game_do(g, "scene scenes/main");
    game_do(g, "step 30");
    game_do(g, "scene scenes/cave");
    assert_field("bat transform position", "[2.0,0.0]");
    ck_assert(!exists("shaft"));
    game_do(g, "reset_scene");
    assert_field("bat transform position", "[0.0,0.0]");
    ck_assert(exists("shaft") && exists("hero"));
}

START_TEST(a_traveller_stands_in_for_its_namesake) {
    write_entities(HERO);
    game_write(g, "game/scenes/cave.json", "{'entities': {" HERO "}}");
    game_start(g, "");
    game_do(g, "set hero transform rotation 9");
    game_do(g, "scene scenes/cave");
    game_do(g, "reset_scene");
    ck_assert_uint_eq(tn_member(game_do(g, "dump"), "entities")->count, 1);
    assert_field("hero transform rotation", "9.0");
}

static void write_cellar(void) {
    write_mod("m", "");
    game_write(g, "mods/m/scenes/cellar.json",
               "{'entities': {'up': " DOOR(50, "'scene': 'demo:scenes/main', 'at': 'rock'") "}}");
    game_write(
        g, "mods/m/patches/demo/scenes/main.json",
        "{'entities': {'cat': {'persistent': {}}, 'down': " DOOR(-100, "'scene': 'scenes/cellar'") "}}");
}

START_TEST(a_mod_s_scene_is_reached_and_left_by_its_own_portals) {
    write_cellar();
    start();
    assert_no_problems();
    walk_to(-100);
    ck_assert_str_eq(scene(), "'m:scenes/cellar'");
    walk_to(50);
    ck_assert_str_eq(scene(), "'demo:scenes/main'");
    assert_field("hero transform position", "[0.0,0.0]");
}

START_TEST(a_player_in_a_removed_scene_goes_back_and_the_mod_s_pet_catches_up) {
    write_cellar();
    start();
    game_do(g, "scene scenes/cave");
    game_do(g, "scene m:scenes/cellar");
    game_delete(g, "mods/m");
    game_do(g, "step 1");
    ck_assert_str_eq(scene(), "'demo:scenes/cave'");
    assert_contains(game_json(g, "entities", "dump"), "demo:hero");
    write_cellar();
    game_do(g, "step 1");
    assert_contains(game_json(g, "entities", "dump"), "m:cat");
}

START_TEST(two_scenes_tick_at_once_each_by_its_own_player_s_actions) {
    game_write(g, "game/scripts/steer.lua",
               "return {tick = function(self) self.motion.velocity.x = 60 * tenon.action('push', "
               "self.player.index).x end}");
    game_write(g, "game/props/pawn.json",
               "{'player': {}, 'motion': {}, 'script': {'file': 'scripts/steer.lua'}}");
    write_entities("'first': {'extends': 'props/pawn'}");
    game_write(g, "game/scenes/cave.json",
               "{'entities': {'second': {'extends': 'props/pawn', 'player': {'index': 1}}}}");
    game_start(g, "");
    game_do(g, "scene scenes/cave null 1");
    game_do(g, "action push 1");
    game_do(g, "action push -0.5 1");
    game_do(g, "step 10");
    assert_no_problems();
    ck_assert_double_eq_tol(game_vec2(g, "first transform position").x, 10, 1e-9);
    ck_assert_double_eq_tol(game_vec2(g, "second transform position").x, -5, 1e-9);
}

START_TEST(a_portal_brings_a_collider) {
    write_entities(HERO
                   ", 'door': {'transform': {'position': [100, 0]}, 'portal': {'scene': 'scenes/cave'}}");
    game_write(g, "game/scenes/cave.json", "{}");
    game_start(g, "");
    game_do(g, "set hero motion velocity [120, 0]");
    game_do(g, "step 60");
    ck_assert_str_eq(scene(), "'demo:scenes/cave'");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, a_portal_takes_the_player_and_not_straight_back);
    tcase_add_test(tests, another_portal_works_at_once);
    tcase_add_test(tests, only_a_player_sets_a_portal_off);
    tcase_add_test(tests, a_scene_sleeps_and_keeps_its_state_until_it_is_reset);
    tcase_add_test(tests, a_traveller_stands_in_for_its_namesake);
    tcase_add_test(tests, a_mod_s_scene_is_reached_and_left_by_its_own_portals);
    tcase_add_test(tests, a_player_in_a_removed_scene_goes_back_and_the_mod_s_pet_catches_up);
    tcase_add_test(tests, two_scenes_tick_at_once_each_by_its_own_player_s_actions);
    tcase_add_test(tests, a_portal_brings_a_collider);
}
