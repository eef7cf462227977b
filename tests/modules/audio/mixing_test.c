// What comes out of the speakers: levels, sides, pitch, loops and streams.
#include "listening.h"

#include <math.h>

static double loudness(levels l) { return hypot(l.left, l.right); }

// The listener is in the middle of the default window.
static levels hear_from(game *g, double dx, double dy, double hertz) {
    game_do(g, "set e transform position [%f, %f]", 640 + dx, 360 + dy);
    return hear(g, hertz);
}

START_TEST(a_positioned_sound_fades_and_pans_in_mono_or_stereo) {
    backend = backends[_i % BACKEND_COUNT];
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, 440, .right = _i / BACKEND_COUNT ? 440 : 0, .rate = 22050});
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
    tap(g);
    ck_assert_double_lt(loudness(hear(g, 440)), 1e-4);
    game_do(g, "set eye transform position [5600, 0]");
    game_do(g, "step 1");
    const levels past = hear(g, 440);
    ck_assert_double_gt(past.left, 0.4);
    ck_assert_double_gt(past.left, past.right * 3);
    game_free(g);
}

START_TEST(stereo_with_no_position_keeps_its_sides) {
    backend = backends[_i];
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
    backend = backends[_i];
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

    restart_listening(g);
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
    {"tiny.wav", 0.01, 1e-3},                             // Many times in each block.
    {"short.wav", 0.73, 1e-3}, {"long.flac", 5.81, 1e-3}, // Streamed.
    {"long.ogg", 5.81, 0.1},   {"long.mp3", 5.81, 0.1},
};

