// Running the built `tenon`, or any other program, as a process of its own.
#pragma once

#include "support/game.h"

// The text lasts until game_free.
typedef struct outcome {
    int status; // The exit status, or 128 and the signal's number.
    const char *out, *log;
} outcome;

// Runs a line of shell in the game's folder, with the built `tenon` first on the path and with no display.
// `input` becomes its standard input. $SOURCE is the checkout and $BUILD the build folder.
TN_PRINTF(3) outcome run_shell(game *g, const char *input, const char *format, ...);

// The same with no input, for a line that must succeed. Returns its standard output.
TN_PRINTF(2) const char *must_run(game *g, const char *format, ...);
