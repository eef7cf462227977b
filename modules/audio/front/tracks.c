// Gives the backend's tracks to the voices that matter most, and keeps them filled.
#include "audio.h"

#include <math.h>

static const tn_audio_backend_api *backend_of(const audio *a) { return a->backend->api; }

void close_stream(audio *a, voice *v) {
    if (v->stream.open && a->epoch == a->backend->epoch) {
        backend_of(a)->close(a->backend->self, v->stream.track);
    }
    v->stream.open = false;
}

// Only one channel can be panned.
static uint32_t channels_for(const voice *v) {
    return v->cue.settings.positioned ? 1 : sound_of(v)->channels;
}

static bool still_fits(const voice *v) {
    return v->asset && v->stream.revision == v->asset->revision && v->stream.channels == channels_for(v) &&
           v->stream.looped == v->cue.settings.loop;
}

void check_streams(audio *a) {
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        v->asset = tn_find_asset(a->host, v->cue.settings.file);
        if (v->stream.open && (a->epoch != a->backend->epoch || !still_fits(v))) close_stream(a, v);
    }
    a->epoch = a->backend->epoch;
}

static void open_stream(audio *a, voice *v, uint32_t track) {
    const tn_sound *sound = sound_of(v);
    v->stream = (stream){
        .open = true,
        .looped = v->cue.settings.loop,
        .track = track,
        .channels = channels_for(v),
        .revision = v->asset->revision,
        .next = (uint64_t)fmin(round(v->seconds * sound->rate), (double)sound->frames),
    };
    backend_of(a)->open(a->backend->self, track, sound->rate, v->stream.channels);
}

// Zero for what cannot be heard. Music comes before all else, since a gap in it is noticed most.
static float importance(const voice *v) {
    if (!v || v->finished || v->gain == 0) return 0;
    return v->cue.settings.loop && !v->cue.settings.positioned ? v->gain + 2 : v->gain;
}

static uint32_t weakest_track(voice *const *owners, uint32_t track_count) {
    uint32_t weakest = 0;
    for (uint32_t t = 1; t < track_count && owners[weakest]; t++) {
        if (importance(owners[t]) < importance(owners[weakest])) weakest = t;
    }
    return weakest;
}

static void assign_tracks(audio *a, voice **owners, uint32_t track_count) {
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (importance(v) == 0) close_stream(a, v);
        if (v->stream.open) owners[v->stream.track] = v;
    }
    const float margin = 1.1f; // Or two voices that are about as loud would keep trading a track.
    uint32_t weakest = weakest_track(owners, track_count);
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (v->stream.open || importance(v) <= importance(owners[weakest]) * margin) continue;
        if (owners[weakest]) close_stream(a, owners[weakest]);
        open_stream(a, v, weakest);
        owners[weakest] = v;
        weakest = weakest_track(owners, track_count);
    }
}

// Reads the stream's next block, round and round if it loops. Returns its frames.
static uint32_t read_block(tn_sound *sound, stream *s, float *block) {
    uint32_t frames = 0;
    while (frames < TN_BLOCK_FRAMES && (s->next < sound->frames || s->looped)) {
        if (s->next == sound->frames) s->next = 0;
        const uint64_t left = sound->frames - s->next;
        const uint32_t count = left < TN_BLOCK_FRAMES - frames ? (uint32_t)left : TN_BLOCK_FRAMES - frames;
        sound->read(sound, s->next, count, block + frames * sound->channels);
        s->next += count;
        frames += count;
    }
    if (s->channels < sound->channels) {
        for (uint32_t i = 0; i < frames; i++) block[i] = (block[2 * i] + block[2 * i + 1]) / 2;
    }
    return frames;
}

static void feed(audio *a, voice *v, const tn_track *track) {
    tn_sound *sound = sound_of(v);
    const uint64_t heard = (v->stream.next + sound->frames - track->queued % sound->frames) % sound->frames;
    v->seconds = (double)heard / sound->rate;
    v->finished = !v->stream.looped && v->stream.next == sound->frames && !track->queued;

    for (uint32_t i = 0; i < track->room; i++) {
        const uint32_t frames = read_block(sound, &v->stream, a->block);
        if (!frames) break;
        backend_of(a)->feed(a->backend->self, track->index, a->block, frames);
    }
}

void feed_tracks(audio *a) {
    const uint32_t track_count = backend_of(a)->track_count(a->backend->self);
    if (!track_count) return;
    voice *owners[TN_MAX_TRACKS] = {0};
    assign_tracks(a, owners, track_count);

    tn_track tracks[TN_MAX_TRACKS];
    uint32_t count = 0;
    for (uint32_t t = 0; t < track_count; t++) {
        const voice *v = owners[t];
        if (!v) continue;
        const float pitch = (float)v->cue.settings.pitch;
        tracks[count++] = (tn_track){.index = t, .gain = v->gain, .pan = v->pan, .pitch = pitch};
    }
    backend_of(a)->update(a->backend->self, tracks, count);
    for (uint32_t i = 0; i < count; i++) feed(a, owners[tracks[i].index], &tracks[i]);
}
