// Working widgets by keys, pad, mouse and touch, and playing that back.
#include "shop.h"

static const struct {
    uint32_t up, down, left, right, confirm;
} steerings[] = {
    {TN_KEY_UP, TN_KEY_DOWN, TN_KEY_LEFT, TN_KEY_RIGHT, TN_KEY_ENTER},
    {TN_PAD_UP, TN_PAD_DOWN, TN_PAD_LEFT, TN_PAD_RIGHT, TN_PAD_A},
};

static void stock_many_wares(void) {
    game_do(g, "set shop stock wares ['a','b','c','d','e','f','g','h','i','j','k','l']");
}

static bool is_in_list(const char *name) {
    const place list = widget_place("wares");
    const place row = widget_place(name);
    return row.y >= list.y && row.y + row.height <= list.y + list.height;
}

START_TEST(keys_and_pads_walk_the_widgets_and_work_them) {
    open_shop(counter, "");
    stock_many_wares();
    tap(steerings[_i].confirm);
    assert_field("shop stock log", "'ale7;'");
    tap(steerings[_i].down);
    ck_assert_str_eq(focused(), "coins"); // Past the one that is disabled.
    for (uint32_t i = 0; i < 4; i++) tap(steerings[_i].right);
    tap(steerings[_i].left);
    assert_field("shop stock coins", "9");
    tap(steerings[_i].down);
    tap(steerings[_i].confirm);
    assert_field("shop stock open", "true");
    tap(steerings[_i].down);
    tap(steerings[_i].left);
    assert_field("shop stock mood", "'shut'");

    ck_assert(!is_in_list("ware:12"));
    for (uint32_t i = 0; i < 13; i++) tap(steerings[_i].down);
    ck_assert_str_eq(focused(), "ware:12");
    ck_assert(is_in_list("ware:12"));
    tap(steerings[_i].down);
    ck_assert_str_eq(focused(), "buy");
    tap(steerings[_i].up);
    ck_assert_str_eq(focused(), "ware:12");
    assert_no_problems();
}

START_TEST(presses_within_one_frame_all_count) {
    open_shop(counter, "");
    hand_tap(g, TN_KEY_TAB);
    for (uint32_t i = 0; i < 3; i++) hand_tap(g, TN_KEY_LEFT);
    for (uint32_t i = 0; i < 3; i++) game_frame(g);
    assert_field("shop stock coins", "4");
}

START_TEST(a_mouse_and_a_finger_press_slide_and_scroll) {
    void (*const poke)(tn_vec2) = _i ? touch : click;
    open_shop(counter, "");
    stock_many_wares();
    poke(point_on("shut", 0.5));
    poke(point_on("open", 0.2));
    poke(point_on("mood", 0.1));
    poke(point_on("coins", 0.2));
    assert_field("shop stock open", "true");
    assert_field("shop stock mood", "'shut'");
    assert_field("shop stock coins", "2");
    swipe(point_on("coins", 0.2), (tn_vec2){5000, 0});
    assert_field("shop stock coins", "10");
    swipe(point_on("buy", 0.5), (tn_vec2){0, 0});

    const tn_vec2 first = point_on("ware:1", 0.5);
    const double pitch = widget_place("ware:2").y - widget_place("ware:1").y;
    if (_i) {
        swipe(first, (tn_vec2){first.x, first.y - 60});
    } else {
        hand_point(g, first.x, first.y);
        hand_wheel(g, 0, 1);
        game_frame(g);
    }
    ck_assert_double_eq(point_on("ware:1", 0.5).y, first.y - 60);
    poke((tn_vec2){first.x, first.y - 60 + pitch});
    poke(point_on("ware:5", 0.5)); // Out of sight.
    assert_field("shop stock log", "'b;'");
}

START_TEST(a_hud_takes_only_the_clicks_on_its_buttons) {
    open_shop("'children': {'b': {'type': 'button', 'text': 'B', 'do': {'send': 'buy', 'with': ['b']}}}", "");
    click(point_on("b", 0.5));
    click((tn_vec2){5, 5});
    tap(TN_KEY_ENTER);
    tap(TN_KEY_X);
    assert_field("shop stock log", "'b;bang;bang;'");
    write_screen(counter);
    game_do(g, "reload");
    click((tn_vec2){5, 5});
    tap(TN_KEY_X);
    assert_field("shop stock log", "'b;bang;bang;'");
}

