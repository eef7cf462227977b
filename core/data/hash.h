// A quick 64-bit hash, for tables and for telling states apart. It is no defence against forgery.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

// One-to-one in each argument, so changing a single word always changes the result.
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 29;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    hash = hash_mix(hash, size);
    for (uint64_t word; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = hash_mix(hash, word);
    }
    uint64_t rest = 0;
    while (size > 0) rest = rest << 8 | at[--size];
    return hash_mix(hash, rest);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, text ? strlen(text) : 0);
}

// Tells 0 from -0, but not one NaN from another, since a save does not.
static inline uint64_t float_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? UINT64_MAX : bits;
}
