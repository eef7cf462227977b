// The default collision backend. The grid narrows each question down to a few candidates, and the geometry
// decides among them.
#include "cast.h"

enum { FETCH_AHEAD = 16 }; // Candidates.

typedef struct backend {
    TN_ARRAY(grid) grids; // By space.
    searcher searcher;
    TN_ARRAY(tn_contact) contacts;
    TN_ARRAY(tn_found) found;
} backend;

static grid *grid_of(backend *self, tn_space space) {
    if (space.index >= self->grids.count) self->grids.count = space.index + 1;
    return &TN_RESERVE(&self->grids, self->grids.count)[space.index];
}

static const grid *sorted_grid(backend *self, tn_space space) {
    grid *g = grid_of(self, space);
    grid_sort(g);
    return g;
}

static void set_shapes(void *self, tn_space space, const tn_shape *shapes, uint32_t count) {
    grid *g = grid_of(self, space);
    g->shapes = shapes;
    g->shape_count = count;
    g->sorted = false;
}

// Walls mostly stand side by side, which their bounds alone can show.
static bool sink_into_each_other(const tn_shape *a, const tn_shape *b) {
    const tn_vec2 reach = tn_vec2_add(reach_of(a), reach_of(b)); // Two margins too far.
    const tn_vec2 between = tn_vec2_sub(b->position, a->position);
    const double depth = fmin(reach.x - fabs(between.x), reach.y - fabs(between.y));
    return depth > 3 * TN_TOUCH_MARGIN && overlap_of(a, b).depth > TN_TOUCH_MARGIN;
}

static bool try_candidates(void *state, const tn_shape *seekers, const tn_shape *shapes) {
    backend *self = state;
    const candidate *end = self->searcher.candidates.items + self->searcher.candidates.count;
    tn_contact *next = TN_RESERVE(&self->contacts, self->contacts.count + self->searcher.candidates.count) +
                       self->contacts.count;
    for (const candidate *c = self->searcher.candidates.items; c < end; c++) {
        if (end - c > FETCH_AHEAD) {
            fetch_shape(&seekers[c[FETCH_AHEAD].seeker]);
            fetch_shape(&shapes[c[FETCH_AHEAD].shape]);
        }
        const tn_shape *two[2] = {&seekers[c->seeker], &shapes[c->shape]};
        const bool backwards = two[0]->owner.index > two[1]->owner.index;
        const tn_shape *a = two[backwards];
        const tn_shape *b = two[!backwards];
        const uint32_t roles = a->roles | b->roles;
        if (!tn_shapes_can_meet(a, b) || (roles == TN_ROLE_WALL && !sink_into_each_other(a, b))) continue;
        const overlap o = overlap_of(a, b);
        tn_read_ahead(next);
        *next = tn_contact_of(a, b, o.normal, depth_of(o));
        next += is_contact(o);
    }
    self->contacts.count = (uint32_t)(next - self->contacts.items);
    return self->contacts.count <= TN_MAX_CONTACTS;
}

static const tn_contact *find_pairs(void *state, tn_space space, tn_space other, uint32_t *count) {
    backend *self = state;
    self->contacts.count = 0;
    sorted_grid(self, other); // First, since a new grid moves the others.
    const grid *g = sorted_grid(self, space);
    search_pairs(&self->searcher, g, grid_of(self, other), try_candidates, self);
    *count = self->contacts.count;
    return self->contacts.items;
}

static const tn_found *find_overlaps(void *state, tn_space space, const tn_shape *queries,
                                     uint32_t query_count, uint32_t *count) {
    backend *self = state;
    searcher *s = &self->searcher;
    const grid *g = sorted_grid(self, space);
    s->candidates.count = 0;
    for (uint32_t i = 0; i < query_count; i++) {
        begin_visit(s, g);
        for (uint32_t k = 0; k < g->levels.count; k++)
            search_level(s, g, &g->levels.items[k], bounds_of(&queries[i]), i);
    }

    tn_found *next = TN_RESERVE(&self->found, s->candidates.count);
    for (uint32_t i = 0; i < s->candidates.count; i++) {
        const candidate c = s->candidates.items[i];
        if (!tn_shape_looks_for(&queries[c.seeker], &g->shapes[c.shape])) continue;
        const overlap o = overlap_of(&queries[c.seeker], &g->shapes[c.shape]);
        *next =
            (tn_found){c.seeker, g->shapes[c.shape].hitbox, g->shapes[c.shape].owner, o.normal, depth_of(o)};
        next += is_contact(o);
    }
    *count = (uint32_t)(next - self->found.items);
    return self->found.items;
}

static void find_hits(void *state, tn_space space, const tn_cast *casts, tn_hit *hits, uint32_t count) {
    backend *self = state;
    cast_through_grid(&self->searcher, sorted_grid(self, space), casts, hits, count);
}

static void find_hits_at(void *self, const tn_cast *casts, const tn_shape *targets, tn_hit *hits,
                         uint32_t count) {
    (void)self;
    for (uint32_t i = 0; i < count; i++) {
        const course way = course_of(casts[i].travel);
        hits[i] = (tn_hit){.fraction = 1};
        if (way.length > 0) try_hitting(&casts[i].shape, way, &targets[i], &hits[i]);
    }
}

static void stop(void *state) {
    backend *self = state;
    for (uint32_t i = 0; i < self->grids.count; i++) grid_free(&self->grids.items[i]);
    free(self->grids.items);
    searcher_free(&self->searcher);
    free(self->contacts.items);
    free(self->found.items);
    *self = (backend){0};
}

static const tn_collision_backend_api api = {
    .size = sizeof api,
    .set_shapes = set_shapes,
    .pairs = find_pairs,
    .overlap = find_overlaps,
    .cast = find_hits,
    .cast_at = find_hits_at,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "collision-grid",
    .doc = "Finds what touches with grids that are sorted afresh whenever the shapes change.",
    .service = "collision",
    .backend = "grid",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(backend),
    .offers = (const tn_offer[]){{TN_COLLISION_BACKEND_ID, &api}, {0}},
    .stop = stop,
};
