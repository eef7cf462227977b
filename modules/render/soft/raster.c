// The three ways to draw a quad: straight from its image, through a linear filter, or as a shape.
//
// Each works in whole vectors and so runs past the end of a row, where it leaves the pixels as they were.
#include "lanes.h"

#include <math.h>

static inline int32_t at_least(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t at_most(int32_t a, int32_t b) { return a < b ? a : b; }

// A tint, premultiplied, as four 16-bit factors.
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

// `tinted` is a constant at each call, so that the plain loop pays nothing for the other.
static inline __attribute__((always_inline)) void draw_aligned(const band *b, const tn_quad *q, bool tinted) {
    const int32_t x = (int32_t)(q->x - q->right_x);
    const int32_t y = (int32_t)(q->y - q->down_y);
    const int32_t left = at_least(x, b->clip.left);
    const int32_t top = at_least(y, b->clip.top);
    const ptrdiff_t width = at_most(x + q->part.width, b->clip.right) - left;
    const int32_t height = at_most(y + q->part.height, b->clip.bottom) - top;
    if (width <= 0 || height <= 0) return;

    const factors tint = tint_factors(q->tint);
    const lanes red_blue = each_int(tint.b << 16 | tint.r);
    const lanes green_alpha = each_int(tint.a << 16 | tint.g);
    const ptrdiff_t whole = width / LANES * LANES;
    const lanes in_last = simde_mm256_cmpgt_epi32(each_int((int32_t)(width - whole)), lane_numbers());

    const texture t = b->textures[q->image.index];
    const ptrdiff_t stride = b->stride;
    const tn_color *source = t.pixels + (q->part.y + top - y) * t.width + (q->part.x + left - x);
    tn_color *target = band_row(b, top) + left;
    for (int32_t row = 0; row < height; row++, source += t.width, target += stride) {
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < whole; i += LANES) {
            blend(target + i, tinted ? scale(load(source + i), red_blue, green_alpha) : load(source + i));
        }
        if (whole == width) continue;
        const lanes last = load(source + whole) & in_last;
        blend(target + whole, tinted ? scale(last, red_blue, green_alpha) : last);
    }
}

// The pixels of a band that a parallelogram covers.
typedef struct spans {
    int32_t top, bottom;
    int32_t left[BAND_HEIGHT], right[BAND_HEIGHT]; // From row `top`.
} spans;

// The strip between two opposite edges: on a row `dy` below the centre, dy * slope, give or take `half`.
typedef struct strip {
    reals slope, half;
} strip;

static inline strip strip_along(float x, float y, double area) {
    if (fabsf(y) <= fabsf(x) * 0x1p-40f) return (strip){each_real(0), each_real(INFINITY)}; // Level.
    return (strip){each_real(x / y), each_real((float)fabs(area / y))};
}

// A quarter of the quad's area, negative if it is mirrored.
static inline double quarter_area(const tn_quad *q) {
    return (double)q->right_x * q->down_y - (double)q->right_y * q->down_x;
}

static inline lanes first_pixel_from(reals x, const box *clip) {
    const reals held = least(most(x, each_real((float)clip->left)), each_real((float)clip->right));
    return simde_mm256_cvttps_epi32(simde_mm256_ceil_ps(held));
}

static inline void find_spans(const band *b, const tn_quad *q, spans *s) {
    // Moved so that a pixel's number stands for its centre.
    const float x = q->x - (0.5f + TN_QUAD_EDGE_BIAS);
    const float y = q->y - (0.5f + TN_QUAD_EDGE_BIAS);
    const float reach = fabsf(q->right_y) + fabsf(q->down_y);
    s->top = at_least((int32_t)ceilf(y - reach), b->clip.top);
    s->bottom = at_most((int32_t)ceilf(y + reach), b->clip.bottom);

    const strip sides = strip_along(q->down_x, q->down_y, quarter_area(q));
    const strip ends = strip_along(q->right_x, q->right_y, quarter_area(q));
    for (int32_t row = 0; row < s->bottom - s->top; row += LANES) {
        const reals dy = real_lane_numbers() + ((float)(s->top + row) - y);
        const reals left = most(dy * sides.slope - sides.half, dy * ends.slope - ends.half);
        const reals right = least(dy * sides.slope + sides.half, dy * ends.slope + ends.half);
        store(s->left + row, first_pixel_from(left + x, &b->clip));
        store(s->right + row, first_pixel_from(right + x, &b->clip));
    }
}

// How far along one of its axes a pixel lies from a quad's centre.
typedef struct gradient {
    double per_x, per_y;
} gradient;

// For an axis whose half is `length` long in the units wanted.
static inline gradient rightwards(const tn_quad *q, double length) {
    const double unit = length / quarter_area(q);
    return (gradient){q->down_y * unit, -q->down_x * unit};
}

static inline gradient downwards(const tn_quad *q, double length) {
    const double unit = length / quarter_area(q);
    return (gradient){-q->right_y * unit, q->right_x * unit};
}

static inline double at_pixel(gradient g, const tn_quad *q, int32_t x, int32_t y) {
    return (x + 0.5 - q->x) * g.per_x + (y + 0.5 - q->y) * g.per_y;
}

// One texture coordinate, in 16.16. It wraps far from the quad, and is right again inside it.
typedef struct coordinate {
    uint32_t origin, per_x, per_y;
    lanes per_lane, per_vector, low, high;
} coordinate;

