// Arithmetic on a vector of pixels: sixteen with AVX-512, eight with AVX2, and elsewhere four, in operations
// that SIMDe finds on any processor. No result depends on the width.
#pragma once

#include "band.h"

// `lanes` holds pixels, or integers of whatever size the operation names. load_fours fills one with two
// pairs from each of `offsets[0]`, `offsets[4]` and so on, and gather with a pixel from each offset.
#if defined PATH_AVX512
#include <immintrin.h>
enum { LANES = 16 };
typedef __m512i lanes;
typedef __m512 reals;
#define V(operation) _mm512_##operation
#define PATH(name) name##_avx512

static inline lanes load_fours(const texel_pair *pairs, const uint32_t *offsets) {
    lanes all = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(pairs + offsets[0])));
    all = V(inserti32x4)(all, _mm_loadu_si128((const void *)(pairs + offsets[4])), 1);
    all = V(inserti32x4)(all, _mm_loadu_si128((const void *)(pairs + offsets[8])), 2);
    return V(inserti32x4)(all, _mm_loadu_si128((const void *)(pairs + offsets[12])), 3);
}

static inline lanes each_half(int64_t low, int64_t high) { return V(set4_epi64)(high, low, high, low); }

static inline lanes gather(const tn_color *pixels, lanes offsets) {
    return V(i32gather_epi32)(offsets, pixels, 4);
}
#elif defined PATH_AVX2
#include <immintrin.h>
enum { LANES = 8 };
typedef __m256i lanes;
typedef __m256 reals;
#define V(operation) _mm256_##operation
#define PATH(name) name##_avx2

static inline lanes load_fours(const texel_pair *pairs, const uint32_t *offsets) {
    return V(loadu2_m128i)((const void *)(pairs + offsets[4]), (const void *)(pairs + offsets[0]));
}

static inline lanes each_half(int64_t low, int64_t high) { return V(set_epi64x)(high, low, high, low); }

static inline lanes gather(const tn_color *pixels, lanes offsets) {
    return V(i32gather_epi32)((const void *)pixels, offsets, 4);
}
#else
#include <simde/x86/sse4.1.h>
enum { LANES = 4 };
typedef simde__m128i lanes;
typedef simde__m128 reals;
#define V(operation) simde_mm_##operation
#define PATH(name) name##_portable

static inline lanes load_fours(const texel_pair *pairs, const uint32_t *offsets) {
    return V(loadu_si128)((const void *)(pairs + offsets[0]));
}

static inline lanes gather(const tn_color *pixels, lanes offsets) {
    uint32_t at[LANES];
    V(storeu_si128)((void *)at, offsets);
    return V(loadu_si128)(
        (const void *)(const tn_color[]){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]});
}
#endif

// The four primitives that the wide paths have an instruction for.
#if defined PATH_AVX512 || defined PATH_AVX2
// Each 16-bit word times its factor, a fraction of 32768, rounded.
static inline lanes times(lanes words, lanes factors) { return V(mulhrs_epi16)(words, factors); }

// For each word: its two bytes times the two signed ones of its weight, added up.
static inline lanes weigh(lanes bytes, lanes weights) { return V(maddubs_epi16)(bytes, weights); }

// In each group of four lanes: the low word of lane `first` four times, then that of the next lane.
static inline lanes spread(lanes a, int64_t first) {
    const int64_t low = 0x0100010001000100 + first * 0x0404040404040404;
    return V(shuffle_epi8)(a, each_half(low, low + 0x0404040404040404));
}

// Each pixel's alpha in all four of its bytes.
static inline lanes alphas(lanes pixels) {
    return V(shuffle_epi8)(pixels, each_half(0x0707070703030303, 0x0f0f0f0f0b0b0b0b));
}
#else
static inline lanes times(lanes words, lanes factors) {
    const lanes carry = V(avg_epu16)(V(srli_epi16)(V(mullo_epi16)(words, factors), 14), (lanes){0});
    return V(add_epi16)(V(slli_epi16)(V(mulhi_epi16)(words, factors), 1), carry);
}

