// Paints a band: its background, its shapes, its triangles, and its sprites in one of two ways.
#include "aligned.h"
#include "triangle.h"

#include <tenon/transform.h>

typedef struct round_box {
    float inner_width, inner_height; // Halves, less the corner.
    float corner, stroke;
} round_box;

// As a factor, the share of each pixel that lies between the edge and a line `stroke` inside it.
static inline lanes coverage(const round_box *shape, reals x, reals y) {
    const reals zero = each_real(0);
    const reals past_x = magnitude(x) - shape->inner_width;
    const reals past_y = magnitude(y) - shape->inner_height;
    const reals out_x = most(past_x, zero);
    const reals out_y = most(past_y, zero);
    const reals distance = V(sqrt_ps)(out_x * out_x + out_y * out_y) + least(most(past_x, past_y), zero);
    const reals depth = (shape->corner + 0.5f) - distance;
    const lanes share = V(cvttps_epi32)((saturate(depth) - saturate(depth - shape->stroke)) * (float)WHOLE);
    return share | V(slli_epi32)(share, 16);
}

static void paint_shape(const band *b, const tn_quad *q, uint32_t rows) {
    const double width = tn_vec2_length((tn_vec2){q->right_x, q->right_y});
    const double height = tn_vec2_length((tn_vec2){q->down_x, q->down_y});
    const float shorter = (float)fmin(width, height);
    const float corner = q->shape.corner > 0 ? fminf(q->shape.corner, shorter) : 0;
    const bool outlined = q->shape.stroke > 0 && q->shape.stroke < shorter;
    const round_box shape = {(float)width - corner, (float)height - corner, corner,
                             outlined ? q->shape.stroke : 2 * shorter};

    tn_quad grown = *q; // By a pixel, for the smooth edge.
    grown.right_x += (float)(q->right_x / width);
    grown.right_y += (float)(q->right_y / width);
    grown.down_x += (float)(q->down_x / height);
    grown.down_y += (float)(q->down_y / height);
    spans s;
    find_spans(b, &grown, (cuts){0}, rows, &s);

    const gradient across = rightwards(q, width);
    const gradient down = downwards(q, height);
    const lanes color = each_pixel(tn_premultiply(q->tint));
    for (rows = s.rows; rows; rows &= rows - 1) {
        const int32_t row = first_row(rows);
        const float first_x = (float)at_pixel(across, q, s.left[row], b->top + row);
        const float first_y = (float)at_pixel(down, q, s.left[row], b->top + row);
        tn_color *target = band_row(b, row);
        reals steps = counting_from(0);
        for (int32_t x = s.left[row]; x < s.right[row]; x += LANES) {
            const lanes share =
                coverage(&shape, steps * (float)across.per_x + first_x, steps * (float)down.per_x + first_y);
            blend_first(q->blend, b->end, target + x, scale(color, share, share), s.right[row] - x);
            steps += (float)LANES;
        }
    }
}

// Apart from the loop below, to leave that its registers.
static __attribute__((noinline)) void paint_unaligned(const band *b, const tn_quad *q, uint32_t rows) {
    if (q->flags & TN_QUAD_TRIANGLE) paint_triangle(b, q, rows);
    else if (q->image.index) paint_sampled(b, q, rows);
    else paint_shape(b, q, rows);
}

static void fill(const band *b) {
    const box area = b->filled;
    const lanes color = each_pixel(b->background);
    for (int32_t y = area.top; y < area.bottom; y++) {
        tn_color *row = band_row(b, y - b->top);
        int32_t x = area.left;
        for (; x + LANES <= area.right; x += LANES) store(row + x, color);
        for (; x < area.right; x++) row[x] = b->background;
    }
}

void PATH(paint)(const band *shared) {
    const band b = *shared; // A copy, which the compiler knows that no pixel overwrites.
    fill(&b);
    for (uint32_t i = 0; i < b.piece_count; i++) {
        const piece p = b.pieces[i];
        if (i + 4 < b.piece_count) prefetch_quad(&b.quads[b.pieces[i + 4].quad]);
        if (!p.rows) continue;
        const tn_quad *q = &b.quads[p.quad];
        if (!is_plain(q) || !is_aligned(q)) paint_unaligned(shared, q, p.rows);
        else if ((q->tint.r & q->tint.g & q->tint.b & q->tint.a) == 255) paint_aligned(&b, q, p.rows, false);
        else paint_aligned(&b, q, p.rows, true);
    }
}
