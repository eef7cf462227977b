// Text is cut into runs of one face, one script and one direction, and shaped once to learn its widths. When
// the lines are known each is shaped again, since letters can take other forms at a line's ends.
#include "typesetter.h"

#include <linebreak.h>

enum {
    PIXEL = 64,
    MAX_PHASED_SIZE = 40, // Larger text looks even on whole pixels.
};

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
    const letter *x = &t->letters.items[a];
    const letter *y = &t->letters.items[b];
    const bool look_alike = x->face == y->face && x->style == y->style && x->link == y->link &&
                            memcmp(&x->color, &y->color, sizeof x->color) == 0;
    return (a == b + 1 || b == a + 1) && look_alike && x->script == y->script &&
           t->levels.items[a] == t->levels.items[b];
}

typedef struct run {
    const face *face;
    uint32_t imitated;
    const hb_glyph_info_t *glyphs; // A glyph's cluster is the index of its first letter.
    hb_glyph_position_t *positions;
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

    run r = {.face = first->face, .imitated = first->style & EMPHASES & ~first->face->emphasis};
    r.glyphs = hb_buffer_get_glyph_infos(t->buffer, &r.count);
    r.positions = hb_buffer_get_glyph_positions(t->buffer, NULL);
    for (uint32_t i = 0; r.imitated & TN_BOLD && i < r.count; i++) {
        if (r.positions[i].x_advance) r.positions[i].x_advance += thickening(t->style.size);
    }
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
        if (i > start && l->begins_cluster && t->breaks.items[i - 1] == LINEBREAK_ALLOWBREAK) last_break = i;
        width += l->advance;
        if (width > limit && i > start && l->begins_cluster && t->characters.items[i] != ' ') {
            return last_break > start ? last_break : i;
        }
        if (t->breaks.items[i] == LINEBREAK_MUSTBREAK) return i + 1;
    }
    return t->letters.count;
}

static tn_glyph *add_glyph(typesetter *t, const letter *l, const glyph_picture *picture, double x, double y) {
    const tn_glyph glyph = {
        .x = (int32_t)llrint(x + picture->left),
        .y = (int32_t)llrint(y + picture->top),
        .width = picture->part.width,
        .height = picture->part.height,
        .byte = l->byte,
        .link = l->link,
        .part = picture->part,
        .color = l->color,
        .colored = l->style & TN_COLORED,
        .kind = picture->kind,
        .page = picture->page,
    };
    const uint32_t index = TN_APPEND(&t->glyphs, glyph);
    return &t->glyphs.items[index];
}

// Places are in pixels from here on.
static void place_glyph(typesetter *t, const run *r, uint32_t index, double x, double y) {
    const double step = t->style.size <= MAX_PHASED_SIZE && !r->face->colored ? 1.0 / PHASES : 1;
    const double start = round(x / step) * step;
    const glyph_key key = {
        .face = r->face->serial,
        .glyph = r->glyphs[index].codepoint,
        .size = t->style.size,
        .swelling = t->style.swelling,
        .phase = (uint16_t)((start - floor(start)) * PHASES),
        .imitated = (uint16_t)r->imitated,
    };
    const glyph_picture *picture = atlas_find(t->atlas, r->face, key);
    if (picture->part.width)
        add_glyph(t, &t->letters.items[r->glyphs[index].cluster], picture, floor(start), y);
}

// Its ends are rounded as its neighbours' are, so a line has neither gaps nor overlaps.
static void place_rule(typesetter *t, const letter *l, double left, double right, double y) {
    const uint8_t swelling = t->style.swelling;
    const glyph_picture *picture =
        atlas_find_rule(t->atlas, (uint16_t)(1 + t->style.size / 24 + 2 * swelling));
    const double width = fmin(round(right) - round(left), 8 * TN_MAX_FONT_SIZE);
    if (!picture->part.width || width <= 0) return;
    tn_glyph *rule = add_glyph(t, l, picture, round(left) - swelling, y - swelling);
    rule->width = (uint16_t)(width + 2 * swelling);
}

// Returns where the pen stops.
static double place_run(typesetter *t, const run *r, double pen, double baseline) {
    for (uint32_t i = 0; i < r->count; i++) {
        const hb_glyph_position_t *at = &r->positions[i];
        const letter *l = &t->letters.items[r->glyphs[i].cluster];
        const double next = pen + (double)at->x_advance / PIXEL;
        place_glyph(t, r, i, pen + (double)at->x_offset / PIXEL, baseline - (double)at->y_offset / PIXEL);
        if (l->style & TN_UNDERLINED) place_rule(t, l, pen, next, baseline + t->style.size * 0.1);
        if (l->style & TN_STRUCK) place_rule(t, l, pen, next, baseline - t->style.size * 0.3);
        pen = next;
    }
    return pen;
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
        pen = place_run(t, &r, pen, baseline);
    }
    const int32_t width = (int32_t)fmin(fmax(ceil(pen), 0), INT32_MAX);
    for (uint32_t i = first_glyph; i < t->glyphs.count; i++) t->glyphs.items[i].slack = -width;
    return width;
}

tn_typeset_text set_text(typesetter *t, const char *text, size_t length, const tn_type_style *style) {
    t->style = *style;
    t->glyphs.count = 0;
    read_letters(t, text, length);
    if (style->wrap) measure_letters(t);

    // Lines are at least a quarter of an em apart, which is shared above and below.
    const face *main = main_face(t->faces, style->font, emphasis_of(style));
    const double pixels_per_unit = (double)style->size / hb_face_get_upem(hb_font_get_face(main->shaper));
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
    return (tn_typeset_text){t->glyphs.items,
                             t->glyphs.count,
                             longest,
                             (int32_t)llrint(height),
                             .line_height = (int32_t)llrint(line_height),
                             .length = t->length};
}

void typesetter_free(typesetter *t) {
    hb_buffer_destroy(t->buffer);
    free(t->source.items);
    free(t->characters.items);
    free(t->stand_ins.items);
    free(t->letters.items);
    free(t->breaks.items);
    free(t->types.items);
    free(t->brackets.items);
    free(t->levels.items);
    free(t->order.items);
    free(t->glyphs.items);
}
