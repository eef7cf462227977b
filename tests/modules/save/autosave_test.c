// Saving in the background: it holds the game as it was asked for, and the game does not wait for the disk.
#include "busy_game.h"
#include "yard.h"

#include <fcntl.h>
#include <sys/file.h>

// Until it is closed, nothing can be written in saves/.
static int stall_the_disk(void) {
    const int folder = open(game_path(g, "saves"), O_RDONLY);
    ck_assert_int_eq(flock(folder, LOCK_EX), 0);
    return folder;
}

static const char *snapshot_in(game *busy, const char *path) {
    return strstr(game_read(busy, path), "\"snapshot\"");
}

START_TEST(it_holds_what_a_save_would_while_the_game_goes_on) {
    dice d = {(uint64_t)_i};
    game *busy = busy_game_create();
    busy_game_start(busy, "");
    for (uint32_t i = 0; i < 60; i++) busy_game_play(busy, &d, false);
    game_do(busy, "save direct");
    const char *hash = hash_of(busy);
    game_do(busy, "autosave");
    for (uint32_t i = 0; i < 30; i++) busy_game_play(busy, &d, false);
    game_do(busy, "load autosave");
    ck_assert_str_eq(hash_of(busy), hash);
    ck_assert(strcmp(snapshot_in(busy, "saves/autosave.json"), snapshot_in(busy, "saves/direct.json")) == 0);
    game_free(busy);
}

START_TEST(the_game_runs_while_the_disk_stalls) {
    yard_start(stores[_i], 10);
    save_mark("first", 0);
    const int disk = stall_the_disk();
    set_mark(1);
    game_do(g, "autosave first");
    set_mark(2);
    game_do(g, "autosave second");
    game_do(g, "autosave Second");
    game_do(g, "keep best 2");
    game_do(g, "step 10");
    game_frame(g);
    close(disk);

    while (access(game_path(g, _i ? "saves/second.sqlite" : "saves/second.json"), F_OK) != 0) game_frame(g);
    ck_assert_int_eq(load_mark("first"), 1);
    ck_assert_int_eq(load_mark("second"), 2);
    assert_contains(game_refuse(g, "load_previous second"), "has been saved only once");
}

START_TEST(a_load_comes_after_the_autosaves_that_wait) {
    yard_start("json", 0);
    save_mark("other", 0);
    const int disk = stall_the_disk();
    set_mark(1);
    for (uint32_t i = 0; i <= 16; i++) game_do(g, "autosave %u", i);
    assert_contains(game_refuse(g, "autosave more"), "16 others are waiting");
    close(disk);
    game_do(g, "load other");
    ck_assert_int_eq(load_mark("16"), 1);
}

START_TEST(a_reload_and_the_end_wait_for_it) {
    game_write(g, "game/components/load.json", "{'fields': {'label': {'type': 'string', 'default': 'old'}}}");
    write_mod("extra", "");
    game_write(g, "mods/extra/props/cart.json", "{'demo:load': {}}");
    yard_start("json", 300);
    game_do(g, "spawn extra:props/cart cart {'demo:load': {'label': 'hay'}}");
    game_do(g, "autosave before");
    game_delete(g, "mods/extra");
    game_do(g, "reload");
    game_do(g, "slots");
    game_do(g, "autosave dormant");
    game_stop(g);
    assert_contains(game_read(g, "saves/before.json"), "hay");
    assert_contains(game_read(g, "saves/dormant.json"), "hay");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, it_holds_what_a_save_would_while_the_game_goes_on, 0, seeds(3));
    tcase_add_loop_test(tests, the_game_runs_while_the_disk_stalls, 0, TN_COUNT(stores));
    tcase_add_test(tests, a_load_comes_after_the_autosaves_that_wait);
    tcase_add_test(tests, a_reload_and_the_end_wait_for_it);
}
