// The three ways to draw a quad: straight from its image, through a linear filter, or as a shape.
//
// Each works in whole vectors, and so runs past the end of a span, where it blends nothing over what is
// there.
#include "filter.h"
#include "spans.h"

#include <tenon/transform.h>

static inline tn_color *band_row(const band *b, int32_t row) { return b->pixels + row * b->width; }

static inline void blend(tn_color *target, lanes pixels) { store(target, over(pixels, load(target))); }

// Even an unchanged pixel must not be written into the next band.
static __attribute__((cold, noinline)) void blend_up_to(const tn_color *end, tn_color *target, lanes pixels) {
    tn_color copy[LANES] = {0};
    const size_t size = (size_t)(end - target) * sizeof *target;
    memcpy(copy, target, size);
    blend(copy, pixels);
    memcpy(target, copy, size);
}

// Blends the first `count` pixels, or all if there are fewer lanes.
static inline void blend_first(const tn_color *end, tn_color *target, lanes pixels, int32_t count) {
    if (end - target >= LANES) blend(target, pixels & first_lanes(count));
    else blend_up_to(end, target, pixels & first_lanes(count));
}

// A tint, premultiplied.
typedef struct factors {
    int16_t r, g, b, a;
} factors;

static inline int16_t factor(uint32_t value, uint32_t alpha) {
    return (int16_t)((value * alpha * WHOLE + 255 * 255 / 2) / (255 * 255));
}

static inline factors tint_factors(tn_color c) {
    return (factors){factor(c.r, c.a), factor(c.g, c.a), factor(c.b, c.a), factor(255, c.a)};
}

// Whether each pixel of the part falls exactly on one of the frame.
static inline bool is_aligned(const tn_quad *q) {
    const float left = q->x - q->right_x;
    const float top = q->y - q->down_y;
    return q->right_y == 0 && q->down_x == 0 && 2 * q->right_x == (float)q->part.width &&
           2 * q->down_y == (float)q->part.height && left == (float)(int32_t)left &&
           top == (float)(int32_t)top;
}

// The columns of an aligned sprite that are still to be drawn.
typedef struct blit {
    lanes red_blue, green_alpha; // The tint.
    const tn_color *texels;
    ptrdiff_t source; // The texel for the band's top row, which may lie above the image.
    ptrdiff_t source_width;
    int32_t left, right;
    uint32_t rows;
} blit;

// Draws a strip `vectors` wide down the rows. The last two arguments are constants at every call, so each
// gets a loop of its own with nothing to decide inside it.
static inline __attribute__((always_inline)) void blit_strip(const band *b, blit *from, int32_t vectors,
                                                             bool tinted) {
    for (uint32_t rows = from->rows; rows; rows &= rows - 1) {
        const tn_color *source = from->texels + (from->source + first_row(rows) * from->source_width);
        tn_color *target = band_row(b, first_row(rows)) + from->left;
        for (int32_t i = 0; i < vectors * LANES; i += LANES) {
            const lanes pixels =
                tinted ? scale(load(source + i), from->red_blue, from->green_alpha) : load(source + i);
            if (vectors > 1) blend(target + i, pixels);
            else blend_first(b->end, target, pixels, from->right - from->left);
        }
    }
    from->source += vectors * LANES;
    from->left += vectors * LANES;
}

static inline __attribute__((always_inline)) void paint_aligned(const band *b, const tn_quad *q,
                                                                uint32_t rows, bool tinted) {
    const int32_t x = (int32_t)(q->x - q->right_x);
    const int32_t y = (int32_t)(q->y - q->down_y);
    const box area = overlap((box){x, y, x + q->part.width, y + q->part.height}, b->clip);
    if (is_empty(area)) return;

    const texture *t = &b->textures[q->image.index];
    const factors tint = tint_factors(q->tint);
    blit from = {
        .red_blue = each_int(tint.b << 16 | tint.r),
        .green_alpha = each_int(tint.a << 16 | tint.g),
        .texels = t->pixels,
        .source = (q->part.y + b->top - y) * t->width + (q->part.x + area.left - x),
        .source_width = t->width,
        .left = area.left,
        .right = area.right,
        .rows = rows & rows_of(area),
    };
    while (from.right - from.left >= 4 * LANES) blit_strip(b, &from, 4, tinted);
    while (from.left < from.right) blit_strip(b, &from, 1, tinted);
}

// One texture coordinate, in 16.16. It wraps far from the quad, and is right again inside it.
typedef struct coordinate {
    lanes per_lane, per_vector, low, high;
    uint32_t origin, per_x, per_y;
} coordinate;

static inline uint32_t wrapped(double texels) {
    const double fixed = texels * 65536;
    return fabs(fixed) < 0x1p62 ? (uint32_t)llrint(fixed) : 0;
}

