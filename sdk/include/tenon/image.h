// Pixels. The `data` of an asset of the kind "image" is a tn_bitmap.
#pragma once

#include <tenon/base.h>

enum { TN_MAX_IMAGE_SIDE = 8192 };

// Rows run from the top, with no padding. Alpha is straight.
typedef struct tn_bitmap {
    uint32_t width, height;
    const tn_color *pixels;
} tn_bitmap;

#define TN_PNG_ID "tn.png/1"

typedef struct tn_png_api {
    uint32_t size, reserved;
    bool (*write)(void *self, const tn_bitmap *bitmap, const char *path, tn_error *error);
} tn_png_api;
