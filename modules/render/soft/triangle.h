// Draws a triangle, with its colours and its image mixed from corner to corner.
#pragma once

#include "filter.h"

#include <tenon/transform.h>

// Moved so that a pixel's number stands for the point of it that is tested.
static inline tn_vec2 corner_on_grid(const tn_vertex *v) {
    return (tn_vec2){floor(v->x / TN_TRIANGLE_GRID + 0.5) * TN_TRIANGLE_GRID - (0.5 + TN_QUAD_EDGE_BIAS),
                     floor(v->y / TN_TRIANGLE_GRID + 0.5) * TN_TRIANGLE_GRID - (0.5 + TN_QUAD_EDGE_BIAS)};
}

// Where the edges cross a row. Each is followed downwards, so that its two triangles agree to the bit.
static inline box span_on_row(const tn_vec2 corners[3], int32_t y, box clip) {
    double left = INFINITY;
    double right = -INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        const tn_vec2 a = corners[i];
        const tn_vec2 b = corners[(i + 1) % 3];
        const tn_vec2 upper = a.y < b.y ? a : b;
        const tn_vec2 lower = a.y < b.y ? b : a;
        if (y < upper.y || y >= lower.y) continue;
        const double x = upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y);
        if (x < left) left = x;
        if (x > right) right = x;
    }
    if (left >= right || left >= clip.right || right <= clip.left) return (box){0};
    return (box){left > clip.left ? (int32_t)ceil(left) : clip.left, y,
                 right < clip.right ? (int32_t)ceil(right) : clip.right, y + 1};
}

// What is mixed from corner to corner.
enum { RED, GREEN, BLUE, ALPHA, ACROSS, DOWN, MIXED };

typedef struct slope {
    double first; // At the first corner.
    gradient gradient;
} slope;

// Returns false if the triangle has no area, or a corner that is not a number.
static inline bool find_slopes(const tn_triangle *t, const tn_vec2 corners[3], tn_color tint, slope *slopes) {
    const tn_vec2 second = tn_vec2_sub(corners[1], corners[0]);
    const tn_vec2 third = tn_vec2_sub(corners[2], corners[0]);
    const double area = second.x * third.y - second.y * third.x;
    if (!isnormal(area)) return false;
    double values[3][MIXED];
    for (uint32_t i = 0; i < 3; i++) {
        const tn_vertex *v = &t->corners[i];
        const double alpha = v->color.a * tint.a / (255.0 * 255 * 255);
        const double corner[MIXED] = {v->color.r * tint.r * alpha,
                                      v->color.g * tint.g * alpha,
                                      v->color.b * tint.b * alpha,
                                      255 * 255 * alpha,
                                      v->u,
                                      v->v};
        memcpy(values[i], corner, sizeof corner);
    }
    for (uint32_t i = 0; i < MIXED; i++) {
        const double to_second = (values[1][i] - values[0][i]) / area;
        const double to_third = (values[2][i] - values[0][i]) / area;
        slopes[i] =
            (slope){values[0][i],
                    {to_second * third.y - to_third * second.y, to_third * second.x - to_second * third.x}};
    }
    // Colours are those of the pixel's very centre, so that a fringe which ends there leaves no trace.
    for (slope *s = slopes; s <= &slopes[ALPHA]; s++)
        s->first -= TN_QUAD_EDGE_BIAS * (s->gradient.per_x + s->gradient.per_y);
    return true;
}

// Rounded down, from zero to `highest`. What is not a number gives zero.
static inline lanes whole_up_to(reals values, float highest) {
    return V(cvttps_epi32)(least(most(values, each_real(0)), each_real(highest)));
}

static inline lanes colors_of(const reals *mixed) {
    return whole_up_to(mixed[RED] + 0.5f, 255) | V(slli_epi32)(whole_up_to(mixed[GREEN] + 0.5f, 255), 8) |
           V(slli_epi32)(whole_up_to(mixed[BLUE] + 0.5f, 255), 16) |
           V(slli_epi32)(whole_up_to(mixed[ALPHA] + 0.5f, 255), 24);
}

static inline lanes texels_of(const texture *t, bool filtered, const reals *mixed) {
    const float middle = filtered ? 0.5f : 0;
    const lanes u = whole_up_to((mixed[ACROSS] - middle) * 65536.0f, (float)((t->width - 1) << 16));
    const lanes v = whole_up_to((mixed[DOWN] - middle + (filtered ? (float)TO_NEAREST_WEIGHT : 0)) * 65536.0f,
                                (float)((t->height - 1) << 16));
    if (!filtered) return gather(t->pixels, texel_offsets(t->width, u, v));
    taps at;
    find_taps(&at, t->width, u, v);
    return sample(t->pairs, &at, each_word(WHOLE_SAMPLE));
}

static inline void paint_triangle(const band *b, const tn_quad *q, uint32_t rows) {
    const tn_triangle *t = &b->triangles[q->triangle];
    const tn_vec2 corners[] = {corner_on_grid(&t->corners[0]), corner_on_grid(&t->corners[1]),
                               corner_on_grid(&t->corners[2])};
    slope slopes[MIXED];
    if (!find_slopes(t, corners, q->tint, slopes)) return;
    for (; rows; rows &= rows - 1) {
        const box span = span_on_row(corners, b->top + first_row(rows), b->clip);
        const tn_vec2 start = tn_vec2_sub((tn_vec2){span.left, span.top}, corners[0]);
        float firsts[MIXED];
        for (uint32_t i = 0; i < MIXED; i++) {
            firsts[i] = (float)(slopes[i].first + start.x * slopes[i].gradient.per_x +
                                start.y * slopes[i].gradient.per_y);
        }
        tn_color *target = band_row(b, first_row(rows));
        for (int32_t x = span.left; x < span.right; x += LANES) {
            const reals steps = counting_from(x - span.left);
            reals mixed[MIXED];
            for (uint32_t i = 0; i < MIXED; i++)
                mixed[i] = steps * (float)slopes[i].gradient.per_x + firsts[i];
            lanes pixels = colors_of(mixed);
            if (q->image.index)
                pixels = modulate(texels_of(&b->textures[q->image.index], is_filtered(q), mixed), pixels);
            blend_first(q->blend, b->end, target + x, pixels, span.right - x);
        }
    }
}
