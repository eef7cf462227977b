// What an edit does to a running game. The tests only step, so each change is found by the file watcher.
#include "support/fixture.h"

static void step(void) { game_do(g, "step 1"); }

static void write_crate(int rotation, int coins) {
    game_write(g, "game/props/crate.json", "{'transform': {'rotation': %d}, 'purse': {'coins': %d}}",
               rotation, coins);
}

static void start(void) {
    game_write(
        g, "game/components/purse.json",
        "{'fields': {'coins': {'type': 'int', 'state': true}, 'size': {'type': 'int', 'default': 1}}}");
    write_crate(10, 5);
    write_entities("'a': {'extends': 'props/crate'}, 'b': {'extends': 'props/crate'}");
    game_start(g, "");
}

START_TEST(a_field_follows_its_definition_while_it_equals_it) {
    start();
    game_do(g, "spawn props/crate spawned");
    game_do(g, "set b transform rotation 77");
    write_crate(20, 5);
    step();
    assert_field("a transform rotation", "20.0");
    assert_field("spawned transform rotation", "20.0");
    assert_field("b transform rotation", "77.0");

    game_do(g, "set b transform rotation 20");
    write_crate(30, 5);
    step();
    assert_field("b transform rotation", "30.0");
}

START_TEST(state_is_defined_only_at_birth) {
    start();
    write_crate(10, 99);
    step();
    assert_field("a purse coins", "5");
    game_do(g, "spawn props/crate young");
    assert_field("young purse coins", "99");
    game_do(g, "reset a");
    assert_field("a purse coins", "99");
}

START_TEST(a_scene_gains_and_loses_entities_but_the_destroyed_stay_gone) {
    start();
    game_do(g, "remove a");
    write_entities("'a': {'extends': 'props/crate', 'transform': {'rotation': 1}}, 'c': {}");
    step();
    ck_assert(!exists("a") && !exists("b") && exists("c"));
}

START_TEST(a_definition_gains_and_loses_components) {
    start();
    game_do(g, "set a transform rotation 1");
    game_write(g, "game/props/crate.json", "{'purse': {}, 'tags': {'names': ['box']}}");
    step();
    assert_field("a tags names", "['box']");
    game_refuse(g, "get a transform rotation");
}

START_TEST(a_changed_declaration_keeps_what_fits) {
    start();
    game_do(g, "set a purse coins 8");
    game_do(g, "set a purse size 3");
    game_write(g, "game/components/purse.json",
               "{'fields': {'owner': {'type': 'string', 'default': 'me'}, 'coins': {'type': 'float'},"
               " 'size': {'type': 'enum', 'choices': ['small', 'large']}}}");
    step();
    assert_field("a purse coins", "8.0");
    assert_field("a purse owner", "'me'");
    assert_field("a purse size", "'small'");
}

START_TEST(a_bad_edit_keeps_the_old_content_until_it_is_mended) {
    start();
    const char *hash = hash_now();
    game_write(g, "game/props/crate.json", "{\n'transform': {'rotation': 'x'}}");
    assert_contains(game_json(g, "problems", "reload"),
                    "'file':'game/props/crate.json','line':2,'column':27");
    ck_assert_str_eq(hash_now(), hash);
    game_do(g, "spawn props/crate c");
    assert_field("c transform rotation", "10.0");
    write_crate(20, 5);
    step();
    assert_no_problems();
    assert_field("a transform rotation", "20.0");
}

START_TEST(an_edit_that_changes_no_value_leaves_the_hash) {
    start();
    game_do(g, "spawn props/crate c");
    write_entities("'a': {'extends': 'props/crate'}, 'b': {'extends': 'props/crate'} // A note.\n");
    const char *hash = hash_now();
    game_do(g, "reload");
    ck_assert_str_eq(hash_now(), hash);
}

