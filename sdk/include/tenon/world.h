// Entities and their components: all the state that a game has.
//
// Entities with the same components lie side by side, so systems get plain arrays. The order of a scene's
// entities depends only on what has happened in the game, and a load restores it.
//
// A pointer to a component lasts until an entity is removed, moved or reset, or gains or drops a
// component, and may be written through until the tick ends, or between ticks until the next one does.
// Spawning moves nothing. Inside a system's `each`, those changes wait until the system ends.
#pragma once

#include <tenon/schema.h>

enum {
    TN_MAX_ENTITIES = 1 << 24,
    TN_MAX_TERMS = 8, // Components in one batch.
};

// The handle for a full name such as "transform" or "outpost:health". It never changes, and can be had
// before anything declares the component. Handles count up from 1, and differ from run to run.
static inline tn_component tn_component_named(const tn_host *host, const char *name) {
    return host->component_named(host, name);
}

// Looks up a name as `package` would write it: its own component first, then one of the game's or a
// dependency's, then a module's, which is loaded if no tick is running. Returns zero on failure.
static inline tn_component tn_find_component(const tn_host *host, const char *name, tn_name package,
                                             tn_error *error) {
    return host->find_component(host, name, package, error);
}

// NULL while nothing declares the component. Valid until the next "reloaded" event.
static inline const tn_schema *tn_schema_of(const tn_host *host, tn_component component) {
    return host->schema_of(host, component);
}

struct tn_spawn_desc {
    tn_context context;             // Its scene gets the entities.
    tn_name definition;             // A character or a prop, in full. NULL starts from nothing.
    const tn_component *components; // Further ones, with their defaults. Ends with a zero handle.
    const tn_value *overrides;      // Written like a definition.
    const char *name;               // For a single entity. A bare one takes the definition's package.
    uint64_t count;                 // Zero means one.
};

// Makes all of the entities or none, and writes their handles to `entities` unless that is NULL.
static inline bool tn_spawn(const tn_host *host, const tn_spawn_desc *desc, tn_entity *entities,
                            tn_error *error) {
    return host->spawn(host, desc, entities, error);
}

// `entities` must not be a batch's own array, except inside `each`.
static inline void tn_remove(const tn_host *host, const tn_entity *entities, uint32_t count) {
    host->remove(host, entities, count);
}

struct tn_entity_info {
    tn_name name;                   // In full, or NULL.
    tn_name definition;             // What it was spawned from, or what its entry in a scene extends.
    const tn_component *components; // By name. Valid until the next "reloaded" or "restored" event.
    uint32_t component_count;
    tn_scene scene;
};

// Returns false for an entity that is gone, or dormant because its mod is.
static inline bool tn_inspect(const tn_host *host, tn_entity entity, tn_entity_info *info) {
    return host->inspect(host, entity, info);
}

static inline bool tn_alive(const tn_host *host, tn_entity entity) {
    return host->inspect(host, entity, NULL);
}

// Whether it is not alive, but will be again if a mod returns.
static inline bool tn_is_dormant(const tn_host *host, tn_entity entity) {
    return host->is_dormant(host, entity);
}

// Looks in the context's scene, then in the others. A bare name is the context's package's first, then
// anyone's. An entity with no name answers to "#" and its index. Returns zero on failure.
static inline tn_entity tn_find_entity(const tn_host *host, const char *name, tn_context context,
                                       tn_error *error) {
    return host->find_entity(host, name, context, error);
}

// NULL if the entity is gone or lacks the component.
static inline void *tn_get(const tn_host *host, tn_entity entity, tn_component component) {
    return host->get(host, entity, component);
}

// The same, with a promise to write nothing, so that no cache need look at the entity again.
static inline const void *tn_read(const tn_host *host, tn_entity entity, tn_component component) {
    return host->read(host, entity, component);
}

// Presentation: the component with its TN_INTERPOLATED fields as they were before the last tick. Read no
// other field of it.
static inline const void *tn_get_previous(const tn_host *host, tn_entity entity, tn_component component) {
    return host->get_previous(host, entity, component);
}

// Returns the component, with its defaults if it is new. NULL if the entity is gone or nothing declares it.
static inline void *tn_add(const tn_host *host, tn_entity entity, tn_component component) {
    return host->add(host, entity, component);
}

static inline void tn_drop(const tn_host *host, tn_entity entity, tn_component component) {
    host->drop(host, entity, component);
}

// The entity keeps its handle. One of the same name in that scene is removed to make way.
static inline void tn_move(const tn_host *host, tn_entity entity, tn_scene scene) {
    host->move(host, entity, scene);
}

// Puts the entity back as its definition has it, under the same handle.
static inline void tn_reset(const tn_host *host, tn_entity entity) { host->reset(host, entity); }

// Marks a jump, so that drawing does not slide the entity there. Spawning and moving do this themselves.
static inline void tn_settle(const tn_host *host, tn_entity entity) { host->settle(host, entity); }

// A run of entities that have certain components. Fill in the first members to ask for them:
//
//     for (tn_batch batch = {.scene = scene, .components = {transform, motion}}; tn_next(host, &batch);) {
//         tn_transform *transforms = batch.columns[0];
struct tn_batch {
    tn_scene scene;
    tn_component components[TN_MAX_TERMS]; // None: every entity in the scene.
    bool watching;                         // Optional. Promises to write nothing, and asks for `version`.

    uint32_t count;
    const tn_entity *entities;
    void *columns[TN_MAX_TERMS];        // For each of `components`, an array of `count`.
    const void *previous[TN_MAX_TERMS]; // The same, as tn_get_previous gives them.

    // For a cache. Runs are then short, and one whose columns, count and version are as they were holds what
    // it did. Zero if it may be written to in this tick.
    uint64_t version;

    void *table; // The engine's place in the walk.
    uint64_t row;
};

static inline bool tn_next(const tn_host *host, tn_batch *batch) { return host->next(host, batch); }

// The batch's array of a component that was not asked for, or NULL if its entities lack it.
static inline void *tn_column(const tn_host *host, const tn_batch *batch, tn_component component) {
    return host->column(host, batch, component);
}
