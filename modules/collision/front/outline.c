#include "outline.h"

// Corners in a collider's own frame.
typedef struct figure {
    tn_vec2 corners[TN_MAX_CORNERS];
    uint32_t count;
    double radius;
} figure;

static tn_vec2 turned(tn_vec2 v, double degrees) { return degrees == 0 ? v : tn_vec2_rotate(v, degrees); }
static tn_vec2 stretched(tn_vec2 v, tn_vec2 by) { return (tn_vec2){v.x * by.x, v.y * by.y}; }

static void add_line(figure *f, tn_vec2 size) {
    f->corners[f->count++] = tn_vec2_scale(size, 0.5);
    f->corners[f->count++] = tn_vec2_scale(size, -0.5);
}

static void add_box(figure *f, tn_vec2 size) {
    const tn_vec2 half = tn_vec2_scale(size, 0.5);
    f->corners[f->count++] = (tn_vec2){half.x, -half.y};
    f->corners[f->count++] = half;
    f->corners[f->count++] = (tn_vec2){-half.x, half.y};
    f->corners[f->count++] = tn_vec2_scale(half, -1);
}

// One that fills its size. A flat size is the line down its middle instead.
static void add_capsule(figure *f, const tn_collider *c) {
    const double width = fmin(c->size.x, c->size.y);
    add_line(f, (tn_vec2){c->size.x - width, c->size.y - width});
    if (width > 0) f->radius = width / 2;
}

static void draw_figure(figure *f, const tn_collider *c) {
    f->count = 0;
    f->radius = c->shape == TN_COLLIDER_CIRCLE || c->shape == TN_COLLIDER_CAPSULE ? c->radius : 0;
    if (c->shape == TN_COLLIDER_CIRCLE || c->shape == TN_COLLIDER_POINT) return;
    if (c->shape != TN_COLLIDER_BOX && c->points.count) {
        for (; f->count < c->points.count && f->count < TN_MAX_CORNERS; f->count++)
            f->corners[f->count] = c->points.items[f->count];
    } else if (c->shape == TN_COLLIDER_CAPSULE) {
        add_capsule(f, c);
    } else if (c->shape == TN_COLLIDER_SEGMENT) {
        add_line(f, c->size);
    } else {
        add_box(f, c->size);
    }
}

static void sort_corners(figure *f) {
    for (uint32_t i = 1; i < f->count; i++) {
        const tn_vec2 next = f->corners[i];
        tn_vec2 *at = &f->corners[i];
        for (; at > f->corners && (at[-1].x > next.x || (at[-1].x == next.x && at[-1].y > next.y)); at--)
            *at = at[-1];
        *at = next;
    }
}

// A corner that is all but in line with its neighbours would give a sliver of no use to anyone.
static bool turns_clockwise(tn_vec2 from, tn_vec2 corner, tn_vec2 to) {
    const tn_vec2 chord = tn_vec2_sub(to, from);
    return tn_vec2_cross(tn_vec2_sub(corner, from), chord) > LEAST_RADIUS * (fabs(chord.x) + fabs(chord.y));
}

// As most boxes are. With five corners, it could be a star.
static bool is_own_hull(const figure *f) {
    const tn_vec2 *c = f->corners;
    return f->count == 4 && turns_clockwise(c[0], c[1], c[2]) && turns_clockwise(c[1], c[2], c[3]) &&
           turns_clockwise(c[2], c[3], c[0]) && turns_clockwise(c[3], c[0], c[1]);
}

// Andrew's monotone chain: along the top from left to right, and back along the bottom.
static uint32_t wrap_corners(figure *f, tn_vec2 hull[2 * TN_MAX_CORNERS]) {
    sort_corners(f);
    uint32_t count = 0;
    for (uint32_t step = 0, kept = 1; step + 1 < 2 * f->count; step++) {
        const tn_vec2 next = f->corners[step < f->count ? step : 2 * f->count - 2 - step];
        if (step == f->count) kept = count;
        while (count > kept && !turns_clockwise(hull[count - 2], hull[count - 1], next)) count--;
        hull[count++] = next;
    }
    return count - 1;
}

// Gives the shape, which has its position, the convex hull of the figure turned by `rotation`.
static bool take_figure(tn_shape *shape, figure *f, double rotation, tn_arena *arena) {
    shape->corner_count = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        if (!is_sound((tn_vec2){rotation, 0}, fabs(f->corners[i].x) + fabs(f->corners[i].y))) return false;
    }
    if (!f->count) return true;

    tn_vec2 wrapped[2 * TN_MAX_CORNERS];
    const tn_vec2 *hull = is_own_hull(f) ? f->corners : wrapped;
    const uint32_t count = hull == wrapped ? wrap_corners(f, wrapped) : f->count;
    if (count < 2 || (count == 2 && tn_vec2_length(tn_vec2_sub(hull[0], hull[1])) < LEAST_RADIUS)) {
        shape->position = tn_vec2_add(shape->position, turned(hull[0], rotation));
        return true;
    }
    const tn_vec2 axis = turned((tn_vec2){1, 0}, rotation);
    tn_vec2 *corners = TN_ARENA_ARRAY(arena, tn_vec2, count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] =
            (tn_vec2){hull[i].x * axis.x - hull[i].y * axis.y, hull[i].x * axis.y + hull[i].y * axis.x};
    shape->corners = corners;
    shape->corner_count = (uint8_t)count;
    return true;
}

bool outline_area(const tn_area *area, tn_arena *corners, tn_shape *shape) {
    shape->position = area->position;
    shape->radius = area->radius;
    figure f = {.count = 0};
    if (area->size.x != 0 || area->size.y != 0) add_box(&f, area->size);
    return area->radius >= 0 && take_figure(shape, &f, area->rotation, corners) &&
           is_sound(shape->position, shape->radius);
}

bool outline_collider(const tn_collider *collider, double rotation, const tn_transform *at, tn_arena *corners,
                      tn_shape *shape) {
    figure f;
    draw_figure(&f, collider);
    for (uint32_t i = 0; i < f.count; i++)
        f.corners[i] = stretched(turned(f.corners[i], rotation), at->scale);
    shape->position = tn_vec2_add(at->position, turned(stretched(collider->offset, at->scale), at->rotation));
    if (!take_figure(shape, &f, at->rotation, corners)) return false;
    shape->radius = f.radius == 0 && shape->corner_count > 2 ? 0 : scaled_radius(f.radius, at->scale);
    return is_sound(shape->position, shape->radius);
}

double outer_radius(const tn_shape *shape) {
    double furthest = 0;
    for (uint32_t i = 0; i < shape->corner_count; i++)
        furthest = fmax(furthest, tn_vec2_length(shape->corners[i]));
    return furthest + shape->radius;
}

double half_width(const tn_shape *shape) {
    double narrowest = shape->corner_count ? INFINITY : 0;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const tn_vec2 side = tn_vec2_sub(shape->corners[(i + 1) % shape->corner_count], shape->corners[i]);
        double area = 0;
        for (uint32_t k = 0; k < shape->corner_count; k++)
            area = fmax(area, tn_vec2_cross(side, tn_vec2_sub(shape->corners[k], shape->corners[i])));
        narrowest = fmin(narrowest, area / tn_vec2_length(side));
    }
    return narrowest / 2 + shape->radius;
}
