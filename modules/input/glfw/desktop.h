// The state of the GLFW backend, shared by its window and its devices.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <tenon/input_backend.h>

// How frames from the processor reach a window that takes only OpenGL. All zero until the first.
typedef struct canvas {
    uint32_t texture, framebuffer;
    uint32_t width, height;
} canvas;

typedef struct desktop {
    const tn_game *game;
    GLFWwindow *window;
    canvas canvas;
    TN_ARRAY(tn_input_event) events;
    bool plugged[TN_MAX_PADS];
} desktop;

// Stretches the frame over the current context's default framebuffer, which has the size `target`.
void paint_canvas(canvas *c, const tn_bitmap *frame, tn_window_size target);

void watch_devices(desktop *d);
const tn_input_event *poll_devices(void *self, uint32_t *count);
