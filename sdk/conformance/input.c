// The rules for an input backend and its window. No program can press its keys, so the events that it reports
// are checked only for their form: work the devices while this runs, to have more of them checked.
#include "kit.h"

#include <tenon/input_backend.h>
#include <time.h>

enum { POLLS = 200, PATIENCE = 400 }; // The second in steps of 5 ms, for a window manager to answer.

static const tn_input_backend_api *api_of(const trial *t) { return t->backend->api; }

static const tn_input_event *poll_once(const trial *t, uint32_t *count) {
    return api_of(t)->poll(t->backend->self, count);
}

static const tn_slot *reach(trial *t, const char *id, uint32_t size) {
    tn_error error;
    const tn_slot *slot = tn_connect(t->host, id, size, &error);
    if (!slot) expect(t, false, "%s", error.message);
    return slot;
}

static tn_window window_of(trial *t) { return (tn_window){reach(t, TN_WINDOW_ID, sizeof(tn_window_api))}; }

static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The quickest of several, since the machine may be busy.
static void never_waits(trial *t) {
    double quickest = INFINITY;
    for (uint32_t i = 0, count; i < 10; i++) {
        const double began = seconds_now();
        poll_once(t, &count);
        quickest = fmin(quickest, seconds_now() - began);
    }
    expect(t, quickest < 0.002, "a poll takes %.1f ms", quickest * 1000);
}

static bool is_between(uint32_t code, tn_control first, tn_control last) {
    return code >= first && code <= last;
}

static void check_control(trial *t, const tn_input_event *e) {
    const uint32_t c = e->control;
    const bool is_key = is_between(c, TN_KEY_A, TN_KEY_RIGHT_SUPER);
    const bool is_button = is_key || is_between(c, TN_MOUSE_LEFT, TN_MOUSE_FORWARD) ||
                           is_between(c, TN_PAD_A, TN_PAD_LEFT) || is_between(c, TN_JOY_UP, TN_JOY_AXIS - 1);
    const bool is_trigger = is_between(c, TN_PAD_LEFT_TRIGGER, TN_PAD_RIGHT_TRIGGER);
    const bool is_axis = is_between(c, TN_PAD_LEFT_X, TN_PAD_LEFT_Y) ||
                         is_between(c, TN_PAD_RIGHT_X, TN_PAD_RIGHT_Y) ||
                         is_between(c, TN_JOY_AXIS, TN_JOY_MINUS - 1);
    if (is_button) expect(t, e->x == 0 || e->x == 1, "the button %u is at %g", c, e->x);
    else if (is_trigger || is_axis)
        expect(t, e->x >= (is_axis ? -1.0f : 0.0f) && e->x <= 1, "the control %u is at %g", c, e->x);
    else
        expect(t, is_between(c, TN_PAD_GYRO_X, TN_PAD_GYRO_Y),
               "the control %u is derived, unknown or a free mouse's", c);
    expect(t, !e->flags || (is_key && e->flags == TN_REPEATED), "the control %u has the flags %#x", c,
           e->flags);
}

static void check_event(trial *t, const tn_input_event *e) {
    const bool of_pad = e->type == TN_INPUT_PLUGGED || e->type == TN_INPUT_UNPLUGGED ||
                        (e->type == TN_INPUT_CONTROL && e->control >= TN_PAD_A);
    expect(t, e->type >= TN_INPUT_CONTROL && e->type <= TN_INPUT_TOUCH_UP, "an event has the type %u",
           e->type);
    expect(t, isfinite(e->x) && isfinite(e->y), "an event of the type %u is at %g, %g", e->type, e->x, e->y);
    expect(t, !of_pad || e->id < TN_MAX_PADS, "a pad has the number %u", e->id);
    expect(t, e->text || (e->type != TN_INPUT_TEXT && e->type != TN_INPUT_PLUGGED),
           "an event of the type %u has no text", e->type);
    if (e->type == TN_INPUT_CONTROL) check_control(t, e);
}

static void events_are_well_formed(trial *t) {
    if (api_of(t)->capture_mouse) api_of(t)->capture_mouse(t->backend->self, false);
    for (uint32_t i = 0, count; i < POLLS; i++) {
        const tn_input_event *events = poll_once(t, &count);
        if (!expect(t, events || !count, "there are %u events at NULL", count)) return;
        for (uint32_t k = 0; k < count; k++) check_event(t, &events[k]);
    }
}

// Only a control can be reported again with nothing having happened.
static void reports_once(trial *t) {
    uint32_t busy_polls = 0;
    for (uint32_t i = 0, count; i < POLLS; i++) {
        const tn_input_event *events = poll_once(t, &count);
        while (events && count && events[count - 1].type == TN_INPUT_CONTROL) count--;
        busy_polls += count > 0;
    }
    expect(t, busy_polls < POLLS, "each of %d polls in a row has had news", POLLS);
}

