// Bodies against each other. Each pairing is put right in turn, several times over, and the pushes that come
// of it are then swept against the walls. A body that a wall has stopped gives no more way in that direction,
// so the next round pushes the others back instead.
#include "bodies.h"

enum { ROUNDS = 2, PASSES = 4 };

static const uint32_t no_body = UINT32_MAX;

// Lists the entity among the bodies, unless it has no motion.
static uint32_t find_body(mover *self, tn_entity entity) {
    if (known_body(self, entity)) return self->body_of_entity.items[entity.index];
    tn_motion *motion = tn_get(self->host, entity, self->motion);
    tn_transform *transform =
        motion ? tn_get(self->host, entity, self->transform) : NULL; // A wall's would stir it.
    if (!transform) return no_body;
    TN_RESERVE(&self->body_of_entity, entity.index + 1)[entity.index] = self->bodies.count;
    TN_APPEND(&self->bodies, (body){entity, &transform->position, motion, .start = transform->position});
    return self->bodies.count - 1;
}

static double closing_speed(const body *a, const body *b, tn_vec2 normal) {
    return tn_vec2_dot(tn_vec2_sub(a->motion->velocity, b->motion->velocity), normal);
}

static void pair_bodies(mover *self, uint32_t first, uint32_t second, const tn_contact *contact) {
    body *a = &self->bodies.items[first];
    body *b = &self->bodies.items[second];
    a->bodies_met++;
    b->bodies_met++;
    const double closing = closing_speed(a, b, contact->normal);
    const double rebound = closing > 0 ? closing * fmax(a->motion->bounce, b->motion->bounce) : 0;
    TN_APPEND(&self->pairings, (pairing){first, second, contact->normal, contact->depth, .rebound = rebound});
}

// One that bounces may have left the wall again by now.
static void note_wall(body *b, tn_vec2 normal, double depth) {
    if (depth > RESTING_DEPTH) b->sunk = true;
    else if (b->motion->bounce == 0) remember_wall(b, normal);
}

// Lists the pairings, and as `busy` the bodies that are in walls.
static void read_contacts(mover *self, tn_scene scene) {
    self->bodies.count = self->pairings.count = self->busy.count = 0;
    uint32_t count;
    const tn_contact *contacts = tn_collision_contacts(self->collision, scene, &count);
    for (const tn_contact *c = contacts; c < contacts + count; c++) {
        if (!c->solid) continue;
        const uint32_t a = find_body(self, c->a);
        const uint32_t b = find_body(self, c->b);
        if (a != no_body && b != no_body) pair_bodies(self, a, b, c);
        else if (a != no_body) note_wall(&self->bodies.items[a], tn_vec2_scale(c->normal, -1), c->depth);
        else if (b != no_body) note_wall(&self->bodies.items[b], c->normal, c->depth);
    }
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        if (self->bodies.items[i].sunk) TN_APPEND(&self->busy, i);
    }
}

// Adds to a body's travel or velocity what its walls allow, and returns how much along `direction` that was.
static double nudge(const body *b, tn_vec2 *v, tn_vec2 direction, double amount) {
    const tn_vec2 before = *v;
    *v = tn_vec2_add(*v, tn_vec2_scale(direction, amount));
    if (!b->walls_met) return amount;
    for (uint32_t i = 0; i < REMEMBERED_WALLS; i++) *v = deflected(*v, b->walls[i], 0);
    return tn_vec2_dot(tn_vec2_sub(*v, before), direction);
}

// Shares `amount` by mass. What one cannot take, the other does.
static shares share(const body *a, tn_vec2 *of_a, const body *b, tn_vec2 *of_b, tn_vec2 normal,
                    double amount) {
    const tn_vec2 back = tn_vec2_scale(normal, -1);
    shares taken = {
        .a = nudge(a, of_a, back, amount * (b->motion->mass / (a->motion->mass + b->motion->mass)))};
    taken.b = nudge(b, of_b, normal, amount - taken.a);
    if (b->walls_met) taken.a += nudge(a, of_a, back, amount - taken.a - taken.b);
    return taken;
}

static tn_vec2 shift_of(const body *b) { return tn_vec2_add(tn_vec2_sub(*b->position, b->start), b->travel); }

// Within a crowd, a push may go into a neighbour that is no contact yet. Leaving some for the next tick damps
// that.
static double depth_left(const body *a, const body *b, const pairing *p) {
    const double firmness = a->bodies_met > 1 && b->bodies_met > 1 ? 0.75 : 1;
    return p->depth * firmness - tn_vec2_dot(tn_vec2_sub(shift_of(b), shift_of(a)), p->normal);
}

// Other pushes have parted the two as well, so that this one has gone too far.
static void take_back(body *a, body *b, pairing *p, double gap) {
    const double part = fmin(gap / (p->taken.a + p->taken.b), 1);
    p->taken.a -= nudge(a, &a->travel, p->normal, p->taken.a * part);
    p->taken.b += nudge(b, &b->travel, p->normal, -p->taken.b * part);
}

static void part_positions(mover *self) {
    for (pairing *p = self->pairings.items; p < self->pairings.items + self->pairings.count; p++) {
        body *a = &self->bodies.items[p->a];
        body *b = &self->bodies.items[p->b];
        const double depth = depth_left(a, b, p);
        if (depth > 0) {
            const shares more = share(a, &a->travel, b, &b->travel, p->normal, depth);
            p->taken = (shares){p->taken.a + more.a, p->taken.b + more.b};
        } else if (depth < 0 && p->taken.a + p->taken.b > 0) {
            take_back(a, b, p, -depth);
        }
    }
}

// A row along a wall is perfectly straight, and so would stay jammed. This gives it a kink to buckle at.
static void kink_rows(mover *self) {
    const double kink = 0.01; // Of the depth that is left.
    for (const pairing *p = self->pairings.items; p < self->pairings.items + self->pairings.count; p++) {
        body *b = &self->bodies.items[p->b];
        const double depth = depth_left(&self->bodies.items[p->a], b, p);
        for (uint32_t i = 0; i < REMEMBERED_WALLS && depth > RESTING_DEPTH; i++) {
            if (fabs(tn_vec2_dot(b->walls[i], p->normal)) < kink)
                b->travel = tn_vec2_add(b->travel, tn_vec2_scale(b->walls[i], depth * kink));
        }
    }
}

static void part_velocities(mover *self) {
    for (const pairing *p = self->pairings.items; p < self->pairings.items + self->pairings.count; p++) {
        const body *a = &self->bodies.items[p->a];
        const body *b = &self->bodies.items[p->b];
        const double excess = closing_speed(a, b, p->normal) + p->rebound;
        if (excess > 0) share(a, &a->motion->velocity, b, &b->motion->velocity, p->normal, excess);
    }
}

void push_apart(mover *self, tn_scene scene) {
    read_contacts(self, scene);
    escape_walls(self, scene);
    if (!self->pairings.count) return;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t pass = 0; pass < PASSES; pass++) part_positions(self);
        if (round == ROUNDS - 1) kink_rows(self);
        slide_bodies(self, scene, true);
    }
    for (uint32_t pass = 0; pass < ROUNDS * PASSES; pass++) part_velocities(self);
}
