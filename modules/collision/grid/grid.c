// Builds a grid from nothing, by a counting sort. That is cheaper than mending one in which all has moved.
#include "grid.h"

enum {
    SMALLEST_POWER = -3, // Shapes that reach under a quarter of a unit are all of one class.
    FEWEST_SLOTS = 64,   // With fewer, the slots above a cell and those below it could be the same.
    LEVEL_SPREAD = 3,    // A class joins a level whose shapes are at most this many times its size.
    FETCH_AHEAD = 48,    // Entries.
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
    return ((uint32_t)(bits >> 52) - (1023 + SMALLEST_POWER)) % SIZE_CLASSES;
}

static void add_level(grid *g, size_class members) {
    uint32_t slots = FEWEST_SLOTS;
    while (slots < members.count) slots *= 2;
    const double least = ldexp(1, SMALLEST_POWER);
    const tn_vec2 largest = covering(members.largest, (tn_vec2){least, least});
    const level added = {
        .largest = largest,
        .steps_per_unit = {steps_of_reach / largest.x, steps_of_reach / largest.y},
        .first_slot = g->slot_starts.count,
        .slot_mask = slots - 1,
        .row_stride = (uint32_t)(slots * row_turn) | 1,
    };
    TN_APPEND(&g->levels, added);
    g->slot_starts.count += slots;
}

static void plan_levels(grid *g) {
    size_class classes[SIZE_CLASSES] = {0};
    for (uint32_t i = 0; i < g->shape_count; i++) {
        const tn_vec2 reach = reach_of(&g->shapes[i]);
        size_class *class = &classes[class_of(reach)];
        class->largest = covering(class->largest, reach);
        class->count++;
    }

    g->levels.count = g->slot_starts.count = 0;
    size_class members = {0};
    for (uint32_t i = SIZE_CLASSES; i-- > 0;) {
        size_class *class = &classes[i];
        if (!class->count) continue;
        if (longer_side(class->largest) * LEVEL_SPREAD < longer_side(members.largest)) {
            add_level(g, members);
            members = (size_class){0};
        }
        members.largest = covering(members.largest, class->largest);
        members.count += class->count;
        class->level = g->levels.count;
    }
    if (members.count) add_level(g, members);
    for (uint32_t i = 0; i < SIZE_CLASSES; i++)
        g->level_of_class[i] = classes[i].count ? g->levels.items[classes[i].level] : (level){0};
}

// The low 32 bits of extent_in.
static inline four_sides sides_of(const level *l, const tn_shape *shape, tn_vec2 reach) {
    const both_axes low = (both(shape->position) - both(reach)) * both(l->steps_per_unit);
    const both_axes high = (both(shape->position) + both(reach)) * both(l->steps_per_unit);
    if (__builtin_expect(is_near_origin(low), 1)) return rounded_sides(low, high);
    const extent e = extent_in(l, bounds_of(shape));
    return (four_sides){(uint32_t)e.left, (uint32_t)e.top, (uint32_t)e.right, (uint32_t)e.bottom};
}

static inline void file_shape(filing *f, const level *l, const tn_shape *shape, tn_vec2 reach) {
    const four_sides sides = sides_of(l, shape, reach);
    const short_sides box = __builtin_convertvector(sides, short_sides);
    memcpy(&f->box, &box, sizeof box);
    f->slot = l->first_slot + slot_of(l, sides[0] >> CELL_BITS, sides[1] >> CELL_BITS);
}

// With one level there is none to look up, for as long as the shapes are circles of about its size. Returns
// how many were.
static uint32_t file_like_circles(const grid *g, filing *filings) {
    const level l = g->levels.items[0];
    const double most = smaller(l.largest.x, l.largest.y);
    const double least = longer_side(l.largest) / LEVEL_SPREAD;
    const tn_shape *shapes = g->shapes;
    uint32_t i = 0;
    for (const uint32_t count = g->shape_count; i < count && !shapes[i].corner_count; i++) {
        tn_read_ahead(&shapes[i]);
        const double reach = shapes[i].radius + TN_TOUCH_MARGIN;
        if (reach > most || reach < least) break;
        file_shape(&filings[i], &l, &shapes[i], (tn_vec2){reach, reach});
    }
    return i;
}

// Finds each shape's slot. False if the plan has no room for some shape.
static bool file_shapes(grid *g) {
    filing *filings = TN_RESERVE(&g->filings, g->shape_count);
    const tn_shape *shapes = g->shapes;
    const uint32_t filed = g->levels.count == 1 ? file_like_circles(g, filings) : 0;
    for (uint32_t i = filed, count = g->shape_count; i < count; i++) {
        tn_read_ahead(&shapes[i]);
        const tn_vec2 reach = reach_of(&shapes[i]);
        const level *l = &g->level_of_class[class_of(reach)];
        if (reach.x > l->largest.x || reach.y > l->largest.y) return false;
        file_shape(&filings[i], l, &shapes[i], reach);
    }
    return true;
}

// In a loop of its own, which is short enough for many of its cache misses to be under way at once.
static void count_slots(grid *g) {
    const uint32_t slot_count = g->slot_starts.count;
    uint32_t *starts = TN_RESERVE(&g->slot_starts, slot_count + 1);
    filing *filings = g->filings.items;
    memset(starts, 0, (slot_count + 1) * sizeof *starts);
    for (uint32_t i = 0, count = g->shape_count; i < count; i++)
        filings[i].place = starts[filings[i].slot + 1]++;
    for (uint32_t slot = 0, end = 0; slot <= slot_count; slot++) starts[slot] = end += starts[slot];
    for (uint32_t i = 0; i < g->levels.count; i++) {
        level *l = &g->levels.items[i];
        l->first_entry = starts[l->first_slot];
        l->entry_count = starts[l->first_slot + l->slot_mask + 1] - l->first_entry;
    }
}

static bool slots_suit_entries(const grid *g) {
    for (uint32_t i = 0; i < g->levels.count; i++) {
        const level *l = &g->levels.items[i];
        const uint32_t slots = l->slot_mask + 1;
        if (l->entry_count > slots || l->entry_count <= (slots - FEWEST_SLOTS) / 4) return false;
    }
    return true;
}

static void lay_out_entries(grid *g) {
    const uint32_t count = g->shape_count;
    const filing *filings = g->filings.items;
    const uint32_t *starts = g->slot_starts.items;
    uint32_t *shapes = TN_RESERVE(&g->entry_shapes, count);
    for (uint32_t i = 0; i < count; i++) shapes[starts[filings[i].slot] + filings[i].place] = i;

    uint32_t *slots = TN_RESERVE(&g->entry_slots, count);
    uint16_t *lefts = TN_RESERVE(&g->lefts, count + LANES);
    uint16_t *tops = TN_RESERVE(&g->tops, count + LANES);
    uint16_t *rights = TN_RESERVE(&g->rights, count + LANES);
    uint16_t *bottoms = TN_RESERVE(&g->bottoms, count + LANES);
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > FETCH_AHEAD) __builtin_prefetch(&filings[shapes[i + FETCH_AHEAD]]);
        const filing f = filings[shapes[i]];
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
    const bool filed = file_shapes(g);
    if (filed) count_slots(g);
    if (!filed || !slots_suit_entries(g)) {
        plan_levels(g);
        file_shapes(g);
        count_slots(g);
    }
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
