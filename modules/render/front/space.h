// The world or the screen, and the geometry that takes a pose in it to pixels.
//
// Positions stay doubles until the view's origin has been taken off. That origin is a whole pixel, and a
// crisp thing rounds its position and its own extent apart. So things at rest never move against each
// other, and what the view follows never moves against the window.
#pragma once

#include "draw_list.h"
#include "pair.h"

#include <tenon/render.h>

typedef struct space {
    tn_rect area;         // Its pixels in the frame that it is drawn to.
    tn_vec2 middle, half; // The same.
    tn_vec2 sight;        // From the middle. A box's edge tints one pixel more than it holds.
    double zoom;          // Pixels in a unit.
    tn_vec2 origin;       // The frame's top left, in whole pixels from (0, 0).
    tn_vec2 followed;     // As given to `aim`.
    double y_origin;      // A whole number of units, from which sorting by y counts.
    draw_list list;
} space;

// A pose in pixels: where it stands, and what its own units become.
typedef struct basis {
    tn_vec2 anchor; // From (0, 0), not from the frame.
    tn_vec2 right, down;
    uint64_t depth;
    uint32_t tie;
    tn_clip clip;
    uint8_t blend, quad_flags;
    bool level; // Not turned.
} basis;

static inline void space_aim(space *s, tn_vec2 center, double zoom, tn_vec2 followed) {
    s->zoom = zoom;
    s->origin.x = whole(center.x * zoom) - whole(s->half.x) - s->area.x;
    s->origin.y = whole(center.y * zoom) - whole(s->half.y) - s->area.y;
    s->followed = followed;
    s->y_origin = whole(center.y);
}

// Empties it, and puts (0, 0) at its top left.
static inline void space_reset(space *s, tn_rect area, double zoom) {
    s->area = area;
    s->half = (tn_vec2){area.width / 2.0, area.height / 2.0};
    s->middle = (tn_vec2){area.x + s->half.x, area.y + s->half.y};
    s->sight = tn_vec2_add(s->half, (tn_vec2){1, 1});
    space_aim(s, tn_vec2_scale(s->half, 1 / zoom), zoom, (tn_vec2){NAN, NAN});
    draw_list_clear(&s->list);
}

// The layer above y, which is in steps that do not depend on the view, so neighbours never trade places.
static inline uint64_t depth_of(const space *s, const tn_pose *pose) {
    const uint64_t layer = depth_of_layer(pose->layer);
    if (!(pose->flags & TN_SORT_BY_Y)) return layer;
    const double steps = (pose->at.position.y - s->y_origin) * 1024 + 0x1p31;
    if (steps >= UINT32_MAX) return layer | (UINT32_MAX - 1);
    return layer | (steps > 1 ? (uint32_t)steps : 1);
}

static inline pair anchor_of(const space *s, const tn_pose *pose) {
    const pair position = pair_at(&pose->at.position);
    if (__builtin_expect(both_equal(position, pair_at(&s->followed)), false))
        return wholes(position * s->zoom);
    return position * s->zoom;
}

static inline uint8_t quad_flags_of(const tn_pose *pose) {
    return pose->flags & TN_NEAREST ? TN_QUAD_NEAREST : 0;
}

static inline basis basis_of(const space *s, const tn_pose *pose) {
    const tn_vec2 scale = tn_vec2_scale(pose->at.scale, s->zoom);
    basis b = {
        .anchor = vec2_of(anchor_of(s, pose)),
        .right = {scale.x, 0},
        .down = {0, scale.y},
        .depth = depth_of(s, pose),
        .tie = pose->tie,
        .clip = pose->clip,
        .blend = (uint8_t)pose->blend,
        .quad_flags = quad_flags_of(pose),
        .level = pose->at.rotation == 0,
    };
    if (!b.level) {
        const tn_vec2 turn = tn_vec2_rotate((tn_vec2){1, 0}, pose->at.rotation);
        b.right = tn_vec2_scale(turn, scale.x);
        b.down = tn_vec2_scale((tn_vec2){-turn.y, turn.x}, scale.y);
    }
    return b;
}

