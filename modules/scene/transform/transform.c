// Where entities are, and keeping one at its place on another.
#include <tenon/collision.h>
#include <tenon/module.h>
#include <tenon/transform.h>

// Also what ends a chain of parents that goes round in a circle.
enum { MAX_CHAIN = 16 };

typedef struct state {
    const tn_host *host;
    tn_component transform, attach;
} state;

// Places the parent first, so that the order of the entities makes no difference.
static void follow_parent(const state *s, const tn_attach *link, tn_transform *own, uint32_t depth) {
    tn_transform *parent = tn_get(s->host, link->parent, s->transform);
    if (!parent || depth == MAX_CHAIN) return;
    const tn_attach *next = tn_get(s->host, link->parent, s->attach);
    if (next) follow_parent(s, next, parent, depth + 1);

    const tn_vec2 offset = {link->offset.x * parent->scale.x, link->offset.y * parent->scale.y};
    own->position =
        tn_vec2_add(parent->position, link->turns ? tn_vec2_rotate(offset, parent->rotation) : offset);
    if (link->turns) own->rotation = parent->rotation + link->rotation;
}

static void follow(void *self, const tn_batch *batch, double dt) {
    const state *s = self;
    const tn_attach *links = batch->columns[0];
    tn_transform *transforms = batch->columns[1];
    (void)dt;
    for (uint32_t i = 0; i < batch->count; i++) {
        const tn_entity parent = links[i].parent;
        const bool orphaned = parent.index && !tn_alive(s->host, parent) && !tn_is_dormant(s->host, parent);
        if (orphaned && !links[i].outlives) tn_remove(s->host, &batch->entities[i], 1);
        else follow_parent(s, &links[i], &transforms[i], 0);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(state *)self = (state){host, tn_component_named(host, "transform"), tn_component_named(host, "attach")};
    return true;
}

enum { MOVING = TN_INTERPOLATED | TN_REPLICATED };

static const tn_field transform_fields[] = {
    {TN_FIELD(tn_transform, position, TN_VEC2), .flags = MOVING, .doc = "In the scene's units."},
    {TN_FIELD(tn_transform, rotation, TN_ANGLE), .flags = MOVING, .doc = "Degrees clockwise."},
    {TN_FIELD(tn_transform, scale, TN_VEC2), .flags = MOVING, .doc = "Negative mirrors."},
    {0},
};

static const tn_field attach_fields[] = {
    {TN_FIELD(tn_attach, parent, TN_ENTITY), .flags = TN_REPLICATED, .doc = "What it rides on."},
    {TN_FIELD(tn_attach, offset, TN_VEC2), .doc = "From the parent, and scaled with it."},
    {TN_FIELD(tn_attach, rotation, TN_ANGLE), .doc = "Added to the parent's, if it turns."},
    {TN_FIELD(tn_attach, turns, TN_BOOL), .doc = "Whether it swings round with the parent."},
    {TN_FIELD(tn_attach, outlives, TN_BOOL), .doc = "Whether it stays when the parent is removed."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "transform",
        .doc = "Where an entity is.",
        TN_STRUCT(tn_transform, transform_fields),
        .defaults = &(const tn_transform){.scale = {1, 1}},
    },
    {
        .name = "attach",
        .doc = "Keeps an entity at its place on another.",
        TN_STRUCT(tn_attach, attach_fields),
        .defaults = &(const tn_attach){.turns = true},
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

// Twice: so that contacts are found where the parent has moved to, and so that the tick ends in step.
static const tn_system systems[] = {
    {.name = "attach",
     .phase = TN_PHASE_COLLIDE,
     .order = TN_ORDER_FIND_CONTACTS - 1,
     .components = {"attach", "transform"},
     .each = follow},
    {.name = "attach",
     .phase = TN_PHASE_REACT,
     .order = INT32_MAX,
     .components = {"attach", "transform"},
     .each = follow},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "transform",
    .doc = "Positions, and attachment to a parent.",
    .self_size = sizeof(state),
    .components = components,
    .systems = systems,
    .create = create,
};
