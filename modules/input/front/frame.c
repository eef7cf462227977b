// Each frame: lists what the devices have done, lets menus take their share, and gives the game the rest.
#include "input.h"

enum { SETTLING_FRAMES = 3 }; // For a backend to find its pads, open them and read them.

// Among an event's flags.
static const uint32_t claimed_flag = UINT32_C(1) << 31;
static const uint32_t withheld_flag = UINT32_C(1) << 30; // In the place of TN_PRESSED.

// By what is written on the key, since shortcuts follow the layout.
static bool is_paste(const input *in, const tn_input_event *event) {
    if (!(event->flags & TN_PRESSED) || !is_key(event->control)) return false;
    if (event->control == TN_KEY_INSERT) return event->flags & TN_WITH_SHIFT;
    if (!(event->flags & TN_WITH_CONTROL)) return false;
    const tn_input_backend_api *api = backend_of(in);
    const char *label = api->key_label ? tn_text(api->key_label(in->backend->self, event->control)) : "";
    const bool is_latin = *label && !label[1];
    return is_latin ? *label == 'v' || *label == 'V' : event->control == TN_KEY_V;
}

// Not a need, since a run with no pointer should not load the renderer for it.
static void connect_view(input *in) {
    tn_error error;
    in->render.slot = tn_connect(in->host, TN_RENDER_ID, sizeof(tn_render_api), &error);
    if (!in->render.slot) tn_report(in->host, TN_WARNING, &error);
}

void withhold_press(tn_input_event *event) {
    if (event->flags & TN_PRESSED) event->flags |= withheld_flag;
    event->flags &= ~(uint32_t)(TN_PRESSED | TN_REPEATED);
}

static void hear_report(input *in, tn_input_event report) {
    devices *d = &in->devices;
    const uint32_t listed = d->events.count;
    if (report.type != TN_INPUT_TEXT || in->typing) devices_report(d, report);
    if (d->events.count == listed) return;
    hear_window_keys(in, &d->events.items[listed]);
    if (!in->typing || !backend_of(in)->clipboard || !is_paste(in, &d->events.items[listed])) return;
    devices_report(d, (tn_input_event){TN_INPUT_TEXT, .text = backend_of(in)->clipboard(in->backend->self)});
}

// A new backend finds a pad's button down that has just chosen it in a menu, and would have it choose again.
static void settle(input *in) {
    in->settling--;
    for (uint32_t i = 0; i < in->devices.events.count; i++) {
        if (in->devices.events.items[i].control >= TN_PAD_A) withhold_press(&in->devices.events.items[i]);
    }
    devices_stop_repeats(&in->devices);
}

void read_devices(void *self, tn_scene scene, double dt) {
    (void)scene;
    input *in = self;
    devices *d = &in->devices;
    in->taken_before = in->taken;
    in->taken = 0;
    devices_begin_frame(d, dt);
    if (in->epoch != in->backend->epoch) {
        in->epoch = in->backend->epoch;
        in->captured = in->typing = false;
        in->settling = SETTLING_FRAMES;
        devices_forget_backend(d);
    }

    uint32_t count;
    const tn_input_event *reports = backend_of(in)->poll(in->backend->self, &count);
    for (uint32_t i = 0; i < count; i++) hear_report(in, reports[i]);
    if (in->settling) settle(in);
    if (in->listening.action) listen_for_control(in, dt);
}

static bool is_claimed(const tn_input_event *event, uint32_t taken) {
    if (event->flags & (claimed_flag | withheld_flag) || taken & TN_TAKE_ALL) return true;
    if (event->type != TN_INPUT_CONTROL || family_of(event->control) != FAMILY_DESK) return false;
    return taken & (is_key(event->control) ? TN_TAKE_TEXT : TN_TAKE_POINTER);
}

static void point_at(input *in, const tn_input_event *event) {
    in->pointed = (tn_vec2){event->x, event->y};
    in->has_pointed = true;
}

