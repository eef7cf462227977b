// Sorts a run of a pass's quads into the bands that they touch. Threads sort a run each.
#pragma once

#include "band.h"

typedef TN_ARRAY(piece) bin;

// It starts as zeroes.
typedef struct sorter {
    TN_ARRAY(bin) bins;            // One for each band.
    TN_ARRAY(uint32_t) unprepared; // Images that need texture_prepare_filter. They may repeat.
    int64_t hiding_area;           // Of the bounds of the quads that can hide others.
} sorter;

// What all of a pass's sorters read.
typedef struct sorting {
    const tn_quad *quads;
    const texture *textures;
    uint32_t texture_count, triangle_count, band_count;
    box viewport;
} sorting;

// Leaves out the quads that a backend skips. [any thread]
void sort_into_bins(sorter *s, sorting pass, uint32_t first, uint32_t end);

void sorter_free(sorter *s);
