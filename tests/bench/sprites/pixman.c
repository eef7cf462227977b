// pixman, which has no threads of its own: it is given bands of rows on the engine's.
#include "workload.h"

#include <pixman.h>
#include <tenon/render_backend.h>

enum { BAND_HEIGHT = 120, BAND_COUNT = FRAME_HEIGHT / BAND_HEIGHT };

typedef struct placed {
    int32_t x, y, width, height;
    pixman_transform_t to_image; // From the top left of those bounds.
    pixman_image_t *tint;        // NULL for white.
    bool filtered;
} placed;

// pixman's images are not to be shared between threads.
typedef struct band {
    pixman_image_t *target, *disc, *disc_as_mask, *tinted;
    TN_ARRAY(placed) discs;
} band;

typedef struct painter {
    const tn_host *host;
    band bands[BAND_COUNT];
    uint32_t image[DISC_SIDE * DISC_SIDE];
    uint32_t frame[FRAME_WIDTH * FRAME_HEIGHT];
} painter;

static pixman_color_t wide_color(tn_color straight) {
    const tn_color c = tn_premultiply(straight);
    return (pixman_color_t){(uint16_t)(c.r * 257), (uint16_t)(c.g * 257), (uint16_t)(c.b * 257),
                            (uint16_t)(c.a * 257)};
}

static placed place(const disc *d) {
    const tn_vec2 center = disc_center(d);
    const tn_vec2 axis = disc_axis(d);
    const double radius = d->at.scale.x * DISC_SIDE / 2; // The corners are clear, so pixman is spared them.
    placed p = {.x = (int32_t)floor(center.x - radius), .y = (int32_t)floor(center.y - radius)};
    p.width = (int32_t)ceil(center.x + radius) - p.x;
    p.height = (int32_t)ceil(center.y + radius) - p.y;
    p.filtered = !is_snapped(d);

    const tn_vec2 step = tn_vec2_scale(axis, DISC_SIDE / 2.0 / tn_vec2_dot(axis, axis));
    const tn_vec2 corner = {p.x - center.x, p.y - center.y};
    const struct pixman_f_transform to_image = {{
        {step.x, step.y, DISC_SIDE / 2.0 + step.x * corner.x + step.y * corner.y},
        {-step.y, step.x, DISC_SIDE / 2.0 - step.y * corner.x + step.x * corner.y},
        {0, 0, 1},
    }};
    pixman_transform_from_pixman_f_transform(&p.to_image, &to_image);
    return p;
}

static pixman_image_t *disc_image(uint32_t *pixels) {
    pixman_image_t *image =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, DISC_SIDE, DISC_SIDE, pixels, DISC_SIDE * 4);
    pixman_image_set_filter(image, PIXMAN_FILTER_BILINEAR, NULL, 0);
    return image;
}

static void *open_pixman(const workload *w, const tn_host *host) {
    painter *p = tn_alloc(sizeof *p);
    p->host = host;
    for (uint32_t i = 0; i < TN_COUNT(p->image); i++) {
        const tn_color c = tn_premultiply(w->image[i]);
        p->image[i] = (uint32_t)c.a << 24 | (uint32_t)c.r << 16 | (uint32_t)c.g << 8 | c.b;
    }
    for (int32_t i = 0; i < BAND_COUNT; i++) {
        band *b = &p->bands[i];
        b->target = pixman_image_create_bits(PIXMAN_a8r8g8b8, FRAME_WIDTH, BAND_HEIGHT,
                                             p->frame + i * BAND_HEIGHT * FRAME_WIDTH, FRAME_WIDTH * 4);
        b->disc = disc_image(p->image);
        b->disc_as_mask = disc_image(p->image);
        b->tinted = disc_image(NULL);
        pixman_image_set_component_alpha(b->disc_as_mask, true);
        for (const disc *d = w->discs; d != w->discs + w->count; d++) {
            placed at = place(d);
            at.y -= i * BAND_HEIGHT;
            if (at.y + at.height <= 0 || at.y >= BAND_HEIGHT) continue;
            const pixman_color_t tint = wide_color(d->tint);
            const bool white = (d->tint.r & d->tint.g & d->tint.b & d->tint.a) == 255;
            at.tint = white ? NULL : pixman_image_create_solid_fill(&tint);
            TN_APPEND(&b->discs, at);
        }
    }
    return p;
}

// A tint is applied to the small image first, by an operator for which pixman has SIMD code.
static pixman_image_t *tinted_disc(const band *b, pixman_image_t *tint) {
    memset(pixman_image_get_data(b->tinted), 0, sizeof(uint32_t) * DISC_SIDE * DISC_SIDE);
    pixman_image_composite32(PIXMAN_OP_ADD, tint, b->disc_as_mask, b->tinted, 0, 0, 0, 0, 0, 0, DISC_SIDE,
                             DISC_SIDE);
    return b->tinted;
}

static void draw_band(void *context, uint32_t index, uint32_t thread) {
    (void)thread;
    const band *b = &((painter *)context)->bands[index];
    const pixman_color_t background = wide_color(BACKGROUND);
    pixman_image_fill_boxes(PIXMAN_OP_SRC, b->target, &background, 1,
                            &(pixman_box32_t){0, 0, FRAME_WIDTH, BAND_HEIGHT});
    for (const placed *d = b->discs.items; d != b->discs.items + b->discs.count; d++) {
        pixman_image_t *source = d->tint ? tinted_disc(b, d->tint) : b->disc;
        pixman_image_set_transform(source, d->filtered ? &d->to_image : NULL);
        pixman_image_composite32(PIXMAN_OP_OVER, source, NULL, b->target, 0, 0, 0, 0, d->x, d->y, d->width,
                                 d->height);
    }
}

static void draw_pixman(void *self) { tn_parallel(((painter *)self)->host, draw_band, self, BAND_COUNT); }

static void read_pixman(void *self, tn_color *frame) {
    const painter *p = self;
    for (uint32_t i = 0; i < TN_COUNT(p->frame); i++) {
        const uint32_t argb = p->frame[i];
        frame[i] = (tn_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, 255};
    }
}

static void close_pixman(void *self) {
    painter *p = self;
    for (band *b = p->bands; b != p->bands + BAND_COUNT; b++) {
        for (uint32_t i = 0; i < b->discs.count; i++) {
            if (b->discs.items[i].tint) pixman_image_unref(b->discs.items[i].tint);
        }
        free(b->discs.items);
        pixman_image_unref(b->target);
        pixman_image_unref(b->disc);
        pixman_image_unref(b->disc_as_mask);
        pixman_image_unref(b->tinted);
    }
    free(p);
}

const peer pixman_peer = {"pixman", open_pixman, draw_pixman, read_pixman, close_pixman};
