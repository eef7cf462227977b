// Puts OpenAL's loopback device where the sound card would be, so that a test can listen to the real backend.
//
// Sound moves on only while a test listens, so nothing here depends on a clock.
#pragma once

#include "recording.h"

// Starts the game on the OpenAL backend, with these entities in its scene.
TN_PRINTF(2) void start_listening(game *g, const char *entities, ...);

// Runs frames for so long, and returns what they played: stereo at RATE, valid until the next call.
const float *listen_for(game *g, double seconds);

// Plays on without running a frame, as when the game stalls.
void stall_for(double seconds);

typedef struct levels {
    double left, right; // 1 is TONE_LEVEL.
} levels;

// Gives changes a moment to settle, then measures one frequency for a tenth of a second.
levels hear(game *g, double hertz);
