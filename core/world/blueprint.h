// An entity outside the world: a definition once it is checked, or a draft of one about to be placed.
#pragma once

#include "data/codec.h"
#include "world/components.h"

enum { MAX_PARTS = 128 };

typedef struct part {
    component component;
    void *data;
} part;

typedef struct blueprint {
    part *parts; // By name.
    uint16_t count, capacity;
    bool has_links;     // Some entity field holds a name.
    tn_name definition; // Its own id, or what an entity in a scene extends.
} blueprint;

// `original` may be NULL. The parts lie in the arena, but what they own needs blueprint_clear.
blueprint blueprint_copy(const blueprint *original, tn_arena *arena);
void blueprint_clear(blueprint *b);

part *blueprint_part(const blueprint *b, tn_component handle);
void blueprint_drop(blueprint *b, tn_component handle);

// Returns the part, with its defaults if it is new, or NULL if there are MAX_PARTS already.
part *blueprint_add(engine *e, blueprint *b, component c, tn_arena *arena);

// Adds the components that those present imply.
void blueprint_complete(engine *e, blueprint *b, tn_arena *arena);

// Writes one member of a definition over the part, or drops the part for null.
bool blueprint_write(engine *e, blueprint *b, component c, const tn_value *fields, decoder *d,
                     tn_arena *arena);
