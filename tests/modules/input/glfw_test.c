// What is particular to the GLFW backend: its pads, and pixels that go by way of OpenGL.
#include "desk.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <epoxy/gl.h>

// A test machine has no pads, so these stand in for the library's functions, for the module too.
static const GLFWgamepadstate *third_pad;
static bool has_wheel;

int glfwJoystickPresent(int jid) {
    return (jid == GLFW_JOYSTICK_3 && third_pad) || (jid == GLFW_JOYSTICK_5 && has_wheel);
}
const char *glfwGetJoystickName(int jid) { return jid == GLFW_JOYSTICK_3 ? "Pad" : "Wheel"; }

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    if (jid == GLFW_JOYSTICK_3) *state = *third_pad;
    return jid == GLFW_JOYSTICK_3;
}

const float *glfwGetJoystickAxes(int jid, int *count) {
    static const float axes[TN_JOY_AXES + 2] = {-0.5f, 0.5f};
    *count = jid == GLFW_JOYSTICK_5 ? TN_COUNT(axes) : 0;
    return axes;
}

const unsigned char *glfwGetJoystickButtons(int jid, int *count) {
    static const unsigned char buttons[TN_JOY_BUTTONS + 2] = {
        [0] = GLFW_PRESS, [TN_JOY_BUTTONS] = GLFW_PRESS};
    *count = jid == GLFW_JOYSTICK_5 ? TN_COUNT(buttons) : 0;
    return buttons;
}

const unsigned char *glfwGetJoystickHats(int jid, int *count) {
    static const unsigned char hat = GLFW_HAT_LEFT_DOWN;
    *count = jid == GLFW_JOYSTICK_5;
    return &hat;
}

START_TEST(a_pad_is_read_until_it_is_unplugged) {
    open_desk("glfw", "soft");
    static const GLFWgamepadstate state = {
        .buttons = {[GLFW_GAMEPAD_BUTTON_DPAD_DOWN] = GLFW_PRESS},
        .axes = {[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.6f, [GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = 0.5f},
    };
    third_pad = &state;
    tick(g);
    assert_contains(game_json(g, "devices", "devices"), "{'device':1,'name':'Pad','player':0}");
    assert_action(g, 0, "down", 1, 0);
    assert_action(g, 0, "move", 0, -0.5);
    assert_action(g, 0, "throttle", -0.5, 0);
    assert_action(g, 0, "fire", 0, 0);
    third_pad = NULL;
    tick(g);
    assert_action(g, 0, "down", 0, 0);
    assert_action(g, 0, "move", 0, 0);
}

START_TEST(a_wheel_is_read_raw) {
    write_driving(g);
    open_desk("glfw", "soft");
    has_wheel = true;
    tick(g);
    assert_action(g, 0, "steer", -0.5, 0);
    assert_action(g, 0, "gas", 0.25, 0);
    assert_action(g, 0, "confirm", 1, 0);
    assert_action(g, 0, "down", 1, 0);
    assert_action(g, 0, "up", 0, 0);
}

START_TEST(showing_pixels_leaves_opengl_as_it_was) {
    open_desk("glfw", "soft");
    const tn_window window = {game_connect(g, TN_WINDOW_ID, sizeof(tn_window_api))};
    ck_assert(tn_window_bind_gl(window) && glfwGetCurrentContext());
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    tn_window_show_pixels(window, &(tn_bitmap){1, 1, &(tn_color){1, 2, 3, 255}});
    glFinish();
    ck_assert_uint_eq(pixel_at(100, 100), 0x010203);
    GLint texture = -1;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    ck_assert(texture == 0 && glIsEnabled(GL_SCISSOR_TEST) && glGetError() == GL_NO_ERROR);
}

void add_tests(TCase *tests) {
    use_desk(tests);
    tcase_add_test(tests, a_pad_is_read_until_it_is_unplugged);
    tcase_add_test(tests, a_wheel_is_read_raw);
    tcase_add_test(tests, showing_pixels_leaves_opengl_as_it_was);
}
