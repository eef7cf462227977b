// A game whose render backend is driven directly, through the conformance kit's easel.
#pragma once

#include "../../../sdk/conformance/render_easel.h"

#include <support/game.h>
#include <support/suite.h>

typedef struct canvas {
    game *game;
    easel *easel;
} canvas;

// Starts a game with these flags, and gives its backend the images, which depend only on the seed.
canvas canvas_open(const char *flags, int seed);
void canvas_close(canvas *c);

// Swaps the backend, and gives the new one the images.
void canvas_use(const canvas *c, const char *backend);

#define assert_pixel(drawn, x, y, ...) \
    ck_assert_mem_eq(&(drawn).pixels[y][x], ((const tn_color[]){__VA_ARGS__}), sizeof(tn_color))
#define assert_identical(a, b) ck_assert_uint_eq(pictures_differ(&(a), &(b), 0), 0)
#define assert_alike(a, b) ck_assert_uint_le(pictures_differ(&(a), &(b), 2), MAY_DIFFER)