START_TEST(a_broken_mod_keeps_its_last_good_version_while_others_reload) {
    start();
    write_mod("m", "");
    game_write(g, "mods/m/patches/demo/props/crate.json", "{'purse': {'size': 2}}");
    step();
    assert_field("a purse size", "2");
    game_write(g, "mods/m/mod.json", "{");
    write_crate(20, 5);
    step();
    assert_contains(game_problems(g), "m/mod.json:1:1: error");
    assert_field("a purse size", "2");
    assert_field("a transform rotation", "20.0");
    game_delete(g, "mods/m");
    step();
    assert_no_problems();
    assert_field("a purse size", "1");
}

START_TEST(the_game_outlives_its_own_folder) {
    start();
    must_run(g, "mv game away");
    step();
    game_do(g, "spawn props/crate c");
    must_run(g, "sed -i s/10/40/ away/props/crate.json && mv away game");
    step();
    assert_field("c transform rotation", "40.0");
}

START_TEST(an_editor_that_renames_over_the_file_is_seen_each_time) {
    start();
    for (int rotation = 11; rotation < 14; rotation++) {
        must_run(g, "sed 's/: 1[0-9]}/: %d}/' game/props/crate.json >new && mv new game/props/crate.json",
                 rotation);
        step();
        ck_assert_double_eq(game_number(g, "a transform rotation"), rotation);
    }
}

START_TEST(new_folders_are_watched) {
    game_delete(g, "mods");
    start();
    write_mod("m", "");
    step();
    game_write(g, "mods/m/props/deep/er/x.json", "{'transform': {'rotation': 1}}");
    step();
    game_do(g, "spawn m:props/deep/er/x x");
    game_write(g, "mods/m/props/deep/er/x.json", "{'transform': {'rotation': 2}}");
    step();
    assert_field("x transform rotation", "2.0");
}

static uint64_t revision(const char *id) {
    return tn_find_asset(game_host(g), tn_intern(game_host(g), id))->revision;
}

START_TEST(only_what_depends_on_the_file_is_redone) {
    game_write(g, "game/props/rock.json", "{'purse': {}}");
    start();
    const uint64_t rock = revision("demo:props/rock");
    const uint64_t scene = revision("demo:scenes/main");
    write_crate(20, 5);
    step();
    ck_assert_uint_eq(revision("demo:props/rock"), rock);
    ck_assert_uint_ne(revision("demo:scenes/main"), scene);
}

static void write_pets(void) {
    write_mod("pets", "");
    game_write(g, "mods/pets/components/mood.json", "{'fields': {'joy': {'type': 'int'}}}");
    game_write(g, "mods/pets/characters/cat.json", "{'mood': {}, 'transform': {}}");
    game_write(g, "mods/pets/patches/demo/props/crate.json", "{'mood': {}, 'purse': {'size': 4}}");
    game_write(g, "mods/pets/patches/demo/scenes/main.json",
               "{'entities': {'tom': {'extends': 'characters/cat'}}}");
}

START_TEST(a_removed_mod_lies_dormant_until_it_returns) {
    write_pets();
    start();
    game_do(g, "spawn pets:characters/cat felix");
    game_do(g, "spawn props/crate rider {'attach': {'parent': 'felix', 'outlives': true}}");
    game_do(g, "set felix mood joy 1");
    game_do(g, "set tom mood joy 2");
    game_do(g, "set a mood joy 3");

    must_run(g, "mv mods/pets .");
    step();
    ck_assert(!exists("tom") && !exists("felix"));
    assert_field("a purse size", "1");
    assert_field("rider attach parent", "null");
    ck_assert_ptr_null(strstr(game_json(g, "entities", "dump"), "mood"));

    if (_i == 1) { // Through a save, in a new engine that has never seen the mod.
        game_do(g, "save one");
        game_start(g, "");
        game_do(g, "load one");
    }
    game_do(g, "spawn props/crate newcomer");
    must_run(g, "mv pets mods");
    step();
    assert_field("felix mood joy", "1");
    assert_field("tom mood joy", "2");
    assert_field("a mood joy", "3");
    assert_field("a purse size", "4");
    assert_field("rider attach parent", "'pets:felix'");
}

