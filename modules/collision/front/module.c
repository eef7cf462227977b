// The collision service: the "collider" component, and when in a tick its spaces go out of date.
#include "front.h"

static const char *const shape_names[] = {[TN_COLLIDER_CIRCLE] = "circle", [TN_COLLIDER_BOX] = "box", NULL};

static const tn_field collider_fields[] = {
    {TN_FIELD(tn_collider, shape, TN_ENUM), .choices = shape_names, .doc = "Its outline."},
    {TN_FIELD(tn_collider, radius, TN_FLOAT), .flags = TN_MIN, .doc = "Of a circle, in units."},
    {TN_FIELD(tn_collider, size, TN_VEC2), .flags = TN_MIN, .doc = "Width and height of a box, in units."},
    {TN_FIELD(tn_collider, offset, TN_VEC2), .doc = "From the entity's position to the shape's centre."},
    {TN_FIELD(tn_collider, sensor, TN_BOOL), .doc = "Reports contacts, but stops nothing."},
    {TN_FIELD(tn_collider, layer, TN_NAME), .doc = "A name for what this is, for others' masks."},
    {TN_FIELD(tn_collider, mask, TN_LIST), .element = &(const tn_field){.type = TN_NAME},
     .doc = "The layers that it meets; empty for all."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "collider",
        .doc = "A shape that touches others. Solid unless a sensor, and immovable without motion.",
        TN_STRUCT(tn_collider, collider_fields),
        .defaults = &(const tn_collider){.radius = 16, .size = {32, 32}, .layer = "default"},
        .implies = (const char *const[]){"transform", NULL},
    },
    {
        .name = "contacts",
        .doc = "What touched in each scene's last tick.",
        TN_STRUCT(scene_contacts, scene_contacts_fields),
        .flags = TN_INTERNAL,
    },
    {0},
};

// No space is carried from one phase to the next, so none can be carried from before a load, a swap or a
// query between ticks either.
static void begin_phase(void *state, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    front *self = state;
    self->running_tick = self->host->game->tick + 1;
    self->era++;
}

static const tn_system systems[] = {
    {.name = "begin-input", .phase = TN_PHASE_INPUT, .order = INT32_MIN, .run = begin_phase},
    {.name = "begin-menu", .phase = TN_PHASE_MENU, .order = INT32_MIN, .run = begin_phase},
    {.name = "begin-think", .phase = TN_PHASE_THINK, .order = INT32_MIN, .run = begin_phase},
    {.name = "begin-move", .phase = TN_PHASE_MOVE, .order = INT32_MIN, .run = begin_phase},
    {.name = "begin-collide", .phase = TN_PHASE_COLLIDE, .order = INT32_MIN, .run = begin_phase},
    {.name = "find-contacts",
     .phase = TN_PHASE_COLLIDE,
     .order = TN_ORDER_FIND_CONTACTS,
     .run = find_contacts},
    {.name = "announce-contacts",
     .phase = TN_PHASE_COLLIDE,
     .order = TN_ORDER_ANNOUNCE_CONTACTS,
     .run = announce_contacts},
    {.name = "begin-react", .phase = TN_PHASE_REACT, .order = INT32_MIN, .run = begin_phase},
    {0},
};

// A load may set the clock back to just before the last tick, which is no longer running for all that.
static void hear_restored(void *state, const tn_schema *schema, const void *event) {
    (void)schema;
    front *self = state;
    if (!((const tn_entity_event *)event)->entity.index) self->running_tick = 0;
}

static bool create(void *state, const tn_host *host, tn_error *error) {
    (void)error;
    front *self = state;
    self->host = host;
    self->collider = tn_component_named(host, "collider");
    self->transform = tn_component_named(host, "transform");
    self->motion = tn_component_named(host, "motion");
    self->contacts = tn_component_named(host, "contacts");
    return true;
}

static void destroy(void *state) {
    front *self = state;
    for (uint32_t i = 0; i < self->spaces.count; i++) space_free(&self->spaces.items[i]);
    free(self->spaces.items);
    for (uint32_t i = 0; i < self->news.count; i++) news_free(&self->news.items[i]);
    free(self->news.items);
    free(self->spare.items);
    ranking_free(&self->sides);
    ranking_free(&self->ranking);
    tn_arena_free(&self->scratch);
}

static const tn_collision_api api = {
    .size = sizeof api,
    .contacts = contacts_in,
    .add_contacts = add_contacts,
    .raycast = cast_rays,
    .sweep = sweep_entities,
    .overlap = overlap_areas,
    .overlap_entities = overlap_entities,
};

static const tn_need needs[] = {
    {TN_COLLISION_BACKEND_ID, sizeof(tn_collision_backend_api), offsetof(front, backend)},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "collision",
    .doc = "Colliders, their contacts, and rays and areas that find them.",
    .self_size = sizeof(front),
    .offers = (const tn_offer[]){{TN_COLLISION_ID, &api}, {0}},
    .needs = needs,
    .components = components,
    .events = contact_events,
    .systems = systems,
    .listeners = (const tn_listener[]){{"restored", hear_restored}, {0}},
    .functions = collision_functions,
    .create = create,
    .destroy = destroy,
};
