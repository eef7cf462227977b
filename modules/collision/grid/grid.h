// A space's shapes, sorted so that neighbours are found by reading a few short runs of an array.
//
// Shapes of like size share a level, whose cells are just larger than its largest shape. Each is filed under
// the cell of its top left corner, so it can only meet those filed within one cell of that. A level's endless
// rows of cells are wound round a ring of slots: the next cell is the next slot, and the cell below is a
// fixed stride on. So memory follows the number of shapes, not how far apart they lie.
#pragma once

#include <math.h>
#include <tenon/collision_backend.h>

enum {
    CELL_BITS = 8,     // A cell is 256 steps across.
    SIZE_CLASSES = 64, // Each holds shapes up to twice the size of the one before.
    LANES = 8,         // Entries that are compared at once.
};

typedef struct bounds {
    double left, top, right, bottom;
} bounds;

// Bounds in a level's steps.
typedef struct extent {
    int64_t left, top, right, bottom;
} extent;

// The low bits of an extent. They are enough to compare neighbours, however far from the origin those are.
typedef struct step_box {
    uint16_t left, top, right, bottom;
} step_box;

typedef struct level {
    tn_vec2 largest; // The reach that it has room for.
    tn_vec2 steps_per_unit;
    uint32_t first_entry, entry_count;
    uint32_t first_slot, slot_mask, row_stride;
} level;

// Where a shape is to be filed.
typedef struct filing {
    step_box box;
    uint32_t slot;
    uint32_t place; // Among those in the slot.
} filing;

typedef struct grid {
    const tn_shape *shapes;
    uint32_t shape_count;
    bool sorted;

    // These two are the plan, which is kept for as long as the shapes suit it.
    TN_ARRAY(level) levels;
    level
        level_of_class[SIZE_CLASSES]; // Copies, without their entries. Zeroes for a class that had no shapes.

    TN_ARRAY(uint32_t) slot_starts; // The first entry of each slot, and one more for the end.
    TN_ARRAY(filing) filings;       // By shape.

    // By entry, in the order of the slots. The sides have LANES spare items at the end.
    TN_ARRAY(uint32_t) entry_shapes, entry_slots;
    TN_ARRAY(uint16_t) lefts, tops, rights, bottoms;
} grid;

// Does nothing if the shapes have been sorted since they were set.
void grid_sort(grid *g);
void grid_free(grid *g);

static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline double larger(double a, double b) { return a > b ? a : b; }

// Neighbours in space lie anywhere in memory, so they are sent for early.
static inline void fetch_shape(const tn_shape *shape) {
    __builtin_prefetch(&shape->position);
    __builtin_prefetch(&shape->corner_count);
}

// How far the shape goes from its position, across and down.
static inline tn_vec2 reach_of(const tn_shape *shape) {
    const double radius = shape->radius + TN_TOUCH_MARGIN;
    tn_vec2 reach = {radius, radius};
    for (uint32_t i = 0; __builtin_expect(i < shape->corner_count, 0); i++) {
        reach.x = larger(reach.x, fabs(shape->corners[i].x) + radius);
        reach.y = larger(reach.y, fabs(shape->corners[i].y) + radius);
    }
    return reach;
}

static inline bounds bounds_of(const tn_shape *shape) {
    const tn_vec2 reach = reach_of(shape);
    const tn_vec2 at = shape->position;
    return (bounds){at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y};
}

// Keeps order, and stretches no distance by more than a step. Past 2^52, where doubles are whole and ever
// further apart, each next double is the next step; so far-flung shapes do not pile up in one last cell.
static inline int64_t whole_steps(double steps) {
    const double size = fabs(steps);
    if (size < 0x1p52) return llrint(steps);
    int64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const int64_t far = bits - ((INT64_C(1023) + 51) << 52);
    return steps < 0 ? -far : far;
}

static inline extent extent_in(const level *l, bounds b) {
    const tn_vec2 scale = l->steps_per_unit;
    return (extent){whole_steps(b.left * scale.x), whole_steps(b.top * scale.y),
                    whole_steps(b.right * scale.x), whole_steps(b.bottom * scale.y)};
}

// Those in which a shape that meets the extent could be filed.
static inline extent cells_reaching(extent e) {
    return (extent){(e.left >> CELL_BITS) - 1, (e.top >> CELL_BITS) - 1, e.right >> CELL_BITS,
                    e.bottom >> CELL_BITS};
}

// Counted from the level's first slot.
static inline uint32_t slot_of(const level *l, int64_t column, int64_t row) {
    return ((uint32_t)column + (uint32_t)row * l->row_stride) & l->slot_mask;
}

typedef double both_axes __attribute__((vector_size(16)));
typedef uint32_t four_sides __attribute__((vector_size(16)));
typedef uint16_t short_sides __attribute__((vector_size(8)));

static inline both_axes both(tn_vec2 v) { return (both_axes){v.x, v.y}; }
static inline bool is_near_origin(both_axes steps) { return fabs(steps[0]) + fabs(steps[1]) < 0x1p50; }

// Near the origin, adding 1.5 * 2^52 rounds a double, and leaves the whole number in its low bits.
static inline four_sides rounded_sides(both_axes low, both_axes high) {
    return __builtin_shufflevector((four_sides)(low + 0x1.8p52), (four_sides)(high + 0x1.8p52), 0, 2, 4, 6);
}
