// Playing the ink story game/story.ink.json through the console.
#pragma once

#include "support/fixture.h"

#define SAMPLER "tests/modules/dialog/ink/sampler.ink.json"
#define TALK "talk demo:story.ink"
#define TALK_AT TALK " null null 0 "

// Starts the game with a copy of a compiled story.
void start_story_at(const char *path);

// Writes a story whose root has these instructions, and these knots or "null". As ever, ' stands for ".
void write_story(const char *root, const char *knots);

// The lines of a console line's reply, and then its choices, joined by "|". Each choice begins with "* ".
TN_PRINTF(1) const char *hear(const char *format, ...);

#define assert_heard(line, expected) ck_assert_str_eq(hear("%s", line), expected)
