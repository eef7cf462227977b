// Components that packages declare: their types, their checks, and what their names mean.
#include "support/fixture.h"

static void declare(const char *field) {
    game_write(g, "game/components/it.json", "{'fields': {'f': %s}}", field);
}

static const struct {
    const char *declaration, *initial, *good, *read_back, *bad, *cause;
} types[] = {
    {"{'type': 'bool'}", "false", "true", "true", "1", "must be true or false, not 1"},
    {"{'type': 'int', 'min': 3}", "3", "4.0", "4", "2", "must be at least 3, not 2"},
    {"{'type': 'int'}", "0", "9007199254740993", "9007199254740993", "1.5", "must be a whole number"},
    {"{'type': 'float', 'default': 2, 'max': 9}", "2.0", "0.1", "0.1", "9.5", "must be at most 9"},
    {"{'type': 'float'}", "0.0", "-1", "-1.0", "'big'", "must be a number, not \"big\""},
    {"{'type': 'string'}", "''", "'é %s'", "'é %s'", "[]", "must be text"},
    {"{'type': 'vec2'}", "[0.0,0.0]", "[1, 2.5]", "[1.0,2.5]", "[1]", "must be [x, y]"},
    {"{'type': 'vec3'}", "[0.0,0.0,0.0]", "[1, 2, 3]", "[1.0,2.0,3.0]", "[1, 2, 'z']",
     "f[2] must be a number"},
    {"{'type': 'quat'}", "[0.0,0.0,0.0,1.0]", "[0, 1, 0, 0]", "[0.0,1.0,0.0,0.0]", "0", "[x, y, z, w]"},
    {"{'type': 'color'}", "'#ffffff'", "'#10A0c080'", "'#10a0c080'", "'red'", "must be a colour"},
    {"{'type': 'enum', 'choices': ['a', 'b']}", "'a'", "'b'", "'b'", "'c'", "must be one of a, b"},
    {"{'type': 'entity'}", "null", "'thing'", "'demo:thing'", "7", "must be an entity's name"},
    {"{'type': 'ref'}", "null", "'Scenes/Main.json'", "'demo:scenes/main'", "'props/no'",
     "no file demo:props/no"},
    {"{'type': 'ref', 'kind': 'definition'}", "null", "null", "null", "'scenes/main'",
     "of the kind \"scene\""},
    {"{'type': 'bytes'}", "''", "'00FF'", "'00ff'", "'0'", "hexadecimal"},
    {"{'type': 'list', 'of': 'int'}", "[]", "[1, 2]", "[1,2]", "[1, 'x']", "f[1] must be a whole number"},
    {"{'type': 'list'}", "[]", "[1, 'x', {}]", "[1,'x',{}]", "{}", "must be an array"},
    {"{'type': 'map', 'of': 'int'}", "{}", "{'b': 1, 'a': 2}", "{'a':2,'b':1}", "{'a': []}", "f.a must be"},
    {"{'type': 'list', 'of': {'type': 'record', 'fields': {'n': {'type': 'int', 'default': 5}}}}", "[]",
     "[{}]", "[{'n':5}]", "[{'m': 1}]", "has no field \"m\"; it has n"},
    {"{'type': 'any'}", "null", "{'z': [1.0, null]}", "{'z':[1.0,null]}", NULL, NULL},
};

START_TEST(a_type_is_checked_the_same_in_a_file_and_on_the_console) {
    declare(types[_i].declaration);
    game_write(g, "game/scenes/main.json", "{'entities': {'thing': {'it': {}}, 'given': {'it': {'f': %s}}}}",
               types[_i].good);
    game_start(g, "");
    assert_field("thing it f", types[_i].initial);
    assert_field("given it f", types[_i].read_back);
    game_do(g, "set thing it f %s", types[_i].good);
    assert_field("thing demo:it f", types[_i].read_back);
    if (!types[_i].bad) return;

    assert_contains(game_refuse(g, "set thing it f %s", types[_i].bad), types[_i].cause);
    assert_field("thing it f", types[_i].read_back);
    game_write(g, "game/props/bad.json", "{'it': {\n'f': %s}}", types[_i].bad);
    assert_contains(game_check(g), "game/props/bad.json:2:");
    assert_contains(game_check(g), types[_i].cause);
}

static const char *const bad_declarations[][2] = {
    {"{}", "f needs \"type\""},
    {"{'type': 'integer'}", "must be one of bool, int,"},
    {"{'type': 'int', 'default': 'x'}", "f.default must be a whole number"},
    {"{'type': 'int', 'default': 0, 'min': 1}", "must be at least 1"},
    {"{'type': 'int', 'min': 2, 'max': 1}", "min is greater than max"},
    {"{'type': 'int', 'defualt': 1}", "has no field \"defualt\""},
    {"{'type': 'enum'}", "an enum needs \"choices\""},
    {"{'type': 'entity', 'default': 'thing'}", "a default cannot name an entity"},
    {"{'type': 'ref', 'default': 'props/none'}", "there is no file demo:props/none"},
};

