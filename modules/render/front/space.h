// The world or the screen, and the geometry that takes a pose in it to pixels.
//
// Positions stay doubles until the view's origin has been taken off. That origin is a whole pixel, and a
// crisp thing rounds its position and its own extent apart. So things at rest never move against each
// other, and what the view follows never moves against the window.
#pragma once

#include "draw_list.h"

#include <tenon/render.h>

typedef struct space {
    tn_rect area;         // Its pixels in the frame that it is drawn to.
    tn_vec2 middle, half; // The same.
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

// Halves round up, and so does what falls just short of one, or rounding error would decide between them.
static inline double whole(double pixels) { return (pixels + 0x1p-10 + 0x1.8p52) - 0x1.8p52; }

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
    space_aim(s, tn_vec2_scale(s->half, 1 / zoom), zoom, (tn_vec2){NAN, NAN});
    draw_list_clear(&s->list);
}

// The layer above y, which is in steps that do not depend on the view, so neighbours never trade places.
static inline uint64_t depth_of(const space *s, const tn_pose *pose) {
    const uint64_t layer = depth_of_layer(pose->layer);
    if (!(pose->flags & TN_SORT_BY_Y)) return layer;
    const double steps = (pose->at.position.y - s->y_origin) * 1024 + 0x1p31;
    if (steps > UINT32_MAX) return layer | UINT32_MAX;
    return layer | (steps > 1 ? (uint32_t)steps : 1);
}

static inline basis basis_of(const space *s, const tn_pose *pose) {
    const tn_vec2 scale = tn_vec2_scale(pose->at.scale, s->zoom);
    basis b = {
        .anchor = tn_vec2_scale(pose->at.position, s->zoom),
        .right = {scale.x, 0},
        .down = {0, scale.y},
        .depth = depth_of(s, pose),
        .tie = pose->tie,
        .clip = {pose->clip.index & INT32_MAX},
        .blend = (uint8_t)pose->blend,
        .quad_flags = pose->flags & TN_NEAREST ? TN_QUAD_NEAREST : 0,
        .level = pose->at.rotation == 0,
    };
    if (pose->at.position.x == s->followed.x && pose->at.position.y == s->followed.y) {
        b.anchor = (tn_vec2){whole(b.anchor.x), whole(b.anchor.y)};
    }
    if (!b.level) {
        const tn_vec2 turn = tn_vec2_rotate((tn_vec2){1, 0}, pose->at.rotation);
        b.right = tn_vec2_scale(turn, scale.x);
        b.down = tn_vec2_scale((tn_vec2){-turn.y, turn.x}, scale.y);
    }
    return b;
}

// Whether one of its units is one pixel, mirrored or not.
static inline bool is_own_size(const basis *b) {
    return b->level && fabs(fabs(b->right.x) - 1) < 1e-9 && fabs(fabs(b->down.y) - 1) < 1e-9;
}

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
static inline void snap(basis *b, outline *o) {
    const tn_vec2 half = {fabs(o->right.x), fabs(o->down.y)};
    b->anchor = (tn_vec2){whole(b->anchor.x), whole(b->anchor.y)};
    o->center = (tn_vec2){half.x - whole(half.x - o->center.x), half.y - whole(half.y - o->center.y)};
}

// In the frame's pixels.
static inline tn_vec2 in_frame(const space *s, const basis *b, tn_vec2 from_anchor) {
    return tn_vec2_add(tn_vec2_sub(b->anchor, s->origin), from_anchor);
}

// Returns a quad with its geometry filled in, or NULL if it has no area, is out of sight, or is too large
// for floats to place. What is not a number fails these tests too.
static inline tn_quad *space_add(space *s, const basis *b, const outline *o) {
    const tn_vec2 center = in_frame(s, b, o->center);
    const double reach_x = fabs(o->right.x) + fabs(o->down.x) + 1; // A box's edge tints one pixel more.
    const double reach_y = fabs(o->right.y) + fabs(o->down.y) + 1;
    const bool seen = fabs(center.x - s->middle.x) < reach_x + s->half.x &&
                      fabs(center.y - s->middle.y) < reach_y + s->half.y && reach_x + reach_y < 0x1p24 &&
                      fabs(o->right.x * o->down.y - o->right.y * o->down.x) > 1e-6;
    if (!seen) return NULL;
    tn_quad *quad = draw_list_add(&s->list, b->depth, b->tie, b->clip.index);
    quad->blend = b->blend;
    quad->flags = b->quad_flags;
    quad->x = (float)center.x;
    quad->y = (float)center.y;
    quad->right_x = (float)o->right.x;
    quad->right_y = (float)o->right.y;
    quad->down_x = (float)o->down.x;
    quad->down_y = (float)o->down.y;
    return quad;
}

static inline void show_part(tn_quad *quad, tn_image picture, tn_part part, tn_color tint) {
    memcpy(&quad->part, &part, sizeof part);
    quad->image = picture;
    quad->tint = tint;
}
