// Writes sound files for tests, and measures samples.
#pragma once

#include "support/game.h"

enum { RATE = 48000 };

// A sine wave of amplitude TONE_LEVEL in each channel. Zero is silence, and for `right` makes it mono.
#define TONE_LEVEL 0.4

typedef struct tone {
    double seconds, left, right; // The last two in hertz.
    double rise;                 // Hertz a second, so that no moment sounds like another.
    int rate;                    // Zero is RATE.
} tone;

double tone_at(tone t, uint32_t channel, uint64_t frame);

// The path's ending chooses the format.
void write_tone(game *g, const char *path, tone t);

// The amplitude at one frequency, in one channel of stereo samples at RATE.
double level_of(const float *samples, uint32_t frames, uint32_t channel, double hertz);
