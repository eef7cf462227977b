// What a collision backend does: answer questions of geometry about arrays of shapes.
//
// The collision service is its only caller, and knows the entities, the order and the history. A backend is
// a cache: after `start` its spaces are empty, and are filled again. An answer depends on the shapes last
// given and on nothing before them. Any two backends agree to 0.01 units.
#pragma once

#include <assert.h>
#include <tenon/collision.h>

#define TN_COLLISION_BACKEND_ID "tn.collision-backend/1"

enum { TN_MAX_CORNERS = 16 };

// Chosen by the caller, counting up from 1, so that a backend can index an array with it.
typedef struct tn_space {
    uint32_t index;
} tn_space;

// One bit each.
enum { TN_ROLE_SENSOR = 1 << 0, TN_ROLE_BODY = 1 << 1, TN_ROLE_WALL = 1 << 2 };

// A convex outline, grown on all sides by a radius. With no corners it is a circle or a point, with two a
// capsule or a segment, and with more a box or a polygon. Every number in it is finite.
typedef struct tn_shape {
    tn_vec2 position;
    double radius;
    const tn_vec2 *corners; // From `position`, clockwise on screen, and no two alike.
    uint16_t corner_count;
    uint16_t roles; // In a space, the one that it has. In a query, those that it looks for.
    uint32_t owner;
    uint32_t layers, mask;
} tn_shape;

static_assert(sizeof(tn_shape) == 48, "frozen for this major version");

// Shapes that fail this never appear together in an answer.
static inline bool tn_shapes_can_meet(const tn_shape *a, const tn_shape *b) {
    return (a->layers & b->mask) && (b->layers & a->mask) && a->owner != b->owner;
}

// Two shapes within TN_TOUCH_MARGIN of each other.
typedef struct tn_overlap {
    uint32_t a, b;  // Indexes of shapes; in the answer to a query, `a` is the query's.
    tn_vec2 normal; // From a towards b, the shortest way apart. Zero if all ways are alike.
    double depth;   // Never negative.
} tn_overlap;

typedef struct tn_cast {
    tn_shape shape;
    tn_vec2 travel;
} tn_cast;

#define TN_NO_SHAPE UINT32_MAX

typedef struct tn_cast_hit {
    uint64_t shape;  // Its index, the lowest in a tie, or TN_NO_SHAPE.
    double fraction; // Of the travel, at which the two touch. 1 for a miss.
    tn_vec2 normal;  // Out of the shape that was hit.
} tn_cast_hit;

// Arrays that a backend returns are in any order, and valid until the next call to it.
typedef struct tn_collision_backend_api {
    uint32_t size, reserved;

    // Replaces all that the space holds. The shapes stay as they are, where they are, for every call about
    // this space until the next of these, so there is no need to copy them.
    void (*set_shapes)(void *self, tn_space space, const tn_shape *shapes, uint32_t count);

    // Every two shapes that overlap, once and either way round, unless both are walls.
    const tn_overlap *(*pairs)(void *self, tn_space space, uint32_t *count);

    // Every shape that overlaps one of `queries`.
    const tn_overlap *(*overlap)(void *self, tn_space space, const tn_shape *queries, uint32_t query_count,
                                 uint32_t *count);

    // Fills `hits` with the first shape in each one's way. A point is a ray, and passes over a shape that
    // it starts inside. Anything larger hits only what it would enter by more than TN_TOUCH_MARGIN, so that
    // it slides along a row of boxes; what it starts inside, it hits at once unless it is on its way out.
    void (*cast)(void *self, tn_space space, const tn_cast *casts, tn_cast_hit *hits, uint32_t count);
} tn_collision_backend_api;
