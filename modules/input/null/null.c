// The input backend for runs with no display: a window that shows nothing, and no devices.
#include <tenon/input_backend.h>

typedef struct null_input {
    const tn_game *game;
} null_input;

static tn_window_size pixel_size(void *self) {
    const tn_vec2 size = ((const null_input *)self)->game->window_size;
    return (tn_window_size){(uint32_t)size.x, (uint32_t)size.y};
}

static void show_pixels(void *self, const tn_bitmap *frame) { (void)self, (void)frame; }

static bool bind_gl(void *self) {
    (void)self;
    return false;
}

static void show_gl(void *self) { (void)self; }

static const tn_input_event *poll_devices(void *self, uint32_t *count) {
    (void)self;
    *count = 0;
    return NULL;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((null_input *)self)->game = host->game;
    return true;
}

static const tn_window_api window_api = {
    .size = sizeof window_api,
    .pixel_size = pixel_size,
    .show_pixels = show_pixels,
    .bind_gl = bind_gl,
    .show_gl = show_gl,
};

static const tn_input_backend_api backend_api = {.size = sizeof backend_api, .poll = poll_devices};

static const tn_offer offers[] = {{TN_WINDOW_ID, &window_api}, {TN_INPUT_BACKEND_ID, &backend_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,     .name = "input-null",        .doc = "No window and no devices.", .service = "input",
    .backend = "null", .flags = TN_MODULE_HEADLESS, .self_size = sizeof(null_input),    .offers = offers,
    .create = create,
};