static void feed_touch(input *in, const tn_input_event *event) {
    if (event->type == TN_INPUT_TOUCH_DOWN) {
        const tn_window_size size = tn_window_pixel_size(in->window);
        const tn_control stick = event->x * 2.0 < size.width ? TN_TOUCH_LEFT_STICK : TN_TOUCH_RIGHT_STICK;
        touches_begin(&in->touches, event, desk_uses(in, stick) ? stick : TN_TOUCH,
                      fmin(size.width, size.height));
    }
    if (touches_move(&in->touches, event, &in->hands) == TN_TOUCH) point_at(in, event);
}

static void feed_event(input *in, const tn_input_event *event, bool claimed) {
    const bool points = event->type == TN_INPUT_POINTER || event->type == TN_INPUT_TOUCH_DOWN;
    if (points && !in->render.slot) connect_view(in);
    switch (event->type) {
    case TN_INPUT_CONTROL: hands_move(&in->hands, event, claimed); break;
    case TN_INPUT_POINTER: point_at(in, event); break;
    case TN_INPUT_CLOSE: tn_request(in->host, "quit", NULL); break;
    case TN_INPUT_FOCUS:
        if (event->x == 0) touches_cancel(&in->touches, &in->hands);
        break;
    case TN_INPUT_TOUCH_DOWN:
        if (!claimed) feed_touch(in, event);
        break;
    case TN_INPUT_TOUCH_MOVE:
    case TN_INPUT_TOUCH_UP: feed_touch(in, event); break;
    default: break;
    }
}

static void tell_backend(const input *in, void (*tell)(void *, bool), bool *told, bool wanted) {
    if (tell && *told != wanted) tell(in->backend->self, wanted);
    *told = wanted;
}

void feed_game(void *self, tn_scene scene, double dt) {
    (void)scene;
    input *in = self;
    const uint32_t taken = in->taken | in->taken_before;
    if (taken & (TN_TAKE_ALL | TN_TAKE_TEXT))
        hands_hide(&in->hands, taken & TN_TAKE_ALL ? TN_CONTROL_COUNT : TN_MOUSE_LEFT);
    if (taken & TN_TAKE_ALL) touches_cancel(&in->touches, &in->hands);
    touches_age(&in->touches, dt);
    for (uint32_t i = 0; i < in->devices.events.count; i++) {
        tn_input_event event = in->devices.events.items[i];
        if (event.flags & withheld_flag) event.flags |= TN_PRESSED;
        feed_event(in, &event, is_claimed(&event, taken));
    }

    const bool is_playing = !(in->taken & TN_TAKE_ALL) && !in->devices.unfocused &&
                            !(in->host->game->modes & (TN_MODE_PAUSED | TN_MODE_REPLAYING));
    tell_backend(in, backend_of(in)->capture_mouse, &in->captured,
                 is_playing && desk_uses(in, TN_MOUSE_MOTION));
    tell_backend(in, backend_of(in)->set_typing, &in->typing, in->taken & TN_TAKE_TEXT);
}

static const tn_input_event *list_events(void *self, uint32_t *count) {
    const input *in = self;
    *count = in->devices.events.count;
    return in->devices.events.items;
}

static bool find_pointer(void *self, tn_vec2 *pixel) {
    const input *in = self;
    *pixel = in->devices.pointer;
    return in->devices.has_pointer && !in->captured;
}

static void take(void *self, uint32_t what) { ((input *)self)->taken |= what; }

static void claim(void *self, const tn_input_event *event) {
    const devices *d = &((input *)self)->devices;
    const size_t index = ((uintptr_t)event - (uintptr_t)d->events.items) / sizeof *event;
    if (index < d->events.count) d->events.items[index].flags |= claimed_flag;
}

static bool is_free(void *self, const tn_input_event *event) {
    const input *in = self;
    return !is_claimed(event, in->taken | in->taken_before);
}

const tn_input_api input_api = {
    .size = sizeof input_api,
    .events = list_events,
    .pointer = find_pointer,
    .take = take,
    .claim = claim,
    .is_free = is_free,
    .bindings = list_bindings,
    .rebind = start_listening,
};
