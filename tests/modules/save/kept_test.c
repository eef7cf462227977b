// Data outside the slots: it outlives runs, loads and swaps, and recordings neither need it nor change it.
#include "yard.h"

// Each run counts itself in its third tick, and shows the count as its mark.
static const char counter[] =
    "return { tick = function(self)\n"
    "    self.state.ticks = (self.state.ticks or 0) + 1\n"
    "    if self.state.ticks ~= 3 then return end\n"
    "    local record = tenon.kept('record') or { runs = 0, big = (1 << 53) + 1, tenth = 0.1 }\n"
    "    assert(record.big == (1 << 53) + 1 and record.tenth == 0.1)\n"
    "    record.runs = record.runs + 1\n"
    "    tenon.keep('record', record)\n"
    "    self.transform.position.x = tenon.kept('record').runs\n"
    "end }\n";

static int64_t count_a_run(const char *flags, const char *more) {
    game_write(g, "game/scripts/count.lua", "%s", counter);
    write_entities("'post': {'transform': {}, 'script': {'file': 'scripts/count.lua'}}");
    game_start(g, "--saves %s %s %s", game_path(g, "saves"), flags, more);
    game_do(g, "step 5");
    assert_no_problems();
    return mark_now();
}

START_TEST(it_lasts_from_run_to_run_in_either_store) {
    ck_assert_int_eq(count_a_run("--use", "save=json"), 1);
    ck_assert_int_eq(count_a_run("--use", "save=sqlite"), 2);
    ck_assert_int_eq(count_a_run("--use", "save=json"), 3);
    ck_assert_int_eq(count_a_run("--use", "save=json"), 4);
    ck_assert_str_eq(game_json(g, "slots", "slots"), "[]");
}

START_TEST(a_recording_plays_the_same_and_keeps_nothing) {
    for (int i = 0; i < _i; i++) count_a_run("", "");
    ck_assert_int_eq(count_a_run("--record", game_path(g, "run.replay")), _i + 1);
    const char *hash = hash_now();
    ck_assert_int_eq(count_a_run("", ""), _i + 2);

    ck_assert_int_eq(count_a_run("--play", game_path(g, "run.replay")), _i + 1);
    ck_assert_str_eq(hash_now(), hash);
    game_do(g, "step 200");
    ck_assert_int_eq(tn_member(tn_member(game_do(g, "kept record"), "value"), "runs")->integer, _i + 2);
    ck_assert_int_eq(count_a_run("", ""), _i + 3);
}

START_TEST(a_load_leaves_it_alone) {
    yard_start("json", 0);
    game_do(g, "keep best 1");
    game_do(g, "save one");
    game_do(g, "keep best 2");
    game_do(g, "load one");
    ck_assert_str_eq(game_json(g, "value", "kept demo:best"), "2");
    game_do(g, "keep best");
    yard_start("json", 0);
    ck_assert_str_eq(game_json(g, "value", "kept best"), "null");
}

START_TEST(each_package_has_its_own_keys) {
    write_mod("extra", "");
    game_write(g, "mods/extra/scripts/own.lua",
               "return { start = function() tenon.keep('best', 'mod') end }");
    game_write(g, "mods/extra/props/own.json", "{'script': {'file': 'scripts/own.lua'}}");
    yard_start("json", 0);
    game_do(g, "keep best 'game'");
    game_do(g, "spawn extra:props/own own");
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "value", "kept best"), "'game'");
    ck_assert_str_eq(game_json(g, "value", "kept extra:best"), "'mod'");
}

START_TEST(it_reaches_the_disk_before_the_game_ends) {
    yard_start("json", 0);
    game_do(g, "keep best 7");
    game_do(g, "step 1");
    tn_await_task(game_host(g));
    assert_contains(game_read(g, "saves/+kept.json"), "\"demo:best\": 7");
}

START_TEST(it_is_limited) {
    yard_start("json", 0);
    game_do(g, "keep a '%200000s'", "");
    assert_contains(game_refuse(g, "keep b '%100000s'", ""), "may come to 256 KB");
    assert_contains(game_refuse(g, "keep %0200d 1", 0), "a key has at most 200 bytes");
    game_do(g, "keep a 1");
    game_do(g, "keep b '%100000s'", "");
    assert_contains(game_refuse(g, "recall {}"), "only a recording");
}

START_TEST(a_damaged_file_gives_way_to_the_previous_and_is_set_aside) {
    count_a_run("", "");
    count_a_run("", "");
    game_stop(g);
    game_write(g, "saves/+kept.json", "{'kept': 1, 'game': 'demo', 'values': 4}");
    ck_assert_int_eq(count_a_run("", ""), 2);
    game_stop(g);
    ck_assert_str_eq(saved_files(), "+kept.damaged.json +kept.json +kept.previous.json");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_test(tests, it_lasts_from_run_to_run_in_either_store);
    tcase_add_loop_test(tests, a_recording_plays_the_same_and_keeps_nothing, 0, 2);
    tcase_add_test(tests, a_load_leaves_it_alone);
    tcase_add_test(tests, each_package_has_its_own_keys);
    tcase_add_test(tests, it_reaches_the_disk_before_the_game_ends);
    tcase_add_test(tests, it_is_limited);
    tcase_add_test(tests, a_damaged_file_gives_way_to_the_previous_and_is_set_aside);
}
