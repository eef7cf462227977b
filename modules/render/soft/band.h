// A band of rows, which one thread draws. The code that does so is compiled once for each instruction
// set, and every such path gives the same bytes.
#pragma once

#include "texture.h"

#include <math.h>

enum { BAND_HEIGHT = 32 }; // So that a uint32_t has a bit for each row.

// Pixels from `left` and `top`, up to but not including `right` and `bottom`.
typedef struct box {
    int32_t left, top, right, bottom;
} box;

static inline int32_t at_least(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t at_most(int32_t a, int32_t b) { return a < b ? a : b; }

static inline box overlap(box a, box b) {
    return (box){at_least(a.left, b.left), at_least(a.top, b.top), at_most(a.right, b.right),
                 at_most(a.bottom, b.bottom)};
}

static inline bool is_empty(box b) { return b.left >= b.right || b.top >= b.bottom; }

// A quarter of a quad's area, negative if it is mirrored.
static inline double quarter_area(const tn_quad *q) {
    return (double)q->right_x * q->down_y - (double)q->right_y * q->down_x;
}

// Whether each pixel of the part falls exactly on one of the frame.
static inline bool is_aligned(const tn_quad *q) {
    const float left = q->x - q->right_x;
    const float top = q->y - q->down_y;
    return q->right_y == 0 && q->down_x == 0 && 2 * q->right_x == (float)q->part.width &&
           2 * q->down_y == (float)q->part.height && left == (float)(int32_t)left &&
           top == (float)(int32_t)top;
}

// Whether it is a sprite that is blended in the usual way.
static inline bool is_plain(const tn_quad *q) {
    return q->image.index && !q->blend && !(q->flags & (TN_QUAD_SILHOUETTE | TN_QUAD_TRIANGLE));
}

// Whether a quad with an image mixes its pixels.
static inline bool is_filtered(const tn_quad *q) {
    return !(q->flags & TN_QUAD_NEAREST) && (q->flags & TN_QUAD_TRIANGLE || !is_aligned(q));
}

// For a box that is not empty and lies in one band: a bit for each of its rows, from the band's top.
static inline uint32_t rows_of(box area) {
    return UINT32_MAX >> (BAND_HEIGHT - (area.bottom - area.top)) << ((uint32_t)area.top % BAND_HEIGHT);
}

// Whether it may have pixels that replace what is behind them outright.
static inline bool can_hide(const texture *textures, const tn_quad *q) {
    return is_plain(q) && q->tint.a == 255 && textures[q->image.index].partly_opaque;
}

// A band's quads lie far apart in memory.
static inline void prefetch_quad(const tn_quad *q) {
    __builtin_prefetch(q);
    __builtin_prefetch(&q->tint);
}

// The share of one quad that falls in a band.
typedef struct piece {
    uint32_t quad;
    uint32_t rows;       // Those that are worth drawing.
    int32_t left, right; // The columns that it may touch.
} piece;

typedef struct band {
    tn_color *pixels;    // Row `top` of the frame, and those after it.
    const tn_color *end; // Where the next band, and so another thread's memory, begins.
    ptrdiff_t width;
    int32_t top;
    box clip;
    box filled; // With the background, first. It may be empty.
    tn_color background;
    const texture *textures;
    const tn_triangle *triangles;
    const tn_quad *quads; // None that has a piece is one that a backend skips.
    piece *pieces;        // From back to front.
    uint32_t piece_count;
} band;

// Takes from each piece the rows that are hidden behind opaque ones. `scratch` has room for MAX_LANES more
// than the frame's width. [any thread]
typedef void band_culler(const band *b, uint32_t *scratch);
band_culler cull_portable, cull_avx2, cull_avx512;

// [any thread]
typedef void band_painter(const band *b);
band_painter paint_portable, paint_avx2, paint_avx512;
