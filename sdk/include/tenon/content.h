// Packages, and the assets that their files become.
//
// An asset's id is "package:path", in lower case and without ".json". Every asset is loaded and checked
// before it goes live, so one that can be found is good. Pointers last until the next "reloaded" event;
// keep the id instead.
#pragma once

#include <tenon/schema.h>

struct tn_asset {
    tn_name id;
    tn_name kind;             // The engine's own: "definition", "scene", "component" and "data".
    tn_name package;          // The one in its id.
    tn_place place;           // The file that it was read from, which may be a mod's replacement.
    uint64_t revision;        // Rises with each load, of this asset or any other.
    const tn_value *document; // A JSON file, after inheritance and patches. A scene lacks its entities.
    const uint8_t *bytes;     // Any other file.
    size_t size;
    void *data; // What its file type made of it.
};

// Claims files, by folder and ending. A package that has such a file loads the module.
typedef struct tn_file_type {
    const char *kind;        // What a TN_REF asks for, such as "image". Several types may share one.
    const char *folder;      // Such as "dialogs". NULL is any.
    const char *suffix;      // Such as ".png".
    const tn_schema *schema; // For ".json": the engine checks the document, and `data` is this struct.

    // Checks the asset, and sets its `data` unless there is a schema. The asset may never go live, so
    // change nothing else, and look up no other. An error with no place is put down to the file. Optional.
    bool (*load)(void *self, tn_asset *asset, tn_error *error);
    void (*unload)(void *self, void *data); // Optional.
} tn_file_type;

// Makes a full id of a name as `package` would write it; NULL is the game. The asset need not exist.
static inline tn_name tn_resolve_id(const tn_host *host, const char *name, tn_name package, tn_error *error) {
    return host->resolve_id(host, name, package, error);
}

// Takes constant time. NULL if there is none, as when its mod has gone.
static inline const tn_asset *tn_find_asset(const tn_host *host, tn_name id) {
    return host->find_asset(host, id);
}

// Walks the assets of a kind in load order, then by path. `*cursor` starts at zero.
static inline const tn_asset *tn_next_asset(const tn_host *host, const char *kind, uint32_t *cursor) {
    return host->next_asset(host, kind, cursor);
}

struct tn_package {
    tn_name id, title, version;
    const char *reason; // Why it is left out. NULL while it is active.
};

// The game, the active mods in load order, then those left out. Valid until the next request or frame.
static inline const tn_package *tn_packages(const tn_host *host, uint32_t *count) {
    return host->packages(host, count);
}
