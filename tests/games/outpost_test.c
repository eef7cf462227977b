// Outpost and the example mods, played through.
#include "bot.h"

#include <support/command.h>
#include <support/suite.h>
#include <tenon/transform.h>

static void add_watchtower(game *g) { must_run(g, "cp \"$BUILD/watchtower.zip\" mods/"); }

static game *started(game *g) {
    game_start(g, "--seed 1");
    game_do(g, "step 1");
    return g;
}

// A script that fails is stopped and the game goes on, so every test ends by looking for one.
static void finish(game *g) {
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

static const char *hash(game *g) { return game_json(g, "hash", "hash"); }
static double hero_points(game *g) { return game_number(g, "hero outpost:health points"); }

static void spawn_still_zombie(game *g, const char *name, tn_vec2 place) {
    game_do(g, "spawn outpost:characters/zombie %s {'transform': {'position': [%f, %f]}, 'hunter': null}",
            name, place.x, place.y);
}

START_TEST(the_game_and_its_mods_pass_the_check) {
    game *g = outpost();
    ck_assert_str_eq(game_check(g), "");
    add_watchtower(with_examples(g));
    ck_assert_str_eq(game_check(g), "");
    game_free(g);
}

START_TEST(the_camp_is_at_peace_until_the_horn) {
    game *g = started(with_examples(outpost()));
    game_do(g, "step %d", 8 * SECOND);
    ck_assert_uint_eq(enemies(g)->count, 0);
    ck_assert_double_eq(hero_points(g), 100);
    finish(g);
}

START_TEST(the_hero_cannot_leave_by_a_gate) {
    game *g = started(outpost());
    bot_walk(g, (tn_vec2){0, -250}, 10);
    game_do(g, "action move [0,-1]");
    game_do(g, "step %d", 3 * SECOND);
    ck_assert_double_eq_tol(place_of(g, "hero").y, -350, 10);
    finish(g);
}

START_TEST(the_mouse_aims_at_what_is_drawn_under_it) {
    game *g = started(outpost());
    spawn_still_zombie(g, "target", (tn_vec2){-120, -260});
    game_do(g, "action aim [-120,-290]");
    bot_press(g, "fire");
    game_do(g, "step 20");
    ck_assert_double_eq(game_number(g, "target outpost:health points"), 15);
    finish(g);
}

START_TEST(mara_lends_one_gift) {
    static const char *const gains[][2] = {
        [SCATTERGUN] = {"hero outpost:gun image", "'outpost:sprites/scattergun.png'"},
        [REPEATER] = {"hero outpost:gun image", "'outpost:sprites/repeater.png'"},
        [COAT] = {"hero outpost:health points", "200"},
    };
    game *g = started(outpost());
    bot_talk_to(g, "mara");
    bot_choose(g, 3, 1);
    bot_choose(g, 0, _i);
    bot_choose(g, 1, 2);
    ck_assert_str_eq(game_get(g, gains[_i][0]), gains[_i][1]);
    ck_assert_str_eq(game_get(g, "night outpost:night phase"), "'dusk'");
    ck_assert_uint_eq(tn_member(game_do(g, "talk outpost:dialogs/mara"), "choices")->count, 2);
    finish(g);
}

START_TEST(mara_has_one_bandage) {
    game *g = started(outpost());
    bot_begin_night(g, NO_GIFT);
    for (int visit = 0; visit < 2; visit++) {
        game_do(g, "set hero outpost:health points 10");
        bot_talk_to(g, "mara");
        bot_choose(g, 0, 1);
        ck_assert_double_eq(hero_points(g), visit == 0 ? 100 : 10);
    }
    finish(g);
}

START_TEST(a_pause_holds_the_world) {
    game *g = started(outpost());
    const double before = place_of(g, "hero").x;
    bot_press(g, "pause");
    game_do(g, "action move [1,0]");
    game_do(g, "step 10");
    ck_assert_double_eq(place_of(g, "hero").x, before);
    assert_contains(game_json(g, "widgets", "widgets pause/title"), "'Paused'");
    bot_press(g, "pause");
    ck_assert_double_gt(place_of(g, "hero").x, before);
    finish(g);
}

START_TEST(doing_nothing_loses_and_one_can_try_again) {
    game *g = started(outpost());
    bot_begin_night(g, COAT);
    for (int seconds = 0; !hero_is_dead(g); seconds++) {
        ck_assert_int_lt(seconds, 45);
        game_do(g, "step %d", SECOND);
    }
    game_do(g, "step 1");
    assert_contains(game_json(g, "widgets", "widgets headline"), "fallen");
    const char *left = game_get(g, "night outpost:night left");
    game_do(g, "remove %s", enemies(g)->items[0].string);
    game_do(g, "step 1");
    ck_assert_str_eq(game_get(g, "night outpost:night left"), left); // The night goes no further.
    game_do(g, "press again");
    game_do(g, "step 1");
    ck_assert_double_eq(hero_points(g), 100);
    ck_assert_uint_eq(enemies(g)->count, 0);
    finish(g);
}

// The last wave can corner even a good player, and any change to the simulation deals another night.
START_TEST(sensible_play_wins_within_three_nights) {
    game *g = outpost();
    for (int night = 1; night == 1 || hero_is_dead(g); night++) {
        ck_assert_int_le(night, 3);
        game_start(g, "--seed %d", night);
        bot_begin_night(g, COAT);
        bot_fight(g, 300 * SECOND);
    }
    ck_assert(dawn_has_come(g));
    game_do(g, "step 1"); // The session may have had its turn before the night's.
    assert_contains(game_json(g, "widgets", "widgets headline"), "Dawn");
    assert_contains(game_json(g, "widgets", "widgets best"), "Best night: 5 waves held");

    game_start(g, "--seed 1");
    assert_contains(game_json(g, "value", "kept best"), "'waves':5");
    game_do(g, "load autosave");
    ck_assert_str_eq(game_get(g, "night outpost:night phase"), "'lull'");
    ck_assert_str_eq(game_get(g, "night outpost:night wave"), "5");
    finish(g);
}

// The first stands in the corner between the well and its barrel.
START_TEST(a_zombie_finds_the_hero_from_anywhere) {
    dice d = {(uint64_t)_i};
    game *g = started(outpost());
    game_do(g, "set hero transform position [207,-140]");
    const tn_vec2 way = tn_vec2_rotate((tn_vec2){roll_between(&d, 0, 1.3), 0}, roll_between(&d, 0, 360));
    const tn_vec2 place = _i == 0 ? (tn_vec2){30, 242} : (tn_vec2){way.x * 660, way.y * 380};
    game_do(g, "spawn outpost:characters/zombie lost {'transform': {'position': [%f, %f]}}", place.x,
            place.y);
    for (int seconds = 0; hero_points(g) == 100; seconds++) {
        ck_assert_msg(seconds < 45, "it is stuck at %s", game_get(g, "lost transform position"));
        game_do(g, "step %d", SECOND);
    }
    finish(g);
}

static void drop_at_hero(game *g, const char *prop) {
    game_do(g, "spawn outpost:props/%s prize {'transform': {'position': %s}}", prop,
            game_get(g, "hero transform position"));
    game_do(g, "step 2");
}

static double shots_in_a_second(game *g) {
    game_do(
        g,
        "spawn outpost:props/crates butt {'transform': {'position': [-120, -170]}, 'health': {'max': 900}}");
    game_do(g, "action shoot [0,-1]");
    game_do(g, "step %d", SECOND - 2);
    game_do(g, "action shoot null");
    game_do(g, "step 10");
    const double wounds = 900 - game_number(g, "butt outpost:health points");
    game_do(g, "remove butt");
    return wounds / game_number(g, "hero outpost:gun damage");
}

static const char *playing(game *g) {
    game_frame_after(g, 0.25);
    return game_json(g, "sounds", "sounds");
}

START_TEST(a_heart_heals) {
    game *g = started(outpost());
    game_do(g, "set hero outpost:health points 50");
    drop_at_hero(g, "heart");
    ck_assert_double_eq(hero_points(g), 70);
    game_refuse(g, "get prize transform position");
    finish(g);
}

START_TEST(a_bolt_doubles_the_rate_of_fire_for_a_while) {
    game *g = started(outpost());
    drop_at_hero(g, "bolt");
    ck_assert_double_eq(shots_in_a_second(g), 8);
    game_do(g, "step %d", 6 * SECOND);
    ck_assert_double_eq(shots_in_a_second(g), 4);
    finish(g);
}

START_TEST(the_music_turns_with_the_night) {
    game *g = started(outpost());
    for (int frame = 0; frame < 12; frame++) assert_contains(playing(g), "dusk.ogg','bus':'music'");
    bot_begin_night(g, NO_GIFT);
    game_do(g, "step 2");
    for (int frame = 0; frame < 11; frame++) assert_contains(playing(g), "dusk.ogg");
    assert_contains(playing(g), "night.ogg");
    ck_assert_ptr_null(strstr(playing(g), "dusk.ogg"));
    finish(g);
}

START_TEST(a_patch_adds_a_wave) {
    game *g = outpost();
    game_write(g, "mods/encore/mod.json", "{'id': 'encore', 'version': '1.0.0'}");
    game_write(
        g, "mods/encore/patches/outpost/data/waves.json",
        "{'encore': {'order': 5, 'title': 'Encore', 'seconds': 1, 'enemies': {'characters/brute': 2}}}");
    bot_begin_night(started(g), NO_GIFT);
    game_do(g, "step %d", 5 * SECOND);
    assert_contains(game_json(g, "widgets", "widgets night/wave"), "Wave 1/6");
    ck_assert_uint_eq(enemies(g)->count, 2);
    finish(g);
}

START_TEST(the_dog_follows_bites_and_talks) {
    game *g = started(with_examples(outpost()));
    bot_walk(g, (tn_vec2){0, -300}, 10);
    game_do(g, "step %d", 2 * SECOND);
    const tn_vec2 dog = place_of(g, "biscuit");
    ck_assert_double_lt(tn_vec2_length(tn_vec2_sub(dog, place_of(g, "hero"))), 200);
    bot_talk_to(g, "biscuit");
    bot_choose(g, 0, 1);
    game_do(g, "turn_page");
    ck_assert_str_eq(game_json(g, "value", "story_variable pats"), "1");

    spawn_still_zombie(g, "target", (tn_vec2){dog.x + 80, dog.y});
    game_do(g, "step %d", SECOND);
    ck_assert_double_lt(game_number(g, "target outpost:health points"), 30);
    finish(g);
}

START_TEST(a_keg_blows_up_when_shot) {
    game *g = started(with_examples(outpost()));
    const tn_vec2 keg = place_of(g, "north-keg");
    spawn_still_zombie(g, "target", (tn_vec2){keg.x + 90, keg.y});
    game_do(g, "action aim [%f,%f]", keg.x, keg.y - 24);
    game_do(g, "action fire true");
    game_do(g, "step 40");
    game_refuse(g, "get north-keg transform position");
    ck_assert_double_eq(game_number(g, "target outpost:health points"), 0);
    ck_assert_double_eq(hero_points(g), 100);
    finish(g);
}

START_TEST(the_cellar_is_reached_robbed_and_left_on_foot) {
    game *g = started(with_examples(outpost()));
    const double speed = game_number(g, "hero outpost:walker speed");
    const char *plate = game_json(g, "widgets", "widgets health");
    bot_walk(g, place_of(g, "hatch"), 0);
    ck_assert_str_eq(hero_scene(g), "old-cellar:scenes/cellar");
    ck_assert_str_eq(game_json(g, "widgets", "widgets health"), plate);
    bot_fight(g, 8 * SECOND);
    ck_assert_uint_eq(enemies(g)->count, 0);
    bot_walk(g, place_of(g, "chest"), 41);
    ck_assert_double_gt(game_number(g, "hero outpost:walker speed"), speed);
    bot_walk(g, place_of(g, "ladder"), 0);
    game_do(g, "step %d", SECOND);
    ck_assert_str_eq(hero_scene(g), "outpost:scenes/camp");
    finish(g);
}

START_TEST(the_camera_follows_a_hero_whose_cellar_was_deleted) {
    game *g = started(with_examples(outpost()));
    bot_walk(g, place_of(g, "hatch"), 0);
    game_delete(g, "mods/old-cellar");
    game_do(g, "reload");
    game_do(g, "step 1");
    ck_assert_str_eq(hero_scene(g), "outpost:scenes/camp");
    ck_assert_str_eq(game_get(g, "camera camera target"), "'outpost:hero'");
    finish(g);
}

START_TEST(the_guard_comes_shoots_and_goes_with_his_zip) {
    game *g = started(outpost());
    const uint32_t count = tn_member(game_do(g, "dump"), "entities")->count;
    add_watchtower(g);
    game_do(g, "reload");
    const tn_vec2 guard = place_of(g, "watchtower:guard");
    spawn_still_zombie(g, "target", (tn_vec2){guard.x - 150, guard.y - 80});
    game_do(g, "step %d", 2 * SECOND);
    ck_assert_uint_eq(enemies(g)->count, 0);

    game_delete(g, "mods/watchtower.zip");
    game_do(g, "reload");
    game_do(g, "step %d", 21 * SECOND); // Until the stain has faded.
    ck_assert_uint_eq(tn_member(game_do(g, "dump"), "entities")->count, count);
    finish(g);
}

START_TEST(a_save_goes_on_to_the_same_hash_in_a_new_engine) {
    game *g = started(with_examples(outpost()));
    game_do(g, "set night outpost:night wave 4"); // To come to a crowd quickly.
    bot_begin_night(g, SCATTERGUN);
    bot_fight(g, 14 * SECOND);
    bot_press(g, "save");
    game_do(g, "save test");
    bot_fight(g, 4 * SECOND);
    const char *unbroken = hash(g);

    game_start(g, "--seed 2");
    game_do(g, "load test");
    bot_fight(g, 4 * SECOND);
    ck_assert_str_eq(hash(g), unbroken);

    game_start(g, "--seed 2");
    bot_press(g, "load");
    ck_assert_str_eq(game_get(g, "night outpost:night wave"), "5");
    finish(g);
}

static game *with_first_wave(const char *wave) {
    game *g = outpost();
    game_write(g, "mods/haunt/mod.json", "{'id': 'haunt', 'version': '1.0.0'}");
    game_write(g, "mods/haunt/characters/ghost.json", "{'extends': 'outpost:characters/zombie'}");
    game_write(g, "mods/haunt/patches/outpost/data/waves.json", "{'haunt': %s}", wave);
    bot_begin_night(started(g), NO_GIFT);
    return g;
}

START_TEST(the_night_goes_on_when_a_wave_s_mod_is_removed) {
    game *g = with_first_wave(
        "{'order': 5, 'title': 'Boo', 'seconds': 3, 'enemies': {'haunt:characters/ghost': 3}}");
    game_do(g, "step %d", 9 * SECOND / 2);
    ck_assert_uint_eq(enemies(g)->count, 1);
    game_delete(g, "mods/haunt");
    game_do(g, "step %d", 7 * SECOND);
    ck_assert_uint_gt(enemies(g)->count, 0);
    finish(g);
}

static const char *const faulty_waves[] = {
    "{'order': 5, 'title': 'Boo', 'seconds': 1, 'enemies': {'characters/ghost': 3}}",
    "{'order': 5, 'title': 'Boo', 'seconds': 1, 'enemies': ['haunt:characters/ghost']}",
    "{'order': 5, 'title': 'Boo', 'seconds': 1, 'enemies': {}}",
    "{'enemies': {'haunt:characters/ghost': 3}}",
};

START_TEST(the_night_goes_on_past_a_faulty_wave) {
    game *g = with_first_wave(faulty_waves[_i]);
    game_do(g, "step %d", 10 * SECOND);
    ck_assert_uint_gt(enemies(g)->count, 0);
    finish(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_game_and_its_mods_pass_the_check);
    tcase_add_test(tests, the_camp_is_at_peace_until_the_horn);
    tcase_add_test(tests, the_hero_cannot_leave_by_a_gate);
    tcase_add_test(tests, the_mouse_aims_at_what_is_drawn_under_it);
    tcase_add_loop_test(tests, mara_lends_one_gift, SCATTERGUN, COAT + 1);
    tcase_add_test(tests, mara_has_one_bandage);
    tcase_add_test(tests, a_pause_holds_the_world);
    tcase_add_test(tests, doing_nothing_loses_and_one_can_try_again);
    tcase_add_test(tests, sensible_play_wins_within_three_nights);
    tcase_add_loop_test(tests, a_zombie_finds_the_hero_from_anywhere, 0, seeds(3));
    tcase_add_test(tests, a_heart_heals);
    tcase_add_test(tests, a_bolt_doubles_the_rate_of_fire_for_a_while);
    tcase_add_test(tests, the_music_turns_with_the_night);
    tcase_add_test(tests, a_patch_adds_a_wave);
    tcase_add_test(tests, the_dog_follows_bites_and_talks);
    tcase_add_test(tests, a_keg_blows_up_when_shot);
    tcase_add_test(tests, the_cellar_is_reached_robbed_and_left_on_foot);
    tcase_add_test(tests, the_camera_follows_a_hero_whose_cellar_was_deleted);
    tcase_add_test(tests, the_guard_comes_shoots_and_goes_with_his_zip);
    tcase_add_test(tests, a_save_goes_on_to_the_same_hash_in_a_new_engine);
    tcase_add_test(tests, the_night_goes_on_when_a_wave_s_mod_is_removed);
    tcase_add_loop_test(tests, the_night_goes_on_past_a_faulty_wave, 0, TN_COUNT(faulty_waves));
}
