// Drives a render backend, and makes random things for it to draw.
#include "render_easel.h"

#include "kit.h"

#include <tenon/transform.h>

static uint32_t below(easel *e, uint32_t limit) { return (uint32_t)(chance(&e->seed) * limit); }
static double between(easel *e, double low, double high) { return low + chance(&e->seed) * (high - low); }

static tn_color random_color(easel *e) {
    tn_color color;
    color.r = (uint8_t)below(e, 256);
    color.g = (uint8_t)below(e, 256);
    color.b = (uint8_t)below(e, 256);
    color.a = below(e, 2) ? 255 : (uint8_t)below(e, 256);
    return color;
}

static void paint_image(easel *e, sample_image *image, bool blob) {
    const uint32_t width = image->width = 1 + below(e, IMAGE_SIDE);
    const uint32_t height = image->height = 1 + below(e, IMAGE_SIDE);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            tn_color *pixel = &image->pixels[y * width + x];
            *pixel = random_color(e);
            const double inside = 1.1 - hypot((2.0 * x + 1) / width - 1, (2.0 * y + 1) / height - 1);
            if (blob) pixel->a = (uint8_t)(255 * fmin(fmax(6 * inside, 0), 1));
        }
    }
}

static void scatter_corners(easel *e, tn_triangle *t) {
    const double x = between(e, 0, WIDTH);
    const double y = between(e, 0, HEIGHT);
    for (tn_vertex *v = t->corners; v != t->corners + 3; v++) {
        v->x = (float)between(e, x - 40, x + 40);
        v->y = (float)between(e, y - 40, y + 40);
        v->u = (float)between(e, -5, 30);
        v->v = (float)between(e, -5, 30);
        v->color = random_color(e);
    }
}

void easel_open(easel *e, const tn_slot *backend, uint64_t seed) {
    e->backend = backend;
    e->seed = seed;
    for (uint32_t i = 1; i <= IMAGE_COUNT; i++) paint_image(e, &e->images[i], i > 2);
    for (uint32_t i = 0; i < TRIANGLE_COUNT; i++) scatter_corners(e, &e->triangles[i]);
    easel_send_images(e);
}

void easel_send_images(const easel *e) {
    for (uint16_t i = 1; i <= (uint16_t)IMAGE_COUNT; i++) {
        easel_set(e, i, (tn_bitmap){e->images[i].width, e->images[i].height, e->images[i].pixels});
    }
}

bool easel_set(const easel *e, uint16_t handle, tn_bitmap bitmap) {
    tn_error error;
    return easel_api(e)->set_image(e->backend->self, (tn_image){handle}, &bitmap, &error);
}

void easel_drop(const easel *e, uint16_t handle) {
    easel_api(e)->drop_image(e->backend->self, (tn_image){handle});
}

void easel_read(const easel *e, picture *drawn) {
    const tn_bitmap frame = easel_api(e)->read(e->backend->self);
    if (frame.width == WIDTH && frame.height == HEIGHT) memcpy(drawn, frame.pixels, sizeof *drawn);
    else memset(drawn, 0, sizeof *drawn);
}

void easel_draw_passes(const easel *e, const tn_pass *passes, uint32_t count, picture *drawn) {
    const tn_frame frame = {WIDTH, HEIGHT, passes, count, e->triangles, .triangle_count = TRIANGLE_COUNT};
    easel_api(e)->draw(e->backend->self, &frame);
    easel_read(e, drawn);
}

tn_pass whole_pass(const tn_quad *quads, uint32_t count) {
    return (tn_pass){{0, 0, WIDTH, HEIGHT}, BACKDROP, count, quads};
}

void easel_draw(const easel *e, const tn_quad *quads, uint32_t count, picture *drawn) {
    const tn_pass pass = whole_pass(quads, count);
    easel_draw_passes(e, &pass, 1, drawn);
}

tn_quad sprite_at(float left, float top, uint16_t handle, uint32_t width, uint32_t height) {
    return (tn_quad){
        .x = left + (float)width / 2,
        .y = top + (float)height / 2,
        .right_x = (float)width / 2,
        .down_y = (float)height / 2,
        .part = {0, 0, (uint16_t)width, (uint16_t)height},
        .image = {handle},
        .tint = {255, 255, 255, 255},
    };
}

