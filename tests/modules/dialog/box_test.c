// The dialog box: by every device, typed out, and at any size.
#include "../scene/picture.h"
#include "support/widgets.h"

static void write_story(void) {
    game_write(g, "game/dialogs/tale.json",
               "{'speaker': 'Mara', 'nodes': {"
               "  'a': {'lines': ['[url=well]Oné[/url] and [url=gate]all[/url]', 'Two'],"
               "        'choices': [{'text': 'A', 'goto': 'b'}, 'B', {'text': 'C', 'goto': 'c'}]},"
               "  'b': {'lines': ['Took A']}, 'c': {'lines': ['Took C']}}}");
}

// Mara's script opens the story on each press of `confirm` that `callback` sees, and names herself for a
// link.
static void start_eager(const char *callback) {
    write_story();
    game_write(g, "game/components/log.json", "{'fields': {'link': {'type': 'string'}}}");
    game_write(g, "game/scripts/eager.lua",
               "return {%s = function(self)\n"
               "    if tenon.was_pressed('confirm') then tenon.talk('dialogs/tale', self) end\n"
               "end, talk_link = function(self, ...)\n"
               "    for _, word in pairs({...}) do\n"
               "        if word == 'well' or word == 'gate' then self.log.link = self.log.link .. word end\n"
               "    end\n"
               "end}",
               callback);
    write_entities("'mara': {'log': {}, 'script': {'file': 'scripts/eager.lua'}}");
    game_start(g, "--use input=fake");
}

// "" stands for no conversation, in which case the world must be running.
static void assert_shows(const char *text) {
    ck_assert(is_paused() == (*text != 0) && is_shown("dialog") == is_paused());
    if (*text) assert_contains(text_of("line/text"), text);
}

START_TEST(one_button_opens_turns_and_closes) {
    start_eager(_i ? "always" : "tick");
    const char *const pages[] = {"Oné", "Two", "Took A", "", "Oné"};
    for (uint32_t i = 0; i < TN_COUNT(pages); i++) {
        tap(_i ? TN_PAD_A : TN_KEY_E);
        assert_shows(pages[i]);
    }
    tap(_i ? TN_PAD_B : TN_KEY_ESCAPE);
    assert_shows("");
}

START_TEST(links_and_choices_by_keys) {
    start_eager("tick");
    const uint32_t keys[] = {TN_KEY_E, TN_KEY_UP, TN_KEY_RIGHT, TN_KEY_E, TN_KEY_E, TN_KEY_UP, TN_KEY_E};
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) tap(keys[i]);
    assert_field("mara log link", "'gate'");
    assert_shows("Took C");
}

START_TEST(links_and_choices_by_mouse_and_touch) {
    void (*const poke)(tn_vec2) = _i ? touch : click;
    start_eager("tick");
    tap(TN_KEY_E);
    poke(point_on("line/text", 0.01));
    assert_field("mara log link", "'well'");
    assert_shows("Oné");
    poke(point_on("line/text", 0.9));
    poke((tn_vec2){5, 5});
    assert_shows("Two");
    poke(point_on("choice:3", 0.5));
    assert_shows("Took C");
    assert_no_problems();
}

START_TEST(only_the_talking_player_is_heard) {
    start_eager("tick");
    tn_send_player(game_host(g), 1, tn_player_scene(game_host(g), 0));
    game_do(g, "talk demo:dialogs/tale mara mara 1");
    tap(TN_KEY_ENTER);
    assert_shows("Two");
    game_do(g, "talk demo:dialogs/tale mara mara 0");
    tap(TN_KEY_ENTER);
    assert_shows("Took A");
}

static int32_t typed_width(double seconds) {
    game_frame_after(g, seconds);
    return area_of(look(g), GREEN).width;
}

START_TEST(a_page_is_typed_out_and_a_press_hurries_it) {
    game_set_window(g, 1280, 720);
    game_write(
        g, "game/dialogs/tale.json",
        "{'nodes': {'a': {'lines': ['[color=#00ff00]HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH'], 'choices': ['A']}}}");
    game_start_windowed(g, "--use input=fake --use render=soft --use audio=null");
    game_do(g, "talk demo:dialogs/tale");
    const char *hash = hash_now();
    ck_assert_int_eq(typed_width(0), 0);
    const int32_t tenth = typed_width(0.051);
    ck_assert_str_eq(focused(), "");
    ck_assert_str_eq(hash_now(), hash);
    tap(TN_KEY_ENTER);
    ck_assert_double_eq_tol(typed_width(0), tenth * 11, tenth);
    ck_assert_str_eq(focused(), "choice:1");
}

static const uint32_t windows[][2] = {{1280, 720}, {320, 180}, {400, 900}};

START_TEST(a_long_page_with_a_portrait_and_a_panel_fits_any_window) {
    const uint32_t width = windows[_i][0];
    const uint32_t height = windows[_i][1];
    game_set_window(g, width, height);
    game_start(g, "");
    write_squares(g, "face.png", 1, 1, (uint32_t[]){GREEN});
    write_squares(g, "sky.png", 1, 1, (uint32_t[]){BLUE});
    game_write(g, "game/dialogs/tale.json",
               "{'speaker': 'Mara', 'portraits': {'Mara': 'face.png'}, 'nodes': {'a': {"
               "  'lines': [{'text': '%0400d', 'panel': 'sky.png'}],"
               "  'choices': ['1', '2', '3 %080d', '4', '5', '6', '7', '8', '9']}}}",
               0, 0);
    game_start(g, "");
    game_do(g, "talk demo:dialogs/tale");
    assert_all_within(width, height);
    const area face = area_of(look(g), GREEN);
    ck_assert(face.width > 20 && face.width == face.height && face.x < widget_place("line/text").x);
    ck_assert_uint_eq(pixel_at(look(g), 0, height / 3), BLUE);
    game_do(g, "press choice:9");
    game_do(g, "step 0");
    assert_shows("");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, one_button_opens_turns_and_closes, 0, 2);
    tcase_add_test(tests, links_and_choices_by_keys);
    tcase_add_loop_test(tests, links_and_choices_by_mouse_and_touch, 0, 2);
    tcase_add_test(tests, only_the_talking_player_is_heard);
    tcase_add_test(tests, a_page_is_typed_out_and_a_press_hurries_it);
    tcase_add_loop_test(tests, a_long_page_with_a_portrait_and_a_panel_fits_any_window, 0, TN_COUNT(windows));
}
