// What each control is, and the name that files give it.
#pragma once

#include <tenon/controls.h>
#include <tenon/schema.h>

typedef enum control_sort {
    SORT_BUTTON = 1 << 0,
    SORT_TRIGGER = 1 << 1,
    SORT_AXIS = 1 << 2,
    SORT_STICK = 1 << 3,  // Names the two axes after it.
    SORT_AMOUNT = 1 << 4, // Has no bounds.
    SORT_MOTION = 1 << 5, // Names the two amounts after it.
    SORTS_PRESSED = SORT_BUTTON | SORT_TRIGGER,
} control_sort;

typedef enum control_family { FAMILY_DESK, FAMILY_TOUCH, FAMILY_PAD, FAMILY_JOYSTICK } control_family;

// From a stick to its parts, for a pad and for touch.
enum { STICK_X = 1, STICK_Y, STICK_LEFT, STICK_RIGHT, STICK_UP, STICK_DOWN };
enum { STICK_PUSH = STICK_Y + 1, STICK_TAP };

typedef struct short_text {
    char text[32];
} short_text;

short_text control_name(uint32_t code);

// Zero for an unknown name.
uint16_t control_named(const char *name);

// Turns "left_shift" into "Left Shift", in place.
char *for_people(char *name);

// Whether it is a backend's to report: known, and not derived.
bool is_reported(uint32_t code);

control_sort sort_of(uint32_t code);
control_family family_of(uint32_t code);

// The axis or stick that a control is a part of, or zero.
uint16_t whole_of(uint32_t code);

static inline bool is_pressed(double value) { return value >= 0.5; }
static inline bool is_key(uint32_t code) { return code < TN_MOUSE_LEFT; }
static inline bool adds_up(uint32_t code) { return code == TN_MOUSE_X || code == TN_MOUSE_Y; }
static inline bool is_wheel(uint32_t code) { return code >= TN_WHEEL_UP && code <= TN_WHEEL_RIGHT; }
