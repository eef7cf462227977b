// Damaged files, stories that go wrong or never stop, and damaged saves. Each ends in a problem.
#include "playing.h"

static const struct {
    const char *file, *problem;
} bad_files[] = {
    {"{}", "1:1: error: this lacks \"inkVersion\" or \"root\""},
    {"{'inkVersion': '21', 'root': [null]}", "1:16: error: \"inkVersion\" must be a whole number"},
    {"{'inkVersion': 22, 'root': [null]}", "1:16: error: this is version 22 of ink's format"},
    {"{'inkVersion': 21, 'root': []}", "1:28: error: a container must be an array"},
    {"{'inkVersion': 21, 'root': [{'knot': 3}]}", "1:38: error: a container must be an array"},
    {"{'inkVersion': 21, 'root': ['Hi', null]}", "1:29: error: \"Hi\" is not one of ink's commands"},
    {"{'inkVersion': 21, 'root': [null, null]}", "1:29: error: an instruction is missing"},
    {"{'inkVersion': 21, 'root': [{'go': 1}, null]}", "1:29: error: this is not one of ink's instructions"},
    {"{'inkVersion': 21, 'root': [{'->': 1}, null]}", "1:36: error: \"->\" must be text"},
    {"{'inkVersion': 21, 'root': [{'->': 'gone'}, null]}", "1:29: error: the path \"gone\" leads nowhere"},
    {"{'inkVersion': 21, 'root': [{'->': '.^.^.^'}, null]}", "the path \".^.^.^\" leads nowhere"},
    {"{'inkVersion': 21, 'root': [{'*': '0'}, null]}", "the path \"0\" leads nowhere"},
    {"{'inkVersion': 21, 'root': [{'*': '0', 'flg': -1}, null]}", "\"flg\" must be a whole number from 0"},
    {"{'inkVersion': 21, 'root': ['thread', null]}", "a divert must follow \"thread\""},
    {"{'inkVersion': 21, 'root': [{'list': {'A.b': 1}}, null]}", "no LIST defines \"A.b\""},
    {"{'inkVersion': 21, 'root': [null], 'listDefs': {'A': {'b': 'c'}}}",
     "a LIST must be an object of whole"},
    {"{'inkVersion': 21, 'root': [{'global decl': [{'VAR=': 'a'}, 'end', null]}]}", "a value is missing"},
    {"{'inkVersion': 21, 'root': [{'global decl': [{'->': '.^'}, {'VAR=': 'a'}, null]}]}", "goes on and on"},
};

START_TEST(a_bad_file_is_refused_with_its_place) {
    game_write(g, "game/story.ink.json", "%s", bad_files[_i].file);
    assert_contains(game_check(g), bad_files[_i].problem);
}
END_TEST

#define GROW "{'VAR?': 's'}, 'du', '+', {'temp=': 's', 're': true}, "

// Each is the knot "k".
static const struct {
    const char *knot, *heard, *problem;
} bad_runs[] = {
    {"{'->': 'k'}", "", "in \"k\": the story goes on and on with nothing to show"},
    {"'^Hi', '\\n', {'->': 'k.2'}", "Hi", "goes on and on"},
    {"'^Hi', '\\n', '<>', {'->': 'k'}", "", "text has grown past the limit"},
    {"'ev', 1, {'->': 'k'}", "", "goes on and on"},
    {"'str', {'->': 'k'}", "", "goes on and on"},
    {"'#', '^t', '/#', {'->': 'k'}", "", "goes on and on"},
    {"{'x()': 'ping'}, 'pop', {'->': 'k'}", "", "goes on and on"},
    {"{'*': 'k', 'flg': 8}", "", "goes on and on"},
    {"{'f()': 'k'}", "", "functions and tunnels are nested deeper than the limit of 1000"},
    {"{'->t->': 'k'}", "", "functions and tunnels are nested deeper"},
    {"'thread', {'->': 'k'}", "", "threads are nested deeper"},
    {"{'*': 'k'}, {'->': 'k'}", "", "more choices than the limit of 100"},
    {"'ev', '^ab', {'temp=': 's'}, " GROW "{'->': 'k.3'}", "",
     "text has grown past the limit of 16384 bytes"},
    {"'^Hi', '\\n'", "Hi", "the story has run out; it needs a choice, -> DONE or -> END"},
    {"'^Hi', '\\n', 'ev', 1, 0, '/'", "Hi", "a whole number is divided by zero"},
    {"'ev', '^a', 1, '-'", "", "\"-\" cannot take text and a whole number"},
    {"'ev', 'void', 1, '+'", "", "cannot take the result of a function that returns nothing"},
    {"'ev', 1e300, 'INT'", "", "cannot be a whole number"},
    {"'ev', 6, 1, 'rnd'", "", "RANDOM cannot draw from 6 to 1"},
    {"'ev', 0, 0, 'seq'", "", "a shuffle must have from 1 to"},
    {"{'temp=': 'argument'}", "", "a value is missing, as when a knot is not given its arguments"},
    {"{'->': 'x', 'var': true}", "", "a divert cannot go to a whole number"},
    {"'ev', 'void', '/ev', '->->'", "", "->-> is reached outside a tunnel"},
    {"'~ret'", "", "~ return is reached outside a function"},
    {"'/str'", "", "a string ends that never began"},
    {"{'CNT?': 'k'}", "", "exported without counting the visits to \"k\""},
};

