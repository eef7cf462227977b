// A module that lets a test draw as a system would.
#pragma once

#include <tenon/render.h>

#define SKETCH_ID "test.sketch/1"

// The slot's `self`.
typedef struct sketch {
    tn_render render;
    void (*draw)(tn_render render);
} sketch;
