// An image as the rasterizer reads it.
#pragma once

#include <tenon/render_backend.h>

enum { MAX_LANES = 8 }; // The most pixels that any path works on at once.

typedef struct texture {
    // Premultiplied, and followed by a spare row and MAX_LANES spare pixels, so that no read needs a test.
    tn_color *pixels;
    // For each pixel, the steps to the nearest that is not opaque, up to 255. A diagonal step counts as one.
    uint8_t *depths;
    int32_t width, height; // Zero when the image is not set.
} texture;

texture texture_create(const tn_bitmap *bitmap);
void texture_free(texture *t);
