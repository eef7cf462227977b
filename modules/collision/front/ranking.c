// A radix sort, over only as many bits as the numbers have.
#include "ranking.h"

enum { NARROWEST_DIGIT = 4, WIDEST_DIGIT = 12 }; // In bits.

static uint32_t bits_in(uint32_t number) { return 32 - (uint32_t)__builtin_clz(number | 1); }

rank *ranking_begin(ranking *r, uint32_t count) {
    uint32_t capacity = r->capacity;
    r->spare = tn_grow(r->spare, &capacity, count, sizeof(rank));
    r->ranks = tn_grow(r->ranks, &r->capacity, count, sizeof(rank));
    return r->ranks;
}

static uint32_t digit_of(rank r, uint32_t minor_bits, uint32_t shift, uint32_t mask) {
    return (uint32_t)(((uint64_t)r.major << minor_bits | r.minor) >> shift) & mask;
}

const rank *ranking_sort(ranking *r, uint32_t count) {
    uint32_t majors = 0;
    uint32_t minors = 0;
    for (uint32_t i = 0; i < count; i++) {
        majors |= r->ranks[i].major;
        minors |= r->ranks[i].minor;
    }
    const uint32_t minor_bits = bits_in(minors);
    const uint32_t key_bits = bits_in(majors) + minor_bits;
    uint32_t width = bits_in(count);
    if (width < NARROWEST_DIGIT) width = NARROWEST_DIGIT;
    if (width > WIDEST_DIGIT) width = WIDEST_DIGIT;
    const uint32_t mask = (1U << width) - 1;

    rank *from = r->ranks;
    rank *to = r->spare;
    for (uint32_t shift = 0; shift < key_bits; shift += width) {
        uint32_t places[1 << WIDEST_DIGIT];
        memset(places, 0, (mask + 1) * sizeof *places);
        for (uint32_t i = 0; i < count; i++) places[digit_of(from[i], minor_bits, shift, mask)]++;
        for (uint32_t digit = 0, end = 0; digit <= mask; digit++) places[digit] = end += places[digit];
        for (uint32_t i = count; i-- > 0;) to[--places[digit_of(from[i], minor_bits, shift, mask)]] = from[i];
        rank *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

void ranking_free(ranking *r) {
    free(r->ranks);
    free(r->spare);
}
