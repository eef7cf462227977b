// Finds in a sorted grid the shapes that may meet, by their bounds alone.
#pragma once

#include "grid.h"

// Up to LANES entries from `first` whose bounds meet those of the shape `seeker`: a byte of `lanes` for each.
typedef struct match {
    uint64_t lanes;
    uint32_t seeker, first;
} match;

typedef struct candidate {
    uint32_t seeker, shape;
} candidate;

// Working memory, which serves any grid. It starts as zeroes.
typedef struct searcher {
    TN_ARRAY(match) matches;
    TN_ARRAY(candidate) candidates; // What the functions below have found.
    TN_ARRAY(uint64_t) last_seen;   // By shape, the latest visit that found it.
    uint64_t visit;
} searcher;

// Takes the searcher's candidates, and returns whether it wants more.
typedef bool candidate_taker(void *context, const tn_shape *seekers, const tn_shape *shapes);

// Finds each two shapes that may overlap, once: one from each grid, or both from one that is given twice. A
// heap has too many to hold, so they are handed over in lots.
void search_pairs(searcher *s, const grid *g, const grid *other, candidate_taker *take, void *context);

// Begins a visit: a series of calls to search_level that finds no shape twice.
void begin_visit(searcher *s, const grid *g);

// Adds a level's shapes that may lie within `area` to the candidates.
void search_level(searcher *s, const grid *g, const level *l, bounds area, uint32_t seeker);

void searcher_free(searcher *s);
