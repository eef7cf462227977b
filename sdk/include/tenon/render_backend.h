// What a render backend does: keep copies of images, and draw arrays of quads in order, to the frame or
// to an image.
//
// The render service is its only caller, and has done the culling, the sorting and the text. A backend
// is a cache: after `start` it holds no images, and is given them again. Any two backends draw the same
// picture, with 99.5% of pixels within 2/255.
#pragma once

#include <assert.h>
#include <tenon/image.h>
#include <tenon/module.h>

#define TN_RENDER_BACKEND_ID "tn.render-backend/1"

// Chosen by the caller, counting up from 1, so that a backend can index an array with it.
typedef struct tn_image {
    uint16_t index;
} tn_image;

enum { TN_SPARE_IMAGES = 15 }; // The service leaves the first handles to the conformance kit.

enum { TN_MAX_QUAD_REACH = 1 << 24 }; // In pixels, for each of a quad's coordinates.

// Pixel centres are tested this far to the right and down, so that every backend counts one that lies
// exactly on a top or left edge as inside.
#define TN_QUAD_EDGE_BIAS (1.0f / 256)

enum {
    TN_QUAD_NEAREST = 1 << 0,    // Shows the image's pixel that lies under the tested point, and no mix.
    TN_QUAD_SILHOUETTE = 1 << 1, // Takes the image to be white, and keeps its alpha. Not for a triangle.
    TN_QUAD_TRIANGLE = 1 << 2,   // Stands for one of the frame's triangles, and is an upright box around it.
};

// It covers the pixels whose centres it holds once its corners are rounded to TN_TRIANGLE_GRID, so that two
// which share an edge neither overlap nor leave a gap. Colours are premultiplied, and then mixed across it.
typedef struct tn_triangle {
    tn_vertex corners[3];
} tn_triangle;

#define TN_TRIANGLE_GRID (1.0f / 16)

// A parallelogram, in pixels from the top left of the frame. It covers the pixels whose centres it holds,
// and is blended over what is there. It is skipped if it has no area, if a coordinate is out of reach or
// not a number, or if its part is empty or leaves its image.
typedef struct tn_quad {
    float x, y;             // Its centre.
    float right_x, right_y; // From the centre to the middle of the picture's right edge.
    float down_x, down_y;   // From the centre to the middle of the picture's bottom edge.
    union {
        // With an image: the part to show, in its pixels. Nothing outside it is ever sampled.
        struct {
            uint16_t x, y, width, height;
        } part;
        // With none: a box with smooth edges and round corners, which also makes discs, rings and lines.
        // Its axes are at right angles, and its edge may tint one pixel beyond them.
        struct {
            float corner; // Radius in pixels, held to half of the shorter side.
            float stroke; // Width of an outline inside the edge, in pixels. Zero fills it.
        } shape;
        // With TN_QUAD_TRIANGLE: its index. It is skipped if there is none such.
        uint32_t triangle;
    };
    tn_image image;
    uint8_t blend; // A tn_blend.
    uint8_t flags;
    tn_color tint; // Multiplies the image.
} tn_quad;

static_assert(sizeof(tn_quad) == 40, "frozen for this major version");

// Backends filter and blend colours that have been multiplied by their alpha. For each channel, `front`
// with an alpha of `a` leaves this of `back`:
//
//     normal   front + back * (1 - a)        multiply   back * (1 - a + front)
//     add      front + back, alpha as it is  screen     front + back * (1 - front)
static inline tn_color tn_premultiply(tn_color c) {
    return (tn_color){(uint8_t)((c.r * c.a + 127) / 255), (uint8_t)((c.g * c.a + 127) / 255),
                      (uint8_t)((c.b * c.a + 127) / 255), c.a};
}

// The same for an image, most of which is opaque and so needs only copying.
static inline void tn_premultiply_all(tn_color *to, const tn_color *from, size_t count) {
    enum { RUN = 16 };
    memcpy(to, from, count * sizeof *to);
    for (size_t first = 0; first < count; first += RUN) {
        const size_t end = count - first < RUN ? count : first + RUN;
        uint8_t alpha = 255;
        for (size_t i = first; i < end; i++) alpha &= to[i].a;
        for (size_t i = first; alpha != 255 && i < end; i++) to[i] = tn_premultiply(to[i]);
    }
}

typedef struct tn_pass {
    tn_rect viewport;    // Nothing is drawn outside it. It lies within the frame.
    tn_color background; // Fills the viewport first, as an opaque colour, unless its alpha is zero.
    uint32_t quad_count;
    const tn_quad *quads; // From back to front.
} tn_pass;

// Passes are drawn in order, and the first fills the frame with its background.
typedef struct tn_frame {
    uint32_t width, height;
    const tn_pass *passes;
    uint64_t pass_count;
    const tn_triangle *triangles;
    uint32_t triangle_count;

    // If it is not zero, what is drawn replaces that image, and the last frame stays as it was. The first
    // background keeps its alpha, and quads that show the image see the old one.
    tn_image target;
} tn_frame;

typedef struct tn_render_backend_api {
    uint32_t size, reserved;

    // Copies the pixels, in place of any that the handle had.
    bool (*set_image)(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error);
    void (*drop_image)(void *self, tn_image image);

    // Draws off screen. A quad whose image is not set is skipped.
    void (*draw)(void *self, const tn_frame *frame);

    // Puts the last frame in the window.
    void (*show)(void *self);

    // The last frame, opaque. Valid until the next call to this backend.
    tn_bitmap (*read)(void *self);
} tn_render_backend_api;
