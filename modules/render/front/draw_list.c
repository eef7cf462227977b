// Sorting by radix, from the least significant digit, which is stable. Only bits that differ somewhere in
// the list get a pass, so a few layers cost one pass, and a list that is in order already costs none.
#include "draw_list.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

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

static const tn_quad *sort(draw_list *list) {
    const uint32_t count = list->quads.count;
    const rank disorder = find_disorder(list->ranks.items, count);
    if (!disorder.words[0] && !disorder.words[1]) return list->quads.items;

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
    tn_quad *sorted = TN_RESERVE(&list->sorted, count);
    for (uint32_t i = 0; i < count; i++) sorted[i] = list->quads.items[(uint32_t)ranks[i].words[0]];
    return sorted;
}

void draw_list_finish(draw_list *list, tn_pass *pass) {
    pass->quads = sort(list);
    pass->quad_count = list->quads.count;
    list->quads.count = 0;
}

void draw_list_free(draw_list *list) {
    free(list->quads.items);
    free(list->sorted.items);
    free(list->ranks.items);
    free(list->spare.items);
}
