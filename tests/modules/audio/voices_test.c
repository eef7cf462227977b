// When sounds start and stop, as the world changes under them.
#include "listening.h"

enum { HUM = 300, BELL = 800 }; // Hertz.

#define HUMMER "'hummer': {'sound': {'file': 'hum.wav', 'loop': true}}"
#define RINGER "'ringer': {'sound': {'file': 'bell.wav'}}"

static game *game_with_sounds(void) {
    game *g = game_create();
    write_tone(g, "game/hum.wav", (tone){0.2, HUM, .right = HUM});
    write_tone(g, "game/bell.wav", (tone){1, BELL, .right = BELL});
    return g;
}

START_TEST(a_sound_plays_once_from_when_its_entity_appears) {
    game *g = game_with_sounds();
    game_write(g, "game/props/bell.json", "{'sound': {'file': 'bell.wav'}}");
    start_listening(g, "'mute': {'sound': {}}");
    assert_level(g, BELL, 0);
    game_do(g, "spawn demo:props/bell ringer");
    const float *samples = listen_for(g, 2.5);
    ck_assert_double_eq_tol(level_of(samples, RATE, 0, BELL), TONE_LEVEL, 0.005);
    ck_assert_double_lt(level_of(samples + 2 * RATE, RATE, 0, BELL), 0.001);
    ck_assert_str_eq(game_json(g, "sounds", "sounds"), "[]");

    game_do(g, "reload");
    assert_level(g, BELL, 0);
    game_do(g, "set ringer sound loop true");
    listen_for(g, 1.5);
    assert_level(g, BELL, 1);
    game_do(g, "set ringer sound loop false");
    assert_level(g, BELL, 1);
    listen_for(g, 0.4);
    assert_level(g, BELL, 0);
    game_do(g, "set ringer sound file 'demo:hum.wav'");
    assert_level(g, HUM, 1);
    game_free(g);
}

START_TEST(a_loop_ends_with_its_entity_and_another_sound_outlives_it) {
    game *g = game_with_sounds();
    start_listening(g, HUMMER "," RINGER);
    assert_level(g, HUM, 1);
    game_do(g, "remove hummer");
    game_do(g, "remove ringer");
    assert_level(g, HUM, 0);
    assert_level(g, BELL, 1);
    listen_for(g, 0.8);
    ck_assert_str_eq(game_json(g, "sounds", "sounds"), "[]");
    game_free(g);
}

START_TEST(an_entity_that_lives_between_two_frames_is_heard) {
    game *g = game_with_sounds();
    game_write(g, "game/props/bell.json", "{'sound': {'file': 'bell.wav'}}");
    start_listening(g, "%s", "");
    assert_level(g, BELL, 0);
    game_do(g, "spawn demo:props/bell ringer");
    game_do(g, "step 1");
    game_do(g, "remove ringer");
    assert_level(g, BELL, 1);
    game_free(g);
}

START_TEST(only_the_first_players_scene_is_heard) {
    game *g = game_with_sounds();
    game_write(g, "game/scenes/tower.json", "{'entities': {" RINGER "}}");
    start_listening(g, HUMMER);
    const tn_host *host = game_host(g);
    tn_error error;
    tn_send_player(host, 1, tn_open_scene(host, tn_intern(host, "demo:scenes/tower"), &error));
    game_do(g, "step 1");
    assert_level(g, BELL, 0);
    game_do(g, "scene demo:scenes/tower");
    assert_level(g, BELL, 1);
    assert_level(g, HUM, 0);
    game_do(g, "scene demo:scenes/main");
    assert_level(g, HUM, 1);
    game_free(g);
}

START_TEST(a_load_keeps_loops_and_does_not_repeat_the_rest) {
    game *g = game_with_sounds();
    start_listening(g, HUMMER "," RINGER);
    game_do(g, "step 10");
    game_do(g, "save slot");
    restart_listening(g);
    game_do(g, "load slot");
    assert_level(g, HUM, 1);
    assert_level(g, BELL, 0);
    game_do(g, "restart");
    assert_level(g, BELL, 1);
    assert_level(g, HUM, 1);
    game_free(g);
}

START_TEST(a_sound_stops_when_its_file_goes_with_its_mod) {
    game *g = game_with_sounds();
    const char *manifest = "{'id': 'radio', 'version': '1.0.0'}";
    start_listening(g, HUMMER);
    for (int visit = 0; visit < 2; visit++) {
        game_write(g, "mods/radio/mod.json", "%s", manifest);
        write_tone(g, "mods/radio/song.flac", (tone){6, 1200, .right = 1200});
        game_do(g, "reload");
        if (visit == 0) game_do(g, "set hummer sound file 'radio:song.flac'");
        assert_level(g, 1200, 1);
        game_delete(g, "mods/radio");
        game_do(g, "reload");
        assert_level(g, 1200, 0);
    }
    game_free(g);
}

