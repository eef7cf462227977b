// `toy` on the console says which backend answers.
#include "toy.h"

typedef struct front {
    const tn_slot *backend;
} front;

typedef struct answer {
    const char *name;
} answer;

static bool ask(void *self, const tn_invocation *call) {
    const tn_slot *backend = ((const front *)self)->backend;
    *(answer *)call->results = (answer){((const toy_api *)backend->api)->name(backend->self)};
    return true;
}

static const tn_field fields[] = {{TN_FIELD(answer, name, TN_STRING)}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "toy",
    .self_size = sizeof(front),
    .needs = (const tn_need[]){{TOY_ID, sizeof(toy_api), offsetof(front, backend)}, {0}},
    .functions =
        (const tn_function[]){
            {.name = "toy", .flags = TN_FOR_CONSOLE, .results = {TN_STRUCT(answer, fields)}, .run = ask},
            {0},
        },
};
