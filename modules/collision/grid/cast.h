// Finds the first shape in the way of each of many casts.
#pragma once

#include "geometry.h"
#include "search.h"

// As the backend's `cast`.
void cast_through_grid(searcher *s, const grid *g, const tn_cast *casts, tn_hit *hits, uint32_t count);
