// What comes out of the speakers: levels, sides, pitch, loops and streams.
#include "loopback.h"
#include "support/suite.h"

#include <math.h>

static double loudness(levels l) { return hypot(l.left, l.right); }

// The listener is in the middle of the default window.
static levels hear_from(game *g, double dx, double dy, double hertz) {
    game_do(g, "set e transform position [%f, %f]", 640 + dx, 360 + dy);
    return hear(g, hertz);
}

START_TEST(a_positioned_sound_fades_and_pans_in_mono_or_stereo) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, 440, .right = _i ? 440 : 0, .rate = 22050});
    start_listening(g, "'e': {'transform': {}, 'sound': {'file': 'hum.wav', 'loop': true, 'range': 1000}}");

    const levels middle = hear_from(g, 0, 0, 440);
    ck_assert_double_gt(middle.left, 0.5);
    ck_assert_double_eq_tol(middle.left, middle.right, 0.01);
    ck_assert_double_eq_tol(hear_from(g, 0, 500, 440).left, middle.left / 2, 0.01);
    ck_assert_double_eq_tol(hear_from(g, 0, -750, 440).right, middle.left / 4, 0.01);

    const levels right = hear_from(g, 500, 0, 440);
    const levels nearly_middle = hear_from(g, 30, 0, 440);
    ck_assert_double_gt(right.right, right.left * 4);
    ck_assert_double_gt(nearly_middle.right, nearly_middle.left);
    ck_assert_double_lt(nearly_middle.right, nearly_middle.left * 1.5);
    ck_assert_double_eq_tol(hear_from(g, -500, 0, 440).left, right.right, 0.01);

    ck_assert_double_lt(loudness(hear_from(g, 1001, 0, 440)), 1e-4);
    ck_assert_double_eq_tol(hear_from(g, 0, 0, 440).left, middle.left, 0.01);
    game_free(g);
}

START_TEST(the_listener_goes_with_the_camera) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, .left = 440});
    game_set_window(g, 64, 64);
    start_listening(g,
                    "'e': {'transform': {'position': [5000, 0]}, 'sound': {'file': 'hum.wav', 'loop': true}},"
                    "'eye': {'camera': {}}");
    game_start_windowed(g, "--use audio=openal --use input=null --use render=soft");
    ck_assert_double_lt(loudness(hear(g, 440)), 1e-4);
    game_do(g, "set eye transform position [5600, 0]");
    game_do(g, "step 1");
    const levels past = hear(g, 440);
    ck_assert_double_gt(past.left, 0.4);
    ck_assert_double_gt(past.left, past.right * 3);
    game_free(g);
}

START_TEST(stereo_with_no_position_keeps_its_sides) {
    game *g = game_create();
    write_tone(g, "game/duet.flac", (tone){1, 300, .right = 500});
    start_listening(g, "'e': {'transform': {'position': [9000, 0]},"
                       "      'sound': {'file': 'duet.flac', 'loop': true, 'positioned': false}}");
    const levels low = hear(g, 300);
    const levels high = hear(g, 500);
    ck_assert_double_eq_tol(low.left, 1, 0.01);
    ck_assert_double_eq_tol(high.right, 1, 0.01);
    ck_assert_double_lt(low.right + high.left, 0.01);

    game_do(g, "set e sound positioned true");
    const levels mixed = hear_from(g, 0, 0, 300);
    ck_assert_double_gt(mixed.right, 0.2);
    ck_assert_double_eq_tol(mixed.left, mixed.right, 0.01);
    game_free(g);
}

START_TEST(volume_and_pitch_follow_their_fields) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, 440, .right = 440});
    start_listening(g, "'e': {'sound': {'file': 'hum.wav', 'loop': true, 'volume': 0.25}}");
    ck_assert_double_eq_tol(hear(g, 440).left, 0.25, 0.01);
    game_do(g, "set e sound volume 0.5");
    game_do(g, "set e sound pitch 2");
    ck_assert_double_eq_tol(hear(g, 880).left, 0.5, 0.01);
    ck_assert_double_lt(hear(g, 440).left, 0.01);
    game_free(g);
}

START_TEST(a_sound_follows_its_bus_and_those_that_it_feeds) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, 440, .right = 440});
    game_write(g, "game/buses/weather.json", "{'into': 'music', 'volume': 0.8}");
    start_listening(g, "'e': {'sound': {'file': 'hum.wav', 'loop': true, 'bus': 'weather'}}");
    ck_assert_double_eq_tol(hear(g, 440).left, 0.8, 0.01);
    game_do(g, "setting audio.volumes.effects 0");
    game_do(g, "setting audio.volumes.music 0.5");
    game_do(g, "setting audio.volumes.master 0.5");
    ck_assert_double_eq_tol(hear(g, 440).left, 0.2, 0.01);
    assert_contains(game_refuse(g, "setting audio.volumes.voice 2"), "at most 1");

    game_start(g, "--use audio=openal");
    ck_assert_double_eq_tol(hear(g, 440).left, 0.2, 0.01);
    ck_assert_double_eq(tn_number(tn_member(game_do(g, "setting audio.volumes.voice"), "value")), 1);
    game_do(g, "reset_setting audio");
    ck_assert_double_eq_tol(hear(g, 440).left, 0.8, 0.01);
    game_free(g);
}

static const struct {
    const char *file;
    double seconds, tolerance;
} loops[] = {
    {"tiny.wav", 0.01, 1e-3}, // Many times in each block.
    {"short.wav", 0.73, 1e-3},
    {"long.flac", 5.81, 1e-3}, // Streamed.
    {"long.ogg", 5.81, 0.1},
};

