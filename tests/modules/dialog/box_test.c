// The dialog box: its pause, its keys, and its picture.
#include "support/game.h"
#include "support/suite.h"

#include <tenon/dialog.h>
#include <tenon/render.h>

static const char story[] = "{'speaker': 'Mara', 'nodes': {"
                            "  'a': {'lines': ['One', 'Two'], 'choices': [{'text': 'A', 'goto': 'b'}, 'B',"
                            "                                             {'text': 'C', 'goto': 'c'}]},"
                            "  'b': {'lines': ['Took A']}, 'c': {'lines': ['Took C']}}}";

static game *story_game(void) {
    game *g = game_create();
    game_write(g, "game/dialogs/tale.json", "%s", story);
    return g;
}

// Its script opens the story on each press of `confirm` that `callback` sees.
static game *eager_game(const char *callback) {
    game *g = story_game();
    game_write(
        g, "game/scripts/eager.lua",
        "return { %s = function() if tenon.was_pressed('confirm') then tenon.talk('dialogs/tale') end end }",
        callback);
    game_write(g, "game/scenes/main.json",
               "{'entities': {'mara': {'script': {'file': 'scripts/eager.lua'}}}}");
    game_start(g, "%s", "");
    return g;
}

static void press_as(game *g, const char *action, uint32_t player) {
    game_do(g, "action %s true %u", action, player);
    game_do(g, "step 3");
    game_do(g, "action %s false %u", action, player);
    game_do(g, "step 1");
}

static void press(game *g, const char *action) { press_as(g, action, 0); }

// "" stands for no conversation, in which case the world must be running.
static void assert_shows(game *g, const char *text) {
    tn_arena arena = {0};
    tn_dialog_page page;
    const bool open =
        tn_dialog_read((tn_dialog){game_connect(g, TN_DIALOG_ID, sizeof(tn_dialog_api))}, &arena, &page);
    ck_assert_str_eq(open ? page.text : "", text);
    ck_assert(open == (bool)(game_host(g)->game->modes & TN_MODE_PAUSED));
    tn_arena_free(&arena);
}

START_TEST(one_key_opens_turns_and_closes) {
    game *g = eager_game(_i ? "always" : "tick");
    const char *const pages[] = {"One", "Two", "Took A", "", "One"};
    for (uint32_t i = 0; i < TN_COUNT(pages); i++) {
        press(g, "confirm");
        assert_shows(g, pages[i]);
    }
    press(g, "cancel");
    assert_shows(g, "");
    game_free(g);
}

START_TEST(the_cursor_wraps_and_is_saved) {
    game *g = story_game();
    game_start(g, "%s", "");
    game_do(g, "talk demo:dialogs/tale");
    press(g, "down");
    press(g, "up");
    press(g, "up");
    game_do(g, "save marked");
    press(g, "down");
    press(g, "confirm");
    assert_shows(g, "Took A");
    game_do(g, "load marked");
    press(g, "confirm");
    assert_shows(g, "Took C");
    game_free(g);
}

START_TEST(only_the_talking_player_is_heard) {
    game *g = story_game();
    game_write(g, "game/scenes/main.json", "{'entities': {'mara': {}, 'guest': {}}}");
    game_start(g, "%s", "");
    tn_send_player(game_host(g), 1, tn_player_scene(game_host(g), 0));
    game_do(g, "talk demo:dialogs/tale mara guest 1");
    press_as(g, "confirm", 0);
    assert_shows(g, "Two");
    press_as(g, "confirm", 1);
    assert_shows(g, "Took A");
    game_free(g);
}

START_TEST(a_game_that_was_paused_stays_paused) {
    game *g = story_game();
    game_start(g, "%s", "");
    game_do(g, "pause true");
    game_do(g, "talk demo:dialogs/tale");
    game_do(g, "talk demo:dialogs/tale");
    game_do(g, "choose 2");
    ck_assert(game_host(g)->game->modes & TN_MODE_PAUSED);
    game_free(g);
}

typedef struct extent {
    uint32_t left, top, right, bottom; // All inclusive.
} extent;

// Of the pixels that are brighter than the panel and its edge: letters, the name's plate and the marks.
static extent bright_extent(game *g) {
    const tn_render render = {game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))};
    tn_render_draw_frame(render);
    const tn_bitmap frame = tn_render_read_frame(render);
    extent e = {UINT32_MAX, UINT32_MAX, 0, 0};
    for (uint32_t y = 0; y < frame.height; y++) {
        for (uint32_t x = 0; x < frame.width; x++) {
            if (frame.pixels[y * frame.width + x].g < 120) continue;
            e = (extent){x < e.left ? x : e.left, y < e.top ? y : e.top, x > e.right ? x : e.right, y};
        }
    }
    return e;
}

static const uint32_t windows[][2] = {{1280, 720}, {320, 180}, {400, 900}};

START_TEST(a_long_page_fits_any_window) {
    const uint32_t width = windows[_i][0];
    const uint32_t height = windows[_i][1];
    game *g = game_create();
    game_set_window(g, width, height);
    game_write(g, "game/scenes/main.json", "{'background': '#000000'}");
    game_write(g, "game/dialogs/tale.json",
               "{'speaker': 'Mara', 'nodes': {'a': {'lines': ['%0200d'], 'choices':"
               "  ['1', '2', '3 %080d', '4', '5', '6', '7', '8', '9']}}}",
               0, 0);
    game_start(g, "%s", "");
    game_do(g, "talk demo:dialogs/tale");
    const char *hash = game_json(g, "hash", "hash");
    const extent e = bright_extent(g);
    ck_assert(e.left > 0 && e.top > 0 && e.right < width - 1 && e.bottom < height - 1);
    ck_assert(e.left < width / 4 && e.right > width * 3 / 4 && e.bottom > height * 3 / 4);
    ck_assert_str_eq(game_json(g, "hash", "hash"), hash);

    game_do(g, "end_talk");
    ck_assert_uint_eq(bright_extent(g).left, UINT32_MAX);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_key_opens_turns_and_closes, 0, 2);
    tcase_add_test(tests, the_cursor_wraps_and_is_saved);
    tcase_add_test(tests, only_the_talking_player_is_heard);
    tcase_add_test(tests, a_game_that_was_paused_stays_paused);
    tcase_add_loop_test(tests, a_long_page_fits_any_window, 0, TN_COUNT(windows));
}
