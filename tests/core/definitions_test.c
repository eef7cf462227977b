// Characters, props and scenes: inheritance, patches, and whose a bare name is.
#include "support/fixture.h"

static void write_family(void) {
    game_write(
        g, "game/components/stats.json",
        "{'fields': {'a': {'type': 'int'}, 'b': {'type': 'int', 'default': 9}, 'likes': {'type': 'ref'}}}");
    game_write(
        g, "game/characters/parent.json",
        "{'$schema': 'x', 'stats': {'a': 1, 'b': 2, 'likes': 'data/food'}, 'transform': {'rotation': 5}}");
    game_write(g, "game/characters/child.json", "{'extends': 'characters/parent', 'stats': {'b': 3}}");
    game_write(g, "game/data/food.json", "{}");
    write_entities("'kid': {'extends': 'characters/child', 'transform': {'position': [4, 6]}}");
}

START_TEST(inheritance_goes_field_by_field) {
    write_family();
    game_start(g, "");
    ck_assert_str_eq(game_json(g, "entities", "dump"),
                     "{'demo:kid':{'demo:stats':{'a':1,'b':3,'likes':'demo:data/food'},"
                     "'transform':{'position':[4.0,6.0],'rotation':5.0,'scale':[1.0,1.0]}}}");
}

START_TEST(null_removes_a_component_or_a_field) {
    write_family();
    write_entities("'kid': {'extends': 'characters/child', 'transform': null, 'stats': {'b': null}}");
    game_start(g, "");
    assert_contains(game_refuse(g, "get kid transform rotation"), "has no transform");
    assert_field("kid stats b", "9");
}

START_TEST(children_inherit_a_patch_and_a_patch_changes_what_was_inherited) {
    write_family();
    write_mod("one", "");
    game_write(g, "mods/one/patches/demo/characters/parent.json", "{'stats': {'a': 10, 'b': 20}}");
    game_write(g, "mods/one/patches/demo/characters/child.json", "{'transform': {'rotation': 30}}");
    game_start(g, "");
    assert_field("kid stats a", "10");
    assert_field("kid stats b", "3");
    assert_field("kid transform rotation", "30.0");
}

START_TEST(patches_apply_in_load_order) {
    write_family();
    write_mod("a", "'depends': {'b': '*'}");
    write_mod("b", "");
    game_write(g, "mods/a/patches/demo/characters/child.json", "{'stats': {'a': 100}}");
    game_write(g, "mods/b/patches/demo/characters/child.json", "{'stats': {'a': 200, 'b': 200}}");
    game_start(g, "");
    assert_field("kid stats a", "100");
    assert_field("kid stats b", "200");
}

START_TEST(a_bare_id_belongs_to_the_file_that_holds_it) {
    write_family();
    write_mod("pets", "");
    game_write(g, "mods/pets/data/food.json", "{}");
    game_write(g, "mods/pets/characters/cat.json", "{'extends': 'demo:characters/parent'}");
    game_write(g, "mods/pets/patches/demo/characters/child.json", "{'stats': {'likes': 'data/food'}}");
    game_start(g, "");
    game_do(g, "spawn pets:characters/cat tom");
    assert_field("pets:tom stats likes", "'demo:data/food'");
    assert_field("kid stats likes", "'pets:data/food'");
}

START_TEST(a_scene_s_patch_changes_removes_and_adds) {
    write_entities("'well': {'transform': {'position': [1, 2]}}, 'rock': {}");
    write_mod("a", "");
    write_mod("b", "");
    game_write(
        g, "mods/a/patches/demo/scenes/main.json",
        "{'entities': {'well': {'transform': {'rotation': 3}}, 'rock': null, 'door': {'transform': {}}}}");
    game_write(g, "mods/b/patches/demo/scenes/main.json",
               "{'entities': {'door': {}, 'a:door': {'transform': {'rotation': 4}}}}");
    game_start(g, "");
    assert_field("demo:well transform position", "[1.0,2.0]");
    assert_field("demo:well transform rotation", "3.0");
    assert_field("a:door transform rotation", "4.0");
    ck_assert(exists("b:door") && !exists("rock"));
    assert_contains(game_refuse(g, "remove door"), "could be a:door or b:door");
}

