// The JSON story format: what a story says, and what is wrong with one that is refused.
#include "support/game.h"
#include "support/suite.h"

// As game_write, but ` stands for ', which expressions quote their text with.
static void write_story(game *g, const char *text) {
    char *json = tn_duplicate(text);
    for (char *c = json; *c; c++) {
        if (*c == '\'') *c = '"';
        else if (*c == '`') *c = '\'';
    }
    game_write_bytes(g, "game/dialogs/tale.json", json, strlen(json));
    free(json);
}

static game *game_with(const char *story) {
    game *g = game_create();
    write_story(g, story);
    return g;
}

// A story of one node, which begins on line 2.
static game *game_with_node(const char *node) {
    tn_arena arena = {0};
    game *g = game_with(tn_arena_format(
        &arena,
        "{'variables': {'n': 7, 'half': 0.5, 'yes': true, 'name': 'Mara', 'é': 1}, 'nodes': {\n'a': %s}}",
        node));
    tn_arena_free(&arena);
    return g;
}

static const char *talk(game *g, const char *member) {
    return game_json(g, member, "talk demo:dialogs/tale");
}

static const char *const tellings[][2] = {
    {"{'lines': {'z': 'One', 'a': 'Two'}}", "['One','Two']"},
    {"{'lines': {'z': 'One', 'a': {'text': 'Two', 'before': 'z'}}}", "['Two','One']"},
    {"{'lines': [{'if': 'n > 7', 'text': 'No'}, {'if': 'n >= 7', 'text': 'Yes'}, {'if': false, 'text': "
     "'No'}]}",
     "['Yes']"},
    {"{'lines': [{'text': 'One', 'goto': 'end'}, 'Two']}", "['One']"},
    {"{'lines': [{'goto': 'end'}, 'Two']}", "[]"},
    {"{'lines': [{'goto': 'end'}]}, 'end': {'lines': ['A node of that name']}", "['A node of that name']"},
    {"{'lines': [{'text': '{n}', 'set': {'n': 'n - 3'}}, {'if': 'n > 0', 'goto': 'a'}]}", "['4','1','-2']"},
    {"{'lines': [{'set': {'n': 1, 'half': 'n * 2', 'name': 'name + `!`'}}, '{half} {name}']}", "['2 Mara!']"},
    {"{'choices': [{'text': 'Hidden', 'if': 'not yes'}], 'goto': 'b'}, 'b': {'lines': ['On']}", "['On']"},
    {"{'lines': ['{{n}} is {n}, {{{n}}}, {`}`} 100%s']}", "['{n} is 7, {7}, } 100%s']"},
    {"{'lines': ['{1 + 2 * 3} {(1 + 2) * 3} {10 - 2 - 3} {-n % 4} {n / 2} {n / 0} {0.1 + 0.2} {é}']}",
     "['7 9 5 -3 3.5 0 0.3 1']"},
    {"{'lines': ['{not n == 7} {yes or yes and not yes} {name != `Mara`} {half * 2 == 1} {name + n}']}",
     "['false true false true Mara7']"},
    {"{'lines': ['{`one` if n == 1 else `few` if n < 9 else `many`} {(1 if yes else 2) + 1}']}", "['few 2']"},
    {"{'lines': ['[b]Hi[/b] [laughs] [lb]i[rb] [color={`red`}]x[/color] [url=to {name}]y[/url]']}",
     "['Hi [laughs] [i] x y']"},
    {"{'lines': [{'set': {'name': '`[b]`'}, 'text': '{name} [{`b`}] [{`/`}{`i`}] [{name}'}]}",
     "['[b] [b] [/i] [[b]']"},
};

START_TEST(a_story_is_told_as_written) {
    game *g = game_with_node(tellings[_i][0]);
    game_start(g, "%s", "");
    ck_assert_str_eq(talk(g, "lines"), tellings[_i][1]);
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
    game_free(g);
}

