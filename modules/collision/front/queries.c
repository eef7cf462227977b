// Rays, sweeps and areas: puts each to the backend as shapes, in both of a view's spaces, and puts its
// answers in order.
#include "front.h"

enum { LOT = 256 }; // Casts that are put to the backend together, while they are still in the cache.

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

// What a call's filter comes to, as a point that looks for those things.
static tn_shape filter_as_shape(const front *self, const view *v, const tn_filter *filter) {
    return (tn_shape){
        .roles = TN_ROLE_WALL | TN_ROLE_BODY | (filter->flags & TN_SOLIDS_ONLY ? 0 : TN_ROLE_SENSOR),
        .owner = tn_alive(self->host, filter->ignored) ? filter->ignored : (tn_entity){0},
        .layer = QUERY_LAYER,
        .mask = mask_of(&v->layers, &filter->layers),
    };
}

// Makes `asking` the shapes of some areas or entities. One that can touch nothing has none.
static void list_shapes(front *self, const view *v, const queries *q, uint32_t first, uint32_t end) {
    const tn_shape filter = filter_as_shape(self, v, q->filter);
    space *s = &self->asking;
    empty_space(s);
    self->askers.count = 0;
    for (uint32_t i = first; i < end; i++) {
        if (q->areas) {
            tn_shape shape = filter;
            if (outline_area(&q->areas[i], &s->corners, &shape)) TN_APPEND(&s->shapes, shape);
        } else {
            const tn_entity entity = q->sweeps ? q->sweeps[i].entity : q->entities[i];
            read_entity(self, s, &v->layers, entity, q->filter->flags & TN_WITH_SOLIDS);
        }
        while (self->askers.count < s->shapes.count) {
            s->shapes.items[self->askers.count].mask &= filter.mask;
            s->shapes.items[self->askers.count].roles = filter.roles;
            TN_APPEND(&self->askers, i);
        }
    }
}

static void cast_into(front *self, const view *v, const tn_cast *casts, tn_hit *hits, uint32_t count) {
    const bool two = v->settled.shapes.count && v->restless.shapes.count;
    const space *s = v->settled.shapes.count ? &v->settled : &v->restless;
    backend_of(self)->cast(self->backend->self, s->handle, casts, hits, count);
    if (!two) return;
    tn_hit *more = TN_ARENA_ARRAY(&self->scratch, tn_hit, count);
    backend_of(self)->cast(self->backend->self, v->restless.handle, casts, more, count);
    for (uint32_t i = 0; i < count; i++) {
        if (tn_hit_precedes(&more[i], &hits[i])) hits[i] = more[i];
    }
}

static tn_vec2 finite_or_zero(tn_vec2 v) { return isfinite(v.x) && isfinite(v.y) ? v : (tn_vec2){0}; }

static void cast_ray_lot(front *self, const view *v, const queries *q, uint32_t first, uint32_t end,
                         tn_hit *hits) {
    const tn_shape filter = filter_as_shape(self, v, q->filter);
    tn_cast casts[LOT];
    for (uint32_t i = first; i < end; i++) {
        tn_cast *cast = &casts[i - first];
        cast->shape = filter;
        cast->shape.position = finite_or_zero(q->rays[i].from);
        cast->travel = finite_or_zero(tn_vec2_sub(q->rays[i].to, q->rays[i].from));
    }
    cast_into(self, v, casts, hits + first, end - first);
}

static void sweep_lot(front *self, const view *v, const queries *q, uint32_t first, uint32_t end,
                      tn_hit *hits) {
    for (uint32_t i = first; i < end; i++) hits[i] = (tn_hit){.fraction = 1};
    if (!v->settled.shapes.count && !v->restless.shapes.count) return;
    list_shapes(self, v, q, first, end);
    const uint32_t *askers = self->askers.items;
    const uint32_t count = self->askers.count;
    tn_cast *casts = TN_ARENA_ARRAY(&self->scratch, tn_cast, count);
    tn_hit *found = TN_ARENA_ARRAY(&self->scratch, tn_hit, count);
    for (uint32_t i = 0; i < count; i++)
        casts[i] = (tn_cast){self->asking.shapes.items[i], finite_or_zero(q->sweeps[askers[i]].travel)};
    cast_into(self, v, casts, found, count);
    for (uint32_t i = 0; i < count; i++) {
        if (tn_hit_precedes(&found[i], &hits[askers[i]])) hits[askers[i]] = found[i];
    }
}

// An answer that names a removed entity shows that the view is out of date, and is asked for again.
static bool is_still_there(const front *self, view *v, tn_entity entity) {
    if (tn_alive(self->host, entity)) return true;
    v->era = 0;
    return false;
}

static bool try_casts(front *self, const queries *q, tn_hit *hits) {
    view *v = current_view(self, q->scene, q->filter->flags & TN_WALLS_ONLY);
    for (uint32_t first = 0; first < q->count; first += LOT) {
        tn_arena_reset(&self->scratch);
        (q->rays ? cast_ray_lot : sweep_lot)(self, v, q, first,
                                             q->count - first < LOT ? q->count : first + LOT, hits);
    }
    for (uint32_t i = 0; i < q->count && is_current(self, v->era); i++) {
        if (hits[i].entity.index && !is_still_there(self, v, hits[i].entity)) return false;
    }
    return true;
}

static void overlap_in(front *self, const space *s) {
    if (!s->shapes.count) return;
    uint32_t count;
    const tn_found *found = backend_of(self)->overlap(
        self->backend->self, s->handle, self->asking.shapes.items, self->asking.shapes.count, &count);
    for (uint32_t i = 0; i < count; i++) TN_APPEND(&self->found, found[i]);
}

static const tn_found *try_overlaps(front *self, const queries *q, uint32_t *count) {
    view *v = current_view(self, q->scene, q->filter->flags & TN_WALLS_ONLY);
    list_shapes(self, v, q, 0, q->count);
    self->found.count = 0;
    overlap_in(self, &v->settled);
    overlap_in(self, &v->restless);
    *count = self->found.count;

    const tn_found *overlaps = self->found.items;
    rank *ranks = ranking_begin(&self->ranking, *count);
    for (uint32_t i = 0; i < *count; i++)
        ranks[i] = (rank){overlaps[i].query, overlaps[i].entity.index << 8 | overlaps[i].hitbox, .item = i};
    const rank *order = ranking_sort(&self->ranking, *count);
    tn_arena_reset(&self->scratch);
    tn_found *found = TN_ARENA_ARRAY(&self->scratch, tn_found, *count);
    for (uint32_t i = 0; i < *count; i++) {
        found[i] = overlaps[order[i].item];
        found[i].query = self->askers.items[found[i].query];
        if (!is_direction(found[i].normal)) found[i].normal = any_direction(found[i].entity);
        if (!is_still_there(self, v, found[i].entity)) return NULL;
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
