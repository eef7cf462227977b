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

#define TN_PNG_ID "tn.png/1"

typedef struct tn_png_api {
    uint32_t size, reserved;
    bool (*write)(void *self, const tn_bitmap *bitmap, const char *path, tn_error *error);

    // The same in memory. Release either result with free. [any thread]
    void *(*encode)(void *self, const tn_bitmap *bitmap, size_t *size, tn_error *error);
    tn_bitmap *(*decode)(void *self, const void *bytes, size_t size, tn_error *error);
} tn_png_api;
