// Compares bounds eight at a time. Whether two neighbours meet is too even a chance to branch on, so each
// step writes its result to the end of an array, and keeps it by adding one or nothing to the count.
#include "search.h"

enum { BATCH = 512 };       // Entries whose matches are unpacked together, while they are still in the cache.
enum { LOT = 4096 };        // Candidates that are handed over together.
enum { FETCH_AHEAD = 8 };   // Seekers.
enum { MOST_COLUMNS = 64 }; // In one comparison, which must span less than half of what 16 bits can.

typedef uint16_t lanes __attribute__((vector_size(2 * LANES)));
typedef uint8_t lane_bytes __attribute__((vector_size(LANES)));

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first lane is the lowest byte");

// For each number of lanes, 1 in that many bytes.
static const uint64_t first_lanes[LANES + 1] = {
    0, 0x1, 0x101, 0x10101, 0x1010101, 0x101010101, 0x10101010101, 0x1010101010101, 0x101010101010101,
};

static lanes load(const uint16_t *sides) {
    lanes loaded;
    memcpy(&loaded, sides, sizeof loaded);
    return loaded;
}

// One box, in every lane.
typedef struct wide_box {
    lanes left, top, right, bottom;
} wide_box;

static lanes spread(const uint16_t *side) {
    return __builtin_shufflevector(load(side), load(side), 0, 0, 0, 0, 0, 0, 0, 0);
}

static inline wide_box box_of_entry(const grid *g, uint32_t entry) {
    return (wide_box){spread(g->lefts.items + entry), spread(g->tops.items + entry),
                      spread(g->rights.items + entry), spread(g->bottoms.items + entry)};
}

static wide_box box_of_extent(extent e) {
    const lanes zero = {0};
    return (wide_box){zero + (uint16_t)e.left, zero + (uint16_t)e.top, zero + (uint16_t)e.right,
                      zero + (uint16_t)e.bottom};
}

// 1 in the byte of each of `count` entries from `first` that meets the box. A gap is a negative difference.
static inline uint64_t lanes_met(const grid *g, const wide_box *box, uint32_t first, uint32_t count) {
    const lanes gaps =
        (load(g->rights.items + first) - box->left) | (box->right - load(g->lefts.items + first)) |
        (load(g->bottoms.items + first) - box->top) | (box->bottom - load(g->tops.items + first));
    return first_lanes[count] & ~(uint64_t) __builtin_convertvector(gaps >> 15, lane_bytes);
}

static inline void match_entries(searcher *s, const grid *g, const wide_box *box, uint32_t seeker,
                                 uint32_t first, uint32_t end) {
    do {
        const uint32_t left = end - first;
        const uint64_t met = lanes_met(g, box, first, left < LANES ? left : LANES);
        if (s->matches.count == s->matches.capacity) TN_RESERVE(&s->matches, s->matches.count + 1);
        s->matches.items[s->matches.count] = (match){met, seeker, first};
        s->matches.count += met != 0;
        first += LANES;
    } while (first < end);
}

// From the entry `first` up to the slot `end`, which may lie past the end of the ring, though not twice.
static inline void match_run(searcher *s, const grid *g, const level *l, const wide_box *box, uint32_t seeker,
                             uint32_t first, uint32_t end) {
    const uint32_t *starts = g->slot_starts.items + l->first_slot;
    const uint32_t slot_count = l->slot_mask + 1;
    if (end > slot_count) {
        match_entries(s, g, box, seeker, first, starts[slot_count]);
        first = starts[0];
        end -= slot_count;
    }
    match_entries(s, g, box, seeker, first, starts[end]);
}

// Turns the matches into candidates: the lowest lane of each, and so on with those that have more.
static void unpack_matches(searcher *s, const grid *g) {
    match *matches = s->matches.items;
    for (uint32_t count = s->matches.count; count;) {
        candidate *found = TN_RESERVE(&s->candidates, s->candidates.count + count) + s->candidates.count;
        s->candidates.count += count;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const match m = matches[i];
            const uint32_t lane = (uint32_t)__builtin_ctzll(m.lanes) / 8;
            found[i] = (candidate){m.seeker, g->entry_shapes.items[m.first + lane]};
            const uint64_t rest = m.lanes & (m.lanes - 1);
            matches[kept] = (match){rest, m.seeker, m.first};
            kept += rest != 0;
        }
        count = kept;
    }
    s->matches.count = 0;
}

// Each entry looks at the rest of its cell, the next cell and the three below. The others look at it.
static void pair_entry(searcher *s, const grid *g, const level *l, uint32_t entry) {
    const wide_box box = box_of_entry(g, entry);
    const uint32_t shape = g->entry_shapes.items[entry];
    const uint32_t slot = g->entry_slots.items[entry] - l->first_slot;
    const uint32_t below = (slot + l->row_stride - 1) & l->slot_mask;
    match_run(s, g, l, &box, shape, entry + 1, slot + 2);
    match_run(s, g, l, &box, shape, g->slot_starts.items[l->first_slot + below], below + 3);
}

