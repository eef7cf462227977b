// Which music plays where, and how one piece gives way to the next.
#include "listening.h"

#include <math.h>

enum { FIELD = 300, CAVE = 700, BOSS = 1100 }; // Hertz.

#define EAR "'ear': {'transform': {}, 'listener': {}},"
#define IN_THE_FIELD "'field': {'music': {'file': 'field.flac', 'fade': 0}}"

static game *game_with_music(void) {
    game *g = game_create();
    write_tone(g, "game/field.flac", (tone){6, FIELD, .right = FIELD});
    write_tone(g, "game/cave.flac", (tone){6, CAVE, .right = CAVE});
    write_tone(g, "game/boss.wav", (tone){0.5, BOSS, .right = BOSS});
    return g;
}

static uint32_t voice_count(game *g) { return tn_member(game_do(g, "sounds"), "sounds")->count; }

// Follows a cross-fade of one second from its start, a tenth at a time.
static void assert_crosses(game *g, double from, double to) {
    const float *samples = listen_for(g, 1.2);
    ck_assert_double_lt(steepest_step(samples, 1.2), 1.1 * TONE_LEVEL * 2 * M_PI * hypot(from, to) / RATE);
    for (uint32_t tenth = 0; tenth < 10; tenth++) {
        const float *window = samples + 2 * tenth * RATE / 10;
        const double out = level_of(window, RATE / 10, 0, from) / TONE_LEVEL;
        const double in = level_of(window, RATE / 10, 0, to) / TONE_LEVEL;
        ck_assert_double_eq_tol(in, sin((tenth + 0.5) / 10 * M_PI_2), 0.03);
        ck_assert_double_eq_tol(hypot(in, out), 1, 0.02);
    }
    assert_level(g, from, 0);
    assert_level(g, to, 1);
    ck_assert_uint_eq(voice_count(g), 1);
}

START_TEST(music_cross_fades_between_scenes_at_an_even_power) {
    backend = backends[_i];
    game *g = game_with_music();
    game_write(g, "game/scenes/cave.json",
               "{'entities': {'cave': {'music': {'file': 'cave.flac', 'fade': 1}}}}");
    start_listening(g, IN_THE_FIELD);
    assert_level(g, FIELD, 1);
    game_do(g, "scene demo:scenes/cave");
    assert_crosses(g, FIELD, CAVE);
    game_do(g, "set cave music file 'demo:boss.wav'");
    assert_crosses(g, CAVE, BOSS);
    game_free(g);
}

START_TEST(a_looping_sound_with_a_fade_crosses_too) {
    game *g = game_with_music();
    start_listening(g, "'wind': {'sound': {'file': 'field.flac', 'loop': true, 'fade': 1}}");
    listen_for(g, 1);
    game_do(g, "set wind sound file 'demo:cave.flac'");
    assert_crosses(g, FIELD, CAVE);
    game_do(g, "remove wind");
    listen_for(g, 0.4);
    ck_assert_double_eq_tol(hear(g, CAVE).left, M_SQRT1_2, 0.03);
    listen_for(g, 0.5);
    ck_assert_uint_eq(voice_count(g), 0);
    game_free(g);
}

static const struct {
    double x, y, hertz;
} places[] = {
    {0, 0, FIELD},    {601, 0, CAVE},   {599, 0, FIELD}, {1399, 199, CAVE}, {1000, 201, FIELD},
    {1000, 99, BOSS}, {1075, 75, CAVE}, {-500, 0, 0},    {-500, 60, FIELD}, {1000, -190, FIELD},
};

