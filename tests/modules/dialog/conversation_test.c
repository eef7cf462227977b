// The dialog service: the console, scripts, variables, and a conversation that outlives saves and edits.
#include "support/game.h"
#include "support/suite.h"

static const char shop[] =
    "{'variables': {'coins': 6}, 'nodes': {"
    "  'greet': {'lines': {'hi': 'Hello.', 'purse': 'You have {coins}.'}, 'goto': 'hub'},"
    "  'hub': {'choices': {'buy': {'text': 'Buy', 'if': 'coins >= 5', 'set': {'coins': 'coins - 5'},"
    "                              'signal': 'sold', 'goto': 'thanks'},"
    "                      'bye': 'Bye'}},"
    "  'thanks': {'lines': {'left': '{coins} left.'}, 'goto': 'hub'}}}";

static game *shop_game(void) {
    game *g = game_create();
    game_write(g, "game/dialogs/shop.json", "%s", shop);
    return g;
}

static game *open_shop(void) {
    game *g = shop_game();
    game_start(g, "%s", "");
    game_do(g, "talk demo:dialogs/shop");
    return g;
}

static bool talking(game *g) { return tn_member(game_do(g, "talking"), "open")->boolean; }
static bool paused(game *g) { return game_host(g)->game->modes & TN_MODE_PAUSED; }

START_TEST(the_console_talks_and_chooses) {
    game *g = shop_game();
    game_start(g, "%s", "");
    assert_contains(game_refuse(g, "choose 1"), "nothing to choose");
    assert_contains(game_refuse(g, "talk demo:dialogs/none"), "demo:dialogs/none");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/shop"), "['Hello.','You have 6.']");
    ck_assert_str_eq(game_json(g, "choices", "talk demo:dialogs/shop"), "['Buy','Bye']");
    assert_contains(game_refuse(g, "choose 0"), "choose from 1 to 2");
    assert_contains(game_refuse(g, "choose 3"), "choose from 1 to 2");
    ck_assert_str_eq(game_json(g, "lines", "choose 1"), "['1 left.']");
    assert_contains(game_refuse(g, "choose 2"), "choose from 1 to 1");
    ck_assert(talking(g) && paused(g));
    ck_assert_str_eq(game_json(g, "choices", "choose 1"), "[]");
    ck_assert(!talking(g) && !paused(g));
    game_free(g);
}

