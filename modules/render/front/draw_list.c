// Sorting by radix, from the least significant digit, which is stable. Only bits that differ somewhere in
// the list get a pass, so a few layers cost one pass, and a list that is in order already costs none.
#include "draw_list.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

void draw_list_clear(draw_list *list) {
    list->quads.count = list->runs.count = 0;
    list->last.depth = UINT64_MAX;
}

void draw_list_grow(draw_list *list, uint32_t room) {
    TN_RESERVE(&list->quads, room);
    TN_RESERVE(&list->ties, list->quads.capacity);
    TN_RESERVE(&list->runs, list->quads.capacity);
}

static uint32_t end_of(const draw_list *list, const run *r) {
    return r + 1 == list->runs.items + list->runs.count ? list->quads.count : r[1].first;
}

static bool is_in_order(const draw_list *list) {
    const run *runs = list->runs.items;
    for (const run *r = runs; r != runs + list->runs.count; r++) {
        if (r != runs && r->depth < r[-1].depth) return false;
        const uint32_t *ties = list->ties.items;
        const uint32_t end = end_of(list, r);
        uint32_t falls = 0;
        for (size_t i = r->first + (r == runs || r->depth != r[-1].depth); i < end; i++)
            falls |= ties[i] < ties[i - 1];
        if (falls) return false;
    }
    return true;
}

// For each word of a rank, the bits that the list has still to be sorted by.
static rank find_disorder(const rank *ranks, uint32_t count) {
    rank differing = {{0, 0}};
    bool falls[2] = {false, false};
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t word = 0; word < 2; word++) {
            differing.words[word] |= ranks[i].words[word] ^ ranks[i - 1].words[word];
            falls[word] |= ranks[i].words[word] < ranks[i - 1].words[word];
        }
    }
    const uint64_t tie_bits = ~(uint64_t)UINT32_MAX; // The indices below them start out in order.
    return (rank){
        {falls[0] ? differing.words[0] & tie_bits : 0, falls[0] || falls[1] ? differing.words[1] : 0}};
}

static void sort_by_digit(const rank *from, rank *to, uint32_t count, uint32_t word, int shift) {
    uint32_t starts[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) starts[from[i].words[word] >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (uint32_t i = 0; i < count; i++) to[starts[from[i].words[word] >> shift & (DIGITS - 1)]++] = from[i];
}

static const rank *sort_ranks(draw_list *list) {
    const uint32_t count = list->quads.count;
    const rank disorder = find_disorder(list->ranks.items, count);
    rank *ranks = list->ranks.items;
    rank *spare = TN_RESERVE(&list->spare, count);
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t bits = disorder.words[word]; bits;) {
            const int shift = __builtin_ctzll(bits);
            bits &= ~((uint64_t)(DIGITS - 1) << shift);
            sort_by_digit(ranks, spare, count, word, shift);
            rank *const filled = spare;
            spare = ranks;
            ranks = filled;
        }
    }
    return ranks;
}

// Returns the quads in order, and makes the runs theirs, one for each layer and clip.
static const tn_quad *sort(draw_list *list) {
    const uint32_t count = list->quads.count;
    rank *unsorted = TN_RESERVE(&list->ranks, count);
    uint32_t *clips = TN_RESERVE(&list->clips, count);
    for (const run *r = list->runs.items; r != list->runs.items + list->runs.count; r++) {
        for (uint32_t i = r->first, end = end_of(list, r); i < end; i++) {
            unsorted[i] = (rank){{(uint64_t)list->ties.items[i] << 32 | i, r->depth}};
            clips[i] = r->clip;
        }
    }
    const rank *ranks = sort_ranks(list);
    tn_quad *sorted = TN_RESERVE(&list->sorted, count);
    run *last = NULL;
    list->runs.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)ranks[i].words[0];
        const run own = {ranks[i].words[1] & ~(uint64_t)UINT32_MAX, clips[index], i};
        sorted[i] = list->quads.items[index];
        if (last && own.depth == last->depth && own.clip == last->clip) continue;
        last = &list->runs.items[list->runs.count++];
        *last = own;
    }
    return sorted;
}

void draw_list_finish(draw_list *list, layers shown, tn_rect whole, const clip_list *clips,
                      pass_list *passes) {
    if (!list->quads.count) return;
    const tn_quad *quads = is_in_order(list) ? list->quads.items : sort(list);
    const uint64_t lowest = depth_of_layer(shown.lowest);
    const uint64_t highest = depth_of_layer(shown.highest) | UINT32_MAX;
    tn_pass *pass = NULL;
    for (const run *r = list->runs.items; r != list->runs.items + list->runs.count; r++) {
        if (r->depth < lowest || r->depth > highest) continue;
        const tn_rect viewport = r->clip - 1 < clips->count ? clips->items[r->clip - 1] : whole;
        if (!pass || memcmp(&pass->viewport, &viewport, sizeof viewport) != 0) {
            TN_APPEND(passes, (tn_pass){viewport, .quads = quads + r->first});
            pass = &passes->items[passes->count - 1];
        }
        pass->quad_count += end_of(list, r) - r->first;
    }
}

void draw_list_free(draw_list *list) {
    void *arrays[] = {list->quads.items, list->sorted.items, list->ties.items, list->runs.items,
                      list->ranks.items, list->spare.items,  list->clips.items};
    for (uint32_t i = 0; i < TN_COUNT(arrays); i++) free(arrays[i]);
}