START_TEST(a_loop_has_no_gap_and_loses_no_sample) {
    backend = backends[_i % BACKEND_COUNT];
    const int which = _i / BACKEND_COUNT;
    game *g = game_create();
    const tone t = {loops[which].seconds, 1000, 600, .rise = 20};
    char path[64];
    snprintf(path, sizeof path, "game/%s", loops[which].file);
    write_tone(g, path, t);
    start_listening(g, "'e': {'sound': {'file': '%s', 'loop': true}}", loops[which].file);
    const double seconds = 2 * t.seconds + 1;
    ck_assert_double_lt(worst_error(listen_for(g, seconds), seconds, t, 0, 0), loops[which].tolerance);
    game_free(g);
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

START_TEST(an_edited_file_goes_on_from_the_same_moment) {
    game *g = two_seconds_into_music();
    const tone edited = {6, 900, 700, .rise = 50};
    write_tone(g, "game/music.flac", edited);
    game_do(g, "reload");
    game_frame(g);
    ck_assert_double_lt(worst_error(listen_for(g, 1), 1, edited, 2 * RATE, 0), 1e-3);

    write_tone(g, "game/music.flac", (tone){0.1, 440, .rate = 8000});
    game_do(g, "reload");
    ck_assert_double_gt(hear(g, 440).left, 0.5);
    game_free(g);
}

START_TEST(music_goes_on_after_a_stall_that_empties_its_queue) {
    backend = backends[_i];
    game *g = two_seconds_into_music();
    stall_for(g, 3);
    game_frame(g);
    const double seconds = seconds_played(g);
    ck_assert_double_eq_tol(seconds, 2.6, 0.1);
    ck_assert_double_lt(worst_error(listen_for(g, 1), 1, music, (uint64_t)round(seconds * RATE), 0), 1e-3);
    game_free(g);
}

static game *game_with_a_crowd(void) {
    game *g = game_create();
    write_tone(g, "game/crowd.wav", (tone){1, 210, .right = 210});
    write_tone(g, "game/music.wav", (tone){1, 500, .right = 500});
    write_tone(g, "game/shout.wav", (tone){1, 900, .right = 900});
    game_write(g, "game/props/source.json", "{'sound': {'file': 'crowd.wav', 'loop': true, 'volume': 0.01}}");
    start_listening(g, "%s", "");
    for (int i = 0; i < 200; i++) game_do(g, "spawn demo:props/source c%d", i);
    assert_level(g, 210, 0.64);
    return g;
}

static void assert_crowd(game *g, int heard) {
    ck_assert_double_eq_tol(hear(g, 210).left, heard * 0.01, 0.002);
}

START_TEST(priority_and_then_loudness_steal_a_voice) {
    backend = backends[_i];
    game *g = game_with_a_crowd();
    game_do(g, "spawn demo:props/source s {'sound': {'file': 'shout.wav', 'volume': 0.5, 'priority': -1}}");
    assert_level(g, 900, 0);
    game_do(g, "set s sound priority 0");
    assert_level(g, 900, 0.5);
    assert_crowd(g, 63);
    game_do(g, "set s sound volume 0.005");
    ck_assert_double_lt(hear(g, 900).left, 0.0005);
    game_do(g, "set s sound priority 1");
    ck_assert_double_eq_tol(hear(g, 900).left, 0.005, 0.0005);

    for (int i = 0; i < 64; i++) game_do(g, "set c%d sound priority 1000", i);
    game_do(g, "spawn demo:props/source m {'sound': null, 'music': {'file': 'music.wav', 'volume': 0.005, "
               "'fade': 0}}");
    ck_assert_double_eq_tol(hear(g, 500).left, 0.005, 0.0005);
    ck_assert_double_lt(hear(g, 900).left, 0.0005);
    game_free(g);
}

START_TEST(a_voice_that_was_stolen_comes_back_in_time) {
    game *g = game_with_a_crowd();
    for (int i = 100; i < 164; i++) game_do(g, "set c%d sound priority 1", i);
    listen_for(g, 0.34);
    for (int i = 0; i < 32; i++) game_do(g, "set c%d sound priority 2", i);
    assert_crowd(g, 64); // Any that were out of step would cancel the others.
    game_free(g);
}

START_TEST(an_important_sound_is_not_lost_in_a_flood) {
    game *g = game_with_a_crowd();
    for (int i = 0; i < 300; i++) game_do(g, "play_sound demo:crowd.wav {'volume': 0.01}");
    game_do(g, "play_sound demo:shout.wav {'volume': 0.5, 'priority': 1}");
    for (int i = 0; i < 300; i++) game_do(g, "play_sound demo:crowd.wav {'volume': 0.01}");
    assert_level(g, 900, 0.5);
    game_free(g);
}

// A low tone moves little from one sample to the next, and these changes come near its crests.
START_TEST(stopping_and_cutting_in_do_not_click) {
    backend = backends[_i];
    game *g = game_create();
    write_tone(g, "game/drone.wav", (tone){2, 12.5, .right = 12.5});
    start_listening(g, "'e': {'sound': {'file': 'drone.wav', 'loop': true}}");
    float last = listen_for(g, 0.02)[2 * (RATE / 50 - 1)];
    const char *const changes[] = {"set e sound volume 0", "set e sound volume 1", "remove e"};
    for (uint32_t i = 0; i < TN_COUNT(changes); i++) {
        game_do(g, "%s", changes[i]);
        const float *samples = listen_for(g, 0.16);
        ck_assert_double_lt(fmax(fabsf(samples[0] - last), steepest_step(samples, 0.16)), 0.01);
        last = samples[2 * (RATE * 16 / 100 - 1)];
        ck_assert_double_eq_tol(last, i == 1 ? TONE_LEVEL : 0, 0.01);
    }
    game_free(g);
}

static const struct {
    const char *file;
    int rate;
} recordings[] = {
    {"a.wav", 1500}, {"a.wav", 384000}, {"a.flac", 12345}, {"a.flac", 192000},
    {"a.ogg", 8000}, {"a.ogg", 96000},  {"a.mp3", 11025},  {"a.mp3", 44100},
};

START_TEST(every_format_plays_at_its_own_rate) {
    backend = backends[_i % BACKEND_COUNT];
    game *g = game_create();
    char path[64];
    snprintf(path, sizeof path, "game/%s", recordings[_i / BACKEND_COUNT].file);
    write_tone(g, path, (tone){1, 100, 200, .rate = recordings[_i / BACKEND_COUNT].rate});
    start_listening(g, "'e': {'sound': {'file': '%s'}}", path + strlen("game/"));
    const float *samples = listen_for(g, 1.2);
    for (uint32_t tenth = 0; tenth < 10; tenth++) {
        const float *window = samples + 2 * tenth * RATE / 10;
        ck_assert_double_eq_tol(level_of(window, RATE / 10, 0, 100), TONE_LEVEL, 0.03);
        ck_assert_double_eq_tol(level_of(window, RATE / 10, 1, 200), TONE_LEVEL, 0.03);
    }
    ck_assert_double_lt(steepest_step(samples + 2 * (RATE + RATE / 100), 0.1), 1e-6);
    game_free(g);
}

START_TEST(the_nearest_listener_hears) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, .left = 440});
    start_listening(g,
                    "'e': {'transform': {'position': [5000, 0]}, 'sound': {'file': 'hum.wav', 'loop': true}},"
                    "'one': {'transform': {}, 'listener': {}},"
                    "'two': {'transform': {'position': [5000, 750]}, 'listener': {}}");
    assert_level(g, 440, 0.3);
    game_do(g, "set one transform position [5000, 0]");
    assert_level(g, 440, 0.6);
    game_free(g);
}

