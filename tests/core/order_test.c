// Manifests, versions, and which mods run in what order.
#include "data/json.h"
#include "packages/version.h"
#include "platform/files.h"
#include "support/fixture.h"

// The active mods, with a space after each.
static const char *order(void) {
    static char ids[4096];
    game_start(g, "");
    const tn_value *mods = tn_member(game_do(g, "mods"), "mods");
    ids[0] = 0;
    for (const tn_value *m = mods->items; m < mods->items + mods->count; m++) {
        if (tn_member(m, "active")->boolean)
            snprintf(ids + strlen(ids), sizeof ids - strlen(ids), "%s ", tn_member(m, "id")->string);
    }
    return ids;
}

static const char *listing(void) { return game_json(g, "mods", "mods"); }

START_TEST(mods_follow_their_dependencies_then_their_ids) {
    write_mod("a", "'depends': {'d': '^1.0', 'demo': '1.x'}");
    write_mod("b", "'optional': {'c': '*', 'absent': '*'}");
    write_mod("c", "");
    write_mod("d", "");
    ck_assert_str_eq(order(), "c b d a ");
    assert_no_problems();
}

START_TEST(patching_a_mod_comes_after_it) {
    write_mod("a", "");
    write_mod("z", "");
    game_write(g, "mods/z/props/it.json", "{}");
    game_write(g, "mods/a/patches/z/props/it.json", "{}");
    ck_assert_str_eq(order(), "z a ");
}

static const char *const refusals[][2] = {
    {"'depends': {'absent': '*'}", "needs absent, which is not installed"},
    {"'depends': {'fine': '^2'}", "needs fine ^2, but 1.0.0 is installed"},
    {"'conflicts': {'fine': '<2'}", "conflicts with fine 1.0.0"},
    {"'engine': '>=99'", "needs Tenon >=99"},
    {"'depends': {'user': '*'}", "odd -> user -> odd"},
    {"'depends': {'odd': '*'}", "odd -> odd"},
    {"'depends': {'fine': 'newest'}", "is no version range"},
    {"'depends': ['fine']", "depends must be an object"},
    {"'modules': ['teleporter']", "is installed"},
};

START_TEST(a_refused_mod_takes_only_its_dependants_along) {
    write_mod("fine", "");
    write_mod("odd", refusals[_i][0]);
    write_mod("user", "'depends': {'odd': '*'}");
    ck_assert_str_eq(order(), "fine ");
    assert_contains(listing(), refusals[_i][1]);
    assert_contains(listing(), "needs odd, which is left out");
    assert_contains(game_problems(g), "odd/mod.json:1:");
}

START_TEST(a_mod_for_another_game_is_passed_over) {
    write_mod("elsewhere", "'for': ['burrow'], 'depends': {'absent': '*'}");
    game_write(g, "mods/elsewhere/props/x.json", "{");
    write_mod("faulty", "'for': ['burrow'], 'depends': {'absent': 'newest'}");
    write_mod("here", "'for': ['burrow', 'demo']");
    ck_assert_str_eq(order(), "here ");
    assert_no_problems();
    assert_contains(listing(), "it is for burrow, not for demo");
}

START_TEST(an_optional_mod_out_of_range_only_warns) {
    write_mod("a", "'optional': {'b': '>=2'}");
    write_mod("b", "");
    ck_assert_str_eq(order(), "b a ");
    assert_contains(game_problems(g), "warning: is meant for b >=2, but 1.0.0 is installed");
}

START_TEST(the_newer_of_two_copies_runs) {
    game_write(g, "mods/old/mod.json", "{'id': 'a', 'version': '1.9',}");
    game_write(g, "mods/new/mod.json", "{'id': 'A', 'version': '1.10'}");
    ck_assert_str_eq(order(), "a ");
    assert_contains(listing(), "[{'id':'a','version':'1.10.0','active':true");
    assert_contains(listing(), "version 1.10.0, in new, is used instead");
}

static const char *const bad_manifests[][2] = {
    {"{'version': '1.0.0'}", "needs \"id\""},
    {"{'id': 'a'}", "needs \"version\""},
    {"{'id': 'my mod', 'version': '1'}", "is no package id"},
    {"{'id': '..', 'version': '1'}", "is no package id"},
    {"{'id': 'a', 'version': '1', 'for': ['demo ']}", "\"demo \" is no package id"},
    {"{'id': 'a', 'version': '1', 'for': [3]}", "for[0] must be text"},
    {"{'id': 'a', 'version': 'one'}", "is no version"},
    {"{'id': 'a', 'version': 1.5}", "version must be text"},
    {"[]", "must be an object"},
    {"{'id': 'a', 'version': '1', 'depnds': {}}", "warning: \"depnds\" means nothing in a manifest"},
};

START_TEST(a_bad_manifest_is_explained) {
    game_write(g, "mods/a/mod.json", "%s", bad_manifests[_i][0]);
    assert_contains(game_check(g), "a/mod.json:1:");
    assert_contains(game_check(g), bad_manifests[_i][1]);
}

