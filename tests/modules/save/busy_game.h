// A small game that keeps a bit of everything in its state, and a player who does anything at all to it.
#pragma once

#include "support/game.h"
#include "support/suite.h"

// Its actions are move, fire and chat, and quicksave, quickload and restart, which a script obeys.
// Player 1 may join in scenes/annex, and moves the friend there.
game *busy_game_create(void);

// With its saves in saves/.
void busy_game_start(game *g, const char *flags);

// One console line or a few ticks, which depend on the dice and the game's state alone. `travels` adds
// saves, loads and restarts.
void busy_game_play(game *g, dice *d, bool travels);

// Lets go of every action, so that the console holds nothing that a snapshot lacks.
void busy_game_rest(game *g);

// Calls `save` or `load`, which may or may not work.
bool busy_game_try(game *g, const char *function, const char *slot, tn_error *error);

static inline const char *hash_of(game *g) { return game_json(g, "hash", "hash"); }
