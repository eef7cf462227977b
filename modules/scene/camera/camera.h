// What the files of the camera module share.
#pragma once

#include <tenon/look.h>

typedef struct bounds {
    tn_vec2 position, size;
} bounds;

typedef struct layers {
    int64_t lowest, highest;
} layers;

enum { LINEAR, NEAREST };

typedef struct camera {
    tn_entity target;
    tn_vec2 offset;
    double height, zoom;
    bounds bounds;
    int64_t priority, player;
    bounds area;
    tn_name picture;
    tn_vec2 resolution;
    layers layers;
    tn_color background;
    uint32_t sampling;
    bool whole_zoom, transparent;
} camera;

typedef struct director {
    const tn_host *host;
    tn_render render;
    tn_component camera, transform;
} director;

// views.c

// Adds the frame's other views, and returns the camera of the whole window, or zero.
tn_entity plan_views(const director *d, const tn_view *window);
