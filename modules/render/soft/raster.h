// Drawing quads into a band of rows. raster.c is compiled once for each instruction set, and every build
// of it gives the same bytes.
#pragma once

#include <tenon/render_backend.h>

enum {
    BAND_HEIGHT = 32,
    LANES = 8, // Pixels worked on at once. As many may be touched past the end of a row.
};

// Premultiplied, and followed by a spare row and LANES spare pixels, so that no read needs a test.
typedef struct texture {
    tn_color *pixels;
    int32_t width, height; // Zero when the image is not set.
} texture;

// Pixels from `left` and `top`, up to but not including `right` and `bottom`.
typedef struct box {
    int32_t left, top, right, bottom;
} box;

typedef struct band {
    tn_color *pixels; // Row `top` of the frame, and those after it.
    ptrdiff_t stride; // In pixels: at least LANES more than the frame's width.
    int32_t top;
    box clip;
    const texture *textures; // By handle.
} band;

static inline tn_color *band_row(const band *b, int32_t y) { return b->pixels + (y - b->top) * b->stride; }

// Draws quads, none of which may be one that a backend skips, up to a NULL.
// Returns the entry after the NULL. [any thread]
typedef const tn_quad *const *rasterizer(const band *b, const tn_quad *const *quads);

rasterizer raster_portable, raster_avx2;
