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
    [TN_KEYPAD_PERIOD] = "keypad_period",

    [TN_MOUSE_LEFT] = "mouse_left", [TN_MOUSE_RIGHT] = "mouse_right", [TN_MOUSE_MIDDLE] = "mouse_middle",
    [TN_MOUSE_BACK] = "mouse_back", [TN_MOUSE_FORWARD] = "mouse_forward", [TN_PAD_A] = "pad_a",
    [TN_PAD_B] = "pad_b", [TN_PAD_X] = "pad_x", [TN_PAD_Y] = "pad_y",
    [TN_PAD_LEFT_BUMPER] = "pad_left_bumper", [TN_PAD_RIGHT_BUMPER] = "pad_right_bumper",
    [TN_PAD_BACK] = "pad_back", [TN_PAD_START] = "pad_start", [TN_PAD_GUIDE] = "pad_guide",
    [TN_PAD_LEFT_THUMB] = "pad_left_thumb", [TN_PAD_RIGHT_THUMB] = "pad_right_thumb", [TN_PAD_UP] = "pad_up",
    [TN_PAD_RIGHT] = "pad_right", [TN_PAD_DOWN] = "pad_down", [TN_PAD_LEFT] = "pad_left",
    [TN_PAD_LEFT_TRIGGER] = "pad_left_trigger", [TN_PAD_RIGHT_TRIGGER] = "pad_right_trigger",
    [TN_PAD_LEFT_X] = "pad_left_x", [TN_PAD_LEFT_Y] = "pad_left_y", [TN_PAD_RIGHT_X] = "pad_right_x",
    [TN_PAD_RIGHT_Y] = "pad_right_y",
};
// clang-format on

static control_sort sort_of(uint32_t code) {
    if (code >= TN_PAD_LEFT_X) return SORT_AXIS;
    return code >= TN_PAD_LEFT_TRIGGER ? SORT_TRIGGER : SORT_BUTTON;
}

named_control control_named(const char *name) {
    if (strcasecmp(name, "pad_left_stick") == 0) return (named_control){TN_PAD_LEFT_X, SORT_STICK};
    if (strcasecmp(name, "pad_right_stick") == 0) return (named_control){TN_PAD_RIGHT_X, SORT_STICK};
    for (uint32_t code = 0; code < TN_CONTROL_COUNT; code++) {
        if (names[code] && strcasecmp(name, names[code]) == 0) {
            return (named_control){(uint16_t)code, (uint16_t)sort_of(code)};
        }
    }
    return (named_control){0};
}
