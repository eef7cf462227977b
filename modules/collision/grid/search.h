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

// A few cells of one row, to be searched for what meets `box`.
typedef struct run {
    short_sides box;
    uint32_t seeker;
    uint32_t slot, end; // Counted from the level's first.
} run;

// Working memory, which serves any grid. It starts as zeroes.
typedef struct searcher {
    TN_ARRAY(run) runs;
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

static inline void begin_plan(searcher *s, uint32_t most_runs) { TN_RESERVE(&s->runs, most_runs); }

// The quicker way for many small areas: plan each, and then search them all. It refuses an area far from the
// origin, and one that might need more than `most_cells` across or down. With 3, no shape is found twice.
static inline bool plan_area(searcher *s, const level *l, bounds area, uint32_t most_cells, uint32_t seeker) {
    const both_axes low = (both_axes){area.left, area.top} * both(l->steps_per_unit);
    const both_axes high = (both_axes){area.right, area.bottom} * both(l->steps_per_unit);
    const both_axes size = high - low;
    if (!(larger(size[0], size[1]) < ((most_cells - 2) << CELL_BITS) - 1 && is_near_origin(low)))
        return false;

    const four_sides sides = rounded_sides(low, high);
    const short_sides box = __builtin_convertvector(sides, short_sides);
    const uint32_t left = (sides[0] >> CELL_BITS) - 1;
    const uint32_t top = (sides[1] >> CELL_BITS) - 1;
    const uint32_t columns = (uint8_t)((sides[2] >> CELL_BITS) - left + 1);
    const uint32_t rows = (uint8_t)((sides[3] >> CELL_BITS) - top + 1);

    // Writing runs that are not wanted is quicker than guessing wrongly how many are.
    const level ring = *l;
    run *next = s->runs.items + s->runs.count;
    for (uint32_t row = 0; row < most_cells; row++) {
        const uint32_t slot = slot_of(&ring, left, top + row);
        next[row] = (run){box, seeker, slot, slot + columns};
    }
    s->runs.count += rows;
    return true;
}

void search_planned(searcher *s, const grid *g, const level *l);

void searcher_free(searcher *s);
