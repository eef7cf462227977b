// Loading modules, refusing broken ones, and swapping backends. The toy service is built as a stranger would.
#include <dlfcn.h>

#include "support/fixture.h"

#define COMPILE "mkdir -p so && cc -w -shared -fPIC -I$SOURCE/sdk/include $SOURCE/tests/core/modules/"

static void build_backend(const char *name, const char *flaw) {
    must_run(g, COMPILE "toy_backend.c -o so/%s.so '-DNAME=\"%s\"' '-DFLAW=%s'", name, name, flaw);
}

static void build_toy(void) {
    must_run(g, COMPILE "toy_front.c -o so/toy.so");
    build_backend("usual", ".flags = TN_MODULE_DEFAULT");
}

static void start(const char *flags) { game_start(g, "--modules %s %s", game_path(g, "so"), flags); }
static const char *answering(void) { return game_json(g, "name", "toy"); }

static bool is_mapped(const char *file) {
    void *library = dlopen(game_path(g, file), RTLD_NOW | RTLD_NOLOAD);
    if (library) dlclose(library);
    return library;
}

START_TEST(only_what_is_used_is_loaded) {
    game_start(g, "");
    ck_assert(!game_has_loaded(g, "transform") && !game_has_loaded(g, "console"));
    write_entities("'a': {'transform': {}}");
    game_do(g, "step 1");
    ck_assert(game_has_loaded(g, "transform"));
    const char *opened = run_shell(g, "", "LD_DEBUG=files tenon run game --headless --ticks 1").log;
    assert_contains(opened, "modules/transform.so");
    ck_assert(!strstr(opened, "openal") && !strstr(opened, "lua") && !strstr(opened, "glfw"));
}

START_TEST(the_flag_wins_over_settings_then_the_manifest_then_the_default) {
    build_toy();
    build_backend("b", "");
    build_backend("c", "");
    start("");
    ck_assert_str_eq(answering(), "'usual'");
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1', 'game': {'start': 'scenes/main', 'services': {'toy': 'b'}}}");
    start("");
    ck_assert_str_eq(answering(), "'b'");
    start("--use toy=c");
    ck_assert_str_eq(answering(), "'c'");

    assert_contains(game_refuse(g, "setting services.toy 'd'"), "no toy backend");
    game_do(g, "setting services.toy 'usual'");
    ck_assert_str_eq(answering(), "'usual'");
    start("");
    ck_assert_str_eq(answering(), "'usual'");
    start("--use toy=c");
    ck_assert_str_eq(answering(), "'c'");
    game_delete(g, "so/usual.so");
    start("");
    ck_assert_str_eq(answering(), "'b'");
}

START_TEST(a_swap_unloads_the_old_backend) {
    build_toy();
    build_backend("other", "");
    start("");
    answering();
    for (int round = 0; round < 50; round++) {
        game_do(g, "use toy other");
        ck_assert_str_eq(answering(), "'other'");
        ck_assert(!is_mapped("so/usual.so"));
        game_do(g, "use toy usual");
        ck_assert_str_eq(answering(), "'usual'");
    }
    assert_contains(game_refuse(g, "use toy none"),
                    "no toy backend \"none\" is installed; there is other, usual");
    assert_contains(game_refuse(g, "use game usual"), "there is no service \"game\"");
}

START_TEST(a_missing_device_leads_to_the_fallback) {
    build_toy();
    build_backend("usual", ".flags = TN_MODULE_DEFAULT, .start = fail_to_start");
    build_backend("null", ".flags = TN_MODULE_FALLBACK");
    const outcome run = run_shell(g, "toy\ntoy\n", "tenon run game --headless --console --modules so");
    assert_contains(run.out, "\"name\":\"null\"");
    ck_assert_str_eq(run.log, "tenon: warning: no toy is plugged in; toy goes on with \"null\"\n");
}

