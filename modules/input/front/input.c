// The input service: hears the backend each frame, and sets the players' actions each tick.
#include "input.h"

const binding_table *current_bindings(input *in) {
    if (!in->bindings.all.count) read_bindings(&in->bindings, in->host, &in->settings);
    return &in->bindings;
}

// The bindings are read again at once, so that what is wrong with them is among the problems.
static void hear_reload(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    input *in = self;
    const uint32_t count = in->bindings.all.count;
    read_bindings(&in->bindings, in->host, &in->settings);
    if (in->bindings.all.count != count) rest_actions(in); // Their momenta are by index.
}

static void hear_setting(void *self, const tn_schema *schema, const void *event) {
    const char *path = ((const tn_text_event *)event)->text;
    if (strstr(path, "input") == path) hear_reload(self, schema, event);
    if (strstr(path, "window") == path) arrange_window(self);
}

// A loaded or restarted game has not seen the key go down, and would take it for a new press in every tick.
static void hear_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    if (!((const tn_entity_event *)event)->entity.index) rest_actions(self);
}

static void draw(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    const input *in = self;
    if (in->render.slot) touches_draw(&in->touches, in->render);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    input *in = self;
    in->host = host;
    in->epoch = in->backend->epoch;
    in->scopes = tn_component_named(host, input_components[0].name);
    devices_init(&in->devices);
    return true;
}

static bool start(void *self, tn_error *error) {
    (void)error;
    input *in = self;
    tn_settings_open(in->store, &input_settings_schema, &in->settings);
    return true;
}

static void stop(void *self) {
    input *in = self;
    tn_settings_close(in->store, &in->settings);
}

static void destroy(void *self) {
    input *in = self;
    devices_free(&in->devices);
    free(in->bindings.all.items);
    free(in->bindings.scopes.items);
    free(in->lines.items);
    tn_arena_free(&in->line_text);
    free(in->momenta.items);
    free(in->holds.items);
}

static const tn_need needs[] = {
    {TN_INPUT_BACKEND_ID, sizeof(tn_input_backend_api), offsetof(input, backend)},
    TN_NEED_WINDOW(input, window),
    TN_NEED_WINDOW_PLAN(input, plan),
    TN_NEED_SETTINGS(input, store),
    {0},
};

static const tn_system systems[] = {
    {.name = "read-devices", .phase = TN_PHASE_POLL, .order = TN_ORDER_READ_DEVICES, .run = read_devices},
    {.name = "feed-game", .phase = TN_PHASE_POLL, .order = TN_ORDER_FEED_GAME, .run = feed_game},
    {.name = "set-actions", .phase = TN_PHASE_INPUT, .run = set_actions},
    {.name = "draw-touch-sticks", .phase = TN_PHASE_DRAW, .run = draw},
    {.name = "pace-frames", .phase = TN_PHASE_PRESENT, .order = INT32_MAX, .run = pace_frames},
    {0},
};

static const tn_listener listeners[] = {
    {"reloaded", hear_reload},
    {"setting_changed", hear_setting},
    {"restored", hear_restored},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input",
    .doc = "Named actions from the keyboard, the mouse, touch, gamepads and joysticks.",
    .flags = TN_MODULE_WINDOWED,
    .self_size = sizeof(input),
    .offers = (const tn_offer[]){{TN_INPUT_ID, &input_api}, {0}},
    .needs = needs,
    .components = input_components,
    .systems = systems,
    .listeners = listeners,
    .functions = input_functions,
    .file_types = input_file_types,
    .create = create,
    .start = start,
    .stop = stop,
    .destroy = destroy,
};
