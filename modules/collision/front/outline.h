// Turns colliders, hitboxes and areas into the geometry of the backend's shapes.
#pragma once

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

#define LARGEST_SHAPE 1e15 // Beyond it, no unit could be told from the next.

// What a point or a segment is grown by. With no thickness, one could rest inside another or slip through it.
#define LEAST_RADIUS (2 * TN_TOUCH_MARGIN)

// Zero times anything that is not finite is NaN, so one comparison tests all three numbers.
static inline bool is_sound(tn_vec2 position, double radius) {
    return position.x * 0 + position.y * 0 + radius < LARGEST_SHAPE;
}

static inline double scaled_radius(double radius, tn_vec2 scale) {
    const tn_vec2 radii = {fabs(radius * scale.x), fabs(radius * scale.y)};
    const double larger = radii.x > radii.y ? radii.x : radii.y;
    return larger < LEAST_RADIUS ? LEAST_RADIUS : larger;
}

// These two fill in the position, the radius and the corners. False if the shape can touch nothing.
bool outline_area(const tn_area *area, tn_arena *corners, tn_shape *shape);
bool outline_collider(const tn_collider *collider, double rotation, const tn_transform *at, tn_arena *corners,
                      tn_shape *shape);

static inline bool is_plain_circle(const tn_collider *collider) {
    return collider->shape == TN_COLLIDER_CIRCLE && fabs(collider->offset.x) + fabs(collider->offset.y) <= 0;
}

// A short cut for those. It leaves the corners alone.
static inline bool outline_plain_circle(const tn_collider *collider, const tn_transform *at,
                                        tn_shape *shape) {
    const tn_vec2 position = at->position;
    const double radius = scaled_radius(collider->radius, at->scale);
    shape->position = position;
    shape->radius = radius;
    return is_sound(position, radius);
}

// The radius of a circle round its position that holds it.
double outer_radius(const tn_shape *shape);

// Half of its width where it is narrowest.
double half_width(const tn_shape *shape);
