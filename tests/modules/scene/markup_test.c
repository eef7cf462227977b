// BBCode: how it is read, and how labels draw it.
#include "picture.h"
#include "support/hands.h"

#include <fontconfig/fontconfig.h>
#include <tenon/font.h>
#include <tenon/input.h>

static const char *const readings[][2] = {
    {"[b]a[i]b[/b]c[/i][u][s]d", "1:a 3:b 2:c c:d "},
    {"[b][b]a[/b]b[/b]c", "1:a 1:b 0:c "},
    {"[color=#ff0000]a[color=#00FF0080]b[/color]c[/color]d",
     "10#ff0000ff:a 10#00ff0080:b 10#ff0000ff:c 0:d "},
    {"[color=white]a", "10#ffffffff:a "},
    {"[url=x][/url][url=a b]1[b]2[/url][url=]3", "0@1:1 1@1:2 1@2:3 "},
    {"[lb]b[rb] [laughs] [B] a[1", "0:[ 0:b 0:] 0:  0:[laughs]  0:[B] a 0:[1 "},
    {"[/b][color=#12345]a[/url]", "0!:[/b] 0!:[color=#12345]a 0!:[/url] "},
    {"[[b]][", "0:[ 1:] 1:[ "},
};

START_TEST(tags_are_read) {
    tn_arena arena = {0};
    const char *found = "";
    tn_markup markup = {.at = readings[_i][0]};
    for (tn_span s; tn_next_span(&markup, &s);) {
        const tn_color c = s.color;
        found = tn_arena_format(
            &arena, "%s%x%s%s%s:%.*s ", found, s.style,
            s.style & TN_COLORED ? tn_arena_format(&arena, "#%02x%02x%02x%02x", c.r, c.g, c.b, c.a) : "",
            s.link ? tn_arena_format(&arena, "@%u", s.link) : "", s.mistaken ? "!" : "", (int)s.length,
            s.text);
    }
    ck_assert_str_eq(found, readings[_i][1]);
    tn_arena_free(&arena);
}

static char *random_markup(dice *d, tn_arena *arena) {
    static const char *const pieces[] = {"[",       "]",    "b",    "/",           "[b]",      "[/b]",
                                         "[i]",     "[u]",  "[lb]", "lb]",         "[url=",    "[/url]",
                                         "[color=", "red]", "#ff",  "[color=red]", "[/color]", "é",
                                         " ",       "\n",   "שלום", "😀",           "\xe3"};
    char *text = tn_arena_alloc(arena, 1024);
    char *end = text;
    for (uint32_t n = roll(d, 60); n > 0; n--) end = stpcpy(end, pieces[roll(d, TN_COUNT(pieces))]);
    return text;
}

static tn_label label_of(const char *text) {
    return (tn_label){tn_screen_pose((tn_vec2){0, 0}, 0), text, .color = TN_WHITE, .markup = true};
}

START_TEST(escaped_text_stays_as_it_is) {
    dice d = {(uint64_t)_i};
    game *g = picture_game(16, 16);
    tn_arena arena = {0};
    for (int round = 0; round < 300; round++) {
        const char *text = random_markup(&d, &arena);
        const char *escaped = tn_escape_markup(&arena, text);
        ck_assert_str_eq(tn_plain_text(&arena, tn_arena_format(&arena, "[b]%s[/b]", escaped)), text);
        ck_assert_uint_eq(tn_count_links(escaped), 0);

        tn_label plain = label_of(text);
        plain.wrap = 100;
        const tn_vec2 point = {roll_between(&d, 0, 100), roll_between(&d, 0, 60)};
        ck_assert_uint_le(tn_render_link_at(render_of(g), &plain, point), tn_count_links(text));
        tn_label quoted = plain;
        quoted.text = escaped;
        plain.markup = false;
        ck_assert(tn_render_measure(render_of(g), &quoted).x == tn_render_measure(render_of(g), &plain).x);
    }
    ck_assert_str_eq(game_json(g, "markup", "escape_markup a[b]"), "'a[lb]b[rb]'");
    tn_arena_free(&arena);
    game_free(g);
}

static tn_bitmap drawn(game *g, const char *text, const char *fields) {
    stage(g,
          "'a': {'transform': {'position': [10, 10]}, 'text': {'text': '%s', 'markup': true, 'size': 30, "
          "'align': 'left', 'valign': 'top', %s}}",
          text, fields);
    return look(g);
}

