// Draws quads the slow and obvious way, straight from the rules in render_backend.h.
#include "canvas.h"

#include <tenon/transform.h>

// Premultiplied, from 0 to 1.
typedef struct shade {
    double r, g, b, a;
} shade;

static shade shade_of(tn_color c) {
    return (shade){c.r * c.a / 65025.0, c.g * c.a / 65025.0, c.b * c.a / 65025.0, c.a / 255.0};
}

static shade mix(shade from, shade to, double by) {
    return (shade){from.r + (to.r - from.r) * by, from.g + (to.g - from.g) * by,
                   from.b + (to.b - from.b) * by, from.a + (to.a - from.a) * by};
}

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

// From -1 to 1 along each axis.
static tn_vec2 place_in(const tn_quad *q, double x, double y) {
    const double area = (double)q->right_x * q->down_y - (double)q->right_y * q->down_x;
    const tn_vec2 offset = {x - q->x, y - q->y};
    return (tn_vec2){(offset.x * q->down_y - offset.y * q->down_x) / area,
                     (offset.y * q->right_x - offset.x * q->right_y) / area};
}

static shade texel(const tn_bitmap *image, const tn_quad *q, double x, double y) {
    const uint32_t column = q->part.x + (uint32_t)clamp(x, 0, q->part.width - 1);
    const uint32_t row = q->part.y + (uint32_t)clamp(y, 0, q->part.height - 1);
    return shade_of(image->pixels[row * image->width + column]);
}

static shade sprite_shade(const tn_bitmap *image, const tn_quad *q, double x, double y) {
    const tn_vec2 tested = place_in(q, x + TN_QUAD_EDGE_BIAS, y + TN_QUAD_EDGE_BIAS);
    if (fabs(tested.x) > 1 || fabs(tested.y) > 1) return (shade){0};
    const tn_vec2 at = place_in(q, x, y);
    const double u = (at.x + 1) * q->part.width / 2 - 0.5;
    const double v = (at.y + 1) * q->part.height / 2 - 0.5;
    const double left = floor(u);
    const double top = floor(v);
    return mix(mix(texel(image, q, left, top), texel(image, q, left + 1, top), u - left),
               mix(texel(image, q, left, top + 1), texel(image, q, left + 1, top + 1), u - left), v - top);
}

static shade shape_shade(const tn_quad *q, double x, double y) {
    const tn_vec2 half = {hypotf(q->right_x, q->right_y), hypotf(q->down_x, q->down_y)};
    const double shorter = fmin(half.x, half.y);
    const double corner = fmin(q->shape.corner, shorter);
    const tn_vec2 at = place_in(q, x, y);
    const tn_vec2 past = {(fabs(at.x) - 1) * half.x + corner, (fabs(at.y) - 1) * half.y + corner};
    const double depth = corner - (past.x > 0 && past.y > 0 ? tn_vec2_length(past) : fmax(past.x, past.y));
    const double thickness = q->shape.stroke > 0 && q->shape.stroke < shorter ? q->shape.stroke : 2 * shorter;
    const double cover = fmax(fmin(depth + 0.5, thickness) - fmax(depth - 0.5, 0), 0);
    return (shade){cover, cover, cover, cover};
}

static tn_color reference_pixel(const canvas *c, const tn_quad *quads, uint32_t count, double x, double y) {
    shade sum = shade_of(BACKDROP);
    for (const tn_quad *q = quads; q != quads + count; q++) {
        if (fabs(y - q->y) > fabsf(q->right_y) + fabsf(q->down_y) + 2) continue;
        const shade s =
            q->image.index ? sprite_shade(&c->images[q->image.index], q, x, y) : shape_shade(q, x, y);
        const shade tint = shade_of(q->tint);
        const double kept = 1 - s.a * tint.a;
        sum =
            (shade){s.r * tint.r + sum.r * kept, s.g * tint.g + sum.g * kept, s.b * tint.b + sum.b * kept, 1};
    }
    return (tn_color){(uint8_t)lround(sum.r * 255), (uint8_t)lround(sum.g * 255),
                      (uint8_t)lround(sum.b * 255), 255};
}

void draw_reference(const canvas *c, const tn_quad *quads, uint32_t count, picture *drawn) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            drawn->pixels[y][x] = reference_pixel(c, quads, count, x + 0.5, y + 0.5);
    }
}
