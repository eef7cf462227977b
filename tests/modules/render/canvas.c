// Drives a backend, and makes random things for it to draw.
#include "canvas.h"

#include <tenon/transform.h>

static tn_color random_color(dice *d) {
    tn_color color;
    color.r = (uint8_t)roll(d, 256);
    color.g = (uint8_t)roll(d, 256);
    color.b = (uint8_t)roll(d, 256);
    color.a = roll(d, 2) ? 255 : (uint8_t)roll(d, 256);
    return color;
}

static tn_bitmap random_image(dice *d, bool blob) {
    const uint32_t width = 1 + roll(d, 60);
    const uint32_t height = 1 + roll(d, 60);
    tn_color *pixels = tn_alloc(sizeof *pixels * width * height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            tn_color *pixel = &pixels[y * width + x];
            *pixel = random_color(d);
            const double inside = 1.1 - hypot((2.0 * x + 1) / width - 1, (2.0 * y + 1) / height - 1);
            if (blob) pixel->a = (uint8_t)(255 * fmin(fmax(6 * inside, 0), 1));
        }
    }
    return (tn_bitmap){width, height, pixels};
}

void canvas_set(const canvas *c, uint32_t handle, tn_bitmap bitmap) {
    tn_error error;
    if (!canvas_api(c)->set_image(c->backend->self, (tn_image){handle}, &bitmap, &error)) {
        ck_abort_msg("%s", error.message);
    }
}

static void send_images(const canvas *c) {
    for (uint32_t i = 1; i <= IMAGE_COUNT; i++) canvas_set(c, i, c->images[i]);
}

canvas canvas_open(const char *flags, int seed) {
    canvas c = {.game = game_create()};
    game_start(c.game, "%s", flags);
    c.backend = game_connect(c.game, TN_RENDER_BACKEND_ID, sizeof(tn_render_backend_api));
    dice d = {~(uint64_t)seed};
    for (uint32_t i = 1; i <= IMAGE_COUNT; i++) c.images[i] = random_image(&d, i > 2);
    send_images(&c);
    return c;
}

void canvas_close(canvas *c) {
    for (uint32_t i = 1; i <= IMAGE_COUNT; i++) free((void *)c->images[i].pixels);
    game_free(c->game);
}

void canvas_use(canvas *c, const char *backend) {
    game_do(c->game, "use render %s", backend);
    send_images(c);
}

void canvas_draw_passes(const canvas *c, const tn_pass *passes, uint32_t count, picture *drawn) {
    canvas_api(c)->draw(c->backend->self, &(tn_frame){WIDTH, HEIGHT, passes, count});
    canvas_api(c)->show(c->backend->self);
    const tn_bitmap frame = canvas_api(c)->read(c->backend->self);
    ck_assert(frame.width == WIDTH && frame.height == HEIGHT);
    memcpy(drawn, frame.pixels, sizeof *drawn);
}

tn_pass whole_pass(const tn_quad *quads, uint32_t count) {
    return (tn_pass){{0, 0, WIDTH, HEIGHT}, BACKDROP, count, quads};
}

void canvas_draw(const canvas *c, const tn_quad *quads, uint32_t count, picture *drawn) {
    const tn_pass pass = whole_pass(quads, count);
    canvas_draw_passes(c, &pass, 1, drawn);
}

tn_quad sprite_at(float left, float top, uint32_t handle, uint32_t width, uint32_t height) {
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

static float random_scale(dice *d) {
    const double size = roll_between(d, 0.4, 2.2);
    return (float)(roll(d, 5) ? size : -size);
}

static void turn(tn_quad *q, double degrees) {
    const tn_vec2 right = tn_vec2_rotate((tn_vec2){q->right_x, 0}, degrees);
    const tn_vec2 down = tn_vec2_rotate((tn_vec2){0, q->down_y}, degrees);
    q->right_x = (float)right.x;
    q->right_y = (float)right.y;
    q->down_x = (float)down.x;
    q->down_y = (float)down.y;
}

static tn_quad random_quad(const canvas *c, dice *d) {
    const uint32_t handle = 1 + roll(d, IMAGE_COUNT);
    const tn_bitmap *image = &c->images[handle];
    const uint32_t width = roll(d, 2) ? image->width : 1 + roll(d, image->width);
    const uint32_t height = roll(d, 2) ? image->height : 1 + roll(d, image->height);
    const float left = (float)roll(d, WIDTH + 40) - 40;
    tn_quad q = sprite_at(left, (float)roll(d, HEIGHT + 40) - 40, handle, width, height);
    q.part.x = (uint16_t)roll(d, image->width - width + 1);
    q.part.y = (uint16_t)roll(d, image->height - height + 1);
    if (roll(d, 2)) q.tint = random_color(d);

    const uint32_t freedom = roll(d, 6); // Each level adds to those below it.
    if (freedom >= 1) q.x += roll(d, 3) ? (float)roll_between(d, 0, 1) : 0.5f;
    if (freedom >= 1) q.y += roll(d, 3) ? (float)roll_between(d, 0, 1) : 0.5f;
    if (freedom >= 2) q.right_x *= random_scale(d);
    if (freedom >= 2) q.down_y *= random_scale(d);
    if (freedom >= 3) turn(&q, roll(d, 4) ? roll_between(d, 0, 360) : 90.0 * roll(d, 4));
    if (freedom == 4) q.down_x += q.right_x / 3;
    if (freedom == 4) q.down_y += q.right_y / 3;
    if (roll(d, 4) == 0 && freedom != 4) {
        q.image.index = 0;
        q.shape.corner = roll(d, 3) ? (float)roll_between(d, 0, 40) : 0;
        q.shape.stroke = roll(d, 2) ? (float)roll_between(d, 0, 6) : 0;
    }
    return q;
}

void random_quads(const canvas *c, dice *d, tn_quad *quads, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) quads[i] = random_quad(c, d);
}

uint32_t count_differing(const tn_color *a, const tn_color *b, uint32_t pixels, int tolerance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pixels; i++) {
        count += abs(a[i].r - b[i].r) > tolerance || abs(a[i].g - b[i].g) > tolerance ||
                 abs(a[i].b - b[i].b) > tolerance || a[i].a != b[i].a;
    }
    return count;
}
