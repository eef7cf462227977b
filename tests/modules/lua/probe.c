// A module that knows nothing of Lua, with a field of each type, a function and an event.
#include <tenon/module.h>

typedef struct stop {
    tn_vec2 at;
    int64_t wait;
} stop;

typedef struct probe {
    bool on;
    int64_t count;
    double level;
    tn_vec2 spot;
    tn_vec3 reach;
    tn_color tint;
    uint32_t mood;
    char *label;
    tn_name file;
    tn_entity target;
    tn_list numbers, route;
    tn_map prices;
    stop home;
    tn_value *extra;
} probe;

static const tn_field stop_fields[] = {{TN_FIELD(stop, at, TN_VEC2)}, {TN_FIELD(stop, wait, TN_INT)}, {0}};
static const tn_schema stop_schema = {"stop", TN_STRUCT(stop, stop_fields),
                                      .defaults = &(const stop){.wait = 3}};

static const tn_field probe_fields[] = {
    {TN_FIELD(probe, on, TN_BOOL)},
    {TN_FIELD(probe, count, TN_INT), .flags = TN_MIN},
    {TN_FIELD(probe, level, TN_FLOAT), .flags = TN_MAX, .max = 10},
    {TN_FIELD(probe, spot, TN_VEC2), .flags = TN_MAX, .max = 100},
    {TN_FIELD(probe, reach, TN_VEC3)},
    {TN_FIELD(probe, tint, TN_COLOR)},
    {TN_FIELD(probe, mood, TN_ENUM), .choices = (const char *const[]){"calm", "cross", NULL}},
    {TN_FIELD(probe, label, TN_STRING)},
    {TN_FIELD(probe, file, TN_REF), .kind = "script"},
    {TN_FIELD(probe, target, TN_ENTITY)},
    {TN_FIELD(probe, numbers, TN_LIST), .element = &(const tn_field){.type = TN_INT}},
    {TN_FIELD(probe, route, TN_LIST),
     .element = &(const tn_field){.type = TN_RECORD, .schema = &stop_schema}},
    {TN_FIELD(probe, prices, TN_MAP), .element = &(const tn_field){.type = TN_STRING}},
    {TN_FIELD(probe, home, TN_RECORD), .schema = &stop_schema},
    {TN_FIELD(probe, extra, TN_ANY)},
    {0},
};

typedef struct gift {
    tn_entity giver, taker;
    tn_vec2 size;
} gift;

static const tn_field gift_fields[] = {
    {TN_FIELD(gift, giver, TN_ENTITY)},
    {TN_FIELD(gift, taker, TN_ENTITY)},
    {TN_FIELD(gift, size, TN_VEC2)},
    {0},
};

static const tn_schema events[] = {{"gift", TN_STRUCT(gift, gift_fields)}, {0}};

// Emits a gift from the caller, and answers with the same.
static bool give(void *self, const tn_invocation *call) {
    gift *given = call->results;
    *given = *(const gift *)call->arguments;
    if (!given->giver.index) given->giver = call->context.entity;
    if (given->size.x < 0) return tn_fail(call->error, TN_ERROR_DATA, "a gift cannot be that small");
    tn_emit(*(const tn_host **)self, &events[0], given, 1);
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(const tn_host **)self = host;
    return true;
}

static const tn_function functions[] = {
    {.name = "give",
     .flags = TN_FOR_SCRIPTS,
     .arguments = {TN_STRUCT(gift, gift_fields)},
     .results = {TN_STRUCT(gift, gift_fields)},
     .run = give},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "lua-probe",
    .self_size = sizeof(const tn_host *),
    .components = (const tn_schema[]){{"probe", TN_STRUCT(probe, probe_fields)}, {0}},
    .events = events,
    .functions = functions,
    .create = create,
};
