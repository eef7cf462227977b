// Text is cut into runs of one face and one script, and shaped once to learn its widths. When the lines are
// known each is shaped again, since letters can take other forms at a line's ends. A run keeps its own
// direction, and the runs of a line follow one another from the left.
#include "typesetter.h"

#include <linebreak.h>

enum {
    PIXEL = 64,
    MAX_PHASED_SIZE = 40, // Larger text looks even on whole pixels.
};

static bool is_control(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029;
}

// Marks and joiners stay in the face of the letter that they belong to.
static bool clings(uint32_t character) {
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT: return true;
    default: return false;
    }
}

// Spaces, digits and punctuation belong to no script, and join the run before them.
static bool is_neutral(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

static void read_letters(typesetter *t, const char *text, size_t length, face *main) {
    hb_buffer_clear_contents(t->buffer);
    hb_buffer_add_utf8(t->buffer, text, (int)length, 0, -1); // Bad bytes become U+FFFD.
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(t->buffer, &t->letters.count);
    const uint32_t count = t->letters.count;
    uint32_t *characters = TN_RESERVE(&t->characters, count);
    letter *letters = TN_RESERVE(&t->letters, count);
    for (uint32_t i = 0; i < count; i++) characters[i] = decoded[i].codepoint;
    set_linebreaks_utf32(characters, count, NULL, TN_RESERVE(&t->breaks, count));

    letter last = {.face = main, .script = HB_SCRIPT_COMMON};
    for (uint32_t i = 0; i < count; i++) {
        if (is_control(characters[i])) characters[i] = ' ';
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), characters[i]);
        if (!is_neutral(script)) last.script = script;
        if (!clings(characters[i]) && characters[i] != ' ') {
            last.face = face_with(t->faces, main, t->style.bold, characters[i]);
        }
        last.byte = decoded[i].cluster;
        letters[i] = last;
    }
}

typedef struct run {
    const face *face;
    const hb_glyph_info_t *glyphs; // A glyph's cluster is the index of its first letter.
    const hb_glyph_position_t *positions;
    uint32_t count;
} run;

// Shapes the run that begins at `*start` and ends by `end`, and moves `*start` past it.
static run shape_run(typesetter *t, uint32_t *start, uint32_t end) {
    const letter *first = &t->letters.items[*start];
    uint32_t stop = *start + 1;
    while (stop < end && t->letters.items[stop].face == first->face &&
           t->letters.items[stop].script == first->script) {
        stop++;
    }
    hb_buffer_clear_contents(t->buffer);
    hb_buffer_add_codepoints(t->buffer, t->characters.items, (int)end, *start, (int)(stop - *start));
    hb_buffer_set_script(t->buffer, first->script);
    hb_buffer_guess_segment_properties(t->buffer);
    hb_font_set_scale(first->face->shaper, t->style.size * PIXEL, t->style.size * PIXEL);
    hb_shape(first->face->shaper, t->buffer, NULL, 0);
    *start = stop;

    run r = {.face = first->face};
    r.glyphs = hb_buffer_get_glyph_infos(t->buffer, &r.count);
    r.positions = hb_buffer_get_glyph_positions(t->buffer, NULL);
    return r;
}

static void measure_letters(typesetter *t) {
    for (uint32_t start = 0; start < t->letters.count;) {
        const run r = shape_run(t, &start, t->letters.count);
        for (uint32_t i = 0; i < r.count; i++) {
            letter *l = &t->letters.items[r.glyphs[i].cluster];
            l->advance += r.positions[i].x_advance;
            l->begins_cluster = true;
        }
    }
}

