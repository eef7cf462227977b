// What a menu sees of the devices, what it keeps from the game, and rebinding.
#include "playing.h"

#include <tenon/input.h>

static game *g;
static tn_input input;

// What the module `menu-probe` does in each frame is set through the console.
static void start(void) {
    game_start(g, "--use input=fake");
    game_do(g, "menu_takes 0");
    input = (tn_input){game_connect(g, TN_INPUT_ID, sizeof(tn_input_api))};
}

static void set_up(void) {
    g = game_with_actions();
    start();
}

static void tear_down(void) { game_free(g); }

// How many of this frame's events are of the control, with any of the flags.
static uint32_t count_of(uint32_t control, uint32_t flags) {
    uint32_t count;
    uint32_t found = 0;
    const tn_input_event *events = tn_input_events(input, &count);
    for (uint32_t i = 0; i < count; i++) found += events[i].control == control && events[i].flags & flags;
    return found;
}

static const tn_input_event *event_of(tn_input_type type) {
    uint32_t count;
    const tn_input_event *events = tn_input_events(input, &count);
    while (count && events[count - 1].type != type) count--;
    return count ? &events[count - 1] : NULL;
}

static uint32_t index_of(const char *label) {
    uint32_t count;
    const tn_binding *lines = tn_input_bindings(input, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(lines[i].label, label) == 0) return i;
    }
    ck_abort_msg("no line is called %s", label);
}

static tn_binding line(const char *label) {
    uint32_t count;
    const uint32_t index = index_of(label);
    return tn_input_bindings(input, &count)[index];
}

START_TEST(events_are_changes_with_their_player) {
    hand_pad(g, 4, TN_PAD_A, 0);
    hand_pad(g, 9, TN_PAD_A, 1);
    hand_pad(g, 9, TN_PAD_A, 1);
    game_frame(g);
    ck_assert_uint_eq(count_of(TN_PAD_A, TN_PRESSED), 1);
    ck_assert_uint_eq(event_of(TN_INPUT_CONTROL)->player, 1);

    hand_pad(g, 4, TN_PAD_LEFT_Y, -0.7);
    hand_wheel(g, 0, 2.5);
    hand_down(g, TN_KEY_LEFT_SHIFT);
    hand_down(g, TN_KEY_TAB);
    hand_repeat(g, TN_KEY_TAB);
    game_frame(g);
    ck_assert_uint_eq(count_of(TN_PAD_A, TN_PRESSED), 0);
    ck_assert_uint_eq(count_of(TN_PAD_LEFT_STICK_UP, TN_PRESSED), 1);
    ck_assert_uint_eq(count_of(TN_PAD_LEFT_STICK_DOWN, TN_PRESSED), 0);
    ck_assert_uint_eq(count_of(TN_WHEEL_DOWN, TN_PRESSED), 2);
    ck_assert_uint_eq(event_of(TN_INPUT_CONTROL)->flags, TN_REPEATED | TN_WITH_SHIFT);

    hand_wheel(g, 0, 0.5);
    game_frame(g);
    ck_assert_uint_eq(count_of(TN_WHEEL_DOWN, TN_PRESSED), 1);
}

START_TEST(a_pads_button_repeats_while_it_is_held) {
    hand_down(g, TN_PAD_DOWN);
    game_frame(g);
    ((tn_game *)game_host(g)->game)->frame_seconds = 0.125;
    uint32_t repeats = 0;
    for (int frame = 1; frame <= 8; frame++) {
        game_frame(g);
        repeats += count_of(TN_PAD_DOWN, TN_REPEATED);
        ck_assert_uint_eq(repeats, frame < 4 ? 0 : frame - 3);
    }
    hand_up(g, TN_PAD_DOWN);
    game_frame(g);
    game_frame(g);
    ck_assert_uint_eq(count_of(TN_PAD_DOWN, TN_REPEATED), 0);
}

START_TEST(the_game_rests_under_a_menu_and_misses_the_press_that_closes_it) {
    hand_down(g, TN_KEY_W);
    hand_pad(g, 0, TN_PAD_RIGHT_Y, 1);
    tick(g);
    game_do(g, "menu_takes %d", TN_TAKE_ALL);
    hand_tap(g, TN_MOUSE_LEFT);
    tick(g);
    assert_action(g, 0, "move", 0, 0);
    assert_action(g, 0, "throttle", 0, 0);
    assert_action(g, 0, "fire", 0, 0);

    game_do(g, "menu_takes 0");
    hand_down(g, TN_KEY_ESCAPE);
    for (int i = 0; i < 3; i++) {
        tick(g);
        assert_action(g, 0, "cancel", 0, 0);
        assert_action(g, 0, "fire", 0, 0);
        assert_action(g, 0, "throttle", 1, 0);
    }
    hand_up(g, TN_KEY_ESCAPE);
    hand_down(g, TN_KEY_ESCAPE);
    tick(g);
    assert_action(g, 0, "cancel", 1, 0);
}

