// A deliberately wrong audio backend. It is the one in the file $SPOILT_BACKEND, but for the flaw that
// $SPOILT_FLAW names at the time of each call.
#include <dlfcn.h>
#include <tenon/audio_backend.h>

typedef struct spoilt {
    const tn_host *host;
    void *library, *self;
    const tn_module *module;
    const tn_audio_backend_api *api;
    bool muted; // Every track was turned off in the last update.
} spoilt;

static bool has(const char *flaw) { return strcmp(tn_text(getenv("SPOILT_FLAW")), flaw) == 0; }

static uint32_t track_count(void *self) {
    const spoilt *s = self;
    return has("unplugged") ? 0 : s->api->track_count(s->self);
}

static void open_track(void *self, uint32_t track, uint32_t rate, uint32_t channels) {
    const spoilt *s = self;
    s->api->open(s->self, track, has("one rate") ? TN_OFFLINE_RATE : rate, channels);
}

static void close_track(void *self, uint32_t track) {
    const spoilt *s = self;
    if (!has("never closes")) s->api->close(s->self, track);
}

static void update(void *self, tn_track *tracks, uint32_t count) {
    spoilt *s = self;
    s->muted = true;
    for (tn_track *t = tracks; t < tracks + count; t++) {
        if (has("no pitch")) t->pitch = 1;
        if (has("squared gain")) t->gain *= t->gain;
        if (has("mirrored")) t->pan = -t->pan;
        if (has("few tracks") && t->index >= 32) t->gain = 0;
        s->muted &= t->gain == 0;
    }
    s->api->update(s->self, tracks, count);
    for (tn_track *t = tracks; t < tracks + count && has("counts blocks"); t++)
        t->queued -= t->queued % TN_BLOCK_FRAMES;
}

static void feed(void *self, uint32_t track, const float *samples, uint32_t frames) {
    const spoilt *s = self;
    s->api->feed(s->self, track, samples, frames - (has("loses a frame") && frames > 1));
}

static bool begin_offline(void *self, tn_error *error) {
    const spoilt *s = self;
    return s->api->begin_offline(s->self, error);
}

static void render(void *self, float *samples, uint32_t frames) {
    const spoilt *s = self;
    s->api->render(s->self, samples, frames);
    for (float *sample = samples; sample < samples + 2 * frames; sample++) {
        if (has("hums")) *sample += 0.001f;
        if (has("clicks") && s->muted) *sample = 0;
        if (has("clips")) *sample = fminf(fmaxf(*sample, -0.7f), 0.7f);
    }
}

static void end_offline(void *self) {
    const spoilt *s = self;
    s->api->end_offline(s->self);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((spoilt *)self)->host = host;
    return true;
}

static bool start(void *self, tn_error *error) {
    spoilt *s = self;
    s->library = dlopen(getenv("SPOILT_BACKEND"), RTLD_NOW | RTLD_NODELETE);
    if (!s->library) return tn_fail(error, TN_ERROR_SYSTEM, "%s", dlerror());
    s->module = dlsym(s->library, "tn_module_entry");
    s->api = s->module->offers[0].api;
    s->self = tn_alloc(s->module->self_size);
    return s->module->create(s->self, s->host, error) && s->module->start(s->self, error);
}

static void stop(void *self) {
    const spoilt *s = self;
    s->module->stop(s->self);
    free(s->self);
    dlclose(s->library);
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
    .name = "audio-spoilt",
    .service = "audio",
    .backend = "spoilt",
    .self_size = sizeof(spoilt),
    .offers = (const tn_offer[]){{TN_AUDIO_BACKEND_ID, &api}, {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
