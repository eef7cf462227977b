// Listens to a game through a real backend's offline tracks.
//
// Sound moves on only while a test listens, so nothing here depends on a clock.
#pragma once

#include "recording.h"
#include "support/suite.h"

enum { BACKEND_COUNT = 2 };

extern const char *const backends[BACKEND_COUNT];
extern const char *backend; // The one that games start with.

// For a test that begins with `backend = backends[_i % BACKEND_COUNT]`.
#define add_for_each_backend(tests, test) tcase_add_loop_test(tests, test, 0, BACKEND_COUNT)

// Has the backends open devices that play to nowhere, and look for no sound server.
void use_no_speakers(void);

// Starts the game with these entities in its scene.
TN_PRINTF(2) void start_listening(game *g, const char *entities, ...);

// Starts it again as it is.
void restart_listening(game *g);

// Takes the backend offline. It must follow a start or a swap, before any frame.
void tap(game *g);

// Runs frames for so long, and returns what they played: stereo at RATE, valid until the next call.
const float *listen_for(game *g, double seconds);

// Plays on without running a frame, as when the game stalls.
void stall_for(game *g, double seconds);

typedef struct levels {
    double left, right; // 1 is TONE_LEVEL.
} levels;

// Gives changes a moment to settle, then measures one frequency for a tenth of a second.
levels hear(game *g, double hertz);

#define assert_level(g, hertz, level) ck_assert_double_eq_tol(hear(g, hertz).left, level, 0.01)

// The furthest that the samples are from a looping tone, at the backend's delay. The tone began `offset`
// frames before them, and goes back to `again` seconds at its end.
double worst_error(const float *samples, double seconds, tone t, uint64_t offset, double again);

// The largest step from one sample to the next, on the left.
double steepest_step(const float *samples, double seconds);

// How far the only sound has got.
double seconds_played(game *g);
