// The ink language, a knot of sampler.ink at a time.
#include "playing.h"

// What is heard at the start, and after each choice.
static const struct {
    const char *knot, *choices, *heard[4];
} plays[] = {
    {"", "", {"From the top.|* Threads|* Tunnels|* Functions|* Lists|* Markup|* Externals|* Dice"}},
    {"glue", "", {"One and two and three.|4 coins."}},
    {"glue.half", "", {"and two and three.|4 coins."}},
    {"weave", "11", {"Well?|* \"Yes.\"|* No.", "\"Yes,\" I say.|* Why|* How?", "Because.|Inside.|Gathered."}},
    {"weave", "2", {"Well?|* \"Yes.\"|* No.", "No.|Gathered after no."}},
    {"menu", "211", {"* Apple|* Pear|* Wait", "Pear|* Apple|* Wait", "Apple|* Wait", "Wait|* Wait"}},
    {"tunnels", "11", {"The well is deep.|* Leave", "The well is dry.|* Leave", "Far away."}},
    {"threads", "2", {"Tom is here.|Una is here.|2 so far.|* Ask Tom|* Ask Una|* Go", "Ask Una|Una shrugs."}},
    {"threads", "3", {"Tom is here.|Una is here.|2 so far.|* Ask Tom|* Ask Una|* Go", "Go|I go, calm."}},
    {"functions", "", {"Raising.|Again.|Raising.|Again.|3 5 3628800 [Hello]|First|Second and on."}},
    {"sequences", "", {"a x once|b y|c x|c y"}},
    {"turns", "11", {"-1|* On", "0|* On", "1 3 1|Far away."}},
    {"numbers", "", {"3 -3 1 2.3333333 0.3 3 1024 1.5|-2 2 -1 0.25 0.5 3 2 true false"}},
    {"strings", "", {"Ada has 3!1.5 true true true true"}},
    {"lists",
     "1",
     {"red, small, blue / 3 red blue 5 large|true false red / green, large / green|"
      "true true green, small, blue|* On",
      "() small, large"}},
    {"gaps", "", {"Before.||After."}},
};

START_TEST(a_knot_plays_as_ink_says) {
    start_story_at(source_path(SAMPLER));
    ck_assert_str_eq(hear("%s%s", *plays[_i].knot ? TALK_AT : TALK, plays[_i].knot), plays[_i].heard[0]);
    for (uint32_t i = 0; plays[_i].choices[i]; i++) {
        game_do(g, "save here");
        game_start(g, "");
        game_do(g, "load here");
        ck_assert_str_eq(hear("choose %c", plays[_i].choices[i]), plays[_i].heard[i + 1]);
    }
    assert_no_problems();
}
END_TEST

START_TEST(lines_and_choices_have_tags) {
    start_story_at(source_path(SAMPLER));
    ck_assert_str_eq(game_json(g, "tags", TALK_AT "tags"), "[['first','speaker: Ada','mood: rich']]");
    ck_assert_str_eq(game_json(g, "speaker", "talk_page"), "'Ada'");
    ck_assert_str_eq(game_json(g, "choices", "talk_page"), "['Take it']");
    ck_assert_str_eq(game_json(g, "choice_tags", "talk_page"), "[['shared','hint']]");
    ck_assert_str_eq(game_json(g, "tags", "choose 1"), "[['shared','after']]");
}
END_TEST

START_TEST(tags_from_an_older_compiler_are_read) {
    game_write(g, "game/story.ink.json",
               "{'inkVersion': 19, 'root': ['^Hi', {'#': 'old'}, '\\n', 'end', null]}");
    game_start(g, "");
    ck_assert_str_eq(game_json(g, "tags", TALK), "[['old']]");
}
END_TEST

START_TEST(glue_reaches_past_a_tag) {
    write_story("'^a ', '<>', '#', '^t', '/#', '\\n', '^b', '\\n', '^c', '\\n', 'end'", "null");
    game_start(g, "");
    assert_heard(TALK, "a b|c");
}
END_TEST

START_TEST(a_shuffle_deals_every_part_once_in_each_round) {
    enum { PARTS = 4, ROUNDS = 6 };
    start_story_at(source_path(SAMPLER));
    game_start(g, "--seed %d", _i);
    char rounds[ROUNDS][PARTS + 1] = {0};
    bool varies = false;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < PARTS; i++) rounds[round][i] = *hear(TALK_AT "shuffled");
        ck_assert_msg(strspn("abcd", rounds[round]) == PARTS, "%s", rounds[round]);
        varies |= strcmp(rounds[round], rounds[0]) != 0;
    }
    ck_assert(varies);
}
END_TEST

// Were the lot drawn once while looking ahead and again afterwards, heads would come a quarter of the time.
START_TEST(looking_ahead_leaves_the_odds_alone) {
    start_story_at(source_path(SAMPLER));
    uint32_t heads = 0;
    for (uint32_t i = 0; i < 600; i++) heads += strstr(hear(TALK_AT "dice"), "Heads") != NULL;
    ck_assert_msg(heads > 250 && heads < 350, "%u heads in 600", heads);
}
END_TEST

static uint64_t toss_coins(int seed) {
    game_start(g, "--seed %d", seed);
    uint64_t tosses = 0;
    for (uint32_t i = 0; i < 32; i++) tosses = tosses * 2 + (strstr(hear(TALK_AT "dice"), "Heads") != NULL);
    return tosses;
}

START_TEST(chance_follows_the_games_seed_or_the_storys) {
    start_story_at(source_path(SAMPLER));
    const uint64_t first = toss_coins(1);
    char *seeded = tn_duplicate(hear(TALK_AT "seeded"));
    ck_assert_uint_eq(toss_coins(1), first);
    ck_assert_uint_ne(toss_coins(2), first);
    assert_heard(TALK_AT "seeded", seeded);
    free(seeded);
}
END_TEST

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_knot_plays_as_ink_says, 0, TN_COUNT(plays));
    tcase_add_test(tests, lines_and_choices_have_tags);
    tcase_add_test(tests, tags_from_an_older_compiler_are_read);
    tcase_add_test(tests, glue_reaches_past_a_tag);
    tcase_add_loop_test(tests, a_shuffle_deals_every_part_once_in_each_round, 0, seeds(3));
    tcase_add_test(tests, looking_ahead_leaves_the_odds_alone);
    tcase_add_test(tests, chance_follows_the_games_seed_or_the_storys);
}
