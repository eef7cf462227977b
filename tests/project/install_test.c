// What `meson install` gives stands by itself, wherever it is moved.
#include "support/fixture.h"

// Leaves the installation's bin/, lib/ and include/ in moved/.
static void install_and_move(void) {
    must_run(g, "meson install -C \"$BUILD\" --no-rebuild --destdir \"$PWD/staged\" && "
                "mv \"$(dirname \"$(find staged -name bin)\")\" moved && rm -r staged");
}

START_TEST(the_installed_program_plays_outpost_with_its_own_modules) {
    install_and_move();
    const char *play = "moved/bin/tenon run \"$SOURCE\"/samples/outpost --headless --ticks 5 "
                       "--screenshot camp.png --dump dump.json";
    const outcome run = run_shell(g, "", "%s", play);
    ck_assert_msg(run.status == 0 && !strstr(run.log, "warning") && !strstr(run.log, "error"), "%s", run.log);
    assert_contains(game_read(g, "dump.json"), "\"tick\": 5");
    assert_contains(game_read(g, "dump.json"), "outpost:hero");
    assert_contains(game_read(g, "camp.png"), "PNG");

    must_run(g, "find moved -name lua.so -delete");
    assert_contains(run_shell(g, "", "%s", play).log, "lua.so");
}

START_TEST(a_module_builds_against_the_installed_headers_and_runs) {
    install_and_move();
    write_entities("'top': {'transform': {}, 'spinner': {}}");
    must_run(g, "mkdir own && cc -shared -fPIC -Imoved/include \"$SOURCE\"/samples/spinner/spinner.c "
                "-o own/spinner.so");
    const outcome run = run_shell(g, "step 60\nget top transform rotation\n",
                                  "moved/bin/tenon run game --modules own --headless --console");
    assert_contains(run.out, "\"value\":90");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, the_installed_program_plays_outpost_with_its_own_modules);
    tcase_add_test(tests, a_module_builds_against_the_installed_headers_and_runs);
}
