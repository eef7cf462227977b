// What each player's devices are doing. Events come in by the frame, and values go out by the tick.
#pragma once

#include "bindings.h"

#include <tenon/input_backend.h>

typedef struct control {
    float now;       // As last reported.
    float in_tick;   // As this tick sees it.
    uint8_t presses; // That no tick has seen yet.
    bool spent;      // Counts for no button until it is let go.
} control;

// One player's devices: a pad, and for the first seat the keyboard and the mouse too.
typedef struct seat {
    control controls[TN_CONTROL_COUNT];
    bool has_pad;
    uint8_t pad;
} seat;

// All zero is nothing held, and no pads.
typedef struct devices {
    seat seats[TN_MAX_PADS];
    uint32_t last_seat; // The highest that has had a pad.
    bool unfocused;
    bool has_pointer;
    tn_vec2 pointer; // In pixels.
} devices;

void take_event(devices *d, const tn_input_event *event);

// Moves on to the next tick.
void sample_devices(devices *d);

void spend_held_controls(devices *d);

// For any kind but a pointer.
tn_vec2 bound_value(const seat *s, const binding *b);
