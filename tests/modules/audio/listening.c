#include "listening.h"

#include <tenon/audio_backend.h>

enum { FRAME = RATE / 50, MAX_SECONDS = 16 };

const char *const backends[BACKEND_COUNT] = {"openal", "sdl"};
const char *backend = "sdl";

static float heard[MAX_SECONDS * RATE * 2];

static const tn_slot *slot_of(game *g) {
    return game_connect(g, TN_AUDIO_BACKEND_ID, sizeof(tn_audio_backend_api));
}

void use_no_speakers(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

void tap(game *g) {
    const tn_slot *slot = slot_of(g);
    tn_error error;
    ck_assert(((const tn_audio_backend_api *)slot->api)->begin_offline(slot->self, &error));
}

void restart_listening(game *g) {
    use_no_speakers();
    game_start(g, "--use audio=%s --seed 1", backend);
    tap(g);
}

void start_listening(game *g, const char *entities, ...) {
    char text[16384];
    va_list values;
    va_start(values, entities);
    vsnprintf(text, sizeof text, entities, values);
    va_end(values);
    game_write(g, "game/scenes/main.json", "{'entities': {%s}}", text);
    restart_listening(g);
}

static void render(game *g, float *samples, uint32_t frames) {
    const tn_slot *slot = slot_of(g);
    ((const tn_audio_backend_api *)slot->api)->render(slot->self, samples, frames);
}

const float *listen_for(game *g, double seconds) {
    ck_assert_double_le(seconds, MAX_SECONDS);
    for (uint32_t done = 0; done < (uint32_t)round(seconds * RATE); done += FRAME) {
        game_frame_after(g, (double)FRAME / RATE);
        render(g, &heard[2 * done], FRAME);
    }
    return heard;
}

void stall_for(game *g, double seconds) { render(g, heard, (uint32_t)(seconds * RATE)); }

levels hear(game *g, double hertz) {
    listen_for(g, 0.04);
    const float *samples = listen_for(g, 0.1);
    return (levels){
        level_of(samples, RATE / 10, 0, hertz) / TONE_LEVEL,
        level_of(samples, RATE / 10, 1, hertz) / TONE_LEVEL,
    };
}

double worst_error(const float *samples, double seconds, tone t, uint64_t offset, double again) {
    enum { MAX_DELAY = 64, SEAM = 1024 }; // In which the sound before dies away, and this one cuts in.
    const uint64_t length = (uint64_t)round(t.seconds * RATE);
    const uint64_t intro = (uint64_t)round(again * RATE);
    double least = INFINITY;
    for (uint32_t delay = 0; delay <= MAX_DELAY; delay++) {
        double worst = 0;
        for (uint32_t i = offset ? SEAM : 0; i < (uint32_t)(seconds * RATE) - MAX_DELAY && worst < least;
             i++) {
            const uint64_t frame =
                offset + i < length ? offset + i : intro + (offset + i - intro) % (length - intro);
            for (uint32_t c = 0; c < 2; c++)
                worst = fmax(worst, fabs(samples[2 * (i + delay) + c] - tone_at(t, c, frame)));
            if (worst > TONE_LEVEL) break;
        }
        least = fmin(least, worst);
    }
    return least;
}

double steepest_step(const float *samples, double seconds) {
    double steepest = 0;
    for (uint32_t i = 1; i < (uint32_t)(seconds * RATE); i++)
        steepest = fmax(steepest, fabsf(samples[2 * i] - samples[2 * i - 2]));
    return steepest;
}

double seconds_played(game *g) {
    const tn_value *sounds = tn_member(game_do(g, "sounds"), "sounds");
    ck_assert_uint_eq(sounds->count, 1);
    return tn_number(tn_member(sounds->items, "seconds"));
}
