// Text is cut into runs of one face, one script and one direction, and shaped once to learn its widths. When
// the lines are known each is shaped again, since letters can take other forms at a line's ends.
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

// Each paragraph runs the way that its first letter does.
static void find_directions(typesetter *t) {
    const FriBidiStrIndex count = (FriBidiStrIndex)t->letters.count;
    FriBidiCharType *types = TN_RESERVE(&t->types, t->letters.count);
    FriBidiBracketType *brackets = TN_RESERVE(&t->brackets, t->letters.count);
    FriBidiLevel *levels = TN_RESERVE(&t->levels, t->letters.count);
    fribidi_get_bidi_types(t->characters.items, count, types);
    fribidi_get_bracket_types(t->characters.items, count, types, brackets);
    for (FriBidiStrIndex start = 0, end = 1; end <= count; end++) {
        if (end < count && t->breaks.items[end - 1] != LINEBREAK_MUSTBREAK) continue;
        FriBidiParType direction = FRIBIDI_PAR_ON;
        const bool found = fribidi_get_par_embedding_levels_ex(types + start, brackets + start, end - start,
                                                               &direction, levels + start);
        if (!found) memset(levels + start, 0, (size_t)(end - start));
        start = end;
    }
}

// Returns the letters of a line as they stand from left to right, indexed from `start`.
static const FriBidiStrIndex *order_line(typesetter *t, uint32_t start, uint32_t end) {
    FriBidiStrIndex *order = TN_RESERVE(&t->order, end);
    for (uint32_t i = start; i < end; i++) order[i] = (FriBidiStrIndex)i;
    // It has nothing to fail on, and the paragraph's direction matters only to spaces, which were trimmed.
    (void)!fribidi_reorder_line(0, t->types.items + start, (FriBidiStrIndex)(end - start), 0, FRIBIDI_PAR_LTR,
                                t->levels.items + start, NULL, order + start);
    return order;
}

static bool share_a_run(const typesetter *t, uint32_t a, uint32_t b) {
    const letter *letters = t->letters.items;
    return (a == b + 1 || b == a + 1) && letters[a].face == letters[b].face &&
           letters[a].script == letters[b].script && t->levels.items[a] == t->levels.items[b];
}

typedef struct run {
    const face *face;
    const hb_glyph_info_t *glyphs; // A glyph's cluster is the index of its first letter.
    const hb_glyph_position_t *positions;
    uint32_t count;
} run;

// Letters from `line_end` on do not affect the run's forms.
static run shape_run(typesetter *t, uint32_t start, uint32_t count, uint32_t line_end) {
    const letter *first = &t->letters.items[start];
    hb_buffer_clear_contents(t->buffer);
    hb_buffer_add_codepoints(t->buffer, t->characters.items, (int)line_end, start, (int)count);
    hb_buffer_set_script(t->buffer, first->script);
    hb_buffer_set_direction(t->buffer, t->levels.items[start] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_font_set_scale(first->face->shaper, t->style.size * PIXEL, t->style.size * PIXEL);
    hb_shape(first->face->shaper, t->buffer, NULL, 0);

    run r = {.face = first->face};
    r.glyphs = hb_buffer_get_glyph_infos(t->buffer, &r.count);
    r.positions = hb_buffer_get_glyph_positions(t->buffer, NULL);
    return r;
}

static void measure_letters(typesetter *t) {
    for (uint32_t start = 0, end = 1; end <= t->letters.count; end++) {
        if (end < t->letters.count && share_a_run(t, end - 1, end)) continue;
        const run r = shape_run(t, start, end - start, t->letters.count);
        start = end;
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
    const FriBidiStrIndex *order = order_line(t, start, end);
    for (uint32_t left = start, right = start; right < end; right++) {
        if (right + 1 < end && share_a_run(t, (uint32_t)order[right], (uint32_t)order[right + 1])) continue;
        const FriBidiStrIndex first = order[left] < order[right] ? order[left] : order[right];
        const run r = shape_run(t, (uint32_t)first, right + 1 - left, end);
        left = right + 1;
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
    find_directions(t);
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
    free(t->types.items);
    free(t->brackets.items);
    free(t->levels.items);
    free(t->order.items);
    free(t->glyphs.items);
}
