// The table of controls' names.
#include "controls.h"

#include <strings.h>

// clang-format off
static const char *const names[TN_CONTROL_COUNT] = {
    [TN_KEY_A] = "a", [TN_KEY_B] = "b", [TN_KEY_C] = "c", [TN_KEY_D] = "d", [TN_KEY_E] = "e",
    [TN_KEY_F] = "f", [TN_KEY_G] = "g", [TN_KEY_H] = "h", [TN_KEY_I] = "i", [TN_KEY_J] = "j",
    [TN_KEY_K] = "k", [TN_KEY_L] = "l", [TN_KEY_M] = "m", [TN_KEY_N] = "n", [TN_KEY_O] = "o",
    [TN_KEY_P] = "p", [TN_KEY_Q] = "q", [TN_KEY_R] = "r", [TN_KEY_S] = "s", [TN_KEY_T] = "t",
    [TN_KEY_U] = "u", [TN_KEY_V] = "v", [TN_KEY_W] = "w", [TN_KEY_X] = "x", [TN_KEY_Y] = "y",
    [TN_KEY_Z] = "z", [TN_KEY_0] = "0", [TN_KEY_1] = "1", [TN_KEY_2] = "2", [TN_KEY_3] = "3",
    [TN_KEY_4] = "4", [TN_KEY_5] = "5", [TN_KEY_6] = "6", [TN_KEY_7] = "7", [TN_KEY_8] = "8",
    [TN_KEY_9] = "9", [TN_KEY_F1] = "f1", [TN_KEY_F2] = "f2", [TN_KEY_F3] = "f3", [TN_KEY_F4] = "f4",
    [TN_KEY_F5] = "f5", [TN_KEY_F6] = "f6", [TN_KEY_F7] = "f7", [TN_KEY_F8] = "f8", [TN_KEY_F9] = "f9",
    [TN_KEY_F10] = "f10", [TN_KEY_F11] = "f11", [TN_KEY_F12] = "f12", [TN_KEY_ENTER] = "enter",
    [TN_KEY_ESCAPE] = "escape", [TN_KEY_BACKSPACE] = "backspace", [TN_KEY_TAB] = "tab",
    [TN_KEY_SPACE] = "space", [TN_KEY_MINUS] = "minus", [TN_KEY_EQUALS] = "equals",
    [TN_KEY_LEFT_BRACKET] = "left_bracket", [TN_KEY_RIGHT_BRACKET] = "right_bracket",
    [TN_KEY_BACKSLASH] = "backslash", [TN_KEY_SEMICOLON] = "semicolon", [TN_KEY_APOSTROPHE] = "apostrophe",
    [TN_KEY_GRAVE] = "grave", [TN_KEY_COMMA] = "comma", [TN_KEY_PERIOD] = "period", [TN_KEY_SLASH] = "slash",
    [TN_KEY_CAPS_LOCK] = "caps_lock", [TN_KEY_PRINT_SCREEN] = "print_screen",
    [TN_KEY_SCROLL_LOCK] = "scroll_lock", [TN_KEY_PAUSE] = "pause", [TN_KEY_INSERT] = "insert",
    [TN_KEY_HOME] = "home", [TN_KEY_PAGE_UP] = "page_up", [TN_KEY_DELETE] = "delete", [TN_KEY_END] = "end",
    [TN_KEY_PAGE_DOWN] = "page_down", [TN_KEY_RIGHT] = "right", [TN_KEY_LEFT] = "left",
    [TN_KEY_DOWN] = "down", [TN_KEY_UP] = "up", [TN_KEY_NUM_LOCK] = "num_lock",
    [TN_KEY_LEFT_CONTROL] = "left_control", [TN_KEY_LEFT_SHIFT] = "left_shift",
    [TN_KEY_LEFT_ALT] = "left_alt", [TN_KEY_LEFT_SUPER] = "left_super",
    [TN_KEY_RIGHT_CONTROL] = "right_control", [TN_KEY_RIGHT_SHIFT] = "right_shift",
    [TN_KEY_RIGHT_ALT] = "right_alt", [TN_KEY_RIGHT_SUPER] = "right_super", [TN_KEYPAD_0] = "keypad_0",
    [TN_KEYPAD_1] = "keypad_1", [TN_KEYPAD_2] = "keypad_2", [TN_KEYPAD_3] = "keypad_3",
    [TN_KEYPAD_4] = "keypad_4", [TN_KEYPAD_5] = "keypad_5", [TN_KEYPAD_6] = "keypad_6",
    [TN_KEYPAD_7] = "keypad_7", [TN_KEYPAD_8] = "keypad_8", [TN_KEYPAD_9] = "keypad_9",
    [TN_KEYPAD_DIVIDE] = "keypad_divide", [TN_KEYPAD_MULTIPLY] = "keypad_multiply",
    [TN_KEYPAD_MINUS] = "keypad_minus", [TN_KEYPAD_PLUS] = "keypad_plus", [TN_KEYPAD_ENTER] = "keypad_enter",
    [TN_KEYPAD_PERIOD] = "keypad_period", [TN_KEY_INTL_BACKSLASH] = "intl_backslash",

    [TN_MOUSE_LEFT] = "mouse_left", [TN_MOUSE_RIGHT] = "mouse_right", [TN_MOUSE_MIDDLE] = "mouse_middle",
    [TN_MOUSE_BACK] = "mouse_back", [TN_MOUSE_FORWARD] = "mouse_forward", [TN_WHEEL_UP] = "wheel_up",
    [TN_WHEEL_DOWN] = "wheel_down", [TN_WHEEL_LEFT] = "wheel_left", [TN_WHEEL_RIGHT] = "wheel_right",
    [TN_MOUSE_MOTION] = "mouse_motion", [TN_TOUCH] = "touch", [TN_TOUCH_LEFT_STICK] = "touch_left_stick",
    [TN_TOUCH_LEFT_X] = "touch_left_x", [TN_TOUCH_LEFT_Y] = "touch_left_y",
    [TN_TOUCH_LEFT_PUSH] = "touch_left_push", [TN_TOUCH_LEFT_TAP] = "touch_left_tap",
    [TN_TOUCH_RIGHT_STICK] = "touch_right_stick", [TN_TOUCH_RIGHT_X] = "touch_right_x",
    [TN_TOUCH_RIGHT_Y] = "touch_right_y", [TN_TOUCH_RIGHT_PUSH] = "touch_right_push",
    [TN_TOUCH_RIGHT_TAP] = "touch_right_tap", [TN_PAD_A] = "pad_a", [TN_PAD_B] = "pad_b",
    [TN_PAD_X] = "pad_x", [TN_PAD_Y] = "pad_y", [TN_PAD_LEFT_BUMPER] = "pad_left_bumper",
    [TN_PAD_RIGHT_BUMPER] = "pad_right_bumper", [TN_PAD_BACK] = "pad_back", [TN_PAD_START] = "pad_start",
    [TN_PAD_GUIDE] = "pad_guide", [TN_PAD_LEFT_THUMB] = "pad_left_thumb",
    [TN_PAD_RIGHT_THUMB] = "pad_right_thumb", [TN_PAD_UP] = "pad_up", [TN_PAD_RIGHT] = "pad_right",
    [TN_PAD_DOWN] = "pad_down", [TN_PAD_LEFT] = "pad_left", [TN_PAD_LEFT_TRIGGER] = "pad_left_trigger",
    [TN_PAD_RIGHT_TRIGGER] = "pad_right_trigger", [TN_PAD_LEFT_STICK] = "pad_left_stick",
    [TN_PAD_LEFT_X] = "pad_left_x", [TN_PAD_LEFT_Y] = "pad_left_y",
    [TN_PAD_LEFT_STICK_LEFT] = "pad_left_stick_left", [TN_PAD_LEFT_STICK_RIGHT] = "pad_left_stick_right",
    [TN_PAD_LEFT_STICK_UP] = "pad_left_stick_up", [TN_PAD_LEFT_STICK_DOWN] = "pad_left_stick_down",
    [TN_PAD_RIGHT_STICK] = "pad_right_stick", [TN_PAD_RIGHT_X] = "pad_right_x",
    [TN_PAD_RIGHT_Y] = "pad_right_y", [TN_PAD_RIGHT_STICK_LEFT] = "pad_right_stick_left",
    [TN_PAD_RIGHT_STICK_RIGHT] = "pad_right_stick_right", [TN_PAD_RIGHT_STICK_UP] = "pad_right_stick_up",
    [TN_PAD_RIGHT_STICK_DOWN] = "pad_right_stick_down", [TN_PAD_GYRO] = "pad_gyro", [TN_JOY_UP] = "joy_up",
    [TN_JOY_RIGHT] = "joy_right", [TN_JOY_DOWN] = "joy_down", [TN_JOY_LEFT] = "joy_left",
};
// clang-format on

