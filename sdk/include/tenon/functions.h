// Functions that a module offers to people: described once, and called from scripts, the console and the
// command line. The engine checks the arguments and converts them to a struct, and the results back.
#pragma once

#include <tenon/schema.h>

enum {
    TN_FOR_SCRIPTS = 1 << 0,
    TN_FOR_CONSOLE = 1 << 1,
    TN_FLAG_AT_START = 1 << 2, // `--name ARGUMENT` calls it before the first tick.
    TN_FLAG_AT_END = 1 << 3,   // `--name ARGUMENT` calls it after the last. With both, it is called twice.
    TN_RECORDED = 1 << 4,      // Changes the simulation, so a recording keeps the requests that call it.
    TN_BETWEEN_TICKS = 1 << 5, // Called inside a tick, it becomes a request and gives no results.
};

typedef struct tn_invocation {
    const void *arguments;
    void *results;      // Zeroed. It owns nothing: point it at the arena, or at what outlasts the call.
    tn_context context; // From the console: no package, and the scene of player 0.
    tn_arena *arena;
    tn_error *error;
} tn_invocation;

// Two functions may share a name if they are not for the same callers.
struct tn_function {
    const char *name;
    const char *doc;
    uint64_t flags;
    tn_schema arguments; // In the order in which callers give them, the TN_REQUIRED ones first.
    tn_schema results;
    bool (*run)(void *self, const tn_invocation *call);
};

// `caller` is one of the first four flags. Loads the function's module if no tick is running.
// The result is valid until the next "reloaded" event.
static inline const tn_function *tn_find_function(const tn_host *host, const char *name, uint32_t caller,
                                                  tn_error *error) {
    return host->find_function(host, name, caller, error);
}

// `arguments` is an array, in which null stands for the default. Returns the results as an object.
static inline const tn_value *tn_call(const tn_host *host, const tn_function *function,
                                      const tn_value *arguments, tn_context context, tn_arena *arena,
                                      tn_error *error) {
    return host->call(host, function, arguments, context, arena, error);
}

// Queues a console line, such as "use render soft", to be carried out before the next tick begins.
// With no `reply`, a failure is shown to the player.
static inline void tn_request(const tn_host *host, const char *line, tn_reply *reply) {
    host->request(host, line, reply);
}
