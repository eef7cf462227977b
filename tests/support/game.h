// A game in a temporary folder, run in this process by the real core and the real modules.
//
// The folder holds game/, mods/ and home/, which stands in for the player's XDG folders. All of it goes
// when the test ends. Each function fails the test when it cannot do its job, and each result lasts until
// game_free.
#pragma once

#include <tenon/module.h>

typedef struct game game;

// Starts with a manifest for the package "demo", whose start is an empty scenes/main.json.
game *game_create(void);
void game_free(game *g);

// Paths are relative to the folder, as in "game/props/crate.json". In text, ' stands for " in .json files
// and console lines, so that JSON needs no escapes; game_write_bytes changes nothing.
const char *game_path(game *g, const char *path);
TN_PRINTF(3) void game_write(game *g, const char *path, const char *format, ...);
void game_write_bytes(game *g, const char *path, const void *bytes, size_t size);
const char *game_read(game *g, const char *path);
void game_delete(game *g, const char *path);

// Writes the manifest again, with a window of this size.
void game_set_window(game *g, uint32_t width, uint32_t height);

// As `tenon run game --mods mods --headless FLAGS`, up to the first tick, or with --ticks the last.
// A running engine is first ended, as by `quit`.
TN_PRINTF(2) void game_start(game *g, const char *flags, ...);
TN_PRINTF(2) void game_start_windowed(game *g, const char *flags, ...); // The same, without --headless.
void game_stop(game *g);

// Has those, and game_check, take another package than game/.
void game_use_package(game *g, const char *path);

// As `tenon check`: one line for each problem, or "".
const char *game_check(game *g);

// A console line that must succeed; returns its reply, in which entities are names.
TN_PRINTF(2) const tn_value *game_do(game *g, const char *format, ...);

// A console line that must fail; returns its error.
TN_PRINTF(2) const char *game_refuse(game *g, const char *format, ...);

// One member of a line's reply as JSON, with ' for ": game_json(g, "pairs", "contacts").
TN_PRINTF(3) const char *game_json(game *g, const char *member, const char *format, ...);

// For "ENTITY COMPONENT FIELD": the value as such JSON, as a number, and as a vector.
const char *game_get(game *g, const char *field);
double game_number(game *g, const char *field);
tn_vec2 game_vec2(game *g, const char *field);

// The running game's problems, one line each, or "".
const char *game_problems(game *g);

// For calling the SDK as a module would.
const tn_host *game_host(game *g);

// A service's slot, as tn_connect gives it.
const tn_slot *game_connect(game *g, const char *id, uint32_t size);

// Runs TN_PHASE_POLL, the requests and TN_PHASE_PRESENT, with no tick.
void game_frame(game *g);
void game_frame_after(game *g, double seconds); // The same, as if so long had passed since the last.

bool game_has_loaded(game *g, const char *module_name);
