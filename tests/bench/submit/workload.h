// What every side of the `submit` benchmark draws.
//
// A peer is a process of its own, which obeys single bytes on its standard input. After "d" it draws a frame
// and writes a byte, and after "r" it draws one and writes its pixels.
#pragma once

#include <tenon/image.h>

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720, SIDE = 8, MOST_IMAGES = 16 };

typedef struct spot {
    int32_t left, top;
} spot;

// Sprite i shows image i % image_count, over black.
typedef struct workload {
    tn_color images[MOST_IMAGES][SIDE * SIDE];
    uint32_t image_count, count;
    spot *spots;
} workload;

_Noreturn void be_sdl(const workload *w);