START_TEST(the_button_that_swaps_the_backend_is_not_pressed_again_in_the_new_one) {
    game_do(g, "use input null");
    game_do(g, "use input fake");
    hand_down(g, TN_PAD_A);
    hand_pad(g, 0, TN_PAD_LEFT_X, 1);
    ((tn_game *)game_host(g)->game)->frame_seconds = 0.2;
    for (int i = 0; i < 6; i++) {
        tick(g);
        ck_assert_uint_eq(count_of(TN_PAD_A, TN_PRESSED | TN_REPEATED), 0);
        assert_action(g, 0, "confirm", 0, 0);
        assert_action(g, 0, "move", 1, 0);
    }
    hand_up(g, TN_PAD_A);
    hand_down(g, TN_PAD_A);
    tick(g);
    assert_action(g, 0, "confirm", 1, 0);
}

START_TEST(a_button_on_the_hud_takes_only_new_clicks) {
    hand_down(g, TN_MOUSE_LEFT);
    tick(g);
    game_do(g, "menu_takes %d", TN_TAKE_POINTER);
    hand_down(g, TN_KEY_D);
    tick(g);
    assert_action(g, 0, "fire", 1, 0);
    assert_action(g, 0, "move", 1, 0);
    hand_up(g, TN_MOUSE_LEFT);
    hand_down(g, TN_MOUSE_LEFT);
    tick(g);
    game_do(g, "menu_takes 0");
    tick(g);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
}

START_TEST(a_claimed_press_is_never_seen) {
    game_do(g, "menu_takes 0 %d", TN_PAD_RIGHT_TRIGGER);
    hand_pad(g, 0, TN_PAD_RIGHT_TRIGGER, 0.7);
    hand_down(g, TN_KEY_D);
    tick(g);
    game_do(g, "menu_takes 0");
    hand_pad(g, 0, TN_PAD_RIGHT_TRIGGER, 1);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    assert_action(g, 0, "move", 1, 0);
}

START_TEST(text_is_typed_and_pasted_while_it_is_taken) {
    hand_type(g, "lost");
    game_frame(g);
    ck_assert_ptr_null(event_of(TN_INPUT_TEXT));
    game_do(g, "menu_takes %d", TN_TAKE_TEXT);
    game_frame(g);
    ck_assert_str_eq(game_json(g, "typing", "asked"), "true");

    hand_down(g, TN_KEY_W);
    hand_type(g, "wé猫");
    hand_down(g, TN_PAD_X);
    tick(g);
    ck_assert_str_eq(event_of(TN_INPUT_TEXT)->text, "wé猫");
    assert_action(g, 0, "move", 0, 0);
    assert_action(g, 0, "fire", 1, 0);

    hand_down(g, TN_KEY_RIGHT_CONTROL);
    hand_tap(g, TN_KEY_V);
    game_frame(g);
    ck_assert_str_eq(event_of(TN_INPUT_TEXT)->text, "two lines");
    game_do(g, "menu_takes 0");
    game_frame(g);
    ck_assert_str_eq(game_json(g, "typing", "asked"), "false");
}

START_TEST(the_lines_are_in_the_order_of_the_file) {
    uint32_t count;
    const tn_binding *lines = tn_input_bindings(input, &count);
    char all[512] = "";
    for (uint32_t i = 0; i < count; i++)
        sprintf(all + strlen(all), "%s: %s / %s\n", lines[i].label, lines[i].keys, lines[i].pad);
    ck_assert_str_eq(all, "Move:  / Pad Left Stick\nMove up: W / \nMove down: S / \nMove left: A / \n"
                          "Move right: D, Right / \nThrottle:  / Pad Right Y\n"
                          "Throttle left: Q / Pad Left Trigger\nThrottle right: R / \n"
                          "Fire: Mouse Left, Left Control / Pad X, Pad Right Trigger\n");
}

