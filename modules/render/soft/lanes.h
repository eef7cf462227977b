// Arithmetic on eight pixels at once. SIMDe makes each operation one AVX2 instruction where the compiler
// may use them, and something with the same result elsewhere.
#pragma once

#include "raster.h"

#include <simde/x86/avx2.h>
#include <string.h>

typedef simde__m256i lanes; // Pixels, or integers of whatever width the operation names.
typedef simde__m256 reals;

// Factors are 16-bit fractions, and this one leaves a byte as it is.
enum { WHOLE = 32767 };

static inline lanes load(const void *from) { return simde_mm256_loadu_si256(from); }
static inline void store(void *to, lanes value) { simde_mm256_storeu_si256(to, value); }

static inline lanes each_int(int32_t value) { return simde_mm256_set1_epi32(value); }
static inline reals each_real(float value) { return simde_mm256_set1_ps(value); }

static inline lanes each_pixel(tn_color color) {
    int32_t bits;
    memcpy(&bits, &color, sizeof bits);
    return each_int(bits);
}

static inline lanes lane_numbers(void) { return simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }
static inline reals real_lane_numbers(void) { return simde_mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7); }

static inline reals least(reals a, reals b) { return simde_mm256_min_ps(a, b); }
static inline reals most(reals a, reals b) { return simde_mm256_max_ps(a, b); }
static inline reals magnitude(reals a) { return simde_mm256_andnot_ps(each_real(-0.0f), a); }
static inline reals saturate(reals a) { return least(most(a, each_real(0)), each_real(1)); }

static inline lanes clamp_ints(lanes value, lanes low, lanes high) {
    return simde_mm256_min_epi32(simde_mm256_max_epi32(value, low), high);
}

// Each 16-bit word times its factor, rounded.
static inline lanes times(lanes words, lanes factors) { return simde_mm256_mulhrs_epi16(words, factors); }

// In each lane, copies the low word over the high one.
static inline lanes low_word_twice(lanes a) { return a | simde_mm256_slli_epi32(a, 16); }

// Multiplies red and blue by one pair of factors, and green and alpha by another.
static inline lanes scale(lanes pixels, lanes red_blue, lanes green_alpha) {
    const lanes even = times(pixels & simde_mm256_set1_epi16(0xff), red_blue);
    const lanes odd = times(simde_mm256_srli_epi16(pixels, 8), green_alpha);
    return even | simde_mm256_slli_epi16(odd, 8);
}

// Blends premultiplied pixels over those at `target`.
static inline void blend(tn_color *target, lanes pixels) {
    const lanes alpha_bytes =
        simde_mm256_broadcastsi128_si256(simde_mm_setr_epi32(0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f));
    const lanes kept = simde_mm256_srli_epi16(simde_mm256_shuffle_epi8(~pixels, alpha_bytes), 1);
    store(target, simde_mm256_adds_epu8(pixels, scale(load(target), kept, kept)));
}

// Of four lanes in each half of a vector, spreads the low word of `first` over the half's first four
// words, and that of `second` over its last four.
static inline lanes spread(lanes a, int64_t first, int64_t second) {
    const int64_t word_0 = 0x0100010001000100;
    const int64_t next_lane = 0x0404040404040404;
    const simde__m128i bytes = simde_mm_set_epi64x(word_0 + second * next_lane, word_0 + first * next_lane);
    return simde_mm256_shuffle_epi8(a, simde_mm256_broadcastsi128_si256(bytes));
}

// For lanes `lane` and `lane + 4`: a texel and the one to its right, each mixed with the one below it.
static inline lanes mix_rows(const texture *t, const uint32_t *offsets, lanes weights, int64_t lane) {
    const tn_color *upper = t->pixels;
    const tn_color *lower = t->pixels + t->width;
    const size_t low = offsets[lane];
    const size_t high = offsets[lane + 4];
    const lanes above = simde_mm256_loadu2_m128i((const void *)(upper + high), (const void *)(upper + low));
    const lanes below = simde_mm256_loadu2_m128i((const void *)(lower + high), (const void *)(lower + low));
    return simde_mm256_maddubs_epi16(simde_mm256_unpacklo_epi8(above, below), spread(weights, lane, lane));
}

static inline lanes mix_columns(lanes first, lanes second, lanes fractions) {
    const lanes left = simde_mm256_unpacklo_epi64(first, second);
    const lanes right = simde_mm256_unpackhi_epi64(first, second);
    return simde_mm256_add_epi16(left, times(simde_mm256_sub_epi16(right, left), fractions));
}

// Samples a texture linearly at 16.16 coordinates that lie inside it, and multiplies by four factors.
// Rows are mixed with weights that sum to -128, because +128 does not fit a signed byte.
static inline lanes sample(const texture *t, lanes u, lanes v, lanes tint) {
    const lanes column_and_row = simde_mm256_blend_epi16(simde_mm256_srli_epi32(u, 16), v, 0xaa);
    uint32_t offsets[LANES];
    store(offsets, simde_mm256_madd_epi16(column_and_row, each_int(t->width << 16 | 1)));

    // For a fraction of f/128, the bytes f - 128 and -f.
    const lanes down = simde_mm256_mullo_epi16(simde_mm256_srli_epi16(v, 9), simde_mm256_set1_epi16(-255));
    const lanes weights = simde_mm256_add_epi16(down, simde_mm256_set1_epi16(128));
    const lanes across = simde_mm256_srli_epi16(u, 1);

    const lanes first =
        mix_columns(mix_rows(t, offsets, weights, 0), mix_rows(t, offsets, weights, 1), spread(across, 0, 1));
    const lanes second =
        mix_columns(mix_rows(t, offsets, weights, 2), mix_rows(t, offsets, weights, 3), spread(across, 2, 3));
    const lanes to_bytes = simde_mm256_set1_epi16(-32768 / 128);
    return simde_mm256_packus_epi16(times(times(first, tint), to_bytes),
                                    times(times(second, tint), to_bytes));
}
