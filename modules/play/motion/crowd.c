// Bodies against each other. Each pairing is put right in turn, several times over, and the pushes that come
// of it are then swept against the walls. A body that a wall has stopped gives no more way in that direction,
// so the next round pushes the others back instead.
#include "bodies.h"

enum { ROUNDS = 2, PASSES = 4 };

static const uint32_t no_body = UINT32_MAX;

// Lists the entity among the bodies, unless it has no motion.
static uint32_t find_body(mover *self, tn_entity entity) {
    uint32_t *index = &TN_RESERVE(&self->body_of_entity, entity.index + 1)[entity.index];
    if (*index < self->bodies.count && tn_same_entity(self->bodies.items[*index].entity, entity))
        return *index;

    tn_motion *motion = tn_get(self->host, entity, self->motion);
    tn_transform *transform = tn_get(self->host, entity, self->transform);
    if (!motion || !transform) return no_body;
    *index = self->bodies.count;
    TN_APPEND(&self->bodies, (body){entity, &transform->position, motion, .start = transform->position});
    return *index;
}

static double closing_speed(const body *a, const body *b, tn_vec2 normal) {
    return tn_vec2_dot(tn_vec2_sub(a->motion->velocity, b->motion->velocity), normal);
}

static void pair_bodies(mover *self, uint32_t first, uint32_t second, const tn_contact *contact) {
    const body *a = &self->bodies.items[first];
    const body *b = &self->bodies.items[second];
    const double closing = closing_speed(a, b, contact->normal);
    const double rebound = closing > 0 ? closing * fmax(a->motion->bounce, b->motion->bounce) : 0;
    TN_APPEND(&self->pairings, (pairing){first, second, contact->normal, contact->depth, rebound});
}

// Lists the pairings, and as `busy` the bodies that are in walls.
static void read_contacts(mover *self, tn_scene scene) {
    self->bodies.count = self->pairings.count = self->busy.count = 0;
    uint32_t count;
    const tn_contact *contacts = tn_collision_contacts(self->collision, scene, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!contacts[i].solid) continue;
        const uint32_t a = find_body(self, contacts[i].a);
        const uint32_t b = find_body(self, contacts[i].b);
        if (a != no_body && b != no_body) pair_bodies(self, a, b, &contacts[i]);
        else if (a != b && contacts[i].depth > RESTING_DEPTH)
            self->bodies.items[a == no_body ? b : a].sunk = true;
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
static void share(const body *a, tn_vec2 *of_a, const body *b, tn_vec2 *of_b, tn_vec2 normal, double amount) {
    if (!(amount > 0)) return;
    const tn_vec2 back = tn_vec2_scale(normal, -1);
    amount -= nudge(a, of_a, back, amount * (b->motion->mass / (a->motion->mass + b->motion->mass)));
    amount -= nudge(b, of_b, normal, amount);
    if (amount > 0) nudge(a, of_a, back, amount);
}

static tn_vec2 shift_of(const body *b) { return tn_vec2_add(tn_vec2_sub(*b->position, b->start), b->travel); }

static void part_positions(mover *self) {
    for (const pairing *p = self->pairings.items; p < self->pairings.items + self->pairings.count; p++) {
        body *a = &self->bodies.items[p->a];
        body *b = &self->bodies.items[p->b];
        const double parted = tn_vec2_dot(tn_vec2_sub(shift_of(b), shift_of(a)), p->normal);
        share(a, &a->travel, b, &b->travel, p->normal, p->depth - parted);
    }
}

static void part_velocities(mover *self) {
    for (const pairing *p = self->pairings.items; p < self->pairings.items + self->pairings.count; p++) {
        const body *a = &self->bodies.items[p->a];
        const body *b = &self->bodies.items[p->b];
        const double excess = closing_speed(a, b, p->normal) + p->rebound;
        share(a, &a->motion->velocity, b, &b->motion->velocity, p->normal, excess);
    }
}

void push_apart(mover *self, tn_scene scene) {
    read_contacts(self, scene);
    escape_walls(self, scene);
    if (!self->pairings.count) return;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t pass = 0; pass < PASSES; pass++) part_positions(self);
        slide_bodies(self, scene, true);
    }
    for (uint32_t pass = 0; pass < ROUNDS * PASSES; pass++) part_velocities(self);
}
