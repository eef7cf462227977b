// The geometry of a quad on a band: which pixels it covers, and where in the quad each of them lies.
#pragma once

#include "lanes.h"

typedef struct spans {
    uint32_t rows;                                 // As in a piece.
    int32_t left[BAND_HEIGHT], right[BAND_HEIGHT]; // For those rows. A span may be empty, or less.
} spans;

static inline int32_t first_row(uint32_t rows) { return __builtin_ctz(rows); }

// Takes out the first row and those that follow it with no gap, and returns how many they are.
static inline int32_t take_adjacent_rows(uint32_t *rows) {
    const uint64_t carried = (uint64_t)*rows + (*rows & -*rows);
    const int32_t count = __builtin_ctzll(carried) - first_row(*rows);
    *rows &= (uint32_t)carried;
    return count;
}

// The strip between two opposite edges: on a row `dy` below the centre, dy * slope, give or take `half`.
typedef struct strip {
    float slope, half;
} strip;

static inline strip strip_along(float x, float y, double area) {
    if (fabsf(y) <= fabsf(x) * 0x1p-40f) return (strip){0, INFINITY}; // Level, so it limits only the rows.
    return (strip){x / y, (float)fabs(area / y)};
}

static inline lanes first_pixel_from(reals x, const box *clip) {
    const reals held = least(most(x, each_real((float)clip->left)), each_real((float)clip->right));
    const lanes floored = V(cvttps_epi32)(held);
    return V(sub_epi32)(floored, (lanes)(V(cvtepi32_ps)(floored) < held)); // True is -1.
}

// The strip along a quad's diagonal, to the top right or with a `sign` of -1 the top left, that is left when
// `cut` texels come off both sides of each of the other two corners.
static inline strip strip_between_corners(const tn_quad *q, float sign, float cut) {
    if (cut <= 0) return (strip){0, INFINITY};
    const float width = q->part.width;
    const float height = sign * (float)q->part.height;
    return strip_along(q->right_x * height - q->down_x * width, q->right_y * height - q->down_y * width,
                       quarter_area(q) * fmaxf(width + fabsf(height) - 2 * cut, 0));
}

// How much may be cut from the top left and bottom right corners, and from the other two.
typedef struct cuts {
    float falling, rising;
} cuts;

static inline void find_spans(const band *b, const tn_quad *q, cuts corners, uint32_t rows, spans *s) {
    // Moved so that a pixel's number stands for its centre.
    const float x = q->x - (0.5f + TN_QUAD_EDGE_BIAS);
    const float y = q->y - (0.5f + TN_QUAD_EDGE_BIAS);
    const float reach = fabsf(q->right_y) + fabsf(q->down_y);
    const box area =
        overlap((box){0, (int32_t)ceilf(y - reach), INT32_MAX, (int32_t)ceilf(y + reach)}, b->clip);
    s->rows = is_empty(area) ? 0 : rows & rows_of(area);

    const strip strips[] = {
        strip_along(q->down_x, q->down_y, quarter_area(q)),
        strip_along(q->right_x, q->right_y, quarter_area(q)),
        strip_between_corners(q, 1, corners.falling),
        strip_between_corners(q, -1, corners.rising),
    };
    for (int32_t row = 0; row < BAND_HEIGHT; row += LANES) {
        const reals dy = counting_from(b->top + row) - y;
        reals left = each_real(-INFINITY);
        reals right = each_real(INFINITY);
        for (const strip *it = strips; it != strips + TN_COUNT(strips); it++) {
            left = most(left, dy * it->slope - it->half);
            right = least(right, dy * it->slope + it->half);
        }
        store(s->left + row, first_pixel_from(left + x, &b->clip));
        store(s->right + row, first_pixel_from(right + x, &b->clip));
    }
}

// How far along one of a quad's axes a step to the right, and one down, takes a pixel.
typedef struct gradient {
    double per_x, per_y;
} gradient;

// `length` is that of the axis, from the centre to the edge, in the units wanted.
static inline gradient rightwards(const tn_quad *q, double length) {
    const double unit = length / quarter_area(q);
    return (gradient){q->down_y * unit, -q->down_x * unit};
}

static inline gradient downwards(const tn_quad *q, double length) {
    const double unit = length / quarter_area(q);
    return (gradient){-q->right_y * unit, q->right_x * unit};
}

// From the quad's centre to the pixel's.
static inline double at_pixel(gradient g, const tn_quad *q, int32_t x, int32_t y) {
    return (x + 0.5 - q->x) * g.per_x + (y + 0.5 - q->y) * g.per_y;
}
