// A module with settings. `knobs` shows its struct, and how many changes it has heard of.
#include <tenon/settings.h>

typedef struct knobs {
    double level;
    tn_name mode;
    tn_map gains;
} knobs;

typedef struct state {
    tn_settings settings;
    knobs now;
    int64_t changes;
} state;

static const tn_field knob_fields[] = {
    {TN_FIELD(knobs, level, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1},
    {TN_FIELD(knobs, mode, TN_NAME)},
    {TN_FIELD(knobs, gains, TN_MAP), .element = &(const tn_field){.type = TN_INT}},
    {0},
};

static const tn_schema schema = {
    .name = "knobs", TN_STRUCT(knobs, knob_fields), .defaults = &(const knobs){.level = 0.5, .mode = "calm"}};

static const tn_field shown_fields[] = {
    {TN_FIELD(state, now, TN_RECORD), .schema = &schema}, {TN_FIELD(state, changes, TN_INT)}, {0}};

static bool show(void *self, const tn_invocation *call) {
    *(state *)call->results = *(const state *)self;
    return true;
}

static void count(void *self, const tn_schema *type, const void *event) {
    (void)type;
    ((state *)self)->changes += strncmp(((const tn_text_event *)event)->text, "knobs", 5) == 0;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)host, (void)error;
    tn_settings_open(((state *)self)->settings, &schema, &((state *)self)->now);
    return true;
}

static void destroy(void *self) { tn_settings_close(((state *)self)->settings, &((state *)self)->now); }

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "knobs",
    .self_size = sizeof(state),
    .needs = (const tn_need[]){TN_NEED_SETTINGS(state, settings), {0}},
    .listeners = (const tn_listener[]){{"setting_changed", count}, {0}},
    .functions = (const tn_function[]){{.name = "knobs",
                                        .flags = TN_FOR_CONSOLE,
                                        .results = {TN_STRUCT(state, shown_fields)},
                                        .run = show},
                                       {0}},
    .create = create,
    .destroy = destroy,
};
