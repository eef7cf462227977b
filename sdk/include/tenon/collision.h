// The "collider" and "hitboxes" components, and the service that says what touches what. Each scene is a
// space of its own.
//
// A solid collider is a body if its entity has "motion", and otherwise a wall. A sensor is neither. All
// report contacts, except walls that merely stand side by side. Nothing here moves anything: see motion.h.
//
// Between ticks, a query sees the world as it is, at the cost of reading what may have changed.
// Inside a tick it sees the colliders as they stood at the phase's first query, less those since removed.
#pragma once

#include <tenon/module.h>

#define TN_COLLISION_ID "tn.collision/1"

// Shapes that are this many units apart, or nearer, touch. So rounding does not part a resting pair.
#define TN_TOUCH_MARGIN 1e-6

enum {
    TN_MAX_LAYERS = 30,        // Names that the colliders of one scene use, in layers and masks together.
    TN_MAX_CONTACTS = 2000000, // In one scene. More are a problem, and none of them is reported.
    TN_MAX_CORNERS = 16,       // Of a polygon.
    TN_MAX_HITBOXES = 255,     // On one entity, in all stances together.
};

// The orders of the service's systems in TN_PHASE_COLLIDE. Whatever pushes bodies apart goes between them.
enum { TN_ORDER_FIND_CONTACTS = -100, TN_ORDER_ANNOUNCE_CONTACTS = 100 };

typedef enum tn_collider_shape {
    TN_COLLIDER_CIRCLE = 0,
    TN_COLLIDER_BOX = 1,
    TN_COLLIDER_CAPSULE = 2,
    TN_COLLIDER_SEGMENT = 3,
    TN_COLLIDER_POINT = 4,
    TN_COLLIDER_POLYGON = 5,
} tn_collider_shape;

typedef TN_ARRAY(tn_name) tn_names;
typedef tn_names tn_layers;

// It turns and scales with the entity's transform.
typedef struct tn_collider {
    uint32_t shape; // A tn_collider_shape.
    bool sensor;
    double radius;
    tn_vec2 offset;
    tn_name layer;
    tn_layers mask; // Two colliders meet if each one's mask is empty or has the other's layer.
    tn_vec2 size;
    TN_ARRAY(tn_vec2) points;
} tn_collider;

typedef struct tn_hitbox {
    tn_collider collider;
    double rotation;  // Degrees clockwise, about its offset.
    tn_names stances; // In which it is there. Empty: all.
} tn_hitbox;

// Further colliders. Answers number them from 1 in the map's order, and give 0 for the entity's "collider".
typedef struct tn_hitboxes {
    tn_name stance;
    tn_map boxes; // Of tn_hitbox.
} tn_hitboxes;

// The events "touch", when two entities come into contact, and "part", when they are so no more. `a` has the
// lower index. Either may be gone: removal ends a contact, and an earlier listener may remove what a later
// one hears about.
typedef struct tn_touch {
    tn_entity a, b;
} tn_touch;

// The events "hitbox_touch" and "hitbox_part": the same for each two shapes, of which one at least is a
// hitbox.
typedef struct tn_hitbox_touch {
    tn_entity a, b;
    tn_name a_hitbox, b_hitbox; // NULL for a "collider", and for a hitbox that is gone.
} tn_hitbox_touch;

// Of two shapes.
typedef struct tn_contact {
    tn_entity a, b; // `a` has the lower index.
    tn_vec2 normal; // Of length 1, from a towards b.
    double depth;   // How far b would have to go along the normal to be clear of a.
    uint32_t solid; // 1 if neither is a sensor.
    uint16_t a_hitbox, b_hitbox;
} tn_contact;

enum {
    TN_SOLIDS_ONLY = 1 << 0,
    TN_WALLS_ONLY = 1 << 1,
    TN_WITH_SOLIDS = 1 << 2, // An entity that is swept or tried leaves its sensors out of it.
};

// What a query can find. Zeroes find everything.
typedef struct tn_filter {
    tn_layers layers; // Empty: all of them.
    tn_entity ignored;
    uint64_t flags;
} tn_filter;

typedef struct tn_ray {
    tn_vec2 from, to;
} tn_ray;

// An entity's shapes, carried in a straight line.
typedef struct tn_sweep {
    tn_entity entity;
    tn_vec2 travel;
} tn_sweep;

typedef struct tn_hit {
    tn_entity entity; // Zero for a miss.
    double fraction;  // Of the way, from 0 to 1. A miss goes all the way.
    tn_vec2 normal;   // Out of what was hit.
    uint32_t hitbox, own_hitbox;
} tn_hit;

// Where one of an entity's shapes came up against another on its way.
typedef struct tn_meeting {
    uint64_t sweep; // Its index in the call.
    tn_hit hit;
    tn_vec2 other_travel; // What the other made in the same time.
    bool solid;           // Neither is a sensor.
} tn_meeting;

