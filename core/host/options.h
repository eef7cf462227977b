// The command line of `run` and `check`. Flags other than the core's own are modules' functions.
#pragma once

#include "host/modules.h"

typedef TN_ARRAY(const char *) string_list;

typedef struct flag_call {
    tn_name name;
    const char *argument;
    bool at_end;
} flag_call;

// Its text belongs to argv.
typedef struct options {
    const char *game;
    string_list mod_folders;
    const char *scene;
    uint64_t seed;
    uint64_t ticks;
    uint64_t threads;
    bool has_ticks;
    bool json;
    bool help;
    TN_ARRAY(flag_call) calls;
} options;

// `argv` starts with the subcommand. Also finds the modules, since --modules says where and they have flags.
bool options_read(engine *e, int argc, char *const *argv, tn_error *error);
void options_print_flags(const engine *e, FILE *out);
void options_free(options *o);
