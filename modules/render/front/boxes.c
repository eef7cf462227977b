// Boxes: those that are drawn, and those that drawing is confined to.
#include "front.h"

// Half of a side that is a whole number of pixels long. Hairlines keep their width, and so their weight.
static double crisp_half(double half) { return fabs(half) < 0.5 ? half : whole(half * 2) / 2; }

// For a box that is square to the frame. Its top left is placed before its size is rounded, so that a bar
// which shrinks does so at one end only.
static void snap_box(basis *b, outline *o) {
    const tn_vec2 half = {fmax(fabs(o->right.x), fabs(o->down.x)), fmax(fabs(o->right.y), fabs(o->down.y))};
    *o = (outline){o->center, {half.x, 0}, {0, half.y}};
    snap(b, o);
    const tn_vec2 crisp = {crisp_half(half.x), crisp_half(half.y)};
    *o = (outline){tn_vec2_add(o->center, tn_vec2_sub(crisp, half)), {crisp.x, 0}, {0, crisp.y}};
}

static void draw_box(space *s, const tn_rounded_box *box) {
    basis b = basis_of(s, &box->pose);
    outline o = outline_of(&b, corner_of(&box->pose, box->size), box->size);
    if (b.level || fmod(box->pose.at.rotation, 90) == 0) snap_box(&b, &o);
    tn_quad *quad = space_add(s, &b, &o);
    if (!quad) return;
    const double pixels = thickness_scale(s, &box->pose);
    const double longest = tn_vec2_length(o.right) + tn_vec2_length(o.down);
    quad->shape.corner = (float)fmin(fmax(box->corner * pixels, 0), longest);
    quad->shape.stroke = (float)fmin(fmax(box->stroke * pixels, 0), longest);
    quad->image = (tn_image){0};
    quad->tint = box->color;
}

void draw_boxes(void *self, const tn_rounded_box *boxes, uint32_t count) {
    front *f = self;
    if (!f->drawing) return;
    for (uint32_t i = 0; i < count; i++) {
        if (boxes[i].color.a) draw_box(space_of(f, &boxes[i].pose), &boxes[i]);
    }
}

static int32_t held_between(double pixel, int32_t first, int32_t length) {
    return (int32_t)whole(fmin(fmax(pixel, first), first + length));
}

tn_clip make_clip(void *self, const tn_pose *pose, tn_vec2 size) {
    front *f = self;
    if (!f->drawing) return (tn_clip){0};
    const space *s = space_of(f, pose);
    const basis b = basis_of(s, pose);
    const outline o = outline_of(&b, corner_of(pose, size), size);
    const tn_vec2 center = in_frame(s, &b, o.center);
    const tn_vec2 half = {fabs(o.right.x) + fabs(o.down.x), fabs(o.right.y) + fabs(o.down.y)};
    const tn_rect outer =
        pose->clip.index - 1 < f->clips.count ? f->clips.items[pose->clip.index - 1] : s->area;
    tn_rect inner = {.x = held_between(center.x - half.x, outer.x, outer.width),
                     .y = held_between(center.y - half.y, outer.y, outer.height)};
    inner.width = held_between(center.x + half.x, outer.x, outer.width) - inner.x;
    inner.height = held_between(center.y + half.y, outer.y, outer.height) - inner.y;
    TN_APPEND(&f->clips, inner);
    return (tn_clip){f->clips.count};
}
