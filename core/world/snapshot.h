// The world as a document, which is how it is saved and how it gets through a reload.
//
// An entity is written as what it follows and how it differs from that. So one rule serves both: a field
// follows its definition for as long as it equals it.
#pragma once

#include "world/world.h"

// Holds what an entity has of components that nothing declares just now.
extern const tn_schema dormant_schema;

// {"id", "name", "from" a definition or "placed" by a scene, "changed": {...}, "added": {...}}
tn_value entity_capture(engine *e, tn_entity entity, tn_arena *arena);
bool entity_check_captured(const tn_value *captured, tn_error *error);

// Gives a captured entity its row again, or lets it lie dormant, or frees its slot if its scene has lost
// it. It still needs linking.
void entity_revive(engine *e, tn_scene where, const tn_value *captured, tn_arena *scratch);

// Has the scene's dormant entities try again.
void scene_wake_dormant(engine *e, tn_scene where, tn_arena *scratch);

// Has modules write back what they hold of the world.
void world_gather(engine *e);

// As tn_capture, tn_restore and tn_hash. The first only reads, so world_gather must come before it.
const tn_value *world_capture(engine *e, tn_arena *arena);
bool world_restore(engine *e, const tn_value *snapshot, tn_error *error);
uint64_t world_hash(engine *e);

// Makes `next` the engine's content, and has the world follow it.
void world_follow(engine *e, catalog *next);
