// Dialog backends side by side: the conformance kit, and which of two reads a file that both claim.
#include "support/game.h"
#include "support/suite.h"

static const char variables[] = "'variables': {'name': 'Ada', 'luck': 0}";

static game *tale_game(void) {
    game *g = game_create();
    game_write(
        g, "game/dialogs/tale.json",
        "{%s, 'nodes': {"
        "  'a': {'lines': ['Dusk.', {'speaker': 'Mara', 'text': ['Hello, {name}.', 'Ah, {name}.', 'You.']}],"
        "        'choices': [{'text': 'Dice', 'set': {'luck': 'random(1, 6)'}, 'signal': 'roll', 'goto': "
        "'b'},"
        "                    {'text': 'News', 'once': true, 'goto': 'a'}, 'Bye']},"
        "  'b': {'lines': [{'if': 'luck < 5', 'text': 'Only {luck}.', 'goto': 'a'}, 'You win.']}}}",
        variables);
    return g;
}

static const char *said(game *g) { return game_json(g, "lines", "talk demo:dialogs/tale"); }

START_TEST(json_conforms_and_the_game_is_untouched) {
    game *g = tale_game();
    if (_i) game_use_package(g, source_path("samples/outpost"));
    game_start(g, "%s", "");
    const char *hash = game_json(g, "hash", "hash");
    ck_assert_str_eq(game_json(g, "broken", "conform dialog"), "{}");
    ck_assert_str_eq(game_json(g, "hash", "hash"), hash);
    game_free(g);
}

// "Mara: Hello, {name}." with tags, then a choice that sets `luck` and ends.
static const char ink_tale[] =
    "{'inkVersion': 21, 'listDefs': {}, 'root': [["
    "  '^Hello, ', 'ev', {'VAR?': 'name'}, 'out', '/ev', '^.', '#', '^speaker: Mara', '/#', '\\n',"
    "  'ev', 'str', '^Dice', '/str', '/ev', {'*': '0.c-0', 'flg': 20},"
    "  {'c-0': ['ev', 1, 6, 'rnd', '/ev', {'VAR=': 'luck', 're': true}, '^Rolled.', '\\n', 'end', {'#f': "
    "5}]}], 'done',"
    "  {'global decl': ['ev', 'str', '^Ada', '/str', {'VAR=': 'name'}, 0, {'VAR=': 'luck'}, '/ev', 'end', "
    "null]}]}";

START_TEST(ink_conforms_and_shares_a_game_with_json) {
    game *g = tale_game();
    game_write(g, "game/dialogs/other.ink.json", "%s", ink_tale);
    game_start(g, "%s", "");
    ck_assert_str_eq(game_json(g, "broken", "conform dialog"), "{}");
    game_do(g, "set_story_variable name '[b]'");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/other.ink"), "['Hello, [b].']");
    const char *hash = game_json(g, "hash", "hash");
    for (int i = 0; i < 10; i++) {
        game_do(g, "use dialog %s", i % 2 ? "json" : "ink");
        ck_assert_str_eq(game_json(g, "hash", "hash"), hash);
        ck_assert_str_eq(game_json(g, "speaker", "talk_page"), "'Mara'");
    }
    game_do(g, "choose 1");
    ck_assert_str_ne(game_json(g, "value", "story_variable luck"), "0");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(a_game_with_no_story_proves_nothing) {
    game *g = game_create();
    game_start(g, "%s", "");
    ck_assert_str_eq(game_json(g, "kept", "conform dialog"), "0");
    game_free(g);
}

static const char *const faults[][2] = {
    {"none", NULL},
    {"loses narration", "a step reaches a page or the end"},
    {"signals on reading", "reading changes nothing"},
    {"counts its steps", "a step depends only on what a save holds"},
    {"ends early", "nothing follows the last page"},
    {"sets a stranger", "a story sets only the variables that it declares"},
    {"unescapes", "a variable's text is never markup"},
    {"sticks on junk", "a damaged bookmark leads to a page, the end or an error"},
    {"begins anywhere", "beginning at a part that is not there is an error"},
};

START_TEST(each_rule_catches_its_fault) {
    game *g = tale_game();
    game_write(g, "game/spoiled/tale.json", "{%s, 'fault': '%s'}", variables, faults[_i][0]);
    game_start(g, "%s", "");
    const tn_value *broken = tn_member(game_do(g, "conform dialog"), "broken");
    if (faults[_i][1]) ck_assert_ptr_nonnull(tn_member(broken, faults[_i][1]));
    else ck_assert_uint_eq(broken->count, 0);
    game_free(g);
}

START_TEST(use_picks_the_reader_of_a_type_that_two_claim) {
    game *g = tale_game();
    game_start(g, "%s", "");
    ck_assert(!game_has_loaded(g, "dialog-echo"));
    game_do(g, "set_story_variable luck 3");
    for (int round = 0; round < 3; round++) {
        assert_contains(said(g), "Dusk.");
        game_do(g, "use dialog echo");
        game_do(g, "step 1"); // The other's bookmark means nothing to it.
        ck_assert_str_eq(game_json(g, "open", "talking"), "false");
        ck_assert_str_eq(said(g), "['Echo']");
        game_do(g, "use dialog json");
    }
    ck_assert_str_eq(game_json(g, "value", "story_variable luck"), "3");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(the_flag_and_the_manifest_pick_it_too) {
    game *g = tale_game();
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1.0.0', 'modules': ['dialog'],"
               " 'game': {'start': 'scenes/main', 'services': {'dialog': 'echo'}}}");
    game_start(g, "%s", "");
    ck_assert_str_eq(said(g), "['Echo']");
    game_start(g, "--use dialog=json");
    assert_contains(said(g), "Dusk.");
    game_free(g);
}

START_TEST(a_backend_that_cannot_read_the_stories_is_refused) {
    game *g = tale_game();
    game_write(g, "game/dialogs/noted.json", "{'doc': 'A note', 'nodes': {'a': {}}}");
    game_start(g, "%s", "");
    assert_contains(game_refuse(g, "use dialog echo"), "noted.json: error: echo reads no notes");
    game_write(g, "game/dialogs/more.json", "{'nodes': {'a': {'lines': ['More']}}}");
    game_do(g, "reload");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/more"), "['More']");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(a_backend_for_other_files_leaves_the_conversation_alone) {
    game *g = tale_game();
    game_start(g, "%s", "");
    said(g);
    const char *hash = game_json(g, "hash", "hash");
    for (int i = 0; i < 10; i++) {
        game_do(g, "use dialog %s", i % 2 ? "json" : "spoiled");
        ck_assert_str_eq(game_json(g, "hash", "hash"), hash);
        ck_assert_str_eq(game_json(g, "choices", "talk_page"), "['Dice','News','Bye']");
    }
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, json_conforms_and_the_game_is_untouched, 0, 2);
    tcase_add_test(tests, ink_conforms_and_shares_a_game_with_json);
    tcase_add_test(tests, a_game_with_no_story_proves_nothing);
    tcase_add_loop_test(tests, each_rule_catches_its_fault, 0, TN_COUNT(faults));
    tcase_add_test(tests, use_picks_the_reader_of_a_type_that_two_claim);
    tcase_add_test(tests, the_flag_and_the_manifest_pick_it_too);
    tcase_add_test(tests, a_backend_that_cannot_read_the_stories_is_refused);
    tcase_add_test(tests, a_backend_for_other_files_leaves_the_conversation_alone);
}
