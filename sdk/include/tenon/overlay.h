// What the engine itself has to tell the player, drawn over everything else. The render service connects
// to it for its first frame, so a game shows its problems without asking to.
#pragma once

#include <tenon/base.h>

#define TN_OVERLAY_ID "tn.overlay/1"

// Both draw through the render service, once a frame and after the scene.
typedef struct tn_overlay_api {
    uint32_t size, reserved;
    void (*draw_problems)(void *self);
    void (*draw_notices)(void *self); // These fade by the clock, so a screenshot leaves them out.
} tn_overlay_api;
