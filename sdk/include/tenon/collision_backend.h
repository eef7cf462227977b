// What a collision backend does: answer questions of geometry about arrays of shapes.
//
// The collision service is its only caller, and knows the world, the order and the history. A backend is
// a cache: after `start` its spaces are empty, and are filled again. An answer depends on the shapes last
// given and on nothing before them. Any two backends agree to 0.01 units.
#pragma once

#include <assert.h>
#include <tenon/collision.h>

#define TN_COLLISION_BACKEND_ID "tn.collision-backend/1"

// Chosen by the caller, counting up from 1, so that a backend can index an array with it.
typedef struct tn_space {
    uint32_t index;
} tn_space;

enum { TN_TEST_SPACES = 2 }; // The service leaves the first ones to tests.

// One bit each.
enum { TN_ROLE_SENSOR = 1 << 0, TN_ROLE_BODY = 1 << 1, TN_ROLE_WALL = 1 << 2 };

// A convex outline, grown on all sides by a radius. With no corners it is a circle or a point, with two a
// capsule or a segment, and with more a box or a polygon. Every number in it is finite.
typedef struct tn_shape {
    tn_vec2 position;
    double radius;
    const tn_vec2 *corners; // From `position`, clockwise on screen, and no two alike.
    tn_entity owner;
    uint32_t mask;        // A bit for each layer that it meets.
    uint8_t layer;        // Below 32.
    uint8_t roles;        // In a space, the one that it has. In a query, those that it looks for.
    uint8_t corner_count; // At most TN_MAX_CORNERS.
    uint8_t hitbox;       // Which of its owner's shapes it is.
} tn_shape;

static_assert(sizeof(tn_shape) == 48, "frozen for this major version");

// Shapes that fail this never appear together in an answer.
static inline bool tn_shapes_can_meet(const tn_shape *a, const tn_shape *b) {
    return (a->mask >> b->layer & b->mask >> a->layer & 1) && a->owner.index != b->owner.index;
}

static inline bool tn_shape_looks_for(const tn_shape *query, const tn_shape *shape) {
    return (query->roles & shape->roles) && tn_shapes_can_meet(query, shape);
}

// For two shapes that overlap, the one with the lower owner first.
static inline tn_contact tn_contact_of(const tn_shape *a, const tn_shape *b, tn_vec2 normal, double depth) {
    const bool solid = !((a->roles | b->roles) & TN_ROLE_SENSOR);
    return (tn_contact){a->owner, b->owner, normal, depth, solid, a->hitbox, b->hitbox};
}

// The nearer comes first, and in a tie the lower owner and hitbox. A miss comes last.
static inline bool tn_hit_precedes(const tn_hit *hit, const tn_hit *other) {
    if (!hit->entity.index || !other->entity.index) return hit->entity.index != 0;
    if (hit->fraction != other->fraction) return hit->fraction < other->fraction;
    if (hit->entity.index != other->entity.index) return hit->entity.index < other->entity.index;
    return hit->hitbox < other->hitbox;
}

typedef struct tn_cast {
    tn_shape shape;
    tn_vec2 travel;
} tn_cast;

// Answers name the shapes' owners. Shapes overlap when they are within TN_TOUCH_MARGIN of each other; the
// normal is then the shortest way apart, or zero if all ways are alike. Arrays that a backend returns are in
// any order, and valid until the next call to it.
typedef struct tn_collision_backend_api {
    uint32_t size, reserved;

    // Replaces all that the space holds. The shapes stay as they are, where they are, for every call about
    // this space until the next of these, so there is no need to copy them. Only a mask may change, to zero.
    void (*set_shapes)(void *self, tn_space space, const tn_shape *shapes, uint32_t count);

    // Every shape of one space with each of the other that it overlaps, or if the two are the same, every two
    // once. A pair's answer is the same either way, to the bit. Two walls count only if deeper than
    // TN_TOUCH_MARGIN. It may stop once it has more than TN_MAX_CONTACTS.
    const tn_contact *(*pairs)(void *self, tn_space space, tn_space other, uint32_t *count);

    // Every shape that overlaps one of `queries`.
    const tn_found *(*overlap)(void *self, tn_space space, const tn_shape *queries, uint32_t query_count,
                               uint32_t *count);

    // Fills `hits` with the first shape in each one's way, by tn_hit_precedes. A point
    // is a ray, and passes over a shape that it starts inside. Anything larger hits only what it would enter
    // by more than TN_TOUCH_MARGIN, so that it slides along a row of boxes; what it starts inside, it hits at
    // once unless it is on its way out.
    void (*cast)(void *self, tn_space space, const tn_cast *casts, tn_hit *hits, uint32_t count);

    // The same, for each cast against just one shape, whatever their roles and masks.
    void (*cast_at)(void *self, const tn_cast *casts, const tn_shape *targets, tn_hit *hits, uint32_t count);
} tn_collision_backend_api;
