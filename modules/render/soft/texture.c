// Prepares images for the rasterizer.
#include "texture.h"

static size_t pixel_count(const texture *t) { return (size_t)t->width * (size_t)t->height; }

// A run goes on into the next row, which can only make it look less uniform than it is.
static void find_runs(uint8_t *runs, const tn_color *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        runs[i] = (uint8_t)((pixels[i].a == 0 ? RUN_CLEAR : 0) | (pixels[i].a == 255 ? RUN_OPAQUE : 0));
    }
    for (size_t length = 1; length < 8; length *= 2) {
        for (size_t i = 0; i < count; i++) runs[i] &= runs[i + length];
    }
    for (size_t i = 0; i < count; i++) runs[i] |= (uint8_t)((runs[i] & runs[i + 8]) << RUN_OF_SIXTEEN);
}

tn_color *allocate_pixels(size_t count) {
    const size_t line = MAX_LANES * sizeof(tn_color);
    tn_color *pixels = tn_allocated(aligned_alloc(line, (count / MAX_LANES + 2) * line));
    memset(pixels + count, 0, line);
    return pixels;
}

texture texture_create(const tn_bitmap *bitmap) {
    texture t = {.width = (int32_t)bitmap->width, .height = (int32_t)bitmap->height};
    const size_t count = pixel_count(&t);
    tn_color *pixels = t.pixels = allocate_pixels(count);
    tn_premultiply_all(pixels, bitmap->pixels, count);
    t.runs = tn_alloc(count + MAX_LANES);
    find_runs(t.runs, pixels, count);
    for (size_t i = 0; i < count && !t.partly_opaque; i++) t.partly_opaque = pixels[i].a == 255;
    return t;
}

static uint8_t step_from(uint8_t distance, uint8_t neighbour) {
    return neighbour < distance ? (uint8_t)(neighbour + 1) : distance;
}

// Half of a distance transform: carries distances from the first pixel towards the last. `step` is 1 or -1.
static void sweep(uint8_t *first, ptrdiff_t width, ptrdiff_t height, ptrdiff_t step, bool diagonally) {
    for (ptrdiff_t y = 0; y < height; y++) {
        uint8_t distance = UINT8_MAX;
        for (ptrdiff_t x = 0; x < width; x++) {
            uint8_t *at = first + (y * width + x) * step;
            distance = step_from(*at, distance);
            if (distance > 1 && y > 0) {
                const uint8_t *last_row = at - width * step;
                distance = step_from(distance, *last_row);
                if (diagonally && x > 0) distance = step_from(distance, last_row[-step]);
                if (diagonally && x + 1 < width) distance = step_from(distance, last_row[step]);
            }
            *at = distance;
        }
    }
}

// For each pixel, the steps to the nearest whose alpha is not this one.
static uint8_t *distances_within(const texture *t, uint8_t alpha, bool diagonally) {
    const size_t count = pixel_count(t);
    uint8_t *distances = tn_alloc(count);
    for (size_t i = 0; i < count; i++) distances[i] = t->pixels[i].a == alpha ? UINT8_MAX : 0;
    sweep(distances, t->width, t->height, 1, diagonally);
    sweep(distances + count - 1, t->width, t->height, -1, diagonally);
    return distances;
}

static void pair_rows(texel_pair *pairs, const tn_color *upper, const tn_color *lower, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const tn_color a = upper[i];
        const tn_color b = lower[i];
        pairs[i] = (texel_pair){{{a.r, b.r}, {a.g, b.g}, {a.b, b.b}, {a.a, b.a}}};
    }
}

static void fill_pairs(const texture *t) {
    const size_t last_row = pixel_count(t) - (size_t)t->width;
    pair_rows(t->pairs, t->pixels, t->pixels + t->width, last_row);
    pair_rows(t->pairs + last_row, t->pixels + last_row, t->pixels + last_row, (size_t)t->width);
}

void texture_prepare_filter(texture *t) {
    t->pairs = tn_alloc((pixel_count(t) + 1) * sizeof *t->pairs);
    fill_pairs(t);
    t->clearances = t->drawn ? tn_alloc(pixel_count(t)) : distances_within(t, 0, false);
}

void texture_redraw(texture *t, const tn_bitmap *drawn) {
    if (!t->drawn || t->width != (int32_t)drawn->width || t->height != (int32_t)drawn->height) {
        texture_free(t);
        *t = (texture){(int32_t)drawn->width, (int32_t)drawn->height, .drawn = true};
        t->pixels = allocate_pixels(pixel_count(t));
        t->runs = tn_alloc(pixel_count(t) + MAX_LANES);
    }
    memcpy(t->pixels, drawn->pixels, pixel_count(t) * sizeof *t->pixels);
    if (t->pairs) fill_pairs(t);
}

void texture_prepare_cull(texture *t) { t->depths = distances_within(t, 255, true); }

void texture_free(texture *t) {
    free(t->pixels);
    free(t->runs);
    free(t->pairs);
    free(t->clearances);
    free(t->depths);
    *t = (texture){0};
}
