// Versions and ranges, as npm reads them.
#pragma once

#include <tenon/memory.h>

// Fills in what is left off, so that "1.0" gives "1.0.0". NULL if it is no version.
const char *version_normalise(const char *text, tn_arena *arena);

// For versions that are valid. Orders them as strcmp does.
int version_compare(const char *a, const char *b);

bool range_is_valid(const char *range);
bool range_holds(const char *range, const char *version);
