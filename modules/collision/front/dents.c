// Warns of a definition whose polygon is concave, since it collides as its hull.
#include "front.h"

#include <tenon/content.h>

static const double least_dent = 0.01; // In units, so that a point on an edge is none.

static bool lies_inside(const tn_shape *hull, tn_vec2 point) {
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        const tn_vec2 side = tn_vec2_sub(hull->corners[(i + 1) % hull->corner_count], hull->corners[i]);
        const tn_vec2 way = tn_vec2_sub(point, hull->corners[i]);
        if (tn_vec2_cross(side, way) <= least_dent * tn_vec2_length(side)) return false;
    }
    return hull->corner_count > 2;
}

// Returns whether it has warned.
static bool check_collider(const tn_host *host, const tn_value *collider, tn_arena *arena) {
    const tn_value *shape = tn_member(collider, "shape");
    const tn_value *written = tn_member(collider, "points");
    if (!tn_is(shape, TN_VALUE_STRING) || strcmp(shape->string, "polygon") != 0) return false;
    if (!tn_is(written, TN_VALUE_ARRAY) || written->count > TN_MAX_CORNERS) return false;

    tn_vec2 points[TN_MAX_CORNERS];
    for (uint32_t i = 0; i < written->count; i++) {
        const tn_value *pair = &written->items[i];
        if (!tn_is(pair, TN_VALUE_ARRAY) || pair->count != 2) return false;
        points[i] = (tn_vec2){tn_number(&pair->items[0]), tn_number(&pair->items[1])};
    }
    const tn_collider polygon = {.shape = TN_COLLIDER_POLYGON, .points = {points, written->count}};
    tn_shape hull;
    if (!outline_collider(&polygon, 0, &(tn_transform){.scale = {1, 1}}, arena, &hull)) return false;
    for (uint32_t i = 0; i < written->count; i++) {
        if (!lies_inside(&hull, points[i])) continue;
        tn_warn_at(host, written->items[i].place,
                   "this point makes a dent, which is filled in; build a concave shape from hitboxes");
        return true;
    }
    return false;
}

void warn_of_dents(void *state, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    front *self = state;
    const tn_host *host = self->host;
    tn_withdraw(host, NULL); // A scene that is still past a limit says so again in its next tick.
    tn_arena arena = {0};
    uint32_t cursor = 0;
    uint64_t newest = 0;
    bool warned = false;
    for (const tn_asset *asset; (asset = tn_next_asset(host, "definition", &cursor));) {
        if (asset->revision > newest) newest = asset->revision;
        if (asset->revision <= self->undented_revision) continue;
        warned |= check_collider(host, tn_member(asset->document, "collider"), &arena);
        const tn_value *boxes = tn_member(tn_member(asset->document, "hitboxes"), "boxes");
        for (uint32_t i = 0; tn_is(boxes, TN_VALUE_OBJECT) && i < boxes->count; i++)
            warned |= check_collider(host, &boxes->items[i], &arena);
    }
    if (!warned) self->undented_revision = newest;
    tn_arena_free(&arena);
}