static inline uint32_t wrapped(double texels) {
    const double fixed = texels * 65536;
    return fabs(fixed) < 0x1p62 ? (uint32_t)llrint(fixed) : 0;
}

// Exact at the pixel (x, y), so that the rounding of the steps adds up over a short way only.
static inline coordinate coordinate_of(gradient g, const tn_quad *q, int32_t x, int32_t y, int32_t first,
                                       int32_t count) {
    const uint32_t per_x = wrapped(g.per_x);
    const uint32_t per_y = wrapped(g.per_y);
    const uint32_t here = wrapped(first + (count - 1) * 0.5 + at_pixel(g, q, x, y));
    return (coordinate){
        .origin = here - (uint32_t)x * per_x - (uint32_t)y * per_y,
        .per_x = per_x,
        .per_y = per_y,
        .per_lane = simde_mm256_mullo_epi32(lane_numbers(), each_int((int32_t)per_x)),
        .per_vector = each_int((int32_t)(per_x * LANES)),
        .low = each_int(first << 16),
        .high = each_int((first + count - 1) << 16),
    };
}

static inline lanes coordinates_from(const coordinate *c, int32_t x, int32_t y) {
    const uint32_t first = c->origin + (uint32_t)x * c->per_x + (uint32_t)y * c->per_y;
    return simde_mm256_add_epi32(each_int((int32_t)first), c->per_lane);
}

static void draw_filtered(const band *b, const tn_quad *q) {
    spans s;
    find_spans(b, q, &s);

    const int32_t middle = at_most(at_least((int32_t)q->x, b->clip.left), b->clip.right);
    const coordinate u =
        coordinate_of(rightwards(q, q->part.width * 0.5), q, middle, s.top, q->part.x, q->part.width);
    coordinate v =
        coordinate_of(downwards(q, q->part.height * 0.5), q, middle, s.top, q->part.y, q->part.height);
    v.origin += 1 << 8; // Rounds to the seven bits of fraction that `sample` reads.

    const factors f = tint_factors(q->tint);
    const lanes tint = simde_mm256_set1_epi64x((int64_t)(f.a << 16 | f.b) << 32 | (f.g << 16 | f.r));
    const texture t = b->textures[q->image.index];
    for (int32_t y = s.top; y < s.bottom; y++) {
        const int32_t left = s.left[y - s.top];
        tn_color *row = band_row(b, y);
        tn_color *end = row + s.right[y - s.top];
        const lanes beyond = load(end);
        lanes us = coordinates_from(&u, left, y);
        lanes vs = coordinates_from(&v, left, y);
        for (tn_color *target = row + left; target < end; target += LANES) {
            blend(target, sample(&t, clamp_ints(us, u.low, u.high), clamp_ints(vs, v.low, v.high), tint));
            us = simde_mm256_add_epi32(us, u.per_vector);
            vs = simde_mm256_add_epi32(vs, v.per_vector);
        }
        store(end, beyond);
    }
}

typedef struct round_box {
    float inner_width, inner_height; // Halves, less the corner.
    float corner, stroke;
} round_box;

// The share of a pixel that lies between the edge and a line `stroke` inside it.
static inline reals coverage(const round_box *shape, reals x, reals y) {
    const reals zero = each_real(0);
    const reals past_x = magnitude(x) - shape->inner_width;
    const reals past_y = magnitude(y) - shape->inner_height;
    const reals out_x = most(past_x, zero);
    const reals out_y = most(past_y, zero);
    const reals distance =
        simde_mm256_sqrt_ps(out_x * out_x + out_y * out_y) + least(most(past_x, past_y), zero);
    const reals depth = (shape->corner + 0.5f) - distance;
    return saturate(saturate(depth) - saturate(depth - shape->stroke));
}

static void draw_shape(const band *b, const tn_quad *q) {
    const double width = sqrt((double)q->right_x * q->right_x + (double)q->right_y * q->right_y);
    const double height = sqrt((double)q->down_x * q->down_x + (double)q->down_y * q->down_y);
    const float shorter = (float)(width < height ? width : height);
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
    find_spans(b, &grown, &s);

    const gradient across = rightwards(q, width);
    const gradient down = downwards(q, height);
    const lanes color = each_pixel(tn_premultiply(q->tint));
    for (int32_t y = s.top; y < s.bottom; y++) {
        const int32_t left = s.left[y - s.top];
        const float first_x = (float)at_pixel(across, q, left, y);
        const float first_y = (float)at_pixel(down, q, left, y);
        tn_color *row = band_row(b, y);
        tn_color *end = row + s.right[y - s.top];
        const lanes beyond = load(end);
        reals steps = real_lane_numbers();
        for (tn_color *target = row + left; target < end; target += LANES) {
            const reals share =
                coverage(&shape, steps * (float)across.per_x + first_x, steps * (float)down.per_x + first_y);
            const lanes part = low_word_twice(simde_mm256_cvttps_epi32(share * (float)WHOLE));
            blend(target, scale(color, part, part));
            steps += (float)LANES;
        }
        store(end, beyond);
    }
}

const tn_quad *const *RASTERIZER(const band *b, const tn_quad *const *quads) {
    for (; *quads; quads++) {
        const tn_quad *q = *quads;
        if (!q->image.index) draw_shape(b, q);
        else if (!is_aligned(q)) draw_filtered(b, q);
        else if ((q->tint.r & q->tint.g & q->tint.b & q->tint.a) == 255) draw_aligned(b, q, false);
        else draw_aligned(b, q, true);
    }
    return quads + 1;
}
