// What the components that draw have in common: five fields, and how they, the transform and the "screen"
// component make a pose. A component that embeds a tn_look is layered, sorted, interpolated and pinned to
// the screen just as a sprite is.
#pragma once

#include <tenon/render.h>

typedef struct tn_look {
    tn_vec2 offset;
    int64_t layer;
    bool sort_by_y, upright, visible;
} tn_look;

// The fields of a struct whose first member is a tn_look. Its defaults should set `visible`.
// clang-format off
#define TN_LOOK_FIELDS                                                                                   \
    {TN_FIELD(tn_look, layer, TN_INT), .flags = TN_MIN | TN_MAX, .min = INT32_MIN, .max = INT32_MAX,     \
     .doc = "Higher is in front."},                                                                      \
    {TN_FIELD(tn_look, sort_by_y, TN_BOOL), .doc = "Within its layer, covers what stands higher up."},   \
    {TN_FIELD(tn_look, offset, TN_VEC2), .doc = "From the position, in units, before scale and rotation."}, \
    {TN_FIELD(tn_look, upright, TN_BOOL), .doc = "Ignores the transform's rotation and scale."},         \
    {TN_FIELD(tn_look, visible, TN_BOOL), .doc = "Whether it is drawn."}
// clang-format on

// The "screen" component.
typedef struct tn_screen {
    uint32_t anchor; // From 0 at the top left to 8 at the bottom right, row by row.
} tn_screen;

// Makes the poses of a batch whose first component is "transform".
typedef struct tn_poser {
    const tn_entity *entities;
    const tn_transform *before, *now;
    const tn_screen *screens;
    tn_vec2 screen_size;
    double blend;
} tn_poser;

static inline tn_poser tn_poser_for(const tn_host *host, tn_render render, const tn_batch *batch) {
    return (tn_poser){
        .entities = batch->entities,
        .before = (const tn_transform *)batch->previous[0],
        .now = (const tn_transform *)batch->columns[0],
        .screens = (const tn_screen *)tn_column(host, batch, tn_component_named(host, "screen")),
        .screen_size = tn_render_view(render).screen_size,
        .blend = host->game->blend,
    };
}

static inline void tn_pose_row(const tn_poser *poser, uint32_t row, const tn_look *look, tn_vec2 pivot,
                               tn_pose *pose) {
    pose->at = tn_transform_mix(&poser->before[row], &poser->now[row], poser->blend);
    pose->pivot = pivot;
    pose->offset = look->offset;
    pose->layer = (int32_t)look->layer;
    pose->tie = poser->entities[row].index;
    pose->flags = look->sort_by_y ? TN_SORT_BY_Y : 0;
    pose->clip = (tn_clip){0};
    if (look->upright) {
        pose->at.rotation = 0;
        pose->at.scale = (tn_vec2){1, 1};
    }
    if (poser->screens) {
        const uint32_t across = poser->screens[row].anchor % 3;
        const uint32_t down = poser->screens[row].anchor / 3;
        pose->at.position.x += poser->screen_size.x * across / 2;
        pose->at.position.y += poser->screen_size.y * down / 2;
        pose->flags |= TN_ON_SCREEN;
    }
}
