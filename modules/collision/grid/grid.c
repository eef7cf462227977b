// Builds a grid from nothing, by a counting sort. That is cheaper than mending one in which all has moved.
#include "grid.h"

enum {
    SMALLEST_POWER = -2, // Shapes under half a unit across are all of one class.
    SIZE_CLASSES = 64,   // Each holds shapes up to twice the size of the one before.
    FEWEST_SLOTS = 64,   // With fewer, the slots above a cell and those below it could be the same.
    LEVEL_SPREAD = 3,    // A class joins a level whose shapes are at most this many times its size.
};

// Steps across a level's largest shape. It is short of a cell by enough for rounding, and far from any round
// number, so that shapes laid out at round distances do not all fall in the same slots.
static const double steps_across = 247.21359549995793;

// Of the ring, the part from one row to the next. The golden ratio spreads any patch of cells most evenly.
static const double row_turn = 0.6180339887498949;

typedef struct size_class {
    tn_vec2 largest;
    uint32_t count;
    uint32_t level;
} size_class;

static double larger(double a, double b) { return a > b ? a : b; }
static tn_vec2 covering(tn_vec2 a, tn_vec2 b) { return (tn_vec2){larger(a.x, b.x), larger(a.y, b.y)}; }
static double longer_side(tn_vec2 size) { return larger(size.x, size.y); }

static uint32_t class_of(tn_vec2 size, bool wall) {
    const double side = longer_side(size);
    uint64_t bits;
    memcpy(&bits, &side, sizeof bits);
    const int32_t power = (int32_t)(bits >> 52) - 1023 - SMALLEST_POWER;
    const int32_t above_smallest = power > 0 ? power : 0;
    return (uint32_t)(above_smallest < SIZE_CLASSES ? above_smallest : SIZE_CLASSES - 1) +
           wall * SIZE_CLASSES;
}

// Leaves each shape's class where its slot will be.
static void take_census(grid *g, size_class *classes) {
    for (uint32_t i = 0; i < g->shape_count; i++) {
        const bounds reach = reach_of(&g->shapes[i]);
        const tn_vec2 size = {reach.right - reach.left, reach.bottom - reach.top};
        const uint32_t index = class_of(size, g->shapes[i].roles == TN_ROLE_WALL);
        size_class *class = &classes[index];
        if (size.x > class->largest.x || size.y > class->largest.y)
            class->largest = covering(class->largest, size);
        class->count++;
        g->filings.items[i].slot = index;
    }
}

static void add_level(grid *g, tn_vec2 largest, uint32_t count, bool walls) {
    uint32_t slots = FEWEST_SLOTS;
    while (slots < count + count / 2) slots *= 2;
    const level *last = g->levels.count ? &g->levels.items[g->levels.count - 1] : NULL;
    const double least = ldexp(1, SMALLEST_POWER);
    const level added = {
        .steps_per_unit = {steps_across / larger(largest.x, least), steps_across / larger(largest.y, least)},
        .first_entry = last ? last->first_entry + last->entry_count : 0,
        .entry_count = count,
        .first_slot = g->slot_starts.count,
        .slot_mask = slots - 1,
        .row_stride = (uint32_t)(slots * row_turn) | 1,
        .walls = walls,
    };
    TN_APPEND(&g->levels, added);
    g->slot_starts.count += slots;
}

static void plan_levels(grid *g, size_class *classes, bool walls) {
    tn_vec2 largest = {0};
    uint32_t count = 0;
    for (uint32_t i = SIZE_CLASSES; i-- > 0;) {
        size_class *class = &classes[i];
        if (!class->count) continue;
        if (count && longer_side(class->largest) * LEVEL_SPREAD < longer_side(largest)) {
            add_level(g, largest, count, walls);
            largest = (tn_vec2){0};
            count = 0;
        }
        largest = covering(largest, class->largest);
        count += class->count;
        class->level = g->levels.count;
    }
    if (count) add_level(g, largest, count, walls);
}

static void find_slots(grid *g, const size_class *classes) {
    for (uint32_t i = 0; i < g->shape_count; i++) {
        filing *f = &g->filings.items[i];
        const level *l = &g->levels.items[classes[f->slot].level];
        const extent e = extent_in(l, bounds_of(&g->shapes[i]));
        *f = (filing){low_bits(e), l->first_slot + slot_of(l, e.left >> CELL_BITS, e.top >> CELL_BITS)};
    }
}

static void sort_by_slot(grid *g) {
    const uint32_t slot_count = g->slot_starts.count;
    const uint32_t count = g->shape_count;
    const filing *filings = g->filings.items;
    uint32_t *starts =
        memset(TN_RESERVE(&g->slot_starts, slot_count + 1), 0, (slot_count + 1) * sizeof *starts);
    uint32_t *entry_shapes = TN_RESERVE(&g->entry_shapes, count);

    for (uint32_t i = 0; i < count; i++) starts[filings[i].slot]++;
    for (uint32_t slot = 0, end = 0; slot <= slot_count; slot++) starts[slot] = end += starts[slot];
    for (uint32_t i = 0; i < count; i++) entry_shapes[--starts[filings[i].slot]] = i;
}

static void lay_out_entries(grid *g) {
    const uint32_t count = g->shape_count;
    uint32_t *slots = TN_RESERVE(&g->entry_slots, count);
    uint16_t *lefts = TN_RESERVE(&g->lefts, count + LANES);
    uint16_t *tops = TN_RESERVE(&g->tops, count + LANES);
    uint16_t *rights = TN_RESERVE(&g->rights, count + LANES);
    uint16_t *bottoms = TN_RESERVE(&g->bottoms, count + LANES);
    for (uint32_t i = 0; i < count; i++) {
        const filing f = g->filings.items[g->entry_shapes.items[i]];
        slots[i] = f.slot;
        lefts[i] = f.box.left;
        tops[i] = f.box.top;
        rights[i] = f.box.right;
        bottoms[i] = f.box.bottom;
    }
}

void grid_sort(grid *g) {
    if (g->sorted) return;
    g->sorted = true;
    g->levels.count = g->slot_starts.count = 0;
    TN_RESERVE(&g->filings, g->shape_count);

    size_class classes[2 * SIZE_CLASSES] = {0};
    take_census(g, classes);
    plan_levels(g, classes, false);
    plan_levels(g, classes + SIZE_CLASSES, true);
    find_slots(g, classes);
    sort_by_slot(g);
    lay_out_entries(g);
}

void grid_free(grid *g) {
    free(g->levels.items);
    free(g->slot_starts.items);
    free(g->filings.items);
    free(g->entry_shapes.items);
    free(g->entry_slots.items);
    free(g->lefts.items);
    free(g->tops.items);
    free(g->rights.items);
    free(g->bottoms.items);
}
