// What an input backend does: open the window (window.h), and report what the devices do.
//
// The input service is its only caller, and holds the state of every control, the actions and the
// players. After `start`, the service takes everything to be released and the window to have the focus.
#pragma once

#include <assert.h>
#include <tenon/window.h>

#define TN_INPUT_BACKEND_ID "tn.input-backend/1"

enum { TN_MAX_PADS = 16 };

// A key is a place on the keyboard, whatever the layout. It is named as on a US keyboard, and numbered as
// in the USB HID usage tables. A pad is named as an Xbox controller is.
// clang-format off
typedef enum tn_control {
    // Buttons: 0 or 1.
    TN_KEY_A = 4, TN_KEY_B, TN_KEY_C, TN_KEY_D, TN_KEY_E, TN_KEY_F, TN_KEY_G, TN_KEY_H, TN_KEY_I,
    TN_KEY_J, TN_KEY_K, TN_KEY_L, TN_KEY_M, TN_KEY_N, TN_KEY_O, TN_KEY_P, TN_KEY_Q, TN_KEY_R, TN_KEY_S,
    TN_KEY_T, TN_KEY_U, TN_KEY_V, TN_KEY_W, TN_KEY_X, TN_KEY_Y, TN_KEY_Z,
    TN_KEY_1 = 30, TN_KEY_2, TN_KEY_3, TN_KEY_4, TN_KEY_5, TN_KEY_6, TN_KEY_7, TN_KEY_8, TN_KEY_9, TN_KEY_0,
    TN_KEY_ENTER = 40, TN_KEY_ESCAPE, TN_KEY_BACKSPACE, TN_KEY_TAB, TN_KEY_SPACE, TN_KEY_MINUS,
    TN_KEY_EQUALS, TN_KEY_LEFT_BRACKET, TN_KEY_RIGHT_BRACKET, TN_KEY_BACKSLASH,
    TN_KEY_SEMICOLON = 51, TN_KEY_APOSTROPHE, TN_KEY_GRAVE, TN_KEY_COMMA, TN_KEY_PERIOD, TN_KEY_SLASH,
    TN_KEY_CAPS_LOCK,
    TN_KEY_F1 = 58, TN_KEY_F2, TN_KEY_F3, TN_KEY_F4, TN_KEY_F5, TN_KEY_F6, TN_KEY_F7, TN_KEY_F8, TN_KEY_F9,
    TN_KEY_F10, TN_KEY_F11, TN_KEY_F12,
    TN_KEY_PRINT_SCREEN = 70, TN_KEY_SCROLL_LOCK, TN_KEY_PAUSE, TN_KEY_INSERT, TN_KEY_HOME, TN_KEY_PAGE_UP,
    TN_KEY_DELETE, TN_KEY_END, TN_KEY_PAGE_DOWN, TN_KEY_RIGHT, TN_KEY_LEFT, TN_KEY_DOWN, TN_KEY_UP,
    TN_KEY_NUM_LOCK = 83, TN_KEYPAD_DIVIDE, TN_KEYPAD_MULTIPLY, TN_KEYPAD_MINUS, TN_KEYPAD_PLUS,
    TN_KEYPAD_ENTER, TN_KEYPAD_1, TN_KEYPAD_2, TN_KEYPAD_3, TN_KEYPAD_4, TN_KEYPAD_5, TN_KEYPAD_6,
    TN_KEYPAD_7, TN_KEYPAD_8, TN_KEYPAD_9, TN_KEYPAD_0, TN_KEYPAD_PERIOD,
    TN_KEY_LEFT_CONTROL = 224, TN_KEY_LEFT_SHIFT, TN_KEY_LEFT_ALT, TN_KEY_LEFT_SUPER, TN_KEY_RIGHT_CONTROL,
    TN_KEY_RIGHT_SHIFT, TN_KEY_RIGHT_ALT, TN_KEY_RIGHT_SUPER,

    TN_MOUSE_LEFT = 256, TN_MOUSE_RIGHT, TN_MOUSE_MIDDLE, TN_MOUSE_BACK, TN_MOUSE_FORWARD,

    TN_PAD_A = 272, TN_PAD_B, TN_PAD_X, TN_PAD_Y, TN_PAD_LEFT_BUMPER, TN_PAD_RIGHT_BUMPER, TN_PAD_BACK,
    TN_PAD_START, TN_PAD_GUIDE, TN_PAD_LEFT_THUMB, TN_PAD_RIGHT_THUMB, TN_PAD_UP, TN_PAD_RIGHT, TN_PAD_DOWN,
    TN_PAD_LEFT,

    // Triggers: from 0 to 1.
    TN_PAD_LEFT_TRIGGER = 304, TN_PAD_RIGHT_TRIGGER,

    // Sticks: from -1 to 1, with x to the right and y down, and no dead zone.
    TN_PAD_LEFT_X = 308, TN_PAD_LEFT_Y, TN_PAD_RIGHT_X, TN_PAD_RIGHT_Y,

    TN_CONTROL_COUNT = 312,
} tn_control;
// clang-format on

typedef enum tn_input_type {
    TN_INPUT_CONTROL = 1,   // `control` has the value `x`, which may be the value that it had.
    TN_INPUT_POINTER = 2,   // The pointer is at `x`, `y`, in pixels from the window's top left.
    TN_INPUT_FOCUS = 3,     // The window has gained the focus (`x` is 1) or lost it (0).
    TN_INPUT_UNPLUGGED = 4, // `pad` has gone. A pad arrives with the first report of one of its controls.
    TN_INPUT_CLOSE = 5,     // The player has asked to close the window.
} tn_input_type;

// The service passes over a type or a control that it does not know.
typedef struct tn_input_event {
    uint16_t type;    // A tn_input_type.
    uint16_t control; // A tn_control.
    uint32_t pad;     // Any number below TN_MAX_PADS, which the pad keeps until it is unplugged.
    float x, y;
} tn_input_event;

static_assert(sizeof(tn_input_event) == 16, "frozen for this major version");

typedef struct tn_input_backend_api {
    uint32_t size, reserved;

    // What has happened since the last call, in order. Never waits. Valid until the next call.
    const tn_input_event *(*poll)(void *self, uint32_t *count);
} tn_input_backend_api;
