// A render backend driven directly, with random things for it to draw and a plain reference to hold it to.
#pragma once

#include <tenon/render_backend.h>

// Neither is a multiple of anything that a backend works in.
enum { WIDTH = 211, HEIGHT = 139 };
enum { IMAGE_COUNT = 6, IMAGE_SIDE = 60, TRIANGLE_COUNT = 64 };

#define BACKDROP ((tn_color){40, 80, 120, 255})

typedef struct picture {
    tn_color pixels[HEIGHT][WIDTH];
} picture;

typedef struct sample_image {
    uint32_t width, height;
    tn_color pixels[IMAGE_SIDE * IMAGE_SIDE];
} sample_image;

typedef struct easel {
    const tn_slot *backend;
    uint64_t seed;                         // For `chance`.
    sample_image images[1 + IMAGE_COUNT];  // By handle: noise, and opaque blobs with soft edges.
    tn_triangle triangles[TRIANGLE_COUNT]; // Of every frame.
} easel;

// Makes the images and the triangles from the seed, and sends the images.
void easel_open(easel *e, const tn_slot *backend, uint64_t seed);
void easel_send_images(const easel *e);

static inline const tn_render_backend_api *easel_api(const easel *e) { return e->backend->api; }

bool easel_set(const easel *e, uint16_t handle, tn_bitmap bitmap);
void easel_drop(const easel *e, uint16_t handle);

// The picture is all zeroes if the backend gives a frame of another size.
void easel_read(const easel *e, picture *drawn);
void easel_draw_passes(const easel *e, const tn_pass *passes, uint32_t count, picture *drawn);

// Over the whole frame, on BACKDROP.
tn_pass whole_pass(const tn_quad *quads, uint32_t count);
void easel_draw(const easel *e, const tn_quad *quads, uint32_t count, picture *drawn);

// What easel_draw should give, a pixel at a time in doubles.
void draw_reference(const easel *e, const tn_quad *quads, uint32_t count, picture *drawn);

// An image at its own size.
tn_quad sprite_at(float left, float top, uint16_t handle, uint32_t width, uint32_t height);

// Stands for one of the easel's triangles.
tn_quad triangle_quad(const easel *e, uint32_t index);

// Sprites, shapes and triangles of every sort, some of them partly off the frame.
void random_quads(easel *e, tn_quad *quads, uint32_t count);

// How many pixels have a channel that is more than `tolerance` away.
uint32_t count_differing(const tn_color *a, const tn_color *b, uint32_t pixels, int tolerance);

static inline uint32_t pictures_differ(const picture *a, const picture *b, int tolerance) {
    return count_differing((const tn_color *)a, (const tn_color *)b, WIDTH * HEIGHT, tolerance);
}

enum { MAY_DIFFER = WIDTH * HEIGHT / 200 }; // Pixels, by more than 2, in pictures that are alike.
