// Turns GLFW's keyboard and mouse into input events.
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
    [GLFW_KEY_KP_DECIMAL] = TN_KEYPAD_PERIOD, [GLFW_KEY_WORLD_1] = TN_KEY_INTL_BACKSLASH,
};
// clang-format on

static_assert(GLFW_MOUSE_BUTTON_5 == TN_MOUSE_FORWARD - TN_MOUSE_LEFT, "the same order in both");

static desktop *desktop_of(GLFWwindow *window) { return glfwGetWindowUserPointer(window); }

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (key == GLFW_KEY_UNKNOWN || !keys[key]) return;
    report(desktop_of(window),
           (tn_input_event){TN_INPUT_CONTROL, keys[key], .x = (float)(action != GLFW_RELEASE),
                            .flags = action == GLFW_REPEAT ? TN_REPEATED : 0});
}

static void on_character(GLFWwindow *window, unsigned code) {
    static const uint8_t first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    desktop *d = desktop_of(window);
    const uint32_t last = (uint32_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t *utf8 = tn_arena_alloc(&d->text, last + 2);
    for (uint32_t i = last; i > 0; i--, code >>= 6) utf8[i] = 0x80 | (code & 0x3f);
    utf8[0] = (uint8_t)(first_bits[last] | code);
    report(d, (tn_input_event){TN_INPUT_TEXT, .text = (char *)utf8});
}

static void on_mouse_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_5)
        report_control(desktop_of(window), 0, TN_MOUSE_LEFT + button, action == GLFW_PRESS);
}

// A captured pointer has a place without bounds. A free one's is in the desktop's units.
static void on_pointer(GLFWwindow *window, double x, double y) {
    desktop *d = desktop_of(window);
    if (glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED) {
        report_control(d, 0, TN_MOUSE_X, x - d->pointer.x);
        report_control(d, 0, TN_MOUSE_Y, y - d->pointer.y);
        d->pointer = (tn_vec2){x, y};
    } else {
        report(d, (tn_input_event){TN_INPUT_POINTER, .x = (float)(x * d->density),
                                   .y = (float)(y * d->density)});
    }
}

static void on_wheel(GLFWwindow *window, double left, double up) {
    report(desktop_of(window), (tn_input_event){TN_INPUT_WHEEL, .x = (float)-left, .y = (float)-up});
}

static void on_focus(GLFWwindow *window, int focused) {
    report(desktop_of(window), (tn_input_event){TN_INPUT_FOCUS, .x = (float)focused});
}

static void on_close(GLFWwindow *window) {
    report(desktop_of(window), (tn_input_event){.type = TN_INPUT_CLOSE});
}

void watch_devices(desktop *d) {
    glfwSetKeyCallback(d->window, on_key);
    glfwSetCharCallback(d->window, on_character);
    glfwSetMouseButtonCallback(d->window, on_mouse_button);
    glfwSetCursorPosCallback(d->window, on_pointer);
    glfwSetScrollCallback(d->window, on_wheel);
    glfwSetWindowFocusCallback(d->window, on_focus);
    glfwSetWindowCloseCallback(d->window, on_close);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(d->window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
}

const tn_input_event *poll_devices(void *self, uint32_t *count) {
    desktop *d = self;
    d->events.count = 0;
    tn_arena_reset(&d->text);
    glfwPollEvents();
    report_pads(d);
    *count = d->events.count;
    return d->events.items;
}

void capture_mouse(void *self, bool captured) {
    desktop *d = self;
    glfwSetInputMode(d->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(d->window, &d->pointer.x, &d->pointer.y);
}

const char *clipboard(void *self) { return glfwGetClipboardString(((desktop *)self)->window); }

const char *key_label(void *self, uint32_t key) {
    (void)self;
    for (int i = 0; key && i <= GLFW_KEY_LAST; i++) {
        if (keys[i] == key) return glfwGetKeyName(i, 0);
    }
    return NULL;
}
