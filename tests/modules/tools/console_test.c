// --console, from outside.
#include "support/fixture.h"

static const char *converse(const char *input) {
    game_write(g, "game/props/crate.json", "{'transform': {'rotation': 1}}");
    const outcome run = run_shell(g, input, "tenon run game --headless --console");
    ck_assert_int_eq(run.status, 0);
    return run.out;
}

START_TEST(each_line_gets_one_line_and_only_step_runs_ticks) {
    ck_assert_str_eq(converse("\xef\xbb\xbf"
                              "dump\r\n"
                              "  spawn demo:props/crate box {\"transform\": {\"position\": [1, 2]}}\r\n"
                              "set box transform rotation 4.5\n"
                              "get demo:box transform rotation\n"
                              "reset box\n"
                              "get box transform position\n"
                              "remove box\n"
                              "step 2"),
                     "{\"ok\":true,\"tick\":0,\"scene\":\"demo:scenes/main\",\"entities\":{}}\n"
                     "{\"ok\":true,\"entity\":\"demo:box\"}\n"
                     "{\"ok\":true}\n"
                     "{\"ok\":true,\"value\":4.5}\n"
                     "{\"ok\":true}\n"
                     "{\"ok\":true,\"value\":[0.0,0.0]}\n"
                     "{\"ok\":true}\n"
                     "{\"ok\":true,\"tick\":2}\n");
}

START_TEST(nothing_is_read_after_quit) { ck_assert_str_eq(converse("quit\nstep 1\n"), "{\"ok\":true}\n"); }

START_TEST(a_bad_line_gets_its_error_and_changes_nothing) {
    static const char *const lines[][2] = {
        {"", "there is no command"},
        {"dance", "there is no command \"dance\""},
        {"step -1", "ticks must be at least 0"},
        {"step 1 2", "step takes: [ticks]"},
        {"get box", "get takes: entity component field"},
        {"get ghost transform rotation", "there is no entity named \"ghost\""},
        {"get box motion velocity", "that entity has no motion"},
        {"get box transform size", "transform has no field \"size\""},
        {"set box transform position [1,", "value must be JSON"},
        {"set box transform position [1, null]", "position[1] must be a number"},
        {"spawn props/none x", "there is no definition demo:props/none"},
        {"spawn props/crate box", "already has an entity named demo:box"},
        {"spawn props/crate x {'colour': {}}", "there is no component \"colour\""},
        {"scene props/crate", "not \"scene\""},
    };
    game_write(g, "game/props/crate.json", "{'transform': {}}");
    write_entities("'box': {'extends': 'props/crate'}");
    game_start(g, "");
    const char *hash = hash_now();
    for (uint32_t i = 0; i < TN_COUNT(lines); i++)
        assert_contains(game_refuse(g, "%s", lines[i][0]), lines[i][1]);
    ck_assert_str_eq(hash_now(), hash);
}

START_TEST(the_reply_is_json_whatever_the_line_holds) {
    ck_assert_str_eq(converse("\xff\"%s\x01\n\n"),
                     "{\"ok\":false,\"error\":\"there is no command \\\"\\ufffd\\\"%s\\u0001\\\"\"}\n"
                     "{\"ok\":false,\"error\":\"there is no command \\\"\\\"\"}\n");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, each_line_gets_one_line_and_only_step_runs_ticks);
    tcase_add_test(tests, nothing_is_read_after_quit);
    tcase_add_test(tests, a_bad_line_gets_its_error_and_changes_nothing);
    tcase_add_test(tests, the_reply_is_json_whatever_the_line_holds);
}
