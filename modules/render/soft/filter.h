// Linear filtering of a vector of pixels, in two steps: where to read, and then the reading.
#pragma once

#include "lanes.h"

typedef struct taps {
    uint32_t offsets[LANES]; // Of the top left of each pixel's four texels.
    lanes across;            // In each low word, the factor for the right pair.
    lanes down;              // In each low word, a byte of weight for the upper pair and one for the lower.
} taps;

// `u` and `v` are 16.16 coordinates inside the texture, with zero at the middle of the first texel.
static inline void find_taps(taps *found, int32_t width, lanes u, lanes v) {
    const lanes column_and_row = V(blend_epi16)(V(srli_epi32)(u, 16), v, 0xaa);
    store(found->offsets, V(madd_epi16)(column_and_row, each_int(width << 16 | 1)));
    found->across = V(srli_epi16)(u, 1);
    // For a fraction of f/128 the weights are f - 128 and -f: negative, as a signed byte cannot hold 128.
    found->down = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(v, 9), each_word(-255)), each_word(128));
}

// For one lane of each four: a texel and the one to its right, each mixed with the one below it.
static inline lanes mix_down(const texture *t, const taps *at, int64_t lane) {
    const lanes upper = load_fours(t->pixels, at->offsets + lane);
    const lanes lower = load_fours(t->pixels + t->width, at->offsets + lane);
    return weigh(upper, lower, spread(at->down, lane, lane));
}

// For two lanes of each four: their channels as words, times -128.
static inline lanes mix_across(const texture *t, const taps *at, int64_t lane) {
    const lanes first = mix_down(t, at, lane);
    const lanes second = mix_down(t, at, lane + 1);
    const lanes left = V(unpacklo_epi64)(first, second);
    const lanes right = V(unpackhi_epi64)(first, second);
    return V(add_epi16)(left, times(V(sub_epi16)(right, left), spread(at->across, lane, lane + 1)));
}

// `tint` repeats a factor for each of the four channels.
static inline lanes sample(const texture *t, const taps *at, lanes tint) {
    const lanes to_bytes = each_word(-32768 / 128);
    return V(packus_epi16)(times(times(mix_across(t, at, 0), tint), to_bytes),
                           times(times(mix_across(t, at, 2), tint), to_bytes));
}
