// The console's commands for looking at the world and changing it, and --console, which reads commands
// from standard input. The engine does the parsing, for these and for every other module's.
#pragma once

#include <tenon/module.h>

typedef struct console {
    const tn_host *host;
    bool listening;
    bool at_end; // Of standard input.
    TN_ARRAY(char) input;
} console;

// What the commands take, each naming the members that it needs.
typedef struct arguments {
    tn_entity entity;
    tn_name component, definition, scene;
    char *field, *name, *file;
    tn_value *value;
} arguments;

typedef struct results {
    tn_value *value;
    tn_entity entity;
    tn_name scene;
    int64_t tick;
    const char *text;
} results;

bool get_field(void *self, const tn_invocation *call);
bool set_field(void *self, const tn_invocation *call);
bool spawn_entity(void *self, const tn_invocation *call);
bool remove_entity(void *self, const tn_invocation *call);
bool reset_entity(void *self, const tn_invocation *call);
bool dump_scene(void *self, const tn_invocation *call);
bool dump_to_file(void *self, const tn_invocation *call);
bool hash_game(void *self, const tn_invocation *call);
bool list_mods(void *self, const tn_invocation *call);

bool listen_to_input(void *self, const tn_invocation *call);
void read_input(void *self, tn_scene scene, double dt);
