// The render service. For each frame it runs the drawing systems over each view, and hands the backend what
// they drew.
#include "front.h"
#include "shrink.h"

#include <tenon/overlay.h>

static void draw_overlay(front *f, bool with_notices) {
    const tn_slot *slot = reach(f, &f->overlay, TN_OVERLAY_ID, sizeof(tn_overlay_api));
    if (!slot) return;
    const tn_overlay_api *overlay = slot->api;
    overlay->draw_problems(slot->self);
    if (with_notices) overlay->draw_notices(slot->self);
}

static bool is_minimised(tn_window_size size) { return !size.width || !size.height; }

typedef enum extent { GAME_ALONE, WITH_MENUS, WITH_NOTICES } extent;

static void draw(front *f, extent shown) {
    const tn_window_size window = tn_window_pixel_size(f->window);
    const tn_vec2 size =
        is_minimised(window) ? f->host->game->window_size : (tn_vec2){window.width, window.height};
    views_begin(f, size, tn_player_scene(f->host, 0));
    images_check_backend(&f->images);
    labels_begin_frame(f);

    f->drawing = true;
    for (; f->stage != f->stages + f->stage_count; f->stage++) {
        if (f->stage->scene.index) tn_draw_scene(f->host, f->stage->scene);
    }
    f->stage = f->stages;
    if (shown != GAME_ALONE) draw_overlay(f, shown == WITH_NOTICES);
    f->drawing = false;

    if (f->triangles.count == TN_MAX_TRIANGLES) {
        tn_warn_at(f->host, (tn_place){0}, "a frame has room for %d triangles, and the rest are not drawn",
                   TN_MAX_TRIANGLES);
    }
    labels_end_frame(f);
    draw_stages(f, shown != GAME_ALONE);
    images_end_frame(&f->images);
}

static void draw_frame(void *self) { draw(self, WITH_NOTICES); }

static tn_bitmap read_frame(void *self) {
    const front *f = self;
    return backend_of(f)->read(f->backend->self);
}

static tn_vec2 image_size(void *self, tn_name id) {
    const image *found = images_find(&((front *)self)->images, id);
    return found->size;
}

static bool set_picture(void *self, tn_name id, const tn_bitmap *bitmap, tn_error *error) {
    if (!id) return tn_fail(error, TN_ERROR_DATA, "a picture needs an id");
    if (bitmap && !tn_check_image_size(bitmap->width, bitmap->height, error)) return false;
    return images_set_picture(&((front *)self)->images, id, bitmap, error);
}

static tn_bitmap thumbnail(void *self, uint32_t width, uint32_t height) {
    front *f = self;
    if (f->drawing) return (tn_bitmap){0};
    draw(f, GAME_ALONE);
    const tn_bitmap frame = read_frame(f);
    const double scale = fmin(fmin((double)width / frame.width, (double)height / frame.height), 1);
    width = (uint32_t)fmax(round(frame.width * scale), 1);
    height = (uint32_t)fmax(round(frame.height * scale), 1);
    shrink(&frame, width, height, TN_RESERVE(&f->thumbnail, width * height));
    return (tn_bitmap){width, height, f->thumbnail.items};
}

static void present(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    front *f = self;
    if (f->host->game->headless || is_minimised(tn_window_pixel_size(f->window))) return;
    draw_frame(f);
    backend_of(f)->show(f->backend->self);
}

typedef struct screenshot_arguments {
    char *file;
} screenshot_arguments;

static bool screenshot(void *self, const tn_invocation *call) {
    front *f = self;
    const screenshot_arguments *arguments = call->arguments;
    const tn_slot *png = tn_connect(f->host, TN_PNG_ID, sizeof(tn_png_api), call->error);
    if (!png) return false;
    draw(f, WITH_MENUS);
    const tn_bitmap frame = read_frame(f);
    return ((const tn_png_api *)png->api)->write(png->self, &frame, tn_text(arguments->file), call->error);
}

static void hear_reload(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    images_check_assets(&((front *)self)->images);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    front *f = self;
    f->host = host;
    images_init(&f->images, host, f->backend);
    views_begin(f, host->game->window_size, (tn_scene){0});
    return true;
}

static void destroy(void *self) {
    front *f = self;
    images_free(&f->images);
    for (uint32_t i = 0; i < TN_COUNT(f->stages); i++) {
        draw_list_free(&f->stages[i].world.list);
        draw_list_free(&f->stages[i].screen.list);
    }
    free(f->triangles.items);
    free(f->clips.items);
    free(f->passes.items);
    free(f->thumbnail.items);
}

static const tn_render_api api = {
    .size = sizeof api,
    .view = current_view,
    .aim = aim,
    .sprites = draw_sprites,
    .boxes = draw_boxes,
    .labels = draw_labels,
    .measure = measure_label,
    .image_size = image_size,
    .link_at = find_link,
    .draw_frame = draw_frame,
    .read_frame = read_frame,
    .clip = make_clip,
    .set_picture = set_picture,
    .thumbnail = thumbnail,
    .paths = draw_paths,
    .meshes = draw_meshes,
    .add_view = add_view,
    .set_lens = set_lens,
    .view_of = view_of_player,
};

static const tn_need needs[] = {
    {TN_RENDER_BACKEND_ID, sizeof(tn_render_backend_api), offsetof(front, backend)},
    TN_NEED_WINDOW(front, window),
    {0},
};

static const tn_field screenshot_fields[] = {
    {TN_FIELD(screenshot_arguments, file, TN_STRING), .flags = TN_REQUIRED, .doc = "The PNG file to write."},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "screenshot",
        .doc = "Writes a picture of the game as the last tick left it.",
        .flags = TN_FOR_CONSOLE | TN_FLAG_AT_END | TN_BETWEEN_TICKS,
        .arguments = {TN_STRUCT(screenshot_arguments, screenshot_fields)},
        .run = screenshot,
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "render",
    .doc = "Culls and sorts what the game draws, for any render backend.",
    .flags = TN_MODULE_WINDOWED,
    .self_size = sizeof(front),
    .offers = (const tn_offer[]){{TN_RENDER_ID, &api}, {0}},
    .needs = needs,
    .systems = (const tn_system[]){{.name = "present", .phase = TN_PHASE_PRESENT, .run = present}, {0}},
    .listeners = (const tn_listener[]){{"reloaded", hear_reload}, {0}},
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
