// What an input backend does: open the window (window.h), and report what the devices do.
//
// The input service is its only caller, and holds the state of every control, the actions and the
// players. After `start`, the service takes everything to be released, no pad to be plugged in, and the
// window to have the focus.
#pragma once

#include <math.h>
#include <tenon/controls.h>
#include <tenon/window.h>

#define TN_INPUT_BACKEND_ID "tn.input-backend/1"
#define TN_WINDOW_PLAN_ID "tn.window-plan/1"

// A window's inside, in the desktop's own units.
typedef struct tn_window_place {
    int32_t x, y;
    uint32_t width, height;
} tn_window_place;

// What the game and the player want of the window.
typedef struct tn_window_plan {
    tn_window_size size;   // On a display of ordinary density; see tn_fit_window.
    tn_window_place place; // For `start`: where the last window was. Unless its width is zero, it wins.
    uint32_t frame_cap;    // The service sees to this one.
    bool full_screen;      // Over the whole display, in the mode that it has.
    bool vsync;
} tn_window_plan;

// A backend that has a window needs this interface. It reads the plan in `start`, and in `stop` leaves word
// of where the window was when last it was not full screen.
typedef struct tn_window_plan_api {
    uint32_t size, reserved;
    tn_window_plan (*read)(void *self);
    void (*leave)(void *self, tn_window_place place);
} tn_window_plan_api;

#define TN_NEED_WINDOW_PLAN(state, member) \
    { TN_WINDOW_PLAN_ID, sizeof(tn_window_plan_api), offsetof(state, member) }

static inline tn_window_plan tn_read_window_plan(const tn_slot *slot) {
    return ((const tn_window_plan_api *)slot->api)->read(slot->self);
}

static inline void tn_leave_window_place(const tn_slot *slot, tn_window_place place) {
    ((const tn_window_plan_api *)slot->api)->leave(slot->self, place);
}

// Enlarges a size by the display's scale, as far as the display has room.
static inline tn_window_size tn_fit_window(tn_window_size size, double scale, tn_window_size room) {
    scale = fmax(1, fmin(scale, fmin((double)room.width / size.width, (double)room.height / size.height)));
    return (tn_window_size){(uint32_t)lround(size.width * scale), (uint32_t)lround(size.height * scale)};
}

// All but `poll` may be NULL, where the backend has no such thing.
typedef struct tn_input_backend_api {
    uint32_t size, reserved;

    // What has happened since the last call, in order. Never waits. Valid until the next call.
    // A pad is plugged before it reports, with an `id` below TN_MAX_PADS that it keeps until it is unplugged.
    // A control may be reported with the value that it had. The service passes over what it does not know.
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

    // Applies what differs from the plan that the window had. So a window that the player has resized stays
    // as it is until `size` changes.
    void (*arrange)(void *self, const tn_window_plan *plan);

    // Of the window's display, in hertz, or zero if it is not known. Called in each frame.
    double (*refresh_rate)(void *self);
} tn_input_backend_api;
