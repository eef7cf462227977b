// The default audio backend. Each track is an OpenAL source that plays a ring of buffers.
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <math.h>
#include <tenon/audio_backend.h>
#include <unistd.h>

enum { RING = 8 }; // Most of a second, which outlasts a slow frame or a reload.

typedef struct player {
    ALuint source;
    ALuint buffers[RING];
    uint32_t frames[RING]; // In each buffer.
    uint32_t first, count; // The buffers in the source's queue.
    uint32_t rate, channels;
} player;

typedef struct mixer {
    ALCdevice *device;
    ALCcontext *context;
    player players[TN_MAX_TRACKS];
} mixer;

static ALint source_value(const player *p, ALenum name) {
    ALint value = 0;
    alGetSourcei(p->source, name, &value);
    return value;
}

static uint32_t track_count(void *self) {
    (void)self;
    return TN_MAX_TRACKS;
}

static void open_track(void *self, uint32_t track, uint32_t rate, uint32_t channels) {
    player *p = &((mixer *)self)->players[track];
    p->rate = rate;
    p->channels = channels;
}

static void empty(player *p) {
    alSourceRewind(p->source);
    alSourcei(p->source, AL_BUFFER, AL_NONE);
    p->count = 0;
}

static void close_track(void *self, uint32_t track) { empty(&((mixer *)self)->players[track]); }

// Takes back the buffers that have been played, and returns the frames that have not.
static uint32_t reclaim(player *p) {
    for (ALint played = source_value(p, AL_BUFFERS_PROCESSED); played > 0; played--) {
        ALuint buffer;
        alSourceUnqueueBuffers(p->source, 1, &buffer);
        p->first = (p->first + 1) % RING;
        p->count--;
    }
    // In this order, since the offset of a source that has just run dry is zero.
    const uint32_t offset = (uint32_t)source_value(p, AL_SAMPLE_OFFSET);
    if (source_value(p, AL_SOURCE_STATE) == AL_STOPPED) empty(p);

    uint32_t frames = 0;
    for (uint32_t i = 0; i < p->count; i++) frames += p->frames[(p->first + i) % RING];
    return frames > offset ? frames - offset : 0;
}

static void update(void *self, tn_track *tracks, uint32_t count) {
    for (tn_track *track = tracks; track < tracks + count; track++) {
        player *p = &((mixer *)self)->players[track->index];
        alSourcef(p->source, AL_GAIN, track->gain);
        alSourcef(p->source, AL_PITCH, track->pitch);
        // On a half circle in front of the listener, so that only the direction changes.
        alSource3f(p->source, AL_POSITION, track->pan, 0, -sqrtf(1 - track->pan * track->pan));
        track->queued = reclaim(p);
        track->room = RING - p->count;
    }
}

static void feed(void *self, uint32_t track, const float *samples, uint32_t frames) {
    player *p = &((mixer *)self)->players[track];
    const bool playing = source_value(p, AL_SOURCE_STATE) == AL_PLAYING;
    if (!playing) empty(p); // Or it would start again from buffers that it has played.

    const uint32_t last = (p->first + p->count++) % RING;
    const ALenum format = p->channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    const size_t size = frames * sizeof *samples * p->channels;
    p->frames[last] = frames;
    alBufferData(p->buffers[last], format, samples, (ALsizei)size, (ALsizei)p->rate);
    alSourceQueueBuffers(p->source, 1, &p->buffers[last]);
    if (!playing) alSourcePlay(p->source);
}

// OpenAL tries one sound system after another, and each complains on standard error as it fails.
static ALCdevice *open_device_quietly(void) {
    const int log = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    ALCdevice *device = alcOpenDevice(NULL);
    dup2(log, STDERR_FILENO);
    close(nowhere);
    close(log);
    return device;
}

static bool start(void *self, tn_error *error) {
    mixer *m = self;
    *m = (mixer){.device = open_device_quietly()};
    if (!m->device) return tn_fail(error, TN_ERROR_SYSTEM, "there is no sound device");
    m->context = alcCreateContext(m->device, NULL);
    if (!m->context) {
        alcCloseDevice(m->device);
        return tn_fail(error, TN_ERROR_SYSTEM, "the sound device will not play");
    }
    alcMakeContextCurrent(m->context);
    alDistanceModel(AL_NONE);
    for (player *p = m->players; p < m->players + TN_MAX_TRACKS; p++) {
        alGenSources(1, &p->source);
        alGenBuffers(RING, p->buffers);
        alSourcei(p->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE); // Stereo reaches the speakers as it is.
    }
    return true;
}

static void stop(void *self) {
    mixer *m = self;
    for (player *p = m->players; p < m->players + TN_MAX_TRACKS; p++) {
        alDeleteSources(1, &p->source);
        alDeleteBuffers(RING, p->buffers);
    }
    alcMakeContextCurrent(NULL);
    alcDestroyContext(m->context);
    alcCloseDevice(m->device);
}

static const tn_audio_backend_api api = {
    .size = sizeof api,
    .track_count = track_count,
    .open = open_track,
    .close = close_track,
    .update = update,
    .feed = feed,
};

static const tn_offer offers[] = {{TN_AUDIO_BACKEND_ID, &api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "audio-openal",
    .doc = "Mixes to the system's sound device, through OpenAL Soft.",
    .service = "audio",
    .backend = "openal",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(mixer),
    .offers = offers,
    .start = start,
    .stop = stop,
};
