#include "devices.h"
#include "text.h"

#include <math.h>

static const double first_repeat_seconds = 0.4;
static const double next_repeat_seconds = 0.1;

// Below where it presses, so that a trigger held near half way does not chatter.
static const double release_point = 0.4;

enum { MAX_NOTCHES = 16, MAX_TEXT = 4096 }; // In one report.

void devices_init(devices *d) {
    d->all[DESK] = (device){.name = "Keyboard, mouse and touch", .plugged = true};
    for (uint32_t i = 1; i < DEVICE_COUNT; i++) d->all[i].player = i - 1;
}

void devices_free(devices *d) {
    free(d->events.items);
    tn_arena_free(&d->text);
}

static void list(devices *d, const device *from, tn_input_event event) {
    const bool *keys = d->all[DESK].down;
    if (keys[TN_KEY_LEFT_SHIFT] || keys[TN_KEY_RIGHT_SHIFT]) event.flags |= TN_WITH_SHIFT;
    if (keys[TN_KEY_LEFT_CONTROL] || keys[TN_KEY_RIGHT_CONTROL]) event.flags |= TN_WITH_CONTROL;
    if (from != d->all) event.id = (uint32_t)(from - d->all);
    event.player = from->player;
    TN_APPEND(&d->events, event);
}

static void list_control(devices *d, const device *from, uint32_t code, uint32_t flags) {
    list(d, from,
         (tn_input_event){TN_INPUT_CONTROL, (uint16_t)code, .x = from->values[code], .flags = flags});
}

static void set_control(devices *d, device *dev, uint32_t code, float value) {
    if (value == (adds_up(code) ? 0 : dev->values[code])) return;
    const bool was_down = dev->down[code];
    const bool down = sort_of(code) & SORTS_PRESSED && (was_down ? value > release_point : is_pressed(value));
    dev->values[code] = value;
    dev->down[code] = down;
    list_control(d, dev, code, down == was_down ? 0 : down ? TN_PRESSED : TN_RELEASED);

    // Not a joystick's buttons or axes: a gear lever or a pedal holds one for as long as it rests.
    if (down && !was_down && code >= TN_PAD_A && code < TN_JOY_BUTTON) {
        dev->repeating = (uint16_t)code;
        dev->repeat_in = first_repeat_seconds;
    }
}

static void set_halves(devices *d, device *dev, uint32_t minus, uint32_t plus, float value) {
    set_control(d, dev, minus, fmaxf(0, -value));
    set_control(d, dev, plus, fmaxf(0, value));
}

// An axis that the system has not read yet is at zero, which for a pedal would be half way down. So it
// matters that nothing is derived from a value that has not changed.
static void move_control(devices *d, device *dev, uint32_t code, float value) {
    const control_sort sort = sort_of(code);
    if (sort != SORT_AMOUNT) value = fminf(1, fmaxf(sort == SORT_AXIS ? -1 : 0, value));
    const bool derives = sort == SORT_AXIS && value != dev->values[code];
    set_control(d, dev, code, value);
    if (!derives) return;
    if (code < TN_JOY_AXIS) {
        const uint32_t stick = whole_of(code);
        const uint32_t minus = stick + (code == stick + STICK_X ? STICK_LEFT : STICK_UP);
        set_halves(d, dev, minus, minus + 1, value);
        return;
    }
    const uint32_t axis = code - TN_JOY_AXIS;
    set_halves(d, dev, TN_JOY_MINUS + axis, TN_JOY_PLUS + axis, value);
    set_control(d, dev, TN_JOY_PEDAL + axis, (1 + value) / 2);
    set_control(d, dev, TN_JOY_REVERSED_PEDAL + axis, (1 - value) / 2);
}

static void release(devices *d, device *dev) {
    for (uint32_t code = 0; code < TN_CONTROL_COUNT; code++) set_control(d, dev, code, 0);
}

static device *plugged_pad(devices *d, uint32_t pad) {
    for (device *dev = d->all + 1; dev < d->all + DEVICE_COUNT; dev++) {
        if (dev->plugged && dev->pad == pad) return dev;
    }
    return NULL;
}

// The place that a pad of this name has left, or else the first that is free. There is one for each pad.
static device *plug(devices *d, uint32_t pad, const char *given_name) {
    char name[sizeof d->all->name] = "";
    copy_clean(name, sizeof name, given_name);
    device *place = NULL;
    for (device *dev = d->all + 1; dev < d->all + DEVICE_COUNT; dev++) {
        if (dev->plugged) continue;
        const bool was_here = *name && strcmp(dev->name, name) == 0;
        if (!place || was_here) place = dev;
        if (was_here) break;
    }
    if (!place) return NULL;
    place->plugged = true;
    place->pad = pad;
    memcpy(place->name, name, sizeof name);
    list(d, place, (tn_input_event){TN_INPUT_PLUGGED, .text = place->name});
    return place;
}

