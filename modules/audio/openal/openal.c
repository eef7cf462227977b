// The default audio backend. Each track is an OpenAL source that plays a ring of buffers.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <tenon/audio_backend.h>

enum {
    RING = TN_QUEUE_BLOCKS,
    CUBIC = 2, // Among OpenAL's resamplers. Its default, the linear one, makes low rates sound gritty.
};

// Ends a context's attributes. With headphones, OpenAL would otherwise colour each sound to put it in front.
#define MIXING ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0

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

typedef struct backend {
    const tn_host *host;
    mixer heard, offline;
    mixer *in_use; // Its context is the current one.
} backend;

static player *player_of(void *self, uint32_t track) { return &((backend *)self)->in_use->players[track]; }

static ALint source_value(const player *p, ALenum name) {
    ALint value = 0;
    alGetSourcei(p->source, name, &value);
    return value;
}

static uint32_t track_count(void *self) {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(((backend *)self)->in_use->device, ALC_CONNECTED, 1, &connected);
    return connected ? TN_MAX_TRACKS : 0;
}

static void open_track(void *self, uint32_t track, uint32_t rate, uint32_t channels) {
    player *p = player_of(self, track);
    p->rate = rate;
    p->channels = channels;
}

static void empty(player *p) {
    alSourceRewind(p->source);
    alSourcei(p->source, AL_BUFFER, AL_NONE);
    p->first = p->count = 0;
}

static void close_track(void *self, uint32_t track) { empty(player_of(self, track)); }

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
        player *p = player_of(self, track->index);
        alSourcef(p->source, AL_GAIN, track->gain);
        alSourcef(p->source, AL_PITCH, track->pitch);
        // On an arc in front of the listener. Between two speakers, OpenAL widens angles by half.
        const float angle = asinf(track->pan) / 1.5f;
        alSource3f(p->source, AL_POSITION, sinf(angle), 0, -cosf(angle));
        track->queued = reclaim(p);
        track->room = RING - p->count;
    }
}

static void feed(void *self, uint32_t track, const float *samples, uint32_t frames) {
    player *p = player_of(self, track);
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

static void use(backend *b, mixer *m) {
    b->in_use = m;
    alcMakeContextCurrent(m->context);
}

// Takes the device over, and closes it on failure.
static bool open_mixer(backend *b, mixer *m, ALCdevice *device, const ALCint *attributes, tn_error *error) {
    if (!device) return tn_fail(error, TN_ERROR_SYSTEM, "there is no sound device");
    *m = (mixer){device, .context = alcCreateContext(device, attributes)};
    if (!m->context) {
        alcCloseDevice(device);
        return tn_fail(error, TN_ERROR_SYSTEM, "the sound device will not play");
    }
    use(b, m);
    alDistanceModel(AL_NONE);
    for (player *p = m->players; p < m->players + TN_MAX_TRACKS; p++) {
        alGenSources(1, &p->source);
        alGenBuffers(RING, p->buffers);
        alSourcei(p->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE); // Stereo reaches the speakers as it is.
        alSourcei(p->source, AL_SOURCE_RESAMPLER_SOFT, CUBIC);
    }
    return true;
}

static void close_mixer(mixer *m) {
    for (player *p = m->players; p < m->players + TN_MAX_TRACKS; p++) {
        alDeleteSources(1, &p->source);
        alDeleteBuffers(RING, p->buffers);
    }
    alcMakeContextCurrent(NULL);
    alcDestroyContext(m->context);
    alcCloseDevice(m->device);
}

static bool begin_offline(void *self, tn_error *error) {
    // clang-format off
    static const ALCint format[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, TN_OFFLINE_RATE,
        MIXING,
    };
    // clang-format on
    backend *b = self;
    return open_mixer(b, &b->offline, alcLoopbackOpenDeviceSOFT(NULL), format, error);
}

static void render(void *self, float *samples, uint32_t frames) {
    alcRenderSamplesSOFT(((backend *)self)->offline.device, samples, (ALCsizei)frames);
}

static void end_offline(void *self) {
    backend *b = self;
    if (b->in_use == &b->offline) close_mixer(&b->offline);
    use(b, &b->heard);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((backend *)self)->host = host;
    return true;
}

static bool start(void *self, tn_error *error) {
    backend *b = self;
    if (b->host->game->headless) setenv("ALSOFT_DRIVERS", "null", false); // It has no other way to be told.
    tn_hush(b->host, true); // Each sound system that OpenAL tries complains as it fails.
    const bool opened = open_mixer(b, &b->heard, alcOpenDevice(NULL), (const ALCint[]){MIXING}, error);
    tn_hush(b->host, false);
    return opened;
}

static void stop(void *self) {
    end_offline(self);
    close_mixer(&((backend *)self)->heard);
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

static const tn_offer offers[] = {{TN_AUDIO_BACKEND_ID, &api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "audio-openal",
    .doc = "Mixes to the system's sound device, through OpenAL Soft.",
    .service = "audio",
    .backend = "openal",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(backend),
    .offers = offers,
    .create = create,
    .start = start,
    .stop = stop,
};
