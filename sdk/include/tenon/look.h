// What the components that draw have in common: six fields, and how they, the transform and the components
// below make a pose. A component that embeds a tn_look is layered, sorted, blended, interpolated, clipped,
// faded and pinned to the screen just as a sprite is.
#pragma once

#include <tenon/render.h>

typedef struct tn_look {
    tn_vec2 offset;
    int64_t layer;
    uint32_t blend; // A tn_blend.
    bool sort_by_y, upright, visible;
} tn_look;

static const char *const tn_blend_names[] = {"normal", "add", "multiply", "screen", NULL};

// The fields of a struct whose first member is a tn_look. Its defaults should set `visible`.
// clang-format off
#define TN_LOOK_FIELDS                                                                                   \
    {TN_FIELD(tn_look, layer, TN_INT), .flags = TN_MIN | TN_MAX, .min = INT32_MIN, .max = INT32_MAX,     \
     .doc = "Higher is in front."},                                                                      \
    {TN_FIELD(tn_look, sort_by_y, TN_BOOL), .doc = "Within its layer, covers what stands higher up."},   \
    {TN_FIELD(tn_look, offset, TN_VEC2), .doc = "From the position, in units, before scale and rotation."}, \
    {TN_FIELD(tn_look, upright, TN_BOOL), .doc = "Ignores the transform's rotation and scale."},         \
    {TN_FIELD(tn_look, blend, TN_ENUM), .choices = tn_blend_names, .doc = "How it meets what is behind."}, \
    {TN_FIELD(tn_look, visible, TN_BOOL), .doc = "Whether it is drawn."}
// clang-format on

// For a TN_ENUM that says how an image is sampled.
enum { TN_SAMPLE_AS_CAMERA, TN_SAMPLE_LINEAR, TN_SAMPLE_NEAREST };
static const char *const tn_sampling_names[] = {"camera", "linear", "nearest", NULL};

// The "screen" component.
typedef struct tn_screen {
    int64_t player;  // Or TN_EVERY_PLAYER.
    uint32_t anchor; // From 0 at the top left to 8 at the bottom right, row by row.
} tn_screen;

// The "clip" component.
typedef struct tn_clipping {
    tn_entity within;
    tn_vec2 position, size;
} tn_clipping;

// The components "flash" and "fade", and those of the screen: a level that moves to a goal.
typedef struct tn_fading {
    double level, to, seconds;
    int64_t player;
    tn_color color;
} tn_fading;

// Makes the poses of a batch whose first component is "transform".
typedef struct tn_poser {
    const tn_host *host;
    tn_render render;
    tn_view view;
    double blend;
    uint32_t count; // The batch's, or zero if the view can show none of it.
    const tn_entity *entities;
    const tn_transform *before, *now;
    const tn_screen *screens; // These may be NULL.
    const tn_clipping *clips;
    const tn_fading *flashes, *fades;
} tn_poser;

static inline const void *tn_column_named(const tn_host *host, const tn_batch *batch, const char *name) {
    return tn_column(host, batch, tn_component_named(host, name));
}

static inline tn_poser tn_poser_for(const tn_host *host, tn_render render, const tn_batch *batch) {
    const tn_view view = tn_render_view(render);
    const tn_screen *screens = (const tn_screen *)tn_column_named(host, batch, "screen");
    return (tn_poser){
        .host = host,
        .render = render,
        .view = view,
        .blend = host->game->blend,
        .count = (screens ? view.picture != NULL : view.menus_only) ? 0 : batch->count,
        .entities = batch->entities,
        .before = (const tn_transform *)batch->previous[0],
        .now = (const tn_transform *)batch->columns[0],
        .screens = screens,
        .clips = (const tn_clipping *)tn_column_named(host, batch, "clip"),
        .flashes = (const tn_fading *)tn_column_named(host, batch, "flash"),
        .fades = (const tn_fading *)tn_column_named(host, batch, "fade"),
    };
}

// Whether what is meant for a player belongs in a view. One that the players share shows everyone's.
static inline bool tn_view_is_for(const tn_view *view, int64_t player) {
    return player == TN_EVERY_PLAYER || view->player == TN_EVERY_PLAYER || player == view->player;
}

