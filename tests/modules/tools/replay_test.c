// --record and --play.
#include <unistd.h>

#include "modules/save/busy_game.h"
#include "support/command.h"

static void start_with(game *g, const char *flag, const char *file) {
    game_start(g, "--saves %s %s %s", game_path(g, "saves"), flag, game_path(g, file));
}

static bool is_playing(game *g) { return game_host(g)->game->modes & TN_MODE_REPLAYING; }

static const char *play_to_end(game *g) {
    while (is_playing(g)) game_do(g, "step 1");
    return hash_of(g);
}

// Records round.replay, and returns the hash that it ends on.
static const char *record_round(game *g, dice d, uint32_t moves) {
    start_with(g, "--seed 77 --record", "round.replay");
    game_do(g, "save quick");
    while (moves--) busy_game_play(g, &d, true);
    const char *hash = hash_of(g);
    game_stop(g);
    return hash;
}

static outcome play(game *g, const char *file) {
    return run_shell(g, "", "tenon run game --headless --play %s", file);
}

START_TEST(any_round_replays_to_the_same_hash) {
    game *g = busy_game_create();
    const char *recorded = record_round(g, (dice){(uint64_t)_i}, 150);
    game_delete(g, "saves");
    start_with(g, "--play", "round.replay");
    game_do(g, "action fire true"); // Live actions count for nothing, whoever's they are.
    game_do(g, "action move [1,0] 1");
    ck_assert_str_eq(play_to_end(g), recorded);
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_int_ne(access(game_path(g, "saves"), F_OK), 0);
    game_free(g);
}

