// The assets of a list of packages: inherited, patched and checked. A catalog never changes. A reload
// builds the next one beside it, and the two share every asset whose inputs are the same.
#pragma once

#include <tenon/content.h>
#include <tenon/game.h>

#include "host/problems.h"
#include "packages/package.h"
#include "world/blueprint.h"

// To an asset, or with no `kind` to an entity: one of `scene`, or of any scene if that is NULL.
typedef struct reference {
    tn_name id;
    const char *kind; // "*" is any.
    tn_name scene;
    tn_place place;
    const char *field;
} reference;

// What a component's name meant when an asset was built.
typedef struct component_use {
    tn_name written, package;
    const tn_schema *schema;
} component_use;

// A struct in an asset's arena, which needs clearing when the asset goes.
typedef struct owned_record {
    const tn_schema *schema;
    void *data;
} owned_record;

typedef struct asset {
    tn_asset public; // `data` is a blueprint, a scene_plan or a tn_schema for the engine's own kinds.
    asset_kind kind;
    uint32_t references;
    uint32_t depth; // Of inheritance.

    // Its inputs.
    uint32_t file_count;
    const file **files; // Its own, then its patches.
    module *reader;     // Of a file that a module claims.
    const struct asset *parent;
    tn_value layers; // Instead of files, for an entity of a scene.
    TN_ARRAY(component_use) uses;

    TN_ARRAY(reference) wants; // Checked in each catalog, so that they do not count as inputs.
    const tn_file_type *type;  // Set once `data` is that type's to unload.
    TN_ARRAY(owned_record) records;
    tn_arena arena;
} asset;

typedef struct scene_entity {
    tn_name name;
    asset *asset;
    const blueprint *blueprint; // The asset's.
} scene_entity;

typedef struct plan_key {
    uint32_t name_index, number;
} plan_key;

typedef struct scene_plan {
    tn_scene_look look;
    uint32_t count;
    scene_entity *entities; // As they are written.
    plan_key *keys;         // Sorted.
    name_list withheld;     // Its own file has these, but a patch has removed them.
} scene_plan;

typedef enum entry_state { ENTRY_WAITING, ENTRY_BUILDING, ENTRY_DONE } entry_state;

typedef struct patch {
    const file *file;
    struct patch *earlier;
} patch;

typedef struct entry {
    const file *file;
    patch *patches; // The last one first.
    asset *asset;   // NULL if it has an error.
    entry_state state;
} entry;

typedef TN_ARRAY(package *) package_list;

struct catalog {
    package_list packages;      // In load order, the game first.
    TN_ARRAY(entry) entries;    // In load order, then by path.
    TN_ARRAY(uint32_t) numbers; // By the id's index: of the entry, from 1.
    TN_ARRAY(const asset *) scenes;
    const name_table *names;
    tn_arena arena;
};

// Always returns a catalog. It may go live only if no error was added to `problems`. Only the first
// `patching` packages have their patches applied.
catalog *catalog_build(engine *e, const package_list *packages, uint32_t patching, problem_list *problems);
void catalog_free(catalog *c);

// Whether the module that read it is still the one to.
bool asset_reader_stands(engine *e, const asset *a);

// These three take a NULL catalog.
static inline entry *catalog_entry(const catalog *c, tn_name id) {
    const uint32_t number = c && name_index(id) < c->numbers.capacity ? c->numbers.items[name_index(id)] : 0;
    return number ? &c->entries.items[number - 1] : NULL;
}

static inline bool catalog_has(const catalog *c, tn_name id) { return catalog_entry(c, id); }

static inline asset *catalog_find(const catalog *c, tn_name id) {
    const entry *found = catalog_entry(c, id);
    return found ? found->asset : NULL;
}

const package *catalog_package(const catalog *c, tn_name id);

static inline const game_settings *catalog_game(const catalog *c) {
    return &c->packages.items[0]->manifest.game;
}

// The error gets no place.
bool catalog_check_reference(const catalog *c, reference wanted, tn_error *error);

const scene_entity *scene_plan_find(const scene_plan *plan, tn_name name);
