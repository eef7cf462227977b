#include "console.h"

#define NEEDED(member, type) TN_FIELD(arguments, member, type), .flags = TN_REQUIRED
#define RESULT(key, member, field_type) \
    .name = (key), .type = (field_type), .offset = offsetof(results, member)

static const tn_field entity_arguments[] = {{NEEDED(entity, TN_ENTITY)}, {0}};
static const tn_field dump_arguments[] = {{TN_FIELD(arguments, scene, TN_REF), .kind = "scene"}, {0}};
static const tn_field file_arguments[] = {{NEEDED(file, TN_STRING)}, {0}};

static const tn_field get_arguments[] = {
    {NEEDED(entity, TN_ENTITY)},
    {NEEDED(component, TN_NAME)},
    {NEEDED(field, TN_STRING)},
    {0},
};

static const tn_field set_arguments[] = {
    {NEEDED(entity, TN_ENTITY)},
    {NEEDED(component, TN_NAME)},
    {NEEDED(field, TN_STRING)},
    {NEEDED(value, TN_ANY)},
    {0},
};

static const tn_field spawn_arguments[] = {
    {NEEDED(definition, TN_REF), .kind = "definition"},
    {TN_FIELD(arguments, name, TN_STRING)},
    {.name = "overrides", .type = TN_ANY, .offset = offsetof(arguments, value)},
    {0},
};

static const tn_field get_results[] = {{RESULT("value", value, TN_ANY)}, {0}};
static const tn_field spawn_results[] = {{RESULT("entity", entity, TN_ENTITY)}, {0}};
static const tn_field hash_results[] = {{RESULT("hash", text, TN_STRING)}, {0}};
static const tn_field mods_results[] = {{RESULT("mods", value, TN_ANY)}, {0}};

static const tn_field dump_results[] = {
    {RESULT("tick", tick, TN_INT)},
    {RESULT("scene", scene, TN_REF)},
    {RESULT("entities", value, TN_ANY)},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "get",
        .doc = "Reads a field.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, get_arguments)},
        .results = {TN_STRUCT(results, get_results)},
        .run = get_field,
    },
    {
        .name = "set",
        .doc = "Writes a field.",
        .flags = TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, set_arguments)},
        .run = set_field,
    },
    {
        .name = "spawn",
        .doc = "Adds a character or a prop to the scene.",
        .flags = TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, spawn_arguments)},
        .results = {TN_STRUCT(results, spawn_results)},
        .run = spawn_entity,
    },
    {
        .name = "remove",
        .doc = "Removes an entity.",
        .flags = TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, entity_arguments)},
        .run = remove_entity,
    },
    {
        .name = "reset",
        .doc = "Puts an entity back as it is defined.",
        .flags = TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, entity_arguments)},
        .run = reset_entity,
    },
    {
        .name = "dump",
        .doc = "Shows every entity of a scene. By default, player 0's.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, dump_arguments)},
        .results = {TN_STRUCT(results, dump_results)},
        .run = dump_scene,
    },
    {
        .name = "hash",
        .doc = "Sums up the simulation's whole state.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(results, hash_results)},
        .run = hash_game,
    },
    {
        .name = "mods",
        .doc = "Lists the mods in load order, and why any is left out.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(results, mods_results)},
        .run = list_mods,
    },
    {
        .name = "dump",
        .doc = "At the end, writes the scene's entities as JSON.",
        .flags = TN_FLAG_AT_END,
        .arguments = {TN_STRUCT(arguments, file_arguments)},
        .run = dump_to_file,
    },
    {
        .name = "console",
        .doc = "Runs no tick unasked, and obeys standard input.",
        .flags = TN_FLAG_AT_START,
        .run = listen_to_input,
    },
    {0},
};

static const tn_system systems[] = {{.name = "console", .phase = TN_PHASE_POLL, .run = read_input}, {0}};

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((console *)self)->host = host;
    return true;
}

static void destroy(void *self) { free(((console *)self)->input.items); }

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "console",
    .doc = "Commands that read and change the world, and --console.",
    .self_size = sizeof(console),
    .systems = systems,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
