// The `tenon` command from outside: statuses, what goes to which stream, and where it looks for mods.
#include "support/fixture.h"

static const struct {
    const char *line;
    int status;
    const char *log;
} calls[] = {
    {"tenon", 2, "Usage:"},
    {"tenon dance game", 2, "Usage:"},
    {"tenon run", 2, "name a game"},
    {"tenon run game game", 2, "name one game"},
    {"tenon run game --fast", 2, "there is no flag --fast"},
    {"tenon run game --ticks", 2, "--ticks needs a value"},
    {"tenon run game --ticks -1", 2, "--ticks takes a whole number"},
    {"tenon run game --seed 1x", 2, "--seed takes a whole number"},
    {"tenon run game --use soft", 2, "SERVICE=BACKEND"},
    {"tenon run game --headless --use render=vulkan", 2, "there is gl, soft"},
    {"tenon run nowhere --headless", 1, "nowhere: error: there is no such folder or zip"},
    {"tenon run game --headless --scene scenes/none", 1, "there is no scene demo:scenes/none"},
    {"tenon run game --headless --ticks 1 --dump game", 1, "cannot write game"},
    {"tenon run game --headless --ticks 1 --mods nowhere", 0, "there is no folder nowhere"},
    {"tenon run game --ticks 1", 1, "--headless"},
};

START_TEST(a_wrong_call_or_run_has_its_status_and_says_why) {
    const outcome run = run_shell(g, "", "%s", calls[_i].line);
    assert_contains(run.log, calls[_i].log);
    ck_assert_int_eq(run.status, calls[_i].status);
    ck_assert_str_eq(run.out, "");
}

START_TEST(help_lists_the_modules_flags_too) {
    assert_contains(must_run(g, "tenon --help"), "--screenshot FILE");
    assert_contains(must_run(g, "tenon run --help"), "--use SERVICE=BACKEND");
    ck_assert_str_eq(must_run(g, "tenon --version"), "tenon " TENON_VERSION "\n");
}

START_TEST(check_prints_problems_as_its_result) {
    ck_assert_str_eq(must_run(g, "tenon check game"), "");
    ck_assert_str_eq(must_run(g, "tenon check game --json"), "{\"problems\":[]}\n");
    write_mod("m", "'colour': 1");
    assert_contains(must_run(g, "tenon check game"), "warning");

    write_mod("m", "");
    game_write(g, "mods/m/props/x.json", "{\n  'collider': {'radius': 'big'}}");
    const outcome text = run_shell(g, "", "tenon check game");
    ck_assert_int_eq(text.status, 1);
    ck_assert_str_eq(text.out, "m/props/x.json:2:26: error: collider.radius must be a number, not \"big\"\n");
    ck_assert_str_eq(text.log, "");
    ck_assert_str_eq(
        run_shell(g, "", "tenon check game --json").out,
        "{\"problems\":[{\"severity\":\"error\",\"file\":\"m/props/x.json\",\"line\":2,\"column\":26,"
        "\"message\":\"collider.radius must be a number, not \\\"big\\\"\"}]}\n");
}

START_TEST(check_finds_a_mod_s_problems_beside_a_broken_game_s) {
    game_write(g, "game/props/a.json", "{");
    write_mod("m", "");
    game_write(g, "mods/m/props/b.json", "{");
    assert_contains(game_check(g), "game/props/a.json");
    assert_contains(game_check(g), "m/props/b.json");
}

START_TEST(a_broken_game_stops_the_run_and_a_broken_mod_does_not) {
    write_mod("m", "");
    game_write(g, "mods/m/props/x.json", "{");
    const outcome run = run_shell(g, "", "tenon run game --headless --ticks 1");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.log, "m/props/x.json:1:1: error");
    game_write(g, "game/props/x.json", "{");
    ck_assert_int_eq(run_shell(g, "", "tenon run game --headless --ticks 1").status, 1);
    assert_contains(run_shell(g, "", "tenon run mods/m --headless").log, "run a mod by putting it in mods/");
}

START_TEST(mods_come_from_here_and_from_the_player_s_folder_unless_others_are_named) {
    write_mod("here", "");
    game_write(g, "home/tenon/demo/mods/own/mod.json", "{'id': 'own', 'version': '1'}");
    game_write(g, "more/named/mod.json", "{'id': 'named', 'version': '1'}");
    const char *usual = run_shell(g, "mods", "tenon run game --headless --console").out;
    ck_assert(strstr(usual, "\"here\"") && strstr(usual, "\"own\"") && !strstr(usual, "\"named\""));
    const char *named =
        run_shell(g, "mods", "tenon run game --headless --console --mods more --mods mods").out;
    ck_assert(strstr(named, "\"here\"") && !strstr(named, "\"own\"") && strstr(named, "\"named\""));
}

START_TEST(a_run_starts_in_the_named_scene_and_dumps_it) {
    game_write(g, "game/scenes/annex.json", "{'entities': {'lamp': {}}}");
    ck_assert_str_eq(
        must_run(g, "tenon run game --headless --scene scenes/annex --ticks 3 --dump d.json && cat d.json"),
        "{\n  \"tick\": 3,\n  \"scene\": \"demo:scenes/annex\",\n  \"entities\": {\n    \"demo:lamp\": {}\n  "
        "}\n}\n");
}

START_TEST(a_run_in_real_time_takes_in_a_mod_and_ends_well_on_a_signal) {
    game_write(g, "m/mod.json", "{'id': 'm', 'version': '1'}");
    game_write(g, "m/patches/demo/scenes/main.json", "{'entities': {'guest': {}}}");
    write_mod("noisy", "'unknown': 1"); // Its warning shows that the game has loaded.
    const char *dump =
        must_run(g, "tenon run game --headless --dump d.json 2>log & "
                    "until grep -qs warning log; do sleep 0.02; done; mv m mods; "
                    "until grep -q 'Added m' log; do sleep 0.02; done; kill $! && wait $! && cat d.json");
    assert_contains(dump, "m:guest");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_wrong_call_or_run_has_its_status_and_says_why, 0, TN_COUNT(calls));
    tcase_add_test(tests, help_lists_the_modules_flags_too);
    tcase_add_test(tests, check_prints_problems_as_its_result);
    tcase_add_test(tests, check_finds_a_mod_s_problems_beside_a_broken_game_s);
    tcase_add_test(tests, a_broken_game_stops_the_run_and_a_broken_mod_does_not);
    tcase_add_test(tests, mods_come_from_here_and_from_the_player_s_folder_unless_others_are_named);
    tcase_add_test(tests, a_run_starts_in_the_named_scene_and_dumps_it);
    tcase_add_test(tests, a_run_in_real_time_takes_in_a_mod_and_ends_well_on_a_signal);
}
