// Values to structs and back, by their schemas. This is where all validation of users' data happens.
#pragma once

#include "data/record.h"

typedef struct decoder decoder;

// What names mean depends on where the value comes from: a definition, a running game or a save.
struct decoder {
    name_table *names;
    tn_name package; // For bare names in values that have no place.
    bool exact;      // The value is a save's: any float is taken, and fields may be absent or unknown.
    bool partial;    // The struct has been filled before, so its required fields may be left out.

    // Checks or notes a reference to an asset or an entity, which `scene` may confine. Optional.
    bool (*refer)(decoder *d, const tn_field *field, tn_name id, tn_name scene, tn_error *error);
    // Finds an entity by name. Without it, the name is kept as a link.
    tn_entity (*find)(decoder *d, const char *name, tn_name package, tn_error *error);
    void *context;

    bool made_links;
    tn_error *error;
};

// `label` starts the path in messages. After a failure `data` is a valid value, but partly written.
// During `refer`, the error holds the place of the reference and, as its message, the path to it.
bool decode(decoder *d, const char *label, const tn_field *field, void *data, const tn_value *value);

// The same, but all or nothing.
bool decode_whole(decoder *d, const char *label, const tn_field *field, void *data, const tn_value *value);

// As tn_resolve_id, for a package that is given.
tn_name resolve_id(name_table *names, const char *name, tn_name package, tn_error *error);

// An entity's full name: unlike an id, it keeps its letter case, but for the package.
tn_name resolve_entity_name(name_table *names, const char *name, tn_name package, tn_error *error);

typedef struct encoder {
    tn_arena *arena;
    bool (*exists)(const void *context, tn_name id); // References to other assets read as null. Optional.
    const void *context;
} encoder;

tn_value encode_for(const tn_field *field, const void *data, const encoder *out);

static inline tn_value encode(const tn_field *field, const void *data, tn_arena *arena) {
    return encode_for(field, data, &(encoder){.arena = arena});
}

// Only what a save needs: the fields that differ from `base`, and those that are TN_STATE.
tn_value encode_changes(const tn_schema *schema, const void *data, const void *base, tn_arena *arena);
