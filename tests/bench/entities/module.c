// "position" and "velocity", with nothing else in them, as an outside module would declare them.
#include "drift.h"

#include <tenon/module.h>

typedef struct vector {
    tn_vec2 value;
} vector;

static const tn_field vector_fields[] = {{TN_FIELD(vector, value, TN_VEC2)}, {0}};

static void drift_batch(void *self, const tn_batch *batch, double dt) {
    (void)self;
    drift(batch->columns[0], batch->columns[1], batch->count, dt);
}

static const tn_schema components[] = {
    {.name = "position", TN_STRUCT(vector, vector_fields)},
    {.name = "velocity", TN_STRUCT(vector, vector_fields)},
    {0},
};

static const tn_system systems[] = {
    {.name = "drift", .phase = TN_PHASE_MOVE, .components = {"position", "velocity"}, .each = drift_batch},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "drift",
    .components = components,
    .systems = systems,
};
