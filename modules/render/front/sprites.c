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

static void draw_sprite(space *s, const tn_sprite *sprite, const image *picture) {
    const bool all = !sprite->part.width && !sprite->part.height;
    const tn_part part = all ? (tn_part){0, 0, picture->width, picture->height} : sprite->part;
    if (part.x + part.width > picture->width || part.y + part.height > picture->height) return;

    const tn_vec2 size = {part.width, part.height};
    basis b = basis_of(s, &sprite->pose);
    outline o = outline_of(&b, corner_of(&sprite->pose, size), size);
    if (is_own_size(&b)) snap(&b, &o);
    tn_quad *quad = space_add(s, &b, &o);
    if (!quad) return;
    show_part(quad, picture->handle, part, sprite->tint);
    if (sprite->flash.a) add_flash(s, &b, quad, sprite->flash);
}

void draw_sprites(void *self, const tn_sprite *sprites, uint32_t count) {
    front *f = self;
    if (!f->drawing) return;
    for (const tn_sprite *sprite = sprites; sprite != sprites + count; sprite++) {
        if (sprite->tint.a)
            draw_sprite(space_of(f, &sprite->pose), sprite, images_find(&f->images, sprite->image));
    }
}
