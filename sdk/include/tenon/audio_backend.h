// What an audio backend does: mix a few queues of samples to a device.
//
// The audio service is its only caller, and has done the decoding, the looping, the distances and the
// choice of what is heard. A backend is a cache: after `start` its tracks are closed, and are filled again.
#pragma once

#include <assert.h>
#include <tenon/module.h>

#define TN_AUDIO_BACKEND_ID "tn.audio-backend/1"

enum {
    TN_MAX_TRACKS = 64,
    TN_BLOCK_FRAMES = 4096, // The most that one `feed` brings. A frame is one sample for each channel.
};

// One sound in the mix. Tracks count from 0.
typedef struct tn_track {
    // From the service.
    uint32_t index;
    float gain;  // From 0 to 1.
    float pan;   // From -1, all left, to 1, all right. Zero for stereo.
    float pitch; // 2 is twice as fast, and an octave higher.

    // From the backend.
    uint32_t queued; // Frames that were fed and are still to be played.
    uint32_t room;   // Blocks that it can take now.
} tn_track;

static_assert(sizeof(tn_track) == 24, "frozen for this major version");

typedef struct tn_audio_backend_api {
    uint32_t size, reserved;

    // At most TN_MAX_TRACKS, and the same until `stop`. With none, nothing below is called.
    uint32_t (*track_count)(void *self);

    // Readies a closed track for one channel or two, at `rate` frames a second. `update` comes next.
    void (*open)(void *self, uint32_t track, uint32_t rate, uint32_t channels);

    // Silences the track, and drops its queue.
    void (*close)(void *self, uint32_t track);

    // Once a frame, with every open track.
    void (*update)(void *self, tn_track *tracks, uint32_t count);

    // Copies a block to the end of the queue, which plays with no gap whenever it is not empty. Samples run
    // from -1 to 1, the left before the right.
    void (*feed)(void *self, uint32_t track, const float *samples, uint32_t frames);
} tn_audio_backend_api;
