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

// Makes `asking` the shapes of some of the queries. One that can touch nothing has none.
static void list_shapes(front *self, const view *v, const queries *q, uint32_t first, uint32_t end) {
    const tn_filter *filter = q->filter;
    const uint8_t roles = TN_ROLE_WALL | TN_ROLE_BODY | (filter->flags & TN_SOLIDS_ONLY ? 0 : TN_ROLE_SENSOR);
    const uint32_t mask = mask_of(&v->layers, &filter->layers);
    const tn_entity ignored = tn_alive(self->host, filter->ignored) ? filter->ignored : (tn_entity){0};
    space *s = &self->asking;
    empty_space(s);
    self->askers.count = 0;
    for (uint32_t i = first; i < end; i++) {
        if (q->rays || q->areas) {
            tn_shape shape = {.owner = ignored, .layer = QUERY_LAYER, .mask = mask};
            if (q->rays) shape.position = q->rays[i].from;
            if (q->rays ? is_sound(shape.position, 0) : outline_area(&q->areas[i], &s->corners, &shape))
                TN_APPEND(&s->shapes, shape);
        } else {
            const tn_entity entity = q->sweeps ? q->sweeps[i].entity : q->entities[i];
            read_entity(self, s, &v->layers, entity, filter->flags & TN_WITH_SOLIDS);
        }
        while (self->askers.count < s->shapes.count) {
            s->shapes.items[self->askers.count].mask &= mask;
            s->shapes.items[self->askers.count].roles = roles;
            TN_APPEND(&self->askers, i);
        }
    }
}

static void cast_into(front *self, const space *s, const tn_cast *casts, tn_hit *found, tn_hit *hits) {
    if (!s->shapes.count) return;
    backend_of(self)->cast(self->backend->self, s->handle, casts, found, self->askers.count);
    for (uint32_t i = 0; i < self->askers.count; i++) {
        tn_hit *first = &hits[self->askers.items[i]];
        if (tn_hit_precedes(&found[i], first)) *first = found[i];
    }
}

static void cast_lot(front *self, const view *v, const queries *q, uint32_t first, uint32_t end,
                     tn_hit *hits) {
    for (uint32_t i = first; i < end; i++) hits[i] = (tn_hit){.fraction = 1};
    if (!v->settled.shapes.count && !v->restless.shapes.count) return;
    list_shapes(self, v, q, first, end);
    tn_arena_reset(&self->scratch);
    tn_cast *casts = TN_ARENA_ARRAY(&self->scratch, tn_cast, self->askers.count);
    tn_hit *found = TN_ARENA_ARRAY(&self->scratch, tn_hit, self->askers.count);
    for (uint32_t i = 0; i < self->askers.count; i++) {
        const uint32_t k = self->askers.items[i];
        const tn_vec2 travel = q->rays ? tn_vec2_sub(q->rays[k].to, q->rays[k].from) : q->sweeps[k].travel;
        casts[i] = (tn_cast){self->asking.shapes.items[i],
                             isfinite(travel.x) && isfinite(travel.y) ? travel : (tn_vec2){0}};
    }
    cast_into(self, &v->settled, casts, found, hits);
    cast_into(self, &v->restless, casts, found, hits);
}

// An answer that names a removed entity shows that the view is out of date, and is asked for again.
static bool is_still_there(const front *self, view *v, tn_entity entity) {
    if (!is_current(self, v->era) || tn_alive(self->host, entity)) return true;
    v->era = 0;
    return false;
}

static bool try_casts(front *self, const queries *q, tn_hit *hits) {
    view *v = current_view(self, q->scene, q->filter->flags & TN_WALLS_ONLY);
    for (uint32_t first = 0; first < q->count; first += LOT)
        cast_lot(self, v, q, first, q->count - first < LOT ? q->count : first + LOT, hits);
    for (uint32_t i = 0; i < q->count; i++) {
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
        found[i].normal = usable_normal(found[i].normal, found[i].entity);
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
