// Lua's string patterns. Its own matcher cannot be interrupted, and some patterns take years.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_CAPTURES = 32 };

typedef struct capture {
    const char *start;
    const char *end;  // NULL until its bracket has closed.
    bool is_position; // Written "()".
} capture;

// Both strings are Lua's, and so have a NUL at their `end`.
typedef struct matcher {
    lua_State *lua;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    uint32_t depth, capture_count;
    capture captures[MAX_CAPTURES];
} matcher;

// Where a match that starts at `at` ends, or NULL. Raises an error for a malformed pattern.
const char *match_at(matcher *m, const char *at);
