// Keeps the state of the controls, and works out what it means for an action.
#include "devices.h"

#include <tenon/transform.h>

// Each takes two ticks to show, so more would let the game fall behind the player's hands.
enum { MAX_WAITING_PRESSES = 2 };

static bool is_pressed(float value) { return value >= 0.5f; }

// A pad that has none takes the first free seat. There are as many seats as pads.
static seat *seat_of_pad(devices *d, uint32_t pad) {
    for (uint32_t i = 0; i <= d->last_seat; i++) {
        if (d->seats[i].has_pad && d->seats[i].pad == pad) return &d->seats[i];
    }
    uint32_t vacant = 0;
    while (d->seats[vacant].has_pad) vacant++;
    if (vacant > d->last_seat) d->last_seat = vacant;
    d->seats[vacant].has_pad = true;
    d->seats[vacant].pad = (uint8_t)pad;
    return &d->seats[vacant];
}

static void release(seat *s, uint32_t first_control) {
    for (uint32_t i = first_control; i < TN_CONTROL_COUNT; i++) s->controls[i].now = 0;
}

static void move_control(devices *d, const tn_input_event *event) {
    if (event->control >= TN_CONTROL_COUNT) return;
    const bool on_pad = event->control >= TN_PAD_A;
    control *c = &(on_pad ? seat_of_pad(d, event->pad) : d->seats)->controls[event->control];
    if (on_pad && d->unfocused) return; // Unlike keys, pads report to every program at once.

    const bool new_press = event->control < TN_PAD_LEFT_X && is_pressed(event->x) && !is_pressed(c->now);
    if (new_press && c->presses < MAX_WAITING_PRESSES) c->presses++;
    c->now = event->x;
}

static void unplug(devices *d, uint32_t pad) {
    seat *s = seat_of_pad(d, pad);
    release(s, TN_PAD_A);
    s->has_pad = false;
}

void take_event(devices *d, const tn_input_event *event) {
    if (event->pad >= TN_MAX_PADS) return;
    switch (event->type) {
    case TN_INPUT_CONTROL: move_control(d, event); break;
    case TN_INPUT_UNPLUGGED: unplug(d, event->pad); break;
    case TN_INPUT_POINTER:
        d->pointer = (tn_vec2){event->x, event->y};
        d->has_pointer = true;
        break;
    case TN_INPUT_FOCUS:
        d->unfocused = event->x == 0;
        for (uint32_t i = 0; d->unfocused && i <= d->last_seat; i++) release(&d->seats[i], 0);
        break;
    default: break;
    }
}

// Every press gets a tick that sees it down, after one that sees it up, however brief either was.
static void sample(control *c) {
    if (!c->presses) {
        c->in_tick = c->now;
    } else if (is_pressed(c->in_tick)) {
        c->in_tick = 0;
    } else {
        c->in_tick = is_pressed(c->now) ? c->now : 1;
        c->presses--;
    }
    if (!is_pressed(c->in_tick)) c->spent = false;
}

void sample_devices(devices *d) {
    for (uint32_t s = 0; s <= d->last_seat; s++) {
        for (uint32_t i = 0; i < TN_CONTROL_COUNT; i++) sample(&d->seats[s].controls[i]);
    }
}

void spend_held_controls(devices *d) {
    for (seat *s = d->seats; s <= d->seats + d->last_seat; s++) {
        for (control *c = s->controls; c < s->controls + TN_CONTROL_COUNT; c++)
            c->spent = is_pressed(c->in_tick);
    }
}

// Keeps the direction, and stretches the lengths from `dead_zone` to 1 over those from 0 to 1.
static tn_vec2 past_dead_zone(tn_vec2 v, double dead_zone) {
    const double length = tn_vec2_length(v);
    if (length <= dead_zone) return (tn_vec2){0};
    const double stretched = fmin(1, (length - dead_zone) / (1 - dead_zone));
    return (tn_vec2){v.x / length * stretched, v.y / length * stretched};
}

// Of the controls in a role, the one that is moved furthest decides.
static tn_vec2 strongest(const seat *s, const binding *b, role r) {
    const bool sticks = b->kind == KIND_STICK && r == ROLE_WHOLE;
    tn_vec2 best = {0};
    for (const uint16_t *code = b->controls[r]; *code; code++) {
        if (b->kind == KIND_BUTTON && s->controls[*code].spent) continue;
        const tn_vec2 v = {s->controls[*code].in_tick, sticks ? s->controls[*code + 1].in_tick : 0};
        if (tn_vec2_dot(v, v) > tn_vec2_dot(best, best)) best = v;
    }
    return best;
}

static tn_vec2 pushed(const seat *s, const binding *b, role r) {
    return past_dead_zone(strongest(s, b, r), b->dead_zone);
}

tn_vec2 bound_value(const seat *s, const binding *b) {
    if (b->kind == KIND_BUTTON) return (tn_vec2){is_pressed((float)strongest(s, b, ROLE_WHOLE).x), 0};
    const tn_vec2 directions = {
        pushed(s, b, ROLE_RIGHT).x - pushed(s, b, ROLE_LEFT).x,
        pushed(s, b, ROLE_DOWN).x - pushed(s, b, ROLE_UP).x,
    };
    return past_dead_zone(tn_vec2_add(directions, pushed(s, b, ROLE_WHOLE)), 0); // At most 1 long.
}
