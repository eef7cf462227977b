// Turns a scene's colliders into the backend's shapes, and the names of their layers into bits.
#include "front.h"

static const double largest_shape = 1e15;                 // Beyond it, no unit could be told from the next.
static const double thinnest_box = 4 * TN_TOUCH_MARGIN;   // So that a flat box still has four corners.
static const uint32_t other_layers = 1U << TN_MAX_LAYERS; // For the names that have no bit of their own.

static tn_vec2 turned(tn_vec2 v, double degrees) { return degrees == 0 ? v : tn_vec2_rotate(v, degrees); }
static tn_vec2 stretched(tn_vec2 v, tn_vec2 by) { return (tn_vec2){v.x * by.x, v.y * by.y}; }

static bool is_sound(const tn_shape *shape) {
    return isfinite(shape->position.x) && isfinite(shape->position.y) && shape->radius >= 0 &&
           shape->radius < largest_shape;
}

static bool outline_box(tn_shape *shape, tn_vec2 size, double rotation, tn_arena *arena) {
    if (!(fabs(size.x) < largest_shape && fabs(size.y) < largest_shape && isfinite(rotation))) return false;
    const tn_vec2 axis = turned((tn_vec2){1, 0}, rotation);
    const tn_vec2 right = tn_vec2_scale(axis, fmax(fabs(size.x), thinnest_box) / 2);
    const tn_vec2 down = tn_vec2_scale((tn_vec2){-axis.y, axis.x}, fmax(fabs(size.y), thinnest_box) / 2);
    tn_vec2 *corners = TN_ARENA_ARRAY(arena, tn_vec2, 4);
    corners[0] = tn_vec2_sub(right, down);
    corners[1] = tn_vec2_add(right, down);
    corners[2] = tn_vec2_scale(corners[0], -1);
    corners[3] = tn_vec2_scale(corners[1], -1);
    shape->corners = corners;
    shape->corner_count = 4;
    return true;
}

bool shape_of_area(const tn_area *area, tn_arena *corners, tn_shape *shape) {
    *shape = (tn_shape){.position = area->position, .radius = area->radius};
    const bool round = area->size.x == 0 && area->size.y == 0;
    return is_sound(shape) && (round || outline_box(shape, area->size, area->rotation, corners));
}

static inline bool place_collider(const tn_collider *collider, const tn_transform *at, tn_arena *corners,
                                  tn_shape *shape) {
    *shape = (tn_shape){.position = at->position};
    if (collider->offset.x != 0 || collider->offset.y != 0) {
        shape->position =
            tn_vec2_add(at->position, turned(stretched(collider->offset, at->scale), at->rotation));
    }
    if (collider->shape == TN_COLLIDER_BOX) {
        return is_sound(shape) &&
               outline_box(shape, stretched(collider->size, at->scale), at->rotation, corners);
    }
    const tn_vec2 scale = {fabs(at->scale.x), fabs(at->scale.y)};
    shape->radius = collider->radius * (scale.x > scale.y ? scale.x : scale.y);
    return is_sound(shape);
}

// Zero for a name that the space has not met.
static uint32_t known_layer(const space *s, tn_name name) {
    for (uint32_t i = 0; i < s->layer_count; i++) {
        if (s->layer_names[i] == name) return 1U << i;
    }
    return 0;
}

uint32_t known_layers(const space *s, const tn_layers *layers) {
    uint32_t bits = layers->count ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < layers->count; i++) bits |= known_layer(s, layers->items[i]);
    return bits;
}

bool shape_of_entity(const front *self, const space *s, tn_entity entity, tn_arena *corners,
                     tn_shape *shape) {
    const tn_collider *collider = tn_get(self->host, entity, self->collider);
    const tn_transform *at = tn_get(self->host, entity, self->transform);
    if (!collider || !at || !place_collider(collider, at, corners, shape)) return false;
    const uint32_t layer = known_layer(s, collider->layer);
    shape->owner = entity.index;
    shape->layers = layer ? layer : other_layers;
    shape->mask = known_layers(s, &collider->mask);
    return true;
}

static uint32_t learn_layer(const front *self, space *s, tn_scene scene, tn_name name) {
    const uint32_t bit = known_layer(s, name);
    if (bit) return bit;
    if (s->layer_count < TN_MAX_LAYERS) {
        s->layer_names[s->layer_count] = name;
        return 1U << s->layer_count++;
    }
    tn_error error;
    tn_fail(&error, TN_ERROR_LIMIT, "the colliders of %s name more than %d layers; the rest count as one",
            tn_scene_id(self->host, scene), TN_MAX_LAYERS);
    tn_report(self->host, TN_ERROR, &error);
    return other_layers;
}

static void read_batch(const front *self, space *s, const tn_batch *batch, bool walls_only) {
    const uint16_t solid_role = tn_column(self->host, batch, self->motion) ? TN_ROLE_BODY : TN_ROLE_WALL;
    if (walls_only && solid_role != TN_ROLE_WALL) return;

    const tn_collider *colliders = batch->columns[0];
    const tn_transform *transforms = batch->columns[1];
    uint32_t count = s->shapes.count;
    tn_shape *shapes = TN_RESERVE(&s->shapes, count + batch->count);
    tn_entity *entities = TN_RESERVE(&s->entities, count + batch->count);
    for (uint32_t i = 0; i < batch->count; i++) {
        const tn_collider *collider = &colliders[i];
        tn_shape *shape = &shapes[count];
        if (walls_only && collider->sensor) continue;
        if (!place_collider(collider, &transforms[i], &s->corners, shape)) continue;
        shape->roles = collider->sensor ? TN_ROLE_SENSOR : solid_role;
        shape->owner = batch->entities[i].index;
        shape->layers = learn_layer(self, s, batch->scene, collider->layer);
        shape->mask = collider->mask.count ? 0 : UINT32_MAX;
        for (uint32_t k = 0; k < collider->mask.count; k++) {
            shape->mask |= learn_layer(self, s, batch->scene, collider->mask.items[k]);
        }
        entities[count++] = batch->entities[i];
    }
    s->shapes.count = count;
}

space *current_space(front *self, tn_scene scene, bool walls_only) {
    const tn_space handle = {2 * scene.index + walls_only + 1};
    if (handle.index >= self->spaces.count) self->spaces.count = handle.index + 1;
    space *s = &TN_RESERVE(&self->spaces, self->spaces.count)[handle.index];
    const bool in_tick = self->running_tick == self->host->game->tick + 1;
    if (in_tick && s->era == self->era) return s;

    s->handle = handle;
    s->era = self->era;
    s->shapes.count = s->layer_count = 0;
    tn_arena_reset(&s->corners);
    tn_batch batch = {.scene = scene, .components = {self->collider, self->transform}};
    while (tn_next(self->host, &batch)) read_batch(self, s, &batch, walls_only);
    backend_of(self)->set_shapes(self->backend->self, handle, s->shapes.items, s->shapes.count);
    return s;
}

void space_free(space *s) {
    free(s->shapes.items);
    free(s->entities.items);
    tn_arena_free(&s->corners);
}
