// An input backend whose devices are the console: `report TYPE CONTROL PAD X Y` makes one event.
#include <tenon/input_backend.h>

typedef struct fake {
    tn_input_event events[256];
    uint32_t count;
} fake;

typedef struct report {
    int64_t type, control, pad;
    double x, y;
} report;

static bool add_report(void *self, const tn_invocation *call) {
    fake *f = self;
    const report *r = call->arguments;
    if (f->count == TN_COUNT(f->events)) return tn_fail(call->error, TN_ERROR_LIMIT, "too many reports");
    f->events[f->count++] =
        (tn_input_event){(uint16_t)r->type, (uint16_t)r->control, (uint32_t)r->pad, (float)r->x, (float)r->y};
    return true;
}

static const tn_input_event *poll_devices(void *self, uint32_t *count) {
    fake *f = self;
    *count = f->count;
    f->count = 0;
    return f->events;
}

static const tn_field report_fields[] = {
    {TN_FIELD(report, type, TN_INT)}, {TN_FIELD(report, control, TN_INT)}, {TN_FIELD(report, pad, TN_INT)},
    {TN_FIELD(report, x, TN_FLOAT)},  {TN_FIELD(report, y, TN_FLOAT)},     {0},
};

static const tn_function functions[] = {
    {.name = "report",
     .flags = TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(report, report_fields)},
     .run = add_report},
    {0},
};

static const tn_input_backend_api api = {.size = sizeof api, .poll = poll_devices};

// Twice the manifest's default, as if the player had enlarged it.
static tn_window_size pixel_size(void *self) {
    (void)self;
    return (tn_window_size){2560, 1440};
}

// A headless run asks nothing else of its window.
static const tn_window_api window_api = {.size = sizeof window_api, .pixel_size = pixel_size};

static const tn_offer offers[] = {{TN_INPUT_BACKEND_ID, &api}, {TN_WINDOW_ID, &window_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,          .name = "input-fake",      .service = "input",
    .backend = "fake",      .self_size = sizeof(fake), .offers = offers,
    .functions = functions,
};