// Returns where the next line begins. Spaces may hang past the end, and a line has at least one cluster.
static uint32_t find_line_end(const typesetter *t, uint32_t start) {
    const int64_t limit = t->style.wrap ? (int64_t)t->style.wrap * PIXEL : INT64_MAX;
    int64_t width = 0;
    uint32_t last_break = start;
    for (uint32_t i = start; i < t->letters.count; i++) {
        const letter *l = &t->letters.items[i];
        width += l->advance;
        if (width > limit && i > start && l->begins_cluster && t->characters.items[i] != ' ') {
            return last_break > start ? last_break : i;
        }
        if (t->breaks.items[i] == LINEBREAK_MUSTBREAK) return i + 1;
        if (t->breaks.items[i] == LINEBREAK_ALLOWBREAK) last_break = i + 1;
    }
    return t->letters.count;
}

// `x` and `y` are in pixels.
static void place_glyph(typesetter *t, const run *r, uint32_t index, double x, double y) {
    const double step = t->style.size <= MAX_PHASED_SIZE ? 1.0 / PHASES : 1;
    const double start = round(x / step) * step;
    const uint8_t phase = (uint8_t)((start - floor(start)) * PHASES);
    const glyph_key key = {r->face->serial, r->glyphs[index].codepoint, t->style.size, t->style.swelling,
                           phase};
    const glyph_picture *picture = atlas_find(t->atlas, r->face, key);
    if (!picture->part.width) return;
    const tn_glyph glyph = {
        .x = (int32_t)llrint(floor(start) + picture->left),
        .y = (int32_t)llrint(y + picture->top),
        .byte = t->letters.items[r->glyphs[index].cluster].byte,
        .part = picture->part,
        .page = picture->page,
    };
    TN_APPEND(&t->glyphs, glyph);
}

// Returns its width, and leaves each of its glyphs' slack as if the longest line had none.
static int32_t set_line(typesetter *t, uint32_t start, uint32_t end, double baseline) {
    while (end > start && t->characters.items[end - 1] == ' ') end--;
    const uint32_t first_glyph = t->glyphs.count;
    double pen = 0;
    while (start < end) {
        const run r = shape_run(t, &start, end);
        for (uint32_t i = 0; i < r.count; i++) {
            const hb_glyph_position_t *at = &r.positions[i];
            place_glyph(t, &r, i, (pen + at->x_offset) / PIXEL, baseline - (double)at->y_offset / PIXEL);
            pen += at->x_advance;
        }
    }
    const int32_t width = (int32_t)fmin(fmax(ceil(pen / PIXEL), 0), INT32_MAX);
    for (uint32_t i = first_glyph; i < t->glyphs.count; i++) t->glyphs.items[i].slack = -width;
    return width;
}

tn_typeset_text set_text(typesetter *t, const char *text, size_t length, face *main,
                         const tn_type_style *style) {
    t->style = *style;
    t->glyphs.count = 0;
    read_letters(t, text, length, main);
    if (style->wrap) measure_letters(t);

    // Lines are at least a quarter of an em apart, which is shared above and below.
    const double pixels_per_unit = (double)style->size / main->outlines->units_per_EM;
    const double line_height = round(fmax(main->outlines->height * pixels_per_unit, style->size * 1.25));
    const double rise = (main->outlines->ascender + main->outlines->descender) * pixels_per_unit;
    const double baseline = round((line_height + rise) / 2);

    int32_t longest = 0;
    double height = 0;
    for (uint32_t start = 0; start < t->letters.count;) {
        const uint32_t end = find_line_end(t, start);
        const int32_t width = set_line(t, start, end, height + baseline);
        if (longest < width) longest = width;
        height += line_height;
        start = end;
    }
    for (uint32_t i = 0; i < t->glyphs.count; i++) t->glyphs.items[i].slack += longest;
    return (tn_typeset_text){t->glyphs.items, t->glyphs.count, longest, .height = (int32_t)llrint(height)};
}

void typesetter_free(typesetter *t) {
    hb_buffer_destroy(t->buffer);
    free(t->characters.items);
    free(t->letters.items);
    free(t->breaks.items);
    free(t->glyphs.items);
}