START_TEST(data_files_are_patched) {
    game_write(g, "game/data/loot.json", "{'coins': 1, 'gems': 2}");
    write_mod("rich", "");
    game_write(g, "mods/rich/patches/demo/data/loot.json", "{'coins': 50, 'gems': null}");
    game_start(g, "");
    const tn_host *host = game_host(g);
    const tn_value *loot = tn_find_asset(host, tn_intern(host, "demo:data/loot"))->document;
    ck_assert_uint_eq(loot->count, 1);
    ck_assert_int_eq(tn_member(loot, "coins")->integer, 50);
    ck_assert_str_eq(tn_member(loot, "coins")->place.file, "rich/patches/demo/data/loot.json");
}

START_TEST(a_patch_for_an_absent_package_is_skipped) {
    write_mod("fan", "");
    game_write(g, "mods/fan/patches/weather/props/cloud.json", "{}");
    assert_contains(game_check(g), "fan/patches/weather/props/cloud.json: warning: skipped");
    write_mod("fan", "'optional': {'weather': '*'}");
    ck_assert_str_eq(game_check(g), "");
    write_mod("weather", "");
    assert_contains(game_check(g), "error: there is no weather:props/cloud to patch");
}

static const char *const faults[][2] = {
    {"[]", "1:1: error: a character, a prop or an entity must be an object"},
    {"{'transfrom': {}}", "1:15: error: there is no component \"transfrom\""},
    {"{'transform': 3}", "1:15: error: transform must be an object, not 3"},
    {"{'transform': {'angle': 1}}", "transform has no field \"angle\"; it has position, rotation, scale"},
    {"{'extends': 'props/none'}", "1:13: error: extends: there is no file demo:props/none"},
    {"{'extends': 'other:props/x'}", "as no package \"other\" is active"},
    {"{'extends': 'props/bad'}", "leads back to demo:props/bad"},
    {"{'extends': 'scenes/main'}", "another kind of file"},
    {"{'extends': '../../etc/passwd'}", "leaves its package"},
    {"{'extends': '/etc/passwd'}", "leaves its package"},
    {"{'portal': {'scene': 'scenes/main', 'at': 'gate'}}",
     "portal.at: demo:scenes/main has no entity demo:gate"},
    {"{'attach': {'parent': 'boat'}}", "attach.parent: no scene has an entity demo:boat"},
    {"{'sprite': {'image': 'a.gif'}}", "there is no image demo:a.gif; the endings that are read are .jp"},
    {"{'dormant': {}}", "dormant"},
};

START_TEST(a_fault_names_its_file_line_and_cause) {
    game_write(g, "game/props/bad.json", "%s", faults[_i][0]);
    assert_contains(game_check(g), "game/props/bad.json:1:");
    assert_contains(game_check(g), faults[_i][1]);
}

START_TEST(a_fault_is_reported_once_and_beside_the_others) {
    game_write(g, "game/props/a.json", "{'transform': {'rotation': 'x'}}");
    game_write(g, "game/props/heir.json", "{'extends': 'props/a'}");
    game_write(g, "game/props/z.json", "{");
    ck_assert_str_eq(game_check(g),
                     "game/props/a.json:1:28: error: transform.rotation must be a number, not \"x\"\n"
                     "game/props/z.json:1:1: error: this bracket is never closed; is the file cut short?\n");
}

START_TEST(a_bad_patch_is_the_mod_s_fault) {
    write_family();
    write_mod("bad", "");
    game_write(g, "mods/bad/patches/demo/characters/parent.json", "{'stats': {'a': 'x'}}");
    game_start(g, "");
    assert_contains(game_problems(g),
                    "bad/patches/demo/characters/parent.json:1:17: error: demo:stats.a must be");
    assert_field("kid stats a", "1");
}

