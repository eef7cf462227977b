// Devices for a headless game that was started with `--use input=fake`. What they do is seen in the next
// game_frame. Its window is twice the manifest's size, and places are in its pixels.
#pragma once

#include "support/game.h"

#include <tenon/controls.h>

static inline void hand_pad(game *g, uint32_t pad, uint32_t control, double value) {
    game_do(g, "report %d %u %u %.9f", TN_INPUT_CONTROL, control, pad, value);
}

// A key, a mouse button, or a button of the first pad.
static inline void hand_down(game *g, uint32_t control) { hand_pad(g, 0, control, 1); }
static inline void hand_up(game *g, uint32_t control) { hand_pad(g, 0, control, 0); }

static inline void hand_tap(game *g, uint32_t control) {
    hand_down(g, control);
    hand_up(g, control);
}

// For a key that is down.
static inline void hand_repeat(game *g, uint32_t key) {
    game_do(g, "report %d %u 0 1 0 %d", TN_INPUT_CONTROL, key, TN_REPEATED);
}

// `type` is TN_INPUT_TOUCH_DOWN, _MOVE or _UP.
static inline void hand_touch(game *g, tn_input_type type, uint32_t finger, double x, double y) {
    game_do(g, "report %d 0 %u %.3f %.3f", type, finger, x, y);
}

static inline void hand_point(game *g, double x, double y) { hand_touch(g, TN_INPUT_POINTER, 0, x, y); }
static inline void hand_wheel(game *g, double right, double down) {
    hand_touch(g, TN_INPUT_WHEEL, 0, right, down);
}
static inline void hand_focus(game *g, bool gained) { hand_touch(g, TN_INPUT_FOCUS, 0, gained, 0); }
static inline void hand_unplug(game *g, uint32_t pad) { hand_touch(g, TN_INPUT_UNPLUGGED, pad, 0, 0); }

static inline void hand_plug(game *g, uint32_t pad, const char *name) {
    game_do(g, "report %d 0 %u 0 0 0 '%s'", TN_INPUT_PLUGGED, pad, name);
}

// Heard only if the frame before took TN_TAKE_TEXT. Control-V pastes "two lines".
static inline void hand_type(game *g, const char *text) {
    game_do(g, "report %d 0 0 0 0 0 '%s'", TN_INPUT_TEXT, text);
}
