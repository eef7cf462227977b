// Turns GLFW's keyboard, mouse and gamepads into input events.
#include "desktop.h"

// clang-format off
static const uint16_t keys[GLFW_KEY_LAST + 1] = {
    [GLFW_KEY_A] = TN_KEY_A, [GLFW_KEY_B] = TN_KEY_B, [GLFW_KEY_C] = TN_KEY_C, [GLFW_KEY_D] = TN_KEY_D,
    [GLFW_KEY_E] = TN_KEY_E, [GLFW_KEY_F] = TN_KEY_F, [GLFW_KEY_G] = TN_KEY_G, [GLFW_KEY_H] = TN_KEY_H,
    [GLFW_KEY_I] = TN_KEY_I, [GLFW_KEY_J] = TN_KEY_J, [GLFW_KEY_K] = TN_KEY_K, [GLFW_KEY_L] = TN_KEY_L,
    [GLFW_KEY_M] = TN_KEY_M, [GLFW_KEY_N] = TN_KEY_N, [GLFW_KEY_O] = TN_KEY_O, [GLFW_KEY_P] = TN_KEY_P,
    [GLFW_KEY_Q] = TN_KEY_Q, [GLFW_KEY_R] = TN_KEY_R, [GLFW_KEY_S] = TN_KEY_S, [GLFW_KEY_T] = TN_KEY_T,
    [GLFW_KEY_U] = TN_KEY_U, [GLFW_KEY_V] = TN_KEY_V, [GLFW_KEY_W] = TN_KEY_W, [GLFW_KEY_X] = TN_KEY_X,
    [GLFW_KEY_Y] = TN_KEY_Y, [GLFW_KEY_Z] = TN_KEY_Z, [GLFW_KEY_0] = TN_KEY_0, [GLFW_KEY_1] = TN_KEY_1,
    [GLFW_KEY_2] = TN_KEY_2, [GLFW_KEY_3] = TN_KEY_3, [GLFW_KEY_4] = TN_KEY_4, [GLFW_KEY_5] = TN_KEY_5,
    [GLFW_KEY_6] = TN_KEY_6, [GLFW_KEY_7] = TN_KEY_7, [GLFW_KEY_8] = TN_KEY_8, [GLFW_KEY_9] = TN_KEY_9,
    [GLFW_KEY_F1] = TN_KEY_F1, [GLFW_KEY_F2] = TN_KEY_F2, [GLFW_KEY_F3] = TN_KEY_F3,
    [GLFW_KEY_F4] = TN_KEY_F4, [GLFW_KEY_F5] = TN_KEY_F5, [GLFW_KEY_F6] = TN_KEY_F6,
    [GLFW_KEY_F7] = TN_KEY_F7, [GLFW_KEY_F8] = TN_KEY_F8, [GLFW_KEY_F9] = TN_KEY_F9,
    [GLFW_KEY_F10] = TN_KEY_F10, [GLFW_KEY_F11] = TN_KEY_F11, [GLFW_KEY_F12] = TN_KEY_F12,
    [GLFW_KEY_ENTER] = TN_KEY_ENTER, [GLFW_KEY_ESCAPE] = TN_KEY_ESCAPE,
    [GLFW_KEY_BACKSPACE] = TN_KEY_BACKSPACE, [GLFW_KEY_TAB] = TN_KEY_TAB, [GLFW_KEY_SPACE] = TN_KEY_SPACE,
    [GLFW_KEY_MINUS] = TN_KEY_MINUS, [GLFW_KEY_EQUAL] = TN_KEY_EQUALS,
    [GLFW_KEY_LEFT_BRACKET] = TN_KEY_LEFT_BRACKET, [GLFW_KEY_RIGHT_BRACKET] = TN_KEY_RIGHT_BRACKET,
    [GLFW_KEY_BACKSLASH] = TN_KEY_BACKSLASH, [GLFW_KEY_SEMICOLON] = TN_KEY_SEMICOLON,
    [GLFW_KEY_APOSTROPHE] = TN_KEY_APOSTROPHE, [GLFW_KEY_GRAVE_ACCENT] = TN_KEY_GRAVE,
    [GLFW_KEY_COMMA] = TN_KEY_COMMA, [GLFW_KEY_PERIOD] = TN_KEY_PERIOD, [GLFW_KEY_SLASH] = TN_KEY_SLASH,
    [GLFW_KEY_CAPS_LOCK] = TN_KEY_CAPS_LOCK, [GLFW_KEY_PRINT_SCREEN] = TN_KEY_PRINT_SCREEN,
    [GLFW_KEY_SCROLL_LOCK] = TN_KEY_SCROLL_LOCK, [GLFW_KEY_PAUSE] = TN_KEY_PAUSE,
    [GLFW_KEY_INSERT] = TN_KEY_INSERT, [GLFW_KEY_HOME] = TN_KEY_HOME, [GLFW_KEY_PAGE_UP] = TN_KEY_PAGE_UP,
    [GLFW_KEY_DELETE] = TN_KEY_DELETE, [GLFW_KEY_END] = TN_KEY_END, [GLFW_KEY_PAGE_DOWN] = TN_KEY_PAGE_DOWN,
    [GLFW_KEY_RIGHT] = TN_KEY_RIGHT, [GLFW_KEY_LEFT] = TN_KEY_LEFT, [GLFW_KEY_DOWN] = TN_KEY_DOWN,
    [GLFW_KEY_UP] = TN_KEY_UP, [GLFW_KEY_NUM_LOCK] = TN_KEY_NUM_LOCK,
    [GLFW_KEY_LEFT_CONTROL] = TN_KEY_LEFT_CONTROL, [GLFW_KEY_LEFT_SHIFT] = TN_KEY_LEFT_SHIFT,
    [GLFW_KEY_LEFT_ALT] = TN_KEY_LEFT_ALT, [GLFW_KEY_LEFT_SUPER] = TN_KEY_LEFT_SUPER,
    [GLFW_KEY_RIGHT_CONTROL] = TN_KEY_RIGHT_CONTROL, [GLFW_KEY_RIGHT_SHIFT] = TN_KEY_RIGHT_SHIFT,
    [GLFW_KEY_RIGHT_ALT] = TN_KEY_RIGHT_ALT, [GLFW_KEY_RIGHT_SUPER] = TN_KEY_RIGHT_SUPER,
    [GLFW_KEY_KP_0] = TN_KEYPAD_0, [GLFW_KEY_KP_1] = TN_KEYPAD_1, [GLFW_KEY_KP_2] = TN_KEYPAD_2,
    [GLFW_KEY_KP_3] = TN_KEYPAD_3, [GLFW_KEY_KP_4] = TN_KEYPAD_4, [GLFW_KEY_KP_5] = TN_KEYPAD_5,
    [GLFW_KEY_KP_6] = TN_KEYPAD_6, [GLFW_KEY_KP_7] = TN_KEYPAD_7, [GLFW_KEY_KP_8] = TN_KEYPAD_8,
    [GLFW_KEY_KP_9] = TN_KEYPAD_9, [GLFW_KEY_KP_DIVIDE] = TN_KEYPAD_DIVIDE,
    [GLFW_KEY_KP_MULTIPLY] = TN_KEYPAD_MULTIPLY, [GLFW_KEY_KP_SUBTRACT] = TN_KEYPAD_MINUS,
    [GLFW_KEY_KP_ADD] = TN_KEYPAD_PLUS, [GLFW_KEY_KP_ENTER] = TN_KEYPAD_ENTER,
    [GLFW_KEY_KP_DECIMAL] = TN_KEYPAD_PERIOD,
};
// clang-format on

