// Draws quads the slow and obvious way, straight from the rules in render_backend.h.
#include "render_easel.h"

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

static shade times(shade a, shade b) { return (shade){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

static shade texel(const sample_image *image, tn_rect part, double x, double y) {
    const int32_t column = part.x + (int32_t)clamp(x, 0, part.width - 1);
    const int32_t row = part.y + (int32_t)clamp(y, 0, part.height - 1);
    return shade_of(image->pixels[row * (int32_t)image->width + column]);
}

// `at` counts from the part's top left corner.
static shade sample(const sample_image *image, tn_rect part, tn_vec2 at, bool nearest) {
    if (nearest) return texel(image, part, floor(at.x), floor(at.y));
    const double left = floor(at.x - 0.5);
    const double top = floor(at.y - 0.5);
    const double across = at.x - 0.5 - left;
    return mix(mix(texel(image, part, left, top), texel(image, part, left + 1, top), across),
               mix(texel(image, part, left, top + 1), texel(image, part, left + 1, top + 1), across),
               at.y - 0.5 - top);
}

static shade sprite_shade(const sample_image *image, const tn_quad *q, double x, double y) {
    const tn_vec2 tested = place_in(q, x + TN_QUAD_EDGE_BIAS, y + TN_QUAD_EDGE_BIAS);
    if (fabs(tested.x) > 1 || fabs(tested.y) > 1) return (shade){0};
    const bool nearest = q->flags & TN_QUAD_NEAREST;
    const tn_vec2 at = nearest ? tested : place_in(q, x, y);
    const tn_rect part = {q->part.x, q->part.y, q->part.width, q->part.height};
    const shade s =
        sample(image, part, (tn_vec2){(at.x + 1) * part.width / 2, (at.y + 1) * part.height / 2}, nearest);
    return q->flags & TN_QUAD_SILHOUETTE ? (shade){s.a, s.a, s.a, s.a} : s;
}

static double on_grid(float pixel) { return floor(pixel / TN_TRIANGLE_GRID + 0.5) * TN_TRIANGLE_GRID; }

// Twice the area between an edge and a point.
static double area_to(const tn_vertex *from, const tn_vertex *to, double x, double y) {
    return (on_grid(from->x) - x) * (on_grid(to->y) - y) - (on_grid(from->y) - y) * (on_grid(to->x) - x);
}

static shade triangle_shade(const easel *e, const tn_quad *q, double x, double y) {
    const tn_vertex *c = e->triangles[q->triangle].corners;
    const double whole = area_to(&c[1], &c[2], on_grid(c[0].x), on_grid(c[0].y));
    shade sum = {0};
    tn_vec2 at = {0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        const tn_vertex *from = &c[(i + 1) % 3];
        const tn_vertex *to = &c[(i + 2) % 3];
        const double tested = area_to(from, to, x + TN_QUAD_EDGE_BIAS, y + TN_QUAD_EDGE_BIAS) / whole;
        if (!(tested >= 0)) return (shade){0};
        const double share = area_to(from, to, x, y) / whole;
        const shade own = shade_of(c[i].color);
        sum = (shade){sum.r + own.r * share, sum.g + own.g * share, sum.b + own.b * share,
                      sum.a + own.a * share};
        at = tn_vec2_add(at, (tn_vec2){c[i].u * tested, c[i].v * tested});
    }
    if (!q->image.index) return sum;
    const sample_image *image = &e->images[q->image.index];
    const tn_rect all = {0, 0, (int32_t)image->width, (int32_t)image->height};
    return times(sum, sample(image, all, at, q->flags & TN_QUAD_NEAREST));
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

static double blended(uint8_t mode, double front, double alpha, double back) {
    switch (mode) {
    case TN_BLEND_ADD: return fmin(front + back, 1);
    case TN_BLEND_MULTIPLY: return back * (1 - alpha + front);
    case TN_BLEND_SCREEN: return front + back * (1 - front);
    default: return front + back * (1 - alpha);
    }
}

static shade quad_shade(const easel *e, const tn_quad *q, double x, double y) {
    if (q->flags & TN_QUAD_TRIANGLE) return triangle_shade(e, q, x, y);
    return q->image.index ? sprite_shade(&e->images[q->image.index], q, x, y) : shape_shade(q, x, y);
}

static tn_color reference_pixel(const easel *e, const tn_quad *quads, uint32_t count, double x, double y) {
    shade sum = shade_of(BACKDROP);
    for (const tn_quad *q = quads; q != quads + count; q++) {
        if (fabs(y - q->y) > fabsf(q->right_y) + fabsf(q->down_y) + 2) continue;
        if (fabs(x - q->x) > fabsf(q->right_x) + fabsf(q->down_x) + 2) continue;
        const shade s = times(quad_shade(e, q, x, y), shade_of(q->tint));
        sum = (shade){blended(q->blend, s.r, s.a, sum.r), blended(q->blend, s.g, s.a, sum.g),
                      blended(q->blend, s.b, s.a, sum.b), 1};
    }
    return (tn_color){(uint8_t)lround(sum.r * 255), (uint8_t)lround(sum.g * 255),
                      (uint8_t)lround(sum.b * 255), 255};
}

void draw_reference(const easel *e, const tn_quad *quads, uint32_t count, picture *drawn) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            drawn->pixels[y][x] = reference_pixel(e, quads, count, x + 0.5, y + 0.5);
    }
}
