// The state of the input service. None of it is the simulation's, which sees only the actions.
#pragma once

#include "devices.h"

// An action that the console keeps at a value.
typedef struct hold {
    tn_name action;
    uint32_t player;
    tn_vec2 value;
} hold;

typedef struct input {
    const tn_host *host;
    const tn_slot *backend;
    const tn_slot *render; // NULL until a pointer has been seen.
    uint64_t epoch;        // Of the backend that `devices` has heard from.
    devices devices;
    binding_table bindings; // Empty when it must be read again.
    TN_ARRAY(hold) holds;
} input;

extern const tn_function input_functions[];

const binding_table *current_bindings(input *in);
