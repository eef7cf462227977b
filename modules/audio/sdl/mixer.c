#include "mixer.h"

enum {
    RING = TN_QUEUE_BLOCKS * TN_BLOCK_FRAMES, // A power of two, so that frame numbers may wrap.
    GLIDE = 512,                              // Output frames that a change of gain takes.
};

static const float limiter_recovery_seconds = 0.25f;

typedef float stereo __attribute__((vector_size(2 * sizeof(float))));

typedef struct queue {
    uint32_t rate, channels;
    uint32_t fed;            // The number of the frame after the last.
    uint64_t position, step; // In frames, with 32 bits of fraction. A step is one frame of output.
    stereo gain, target;
    uint32_t gliding; // Output frames until the gain reaches its target.
    stereo before;    // The frame that was played last, whose place in the ring may have been taken.
} queue;

struct mixer {
    uint32_t rate;
    float peak; // Of the mix lately, by which it is divided when that is above 1.
    queue queues[TN_MAX_TRACKS];
    stereo rings[TN_MAX_TRACKS][RING]; // Large, but only the pages that sounds reach are ever touched.
};

mixer *mixer_create(uint32_t rate) {
    mixer *m = tn_alloc(sizeof *m);
    m->rate = rate;
    return m;
}

void mixer_open(mixer *m, uint32_t track, uint32_t rate, uint32_t channels) {
    m->queues[track] = (queue){.rate = rate, .channels = channels};
}

void mixer_close(mixer *m, uint32_t track) { m->queues[track] = (queue){0}; }

static uint32_t frame_at(const queue *q) { return (uint32_t)(q->position >> 32); }
static uint32_t queued(const queue *q) { return q->fed - frame_at(q); }

void mixer_update(mixer *m, tn_track *track) {
    queue *q = &m->queues[track->index];
    const stereo sides = {tn_pan_gain(-track->pan), tn_pan_gain(track->pan)};
    const stereo target = (q->channels == 1 ? sides : (stereo){1, 1}) * track->gain;
    if (target[0] != q->target[0] || target[1] != q->target[1]) q->gliding = GLIDE;
    q->target = target;
    if (!queued(q)) q->gain = target;
    q->step = (uint64_t)(0x1p32 * track->pitch * q->rate / m->rate);
    track->queued = queued(q);
    track->room = (RING - queued(q)) / TN_BLOCK_FRAMES;
}

void mixer_feed(mixer *m, uint32_t track, const float *samples, uint32_t frames) {
    queue *q = &m->queues[track];
    for (const float *frame = samples; frame < samples + frames * q->channels; frame += q->channels) {
        m->rings[track][q->fed++ % RING] = (stereo){frame[0], frame[q->channels - 1]};
    }
}

// The Catmull-Rom curve through four frames, `t` of the way from the second to the third.
static stereo between(stereo a, stereo b, stereo c, stereo d, float t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static stereo next_frame(queue *q, const stereo *ring) {
    const uint32_t at = frame_at(q);
    const uint32_t left = queued(q);
    const stereo silence = {0};
    const stereo frame =
        between(q->before, ring[at % RING], left > 1 ? ring[(at + 1) % RING] : silence,
                left > 2 ? ring[(at + 2) % RING] : silence, (float)(uint32_t)q->position * 0x1p-32f);
    q->position += q->step;
    if (frame_at(q) - at >= left) q->position = (uint64_t)q->fed << 32;
    if (frame_at(q) != at) q->before = ring[(frame_at(q) - 1) % RING];
    return frame;
}

static void add_track(queue *track, const stereo *ring, float *samples, uint32_t frames) {
    queue q = *track; // A copy stays in registers.
    for (float *out = samples; out < samples + 2 * frames && queued(&q); out += 2) {
        if (q.gliding) q.gain += (q.target - q.gain) / (float)q.gliding--;
        const stereo frame = next_frame(&q, ring) * q.gain;
        out[0] += frame[0];
        out[1] += frame[1];
    }
    *track = q;
}

// Ducks at once under a peak and comes back slowly, which is far less harsh than clipping it.
static void limit(mixer *m, float *samples, uint32_t frames) {
    const float recovery = 1 - 1 / (limiter_recovery_seconds * (float)m->rate);
    for (float *out = samples; out < samples + 2 * frames; out += 2) {
        m->peak = fmaxf(fmaxf(m->peak * recovery, 1), fmaxf(fabsf(out[0]), fabsf(out[1])));
        out[0] /= m->peak;
        out[1] /= m->peak;
    }
}

void mixer_render(mixer *m, float *samples, uint32_t frames) {
    memset(samples, 0, frames * sizeof(stereo));
    for (uint32_t t = 0; t < TN_MAX_TRACKS; t++) add_track(&m->queues[t], m->rings[t], samples, frames);
    limit(m, samples, frames);
}