START_TEST(a_rider_waits_for_its_dormant_parent) {
    write_pets();
    start();
    game_do(g, "spawn props/crate rider {'attach': {'parent': 'tom'}}");
    must_run(g, "mv mods/pets .");
    step();
    must_run(g, "mv pets mods");
    step();
    assert_field("rider attach parent", "'pets:tom'");
}

static void edit_at_random(dice *d) {
    static const char *const bodies[] = {
        "{'transform': {'rotation': 1}}", "{'transform': {'scale': [2, 3]}}", "{'transform': null}",
        "{'tags': {'names': ['x']}}",     "{'demo:size': {'w': 2}}",          "{'demo:size': null}",
    };
    static const char *const files[] = {
        "game/props/base.json",
        "mods/a/patches/demo/props/base.json",
        "mods/a/patches/demo/props/heir.json",
        "mods/b/patches/demo/props/base.json",
    };
    const char *body = bodies[roll(d, TN_COUNT(bodies))];
    const uint32_t number = roll(d, 3);
    switch (roll(d, 6)) {
    case 0:
        game_write(g, "game/components/size.json",
                   "{'fields': {'w': {'type': 'int'}, 'h%u': {'type': 'int'}}}", number);
        break;
    case 1:
        game_write(g, "mods/b/patches/demo/scenes/main.json", "{'entities': {'e%u': %s, 'x': %s}}", number,
                   body, number ? body : "null");
        break;
    case 2: write_mod(number ? "a" : "b", roll(d, 2) ? "'for': ['other']" : ""); break;
    default: game_write(g, files[roll(d, TN_COUNT(files))], "%s", body);
    }
}

static bool same_entities(const tn_value *a, const tn_value *b) {
    tn_arena arena = {0};
    bool same = a->count == b->count;
    for (const tn_value *entity = a->items; same && entity < a->items + a->count; entity++) {
        const tn_value *twin = tn_member(b, entity->key);
        same = twin && strcmp(tn_format_json(game_host(g), entity, 0, &arena),
                              tn_format_json(game_host(g), twin, 0, &arena)) == 0;
    }
    tn_arena_free(&arena);
    return same;
}

START_TEST(any_edits_leave_an_untouched_world_as_a_fresh_start_has_it) {
    dice d = {(uint64_t)_i};
    game_write(g, "game/components/size.json", "{'fields': {'w': {'type': 'int'}}}");
    game_write(g, "game/props/base.json", "{}");
    game_write(g, "game/props/heir.json", "{'extends': 'props/base', 'size': {}}");
    write_entities("'x': {'extends': 'props/heir'}, 'y': {'extends': 'props/base'}");
    write_mod("a", "");
    write_mod("b", "");
    game_start(g, "");
    for (uint32_t round = 0; round < 8; round++) {
        for (uint32_t n = 1 + roll(&d, 8); n > 0; n--) {
            edit_at_random(&d);
            step();
        }
        assert_no_problems();
        const tn_value *reloaded = tn_member(game_do(g, "dump"), "entities");
        game_start(g, "");
        ck_assert(same_entities(reloaded, tn_member(game_do(g, "dump"), "entities")));
    }
}

static const char *const takers[][2] = {
    {"mods/m/patches/demo/scenes/main.json", "{'entities': {'a': null}}"},
    {"mods/m/patches/demo/props/crate.json", "{'purse': null}"},
    {"mods/m/patches/demo/components/purse.json", "{'fields': {'coins': null, 'tag': {'type': 'int'}}}"},
};

START_TEST(trying_a_mod_costs_the_game_nothing) {
    start();
    game_do(g, "set a purse coins 99");
    game_write(g, "game/props/crate.json", "{'purse': {}}");
    for (uint32_t i = 0; i < TN_COUNT(takers); i++) {
        write_mod("m", "");
        game_write(g, takers[i][0], "%s", takers[i][1]);
        step();
        game_refuse(g, "get a purse coins");
        game_do(g, "save one");
        game_do(g, "load one");
        game_delete(g, "mods/m");
        step();
        assert_field("a purse coins", "99");
    }
}

