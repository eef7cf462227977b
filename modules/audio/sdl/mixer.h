// A software mixer: queues of samples in, stereo out. It takes no lock, and allocates only in mixer_create.
#pragma once

#include <tenon/audio_backend.h>

typedef struct mixer mixer;

// `rate` is that of the output. Release it with free.
mixer *mixer_create(uint32_t rate);

// As in tn_audio_backend_api.
void mixer_open(mixer *m, uint32_t track, uint32_t rate, uint32_t channels);
void mixer_close(mixer *m, uint32_t track);
void mixer_update(mixer *m, tn_track *track);
void mixer_feed(mixer *m, uint32_t track, const float *samples, uint32_t frames);
void mixer_render(mixer *m, float *samples, uint32_t frames);
