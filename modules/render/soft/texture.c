// Prepares images for the rasterizer.
#include "texture.h"

static uint8_t step_from(uint8_t depth, uint8_t neighbour) {
    return neighbour < depth ? (uint8_t)(neighbour + 1) : depth;
}

// Half of a distance transform: carries depths from the first pixel towards the last. `step` is 1 or -1.
static void sweep(uint8_t *first, ptrdiff_t width, ptrdiff_t height, ptrdiff_t step) {
    for (ptrdiff_t y = 0; y < height; y++) {
        uint8_t depth = UINT8_MAX;
        for (ptrdiff_t x = 0; x < width; x++) {
            uint8_t *at = first + (y * width + x) * step;
            depth = step_from(*at, depth);
            if (depth > 1 && y > 0) {
                const uint8_t *last_row = at - width * step;
                depth = step_from(depth, *last_row);
                if (x > 0) depth = step_from(depth, last_row[-step]);
                if (x + 1 < width) depth = step_from(depth, last_row[step]);
            }
            *at = depth;
        }
    }
}

texture texture_create(const tn_bitmap *bitmap) {
    const size_t count = (size_t)bitmap->width * bitmap->height;
    const texture t = {
        .pixels = tn_alloc((count + bitmap->width + MAX_LANES) * sizeof(tn_color)),
        .depths = tn_alloc(count),
        .width = (int32_t)bitmap->width,
        .height = (int32_t)bitmap->height,
    };
    for (size_t i = 0; i < count; i++) {
        t.pixels[i] = tn_premultiply(bitmap->pixels[i]);
        t.depths[i] = bitmap->pixels[i].a == 255 ? UINT8_MAX : 0;
    }
    sweep(t.depths, t.width, t.height, 1);
    sweep(t.depths + count - 1, t.width, t.height, -1);
    return t;
}

void texture_free(texture *t) {
    free(t->pixels);
    free(t->depths);
    *t = (texture){0};
}
