// The names that files give to keys, buttons, triggers and sticks.
#pragma once

#include <tenon/input_backend.h>

typedef enum control_sort {
    SORT_BUTTON = 1 << 0,
    SORT_TRIGGER = 1 << 1,
    SORT_AXIS = 1 << 2,
    SORT_STICK = 1 << 3,
} control_sort;

typedef struct named_control {
    uint16_t code; // A tn_control; for a stick, its x axis.
    uint16_t sort; // A control_sort.
} named_control;

// All zero for an unknown name.
named_control control_named(const char *name);