START_TEST(a_still_mouse_leaves_the_focus_and_a_quick_drag_is_no_click) {
    open_shop(counter, "");
    const tn_vec2 buy = point_on("buy", 0.5);
    hand_point(g, buy.x, buy.y);
    tap(TN_KEY_DOWN);
    hand_point(g, buy.x, buy.y);
    game_frame(g);
    ck_assert_str_eq(focused(), "coins");
    hand_point(g, 5, 5);
    hand_down(g, TN_MOUSE_LEFT);
    hand_point(g, buy.x, buy.y);
    hand_up(g, TN_MOUSE_LEFT);
    game_frame(g);
    assert_field("shop stock log", "''");
}

START_TEST(a_field_is_edited_by_characters_and_stays_text) {
    open_shop(counter, "");
    click(point_on("sign", 0.5));
    hand_type(g, "é語");
    tap(TN_KEY_LEFT);
    tap(TN_KEY_BACKSPACE);
    tap(TN_KEY_HOME);
    tap(TN_KEY_DELETE);
    hand_type(g, "\\' quit {x} ");
    tap(TN_KEY_S);
    assert_field("shop stock sign", "'[b]Ale'");
    tap(TN_KEY_ENTER);
    assert_field("shop stock sign", "'\\' quit {x} b]Ale語'");

    tap(TN_KEY_ENTER);
    hand_type(g, "0123456789012345678901234567890123456789");
    game_frame(g);
    ck_assert_str_eq(tn_member(widget_named("sign"), "value")->string,
                     "\" quit {x} b]Ale語01234567890123456789012");
    tap(TN_KEY_ESCAPE);
    assert_field("shop stock sign", "'\\' quit {x} b]Ale語'");
}

START_TEST(a_pad_and_a_finger_get_a_keyboard) {
    open_shop(counter, "");
    for (uint32_t i = 0; i < 4; i++) tap(TN_PAD_DOWN);
    const uint32_t presses[] = {TN_PAD_A, TN_PAD_DOWN, TN_PAD_RIGHT, TN_PAD_A};
    for (uint32_t i = 0; i < TN_COUNT(presses); i++) tap(presses[i]);
    touch(point_on("shift", 0.5));
    touch(point_on("key:11", 0.5));
    touch(point_on("enter", 0.5));
    ck_assert(!is_shown("keyboard"));
    assert_field("shop stock sign", "'[b]AlewQ'");
}

// Whatever is pressed, in the game's own screen and in the stock menus of slots.
START_TEST(a_session_in_the_menus_replays_to_the_same_hash) {
    static const uint32_t controls[] = {TN_KEY_UP,    TN_KEY_DOWN,  TN_KEY_DOWN, TN_KEY_LEFT, TN_PAD_RIGHT,
                                        TN_KEY_ENTER, TN_KEY_ENTER, TN_PAD_A,    TN_KEY_TAB,  TN_KEY_ESCAPE};
    static const char *const menus[] = {"save", "load"};
    dice d = {(uint64_t)_i + 1};
    char flags[600];
    snprintf(flags, sizeof flags, "--record %s", game_path(g, "run.replay"));
    open_shop(counter, flags);
    game_do(g, "press open true");
    game_do(g, "step 1");
    game_do(g, "press shut");
    for (uint32_t i = 0; i < 80; i++) {
        const uint32_t kind = roll(&d, 20);
        if (kind == 0) game_do(g, "open_screen %s", menus[roll(&d, TN_COUNT(menus))]);
        else if (kind == 1) hand_type(g, "a \\'b");
        else if (kind < 6) click((tn_vec2){roll_between(&d, 340, 940), roll_between(&d, 100, 620)});
        else tap(controls[roll(&d, TN_COUNT(controls))]);
    }
    game_frame(g);
    ck_assert_str_ne(game_get(g, "shop stock log"), "''");
    game_stop(g);
    const outcome played = run_shell(g, "", "tenon run game --headless --play run.replay");
    ck_assert_msg(played.status == 0 && !strstr(played.log, "warning"), "%.1500s", played.log);
}