START_TEST(a_mod_that_returns_file_by_file_has_its_state) {
    write_pets();
    start();
    game_do(g, "set tom mood joy 2");
    game_do(g, "set a mood joy 3");
    game_delete(g, "mods/pets");
    step();
    write_mod("pets", "");
    step();
    game_write(g, "mods/pets/components/mood.json", "{}");
    step();
    write_pets();
    step();
    assert_field("tom mood joy", "2");
    assert_field("a mood joy", "3");
}

START_TEST(an_entity_that_its_own_scene_loses_and_regains_is_new) {
    start();
    game_do(g, "set a purse coins 99");
    write_entities("");
    step();
    write_entities("'a': {'extends': 'props/crate'}");
    step();
    assert_field("a purse coins", "5");
}

START_TEST(a_list_outlives_a_field_of_its_items) {
    const char *bag = "{'fields': {'items': {'type': 'list', 'of': {'type': 'record', 'fields': {'n': "
                      "{'type': 'int'}%s}}}}}";
    game_write(g, "game/components/bag.json", bag, ", 'old': {'type': 'int'}");
    write_entities("'a': {'bag': {}}");
    game_start(g, "");
    game_do(g, "set a bag items [{'n': 2}]");
    game_write(g, "game/components/bag.json", bag, "");
    step();
    assert_field("a bag items", "[{'n':2}]");
}

START_TEST(a_reference_to_a_removed_mod_s_file_reads_as_nothing_and_is_kept) {
    write_pets();
    game_write(g, "game/components/wish.json", "{'fields': {'pet': {'type': 'ref'}}}");
    start();
    game_do(g, "spawn props/crate child {'wish': {'pet': 'pets:characters/cat'}}");
    must_run(g, "mv mods/pets .");
    step();
    assert_field("child wish pet", "null");
    game_do(g, "save one");
    game_do(g, "load one");
    must_run(g, "mv pets mods");
    step();
    assert_field("child wish pet", "'pets:characters/cat'");
}

START_TEST(a_mods_folder_that_is_moved_away_and_made_again_is_followed) {
    write_pets();
    start();
    must_run(g, "mv mods old");
    step();
    ck_assert(!exists("tom"));
    write_pets();
    step();
    ck_assert(exists("tom"));
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, a_field_follows_its_definition_while_it_equals_it);
    tcase_add_test(tests, state_is_defined_only_at_birth);
    tcase_add_test(tests, a_scene_gains_and_loses_entities_but_the_destroyed_stay_gone);
    tcase_add_test(tests, a_definition_gains_and_loses_components);
    tcase_add_test(tests, a_changed_declaration_keeps_what_fits);
    tcase_add_test(tests, a_bad_edit_keeps_the_old_content_until_it_is_mended);
    tcase_add_test(tests, an_edit_that_changes_no_value_leaves_the_hash);
    tcase_add_test(tests, a_broken_mod_keeps_its_last_good_version_while_others_reload);
    tcase_add_test(tests, the_game_outlives_its_own_folder);
    tcase_add_test(tests, an_editor_that_renames_over_the_file_is_seen_each_time);
    tcase_add_test(tests, new_folders_are_watched);
    tcase_add_test(tests, only_what_depends_on_the_file_is_redone);
    tcase_add_loop_test(tests, a_removed_mod_lies_dormant_until_it_returns, 0, 2);
    tcase_add_test(tests, a_rider_waits_for_its_dormant_parent);
    tcase_add_loop_test(tests, any_edits_leave_an_untouched_world_as_a_fresh_start_has_it, 0, seeds(8));
    tcase_add_test(tests, trying_a_mod_costs_the_game_nothing);
    tcase_add_test(tests, a_mod_that_returns_file_by_file_has_its_state);
    tcase_add_test(tests, an_entity_that_its_own_scene_loses_and_regains_is_new);
    tcase_add_test(tests, a_list_outlives_a_field_of_its_items);
    tcase_add_test(tests, a_reference_to_a_removed_mod_s_file_reads_as_nothing_and_is_kept);
    tcase_add_test(tests, a_mods_folder_that_is_moved_away_and_made_again_is_followed);
}