// Against a model: a mod runs if all that it needs does, and then after them.
START_TEST(any_web_of_dependencies_is_ordered) {
    enum { MODS = 12 };
    dice d = {(uint64_t)_i};
    uint32_t needs[MODS][2];
    for (uint32_t i = 0; i < MODS; i++) {
        char more[64] = "";
        needs[i][0] = roll(&d, 3) ? roll(&d, MODS) : MODS;
        needs[i][1] = roll(&d, 3) ? MODS : roll(&d, MODS);
        if (needs[i][0] == needs[i][1] || needs[i][0] == MODS) needs[i][1] = MODS;
        if (needs[i][0] < MODS) snprintf(more, sizeof more, "'depends': {'%c': '*'}", 'a' + needs[i][0]);
        if (needs[i][1] < MODS)
            snprintf(more, sizeof more, "'depends': {'%c': '*', '%c': '1'}", 'a' + needs[i][0],
                     'a' + needs[i][1]);
        write_mod((char[]){(char)('a' + i), 0}, more);
    }
    bool runs[MODS + 1] = {[MODS] = true};
    for (uint32_t n = 0; n < MODS * MODS; n++)
        runs[n % MODS] = runs[needs[n % MODS][0]] && runs[needs[n % MODS][1]];

    const char *ids = order();
    for (uint32_t i = 0; i < MODS; i++) {
        const char *own = strchr(ids, (int)('a' + i));
        ck_assert_int_eq(own != NULL, runs[i]);
        for (uint32_t j = 0; own && j < 2 && needs[i][j] < MODS; j++)
            ck_assert(strchr(ids, (int)('a' + needs[i][j])) < own);
    }
}

START_TEST(ranges_agree_with_npm) {
    tn_arena arena = {0};
    tn_error error;
    size_t size;
    char *text = (char *)file_read(corpus_path("semver/ranges.json"), SIZE_MAX, &size, &error);
    const tn_value *rows = json_parse(text, size, (tn_place){0}, &arena, &error);
    ck_assert_uint_eq(rows->count, 400);
    for (const tn_value *row = rows->items; row < rows->items + rows->count; row++) {
        const char *range = tn_member(row, "range")->string;
        const char *version = tn_member(row, "version")->string;
        ck_assert_msg(range_is_valid(range) &&
                          range_holds(range, version) == tn_member(row, "satisfied")->boolean,
                      "%s in %s", version, range);
    }
    free(text);
    tn_arena_free(&arena);
}

static void write_rivals(void) {
    game_write(g, "game/components/purse.json", "{'fields': {'size': {'type': 'int'}}}");
    write_mod("big", "");
    game_write(g, "mods/big/props/sack.json", "{'purse': {'size': 50}}");
}

static void write_capper(const char *id) {
    char path[64];
    snprintf(path, sizeof path, "mods/%s/patches/demo/components/purse.json", id);
    write_mod(id, "");
    game_write(g, path, "{'fields': {'size': {'max': 20}}}");
}

START_TEST(a_mod_that_is_left_out_harms_no_other_by_its_patches) {
    write_rivals();
    write_capper("a");
    game_write(g, "mods/a/props/x.json", "{");
    ck_assert_str_eq(order(), "big ");
    ck_assert_ptr_null(strstr(game_problems(g), "sack"));
}

START_TEST(of_two_mods_that_clash_the_later_gives_way) {
    write_rivals();
    write_capper("z");
    ck_assert_str_eq(order(), "big ");
    assert_contains(listing(), "big/props/sack.json:1:20: error: demo:purse.size must be at most 20");
    game_delete(g, "mods/z");
    write_capper("a");
    ck_assert_str_eq(order(), "a ");
}

START_TEST(a_running_mod_is_not_pushed_out_by_a_newcomer) {
    write_rivals();
    game_start(g, "");
    write_capper("a");
    game_do(g, "reload");
    game_do(g, "spawn big:props/sack sack");
    assert_contains(listing(), "'id':'a','version':'1.0.0','active':false");
}

START_TEST(a_game_that_needs_a_mod_outlives_another_s_bad_patch) {
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1', 'depends': {'lib': '*'}, 'game': {'start': 'scenes/main'}}");
    write_entities(
        "'gate': {'extends': 'lib:props/gate'}, 'door': {'portal': {'scene': 'scenes/main', 'at': 'gate'}}");
    write_mod("lib", "");
    game_write(g, "mods/lib/props/gate.json", "{}");
    write_mod("bad", "");
    game_write(g, "mods/bad/patches/demo/scenes/main.json", "{'entities': {'gate': null}}");
    ck_assert_str_eq(order(), "lib ");
}

START_TEST(a_copy_that_keeps_its_id_and_version_gets_a_warning) {
    write_mod("a", "");
    game_write(g, "mods/copy/mod.json", "{'id': 'a', 'version': '1.0.0'}");
    assert_contains(game_check(g), "copy/mod.json:1:8: warning: is left out");
    game_write(g, "mods/copy/mod.json", "{'id': 'demo', 'version': '2'}");
    assert_contains(game_check(g), "game has the same id");
    game_write(g, "mods/copy/mod.json", "{'id': 'a', 'version': '2'}");
    ck_assert_str_eq(game_check(g), "");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, mods_follow_their_dependencies_then_their_ids);
    tcase_add_test(tests, patching_a_mod_comes_after_it);
    tcase_add_loop_test(tests, a_refused_mod_takes_only_its_dependants_along, 0, TN_COUNT(refusals));
    tcase_add_test(tests, a_mod_for_another_game_is_passed_over);
    tcase_add_test(tests, an_optional_mod_out_of_range_only_warns);
    tcase_add_test(tests, the_newer_of_two_copies_runs);
    tcase_add_loop_test(tests, a_bad_manifest_is_explained, 0, TN_COUNT(bad_manifests));
    tcase_add_loop_test(tests, any_web_of_dependencies_is_ordered, 0, seeds(10));
    tcase_add_test(tests, ranges_agree_with_npm);
    tcase_add_test(tests, a_mod_that_is_left_out_harms_no_other_by_its_patches);
    tcase_add_test(tests, of_two_mods_that_clash_the_later_gives_way);
    tcase_add_test(tests, a_running_mod_is_not_pushed_out_by_a_newcomer);
    tcase_add_test(tests, a_game_that_needs_a_mod_outlives_another_s_bad_patch);
    tcase_add_test(tests, a_copy_that_keeps_its_id_and_version_gets_a_warning);
}