static const char *const bad_nodes[][2] = {
    {"{'goto': 'b'}", "there is no node \"b\" to go to"},
    {"{'lines': [{'goto': 'b'}]}", "there is no node \"b\""},
    {"{'choices': [{'text': 'Go', 'goto': 'b'}]}", "there is no node \"b\""},
    {"{'choices': [{'goto': 'a'}]}", "a choice needs \"text\""},
    {"{'choices': [{'text': 'Go', 'speaker': 'Me'}]}", "a choice has no key \"speaker\""},
    {"{'line': []}", "a node has no key \"line\"; it may have lines, choices"},
    {"{'lines': 'Hello'}", "\"lines\" must be an object or an array"},
    {"{'lines': [4]}", "a line must be text or an object"},
    {"{'lines': [{'text': 4}]}", "\"text\" must be text"},
    {"[]", "a node must be an object"},
    {"{'lines': {'x': {'before': 'y'}}}", "there is no \"y\" here to stand before"},
    {"{'lines': [{'if': 'm > 1'}]}", "there is no variable \"m\""},
    {"{'lines': [{'if': 'n'}]}", "\"if\" must come to true or false, not a number"},
    {"{'lines': [{'if': []}]}", "\"if\" must come to true or false"},
    {"{'lines': [{'if': 'n = 1'}]}", "expected an operator such as =="},
    {"{'lines': [{'if': 'yes && yes'}]}", "not \"&\""},
    {"{'lines': [{'if': 'n >'}]}", "expected a value at the end"},
    {"{'lines': [{'if': '(yes'}]}", "expected an operator or \")\""},
    {"{'lines': [{'if': 'name == 1'}]}", "\"==\" cannot take text and a number"},
    {"{'lines': [{'if': '1 < n < 9'}]}", "\"<\" cannot take true or false and a number"},
    {"{'lines': [{'if': 'not n'}]}", "\"not\" cannot take a number"},
    {"{'lines': [{'if': 'name == `x'}]}", "a quote is not closed"},
    {"{'lines': [{'if': 'n == 1.2.3'}]}", "1.2.3 is not a number"},
    {"{'lines': [{'set': {'m': 1}}]}", "there is no variable \"m\""},
    {"{'lines': [{'set': {'name': 'Bob'}}]}", "write text in 'quotes'"},
    {"{'lines': [{'set': {'n': true}}]}", "\"n\" must come to a number"},
    {"{'lines': ['Hello, {name']}", "expected an operator or \"}\" at the end"},
    {"{'lines': ['Hello, name}']}", "closes nothing"},
    {"{'lines': ['Hello, {}']}", "expected a value, not \"}\""},
    {"{'lines': [{'text': []}]}", "nothing to choose from"},
    {"{'lines': [{'text': ['a', 1]}]}", "must be text, or an array of texts"},
    {"{'lines': [{'once': 1}]}", "\"once\" must be true or false"},
    {"{'lines': [{'if': 'random(1, 2) == 1'}]}", "random() is only for \"set\""},
    {"{'lines': [{'set': {'n': 'random(1, yes)'}}]}", "random() takes two numbers"},
    {"{'lines': ['{1 if yes}']}", "expected an operator or \"else\""},
    {"{'lines': ['{1 if n else 2}']}", "\"if\" cannot take a number"},
    {"{'lines': ['{1 if yes else name}']}", "\"else\" cannot take a number and text"},
    {"{'lines': ['[b]Hi[/i]']}", "[/i] closes nothing"},
    {"{'lines': ['[color=redd]Hi']}", "[color=redd] needs a colour"},
    {"{'panel': '../up.png'}", "../up.png"},
    {"{'speaker': '{who}'}", "there is no variable \"who\""},
};

START_TEST(a_bad_node_is_refused_with_its_line) {
    game *g = game_with_node(bad_nodes[_i][0]);
    const char *problems = game_check(g);
    assert_contains(problems, "dialogs/tale.json:2:");
    assert_contains(problems, bad_nodes[_i][1]);
    game_free(g);
}

static const char *const bad_stories[][2] = {
    {"[]", "a story must be an object"},
    {"{'nodes': {}}", "a story needs \"nodes\""},
    {"{'start': 'b', 'nodes': {'a': {}}}", "there is no node \"b\""},
    {"{'variables': {'a b': 1}, 'nodes': {'a': {}}}", "\"a b\" cannot name a variable"},
    {"{'variables': {'not': 1}, 'nodes': {'a': {}}}", "\"not\" cannot name a variable"},
    {"{'variables': {'a': [1]}, 'nodes': {'a': {}}}", "must be true, false, a number or text"},
};

START_TEST(a_bad_story_is_refused) {
    game *g = game_with(bad_stories[_i][0]);
    assert_contains(game_check(g), bad_stories[_i][1]);
    game_free(g);
}

static const char *check_repeated(game *g, const char *node, char filler, size_t count) {
    tn_arena arena = {0};
    const char *run = memset(tn_arena_alloc(&arena, count + 1), filler, count);
    write_story(g, tn_arena_format(&arena, "{'nodes': {'a': %s}}", tn_arena_format(&arena, node, run)));
    tn_arena_free(&arena);
    return game_check(g);
}

START_TEST(limits_are_kept) {
    game *g = game_create();
    assert_contains(check_repeated(g, "{'lines': [{'if': '%s'}]}", '(', 100000), "more than 256 parts");
    assert_contains(check_repeated(g, "{'lines': {'%s': 'Hi'}}", 'x', 201), "at most 200 bytes");
    assert_contains(check_repeated(g, "{'lines': ['%s']}", 'x', 4097), "longer than 4096 bytes");
    ck_assert_str_eq(check_repeated(g, "{'lines': ['%s']}", 'x', 4096), "");
    game_free(g);
}

static const char *const endless_nodes[] = {
    "{'goto': 'a'}",
    "{'lines': [{'signal': 'again'}], 'goto': 'a'}",
    "{'lines': [{'set': {'name': 'name + name + é + `é`'}}], 'goto': 'a'}",
};