START_TEST(a_patch_that_breaks_the_game_s_own_file_is_the_mod_s_fault) {
    write_entities("'gate': {}, 'door': {'portal': {'scene': 'scenes/main', 'at': 'gate'}}");
    write_mod("bad", "");
    game_write(g, "mods/bad/patches/demo/scenes/main.json", "{'entities': {'gate': null}}");
    game_start(g, "");
    ck_assert(exists("gate"));
    assert_contains(game_problems(g), "has no entity demo:gate, with the patches of bad");
    assert_contains(game_json(g, "mods", "mods"), "'id':'bad','version':'1.0.0','active':false");
}

START_TEST(inheritance_has_a_limit) {
    for (int i = 0; i < 200; i++) {
        char path[64];
        snprintf(path, sizeof path, "game/props/p%d.json", i);
        game_write(g, path, "{'extends': 'props/p%d'}", i + 1);
    }
    game_write(g, "game/props/p200.json", "{}");
    assert_contains(game_check(g), "inheritance is deeper than the limit of 32");
}

START_TEST(changing_another_mod_s_entity_comes_after_that_mod) {
    write_mod("a", "");
    write_mod("Z", "");
    game_write(g, "mods/Z/patches/demo/scenes/main.json", "{'entities': {'Door': {'transform': {}}}}");
    game_write(g, "mods/a/patches/demo/scenes/main.json",
               "{'entities': {'Z:Door': {'transform': {'rotation': 4}}}}");
    game_start(g, "");
    assert_field("z:Door transform rotation", "4.0");
}

START_TEST(a_patch_in_a_misspelt_folder_is_an_error) {
    write_mod("m", "");
    game_write(g, "mods/m/patches/demo/scene/main.json", "{}");
    assert_contains(game_check(g), "error: there is no demo:scene/main to patch");
}

START_TEST(the_manifest_s_services_must_exist) {
    game_write(
        g, "game/mod.json",
        "{'id': 'demo', 'version': '1', 'game': {'start': 'scenes/main',\n'services': {'render': 'ray'}}}");
    assert_contains(game_check(g), "game/mod.json:2:24: error: no render backend \"ray\" is installed");
}

START_TEST(a_forgotten_prefix_is_suggested) {
    write_entities("'boat': {}");
    game_write(g, "game/props/crate.json", "{}");
    write_mod("m", "");
    game_write(g, "mods/m/props/a.json", "{'extends': 'props/crate'}");
    game_write(g, "mods/m/props/b.json", "{'attach': {'parent': 'boat'}}");
    assert_contains(game_check(g), "there is no file m:props/crate; did you mean demo:props/crate?");
    assert_contains(game_check(g), "no scene has an entity m:boat; did you mean demo:boat?");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, inheritance_goes_field_by_field);
    tcase_add_test(tests, null_removes_a_component_or_a_field);
    tcase_add_test(tests, children_inherit_a_patch_and_a_patch_changes_what_was_inherited);
    tcase_add_test(tests, patches_apply_in_load_order);
    tcase_add_test(tests, a_bare_id_belongs_to_the_file_that_holds_it);
    tcase_add_test(tests, a_scene_s_patch_changes_removes_and_adds);
    tcase_add_test(tests, data_files_are_patched);
    tcase_add_test(tests, a_patch_for_an_absent_package_is_skipped);
    tcase_add_loop_test(tests, a_fault_names_its_file_line_and_cause, 0, TN_COUNT(faults));
    tcase_add_test(tests, a_fault_is_reported_once_and_beside_the_others);
    tcase_add_test(tests, a_bad_patch_is_the_mod_s_fault);
    tcase_add_test(tests, a_patch_that_breaks_the_game_s_own_file_is_the_mod_s_fault);
    tcase_add_test(tests, inheritance_has_a_limit);
    tcase_add_test(tests, changing_another_mod_s_entity_comes_after_that_mod);
    tcase_add_test(tests, a_patch_in_a_misspelt_folder_is_an_error);
    tcase_add_test(tests, the_manifest_s_services_must_exist);
    tcase_add_test(tests, a_forgotten_prefix_is_suggested);
}
