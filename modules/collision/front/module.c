// The collision service, and when in a tick its views go out of date.
#include "front.h"

// A view is looked over in each phase that uses it, so no query sees things as they were before a load or a
// query between ticks.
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
    self->hitboxes = tn_component_named(host, "hitboxes");
    self->transform = tn_component_named(host, "transform");
    self->motion = tn_component_named(host, "motion");
    self->contacts = tn_component_named(host, "contacts");
    return true;
}

static void destroy(void *state) {
    front *self = state;
    for (uint32_t i = 0; i < self->views.count; i++) view_free(&self->views.items[i]);
    free(self->views.items);
    free(self->spare_pages.items);
    for (uint32_t i = 0; i < self->news.count; i++) news_free(&self->news.items[i]);
    free(self->news.items);
    free(self->spare.items);
    free(self->gathered.items);
    space_free(&self->asking);
    free(self->askers.items);
    free(self->found.items);
    free(self->passages.items);
    free(self->meetings.items);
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
    .meetings = find_meetings,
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
    .components = collision_components,
    .events = collision_events,
    .systems = systems,
    .listeners = (const tn_listener[]){{"restored", hear_restored}, {"reloaded", warn_of_dents}, {0}},
    .functions = collision_functions,
    .create = create,
    .destroy = destroy,
};
