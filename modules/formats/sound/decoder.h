// Reads samples from a sound file that is in memory, with libsndfile.
#pragma once

#include <sndfile.h>
#include <tenon/engine.h>

// Fill in `host`, `bytes` and `size`, and leave the rest zero. It must not move while it is open.
typedef struct decoder {
    const tn_host *host;
    const uint8_t *bytes;
    sf_count_t size, offset;
    SNDFILE *file; // NULL while it is closed.
    SF_INFO info;
    uint64_t next; // The frame after the last one read.
} decoder;

bool open_decoder(decoder *d, tn_error *error);
void close_decoder(decoder *d);

// For mono and stereo. Opens the file and seeks as needed. Writes only the frames that can be decoded.
void decode(decoder *d, uint64_t first, uint32_t count, float *samples);