START_TEST(a_silent_loop_is_ended_and_reported_until_mended) {
    game *g = game_with_node(endless_nodes[_i]);
    game_start(g, "%s", "");
    ck_assert_str_eq(talk(g, "lines"), "[]");
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
    assert_contains(game_problems(g), "dialogs/tale.json:2:");
    assert_contains(game_problems(g), "nothing to show");
    write_story(g, "{'nodes': {'a': {}}}");
    game_do(g, "reload");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(a_story_that_talks_for_ever_does_not_hang_the_console) {
    game *g = game_with_node("{'lines': ['And then'], 'goto': 'a'}");
    game_start(g, "%s", "");
    ck_assert_uint_eq(tn_member(game_do(g, "talk demo:dialogs/tale"), "lines")->count, 1000);
    game_free(g);
}

START_TEST(speakers_are_inherited) {
    game *g = game_with("{'speaker': 'Mara', 'start': 'b', 'nodes': {"
                        "  'a': {'speaker': 'Tom', 'lines': ['3', {'speaker': '', 'text': '4'}]},"
                        "  'b': {'lines': ['1', {'speaker': 'You', 'text': '2'}], 'goto': 'a'}}}");
    game_start(g, "%s", "");
    ck_assert_str_eq(talk(g, "speakers"), "['Mara','You','Tom','']");
    game_free(g);
}

START_TEST(mods_patch_in_lines_and_choices) {
    game *g =
        game_with_node("{'lines': {'hi': 'Hi'}, 'choices': {'work': 'Work?', 'old': 'Old', 'bye': 'Bye'}}");
    game_write(g, "mods/news/mod.json", "{'id': 'news', 'version': '1.0.0'}");
    game_write(g, "mods/news/patches/demo/dialogs/tale.json",
               "{'nodes': {'news': {'lines': ['None']}, 'a': {'lines': {'more': 'There'}, 'choices':"
               "  {'old': null, 'news': {'text': 'News?', 'goto': 'news', 'before': 'bye'}}}}}");
    game_start(g, "%s", "");
    ck_assert_str_eq(talk(g, "lines"), "['Hi','There']");
    ck_assert_str_eq(talk(g, "choices"), "['Work?','News?','Bye']");
    ck_assert_str_eq(game_json(g, "lines", "choose 2"), "['None']");

    game_write(g, "mods/news/patches/demo/dialogs/tale.json", "{'nodes': {'a':\n\n{'goto': 'nowhere'}}}");
    assert_contains(game_check(g), "news/patches/demo/dialogs/tale.json:3:");
    game_free(g);
}

typedef struct sum {
    const char *text;
    int64_t value;
    int binds; // 1 for a sum, 2 for a product, 3 for what cannot come apart.
} sum;

static const char *bound(sum s, int binds, tn_arena *arena) {
    return s.binds < binds ? tn_arena_format(arena, "(%s)", s.text) : s.text;
}

// Has only the parentheses that precedence makes necessary.
static sum random_sum(dice *d, uint32_t depth, tn_arena *arena) {
    if (depth == 0 || roll(d, 6) == 0) {
        const int64_t value = (int64_t)roll(d, 12) - 4;
        return (sum){value == 7 ? "n" : tn_arena_format(arena, "%d", (int)value), value, 3};
    }
    const sum a = random_sum(d, depth - 1, arena);
    const sum b = random_sum(d, depth - 1, arena);
    const uint32_t op = roll(d, 4);
    const int64_t values[] = {a.value + b.value, a.value - b.value, a.value * b.value,
                              b.value ? a.value % b.value : 0};
    const int binds = op < 2 ? 1 : 2;
    const char *left = bound(a, binds, arena);
    return (sum){tn_arena_format(arena, "%s%c%s", left, "+-*%"[op], bound(b, binds + 1, arena)), values[op],
                 binds};
}

START_TEST(arithmetic_agrees_with_c) {
    dice d = {(uint64_t)_i};
    tn_arena arena = {0};
    const char *lines = "";
    const char *expected = "";
    for (uint32_t i = 0; i < 100; i++) {
        const sum s = random_sum(&d, 4, &arena);
        lines = tn_arena_format(&arena, "%s'{%s}',", lines, s.text);
        expected = tn_arena_format(&arena, "%s%c'%lld'", expected, i ? ',' : '[', (long long)s.value);
    }
    game *g = game_with_node(tn_arena_format(&arena, "{'lines': [%s]}", lines));
    game_start(g, "%s", "");
    ck_assert_str_eq(talk(g, "lines"), tn_arena_format(&arena, "%s]", expected));
    game_free(g);
    tn_arena_free(&arena);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_story_is_told_as_written, 0, TN_COUNT(tellings));
    tcase_add_loop_test(tests, a_bad_node_is_refused_with_its_line, 0, TN_COUNT(bad_nodes));
    tcase_add_loop_test(tests, a_bad_story_is_refused, 0, TN_COUNT(bad_stories));
    tcase_add_test(tests, limits_are_kept);
    tcase_add_loop_test(tests, a_silent_loop_is_ended_and_reported_until_mended, 0, TN_COUNT(endless_nodes));
    tcase_add_test(tests, a_story_that_talks_for_ever_does_not_hang_the_console);
    tcase_add_test(tests, speakers_are_inherited);
    tcase_add_test(tests, mods_patch_in_lines_and_choices);
    tcase_add_loop_test(tests, arithmetic_agrees_with_c, 0, 3);
}
