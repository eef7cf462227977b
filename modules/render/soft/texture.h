// An image as the rasterizer reads it.
#pragma once

#include <tenon/render_backend.h>

enum { MAX_LANES = 16 }; // The most pixels that any path works on at once.

// What holds for all eight pixels that start at one, and shifted left by RUN_OF_SIXTEEN, for all sixteen.
enum { RUN_CLEAR = 1 << 0, RUN_OPAQUE = 1 << 1, RUN_OF_SIXTEEN = 2 };

// Each channel of a pixel, beside that of the pixel below. Two in a row are all that a linear filter reads.
typedef struct texel_pair {
    uint8_t channels[4][2];
} texel_pair;

// Each array has an item for each pixel, and spare ones after them so that no read needs a test.
typedef struct texture {
    int32_t width, height; // Zero when the image is not set.
    tn_color *pixels;      // Premultiplied.
    uint8_t *runs;
    bool partly_opaque;
    bool drawn; // It changes too often for a survey to pay, so no pixel is known to be clear or opaque.

    // From texture_prepare_filter.
    texel_pair *pairs;
    uint8_t *clearances; // Level and upright steps to the nearest pixel that is not clear, up to 255.

    // From texture_prepare_cull.
    uint8_t *depths; // Steps to the nearest pixel that is not opaque, up to 255. A diagonal counts as one.
} texture;

// On a cache line, so that the vectors of the usual rows do not straddle two. Release them with free.
tn_color *allocate_pixels(size_t count);

texture texture_create(const tn_bitmap *bitmap);
void texture_free(texture *t);

// Takes premultiplied pixels. While their size stays the same, nothing is allocated.
void texture_redraw(texture *t, const tn_bitmap *drawn);

// Many images never need these, so each is called once, when one first does.
void texture_prepare_filter(texture *t);
void texture_prepare_cull(texture *t);
