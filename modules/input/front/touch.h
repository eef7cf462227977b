// Fingers on the game. A stick floats to wherever one lands, and follows one that pulls past its rim.
#pragma once

#include "hands.h"

#include <tenon/render.h>

enum { MAX_FINGERS = 10 };

typedef struct finger {
    uint32_t id;
    uint16_t holds; // A stick, or TN_TOUCH. Zero if this is no finger.
    bool has_strayed;
    tn_vec2 center, at; // In pixels, like the radius.
    double radius;
    double seconds;
} finger;

typedef struct touches {
    finger fingers[MAX_FINGERS];
} touches;

// A stick that another finger holds stays with that one. `window_side` is the shorter, in pixels.
void touches_begin(touches *t, const tn_input_event *event, tn_control holds, double window_side);

// For each event of a finger's, its first included. Returns what it holds, or zero if it is not the game's.
uint16_t touches_move(touches *t, const tn_input_event *event, hands *h);

void touches_age(touches *t, double seconds);

// Lifts every finger, with no tap.
void touches_cancel(touches *t, hands *h);

void touches_draw(const touches *t, tn_render render);
