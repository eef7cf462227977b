// The conformance kit: for each service, the rules that every backend must keep, tried through the backend's
// own interface. It is a module, so `conform SERVICE` in any game's console tries the backend in use.
#pragma once

#include <tenon/module.h>

// One rule being tried.
typedef struct trial {
    const tn_host *host;
    const tn_slot *backend; // NULL for a suite that names no interface.
    tn_arena *arena;
    const char *failure; // The first.
    void *fixture;       // What the suite's `surround` has made ready.
} trial;

typedef struct rule {
    const char *says;
    void (*attempt)(trial *t);
} rule;

typedef struct suite {
    const char *service;
    const char *interface;
    uint32_t interface_size;
    const rule *rules;                         // Ends with {0}.
    void (*surround)(trial *t, const rule *r); // Optional: sets up, attempts the rule, and clears up.
} suite;

extern const suite audio_suite;
extern const suite input_suite;

// Returns `holds`. The words say what was found instead.
TN_PRINTF(3) bool expect(trial *t, bool holds, const char *format, ...);

// From 0 up to 1, and the same for each run of a rule that starts from the same `*seed`.
double chance(uint64_t *seed);

extern const suite dialog_suite;
extern const suite collision_suite;
extern const suite render_suite;
extern const suite save_suite;
