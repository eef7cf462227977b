// An ink story in a game: variables, signals, markup, memory, saves, recordings and edits.
#include "playing.h"

#define assert_page(member, json) ck_assert_str_eq(game_json(g, member, "talk_page"), json)
#define assert_variable(name, json) ck_assert_str_eq(game_json(g, "value", "story_variable " name), json)

// The entity "host" opens the story at a knot, and logs its signals.
static void open_from_script(const char *knot) {
    game_write(g, "game/components/log.json", "{'fields': {'text': {'type': 'string'}}}");
    game_write(
        g, "game/scripts/host.lua",
        "return {\n"
        "  start = function(self) tenon.talk('story.ink', self, nil, 0, '%s') end,\n"
        "  talk_signal = function(self, _, signal, arguments)\n"
        "    self.log.text = self.log.text .. signal .. '(' .. table.concat(arguments or {}, ',') .. ')'\n"
        "  end,\n"
        "}",
        knot);
    write_entities("'host': {'log': {}, 'script': {'file': 'scripts/host.lua'}}");
    start_story_at(source_path(SAMPLER));
    game_do(g, "step 1");
}

START_TEST(the_backend_is_loaded_only_for_its_files_in_any_folder) {
    game_write(g, "game/dialogs/plain.json", "{'nodes': {'start': {'lines': ['Plain.']}}}");
    game_start(g, "");
    ck_assert(!game_has_loaded(g, "dialog-ink"));
    game_write(g, "game/dialogs/a.ink.json", "{'inkVersion': 21, 'root': ['^A', 'end', null]}");
    game_write(g, "game/tales/old/b.ink.json", "\xef\xbb\xbf{'inkVersion': 21, 'root': ['^B', 'end', null]}");
    game_do(g, "reload");
    assert_heard("talk demo:dialogs/a.ink", "A");
    assert_heard("talk demo:tales/old/b.ink", "B");
    assert_heard("talk demo:dialogs/plain", "Plain.");
    assert_no_problems();
}
END_TEST

START_TEST(globals_are_the_games_variables) {
    start_story_at(source_path(SAMPLER));
    assert_variable("Colours", "{'Colours':['green']}");
    assert_variable("onward", "{'->':'far'}");
    assert_heard(TALK_AT "shared", "Ada 3 1.5 false ()|Far away.");
    game_do(g, "set_story_variable name 'Bo'");
    game_do(g, "set_story_variable coins 5000000000");
    game_do(g, "set_story_variable pace 0.25");
    game_do(g, "set_story_variable armed true");
    game_do(g, "set_story_variable bag {'Sizes': ['large', 'gone'], 'Colours': ['red']}");
    game_do(g, "set_story_variable onward {'->': 'glue.half'}");
    assert_heard(TALK_AT "shared", "Bo 5000000000 0.25 true (red, large)|and two and three.|4 coins.");
    assert_variable("coins", "4");
    hear(TALK_AT "lists");
    assert_variable("bag", "{'Sizes':[]}");
    assert_no_problems();

    game_do(g, "set_story_variable onward {'->': 'nowhere'}");
    hear(TALK_AT "shared");
    assert_contains(game_problems(g), "in \"shared\": the variable \"onward\" holds {\"->\":\"nowhere\"}");
}
END_TEST

START_TEST(looking_ahead_changes_no_variable) {
    open_from_script("functions");
    game_do(g, "turn_page");
    game_do(g, "turn_page");
    assert_page("text", "'Raising.'");
    assert_variable("coins", "3");
    game_do(g, "set_story_variable coins 10");
    game_do(g, "turn_page");
    assert_variable("coins", "12");
}
END_TEST

START_TEST(a_save_holds_a_function_in_mid_call) {
    open_from_script("functions");
    const char *const pages[] = {"'Again.'", "'Raising.'",      "'Again.'", "'3 5 3628800 [Hello]'",
                                 "'First'",  "'Second and on.'"};
    for (uint32_t i = 0; i < TN_COUNT(pages); i++) {
        game_do(g, "save here");
        game_start(g, "");
        game_do(g, "load here");
        game_do(g, "turn_page");
        assert_page("text", pages[i]);
    }
    assert_no_problems();
}
END_TEST

START_TEST(external_functions_are_signals_sent_once_and_in_their_turn) {
    open_from_script("externals");
    assert_page("text", "'It is wet.'");
    assert_field("host log text", "'weather()'");
    game_do(g, "turn_page");
    assert_page("text", "'Take it, then.'");
    assert_variable("coins", "1");
    game_do(g, "turn_page");
    assert_page("text", "'Goodbye.'");
    assert_field("host log text", "'weather()give(rope,2)shake()'");
    game_do(g, "turn_page");
    assert_field("host log text", "'weather()give(rope,2)shake()shake()'");
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
    assert_no_problems();
}
END_TEST

START_TEST(a_player_is_shown_no_empty_page) {
    open_from_script("gaps");
    game_do(g, "turn_page");
    assert_page("text", "'After.'");
    game_do(g, "turn_page");
    assert_field("host log text", "'over()'");
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
}
END_TEST

