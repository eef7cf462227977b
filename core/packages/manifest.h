// mod.json.
#pragma once

#include "data/record.h"

typedef enum relation { DEPENDS, OPTIONAL, CONFLICTS } relation;

typedef struct requirement {
    relation relation;
    tn_name id;
    const char *range;
    tn_place place;
} requirement;

typedef struct window_settings {
    tn_vec2 size;
} window_settings;

typedef struct game_settings {
    tn_name start;
    int64_t tick_rate;
    window_settings window;
    tn_map services; // Of backends' names.
} game_settings;

typedef struct manifest {
    tn_name id, name, version;
    char *engine, *description, *author, *license, *homepage;
    name_list games, modules;
    tn_map depends, optional, conflicts;
    game_settings game; // `start` is NULL for a mod.

    TN_ARRAY(requirement) requirements; // The three maps again, with ids in lower case.
    const tn_value *document;
} manifest;

// The document must outlast the manifest, which needs freeing even if this fails.
bool manifest_read(name_table *names, manifest *m, const tn_value *document, tn_error *error);
void manifest_free(manifest *m);

bool manifest_knows_key(const char *key);

bool manifest_is_for(const manifest *m, tn_name game);

// Whether it has that relation to the package, or a stronger one.
bool manifest_names(const manifest *m, tn_name id, relation weakest);

tn_name manifest_backend(const manifest *m, const char *service);
