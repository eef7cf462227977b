// Things mostly differ in their major number, so one counting pass by its high bits leaves few out of place,
// and insertion mends those. Where many share one, a full radix sort takes over.
#include "ranking.h"

enum { MOVES_EACH = 8, DIGIT_BITS = 8 };

static uint32_t bits_in(uint32_t number) { return 32 - (uint32_t)__builtin_clz(number | 1); }

rank *ranking_begin(ranking *r, uint32_t count) {
    uint32_t capacity = r->capacity;
    r->spare = tn_grow(r->spare, &capacity, count, sizeof(rank));
    r->ranks = tn_grow(r->ranks, &r->capacity, count, sizeof(rank));
    return r->ranks;
}

static uint64_t order_of(rank r) { return (uint64_t)r.major << 32 | r.minor; }

// One stable pass, by `width` bits of the key from `shift`.
static void sort_by_digit(ranking *r, uint32_t count, uint32_t shift, uint32_t width) {
    const uint32_t mask = (1U << width) - 1;
    uint32_t *starts = memset(TN_RESERVE(&r->starts, mask + 2), 0, (mask + 2) * sizeof *starts);
    rank *from = r->ranks;
    rank *to = r->spare;
    for (uint32_t i = 0; i < count; i++) from[i].place = starts[(order_of(from[i]) >> shift & mask) + 1]++;
    for (uint32_t digit = 0, end = 0; digit <= mask; digit++) starts[digit] = end += starts[digit];
    for (uint32_t i = 0; i < count; i++)
        to[starts[order_of(from[i]) >> shift & mask] + from[i].place] = from[i];
    r->ranks = to;
    r->spare = from;
}

// Gives up, with equals still in their order, once it has moved things `budget` places in all.
static bool sort_by_insertion(rank *ranks, uint32_t count, uint64_t budget) {
    uint64_t moves = 0;
    for (uint32_t i = 1; i < count && moves <= budget; i++) {
        const rank next = ranks[i];
        if (order_of(ranks[i - 1]) <= order_of(next)) continue;
        uint32_t at = i;
        for (; at && order_of(ranks[at - 1]) > order_of(next); at--) ranks[at] = ranks[at - 1];
        ranks[at] = next;
        moves += i - at;
    }
    return moves <= budget;
}

const rank *ranking_sort(ranking *r, uint32_t count) {
    uint32_t majors = 0;
    for (uint32_t i = 0; i < count; i++) majors |= r->ranks[i].major;
    const uint32_t major_bits = bits_in(majors);
    const uint32_t width = bits_in(count) + 1 < major_bits ? bits_in(count) + 1 : major_bits;
    sort_by_digit(r, count, 32 + major_bits - width, width);
    if (sort_by_insertion(r->ranks, count, (uint64_t)count * MOVES_EACH)) return r->ranks;

    for (uint32_t shift = 0; shift < 32 + major_bits; shift += DIGIT_BITS)
        sort_by_digit(r, count, shift, DIGIT_BITS);
    return r->ranks;
}

uint32_t ranks_below(const rank *sorted, uint32_t count, uint32_t major) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (sorted[middle].major < major) low = middle + 1;
        else high = middle;
    }
    return low;
}

void ranking_free(ranking *r) {
    free(r->ranks);
    free(r->spare);
    free(r->starts.items);
}
