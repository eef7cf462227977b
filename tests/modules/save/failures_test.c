// Kills and full disks, in both stores: the old save or the new always loads.
#include "busy_game.h"
#include "yard.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

enum { CRATES = 200 };

// Saves ever higher marks, by turns at once and in the background, and tells of each that is on the disk.
static _Noreturn void save_until_killed(volatile int64_t *finished) {
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    for (int64_t mark = *finished + 1;; mark++) {
        set_mark(mark);
        game_do(g, "%s target", mark % 2 ? "save" : "autosave");
        tn_await_task(game_host(g));
        *finished = mark;
    }
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// At any point of the two saves that follow its first, however long they take on this machine.
static void kill_a_saver(volatile int64_t *finished, dice *d) {
    const int64_t before = *finished;
    const double began = seconds_now();
    const pid_t saver = fork();
    ck_assert_int_ge(saver, 0);
    if (saver == 0) save_until_killed(finished);
    int status;
    while (*finished == before) {
        ck_assert_int_eq(waitpid(saver, &status, WNOHANG), 0);
        usleep(100);
    }
    usleep((useconds_t)(roll_between(d, 0, 2e6) * (seconds_now() - began)));
    kill(saver, SIGKILL);
    waitpid(saver, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

START_TEST(a_kill_during_a_save_leaves_the_old_one_or_the_new) {
    dice d = {(uint64_t)_i};
    yard_start(stores[_i], CRATES);
    save_mark("target", 0);
    const char *whole = hash_now();
    volatile int64_t *finished =
        mmap(NULL, sizeof *finished, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int kills = 0;
    int drafts = 0;
    for (; kills < seeds(20) || drafts == 0; kills++) {
        kill_a_saver(finished, &d);
        drafts += access(game_path(g, "saves/.draft"), F_OK) == 0;
        const int64_t mark = load_mark("target");
        ck_assert(mark == *finished || mark == *finished + 1);
        *finished = mark;
        set_mark(0);
        ck_assert_str_eq(hash_now(), whole);
    }
    fprintf(stderr, "%s: %d kills, %d of them with a draft on the disk\n", stores[_i], kills, drafts);
    save_mark("target", 0);
    ck_assert_str_eq(saved_files(),
                     _i ? "target.previous.sqlite target.sqlite" : "target.json target.previous.json");
}

START_TEST(a_kill_between_the_renames_leaves_the_old_one) {
    yard_start(stores[_i], 0);
    save_mark("one", 1);
    must_run(g, "cd saves && cp one.* .draft && mv one.* one.previous.%s", stores[_i]);
    ck_assert_int_eq(load_mark("one"), 1);
    save_mark("one", 2);
    game_do(g, "load_previous one");
    ck_assert_int_eq(mark_now(), 1);
}

// A child has the small disk, since Check's own files must go on growing.
static void save_with_room_for(rlim_t bytes) {
    if (fork() == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        tn_error error;
        const bool refused = !busy_game_try(g, "save", "one", &error);
        _exit(refused && error.code == TN_ERROR_SYSTEM && strstr(error.message, "\"one\" was not saved") ? 0
                                                                                                         : 1);
    }
    int status;
    wait(&status);
    ck_assert_msg(status == 0, "with room for %ld bytes", (long)bytes);
}

START_TEST(a_disk_that_fills_at_any_byte_leaves_both_old_copies) {
    dice d = {(uint64_t)_i};
    yard_start(stores[_i], CRATES);
    save_mark("one", 1);
    save_mark("one", 2);
    const char *before = must_run(g, "cksum saves/*");
    struct stat status;
    ck_assert_int_eq(stat(game_path(g, _i ? "saves/one.sqlite" : "saves/one.json"), &status), 0);
    set_mark(3);
    save_with_room_for(0);
    save_with_room_for((rlim_t)status.st_size - 1);
    for (int i = 0; i < seeds(10); i++) save_with_room_for(roll(&d, (uint32_t)status.st_size));
    ck_assert_str_eq(must_run(g, "cksum saves/*"), before);
    ck_assert_ptr_null(strstr(saved_files(), ".draft"));
    ck_assert_int_eq(load_mark("one"), 2);
}

START_TEST(the_player_is_told_of_a_failure_in_the_background) {
    yard_start(stores[_i], 0);
    save_mark("autosave", 1);
    const outcome run =
        run_shell(g, "autosave\nkeep best 3\nstep 1\nslots\n",
                  "(trap '' XFSZ; ulimit -f 0; tenon run game --headless --console --saves saves"
                  " --use save=%s) 2>&1 | cat",
                  stores[_i]);
    assert_contains(run.out, "\"Autosave\" was not saved: File too large");
    assert_contains(run.out, "between runs was not saved: File too large");
    ck_assert_int_eq(load_mark("autosave"), 1);
}

START_TEST(a_folder_that_cannot_be_made_is_named) {
    yard_start(stores[_i], 0);
    game_write(g, "saves", "in the way");
    assert_contains(game_refuse(g, "save one"), "/saves: Not a directory");
}

START_TEST(slots_are_limited) {
    yard_start("json", 0);
    save_mark("1", 1);
    must_run(g, "cd saves && seq -f %%g.json 2 500 | xargs touch");
    assert_contains(game_refuse(g, "save another"), "there are 500 slots already");
    save_mark("1", 2);
    game_do(g, "delete_slot 500");
    save_mark("another", 3);
}

START_TEST(a_script_cannot_stall_the_game_with_saves) {
    game_write(g, "game/scripts/flood.lua",
               "return { start = function() for i = 1, 5000 do tenon.save('s' .. i) end end }");
    write_entities("'flood': {'script': {'file': 'scripts/flood.lua'}}");
    game_start(g, "");
    game_do(g, "step 1");
    ck_assert_uint_eq(tn_member(game_do(g, "slots"), "slots")->count, 32);
    assert_contains(game_problems(g), "\"save\" is dropped: 32 requests are waiting");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_kill_during_a_save_leaves_the_old_one_or_the_new, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, a_kill_between_the_renames_leaves_the_old_one, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, a_disk_that_fills_at_any_byte_leaves_both_old_copies, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, the_player_is_told_of_a_failure_in_the_background, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, a_folder_that_cannot_be_made_is_named, 0, TN_COUNT(stores));
    tcase_add_test(tests, slots_are_limited);
    tcase_add_test(tests, a_script_cannot_stall_the_game_with_saves);
}
