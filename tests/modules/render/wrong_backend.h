// A render backend that is a real one but for a single fault.
#pragma once

#include <tenon/render_backend.h>

typedef enum fault {
    NO_SILHOUETTES,
    NO_BLEND_MODES,
    NUDGED,
    ALWAYS_LINEAR,
    BLEEDS,
    SQUARE_CORNERS,
    CRACKS,
    FRONT_TO_BACK,
    NO_CLIPPING,
    TARGETS_IN_THE_FRAME,
    KEEPS_IMAGES,
    TAKES_ANY_SIZE,
    FAULTS,
} fault;

// Words from the rule that should catch each.
extern const char *const rules_broken[FAULTS];

// Puts it in the place of the slot's backend, for the rest of the process.
void spoil_backend(const tn_slot *slot, fault which);
