// Other people's stories: ink-proof's cases, and inkle's game The Intercept.
#include "playing.h"

enum { CASE_COUNT = 101, PLAY_THROUGHS = 5, MAX_INPUTS = 100 };

typedef struct script {
    uint32_t choices[MAX_INPUTS];
    uint32_t count;
    const char *transcript;
} script;

static const char *read_text(const char *folder, const char *file, tn_arena *arena) {
    FILE *in = fopen(tn_arena_format(arena, "%s/%s", folder, file), "rb");
    ck_assert_msg(in, "%s has no %s", folder, file);
    enum { MOST = 256 << 10 };
    char *text = tn_arena_alloc(arena, MOST);
    ck_assert_uint_lt(fread(text, 1, MOST, in), MOST);
    fclose(in);
    return text;
}

static script read_script(const char *folder, tn_arena *arena) {
    script s = {.transcript = read_text(folder, "transcript.txt", arena)};
    char *at = (char *)read_text(folder, "input.txt", arena);
    while (s.count < MAX_INPUTS && (s.choices[s.count] = (uint32_t)strtoul(at, &at, 10))) s.count++;
    return s;
}

// As ink's own player does: each line and its tags, then the numbered choices and a prompt.
static void print_reply(FILE *transcript, const tn_value *reply) {
    const tn_value *lines = tn_member(reply, "lines");
    for (uint32_t i = 0; i < lines->count; i++) {
        const tn_value *tags = &tn_member(reply, "tags")->items[i];
        fprintf(transcript, "%s\n", lines->items[i].string);
        for (uint32_t j = 0; j < tags->count; j++)
            fprintf(transcript, "%s%s", j ? ", " : "# tags: ", tags->items[j].string);
        if (tags->count) fputc('\n', transcript);
    }
    const tn_value *choices = tn_member(reply, "choices");
    for (uint32_t i = 0; i < choices->count; i++)
        fprintf(transcript, "\n%u: %s", i + 1, choices->items[i].string);
    if (choices->count) fputs("\n?> ", transcript);
}

// But for one final newline. Prints where they part.
static bool is_same_transcript(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    if ((!*a || strcmp(a, "\n") == 0) && (!*b || strcmp(b, "\n") == 0)) return true;
    fprintf(stderr, "played:   %.200s\nexpected: %.200s\n", a, b);
    return false;
}

static bool plays_as_written(const char *folder, tn_arena *arena) {
    const script s = read_script(folder, arena);
    const char *story = read_text(folder, "story.ink.json", arena);
    game_write_bytes(g, "game/story.ink.json", story, strlen(story));
    game_start(g, "");

    char *played;
    size_t size;
    FILE *transcript = open_memstream(&played, &size);
    const tn_value *reply = game_do(g, TALK);
    print_reply(transcript, reply);
    for (uint32_t i = 0; i < s.count && tn_member(reply, "choices")->count; i++)
        print_reply(transcript, reply = game_do(g, "choose %u", s.choices[i]));
    fclose(transcript);
    const bool right = is_same_transcript(played, s.transcript) && !*game_problems(g);
    if (!right) fprintf(stderr, "in %s\n%s", folder, game_problems(g));
    free(played);
    return right;
}

START_TEST(every_case_gives_its_transcript) {
    tn_arena arena = {0};
    const char *cases = tn_arena_format(&arena, "%s", corpus_path("ink/cases"));
    uint32_t count = 0;
    uint32_t right = 0;
    for (const char *at = read_text(cases, "index.json", &arena); (at = strstr(at, "\"id\":\"")); count++) {
        at += strlen("\"id\":\"");
        right += plays_as_written(tn_arena_format(&arena, "%s/%.4s", cases, at), &arena);
    }
    tn_arena_free(&arena);
    printf("# ink: %u of %u cases give their transcript\n", right, count);
    ck_assert_uint_eq(count, CASE_COUNT);
    ck_assert_uint_eq(right, count);
}
END_TEST

// Runs console lines in a process of its own, and returns the last reply.
static const tn_value *play_apart(const char *lines, FILE *transcript, tn_arena *arena) {
    const outcome run = run_shell(g, lines, "tenon run game --headless --console");
    ck_assert_msg(run.status == 0 && !strstr(run.log, "error"), "%.1000s", run.log);
    const tn_value *reply = NULL;
    for (const char *line = run.out; *line; line = strchr(line, '\n') + 1) {
        tn_error error;
        reply = tn_parse_json(game_host(g), line, strcspn(line, "\n"), (tn_place){0}, arena, &error);
        ck_assert_msg(reply && tn_member(reply, "ok")->boolean, "%.300s", line);
        if (tn_member(reply, "lines")) print_reply(transcript, reply);
    }
    return reply;
}

static const char *choose_lines(const script *s, uint32_t first, uint32_t end, tn_arena *arena) {
    const char *lines = "";
    for (uint32_t i = first; i < end; i++)
        lines = tn_arena_format(arena, "%schoose %u\n", lines, s->choices[i]);
    return lines;
}

START_TEST(the_intercept_plays_to_its_end_across_a_save) {
    tn_arena arena = {0};
    const script s =
        read_script(corpus_path(tn_arena_format(&arena, "ink/the-intercept/play-%d", _i + 1)), &arena);
    start_story_at(corpus_path("ink/the-intercept/story.ink.json"));

    char *played;
    size_t size;
    FILE *transcript = open_memstream(&played, &size);
    const uint32_t saved_at = s.count * (uint32_t)(_i + 1) / (PLAY_THROUGHS + 1);
    play_apart(tn_arena_format(&arena, TALK "\n%ssave midway\n", choose_lines(&s, 0, saved_at, &arena)),
               transcript, &arena);
    const tn_value *last = play_apart(
        tn_arena_format(&arena, "load midway\n%shash\n", choose_lines(&s, saved_at, s.count, &arena)),
        transcript, &arena);
    fclose(transcript);
    ck_assert(is_same_transcript(played, s.transcript));

    // The same game, played with no break, ends in the same state.
    game_do(g, TALK);
    for (uint32_t i = 0; i < s.count; i++) game_do(g, "choose %u", s.choices[i]);
    ck_assert_str_eq(game_json(g, "open", "talking"), "false");
    ck_assert_str_eq(tn_member(game_do(g, "hash"), "hash")->string, tn_member(last, "hash")->string);
    assert_no_problems();
    free(played);
    tn_arena_free(&arena);
}
END_TEST

START_TEST(the_backend_conforms_on_the_intercept) {
    start_story_at(corpus_path("ink/the-intercept/story.ink.json"));
    ck_assert_str_eq(game_json(g, "broken", "conform dialog"), "{}");
}
END_TEST

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, the_backend_conforms_on_the_intercept);
    tcase_add_test(tests, every_case_gives_its_transcript);
    tcase_add_loop_test(tests, the_intercept_plays_to_its_end_across_a_save, 0, PLAY_THROUGHS);
}