tn_quad triangle_quad(const easel *e, uint32_t index) {
    const tn_vertex *c = e->triangles[index].corners;
    const float left = fminf(fminf(c[0].x, c[1].x), c[2].x);
    const float top = fminf(fminf(c[0].y, c[1].y), c[2].y);
    const float across = (fmaxf(fmaxf(c[0].x, c[1].x), c[2].x) - left) / 2;
    const float down = (fmaxf(fmaxf(c[0].y, c[1].y), c[2].y) - top) / 2;
    return (tn_quad){left + across,
                     top + down,
                     across,
                     0,
                     0,
                     down,
                     .triangle = index,
                     .flags = TN_QUAD_TRIANGLE,
                     .tint = {255, 255, 255, 255}};
}

static float random_scale(easel *e) {
    const double size = between(e, 0.4, 2.2);
    return (float)(below(e, 5) ? size : -size);
}

static void turn(tn_quad *q, double degrees) {
    const tn_vec2 right = tn_vec2_rotate((tn_vec2){q->right_x, 0}, degrees);
    const tn_vec2 down = tn_vec2_rotate((tn_vec2){0, q->down_y}, degrees);
    q->right_x = (float)right.x;
    q->right_y = (float)right.y;
    q->down_x = (float)down.x;
    q->down_y = (float)down.y;
}

static tn_quad random_sprite_or_shape(easel *e) {
    const uint16_t handle = (uint16_t)(1 + below(e, IMAGE_COUNT));
    const sample_image *image = &e->images[handle];
    const uint32_t width = below(e, 2) ? image->width : 1 + below(e, image->width);
    const uint32_t height = below(e, 2) ? image->height : 1 + below(e, image->height);
    const float left = (float)below(e, WIDTH + 40) - 40;
    tn_quad q = sprite_at(left, (float)below(e, HEIGHT + 40) - 40, handle, width, height);
    q.part.x = (uint16_t)below(e, image->width - width + 1);
    q.part.y = (uint16_t)below(e, image->height - height + 1);
    if (below(e, 2)) q.tint = random_color(e);

    const uint32_t freedom = below(e, 6); // Each level adds to those below it.
    if (freedom >= 1) q.x += below(e, 3) ? (float)between(e, 0, 1) : 0.5f;
    if (freedom >= 1) q.y += below(e, 3) ? (float)between(e, 0, 1) : 0.5f;
    if (freedom >= 2) q.right_x *= random_scale(e);
    if (freedom >= 2) q.down_y *= random_scale(e);
    if (freedom >= 3) turn(&q, below(e, 4) ? between(e, 0, 360) : 90.0 * below(e, 4));
    if (freedom == 4) q.down_x += q.right_x / 3;
    if (freedom == 4) q.down_y += q.right_y / 3;
    if (below(e, 4) == 0 && freedom != 4) {
        q.image.index = 0;
        q.shape.corner = below(e, 3) ? (float)between(e, 0, 40) : 0;
        q.shape.stroke = below(e, 2) ? (float)between(e, 0, 6) : 0;
    }
    return q;
}

static tn_quad random_quad(easel *e) {
    tn_quad q = random_sprite_or_shape(e);
    if (below(e, 8) == 0) {
        const tn_quad painted = q;
        q = triangle_quad(e, below(e, TRIANGLE_COUNT));
        q.image = below(e, 2) ? painted.image : (tn_image){0};
        q.tint = painted.tint;
    }
    if (below(e, 4) == 0) q.blend = (uint8_t)below(e, TN_BLEND_SCREEN + 1);
    if (below(e, 4) == 0) q.flags |= TN_QUAD_NEAREST;
    if (below(e, 8) == 0) q.flags |= TN_QUAD_SILHOUETTE;
    return q;
}

void random_quads(easel *e, tn_quad *quads, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) quads[i] = random_quad(e);
}

uint32_t count_differing(const tn_color *a, const tn_color *b, uint32_t pixels, int tolerance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pixels; i++) {
        count += abs(a[i].r - b[i].r) > tolerance || abs(a[i].g - b[i].g) > tolerance ||
                 abs(a[i].b - b[i].b) > tolerance || a[i].a != b[i].a;
    }
    return count;
}