START_TEST(two_players_in_two_scenes_talk_load_and_restart) {
    static const char round[] =
        "restart\nscene demo:scenes/annex \"\" 1\naction move [1,0]\naction move [0,0.5] 1\n"
        "step 6\ntalk demo:dialogs/chat hero\nchoose 1\nchoose 2\nsave a\nstep 9\nload a\n"
        "step 6\nset hero transform rotation 30\n";
    game *g = busy_game_create();
    ck_assert_int_eq(run_shell(g, round, "tenon run game --headless --console --record r --saves s").status,
                     0);
    start_with(g, "--play", "r");
    play_to_end(g);
    ck_assert_double_eq_tol(game_vec2(g, "hero transform position").x, 20, 1e-9);
    ck_assert_str_eq(game_get(g, "hero transform rotation"), "30.0");
    ck_assert_str_eq(game_json(g, "value", "story_variable visits"), "2");
    assert_contains(game_json(g, "entities", "dump demo:scenes/annex"), "'position':[0.0,6.0]");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

START_TEST(a_headless_run_ends_with_its_recording_unless_told_otherwise) {
    game *g = busy_game_create();
    must_run(g, "tenon run game --headless --ticks %d --record r", _i * 25);
    must_run(g, "tenon run game --headless --play r --dump end.json");
    assert_contains(game_read(g, "end.json"), _i ? "\"tick\": 25," : "\"tick\": 0,");
    must_run(g, "tenon run game --headless --play r --ticks 40 --dump end.json");
    assert_contains(game_read(g, "end.json"), "\"tick\": 40,");
    assert_contains(run_shell(g, "step 30\nstep 30\n", "tenon run game --headless --play r --console").out,
                    "\"tick\":60");
    game_free(g);
}

START_TEST(outpost_replays) {
    static const char round[] = "spawn outpost:characters/zombie z\nstep 5\ntalk outpost:dialogs/mara mara "
                                "hero\nchoose 2\naction shoot [0,-1]\n"
                                "step 300\nsave a\naction move [0.3,1]\nstep 50\nload a\nstep 100\n";
    static const char run[] = "tenon run $SOURCE/samples/outpost --mods $SOURCE/mods --headless %s";
    game *g = game_create();
    ck_assert_int_eq(run_shell(g, round, run, "--console --record r --dump recorded.json").status, 0);
    const outcome played = run_shell(g, "", run, "--play r --dump played.json");
    ck_assert_msg(played.status == 0 && !strstr(played.log, "warning"), "%.1500s", played.log);
    must_run(g, "cmp recorded.json played.json && grep -q 'choose 2' r && grep -q zombie r");
    game_free(g);
}

START_TEST(a_recording_can_be_carried_on_in_its_own_file) {
    game *g = busy_game_create();
    record_round(g, (dice){1}, 40);
    const char *path = game_path(g, "round.replay");
    game_start(g, "--record %s --play %s", path, path);
    play_to_end(g);
    game_do(g, "action fire true");
    game_do(g, "step 5");
    const char *longer = hash_of(g);
    game_stop(g);
    start_with(g, "--play", "round.replay");
    ck_assert_str_eq(play_to_end(g), longer);
    game_free(g);
}

START_TEST(it_says_what_may_change_the_outcome) {
    game *g = busy_game_create();
    game_write(g, "mods/old/mod.json", "{'id': 'old', 'version': '1.0.0'}");
    game_write(g, "mods/both/mod.json", "{'id': 'both', 'version': '1.0.0'}");
    must_run(g, "tenon run game --headless --ticks 5 --record r && sed -i "
                "'1s/\"engine\":\"[^\"]*/\"engine\":\"0.0.1/' r");
    game_delete(g, "mods/old");
    game_write(g, "mods/both/mod.json", "{'id': 'both', 'version': '2.0.0'}");
    game_write(g, "mods/new/mod.json", "{'id': 'new', 'version': '0.3.0'}");
    const outcome played = play(g, "r");
    ck_assert_int_eq(played.status, 0);
    assert_contains(played.log, "warning: this may play out differently: Tenon was 0.0.1 and is ");
    assert_contains(played.log,
                    "both was 1.0.0 and is 2.0.0, new was absent and is 0.3.0, old was 1.0.0 and is absent");
    ck_assert_ptr_null(strstr(played.log, "played out"));
    game_free(g);
}

START_TEST(it_says_when_an_edit_has_changed_the_outcome) {
    game *g = busy_game_create();
    start_with(g, "--record", "r");
    game_do(g, "reload");
    game_do(g, "spawn demo:props/spark one");
    game_do(g, "step 2");
    ck_assert_ptr_null(strstr(game_read(g, "r"), "reloaded"));
    game_delete(g, "game/props/spark.json");
    game_do(g, "reload");
    game_stop(g);
    const outcome played = play(g, "r");
    ck_assert_int_eq(played.status, 0);
    assert_contains(played.log, "the packages changed while it was recorded");
    assert_contains(played.log, "demo:props/spark");
    assert_contains(played.log, "this played out differently");
    game_free(g);
}

START_TEST(a_recording_cut_anywhere_plays_as_far_as_it_goes) {
    dice d = {(uint64_t)_i};
    game *g = busy_game_create();
    record_round(g, d, 40);
    const char *whole = game_read(g, "round.replay");
    const size_t start = (size_t)(strchr(strchr(whole, '\n') + 1, '\n') - whole);
    game_write_bytes(g, "cut", whole, start + roll(&d, (uint32_t)(strlen(whole) - start - 1)));
    start_with(g, "--play", "cut");
    play_to_end(g);
    assert_contains(game_problems(g), "cut short");
    game_free(g);
}

START_TEST(a_crash_loses_at_most_ten_ticks) {
    game *g = busy_game_create();
    start_with(g, "--record", "r");
    game_do(g, "step 59");
    must_run(g, "tenon run game --headless --play r --dump end.json");
    assert_contains(game_read(g, "end.json"), "\"tick\": 50,");
    game_free(g);
}

// A `sed` script for a good recording, whose third line is its end, and what the result is refused with.
static const char *const damages[][2] = {
    {"d", "the recording ends before its snapshot"},
    {"1d", "bad:1:1: this is not a recording"},
    {"1s/:1,/:2,/", "has format 2 and needs a newer Tenon"},
    {"1s/:\"demo\"/:\"other\"/", "is of the game \"other\""},
    {"2d", "bad:2:1: a recording must begin with"},
    {"2s/\"scenes\"/\"s\"/", "bad:2:14: \"scenes\" is missing"},
    {"3i [1,", "bad:3:"},
    {"3i {}", "bad:3:1: a line must be an array"},
    {"3i [1, 64, {}]", "there is no player 64"},
    {"3i [1, 0, {\"fire\": \"yes\"}]", "the action \"fire\" needs"},
    {"3i [1, \"jump\"]", "must follow the step"},
    {"3i [1, \"request\", 4]", "the wrong kind of value"},
    {"3i [1, \"request\", \" save mine\"]", "may not request \"save\""},
    {"3i [1, \"request\", \"screenshot mine.png\"]", "may not request \"screenshot\""},
    {"3i [9223372036854775807, 0, {}]", "at most 1000000000 steps"},
    {"3i [9]", "bad:4:1: this line is out of order"},
    {"3a [9]", "nothing may follow"},
};

START_TEST(a_bad_recording_is_refused) {
    game *g = game_create();
    start_with(g, "--ticks 3 --record", "good");
    game_stop(g);
    must_run(g, "sed '%s' good > bad", damages[_i][0]);
    const outcome played = play(g, "bad");
    ck_assert_int_eq(played.status, 1);
    assert_contains(played.log, damages[_i][1]);
    game_free(g);
}

START_TEST(a_recording_survives_a_windows_editor) {
    game *g = busy_game_create();
    const char *recorded = record_round(g, (dice){2}, 30);
    must_run(g, "sed -i -e '1s/^/\\xef\\xbb\\xbf/' -e 's/$/\\r\\n\\r/' round.replay");
    start_with(g, "--play", "round.replay");
    ck_assert_str_eq(play_to_end(g), recorded);
    game_free(g);
}

START_TEST(a_failure_is_told_and_loses_no_old_recording) {
    game *g = game_create();
    game_write(g, "old", "precious");
    const char *const failures[][2] = {
        {"--record old --play absent", "absent: cannot be read"},
        {"--record game", "cannot record to game: Is a directory"},
        {"--record /dev/full", "cannot record to /dev/full: No space left"},
        {"--record a --record b", "only once"},
    };
    for (uint32_t i = 0; i < TN_COUNT(failures); i++) {
        const outcome run = run_shell(g, "", "tenon run game --headless --ticks 20 %s", failures[i][0]);
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.log, failures[i][1]);
    }
    ck_assert_str_eq(game_read(g, "old"), "precious");
    game_free(g);
}

