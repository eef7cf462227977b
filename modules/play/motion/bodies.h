// What the files of the motion module share: the solid, moving entities that one step is working on.
#pragma once

#include <tenon/collision.h>
#include <tenon/motion.h>
#include <tenon/transform.h>

enum { REMEMBERED_WALLS = 2 }; // Enough for a corner.

typedef struct body {
    tn_entity entity;
    tn_vec2 *position;
    tn_motion *motion;
    tn_vec2 start;                   // Its position when the step began.
    tn_vec2 travel;                  // That it has yet to make.
    tn_vec2 walls[REMEMBERED_WALLS]; // Normals of the last that it has come up against.
    uint32_t walls_met, bodies_met;
    tn_vec2 launch_velocity; // Before any wall.
    bool hasty;              // It may go far enough to pass through something.
    bool held_back;          // By another body on its way.
    bool sunk;               // In a wall.
} body;

// How much of a push each of two bodies has taken.
typedef struct shares {
    double a, b;
} shares;

// Two bodies in contact.
typedef struct pairing {
    uint32_t a, b;
    tn_vec2 normal;
    double depth;
    double rebound; // The speed at which they are to part.
    shares taken;   // Of the depth.
} pairing;

// Nothing here outlasts a step, but for its memory.
typedef struct mover {
    const tn_host *host;
    tn_component motion, transform, collider, hitboxes;
    tn_collision collision; // Connected at the first solid collider, so that a game with none goes without.

    TN_ARRAY(body) bodies;
    TN_ARRAY(uint32_t) body_of_entity; // By the entity's index; true only if that body agrees.
    TN_ARRAY(pairing) pairings;
    TN_ARRAY(tn_contact) strikes; // Where bodies have hit walls.
    TN_ARRAY(tn_sweep) ways;      // That hasty entities have come.

    TN_ARRAY(uint32_t) busy; // The bodies that the next query is about.
    TN_ARRAY(tn_sweep) sweeps;
    TN_ARRAY(tn_hit) hits;
    TN_ARRAY(tn_entity) entities;
} mover;

// NULL unless `body_of_entity` has it.
static inline body *known_body(const mover *self, tn_entity entity) {
    const uint32_t index =
        entity.index < self->body_of_entity.capacity ? self->body_of_entity.items[entity.index] : UINT32_MAX;
    return index < self->bodies.count && tn_same_entity(self->bodies.items[index].entity, entity)
               ? &self->bodies.items[index]
               : NULL;
}

// With the entity that was swept as `b`.
static inline tn_contact contact_of_hit(tn_entity swept, const tn_hit *hit, bool solid) {
    return (tn_contact){
        hit->entity, swept, hit->normal, 0, solid, (uint16_t)hit->hitbox, (uint16_t)hit->own_hitbox};
}

// Takes from `v` its part into a surface, and gives `bounce` of that back the other way.
static inline tn_vec2 deflected(tn_vec2 v, tn_vec2 normal, double bounce) {
    const double outwards = tn_vec2_dot(v, normal);
    return outwards < 0 ? tn_vec2_sub(v, tn_vec2_scale(normal, outwards * (1 + bounce))) : v;
}

static inline void remember_wall(body *b, tn_vec2 normal) {
    b->walls[b->walls_met++ % REMEMBERED_WALLS] = normal;
}

// walls.c

// Makes each body's travel, as far as walls allow and then along them. A push does not bounce.
void slide_bodies(mover *self, tn_scene scene, bool pushed);

// Takes the `busy` bodies out of any walls that they are in.
void escape_walls(mover *self, tn_scene scene);

// A contact with a wall that is no deeper than this is at rest.
#define RESTING_DEPTH (TN_TOUCH_MARGIN / 2)

// haste.c

// After the bodies' slide: reports the strikes and all that `ways` and hasty bodies have met, and takes a
// body back to the first other body in its way.
void meet_on_the_way(mover *self, tn_scene scene, double dt);

// crowd.c

// Parts the bodies that the scene's contacts show to overlap walls or each other.
void push_apart(mover *self, tn_scene scene);