static void shows_any_frame(trial *t) {
    const tn_window window = window_of(t);
    if (!window.slot) return;
    const tn_window_size size = tn_window_pixel_size(window);
    if (!expect(t, size.width && size.height, "the window is %u by %u", size.width, size.height)) return;
    const tn_window_size frames[] = {{1, 1}, {size.width + 3, size.height + 1}, size};
    const tn_color *pixels = TN_ARENA_ARRAY(t->arena, tn_color, (size.width + 3) * (size.height + 1));
    for (const tn_window_size *frame = frames; frame < frames + TN_COUNT(frames); frame++) {
        tn_window_show_pixels(window, &(tn_bitmap){frame->width, frame->height, pixels});
        const tn_window_size now = tn_window_pixel_size(window);
        expect(t, now.width == size.width && now.height == size.height,
               "a frame of %u by %u has resized the window", frame->width, frame->height);
    }
}

static void keeps_its_context(trial *t) {
    const tn_window window = window_of(t);
    if (!window.slot) return;
    const bool has_gl = tn_window_bind_gl(window);
    if (has_gl) tn_window_show_gl(window);
    tn_window_show_pixels(window, &(tn_bitmap){1, 1, &(tn_color){0, 0, 0, 255}});
    expect(t, tn_window_bind_gl(window) == has_gl, "OpenGL has %s after a frame of pixels",
           has_gl ? "gone" : "come");
}

// Waits for a window of the size's shape, and at least as large, as a dense display makes it.
static bool takes_size(trial *t, tn_window window, tn_window_size size) {
    tn_window_size now = {0};
    for (uint32_t i = 0, count; i < PATIENCE; i++) {
        poll_once(t, &count);
        now = tn_window_pixel_size(window);
        if (now.width >= size.width && fabs((double)now.width * size.height / size.width - now.height) < 2)
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return expect(t, false, "the window is %u by %u, not %u by %u", now.width, now.height, size.width,
                  size.height);
}

static void follows_the_plan(trial *t) {
    const tn_input_backend_api *api = api_of(t);
    const tn_window window = window_of(t);
    const tn_slot *plans = reach(t, TN_WINDOW_PLAN_ID, sizeof(tn_window_plan_api));
    if (!api->arrange || !window.slot || !plans) return;
    const tn_window_plan steps[] = {
        {.size = {300, 100}},
        {.size = {200, 250}},
        {.size = {240, 240}, .full_screen = true},
        {.size = {240, 240}, .vsync = true},
    };
    for (const tn_window_plan *step = steps; step < steps + TN_COUNT(steps); step++) {
        api->arrange(t->backend->self, step);
        if (!step->full_screen && !takes_size(t, window, step->size)) break;
    }
    const tn_window_plan usual = tn_read_window_plan(plans);
    api->arrange(t->backend->self, &usual);
}

static void labels_keys(trial *t) {
    for (uint32_t key = 0; api_of(t)->key_label && key <= TN_CONTROL_COUNT; key++) {
        const char *label = tn_text(api_of(t)->key_label(t->backend->self, key));
        uint32_t characters = 0;
        for (const char *at = label; *at; at++) characters += (*at & 0xc0) != 0x80;
        expect(t, characters <= (key >= TN_KEY_A && key <= TN_KEY_RIGHT_SUPER),
               "the control %u has the label \"%s\"", key, label);
    }
}

static void takes_idle_calls(trial *t) {
    const tn_input_backend_api *api = api_of(t);
    void *self = t->backend->self;
    for (uint32_t pad = 0; api->rumble && pad <= TN_MAX_PADS; pad++) api->rumble(self, pad, 0, 0, 0);
    for (uint32_t i = 0; i < 4; i++) {
        if (api->set_typing) api->set_typing(self, i < 2);
        if (api->capture_mouse) api->capture_mouse(self, i < 2);
    }
    for (uint32_t i = 0, count; i < 3; i++) {
        const tn_input_event *events = poll_once(t, &count);
        for (uint32_t k = 0; events && k < count; k++)
            expect(t, events[k].type != TN_INPUT_CLOSE, "the window has asked to close");
    }
    const double rate = api->refresh_rate ? api->refresh_rate(self) : 0;
    expect(t, rate == 0 || (rate >= 1 && rate <= 2000), "the display's rate is %g hertz", rate);
}

static const rule rules[] = {
    {"its events are well formed", events_are_well_formed},
    {"a poll never waits", never_waits},
    {"what happens is reported once", reports_once},
    {"its window shows a frame of any size", shows_any_frame},
    {"its window has OpenGL for good, or never", keeps_its_context},
    {"a key's label is one character at most", labels_keys},
    {"it takes calls that change nothing, and knows its display", takes_idle_calls},
    {"its window follows the plan, also out of full screen", follows_the_plan},
    {0},
};

const suite input_suite = {"input", TN_INPUT_BACKEND_ID, sizeof(tn_input_backend_api), .rules = rules};
