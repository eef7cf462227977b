// The "motion" component, and the step that moves whatever has it.
#include "bodies.h"

static const double slowest = 1e-6; // Units a second, under which drag brings a thing to rest.

static inline bool is_coasting(const tn_motion *motion) {
    return fabs(motion->gravity.x) + fabs(motion->gravity.y) + motion->drag <= 0;
}

// Returns how far it is to go.
static inline tn_vec2 accelerate(tn_motion *motion, double dt) {
    if (is_coasting(motion)) return tn_vec2_scale(motion->velocity, dt);

    tn_vec2 velocity = tn_vec2_add(motion->velocity, tn_vec2_scale(motion->gravity, dt));
    if (motion->drag > 0) {
        velocity = tn_vec2_scale(velocity, 1 / (1 + motion->drag * dt));
        if (fabs(velocity.x) + fabs(velocity.y) < slowest) velocity = (tn_vec2){0};
    }
    motion->velocity = velocity;
    return tn_vec2_scale(velocity, dt);
}

// Whether it may go further than half its width, or a sensor than all of it. A quick guess that errs towards
// yes.
static inline bool is_hasty(const tn_collider *c, tn_vec2 scale, tn_vec2 travel) {
    double half = c->shape == TN_COLLIDER_CIRCLE ? c->radius : 0;
    if (c->shape == TN_COLLIDER_BOX || (c->shape == TN_COLLIDER_CAPSULE && !c->points.count))
        half = (c->size.x < c->size.y ? c->size.x : c->size.y) / 2;
    const tn_vec2 limits = tn_vec2_scale(scale, half * (1 + c->sensor));
    const double square = tn_vec2_dot(travel, travel);
    return square > limits.x * limits.x || square > limits.y * limits.y;
}

// Moves an entity that nothing can stop, and lists one that may be solid among the bodies.
static inline void launch(mover *self, tn_entity entity, tn_motion *motion, tn_transform *transform,
                          const tn_collider *collider, bool has_hitboxes, double dt) {
    const tn_vec2 travel = accelerate(motion, dt);
    const bool hasty = has_hitboxes || (collider && is_hasty(collider, transform->scale, travel));
    if (has_hitboxes || (collider && !collider->sensor)) {
        TN_APPEND(&self->bodies, (body){entity, &transform->position, motion, transform->position, travel,
                                        .launch_velocity = motion->velocity, .hasty = hasty});
        return;
    }
    transform->position = tn_vec2_add(transform->position, travel);
    if (hasty) TN_APPEND(&self->ways, (tn_sweep){entity, travel});
}

// The same with no calls, for as long as the entities coast and are slow, round sensors or have no collider,
// as swarms mostly do. Returns the row that it stopped at.
static uint32_t launch_simple(const tn_batch *batch, const tn_collider *colliders, uint32_t row, double dt) {
    const tn_motion *motions = batch->columns[0];
    tn_transform *transforms = batch->columns[1];
    for (const uint32_t count = batch->count; row < count && is_coasting(&motions[row]); row++) {
        tn_read_ahead(&motions[row]);
        tn_read_ahead(&transforms[row]);
        const tn_vec2 travel = tn_vec2_scale(motions[row].velocity, dt);
        if (colliders) {
            const tn_collider *c = &colliders[row];
            const tn_vec2 scale = {fabs(transforms[row].scale.x), fabs(transforms[row].scale.y)};
            const double half = c->radius * (scale.x < scale.y ? scale.x : scale.y);
            tn_read_ahead(c);
            if (c->shape != TN_COLLIDER_CIRCLE || !c->sensor || tn_vec2_dot(travel, travel) > 4 * half * half)
                break;
        }
        transforms[row].position = tn_vec2_add(transforms[row].position, travel);
    }
    return row;
}

// The collision module is there whenever its component is, so this loads nothing.
static bool reach_collision(mover *self) {
    if (self->collision.slot) return true;
    if (!tn_schema_of(self->host, self->collider)) return false;
    tn_error error;
    self->collision.slot = tn_connect(self->host, TN_COLLISION_ID, sizeof(tn_collision_api), &error);
    if (!self->collision.slot) tn_report(self->host, TN_ERROR, &error);
    return self->collision.slot != NULL;
}

