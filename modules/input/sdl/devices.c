// Turns SDL's keyboard, mouse and touch events into Tenon's.
#include "desktop.h"

static_assert((int)SDL_SCANCODE_RGUI == TN_KEY_RIGHT_SUPER, "both number keys as USB does");

static const uint16_t mouse_buttons[] = {
    [SDL_BUTTON_LEFT] = TN_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = TN_MOUSE_MIDDLE,
    [SDL_BUTTON_RIGHT] = TN_MOUSE_RIGHT, [SDL_BUTTON_X1] = TN_MOUSE_BACK,
    [SDL_BUTTON_X2] = TN_MOUSE_FORWARD,
};

static void hear_key(desktop *d, const SDL_KeyboardEvent *key) {
    if (!key->keysym.scancode || key->keysym.scancode > SDL_SCANCODE_RGUI) return;
    report(d, (tn_input_event){TN_INPUT_CONTROL, (uint16_t)key->keysym.scancode, .x = key->state,
                               .flags = key->repeat ? TN_REPEATED : 0});
}

// `x` and `y` are shares of the window's size.
static void report_place(desktop *d, uint16_t type, uint32_t id, double x, double y) {
    SDL_Point size;
    SDL_GetWindowSizeInPixels(d->window, &size.x, &size.y);
    report(d, (tn_input_event){type, .id = id, .x = (float)(x * size.x), .y = (float)(y * size.y)});
}

static void hear_motion(desktop *d, const SDL_MouseMotionEvent *motion) {
    if (SDL_GetRelativeMouseMode()) {
        report_control(d, 0, TN_MOUSE_X, motion->xrel);
        report_control(d, 0, TN_MOUSE_Y, motion->yrel);
        return;
    }
    SDL_Point size;
    SDL_GetWindowSize(d->window, &size.x, &size.y);
    report_place(d, TN_INPUT_POINTER, 0, (double)motion->x / size.x, (double)motion->y / size.y);
}

// A touchpad's fingers are not on the picture.
static void hear_finger(desktop *d, uint16_t type, const SDL_TouchFingerEvent *finger) {
    if (SDL_GetTouchDeviceType(finger->touchId) <= SDL_TOUCH_DEVICE_DIRECT)
        report_place(d, type, (uint32_t)finger->fingerId, finger->x, finger->y);
}

static void hear_window(desktop *d, const SDL_WindowEvent *event) {
    if (event->windowID != SDL_GetWindowID(d->window)) return;
    switch (event->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED: report(d, (tn_input_event){TN_INPUT_FOCUS, .x = 1}); break;
    case SDL_WINDOWEVENT_FOCUS_LOST: report(d, (tn_input_event){TN_INPUT_FOCUS, .x = 0}); break;
    case SDL_WINDOWEVENT_CLOSE: report(d, (tn_input_event){.type = TN_INPUT_CLOSE}); break;
    case SDL_WINDOWEVENT_MOVED:
    case SDL_WINDOWEVENT_SIZE_CHANGED: note_place(d); break;
    default: break;
    }
}

static void hear(desktop *d, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: hear_key(d, &event->key); break;
    case SDL_TEXTINPUT:
        report(d, (tn_input_event){TN_INPUT_TEXT, .text = tn_arena_format(&d->text, "%s", event->text.text)});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button && event->button.button < TN_COUNT(mouse_buttons))
            report_control(d, 0, mouse_buttons[event->button.button], event->button.state);
        break;
    case SDL_MOUSEMOTION: hear_motion(d, &event->motion); break;
    case SDL_MOUSEWHEEL:
        report(d, (tn_input_event){TN_INPUT_WHEEL, .x = event->wheel.preciseX, .y = -event->wheel.preciseY});
        break;
    case SDL_FINGERDOWN: hear_finger(d, TN_INPUT_TOUCH_DOWN, &event->tfinger); break;
    case SDL_FINGERMOTION: hear_finger(d, TN_INPUT_TOUCH_MOVE, &event->tfinger); break;
    case SDL_FINGERUP: hear_finger(d, TN_INPUT_TOUCH_UP, &event->tfinger); break;
    case SDL_WINDOWEVENT: hear_window(d, &event->window); break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: hear_pad(d, event); break;
    }
}

const tn_input_event *poll_devices(void *self, uint32_t *count) {
    desktop *d = self;
    d->events.count = 0;
    tn_arena_reset(&d->text);
    reveal_window(d);
    SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;)
        hear(d, &event);
    report_pads(d);
    *count = d->events.count;
    return d->events.items;
}

void capture_mouse(void *self, bool captured) {
    (void)self;
    SDL_SetRelativeMouseMode(captured);
}

void set_typing(void *self, bool typing) {
    (void)self;
    if (typing) SDL_StartTextInput();
    else SDL_StopTextInput();
}

const char *clipboard(void *self) {
    char *text = SDL_GetClipboardText();
    const char *copy = tn_arena_format(&((desktop *)self)->text, "%s", tn_text(text));
    SDL_free(text);
    return copy;
}

const char *key_label(void *self, uint32_t key) {
    (void)self;
    const SDL_Keycode character = key <= SDL_SCANCODE_RGUI ? SDL_GetKeyFromScancode(key) : 0;
    const bool is_printed = character > ' ' && character != SDLK_DELETE && !(character & SDLK_SCANCODE_MASK);
    return is_printed ? SDL_GetKeyName(character) : NULL;
}