static inline void tn_pin_pose(const tn_view *view, const tn_screen *screen, tn_pose *pose) {
    const uint32_t across = screen->anchor % 3;
    const uint32_t down = screen->anchor / 3;
    pose->at.position.x += view->screen_size.x * across / 2;
    pose->at.position.y += view->screen_size.y * down / 2;
    pose->flags |= TN_ON_SCREEN;
    if (!tn_view_is_for(view, screen->player)) pose->at.scale = (tn_vec2){0, 0};
}

// Where an entity that has a transform is drawn.
static inline tn_vec2 tn_drawn_position(const tn_host *host, tn_entity entity, tn_component transform) {
    const tn_transform *before = (const tn_transform *)tn_get_previous(host, entity, transform);
    const tn_transform *now = (const tn_transform *)tn_get(host, entity, transform);
    return tn_vec2_mix(before->position, now->position, host->game->blend);
}

static inline tn_clip tn_clip_row(const tn_poser *poser, uint32_t row) {
    const tn_host *host = poser->host;
    const tn_clipping *clip = &poser->clips[row];
    const tn_component transform = tn_component_named(host, "transform");
    const tn_entity frame = tn_get(host, clip->within, transform) ? clip->within : poser->entities[row];
    const tn_screen *screen = (const tn_screen *)tn_get(host, frame, tn_component_named(host, "screen"));
    tn_pose pose = {.at = {tn_drawn_position(host, frame, transform), 0, {1, 1}}, .offset = clip->position};
    if (screen) tn_pin_pose(&poser->view, screen, &pose);
    return tn_render_clip(poser->render, &pose, clip->size);
}

static inline void tn_pose_row(const tn_poser *poser, uint32_t row, const tn_look *look, tn_vec2 pivot,
                               tn_pose *pose) {
    // Few things turn or grow in any one tick.
    const tn_transform *before = &poser->before[row];
    const tn_transform *now = &poser->now[row];
    const size_t but_position = sizeof *now - offsetof(tn_transform, rotation);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits for one value only take longer.
    if (__builtin_expect(memcmp(&before->rotation, &now->rotation, but_position) == 0, true)) {
        memcpy(&pose->at.rotation, &now->rotation, but_position);
        pose->at.position = tn_vec2_mix(before->position, now->position, poser->blend);
    } else {
        pose->at = tn_transform_mix(before, now, poser->blend);
    }
    pose->pivot = pivot;
    pose->offset = look->offset;
    pose->layer = (int32_t)look->layer;
    pose->tie = poser->entities[row].index;
    pose->flags = look->sort_by_y ? TN_SORT_BY_Y : 0;
    pose->blend = (uint16_t)look->blend;
    pose->clip = poser->clips ? tn_clip_row(poser, row) : (tn_clip){0};
    if (__builtin_expect(look->upright, false)) {
        pose->at.rotation = 0;
        pose->at.scale = (tn_vec2){1, 1};
    }
    if (poser->screens) tn_pin_pose(&poser->view, &poser->screens[row], pose);
}

// The pose's flag for a field with tn_sampling_names.
static inline uint16_t tn_sampling_flag(const tn_poser *poser, uint32_t sampling) {
    return (sampling ? sampling == TN_SAMPLE_NEAREST : poser->view.nearest) ? TN_NEAREST : 0;
}

static inline tn_color tn_thinned(tn_color color, double opacity) {
    color.a = (uint8_t)lround(color.a * opacity);
    return color;
}

static inline tn_color tn_fade_row(const tn_poser *poser, uint32_t row, tn_color color) {
    return poser->fades ? tn_thinned(color, poser->fades[row].level) : color;
}

// As a tn_sprite takes it.
static inline tn_color tn_flash_row(const tn_poser *poser, uint32_t row) {
    return poser->flashes ? tn_thinned(poser->flashes[row].color, poser->flashes[row].level) : (tn_color){0};
}

// A plain colour, flashed and faded.
static inline tn_color tn_color_row(const tn_poser *poser, uint32_t row, tn_color color) {
    const tn_color flash = tn_flash_row(poser, row);
    color.r = (uint8_t)((color.r * (255 - flash.a) + flash.r * flash.a + 127) / 255);
    color.g = (uint8_t)((color.g * (255 - flash.a) + flash.g * flash.a + 127) / 255);
    color.b = (uint8_t)((color.b * (255 - flash.a) + flash.b * flash.a + 127) / 255);
    return tn_fade_row(poser, row, color);
}
