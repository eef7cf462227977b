// The "motion" component: a velocity, and what happens when a solid collider that has one meets another.
//
// Entities move in TN_PHASE_MOVE, where walls stop bodies at any speed. In TN_PHASE_COLLIDE, before "touch"
// is announced, bodies that overlap push each other apart.
#pragma once

#include <tenon/module.h>

#define TN_MOTION_ID "tn.motion/1"

typedef struct tn_motion {
    tn_vec2 velocity; // Units a second.
    tn_vec2 gravity;  // Units a second, gained each second.
    double drag;      // Speed falls by about this part of itself each second.
    double bounce;    // The part of its speed into an obstacle that comes back, from 0 to 1.
    double mass;
} tn_motion;

typedef struct tn_motion_api {
    uint32_t size, reserved;

    // Moves some of a scene's entities by `dt` seconds, to just where a tick would if they met only walls.
    // It changes no other entity and no contact, so prediction can repeat it. Those with no motion stay.
    void (*step)(void *self, tn_scene scene, const tn_entity *entities, uint32_t count, double dt);
} tn_motion_api;

typedef struct tn_mover {
    const tn_slot *slot;
} tn_mover;

#define TN_NEED_MOTION(state, member) \
    { TN_MOTION_ID, sizeof(tn_motion_api), offsetof(state, member) }

static inline void tn_motion_step(tn_mover mover, tn_scene scene, const tn_entity *entities, uint32_t count,
                                  double dt) {
    ((const tn_motion_api *)mover.slot->api)->step(mover.slot->self, scene, entities, count, dt);
}
