// What fast things have met on their way. A capsule round each shape's way finds what came near it, and a
// cast at each of those, with their speed towards each other, decides.
#include <tenon/motion.h>

#include "front.h"

// Two solids that come no further than this, each, cannot get past each other's middles. A sensor has only to
// touch, and so may go twice as far.
static bool is_fast(const tn_shape *shape, tn_vec2 travel) {
    return tn_vec2_length(travel) > half_width(shape) * (shape->roles == TN_ROLE_SENSOR ? 2 : 1);
}

static tn_shape taken_back(tn_shape shape, tn_vec2 travel) {
    shape.position = tn_vec2_sub(shape.position, travel);
    return shape;
}

static void list_passages(front *self, const layer_names *layers, const tn_sweep *sweeps, uint32_t count) {
    space *s = &self->asking;
    empty_space(s);
    self->passages.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        s->shapes.count = 0;
        read_entity(self, s, layers, sweeps[i].entity, false);
        for (uint32_t k = 0; k < s->shapes.count; k++) {
            const tn_vec2 travel = sweeps[i].travel;
            if (is_fast(&s->shapes.items[k], travel) && tn_vec2_length(travel) < LARGEST_SHAPE)
                TN_APPEND(&self->passages, (passage){{taken_back(s->shapes.items[k], travel), travel}, i});
        }
    }
}

// Gives the backend the capsules, and ranks the passages by their owners.
static space wrap_passages(front *self) {
    const uint32_t count = self->passages.count;
    tn_shape *capsules = TN_ARENA_ARRAY(&self->scratch, tn_shape, count);
    tn_vec2 *ends = TN_ARENA_ARRAY(&self->scratch, tn_vec2, 2 * count);
    rank *ranks = ranking_begin(&self->ranking, count);
    for (uint32_t i = 0; i < count; i++, ends += 2) {
        const tn_cast *cast = &self->passages.items[i].cast;
        ends[0] = tn_vec2_scale(cast->travel, -0.5);
        ends[1] = tn_vec2_scale(cast->travel, 0.5);
        capsules[i] = taken_back(cast->shape, ends[0]);
        capsules[i].radius = outer_radius(&cast->shape);
        capsules[i].corners = ends;
        capsules[i].corner_count = 2;
        ranks[i] = (rank){cast->shape.owner.index << 8 | cast->shape.hitbox, .item = i};
    }
    ranking_sort(&self->ranking, count);
    const space wrapped = {{PASSAGE_SPACE}, .shapes = {capsules, count, count}};
    hand_to_backend(self, &wrapped);
    return wrapped;
}

static const passage *passage_of(const front *self, tn_entity entity, uint32_t hitbox) {
    const rank *sorted = self->ranking.ranks;
    const uint32_t major = entity.index << 8 | hitbox;
    const uint32_t at = ranks_below(sorted, self->passages.count, major);
    return at < self->passages.count && sorted[at].major == major ? &self->passages.items[sorted[at].item]
                                                                  : NULL;
}

// The way that a slow shape has come. False if it is gone.
static bool slow_way(front *self, const view *v, tn_entity entity, uint32_t hitbox, double dt, tn_cast *way) {
    space *s = &self->asking;
    s->shapes.count = 0;
    read_entity(self, s, &v->layers, entity, false);
    const tn_motion *motion = tn_read(self->host, entity, self->motion);
    way->travel = motion ? tn_vec2_scale(motion->velocity, dt) : (tn_vec2){0};
    for (uint32_t i = 0; i < s->shapes.count; i++) {
        if (s->shapes.items[i].hitbox != hitbox) continue;
        if (!is_sound(way->travel, 0) || is_fast(&s->shapes.items[i], way->travel))
            way->travel = (tn_vec2){0};
        way->shape = taken_back(s->shapes.items[i], way->travel);
        return true;
    }
    return false;
}

