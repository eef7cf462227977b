// The state of the input service. But for the stacks of scopes, which are in the world, none of it is the
// simulation's, which sees only the actions.
//
//     backend -> devices -> the frame's events -> menus, rebinding -> hands -> scopes, bindings -> actions
#pragma once

#include "bindings.h"
#include "hands.h"
#include "touch.h"

#include <tenon/input.h>
#include <tenon/input_backend.h>
#include <tenon/render.h>
#include <tenon/settings.h>

// An action that the console keeps at a value.
typedef struct hold {
    tn_name action;
    uint32_t player;
    tn_vec2 value;
} hold;

// What an action of one player's carries from tick to tick.
typedef struct momentum {
    tn_vec2 value; // For its ramps.
    bool asleep;   // A button that was not live, and has been down ever since.
} momentum;

// The line of the menu that waits for a control.
typedef struct listening {
    tn_name action; // NULL if none does.
    role role;
    double seconds_left;
    float rest[DEVICE_COUNT][TN_JOY_AXES]; // Where joysticks' axes were when it began.
} listening;

typedef struct input {
    const tn_host *host;
    const tn_slot *backend;
    uint64_t epoch;   // Of the backend that `devices` has heard from.
    tn_render render; // Has no slot until something has pointed.
    tn_window window;
    const tn_slot *plan;
    double frame_due; // On the monotonic clock, in seconds.
    tn_settings store;
    input_settings settings;
    binding_table bindings; // Empty when it must be read again.
    tn_component scopes;

    devices devices;
    uint32_t taken, taken_before; // TN_TAKE_ flags, for this frame and the last.
    bool captured, typing;        // As the backend was last told.
    uint32_t settling;            // Frames for which the backend is still new.
    listening listening;
    TN_ARRAY(tn_binding) lines;
    tn_arena line_text;

    hands hands;
    touches touches;
    tn_vec2 pointed; // By the mouse or a finger, in pixels.
    bool has_pointed;
    TN_ARRAY(momentum) momenta; // For each player, one for each binding.
    TN_ARRAY(hold) holds;
} input;

const binding_table *current_bindings(input *in);

static inline const tn_input_backend_api *backend_of(const input *in) { return in->backend->api; }

// frame.c
extern const tn_input_api input_api;
void read_devices(void *self, tn_scene scene, double dt);
void feed_game(void *self, tn_scene scene, double dt);

// Makes a press or a repeat look like neither, to menus and to the game.
void withhold_press(tn_input_event *event);

// window.c
void arrange_window(const input *in);
void pace_frames(void *self, tn_scene scene, double dt);

// Turns Alt-Enter into a change of the setting, and no press.
void hear_window_keys(input *in, tn_input_event *event);

// rebind.c
const tn_binding *list_bindings(void *self, uint32_t *count);
void start_listening(void *self, uint32_t index);
void listen_for_control(input *in, double seconds);

// scopes.c
extern const tn_schema input_components[];

// The scopes that are live for a player, from the top down, each as a bit.
typedef struct live_scopes {
    uint64_t layers[MAX_SCOPES];
    uint32_t count;
    uint64_t all;
} live_scopes;

void find_live_scopes(input *in, uint32_t player, live_scopes *live);
bool push_scope(input *in, uint32_t player, tn_name name, tn_error *error);
bool pop_scope(input *in, uint32_t player, tn_name name, tn_error *error);
tn_name top_scope(input *in, uint32_t player);

// Whether an action that is live for the desk's player is bound to the control, or a part of it.
bool desk_uses(input *in, uint32_t code);

// actions.c
void set_actions(void *self, tn_scene scene, double dt);

// Has each button wait until it is up, and each ramp start again.
void rest_actions(input *in);

// functions.c
extern const tn_function input_functions[];
