// What a page holds beside its words, the requests that a view makes, and lines chosen by chance.
#include "../scene/picture.h"

static game *game_telling(const char *story) {
    game *g = picture_game(16, 16);
    game_write(g, "game/dialogs/tale.json", "%s", story);
    game_start(g, "%s", "");
    ck_assert_str_eq(game_problems(g), "");
    return g;
}

// Opens the story at its first page, as a script does.
static void open_tale(game *g) {
    tn_arena arena = {0};
    tn_error error;
    tn_value arguments = tn_array();
    tn_push(&arena, &arguments, tn_string("demo:dialogs/tale"));
    const tn_function *talk = tn_find_function(game_host(g), "talk", TN_FOR_SCRIPTS, &error);
    ck_assert(tn_call(game_host(g), talk, &arguments, (tn_context){0}, &arena, &error));
    tn_arena_free(&arena);
}

static const char *shown(game *g, const char *member) { return game_json(g, member, "talk_page"); }

// Each page as its speaker, portrait and panel. A save and a load come between them.
static void assert_looks(game *g, const char *const *looks) {
    open_tale(g);
    for (; *looks; looks++) {
        game_do(g, "save page");
        game_do(g, "end_talk");
        game_do(g, "load page");
        char found[200];
        snprintf(found, sizeof found, "%s %s %s", shown(g, "speaker"), shown(g, "portrait"),
                 shown(g, "panel"));
        ck_assert_str_eq(found, *looks);
        game_do(g, "turn_page");
    }
    assert_contains(game_refuse(g, "talk_page"), "no conversation is open");
}

START_TEST(portraits_follow_speakers_and_panels_are_inherited) {
    game *g = game_telling("{'speaker': '[b]Mara[/b]', 'portraits': {'Mara': 'White.png'}, 'nodes': {"
                           "  'a': {'panel': 'four.png', 'goto': 'b', 'lines': ['1', {'speaker': 'Tom', "
                           "'text': '2', 'panel': ''}]},"
                           "  'b': {'portrait': 'pair.png', 'lines': ['3', {'speaker': '', 'text': '4'}, "
                           "{'portrait': '', 'text': '5'}]}}}");
    assert_looks(g, (const char *const[]){"'[b]Mara[/b]' 'demo:white.png' 'demo:four.png'", "'Tom' null null",
                                          "'[b]Mara[/b]' 'demo:pair.png' null", "'' null null",
                                          "'[b]Mara[/b]' null null", NULL});
    game_free(g);
}

START_TEST(tags_reach_the_same_fields_and_stand_until_changed) {
    game *g = game_telling(
        "{'nodes': {'a': {'lines': ["
        "  '0',"
        "  {'text': '1', 'tags': [' speaker : Mara ', 'portrait: white.png', 'panel: four.png']},"
        "  {'text': '2', 'tags': ['speaker: Tom', 'speakers: two', 'panel']},"
        "  {'text': '3', 'tags': ['speaker: Mara', 'panel:']},"
        "  {'text': '4', 'tags': ['panel: pair.png']}]}}}");
    for (int round = 0; round < 2; round++) {
        assert_looks(g, (const char *const[]){"'' null null", "'Mara' 'demo:white.png' 'demo:four.png'",
                                              "'Tom' null 'demo:four.png'", "'Mara' 'demo:white.png' null",
                                              "'' null 'demo:pair.png'", NULL});
    }
    game_free(g);
}

START_TEST(a_missing_image_is_reported_at_load_and_a_mods_is_its_own) {
    game *g = game_telling("{'nodes': {'a': {'lines': ['1']}}}");
    game_write(g, "mods/art/mod.json", "{'id': 'art', 'version': '1.0.0'}");
    game_write(
        g, "mods/art/patches/demo/dialogs/tale.json",
        "{'nodes': {'a': {\n'panel': 'white.png'}, 'b': {'lines': [{'tags': [\n'portrait: none.png']}]}}}");
    game_stop(g);
    assert_contains(game_check(g), "tale.json:2:10: error: there is no image art:white.png");
    assert_contains(game_check(g), "tale.json:3:1: error: there is no image demo:none.png");
    game_free(g);
}