START_TEST(a_variable_is_never_markup) {
    start_story_at(source_path(SAMPLER));
    game_do(g, "set_story_variable name '[url=x]'");
    assert_heard(TALK_AT "markup", "Hi [url=x].|[[url=x]] [color=[url=x]]|* [url=x]!");
    assert_page("choices", "['[i][lb]url=x[rb]![/i]']");
    ck_assert_str_eq(game_json(g, "speakers", TALK_AT "tags"), "['[url=x]']");
    game_do(g, "set_story_variable name 'b'");
    assert_heard(TALK_AT "markup", "Hi b.|[b] [color=b]|* b!");
    game_do(g, "set_story_variable name 'red'");
    assert_heard(TALK_AT "markup", "Hi red.|[red] [color=red]|* red!");
}
END_TEST

START_TEST(visits_and_spent_choices_outlast_a_conversation_and_a_save) {
    start_story_at(source_path(SAMPLER));
    hear(TALK_AT "menu");
    hear("choose 1");
    game_do(g, "end_talk");
    game_do(g, "save here");
    game_start(g, "");
    game_do(g, "load here");
    assert_heard(TALK_AT "menu", "* Pear|* Wait");
    assert_heard(TALK_AT "menu", "* Pear");
    assert_heard("choose 1", "Pear|Nothing left after 3 visits.");
}
END_TEST

START_TEST(a_recording_replays_to_the_same_hash) {
    start_story_at(source_path(SAMPLER));
    game_start(g, "--seed 5 --record %s", game_path(g, "talk.replay"));
    char *before = tn_duplicate(hash_now());
    hear(TALK_AT "shuffled");
    ck_assert_str_ne(hash_now(), before);
    hear(TALK_AT "threads");
    game_do(g, "step 2");
    hear("choose 1");
    hear(TALK_AT "menu");
    game_do(g, "step 2");
    char *after = tn_duplicate(hash_now());
    game_start(g, "--play %s --ticks 4", game_path(g, "talk.replay"));
    ck_assert_str_eq(hash_now(), after);
    free(before);
    free(after);
}
END_TEST

#define ASKING(more, answer)                                                                       \
    "'ask': [" more "'ev', 'str', '^Go', '/str', '/ev', {'*': '.^.c', 'flg': 4}, {'c': ['^" answer \
    "', {'->': 'next'}, null]}]"

static const struct {
    const char *knots, *heard;
} edits[] = {
    {"{" ASKING("", "Reworded ") ", 'next': ['^on', 'end', null]}", "Reworded on"},
    {"{'new': ['end', null], " ASKING("", "Went ") ", 'next': ['^further', '\\n', '^on', 'end', null]}",
     "Went further|on"},
    {"{" ASKING("'^Well?', '\\n', ", "Went ") ", 'next': ['^on', 'end', null]}", NULL},
    {"{" ASKING("", "Went ', '^far ") ", 'next': ['^on', 'end', null]}", NULL},
    {"{'next': ['end', null]}", NULL},
};

START_TEST(a_conversation_outlives_an_edit_or_says_why_not) {
    write_story("'done'", "{" ASKING("", "Went ") ", 'next': ['^on', 'end', null]}");
    game_start(g, "");
    assert_heard(TALK_AT "ask", "* Go");
    write_story("'done'", edits[_i].knots);
    game_do(g, "reload");
    game_do(g, "step 1");
    assert_heard("choose 1", tn_text(edits[_i].heard));
    if (edits[_i].heard) assert_no_problems();
    else assert_contains(game_problems(g), "the story has been edited where it stood");
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
}
END_TEST

START_TEST(a_missing_portrait_is_found_before_it_is_wanted) {
    write_story("'^Hi', '#', '^portrait: gone.png', '/#', 'end'", "null");
    game_start(g, "");
    assert_contains(game_problems(g), "story.ink.json:1:41: error: there is no image demo:gone.png");
}
END_TEST

START_TEST(the_backend_conforms) {
    start_story_at(source_path(SAMPLER));
    ck_assert_str_eq(game_json(g, "broken", "conform dialog"), "{}");
}
END_TEST

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, the_backend_conforms);
    tcase_add_test(tests, the_backend_is_loaded_only_for_its_files_in_any_folder);
    tcase_add_test(tests, globals_are_the_games_variables);
    tcase_add_test(tests, looking_ahead_changes_no_variable);
    tcase_add_test(tests, a_save_holds_a_function_in_mid_call);
    tcase_add_test(tests, external_functions_are_signals_sent_once_and_in_their_turn);
    tcase_add_test(tests, a_player_is_shown_no_empty_page);
    tcase_add_test(tests, a_variable_is_never_markup);
    tcase_add_test(tests, visits_and_spent_choices_outlast_a_conversation_and_a_save);
    tcase_add_test(tests, a_recording_replays_to_the_same_hash);
    tcase_add_loop_test(tests, a_conversation_outlives_an_edit_or_says_why_not, 0, TN_COUNT(edits));
    tcase_add_test(tests, a_missing_portrait_is_found_before_it_is_wanted);
}
