// Sound files: what is refused, and that the rest decode to what was recorded.
#include "../audio/recording.h"
#include "support/suite.h"

#include <fcntl.h>
#include <math.h>
#include <sndfile.h>
#include <sys/stat.h>
#include <tenon/sound.h>
#include <unistd.h>

static const struct {
    const char *path, *id;
    double tolerance;
} formats[] = {
    {"game/a.wav", "demo:a.wav", 1e-4},
    {"game/a.flac", "demo:a.flac", 1e-4},
    {"game/a.ogg", "demo:a.ogg", 0.06},
    {"game/a.mp3", "demo:a.mp3", 0.06},
};

static tn_sound *start_with(game *g, const char *id) {
    game_start(g, "--seed 1");
    const tn_asset *asset = tn_find_asset(game_host(g), tn_intern(game_host(g), id));
    ck_assert_ptr_nonnull(asset);
    ck_assert_str_eq(asset->kind, "sound");
    return asset->data;
}

static double worst_error(tn_sound *sound, tone t, uint64_t first, uint32_t count) {
    float *samples = tn_alloc(count * sizeof *samples * sound->channels);
    sound->read(sound, first, count, samples);
    double worst = 0;
    for (uint32_t i = 0; i < count * sound->channels; i++) {
        worst = fmax(worst, fabs(samples[i] - tone_at(t, i % sound->channels, first + i / sound->channels)));
    }
    free(samples);
    return worst;
}

// Odd runs are long enough to be streamed. More places take turns than there are decoders.
START_TEST(any_part_reads_as_it_was_recorded) {
    game *g = game_create();
    const bool streamed = _i % 2;
    const tone t = {streamed ? 6.5 : 1, 300, streamed ? 0 : 700, .rise = 50, .rate = 44100};
    write_tone(g, formats[_i / 2].path, t);
    tn_sound *sound = start_with(g, formats[_i / 2].id);
    ck_assert_uint_eq(sound->rate, 44100);
    ck_assert_uint_eq(sound->channels, streamed ? 1 : 2);
    ck_assert_uint_eq(sound->frames, (uint64_t)(t.seconds * 44100));

    dice d = {(uint64_t)_i + 1};
    uint64_t places[100];
    for (uint32_t p = 0; p < TN_COUNT(places); p++)
        places[p] = 2000 + roll(&d, (uint32_t)sound->frames - 24000);
    for (uint32_t turn = 0; turn < 2 * TN_COUNT(places); turn++) {
        uint64_t *place = &places[turn % TN_COUNT(places)];
        const uint32_t count = 1 + roll(&d, 4096);
        ck_assert_double_lt(worst_error(sound, t, *place, count), formats[_i / 2].tolerance);
        *place += count;
    }
    for (int lap = 0; lap < 2; lap++) {
        ck_assert_double_lt(worst_error(sound, t, 0, (uint32_t)sound->frames), formats[_i / 2].tolerance * 2);
    }
    game_free(g);
}

// Backwards, so that each read is a seek. An Ogg file's last page is where libsndfile's own lands late.
START_TEST(a_seek_near_the_end_is_exact) {
    game *g = game_create();
    const tone t = {7.01, 300, .rise = 50, .rate = 44100};
    write_tone(g, formats[_i].path, t);
    tn_sound *sound = start_with(g, formats[_i].id);
    for (uint64_t back = 3000; back < 60000; back += 3000)
        ck_assert_double_lt(worst_error(sound, t, sound->frames - back, 1000), formats[_i].tolerance);
    game_free(g);
}

