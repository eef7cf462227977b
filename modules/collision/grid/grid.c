// Builds a grid from nothing, by a counting sort. That is cheaper than mending one in which all has moved.
#include "grid.h"

enum {
    SMALLEST_POWER = -3, // Shapes that reach under a quarter of a unit are all of one class.
    SIZE_CLASSES = 64,   // Each holds shapes up to twice the size of the one before.
    FEWEST_SLOTS = 64,   // With fewer, the slots above a cell and those below it could be the same.
    LEVEL_SPREAD = 3,    // A class joins a level whose shapes are at most this many times its size.
};

// The reach of a level's largest shape, in steps. It is short of half a cell by enough for rounding, and far
// from any round number, so that shapes laid out at round distances do not all fall in the same slots.
static const double steps_of_reach = 123.60679774997897;

// Of the ring, the part from one row to the next. The golden ratio spreads any patch of cells most evenly.
static const double row_turn = 0.6180339887498949;

typedef struct size_class {
    tn_vec2 largest; // Reach.
    uint32_t count;
    uint32_t level;
} size_class;

static tn_vec2 covering(tn_vec2 a, tn_vec2 b) { return (tn_vec2){larger(a.x, b.x), larger(a.y, b.y)}; }
static double longer_side(tn_vec2 size) { return larger(size.x, size.y); }

static uint32_t class_of(tn_vec2 reach) {
    const double side = larger(longer_side(reach), 1.0 / (1 << -SMALLEST_POWER));
    uint64_t bits;
    memcpy(&bits, &side, sizeof bits);
    const uint32_t power = (uint32_t)(bits >> 52) - (1023 + SMALLEST_POWER);
    return power % SIZE_CLASSES;
}

// Leaves each shape's class where its slot will be.
static void take_census(grid *g, size_class *classes) {
    const tn_shape *shapes = g->shapes;
    filing *filings = g->filings.items;
    for (uint32_t i = 0, count = g->shape_count; i < count; i++) {
        const tn_vec2 reach = reach_of(&shapes[i]);
        filings[i].slot = class_of(reach);
        size_class *class = &classes[filings[i].slot];
        class->count++;
        if (__builtin_expect(reach.x > class->largest.x || reach.y > class->largest.y, 0)) {
            class->largest = covering(class->largest, reach);
        }
    }
}

static void add_level(grid *g, tn_vec2 largest, uint32_t count) {
    uint32_t slots = FEWEST_SLOTS;
    while (slots < count) slots *= 2;
    const level *last = g->levels.count ? &g->levels.items[g->levels.count - 1] : NULL;
    const double least = ldexp(1, SMALLEST_POWER);
    const level added = {
        .steps_per_unit = {steps_of_reach / larger(largest.x, least),
                           steps_of_reach / larger(largest.y, least)},
        .first_entry = last ? last->first_entry + last->entry_count : 0,
        .entry_count = count,
        .first_slot = g->slot_starts.count,
        .slot_mask = slots - 1,
        .row_stride = (uint32_t)(slots * row_turn) | 1,
    };
    TN_APPEND(&g->levels, added);
    g->slot_starts.count += slots;
}

static void plan_levels(grid *g, size_class *classes) {
    tn_vec2 largest = {0};
    uint32_t count = 0;
    for (uint32_t i = SIZE_CLASSES; i-- > 0;) {
        size_class *class = &classes[i];
        if (!class->count) continue;
        if (count && longer_side(class->largest) * LEVEL_SPREAD < longer_side(largest)) {
            add_level(g, largest, count);
            largest = (tn_vec2){0};
            count = 0;
        }
        largest = covering(largest, class->largest);
        count += class->count;
        class->level = g->levels.count;
    }
    if (count) add_level(g, largest, count);
}

// As extent_in, but both axes at once, and with one test for being far out.
static inline extent extent_of_member(const level *l, const tn_shape *shape) {
    typedef double both __attribute__((vector_size(16)));
    const tn_vec2 reach = reach_of(shape);
    const both at = {shape->position.x, shape->position.y};
    const both scale = {l->steps_per_unit.x, l->steps_per_unit.y};
    const both low = (at - (both){reach.x, reach.y}) * scale;
    const both high = (at + (both){reach.x, reach.y}) * scale;
    if (__builtin_expect(fabs(low[0]) + fabs(low[1]) >= 0x1p51, 0)) return extent_in(l, bounds_of(shape));
    return (extent){(int64_t)low[0], (int64_t)low[1], (int64_t)high[0], (int64_t)high[1]};
}

static void find_slots(grid *g, const size_class *classes) {
    const level *level_of_class[SIZE_CLASSES];
    for (uint32_t i = 0; i < TN_COUNT(level_of_class); i++)
        level_of_class[i] = &g->levels.items[classes[i].level];
    const tn_shape *shapes = g->shapes;
    filing *filings = g->filings.items;
    for (uint32_t i = 0, count = g->shape_count; i < count; i++) {
        const level *l = level_of_class[filings[i].slot];
        const extent e = extent_of_member(l, &shapes[i]);
        filings[i].box = (step_box){(uint16_t)e.left, (uint16_t)e.right, (uint16_t)e.top, (uint16_t)e.bottom};
        filings[i].slot = l->first_slot + slot_of(l, e.left >> CELL_BITS, e.top >> CELL_BITS);
    }
}

static void sort_by_slot(grid *g) {
    const uint32_t slot_count = g->slot_starts.count;
    const uint32_t count = g->shape_count;
    filing *filings = g->filings.items;
    uint32_t *starts =
        memset(TN_RESERVE(&g->slot_starts, slot_count + 1), 0, (slot_count + 1) * sizeof *starts);
    uint32_t *entry_shapes = TN_RESERVE(&g->entry_shapes, count);

    for (uint32_t i = 0; i < count; i++) filings[i].place = starts[filings[i].slot + 1]++;
    for (uint32_t slot = 0, end = 0; slot <= slot_count; slot++) starts[slot] = end += starts[slot];
    for (uint32_t i = 0; i < count; i++) entry_shapes[starts[filings[i].slot] + filings[i].place] = i;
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

    size_class classes[SIZE_CLASSES] = {0};
    take_census(g, classes);
    plan_levels(g, classes);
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
