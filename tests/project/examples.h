// Trying what a page of the manual shows.
#pragma once

#include "page.h"
#include "support/game.h"

// Follows the links and finds the quotes. Then, in a fresh game, writes the page's files, checks and plays
// them, replays the console blocks in one new run, and runs the shell blocks. Stops at the first fault.
bool try_page(game *g, page *p, tn_error *error);
