// The "camera" component. The view is worked out afresh from the world for each frame, so there is nothing
// to save, and a picture depends on no earlier one.
#include "camera.h"

static bool can_follow(const director *d, tn_entity entity, tn_scene scene) {
    tn_entity_info info;
    return tn_inspect(d->host, entity, &info) && info.scene.index == scene.index &&
           tn_get(d->host, entity, d->transform);
}

// Along one axis, keeps a view that shows `seen` units within the bounds.
static double confine(double center, double seen, double start, double length) {
    if (length == 0) return center;
    if (length <= seen) return start + length / 2;
    return fmin(fmax(center, start + seen / 2), start + length - seen / 2);
}

static void set_lens(const director *d, const camera *c) {
    const tn_lens lens = {
        .width = (uint32_t)c->resolution.x,
        .height = (uint32_t)c->resolution.y,
        .lowest_layer = (int32_t)c->layers.lowest,
        .highest_layer = (int32_t)c->layers.highest,
        .background = c->background,
        .some_layers = true,
        .transparent = c->transparent,
        .nearest = c->sampling == NEAREST,
    };
    tn_error error;
    if (!tn_render_set_lens(d->render, &lens, &error)) tn_report(d->host, TN_WARNING, &error);
}

// Down to a whole number, or to one over a whole number.
static double whole_zoom(double zoom) {
    return zoom >= 1 - 1e-9 ? floor(zoom + 1e-9) : 1 / ceil(1 / zoom - 1e-9);
}

static void aim(void *self, tn_scene scene, double dt) {
    (void)dt;
    const director *d = self;
    const tn_view view = tn_render_view(d->render);
    const tn_entity chosen = view.added ? view.eye : plan_views(d, &view);
    const camera *c = tn_get(d->host, chosen, d->camera);
    if (!c) return;
    const camera *before = tn_get_previous(d->host, chosen, d->camera);
    const double blend = d->host->game->blend;
    set_lens(d, c);

    const tn_vec2 size = tn_render_view(d->render).resolution;
    const double fit = c->height > 0 ? size.y / c->height : 1;
    const double wanted = fit * (c->zoom + (before->zoom - c->zoom) * (1 - blend));
    const double zoom = c->whole_zoom ? whole_zoom(wanted) : wanted;

    // An offset of whole pixels leaves the view and what it follows rounding at the same moments.
    const tn_vec2 offset = tn_vec2_scale(tn_vec2_mix(before->offset, c->offset, blend), zoom);
    const tn_vec2 followed =
        tn_drawn_position(d->host, can_follow(d, c->target, scene) ? c->target : chosen, d->transform);
    const tn_vec2 center = {
        confine(followed.x + round(offset.x) / zoom, size.x / zoom, c->bounds.position.x, c->bounds.size.x),
        confine(followed.y + round(offset.y) / zoom, size.y / zoom, c->bounds.position.y, c->bounds.size.y),
    };
    tn_render_aim(d->render, center, zoom, followed);
}

// What is still wrong is reported again as it is drawn.
static void hear_reload(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    tn_withdraw(((const director *)self)->host, NULL);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    director *d = self;
    d->host = host;
    d->camera = tn_component_named(host, "camera");
    d->transform = tn_component_named(host, "transform");
    return true;
}

static const tn_field bounds_fields[] = {
    {TN_FIELD(bounds, position, TN_VEC2), .doc = "Its top left."},
    {TN_FIELD(bounds, size, TN_VEC2), .flags = TN_MIN, .doc = "In units. A side of 0 leaves that axis free."},
    {0},
};

static const tn_schema bounds_schema = {.name = "bounds", TN_STRUCT(bounds, bounds_fields)};

static const tn_field area_fields[] = {
    {TN_FIELD(bounds, position, TN_VEC2), .flags = TN_MIN | TN_MAX, .max = 1, .doc = "Its top left."},
    {TN_FIELD(bounds, size, TN_VEC2), .flags = TN_MIN | TN_MAX, .max = 1,
     .doc = "With a side of 0, the window is shared out evenly."},
    {0},
};

