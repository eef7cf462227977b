// Spares a crowded band the rows of quads that nobody would see. The picture is the same without it.
//
// It walks from front to back, with a word for each column in which a bit says that the row is covered.
// What a sprite covers is taken to be a box within the opaque square around the middle of its picture.
#include "lanes.h"

static inline uint32_t rows_left_open(const uint32_t *covered, int32_t left, int32_t right) {
    lanes open = each_int(0);
    for (int32_t x = left; x < right; x += LANES) open |= ~load(covered + x) & first_lanes(right - x);
    uint32_t columns[LANES];
    store(columns, open);
    uint32_t rows = 0;
    for (int32_t i = 0; i < LANES; i++) rows |= columns[i];
    return rows;
}

// How far from the middle of a quad's part, in texels, every sample is opaque.
static inline float opaque_reach(const texture *t, const tn_quad *q) {
    const uint8_t *upper = t->depths + (q->part.y + (q->part.height - 1) / 2) * t->width;
    const uint8_t *lower = t->depths + (q->part.y + q->part.height / 2) * t->width;
    const int32_t left = q->part.x + (q->part.width - 1) / 2;
    const int32_t right = q->part.x + q->part.width / 2;
    const int32_t depth = at_most(at_most(upper[left], upper[right]), at_most(lower[left], lower[right]));
    const float spare = 0.125f; // For the rounding of texture coordinates.
    return (float)(depth - 1) + (upper != lower && left != right ? 0.5f : 0) - spare;
}

// A box of pixels that a quad replaces outright. It may be empty.
static inline box opaque_box(const band *b, const tn_quad *q) {
    if (!can_hide(b->textures, q)) return (box){0};
    const float reach = 2 * opaque_reach(&b->textures[q->image.index], q);
    if (reach <= 0) return (box){0};

    // A square fits while its corners stay within that reach, and within the quad, along both axes.
    const float across = reach < (float)q->part.width ? reach / (float)q->part.width : 1;
    const float down = reach < (float)q->part.height ? reach / (float)q->part.height : 1;
    const float by_width = across / (fabsf(q->down_x) + fabsf(q->down_y));
    const float by_height = down / (fabsf(q->right_x) + fabsf(q->right_y));
    const float fit = (float)fabs(quarter_area(q)) * (by_width < by_height ? by_width : by_height);
    const float half = fit * (1 - 0x1p-12f) - 4 * TN_QUAD_EDGE_BIAS;

    // The pixels whose centres it holds. Truncation is not the floor below zero, but that is off the frame.
    return (box){(int32_t)(q->x - half + 0.5f), (int32_t)(q->y - half + 0.5f), (int32_t)(q->x + half + 0.5f),
                 (int32_t)(q->y + half + 0.5f)};
}

void PATH(cull)(const band *b, uint32_t *covered) {
    memset(covered, 0, (size_t)b->width * sizeof *covered);
    for (uint32_t i = b->piece_count; i-- > 0;) {
        piece *p = &b->pieces[i];
        if (i >= 8) prefetch_quad(&b->quads[p[-8].quad]);
        p->rows &= rows_left_open(covered, p->left, p->right);
        if (!p->rows) continue;

        const box opaque = overlap(opaque_box(b, &b->quads[p->quad]), b->clip);
        if (is_empty(opaque)) continue;
        const lanes rows = each_int((int32_t)rows_of(opaque));
        for (int32_t x = opaque.left; x < opaque.right; x += LANES) {
            store(covered + x, load(covered + x) | (rows & first_lanes(opaque.right - x)));
        }
    }
}
