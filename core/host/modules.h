// The installed modules: finding them, loading each when it is first wanted, and the slots between them.
#pragma once

#include "host/listing.h"

typedef enum module_state {
    MODULE_LISTED,  // Known from its listing alone.
    MODULE_LOADING, // Its needs are being met.
    MODULE_CREATED,
    MODULE_STARTED,
} module_state;

typedef struct module {
    tn_host host; // First, so that a host leads to its module.
    engine *engine;
    listing listing;
    tn_name path;
    module_state state;
    bool greeted; // It has heard "reloaded".
    void *library;
    tn_module entry;
    void *self;
} module;

typedef struct service_slot {
    tn_slot public;
    tn_name id;
    module *provider;
    uint32_t needed; // The largest size that a caller has asked for.
} service_slot;

typedef struct file_claim {
    module *module;
    const claim *claim;
} file_claim;

typedef struct backend_choice {
    tn_name service, backend;
} backend_choice;

typedef TN_ARRAY(module *) module_list;

typedef struct module_set {
    module_list all;     // By name. The core's own functions are a module among them.
    module_list started; // Each after those that it needs.
    TN_ARRAY(service_slot *) slots;
    TN_ARRAY(backend_choice) choices; // By --use or `use`.
} module_set;

// In discovery.c. Lists the modules in a folder; a name that is listed already keeps its module.
void modules_discover(engine *e, const char *folder);
module *modules_add(engine *e, listing l, const char *path);
bool modules_write_index(engine *e, const char *folder, tn_error *error);

module *modules_named(const engine *e, const char *name);
module *modules_with_component(const engine *e, const char *name);
file_claim modules_claim(const engine *e, const char *path);

// Adds to a text_list the endings of a kind's files that are not JSON, or with no kind the folders for JSON.
void modules_list_claims(const engine *e, const char *kind, char *list, size_t size);

// Each of these loads a module if need be, which fails inside a tick.
bool module_load(module *m, tn_error *error);
bool modules_load_named(engine *e, const char *name, tn_error *error);
bool modules_load_windowed(engine *e, tn_error *error); // None in a headless run.
bool modules_load_component(engine *e, const char *name, tn_error *error);
const tn_file_type *modules_file_type(file_claim wanted, tn_error *error);

// The steps of module_load, which a swap takes apart.
bool module_create(module *m, tn_error *error);
bool module_start(module *m, tn_error *error);
void module_stop(module *m);
void module_destroy(module *m);

// Tells the modules that came late that there are packages.
void modules_greet(engine *e);

void modules_stop_all(engine *e);
void modules_free(engine *e);

// In services.c.
const tn_slot *services_connect(engine *e, const char *id, uint32_t size, tn_error *error); // As tn_connect.
bool services_borrow(engine *e, const char *id, const char *backend, uint32_t size, tn_slot *borrowed,
                     tn_error *error); // As tn_borrow.
module *services_backend(const engine *e, const char *service, const char *backend, tn_error *error);
module *services_reader(engine *e, file_claim wanted); // Of backends that make one claim, the preferred.
bool services_next(const engine *e, uint32_t *cursor, tn_backend *backend); // As tn_next_backend.
void services_offer(module *m);                                             // Fills its slots.
bool services_choose(engine *e, const char *service, const char *backend, tn_error *error); // For later.
bool services_swap(engine *e, const char *service, const char *backend, tn_error *error);   // Now.
