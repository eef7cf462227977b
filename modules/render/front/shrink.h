// Makes an opaque bitmap smaller.
#pragma once

#include <tenon/image.h>

// The mean of the pixels from (left, top) up to (right, bottom).
static inline tn_color mean_of(const tn_bitmap *from, size_t left, size_t top, size_t right, size_t bottom) {
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    for (size_t y = top; y < bottom; y++) {
        const tn_color *row = from->pixels + y * from->width;
        for (size_t x = left; x < right; x++) {
            red += row[x].r;
            green += row[x].g;
            blue += row[x].b;
        }
    }
    const double share = 1 / (double)((right - left) * (bottom - top));
    return (tn_color){(uint8_t)((double)red * share + 0.5), (uint8_t)((double)green * share + 0.5),
                      (uint8_t)((double)blue * share + 0.5), 255};
}

// Neither side may grow.
static inline void shrink(const tn_bitmap *from, uint32_t width, uint32_t height, tn_color *to) {
    for (uint32_t y = 0; y < height; y++) {
        const uint32_t top = y * from->height / height;
        const uint32_t bottom = (y + 1) * from->height / height;
        for (uint32_t x = 0; x < width; x++) {
            *to++ = mean_of(from, x * from->width / width, top, (x + 1) * from->width / width, bottom);
        }
    }
}
