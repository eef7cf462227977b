// What the makers of each kind of asset share while a catalog is being built.
//
// A maker returns false once it has reported an error, or has found that one of its inputs has one.
#pragma once

#include "packages/catalog.h"

typedef struct remembered_component {
    bool known;
    tn_name package;
    component component;
} remembered_component;

typedef struct builder {
    engine *engine;
    catalog *catalog;
    problem_list *problems;
    uint32_t depth;
    bool same_outline; // As the running catalog's, so every name means what it did there.
    TN_ARRAY(remembered_component) components; // By the index of the name as written.
    TN_ARRAY(const tn_schema *) schemas;       // By handle, for those that have been looked up.
    TN_ARRAY(uint32_t) placements;             // By name index, for the scene in hand.
    tn_error error;
} builder;

// Reports `b->error`, and returns false.
bool builder_report(builder *b);
TN_PRINTF(3) bool builder_fail(builder *b, tn_place place, const char *format, ...);

bool builder_expect_object(builder *b, const tn_value *value, const char *what);

// Whether the components and the parent that an asset was made from are still the same.
bool builder_inputs_stand(builder *b, const asset *old);

bool same_files(const entry *a, const entry *b);

// The running catalog's entry with the same file and patches, or NULL.
const entry *builder_same_entry(const builder *b, const entry *wanted);

// Returns NULL if the asset has an error.
asset *builder_get(builder *b, entry *wanted);

// Looks up a member's key as a component, and notes that the asset depends on the answer.
component builder_component(builder *b, asset *a, const tn_value *member);

component builder_component_named(builder *b, tn_name full_name); // Once it has been looked up.

// Notes references in the asset.
decoder builder_decoder(builder *b, asset *a);

// Sets `parent` to what the last of the layers to have "extends" names, if any does.
bool builder_inherit(builder *b, asset *a, const tn_value *layers);

// `layers` is an array of the asset's own document and its patches. Each sets `document` and `data`.
bool make_definition(builder *b, asset *a, const tn_value *layers);
bool make_scene(builder *b, asset *a, const tn_value *layers);

// These two need the finished `document`, or the `bytes`.
bool make_component(builder *b, asset *a);
bool make_claimed(builder *b, asset *a);

// A reload spends most of its time waiting for the old assets to come from memory.
enum { FETCH_AHEAD = 12 };

static inline void asset_prefetch(const asset *a) {
    __builtin_prefetch(&a->kind);
    __builtin_prefetch(&a->parent);
}

// In two steps, because one asset's data is described by another's schema.
void asset_release_data(asset *a);
void asset_free(asset *a);
void asset_discard(asset *a); // Both at once.