START_TEST(variables_are_shared_typed_and_hashed) {
    game *g = shop_game();
    game_write(g, "game/dialogs/bank.json",
               "{'variables': {'coins': 6}, 'nodes': {'a': {'lines': ['{coins}']}}}");
    game_start(g, "%s", "");
    const char *untouched = game_json(g, "hash", "hash");
    ck_assert_str_eq(game_json(g, "value", "story_variable coins"), "6");
    assert_contains(game_refuse(g, "set_story_variable coins true"), "takes values such as 6, not true");
    assert_contains(game_refuse(g, "set_story_variable gold 1"), "no story declares a variable \"gold\"");
    assert_contains(game_refuse(g, "story_variable gold"), "no story declares");
    ck_assert_str_eq(game_json(g, "hash", "hash"), untouched);

    game_do(g, "set_story_variable coins 2.5");
    ck_assert_str_ne(game_json(g, "hash", "hash"), untouched);
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/bank"), "['2.5']");
    ck_assert_str_eq(game_json(g, "choices", "talk demo:dialogs/shop"), "['Bye']");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(stories_that_disagree_on_a_variable_are_warned_of) {
    game *g = shop_game();
    game_write(g, "game/dialogs/toll.json",
               "{'variables':\n{'coins': 'few'}, 'nodes': {'a': {'lines': ['{coins}']}}}");
    assert_contains(game_check(g), "toll.json:2:");
    game_start(g, "%s", "");
    assert_contains(game_problems(g), "\"coins\" already starts as 6");
    ck_assert_str_eq(game_json(g, "lines", "talk demo:dialogs/toll"), "['few']");
    game_free(g);
}

START_TEST(a_conversation_is_saved_in_the_middle) {
    game *g = open_shop();
    game_do(g, "choose 1");
    const char *hash = game_json(g, "hash", "hash");
    game_do(g, "save middle");
    game_start(g, "%s", "");
    game_do(g, "load middle");
    ck_assert_str_eq(game_json(g, "hash", "hash"), hash);
    ck_assert(talking(g) && paused(g));
    ck_assert_str_eq(game_json(g, "value", "story_variable coins"), "1");
    game_do(g, "choose 1");
    ck_assert(!talking(g) && !paused(g));
    game_free(g);
}

// Each replaces the shop while it waits at "purse", beside what choosing 1 then says; NULL if it has ended.
static const char *const edits[][2] = {
    {"{'nodes': {'b': {'lines': ['New']}, 'greet': {'lines': {'a': 'Added', 'purse': 'Reworded', },"
     "            'choices': [{'text': 'Go', 'goto': 'b'}]}}}",
     "['New']"},
    {"{'nodes': {'greet': {'lines': {'hi': 'Hello.'}, 'goto': 'hub'}, 'b': {'lines': ['Past the line']},"
     "           'hub': {'choices': [{'text': 'Go', 'goto': 'b'}]}}}",
     "['Past the line']"},
    {"{'nodes': {'greet': {'goto': 'nowhere'}}}", "['1 left.']"},
    {"{'nodes': {'other': {'choices': ['Stay']}}}", NULL},
    {NULL, NULL},
};

START_TEST(a_conversation_survives_an_edit) {
    game *g = open_shop();
    if (edits[_i][0]) game_write(g, "game/dialogs/shop.json", "%s", edits[_i][0]);
    else game_delete(g, "game/dialogs/shop.json");
    game_do(g, "reload");
    game_do(g, "step 1");
    if (edits[_i][1]) ck_assert_str_eq(game_json(g, "lines", "choose 1"), edits[_i][1]);
    else ck_assert(!talking(g) && !paused(g));
    game_free(g);
}

START_TEST(a_save_whose_only_story_has_gone_is_not_left_paused) {
    game *g = open_shop();
    game_do(g, "save middle");
    game_stop(g);
    game_delete(g, "game/dialogs/shop.json");
    game_start(g, "%s", "");
    game_do(g, "load middle");
    game_do(g, "step 1");
    ck_assert(!paused(g));
    game_free(g);
}

START_TEST(scripts_talk_and_hear) {
    game *g = shop_game();
    game_write(g, "game/components/log.json", "{'fields': {'text': {'type': 'string'}}}");
    game_write(
        g, "game/scripts/talker.lua",
        "local function note(self, ...) self.log.text = self.log.text .. table.concat({...}, ' ') .. ';' "
        "end\n"
        "return {\n"
        "  start = function(self)\n"
        "    if self.name ~= 'demo:mara' then return end\n"
        "    local first = tenon.talk('dialogs/shop', self, tenon.find('hero'))\n"
        "    note(self, tostring(first), tostring(tenon.talk('dialogs/shop')), tostring(tenon.talking()))\n"
        "  end,\n"
        "  talk_signal = function(self, other, signal, _, story, player, role)\n"
        "    note(self, other.name, signal, story, player, role, tenon.story_variable('coins'))\n"
        "    tenon.set_story_variable('coins', 50)\n"
        "  end,\n"
        "  talk_ended = function(self) note(self, 'ended', tostring(tenon.paused())) end,\n"
        "}");
    game_write(g, "game/props/talker.json", "{'log': {}, 'script': {'file': 'scripts/talker.lua'}}");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'mara': {'extends': 'props/talker'}, 'hero': {'extends': 'props/talker'}}}");
    game_start(g, "%s", "");
    game_do(g, "step 1");
    game_do(g, "turn_page");
    game_do(g, "choose 1");
    game_do(g, "choose 2"); // Only the script's coins have brought a second choice back.
    ck_assert_str_eq(game_get(g, "mara log text"),
                     "'true false true;demo:hero sold demo:dialogs/shop 0 speaker 1;ended false;'");
    ck_assert_str_eq(game_get(g, "hero log text"),
                     "'demo:mara sold demo:dialogs/shop 0 listener 50;ended false;'");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_console_talks_and_chooses);
    tcase_add_test(tests, variables_are_shared_typed_and_hashed);
    tcase_add_test(tests, stories_that_disagree_on_a_variable_are_warned_of);
    tcase_add_test(tests, a_conversation_is_saved_in_the_middle);
    tcase_add_loop_test(tests, a_conversation_survives_an_edit, 0, TN_COUNT(edits));
    tcase_add_test(tests, a_save_whose_only_story_has_gone_is_not_left_paused);
    tcase_add_test(tests, scripts_talk_and_hear);
}
