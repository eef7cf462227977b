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

// One view, and what has been drawn in it.
typedef struct stage {
    tn_view view;
    tn_lens lens;
    tn_scene scene;
    space world, screen;
    tn_name coarse; // The picture that the world goes to at a fixed resolution, or NULL.
    double magnification;
    tn_quad magnified; // Shows that.
} stage;

typedef struct front {
    const tn_host *host;
    const tn_slot *backend;
    tn_window window;
    extra font, overlay;
    uint64_t font_epoch; // When its pages were last sent.
    image_table images;

    stage stages[1 + TN_MAX_VIEWS]; // The whole window, and those that were added.
    uint32_t stage_count;
    stage *stage;            // The one in hand, and between frames the first.
    uint32_t picture_pixels; // Of this frame.
    bool drawing;

    clip_list clips;
    TN_ARRAY(tn_triangle) triangles;
    pass_list passes;
    TN_ARRAY(tn_color) thumbnail;
} front;

static inline const tn_render_backend_api *backend_of(const front *f) { return f->backend->api; }

static inline space *space_of(front *f, const tn_pose *pose) {
    return pose->flags & TN_ON_SCREEN ? &f->stage->screen : &f->stage->world;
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

// views.c
void views_begin(front *f, tn_vec2 size, tn_scene scene);
tn_view current_view(void *self);
tn_view view_of_player(void *self, uint32_t player);
bool add_view(void *self, const tn_view_desc *desc, tn_error *error);
bool set_lens(void *self, const tn_lens *lens, tn_error *error);
void aim(void *self, tn_vec2 center, double zoom, tn_vec2 followed);

// passes.c: hands the backend what the stages hold.
void draw_stages(front *f, bool with_menus);

// sprites.c
void draw_sprites(void *self, const tn_sprite *sprites, uint32_t count);

// boxes.c
void draw_boxes(void *self, const tn_rounded_box *boxes, uint32_t count);
tn_clip make_clip(void *self, const tn_pose *pose, tn_vec2 size);

// meshes.c
void draw_meshes(void *self, const tn_mesh *meshes, uint32_t count);

// Takes corners in the frame's pixels. The triangle is left out if it is out of sight.
void add_triangle(front *f, space *s, const basis *b, const tn_triangle *t, tn_image picture, tn_color tint);

// paths.c
void draw_paths(void *self, const tn_path *paths, uint32_t count);

// labels.c
void draw_labels(void *self, const tn_label *labels, uint32_t count);
tn_vec2 measure_label(void *self, const tn_label *label);
uint32_t find_link(void *self, const tn_label *label, tn_vec2 point);
void labels_begin_frame(front *f);
void labels_end_frame(front *f);
