// Bodies against walls. A body is only ever moved by a sweep, which is why none can be got through a wall.
#include "bodies.h"

enum { MOST_TURNS = 4 }; // Walls that one body can meet, or leave, in one go.

static const tn_filter only_walls = {.flags = TN_WALLS_ONLY | TN_WITH_SOLIDS};

static void meet_wall(body *b, tn_vec2 normal) {
    b->motion->velocity = deflected(b->motion->velocity, normal, b->motion->bounce);
    remember_wall(b, normal);
}

// Takes the body as far as the hit, and returns what is left of its travel, turned aside.
static tn_vec2 advance(mover *self, body *b, tn_vec2 travel, const tn_hit *hit, double bounce) {
    *b->position = tn_vec2_add(*b->position, tn_vec2_scale(travel, hit->fraction));
    if (!hit->entity.index) return (tn_vec2){0};

    meet_wall(b, hit->normal);
    TN_APPEND(&self->strikes, contact_of_hit(b->entity, hit, true));
    const tn_vec2 rest = deflected(tn_vec2_scale(travel, 1 - hit->fraction), hit->normal, bounce);

    // To slide back against its first direction would make it shiver in a corner.
    return bounce > 0 || tn_vec2_dot(rest, b->travel) > 0 ? rest : (tn_vec2){0};
}

static bool is_zero(tn_vec2 v) { return v.x == 0 && v.y == 0; }

void slide_bodies(mover *self, tn_scene scene, bool pushed) {
    body *bodies = self->bodies.items;
    uint32_t *busy = TN_RESERVE(&self->busy, self->bodies.count);
    tn_sweep *sweeps = TN_RESERVE(&self->sweeps, self->bodies.count);
    tn_hit *hits = TN_RESERVE(&self->hits, self->bodies.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        busy[count] = i;
        sweeps[count] = (tn_sweep){bodies[i].entity, bodies[i].travel};
        count += !is_zero(bodies[i].travel);
    }

    self->strikes.count = 0;
    for (uint32_t turn = 0; turn < MOST_TURNS && count; turn++) {
        tn_collision_sweep(self->collision, scene, &only_walls, sweeps, hits, count);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            body *b = &bodies[busy[i]];
            const tn_vec2 rest = advance(self, b, sweeps[i].travel, &hits[i], pushed ? 0 : b->motion->bounce);
            busy[kept] = busy[i];
            sweeps[kept] = (tn_sweep){b->entity, rest};
            kept += !is_zero(rest);
        }
        count = kept;
    }
    for (uint32_t i = 0; i < self->bodies.count; i++) bodies[i].travel = (tn_vec2){0};
}

// The deepest wall goes first. Leaving it clears its neighbours in a row, which would each push sideways.
void escape_walls(mover *self, tn_scene scene) {
    uint32_t *busy = self->busy.items;
    tn_entity *entities = TN_RESERVE(&self->entities, self->busy.count);
    for (uint32_t turn = 0; turn < MOST_TURNS && self->busy.count; turn++) {
        for (uint32_t i = 0; i < self->busy.count; i++) entities[i] = self->bodies.items[busy[i]].entity;
        uint32_t count;
        const tn_found *found = tn_collision_overlap_entities(self->collision, scene, &only_walls, entities,
                                                              self->busy.count, &count);

        self->busy.count = 0;
        for (uint32_t i = 0; i < count;) {
            const tn_found *deepest = &found[i];
            for (; i < count && found[i].query == deepest->query; i++) {
                if (found[i].depth > deepest->depth) deepest = &found[i];
            }
            if (deepest->depth <= RESTING_DEPTH) continue;
            body *b = &self->bodies.items[busy[deepest->query]];
            *b->position = tn_vec2_sub(*b->position, tn_vec2_scale(deepest->normal, deepest->depth));
            meet_wall(b, tn_vec2_scale(deepest->normal, -1));
            busy[self->busy.count++] = busy[deepest->query];
        }
    }
}