static inline lanes weigh(lanes bytes, lanes weights) {
    const lanes low = V(srai_epi16)(V(slli_epi16)(weights, 8), 8);
    const lanes high = V(srai_epi16)(weights, 8);
    return V(add_epi16)(V(mullo_epi16)(bytes & V(set1_epi16)(0xff), low),
                        V(mullo_epi16)(V(srli_epi16)(bytes, 8), high));
}

static inline lanes spread(lanes a, int64_t first) {
    const lanes twice = V(shufflehi_epi16)(V(shufflelo_epi16)(a, 0xa0), 0xa0);
    return first ? V(unpackhi_epi32)(twice, twice) : V(unpacklo_epi32)(twice, twice);
}

static inline lanes alphas(lanes pixels) {
    const lanes odd = V(srli_epi16)(pixels, 8);
    return V(shufflehi_epi16)(V(shufflelo_epi16)(odd | V(slli_epi16)(odd, 8), 0xf5), 0xf5);
}
#endif

static inline lanes load(const void *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store(void *to, lanes value) { memcpy(to, &value, sizeof value); }

static inline lanes each_word(int16_t value) { return V(set1_epi16)(value); }
static inline lanes each_int(int32_t value) { return V(set1_epi32)(value); }
static inline reals each_real(float value) { return V(set1_ps)(value); }

static inline lanes each_pixel(tn_color color) {
    int32_t bytes;
    memcpy(&bytes, &color, sizeof bytes);
    return each_int(bytes);
}

static inline lanes lane_numbers(void) {
    return load((const int32_t[MAX_LANES]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
}

// `first`, and the numbers after it.
static inline reals counting_from(int32_t first) {
    return V(cvtepi32_ps)(V(add_epi32)(lane_numbers(), each_int(first)));
}

// All ones in the first `count` lanes, and zero in any others.
static inline lanes first_lanes(int32_t count) {
    static const int32_t masks[2 * MAX_LANES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                 -1, -1, -1, -1, -1, -1, -1, -1};
    return load(masks + MAX_LANES - at_most(count, MAX_LANES));
}

static inline reals least(reals a, reals b) { return V(min_ps)(a, b); }
static inline reals most(reals a, reals b) { return V(max_ps)(a, b); }
static inline reals magnitude(reals a) { return V(andnot_ps)(each_real(-0.0f), a); }
static inline reals saturate(reals a) { return least(most(a, each_real(0)), each_real(1)); }

// The factor that leaves a byte as it is.
enum { WHOLE = 32767 };

// Multiplies red and blue by one pair of factors, and green and alpha by another.
static inline lanes scale(lanes pixels, lanes red_blue, lanes green_alpha) {
    const lanes even = times(pixels & each_word(0xff), red_blue);
    const lanes odd = times(V(srli_epi16)(pixels, 8), green_alpha);
    return even | V(slli_epi16)(odd, 8);
}

// Both are premultiplied. Where `front` is zero, `back` stays exactly as it is.
static inline lanes over(lanes front, lanes back) {
    // Not `~front`, for which GCC picks an AVX-512 instruction that waits on the vector before.
    const lanes kept = V(sub_epi16)(each_word(WHOLE), V(srli_epi16)(alphas(front), 1));
    return V(adds_epu8)(front, scale(back, kept, kept));
}

// Multiplies each byte by its own in `bytes`, a fraction of 255.
static inline lanes modulate(lanes pixels, lanes bytes) {
    const lanes even = V(mullo_epi16)(bytes & each_word(0xff), each_word(257));
    const lanes odd = V(mullo_epi16)(V(srli_epi16)(bytes, 8), each_word(257));
    return scale(pixels, V(srli_epi16)(even, 1), V(srli_epi16)(odd, 1));
}

// As `over`, for any tn_blend.
static inline lanes combine(uint8_t mode, lanes front, lanes back) {
    switch (mode) {
    case TN_BLEND_ADD: return V(adds_epu8)(front & each_int(0xffffff), back);
    case TN_BLEND_MULTIPLY: return modulate(back, V(adds_epu8)(~alphas(front), front));
    case TN_BLEND_SCREEN: return V(adds_epu8)(front, modulate(back, ~front));
    default: return over(front, back);
    }
}
