// The rules for audio backends. Each feeds tones to the offline tracks, renders them and measures the result.
#include "kit.h"

#include <tenon/audio_backend.h>

enum {
    RATE = TN_OFFLINE_RATE,
    MOMENT = RATE / 25,     // The longest that a glide may take.
    WINDOW = RATE / 10,     // What a level is measured over.
    MAX_DELAY = RATE / 200, // A limiter may look so far ahead.
};

static const double loudness = 0.4; // Of a tone.

typedef struct tone {
    double left, right; // Hertz. With no `right` it is mono.
    double rise;        // Hertz a second, so that no moment sounds like another.
    uint32_t rate;      // Zero is RATE.
} tone;

typedef struct studio {
    trial *trial;
    const tn_audio_backend_api *api;
    void *self;
    uint32_t track_count;
    float *block, *heard; // One block to feed, and the last thing rendered: up to a second.
} studio;

static uint32_t rate_of(tone t) { return t.rate ? t.rate : RATE; }
static uint32_t channels_of(tone t) { return t.right > 0 ? 2 : 1; }

static double tone_at(tone t, uint32_t channel, uint32_t frame) {
    const double seconds = (double)frame / rate_of(t);
    return loudness * sin(2 * M_PI * ((channel ? t.right : t.left) + t.rise * seconds / 2) * seconds);
}

static tn_track update(const studio *s, tn_track track) {
    s->api->update(s->self, &track, 1);
    return track;
}

// Frames `first` up to `end`, in blocks of at most `size`.
static void feed(const studio *s, uint32_t track, tone t, uint32_t first, uint32_t end, uint32_t size) {
    for (const uint32_t channels = channels_of(t); first < end; first += size) {
        const uint32_t count = end - first < size ? end - first : size;
        for (uint32_t i = 0; i < count * channels; i++)
            s->block[i] = (float)tone_at(t, i % channels, first + i / channels);
        s->api->feed(s->self, track, s->block, count);
    }
}

// Starts the tone afresh as the only track, with a full queue.
static void play(const studio *s, tone t, tn_track track) {
    s->api->open(s->self, track.index, rate_of(t), channels_of(t));
    update(s, track);
    feed(s, track.index, t, 0, TN_QUEUE_BLOCKS * TN_BLOCK_FRAMES, TN_BLOCK_FRAMES);
}

// In pieces, as a device would take it.
static void render(const studio *s, uint32_t frames) {
    enum { PERIOD = 480 };
    for (uint32_t at = 0; at < frames; at += PERIOD)
        s->api->render(s->self, s->heard + 2 * at, frames - at < PERIOD ? frames - at : PERIOD);
}

static void settle_and_listen(const studio *s) {
    render(s, MOMENT);
    render(s, WINDOW);
}

// How much of one frequency a side has in the first WINDOW that was heard. 1 is a tone as it was fed.
static double level(const studio *s, uint32_t side, double hertz) {
    double along = 0;
    double across = 0;
    for (uint32_t i = 0; i < WINDOW; i++) {
        const double sample = s->heard[2 * i + side] * (1 - cos(2 * M_PI * i / WINDOW));
        along += sample * sin(2 * M_PI * hertz * i / RATE);
        across += sample * cos(2 * M_PI * hertz * i / RATE);
    }
    return 2 * hypot(along, across) / WINDOW / loudness;
}

static double peak(const studio *s, uint32_t first, uint32_t end) {
    double highest = 0;
    for (uint32_t i = 2 * first; i < 2 * end; i++) highest = fmax(highest, fabsf(s->heard[i]));
    return highest;
}

// The furthest that what was heard is from the tone's frames `first` on, at the delay that fits best.
static double error_from(const studio *s, tone t, uint32_t first, uint32_t frames) {
    double least = INFINITY;
    for (uint32_t delay = 0; delay <= MAX_DELAY; delay++) {
        double worst = 0;
        for (uint32_t i = 0; i < 2 * (frames - MAX_DELAY) && worst < least; i++)
            worst = fmax(worst, fabs(s->heard[2 * delay + i] - tone_at(t, i % 2, first + i / 2)));
        least = fmin(least, worst);
    }
    return least;
}

static bool near(const studio *s, double found, double wanted, double tolerance, const char *what) {
    return expect(s->trial, fabs(found - wanted) <= tolerance, "%s is %.4g, not %.4g", what, found, wanted);
}

static const tn_track plain = {.gain = 1, .pitch = 1};
static const tone duet = {500, 800, .rise = 300};