START_TEST(a_damaged_file_prints_nothing) {
    game *g = game_create();
    write_tone(g, formats[_i].path, (tone){7, 440, .rate = 44100});
    const int file = open(game_path(g, formats[_i].path), O_WRONLY | O_CLOEXEC);
    const off_t size = lseek(file, 0, SEEK_END);
    ck_assert_int_eq(pwrite(file, (const char[900]){1}, 900, size / 2), 900);
    if (!strstr(formats[_i].path, ".ogg")) ck_assert_int_eq(ftruncate(file, size * 3 / 4), 0);
    close(file);

    const int terminal = dup(STDERR_FILENO);
    const int log = open(game_path(g, "log"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    dup2(log, STDERR_FILENO);
    tn_sound *sound = start_with(g, formats[_i].id);
    float *samples = tn_alloc(sound->frames * sizeof *samples);
    sound->read(sound, 0, (uint32_t)sound->frames, samples);
    sound->read(sound, sound->frames - 1, 1, samples);
    free(samples);
    dup2(terminal, STDERR_FILENO);
    close(log);
    close(terminal);
    ck_assert_str_eq(game_read(g, "log"), "");
    game_free(g);
}

START_TEST(a_file_is_read_by_its_content_whatever_its_name) {
    game *g = game_create();
    const tone t = {0.2, 440, .rate = 22050};
    write_tone(g, formats[_i].path, t);
    ck_assert_int_eq(rename(game_path(g, formats[_i].path), game_path(g, "game/Big Boom.WAV")), 0);
    ck_assert_double_lt(worst_error(start_with(g, "demo:big boom.wav"), t, 2000, 1000),
                        formats[_i].tolerance);
    game_free(g);
}

START_TEST(what_is_no_sound_is_refused) {
    game *g = game_create();
    game_write(g, formats[_i].path, "This is a shopping list, and no sound at all.");
    assert_contains(game_check(g), formats[_i].path + strlen("game/"));
    assert_contains(game_check(g), "cannot be read as WAV, Ogg, FLAC or MP3");
    game_write_bytes(g, formats[_i].path, "", 0);
    assert_contains(game_check(g), "cannot be read as");
    game_free(g);
}

START_TEST(a_file_that_is_cut_short_is_refused_or_ends_in_silence) {
    game *g = game_create();
    const tone t = {7, 440, .rate = 44100};
    write_tone(g, formats[_i].path, t);
    struct stat whole;
    ck_assert_int_eq(stat(game_path(g, formats[_i].path), &whole), 0);
    ck_assert_int_eq(truncate(game_path(g, formats[_i].path), whole.st_size * 3 / 4), 0);
    if (*game_check(g)) {
        assert_contains(game_check(g), "cut short");
    } else {
        tn_sound *sound = start_with(g, formats[_i].id);
        float last = 1;
        sound->read(sound, sound->frames - 1, 1, &last);
        ck_assert(sound->frames < 7 * 44100 || last == 0);
        ck_assert_double_lt(worst_error(sound, t, 2000, 4096), formats[_i].tolerance);
    }
    game_free(g);
}

// Each would take 2 MB once decoded.
START_TEST(many_short_sounds_stay_within_their_memory) {
    enum { COUNT = 200 };
    game *g = game_create();
    const tone t = {5.4, 300, .right = 700};
    write_tone(g, "game/0.ogg", t);
    char name[32];
    for (int i = 1; i < COUNT; i++) {
        snprintf(name, sizeof name, "game/%d.ogg", i);
        ck_assert_int_eq(link(game_path(g, "game/0.ogg"), game_path(g, name)), 0);
    }
    start_with(g, "demo:0.ogg");
    const size_t heap = heap_in_use();
    uint32_t cursor = 0;
    for (int i = 0; i < COUNT; i++)
        ck_assert_double_lt(worst_error(tn_next_asset(game_host(g), "sound", &cursor)->data, t, 2000, 500),
                            0.06);
    ck_assert_uint_lt(heap_in_use() - heap, 300 << 20);
    game_free(g);
}

static void write_floats(game *g, int channels, int rate, const float *samples, sf_count_t frames) {
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(game_path(g, "game/a.wav"), SFM_WRITE, &info);
    ck_assert_int_eq(sf_writef_float(file, samples, frames), frames);
    sf_close(file);
}

START_TEST(limits_are_stated) {
    game *g = game_create();
    const float samples[6] = {0};
    write_floats(g, 6, RATE, samples, 1);
    assert_contains(game_check(g), "has 6 channels; make it mono or stereo");
    write_floats(g, 1, 768000, samples, 1);
    assert_contains(game_check(g), "use from 1000 to 384000");
    write_floats(g, 1, RATE, samples, 0);
    assert_contains(game_check(g), "has no samples");
    game_free(g);
}

START_TEST(wild_samples_are_tamed) {
    game *g = game_create();
    float samples[] = {NAN, -INFINITY, 1e30f, 0.25f};
    write_floats(g, 1, RATE, samples, 4);
    tn_sound *sound = start_with(g, "demo:a.wav");
    sound->read(sound, 0, 4, samples);
    ck_assert(samples[0] == 0 && samples[1] == -1 && samples[2] == 1 && samples[3] == 0.25f);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_part_reads_as_it_was_recorded, 0, 2 * TN_COUNT(formats));
    tcase_add_loop_test(tests, a_seek_near_the_end_is_exact, 0, TN_COUNT(formats));
    tcase_add_loop_test(tests, a_damaged_file_prints_nothing, 0, TN_COUNT(formats));
    tcase_add_loop_test(tests, a_file_is_read_by_its_content_whatever_its_name, 0, TN_COUNT(formats));
    tcase_add_loop_test(tests, what_is_no_sound_is_refused, 0, TN_COUNT(formats));
    tcase_add_loop_test(tests, a_file_that_is_cut_short_is_refused_or_ends_in_silence, 0, TN_COUNT(formats));
    tcase_add_test(tests, many_short_sounds_stay_within_their_memory);
    tcase_add_test(tests, limits_are_stated);
    tcase_add_test(tests, wild_samples_are_tamed);
}
