// A module is a shared library that exports one constant, `tn_module_entry`, and imports nothing from the
// engine. This is the header to start from; samples/spinner/spinner.c is a whole module.
//
// It is loaded when first wanted: when a package names it, or uses its component or file type; when
// another module needs its interface; or when the console calls its function. Keep state in the world, or
// behind `self` if it can be rebuilt, and never in a static variable.
#pragma once

#include <tenon/content.h>
#include <tenon/engine.h>
#include <tenon/events.h>
#include <tenon/functions.h>
#include <tenon/game.h>
#include <tenon/world.h>

#define TN_ABI_MAJOR 1

typedef enum tn_phase {
    // Each frame, before its ticks.
    TN_PHASE_POLL = 1, // Read devices, make requests.
    // Each tick, also while paused.
    TN_PHASE_INPUT = 2, // Set the players' actions.
    TN_PHASE_MENU = 3,  // Simulation that a pause does not stop.
    // Each tick, for each scene that has a player.
    TN_PHASE_THINK = 4,
    TN_PHASE_MOVE = 5,
    TN_PHASE_COLLIDE = 6,
    TN_PHASE_REACT = 7,
    // Presentation, which reads the world and never writes it.
    TN_PHASE_DRAW = 8,    // For each view of a scene.
    TN_PHASE_PRESENT = 9, // Each frame, after its ticks.
} tn_phase;

// Give `each` or `run`. `dt` is the length of a tick, or outside a tick of a frame, in seconds.
typedef struct tn_system {
    const char *name;
    uint32_t phase; // A tn_phase.
    int32_t order;  // Within a phase, lower goes first; then by name.

    const char *components[TN_MAX_TERMS]; // Their modules are loaded too.
    void (*each)(void *self, const tn_batch *batch, double dt);

    void (*run)(void *self, tn_scene scene, double dt); // The scene is zero in a phase that has none.
} tn_system;

// An interface is a struct of function pointers that begins with its own size as a uint32_t. Its id ends
// in its major version, as in "tn.audio/1". Within one id it only grows, at the end.
typedef struct tn_offer {
    const char *id;
    const void *api;
} tn_offer;

// The engine owns one slot for each interface, and a swap rewrites it. Hold the slot, never its members.
struct tn_slot {
    const void *api;
    void *self;
    uint64_t epoch; // Rises whenever the provider starts afresh, and so has forgotten what it was given.
};

// Met before `create`, or the module is refused.
typedef struct tn_need {
    const char *id;
    uint32_t size;   // Of the interface, as far as this module calls it.
    uint32_t offset; // Of a `const tn_slot *` in `self`, which the engine fills in.
} tn_need;

// For an interface that is seldom wanted, and so is no need. Loads its provider if no tick is running.
static inline const tn_slot *tn_connect(const tn_host *host, const char *id, uint32_t size, tn_error *error) {
    return host->connect(host, id, size, error);
}

// The interface as the backend of this name offers it, which is loaded beside the one in use. With no name,
// as it is offered now: nothing is loaded for it. Good until the next request or frame.
static inline bool tn_borrow(const tn_host *host, const char *id, const char *backend, uint32_t size,
                             tn_slot *borrowed, tn_error *error) {
    return host->borrow(host, id, backend, size, borrowed, error);
}

struct tn_backend {
    tn_name service, name;
    bool in_use; // None is, of a service that the game has not needed.
};

// Walks the installed backends in the order of their modules' names, and loads none. `*cursor` starts at
// zero.
static inline bool tn_next_backend(const tn_host *host, uint32_t *cursor, tn_backend *backend) {
    return host->next_backend(host, cursor, backend);
}

enum {
    TN_MODULE_WINDOWED = 1 << 0, // Loaded in every run that has a window.
    TN_MODULE_HEADLESS = 1 << 1, // The backend for runs with no window and no sound device.
    TN_MODULE_FALLBACK = 1 << 2, // The backend to go on with when the chosen one will not start.
    TN_MODULE_DEFAULT = 1 << 3,  // The backend for when none is named.
};

// Everything but `name` is optional. Arrays end with {0}, and their elements' layouts are frozen.
typedef struct tn_module {
    uint32_t abi_major, size; // TN_MODULE_ABI. These two never move.
    const char *name;
    const char *version;
    const char *doc;
    const char *service, *backend; // For a backend: what `use SERVICE BACKEND` calls it.
    uint32_t flags;
    uint32_t self_size; // The engine gives the module this many zeroed bytes as `self`.

    const tn_offer *offers;
    const tn_need *needs;
    const tn_schema *components;
    const tn_schema *events;
    const tn_system *systems;
    const tn_listener *listeners;
    const tn_function *functions;
    const tn_file_type *file_types;

    // `create` takes no device and starts no thread, so that it can run beside the backend it will replace.
    // The world and the assets may not be there yet. After a failure, `stop` or `destroy` is not called.
    bool (*create)(void *self, const tn_host *host, tn_error *error);
    bool (*start)(void *self, tn_error *error); // May be called again after `stop`.
    void (*stop)(void *self);                   // On return, no thread or callback is in the module.
    void (*destroy)(void *self);
} tn_module;

#define TN_MODULE_ABI .abi_major = TN_ABI_MAJOR, .size = sizeof(tn_module)

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern const tn_module tn_module_entry;
#ifdef __cplusplus
}
#endif
