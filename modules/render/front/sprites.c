// Sprites, each of which becomes one quad, or two while it flashes.
#include "front.h"

// The image's colours give way, and light in the image's shape takes their place.
static void add_flash(space *s, const basis *b, tn_quad *quad, tn_color flash) {
    tn_quad light = *quad;
    light.blend = TN_BLEND_ADD;
    light.flags |= TN_QUAD_SILHOUETTE;
    light.tint = (tn_color){flash.r, flash.g, flash.b, (uint8_t)((flash.a * quad->tint.a + 127) / 255)};
    const tn_color dimmed =
        tn_premultiply((tn_color){quad->tint.r, quad->tint.g, quad->tint.b, 255 - flash.a});
    quad->tint = (tn_color){dimmed.r, dimmed.g, dimmed.b, quad->tint.a};
    *draw_list_add(&s->list, b->depth, b->tie, b->clip.index) = light;
}

static __attribute__((noinline)) void draw_any(space *s, const tn_sprite *sprite, tn_image picture,
                                               tn_part part) {
    const tn_vec2 size = {part.width, part.height};
    basis b = basis_of(s, &sprite->pose);
    outline o = outline_of(&b, corner_of(&sprite->pose, size), size);
    if (is_own_size(&b)) snap(&b, &o);
    tn_quad *quad = space_add(s, &b, &o);
    if (!quad) return;
    show_part(quad, picture, part, sprite->tint);
    if (sprite->flash.a) add_flash(s, &b, quad, sprite->flash);
}

// The same for one that is neither turned nor flashing, as most are, and so has its x and its y apart.
static inline void draw_level(space *s, const tn_sprite *sprite, tn_image picture, tn_part part, pair size) {
    const tn_pose *pose = &sprite->pose;
    const pair scale = pair_at(&pose->at.scale) * s->zoom;
    const pair half = scale * size * 0.5;
    const pair reach = magnitudes(half);
    pair anchor = anchor_of(s, pose);
    pair center = scale * (pair_at(&pose->offset) - pair_at(&pose->pivot) * size) + half;
    if (__builtin_expect(is_unit(scale), true)) snap_pairs(&anchor, &center, reach);
    center += anchor - pair_at(&s->origin);
    if (__builtin_expect(!is_seen(s, center, reach), false)) return;

    tn_quad *quad = draw_list_add(&s->list, depth_of(s, pose), pose->tie, pose->clip.index);
    const simde__m128 halves = simde_mm_cvtpd_ps(half);
    const simde__m128 axes = simde_mm_shuffle_ps(halves, halves, SIMDE_MM_SHUFFLE(1, 2, 2, 0));
    tn_read_ahead(quad);
    store_pair(&quad->x, center);
    memcpy((uint8_t *)quad + offsetof(tn_quad, right_x), &axes, sizeof axes);
    quad->blend = (uint8_t)pose->blend;
    quad->flags = quad_flags_of(pose);
    show_part(quad, picture, part, sprite->tint);
}

static inline void draw_part(space *s, const tn_sprite *sprite, tn_image picture, tn_part part, pair size) {
    if (__builtin_expect(sprite->pose.at.rotation == 0 && !sprite->flash.a, true))
        draw_level(s, sprite, picture, part, size);
    else draw_any(s, sprite, picture, part);
}

static inline void draw_sprite(space *s, const tn_sprite *sprite, const image *picture) {
    const tn_part part = sprite->part;
    if (!(part.width | part.height)) {
        if (picture->all.width) draw_part(s, sprite, picture->handle, picture->all, pair_at(&picture->size));
    } else if (part.x + part.width <= picture->all.width && part.y + part.height <= picture->all.height) {
        draw_part(s, sprite, picture->handle, part, (pair){part.width, part.height});
    }
}

// Draws those that share the first one's space, and returns the next.
static __attribute__((flatten, noinline)) const tn_sprite *
draw_in(space *s, image_table *images, const tn_sprite *sprite, const tn_sprite *end) {
    const uint32_t side = sprite->pose.flags & TN_ON_SCREEN;
    const image *picture = images_find(images, sprite->image);
    for (; sprite != end && (sprite->pose.flags & TN_ON_SCREEN) == side; sprite++) {
        if (sprite->image != picture->id) picture = images_find(images, sprite->image);
        if (sprite->tint.a) draw_sprite(s, sprite, picture);
    }
    return sprite;
}

void draw_sprites(void *self, const tn_sprite *sprites, uint32_t count) {
    front *f = self;
    for (const tn_sprite *next = sprites; f->drawing && next != sprites + count;) {
        next = draw_in(space_of(f, &next->pose), &f->images, next, sprites + count);
    }
}