START_TEST(a_wrong_bus_is_named) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){1, 440, .right = 440});
    start_listening(g, "'e': {'sound': {'file': 'hum.wav', 'loop': true, 'bus': 'rain'}}");
    game_do(g, "setting audio.volumes.effects 0.5");
    assert_level(g, 440, 0.5);
    assert_contains(game_problems(g), "hum.wav: warning: this is played on the bus \"rain\"");
    game_write(g, "game/buses/rain.json", "{'volume': 0.5}");
    game_do(g, "reload");
    assert_level(g, 440, 0.25);
    ck_assert_str_eq(game_problems(g), "");

    game_write(g, "game/buses/rain.json", "{'into': 'weather'}");
    game_write(g, "game/buses/a.b.json", "{}");
    assert_contains(game_check(g), "buses/rain.json:1:10: error: into must be one of effects, music");
    assert_contains(game_check(g), "cannot have a dot");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_positioned_sound_fades_and_pans_in_mono_or_stereo, 0, 2 * BACKEND_COUNT);
    tcase_add_test(tests, the_listener_goes_with_the_camera);
    tcase_add_test(tests, the_nearest_listener_hears);
    add_for_each_backend(tests, stereo_with_no_position_keeps_its_sides);
    add_for_each_backend(tests, volume_and_pitch_follow_their_fields);
    tcase_add_test(tests, a_sound_follows_its_bus_and_those_that_it_feeds);
    tcase_add_test(tests, a_wrong_bus_is_named);
    tcase_add_loop_test(tests, every_format_plays_at_its_own_rate, 0, TN_COUNT(recordings) * BACKEND_COUNT);
    tcase_add_loop_test(tests, a_loop_has_no_gap_and_loses_no_sample, 0, TN_COUNT(loops) * BACKEND_COUNT);
    tcase_add_test(tests, an_edited_file_goes_on_from_the_same_moment);
    add_for_each_backend(tests, music_goes_on_after_a_stall_that_empties_its_queue);
    add_for_each_backend(tests, priority_and_then_loudness_steal_a_voice);
    tcase_add_test(tests, a_voice_that_was_stolen_comes_back_in_time);
    tcase_add_test(tests, an_important_sound_is_not_lost_in_a_flood);
    add_for_each_backend(tests, stopping_and_cutting_in_do_not_click);
}