// The rest come in the same order in both.
static_assert(GLFW_MOUSE_BUTTON_5 == TN_MOUSE_FORWARD - TN_MOUSE_LEFT, "mouse buttons");
static_assert(GLFW_GAMEPAD_BUTTON_LAST == TN_PAD_LEFT - TN_PAD_A, "pad buttons");
static_assert(GLFW_JOYSTICK_LAST + 1 == TN_MAX_PADS, "pads");

static void report(GLFWwindow *window, tn_input_event event) {
    desktop *d = glfwGetWindowUserPointer(window);
    TN_APPEND(&d->events, event);
}

static void report_control(GLFWwindow *window, int pad, int control, float value) {
    report(window, (tn_input_event){TN_INPUT_CONTROL, (uint16_t)control, (uint32_t)pad, .x = value});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (key == GLFW_KEY_UNKNOWN || !keys[key] || action == GLFW_REPEAT) return;
    report_control(window, 0, keys[key], (float)(action == GLFW_PRESS));
}

static void on_mouse_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_5)
        report_control(window, 0, TN_MOUSE_LEFT + button, (float)(action == GLFW_PRESS));
}

// X11, unlike some systems, measures windows and the pointer in pixels.
static void on_pointer(GLFWwindow *window, double x, double y) {
    report(window, (tn_input_event){.type = TN_INPUT_POINTER, .x = (float)x, .y = (float)y});
}

static void on_focus(GLFWwindow *window, int focused) {
    report(window, (tn_input_event){.type = TN_INPUT_FOCUS, .x = (float)focused});
}

static void on_close(GLFWwindow *window) { report(window, (tn_input_event){.type = TN_INPUT_CLOSE}); }

void watch_devices(desktop *d) {
    glfwSetWindowUserPointer(d->window, d);
    glfwSetKeyCallback(d->window, on_key);
    glfwSetMouseButtonCallback(d->window, on_mouse_button);
    glfwSetCursorPosCallback(d->window, on_pointer);
    glfwSetWindowFocusCallback(d->window, on_focus);
    glfwSetWindowCloseCallback(d->window, on_close);
}

// GLFW's triggers rest at -1, but one that the pad lacks reads exactly 0.
static float trigger_pull(float axis) { return axis == 0 ? 0 : (axis + 1) / 2; }

static void report_pad(GLFWwindow *window, int pad, const GLFWgamepadstate *state) {
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) {
        report_control(window, pad, TN_PAD_A + i, state->buttons[i]);
    }
    for (int i = 0; i <= GLFW_GAMEPAD_AXIS_RIGHT_Y; i++) {
        report_control(window, pad, (i < 2 ? TN_PAD_LEFT_X : TN_PAD_RIGHT_X) + i % 2, state->axes[i]);
    }
    for (int i = 0; i < 2; i++) {
        const float pull = trigger_pull(state->axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER + i]);
        report_control(window, pad, TN_PAD_LEFT_TRIGGER + i, pull);
    }
}

const tn_input_event *poll_devices(void *self, uint32_t *count) {
    desktop *d = self;
    d->events.count = 0;
    glfwPollEvents();
    for (int pad = 0; pad < TN_MAX_PADS; pad++) {
        GLFWgamepadstate state;
        const bool plugged = glfwGetGamepadState(pad, &state);
        if (plugged) {
            report_pad(d->window, pad, &state);
        } else if (d->plugged[pad]) {
            report(d->window, (tn_input_event){.type = TN_INPUT_UNPLUGGED, .id = (uint32_t)pad});
        }
        d->plugged[pad] = plugged;
    }
    *count = d->events.count;
    return d->events.items;
}
