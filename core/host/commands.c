// The core's own functions: those that run or replace the engine's parts, and so cannot be a module's.
#include "host/engine.h"

typedef struct count_argument {
    int64_t ticks;
} count_argument;

typedef struct tick_result {
    int64_t tick;
} tick_result;

typedef struct problems_result {
    tn_value *problems;
} problems_result;

typedef struct pause_state {
    bool paused;
} pause_state;

static bool step(void *self, const tn_invocation *call) {
    engine *e = self;
    shelf_refresh(e, WHEN_SEEN);
    engine_advance(e, (uint64_t)((const count_argument *)call->arguments)->ticks);
    *(tick_result *)call->results = (tick_result){(int64_t)e->game.tick};
    return true;
}

static bool problems(void *self, const tn_invocation *call) {
    tn_value *encoded = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    *encoded = problems_encode(&((const engine *)self)->problems, call->arena);
    *(problems_result *)call->results = (problems_result){encoded};
    return true;
}

static bool reload(void *self, const tn_invocation *call) {
    shelf_refresh(self, EVERYTHING);
    return problems(self, call);
}

static bool use(void *self, const tn_invocation *call) {
    const backend_choice *choice = call->arguments;
    return services_swap(self, tn_text(choice->service), tn_text(choice->backend), call->error);
}

static bool set_paused(void *self, const tn_invocation *call) {
    engine_set_mode(self, TN_MODE_PAUSED, ((const pause_state *)call->arguments)->paused);
    return true;
}

static bool is_paused(void *self, const tn_invocation *call) {
    *(pause_state *)call->results = (pause_state){((const engine *)self)->world.progress.paused};
    return true;
}

static bool restart(void *self, const tn_invocation *call) {
    engine *e = self;
    (void)call;
    game_begin(e, engine_start_scene(e), game_random(&e->world));
    return true;
}

static bool quit(void *self, const tn_invocation *call) {
    (void)call;
    ((engine *)self)->quit = true;
    return true;
}

static const tn_field count_fields[] = {{TN_FIELD(count_argument, ticks, TN_INT), .flags = TN_MIN}, {0}};
static const tn_field tick_fields[] = {{TN_FIELD(tick_result, tick, TN_INT)}, {0}};
static const tn_field problems_fields[] = {{TN_FIELD(problems_result, problems, TN_ANY)}, {0}};
static const tn_field pause_fields[] = {{TN_FIELD(pause_state, paused, TN_BOOL)}, {0}};
static const tn_field choice_fields[] = {
    {TN_FIELD(backend_choice, service, TN_NAME), .flags = TN_REQUIRED},
    {TN_FIELD(backend_choice, backend, TN_NAME), .flags = TN_REQUIRED},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "step",
        .doc = "Takes in what the file watcher has seen, then runs ticks.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(count_argument, count_fields), .defaults = &(const count_argument){1}},
        .results = {TN_STRUCT(tick_result, tick_fields)},
        .run = step,
    },
    {
        .name = "reload",
        .doc = "Looks at every package now, without waiting for the watcher.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(problems_result, problems_fields)},
        .run = reload,
    },
    {
        .name = "problems",
        .doc = "Lists all that is wrong just now.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(problems_result, problems_fields)},
        .run = problems,
    },
    {
        .name = "use",
        .doc = "Swaps a service's backend. If the new one fails, the old one stays.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
        .arguments = {TN_STRUCT(backend_choice, choice_fields)},
        .run = use,
    },
    {
        .name = "pause",
        .doc = "Stops the world, or with false lets it go on. Menus and dialog run either way.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_RECORDED,
        .arguments = {TN_STRUCT(pause_state, pause_fields), .defaults = &(const pause_state){true}},
        .run = set_paused,
    },
    {
        .name = "paused",
        .doc = "Whether the world is stopped.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS,
        .results = {TN_STRUCT(pause_state, pause_fields)},
        .run = is_paused,
    },
    {
        .name = "restart",
        .doc = "Begins a new game.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
        .run = restart,
    },
    {
        .name = "quit",
        .doc = "Ends the run.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
        .run = quit,
    },
    {0},
};

const tn_module core_module = {TN_MODULE_ABI, .name = "core", .functions = functions};
