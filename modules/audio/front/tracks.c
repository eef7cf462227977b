// Gives the backend's tracks to the voices that matter most, and keeps them filled.
#include "audio.h"

enum {
    MAX_HEARD = 64,      // The tracks beyond these are for sounds that are dying away.
    CUT_IN_FRAMES = 128, // Enough of a slope that joining a sound in mid-wave does not click.
};

static const double queue_seconds = 0.6;    // Outlasts a slow frame or a reload.
static const double release_seconds = 0.05; // Outlasts a backend's glide.

static const tn_audio_backend_api *backend_of(const audio *a) { return a->backend->api; }

static void close_track(audio *a, track *t) {
    if (t->open && a->epoch == a->backend->epoch) backend_of(a)->close(a->backend->self, t->mix.index);
    *t = (track){0};
}

void close_tracks(audio *a) {
    for (uint32_t t = 0; t < a->track_count; t++) close_track(a, &a->tracks[t]);
}

// Where in the sound a frame of the stream lies. The sound's length, once it is over.
static uint64_t frame_in(const tn_sound *sound, const stream *s, uint64_t frame) {
    if (frame < sound->frames || s->loop_from == sound->frames) return frame;
    return s->loop_from + (frame - s->loop_from) % (sound->frames - s->loop_from);
}

void close_stream(audio *a, voice *v) {
    if (!v->stream.open) return;
    const tn_asset *asset =
        tn_find_asset(a->host, v->cue.settings.file); // The voice's may be from before a reload.
    tn_sound *sound = asset && asset->revision == v->stream.revision ? asset->data : NULL;
    if (sound && sound->leave) sound->leave(sound, frame_in(sound, &v->stream, v->stream.next));
    v->stream.open = false;
    a->tracks[v->stream.track].release = release_seconds;
    a->tracks[v->stream.track].mix.gain = 0;
}

// Only one channel can be panned.
static uint32_t channels_for(const voice *v) {
    return v->cue.settings.positioned ? 1 : sound_of(v)->channels;
}

static bool still_fits(const voice *v) {
    return v->asset && v->stream.revision == v->asset->revision && v->stream.channels == channels_for(v) &&
           v->stream.loop_from == loop_frame(v);
}

void check_streams(audio *a) {
    const uint32_t track_count = backend_of(a)->track_count(a->backend->self);
    const bool swapped = a->epoch != a->backend->epoch;
    const bool unplugged = !swapped && track_count != a->track_count;
    if (unplugged) tn_log(a->host, TN_WARNING, "the sound device has gone; the game goes on in silence");

    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        if (!v->stream.open) continue;
        v->asset = tn_find_asset(a->host, v->cue.settings.file);
        if (swapped || unplugged || !still_fits(v)) close_stream(a, v);
    }
    if (swapped || unplugged) memset(a->tracks, 0, sizeof a->tracks);
    a->epoch = a->backend->epoch;
    a->track_count = track_count;
}

// A closed one, or else the one that has most nearly died away.
static track *spare_track(audio *a) {
    track *spare = NULL;
    for (track *t = a->tracks; t < a->tracks + a->track_count; t++) {
        if (!t->open) return t;
        if (t->release > 0 && (!spare || t->release < spare->release)) spare = t;
    }
    close_track(a, spare);
    return spare;
}

static void open_stream(audio *a, voice *v) {
    const tn_sound *sound = sound_of(v);
    track *t = spare_track(a);
    v->stream = (stream){
        .open = true,
        .track = (uint32_t)(t - a->tracks),
        .channels = channels_for(v),
        .revision = v->asset->revision,
        .loop_from = loop_frame(v),
        .next = (uint64_t)fmin(round(v->seconds * sound->rate), (double)sound->frames),
        .cuts_in = v->seconds > 0,
    };
    *t = (track){.open = true, .mix.index = v->stream.track};
    backend_of(a)->open(a->backend->self, v->stream.track, sound->rate, v->stream.channels);
}

