// Puts things in the order of two numbers each, in linear time, keeping the order of equals.
#pragma once

#include <tenon/memory.h>

typedef struct rank {
    uint32_t major, minor;
    uint32_t item;  // The caller's index for the thing.
    uint32_t place; // The sort's own.
} rank;

// It starts as zeroes.
typedef struct ranking {
    rank *ranks, *spare;
    uint32_t capacity;
    TN_ARRAY(uint32_t) starts;
} ranking;

// Returns room for the caller to fill.
rank *ranking_begin(ranking *r, uint32_t count);

// The result is `ranks`, and is valid until the next ranking_begin.
const rank *ranking_sort(ranking *r, uint32_t count);

// How many of the sorted ranks have a lower major number.
uint32_t ranks_below(const rank *sorted, uint32_t count, uint32_t major);

void ranking_free(ranking *r);
