// What an input backend does: open the window (window.h), and report what the devices do.
//
// The input service is its only caller, and holds the state of every control, the actions and the
// players. After `start`, the service takes everything to be released, no pad to be plugged in, and the
// window to have the focus.
#pragma once

#include <tenon/controls.h>
#include <tenon/window.h>

#define TN_INPUT_BACKEND_ID "tn.input-backend/1"

// All but `poll` may be NULL, where the backend has no such thing.
typedef struct tn_input_backend_api {
    uint32_t size, reserved;

    // What has happened since the last call, in order. Never waits. Valid until the next call.
    // A pad's `id` is any number below TN_MAX_PADS, which it keeps until it is unplugged. A control may be
    // reported with the value that it had. The service passes over what it does not know.
    const tn_input_event *(*poll)(void *self, uint32_t *count);

    // Hides the pointer and holds it in the window. Only then is TN_MOUSE_X or TN_MOUSE_Y reported.
    void (*capture_mouse)(void *self, bool captured);

    // Turns on input methods, and any keyboard on the screen. Only then need TN_INPUT_TEXT be reported.
    void (*set_typing)(void *self, bool typing);

    // Each is NULL or "" if there is none, and valid until the next call to the backend.
    const char *(*clipboard)(void *self);
    const char *(*key_label)(void *self, uint32_t key); // The character on it in the player's layout.

    // `low` and `high` are the strengths of its two motors, from 0 to 1. Ignores a pad that is not there.
    void (*rumble)(void *self, uint32_t pad, double low, double high, double seconds);
} tn_input_backend_api;