#define PICK(d, words) (words)[roll(d, TN_COUNT(words))]

// Widgets that are sound as a file, but bound to whatever comes.
static const char *random_children(dice *d, uint32_t depth, tn_arena *arena) {
    static const char *const holders[] = {"row", "panel", "stack", "list", "grid", "button"};
    static const char *const leaves[] = {"label", "image", "bar", "slider", "toggle", "choice", "field"};
    static const char *const paths[] = {"item",
                                        "key",
                                        "outer.item",
                                        "local",
                                        "local.a",
                                        "local.b",
                                        "local.a.1",
                                        "self",
                                        "self.stock",
                                        "self.stock.at",
                                        "self.stock.wares",
                                        "self.stock.prices",
                                        "self.stock.sign",
                                        "self.stock.coins",
                                        "self.stock.owner",
                                        "self.stock.prices.new",
                                        "settings.ui",
                                        "settings.services"};
    const char *members = "";
    for (uint32_t i = 1 + roll(d, 3); i > 0; i--) {
        const bool holds = depth > 0 && roll(d, 3);
        const char *value = PICK(d, paths);
        const char *each = PICK(d, paths);
        const char *set = PICK(d, paths);
        const char *type = holds ? PICK(d, holders) : PICK(d, leaves);
        const uint32_t width = roll(d, 3) * 150;
        const char *inside = holds ? tn_arena_format(arena, "'each': '%s', %s", roll(d, 2) ? each : "",
                                                     random_children(d, depth - 1, arena))
                                   : tn_arena_format(arena, "'options': '%s', 'hint': '{%s}'", each, set);
        members = tn_arena_format(arena,
                                  "%s'w%u': {'type': '%s', 'value': '%s', 'width': %u, %s,"
                                  " 'do': {'set': '%s', 'value': '{%s}'}},",
                                  members, i, type, value, width, inside, set, each);
    }
    return tn_arena_format(arena, "'children': {%s}", members);
}

START_TEST(any_screen_takes_any_press_and_leaves_a_game_that_loads) {
    static const uint32_t controls[] = {TN_KEY_UP,    TN_KEY_DOWN,  TN_KEY_TAB,
                                        TN_KEY_RIGHT, TN_KEY_ENTER, TN_PAD_A};
    dice d = {(uint64_t)_i + 1};
    open_shop("", "");
    for (uint32_t round = 0; round < 8; round++) {
        tn_arena arena = {0};
        write_screen(tn_arena_format(&arena, "'modal': true, 'locals': {'a': ['x', ['y']], 'b': 1}, %s",
                                     random_children(&d, 3, &arena)));
        tn_arena_free(&arena);
        game_do(g, "reload");
        ck_assert_msg(!strstr(game_problems(g), "error"), "%.1000s", game_problems(g));
        for (uint32_t i = 0; i < 20; i++) tap(PICK(&d, controls));
        game_do(g, "close_screen");
    }
    game_do(g, "save after");
    const char *hash = hash_now();
    game_do(g, "load after");
    ck_assert_str_eq(hash_now(), hash);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, keys_and_pads_walk_the_widgets_and_work_them, 0, TN_COUNT(steerings));
    tcase_add_test(tests, presses_within_one_frame_all_count);
    tcase_add_loop_test(tests, a_mouse_and_a_finger_press_slide_and_scroll, 0, 2);
    tcase_add_test(tests, a_hud_takes_only_the_clicks_on_its_buttons);
    tcase_add_test(tests, a_still_mouse_leaves_the_focus_and_a_quick_drag_is_no_click);
    tcase_add_test(tests, a_field_is_edited_by_characters_and_stays_text);
    tcase_add_test(tests, a_pad_and_a_finger_get_a_keyboard);
    tcase_add_loop_test(tests, any_screen_takes_any_press_and_leaves_a_game_that_loads, 0, seeds(3));
    tcase_add_loop_test(tests, a_session_in_the_menus_replays_to_the_same_hash, 0, seeds(3));
}
