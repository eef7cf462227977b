// Scopes, ramps, snapping, motion, touch sticks and whose each device is.
#include "playing.h"

#include <tenon/input.h>
#include <tenon/transform.h>

static game *g;

static void set_up(void) { g = game_create(); }
static void tear_down(void) { game_free(g); }

static void start(const char *file) {
    game_write(g, "game/input/controls.json", "%s", file);
    game_start(g, "--use input=fake");
}

static const char travelling[] =
    "{'scopes': {'car': {}, 'map': {}, 'aiming': {'see_through': true}}, 'actions': {"
    " 'walk': {'kind': 'axis', 'right': ['d'], 'controls': ['pad_left_x']},"
    " 'enter': {'controls': ['e']},"
    " 'steer': {'kind': 'axis', 'right': ['d'], 'scopes': ['car']},"
    " 'leave': {'controls': ['e'], 'scopes': ['car']},"
    " 'shout': {'controls': ['h'], 'scopes': ['game', 'car']},"
    " 'zoom': {'controls': ['e'], 'scopes': ['aiming']},"
    " 'sight': {'kind': 'stick', 'controls': ['pad_left_stick'], 'scopes': ['aiming']},"
    " 'pause': {'controls': ['p'], 'scopes': ['always']}}}";

// The names of the actions that are down for a player, in the order of the alphabet.
static const char *down(uint32_t player) {
    static const char *const names[] = {"enter", "leave", "pause", "shout", "sight", "steer", "walk", "zoom"};
    static char list[100];
    size_t used = 0;
    *list = 0;
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        if (tn_is_down(action_of(g, player, names[i]).value))
            used += (size_t)sprintf(list + used, "%s%s", used ? " " : "", names[i]);
    }
    return list;
}

static const char *after_tapping_all(void) {
    static const tn_control keys[] = {TN_KEY_D, TN_KEY_E, TN_KEY_H, TN_KEY_P};
    tick(g);
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) hand_tap(g, keys[i]);
    tick(g);
    return down(0);
}

START_TEST(the_top_scope_hides_those_below_unless_it_is_see_through) {
    start(travelling);
    ck_assert_str_eq(after_tapping_all(), "enter pause shout walk");
    game_do(g, "push_scope car");
    ck_assert_str_eq(after_tapping_all(), "leave pause shout steer");
    game_do(g, "push_scope aiming");
    ck_assert_str_eq(after_tapping_all(), "pause shout steer zoom");
    game_do(g, "push_scope map");
    ck_assert_str_eq(after_tapping_all(), "pause");
    game_do(g, "pop_scope car");
    ck_assert_str_eq(game_json(g, "name", "scope"), "'map'");
    game_do(g, "pop_scope");
    ck_assert_str_eq(after_tapping_all(), "pause shout walk zoom");
    hand_pad(g, 0, TN_PAD_LEFT_X, 1);
    tick(g);
    ck_assert_str_eq(down(0), "sight");
    for (int i = 0; i < 3; i++) game_do(g, "pop_scope");
    ck_assert_str_eq(game_json(g, "name", "scope"), "'game'");
}

START_TEST(the_key_that_enters_a_car_does_not_leave_it) {
    game_write(g, "game/scenes/main.json", "{'entities': {'hero': {'script': {'file': 'hero.lua'}}}}");
    game_write(g, "game/hero.lua",
               "return {tick = function()\n"
               "    if tenon.was_pressed('enter') then tenon.push_scope('car') end\n"
               "    if tenon.was_pressed('leave') and tenon.scope() == 'car' then tenon.pop_scope() end\n"
               "end}");
    start(travelling);
    hand_down(g, TN_KEY_D);
    for (int trip = 0; trip < 4; trip++) {
        hand_down(g, TN_KEY_E);
        for (int i = 0; i < 4; i++) tick(g);
        ck_assert_str_eq(down(0), trip % 2 ? "walk" : "steer");
        hand_up(g, TN_KEY_E);
    }
    ck_assert_str_eq(game_problems(g), "");
}