static void try_meeting(front *self, const passage *p, const tn_cast *other, bool solid) {
    if (solid && other->shape.roles == TN_ROLE_WALL) return;
    const tn_cast relative = {p->cast.shape, tn_vec2_sub(p->cast.travel, other->travel)};
    tn_hit hit;
    backend_of(self)->cast_at(self->backend->self, &relative, &other->shape, &hit, 1);
    if (hit.entity.index) TN_APPEND(&self->meetings, (tn_meeting){p->sweep, hit, other->travel, solid});
}

// Tries what comes near the capsules in a space, which may be their own. Returns how many pairs that was.
static uint32_t meet_in(front *self, const view *v, const space *capsules, const space *s, double dt) {
    if (!s->shapes.count) return 0;
    uint32_t count;
    const tn_contact *pairs =
        backend_of(self)->pairs(self->backend->self, capsules->handle, s->handle, &count);
    if (!count || count > TN_MAX_CONTACTS) return count;
    tn_contact *near = memcpy(TN_RESERVE(&self->gathered, count), pairs, count * sizeof *pairs);
    for (const tn_contact *c = near; c < near + count; c++) {
        const passage *a = passage_of(self, c->a, c->a_hitbox);
        const passage *b = passage_of(self, c->b, c->b_hitbox);
        tn_cast slow;
        if (s == capsules) {
            try_meeting(self, a, &b->cast, c->solid);
            try_meeting(self, b, &a->cast, c->solid);
        } else if (!(a && b) &&
                   slow_way(self, v, a ? c->b : c->a, a ? c->b_hitbox : c->a_hitbox, dt, &slow)) {
            try_meeting(self, a ? a : b, &slow, c->solid);
        }
    }
    return count;
}

// Three stable sorts, the weakest key first. Fractions are not negative, so their bits are in their order.
static const tn_meeting *sorted_meetings(front *self) {
    const tn_meeting *meetings = self->meetings.items;
    const uint32_t count = self->meetings.count;
    rank *ranks = ranking_begin(&self->ranking, count);
    for (uint32_t i = 0; i < count; i++) {
        const tn_hit *hit = &meetings[i].hit;
        ranks[i] = (rank){hit->entity.index, hit->hitbox << 8 | hit->own_hitbox, .item = i};
    }
    ranking_sort(&self->ranking, count);
    for (rank *r = self->ranking.ranks; r < self->ranking.ranks + count; r++) {
        uint64_t bits;
        memcpy(&bits, &meetings[r->item].hit.fraction, sizeof bits);
        *r = (rank){(uint32_t)(bits >> 32) & INT32_MAX, (uint32_t)bits, .item = r->item};
    }
    ranking_sort(&self->ranking, count);
    for (rank *r = self->ranking.ranks; r < self->ranking.ranks + count; r++)
        *r = (rank){(uint32_t)meetings[r->item].sweep, .item = r->item};
    const rank *order = ranking_sort(&self->ranking, count);

    tn_meeting *sorted = TN_ARENA_ARRAY(&self->scratch, tn_meeting, count);
    for (uint32_t i = 0; i < count; i++) sorted[i] = meetings[order[i].item];
    return sorted;
}

const tn_meeting *find_meetings(void *state, tn_scene scene, const tn_sweep *sweeps, uint32_t count,
                                double dt, uint32_t *meeting_count) {
    front *self = state;
    *meeting_count = self->meetings.count = 0;
    list_passages(self, &(layer_names){.count = 0}, sweeps,
                  count); // Mostly none is fast, which saves a look.
    if (!self->passages.count) return NULL;

    self->era++; // They have moved since any earlier query.
    const view *v = current_view(self, scene, false);
    list_passages(self, &v->layers, sweeps, count);
    tn_arena_reset(&self->scratch);
    const space capsules = wrap_passages(self);
    uint32_t tried = meet_in(self, v, &capsules, &capsules, dt);
    tried += meet_in(self, v, &capsules, &v->settled, dt);
    tried += meet_in(self, v, &capsules, &v->restless, dt);
    if (tried > TN_MAX_CONTACTS || !self->meetings.count) return NULL;
    *meeting_count = self->meetings.count;
    return sorted_meetings(self);
}
