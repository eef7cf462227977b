// The audio backend for runs with no sound device. It has no tracks, so every sound keeps time in silence.
#include <tenon/audio_backend.h>

static uint32_t track_count(void *self) {
    (void)self;
    return 0;
}

static const tn_audio_backend_api api = {.size = sizeof api, .track_count = track_count};

static const tn_offer offers[] = {{TN_AUDIO_BACKEND_ID, &api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,      .name = "audio-null", .doc = "Silence.",
    .service = "audio", .backend = "null",    .flags = TN_MODULE_HEADLESS | TN_MODULE_FALLBACK,
    .offers = offers,
};
