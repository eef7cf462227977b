// The game that the tests of scripts share: "actor" runs scripts/actor.lua, and "prop" has no script. Both
// have the component `probe`, and `diary`, in whose `text` a script can note what has happened to it.
#pragma once

#include "support/game.h"
#include "support/suite.h"

// `callbacks` goes between a first line, which defines the table `s` and `note(entity, ...)`, and `return s`.
void write_script(game *g, const char *path, const char *callbacks);

game *stage_create(const char *callbacks);
game *stage_start(const char *callbacks);

// Runs `body`, which begins on line 2, as the actor's `start`. `fails(part, f, ...)` asserts that `f` raises
// an error that holds `part`.
game *stage_run(const char *body);

// The same, for a body that makes its own assertions.
void assert_runs(const char *body);

void assert_diary(game *g, const char *entity, const char *text);
uint64_t hash_of(game *g);
