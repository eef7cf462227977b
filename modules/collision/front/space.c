// Turns a scene's colliders into the backend's shapes, and the names of their layers into bits.
#include "front.h"

static const double largest_shape = 1e15;               // Beyond it, no unit could be told from the next.
static const double thinnest_box = 4 * TN_TOUCH_MARGIN; // So that a flat box still has four corners.

static tn_vec2 turned(tn_vec2 v, double degrees) { return degrees == 0 ? v : tn_vec2_rotate(v, degrees); }
static tn_vec2 stretched(tn_vec2 v, tn_vec2 by) { return (tn_vec2){v.x * by.x, v.y * by.y}; }

// Zero times anything that is not finite is NaN, so one comparison tests all three numbers.
static bool is_sound(tn_vec2 position, double radius) {
    return position.x * 0 + position.y * 0 + radius < largest_shape;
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
    return area->radius >= 0 && is_sound(area->position, area->radius) &&
           (round || outline_box(shape, area->size, area->rotation, corners));
}

static tn_vec2 centre_of(const tn_collider *collider, const tn_transform *at) {
    if (fabs(collider->offset.x) + fabs(collider->offset.y) == 0) return at->position;
    return tn_vec2_add(at->position, turned(stretched(collider->offset, at->scale), at->rotation));
}

static inline bool place_collider(const tn_collider *collider, const tn_transform *at, tn_arena *corners,
                                  tn_shape *shape) {
    const tn_vec2 centre = centre_of(collider, at);
    shape->position = centre;
    if (collider->shape == TN_COLLIDER_BOX) {
        shape->radius = 0;
        return is_sound(centre, 0) &&
               outline_box(shape, stretched(collider->size, at->scale), at->rotation, corners);
    }
    const tn_vec2 radii = {fabs(collider->radius * at->scale.x), fabs(collider->radius * at->scale.y)};
    shape->radius = radii.x > radii.y ? radii.x : radii.y;
    shape->corner_count = 0;
    return is_sound(centre, shape->radius);
}

static uint8_t find_layer(const space *s, tn_name name) {
    for (uint32_t i = 0; i < s->layer_count; i++) {
        if (s->layer_names[i] == name) return (uint8_t)i;
    }
    return OTHER_LAYER;
}

uint32_t mask_of(const space *s, const tn_layers *layers) {
    uint32_t mask = layers->count ? 1U << QUERY_LAYER : UINT32_MAX;
    for (uint32_t i = 0; i < layers->count; i++) mask |= 1U << find_layer(s, layers->items[i]);
    return mask;
}

bool shape_of_entity(const front *self, const space *s, tn_entity entity, tn_arena *corners,
                     tn_shape *shape) {
    const tn_collider *collider = tn_get(self->host, entity, self->collider);
    const tn_transform *at = tn_get(self->host, entity, self->transform);
    if (!collider || !at || !place_collider(collider, at, corners, shape)) return false;
    shape->owner = entity;
    shape->layer = find_layer(s, collider->layer);
    shape->mask = mask_of(s, &collider->mask);
    return true;
}

static uint8_t learn_layer(space *s, tn_name name) {
    const uint8_t layer = find_layer(s, name);
    if (layer != OTHER_LAYER) return layer;
    if (s->layer_count < TN_MAX_LAYERS) {
        s->layer_names[s->layer_count] = name;
        return (uint8_t)s->layer_count++;
    }
    s->too_many_layers = true;
    return OTHER_LAYER;
}

static uint32_t learn_mask(space *s, const tn_layers *layers) {
    for (uint32_t i = 0; i < layers->count; i++) learn_layer(s, layers->items[i]);
    return mask_of(s, layers);
}

static void read_batch(const front *self, space *s, const tn_batch *batch, bool walls_only) {
    const uint8_t solid_role = tn_column(self->host, batch, self->motion) ? TN_ROLE_BODY : TN_ROLE_WALL;
    if (walls_only && solid_role != TN_ROLE_WALL) return;

    const tn_collider *colliders = batch->columns[0];
    const tn_transform *transforms = batch->columns[1];
    const tn_entity *entities = batch->entities;
    tn_shape *shape = TN_RESERVE(&s->shapes, s->shapes.count + batch->count) + s->shapes.count;
    tn_name last_name = NULL;
    uint8_t last_layer = OTHER_LAYER;
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        const tn_collider *collider = &colliders[i];
        tn_read_ahead(collider);
        tn_read_ahead(&transforms[i]);
        tn_read_ahead(shape);
        if (walls_only && collider->sensor) continue;
        if (!place_collider(collider, &transforms[i], &s->corners, shape)) continue;
        shape->owner = entities[i];
        shape->roles = collider->sensor ? TN_ROLE_SENSOR : solid_role;
        if (last_layer == OTHER_LAYER || collider->layer != last_name) {
            last_name = collider->layer;
            last_layer = learn_layer(s, last_name);
        }
        shape->layer = last_layer;
        shape->mask = collider->mask.count ? learn_mask(s, &collider->mask) : UINT32_MAX;
        shape++;
    }
    s->shapes.count = (uint32_t)(shape - s->shapes.items);
}

space *current_space(front *self, tn_scene scene, bool walls_only) {
    const tn_space handle = {2 * scene.index + walls_only + 1};
    if (handle.index >= self->spaces.count) self->spaces.count = handle.index + 1;
    space *s = &TN_RESERVE(&self->spaces, self->spaces.count)[handle.index];
    if (is_current(self, s->era)) return s;

    s->handle = handle;
    s->era = self->era;
    s->shapes.count = s->layer_count = 0;
    s->too_many_layers = false;
    tn_arena_reset(&s->corners);
    tn_batch batch = {.scene = scene, .components = {self->collider, self->transform}};
    while (tn_next(self->host, &batch)) read_batch(self, s, &batch, walls_only);
    backend_of(self)->set_shapes(self->backend->self, handle, s->shapes.items, s->shapes.count);
    return s;
}

void space_free(space *s) {
    free(s->shapes.items);
    tn_arena_free(&s->corners);
}
