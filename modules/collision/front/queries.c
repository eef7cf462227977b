// Rays, sweeps and areas: puts each to the backend as a shape, and puts its answers in order.
#include "front.h"

// One call's worth of queries, of any one of four kinds.
typedef struct queries {
    tn_scene scene;
    const tn_filter *filter;
    uint32_t count;
    const tn_ray *rays;
    const tn_sweep *sweeps;
    const tn_area *areas;
    const tn_entity *entities;
} queries;

static space *begin_queries(front *self, const queries *q) {
    tn_arena_reset(&self->scratch);
    return current_space(self, q->scene, q->filter->flags & TN_WALLS_ONLY);
}

// What all shapes of the call have in common.
static tn_shape filter_as_shape(const front *self, const space *s, const tn_filter *filter) {
    return (tn_shape){
        .roles = TN_ROLE_WALL | TN_ROLE_BODY | (filter->flags & TN_SOLIDS_ONLY ? 0 : TN_ROLE_SENSOR),
        .owner = tn_alive(self->host, filter->ignored) ? filter->ignored : (tn_entity){0},
        .layer = QUERY_LAYER,
        .mask = mask_of(s, &filter->layers),
    };
}

// A query that can touch nothing is a point that looks for nothing.
static tn_shape shape_of_query(front *self, const space *s, const queries *q, uint32_t i,
                               const tn_shape *filter) {
    tn_shape shape;
    if (q->rays || q->areas) {
        const tn_area area = q->rays ? (tn_area){.position = q->rays[i].from} : q->areas[i];
        if (!shape_of_area(&area, &self->scratch, &shape)) return (tn_shape){0};
        shape.owner = filter->owner;
        shape.layer = filter->layer;
        shape.mask = filter->mask;
    } else {
        const tn_entity entity = q->sweeps ? q->sweeps[i].entity : q->entities[i];
        if (!shape_of_entity(self, s, entity, &self->scratch, &shape)) return (tn_shape){0};
        shape.mask &= filter->mask;
    }
    shape.roles = filter->roles;
    return shape;
}

// An answer that names a removed entity shows that the space is out of date, and is asked for again.
static bool is_still_there(const front *self, space *s, tn_entity entity) {
    if (tn_alive(self->host, entity)) return true;
    s->era = 0;
    return false;
}

static bool try_casts(front *self, const queries *q, tn_hit *hits) {
    space *s = begin_queries(self, q);
    for (uint32_t i = 0; i < q->count; i++) hits[i] = (tn_hit){.fraction = 1};
    if (!s->shapes.count) return true;

    const tn_shape filter = filter_as_shape(self, s, q->filter);
    tn_cast *casts = TN_ARENA_ARRAY(&self->scratch, tn_cast, q->count);
    for (uint32_t i = 0; i < q->count; i++) {
        const tn_vec2 travel = q->rays ? tn_vec2_sub(q->rays[i].to, q->rays[i].from) : q->sweeps[i].travel;
        if (isfinite(travel.x) && isfinite(travel.y))
            casts[i] = (tn_cast){shape_of_query(self, s, q, i, &filter), travel};
    }
    backend_of(self)->cast(self->backend->self, s->handle, casts, hits, q->count);
    for (uint32_t i = 0; i < q->count; i++) {
        if (hits[i].entity.index && !is_still_there(self, s, hits[i].entity)) return false;
    }
    return true;
}

static const tn_found *try_overlaps(front *self, const queries *q, uint32_t *count) {
    space *s = begin_queries(self, q);
    const tn_shape filter = filter_as_shape(self, s, q->filter);
    tn_shape *shapes = TN_ARENA_ARRAY(&self->scratch, tn_shape, q->count);
    for (uint32_t i = 0; i < q->count; i++) shapes[i] = shape_of_query(self, s, q, i, &filter);
    const tn_found *overlaps =
        backend_of(self)->overlap(self->backend->self, s->handle, shapes, q->count, count);

    rank *ranks = ranking_begin(&self->ranking, *count);
    for (uint32_t i = 0; i < *count; i++)
        ranks[i] = (rank){(uint32_t)overlaps[i].query, overlaps[i].entity.index, .item = i};
    const rank *order = ranking_sort(&self->ranking, *count);
    tn_found *found = TN_ARENA_ARRAY(&self->scratch, tn_found, *count);
    for (uint32_t i = 0; i < *count; i++) {
        found[i] = overlaps[order[i].item];
        found[i].normal = usable_normal(found[i].normal, found[i].entity);
        if (!is_still_there(self, s, found[i].entity)) return NULL;
    }
    return found;
}

static void run_casts(front *self, const queries *q, tn_hit *hits) {
    if (!try_casts(self, q, hits)) try_casts(self, q, hits);
}

static const tn_found *run_overlaps(front *self, const queries *q, uint32_t *count) {
    const tn_found *found = try_overlaps(self, q, count);
    return found ? found : try_overlaps(self, q, count);
}

void cast_rays(void *state, tn_scene scene, const tn_filter *filter, const tn_ray *rays, tn_hit *hits,
               uint32_t count) {
    run_casts(state, &(queries){scene, filter, count, .rays = rays}, hits);
}

void sweep_entities(void *state, tn_scene scene, const tn_filter *filter, const tn_sweep *sweeps,
                    tn_hit *hits, uint32_t count) {
    run_casts(state, &(queries){scene, filter, count, .sweeps = sweeps}, hits);
}

const tn_found *overlap_areas(void *state, tn_scene scene, const tn_filter *filter, const tn_area *areas,
                              uint32_t count, uint32_t *found_count) {
    return run_overlaps(state, &(queries){scene, filter, count, .areas = areas}, found_count);
}

const tn_found *overlap_entities(void *state, tn_scene scene, const tn_filter *filter,
                                 const tn_entity *entities, uint32_t count, uint32_t *found_count) {
    return run_overlaps(state, &(queries){scene, filter, count, .entities = entities}, found_count);
}
