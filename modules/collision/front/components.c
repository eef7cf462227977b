// The service's components and events.
#include "front.h"

static const char *const shape_names[] = {
    [TN_COLLIDER_CIRCLE] = "circle",
    [TN_COLLIDER_BOX] = "box",
    [TN_COLLIDER_CAPSULE] = "capsule",
    [TN_COLLIDER_SEGMENT] = "segment",
    [TN_COLLIDER_POINT] = "point",
    [TN_COLLIDER_POLYGON] = "polygon",
    NULL,
};

static const tn_field one_name = {.type = TN_NAME};
static const tn_field one_point = {.type = TN_VEC2};

// A hitbox begins with a collider, so its fields end with a collider's, and one array serves both.
enum { HITBOX_ONLY = 2 };

static const tn_field hitbox_fields[] = {
    {TN_FIELD(tn_hitbox, stances, TN_LIST), .element = &one_name,
     .doc = "In which it is there; empty for all."},
    {TN_FIELD(tn_hitbox, rotation, TN_ANGLE), .doc = "Degrees clockwise, about its offset."},
    [HITBOX_ONLY] = {TN_FIELD(tn_collider, shape, TN_ENUM), .choices = shape_names, .doc = "Its outline."},
    {TN_FIELD(tn_collider, radius, TN_FLOAT), .flags = TN_MIN,
     .doc = "Of a circle, or of a capsule round a line."},
    {TN_FIELD(tn_collider, size, TN_VEC2), .flags = TN_MIN,
     .doc = "Width and height of a box, a capsule or a segment."},
    {TN_FIELD(tn_collider, points, TN_LIST), .element = &one_point, .flags = TN_MAX, .max = TN_MAX_CORNERS,
     .doc = "The corners of a polygon, or the ends of a segment or a capsule, in place of a size."},
    {TN_FIELD(tn_collider, offset, TN_VEC2), .doc = "From the entity's position to the shape's centre."},
    {TN_FIELD(tn_collider, sensor, TN_BOOL), .doc = "Reports contacts, but stops nothing."},
    {TN_FIELD(tn_collider, layer, TN_NAME), .doc = "A name for what this is, for others' masks."},
    {TN_FIELD(tn_collider, mask, TN_LIST), .element = &one_name,
     .doc = "The layers that it meets; empty for all."},
    {0},
};

static const tn_schema hitbox_schema = {
    .name = "hitbox",
    TN_STRUCT(tn_hitbox, hitbox_fields),
    .defaults =
        &(const tn_hitbox){.collider = {.sensor = true, .radius = 16, .size = {32, 32}, .layer = "default"}},
};

static const tn_field one_hitbox = {.type = TN_RECORD, .schema = &hitbox_schema};

static const tn_field hitboxes_fields[] = {
    {TN_FIELD(tn_hitboxes, stance, TN_NAME), .flags = TN_REPLICATED, .doc = "Picks which of them are there."},
    {TN_FIELD(tn_hitboxes, boxes, TN_MAP), .element = &one_hitbox, .flags = TN_MAX, .max = TN_MAX_HITBOXES,
     .doc = "By name. Each is like a collider, but by default a sensor."},
    {0},
};

static const tn_field contact_fields[] = {
    {TN_FIELD(tn_contact, a, TN_ENTITY)},
    {TN_FIELD(tn_contact, b, TN_ENTITY)},
    {TN_FIELD(tn_contact, normal, TN_VEC2)},
    {TN_FIELD(tn_contact, depth, TN_FLOAT)},
    {.name = "kind",
     .type = TN_INT,
     .offset = offsetof(tn_contact, solid)}, // With the two hitboxes after it.
    {0},
};

static const tn_schema contact_schema = {.name = "contact", TN_STRUCT(tn_contact, contact_fields)};
static const tn_field one_contact = {.type = TN_RECORD, .schema = &contact_schema};
static const tn_field list_of_contacts = {.type = TN_LIST, .element = &one_contact};

const tn_field scene_contacts_fields[] = {
    {TN_FIELD(scene_contacts, scenes, TN_MAP), .element = &list_of_contacts, .doc = "By the scene's id."},
    {0},
};

static const char *const with_transform[] = {"transform", NULL};

const tn_schema collision_components[] = {
    {
        .name = "collider",
        .doc = "A shape that touches others. Solid unless a sensor, and immovable without motion.",
        TN_STRUCT(tn_collider, &hitbox_fields[HITBOX_ONLY]),
        .defaults = &(const tn_collider){.radius = 16, .size = {32, 32}, .layer = "default"},
        .implies = with_transform,
    },
    {
        .name = "hitboxes",
        .doc = "Further shapes, with names, that come and go with the entity's stance.",
        TN_STRUCT(tn_hitboxes, hitboxes_fields),
        .implies = with_transform,
    },
    {
        .name = "contacts",
        .doc = "What touched in each scene's last tick.",
        TN_STRUCT(scene_contacts, scene_contacts_fields),
        .flags = TN_INTERNAL,
    },
    {0},
};

static const tn_field touch_fields[] = {
    {TN_FIELD(tn_touch, a, TN_ENTITY), .doc = "One of the two."},
    {TN_FIELD(tn_touch, b, TN_ENTITY), .doc = "The other."},
    {0},
};

static const tn_field hitbox_touch_fields[] = {
    {TN_FIELD(tn_hitbox_touch, a, TN_ENTITY), .doc = "One of the two."},
    {TN_FIELD(tn_hitbox_touch, b, TN_ENTITY), .doc = "The other."},
    {TN_FIELD(tn_hitbox_touch, a_hitbox, TN_NAME), .doc = "Which of a's; empty for its collider."},
    {TN_FIELD(tn_hitbox_touch, b_hitbox, TN_NAME), .doc = "Which of b's."},
    {0},
};

const tn_schema collision_events[] = {
    [TOUCH] = {"touch", "Two entities have come into contact.", TN_STRUCT(tn_touch, touch_fields)},
    [PART] = {"part", "Two entities are in contact no more.", TN_STRUCT(tn_touch, touch_fields)},
    [HITBOX_TOUCH] = {"hitbox_touch", "A hitbox has come into contact with a shape.",
                      TN_STRUCT(tn_hitbox_touch, hitbox_touch_fields)},
    [HITBOX_PART] = {"hitbox_part", "A hitbox has left a shape, or is gone.",
                     TN_STRUCT(tn_hitbox_touch, hitbox_touch_fields)},
    {0},
};

tn_name name_of_hitbox(const front *self, tn_entity entity, uint32_t hitbox) {
    const tn_hitboxes *all = hitbox ? tn_read(self->host, entity, self->hitboxes) : NULL;
    return all && hitbox <= all->boxes.count ? tn_intern(self->host, all->boxes.keys[hitbox - 1]) : NULL;
}