static void starts_silent(trial *t) {
    const studio *s = t->fixture;
    for (uint32_t i = 0; i < 2 * WINDOW; i++) s->heard[i] = 1;
    render(s, WINDOW);
    near(s, peak(s, 0, WINDOW), 0, 0, "the peak with no track open");
}

static void joins_blocks(trial *t) {
    const studio *s = t->fixture;
    uint64_t seed = 1;
    s->api->open(s->self, 0, RATE, 2);
    float *whole = s->heard;
    studio piece = *s;
    for (uint32_t fed = 0; piece.heard < whole + 2 * RATE; piece.heard += 2 * MOMENT) {
        for (uint32_t room = update(s, plain).room; room > 0; room--) {
            const uint32_t size = 256 + (uint32_t)(chance(&seed) * (TN_BLOCK_FRAMES - 255));
            feed(s, 0, duet, fed, fed + size, size);
            fed += size;
        }
        render(&piece, MOMENT);
    }
    near(s, error_from(s, duet, 0, RATE), 0, 0.01, "the worst error in a second of blocks");
}

static void converts_rates(trial *t) {
    const studio *s = t->fixture;
    static const uint32_t rates[] = {8000, 11025, 22050, 44100, 96000, 384000};
    for (uint32_t i = 0; i < TN_COUNT(rates); i++) {
        play(s, (tone){500, 800, .rate = rates[i]}, plain);
        settle_and_listen(s);
        const char *what = tn_arena_format(t->arena, "the level of a tone at %u a second", rates[i]);
        near(s, level(s, 0, 500), 1, 0.03, what);
        near(s, level(s, 1, 800), 1, 0.03, what);
        s->api->close(s->self, 0);
    }
}

static void follows_pitch(trial *t) {
    const studio *s = t->fixture;
    static const float pitches[] = {0.25f, 4, 1.5f};
    play(s, (tone){800, .right = 800}, plain);
    for (uint32_t i = 0; i < TN_COUNT(pitches); i++) {
        update(s, (tn_track){.gain = 1, .pitch = pitches[i]});
        settle_and_listen(s);
        near(s, level(s, 0, 800 * pitches[i]), 1, 0.03, "the level at the new pitch");
    }
}

static void follows_gain(trial *t) {
    const studio *s = t->fixture;
    static const float gains[] = {0.5f, 0, 0.1f, 1};
    play(s, (tone){500, .right = 800}, plain);
    for (uint32_t i = 0; i < TN_COUNT(gains); i++) {
        update(s, (tn_track){.gain = gains[i], .pitch = 1});
        settle_and_listen(s);
        near(s, level(s, 0, 500), gains[i], 0.005, "the left level");
        near(s, level(s, 1, 800), gains[i], 0.005, "the right level");
    }
}

static void pans_mono(trial *t) {
    const studio *s = t->fixture;
    play(s, (tone){.left = 500}, plain);
    for (int32_t quarters = -4; quarters <= 4; quarters++) {
        const float pan = (float)quarters / 4;
        update(s, (tn_track){.gain = 1, .pan = pan, .pitch = 1});
        settle_and_listen(s);
        near(s, level(s, 0, 500), tn_pan_gain(-pan), 0.04, "the left level");
        near(s, level(s, 1, 500), tn_pan_gain(pan), 0.04, "the right level");
    }
}

// A tone this low moves little from one sample to the next. It is turned off at a crest.
static void glides(trial *t) {
    const studio *s = t->fixture;
    const tone low = {12.5, .right = 12.5};
    play(s, low, plain);
    render(s, RATE / 50);
    double before = s->heard[2 * (RATE / 50 - 1)];
    double steepest = 0;
    update(s, (tn_track){.gain = 0, .pitch = 1});
    render(s, MOMENT);
    for (uint32_t i = 0; i < MOMENT; before = s->heard[2 * i++])
        steepest = fmax(steepest, fabs(s->heard[2 * i] - before));
    near(s, steepest, 0, 0.02, "the largest step between samples");
}

static void counts_down(trial *t) {
    const studio *s = t->fixture;
    const tone slow = {500, .rate = RATE / 4};
    const tn_track fast = {.gain = 0, .pitch = 2};
    const uint32_t full = TN_QUEUE_BLOCKS * TN_BLOCK_FRAMES;
    s->api->open(s->self, 0, slow.rate, 1);
    const uint32_t room = update(s, fast).room;
    if (!expect(t, room >= TN_QUEUE_BLOCKS, "an empty track has room for %u blocks", room)) return;
    feed(s, 0, slow, 0, full, TN_BLOCK_FRAMES);
    for (uint32_t played = 0; played < full; played += RATE / 2) {
        near(s, update(s, fast).queued, full - played, 16, "the count of frames queued");
        render(s, RATE);
    }
    near(s, update(s, fast).queued, 0, 0, "the count of frames queued at the end");
    near(s, update(s, fast).room, room, 0, "the room at the end");
}