static void move(void *state, tn_scene scene, double dt) {
    mover *self = state;
    self->bodies.count = self->ways.count = 0;
    for (tn_batch batch = {.scene = scene, .components = {self->motion, self->transform}};
         tn_next(self->host, &batch);) {
        tn_motion *motions = batch.columns[0];
        tn_transform *transforms = batch.columns[1];
        const tn_collider *colliders = tn_column(self->host, &batch, self->collider);
        const bool has_hitboxes = tn_column(self->host, &batch, self->hitboxes);
        for (uint32_t i = 0; i < batch.count; i++) {
            if (!has_hitboxes) i = launch_simple(&batch, colliders, i, dt);
            if (i == batch.count) break;
            launch(self, batch.entities[i], &motions[i], &transforms[i], colliders ? &colliders[i] : NULL,
                   has_hitboxes, dt);
        }
    }
    if (!(self->bodies.count || self->ways.count) || !reach_collision(self)) return;
    slide_bodies(self, scene, false);
    meet_on_the_way(self, scene, dt);
}

static void push(void *state, tn_scene scene, double dt) {
    (void)dt;
    mover *self = state;
    if (reach_collision(self)) push_apart(self, scene);
}

static void step(void *state, tn_scene scene, const tn_entity *entities, uint32_t count, double dt) {
    mover *self = state;
    self->bodies.count = self->ways.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_motion *motion = tn_get(self->host, entities[i], self->motion);
        tn_transform *transform = tn_get(self->host, entities[i], self->transform);
        const tn_collider *collider = tn_get(self->host, entities[i], self->collider);
        const bool has_hitboxes = tn_get(self->host, entities[i], self->hitboxes);
        if (motion && transform) launch(self, entities[i], motion, transform, collider, has_hitboxes, dt);
    }
    if (!self->bodies.count || !reach_collision(self)) return;
    slide_bodies(self, scene, false);
    self->busy.count = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) TN_APPEND(&self->busy, i);
    escape_walls(self, scene);
}

static bool create(void *state, const tn_host *host, tn_error *error) {
    (void)error;
    mover *self = state;
    self->host = host;
    self->motion = tn_component_named(host, "motion");
    self->transform = tn_component_named(host, "transform");
    self->collider = tn_component_named(host, "collider");
    self->hitboxes = tn_component_named(host, "hitboxes");
    return true;
}

static void destroy(void *state) {
    mover *self = state;
    free(self->bodies.items);
    free(self->body_of_entity.items);
    free(self->pairings.items);
    free(self->strikes.items);
    free(self->ways.items);
    free(self->busy.items);
    free(self->sweeps.items);
    free(self->hits.items);
    free(self->entities.items);
}

static const tn_field motion_fields[] = {
    {TN_FIELD(tn_motion, velocity, TN_VEC2), .flags = TN_REPLICATED, .doc = "Units a second."},
    {TN_FIELD(tn_motion, gravity, TN_VEC2), .doc = "Added to the velocity each second."},
    {TN_FIELD(tn_motion, drag, TN_FLOAT), .flags = TN_MIN,
     .doc = "How quickly it slows; 1 leaves about a third of its speed after a second."},
    {TN_FIELD(tn_motion, bounce, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1,
     .doc = "The part of its speed into an obstacle that comes back."},
    {TN_FIELD(tn_motion, mass, TN_FLOAT), .flags = TN_MIN, .min = 0.001,
     .doc = "Of two bodies, the lighter gives way more."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "motion",
        .doc = "Moves the entity. With a solid collider, walls stop it and it pushes other bodies.",
        TN_STRUCT(tn_motion, motion_fields),
        .defaults = &(const tn_motion){.mass = 1},
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

static const tn_system systems[] = {
    {.name = "move", .phase = TN_PHASE_MOVE, .run = move},
    {.name = "push", .phase = TN_PHASE_COLLIDE, .run = push},
    {0},
};

static const tn_motion_api api = {.size = sizeof api, .step = step};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "motion",
    .doc = "Velocity, gravity and drag, and solid bodies that stop at walls and push each other.",
    .self_size = sizeof(mover),
    .offers = (const tn_offer[]){{TN_MOTION_ID, &api}, {0}},
    .components = components,
    .systems = systems,
    .create = create,
    .destroy = destroy,
};
