#include "hands.h"

// Each takes two ticks to show, so more would let the game fall behind the player's hands.
enum { MAX_WAITING_PRESSES = 2, MAX_WAITING_NOTCHES = 8 };

void hands_move(hands *h, const tn_input_event *event, bool claimed) {
    const uint32_t from = device_of(event);
    if (from >= h->device_count) h->device_count = from + 1;
    control *c = &h->controls[from][event->control];
    if (adds_up(event->control)) {
        if (!claimed) c->now += event->x;
        return;
    }
    // A stick or a pedal that is held as a menu closes should go on steering.
    if (event->flags & TN_PRESSED) c->hidden = claimed && !whole_of(event->control);
    if (event->flags & TN_RELEASED) c->hidden = c->down = false;
    c->now = c->hidden ? 0 : event->x;
    if (claimed || !(event->flags & TN_PRESSED)) return;
    c->down = true;
    if (c->presses < (is_wheel(event->control) ? MAX_WAITING_NOTCHES : MAX_WAITING_PRESSES)) c->presses++;
}

void hands_set(hands *h, uint32_t code, double value) {
    const bool down = sort_of(code) & SORTS_PRESSED && is_pressed(value);
    const uint32_t edge = down == h->controls[DESK][code].down ? 0 : down ? TN_PRESSED : TN_RELEASED;
    hands_move(h, &(tn_input_event){.control = (uint16_t)code, .x = (float)value, .flags = edge}, false);
}

void hands_hide_device(hands *h, uint32_t from, uint32_t end) {
    for (uint32_t code = 0; code < end; code++) {
        control *c = &h->controls[from][code];
        c->presses = 0;
        if (!c->down && !adds_up(code)) continue;
        *c = whole_of(code) ? (control){.now = c->now} : (control){.hidden = c->down};
    }
}

void hands_hide(hands *h, uint32_t end) {
    for (uint32_t from = 0; from < h->device_count; from++) hands_hide_device(h, from, end);
}

// Every press gets a tick that sees it down, after one that sees it up, however brief either was.
static void sample(control *c) {
    if (!c->presses) {
        c->in_tick = c->now;
        c->down_in_tick = c->down;
    } else if (c->down_in_tick) {
        c->in_tick = 0;
        c->down_in_tick = false;
    } else {
        c->in_tick = c->down ? c->now : 1;
        c->down_in_tick = true;
        c->presses--;
    }
}

void hands_sample(hands *h) {
    for (uint32_t from = 0; from < h->device_count; from++) {
        for (uint32_t code = 0; code < TN_CONTROL_COUNT; code++) sample(&h->controls[from][code]);
    }
    h->controls[DESK][TN_MOUSE_X].now = h->controls[DESK][TN_MOUSE_Y].now = 0;
}