// Controls that are named by number, from 1.
typedef struct numbered {
    uint16_t first, count;
    const char *before, *after;
} numbered;

static const numbered runs[] = {
    {TN_JOY_BUTTON, TN_JOY_BUTTONS, "joy_button_", ""},
    {TN_JOY_AXIS, TN_JOY_AXES, "joy_axis_", ""},
    {TN_JOY_MINUS, TN_JOY_AXES, "joy_axis_", "_minus"},
    {TN_JOY_PLUS, TN_JOY_AXES, "joy_axis_", "_plus"},
    {TN_JOY_PEDAL, TN_JOY_AXES, "joy_pedal_", ""},
    {TN_JOY_REVERSED_PEDAL, TN_JOY_AXES, "joy_pedal_", "_reversed"},
};

short_text control_name(uint32_t code) {
    short_text name = {""};
    if (names[code]) strcpy(name.text, names[code]);
    for (const numbered *run = runs; run < runs + TN_COUNT(runs); run++) {
        if (code >= run->first && code < run->first + run->count)
            snprintf(name.text, sizeof name.text, "%s%u%s", run->before, code - run->first + 1, run->after);
    }
    return name;
}

uint16_t control_named(const char *name) {
    for (uint16_t code = 1; *name && code < TN_CONTROL_COUNT; code++) {
        if (strcasecmp(name, code < TN_JOY_BUTTON ? tn_text(names[code]) : control_name(code).text) == 0)
            return code;
    }
    return 0;
}