// By priority, then loudness. A voice with a track has an edge, or two that are about as loud would keep
// trading it.
static bool outranks(const voice *v, const voice *other) {
    const float edge = 1.1f;
    if (v->cue.settings.priority != other->cue.settings.priority)
        return v->cue.settings.priority > other->cue.settings.priority;
    return v->gain * (v->stream.open ? edge : 1) > other->gain * (other->stream.open ? edge : 1);
}

// Keeps the best so far in order, by insertion, and takes the tracks of the rest. Returns how many.
static uint32_t choose_voices(audio *a, voice **best, uint32_t room) {
    uint32_t count = 0;
    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        if (v->finished || v->gain == 0 || (count == room && !outranks(v, best[count - 1]))) {
            close_stream(a, v);
            continue;
        }
        if (count == room) close_stream(a, best[--count]);
        uint32_t at = count++;
        for (; at > 0 && outranks(v, best[at - 1]); at--) best[at] = best[at - 1];
        best[at] = v;
    }
    return count;
}

// Reads the stream's next block, round and round if it loops. Returns its frames.
static uint32_t read_block(tn_sound *sound, stream *s, float *block) {
    uint32_t frames = 0;
    while (frames < TN_BLOCK_FRAMES && frame_in(sound, s, s->next) < sound->frames) {
        const uint64_t at = frame_in(sound, s, s->next);
        const uint64_t left = sound->frames - at;
        const uint32_t count = left < TN_BLOCK_FRAMES - frames ? (uint32_t)left : TN_BLOCK_FRAMES - frames;
        sound->read(sound, at, count, block + frames * sound->channels);
        s->next += count;
        frames += count;
    }
    if (s->channels < sound->channels) {
        for (uint32_t i = 0; i < frames; i++) block[i] = (block[2 * i] + block[2 * i + 1]) / 2;
    }
    const uint32_t slope = s->cuts_in ? CUT_IN_FRAMES * s->channels : 0;
    for (uint32_t i = 0; i < slope; i++) block[i] *= (float)i / (float)slope;
    s->cuts_in = false;
    return frames;
}

static void feed(audio *a, voice *v, tn_track mix) {
    tn_sound *sound = sound_of(v);
    const uint64_t reached = frame_in(sound, &v->stream, v->stream.next - mix.queued);
    v->seconds = (double)reached / sound->rate;
    v->finished = reached == sound->frames;

    for (; mix.room > 0 && mix.queued < queue_seconds * sound->rate * mix.pitch; mix.room--) {
        const uint32_t frames = read_block(sound, &v->stream, a->block);
        if (!frames) break;
        backend_of(a)->feed(a->backend->self, mix.index, a->block, frames);
        mix.queued += frames;
    }
}

// The clock of a release starts once the backend has been told of it.
static void update_tracks(audio *a, double dt) {
    tn_track mixes[TN_MAX_TRACKS];
    uint32_t count = 0;
    for (track *t = a->tracks; t < a->tracks + a->track_count; t++) {
        if (t->dying) t->release -= dt;
        if (t->dying && (t->release <= 0 || !t->mix.queued)) close_track(a, t);
        t->dying = t->release > 0;
        if (t->open) mixes[count++] = t->mix;
    }
    backend_of(a)->update(a->backend->self, mixes, count);
    for (uint32_t i = 0; i < count; i++) a->tracks[mixes[i].index].mix = mixes[i];
}

void feed_tracks(audio *a, double dt) {
    if (!a->track_count) return;
    voice *heard[MAX_HEARD];
    const uint32_t count = choose_voices(a, heard, a->track_count < MAX_HEARD ? a->track_count : MAX_HEARD);
    for (uint32_t i = 0; i < count; i++) {
        voice *v = heard[i];
        if (!v->stream.open) open_stream(a, v);
        a->tracks[v->stream.track].mix = (tn_track){
            .index = v->stream.track, .gain = v->gain, .pan = v->pan, .pitch = (float)v->cue.settings.pitch};
    }
    update_tracks(a, dt);
    for (uint32_t i = 0; i < count; i++) feed(a, heard[i], a->tracks[heard[i]->stream.track].mix);
}