START_TEST(each_player_has_a_stack_that_is_saved) {
    start(travelling);
    game_do(g, "scene demo:scenes/main null 1");
    game_do(g, "give_device 0 1");
    game_do(g, "push_scope car 1");
    game_do(g, "save trip");
    game_start(g, "--use input=fake");
    ck_assert_str_eq(game_json(g, "name", "scope 1"), "'game'");
    game_do(g, "load trip");
    game_do(g, "give_device 0 1");
    hand_down(g, TN_KEY_D);
    hand_pad(g, 0, TN_PAD_LEFT_X, 1);
    tick(g);
    ck_assert_str_eq(down(0), "walk");
    ck_assert_str_eq(down(1), "steer");
}

START_TEST(a_scope_whose_mod_has_gone_is_passed_over) {
    game_write(g, "mods/boat/mod.json", "{'id': 'boat', 'version': '1.0.0'}");
    game_write(g, "mods/boat/input/boat.json", "{'scopes': {'boat': {}}}");
    start(travelling);
    game_do(g, "push_scope boat");
    ck_assert_str_eq(after_tapping_all(), "pause");
    game_delete(g, "mods/boat");
    game_do(g, "reload");
    ck_assert_str_eq(after_tapping_all(), "enter pause shout walk");
    assert_contains(game_refuse(g, "push_scope boat"), "there is no scope \"boat\"");
    assert_contains(game_refuse(g, "push_scope always"), "never pushed");
}

START_TEST(what_makes_no_sense_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"'a': {'kind': 'stick', 'snap': 6}", "error: a.snap must be 4 or 8"},
        {"'a': {'ramp_up': 1}", "error: a is of the kind \"button\"; only an axis or a stick has ramps"},
        {"'a.b': {}", "error: the action \"a.b\" cannot have a dot"},
        {"'a': {'kind': 'motion', 'controls': ['w']}", "it takes mouse_motion, pad_gyro and sticks"},
        {"'a': {'controls': ['joy_button_65']}", "error: a.controls: there is no control"},
        {"'a': {'scopes': ['carr']}", "warning: a is in the scope \"carr\""},
    };
    for (uint32_t i = 0; i < TN_COUNT(cases); i++) {
        game_write(g, "game/input/controls.json", "{'actions': {\n%s}}", cases[i][0]);
        assert_contains(game_check(g), "controls.json:2:");
        assert_contains(game_check(g), cases[i][1]);
    }
}

START_TEST(an_axis_ramps_up_and_down_and_through_rest) {
    start("{'actions': {'turn': {'kind': 'axis', 'left': ['a'], 'right': ['d'], 'ramp_up': 0.5, 'ramp_down': "
          "0.1}}}");
    hand_down(g, TN_KEY_D);
    for (int t = 1; t <= 32; t++) {
        tick(g);
        assert_action(g, 0, "turn", fmin(1, t / 30.0), 0);
    }
    hand_up(g, TN_KEY_D);
    hand_down(g, TN_KEY_A);
    for (int t = 1; t <= 12; t++) {
        tick(g);
        assert_action(g, 0, "turn", t <= 6 ? 1 - t / 6.0 : (6 - t) / 30.0, 0);
    }
    hand_up(g, TN_KEY_A);
    tick(g);
    tick(g);
    ck_assert(!tn_is_down(action_of(g, 0, "turn").value));
}

