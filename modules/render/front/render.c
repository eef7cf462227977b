// The render service. For each frame it runs the drawing systems over player 0's scene, and hands the
// backend two sorted passes: the world, and the screen over it.
#include "front.h"
#include "shrink.h"

#include <tenon/overlay.h>

static const tn_render_backend_api *backend_of(const front *f) { return f->backend->api; }

static tn_view view(void *self) { return ((const front *)self)->view; }

static void aim(void *self, tn_vec2 center, double zoom, tn_vec2 followed) {
    front *f = self;
    if (!f->drawing || zoom <= 0 || !isfinite((center.x + center.y) * zoom)) return;
    space_aim(&f->world, center, zoom, followed);
    f->view.zoom = zoom;
    f->view.center = tn_vec2_scale(tn_vec2_add(f->world.origin, tn_vec2_scale(f->view.size, 0.5)), 1 / zoom);
}

// Gives both spaces their (0, 0) at the top left.
static void reset_view(front *f, tn_vec2 size) {
    const tn_vec2 intended = f->host->game->window_size;
    const double screen_zoom = fmin(size.x / intended.x, size.y / intended.y);
    f->view = (tn_view){
        .center = tn_vec2_scale(size, 0.5),
        .zoom = 1,
        .size = size,
        .screen_zoom = screen_zoom,
        .screen_size = tn_vec2_scale(size, 1 / screen_zoom),
    };
    const tn_vec2 nowhere = {NAN, NAN};
    f->world.size = f->screen.size = size;
    space_aim(&f->world, f->view.center, 1, nowhere);
    space_aim(&f->screen, tn_vec2_scale(f->view.screen_size, 0.5), screen_zoom, nowhere);
}

static tn_color background_of(const front *f, tn_scene scene) {
    const tn_asset *asset = tn_find_asset(f->host, tn_scene_id(f->host, scene));
    tn_color color = asset ? ((const tn_scene_look *)asset->data)->background : (tn_color){0};
    color.a = 255;
    return color;
}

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
    const tn_scene scene = tn_player_scene(f->host, 0);
    reset_view(f, size);
    images_check_backend(&f->images);
    labels_begin_frame(f);

    const tn_rect all = {0, 0, (int32_t)size.x, (int32_t)size.y};
    f->clips.count = f->passes.count = f->world.clip_count = f->screen.clip_count = 0;
    TN_APPEND(&f->clips, all);
    f->drawing = true;
    if (scene.index) tn_draw_scene(f->host, scene);
    if (shown != GAME_ALONE) draw_overlay(f, shown == WITH_NOTICES);
    f->drawing = false;

    labels_end_frame(f);
    const uint64_t menus = depth_of(&f->screen, &(tn_pose){.layer = TN_LAYER_MENU});
    draw_list_finish(&f->world.list, UINT64_MAX, f->clips.items, &f->passes);
    draw_list_finish(&f->screen.list, shown == GAME_ALONE ? menus : UINT64_MAX, f->clips.items, &f->passes);
    if (!f->passes.count) TN_APPEND(&f->passes, (tn_pass){.viewport = all});
    f->passes.items[0].background = background_of(f, scene);
    const tn_frame frame = {(uint32_t)size.x, (uint32_t)size.y, f->passes.items, f->passes.count};
    backend_of(f)->draw(f->backend->self, &frame);
}

static void draw_frame(void *self) { draw(self, WITH_NOTICES); }

static tn_bitmap read_frame(void *self) {
    const front *f = self;
    return backend_of(f)->read(f->backend->self);
}

static bool set_picture(void *self, tn_name id, const tn_bitmap *bitmap, tn_error *error) {
    if (!id) return tn_fail(error, TN_ERROR_DATA, "a picture needs an id");
    if (bitmap && !tn_check_image_size(bitmap->width, bitmap->height, error)) return false;
    images_set_picture(&((front *)self)->images, id, bitmap);
    return true;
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
    f->images = (image_table){.host = host, .backend = f->backend};
    reset_view(f, host->game->window_size);
    return true;
}

static void destroy(void *self) {
    front *f = self;
    images_free(&f->images);
    draw_list_free(&f->world.list);
    draw_list_free(&f->screen.list);
    free(f->clips.items);
    free(f->passes.items);
    free(f->thumbnail.items);
}

static const tn_render_api api = {
    .size = sizeof api,
    .view = view,
    .aim = aim,
    .sprites = draw_sprites,
    .boxes = draw_boxes,
    .labels = draw_labels,
    .measure = measure_label,
    .link_at = find_link,
    .draw_frame = draw_frame,
    .read_frame = read_frame,
    .clip = make_clip,
    .set_picture = set_picture,
    .thumbnail = thumbnail,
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
