// The SDL backend with one thing wrong, which `spoil_input WHAT` chooses, for the conformance suite to find.
#include "../../../modules/input/sdl/desktop.h"

// The real backend is compiled in, with its entry under another name.
#undef tn_module_entry

typedef struct spoiled {
    desktop real;
    tn_name fault;
    tn_input_event event;
    bool has_shown;
} spoiled;

static bool has(void *self, const char *fault) {
    return strcmp(tn_text(((spoiled *)self)->fault), fault) == 0;
}

static const tn_window_api *real_window(void) { return real_entry.offers[0].api; }
static const tn_input_backend_api *real_backend(void) { return real_entry.offers[1].api; }

static const tn_input_event *spoiled_poll(void *self, uint32_t *count) {
    spoiled *s = self;
    if (has(s, "waits")) SDL_Delay(3);
    if (has(s, "range")) s->event = (tn_input_event){TN_INPUT_CONTROL, TN_PAD_LEFT_TRIGGER, .x = -1};
    else if (has(s, "derived")) s->event = (tn_input_event){TN_INPUT_CONTROL, TN_WHEEL_UP, .x = 1};
    else if (has(s, "stale")) s->event = (tn_input_event){TN_INPUT_WHEEL, .y = 1};
    else return real_backend()->poll(s, count);
    real_backend()->poll(s, count);
    *count = 1;
    return &s->event;
}

static const char *spoiled_label(void *self, uint32_t key) {
    return has(self, "label") && key == TN_KEY_SPACE ? "Space" : real_backend()->key_label(self, key);
}

static void spoiled_arrange(void *self, const tn_window_plan *plan) {
    const bool sticks = has(self, "full") && ((desktop *)self)->plan.full_screen;
    if (!sticks) real_backend()->arrange(self, plan);
}

static double spoiled_rate(void *self) {
    return has(self, "rate") ? 60000 : real_backend()->refresh_rate(self);
}

static tn_window_size pixel_size(void *self) {
    const bool follows_frame = has(self, "size") && ((spoiled *)self)->has_shown;
    return follows_frame ? (tn_window_size){1, 1} : real_window()->pixel_size(self);
}

static void show_pixels(void *self, const tn_bitmap *frame) {
    ((spoiled *)self)->has_shown = frame->width == 1 && (has(self, "context") || frame->pixels->a == 0);
    real_window()->show_pixels(self, frame);
}

static bool bind_gl(void *self) { return has(self, "context") && !((spoiled *)self)->has_shown; }
static void show_gl(void *self) { (void)self; }

static bool spoil(void *self, const tn_invocation *call) {
    ((spoiled *)self)->fault = *(const tn_name *)call->arguments;
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    return real_entry.create(self, host, error);
}
static bool start(void *self, tn_error *error) { return real_entry.start(self, error); }
static void stop(void *self) { real_entry.stop(self); }

static const tn_window_api window_api = {sizeof window_api, 0, pixel_size, show_pixels, bind_gl, show_gl};

static const tn_input_backend_api backend_api = {
    .size = sizeof backend_api,
    .poll = spoiled_poll,
    .key_label = spoiled_label,
    .arrange = spoiled_arrange,
    .refresh_rate = spoiled_rate,
};

static const tn_field fields[] = {{.name = "fault", .type = TN_NAME}, {0}};

static const tn_function functions[] = {
    {"spoil_input", .flags = TN_FOR_CONSOLE, .arguments = {TN_STRUCT(tn_name, fields)}, .run = spoil},
    {0},
};

__attribute__((visibility("default"))) const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input-spoiled",
    .service = "input",
    .backend = "spoiled",
    .self_size = sizeof(spoiled),
    .offers = (const tn_offer[]){{TN_WINDOW_ID, &window_api}, {TN_INPUT_BACKEND_ID, &backend_api}, {0}},
    .needs = (const tn_need[]){TN_NEED_WINDOW_PLAN(spoiled, real.plans), {0}},
    .functions = functions,
    .create = create,
    .start = start,
    .stop = stop,
};