START_TEST(a_rebinding_takes_the_next_press_and_is_kept) {
    tn_input_rebind(input, index_of("Fire"));
    game_frame(g);
    ck_assert(line("Fire").listening);
    hand_down(g, TN_KEY_F);
    tick(g);
    ck_assert_uint_eq(count_of(TN_KEY_F, TN_PRESSED), 0);
    tick(g);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    ck_assert(line("Fire").changed && !line("Fire").listening);

    start();
    ck_assert_str_eq(line("Fire").keys, "F");
    ck_assert_str_eq(line("Fire").pad, "Pad X, Pad Right Trigger");
    hand_down(g, TN_MOUSE_LEFT);
    tick(g);
    assert_action(g, 0, "fire", 0, 0);
    hand_down(g, TN_KEY_F);
    tick(g);
    assert_action(g, 0, "fire", 1, 0);
    game_do(g, "reset_setting input.bindings");
    ck_assert_str_eq(line("Fire").keys, "Mouse Left, Left Control");
}

START_TEST(two_lines_exchange_a_control_that_both_want) {
    tn_input_rebind(input, index_of("Move up"));
    hand_tap(g, TN_KEY_D);
    game_frame(g);
    ck_assert_str_eq(line("Move up").keys, "D");
    ck_assert_str_eq(line("Move right").keys, "W, Right");
}

START_TEST(escape_or_time_gives_up) {
    tn_input_rebind(input, index_of("Fire"));
    hand_tap(g, TN_KEY_ESCAPE);
    game_frame(g);
    ck_assert_uint_eq(count_of(TN_KEY_ESCAPE, TN_PRESSED), 0);
    ck_assert(!line("Fire").listening);
    tn_input_rebind(input, index_of("Fire"));
    ((tn_game *)game_host(g)->game)->frame_seconds = 3.5;
    game_frame(g);
    ck_assert(line("Fire").listening);
    game_frame(g);
    ck_assert(!line("Fire").listening && !line("Fire").changed);
}

START_TEST(a_push_binds_a_whole_stick_an_axis_or_a_pedal) {
    tn_input_rebind(input, index_of("Move"));
    hand_tap(g, TN_KEY_K);
    hand_pad(g, 0, TN_PAD_RIGHT_X, -0.9);
    game_frame(g);
    ck_assert_str_eq(line("Move").pad, "Pad Right Stick");

    hand_pad(g, 1, TN_JOY_AXIS + 2, 1);
    game_frame(g);
    tn_input_rebind(input, index_of("Throttle right"));
    hand_pad(g, 1, TN_JOY_AXIS + 2, -0.6);
    game_frame(g);
    ck_assert_str_eq(line("Throttle right").pad, "Joy Pedal 3 Reversed");

    tn_input_rebind(input, index_of("Throttle"));
    hand_pad(g, 1, TN_JOY_AXIS, -0.6);
    game_frame(g);
    ck_assert_str_eq(line("Throttle").pad, "Joy Axis 1, Pad Right Y");
}

START_TEST(a_wrong_name_in_the_settings_costs_only_itself) {
    game_do(g, "setting input.bindings.fire.controls ['nope', 'g', 'pad_left_stick']");
    assert_contains(game_problems(g), "settings.json: warning: fire.controls: there is no control \"nope\"");
    ck_assert_str_eq(line("Fire").keys, "G");
    game_do(g, "reset_setting input.bindings.fire");
    ck_assert_str_eq(game_problems(g), "");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, events_are_changes_with_their_player);
    tcase_add_test(tests, a_pads_button_repeats_while_it_is_held);
    tcase_add_test(tests, the_game_rests_under_a_menu_and_misses_the_press_that_closes_it);
    tcase_add_test(tests, the_button_that_swaps_the_backend_is_not_pressed_again_in_the_new_one);
    tcase_add_test(tests, a_button_on_the_hud_takes_only_new_clicks);
    tcase_add_test(tests, a_claimed_press_is_never_seen);
    tcase_add_test(tests, text_is_typed_and_pasted_while_it_is_taken);
    tcase_add_test(tests, the_lines_are_in_the_order_of_the_file);
    tcase_add_test(tests, a_rebinding_takes_the_next_press_and_is_kept);
    tcase_add_test(tests, two_lines_exchange_a_control_that_both_want);
    tcase_add_test(tests, escape_or_time_gives_up);
    tcase_add_test(tests, a_push_binds_a_whole_stick_an_axis_or_a_pedal);
    tcase_add_test(tests, a_wrong_name_in_the_settings_costs_only_itself);
}
