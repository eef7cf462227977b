// A backend that is wrong on purpose: the grid, with the one fault that $SPOIL names.
#include <tenon/collision_backend.h>

typedef struct spoilt {
    const tn_host *host;
    const tn_collision_backend_api *real;
    void *self;
} spoilt;

static bool has_fault(const char *fault) { return strcmp(tn_text(getenv("SPOIL")), fault) == 0; }

static const spoilt *reach(void *state) {
    spoilt *s = state;
    tn_slot grid;
    tn_error error;
    if (!tn_borrow(s->host, TN_COLLISION_BACKEND_ID, "grid", sizeof *s->real, &grid, &error)) abort();
    s->real = grid.api;
    s->self = grid.self;
    return s;
}

static void set_shapes(void *state, tn_space space, const tn_shape *shapes, uint32_t count) {
    const spoilt *s = reach(state);
    s->real->set_shapes(s->self, space, shapes, count);
}

static const tn_contact *pairs(void *state, tn_space space, tn_space other, uint32_t *count) {
    const spoilt *s = reach(state);
    tn_contact *found = (tn_contact *)s->real->pairs(s->self, space, other, count);
    if (*count && has_fault("depth")) found->depth += 0.01;
    if (*count && has_fault("across") && space.index != other.index) found->depth += 1e-9;
    if (*count && has_fault("missing")) --*count;
    return found;
}

static const tn_found *overlap(void *state, tn_space space, const tn_shape *queries, uint32_t query_count,
                               uint32_t *count) {
    const spoilt *s = reach(state);
    tn_found *found = (tn_found *)s->real->overlap(s->self, space, queries, query_count, count);
    if (*count && has_fault("normal")) found->normal = (tn_vec2){-found->normal.x, -found->normal.y};
    return found;
}

static void cast(void *state, tn_space space, const tn_cast *casts, tn_hit *hits, uint32_t count) {
    const spoilt *s = reach(state);
    s->real->cast(s->self, space, casts, hits, count);
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].entity.index && has_fault("short")) hits[i].fraction *= 0.99;
        if (casts[i].shape.corner_count && has_fault("tunnel")) hits[i] = (tn_hit){.fraction = 1};
    }
}

static void cast_at(void *state, const tn_cast *casts, const tn_shape *targets, tn_hit *hits,
                    uint32_t count) {
    const spoilt *s = reach(state);
    s->real->cast_at(s->self, casts, targets, hits, count);
}

static bool create(void *state, const tn_host *host, tn_error *error) {
    (void)error;
    ((spoilt *)state)->host = host;
    return true;
}

static const tn_collision_backend_api api = {sizeof api, 0, set_shapes, pairs, overlap, cast, cast_at};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "collision-spoilt",
    .service = "collision",
    .backend = "spoilt",
    .self_size = sizeof(spoilt),
    .offers = (const tn_offer[]){{TN_COLLISION_BACKEND_ID, &api}, {0}},
    .create = create,
};
