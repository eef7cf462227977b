// An x and a y in one register, for the arithmetic that every sprite goes through.
#pragma once

#include <simde/x86/sse2.h>
#include <string.h>
#include <tenon/base.h>

typedef simde__m128d pair;

static inline pair pair_of(tn_vec2 v) { return (pair){v.x, v.y}; }
static inline tn_vec2 vec2_of(pair p) { return (tn_vec2){p[0], p[1]}; }

static inline pair pair_at(const tn_vec2 *v) {
    pair p;
    memcpy(&p, v, sizeof p);
    return p;
}

static inline pair magnitudes(pair p) { return simde_mm_andnot_pd((pair){-0.0, -0.0}, p); }

// These are false for what is not a number.
static inline bool both_less(pair a, pair b) { return simde_mm_movemask_pd(simde_mm_cmplt_pd(a, b)) == 3; }
static inline bool both_equal(pair a, pair b) { return simde_mm_movemask_pd(simde_mm_cmpeq_pd(a, b)) == 3; }

// Halves round up, and so does what falls just short of one, or rounding error would decide between them.
static inline pair wholes(pair pixels) { return (pixels + 0x1p-10 + 0x1.8p52) - 0x1.8p52; }
static inline double whole(double pixels) { return wholes((pair){pixels, 0})[0]; }

// As two floats.
static inline void store_pair(float *to, pair p) {
    const simde__m128 narrow = simde_mm_cvtpd_ps(p);
    memcpy(to, &narrow, 2 * sizeof *to);
}
