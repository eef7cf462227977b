// The simulation's state, and how its entities are stored. The rules for changing it are in entities.h.
#pragma once

#include <tenon/game.h>
#include <tenon/world.h>

#include "world/table.h"

// What an entity's index leads to. With no table the entity is gone, or dormant.
typedef struct slot {
    uint32_t generation;
    uint32_t table;
    uint32_t row;    // In a free slot: the next free one.
    uint32_t origin; // The name index of its definition, or of the scene that placed it.
} slot;

// Kept apart from the slot, because most entities have no name.
typedef struct label {
    tn_name name;
    uint32_t namesake; // The next entity with this name.
    bool placed;       // By a scene, under this name.
} label;

typedef struct scene {
    tn_name id;
    table *tables;
    name_list gone;               // Its own entities that were removed in play.
    TN_ARRAY(tn_value *) dormant; // Entities whose definition is absent, as a save has them.
} scene;

typedef struct player {
    tn_name scene;
    name_list trail; // Scenes left behind, the latest last.
    TN_ARRAY(tn_action) actions;
} player;

// All that is saved beside the scenes and the slots.
typedef struct progress {
    int64_t tick, random;
    bool paused;
    TN_ARRAY(player) players;
} progress;

extern const tn_schema progress_schema;

typedef TN_ARRAY(tn_entity) entity_list;

typedef struct world {
    progress progress;
    TN_ARRAY(slot) slots; // Slot 0 is never used, and slot 1 is the game's entity.
    uint32_t first_free, free_count;
    TN_ARRAY(table *) tables;
    TN_ARRAY(scene) scenes;         // Scene 0 holds the game's entity.
    TN_ARRAY(tn_scene) scene_order; // By id.
    TN_ARRAY(label) labels;         // By entity index.
    TN_ARRAY(uint32_t) first_named; // By name index.

    uint64_t clock;  // For stamps. It rises with each tick, and unlike the tick never goes back.
    bool presenting; // So nothing is written.

    bool keep_previous;
    entity_list unsettled; // To be settled when the tick ends.
    entity_list unlinked;  // Placed, but with names still in their entity fields.
} world;

static const tn_entity game_entity = {1, 1};

void world_init(world *w, bool keep_previous, uint64_t clock);
void world_copy(world *w, const world *original); // Good only to be captured and freed.
void world_free(world *w);

static inline slot *world_slot(const world *w, tn_entity entity) {
    slot *s = entity.index < w->slots.count ? &w->slots.items[entity.index] : NULL;
    return s && s->generation == entity.generation && s->table ? s : NULL;
}

static inline table *world_table(const world *w, const slot *s) { return w->tables.items[s->table]; }

// Notes that some rows of a column may be written, or with no column that they have other entities.
static inline void world_stamp(const world *w, const table *t, const column *c, uint32_t row,
                               uint32_t count) {
    for (uint32_t page = page_of(row); page <= page_of(row + count - 1) && !w->presenting; page++)
        *table_stamp(t, c, page) = w->clock;
}

typedef enum access_kind { FOR_WRITING, FOR_READING, FOR_PREVIOUS } access_kind;

static inline void *world_get(const world *w, tn_entity entity, tn_component handle, access_kind kind) {
    const slot *s = world_slot(w, entity);
    const column *c = s ? table_column(world_table(w, s), handle) : NULL;
    if (!c) return NULL;
    if (kind == FOR_WRITING) world_stamp(w, world_table(w, s), c, s->row, 1);
    return spot_cell(table_spot(world_table(w, s), s->row), kind == FOR_PREVIOUS ? c->previous : c->present,
                     c->size);
}

static inline label world_label(const world *w, uint32_t index) {
    return index < w->labels.capacity ? w->labels.items[index] : (label){0};
}

static inline tn_entity world_entity_at(const world *w, uint32_t index) {
    return (tn_entity){index, w->slots.items[index].generation};
}

// The first entity with this name, or 0. Its label leads to the others.
static inline uint32_t world_first_named(const world *w, tn_name name) {
    return name_index(name) < w->first_named.capacity ? w->first_named.items[name_index(name)] : 0;
}

tn_entity world_named_in(const world *w, tn_name name, tn_scene where);

// Takes the label off the entity for a NULL name.
void world_set_label(world *w, uint32_t index, tn_name name, bool placed);

tn_scene world_find_scene(const world *w, tn_name id);
tn_scene world_add_scene(world *w, tn_name id);

table *world_table_for(world *w, tn_scene where, const blueprint *shape);
void world_drop_table(world *w, table *t); // It must be empty.

// Puts `count` new entities in a scene, and returns their table. They are its last rows. `made` may be NULL.
table *world_create(world *w, tn_scene where, const blueprint *b, tn_name origin, tn_entity *made,
                    uint32_t count);

// Writes an entity afresh. It keeps its row if it has one in the right table, and otherwise loses its label.
void world_place(world *w, tn_entity entity, tn_scene where, const blueprint *b, tn_name origin);

// Takes away an entity's row and label, if it has them, and leaves its slot set aside.
void world_lift(world *w, tn_entity entity);

void world_free_slot(world *w, uint32_t index); // One that is set aside.

// Stale handles, repeats and the game's entity are passed over.
void world_destroy(world *w, const tn_entity *entities, uint32_t count);

// Moves an entity to another table. The caller sees to the columns that only one of them has.
void world_transfer(world *w, slot *s, table *to);

bool world_next(const world *w, tn_batch *batch); // As tn_next.
