// A game with many zip mods, and a scene that is full of their props.
#pragma once

#include "support/game.h"

enum { DEFINITIONS_EACH = 100, LIVE_ENTITIES = 10000 };

// The entity "watched" is the first mod's first prop, which is a square at the window's top left.
void write_workload(game *g, uint32_t mod_count, uint64_t seed);

// Writes the first mod's zip again in place, with that square in another colour.
void recolor_watched(game *g, uint32_t rgb, uint64_t seed);
