// The input service: hears the backend each frame, and sets the players' actions each tick.
#include "input.h"

#include <tenon/render.h>

const binding_table *current_bindings(input *in) {
    if (!in->bindings.all.count) read_bindings(&in->bindings, in->host);
    return &in->bindings;
}

static void forget_bindings(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    ((input *)self)->bindings.all.count = 0;
}

// A loaded or restarted game has not seen the key go down, and would take it for a new press in every tick.
static void hear_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    if (!((const tn_entity_event *)event)->entity.index) spend_held_controls(&((input *)self)->devices);
}

// Not a need, since a run with no pointer should not load the renderer for it.
static void connect_view(input *in) {
    tn_error error;
    in->render = tn_connect(in->host, TN_RENDER_ID, sizeof(tn_render_api), &error);
    if (!in->render) tn_report(in->host, TN_WARNING, &error);
}

static void poll_devices(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    input *in = self;
    if (in->epoch != in->backend->epoch) {
        in->epoch = in->backend->epoch;
        memset(&in->devices, 0, sizeof in->devices);
    }
    const tn_input_backend_api *api = in->backend->api;
    uint32_t count;
    const tn_input_event *events = api->poll(in->backend->self, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == TN_INPUT_CLOSE) tn_request(in->host, "quit", NULL);
        else take_event(&in->devices, &events[i]);
    }
    if (in->devices.has_pointer && !in->render) connect_view(in);
}

// Each tick, since the world moves under a pointer that is still.
static tn_vec2 pointed_place(const input *in, uint32_t player) {
    if (player != 0 || !in->devices.has_pointer || !in->render) return (tn_vec2){0};
    const tn_view view = tn_render_view((tn_render){in->render});
    return tn_view_to_world(&view, in->devices.pointer);
}

static void set_from_devices(const input *in, const binding_table *table, uint32_t player) {
    const seat *s = &in->devices.seats[player];
    for (const binding *b = table->all.items; b < table->all.items + table->all.count; b++) {
        const tn_vec2 value = b->kind == KIND_POINTER ? pointed_place(in, player) : bound_value(s, b);
        if (tn_is_down(value)) tn_set_action(in->host, player, b->name, value);
    }
}

static void set_actions(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    input *in = self;
    const binding_table *table = current_bindings(in);
    sample_devices(&in->devices);
    for (uint32_t player = 0; player <= in->devices.last_seat; player++) {
        if (tn_player_scene(in->host, player).index) set_from_devices(in, table, player);
    }
    for (uint32_t i = 0; i < in->holds.count; i++) {
        const hold *h = &in->holds.items[i];
        if (is_action(table, h->action)) tn_set_action(in->host, h->player, h->action, h->value);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((input *)self)->host = host;
    return true;
}

static void destroy(void *self) {
    input *in = self;
    free(in->bindings.all.items);
    free(in->holds.items);
}

static const tn_need needs[] = {
    {TN_INPUT_BACKEND_ID, sizeof(tn_input_backend_api), offsetof(input, backend)},
    {0},
};

static const tn_system systems[] = {
    {.name = "poll-devices", .phase = TN_PHASE_POLL, .run = poll_devices},
    {.name = "set-actions", .phase = TN_PHASE_INPUT, .run = set_actions},
    {0},
};

static const tn_listener listeners[] = {{"reloaded", forget_bindings}, {"restored", hear_restored}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input",
    .doc = "Named actions from the keyboard, the mouse and gamepads.",
    .flags = TN_MODULE_WINDOWED,
    .self_size = sizeof(input),
    .needs = needs,
    .systems = systems,
    .listeners = listeners,
    .functions = input_functions,
    .file_types = input_file_types,
    .create = create,
    .destroy = destroy,
};
