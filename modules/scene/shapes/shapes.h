// What the files of the shapes module share.
#pragma once

#include <tenon/look.h>

typedef struct painter {
    const tn_host *host;
    tn_render render;
} painter;

// mesh.c

typedef struct corner {
    tn_vec2 position, uv;
    tn_color color;
} corner;

typedef struct mesh {
    tn_look look;
    TN_ARRAY(corner) corners;
    TN_ARRAY(int64_t) triangles;
    tn_name image;
    tn_color tint;
    uint32_t sampling;
} mesh;

extern const tn_field mesh_fields[];

void draw_meshes(void *self, const tn_batch *batch, double dt);