static void unplug(devices *d, device *dev) {
    if (!dev || !dev->plugged) return;
    release(d, dev);
    dev->plugged = false;
    list(d, dev, (tn_input_event){TN_INPUT_UNPLUGGED, .text = dev->name});
}

static void report_control(devices *d, tn_input_event event) {
    if (!is_reported(event.control)) return;
    device *dev = &d->all[DESK];
    if (event.control >= TN_PAD_A) {
        if (event.id >= TN_MAX_PADS) return;
        dev = plugged_pad(d, event.id);
        if (!dev) dev = plug(d, event.id, "");
        if (!dev || d->unfocused) return; // Unlike keys, pads report to every program at once.
    }
    if (!(event.flags & TN_REPEATED)) move_control(d, dev, event.control, event.x);
    else if (dev->down[event.control]) list_control(d, dev, event.control, TN_REPEATED);
}

// Returns what is left of a notch.
static double turn_wheel(devices *d, double turned, tn_control back, tn_control forth) {
    double notches;
    const double rest = modf(turned, &notches);
    for (uint32_t i = (uint32_t)fmin(fabs(notches), MAX_NOTCHES); i > 0; i--) {
        set_control(d, d->all, notches < 0 ? back : forth, 1);
        set_control(d, d->all, notches < 0 ? back : forth, 0);
    }
    return rest;
}

static void report_text(devices *d, const char *text) {
    const size_t room = strnlen(text, MAX_TEXT) + 1;
    const char *clean = copy_clean(tn_arena_alloc(&d->text, room), room, text);
    if (*clean) list(d, d->all, (tn_input_event){TN_INPUT_TEXT, .text = clean});
}

void devices_report(devices *d, tn_input_event event) {
    if (!isfinite(event.x) || !isfinite(event.y)) return;
    switch (event.type) {
    case TN_INPUT_CONTROL: report_control(d, event); return;
    case TN_INPUT_TEXT: report_text(d, tn_text(event.text)); return;
    case TN_INPUT_UNPLUGGED: unplug(d, plugged_pad(d, event.id)); return;
    case TN_INPUT_PLUGGED:
        if (event.id < TN_MAX_PADS && !plugged_pad(d, event.id)) plug(d, event.id, tn_text(event.text));
        return;
    case TN_INPUT_POINTER:
        d->pointer = (tn_vec2){event.x, event.y};
        d->has_pointer = true;
        break;
    case TN_INPUT_WHEEL:
        d->wheel.x = turn_wheel(d, d->wheel.x + event.x, TN_WHEEL_LEFT, TN_WHEEL_RIGHT);
        d->wheel.y = turn_wheel(d, d->wheel.y + event.y, TN_WHEEL_UP, TN_WHEEL_DOWN);
        break;
    case TN_INPUT_FOCUS:
        d->unfocused = event.x == 0;
        for (uint32_t i = 0; d->unfocused && i < DEVICE_COUNT; i++) release(d, &d->all[i]);
        break;
    case TN_INPUT_CLOSE:
    case TN_INPUT_TOUCH_DOWN:
    case TN_INPUT_TOUCH_MOVE:
    case TN_INPUT_TOUCH_UP: break;
    default: return;
    }
    list(d, d->all, (tn_input_event){event.type, .id = event.id, .x = event.x, .y = event.y});
}

void devices_begin_frame(devices *d, double seconds) {
    d->events.count = 0;
    tn_arena_reset(&d->text);
    for (device *dev = d->all + 1; dev < d->all + DEVICE_COUNT; dev++) {
        if (!dev->down[dev->repeating] || (dev->repeat_in -= seconds) > 0) continue;
        dev->repeat_in = next_repeat_seconds;
        list_control(d, dev, dev->repeating, TN_REPEATED);
    }
}

void devices_stop_repeats(devices *d) {
    for (uint32_t i = 0; i < DEVICE_COUNT; i++) d->all[i].repeating = 0;
}

void devices_forget_backend(devices *d) {
    devices_report(d, (tn_input_event){TN_INPUT_FOCUS, .x = 0});
    for (uint32_t i = 1; i < DEVICE_COUNT; i++) unplug(d, &d->all[i]);
    devices_report(d, (tn_input_event){TN_INPUT_FOCUS, .x = 1});
}
