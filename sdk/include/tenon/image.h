// Pixels. The `data` of an asset of the kind "image" is a tn_bitmap.
#pragma once

#include <tenon/base.h>

enum { TN_MAX_IMAGE_SIDE = 8192 };

static inline bool tn_check_image_size(uint32_t width, uint32_t height, tn_error *error) {
    if (width >= 1 && height >= 1 && width <= TN_MAX_IMAGE_SIDE && height <= TN_MAX_IMAGE_SIDE) return true;
    return tn_fail(error, TN_ERROR_LIMIT, "the image is %ux%u pixels; each side must be from 1 to %d", width,
                   height, TN_MAX_IMAGE_SIDE);
}

// Rows run from the top, with no padding. Alpha is straight.
typedef struct tn_bitmap {
    uint32_t width, height;
    const tn_color *pixels;
} tn_bitmap;

// How a colour meets what is behind it. Each is weakened by the colour's alpha.
typedef enum tn_blend {
    TN_BLEND_NORMAL = 0,   // Covers it.
    TN_BLEND_ADD = 1,      // Adds light: fire, lasers.
    TN_BLEND_MULTIPLY = 2, // Darkens it: shadows, night.
    TN_BLEND_SCREEN = 3,   // Lightens it, but never past white: fog, glow.
} tn_blend;

// A triangle's corner.
typedef struct tn_vertex {
    float x, y;
    float u, v;     // In the pixels of the triangle's image, from its top left corner.
    tn_color color; // Multiplies the image.
} tn_vertex;

// In pixels.
typedef struct tn_rect {
    int32_t x, y, width, height;
} tn_rect;

#define TN_PNG_ID "tn.png/1"

typedef struct tn_png_api {
    uint32_t size, reserved;
    bool (*write)(void *self, const tn_bitmap *bitmap, const char *path, tn_error *error);

    // The same in memory. Release either result with free. [any thread]
    void *(*encode)(void *self, const tn_bitmap *bitmap, size_t *size, tn_error *error);
    tn_bitmap *(*decode)(void *self, const void *bytes, size_t size, tn_error *error);
} tn_png_api;
