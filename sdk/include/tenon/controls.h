// The keys, buttons and axes of every device, and the events that tell of them. A backend reports these
// events to the input service (input_backend.h), which completes them and shows them to menus (input.h).
#pragma once

#include <assert.h>
#include <tenon/base.h>

enum { TN_MAX_PADS = 16, TN_JOY_BUTTONS = 64, TN_JOY_AXES = 8 };

// A key is a place on the keyboard, whatever the layout. It is named as on a US keyboard, and numbered as
// in the USB HID usage tables. A pad is named as an Xbox controller is.
//
// Buttons are 0 or 1, triggers go from 0 to 1, and axes from -1 to 1, with x to the right, y down and no
// dead zone. A stick has no value: it names the two axes after it. The service works out what is marked
// "derived", and a backend leaves it alone.
// clang-format off
typedef enum tn_control {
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
    TN_KEYPAD_7, TN_KEYPAD_8, TN_KEYPAD_9, TN_KEYPAD_0, TN_KEYPAD_PERIOD, TN_KEY_INTL_BACKSLASH,
    TN_KEY_LEFT_CONTROL = 224, TN_KEY_LEFT_SHIFT, TN_KEY_LEFT_ALT, TN_KEY_LEFT_SUPER, TN_KEY_RIGHT_CONTROL,
    TN_KEY_RIGHT_SHIFT, TN_KEY_RIGHT_ALT, TN_KEY_RIGHT_SUPER,

    TN_MOUSE_LEFT = 256, TN_MOUSE_RIGHT, TN_MOUSE_MIDDLE, TN_MOUSE_BACK, TN_MOUSE_FORWARD,
    TN_WHEEL_UP, TN_WHEEL_DOWN, TN_WHEEL_LEFT, TN_WHEEL_RIGHT, // Derived: pressed once for each notch.
    TN_MOUSE_MOTION, TN_MOUSE_X, TN_MOUSE_Y,                   // How far a captured mouse has just moved.

    // Derived: any finger that holds no stick, and a floating stick in each half of the window.
    TN_TOUCH = 272,
    TN_TOUCH_LEFT_STICK, TN_TOUCH_LEFT_X, TN_TOUCH_LEFT_Y, TN_TOUCH_LEFT_PUSH, TN_TOUCH_LEFT_TAP,
    TN_TOUCH_RIGHT_STICK, TN_TOUCH_RIGHT_X, TN_TOUCH_RIGHT_Y, TN_TOUCH_RIGHT_PUSH, TN_TOUCH_RIGHT_TAP,

    TN_PAD_A = 288, TN_PAD_B, TN_PAD_X, TN_PAD_Y, TN_PAD_LEFT_BUMPER, TN_PAD_RIGHT_BUMPER, TN_PAD_BACK,
    TN_PAD_START, TN_PAD_GUIDE, TN_PAD_LEFT_THUMB, TN_PAD_RIGHT_THUMB, TN_PAD_UP, TN_PAD_RIGHT, TN_PAD_DOWN,
    TN_PAD_LEFT,
    TN_PAD_LEFT_TRIGGER, TN_PAD_RIGHT_TRIGGER,
    // After each stick's axes come four derived triggers, one for each way that it can be pushed.
    TN_PAD_LEFT_STICK, TN_PAD_LEFT_X, TN_PAD_LEFT_Y,
    TN_PAD_LEFT_STICK_LEFT, TN_PAD_LEFT_STICK_RIGHT, TN_PAD_LEFT_STICK_UP, TN_PAD_LEFT_STICK_DOWN,
    TN_PAD_RIGHT_STICK, TN_PAD_RIGHT_X, TN_PAD_RIGHT_Y,
    TN_PAD_RIGHT_STICK_LEFT, TN_PAD_RIGHT_STICK_RIGHT, TN_PAD_RIGHT_STICK_UP, TN_PAD_RIGHT_STICK_DOWN,
    TN_PAD_GYRO, TN_PAD_GYRO_X, TN_PAD_GYRO_Y, // Degrees a second, as the pad's far edge turns right and down.

    // A joystick or a wheel that is not known as a pad. The last six each begin a run of controls.
    TN_JOY_UP = 324, TN_JOY_RIGHT, TN_JOY_DOWN, TN_JOY_LEFT, // Its first hat.
    TN_JOY_BUTTON,
    TN_JOY_AXIS = TN_JOY_BUTTON + TN_JOY_BUTTONS,
    TN_JOY_MINUS = TN_JOY_AXIS + TN_JOY_AXES,           // Derived triggers: an axis from 0 to -1,
    TN_JOY_PLUS = TN_JOY_MINUS + TN_JOY_AXES,           // from 0 to 1,
    TN_JOY_PEDAL = TN_JOY_PLUS + TN_JOY_AXES,           // from -1 to 1,
    TN_JOY_REVERSED_PEDAL = TN_JOY_PEDAL + TN_JOY_AXES, // and from 1 to -1.

    TN_CONTROL_COUNT = TN_JOY_REVERSED_PEDAL + TN_JOY_AXES,
} tn_control;
// clang-format on

// Places are in pixels from the window's top left.
typedef enum tn_input_type {
    TN_INPUT_CONTROL = 1,     // `control` has the value `x`. If it is a pad's or a joystick's, of pad `id`.
    TN_INPUT_POINTER = 2,     // The mouse is at `x`, `y`.
    TN_INPUT_FOCUS = 3,       // The window has gained the focus (`x` is 1) or lost it (0).
    TN_INPUT_UNPLUGGED = 4,   // Pad `id` has gone.
    TN_INPUT_CLOSE = 5,       // The player has asked to close the window.
    TN_INPUT_PLUGGED = 6,     // Pad `id`, whose name is `text`, has come.
    TN_INPUT_WHEEL = 7,       // It has turned `x` notches right and `y` down, or fractions of them.
    TN_INPUT_TEXT = 8,        // `text` was typed or pasted. It is UTF-8, with no control characters.
    TN_INPUT_TOUCH_DOWN = 9,  // Finger `id` is at `x`, `y`.
    TN_INPUT_TOUCH_MOVE = 10, // The same.
    TN_INPUT_TOUCH_UP = 11,   // The same.
} tn_input_type;

// For TN_INPUT_CONTROL. A backend sets only TN_REPEATED, for keys.
enum {
    TN_PRESSED = 1 << 0,  // A button has gone down, or a trigger past half way.
    TN_RELEASED = 1 << 1, // It has come back.
    TN_REPEATED = 1 << 2, // It is still down, and a menu should act on it again.
    TN_WITH_SHIFT = 1 << 3,
    TN_WITH_CONTROL = 1 << 4,
};

typedef struct tn_input_event {
    uint16_t type;    // A tn_input_type.
    uint16_t control; // A tn_control.
    uint32_t id;
    float x, y;
    const char *text;
    uint32_t flags;
    uint32_t player; // Whose device it is, which a backend need not know. They may not have joined.
} tn_input_event;

static_assert(sizeof(tn_input_event) == 32, "frozen for this major version");
