// Which libraries a game pays for, and what happens with no sound device. This program links to neither.
#include "support/game.h"
#include "support/suite.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

// Two frames of 16-bit mono at 8,000 a second.
static void write_click(game *g, const char *path) {
    const char wav[] = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0"
                       "data\4\0\0\0\0\x40\0\xc0";
    game_write_bytes(g, path, wav, sizeof wav - 1);
}

static game *game_with_speaker(const char *sound) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json", "{'entities': {'speaker': {'sound': %s}}}", sound);
    return g;
}

START_TEST(nothing_is_mapped_until_there_is_a_sound_file) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    game *g = game_with_speaker("{}");
    game_start(g, "--use audio=openal");
    game_frame(g);
    ck_assert(!has_mapped(getpid(), "libopenal") && !has_mapped(getpid(), "libsndfile"));
    write_click(g, "game/click.wav");
    game_do(g, "reload");
    game_frame(g);
    ck_assert(has_mapped(getpid(), "libopenal") && has_mapped(getpid(), "libsndfile"));
    game_free(g);
}

START_TEST(a_headless_run_maps_no_device_and_no_renderer) {
    game *g = game_with_speaker("{'file': 'click.wav', 'loop': true}");
    write_click(g, "game/click.wav");
    game_start(g, "--seed 1");
    game_frame(g);
    assert_contains(game_json(g, "sounds", "sounds"), "demo:click.wav");
    ck_assert(!has_mapped(getpid(), "libopenal") && !has_mapped(getpid(), "render"));
    game_free(g);
}

START_TEST(with_no_device_the_game_goes_on_and_says_so_once) {
    const char *backend = _i ? "sdl" : "openal";
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    setenv("SDL_AUDIODRIVER", "alsa", 1);
    // ALSA then knows no cards, on any machine, and is loud about it.
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
    // Kept in memory, since what it allocates for good would read as a leak once it was unloaded.
    ck_assert_ptr_nonnull(dlopen(_i ? "libSDL2-2.0.so.0" : "libopenal.so.1", RTLD_NOW));
    game *g = game_with_speaker("{'file': 'click.wav', 'loop': true}");
    write_click(g, "game/click.wav");
    const int terminal = dup(STDERR_FILENO);
    const int log = open(game_path(g, "log"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    dup2(log, STDERR_FILENO);

    game_start(g, "--use audio=%s", backend);
    for (int i = 0; i < 3; i++) {
        game_frame(g);
        game_do(g, "step 1");
        game_do(g, "reload");
    }
    dup2(terminal, STDERR_FILENO);
    close(log);
    close(terminal);

    const char *said = game_read(g, "log");
    assert_contains(said, "there is no sound device");
    ck_assert_str_eq(strchr(said, '\n'), "\n");
    ck_assert_str_eq(game_problems(g), "");
    assert_contains(game_json(g, "sounds", "sounds"), "demo:click.wav");
    assert_contains(game_refuse(g, "use audio %s", backend), "there is no sound device");
    game_free(g);
}

START_TEST(a_headless_run_needs_no_device_whichever_is_named) {
    unsetenv("ALSOFT_DRIVERS");
    unsetenv("SDL_AUDIODRIVER");
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
    ck_assert_ptr_nonnull(dlopen(_i ? "libSDL2-2.0.so.0" : "libopenal.so.1", RTLD_NOW));
    game *g = game_with_speaker("{'file': 'click.wav', 'loop': true}");
    write_click(g, "game/click.wav");
    game_start(g, "--seed 1");
    game_frame(g);
    game_do(g, "use audio %s", _i ? "sdl" : "openal");
    game_frame(g);
    ck_assert(game_has_loaded(g, _i ? "audio-sdl" : "audio-openal"));
    assert_contains(game_json(g, "sounds", "sounds"), "demo:click.wav");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_is_mapped_until_there_is_a_sound_file);
    tcase_add_test(tests, a_headless_run_maps_no_device_and_no_renderer);
    tcase_add_loop_test(tests, with_no_device_the_game_goes_on_and_says_so_once, 0, 2);
    tcase_add_loop_test(tests, a_headless_run_needs_no_device_whichever_is_named, 0, 2);
}