START_TEST(a_bad_declaration_is_the_only_problem) {
    declare(bad_declarations[_i][0]);
    write_entities("'thing': {'it': {}}");
    const char *problems = game_check(g);
    assert_contains(problems, "game/components/it.json:1:");
    assert_contains(problems, bad_declarations[_i][1]);
    ck_assert_str_eq(strchr(problems, '\n'), "\n");
}

START_TEST(a_required_field_must_be_given) {
    declare("{'type': 'int', 'required': true}");
    game_write(g, "game/props/crate.json", "{'it': {}}");
    assert_contains(game_check(g), "demo:it needs \"f\"");
}

static void declare_mood(const char *package, int mood) {
    char path[64];
    snprintf(path, sizeof path, "%s/components/mood.json", package);
    game_write(g, path, "{'fields': {'level': {'type': 'int', 'default': %d}}}", mood);
}

START_TEST(a_bare_name_is_the_package_s_own_first) {
    declare_mood("game", 1);
    write_mod("own", "");
    declare_mood("mods/own", 2);
    game_write(g, "mods/own/props/it.json", "{'mood': {}, 'demo:mood': {}}");
    write_mod("plain", "");
    game_write(g, "mods/plain/props/it.json", "{'mood': {}}");
    game_start(g, "");
    game_do(g, "spawn own:props/it a");
    game_do(g, "spawn plain:props/it b");
    assert_field("a own:mood level", "2");
    assert_field("a demo:mood level", "1");
    assert_field("b demo:mood level", "1");
}

START_TEST(on_the_console_a_bare_name_means_the_one_that_the_entity_has) {
    declare_mood("game", 1);
    write_mod("own", "");
    declare_mood("mods/own", 2);
    write_entities("'a': {'mood': {}}");
    game_write(g, "mods/own/props/it.json", "{'mood': {}, 'demo:mood': {}}");
    game_start(g, "");
    game_do(g, "spawn own:props/it both");
    assert_field("a mood level", "1");
    assert_contains(game_refuse(g, "get both mood level"), "could be demo:mood or own:mood");
}

START_TEST(a_bare_name_that_two_dependencies_have_is_an_error) {
    declare_mood("game", 1);
    write_mod("base", "");
    declare_mood("mods/base", 2);
    write_mod("user", "'depends': {'base': '*'}");
    game_write(g, "mods/user/props/it.json", "{'mood': {}}");
    assert_contains(game_check(g),
                    "user/props/it.json:1:10: error: \"mood\" could be demo:mood or base:mood");
}

START_TEST(a_package_s_component_hides_a_module_s) {
    game_write(g, "game/components/transform.json", "{'fields': {'into': {'type': 'string'}}}");
    write_entities("'frog': {'transform': {'into': 'prince'}}");
    game_start(g, "");
    ck_assert_str_eq(game_json(g, "entities", "dump"), "{'demo:frog':{'demo:transform':{'into':'prince'}}}");
    assert_field("frog transform into", "'prince'");
}

START_TEST(a_component_that_no_definition_has_can_be_added_and_loaded) {
    declare_mood("game", 1);
    game_write(g, "game/props/it.json", "{}");
    game_start(g, "");
    game_do(g, "spawn props/it a {'mood': {'level': 2}}");
    game_do(g, "save one");
    game_start(g, "");
    game_do(g, "load one");
    ck_assert_str_eq(game_json(g, "entities", "dump"), "{'demo:a':{'demo:mood':{'level':2}}}");
}

START_TEST(an_optional_mod_does_not_change_what_a_bare_name_means) {
    declare_mood("game", 1);
    write_mod("base", "");
    declare_mood("mods/base", 2);
    write_mod("user", "'optional': {'base': '*'}");
    game_write(g, "mods/user/props/it.json", "{'mood': {}}");
    ck_assert_str_eq(game_check(g), "");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_type_is_checked_the_same_in_a_file_and_on_the_console, 0, TN_COUNT(types));
    tcase_add_loop_test(tests, a_bad_declaration_is_the_only_problem, 0, TN_COUNT(bad_declarations));
    tcase_add_test(tests, a_required_field_must_be_given);
    tcase_add_test(tests, a_bare_name_is_the_package_s_own_first);
    tcase_add_test(tests, on_the_console_a_bare_name_means_the_one_that_the_entity_has);
    tcase_add_test(tests, a_bare_name_that_two_dependencies_have_is_an_error);
    tcase_add_test(tests, a_package_s_component_hides_a_module_s);
    tcase_add_test(tests, a_component_that_no_definition_has_can_be_added_and_loaded);
    tcase_add_test(tests, an_optional_mod_does_not_change_what_a_bare_name_means);
}
