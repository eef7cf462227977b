// The text component, and the font module behind it.
#include "picture.h"

#include <fontconfig/fontconfig.h>
#include <tenon/font.h>

static area ink_with(game *g, const char *fields) {
    stage(g, "'a': {'transform': {'position': [100, 60]}, 'text': {%s}}", fields);
    return ink_of(look(g));
}

static tn_vec2 measure(game *g, const char *text, double wrap) {
    const tn_label label = {tn_screen_pose((tn_vec2){0, 0}, 0), text, .wrap = wrap};
    return tn_render_measure(render_of(g), &label);
}

static const tn_font_api *font_of(game *g, void **self) {
    const tn_slot *slot = game_connect(g, TN_FONT_ID, sizeof(tn_font_api));
    *self = slot->self;
    return slot->api;
}

START_TEST(text_is_aligned_to_its_position) {
    game *g = picture_game(200, 120);
    const area middle = ink_with(g, "'text': 'HOH'");
    ck_assert_int_gt(middle.width, 24);
    ck_assert_int_le(abs(middle.x + middle.width / 2 - 100), 1);
    ck_assert_int_le(abs(middle.y + middle.height / 2 - 60), 2);

    const area after = ink_with(g, "'text': 'HOH', 'align': 'left', 'valign': 'top'");
    ck_assert(after.x >= 100 && after.x < 104 && after.y >= 60 && after.y < 68);
    const area before = ink_with(g, "'text': 'HOH', 'align': 'right', 'valign': 'bottom'");
    ck_assert(before.x + before.width <= 100 && before.x + before.width > 96 &&
              before.y + before.height <= 60);
    ck_assert_int_le(abs(ink_with(g, "'text': 'HOH', 'size': 48").width - 3 * middle.width), 6);
    ck_assert_int_gt(ink_with(g, "'text': 'HOH', 'bold': true").width, middle.width);
    assert_area(ink_with(g, "'text': ' '"), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(each_line_is_aligned) {
    game *g = picture_game(200, 120);
    const area alone = ink_with(g, "'text': 'H', 'align': 'right', 'valign': 'top'");
    ink_with(g, "'text': 'H\\nHHHHHH', 'align': 'right', 'valign': 'top'");
    tn_bitmap first_line = look(g);
    first_line.height = 80;
    assert_area(ink_of(first_line), alone.x, alone.y, alone.width, alone.height);
    game_free(g);
}

START_TEST(an_outline_surrounds_and_a_shadow_falls) {
    game *g = picture_game(200, 120);
    const area plain = ink_with(g, "'text': 'H', 'size': 30");
    const area rimmed = ink_with(g, "'text': 'H', 'size': 30, 'outline': '#ff0000'");
    assert_area(rimmed, plain.x - 2, plain.y - 2, plain.width + 4, plain.height + 4);
    ck_assert_int_gt(area_of(look(g), RED).width, area_of(look(g), WHITE).width);
    assert_area(ink_with(g, "'text': 'H', 'size': 30, 'shadow': '#ff0000'"), plain.x, plain.y, plain.width,
                plain.height + 2);
    assert_area(ink_with(g, "'text': 'H', 'outline': '#ff0000', 'color': '#ffffff00'"), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(lines_break_at_words_and_at_newlines) {
    game *g = picture_game(16, 16);
    const tn_vec2 word = measure(g, "word", 0);
    const char *const three_lines[] = {"word word word", "word\nword\nword", "word\r\n\r\nword\r\n"};
    for (uint32_t i = 0; i < TN_COUNT(three_lines); i++) {
        const tn_vec2 size = measure(g, three_lines[i], word.x * 1.5);
        ck_assert_double_eq(size.x, word.x);
        ck_assert_double_eq(size.y, word.y * 3);
    }
    ck_assert_double_eq(measure(g, "word word", measure(g, "word word", 0).x).y, word.y);
    ck_assert_double_eq(measure(g, "word", 1).y, word.y * 4);
    game_free(g);
}

START_TEST(wrapped_text_keeps_its_width_and_all_its_glyphs) {
    static const char *const pieces[] = {"a", "W",    " ",       "-",  "\n",   "é", "あ",
                                         "ж", "שלום", "e\u0301", "\t", "\xff", "1."};
    dice d = {(uint64_t)_i};
    game *g = picture_game(16, 16);
    void *self;
    const tn_font_api *font = font_of(g, &self);
    for (int round = 0; round < 50; round++) {
        char text[1024];
        char *end = text;
        for (uint32_t n = 1 + roll(&d, 100); n > 0; n--)
            end = stpcpy(end, pieces[roll(&d, TN_COUNT(pieces))]);
        tn_type_style style = {.size = (uint16_t)(8 + roll(&d, 20))};
        const uint32_t glyphs = font->typeset(self, text, &style).count;
        style.wrap = 2 * style.size + roll(&d, 200);
        const tn_typeset_text wrapped = font->typeset(self, text, &style);
        ck_assert_uint_eq(wrapped.count, glyphs);
        ck_assert_int_le(wrapped.width, style.wrap + style.size / 4); // Kerning may be lost at a break.
    }
    game_free(g);
}

START_TEST(text_with_no_spaces_wraps_between_characters) {
    game *g = picture_game(16, 16);
    char text[3 * 200 + 1];
    for (int i = 0; i < 200; i++) memcpy(text + 3 * i, "あ", sizeof "あ");
    const tn_vec2 ten = measure(g, text + 3 * 190, 0);
    const tn_vec2 all = measure(g, text, ten.x);
    ck_assert_double_eq(all.x, ten.x);
    ck_assert_double_eq(all.y, ten.y * 20);
    game_free(g);
}

static void copy_system_font(game *g, const char *name, const char *path, double fraction) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcChar8 *file;
    ck_assert(FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch);
    enum { MOST = 4 << 20 };
    void *bytes = tn_alloc(MOST);
    FILE *stream = fopen((const char *)file, "rb");
    game_write_bytes(g, path, bytes, (size_t)((double)fread(bytes, 1, MOST, stream) * fraction));
    fclose(stream);
    free(bytes);
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
}

START_TEST(a_package_brings_a_font_and_can_change_it) {
    game *g = picture_game(200, 120);
    const char *fields = "'text': 'iiiiiiii', 'font': 'own.ttf'";
    copy_system_font(g, "DejaVu Sans Mono", "game/own.ttf", 1);
    const int32_t monospaced = ink_with(g, fields).width;
    copy_system_font(g, "DejaVu Serif", "game/own.ttf", 1);
    ck_assert_int_lt(ink_with(g, fields).width * 3 / 2, monospaced);

    // That face has no Hebrew. Were these drawn as missing glyphs, they would look alike.
    const int32_t narrow = ink_with(g, "'text': 'ו', 'font': 'own.ttf'").width;
    ck_assert_int_gt(ink_with(g, "'text': 'ש', 'font': 'own.ttf'").width, narrow * 2);
    game_free(g);
}

START_TEST(a_broken_font_is_refused) {
    game *g = picture_game(16, 16);
    game_write(g, "game/text.otf", "not a font");
    copy_system_font(g, "DejaVu Sans", "game/cut.ttf", 0.3);
    game_stop(g);
    assert_contains(game_check(g), "text.otf: error: this is not a whole TrueType or OpenType font");
    assert_contains(game_check(g), "cut.ttf: error: this is not a whole");
    game_free(g);
}

START_TEST(a_full_atlas_is_emptied_and_text_looks_the_same) {
    game *g = picture_game(200, 120);
    ck_assert_int_gt(ink_with(g, "'text': 'The quick brown fox'").width, 100);
    const uint64_t first = checksum(look(g));
    void *self;
    const tn_font_api *font = font_of(g, &self);
    uint32_t pages = 0;
    for (uint16_t size = TN_MAX_FONT_SIZE; pages < TN_MAX_FONT_PAGES; size--) {
        font->typeset(self, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", &(tn_type_style){.size = size});
        font->pages(self, &pages);
    }
    ck_assert_uint_eq(checksum(look(g)), first);
    font->pages(self, &pages);
    ck_assert_uint_eq(pages, 1);
    game_free(g);
}

START_TEST(huge_and_endless_text_is_bounded) {
    game *g = picture_game(200, 120);
    assert_area(ink_with(g, "'text': '█', 'size': 5000"), 0, 0, 200, 120);
    ink_with(g, "'text': 'x', 'size': 1e300, 'wrap': 1e300");
    char *endless = tn_alloc(1 << 20);
    memset(endless, 'x', (1 << 20) - 1);
    const double width = measure(g, endless, 0).x;
    endless[TN_MAX_TEXT_BYTES] = '\0';
    ck_assert_double_eq(measure(g, endless, 0).x, width);
    free(endless);
    game_free(g);
}

// Each letter's glyph, from left to right, by the byte at which the letter begins.
static const struct {
    const char *text;
    uint32_t wrap;
    const char *bytes;
} orders[] = {
    {"ab 12", 0, "0 1 3 4 "},       {"אב 12 גד", 0, "10 8 5 6 2 0 "}, {"a אב b", 0, "0 4 2 7 "},
    {"אב cd!", 0, "7 5 6 2 0 "},    {"אב!\nab!", 0, "4 2 0 6 7 8 "},  {"אב גד", 30, "2 0 7 5 "},
    {"%n <b>&", 0, "0 1 3 4 5 6 "}, {"a\xff\xc3", 0, "0 1 2 "},
};

START_TEST(every_letter_is_drawn_in_reading_order) {
    game *g = picture_game(16, 16);
    void *self;
    const tn_font_api *font = font_of(g, &self);
    for (uint32_t i = 0; i < TN_COUNT(orders); i++) {
        const tn_typeset_text set =
            font->typeset(self, orders[i].text, &(tn_type_style){.size = 16, .wrap = orders[i].wrap});
        char bytes[100] = "";
        for (uint32_t j = 0; j < set.count; j++) sprintf(bytes + strlen(bytes), "%u ", set.glyphs[j].byte);
        ck_assert_str_eq(bytes, orders[i].bytes);
    }
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, text_is_aligned_to_its_position);
    tcase_add_test(tests, each_line_is_aligned);
    tcase_add_test(tests, an_outline_surrounds_and_a_shadow_falls);
    tcase_add_test(tests, lines_break_at_words_and_at_newlines);
    tcase_add_loop_test(tests, wrapped_text_keeps_its_width_and_all_its_glyphs, 0, seeds(3));
    tcase_add_test(tests, text_with_no_spaces_wraps_between_characters);
    tcase_add_test(tests, a_package_brings_a_font_and_can_change_it);
    tcase_add_test(tests, a_broken_font_is_refused);
    tcase_add_test(tests, a_full_atlas_is_emptied_and_text_looks_the_same);
    tcase_add_test(tests, huge_and_endless_text_is_bounded);
    tcase_add_test(tests, every_letter_is_drawn_in_reading_order);
}
