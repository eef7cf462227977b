// The smallest useful module. With it, `"spinner": { "speed": 45 }` makes any character or prop turn.
#include <tenon/module.h>
#include <tenon/transform.h>

typedef struct spinner {
    double speed;
} spinner;

static const tn_field spinner_fields[] = {
    {TN_FIELD(spinner, speed, TN_FLOAT), .doc = "Degrees a second, clockwise."},
    {0},
};

static void turn(void *self, const tn_batch *batch, double dt) {
    (void)self;
    const spinner *spinners = batch->columns[0];
    tn_transform *transforms = batch->columns[1];
    for (uint32_t i = 0; i < batch->count; i++) transforms[i].rotation += spinners[i].speed * dt;
}

static const tn_schema components[] = {
    {.name = "spinner", TN_STRUCT(spinner, spinner_fields), .defaults = &(const spinner){.speed = 90}},
    {0},
};

static const tn_system systems[] = {
    {.name = "turn", .phase = TN_PHASE_MOVE, .components = {"spinner", "transform"}, .each = turn},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "spinner",
    .components = components,
    .systems = systems,
};
