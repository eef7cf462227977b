// SDL's gamepads and joysticks. Buttons come as events, so that no brief press is lost. Axes are read in each
// frame, since SDL sends no event for where one rests.
#include "desktop.h"

static_assert(SDL_HAT_LEFT == 1 << (TN_JOY_LEFT - TN_JOY_UP), "the same order in both");

// clang-format off
static const uint16_t buttons[] = {
    [SDL_CONTROLLER_BUTTON_A] = TN_PAD_A, [SDL_CONTROLLER_BUTTON_B] = TN_PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = TN_PAD_X, [SDL_CONTROLLER_BUTTON_Y] = TN_PAD_Y,
    [SDL_CONTROLLER_BUTTON_BACK] = TN_PAD_BACK, [SDL_CONTROLLER_BUTTON_GUIDE] = TN_PAD_GUIDE,
    [SDL_CONTROLLER_BUTTON_START] = TN_PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = TN_PAD_LEFT_THUMB,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = TN_PAD_RIGHT_THUMB,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = TN_PAD_LEFT_BUMPER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = TN_PAD_RIGHT_BUMPER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = TN_PAD_UP, [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = TN_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = TN_PAD_LEFT, [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = TN_PAD_RIGHT,
};

static const uint16_t axes[SDL_CONTROLLER_AXIS_MAX] = {
    TN_PAD_LEFT_X, TN_PAD_LEFT_Y, TN_PAD_RIGHT_X, TN_PAD_RIGHT_Y, TN_PAD_LEFT_TRIGGER, TN_PAD_RIGHT_TRIGGER,
};
// clang-format on

static double axis_value(int16_t raw) { return fmax(-1, (double)raw / SDL_JOYSTICK_AXIS_MAX); }

// TN_MAX_PADS if there is none. NULL finds a number that is free.
static uint32_t id_of(const desktop *d, const SDL_Joystick *joystick) {
    uint32_t id = 0;
    while (id < TN_MAX_PADS && d->pads[id].joystick != joystick) id++;
    return id;
}

static void plug(desktop *d, int index) {
    const uint32_t id = id_of(d, NULL);
    SDL_Joystick *joystick = id < TN_MAX_PADS ? SDL_JoystickOpen(index) : NULL;
    if (!joystick) return;
    if (id_of(d, joystick) < TN_MAX_PADS) { // Heard of twice.
        SDL_JoystickClose(joystick);
        return;
    }
    pad *p = &d->pads[id];
    *p = (pad){joystick, .controller = SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL};
    if (p->controller) SDL_GameControllerSetSensorEnabled(p->controller, SDL_SENSOR_GYRO, SDL_TRUE);
    const char *name = tn_arena_format(&d->text, "%s", tn_text(SDL_JoystickName(joystick)));
    report(d, (tn_input_event){TN_INPUT_PLUGGED, .id = id, .text = name});
}

static void unplug(desktop *d, uint32_t id) {
    if (d->pads[id].controller) SDL_GameControllerClose(d->pads[id].controller);
    SDL_JoystickClose(d->pads[id].joystick);
    d->pads[id] = (pad){0};
    report(d, (tn_input_event){TN_INPUT_UNPLUGGED, .id = id});
}

// SDL's turns are anticlockwise, in radians, about axes that point right and up.
static void hear_gyro(pad *p, const SDL_ControllerSensorEvent *event) {
    if (event->sensor != SDL_SENSOR_GYRO) return;
    p->turning.x -= event->data[1] * 180 / M_PI;
    p->turning.y -= event->data[0] * 180 / M_PI;
    p->readings++;
}

// A gamepad sends a joystick's events too.
static void hear_joystick(desktop *d, uint32_t id, const SDL_Event *event) {
    if (event->type == SDL_JOYHATMOTION && event->jhat.hat == 0) {
        for (int i = 0; i < 4; i++) report_control(d, id, TN_JOY_UP + i, event->jhat.value >> i & 1);
    } else if ((event->type == SDL_JOYBUTTONDOWN || event->type == SDL_JOYBUTTONUP) &&
               event->jbutton.button < TN_JOY_BUTTONS) {
        report_control(d, id, TN_JOY_BUTTON + event->jbutton.button, event->jbutton.state);
    }
}

void hear_pad(desktop *d, const SDL_Event *event) {
    if (event->type < SDL_JOYAXISMOTION || event->type > SDL_CONTROLLERSENSORUPDATE) return;
    if (event->type == SDL_JOYDEVICEADDED) {
        plug(d, event->jdevice.which);
        return;
    }
    const SDL_Joystick *joystick = SDL_JoystickFromInstanceID(event->jdevice.which); // They all begin alike.
    const uint32_t id = joystick ? id_of(d, joystick) : TN_MAX_PADS;
    if (id == TN_MAX_PADS) return;
    switch (event->type) {
    case SDL_JOYDEVICEREMOVED: unplug(d, id); break;
    case SDL_CONTROLLERSENSORUPDATE: hear_gyro(&d->pads[id], &event->csensor); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < TN_COUNT(buttons))
            report_control(d, id, buttons[event->cbutton.button], event->cbutton.state);
        break;
    default:
        if (!d->pads[id].controller) hear_joystick(d, id, event);
    }
}

static void report_gamepad(desktop *d, uint32_t id) {
    pad *p = &d->pads[id];
    for (SDL_GameControllerAxis i = 0; i < SDL_CONTROLLER_AXIS_MAX; i++)
        report_control(d, id, axes[i], axis_value(SDL_GameControllerGetAxis(p->controller, i)));
    if (!p->readings) return;
    report_control(d, id, TN_PAD_GYRO_X, p->turning.x / p->readings);
    report_control(d, id, TN_PAD_GYRO_Y, p->turning.y / p->readings);
    *p = (pad){p->joystick, .controller = p->controller};
}

void report_pads(desktop *d) {
    for (uint32_t id = 0; id < TN_MAX_PADS; id++) {
        SDL_Joystick *joystick = d->pads[id].joystick;
        if (d->pads[id].controller) {
            report_gamepad(d, id);
        } else if (joystick) {
            for (int i = 0; i < SDL_JoystickNumAxes(joystick) && i < TN_JOY_AXES; i++)
                report_control(d, id, TN_JOY_AXIS + i, axis_value(SDL_JoystickGetAxis(joystick, i)));
        }
    }
}

void rumble(void *self, uint32_t id, double low, double high, double seconds) {
    SDL_Joystick *joystick = id < TN_MAX_PADS ? ((desktop *)self)->pads[id].joystick : NULL;
    if (joystick)
        SDL_JoystickRumble(joystick, (uint16_t)(low * UINT16_MAX), (uint16_t)(high * UINT16_MAX),
                           (uint32_t)(seconds * 1000));
}
