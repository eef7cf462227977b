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
    const tn_slot *plans;
    tn_window_plan plan;
    GLFWwindow *window;
    tn_window_place place; // When last it was not full screen.
    tn_window_size pixels;
    double density; // Pixels in one of the desktop's units.
    double refresh_rate;
    bool iconified;
    canvas canvas;

    TN_ARRAY(tn_input_event) events;
    tn_arena text;
    tn_vec2 pointer; // While it is captured.
    bool plugged[TN_MAX_PADS];
} desktop;

static inline void report(desktop *d, tn_input_event event) { TN_APPEND(&d->events, event); }

static inline void report_control(desktop *d, int pad, int control, double value) {
    report(d, (tn_input_event){TN_INPUT_CONTROL, (uint16_t)control, (uint32_t)pad, .x = (float)value});
}

// Stretches the frame over the current context's default framebuffer, which has the size `target`.
void paint_canvas(canvas *c, const tn_bitmap *frame, tn_window_size target);

void watch_devices(desktop *d);
void report_pads(desktop *d);

// Of tn_input_backend_api.
const tn_input_event *poll_devices(void *self, uint32_t *count);
void capture_mouse(void *self, bool captured);
const char *clipboard(void *self);
const char *key_label(void *self, uint32_t key);
