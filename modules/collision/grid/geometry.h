// Exact tests between two shapes, whatever their outlines.
#pragma once

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

// A cast's travel, taken apart once for all the shapes that it is tried against.
typedef struct course {
    tn_vec2 direction; // Of length 1.
    double length;
} course;

// Both fill in the normal and the depth of `overlap`, and return whether it is one.
bool outlines_overlap(const tn_shape *a, const tn_shape *b, tn_overlap *overlap);

static inline bool shapes_overlap(const tn_shape *a, const tn_shape *b, tn_overlap *overlap) {
    if (a->corner_count || b->corner_count) return outlines_overlap(a, b, overlap);

    // Two circles, which is most of any crowd. Whether they touch is a coin toss, so nothing branches on it.
    const tn_vec2 between = tn_vec2_sub(b->position, a->position);
    const double distance = tn_vec2_length(between);
    const double depth = a->radius + b->radius - distance;
    overlap->normal = tn_vec2_scale(between, distance > 0 ? 1 / distance : 0);
    overlap->depth = (depth + fabs(depth)) / 2;
    return depth >= -TN_TOUCH_MARGIN;
}

// Fills in the fraction and the normal of `hit`, if `mover` hits `target` on its course.
bool shape_hits(const tn_shape *mover, course way, const tn_shape *target, tn_cast_hit *hit);
