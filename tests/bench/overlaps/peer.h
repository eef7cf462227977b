// Chipmunk's side. It uses bare spatial indexes, which are far quicker than a cpSpace. Circles that stand
// still have a static index, and the pairs among them are found once, before any step is timed.
#pragma once

#include "workload.h"

#include <chipmunk/chipmunk.h>
#include <tenon/memory.h>

typedef struct peer {
    const workload *workload;
    circle *circles;
    cpSpatialIndex *moving, *still; // The second is NULL if all move.
    TN_ARRAY(uint64_t) pairs;       // Of indexes into `circles`, by pair_of.
    uint32_t still_pair_count;      // They come first.
} peer;

// With a spatial hash whose cells are so many units across, or for zero with a tree.
peer peer_start(const workload *w, double cell);
void peer_free(peer *p);

void peer_confine(peer *p);
void peer_step(peer *p);
