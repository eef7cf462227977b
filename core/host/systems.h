// Runs the loaded modules' systems, in an order that does not depend on which loaded first.
#pragma once

#include "host/modules.h"

typedef struct scheduled_system {
    const tn_system *system;
    module *module;
    tn_component components[TN_MAX_TERMS];
} scheduled_system;

typedef struct schedule {
    TN_ARRAY(scheduled_system) systems; // By phase.
    bool stale;                         // Modules have come or gone.
    uint32_t depth;                     // Of phases that are running: drawing happens inside presenting.
} schedule;

// Each system runs over all of the scenes before the next begins.
void systems_run(engine *e, tn_phase phase, const tn_scene *scenes, uint32_t count, double dt);