START_TEST(a_stick_snaps_to_the_nearest_way_and_keeps_its_length) {
    start("{'actions': {'any': {'kind': 'stick', 'controls': ['pad_left_stick']},"
          " 'halves': {'kind': 'stick', 'up': ['pad_left_stick_up'], 'down': ['pad_left_stick_down'],"
          "            'left': ['pad_left_stick_left'], 'right': ['pad_left_stick_right']},"
          " 'eight': {'kind': 'stick', 'controls': ['pad_left_stick'], 'snap': 8},"
          " 'four': {'kind': 'stick', 'controls': ['pad_left_stick'], 'snap': 4}}}");
    dice d = {(uint64_t)_i};
    for (int i = 0; i < 100; i++) {
        hand_pad(g, 0, TN_PAD_LEFT_X, roll_between(&d, -1, 1));
        hand_pad(g, 0, TN_PAD_LEFT_Y, roll_between(&d, -1, 1));
        for (int t = 0; t < 2; t++) tick(g);
        const tn_vec2 any = action_of(g, 0, "any").value;
        assert_action(g, 0, "halves", any.x, any.y);
        for (int ways = 4; ways <= 8; ways += 4) {
            const double angle = round(atan2(any.y, any.x) / (2 * M_PI) * ways) * 2 * M_PI / ways;
            const double length = tn_vec2_length(any);
            assert_action(g, 0, ways == 4 ? "four" : "eight", cos(angle) * length, sin(angle) * length);
        }
    }
}

START_TEST(each_notch_of_the_wheel_is_a_press) {
    start("{'actions': {'next': {'controls': ['wheel_down']},"
          " 'zoom': {'kind': 'axis', 'left': ['wheel_down'], 'right': ['wheel_up']}}}");
    hand_wheel(g, 0, 5);
    hand_wheel(g, 0, -2);
    int presses = 0;
    double zoom = 0;
    for (int t = 0; t < 12; t++) {
        tick(g);
        presses += tn_was_pressed(action_of(g, 0, "next"));
        zoom += action_of(g, 0, "zoom").value.x;
    }
    ck_assert_int_eq(presses, 5);
    ck_assert_double_eq(zoom, -3);
}

START_TEST(motion_adds_up_between_ticks_and_frees_the_mouse_for_menus) {
    start("{'actions': {'look': {'kind': 'motion', 'controls': ['mouse_motion', 'pad_right_stick'], 'speed': "
          "600}}}");
    ck_assert_str_eq(game_json(g, "captured", "asked"), "true");
    for (int frame = 0; frame < 3; frame++) {
        hand_pad(g, 0, TN_MOUSE_X, 40);
        hand_pad(g, 0, TN_MOUSE_Y, -1);
        game_frame(g);
    }
    tick(g);
    assert_action(g, 0, "look", 120, -3);
    tick(g);
    assert_action(g, 0, "look", 0, 0);

    game_do(g, "setting input {'mouse_speed': 2, 'invert_y': true}");
    hand_pad(g, 0, TN_MOUSE_Y, 4);
    hand_pad(g, 0, TN_PAD_RIGHT_X, 1);
    tick(g);
    assert_action(g, 0, "look", 10, -8);

    game_do(g, "menu_takes %d", TN_TAKE_ALL);
    game_frame(g);
    ck_assert_str_eq(game_json(g, "captured", "asked"), "false");
    game_do(g, "menu_takes 0");
    hand_focus(g, false);
    game_frame(g);
    ck_assert_str_eq(game_json(g, "captured", "asked"), "false");
    hand_focus(g, true);
    game_frame(g);
    ck_assert_str_eq(game_json(g, "captured", "asked"), "true");
}

// The fake window is 2560 by 1440, so a stick's radius is 158.4.
static const char touching[] =
    "{'actions': {'move': {'kind': 'stick', 'controls': ['touch_left_stick'], 'dead_zone': 0},"
    " 'jump': {'controls': ['touch_left_tap']}, 'run': {'controls': ['touch_left_push']},"
    " 'aim': {'kind': 'pointer'}, 'fire': {'controls': ['touch']}}}";

