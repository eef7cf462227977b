// The state of the render service, and the parts of its interface that turn things into quads.
#pragma once

#include "images.h"
#include "space.h"

#include <tenon/window.h>

// An interface that is connected to when first wanted, and that drawing can go on without.
typedef struct extra {
    const tn_slot *slot;
    bool tried;
} extra;

typedef struct front {
    const tn_host *host;
    const tn_slot *backend;
    tn_window window;
    extra font, overlay;
    uint64_t font_epoch; // When its pages were last sent.

    image_table images;
    tn_view view;
    space world, screen;
    TN_ARRAY(tn_rect) clips; // The first is the whole frame.
    pass_list passes;
    TN_ARRAY(tn_color) thumbnail;
    bool drawing;
} front;

static inline space *space_of(front *f, const tn_pose *pose) {
    return pose->flags & TN_ON_SCREEN ? &f->screen : &f->world;
}

// Says once why it cannot be had.
static inline const tn_slot *reach(const front *f, extra *wanted, const char *id, uint32_t size) {
    if (!wanted->tried) {
        tn_error error;
        wanted->tried = true;
        wanted->slot = tn_connect(f->host, id, size, &error);
        if (!wanted->slot) tn_log(f->host, TN_WARNING, "drawing without %s: %s", id, error.message);
    }
    return wanted->slot;
}

// pictures.c
void draw_sprites(void *self, const tn_sprite *sprites, uint32_t count);
void draw_boxes(void *self, const tn_rounded_box *boxes, uint32_t count);
tn_clip make_clip(void *self, const tn_pose *pose, tn_vec2 size);

// labels.c
void draw_labels(void *self, const tn_label *labels, uint32_t count);
tn_vec2 measure_label(void *self, const tn_label *label);
uint32_t find_link(void *self, const tn_label *label, tn_vec2 point);
void labels_begin_frame(front *f);
void labels_end_frame(front *f);