START_TEST(a_view_turns_pages_and_follows_links) {
    game *g = game_telling(
        "{'variables': {'name': '[url=x]'}, 'nodes': {'a': {"
        "  'lines': [{'text': 'The [url=old well]well[/url], {name}, or [url=mill]the [b]mill[/b][/url]?', "
        "'tags': ['signal: asked']}],"
        "  'choices': [{'text': '[i]Well[/i]', 'goto': 'b'}]}, 'b': {'lines': ['Wet.', 'Very.']}}}");
    game_write(g, "game/components/log.json", "{'fields': {'text': {'type': 'string'}}}");
    game_write(g, "game/scripts/guide.lua",
               "local function note(self, _, word) self.log.text = self.log.text .. word .. ';' end\n"
               "return { talk_link = note, talk_signal = note }");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'guide': {'log': {}, 'script': {'file': 'scripts/guide.lua'}}}}");
    game_start(g, "--record %s", game_path(g, "talk.replay"));
    assert_contains(game_refuse(g, "turn_page"), "no conversation is open");
    assert_contains(game_refuse(g, "follow_link 1"), "no conversation is open");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/tale guide"),
                     "['The well, [url=x], or the mill?']");
    ck_assert_str_eq(shown(g, "choices"), "['[i]Well[/i]']");
    ck_assert_str_eq(shown(g, "tags"), "['signal: asked']");
    game_do(g, "follow_link 2");
    game_do(g, "follow_link 1");
    assert_contains(game_refuse(g, "follow_link 3"), "no link 3");
    assert_contains(game_refuse(g, "turn_page"), "choose from 1 to 1");
    game_do(g, "turn_page 1");
    assert_contains(game_refuse(g, "turn_page 1"), "nothing to choose");
    game_do(g, "turn_page");
    game_do(g, "step 1");
    const char *hash = game_json(g, "hash", "hash");

    game_start(g, "--play %s", game_path(g, "talk.replay"));
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "hash", "hash"), hash);
    ck_assert_str_eq(shown(g, "text"), "'Very.'");
    ck_assert_str_eq(game_get(g, "guide log text"), "'asked;mill;old well;'");
    game_free(g);
}

START_TEST(a_random_line_is_fair_stays_put_and_never_repeats) {
    game *g = game_telling("{'nodes': {'a': {'lines': [{'text': ['0', '1', '2']}], 'choices': [{'text': "
                           "'Again', 'goto': 'a'}]}}}");
    game_start(g, "--seed %d", _i);
    game_do(g, "talk demo:dialogs/tale");
    game_do(g, "save first");
    char heard[301] = "";
    int counts[3] = {0};
    for (int i = 0; i < 300; i++) {
        heard[i] = game_json(g, "lines", "choose 1")[2];
        ck_assert_int_eq(shown(g, "text")[1], heard[i]);
        ck_assert(i == 0 || heard[i] != heard[i - 1]);
        counts[heard[i] - '0']++;
    }
    for (int i = 0; i < 3; i++) ck_assert_int_le(abs(counts[i] - 100), 25);
    ck_assert(strstr(heard, "010") && strstr(heard, "012"));
    game_do(g, "load first");
    for (int i = 0; i < 20; i++) ck_assert_int_eq(game_json(g, "lines", "choose 1")[2], heard[i]);
    game_free(g);
}

START_TEST(dice_reach_both_ends_and_no_further) {
    game *g = game_telling("{'variables': {'n': 0}, 'nodes': {'a': {'lines': [{'set': {'n': 'random(2, 5)'}, "
                           "'text': '{n}'}], 'goto': 'a'}}}");
    const tn_value *lines = tn_member(game_do(g, "talk demo:dialogs/tale"), "lines");
    uint32_t seen = 0;
    for (uint32_t i = 0; i < lines->count; i++) seen |= 1U << (lines->items[i].string[0] - '0');
    ck_assert_uint_eq(seen, 0x3c);
    game_free(g);
}

START_TEST(once_lasts_beyond_the_conversation_and_talk_can_begin_anywhere) {
    game *g = game_telling(
        "{'nodes': {'a': {'lines': [{'text': 'New here?', 'once': true}, 'Well?'],"
        "  'choices': [{'text': 'Ask', 'once': true, 'goto': 'a'}, 'Go']}, 'b': {'lines': ['Aside']}}}");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/tale"), "['New here?','Well?']");
    ck_assert_str_eq(game_json(g, "choices", "choose 1"), "['Go']");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/tale"), "['Well?']");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/tale null null 0 b"), "['Aside']");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/tale null null 0 c"), "[]");
    assert_contains(game_problems(g), "there is no node \"c\" to begin at");
    game_free(g);
}

START_TEST(a_conversation_runs_in_a_paused_game_and_leaves_it_paused) {
    game *g = game_telling(
        "{'nodes': {'a': {'choices': [{'text': 'On', 'goto': 'b'}]}, 'b': {'lines': ['Done']}}}");
    game_do(g, "pause true");
    game_do(g, "talk demo:dialogs/tale");
    game_do(g, "talk demo:dialogs/tale");
    game_do(g, "step 2");
    ck_assert_str_eq(game_json(g, "lines", "choose 1"), "['Done']");
    ck_assert(game_host(g)->game->modes & TN_MODE_PAUSED);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, portraits_follow_speakers_and_panels_are_inherited);
    tcase_add_test(tests, tags_reach_the_same_fields_and_stand_until_changed);
    tcase_add_test(tests, a_missing_image_is_reported_at_load_and_a_mods_is_its_own);
    tcase_add_test(tests, a_view_turns_pages_and_follows_links);
    tcase_add_loop_test(tests, a_random_line_is_fair_stays_put_and_never_repeats, 0, seeds(2));
    tcase_add_test(tests, dice_reach_both_ends_and_no_further);
    tcase_add_test(tests, once_lasts_beyond_the_conversation_and_talk_can_begin_anywhere);
    tcase_add_test(tests, a_conversation_runs_in_a_paused_game_and_leaves_it_paused);
}
