// What the devices are doing, and whose they are. Turns a backend's reports into the frame's events.
#pragma once

#include "controls.h"

enum { DESK = 0, DEVICE_COUNT = 1 + TN_MAX_PADS }; // The desk is the keyboard, the mouse and the screen.

typedef struct device {
    float values[TN_CONTROL_COUNT];
    bool down[TN_CONTROL_COUNT];
    char name[64]; // Outlasts the pad, so that it finds its place again.
    uint32_t player;
    uint32_t pad; // The backend's number for it.
    bool plugged;
    uint16_t repeating; // The control that was pressed last, while it is held.
    double repeat_in;   // Seconds.
} device;

typedef struct devices {
    device all[DEVICE_COUNT];
    TN_ARRAY(tn_input_event) events; // A pad's `id` is its index in `all`.
    tn_arena text;
    tn_vec2 pointer; // In pixels.
    tn_vec2 wheel;   // What is left over of a notch.
    bool has_pointer, unfocused;
} devices;

void devices_init(devices *d);
void devices_free(devices *d);

// Starts the list of events afresh.
void devices_begin_frame(devices *d, double seconds);

void devices_report(devices *d, tn_input_event event);

// Until the next press.
void devices_stop_repeats(devices *d);

// For a backend that has gone. Pads keep their places.
void devices_forget_backend(devices *d);

static inline uint32_t device_of(const tn_input_event *event) {
    return event->control >= TN_PAD_A ? event->id : DESK;
}
