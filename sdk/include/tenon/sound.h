// Samples. The `data` of an asset of the kind "sound" begins with a tn_sound.
//
// The module that made a sound keeps its decoders, so whoever plays it holds only its id and a frame number,
// and has nothing to release when it is reloaded or removed.
#pragma once

#include <tenon/base.h>

typedef struct tn_sound tn_sound;
struct tn_sound {
    uint32_t rate;     // Frames a second.
    uint32_t channels; // 1 or 2. A frame is one sample for each, the left before the right.
    uint64_t frames;   // At least 1.

    // Writes `count` frames, from `first` on, which lie within the sound. What cannot be decoded is silence.
    // It is quickest to go on from where a read ended.
    void (*read)(tn_sound *sound, uint64_t first, uint32_t count, float *samples);

    // Optional. A reader whose last read ended at `frame` will not go on, so its decoder is free for another.
    void (*leave)(tn_sound *sound, uint64_t frame);
};
