// The window, which an input backend offers because devices report to it, and a render backend draws in.
#pragma once

#include <tenon/image.h>
#include <tenon/module.h>

#define TN_WINDOW_ID "tn.window/1"

typedef struct tn_window_size {
    uint32_t width, height; // In pixels.
} tn_window_size;

typedef struct tn_window_api {
    uint32_t size, reserved;

    // With no window, the size that the manifest asks for. Zero while minimised.
    tn_window_size (*pixel_size)(void *self);

    // Shows a frame. Leaves no OpenGL state that `bind_gl`'s caller could see. Does nothing with no window.
    void (*show_pixels)(void *self, const tn_bitmap *frame);

    // Makes the window's OpenGL 3.3 core context current, and returns false if there is none.
    bool (*bind_gl)(void *self);

    // Shows what was drawn into that context's default framebuffer.
    void (*show_gl)(void *self);
} tn_window_api;

typedef struct tn_window {
    const tn_slot *slot;
} tn_window;

#define TN_NEED_WINDOW(state, member) \
    { TN_WINDOW_ID, sizeof(tn_window_api), offsetof(state, member) }

static inline const tn_window_api *tn_window_table(tn_window window) {
    return (const tn_window_api *)window.slot->api;
}

static inline tn_window_size tn_window_pixel_size(tn_window window) {
    return tn_window_table(window)->pixel_size(window.slot->self);
}

static inline void tn_window_show_pixels(tn_window window, const tn_bitmap *frame) {
    tn_window_table(window)->show_pixels(window.slot->self, frame);
}

static inline bool tn_window_bind_gl(tn_window window) {
    return tn_window_table(window)->bind_gl(window.slot->self);
}

static inline void tn_window_show_gl(tn_window window) {
    tn_window_table(window)->show_gl(window.slot->self);
}
