// The stock menus.
#include "../scene/picture.h"
#include "shop.h"

static void press(const char *what) {
    game_do(g, "press %s", what);
    game_do(g, "step 0");
}

START_TEST(escape_start_and_a_finger_pause_and_resume) {
    open_shop("", "");
    const uint32_t toggles[] = {TN_KEY_ESCAPE, TN_PAD_START};
    for (uint32_t i = 0; i < 2 * TN_COUNT(toggles); i++) {
        tap(toggles[i / 2]);
        ck_assert_msg(is_paused() == (i % 2 == 0) && is_shown("resume") == is_paused(), "at press %u", i);
    }
    ck_assert(!is_shown("pause-button/button"));
    touch((tn_vec2){5, 5});
    touch(point_on("pause-button/button", 0.5));
    touch(point_on("pause/settings", 0.5));
    ck_assert(is_paused() && !is_shown("resume"));
    tap(TN_PAD_B);
    ck_assert_str_eq(focused(), "settings");
    click(point_on("resume", 0.5));
    game_do(g, "step 1");
    ck_assert(!is_paused());
    assert_field("shop stock log", "''");

    game_do(g, "pause");
    tap(TN_KEY_ESCAPE);
    tap(TN_KEY_ESCAPE);
    ck_assert(is_paused() && !is_shown("resume"));
}

START_TEST(restarting_is_asked_about_first) {
    open_shop("", "");
    game_do(g, "set shop stock coins 1");
    game_do(g, "open_screen pause");
    press("restart");
    assert_contains(game_refuse(g, "press resume"), "cannot be used");
    press("no");
    assert_field("shop stock coins", "1");
    press("restart");
    press("yes");
    assert_field("shop stock coins", "7");
    ck_assert(!is_paused() && !is_shown("resume"));
}

START_TEST(slots_are_named_shown_loaded_and_deleted) {
    write_mod("extra", "");
    open_shop("", "");
    look(g);
    game_do(g, "step 3660");
    game_do(g, "open_screen save");
    press("new");
    press("name '../{key} [b]\\''");
    game_do(g, "set shop stock coins 1");
    press("new");
    ck_assert_uint_eq(tn_member(game_do(g, "slots"), "slots")->count, 2);
    assert_contains(text_of("'slot:Save 1/time'"), "0:01:01 played");
    ck_assert_str_eq(text_of("'slot:Save 1/mods'"), "Mods: extra");
    assert_contains(game_json(g, "widgets", "widgets title"), "'../{key} [b]\\''");

    game_do(g, "set shop stock coins 2");
    press("'slot:Save 1/pick'");
    press("yes");
    game_do(g, "set shop stock coins 3");
    must_run(g, "rm -r mods/extra");
    game_do(g, "reload");
    game_do(g, "open_screen load");
    ck_assert_str_eq(text_of("'slot:Save 1/missing'"), "Missing: extra");
    press("'slot:../{key} [b]\\'/delete'");
    press("yes");
    ck_assert_uint_eq(widgets_named("pick")->count, 1);
    press("pick");
    assert_field("shop stock coins", "2");
    ck_assert(!is_paused() && !is_shown("pick"));
}

START_TEST(a_slot_shows_the_game_without_its_menus) {
    open_shop("'background': '#00ff00'", "");
    pretend_window(g);
    game_frame(g);
    game_do(g, "open_screen save");
    press("new");
    const place picture = widget_place("picture");
    const area green = area_of(look(g), GREEN);
    ck_assert(green.x >= picture.x && green.width <= picture.width && green.width > picture.width - 10);
}

START_TEST(settings_are_changed_and_kept) {
    game_write(g, "game/props/bell.json", "{'sound': {}}");
    open_shop("", "");
    game_do(g, "open_screen settings");
    tap(TN_PAD_RIGHT_BUMPER);
    press("volume:music 0.33");
    ck_assert_str_eq(game_json(g, "value", "setting audio.volumes.music"), "0.35");

    tap(TN_PAD_RIGHT_BUMPER);
    press("binding:1");
    ck_assert(is_shown("listening"));
    tap(TN_KEY_S);
    ck_assert_str_eq(text_of("binding:1/keys"), "S");
    ck_assert_str_eq(focused(), "binding:1");
    press("reset");
    assert_contains(text_of("binding:1/keys"), "X");

    press("engine");
    ck_assert(!is_shown("service:collision"));
    assert_contains(game_refuse(g, "press service:input 'null'"), "does not take");
    const char *hash = hash_now();
    press("service:save");
    ck_assert(game_has_loaded(g, "save-sqlite"));
    ck_assert_str_eq(tn_member(widget_named("service:save"), "value")->string, "sqlite");
    ck_assert_str_eq(hash_now(), hash);
    assert_contains(game_read(g, "home/tenon/demo/settings.json"), "sqlite");
    assert_no_problems();
}

START_TEST(a_package_replaces_a_menu_but_not_the_question) {
    game_write(g, "game/ui/own.json",
               "{'replaces': 'pause', 'opened_by': 'fire',"
               " 'children': {'go': {'type': 'button', 'text': 'Go', 'do': {'tell': 'restart'}}}}");
    game_write(g, "game/ui/sly.json", "{'replaces': 'question'}");
    open_shop("", "");
    tap(TN_KEY_X);
    ck_assert(!is_paused());
    press("go");
    ck_assert_str_eq(text_of("question/yes"), "Restart");
}

START_TEST(every_menu_fits_any_window) {
    static const uint32_t windows[][2] = {{640, 360}, {320, 180}, {360, 800}};
    dice d = {(uint64_t)_i};
    const bool usual = _i < (int)TN_COUNT(windows);
    const uint32_t width = usual ? windows[_i][0] : 240 + roll(&d, 2400);
    const uint32_t height = usual ? windows[_i][1] : 180 + roll(&d, 1400);
    open_shop("", "");
    write_manifest(width, height);
    game_write(g, "game/props/bell.json", "{'sound': {}}");
    game_start(g, "");
    game_do(g, "save 'A rather long name for a saved game'");
    game_do(g, "setting ui.scale %s", _i % 2 ? "1.5" : "1");
    const char *const steps[] = {"open_screen pause",    "press quit",  "open_screen save",
                                 "open_screen settings", "press sound", "press controls",
                                 "press engine"};
    for (uint32_t i = 0; i < TN_COUNT(steps); i++) {
        game_do(g, "%s", steps[i]);
        assert_all_within(width, height);
    }
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, escape_start_and_a_finger_pause_and_resume);
    tcase_add_test(tests, restarting_is_asked_about_first);
    tcase_add_test(tests, slots_are_named_shown_loaded_and_deleted);
    tcase_add_test(tests, a_slot_shows_the_game_without_its_menus);
    tcase_add_test(tests, settings_are_changed_and_kept);
    tcase_add_test(tests, a_package_replaces_a_menu_but_not_the_question);
    tcase_add_loop_test(tests, every_menu_fits_any_window, 0, 3 + seeds(2));
}
