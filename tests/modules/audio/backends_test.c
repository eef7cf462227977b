// The backends against their rules, and swapping one for another.
#include "listening.h"

#include <dirent.h>
#include <math.h>

static const tone music = {6, 200, 300, .rise = 100};

static game *game_with_music(void) {
    game *g = game_create();
    write_tone(g, "game/music.flac", music);
    game_write(g, "game/scenes/main.json",
               "{'entities': {'e': {'music': {'file': 'music.flac', 'fade': 0}}}}");
    use_no_speakers();
    return g;
}

START_TEST(each_backend_keeps_the_rules) {
    game *g = game_create();
    use_no_speakers();
    game_start(g, "--seed 1");
    game_do(g, "use audio %s", _i < BACKEND_COUNT ? backends[_i] : "null");
    ck_assert_str_eq(game_json(g, "broken", "conform audio"), "{}");
    game_free(g);
}

static const struct {
    const char *flaw, *rule;
} flaws[] = {
    {"hums", "is silent with no track open"},
    {"loses a frame", "plays its blocks with no gap"},
    {"loses a frame", "goes on after its queue has run dry"},
    {"one rate", "plays at any rate"},
    {"no pitch", "follows the pitch"},
    {"squared gain", "follows the gain"},
    {"mirrored", "pans a mono track"},
    {"clicks", "glides to a new gain"},
    {"counts blocks", "counts the frames that are queued"},
    {"never closes", "forgets a closed track"},
    {"few tracks", "mixes all of its tracks at once"},
    {"clips", "turns a loud mix down"},
};

static void start_spoilt(game *g) {
    setenv("SPOILT_BACKEND", BUILD_FOLDER "/modules/audio-sdl.so", 1);
    use_no_speakers();
    game_start(g, "--use audio=spoilt");
}

START_TEST(each_rule_can_be_broken) {
    game *g = game_create();
    start_spoilt(g);
    setenv("SPOILT_FLAW", flaws[_i].flaw, 1);
    const tn_value *verdict = game_do(g, "conform audio");
    const tn_value *broken = tn_member(verdict, "broken");
    ck_assert_ptr_nonnull(tn_member(broken, flaws[_i].rule));
    ck_assert_double_eq(broken->count + tn_number(tn_member(verdict, "kept")), TN_COUNT(flaws));
    game_free(g);
}

// The only test that goes by the device's own thread, and so by the clock.
START_TEST(the_device_plays_in_real_time_and_through_a_trial) {
    game *g = game_with_music();
    game_start(g, "--use audio=%s", backends[_i]);
    game_frame(g);
    game_do(g, "conform audio");
    for (int waits = 0; waits < 2000 && seconds_played(g) < 1; waits++) {
        usleep(10000);
        game_frame(g);
    }
    ck_assert_double_ge(seconds_played(g), 1);
    ck_assert_double_lt(seconds_played(g), 1.8);
    game_free(g);
}

START_TEST(a_swap_resumes_the_music_at_the_same_sample) {
    backend = backends[_i];
    game *g = game_with_music();
    restart_listening(g);
    const uint64_t hash = tn_hash(game_host(g));
    listen_for(g, 1);
    for (uint32_t second = 1; second <= 7; second++) {
        game_do(g, "use audio %s", backends[((uint32_t)_i + second) % BACKEND_COUNT]);
        tap(g);
        const float *samples = listen_for(g, 1);
        ck_assert_double_lt(worst_error(samples, 1, music, second * RATE, 0), 1e-3);
        ck_assert_double_lt(fabsf(samples[0]) + steepest_step(samples, 0.01), 0.05);
    }
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    game_free(g);
}

START_TEST(the_music_keeps_time_through_silence) {
    game *g = game_with_music();
    restart_listening(g);
    listen_for(g, 2);
    game_do(g, "use audio null");
    for (int frame = 0; frame < 50; frame++) game_frame_after(g, 0.1);
    game_do(g, "use audio openal");
    tap(g);
    ck_assert_double_lt(worst_error(listen_for(g, 1), 1, music, 7 * RATE, 0), 1e-3);
    game_free(g);
}

START_TEST(an_unplugged_device_leaves_the_music_keeping_time) {
    game *g = game_with_music();
    start_spoilt(g);
    tap(g);
    listen_for(g, 1);
    setenv("SPOILT_FLAW", "unplugged", 1);
    game_frame_after(g, 0.02);
    game_frame_after(g, 2);
    ck_assert_double_eq_tol(seconds_played(g), 3, 1e-6);
    assert_contains(game_json(g, "sounds", "sounds"), "'heard':false");
    game_free(g);
}

static uint32_t entries_in(const char *folder) {
    DIR *listing = opendir(folder);
    uint32_t count = 0;
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

static void swap_back_and_forth(game *g, int times) {
    for (int i = 0; i < times * BACKEND_COUNT; i++) {
        game_do(g, "use audio %s", backends[i % BACKEND_COUNT]);
        game_frame_after(g, 0.1);
    }
    game_do(g, "use audio null");
    usleep(50000); // A thread that has been joined lingers in /proc for a moment.
}

START_TEST(swapping_leaves_no_memory_thread_or_descriptor) {
    game *g = game_with_music();
    write_tone(g, "game/music.ogg", music); // Whose decoders are large.
    game_start(g, "--seed 1");
    game_do(g, "set e music file 'demo:music.ogg'");
    swap_back_and_forth(g, 2);
    const size_t heap = heap_in_use();
    const uint32_t threads = entries_in("/proc/self/task");
    const uint32_t descriptors = entries_in("/proc/self/fd");
    swap_back_and_forth(g, seeds(10));
    ck_assert_uint_eq(entries_in("/proc/self/task"), threads);
    ck_assert_uint_eq(entries_in("/proc/self/fd"), descriptors);
    ck_assert_uint_lt(heap_in_use(),
                      heap + (size_t)seeds(200000)); // The libraries and the harness keep a little.
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_backend_keeps_the_rules, 0, BACKEND_COUNT + 1);
    tcase_add_loop_test(tests, each_rule_can_be_broken, 0, TN_COUNT(flaws));
    add_for_each_backend(tests, the_device_plays_in_real_time_and_through_a_trial);
    add_for_each_backend(tests, a_swap_resumes_the_music_at_the_same_sample);
    tcase_add_test(tests, the_music_keeps_time_through_silence);
    tcase_add_test(tests, an_unplugged_device_leaves_the_music_keeping_time);
    tcase_add_test(tests, swapping_leaves_no_memory_thread_or_descriptor);
}