// Whether one unit is one pixel, mirrored or not.
static inline bool is_unit(pair scale) {
    return both_less(magnitudes(magnitudes(scale) - 1), (pair){1e-9, 1e-9});
}

static inline bool is_own_size(const basis *b) { return b->level && is_unit((pair){b->right.x, b->down.y}); }

// Where the top left of a thing of this size lies, in the pose's own units.
static inline tn_vec2 corner_of(const tn_pose *pose, tn_vec2 size) {
    return (tn_vec2){pose->offset.x - pose->pivot.x * size.x, pose->offset.y - pose->pivot.y * size.y};
}

// The pixels in one of a pose's own units, for a width that has no direction.
static inline double thickness_scale(const space *s, const tn_pose *pose) {
    return fmin(fabs(pose->at.scale.x), fabs(pose->at.scale.y)) * s->zoom;
}

// A parallelogram about a basis's anchor, in pixels.
typedef struct outline {
    tn_vec2 center, right, down;
} outline;

// From the anchor, in pixels, to a point in the pose's own units.
static inline tn_vec2 along(const basis *b, tn_vec2 point) {
    return tn_vec2_add(tn_vec2_scale(b->right, point.x), tn_vec2_scale(b->down, point.y));
}

static inline outline outline_of(const basis *b, tn_vec2 corner, tn_vec2 size) {
    return (outline){
        .center = along(b, tn_vec2_add(corner, tn_vec2_scale(size, 0.5))),
        .right = tn_vec2_scale(b->right, size.x / 2),
        .down = tn_vec2_scale(b->down, size.y / 2),
    };
}

// Puts a level outline's top left on a whole pixel. Its halves round down, to cancel the anchor's.
static inline void snap_pairs(pair *anchor, pair *center, pair half) {
    *anchor = wholes(*anchor);
    *center = half - wholes(half - *center);
}

static inline void snap(basis *b, outline *o) {
    pair anchor = pair_of(b->anchor);
    pair center = pair_of(o->center);
    snap_pairs(&anchor, &center, magnitudes((pair){o->right.x, o->down.y}));
    b->anchor = vec2_of(anchor);
    o->center = vec2_of(center);
}

// In the frame's pixels.
static inline tn_vec2 in_frame(const space *s, const basis *b, tn_vec2 from_anchor) {
    return tn_vec2_add(tn_vec2_sub(b->anchor, s->origin), from_anchor);
}

// False if it is out of sight, is too large for floats to place, or is not a number. `reach` is half of the
// upright box around it.
static inline bool is_seen(const space *s, pair center, pair reach) {
    return both_less(magnitudes(center - pair_at(&s->middle)) - reach, pair_at(&s->sight)) &&
           both_less(reach, (pair){0x1p23, 0x1p23});
}

// Returns a quad with its geometry and its blend filled in, or NULL if it has no area or is not seen.
static inline tn_quad *space_add(space *s, const basis *b, const outline *o) {
    const pair center = pair_of(in_frame(s, b, o->center));
    const pair right = pair_of(o->right);
    const pair down = pair_of(o->down);
    const bool has_area = fabs(right[0] * down[1] - right[1] * down[0]) > 1e-6;
    if (!has_area || !is_seen(s, center, magnitudes(right) + magnitudes(down))) return NULL;
    tn_quad *quad = draw_list_add(&s->list, b->depth, b->tie, b->clip.index);
    quad->blend = b->blend;
    quad->flags = b->quad_flags;
    store_pair(&quad->x, center);
    store_pair(&quad->right_x, right);
    store_pair(&quad->down_x, down);
    return quad;
}

static inline void show_part(tn_quad *quad, tn_image picture, tn_part part, tn_color tint) {
    memcpy(&quad->part, &part, sizeof part);
    quad->image = picture;
    quad->tint = tint;
}
