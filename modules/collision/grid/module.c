// The default collision backend. The grid narrows each question down to a few candidates, and the geometry
// decides among them.
#include "geometry.h"
#include "search.h"

enum { CELLS_PER_LEG = 3 }; // A cast is searched in legs, so that it can stop at the first hit.

typedef struct backend {
    TN_ARRAY(grid) grids; // By space.
    searcher searcher;
    TN_ARRAY(tn_overlap) overlaps;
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

static bool looks_in(const tn_shape *query, const level *l) {
    return query->roles & (l->walls ? TN_ROLE_WALL : TN_ROLE_SENSOR | TN_ROLE_BODY);
}

// A seeker finds the roles that it names, and any in `roles`.
static const tn_overlap *confirm_candidates(backend *self, const grid *g, const tn_shape *seekers,
                                            uint32_t roles, uint32_t *count) {
    const candidate *candidates = self->searcher.candidates.items;
    const uint32_t candidate_count = self->searcher.candidates.count;
    tn_overlap *overlaps = TN_RESERVE(&self->overlaps, candidate_count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < candidate_count; i++) {
        const tn_shape *a = &seekers[candidates[i].seeker];
        const tn_shape *b = &g->shapes[candidates[i].shape];
        if (!((roles | a->roles) & b->roles) || !tn_shapes_can_meet(a, b)) continue;
        overlaps[kept].a = candidates[i].seeker;
        overlaps[kept].b = candidates[i].shape;
        kept += shapes_overlap(a, b, &overlaps[kept]);
    }
    *count = kept;
    return overlaps;
}

static const tn_overlap *pairs(void *state, tn_space space, uint32_t *count) {
    backend *self = state;
    const grid *g = sorted_grid(self, space);
    search_pairs(&self->searcher, g);
    return confirm_candidates(self, g, g->shapes, UINT32_MAX, count);
}

static const tn_overlap *overlap(void *state, tn_space space, const tn_shape *queries, uint32_t query_count,
                                 uint32_t *count) {
    backend *self = state;
    const grid *g = sorted_grid(self, space);
    self->searcher.candidates.count = 0;
    for (uint32_t i = 0; i < query_count; i++) {
        begin_visit(&self->searcher, g);
        for (uint32_t k = 0; k < g->levels.count; k++) {
            const level *l = &g->levels.items[k];
            if (looks_in(&queries[i], l)) search_level(&self->searcher, g, l, bounds_of(&queries[i]), i);
        }
    }
    return confirm_candidates(self, g, queries, 0, count);
}

// What a cast covers between two fractions of its travel.
static bounds swept_bounds(const tn_cast *cast, double from, double to) {
    const bounds start = bounds_of(&cast->shape);
    const tn_vec2 travel = cast->travel;
    return (bounds){
        start.left + travel.x * (travel.x < 0 ? to : from),
        start.top + travel.y * (travel.y < 0 ? to : from),
        start.right + travel.x * (travel.x < 0 ? from : to),
        start.bottom + travel.y * (travel.y < 0 ? from : to),
    };
}

static void hit_candidates(const searcher *s, const grid *g, const tn_shape *mover, course way,
                           tn_cast_hit *first) {
    for (uint32_t i = 0; i < s->candidates.count; i++) {
        const uint32_t index = s->candidates.items[i].shape;
        const tn_shape *target = &g->shapes[index];
        tn_cast_hit hit;
        if (!(mover->roles & target->roles) || !tn_shapes_can_meet(mover, target)) continue;
        if (!shape_hits(mover, way, target, &hit)) continue;
        hit.shape = index;
        if (hit.fraction < first->fraction || (hit.fraction == first->fraction && index < first->shape))
            *first = hit;
    }
}

static void cast_through(searcher *s, const grid *g, const level *l, const tn_cast *cast, course way,
                         tn_cast_hit *first) {
    const double steps =
        fabs(cast->travel.x) * l->steps_per_unit.x + fabs(cast->travel.y) * l->steps_per_unit.y;
    const double wanted = 1 + steps / (CELLS_PER_LEG << CELL_BITS);
    const uint32_t legs =
        wanted < l->entry_count ? (uint32_t)wanted : 1; // Else it is quicker to try them all.
    for (uint32_t leg = 0; leg < legs && (double)leg / legs <= first->fraction; leg++) {
        s->candidates.count = 0;
        search_level(s, g, l, swept_bounds(cast, (double)leg / legs, (leg + 1.0) / legs), 0);
        hit_candidates(s, g, &cast->shape, way, first);
    }
}

static void cast(void *state, tn_space space, const tn_cast *casts, tn_cast_hit *hits, uint32_t count) {
    backend *self = state;
    const grid *g = sorted_grid(self, space);
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = (tn_cast_hit){.shape = TN_NO_SHAPE, .fraction = 1};
        const tn_vec2 travel = casts[i].travel;
        const double length = hypot(travel.x, travel.y);
        if (length == 0) continue;
        const course way = {{travel.x / length, travel.y / length}, length};
        begin_visit(&self->searcher, g);
        for (uint32_t k = 0; k < g->levels.count; k++) {
            const level *l = &g->levels.items[k];
            if (looks_in(&casts[i].shape, l)) cast_through(&self->searcher, g, l, &casts[i], way, &hits[i]);
        }
    }
}

static void stop(void *state) {
    backend *self = state;
    for (uint32_t i = 0; i < self->grids.count; i++) grid_free(&self->grids.items[i]);
    free(self->grids.items);
    searcher_free(&self->searcher);
    free(self->overlaps.items);
    *self = (backend){0};
}

static const tn_collision_backend_api api = {
    .size = sizeof api,
    .set_shapes = set_shapes,
    .pairs = pairs,
    .overlap = overlap,
    .cast = cast,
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
