// Sine waves in and out of files, by libsndfile.
#include "recording.h"
#include "support/suite.h"

#include <math.h>
#include <sndfile.h>

static int rate_of(tone t) { return t.rate ? t.rate : RATE; }

double tone_at(tone t, uint32_t channel, uint64_t frame) {
    const double seconds = (double)frame / rate_of(t);
    return TONE_LEVEL * sin(2 * M_PI * ((channel ? t.right : t.left) + t.rise * seconds / 2) * seconds);
}

static int format_of(const char *path) {
    if (strstr(path, ".ogg")) return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    if (strstr(path, ".mp3")) return SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
    return (strstr(path, ".flac") ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | SF_FORMAT_PCM_16;
}

void write_tone(game *g, const char *path, tone t) {
    const uint32_t channels = t.right > 0 ? 2 : 1;
    SF_INFO info = {.samplerate = rate_of(t), .channels = (int)channels, .format = format_of(path)};
    game_write_bytes(g, path, "", 0); // For its folders.
    SNDFILE *file = sf_open(game_path(g, path), SFM_WRITE, &info);
    ck_assert_msg(file, "%s", sf_strerror(NULL));

    enum { CHUNK = 1024 };
    const uint32_t frames = (uint32_t)round(t.seconds * info.samplerate);
    for (uint32_t first = 0; first < frames; first += CHUNK) {
        double samples[CHUNK * 2];
        const uint32_t count = frames - first < CHUNK ? frames - first : CHUNK;
        for (uint32_t i = 0; i < count * channels; i++)
            samples[i] = tone_at(t, i % channels, first + i / channels);
        sf_writef_double(file, samples, count);
    }
    ck_assert_int_eq(sf_close(file), 0);
}

double level_of(const float *samples, uint32_t frames, uint32_t channel, double hertz) {
    double in_phase = 0;
    double across = 0;
    for (uint32_t i = 0; i < frames; i++) {
        const double angle = 2 * M_PI * hertz * i / RATE;
        in_phase += samples[2 * i + channel] * sin(angle);
        across += samples[2 * i + channel] * cos(angle);
    }
    return 2 * hypot(in_phase, across) / frames;
}
