// Draws any other sprite, through a linear filter or from the nearest texels, in two steps: where to read,
// and then the reading.
#pragma once

#include "blend.h"
#include "spans.h"

typedef struct taps {
    uint32_t offsets[LANES]; // Of the top left of each pixel's four texels.
    lanes across;            // In each low word, the factor for the right pair.
    lanes down;              // In each low word, a byte of weight for the upper pair and one for the lower.
} taps;

// `u` and `v` are 16.16 coordinates inside the texture, with zero at the middle of the first texel.
static inline lanes texel_offsets(int32_t width, lanes u, lanes v) {
    const lanes column_and_row = V(srli_epi32)(u, 16) | (v & each_int(-0x10000));
    return V(madd_epi16)(column_and_row, each_int(width << 16 | 1));
}

static inline void find_taps(taps *found, int32_t width, lanes u, lanes v) {
    store(found->offsets, texel_offsets(width, u, v));
    found->across = V(srli_epi16)(u, 1);
    // For a fraction of f/128 the weights are f - 128 and -f: negative, as a signed byte cannot hold 128.
    found->down = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(v, 9), each_word(-255)), each_word(128));
}

// For two lanes of each four: their channels as words, times -128.
static inline lanes mix(const texel_pair *pairs, const taps *at, int64_t lane) {
    const lanes first = load_fours(pairs, at->offsets + lane);
    const lanes second = load_fours(pairs, at->offsets + lane + 1);
    const lanes down = spread(at->down, lane);
    const lanes left = weigh(V(unpacklo_epi64)(first, second), down);
    const lanes right = weigh(V(unpackhi_epi64)(first, second), down);
    return V(add_epi16)(left, times(V(sub_epi16)(right, left), spread(at->across, lane)));
}

// As `sample` takes a tint: it makes bytes again as it multiplies.
enum { WHOLE_SAMPLE = -32768 / 128 };

// `tint` repeats a factor for each of the four channels.
static inline lanes sample(const texel_pair *pairs, const taps *at, lanes tint) {
    return V(packus_epi16)(times(mix(pairs, at, 0), tint), times(mix(pairs, at, 2), tint));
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

// For `count` texels from `first`, moved on by `shift`. It is exact near the quad's middle, so that rounding
// in the steps has only a short way to add up.
static inline coordinate coordinate_of(const band *b, const tn_quad *q, gradient g, int32_t first,
                                       int32_t count, double shift) {
    const int32_t x = at_most(at_least((int32_t)q->x, b->clip.left), b->clip.right);
    const uint32_t per_x = wrapped(g.per_x);
    return (coordinate){
        .per_lane = V(mullo_epi32)(lane_numbers(), each_int((int32_t)per_x)),
        .per_vector = each_int((int32_t)(per_x * LANES)),
        .low = each_int(first << 16),
        .high = each_int((first + count - 1) << 16),
        .origin =
            wrapped(first + (count - 1) * 0.5 + shift + at_pixel(g, q, x, b->top)) - (uint32_t)x * per_x,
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

// How far from two corners, along their sides, every sample is clear.
static inline float cut_for(uint8_t clearance, uint8_t opposite) {
    const int32_t both = at_most(clearance, opposite);
    return both < 3 ? 0 : (float)both - 1.625f; // The filter reaches 1.5, and coordinates are rounded.
}

static inline cuts clear_corners(const texture *t, const tn_quad *q) {
    const uint8_t *top = t->clearances + q->part.y * t->width + q->part.x;
    const uint8_t *bottom = top + (q->part.height - 1) * t->width;
    const int32_t last = q->part.width - 1;
    return (cuts){cut_for(top[0], bottom[last]), cut_for(top[last], bottom[0])};
}

static inline lanes sample_tint(tn_color tint) {
    const factors f = tint_factors(tint, -WHOLE_SAMPLE);
    return V(sub_epi16)(each_word(0),
                        V(unpacklo_epi32)(each_int(f.g << 16 | f.r), each_int(f.a << 16 | f.b)));
}

// The nearest texels' colours, tinted.
static inline void pick_batch(const tn_color *texels, tn_color tint, const batch *waiting, uint32_t count,
                              lanes *pixels) {
    const factors f = tint_factors(tint, WHOLE);
    const lanes red_blue = each_int(f.b << 16 | f.r);
    const lanes green_alpha = each_int(f.a << 16 | f.g);
    for (uint32_t i = 0; i < count; i++) {
        pixels[i] = scale(gather(texels, load(waiting->taps[i].offsets)), red_blue, green_alpha);
    }
}

static inline void blend_batch(const band *b, const tn_quad *q, const batch *waiting, uint32_t count,
                               lanes *pixels) {
    const lanes flat = each_pixel((tn_color){q->tint.r, q->tint.g, q->tint.b, 255});
    for (uint32_t i = 0; i < count; i++) {
        if (q->flags & TN_QUAD_SILHOUETTE) pixels[i] = modulate(alphas(pixels[i]), flat);
        blend_first(q->blend, b->end, waiting->targets[i], pixels[i], waiting->widths[i]);
    }
}

static inline void paint_batch(const band *b, const tn_quad *q, bool filtered, lanes tint,
                               const batch *waiting, uint32_t count) {
    const texture *t = &b->textures[q->image.index];
    const texel_pair *pairs = t->pairs;
    lanes pixels[BATCH_SIZE];
    if (!filtered) pick_batch(t->pixels, q->tint, waiting, count, pixels);
    for (uint32_t i = 0; filtered && i < count; i++) pixels[i] = sample(pairs, &waiting->taps[i], tint);
    if (!is_plain(q)) {
        blend_batch(b, q, waiting, count, pixels);
        return;
    }
    const tn_color *end = b->end;
    for (uint32_t i = 0; i < count; i++) {
        blend_first(TN_BLEND_NORMAL, end, waiting->targets[i], pixels[i], waiting->widths[i]);
    }
}

// What makes a coordinate's whole part the texel under the point that is tested.
static inline double to_nearest(gradient g) { return 0.5 + TN_QUAD_EDGE_BIAS * (g.per_x + g.per_y); }

// Rounds to the seven bits of fraction that the filter reads from `v`.
#define TO_NEAREST_WEIGHT 0x1p-8

static inline void paint_sampled(const band *b, const tn_quad *q, uint32_t rows) {
    const texture *t = &b->textures[q->image.index];
    const bool filtered = is_filtered(q);
    spans s;
    find_spans(b, q, filtered ? clear_corners(t, q) : (cuts){0}, rows, &s);
    const gradient across = rightwards(q, q->part.width * 0.5);
    const gradient down = downwards(q, q->part.height * 0.5);
    const coordinate u =
        coordinate_of(b, q, across, q->part.x, q->part.width, filtered ? 0 : to_nearest(across));
    const coordinate v =
        coordinate_of(b, q, down, q->part.y, q->part.height, filtered ? TO_NEAREST_WEIGHT : to_nearest(down));

    const int32_t texture_width = t->width;
    const lanes tint = sample_tint(q->tint);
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
            paint_batch(b, q, filtered, tint, &waiting, count);
            count = 0;
        }
    }
    paint_batch(b, q, filtered, tint, &waiting, count);
}
