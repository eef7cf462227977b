// Geometry by brute force, to hold collision against. It shares no method with any backend: it looks for the
// direction that best separates two shapes.
#pragma once

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

static inline double reach_along(const tn_shape *shape, tn_vec2 direction) {
    double reach = shape->corner_count ? -INFINITY : 0;
    for (uint32_t i = 0; i < shape->corner_count; i++)
        reach = fmax(reach, tn_vec2_dot(shape->corners[i], direction));
    return reach + shape->radius;
}

static inline double gap_along(const tn_shape *a, const tn_shape *b, tn_vec2 direction) {
    if (tn_vec2_length(direction) == 0) return -INFINITY;
    const tn_vec2 unit = tn_vec2_scale(direction, 1 / tn_vec2_length(direction));
    return tn_vec2_dot(tn_vec2_sub(b->position, a->position), unit) - reach_along(a, unit) -
           reach_along(b, tn_vec2_scale(unit, -1));
}

static inline tn_vec2 corner_at(const tn_shape *shape, uint32_t i) {
    return shape->corner_count ? shape->corners[i % shape->corner_count] : (tn_vec2){0};
}

static inline double gap_across_sides(const tn_shape *a, const tn_shape *b) {
    double widest = -INFINITY;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        const tn_vec2 side = tn_vec2_sub(corner_at(a, i + 1), corner_at(a, i));
        widest = fmax(widest, gap_along(a, b, (tn_vec2){side.y, -side.x}));
    }
    return widest;
}

// The distance between two shapes, or less their depth. For those well apart, only something over 1.
static inline double gap(const tn_shape *a, const tn_shape *b) {
    const tn_vec2 between = tn_vec2_sub(b->position, a->position);
    double widest = gap_along(a, b, between);
    if (widest > 1) return widest;
    widest = fmax(gap_across_sides(a, b), gap_across_sides(b, a));
    for (uint32_t i = 0; i == 0 || i < a->corner_count; i++) {
        for (uint32_t k = 0; k == 0 || k < b->corner_count; k++) {
            widest = fmax(
                widest, gap_along(a, b, tn_vec2_add(between, tn_vec2_sub(corner_at(b, k), corner_at(a, i)))));
        }
    }
    return widest;
}

static inline tn_shape moved(const tn_cast *cast, double fraction) {
    tn_shape shape = cast->shape;
    shape.position = tn_vec2_add(shape.position, tn_vec2_scale(cast->travel, fraction));
    return shape;
}

// Creeps up on the target by the gap that is left, which can never overshoot.
static inline bool is_in_the_way(const tn_cast *cast, const tn_shape *target, double up_to,
                                 double tolerance) {
    const double length = tn_vec2_length(cast->travel);
    for (double fraction = 0; fraction < up_to;) {
        const tn_shape mover = moved(cast, fraction);
        const double distance = gap(&mover, target);
        if (distance < -tolerance) return true;
        fraction += (distance + 10 * tolerance) / length;
    }
    return false;
}
