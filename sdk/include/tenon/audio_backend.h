// What an audio backend does: mix a few queues of samples to a device.
//
// The audio service is its only caller, and has done the decoding, the looping, the distances, the buses, the
// fades and the choice of what is heard. A backend is a cache: after `start` its tracks are closed, and are
// filled again. Where the tracks add up to more than the device can play, it turns the mix down.
#pragma once

#include <assert.h>
#include <math.h>
#include <tenon/module.h>

#define TN_AUDIO_BACKEND_ID "tn.audio-backend/1"

enum {
    TN_MAX_TRACKS = 72,
    TN_BLOCK_FRAMES = 4096, // The most that one `feed` brings. A frame is one sample for each channel.
    TN_QUEUE_BLOCKS = 16,   // An empty track has room for at least so many.
    TN_OFFLINE_RATE = 48000,
};

// One sound in the mix. Tracks count from 0.
typedef struct tn_track {
    // From the service.
    uint32_t index;
    float gain;  // From 0 to 1.
    float pan;   // From -1, all left, to 1, all right. Zero for stereo, which keeps its sides.
    float pitch; // 2 is twice as fast, and an octave higher.

    // From the backend.
    uint32_t queued; // Frames that were fed and are still to be played.
    uint32_t room;   // Blocks that it can take now.
} tn_track;

static_assert(sizeof(tn_track) == 24, "frozen for this major version");

// How much of a mono track the right speaker gets; for the left, pass `-pan`. The middle is 4.5 dB down.
static inline float tn_pan_gain(float pan) { return powf((1 + pan) / 2, 0.75f); }

typedef struct tn_audio_backend_api {
    uint32_t size, reserved;

    // At most TN_MAX_TRACKS. It changes only by falling to zero, when the device is unplugged. With none,
    // nothing below is called.
    uint32_t (*track_count)(void *self);

    // Readies a closed track for one channel or two, at `rate` frames a second. `update` comes next.
    void (*open)(void *self, uint32_t track, uint32_t rate, uint32_t channels);

    // Silences the track, and drops its queue.
    void (*close)(void *self, uint32_t track);

    // Once a frame, with every open track. One that is playing glides to a new gain or pan, within 40 ms.
    void (*update)(void *self, tn_track *tracks, uint32_t count);

    // Copies a block to the end of the queue, which plays with no gap whenever it is not empty. Samples run
    // from -1 to 1, the left before the right.
    void (*feed)(void *self, uint32_t track, const float *samples, uint32_t frames);

    // For measuring the mix. Until `end_offline` or `stop`, the calls above work on a second set of tracks,
    // which start closed and move on only in `render`. The device's own are left as they are.
    bool (*begin_offline)(void *self, tn_error *error);
    void (*render)(void *self, float *samples, uint32_t frames); // Stereo, at TN_OFFLINE_RATE.
    void (*end_offline)(void *self);
} tn_audio_backend_api;