// For `count` texels from `first`. It is exact near the quad's middle, so that rounding in the steps has
// only a short way to add up.
static inline coordinate coordinate_of(const band *b, const tn_quad *q, gradient g, int32_t first,
                                       int32_t count) {
    const int32_t x = at_most(at_least((int32_t)q->x, b->clip.left), b->clip.right);
    const uint32_t per_x = wrapped(g.per_x);
    return (coordinate){
        .per_lane = V(mullo_epi32)(lane_numbers(), each_int((int32_t)per_x)),
        .per_vector = each_int((int32_t)(per_x * LANES)),
        .low = each_int(first << 16),
        .high = each_int((first + count - 1) << 16),
        .origin = wrapped(first + (count - 1) * 0.5 + at_pixel(g, q, x, b->top)) - (uint32_t)x * per_x,
        .per_x = per_x,
        .per_y = wrapped(g.per_y),
    };
}

static inline lanes coordinates_from(const coordinate *c, int32_t x, int32_t row) {
    const uint32_t first = c->origin + (uint32_t)x * c->per_x + (uint32_t)row * c->per_y;
    return V(add_epi32)(each_int((int32_t)first), c->per_lane);
}

static inline lanes within_part(const coordinate *c, lanes values) {
    return V(min_epi32)(V(max_epi32)(values, c->low), c->high);
}

// Vectors that wait to be filtered. One long chain of steps would leave the processor idle; short loops
// over many vectors keep it full.
enum { BATCH_SIZE = 64 };

typedef struct batch {
    taps taps[BATCH_SIZE];
    tn_color *targets[BATCH_SIZE];
    int32_t widths[BATCH_SIZE]; // To the end of the span.
} batch;

static void paint_batch(const band *b, const tn_quad *q, const batch *waiting, uint32_t count) {
    const texture t = b->textures[q->image.index];
    const factors f = tint_factors(q->tint);
    const lanes tint = V(unpacklo_epi32)(each_int(f.g << 16 | f.r), each_int(f.a << 16 | f.b));
    lanes pixels[BATCH_SIZE];
    for (uint32_t i = 0; i < count; i++) pixels[i] = sample(&t, &waiting->taps[i], tint);
    for (uint32_t i = 0; i < count; i++)
        blend_first(b->end, waiting->targets[i], pixels[i], waiting->widths[i]);
}

static void paint_filtered(const band *b, const tn_quad *q, uint32_t rows) {
    spans s;
    find_spans(b, q, rows, &s);
    const coordinate u = coordinate_of(b, q, rightwards(q, q->part.width * 0.5), q->part.x, q->part.width);
    coordinate v = coordinate_of(b, q, downwards(q, q->part.height * 0.5), q->part.y, q->part.height);
    v.origin += 1 << 8; // Rounds to the seven bits of fraction that the filter reads.

    const int32_t texture_width = b->textures[q->image.index].width;
    batch waiting;
    uint32_t count = 0;
    for (rows = s.rows; rows; rows &= rows - 1) {
        const int32_t row = first_row(rows);
        tn_color *target = band_row(b, row);
        lanes us = coordinates_from(&u, s.left[row], row);
        lanes vs = coordinates_from(&v, s.left[row], row);
        for (int32_t x = s.left[row]; x < s.right[row]; x += LANES) {
            find_taps(&waiting.taps[count], texture_width, within_part(&u, us), within_part(&v, vs));
            waiting.targets[count] = target + x;
            waiting.widths[count] = s.right[row] - x;
            us = V(add_epi32)(us, u.per_vector);
            vs = V(add_epi32)(vs, v.per_vector);
            if (++count < BATCH_SIZE) continue;
            paint_batch(b, q, &waiting, count);
            count = 0;
        }
    }
    paint_batch(b, q, &waiting, count);
}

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
    find_spans(b, &grown, rows, &s);

    const gradient across = rightwards(q, width);
    const gradient down = downwards(q, height);
    const tn_color tint = tn_premultiply(q->tint);
    const lanes color = load((const tn_color[MAX_LANES]){tint, tint, tint, tint, tint, tint, tint, tint});
    for (rows = s.rows; rows; rows &= rows - 1) {
        const int32_t row = first_row(rows);
        const float first_x = (float)at_pixel(across, q, s.left[row], b->top + row);
        const float first_y = (float)at_pixel(down, q, s.left[row], b->top + row);
        tn_color *target = band_row(b, row);
        reals steps = counting_from(0);
        for (int32_t x = s.left[row]; x < s.right[row]; x += LANES) {
            const lanes share =
                coverage(&shape, steps * (float)across.per_x + first_x, steps * (float)down.per_x + first_y);
            blend_first(b->end, target + x, scale(color, share, share), s.right[row] - x);
            steps += (float)LANES;
        }
    }
}

void PATH(paint)(const band *shared) {
    const band b = *shared; // A copy, which the compiler knows that no pixel overwrites.
    for (uint32_t i = 0; i < b.piece_count; i++) {
        const piece p = b.pieces[i];
        if (!p.rows) continue;
        const tn_quad *q = &b.quads[p.quad];
        if (!q->image.index) paint_shape(shared, q, p.rows);
        else if (!is_aligned(q)) paint_filtered(shared, q, p.rows);
        else if ((q->tint.r & q->tint.g & q->tint.b & q->tint.a) == 255) paint_aligned(&b, q, p.rows, false);
        else paint_aligned(&b, q, p.rows, true);
    }
}