char *for_people(char *name) {
    for (char *at = name; *at; at++) {
        if (*at == '_') *at = ' ';
        else if (*at >= 'a' && *at <= 'z' && (at == name || at[-1] == ' ')) *at += 'A' - 'a';
    }
    return name;
}

bool is_reported(uint32_t code) {
    if (code >= TN_JOY_BUTTON) return code < TN_JOY_MINUS;
    const control_sort sort = sort_of(code);
    if (sort & (SORT_AXIS | SORT_AMOUNT)) return family_of(code) != FAMILY_TOUCH;
    return names[code] && sort & SORTS_PRESSED && !whole_of(code) && !is_wheel(code) && code != TN_TOUCH;
}

control_sort sort_of(uint32_t code) {
    switch (code) {
    case TN_MOUSE_MOTION:
    case TN_PAD_GYRO: return SORT_MOTION;
    case TN_MOUSE_X:
    case TN_MOUSE_Y:
    case TN_PAD_GYRO_X:
    case TN_PAD_GYRO_Y: return SORT_AMOUNT;
    case TN_TOUCH_LEFT_STICK:
    case TN_TOUCH_RIGHT_STICK:
    case TN_PAD_LEFT_STICK:
    case TN_PAD_RIGHT_STICK: return SORT_STICK;
    case TN_TOUCH_LEFT_X:
    case TN_TOUCH_LEFT_Y:
    case TN_TOUCH_RIGHT_X:
    case TN_TOUCH_RIGHT_Y:
    case TN_PAD_LEFT_X:
    case TN_PAD_LEFT_Y:
    case TN_PAD_RIGHT_X:
    case TN_PAD_RIGHT_Y: return SORT_AXIS;
    case TN_TOUCH_LEFT_PUSH:
    case TN_TOUCH_RIGHT_PUSH: return SORT_TRIGGER;
    default: break;
    }
    if (code >= TN_JOY_AXIS) return code < TN_JOY_MINUS ? SORT_AXIS : SORT_TRIGGER;
    return code >= TN_PAD_LEFT_TRIGGER && code < TN_PAD_GYRO ? SORT_TRIGGER : SORT_BUTTON;
}

control_family family_of(uint32_t code) {
    if (code >= TN_PAD_A) return code >= TN_JOY_UP ? FAMILY_JOYSTICK : FAMILY_PAD;
    return code >= TN_TOUCH ? FAMILY_TOUCH : FAMILY_DESK;
}

uint16_t whole_of(uint32_t code) {
    if (code >= TN_JOY_MINUS) return (uint16_t)(TN_JOY_AXIS + (code - TN_JOY_MINUS) % TN_JOY_AXES);
    if (code > TN_PAD_LEFT_STICK && code < TN_PAD_GYRO) {
        const uint32_t stick = code < TN_PAD_RIGHT_STICK ? TN_PAD_LEFT_STICK : TN_PAD_RIGHT_STICK;
        const uint32_t part = code - stick;
        if (part) return (uint16_t)(stick + (part >= STICK_UP ? STICK_Y : part >= STICK_LEFT ? STICK_X : 0));
    }
    if (code > TN_TOUCH_LEFT_STICK && code <= TN_TOUCH_LEFT_TAP) return TN_TOUCH_LEFT_STICK;
    return code > TN_TOUCH_RIGHT_STICK && code <= TN_TOUCH_RIGHT_TAP ? TN_TOUCH_RIGHT_STICK : 0;
}
