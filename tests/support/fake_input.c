// An input backend whose devices are the console; hands.h works it.
//
// `report TYPE CONTROL ID X Y FLAGS TEXT` makes one event, and `asked` tells what the service has asked for.
#include <tenon/input_backend.h>

typedef struct asked {
    bool captured, typing;
    int64_t pad;
    double strength, seconds;
} asked;

typedef struct fake {
    const tn_host *host;
    tn_input_event events[256];
    uint32_t count;
    asked asked;
} fake;

typedef struct report {
    int64_t type, control, id, flags;
    double x, y;
    tn_name text;
} report;

static bool add_report(void *self, const tn_invocation *call) {
    fake *f = self;
    const report *r = call->arguments;
    if (f->count == TN_COUNT(f->events)) return tn_fail(call->error, TN_ERROR_LIMIT, "too many reports");
    f->events[f->count++] = (tn_input_event){
        (uint16_t)r->type, (uint16_t)r->control,       (uint32_t)r->id, (float)r->x, (float)r->y,
        r->text,           .flags = (uint32_t)r->flags};
    return true;
}

static bool tell_asked(void *self, const tn_invocation *call) {
    *(asked *)call->results = ((fake *)self)->asked;
    return true;
}

static const tn_input_event *poll_devices(void *self, uint32_t *count) {
    fake *f = self;
    *count = f->count;
    f->count = 0;
    return f->events;
}

static void capture_mouse(void *self, bool captured) { ((fake *)self)->asked.captured = captured; }
static void set_typing(void *self, bool typing) { ((fake *)self)->asked.typing = typing; }

static const char *clipboard(void *self) {
    (void)self;
    return "two\nlines\a\xff\xe3\x81";
}

static void rumble(void *self, uint32_t pad, double low, double high, double seconds) {
    asked *a = &((fake *)self)->asked;
    *a = (asked){a->captured, a->typing, pad, (low + high) / 2, seconds};
}

// Twice what the manifest asks for, as if the player had enlarged it.
static tn_window_size pixel_size(void *self) {
    const tn_vec2 size = ((fake *)self)->host->game->window_size;
    return (tn_window_size){(uint32_t)size.x * 2, (uint32_t)size.y * 2};
}

static bool bind_gl(void *self) {
    (void)self;
    return false;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((fake *)self)->host = host;
    return true;
}

static const tn_field report_fields[] = {
    {TN_FIELD(report, type, TN_INT)},  {TN_FIELD(report, control, TN_INT)},
    {TN_FIELD(report, id, TN_INT)},    {TN_FIELD(report, x, TN_FLOAT)},
    {TN_FIELD(report, y, TN_FLOAT)},   {TN_FIELD(report, flags, TN_INT)},
    {TN_FIELD(report, text, TN_NAME)}, {0},
};

static const tn_field asked_fields[] = {
    {TN_FIELD(asked, captured, TN_BOOL)}, {TN_FIELD(asked, typing, TN_BOOL)},
    {TN_FIELD(asked, pad, TN_INT)},       {TN_FIELD(asked, strength, TN_FLOAT)},
    {TN_FIELD(asked, seconds, TN_FLOAT)}, {0},
};

static const tn_function functions[] = {
    {"report", .flags = TN_FOR_CONSOLE, .arguments = {TN_STRUCT(report, report_fields)}, .run = add_report},
    {"asked", .flags = TN_FOR_CONSOLE, .results = {TN_STRUCT(asked, asked_fields)}, .run = tell_asked},
    {0},
};

static const tn_input_backend_api api = {
    .size = sizeof api,
    .poll = poll_devices,
    .capture_mouse = capture_mouse,
    .set_typing = set_typing,
    .clipboard = clipboard,
    .rumble = rumble,
};

static void show_pixels(void *self, const tn_bitmap *frame) { (void)self, (void)frame; }

// A run that is drawn in software asks nothing else of its window.
static const tn_window_api window_api = {
    .size = sizeof window_api, .pixel_size = pixel_size, .show_pixels = show_pixels, .bind_gl = bind_gl};

static const tn_offer offers[] = {{TN_INPUT_BACKEND_ID, &api}, {TN_WINDOW_ID, &window_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,          .name = "input-fake",      .service = "input",
    .backend = "fake",      .self_size = sizeof(fake), .offers = offers,
    .functions = functions, .create = create,
};