START_TEST(the_area_that_the_listener_is_in_chooses_the_music) {
    game *g = game_with_music();
    start_listening(g, EAR IN_THE_FIELD
                    ",'cave': {'transform': {'position': [1000, 0]},"
                    "          'music': {'file': 'cave.flac', 'size': [800, 400], 'fade': 0}},"
                    "'lair': {'transform': {'position': [1000, 0]},"
                    "         'music': {'file': 'boss.wav', 'radius': 100, 'fade': 0}},"
                    "'hush': {'transform': {'position': [-500, 0]}, 'music': {'radius': 50, 'fade': 0}},"
                    "'draught': {'transform': {'position': [1000, -1180]},"
                    "            'music': {'file': 'field.flac', 'radius': 1000, 'priority': 1, 'fade': 0}}");
    for (uint32_t i = 0; i < TN_COUNT(places); i++) {
        game_do(g, "set ear transform position [%f, %f]", places[i].x, places[i].y);
        for (int hertz = FIELD; hertz <= BOSS; hertz += CAVE - FIELD)
            assert_level(g, hertz, hertz == places[i].hertz);
    }
    game_free(g);
}

START_TEST(the_same_piece_plays_straight_on) {
    game *g = game_with_music();
    const tone tune = {6, 200, 300, .rise = 100};
    write_tone(g, "game/field.flac", tune);
    game_write(g, "game/scenes/lane.json", "{'entities': {'lane': {'music': {'file': 'field.flac'}}}}");
    start_listening(g, IN_THE_FIELD);
    game_do(g, "save slot");
    const char *const changes[] = {"step 1", "scene demo:scenes/lane", "load slot", "restart", "reload"};
    for (uint32_t i = 0; i < TN_COUNT(changes); i++) {
        game_do(g, "%s", changes[i]);
        ck_assert_double_lt(worst_error(listen_for(g, 1), 1, tune, i * RATE, 0), 1e-3);
    }
    game_free(g);
}

START_TEST(turning_back_takes_up_the_piece_that_was_going_out) {
    game *g = game_with_music();
    start_listening(g, "'e': {'music': {'file': 'field.flac', 'fade': 1}}");
    listen_for(g, 1);
    game_do(g, "set e music file 'demo:cave.flac'");
    listen_for(g, 0.5);
    game_do(g, "set e music file 'demo:field.flac'");
    listen_for(g, 0.6);
    ck_assert_double_eq_tol(seconds_played(g), 2.08, 1e-6);
    assert_level(g, FIELD, 1);
    game_free(g);
}

START_TEST(an_intro_plays_once) {
    backend = backends[_i];
    game *g = game_create();
    const tone tune = {6, 200, 300, .rise = 100};
    write_tone(g, "game/tune.flac", tune);
    start_listening(g, "'e': {'music': {'file': 'tune.flac', 'fade': 0, 'loop_from': 4.321}}");
    ck_assert_double_lt(worst_error(listen_for(g, 10), 10, tune, 0, 4.321), 1e-3);
    ck_assert_double_eq_tol(seconds_played(g), 9.98 - 3 * (6 - 4.321), 1e-4);
    game_do(g, "use audio null");
    game_frame_after(g, 1.5);
    ck_assert_double_eq_tol(seconds_played(g), 11.48 - 4 * (6 - 4.321), 1e-4);
    game_free(g);
}

START_TEST(a_mods_music_gives_way_when_the_mod_goes) {
    game *g = game_with_music();
    game_write(g, "mods/radio/mod.json", "{'id': 'radio', 'version': '1.0.0'}");
    write_tone(g, "mods/radio/song.wav", (tone){1, 1500, .right = 1500});
    start_listening(g, IN_THE_FIELD ",'radio': {'music': {'priority': 1, 'fade': 0}}");
    game_do(g, "set radio music file 'radio:song.wav'");
    assert_level(g, 1500, 1);
    game_delete(g, "mods/radio");
    game_do(g, "reload");
    assert_level(g, FIELD, 1);
    game_free(g);
}

void add_tests(TCase *tests) {
    add_for_each_backend(tests, music_cross_fades_between_scenes_at_an_even_power);
    tcase_add_test(tests, a_looping_sound_with_a_fade_crosses_too);
    tcase_add_test(tests, the_area_that_the_listener_is_in_chooses_the_music);
    tcase_add_test(tests, the_same_piece_plays_straight_on);
    tcase_add_test(tests, turning_back_takes_up_the_piece_that_was_going_out);
    add_for_each_backend(tests, an_intro_plays_once);
    tcase_add_test(tests, a_mods_music_gives_way_when_the_mod_goes);
}
