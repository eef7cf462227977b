// Stands in for a menu: `menu_takes WHAT [CONTROL]` has it take that, and claim that control, in each frame.
#include <tenon/input.h>

typedef struct probe {
    tn_input input;
    int64_t what, control;
} probe;

static void act(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    const probe *p = self;
    tn_input_take(p->input, (uint32_t)p->what);
    uint32_t count;
    const tn_input_event *events = tn_input_events(p->input, &count);
    for (uint32_t i = 0; p->control && i < count; i++) {
        if (events[i].control == p->control) tn_input_claim(p->input, &events[i]);
    }
}

static bool set(void *self, const tn_invocation *call) {
    probe *p = self;
    const probe *given = call->arguments;
    *p = (probe){p->input, given->what, given->control};
    return true;
}

static const tn_field fields[] = {{TN_FIELD(probe, what, TN_INT)}, {TN_FIELD(probe, control, TN_INT)}, {0}};

static const tn_function functions[] = {
    {"menu_takes", .flags = TN_FOR_CONSOLE, .arguments = {TN_STRUCT(probe, fields)}, .run = set},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "menu-probe",
    .self_size = sizeof(probe),
    .needs = (const tn_need[]){TN_NEED_INPUT(probe, input), {0}},
    .systems = (const tn_system[]){{.name = "menu-probe", .phase = TN_PHASE_POLL, .run = act}, {0}},
    .functions = functions,
};
