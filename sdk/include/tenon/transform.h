// The "transform" component: where an entity is, in two dimensions.
#pragma once

#include <math.h>
#include <tenon/base.h>

#define TN_RADIANS_PER_DEGREE 0.017453292519943295

typedef struct tn_transform {
    tn_vec2 position;
    double rotation; // Degrees clockwise.
    tn_vec2 scale;
} tn_transform;

static inline tn_vec2 tn_vec2_add(tn_vec2 a, tn_vec2 b) { return (tn_vec2){a.x + b.x, a.y + b.y}; }
static inline tn_vec2 tn_vec2_sub(tn_vec2 a, tn_vec2 b) { return (tn_vec2){a.x - b.x, a.y - b.y}; }
static inline tn_vec2 tn_vec2_scale(tn_vec2 v, double by) { return (tn_vec2){v.x * by, v.y * by}; }
static inline double tn_vec2_dot(tn_vec2 a, tn_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline double tn_vec2_cross(tn_vec2 a, tn_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline double tn_vec2_length(tn_vec2 v) { return sqrt(tn_vec2_dot(v, v)); }

static inline tn_vec2 tn_vec2_mix(tn_vec2 from, tn_vec2 to, double blend) {
    return tn_vec2_add(from, tn_vec2_scale(tn_vec2_sub(to, from), blend));
}

static inline tn_vec2 tn_vec2_rotate(tn_vec2 v, double degrees) {
    const double sine = sin(degrees * TN_RADIANS_PER_DEGREE);
    const double cosine = cos(degrees * TN_RADIANS_PER_DEGREE);
    return (tn_vec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

// Where to draw an entity, given tn_game.blend. A change of sign in the scale is a flip, and is not eased.
static inline tn_transform tn_transform_mix(const tn_transform *from, const tn_transform *to, double blend) {
    const double turn = to->rotation == from->rotation ? 0 : remainder(to->rotation - from->rotation, 360);
    const bool flipped = from->scale.x * to->scale.x < 0 || from->scale.y * to->scale.y < 0;
    return (tn_transform){
        .position = tn_vec2_mix(from->position, to->position, blend),
        .rotation = to->rotation - turn * (1 - blend),
        .scale = flipped ? to->scale : tn_vec2_mix(from->scale, to->scale, blend),
    };
}

// The "attach" component: keeps an entity at its place on another.
typedef struct tn_attach {
    tn_entity parent;
    tn_vec2 offset;
    double rotation;
    bool turns;    // With the parent.
    bool outlives; // The parent.
} tn_attach;
