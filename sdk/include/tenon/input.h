// The input service, for menus and whatever else stands outside the simulation. The simulation reads only
// actions (game.h), and must not call this.
//
// In each frame's TN_PHASE_POLL the service reads the devices, then systems of the usual order see the
// events and take what is theirs, and then the game gets the rest:
//
//     uint32_t count;
//     const tn_input_event *events = tn_input_events(input, &count);
//     if (menu_is_open) tn_input_take(input, TN_TAKE_ALL);
//     for (uint32_t i = 0; i < count; i++) {
//         if (tn_event_presses(&events[i], TN_KEY_ESCAPE)) menu_is_open = false;
#pragma once

#include <tenon/controls.h>
#include <tenon/module.h>

#define TN_INPUT_ID "tn.input/1"

enum { TN_ORDER_READ_DEVICES = -1000, TN_ORDER_FEED_GAME = 1000 }; // In TN_PHASE_POLL.

enum {
    TN_TAKE_POINTER = 1 << 0, // New clicks and the wheel, as when the mouse is over a button.
    TN_TAKE_TEXT = 1 << 1,    // The keyboard, for text entry. TN_INPUT_TEXT comes only while this is taken.
    TN_TAKE_ALL = 1 << 2,     // Every device: actions rest, and a captured mouse is let go.
};

// One line of a menu of controls: an action, or one direction of it.
typedef struct tn_binding {
    tn_name action;
    const char *part;  // "controls", "up", "down", "left" or "right".
    const char *label; // "Move up"
    const char *keys;  // Its keys and mouse buttons, as the player would name them: "W, Up". Or "".
    const char *pad;   // The same for pads and joysticks.
    bool changed;      // By the player. Resetting the setting "input.bindings" undoes that.
    bool listening;    // For the next control.
    uint8_t reserved[6];
} tn_binding;

typedef struct tn_input_api {
    uint32_t size, reserved;

    // This frame's events, valid until the next frame. Only changes are listed. A pad's buttons and the
    // four ways of its sticks repeat as keys do. Control-V arrives as text.
    const tn_input_event *(*events)(void *self, uint32_t *count);

    // Where the mouse is, in pixels. False if it has not been seen, or is captured.
    bool (*pointer)(void *self, tn_vec2 *pixel);

    // Keeps devices from the game for this frame: call it in each frame for as long as they are wanted.
    // The game never sees what was pressed meanwhile, nor in the frame after, even if it is still held.
    void (*take)(void *self, uint32_t what);

    // Keeps one of this frame's events from the game, and with a press or a touch all that follows from it.
    void (*claim)(void *self, const tn_input_event *event);

    // Whether no system has claimed the event so far, or taken its device.
    bool (*is_free)(void *self, const tn_input_event *event);

    // In the order in which packages declare them. Valid until the next call or frame.
    const tn_binding *(*bindings)(void *self, uint32_t *count);

    // The next control that is pressed replaces those of its own sort of device in that line, and is kept
    // in the player's settings. Escape, a touch or six seconds give up. Meanwhile `events` lists no presses.
    void (*rebind)(void *self, uint32_t index);
} tn_input_api;

typedef struct tn_input {
    const tn_slot *slot;
} tn_input;

#define TN_NEED_INPUT(state, member) \
    { TN_INPUT_ID, sizeof(tn_input_api), offsetof(state, member) }

// Whether the event is a press of that control, or a repeat.
static inline bool tn_event_presses(const tn_input_event *event, tn_control control) {
    return event->control == control && event->flags & (TN_PRESSED | TN_REPEATED);
}

static inline const tn_input_api *tn_input_table(tn_input input) {
    return (const tn_input_api *)input.slot->api;
}

static inline const tn_input_event *tn_input_events(tn_input input, uint32_t *count) {
    return tn_input_table(input)->events(input.slot->self, count);
}

static inline bool tn_input_pointer(tn_input input, tn_vec2 *pixel) {
    return tn_input_table(input)->pointer(input.slot->self, pixel);
}

static inline void tn_input_take(tn_input input, uint32_t what) {
    tn_input_table(input)->take(input.slot->self, what);
}

static inline void tn_input_claim(tn_input input, const tn_input_event *event) {
    tn_input_table(input)->claim(input.slot->self, event);
}

static inline bool tn_input_is_free(tn_input input, const tn_input_event *event) {
    return tn_input_table(input)->is_free(input.slot->self, event);
}

static inline const tn_binding *tn_input_bindings(tn_input input, uint32_t *count) {
    return tn_input_table(input)->bindings(input.slot->self, count);
}

static inline void tn_input_rebind(tn_input input, uint32_t index) {
    tn_input_table(input)->rebind(input.slot->self, index);
}