START_TEST(it_says_when_collision_has_another_backend) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json", "{'entities': {'post': {'collider': {}}}}");
    start_with(g, "--record", "round.replay");
    game_do(g, "step 3");
    game_do(g, "use collision chipmunk");
    game_do(g, "step 3");
    start_with(g, "--use collision=grid --play", "round.replay");
    game_do(g, "step 3");
    ck_assert_str_eq(game_problems(g), "");
    play_to_end(g);
    assert_contains(game_problems(g), "recorded with the collision backend \"chipmunk\", not \"grid\"");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_round_replays_to_the_same_hash, 0, seeds(6));
    tcase_add_test(tests, two_players_in_two_scenes_talk_load_and_restart);
    tcase_add_loop_test(tests, a_headless_run_ends_with_its_recording_unless_told_otherwise, 0, 2);
    tcase_add_test(tests, outpost_replays);
    tcase_add_test(tests, it_says_when_collision_has_another_backend);
    tcase_add_test(tests, a_recording_can_be_carried_on_in_its_own_file);
    tcase_add_test(tests, it_says_what_may_change_the_outcome);
    tcase_add_test(tests, it_says_when_an_edit_has_changed_the_outcome);
    tcase_add_loop_test(tests, a_recording_cut_anywhere_plays_as_far_as_it_goes, 0, seeds(4));
    tcase_add_test(tests, a_crash_loses_at_most_ten_ticks);
    tcase_add_loop_test(tests, a_bad_recording_is_refused, 0, TN_COUNT(damages));
    tcase_add_test(tests, a_recording_survives_a_windows_editor);
    tcase_add_test(tests, a_failure_is_told_and_loses_no_old_recording);
}
