// The state of the SDL backend, shared by its window and its devices.
#pragma once

#include <SDL.h>
#include <tenon/input_backend.h>

typedef struct pad {
    SDL_Joystick *joystick;         // NULL if there is none with this number.
    SDL_GameController *controller; // NULL for a raw joystick.
    tn_vec2 turning;                // The sum of this frame's readings of its gyro.
    uint32_t readings;
} pad;

typedef struct desktop {
    const tn_game *game;
    const tn_slot *plans;
    tn_window_plan plan;
    SDL_Window *window;
    SDL_GLContext context; // NULL until it is asked for.
    bool lacks_gl, is_shown;
    tn_window_place place; // When last it was not full screen.

    TN_ARRAY(tn_input_event) events;
    tn_arena text;
    pad pads[TN_MAX_PADS];
} desktop;

static inline void report(desktop *d, tn_input_event event) { TN_APPEND(&d->events, event); }

static inline void report_control(desktop *d, uint32_t id, int control, double value) {
    report(d, (tn_input_event){TN_INPUT_CONTROL, (uint16_t)control, id, .x = (float)value});
}

// A window is hidden until it is first used, since it may yet have to be made again for OpenGL.
void reveal_window(desktop *d);
void note_place(desktop *d);

// X11 measures in pixels, so there the window itself must grow by the scale that the player has chosen.
double x11_scale(SDL_Window *window);

// Before it is shown. A window manager would take its place to be that of the frame.
void x11_place_by_inside(SDL_Window *window);

// Where OpenGL has no driver, SDL's trial of it is an error for which Xlib would end the process.
void x11_forgive(desktop *d, void (*attempt)(desktop *d));

void hear_pad(desktop *d, const SDL_Event *event);
void report_pads(desktop *d);

// Of tn_input_backend_api.
const tn_input_event *poll_devices(void *self, uint32_t *count);
void capture_mouse(void *self, bool captured);
void set_typing(void *self, bool typing);
const char *clipboard(void *self);
const char *key_label(void *self, uint32_t key);
void rumble(void *self, uint32_t id, double low, double high, double seconds);
