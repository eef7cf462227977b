// The controls as the game sees them: without what menus have taken, and by the tick rather than the frame.
#pragma once

#include "devices.h"

typedef struct control {
    float now;       // As last reported; for the mouse, how far it has moved since the last tick.
    float in_tick;   // As this tick sees it.
    uint8_t presses; // That no tick has seen yet.
    bool down;       // Now.
    bool down_in_tick;
    bool hidden; // Until it is let go.
} control;

// All zero is nothing held.
typedef struct hands {
    control controls[DEVICE_COUNT][TN_CONTROL_COUNT];
    uint32_t device_count; // Those beyond have never moved.
} hands;

// A press that is `claimed` stays hidden until its release.
void hands_move(hands *h, const tn_input_event *event, bool claimed);

// For a control of the desk that the service derives, and so has no event.
void hands_set(hands *h, uint32_t code, double value);

// Lets go of the buttons below `end`, until each is pressed again.
void hands_hide(hands *h, uint32_t end);
void hands_hide_device(hands *h, uint32_t from, uint32_t end);

// Moves on to the next tick.
void hands_sample(hands *h);
