// What the ways to draw a quad share. Each works in whole vectors, and so runs past the end of a span, where
// it blends nothing over what is there.
#pragma once

#include "lanes.h"

static inline tn_color *band_row(const band *b, int32_t row) { return b->pixels + row * b->width; }

static inline void blend(uint8_t mode, tn_color *target, lanes pixels) {
    store(target, combine(mode, pixels, load(target)));
}

// Even an unchanged pixel must not be written into the next band.
static inline __attribute__((cold)) void blend_up_to(uint8_t mode, const tn_color *end, tn_color *target,
                                                     lanes pixels) {
    tn_color copy[LANES] = {0};
    const size_t size = (size_t)(end - target) * sizeof *target;
    memcpy(copy, target, size);
    blend(mode, copy, pixels);
    memcpy(target, copy, size);
}

// Blends the first `count` pixels, or all if there are fewer lanes.
static inline __attribute__((always_inline)) void blend_first(uint8_t mode, const tn_color *end,
                                                              tn_color *target, lanes pixels, int32_t count) {
    if (end - target >= LANES) blend(mode, target, pixels & first_lanes(count));
    else blend_up_to(mode, end, target, pixels & first_lanes(count));
}

// A tint, premultiplied.
typedef struct factors {
    int16_t r, g, b, a;
} factors;

// `whole` is the factor that stands for one.
static inline int16_t factor(int32_t value, int32_t alpha, int32_t whole) {
    return (int16_t)(((uint32_t)(value * alpha * whole) + 255 * 255 / 2) / (255 * 255));
}

static inline factors tint_factors(tn_color c, int32_t whole) {
    return (factors){factor(c.r, c.a, whole), factor(c.g, c.a, whole), factor(c.b, c.a, whole),
                     factor(255, c.a, whole)};
}