static void recovers_from_running_dry(trial *t) {
    const studio *s = t->fixture;
    s->api->open(s->self, 0, RATE, 2);
    update(s, plain);
    feed(s, 0, duet, 0, 1000, 1000);
    render(s, WINDOW);
    near(s, peak(s, 1000 + MAX_DELAY, WINDOW), 0, 1e-4, "the peak after the queue ran out");
    update(s, plain);
    feed(s, 0, duet, 1000, 1000 + WINDOW, TN_BLOCK_FRAMES);
    render(s, WINDOW);
    near(s, error_from(s, duet, 1000, WINDOW), 0, 0.01, "the worst error on going on");
}

static void closes(trial *t) {
    const studio *s = t->fixture;
    play(s, (tone){300, .rate = 22050}, (tn_track){.gain = 0.5f, .pan = 1, .pitch = 2});
    render(s, MOMENT);
    s->api->close(s->self, 0);
    settle_and_listen(s);
    near(s, peak(s, 0, WINDOW), 0, 1e-4, "the peak after closing");
    play(s, duet, plain);
    render(s, WINDOW);
    near(s, error_from(s, duet, 0, WINDOW), 0, 0.01, "the worst error in the track's next sound");
}

// Opens so many tracks at one gain, each with a tone `apart` hertz above the last.
static void play_many(const studio *s, uint32_t count, float gain, double apart) {
    tn_track tracks[TN_MAX_TRACKS];
    for (uint32_t t = 0; t < count; t++) {
        s->api->open(s->self, t, RATE, 2);
        tracks[t] = (tn_track){.index = t, .gain = gain, .pitch = 1};
    }
    s->api->update(s->self, tracks, count);
    for (uint32_t t = 0; t < count; t++)
        feed(s, t, (tone){500 + apart * t, .right = 500}, 0, MOMENT + WINDOW, TN_BLOCK_FRAMES);
    settle_and_listen(s);
}

static void mixes_every_track(trial *t) {
    const studio *s = t->fixture;
    play_many(s, s->track_count, 0.02f, 50);
    for (uint32_t i = 0; i < s->track_count; i++)
        near(s, level(s, 0, 500 + 50 * i), 0.02, 0.001, "the level of one track among them all");
}

static void limits(trial *t) {
    const studio *s = t->fixture;
    play_many(s, s->track_count < 10 ? s->track_count : 10, 1, 0);
    const double highest = peak(s, 0, WINDOW);
    expect(t, highest <= 1.001, "the mix reaches %.3g", highest);
    near(s, level(s, 0, 1500) / level(s, 0, 500), 0, 0.02, "the third harmonic, which clipping adds,");
}

// A backend with no tracks is silence, and keeps these rules by having nothing to play.
static void in_studio(trial *t, const rule *r) {
    const tn_audio_backend_api *api = t->backend->api;
    studio s = {t, api, t->backend->self, .track_count = api->track_count(t->backend->self)};
    tn_error error = {0};
    if (!s.track_count || !expect(t, s.track_count <= TN_MAX_TRACKS, "it has %u tracks", s.track_count))
        return;
    if (!expect(t, api->begin_offline(s.self, &error), "it will not go offline: %s", error.message)) return;
    s.block = TN_ARENA_ARRAY(t->arena, float, 2 * TN_BLOCK_FRAMES);
    s.heard = TN_ARENA_ARRAY(t->arena, float, 2 * RATE);
    t->fixture = &s;
    r->attempt(t);
    api->end_offline(s.self);
}

static const rule rules[] = {
    {"is silent with no track open", starts_silent},
    {"plays its blocks with no gap", joins_blocks},
    {"goes on after its queue has run dry", recovers_from_running_dry},
    {"plays at any rate", converts_rates},
    {"follows the pitch", follows_pitch},
    {"follows the gain", follows_gain},
    {"pans a mono track", pans_mono},
    {"glides to a new gain", glides},
    {"counts the frames that are queued", counts_down},
    {"forgets a closed track", closes},
    {"mixes all of its tracks at once", mixes_every_track},
    {"turns a loud mix down", limits},
    {0},
};

const suite audio_suite = {"audio", TN_AUDIO_BACKEND_ID, sizeof(tn_audio_backend_api), rules, in_studio};
