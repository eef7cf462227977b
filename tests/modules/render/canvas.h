// A render backend driven directly, with random things for it to draw and a plain reference to hold it to.
#pragma once

#include <support/game.h>
#include <support/suite.h>
#include <tenon/render_backend.h>

// Neither is a multiple of anything that a backend works in.
enum { WIDTH = 211, HEIGHT = 139, IMAGE_COUNT = 6 };

typedef struct picture {
    tn_color pixels[HEIGHT][WIDTH];
} picture;

typedef struct canvas {
    game *game;
    const tn_slot *backend;
    tn_bitmap images[1 + IMAGE_COUNT]; // By handle: noise, and opaque blobs with soft edges.
} canvas;

// Starts a game with these flags, and gives its backend the images, which depend only on the seed.
canvas canvas_open(const char *flags, int seed);
void canvas_close(canvas *c);

// Swaps the backend, and gives the new one the images.
void canvas_use(canvas *c, const char *backend);

static inline const tn_render_backend_api *canvas_api(const canvas *c) { return c->backend->api; }

void canvas_set(const canvas *c, uint32_t handle, tn_bitmap bitmap);
void canvas_draw_passes(const canvas *c, const tn_pass *passes, uint32_t count, picture *drawn);

// Over the whole frame, on BACKDROP.
#define BACKDROP ((tn_color){40, 80, 120, 255})
tn_pass whole_pass(const tn_quad *quads, uint32_t count);
void canvas_draw(const canvas *c, const tn_quad *quads, uint32_t count, picture *drawn);

// What canvas_draw should give, a pixel at a time in doubles.
void draw_reference(const canvas *c, const tn_quad *quads, uint32_t count, picture *drawn);

// An image at its own size.
tn_quad sprite_at(float left, float top, uint32_t handle, uint32_t width, uint32_t height);

// Sprites and shapes of every sort, some of them partly off the frame.
void random_quads(const canvas *c, dice *d, tn_quad *quads, uint32_t count);

// How many pixels have a channel that is more than `tolerance` away.
uint32_t count_differing(const tn_color *a, const tn_color *b, uint32_t pixels, int tolerance);

static inline uint32_t pictures_differ(const picture *a, const picture *b, int tolerance) {
    return count_differing((const tn_color *)a, (const tn_color *)b, WIDTH * HEIGHT, tolerance);
}

#define assert_pixel(drawn, x, y, ...) \
    ck_assert_mem_eq(&(drawn).pixels[y][x], ((const tn_color[]){__VA_ARGS__}), sizeof(tn_color))
#define assert_identical(a, b) ck_assert_uint_eq(pictures_differ(&(a), &(b), 0), 0)
#define assert_alike(a, b) ck_assert_uint_le(pictures_differ(&(a), &(b), 2), (WIDTH * HEIGHT) / 200)
