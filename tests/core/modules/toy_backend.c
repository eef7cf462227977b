// Built with a NAME, and with a FLAW: designators that overwrite parts of a sound description.
#include "toy.h"

#ifndef NAME
#define NAME "plain"
#define FLAW
#endif

typedef struct backend {
    bool running;
} backend;

static const char *name(void *self) { return ((const backend *)self)->running ? NAME : "stopped"; }
static void stop(void *self) { ((backend *)self)->running = false; }

static bool start(void *self, tn_error *error) {
    (void)error;
    return ((backend *)self)->running = true;
}

__attribute__((unused)) static bool fail_to_start(void *self, tn_error *error) {
    (void)self;
    return tn_fail(error, TN_ERROR_SYSTEM, "no toy is plugged in");
}

static const toy_api api = {sizeof api, name};

// clang-format off
const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "toy-" NAME,
    .service = "toy",
    .backend = NAME,
    .self_size = sizeof(backend),
    .offers = (const tn_offer[]){{TOY_ID, &api}, {0}},
    .start = start,
    .stop = stop,
    FLAW
};
// clang-format on
