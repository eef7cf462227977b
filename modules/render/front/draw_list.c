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

// Returns the quads in order, and points `order` at their ranks.
static const tn_quad *sort(draw_list *list, const rank **order) {
    const uint32_t count = list->quads.count;
    const rank disorder = find_disorder(list->ranks.items, count);
    *order = list->ranks.items;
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
    *order = ranks;
    return sorted;
}

void draw_list_clip(draw_list *list, uint32_t clip) {
    while (list->clips.count < list->quads.count - 1) TN_APPEND(&list->clips, 0);
    TN_APPEND(&list->clips, clip);
}

static uint32_t clip_of(const draw_list *list, rank r) {
    return (uint32_t)r.words[0] < list->clips.count ? list->clips.items[(uint32_t)r.words[0]] : 0;
}

void draw_list_finish(draw_list *list, uint64_t ceiling, const tn_rect *clips, pass_list *passes) {
    const rank *ranks;
    const tn_quad *quads = sort(list, &ranks);
    uint32_t count = list->quads.count;
    while (count && ranks[count - 1].words[1] >= ceiling) count--;
    for (uint32_t first = 0, end; first < count; first = end) {
        const uint32_t clip = clip_of(list, ranks[first]);
        end = list->clips.count ? first + 1 : count;
        while (end < count && clip_of(list, ranks[end]) == clip) end++;
        TN_APPEND(passes, (tn_pass){clips[clip], .quad_count = end - first, .quads = quads + first});
    }
    list->quads.count = list->clips.count = 0;
}

void draw_list_free(draw_list *list) {
    free(list->quads.items);
    free(list->sorted.items);
    free(list->ranks.items);
    free(list->spare.items);
    free(list->clips.items);
}
