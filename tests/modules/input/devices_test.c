// From what a backend reports to the players' actions.
#include "playing.h"

#include <tenon/transform.h>

static game *start(void) {
    game *g = game_with_actions();
    game_start(g, "--use input=fake");
    return g;
}

static void key(game *g, tn_control control, double value) { hand_pad(g, 0, control, value); }

static void join(game *g, uint32_t player) {
    tn_send_player(game_host(g), player, tn_player_scene(game_host(g), 0));
}

START_TEST(a_button_is_down_while_any_of_its_controls_is) {
    game *g = start();
    key(g, TN_MOUSE_LEFT, 1);
    tick(g);
    ck_assert(tn_was_pressed(action_of(g, 0, "fire")));
    key(g, TN_KEY_LEFT_CONTROL, 1);
    key(g, TN_MOUSE_LEFT, 0);
    tick(g);
    assert_action(g, 0, "fire", 1, 0);
    ck_assert(!tn_was_pressed(action_of(g, 0, "fire")));
    key(g, TN_KEY_LEFT_CONTROL, 0);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    game_free(g);
}

START_TEST(a_button_held_through_a_restart_is_not_pressed_again) {
    game *g = start();
    key(g, TN_KEY_LEFT_CONTROL, 1);
    key(g, TN_KEY_D, 1);
    tick(g);
    game_do(g, "restart");
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    assert_action(g, 0, "move", 1, 0);
    key(g, TN_KEY_LEFT_CONTROL, 0);
    tick(g);
    key(g, TN_KEY_LEFT_CONTROL, 1);
    tick(g);
    ck_assert(tn_was_pressed(action_of(g, 0, "fire")));
    game_free(g);
}

START_TEST(keys_make_a_stick_with_even_diagonals) {
    game *g = start();
    key(g, TN_KEY_D, 1);
    key(g, TN_KEY_RIGHT, 1);
    tick(g);
    assert_action(g, 0, "move", 1, 0);
    key(g, TN_KEY_W, 1);
    tick(g);
    assert_action(g, 0, "move", sqrt(0.5), -sqrt(0.5));
    key(g, TN_KEY_A, 1);
    tick(g);
    assert_action(g, 0, "move", 0, -1);
    game_free(g);
}

START_TEST(a_stick_keeps_its_direction_outside_a_round_dead_zone) {
    game *g = start();
    dice d = {(uint64_t)_i};
    for (int i = 0; i < 100; i++) {
        const double reach = i % 2 ? 1 : 0.25;
        const tn_vec2 raw = {roll_between(&d, -reach, reach), roll_between(&d, -reach, reach)};
        hand_pad(g, 3, TN_PAD_LEFT_X, raw.x);
        hand_pad(g, 3, TN_PAD_LEFT_Y, raw.y);
        tick(g);
        const double length = tn_vec2_length(raw);
        const double expected = fmax(0, fmin(1, (length - 0.2) / 0.8));
        assert_action(g, 0, "move", raw.x / length * expected, raw.y / length * expected);
    }
    game_free(g);
}

START_TEST(triggers_and_axes_are_analogue_unless_they_are_a_button) {
    game *g = start();
    hand_pad(g, 0, TN_PAD_RIGHT_Y, -0.75);
    hand_pad(g, 0, TN_PAD_RIGHT_TRIGGER, 0.4);
    tick(g);
    assert_action(g, 0, "throttle", -0.5, 0);
    assert_action(g, 0, "fire", 0, 0);
    hand_pad(g, 0, TN_PAD_RIGHT_Y, 0.3);
    hand_pad(g, 0, TN_PAD_LEFT_TRIGGER, 0.6);
    hand_pad(g, 0, TN_PAD_RIGHT_TRIGGER, 0.6);
    key(g, TN_KEY_R, 1);
    tick(g);
    assert_action(g, 0, "throttle", 0.8, 0);
    assert_action(g, 0, "fire", 1, 0);
    game_free(g);
}

START_TEST(a_press_shorter_than_a_tick_counts_for_one) {
    game *g = start();
    key(g, TN_KEY_SPACE, 1);
    key(g, TN_KEY_SPACE, 0);
    game_frame(g);
    game_frame(g);
    tick(g);
    assert_action(g, 0, "confirm", 1, 0);
    tick(g);
    assert_action(g, 0, "confirm", 0, 0);
    game_free(g);
}

// However presses and releases fall among the ticks, so long as a hand could make them.
START_TEST(every_press_is_seen_once) {
    game *g = start();
    dice d = {(uint64_t)_i};
    bool down = false;
    int made = 0;
    int seen = 0;
    for (int t = 0; t < 305; t++) {
        for (uint32_t changes = t < 300 && t % 2 == 0 ? roll(&d, 3) : 0; changes > 0; changes--) {
            down = !down;
            made += down;
            key(g, TN_MOUSE_LEFT, down);
        }
        tick(g);
        seen += tn_was_pressed(action_of(g, 0, "fire"));
    }
    ck_assert_int_gt(made, 30);
    ck_assert_int_eq(seen, made);
    assert_action(g, 0, "fire", down, 0);
    game_free(g);
}

