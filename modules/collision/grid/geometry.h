// Exact tests between two shapes, whatever their outlines.
#pragma once

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

// A cast's travel, taken apart once for all the shapes that it is tried against.
typedef struct course {
    tn_vec2 direction; // Of length 1.
    double length;
} course;

static inline course course_of(tn_vec2 travel) {
    double length = tn_vec2_length(travel);
    if (!(length > 1e-100 && length < 1e100))
        length = hypot(travel.x, travel.y); // Slow, but cannot overflow.
    return (course){{travel.x / length, travel.y / length}, length};
}

// The shortest way apart.
typedef struct overlap {
    tn_vec2 normal; // From the first shape towards the second.
    double depth;   // Negative if they are apart already.
} overlap;

overlap overlap_of_outlines(const tn_shape *a, const tn_shape *b);

static inline overlap overlap_of(const tn_shape *a, const tn_shape *b) {
    if (a->corner_count || b->corner_count) return overlap_of_outlines(a, b);
    const tn_vec2 between = tn_vec2_sub(b->position, a->position);
    const double distance = tn_vec2_length(between);
    return (overlap){tn_vec2_scale(between, distance > 0 ? 1 / distance : 0),
                     a->radius + b->radius - distance};
}

// These two do not branch, since among candidates it is a toss-up.
static inline bool is_contact(overlap o) { return o.depth >= -TN_TOUCH_MARGIN; }
static inline double depth_of(overlap o) { return (o.depth + fabs(o.depth)) / 2; }

// If `mover` hits `target` on its course, and that precedes `first`, it takes its place.
void try_hitting(const tn_shape *mover, course way, const tn_shape *target, tn_hit *first);
