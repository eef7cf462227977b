// Problems and notices on screen.
#include "../scene/picture.h"
#include "support/display.h"

enum { ERROR_COLOR = 0xff7070, WARNING_COLOR = 0xf5be50 };

static void report(game *g, tn_severity severity, const char *message, uint32_t line) {
    tn_error error;
    tn_fail_at(&error, TN_ERROR_DATA, (tn_place){.file = tn_intern(game_host(g), "a.lua"), .line = line},
               "%s", message);
    tn_report(game_host(g), severity, &error);
}

START_TEST(a_problem_is_in_screenshots_until_it_is_mended) {
    game *g = picture_game(640, 360);
    game_write(g, "game/props/crate.json", "{'transform': {'position': 'here'}}");
    game_do(g, "reload");
    game_do(g, "screenshot %s", game_path(g, "shot.png"));
    const tn_bitmap shot = tn_render_read_frame(render_of(g));
    ck_assert_int_gt(area_of(shot, ERROR_COLOR).width, 100);
    ck_assert(ink_of(shot).width < 500 && ink_of(shot).height < 180);

    game_write(g, "game/props/crate.json", "{}");
    game_do(g, "reload");
    assert_area(ink_of(look(g)), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(errors_come_first_and_many_leave_room_to_play) {
    game *g = picture_game(640, 360);
    char long_message[480] = {0};
    memset(long_message, 'w', sizeof long_message - 1);
    for (uint32_t line = 1; line <= 50; line++) report(g, TN_WARNING, "slow", line);
    report(g, TN_ERROR, "broken", 1);
    const tn_bitmap frame = look(g);
    ck_assert_int_gt(area_of(frame, ERROR_COLOR).height, 0);
    ck_assert_int_lt(area_of(frame, ERROR_COLOR).y, area_of(frame, WARNING_COLOR).y);

    report(g, TN_ERROR, long_message, 2);
    const area card = ink_of(look(g));
    ck_assert(card.x > 0 && card.x + card.width < 640 && card.y + card.height < 270);
    game_free(g);
}

START_TEST(the_smallest_window_has_room) {
    game *g = picture_game(16, 16);
    look(g);
    report(g, TN_ERROR, "broken", 1);
    tn_log(game_host(g), TN_NOTICE, "Saved");
    game_frame(g);
    ck_assert_uint_eq(look(g).width, 16);
    game_free(g);
}

static area ink_after(game *g, double seconds) {
    ((tn_game *)game_host(g)->game)->frame_seconds = seconds;
    game_frame(g);
    return ink_of(tn_render_read_frame(render_of(g)));
}

START_TEST(a_notice_comes_and_goes_but_is_in_no_screenshot) {
    game *g = picture_game(640, 360);
    pretend_window(g);
    assert_area(ink_after(g, 60), 0, 0, 0, 0);
    tn_log(game_host(g), TN_NOTICE, "Saved");
    const area one = ink_after(g, 1);
    ck_assert(one.x > 0 && one.width > 60 && one.x + one.width < 320);
    tn_log(game_host(g), TN_NOTICE, "Saved");
    ck_assert_int_eq(ink_after(g, 1).height, one.height);
    tn_log(game_host(g), TN_NOTICE, "Loaded");
    ck_assert_int_gt(ink_after(g, 1).height, 2 * one.height);

    game_do(g, "screenshot %s", game_path(g, "shot.png"));
    assert_area(ink_of(tn_render_read_frame(render_of(g))), 0, 0, 0, 0);
    assert_area(ink_after(g, 3), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(notices_keep_clear_of_a_hud_s_corners_the_dialog_box_and_the_problems) {
    game *g = picture_game(1280, 720);
    pretend_window(g);
    for (uint32_t i = 0; i < 6; i++) tn_log(game_host(g), TN_NOTICE, "Added the mod number %u", i);
    const area notices = ink_after(g, 1);
    ck_assert(notices.y > 96 && notices.y + notices.height < 360 && notices.x + notices.width < 320);

    for (uint32_t line = 1; line <= 3; line++) report(g, TN_ERROR, "broken", line);
    game_do(g, "screenshot %s", game_path(g, "shot.png"));
    const area card = ink_of(tn_render_read_frame(render_of(g)));
    ck_assert_int_ge(ink_after(g, 0).height, card.height + notices.height);
    game_free(g);
}

// Waits for the news from the X server.
static tn_bitmap look_when_resized(game *g, uint32_t width, uint32_t height) {
    char words[100];
    snprintf(words, sizeof words, "search --sync --name demo windowsize --sync %u %u", width, height);
    xdotool(words);
    do game_frame(g);
    while (tn_render_view(render_of(g)).size.x != width);
    return tn_render_read_frame(render_of(g));
}

START_TEST(the_card_stays_legible_and_the_hud_in_place_as_a_window_is_resized) {
    const pid_t server = start_display();
    game *g = picture_game(640, 360);
    stage(g, "'hud': {'screen': {'anchor': 'bottom-right'}, 'shape': {'pivot': [1, 1], 'size': [20, 10], "
             "'color': '#00ff00'}}");
    game_start_windowed(g, "--use render=soft --use audio=null");
    report(g, TN_ERROR, "broken", 1);
    const area usual = area_of(look(g), ERROR_COLOR);

    const tn_bitmap small = look_when_resized(g, 320, 300);
    assert_area(area_of(small, GREEN), 310, 295, 10, 5);
    ck_assert_int_eq(area_of(small, ERROR_COLOR).height, usual.height);
    ck_assert_int_gt(area_of(small, ERROR_COLOR).x, 0);
    assert_area(area_of(look_when_resized(g, 1280, 720), GREEN), 1240, 700, 40, 20);
    game_free(g);
    stop_display(server);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_problem_is_in_screenshots_until_it_is_mended);
    tcase_add_test(tests, errors_come_first_and_many_leave_room_to_play);
    tcase_add_test(tests, the_smallest_window_has_room);
    tcase_add_test(tests, the_card_stays_legible_and_the_hud_in_place_as_a_window_is_resized);
    tcase_add_test(tests, notices_keep_clear_of_a_hud_s_corners_the_dialog_box_and_the_problems);
    tcase_add_test(tests, a_notice_comes_and_goes_but_is_in_no_screenshot);
}