START_TEST(losing_the_focus_releases_keys_and_pads) {
    game *g = start();
    key(g, TN_KEY_W, 1);
    hand_pad(g, 0, TN_PAD_X, 1);
    tick(g);
    hand_focus(g, false);
    hand_pad(g, 0, TN_PAD_X, 1);
    tick(g);
    assert_action(g, 0, "move", 0, 0);
    assert_action(g, 0, "fire", 0, 0);
    hand_focus(g, true);
    hand_pad(g, 0, TN_PAD_X, 1);
    tick(g);
    assert_action(g, 0, "fire", 1, 0);
    game_free(g);
}

START_TEST(further_pads_drive_players_who_have_joined) {
    game *g = start();
    hand_pad(g, 7, TN_PAD_X, 0);
    hand_pad(g, 2, TN_PAD_X, 1);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    assert_action(g, 1, "fire", 0, 0);
    join(g, 1);
    hand_pad(g, 2, TN_PAD_X, 0);
    tick(g);
    hand_pad(g, 2, TN_PAD_X, 1);
    key(g, TN_KEY_W, 1);
    tick(g);
    assert_action(g, 1, "fire", 1, 0);
    assert_action(g, 1, "move", 0, 0);
    assert_action(g, 0, "move", 0, -1);
    game_free(g);
}

START_TEST(an_unplugged_pad_lets_go_and_comes_back_to_its_player) {
    game *g = start();
    join(g, 1);
    key(g, TN_KEY_W, 1);
    hand_pad(g, 0, TN_PAD_X, 1);
    hand_pad(g, 1, TN_PAD_X, 1);
    tick(g);
    hand_unplug(g, 0);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    assert_action(g, 0, "move", 0, -1);
    assert_action(g, 1, "fire", 1, 0);
    hand_pad(g, 5, TN_PAD_A, 1);
    tick(g);
    assert_action(g, 0, "confirm", 1, 0);
    assert_action(g, 1, "confirm", 0, 0);
    game_free(g);
}

START_TEST(all_pads_fit_and_unknown_reports_are_passed_over) {
    game *g = start();
    join(g, TN_MAX_PADS - 1);
    for (uint32_t i = 0; i <= TN_MAX_PADS; i++) hand_pad(g, i, TN_PAD_X, i == TN_MAX_PADS - 1);
    key(g, TN_CONTROL_COUNT, 1);
    game_do(g, "report 99");
    tick(g);
    assert_action(g, TN_MAX_PADS - 1, "fire", 1, 0);
    game_free(g);
}

START_TEST(swapping_the_backend_releases_what_was_held) {
    game *g = start();
    key(g, TN_KEY_W, 1);
    tick(g);
    assert_action(g, 0, "up", 1, 0);
    game_do(g, "use input null");
    tick(g);
    assert_action(g, 0, "up", 0, 0);
    game_free(g);
}

START_TEST(the_pointer_is_in_the_world_that_the_camera_shows) {
    game *g = game_with_actions();
    game_write(g, "game/scenes/main.json",
               "{'entities': {'eye': {'transform': {'position': [500, 100]}, 'camera': {'zoom': 4}}}}");
    game_start(g, "--use input=fake");
    game_do(g, "screenshot %s", game_path(g, "drawn.png"));
    hand_point(g, 1280 + 40, 720 - 80);
    tick(g);
    assert_action(g, 0, "aim", 510, 80);

    game_do(g, "set eye transform position [0, 0]");
    tick(g);
    game_do(g, "screenshot %s", game_path(g, "drawn.png"));
    tick(g);
    assert_action(g, 0, "aim", 10, -20);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_button_is_down_while_any_of_its_controls_is);
    tcase_add_test(tests, a_button_held_through_a_restart_is_not_pressed_again);
    tcase_add_test(tests, keys_make_a_stick_with_even_diagonals);
    tcase_add_loop_test(tests, a_stick_keeps_its_direction_outside_a_round_dead_zone, 1, 1 + seeds(3));
    tcase_add_test(tests, triggers_and_axes_are_analogue_unless_they_are_a_button);
    tcase_add_test(tests, a_press_shorter_than_a_tick_counts_for_one);
    tcase_add_loop_test(tests, every_press_is_seen_once, 1, 1 + seeds(3));
    tcase_add_test(tests, losing_the_focus_releases_keys_and_pads);
    tcase_add_test(tests, further_pads_drive_players_who_have_joined);
    tcase_add_test(tests, an_unplugged_pad_lets_go_and_comes_back_to_its_player);
    tcase_add_test(tests, all_pads_fit_and_unknown_reports_are_passed_over);
    tcase_add_test(tests, swapping_the_backend_releases_what_was_held);
    tcase_add_test(tests, the_pointer_is_in_the_world_that_the_camera_shows);
}
