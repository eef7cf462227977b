// The circles that both sides are given.
#pragma once

#include <tenon/transform.h>

#define STEP_SECONDS (1.0 / 60)

typedef enum layout {
    ALL_MOVING,  // Radii from 4 to 8, covering a fifth of a square, each moving up to 2 units a step.
    FEW_MOVING,  // The same, but only one in twenty moves.
    CLUSTERED,   // In 16 heaps, whose middles are five times as crowded.
    MIXED_RADII, // From 1 to 500, with each doubling of the radius covering about as much of the square.
    LAYOUT_COUNT,
} layout;

typedef struct circle {
    tn_vec2 position, velocity;
    double radius;
} circle;

typedef struct workload {
    const char *name;
    circle *circles; // Those that move come first. Release it with free.
    uint32_t count, moving_count;
    double width; // Of the square.
} workload;

workload scatter_circles(layout kind, uint32_t count, uint64_t seed);

// Heads a circle that has left the square back into it.
void turn_back(const workload *w, tn_vec2 position, tn_vec2 *velocity);

static inline uint64_t pair_of(uint64_t a, uint64_t b) { return a < b ? a << 32 | b : b << 32 | a; }