static const struct {
    const char *flaw, *damage, *cause;
} broken[] = {
    {"", "rm so/bad.so", "No such file"},
    {"", "truncate -s 5000 so/bad.so", "cut short"},
    {"", "truncate -s 0 so/bad.so", "cut short"},
    {"", "echo 'Just some text, of about the length of a header, or a little longer' >so/bad.so",
     "not a shared library"},
    {"", "echo 'int x;' | cc -shared -xc - -o so/bad.so", "exports no tn_module_entry"},
    {"", "echo 'int f(void); int g(void) { return f(); }' | cc -shared -fPIC -xc - -o so/bad.so",
     "undefined symbol"},
    {".abi_major = 99", NULL, "built for version 99 of the SDK"},
    {".systems = (const tn_system[]){{\"idle\", TN_PHASE_MOVE}, {0}}", NULL, "\"idle\" has both or neither"},
    {".needs = (const tn_need[]){{\"test.absent/1\"}, {0}}, .self_size = 8", NULL,
     "offers the interface test.absent/1"},
    {".offers = (const tn_offer[]){{\"test.toy/2\", &api}, {0}}", NULL, "interface test.toy/1"},
    {".offers = (const tn_offer[]){{TOY_ID, &(const uint32_t){4}}, {0}}", NULL, "older than is needed"},
    {".events = (const tn_schema[]){{\"floats\", .size = 16, "
     ".fields = (const tn_field[]){{\"a\", TN_FLOAT, 0}, {\"b\", TN_FLOAT, 4}, {0}}}, {0}}",
     NULL, "\"floats\" has a member too small for its field"},
    {".start = fail_to_start", NULL, "no toy is plugged in"},
};

static void spoil(int which) {
    build_backend("bad", broken[which].flaw);
    if (broken[which].damage) must_run(g, "%s", broken[which].damage);
}

START_TEST(a_swap_to_a_broken_backend_leaves_the_old_one) {
    build_toy();
    build_backend("bad", "");
    start("");
    answering();
    spoil(_i);
    assert_contains(game_refuse(g, "use toy bad"), broken[_i].cause);
    ck_assert_str_eq(answering(), "'usual'");
    ck_assert(is_mapped("so/usual.so"));
}

START_TEST(starting_with_a_broken_backend_gives_one_line) {
    build_toy();
    build_backend("bad", "");
    must_run(g, "tenon index so");
    spoil(_i);
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1', 'modules': ['toy'], 'game': {'start': 'scenes/main'}}");
    const outcome run = run_shell(g, "", "tenon run game --headless --ticks 1 --modules so --use toy=bad");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.log, broken[_i].cause);
    ck_assert_str_eq(strchr(run.log, '\n'), "\n");
}

START_TEST(a_broken_module_that_nothing_wants_stops_nothing) {
    build_backend("bad", "");
    const outcome run =
        run_shell(g, "", "truncate -s 5000 so/bad.so && tenon run game --headless --ticks 1 --modules so");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.log, "so/bad.so cannot be used: the file is cut short");
    ck_assert_str_eq(strchr(run.log, '\n'), "\n");
}

START_TEST(the_sample_module_builds_alone_and_turns_things) {
    must_run(g, "mkdir so && cc -std=c17 -Wall -Wextra -Werror -shared -fPIC -I$SOURCE/sdk/include "
                "$SOURCE/samples/spinner/spinner.c -o so/spinner.so");
    write_entities("'top': {'transform': {}, 'spinner': {'speed': 60}}");
    start("");
    game_do(g, "step 30");
    ck_assert_double_eq_tol(game_number(g, "top transform rotation"), 30, 1e-9);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, only_what_is_used_is_loaded);
    tcase_add_test(tests, the_flag_wins_over_settings_then_the_manifest_then_the_default);
    tcase_add_test(tests, a_swap_unloads_the_old_backend);
    tcase_add_test(tests, a_missing_device_leads_to_the_fallback);
    tcase_add_loop_test(tests, a_swap_to_a_broken_backend_leaves_the_old_one, 0, TN_COUNT(broken));
    tcase_add_loop_test(tests, starting_with_a_broken_backend_gives_one_line, 0, TN_COUNT(broken));
    tcase_add_test(tests, a_broken_module_that_nothing_wants_stops_nothing);
    tcase_add_test(tests, the_sample_module_builds_alone_and_turns_things);
}