START_TEST(a_loop_follows_its_scenes_file_and_outlasts_a_broken_sound_file) {
    game *g = game_with_sounds();
    start_listening(g, HUMMER);
    assert_level(g, HUM, 1);
    game_write(g, "game/scenes/main.json",
               "{'entities': {'hummer': {'sound': {'file': 'hum.wav', 'loop': true, 'volume': 0.5}}}}");
    game_do(g, "reload");
    assert_level(g, HUM, 0.5);
    game_write(g, "game/hum.wav", "RIFF");
    game_do(g, "reload");
    assert_contains(game_problems(g), "hum.wav");
    listen_for(g, 1); // Past all that was queued.
    assert_level(g, HUM, 0.5);
    game_free(g);
}

static void start_with_script(game *g, const char *line) {
    game_write(g, "game/scripts/noisy.lua", "return {tick = function() %s end}", line);
    start_listening(g, "'noisy': {'script': {'file': 'scripts/noisy.lua'}}");
}

START_TEST(a_script_plays_sounds_with_and_without_a_place) {
    game *g = game_with_sounds();
    start_with_script(g, "tenon.play_sound('bell.wav', {volume = 0.5}) tenon.play_sound('hum.wav', {})"
                         "tenon.play_sound_at('bell.wav', {140, 360}, {pitch = 2})");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    const levels placed = hear(g, 2 * BELL);
    ck_assert_double_gt(placed.left, 0.4);
    ck_assert_double_gt(placed.left, placed.right * 3);
    assert_level(g, BELL, 0.5);
    listen_for(g, 1);
    ck_assert_str_eq(game_json(g, "sounds", "sounds"), "[]");
    game_free(g);
}

START_TEST(playing_leaves_the_hash_alone_and_cannot_pile_up) {
    game *g = game_with_sounds();
    start_with_script(g, "if tenon.tick() < 0 then tenon.play_sound('bell.wav') end");
    game_do(g, "step 400");
    const uint64_t silent = tn_hash(game_host(g));
    start_with_script(g, "tenon.play_sound('bell.wav')");
    game_do(g, "step 400");
    ck_assert_uint_eq(tn_member(game_do(g, "sounds"), "sounds")->count, 256);
    listen_for(g, 0.1);
    ck_assert_uint_eq(tn_hash(game_host(g)), silent);
    game_free(g);
}

START_TEST(a_horde_that_goes_at_once_leaves_few_sounds_behind) {
    game *g = game_with_sounds();
    game_write(g, "game/props/bell.json", "{'sound': {'file': 'bell.wav'}}");
    game_write(g, "game/scenes/empty.json", "{}");
    start_listening(g, "%s", "");
    const tn_host *host = game_host(g);
    const tn_spawn_desc horde = {.context.scene = tn_player_scene(host, 0),
                                 .definition = tn_intern(host, "demo:props/bell"),
                                 .count = 50000};
    tn_error error;
    ck_assert(tn_spawn(host, &horde, NULL, &error));
    listen_for(g, 0.02);
    game_do(g, "scene demo:scenes/empty");
    listen_for(g, 0.02);
    ck_assert_uint_eq(tn_member(game_do(g, "sounds"), "sounds")->count, 256);
    game_free(g);
}

START_TEST(a_missing_file_is_named) {
    game *g = game_with_sounds();
    start_with_script(g, "tenon.play_sound('gong.wav')");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "gong.wav");
    game_write(g, "game/props/gong.json", "{'sound': {'file': 'gong.ogg'}}");
    assert_contains(game_check(g), "props/gong.json:1:");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sound_plays_once_from_when_its_entity_appears);
    tcase_add_test(tests, a_loop_ends_with_its_entity_and_another_sound_outlives_it);
    tcase_add_test(tests, an_entity_that_lives_between_two_frames_is_heard);
    tcase_add_test(tests, only_the_first_players_scene_is_heard);
    tcase_add_test(tests, a_load_keeps_loops_and_does_not_repeat_the_rest);
    tcase_add_test(tests, a_sound_stops_when_its_file_goes_with_its_mod);
    tcase_add_test(tests, a_loop_follows_its_scenes_file_and_outlasts_a_broken_sound_file);
    tcase_add_test(tests, a_script_plays_sounds_with_and_without_a_place);
    tcase_add_test(tests, playing_leaves_the_hash_alone_and_cannot_pile_up);
    tcase_add_test(tests, a_horde_that_goes_at_once_leaves_few_sounds_behind);
    tcase_add_test(tests, a_missing_file_is_named);
}