static const tn_schema area_schema = {.name = "area", TN_STRUCT(bounds, area_fields)};

static const tn_field layers_fields[] = {
    {TN_FIELD(layers, lowest, TN_INT), .flags = TN_MIN | TN_MAX, .min = INT32_MIN, .max = INT32_MAX},
    {TN_FIELD(layers, highest, TN_INT), .flags = TN_MIN | TN_MAX, .min = INT32_MIN, .max = INT32_MAX},
    {0},
};

static const tn_schema layers_schema = {
    .name = "layers", TN_STRUCT(layers, layers_fields), .defaults = &(const layers){INT32_MIN, INT32_MAX}};

static const tn_field camera_fields[] = {
    {TN_FIELD(camera, target, TN_ENTITY), .doc = "What to keep in the middle. With none, this entity."},
    {TN_FIELD(camera, offset, TN_VEC2), .flags = TN_INTERPOLATED, .doc = "From the target, in units."},
    {TN_FIELD(camera, height, TN_FLOAT), .flags = TN_MIN,
     .doc = "Units from the top of the window to its bottom. 0 makes one unit a pixel."},
    {TN_FIELD(camera, zoom, TN_FLOAT), .flags = TN_INTERPOLATED | TN_MIN | TN_MAX, .min = 0.001, .max = 1000,
     .doc = "Magnifies the view."},
    {TN_FIELD(camera, bounds, TN_RECORD), .schema = &bounds_schema, .doc = "The box that the view stays in."},
    {TN_FIELD(camera, priority, TN_INT), .doc = "Of a scene's cameras, the highest is used."},
    {TN_FIELD(camera, player, TN_INT), .flags = TN_MIN | TN_MAX, .min = TN_EVERY_PLAYER,
     .max = TN_MAX_PLAYERS - 1, .doc = "Gives this player their own part of the window. -1 is shared."},
    {TN_FIELD(camera, area, TN_RECORD), .schema = &area_schema,
     .doc = "That part, in fractions of the window."},
    {TN_FIELD(camera, picture, TN_NAME),
     .doc = "Draws into the picture of this name, and not in the window."},
    {TN_FIELD(camera, resolution, TN_VEC2), .flags = TN_MIN | TN_MAX, .max = 4096,
     .doc = "The pixels that the world is drawn at. In the window they are magnified by a whole number."},
    {TN_FIELD(camera, whole_zoom, TN_BOOL), .doc = "Makes a unit a whole number of pixels."},
    {TN_FIELD(camera, sampling, TN_ENUM), .choices = (const char *const[]){"linear", "nearest", NULL},
     .doc = "For the images that leave it to the camera."},
    {TN_FIELD(camera, layers, TN_RECORD), .schema = &layers_schema,
     .doc = "Those of the world that it sees."},
    {TN_FIELD(camera, background, TN_COLOR), .doc = "With no alpha, the scene's."},
    {TN_FIELD(camera, transparent, TN_BOOL), .doc = "Its picture has no background."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "camera",
        .doc = "Chooses the part of its scene that is seen.",
        TN_STRUCT(camera, camera_fields),
        .defaults = &(const camera){.zoom = 1, .player = TN_EVERY_PLAYER, .layers = {INT32_MIN, INT32_MAX}},
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "camera",
    .doc = "Aims the view.",
    .self_size = sizeof(director),
    .needs = (const tn_need[]){TN_NEED_RENDER(director, render), {0}},
    .components = components,
    .systems = (const tn_system[]){{"aim_camera", TN_PHASE_DRAW, TN_ORDER_CAMERA, .run = aim}, {0}},
    .listeners = (const tn_listener[]){{"reloaded", hear_reload}, {0}},
    .create = create,
};