START_TEST(styles_are_drawn) {
    game *g = picture_game(200, 120);
    const area plain = ink_of(drawn(g, "H H", ""));
    const uint64_t bold = checksum(drawn(g, "H H", "'bold': true"));
    const uint64_t italic = checksum(drawn(g, "H H", "'italic': true"));
    ck_assert(bold != italic && italic != checksum(drawn(g, "H H", "")));
    ck_assert(checksum(drawn(g, "[b]H H", "")) == bold && checksum(drawn(g, "[i]H H", "")) == italic);

    const area under = area_of(drawn(g, "[u]H H", ""), WHITE);
    ck_assert_int_gt(under.y + under.height, plain.y + plain.height);
    for (int x = 0; x < under.width; x++) { // Unbroken, also under the space.
        ck_assert_uint_eq(pixel_at(look(g), (uint32_t)(under.x + x), (uint32_t)(under.y + under.height - 1)),
                          WHITE);
    }
    const tn_bitmap colored = drawn(g, "[color=#ff0000]H[/color] H", "'outline': '#0000ff'");
    const area red = area_of(colored, RED);
    ck_assert(red.width > 10 && red.x + red.width < area_of(colored, WHITE).x &&
              area_of(colored, BLUE).x < red.x);
    assert_area(ink_of(drawn(g, "[color=red]H", "'color': '#ffffff00'")), 0, 0, 0, 0);
    assert_area(ink_of(drawn(g, "[b][/b]", "")), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(a_link_is_found_where_it_shows) {
    game *g = picture_game(16, 16);
    const tn_render render = render_of(g);
    const tn_label word = label_of("word");
    const tn_vec2 size = tn_render_measure(render, &word);
    tn_label label = label_of("word\n[url=a]word word[/url] [url=b]word");
    label.wrap = size.x * 1.5;
    label.pose.at = (tn_transform){.position = {50, 70}, .rotation = 30 * _i, .scale = {1 + _i, 1 + _i}};
    label.pose.pivot = (tn_vec2){0.5 * _i, 0};
    const uint32_t links[] = {0, 1, 1, 2, 0};
    for (uint32_t line = 0; line < TN_COUNT(links); line++) {
        for (int across = -1; across <= 1; across++) {
            const tn_vec2 within = {(0.5 + across - label.pose.pivot.x) * size.x, (line + 0.5) * size.y};
            const tn_vec2 point =
                tn_vec2_add(label.pose.at.position, tn_vec2_rotate(tn_vec2_scale(within, 1 + _i), 30 * _i));
            label.hidden = 0;
            ck_assert_uint_eq(tn_render_link_at(render, &label, point), across ? 0 : links[line]);
            label.hidden = 4; // Typing has not reached the last word.
            ck_assert_uint_eq(tn_render_link_at(render, &label, point),
                              across || line == 3 ? 0 : links[line]);
        }
    }
    game_free(g);
}

static const char *clicked_after_a_frame(game *g) {
    look(g);
    game_frame(g);
    game_do(g, "step 1");
    return game_get(g, "a log text");
}

START_TEST(a_click_or_a_tap_on_a_link_calls_the_script) {
    game *g = picture_game(200, 120);
    game_write(g, "game/components/log.json", "{'fields': {'text': {'type': 'string'}}}");
    game_write(g, "game/scripts/sign.lua",
               "return { link_clicked = function(self, link) self.log.text = self.log.text .. link end }");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'a': {'log': {}, 'script': {'file': 'scripts/sign.lua'}, 'transform': "
               "{'position': [100, 60]},"
               " 'text': {'text': '[url=x]HHH[/url]\\nHHH\\n[url=y]HHH', 'markup': true, 'hover_color': "
               "'#ff0000'}}}}");
    game_start(g, "--use input=fake");
    game_do(g, "menu_takes 0");
    hand_point(g, 100, 60);
    hand_tap(g, TN_MOUSE_LEFT);
    ck_assert_str_eq(clicked_after_a_frame(g), "''");
    ck_assert_int_eq(area_of(look(g), RED).width, 0);

    hand_point(g, 100, 80);
    hand_tap(g, TN_MOUSE_LEFT);
    ck_assert_str_eq(clicked_after_a_frame(g), "'y'");
    clicked_after_a_frame(g);
    ck_assert_int_gt(area_of(look(g), RED).y, 70);
    hand_touch(g, TN_INPUT_TOUCH_DOWN, 0, 100, 40);
    ck_assert_str_eq(clicked_after_a_frame(g), "'yx'");

    game_do(g, "menu_takes %d", TN_TAKE_ALL);
    hand_tap(g, TN_MOUSE_LEFT);
    ck_assert_str_eq(clicked_after_a_frame(g), "'yx'");
    assert_contains(game_refuse(g, "click_link a 3"), "no link 3");
    game_free(g);
}

static void need_font(const char *pattern) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
    FcFontSet *found = FcFontList(config, wanted, NULL);
    const bool present = found->nfont > 0;
    FcFontSetDestroy(found);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    if (!present) skip_test("the system has no such font");
}

START_TEST(two_hundred_kana_wrap_in_real_glyphs) {
    need_font(":charset=3042 3044");
    game *g = picture_game(360, 240);
    ck_assert(checksum(drawn(g, "あ", "")) !=
              checksum(drawn(g, "い", ""))); // Missing glyphs would look alike.
    char text[3 * 200 + 1];
    for (int i = 0; i < 200; i++) memcpy(text + 3 * i, "あ", sizeof "あ");
    stage(g, "'a': {'text': {'text': '%s', 'markup': true, 'wrap': 320, 'align': 'left', 'valign': 'top'}}",
          text);
    const tn_bitmap frame = look(g);
    ck_assert_int_gt(ink_of(frame).width, 310);
    for (uint32_t y = 0; y < frame.height; y++) { // Ten lines of twenty, each cell like the first.
        for (uint32_t x = 0; x < frame.width; x++) {
            if (pixel_at(frame, x, y) != (x < 320 && y < 200 ? pixel_at(frame, x % 16, y % 20) : BLACK))
                ck_abort_msg("at %u, %u", x, y);
        }
    }
    game_free(g);
}

START_TEST(emoji_keep_their_colors_and_join) {
    need_font(":charset=1f600:color=true");
    game *g = picture_game(200, 200);
    const tn_bitmap frame = drawn(g, "[color=#0000ff]😀", "");
    const area face = ink_of(frame);
    ck_assert(face.width >= 28 && face.width <= 40 && abs(face.width - face.height) <= 3);
    const uint32_t brow =
        pixel_at(frame, (uint32_t)(face.x + face.width / 2), (uint32_t)(face.y + face.height / 6));
    ck_assert_msg(brow >> 16 > 200 && (brow & 0xff) < 120, "%06x is not yellow", brow);
    ck_assert_int_le(ink_of(drawn(g, "👩🏽\u200d🚀", "")).width, 40);
    const area flags =
        ink_of(drawn(g, "🇯🇵🇮🇹👍🏽", "'wrap': 60")); // One on each line, and none in halves.
    ck_assert(flags.width <= 40 && flags.height > 90 && flags.y + flags.height < 130);
    game_free(g);
}

// A slice of Unicode for each run, or with `./dev soak` the whole of it.
START_TEST(no_character_stops_the_game) {
    static const uint32_t planes[][2] = {{1, 0xd800}, {0xe000, 0x20000}, {0xe0000, 0xe0200}};
    game *g = picture_game(16, 16);
    char text[TN_MAX_TEXT_BYTES] = "🇯🇵\xef\xbf\xbf";
    char *end = text + strlen(text);
    for (uint32_t p = 0; p < TN_COUNT(planes); p++) {
        for (uint32_t c = planes[p][0] + (uint32_t)_i % 50; c < planes[p][1]; c += 50)
            end += FcUcs4ToUtf8(c, (FcChar8 *)end);
    }
    tn_label label = label_of(text);
    label.wrap = 400;
    ck_assert_double_eq_tol(tn_render_measure(render_of(g), &label).x, 400, 16);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tags_are_read, 0, TN_COUNT(readings));
    tcase_add_loop_test(tests, escaped_text_stays_as_it_is, 0, seeds(2));
    tcase_add_test(tests, styles_are_drawn);
    tcase_add_loop_test(tests, a_link_is_found_where_it_shows, 0, 3);
    tcase_add_test(tests, a_click_or_a_tap_on_a_link_calls_the_script);
    tcase_add_test(tests, two_hundred_kana_wrap_in_real_glyphs);
    tcase_add_test(tests, emoji_keep_their_colors_and_join);
    tcase_add_loop_test(tests, no_character_stops_the_game, 0, seeds(1));
}
