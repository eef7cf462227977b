// What the files of the collision service share. Its only lasting state is each scene's contacts, which are
// in the world; everything here is a cache, and no answer depends on what it happens to hold.
#pragma once

#include "outline.h"
#include "ranking.h"

// The layers after those that have names.
enum {
    OTHER_LAYER = TN_MAX_LAYERS, // For any name that has none of its own.
    QUERY_LAYER,                 // In every mask, so that rays and areas find all colliders.
};

enum { PASSAGE_SPACE = TN_TEST_SPACES + 1, FIRST_VIEW_SPACE };

typedef TN_ARRAY(tn_contact) contact_list;
typedef TN_ARRAY(tn_touch) touch_list;
typedef TN_ARRAY(tn_hitbox_touch) hitbox_touch_list;

typedef struct layer_names {
    tn_name names[TN_MAX_LAYERS]; // By bit.
    uint32_t count;
    bool overflowed;
} layer_names;

// Shapes, as the backend was last given them.
typedef struct space {
    tn_space handle;
    TN_ARRAY(tn_shape) shapes;
    tn_arena corners;
} space;

// A short run of entities in the world.
typedef struct page {
    const tn_entity *entities;
    const tn_transform *transforms;
    const tn_collider *colliders; // Either of these two may be NULL.
    const tn_hitboxes *hitboxes;
    uint64_t version;
    uint32_t count;
    uint8_t solid_role;
    bool quiet;                      // It was the same at the look before.
    bool settled;                    // Its shapes are in the settled space,
    uint32_t first_shape, end_shape; // and these.
} page;

typedef TN_ARRAY(page) page_list;

// A scene's colliders, or only its walls. Those that have lain still are sorted and paired once, and only the
// restless rest are read again when something changes.
typedef struct view {
    space settled, restless;
    page_list pages;
    layer_names layers;
    uint64_t era, backend_epoch;
    uint64_t waste; // Rows that were read again for nothing, since the last settling.

    bool paired;            // `still` has the contacts within the settled space,
    contact_list still;     // in order,
    TN_ARRAY(bool) stirred; // though some may be of these entities, by index, that have left it since.
    bool any_stirred;
} view;

// What a scene's tick hands from one system to the next. Each system runs for all scenes before the next.
typedef struct news {
    contact_list added;    // Pairs that met on the way.
    contact_list changing; // The last tick's contacts, less the still ones.
    touch_list touched, parted;
    hitbox_touch_list hitboxes_touched, hitboxes_parted;
    bool split;    // The last tick's contacts were `changing` and the view's `still`.
    bool troubled; // A problem has been reported.
} news;

// One shape of an entity that has come a long way.
typedef struct passage {
    tn_cast cast; // From where it began.
    uint32_t sweep;
} passage;

typedef struct front {
    const tn_host *host;
    const tn_slot *backend;
    tn_component collider, hitboxes, transform, motion, contacts;

    TN_ARRAY(view) views;  // Two for each scene.
    page_list spare_pages; // Changes places with a view's list.
    uint64_t era;          // Rises with each phase. A view from an earlier era is out of date.
    uint64_t running_tick; // The one that has begun, counted from 1.

    TN_ARRAY(news) news; // By scene.
    contact_list spare;  // Changes places with a scene's list each tick.
    contact_list gathered;

    // Each contact of one scene twice, by the index of either entity.
    ranking sides;
    tn_scene sides_scene;
    uint64_t sides_era;

    // For one query.
    ranking ranking;
    space asking;
    TN_ARRAY(uint32_t) askers; // For each of those shapes, its query.
    TN_ARRAY(tn_found) found;
    TN_ARRAY(passage) passages;
    TN_ARRAY(tn_meeting) meetings;
    tn_arena scratch;

    uint64_t undented_revision; // No definition up to this one has a concave polygon.
} front;

static inline const tn_collision_backend_api *backend_of(const front *self) { return self->backend->api; }

static inline void hand_to_backend(const front *self, const space *s) {
    backend_of(self)->set_shapes(self->backend->self, s->handle, s->shapes.items, s->shapes.count);
}

static inline void empty_space(space *s) {
    s->shapes.count = 0;
    tn_arena_reset(&s->corners);
}

// Between ticks the world can change at any time, so each query looks again.
static inline bool is_current(const front *self, uint64_t era) {
    return era == self->era && self->running_tick == self->host->game->tick + 1;
}

static inline bool both_remain(const front *self, const tn_contact *contact) {
    return tn_alive(self->host, contact->a) && tn_alive(self->host, contact->b);
}

static inline uint64_t indexes_of(const tn_contact *c) { return (uint64_t)c->a.index << 32 | c->b.index; }

// The order of contacts. An entity's index has 24 bits.
static inline uint64_t key_of(const tn_contact *c) {
    return (uint64_t)c->a.index << 40 | (uint64_t)c->b.index << 16 | (uint64_t)c->a_hitbox << 8 | c->b_hitbox;
}

// Where the backend finds all ways apart alike, picks one by the entity, so that a heap spreads out all
// round.
tn_vec2 any_direction(tn_entity entity);

static inline bool is_direction(tn_vec2 normal) { return fabs(normal.x) + fabs(normal.y) > 0; }

// components.c

typedef struct scene_contacts {
    tn_map scenes; // Of contact_list, by the scene's id.
} scene_contacts;

enum { TOUCH, PART, HITBOX_TOUCH, HITBOX_PART };

extern const tn_field scene_contacts_fields[];
extern const tn_schema collision_components[];
extern const tn_schema collision_events[];

// NULL for 0, and for one that is gone.
tn_name name_of_hitbox(const front *self, tn_entity entity, uint32_t hitbox);

// shapes.c

// Of those layers that have a bit, or of all for an empty list.
uint32_t mask_of(const layer_names *known, const tn_layers *layers);

// These add shapes to a space. Only the first gives bits to new layers.
void read_page(space *s, layer_names *known, const page *p, bool solids_only);
void read_entity(const front *self, space *s, const layer_names *known, tn_entity entity, bool solids_only);

void space_free(space *s);

// view.c

// Looks at the world again unless it has in this phase. The pointer lasts until the next call.
view *current_view(front *self, tn_scene scene, bool walls_only);
void view_free(view *v);

// contacts.c

void find_contacts(void *state, tn_scene scene, double dt);
const tn_contact *contacts_in(void *state, tn_scene scene, uint32_t *count);
void add_contacts(void *state, tn_scene scene, const tn_contact *contacts, uint32_t count);

// news.c

news *news_of(front *self, tn_scene scene);
void compare_contacts(const front *self, news *n, const contact_list *before, const contact_list *now);
void announce_contacts(void *state, tn_scene scene, double dt);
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

// meetings.c

const tn_meeting *find_meetings(void *state, tn_scene scene, const tn_sweep *sweeps, uint32_t count,
                                double dt, uint32_t *meeting_count);

// functions.c

extern const tn_function collision_functions[];

// dents.c

void warn_of_dents(void *state, const tn_schema *schema, const void *event);
