// The second audio backend: a mixer of its own, which SDL's thread pulls on.
//
// That thread holds the device's lock while it mixes. The main thread takes it only to copy a few numbers or
// one block, so neither waits for long.
#include "mixer.h"

#include <SDL.h>

enum { PERIOD = 256 }; // Frames in each pull. Closing waits out three, which must fit in a game's frame.

typedef struct backend {
    const tn_host *host;
    SDL_AudioDeviceID device;
    mixer *heard;
    mixer *in_use; // The same, unless it is offline.
} backend;

static mixer *lock(const backend *b) {
    SDL_LockAudioDevice(b->device);
    return b->in_use;
}

static void unlock(const backend *b) { SDL_UnlockAudioDevice(b->device); }

static uint32_t track_count(void *self) {
    return SDL_GetAudioDeviceStatus(((backend *)self)->device) == SDL_AUDIO_STOPPED ? 0 : TN_MAX_TRACKS;
}

static void open_track(void *self, uint32_t track, uint32_t rate, uint32_t channels) {
    mixer_open(lock(self), track, rate, channels);
    unlock(self);
}

static void close_track(void *self, uint32_t track) {
    mixer_close(lock(self), track);
    unlock(self);
}

static void update(void *self, tn_track *tracks, uint32_t count) {
    mixer *m = lock(self);
    for (uint32_t i = 0; i < count; i++) mixer_update(m, &tracks[i]);
    unlock(self);
}

static void feed(void *self, uint32_t track, const float *samples, uint32_t frames) {
    mixer_feed(lock(self), track, samples, frames);
    unlock(self);
}

static bool begin_offline(void *self, tn_error *error) {
    (void)error;
    ((backend *)self)->in_use = mixer_create(TN_OFFLINE_RATE);
    return true;
}

static void render(void *self, float *samples, uint32_t frames) {
    mixer_render(((backend *)self)->in_use, samples, frames);
}

static void end_offline(void *self) {
    backend *b = self;
    if (b->in_use != b->heard) free(b->in_use);
    b->in_use = b->heard;
}

static void pull(void *self, Uint8 *bytes, int size) {
    mixer_render(((backend *)self)->heard, (float *)bytes, (uint32_t)size / (2 * sizeof(float)));
}

// Only the subsystem, since the input backend may be using SDL too. The device starts paused.
static bool open_device(backend *b, SDL_AudioSpec *got) {
    const SDL_AudioSpec wanted = {.freq = 48000,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = PERIOD,
                                  .callback = pull,
                                  .userdata = b};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_AUDIODRIVER, b->host->game->headless ? "dummy" : NULL);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    b->device = SDL_OpenAudioDevice(NULL, false, &wanted, got, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    if (!b->device) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return b->device;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((backend *)self)->host = host;
    return true;
}

static bool start(void *self, tn_error *error) {
    backend *b = self;
    SDL_AudioSpec format;
    tn_hush(b->host, true); // Each sound system that SDL tries complains as it fails.
    const bool opened = open_device(b, &format);
    tn_hush(b->host, false);
    if (!opened) return tn_fail(error, TN_ERROR_SYSTEM, "there is no sound device");
    b->in_use = b->heard = mixer_create((uint32_t)format.freq);
    SDL_PauseAudioDevice(b->device, false);
    return true;
}

static void stop(void *self) {
    backend *b = self;
    SDL_CloseAudioDevice(b->device); // Joins the thread.
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    end_offline(b);
    free(b->heard);
}

static const tn_audio_backend_api api = {
    .size = sizeof api,
    .track_count = track_count,
    .open = open_track,
    .close = close_track,
    .update = update,
    .feed = feed,
    .begin_offline = begin_offline,
    .render = render,
    .end_offline = end_offline,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "audio-sdl",
    .doc = "Mixes in software to the system's sound device, through SDL.",
    .service = "audio",
    .backend = "sdl",
    .self_size = sizeof(backend),
    .offers = (const tn_offer[]){{TN_AUDIO_BACKEND_ID, &api}, {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
