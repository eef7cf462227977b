// The engine: all of the core's state, and its life from the command line to the last frame.
#pragma once

#include "host/calls.h"
#include "host/events.h"
#include "host/options.h"
#include "host/systems.h"
#include "packages/shelf.h"
#include "platform/jobs.h"
#include "world/entities.h"
#include "world/scenes.h"
#include "world/snapshot.h"

struct engine {
    tn_game game; // What modules see.
    options options;
    tn_name home; // The folder that holds the installed modules/.
    name_table names;
    job_pool *jobs;
    struct task *task;
    tn_arena spare; // Scratch memory, kept so that steady use allocates nothing.

    module_set modules;
    schedule systems;
    event_queue events;
    request_queue requests;

    shelf shelf;
    catalog *content;         // NULL until the game has loaded.
    const manifest *manifest; // The game's.
    uint64_t revisions;       // Handed out to assets so far.

    component_table components;
    world world;
    change_queue changes;
    TN_ARRAY(tn_scene) awake; // In the tick in hand.
    uint32_t misfits;         // Fields that the latest load or reload could not keep.

    problem_list problems;              // The content's, then those that modules have reported.
    TN_ARRAY(const module *) reporters; // Of the latter.

    bool in_tick;
    bool rebuilding; // The content or the world is half made, so modules must not be asked to look at it.
    bool checking;   // Problems are the result, and so are not logged.
    bool quit, failed, ending;
};

extern const tn_host host_table;
extern const tn_module core_module;

engine *engine_create(const char *home);
void engine_destroy(engine *e);

// Loads the packages. Returns whether the game can run; either way `problems` says what is wrong.
bool engine_load(engine *e);

// The same with no window and no log, after which the modules try what the files name.
void engine_check(engine *e);

// Begins the game, and calls the flags that are for the start or for the end.
bool engine_begin(engine *e, tn_error *error);
bool engine_finish(engine *e);

tn_name engine_start_scene(engine *e);
void engine_set_mode(engine *e, uint32_t mode, bool on);

// In loop.c.
void engine_run(engine *e);
void engine_advance(engine *e, uint64_t ticks);
void engine_poll(engine *e);
void engine_present(engine *e);

// In task.c, as tn_start_task and tn_await_task.
void task_start(engine *e, tn_task *work, void *context, bool with_snapshot);
void task_await(engine *e);

// In log.c.
TN_PRINTF(3) void engine_log(engine *e, tn_severity severity, const char *format, ...);
void engine_log_error(engine *e, const tn_error *error);
void engine_report(engine *e, const module *reporter, tn_severity severity, const tn_error *error);
void engine_withdraw(engine *e, const module *reporter, tn_name about); // NULL: about any file.
void engine_set_content_problems(engine *e, problem_list *problems);    // Takes the list over.
