// Runs packages' Lua scripts on their entities. docs/scripts.md says what scripts can do.
#include "runtime.h"

static const tn_field script_fields[] = {
    {TN_FIELD(script_component, file, TN_REF), .kind = "script", .doc = "The Lua file to run."},
    {0},
};

const tn_field script_state_fields[] = {
    {TN_FIELD(script_state, states, TN_MAP), .element = &(const tn_field){.type = TN_ANY},
     .doc = "Each script's `self.state`, by the script's id."},
    {0},
};

static const tn_schema components[] = {
    {.name = "script", .doc = "Runs a script on the entity.", TN_STRUCT(script_component, script_fields)},
    {.name = "script_state",
     .doc = "What the entity's scripts remember.",
     .flags = TN_INTERNAL,
     TN_STRUCT(script_state, script_state_fields)},
    {0},
};

static bool load_script(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    return check_syntax(asset, error);
}

static void on_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    runtime *rt = self;
    refresh_scripts(rt);
    find_carriers(rt);
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(rt->host, "script", &cursor));) {
        load_modules_for(rt->host, asset);
    }
}

// Only its top level can tell whether a file gives callbacks, and finds what it requires.
static void on_checking(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    const tn_checking *named = event;
    if (strcmp(named->kind, "script") == 0) find_script(self, named->id);
}

static void on_capturing(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    flush_instances(self, ((const tn_entity_event *)event)->entity);
}

// A load starts every script afresh, so that it gives the same game here as in a new process.
static void on_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    runtime *rt = self;
    const tn_entity entity = ((const tn_entity_event *)event)->entity;
    forget_entity(rt, entity);
    if (!entity.index) close_packages(rt);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    runtime *rt = self;
    rt->host = host;
    rt->script_state = tn_component_named(host, "script_state");
    return true;
}

static bool start(void *self, tn_error *error) {
    runtime *rt = self;
    return watchdog_start(&rt->dog, error);
}

static void stop(void *self) {
    runtime *rt = self;
    close_packages(rt);
    watchdog_stop(&rt->dog);
}

static void destroy(void *self) {
    runtime *rt = self;
    free_scripts(rt);
    free(rt->carriers.items);
    free(rt->slots.items);
    free(rt->turns.items);
    free(rt->doomed.items);
    free(rt->messages.items);
    tn_arena_free(&rt->mail);
    tn_arena_free(&rt->scratch);
}

static const tn_field letter_fields[] = {
    {TN_FIELD(letter, entity, TN_ENTITY), .flags = TN_REQUIRED, .doc = "Whose scripts hear it."},
    {TN_FIELD(letter, callback, TN_STRING), .flags = TN_REQUIRED, .doc = "The message's name."},
    {TN_FIELD(letter, arguments, TN_ANY), .doc = "An array."},
    {0},
};

static const tn_schema events[] = {{.name = "sent", .flags = TN_INTERNAL, TN_STRUCT(letter, letter_fields)},
                                   {0}};

// As an event, so that what the callback asks for between ticks waits until it has returned.
static bool send_letter(void *self, const tn_invocation *call) {
    enum { MOST_ARGUMENTS = 32 };
    const tn_value *given = ((const letter *)call->arguments)->arguments;
    if (given && (given->type != TN_VALUE_ARRAY || given->count > MOST_ARGUMENTS))
        return tn_fail(call->error, TN_ERROR_DATA, "arguments must be an array of at most %d",
                       MOST_ARGUMENTS);
    tn_emit(((const runtime *)self)->host, events, call->arguments, 1);
    return true;
}

static const tn_function functions[] = {
    {.name = "send",
     .doc = "Sends an entity's scripts a message.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(letter, letter_fields)},
     .run = send_letter},
    {0},
};

static const tn_system systems[] = {
    {.name = "scripts_always", .phase = TN_PHASE_MENU, .run = run_always},
    {.name = "scripts", .phase = TN_PHASE_THINK, .run = run_ticks},
    {0},
};

static const tn_listener listeners[] = {
    {"reloaded", on_reloaded},
    {"checking", on_checking},
    {"capturing", on_capturing},
    {"restored", on_restored},
    {"*", deliver_event},
    {"sent", deliver_letter},
    {0},
};

static const tn_file_type file_types[] = {{.kind = "script", .suffix = ".lua", .load = load_script}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "lua",
    .doc = "Runs packages' Lua scripts, each package in a sandbox.",
    .self_size = sizeof(runtime),
    .components = components,
    .systems = systems,
    .events = events,
    .listeners = listeners,
    .functions = functions,
    .file_types = file_types,
    .create = create,
    .start = start,
    .stop = stop,
    .destroy = destroy,
};