START_TEST(a_stick_floats_to_the_finger_and_follows_it) {
    start(touching);
    hand_touch(g, TN_INPUT_TOUCH_DOWN, 9, 400, 900);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, 9, 400 + 39.6, 900);
    hand_touch(g, TN_INPUT_TOUCH_DOWN, 3, 2000, 100);
    tick(g);
    assert_action(g, 0, "move", 0.25, 0);
    assert_action(g, 0, "run", 0, 0);
    assert_action(g, 0, "fire", 1, 0);
    assert_action(g, 0, "aim", 2000, 100);

    hand_touch(g, TN_INPUT_TOUCH_MOVE, 9, 1500, 900);
    hand_touch(g, TN_INPUT_TOUCH_UP, 3, 2000, 100);
    tick(g);
    assert_action(g, 0, "move", 1, 0);
    assert_action(g, 0, "run", 1, 0);
    assert_action(g, 0, "fire", 0, 0);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, 9, 1500 - 158.4 * 1.5, 900);
    tick(g);
    assert_action(g, 0, "move", -0.5, 0);
    hand_touch(g, TN_INPUT_TOUCH_UP, 9, 1300, 900);
    tick(g);
    assert_action(g, 0, "move", 0, 0);
    assert_action(g, 0, "jump", 0, 0);
}

START_TEST(a_brief_still_touch_is_a_tap) {
    start(touching);
    ((tn_game *)game_host(g)->game)->frame_seconds = 0.1;
    for (int frames = 0; frames <= 4; frames++) {
        hand_touch(g, TN_INPUT_TOUCH_DOWN, 1, 400, 900);
        for (int i = 0; i < frames; i++) tick(g);
        hand_touch(g, TN_INPUT_TOUCH_UP, 1, 410, 900);
        tick(g);
        assert_action(g, 0, "jump", frames < 3, 0);
        tick(g);
    }
}

START_TEST(a_menu_or_the_loss_of_focus_lifts_every_finger) {
    start(touching);
    hand_touch(g, TN_INPUT_TOUCH_DOWN, 1, 400, 900);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, 1, 400, 1400);
    tick(g);
    if (_i) hand_focus(g, false);
    else game_do(g, "menu_takes %d", TN_TAKE_ALL);
    game_frame(g);
    game_do(g, "menu_takes 0");
    game_frame(g);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, 1, 400, 1300);
    tick(g);
    assert_action(g, 0, "move", 0, 0);
}

START_TEST(a_pad_can_ask_to_join_and_be_given_to_anyone) {
    start("{'actions': {'join': {'controls': ['pad_start'], 'before_joining': true}, 'fire': {'controls': "
          "['pad_x']}}}");
    hand_plug(g, 5, "Red");
    hand_plug(g, 2, "Blue");
    hand_pad(g, 2, TN_PAD_START, 1);
    hand_pad(g, 2, TN_PAD_X, 1);
    tick(g);
    assert_action(g, 1, "join", 1, 0);
    assert_action(g, 1, "fire", 0, 0);
    game_do(g, "rumble 0.5 2 1");
    ck_assert_str_eq(game_json(g, "pad", "asked"), "2");

    game_do(g, "give_device 2 0");
    tick(g);
    assert_action(g, 0, "fire", 0, 0); // That press was the other player's.
    hand_pad(g, 2, TN_PAD_X, 0);
    hand_pad(g, 2, TN_PAD_X, 1);
    tick(g);
    game_do(g, "give_device 2 0"); // No change of hands.
    tick(g);
    assert_action(g, 0, "fire", 1, 0);
    assert_action(g, 1, "join", 0, 0);
    assert_contains(game_json(g, "devices", "devices"), "{'device':2,'name':'Blue','player':0}");
}

START_TEST(a_pad_finds_its_old_place_and_a_stranger_the_first_that_is_free) {
    start(travelling);
    hand_plug(g, 0, "Red");
    hand_plug(g, 1, "Blue");
    hand_plug(g, 2, "Green");
    for (uint32_t pad = 0; pad < 3; pad++) hand_unplug(g, pad);
    hand_plug(g, 0, "Green");
    hand_plug(g, 1, "Grey");
    game_frame(g);
    assert_contains(game_json(g, "devices", "devices"),
                    "'name':'Grey','player':0},{'device':3,'name':'Green','player':2}");
}

START_TEST(a_long_name_is_cut_between_characters) {
    start(travelling);
    hand_plug(g, 0, "12345678901234567890123456789012345678901234567890123456789é猫");
    game_frame(g);
    assert_contains(game_json(g, "devices", "devices"), "789é'");
}

