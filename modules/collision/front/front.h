// What the files of the collision service share. Its only lasting state is each scene's contacts, which are
// in the world; everything here is made again from the colliders when it is wanted.
#pragma once

#include "ranking.h"

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

// The layers after those that have names.
enum {
    OTHER_LAYER = TN_MAX_LAYERS, // For any name that has none of its own.
    QUERY_LAYER,                 // In every mask, so that rays and areas find all colliders.
};

// A scene's colliders, or only its walls, as the backend was last given them.
typedef struct space {
    tn_space handle;
    uint32_t layer_count;
    uint64_t era;
    bool too_many_layers;
    tn_name layer_names[TN_MAX_LAYERS]; // By bit.
    TN_ARRAY(tn_shape) shapes;
    tn_arena corners;
} space;

typedef TN_ARRAY(tn_contact) contact_list;
typedef TN_ARRAY(tn_touch) touch_list;

// What a scene's tick hands from one system to the next. Each system runs for all scenes before the next.
typedef struct news {
    contact_list added; // Pairs that met on the way.
    touch_list touched, parted;
    bool troubled; // A problem has been reported.
} news;

typedef struct front {
    const tn_host *host;
    const tn_slot *backend;
    tn_component collider, transform, motion, contacts;

    TN_ARRAY(space) spaces; // By handle.
    uint64_t era;           // Rises with each phase. A space from an earlier era is out of date.
    uint64_t running_tick;  // The one that has begun, counted from 1.

    TN_ARRAY(news) news; // By scene.
    contact_list spare;  // Changes places with a scene's list each tick.

    // Each contact of one scene twice, by the index of either entity.
    ranking sides;
    tn_scene sides_scene;
    uint64_t sides_era;

    ranking ranking;
    tn_arena scratch; // For one query.
} front;

static inline const tn_collision_backend_api *backend_of(const front *self) { return self->backend->api; }

// Between ticks the world can change unseen, so nothing made from it is kept.
static inline bool is_current(const front *self, uint64_t era) {
    return era == self->era && self->running_tick == self->host->game->tick + 1;
}

static inline bool both_remain(const front *self, const tn_contact *contact) {
    return tn_alive(self->host, contact->a) && tn_alive(self->host, contact->b);
}

// Where the backend finds all ways apart alike, picks one by the entity, so that a heap spreads out all
// round.
tn_vec2 any_direction(tn_entity entity);

static inline tn_vec2 usable_normal(tn_vec2 normal, tn_entity entity) {
    return fabs(normal.x) + fabs(normal.y) > 0 ? normal : any_direction(entity);
}

// space.c

// Reads the colliders again unless it has in this phase. The pointer lasts until the next call.
space *current_space(front *self, tn_scene scene, bool walls_only);
void space_free(space *s);

// Of those layers that the space knows, or of all for an empty list.
uint32_t mask_of(const space *s, const tn_layers *layers);

// These give the geometry, and for an entity its owner, layer and mask. False if it can touch nothing.
bool shape_of_area(const tn_area *area, tn_arena *corners, tn_shape *shape);
bool shape_of_entity(const front *self, const space *s, tn_entity entity, tn_arena *corners, tn_shape *shape);

// contacts.c

typedef struct scene_contacts {
    tn_map scenes; // Of contact_list, by the scene's id.
} scene_contacts;

extern const tn_field scene_contacts_fields[];
extern const tn_schema contact_events[];

void find_contacts(void *state, tn_scene scene, double dt);
void announce_contacts(void *state, tn_scene scene, double dt);
const tn_contact *contacts_in(void *state, tn_scene scene, uint32_t *count);
void add_contacts(void *state, tn_scene scene, const tn_contact *contacts, uint32_t count);
void news_free(news *n);

// queries.c

void cast_rays(void *state, tn_scene scene, const tn_filter *filter, const tn_ray *rays, tn_hit *hits,
               uint32_t count);
void sweep_entities(void *state, tn_scene scene, const tn_filter *filter, const tn_sweep *sweeps,
                    tn_hit *hits, uint32_t count);
const tn_found *overlap_areas(void *state, tn_scene scene, const tn_filter *filter, const tn_area *areas,
                              uint32_t count, uint32_t *found_count);
const tn_found *overlap_entities(void *state, tn_scene scene, const tn_filter *filter,
                                 const tn_entity *entities, uint32_t count, uint32_t *found_count);

// functions.c

extern const tn_function collision_functions[];