static void assert_ended_with(const char *problem) {
    assert_contains(game_problems(g), "story.ink.json");
    assert_contains(game_problems(g), problem);
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
    ck_assert(!(game_host(g)->game->modes & TN_MODE_PAUSED));
}

START_TEST(a_story_that_goes_wrong_ends_with_a_problem) {
    char knots[200];
    snprintf(knots, sizeof knots, "{'k': [%s, null]}", bad_runs[_i].knot);
    write_story("{'->': 'k'}", knots);
    game_start(g, "");
    assert_heard(TALK, bad_runs[_i].heard);
    assert_ended_with(bad_runs[_i].problem);
}
END_TEST

START_TEST(endless_empty_lines_do_not_keep_the_game_paused) {
    write_story("'^ ', '\\n', {'->': '0'}", "null");
    game_start(g, "");
    game_do(g, TALK);
    game_do(g, "step 1");
    assert_ended_with("more than 100 empty lines in a row");
}
END_TEST

START_TEST(a_page_that_fails_changes_no_variable) {
    write_story("'ev', 2, {'VAR=': 'a', 're': true}, 'pop'",
                "{'global decl': ['ev', 1, {'VAR=': 'a'}, 'end', null]}");
    game_start(g, "");
    game_do(g, TALK);
    assert_ended_with("a value is missing");
    ck_assert_str_eq(game_json(g, "value", "story_variable a"), "1");
}
END_TEST

START_TEST(a_knot_that_is_not_there_is_named) {
    start_story_at(source_path(SAMPLER));
    assert_heard(TALK_AT "cellar", "");
    assert_ended_with("there is no knot or stitch \"cellar\" to begin at");
}
END_TEST

static tn_value *find_anywhere(const tn_value *tree, const char *key) {
    tn_value *found = (tn_value *)tn_member(tree, key);
    const bool has_items = tree->type == TN_VALUE_OBJECT || tree->type == TN_VALUE_ARRAY;
    for (uint32_t i = 0; has_items && !found && i < tree->count; i++)
        found = find_anywhere(&tree->items[i], key);
    return found;
}

START_TEST(a_damaged_bookmark_ends_with_a_problem) {
    const char *const keys[] = {"format", "choices", "thread", "at"};
    start_story_at(source_path(SAMPLER));
    hear(TALK_AT "threads");
    tn_arena arena = {0};
    const tn_value *snapshot = tn_capture(game_host(g), &arena);
    *find_anywhere(find_anywhere(snapshot, "bookmark"), keys[_i]) =
        (tn_value){TN_VALUE_INT, .key = keys[_i], .integer = 9};
    tn_error error;
    ck_assert(tn_restore(game_host(g), snapshot, &error));
    tn_arena_free(&arena);
    game_do(g, "step 1");
    if (strcmp(game_json(g, "open", "talking"), "true") == 0) {
        const bool asks = tn_member(game_do(g, "talk_page"), "choices")->count;
        game_do(g, "turn_page %d", asks);
    }
    assert_ended_with("its place in the saved game is damaged");
}
END_TEST

