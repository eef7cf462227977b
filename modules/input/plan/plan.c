// What the game and the player want of the window, and where the last one was. It is a module apart from the
// rest of the input service because a backend needs it, and is needed by the rest.
#include <tenon/input_backend.h>
#include <tenon/settings.h>

enum { SMALLEST_SIDE = 64 };

typedef struct window_settings {
    tn_vec2 size;
    int64_t frame_cap;
    bool full_screen, vsync;
} window_settings;

typedef struct planner {
    const tn_game *game;
    tn_settings store;
    window_settings settings;
    tn_window_place place;
    tn_window_size size_then; // That was wanted when the window left that place.
} planner;

static const tn_field fields[] = {
    {TN_FIELD(window_settings, full_screen, TN_BOOL), .doc = "Covers the display that the window is on."},
    {TN_FIELD(window_settings, vsync, TN_BOOL), .doc = "Shows one frame for each refresh of the display."},
    {TN_FIELD(window_settings, frame_cap, TN_INT), .flags = TN_MIN | TN_MAX, .max = 240,
     .doc = "The most frames in a second, or 0 for no cap of the player's."},
    {TN_FIELD(window_settings, size, TN_VEC2), .flags = TN_MIN | TN_MAX, .max = 8192,
     .doc = "In pixels of an ordinary display. [0, 0] is the size that the game asks for."},
    {0},
};

static const tn_schema schema = {
    .name = "window",
    TN_STRUCT(window_settings, fields),
    .defaults = &(const window_settings){.vsync = true},
};

static tn_window_size wanted_size(const planner *p) {
    const tn_vec2 size = p->settings.size;
    if (!size.x || !size.y)
        return (tn_window_size){(uint32_t)p->game->window_size.x, (uint32_t)p->game->window_size.y};
    return (tn_window_size){(uint32_t)fmax(SMALLEST_SIDE, size.x), (uint32_t)fmax(SMALLEST_SIDE, size.y)};
}

static tn_window_plan read_plan(void *self) {
    const planner *p = self;
    const tn_window_size size = wanted_size(p);
    const bool is_the_same = size.width == p->size_then.width && size.height == p->size_then.height;
    return (tn_window_plan){
        .size = size,
        .place = is_the_same ? p->place : (tn_window_place){0},
        .frame_cap = (uint32_t)p->settings.frame_cap,
        .full_screen = p->settings.full_screen,
        .vsync = p->settings.vsync,
    };
}

static void leave(void *self, tn_window_place place) {
    planner *p = self;
    p->place = place;
    p->size_then = wanted_size(p);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((planner *)self)->game = host->game;
    return true;
}

static bool start(void *self, tn_error *error) {
    (void)error;
    planner *p = self;
    tn_settings_open(p->store, &schema, &p->settings);
    return true;
}

static void stop(void *self) {
    planner *p = self;
    tn_settings_close(p->store, &p->settings);
}

static const tn_window_plan_api api = {.size = sizeof api, .read = read_plan, .leave = leave};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "window-plan",
    .doc = "The window's settings, for any input backend.",
    .self_size = sizeof(planner),
    .offers = (const tn_offer[]){{TN_WINDOW_PLAN_ID, &api}, {0}},
    .needs = (const tn_need[]){TN_NEED_SETTINGS(planner, store), {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
