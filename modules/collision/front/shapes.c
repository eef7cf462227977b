// Reads entities into shapes, and the names of their layers into bits.
#include "front.h"

static uint8_t find_layer(const layer_names *known, tn_name name) {
    for (uint32_t i = 0; i < known->count; i++) {
        if (known->names[i] == name) return (uint8_t)i;
    }
    return OTHER_LAYER;
}

uint32_t mask_of(const layer_names *known, const tn_layers *layers) {
    uint32_t mask = layers->count ? 1U << QUERY_LAYER : UINT32_MAX;
    for (uint32_t i = 0; i < layers->count; i++) mask |= 1U << find_layer(known, layers->items[i]);
    return mask;
}

// Reads one page. Neighbours mostly share a layer, so the last one is kept.
typedef struct reader {
    const layer_names *known;
    layer_names *learner; // The same, or NULL if no layer is to be added.
    tn_name last_name;
    uint8_t last_layer;
} reader;

static uint8_t learn_layer(const reader *r, tn_name name) {
    const uint8_t layer = find_layer(r->known, name);
    if (layer != OTHER_LAYER || !r->learner) return layer;
    if (r->learner->count < TN_MAX_LAYERS) {
        r->learner->names[r->learner->count] = name;
        return (uint8_t)r->learner->count++;
    }
    r->learner->overflowed = true;
    return OTHER_LAYER;
}

static uint32_t learn_mask(const reader *r, const tn_layers *layers) {
    for (uint32_t i = 0; i < layers->count; i++) learn_layer(r, layers->items[i]);
    return mask_of(r->known, layers);
}

static inline void label_shape(reader *r, tn_shape *shape, const tn_collider *collider, uint8_t solid_role) {
    if (r->last_layer == OTHER_LAYER || collider->layer != r->last_name) {
        r->last_name = collider->layer;
        r->last_layer = learn_layer(r, collider->layer);
    }
    shape->layer = r->last_layer;
    shape->mask = collider->mask.count ? learn_mask(r, &collider->mask) : UINT32_MAX;
    shape->roles = collider->sensor ? TN_ROLE_SENSOR : solid_role;
}

// Reads with no calls, for as long as they are plain circles of the last layer, as a crowd's mostly are.
// Returns the row that it stopped at.
static uint32_t read_simple_colliders(reader r, space *s, page p, uint32_t row) {
    tn_shape *shape = s->shapes.items + s->shapes.count;
    for (; row < p.count; row++, shape++) {
        const tn_collider *collider = &p.colliders[row];
        tn_read_ahead(collider);
        tn_read_ahead(&p.transforms[row]);
        tn_read_ahead(shape);
        if (!is_plain_circle(collider) || collider->layer != r.last_name || collider->mask.count ||
            !outline_plain_circle(collider, &p.transforms[row], shape))
            break;
        shape->owner = p.entities[row];
        shape->mask = UINT32_MAX;
        shape->layer = r.last_layer;
        shape->roles = collider->sensor ? TN_ROLE_SENSOR : p.solid_role;
        shape->corner_count = shape->hitbox = 0;
    }
    s->shapes.count = (uint32_t)(shape - s->shapes.items);
    return row;
}

static void read_colliders(reader r, space *s, page p, bool solids_only) {
    TN_RESERVE(&s->shapes, s->shapes.count + p.count);
    for (uint32_t i = 0; i < p.count; i++) {
        if (!solids_only && r.last_layer != OTHER_LAYER) i = read_simple_colliders(r, s, p, i);
        if (i == p.count) break;
        const tn_collider *collider = &p.colliders[i];
        if (solids_only && collider->sensor) continue;
        tn_shape *shape = &s->shapes.items[s->shapes.count];
        shape->owner = p.entities[i];
        shape->hitbox = shape->corner_count = 0;
        const bool sound = is_plain_circle(collider)
                               ? outline_plain_circle(collider, &p.transforms[i], shape)
                               : outline_collider(collider, 0, &p.transforms[i], &s->corners, shape);
        if (!sound) continue;
        label_shape(&r, shape, collider, p.solid_role);
        s->shapes.count++;
    }
}

static bool is_in_stance(const tn_hitbox *box, tn_name stance) {
    for (uint32_t i = 0; i < box->stances.count; i++) {
        if (box->stances.items[i] == stance) return true;
    }
    return !box->stances.count;
}

static void read_hitboxes(reader r, space *s, page p, bool solids_only) {
    for (uint32_t i = 0; i < p.count; i++) {
        const tn_hitboxes *all = &p.hitboxes[i];
        for (uint32_t k = 0; k < all->boxes.count && k < TN_MAX_HITBOXES; k++) {
            const tn_hitbox *box = (const tn_hitbox *)all->boxes.items + k;
            if ((solids_only && box->collider.sensor) || !is_in_stance(box, all->stance)) continue;
            tn_shape shape = {.owner = p.entities[i], .hitbox = (uint8_t)(k + 1)};
            if (!outline_collider(&box->collider, box->rotation, &p.transforms[i], &s->corners, &shape))
                continue;
            label_shape(&r, &shape, &box->collider, p.solid_role);
            TN_APPEND(&s->shapes, shape);
        }
    }
}

static void read_both(reader r, space *s, const page *p, bool solids_only) {
    r.last_layer = OTHER_LAYER;
    if (p->colliders) read_colliders(r, s, *p, solids_only);
    if (p->hitboxes) read_hitboxes(r, s, *p, solids_only);
}

void read_page(space *s, layer_names *known, const page *p, bool solids_only) {
    read_both((reader){known, .learner = known}, s, p, solids_only);
}

void read_entity(const front *self, space *s, const layer_names *known, tn_entity entity, bool solids_only) {
    const page p = {
        .entities = &entity,
        .transforms = tn_read(self->host, entity, self->transform),
        .colliders = tn_read(self->host, entity, self->collider),
        .hitboxes = tn_read(self->host, entity, self->hitboxes),
        .count = 1,
        .solid_role = tn_read(self->host, entity, self->motion) ? TN_ROLE_BODY : TN_ROLE_WALL,
    };
    if (p.transforms) read_both((reader){.known = known}, s, &p, solids_only);
}

void space_free(space *s) {
    free(s->shapes.items);
    tn_arena_free(&s->corners);
}