// The furthest that the samples are from the tone, which loops and began `offset` frames before them.
static double worst_error(const float *samples, double seconds, tone t, uint64_t offset) {
    double worst = 0;
    for (uint32_t i = 256; i < (uint32_t)(seconds * RATE); i++) { // A source fades in.
        const uint64_t frame = (offset + i) % (uint64_t)round(t.seconds * RATE);
        for (uint32_t c = 0; c < 2; c++) worst = fmax(worst, fabs(samples[2 * i + c] - tone_at(t, c, frame)));
    }
    return worst;
}

START_TEST(a_loop_has_no_gap_and_loses_no_sample) {
    game *g = game_create();
    const tone t = {loops[_i].seconds, 1000, 600, .rise = 20};
    char path[64];
    snprintf(path, sizeof path, "game/%s", loops[_i].file);
    write_tone(g, path, t);
    start_listening(g, "'e': {'sound': {'file': '%s', 'loop': true}}", loops[_i].file);
    const double seconds = 2 * t.seconds + 1;
    ck_assert_double_lt(worst_error(listen_for(g, seconds), seconds, t, 0), loops[_i].tolerance);
    game_free(g);
}

static double seconds_played(game *g) {
    const tn_value *sounds = tn_member(game_do(g, "sounds"), "sounds");
    ck_assert_uint_eq(sounds->count, 1);
    return tn_number(tn_member(sounds->items, "seconds"));
}

static const tone music = {6, 200, 300, .rise = 100};

static game *two_seconds_into_music(void) {
    game *g = game_create();
    write_tone(g, "game/music.flac", music);
    start_listening(g, "'e': {'sound': {'file': 'music.flac', 'loop': true}}");
    listen_for(g, 2);
    game_frame(g);
    ck_assert_double_eq_tol(seconds_played(g), 2, 1e-6);
    return g;
}

// It goes on from the two seconds, and the time of the frames since, with the samples of `t`.
static void assert_resumes(game *g, tone t) {
    game_frame(g);
    const double seconds = seconds_played(g);
    ck_assert_double_ge(seconds, 2);
    ck_assert_double_lt(seconds, 2.6);
    ck_assert_double_lt(worst_error(listen_for(g, 1), 1, t, (uint64_t)round(seconds * RATE)), 1e-3);
}

START_TEST(a_swap_resumes_the_music) {
    game *g = two_seconds_into_music();
    const uint64_t hash = tn_hash(game_host(g));
    game_do(g, "use audio null");
    game_frame(g);
    game_do(g, "use audio openal");
    assert_resumes(g, music);
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    game_free(g);
}

START_TEST(an_edited_file_goes_on_from_the_same_moment) {
    game *g = two_seconds_into_music();
    const tone edited = {6, 900, 700, .rise = 50};
    write_tone(g, "game/music.flac", edited);
    game_do(g, "reload");
    assert_resumes(g, edited);

    write_tone(g, "game/music.flac", (tone){0.1, 440, .rate = 8000});
    game_do(g, "reload");
    ck_assert_double_gt(hear(g, 440).left, 0.5);
    game_free(g);
}

START_TEST(music_goes_on_after_a_stall_that_empties_its_queue) {
    game *g = two_seconds_into_music();
    stall_for(3);
    game_frame(g);
    const double seconds = seconds_played(g);
    ck_assert_double_eq_tol(seconds, 2.6, 0.1);
    ck_assert_double_lt(worst_error(listen_for(g, 1), 1, music, (uint64_t)round(seconds * RATE)), 1e-3);
    game_free(g);
}

START_TEST(music_and_the_loudest_are_heard_in_a_crowd) {
    game *g = game_create();
    write_tone(g, "game/crowd.wav", (tone){1, .left = 200});
    write_tone(g, "game/music.wav", (tone){1, 500, .right = 500});
    write_tone(g, "game/shout.wav", (tone){1, .left = 900});
    start_listening(g, "%s", "");
    const char *source = "spawn demo:props/source";
    game_write(g, "game/props/source.json",
               "{'transform': {'position': [640, 360]}, 'sound': {'file': 'crowd.wav', 'loop': true, "
               "'volume': 0.01}}");
    game_do(g, "reload");
    for (int i = 0; i < 200; i++) game_do(g, "%s c%d", source, i);
    const double crowd = hear(g, 200).left;

    game_do(g, "%s m {'sound': {'file': 'music.wav', 'volume': 0.005, 'positioned': false}}", source);
    game_do(g, "%s s {'sound': {'file': 'shout.wav', 'volume': 0.64}}", source);
    ck_assert_double_eq_tol(hear(g, 500).left, 0.005, 0.0005);
    ck_assert_double_eq_tol(hear(g, 900).left, crowd, 0.005); // So 64 of the crowd were heard.
    ck_assert_double_eq_tol(hear(g, 200).left, crowd * 62 / 64, 0.002);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_positioned_sound_fades_and_pans_in_mono_or_stereo, 0, 2);
    tcase_add_test(tests, the_listener_goes_with_the_camera);
    tcase_add_test(tests, stereo_with_no_position_keeps_its_sides);
    tcase_add_test(tests, volume_and_pitch_follow_their_fields);
    tcase_add_test(tests, a_sound_follows_its_bus_and_those_that_it_feeds);
    tcase_add_loop_test(tests, a_loop_has_no_gap_and_loses_no_sample, 0, TN_COUNT(loops));
    tcase_add_test(tests, a_swap_resumes_the_music);
    tcase_add_test(tests, an_edited_file_goes_on_from_the_same_moment);
    tcase_add_test(tests, music_goes_on_after_a_stall_that_empties_its_queue);
    tcase_add_test(tests, music_and_the_loudest_are_heard_in_a_crowd);
}
