// Writes what the engine calls, in order, into the "trace" of each entity that has one.
#include <tenon/module.h>

typedef struct trace {
    char *text;
    bool vanishes, echoes;
} trace;

typedef struct tracer {
    const tn_host *host;
    tn_component trace;
} tracer;

static const tn_field ping_fields[] = {{TN_FIELD(tn_entity_event, entity, TN_ENTITY)}, {0}};
static const tn_schema events[] = {{.name = "ping", TN_STRUCT(tn_entity_event, ping_fields)}, {0}};

static void note(trace *t, const char *word) {
    char text[256];
    snprintf(text, sizeof text, "%s%s ", tn_text(t->text), word);
    tn_set_text(&t->text, text);
}

static void note_all(const tn_batch *batch, const char *word) {
    for (uint32_t i = 0; i < batch->count; i++) note((trace *)batch->columns[0] + i, word);
}

static void think(void *self, const tn_batch *batch, double dt) {
    const tracer *t = self;
    (void)dt;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (((const trace *)batch->columns[0])[i].vanishes) tn_remove(t->host, &batch->entities[i], 1);
        tn_emit(t->host, events, &(tn_entity_event){batch->entities[i]}, 1);
    }
    note_all(batch, "think");
}

static void first(void *self, const tn_batch *batch, double dt) {
    (void)self, (void)dt, note_all(batch, "first");
}
static void alpha(void *self, const tn_batch *batch, double dt) {
    (void)self, (void)dt, note_all(batch, "alpha");
}
static void omega(void *self, const tn_batch *batch, double dt) {
    (void)self, (void)dt, note_all(batch, "omega");
}

static void hear(void *self, const tn_schema *schema, const void *event) {
    const tracer *t = self;
    trace *heard = tn_get(t->host, ((const tn_entity_event *)event)->entity, t->trace);
    if (heard && heard->echoes) tn_emit(t->host, schema, event, 1);
    else if (heard) note(heard, "ping");
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(tracer *)self = (tracer){host, tn_component_named(host, "trace")};
    return true;
}

static const tn_field trace_fields[] = {
    {TN_FIELD(trace, text, TN_STRING)},
    {TN_FIELD(trace, vanishes, TN_BOOL)},
    {TN_FIELD(trace, echoes, TN_BOOL)},
    {0},
};

static const tn_system systems[] = {
    {.name = "omega", .phase = TN_PHASE_REACT, .components = {"trace"}, .each = omega},
    {.name = "alpha", .phase = TN_PHASE_REACT, .components = {"trace"}, .each = alpha},
    {.name = "zero", .phase = TN_PHASE_REACT, .order = -1, .components = {"trace"}, .each = first},
    {.name = "think", .phase = TN_PHASE_THINK, .components = {"trace"}, .each = think},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "tracer",
    .self_size = sizeof(tracer),
    .components = (const tn_schema[]){{.name = "trace", TN_STRUCT(trace, trace_fields)}, {0}},
    .events = events,
    .systems = systems,
    .listeners = (const tn_listener[]){{"ping", hear}, {0}},
    .create = create,
};
