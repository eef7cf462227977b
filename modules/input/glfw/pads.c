// Reads GLFW's gamepads and joysticks, which have a state and no events.
#include "desktop.h"

static_assert(GLFW_GAMEPAD_BUTTON_LAST == TN_PAD_LEFT - TN_PAD_A, "the same order in both");
static_assert(GLFW_HAT_LEFT == 1 << (TN_JOY_LEFT - TN_JOY_UP), "the same order in both");
static_assert(GLFW_JOYSTICK_LAST + 1 == TN_MAX_PADS, "as many in both");

// GLFW's triggers rest at -1, but one that the pad lacks reads exactly 0.
static float trigger_pull(float axis) { return axis == 0 ? 0 : (axis + 1) / 2; }

static void report_gamepad(desktop *d, int pad, const GLFWgamepadstate *state) {
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++)
        report_control(d, pad, TN_PAD_A + i, state->buttons[i]);
    for (int i = 0; i < 2; i++) {
        report_control(d, pad, TN_PAD_LEFT_X + i, state->axes[GLFW_GAMEPAD_AXIS_LEFT_X + i]);
        report_control(d, pad, TN_PAD_RIGHT_X + i, state->axes[GLFW_GAMEPAD_AXIS_RIGHT_X + i]);
        report_control(d, pad, TN_PAD_LEFT_TRIGGER + i,
                       trigger_pull(state->axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER + i]));
    }
}

static void report_joystick(desktop *d, int pad) {
    int count;
    const unsigned char *buttons = glfwGetJoystickButtons(pad, &count);
    for (int i = 0; i < count && i < TN_JOY_BUTTONS; i++)
        report_control(d, pad, TN_JOY_BUTTON + i, buttons[i]);
    const float *axes = glfwGetJoystickAxes(pad, &count);
    for (int i = 0; i < count && i < TN_JOY_AXES; i++) report_control(d, pad, TN_JOY_AXIS + i, axes[i]);
    const unsigned char *hats = glfwGetJoystickHats(pad, &count);
    for (int i = 0; count && i < 4; i++) report_control(d, pad, TN_JOY_UP + i, *hats >> i & 1);
}

void report_pads(desktop *d) {
    for (int pad = 0; pad < TN_MAX_PADS; pad++) {
        const bool plugged = glfwJoystickPresent(pad);
        if (plugged != d->plugged[pad]) {
            const char *name =
                tn_arena_format(&d->text, "%s", plugged ? tn_text(glfwGetJoystickName(pad)) : "");
            report(d, (tn_input_event){plugged ? TN_INPUT_PLUGGED : TN_INPUT_UNPLUGGED, .id = (uint32_t)pad,
                                       .text = name});
        }
        d->plugged[pad] = plugged;
        if (!plugged) continue;
        GLFWgamepadstate state;
        if (glfwGetGamepadState(pad, &state)) report_gamepad(d, pad, &state);
        else report_joystick(d, pad);
    }
}
