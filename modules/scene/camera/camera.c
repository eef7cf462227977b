// The "camera" component. The view is worked out afresh from the world for each frame, so there is nothing
// to save, and a picture depends on no earlier one.
#include <tenon/render.h>

typedef struct bounds {
    tn_vec2 position, size;
} bounds;

typedef struct camera {
    tn_entity target;
    tn_vec2 offset;
    double height, zoom;
    bounds bounds;
    int64_t priority;
} camera;

typedef struct director {
    const tn_host *host;
    tn_render render;
    tn_component camera, transform;
} director;

static tn_entity choose_camera(const director *d, tn_scene scene) {
    tn_entity best = {0};
    int64_t highest = 0;
    for (tn_batch batch = {.scene = scene, .components = {d->camera, d->transform}};
         tn_next(d->host, &batch);) {
        const camera *cameras = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            const bool wins_tie = cameras[i].priority == highest && batch.entities[i].index < best.index;
            if (best.index && cameras[i].priority <= highest && !wins_tie) continue;
            best = batch.entities[i];
            highest = cameras[i].priority;
        }
    }
    return best;
}

static bool can_follow(const director *d, tn_entity entity, tn_scene scene) {
    tn_entity_info info;
    return tn_inspect(d->host, entity, &info) && info.scene.index == scene.index &&
           tn_get(d->host, entity, d->transform);
}

static tn_vec2 drawn_position(const director *d, tn_entity entity) {
    const tn_transform *before = tn_get_previous(d->host, entity, d->transform);
    const tn_transform *now = tn_get(d->host, entity, d->transform);
    return tn_vec2_mix(before->position, now->position, d->host->game->blend);
}

// Along one axis, keeps a view that shows `seen` units within the bounds.
static double confine(double center, double seen, double start, double length) {
    if (length == 0) return center;
    if (length <= seen) return start + length / 2;
    return fmin(fmax(center, start + seen / 2), start + length - seen / 2);
}

static void aim(void *self, tn_scene scene, double dt) {
    (void)dt;
    const director *d = self;
    const tn_entity chosen = choose_camera(d, scene);
    if (!chosen.index) return;
    const camera *before = tn_get_previous(d->host, chosen, d->camera);
    const camera *c = tn_get(d->host, chosen, d->camera);
    const double blend = d->host->game->blend;

    const tn_vec2 size = tn_render_view(d->render).size;
    const double fit = c->height > 0 ? size.y / c->height : 1;
    const double zoom = fit * (c->zoom + (before->zoom - c->zoom) * (1 - blend));

    // An offset of whole pixels leaves the view and what it follows rounding at the same moments.
    const tn_vec2 offset = tn_vec2_scale(tn_vec2_mix(before->offset, c->offset, blend), zoom);
    const tn_vec2 followed = drawn_position(d, can_follow(d, c->target, scene) ? c->target : chosen);
    const tn_vec2 center = {
        confine(followed.x + round(offset.x) / zoom, size.x / zoom, c->bounds.position.x, c->bounds.size.x),
        confine(followed.y + round(offset.y) / zoom, size.y / zoom, c->bounds.position.y, c->bounds.size.y),
    };
    tn_render_aim(d->render, center, zoom, followed);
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

static const tn_field camera_fields[] = {
    {TN_FIELD(camera, target, TN_ENTITY), .doc = "What to keep in the middle. With none, this entity."},
    {TN_FIELD(camera, offset, TN_VEC2), .flags = TN_INTERPOLATED, .doc = "From the target, in units."},
    {TN_FIELD(camera, height, TN_FLOAT), .flags = TN_MIN,
     .doc = "Units from the top of the window to its bottom. 0 makes one unit a pixel."},
    {TN_FIELD(camera, zoom, TN_FLOAT), .flags = TN_INTERPOLATED | TN_MIN | TN_MAX, .min = 0.001, .max = 1000,
     .doc = "Magnifies the view."},
    {TN_FIELD(camera, bounds, TN_RECORD), .schema = &bounds_schema, .doc = "The box that the view stays in."},
    {TN_FIELD(camera, priority, TN_INT), .doc = "Of a scene's cameras, the highest is used."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "camera",
        .doc = "Chooses the part of its scene that is seen.",
        TN_STRUCT(camera, camera_fields),
        .defaults = &(const camera){.zoom = 1},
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
    .create = create,
};