// The same with no calls or loops, for as long as each run is one comparison's worth, as nearly all are.
// Returns the entry that it stopped at.
static uint32_t pair_simple_entries(searcher *s, const grid *sorted, level l, uint32_t entry, uint32_t end) {
    const grid copy = *sorted; // Which the compiler can see that no store changes.
    const grid *g = &copy;
    const uint32_t *starts = g->slot_starts.items + l.first_slot;
    match *next = s->matches.items + s->matches.count;
    for (; entry < end; entry++) {
        const uint32_t slot = g->entry_slots.items[entry] - l.first_slot;
        const uint32_t below = (slot + l.row_stride - 1) & l.slot_mask;
        if (slot == l.slot_mask || below + 2 > l.slot_mask) break;
        const uint32_t first_below = starts[below];
        const uint32_t count_beside = starts[slot + 2] - entry - 1;
        const uint32_t count_below = starts[below + 3] - first_below;
        if (count_beside > LANES || count_below > LANES) break;

        const wide_box box = box_of_entry(g, entry);
        const uint32_t shape = g->entry_shapes.items[entry];
        const uint64_t met_beside = lanes_met(g, &box, entry + 1, count_beside);
        const uint64_t met_below = lanes_met(g, &box, first_below, count_below);
        *next = (match){met_beside, shape, entry + 1};
        next += met_beside != 0;
        *next = (match){met_below, shape, first_below};
        next += met_below != 0;
    }
    s->matches.count = (uint32_t)(next - s->matches.items);
    return entry;
}

typedef struct receiver {
    candidate_taker *take;
    void *context;
    bool sated;
} receiver;

static void hand_over(searcher *s, const grid *seekers, const grid *g, receiver *r, uint32_t fewest) {
    if (r->sated || s->candidates.count < fewest) return;
    r->sated = !r->take(r->context, seekers->shapes, g->shapes);
    s->candidates.count = 0;
}

static void pair_within(searcher *s, const grid *g, const level *l, receiver *r) {
    const uint32_t last = l->first_entry + l->entry_count;
    for (uint32_t entry = l->first_entry; entry < last && !r->sated;) {
        const uint32_t end = last - entry < BATCH ? last : entry + BATCH;
        TN_RESERVE(&s->matches, 2 * BATCH);
        entry = pair_simple_entries(s, g, *l, entry, end);
        if (entry < end) pair_entry(s, g, l, entry++);
        unpack_matches(s, g);
        hand_over(s, g, g, r, LOT);
    }
    hand_over(s, g, g, r, 1);
}

static inline wide_box widened(short_sides box) {
    const four_sides twice = (four_sides)__builtin_shufflevector(box, box, 0, 0, 1, 1, 2, 2, 3, 3);
    return (wide_box){
        (lanes)__builtin_shufflevector(twice, twice, 0, 0, 0, 0),
        (lanes)__builtin_shufflevector(twice, twice, 1, 1, 1, 1),
        (lanes)__builtin_shufflevector(twice, twice, 2, 2, 2, 2),
        (lanes)__builtin_shufflevector(twice, twice, 3, 3, 3, 3),
    };
}

// Runs that are one comparison's worth, as nearly all are, go first and with no calls.
void search_planned(searcher *s, const grid *g, const level *l) {
    const grid copy = *g;
    const uint32_t *starts = copy.slot_starts.items + l->first_slot;
    const uint32_t slot_count = l->slot_mask + 1;
    run *runs = s->runs.items;
    match *next = TN_RESERVE(&s->matches, s->runs.count);
    uint32_t left_over = 0;
    for (uint32_t i = 0, run_count = s->runs.count; i < run_count; i++) {
        const run *r = &runs[i];
        const uint32_t first = starts[r->slot];
        const uint32_t count = r->end > slot_count ? UINT32_MAX : starts[r->end] - first;
        if (count > LANES) {
            runs[left_over++] = *r;
            continue;
        }
        const wide_box box = widened(r->box);
        *next = (match){lanes_met(&copy, &box, first, count), r->seeker, first};
        next += next->lanes != 0;
    }
    s->matches.count = (uint32_t)(next - s->matches.items);
    for (uint32_t i = 0; i < left_over; i++) {
        const wide_box box = widened(runs[i].box);
        match_run(s, g, l, &box, runs[i].seeker, starts[runs[i].slot], runs[i].end);
    }
    s->runs.count = 0;
    unpack_matches(s, g);
}

void begin_visit(searcher *s, const grid *g) {
    TN_RESERVE(&s->last_seen, g->shape_count);
    s->visit++;
}

// Roughly how many comparisons it takes to search so many cells.
static double cost_of_cells(double columns, double rows) { return rows * (1 + columns / LANES); }

