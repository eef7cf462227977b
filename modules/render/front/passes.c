// Turns the stages into the backend's frames: one for each picture, and then one for the window.
#include "front.h"

static const tn_color black = {0, 0, 0, 255};

static tn_color background_of(const front *f, const stage *s) {
    if (s->lens.transparent && s->view.picture) return (tn_color){0};
    const tn_asset *asset = tn_find_asset(f->host, tn_scene_id(f->host, s->scene));
    tn_color color = asset ? ((const tn_scene_look *)asset->data)->background : black;
    if (s->lens.background.a) color = s->lens.background;
    color.a = 255;
    return color;
}

static void add_passes(front *f, space *s, layers shown) {
    draw_list_finish(&s->list, shown, s->area, &f->clips, &f->passes);
}

// The first pass paints the background too if it can, which saves a trip over the frame.
static void add_world(front *f, stage *s) {
    const uint32_t first = f->passes.count;
    const layers some = {s->lens.lowest_layer, s->lens.highest_layer};
    TN_APPEND(&f->passes, (tn_pass){s->world.area, .background = background_of(f, s)});
    add_passes(f, &s->world, s->lens.some_layers ? some : (layers){INT32_MIN, INT32_MAX});
    tn_pass *passes = f->passes.items + first;
    if (f->passes.count == first + 1 || memcmp(&passes[1].viewport, &s->world.area, sizeof(tn_rect)) != 0)
        return;
    passes[1].background = passes[0].background;
    memmove(passes, passes + 1, (--f->passes.count - first) * sizeof *passes);
}

static void send_frame(front *f, tn_rect area, tn_image target) {
    const tn_frame frame = {(uint32_t)area.width, (uint32_t)area.height, f->passes.items, f->passes.count,
                            f->triangles.items,   f->triangles.count,    target};
    backend_of(f)->draw(f->backend->self, &frame);
    f->passes.count = 0;
}

static void draw_into(front *f, stage *s, tn_name picture) {
    add_world(f, s);
    send_frame(f, s->world.area, images_find(&f->images, picture)->handle);
}

// In the middle of the view, on whole pixels. Only a view that is too small for it smooths it.
static void add_magnified(front *f, stage *s) {
    const tn_rect area = s->screen.area;
    const image *coarse = images_find(&f->images, s->coarse);
    const tn_vec2 half = tn_vec2_scale(s->world.half, s->magnification);
    s->magnified = (tn_quad){
        .x = (float)(area.x + whole(area.width / 2.0 - half.x) + half.x),
        .y = (float)(area.y + whole(area.height / 2.0 - half.y) + half.y),
        .right_x = (float)half.x,
        .down_y = (float)half.y,
        .flags = s->magnification < 1 ? 0 : TN_QUAD_NEAREST,
    };
    show_part(&s->magnified, coarse->handle, coarse->all, TN_WHITE);
    TN_APPEND(&f->passes, (tn_pass){area, black, 1, &s->magnified});
}

static void add_stage(front *f, stage *s, int32_t highest_layer) {
    if (s->coarse) add_magnified(f, s);
    else add_world(f, s);
    add_passes(f, &s->screen, (layers){INT32_MIN, highest_layer});
}

void draw_stages(front *f, bool with_menus) {
    stage *window = f->stages;
    stage *end = f->stages + f->stage_count;
    for (stage *s = window; s != end; s++) {
        if (s->view.picture) draw_into(f, s, s->view.picture);
    }
    for (stage *s = window; s != end; s++) {
        if (s->coarse) draw_into(f, s, s->coarse);
    }
    const int32_t highest_layer = with_menus ? INT32_MAX : TN_LAYER_MENU - 1;
    if (window->view.menus_only) {
        TN_APPEND(&f->passes, (tn_pass){window->screen.area, .background = black});
        for (stage *s = window + 1; s != end; s++) {
            if (!s->view.picture) add_stage(f, s, TN_LAYER_MENU - 1);
        }
        add_passes(f, &window->screen, (layers){TN_LAYER_MENU, highest_layer});
    } else {
        add_stage(f, window, highest_layer);
    }
    send_frame(f, window->screen.area, (tn_image){0});
}