typedef TN_ARRAY(tn_value *) part_list;

static void list_parts(tn_value *tree, part_list *parts) {
    if (tree->type != TN_VALUE_OBJECT && tree->type != TN_VALUE_ARRAY) return;
    for (uint32_t i = 0; i < tree->count; i++) {
        const bool is_leaf = tree->items[i].type != TN_VALUE_ARRAY && tree->items[i].type != TN_VALUE_NULL;
        if (is_leaf && i + 1 < tree->count && tree->type == TN_VALUE_ARRAY) TN_APPEND(parts, &tree->items[i]);
        list_parts(&tree->items[i], parts);
    }
}

// Puts instructions where they do not belong, which the loader mostly cannot tell; or with `wildly`, changes
// bytes.
static const char *mutate(const char *text, dice *d, bool wildly, tn_arena *arena) {
    if (wildly) {
        char *changed = tn_arena_text(arena, text, strlen(text));
        changed[roll(d, (uint32_t)strlen(text))] = "019.^-ak[]{}\",:"[roll(d, 15)];
        return changed;
    }
    tn_error error;
    tn_value *tree =
        (tn_value *)tn_parse_json(game_host(g), text, strlen(text), (tn_place){0}, arena, &error);
    part_list parts = {0};
    list_parts(tree, &parts);
    for (uint32_t changes = 1 + roll(d, 150); changes;) {
        const tn_value *from = parts.items[roll(d, parts.count)];
        const char *json = tn_format_json(game_host(g), from, 0, arena);
        if (strstr(json, ".^") || strstr(json, "thread")) continue; // These would not load elsewhere.
        *parts.items[roll(d, parts.count)] = *from;
        changes--;
    }
    free(parts.items);
    return tn_format_json(game_host(g), tree, 0, arena);
}

static void play_at_random(const char *knot, dice *d) {
    const tn_value *choices = tn_member(game_do(g, TALK_AT "%s", knot), "choices");
    for (uint32_t i = 0; i < 5 && choices->count; i++)
        choices = tn_member(game_do(g, "choose %u", 1 + roll(d, choices->count)), "choices");
    game_do(g, "end_talk");
}

START_TEST(a_mutated_story_is_refused_or_played) {
    static const char *const knots[] = {"glue",      "weave",     "menu",      "tunnels",  "threads",
                                        "functions", "sequences", "turns",     "numbers",  "lists",
                                        "tags",      "markup",    "externals", "shuffled", "seeded"};
    dice d = {(uint64_t)_i};
    tn_arena arena = {0};
    start_story_at(source_path(SAMPLER));
    const char *sound = game_read(g, "game/story.ink.json");
    for (uint32_t round = 0; round < 6; round++) {
        const char *mutant = mutate(sound, &d, round % 2, &arena);
        game_write_bytes(g, "game/story.ink.json", mutant, strlen(mutant));
        game_do(g, "reload");
        const bool refused = *game_problems(g);
        for (uint32_t i = 0; i < TN_COUNT(knots) && !refused; i++) play_at_random(knots[i], &d);
        if (*game_problems(g)) assert_contains(game_problems(g), "story.ink.json:1:");
    }
    game_write_bytes(g, "game/story.ink.json", sound, strlen(sound));
    game_do(g, "reload");
    assert_heard(TALK_AT "far", "Far away.");
    tn_arena_free(&arena);
}
END_TEST

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_its_place, 0, TN_COUNT(bad_files));
    tcase_add_loop_test(tests, a_story_that_goes_wrong_ends_with_a_problem, 0, TN_COUNT(bad_runs));
    tcase_add_test(tests, endless_empty_lines_do_not_keep_the_game_paused);
    tcase_add_test(tests, a_page_that_fails_changes_no_variable);
    tcase_add_test(tests, a_knot_that_is_not_there_is_named);
    tcase_add_loop_test(tests, a_damaged_bookmark_ends_with_a_problem, 0, 4);
    tcase_add_loop_test(tests, a_mutated_story_is_refused_or_played, 0, seeds(12));
}