static void match_cells(searcher *s, const grid *g, const level *l, extent area, extent cells,
                        uint32_t seeker) {
    const int64_t cell = 1 << CELL_BITS;
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        for (int64_t column = cells.left; column <= cells.right; column += MOST_COLUMNS) {
            const int64_t columns =
                cells.right - column < MOST_COLUMNS ? cells.right - column + 1 : MOST_COLUMNS;

            // As much of the area as shapes filed in these cells could reach.
            const extent reach = {column * cell, row * cell, (column + columns) * cell, (row + 1) * cell};
            const wide_box part = box_of_extent((extent){
                area.left > reach.left ? area.left : reach.left,
                area.top > reach.top ? area.top : reach.top,
                area.right < reach.right ? area.right : reach.right,
                area.bottom < reach.bottom ? area.bottom : reach.bottom,
            });
            const uint32_t slot = slot_of(l, column, row);
            match_run(s, g, l, &part, seeker, g->slot_starts.items[l->first_slot + slot],
                      slot + (uint32_t)columns);
        }
    }
    unpack_matches(s, g);
}

static void try_every_shape(searcher *s, const grid *g, const level *l, bounds area, uint32_t seeker) {
    for (uint32_t i = l->first_entry; i < l->first_entry + l->entry_count; i++) {
        const uint32_t shape = g->entry_shapes.items[i];
        const bounds b = bounds_of(&g->shapes[shape]);
        if (b.left <= area.right && area.left <= b.right && b.top <= area.bottom && area.top <= b.bottom) {
            TN_APPEND(&s->candidates, (candidate){seeker, shape});
        }
    }
}

void search_level(searcher *s, const grid *g, const level *l, bounds area, uint32_t seeker) {
    const extent e = extent_in(l, area);
    const extent cells = cells_reaching(e);
    const double cost =
        cost_of_cells((double)(cells.right - cells.left + 1), (double)(cells.bottom - cells.top + 1));
    uint32_t kept = s->candidates.count;
    if (cost < l->entry_count) match_cells(s, g, l, e, cells, seeker);
    else try_every_shape(s, g, l, area, seeker);

    // Cells share slots, so a wide area can come upon a shape again.
    for (uint32_t i = kept; i < s->candidates.count; i++) {
        const candidate found = s->candidates.items[i];
        s->candidates.items[kept] = found;
        kept += s->last_seen.items[found.shape] != s->visit;
        s->last_seen.items[found.shape] = s->visit;
    }
    s->candidates.count = kept;
}

static double cost_of_seeking(const level *seekers, const level *sought) {
    const double columns = 2 + sought->steps_per_unit.x / seekers->steps_per_unit.x;
    const double rows = 2 + sought->steps_per_unit.y / seekers->steps_per_unit.y;
    return seekers->entry_count * (LANES + fmin(cost_of_cells(columns, rows), sought->entry_count));
}

typedef struct grid_level {
    const grid *grid;
    const level *level;
} grid_level;

static void seek_level(searcher *s, grid_level seekers, grid_level sought, receiver *r) {
    const uint32_t *entries = seekers.grid->entry_shapes.items + seekers.level->first_entry;
    begin_plan(s, BATCH + 3);
    for (uint32_t i = 0, count = seekers.level->entry_count; i < count && !r->sated; i++) {
        if (count - i > FETCH_AHEAD) fetch_shape(&seekers.grid->shapes[entries[i + FETCH_AHEAD]]);
        const bounds area = bounds_of(&seekers.grid->shapes[entries[i]]);
        if (!plan_area(s, sought.level, area, 3, entries[i])) {
            begin_visit(s, sought.grid);
            search_level(s, sought.grid, sought.level, area, entries[i]);
        }
        if (s->runs.count >= BATCH) search_planned(s, sought.grid, sought.level);
        hand_over(s, seekers.grid, sought.grid, r, LOT);
    }
    search_planned(s, sought.grid, sought.level);
    hand_over(s, seekers.grid, sought.grid, r, 1);
}

// Either level could look for its shapes in the other: many small ones in a cell each, or a few large ones in
// many cells.
static void pair_across(searcher *s, grid_level a, grid_level b, receiver *r) {
    if (cost_of_seeking(a.level, b.level) < cost_of_seeking(b.level, a.level)) seek_level(s, a, b, r);
    else seek_level(s, b, a, r);
}

void search_pairs(searcher *s, const grid *g, const grid *other, candidate_taker *take, void *context) {
    receiver r = {take, context, .sated = false};
    s->candidates.count = 0;
    for (uint32_t i = 0; i < g->levels.count; i++) {
        if (other == g) pair_within(s, g, &g->levels.items[i], &r);
        for (uint32_t k = other == g ? i + 1 : 0; k < other->levels.count; k++)
            pair_across(s, (grid_level){g, &g->levels.items[i]}, (grid_level){other, &other->levels.items[k]},
                        &r);
    }
}

void searcher_free(searcher *s) {
    free(s->runs.items);
    free(s->matches.items);
    free(s->candidates.items);
    free(s->last_seen.items);
}