static void report_anything(dice *d) {
    static const uint32_t likely[] = {
        TN_KEY_W, TN_KEY_D, TN_MOUSE_LEFT, TN_PAD_LEFT_X, TN_PAD_RIGHT_TRIGGER, TN_JOY_AXIS};
    const uint32_t type = roll(d, 2) ? TN_INPUT_CONTROL : roll(d, 13);
    const uint32_t code = roll(d, 3) ? likely[roll(d, TN_COUNT(likely))] : roll(d, TN_CONTROL_COUNT + 9);
    const double reach = type >= TN_INPUT_TOUCH_DOWN ? 3000 : 1.5;
    if (type != TN_INPUT_CLOSE && code != TN_KEY_ENTER)
        game_do(g, "report %u %u %u %.3f %.3f", type, code, roll(d, 4) ? roll(d, 2) : roll(d, 20),
                roll_between(d, -reach, reach), roll_between(d, -reach, reach));
}

// Whatever a backend reports and menus take, each action stays in its range, and rests once all is let go.
START_TEST(any_reports_leave_nothing_stuck) {
    game_free(g);
    g = game_with_actions();
    game_write(g, "game/input/touch.json",
               "{'actions': {'walk': {'kind': 'stick', 'controls': ['touch_left_stick'], 'ramp_down': 0.05},"
               " 'poke': {'controls': ['touch', 'touch_right_tap', 'touch_right_push', 'wheel_up', "
               "'joy_pedal_1']}}}");
    game_start(g, "--use input=fake");
    dice d = {(uint64_t)_i};
    for (int t = 0; t < 400; t++) {
        for (uint32_t reports = roll(&d, 6); reports > 0; reports--) report_anything(&d);
        if (!roll(&d, 10)) game_do(g, "menu_takes %u", roll(&d, 2) ? 0 : roll(&d, 8));
        tick(g);
        ck_assert_double_le(tn_vec2_length(action_of(g, 0, "move").value), 1 + 1e-9);
        ck_assert_double_le(tn_vec2_length(action_of(g, 0, "walk").value), 1 + 1e-9);
    }
    game_do(g, "menu_takes 0");
    hand_focus(g, false);
    for (int t = 0; t < 20; t++) tick(g);
    uint32_t count;
    const tn_action *actions = tn_actions(game_host(g), 0, &count);
    for (uint32_t i = 0; i < count; i++) ck_assert_str_eq(actions[i].name, "aim");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_top_scope_hides_those_below_unless_it_is_see_through);
    tcase_add_test(tests, the_key_that_enters_a_car_does_not_leave_it);
    tcase_add_test(tests, each_player_has_a_stack_that_is_saved);
    tcase_add_test(tests, a_scope_whose_mod_has_gone_is_passed_over);
    tcase_add_test(tests, what_makes_no_sense_is_named_with_its_line);
    tcase_add_test(tests, an_axis_ramps_up_and_down_and_through_rest);
    tcase_add_loop_test(tests, a_stick_snaps_to_the_nearest_way_and_keeps_its_length, 1, 1 + seeds(3));
    tcase_add_test(tests, each_notch_of_the_wheel_is_a_press);
    tcase_add_test(tests, motion_adds_up_between_ticks_and_frees_the_mouse_for_menus);
    tcase_add_test(tests, a_stick_floats_to_the_finger_and_follows_it);
    tcase_add_test(tests, a_brief_still_touch_is_a_tap);
    tcase_add_loop_test(tests, a_menu_or_the_loss_of_focus_lifts_every_finger, 0, 2);
    tcase_add_test(tests, a_pad_can_ask_to_join_and_be_given_to_anyone);
    tcase_add_test(tests, a_pad_finds_its_old_place_and_a_stranger_the_first_that_is_free);
    tcase_add_test(tests, a_long_name_is_cut_between_characters);
    tcase_add_loop_test(tests, any_reports_leave_nothing_stuck, 1, 1 + seeds(3));
}
