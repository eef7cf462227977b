// Things that go so far in one tick that they could have passed through a sensor or a body.
#include "bodies.h"

static double speed_into(tn_vec2 travel, tn_vec2 normal) { return fmax(-tn_vec2_dot(travel, normal), 0); }

// Has a body give up its part of how far the two went on into each other. It keeps what it made sideways.
static void hold_back(body *b, tn_vec2 travel, const tn_meeting *m) {
    const tn_vec2 normal = m->hit.normal;
    const double own = speed_into(travel, normal);
    const double others = speed_into(m->other_travel, tn_vec2_scale(normal, -1));
    const double excess = speed_into(tn_vec2_sub(travel, m->other_travel), normal) * (1 - m->hit.fraction);
    if (own > 0) b->travel = tn_vec2_scale(normal, excess * own / (own + others));
    b->held_back = true;
}

// A wall beyond the other body was never reached.
static void take_back_strikes(mover *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->strikes.count; i++) {
        const tn_contact strike = self->strikes.items[i];
        body *b = known_body(self, strike.b);
        if (b && tn_vec2_dot(b->travel, strike.normal) > RESTING_DEPTH)
            b->motion->velocity = b->launch_velocity;
        else self->strikes.items[kept++] = strike;
    }
    self->strikes.count = kept;
}

static void list_hasty_bodies(mover *self) {
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        const body *b = &self->bodies.items[i];
        if (!b->hasty) continue;
        TN_RESERVE(&self->body_of_entity, b->entity.index + 1)[b->entity.index] = i;
        TN_APPEND(&self->ways, (tn_sweep){b->entity, tn_vec2_sub(*b->position, b->start)});
    }
}

void meet_on_the_way(mover *self, tn_scene scene, double dt) {
    list_hasty_bodies(self);
    uint32_t count;
    const tn_meeting *meetings =
        tn_collision_meetings(self->collision, scene, self->ways.items, self->ways.count, dt, &count);
    bool any_held_back = false;
    for (uint32_t i = 0; i < count; i++) {
        const tn_meeting *m = &meetings[i];
        const tn_sweep *way = &self->ways.items[m->sweep];
        body *b = known_body(self, way->entity);
        if (b && b->held_back) continue;
        const tn_contact contact = contact_of_hit(way->entity, &m->hit, m->solid);
        tn_collision_add_contacts(self->collision, scene, &contact, 1);
        if (!b || !m->solid) continue;
        hold_back(b, way->travel, m);
        any_held_back = true;
    }
    if (any_held_back) take_back_strikes(self);
    tn_collision_add_contacts(self->collision, scene, self->strikes.items, self->strikes.count);
    if (any_held_back) slide_bodies(self, scene, true);
}