// A box, grown on all sides by a radius. So a circle has no size, and a point has neither.
typedef struct tn_area {
    tn_vec2 position; // Of its centre.
    tn_vec2 size;
    double rotation; // Degrees clockwise.
    double radius;
} tn_area;

typedef struct tn_found {
    uint32_t query; // Its index in the call.
    uint32_t hitbox;
    tn_entity entity;
    tn_vec2 normal; // From the query's shape towards the entity.
    double depth;
} tn_found;

typedef struct tn_collision_api {
    uint32_t size, reserved;

    // What touched when the scene last looked, by a's index, b's, and then their hitboxes. Valid until its
    // next TN_PHASE_COLLIDE, or the next "restored" or "reloaded" event.
    const tn_contact *(*contacts)(void *self, tn_scene scene, uint32_t *count);

    // For TN_PHASE_MOVE: pairs that met on the way count among this tick's contacts, wherever they end up.
    void (*add_contacts)(void *self, tn_scene scene, const tn_contact *contacts, uint32_t count);

    // Fills `hits` with the nearest collider on each ray. One that holds the ray's start is passed over.
    void (*raycast)(void *self, tn_scene scene, const tn_filter *filter, const tn_ray *rays, tn_hit *hits,
                    uint32_t count);

    // The same for sweeps from where entities are now, heeding their layers and masks. What one already
    // touches stops it only from going deeper.
    void (*sweep)(void *self, tn_scene scene, const tn_filter *filter, const tn_sweep *sweeps, tn_hit *hits,
                  uint32_t count);

    // What touches each area, by query and then by entity index. Valid until the next query.
    const tn_found *(*overlap)(void *self, tn_scene scene, const tn_filter *filter, const tn_area *areas,
                               uint32_t count, uint32_t *found_count);

    // The same for each of some entities' shapes in turn, heeding their layers and masks.
    const tn_found *(*overlap_entities)(void *self, tn_scene scene, const tn_filter *filter,
                                        const tn_entity *entities, uint32_t count, uint32_t *found_count);

    // For entities that have just made these sweeps in `dt` seconds: all that they met on the way, by sweep
    // and then by fraction. Other entities are taken to have come at their velocities. It leaves out shapes
    // too slow to have passed through anything, and solids against walls. Valid until the next query.
    const tn_meeting *(*meetings)(void *self, tn_scene scene, const tn_sweep *sweeps, uint32_t count,
                                  double dt, uint32_t *meeting_count);
} tn_collision_api;

typedef struct tn_collision {
    const tn_slot *slot;
} tn_collision;

#define TN_NEED_COLLISION(state, member) \
    { TN_COLLISION_ID, sizeof(tn_collision_api), offsetof(state, member) }

static inline const tn_collision_api *tn_collision_table(tn_collision collision) {
    return (const tn_collision_api *)collision.slot->api;
}

static inline const tn_contact *tn_collision_contacts(tn_collision collision, tn_scene scene,
                                                      uint32_t *count) {
    return tn_collision_table(collision)->contacts(collision.slot->self, scene, count);
}

static inline void tn_collision_add_contacts(tn_collision collision, tn_scene scene,
                                             const tn_contact *contacts, uint32_t count) {
    tn_collision_table(collision)->add_contacts(collision.slot->self, scene, contacts, count);
}

static inline void tn_collision_raycast(tn_collision collision, tn_scene scene, const tn_filter *filter,
                                        const tn_ray *rays, tn_hit *hits, uint32_t count) {
    tn_collision_table(collision)->raycast(collision.slot->self, scene, filter, rays, hits, count);
}

static inline void tn_collision_sweep(tn_collision collision, tn_scene scene, const tn_filter *filter,
                                      const tn_sweep *sweeps, tn_hit *hits, uint32_t count) {
    tn_collision_table(collision)->sweep(collision.slot->self, scene, filter, sweeps, hits, count);
}

static inline const tn_found *tn_collision_overlap(tn_collision collision, tn_scene scene,
                                                   const tn_filter *filter, const tn_area *areas,
                                                   uint32_t count, uint32_t *found_count) {
    return tn_collision_table(collision)->overlap(collision.slot->self, scene, filter, areas, count,
                                                  found_count);
}

static inline const tn_found *tn_collision_overlap_entities(tn_collision collision, tn_scene scene,
                                                            const tn_filter *filter,
                                                            const tn_entity *entities, uint32_t count,
                                                            uint32_t *found_count) {
    return tn_collision_table(collision)->overlap_entities(collision.slot->self, scene, filter, entities,
                                                           count, found_count);
}

static inline const tn_meeting *tn_collision_meetings(tn_collision collision, tn_scene scene,
                                                      const tn_sweep *sweeps, uint32_t count, double dt,
                                                      uint32_t *meeting_count) {
    return tn_collision_table(collision)->meetings(collision.slot->self, scene, sweeps, count, dt,
                                                   meeting_count);
}
