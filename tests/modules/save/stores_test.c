// Both stores: their rules, swapping them, what a menu sees of them, and the copies that they keep.
#include "yard.h"

#include <dirent.h>
#include <locale.h>
#include <sqlite3.h>
#include <tenon/save.h>
#include <time.h>

START_TEST(each_store_conforms) {
    yard_start(stores[_i], 3);
    ck_assert_str_eq(game_json(g, "broken", "conform save"), "{}");
}

static const char *const faults[][2] = {
    {"none", "the ending is the backend's name"},
    {"floats", "numbers come back exactly"},
    {"empty text", "text stays text"},
    {"order", "any tree comes back in order"},
    {"long lists", "a long, large and deep document comes back"},
    {"head", "the first members can be read alone"},
    {"places", "values know their file"},
    {"missing", "no file is TN_ERROR_MISSING"},
    {"damage", "a damaged file is refused"},
    {"silence", "a failed write is reported"},
    {"litter", "one file holds it all, under any name"},
    {"threads", "another thread may write"},
};

START_TEST(each_rule_can_be_broken) {
    setenv("TENON_FAULT", faults[_i][0], true);
    setenv("TMPDIR", game_path(g, ""), true); // For the litter.
    yard_start("faulty", 0);
    const tn_value *broken = tn_member(game_do(g, "conform save"), "broken");
    ck_assert_ptr_nonnull(tn_member(broken, faults[_i][1]));
    if (_i == 0) ck_assert_uint_eq(broken->count, 1);
}

static const char *slot_field(uint32_t index, const char *field) {
    return tn_member(&tn_member(game_do(g, "slots"), "slots")->items[index], field)->string;
}

START_TEST(the_other_stores_slots_are_there_and_the_newer_wins) {
    const char *other = stores[1 - _i];
    yard_start(stores[_i], 3);
    save_mark("old", 1);
    save_mark("shared", 2);
    game_do(g, "use save %s", other);
    ck_assert_int_eq(load_mark("old"), 1);
    save_mark("shared", 3);
    ck_assert_str_eq(slot_field(0, "store"), other);
    ck_assert_str_eq(slot_field(1, "store"), stores[_i]);

    yard_start(stores[_i], 0);
    ck_assert_int_eq(load_mark("shared"), 3);
    game_do(g, "load_previous shared");
    ck_assert_int_eq(mark_now(), 2);
    save_mark("shared", 4);
    ck_assert_str_eq(slot_field(0, "store"), stores[_i]);
    game_do(g, "use save %s", other);
    must_run(g, "touch saves/shared.%s", other); // As copying the folder might.
    ck_assert_int_eq(load_mark("shared"), 4);

    game_do(g, "delete_slot SHARED");
    game_do(g, "delete_slot old");
    ck_assert_str_eq(saved_files(), "");
    assert_contains(game_refuse(g, "delete_slot old"), "there is no save \"old\"");
}

START_TEST(a_save_is_the_newest_though_the_clock_is_put_back) {
    yard_start("json", 0);
    save_mark("one", 1);
    must_run(g, "sed -i 's/\"time\": [0-9]*/\"time\": 4000000000000000/' saves/one.json &&"
                " touch -d @4000000000 saves/one.json");
    game_do(g, "use save sqlite");
    save_mark("one", 2);
    ck_assert_int_eq(load_mark("one"), 2);
}

START_TEST(only_what_is_needed_is_loaded) {
    yard_start("json", 0);
    save_mark("one", 1);
    game_write(g, "saves/notes.txt", "mine");
    ck_assert_uint_eq(tn_member(game_do(g, "slots"), "slots")->count, 1);
    assert_contains(game_refuse(g, "slot_thumbnail one %s", game_path(g, "one.png")), "has no thumbnail");
    ck_assert(!game_has_loaded(g, "save-sqlite") && !game_has_loaded(g, "render") &&
              !game_has_loaded(g, "png"));
}

static uint32_t count_entries(const char *folder) {
    uint32_t count = 0;
    DIR *listing = opendir(folder);
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

START_TEST(swaps_during_autosaves_lose_nothing_and_leave_nothing_open) {
    yard_start("json", 100);
    save_mark("autosave", 0);
    const uint32_t descriptors = count_entries("/proc/self/fd");
    const uint32_t threads = count_entries("/proc/self/task");
    for (int64_t i = 1; i <= seeds(20); i++) {
        set_mark(i);
        game_do(g, "autosave");
        game_do(g, "use save %s", stores[i % 2]);
        ck_assert_int_eq(load_mark("autosave"), i);
    }
    ck_assert_uint_eq(count_entries("/proc/self/fd"), descriptors);
    ck_assert_uint_eq(count_entries("/proc/self/task"), threads);
}

START_TEST(a_menu_sees_names_times_mods_and_pictures) {
    write_mod("extra", "");
    game_set_window(g, 640, 360);
    game_write(g, "game/scenes/main.json", "{'background': '#204060', 'entities': {'eye': {'camera': {}}}}");
    game_start(g, "--use save=%s", stores[_i]);
    const tn_saves saves = {game_connect(g, TN_SAVE_ID, sizeof(tn_save_api))};
    const time_t before = time(NULL);
    game_do(g, "save Zebra Crossing");
    const uint64_t revision = tn_saves_revision(saves);
    game_do(g, "step 7");
    game_do(g, "autosave");

    tn_arena arena = {0};
    uint32_t count;
    const tn_save_slot *slots = tn_saves_list(saves, &arena, &count);
    ck_assert_uint_gt(tn_saves_revision(saves), revision);
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(slots[0].name, "Autosave");
    ck_assert_str_eq(slots[1].name, "Zebra Crossing");
    ck_assert(slots[0].ticks == 7 && slots[1].ticks == 0 && !slots[0].problem);
    ck_assert(slots[0].time >= before && slots[0].time <= time(NULL) + 1);
    ck_assert_uint_eq(slots[0].mods.count, 1);
    ck_assert_str_eq(slots[0].mods.items[0].id, "extra");
    ck_assert_str_eq(slots[0].mods.items[0].version, "1.0.0");

    tn_bitmap picture;
    ck_assert(tn_saves_thumbnail(saves, "autosave", &arena, &picture, &(tn_error){0}));
    ck_assert(picture.width == 192 && picture.height == 108);
    ck_assert_mem_eq(&picture.pixels[192 * 108 - 1], (&(tn_color){0x20, 0x40, 0x60, 0xff}), sizeof(tn_color));
    tn_arena_free(&arena);
}

START_TEST(the_previous_good_copy_stands_in_and_is_kept) {
    const char *store = stores[_i % 2];
    yard_start(store, 200);
    save_mark("one", 1);
    assert_contains(game_refuse(g, "load_previous one"), "has been saved only once");
    save_mark("one", 2);
    must_run(g, "truncate -s -5000 saves/one.%s", store);
    yard_start(store, 0);
    if (_i / 2) ck_assert_int_eq(load_mark("one"), 1); // Or else the damage has gone unseen.
    save_mark("one", 3);
    ck_assert_int_eq(load_mark("one"), 3);
    game_do(g, "load_previous one");
    ck_assert_int_eq(mark_now(), 1);
    must_run(g, "test -s saves/one.damaged.%s", store);

    must_run(g, "echo > saves/one.%s", store);
    const outcome run = run_shell(g, "load one\n", "tenon run game --headless --console --saves saves");
    assert_contains(run.log, "warning: saves/one.");
    assert_contains(run.log, "Loaded an earlier copy of \"one\"");
    must_run(g, "rm saves/one.previous.%s", store);
    assert_contains(slot_field(0, "problem"), "saves/one.");
    game_do(g, "delete_slot one");
    ck_assert_str_eq(saved_files(), "");
}

START_TEST(a_file_that_the_player_puts_back_or_renames_is_believed) {
    yard_start("json", 0);
    save_mark("Old", 1);
    save_mark("one", 2);
    save_mark("one", 3);
    must_run(g, "mv saves/old.json saves/one.json");
    ck_assert_int_eq(load_mark("one"), 1);
    ck_assert_str_eq(slot_field(0, "name"), "one");
}

START_TEST(members_may_come_in_any_order) {
    yard_start("json", 0);
    save_mark("one", 1);
    must_run(g, "sed -i '/^  \"thumbnail\"/d; 1a\\  \"thumbnail\": null,' saves/one.json");
    assert_contains(game_read(g, "saves/one.json"), "{\n  \"thumbnail\"");
    ck_assert_int_eq(load_mark("one"), 1);
}

static const char *const tamperings[][2] = {
    {"PRAGMA user_version = 2", "has format 2 and needs a newer Tenon"},
    {"UPDATE parts SET json = '2' WHERE key = 'save'", "one.sqlite:2:1: this save has format 2"},
    {"UPDATE parts SET json = '{' WHERE key = 'game'", "one.sqlite:3:1: this bracket is never closed"},
    {"UPDATE parts SET key = NULL WHERE key = 'game'", "one.sqlite:3: this row does not fit"},
    {"UPDATE parts SET parent = id WHERE key = 'scenes'", "this row does not fit"},
    {"DELETE FROM parts", "there is nothing here"},
    {"DROP TABLE parts; CREATE VIEW parts AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM "
     "n)"
     " SELECT id, 0 AS parent, NULL AS key, '{}' AS json FROM n",
     "this is not a save"},
};

static void run_sql(const char *sql) {
    sqlite3 *database;
    sqlite3_open(game_path(g, "saves/one.sqlite"), &database);
    ck_assert_msg(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}

START_TEST(a_spoilt_database_is_refused_with_its_row) {
    yard_start("sqlite", 0);
    save_mark("one", 1);
    run_sql(tamperings[_i][0]);
    set_mark(2);
    assert_contains(game_refuse(g, "load one"), tamperings[_i][1]);
    ck_assert_int_eq(mark_now(), 2);
}

START_TEST(a_database_has_a_row_for_each_entity) {
    yard_start("sqlite", 3);
    save_mark("one", 1);
    run_sql("UPDATE parts SET json = json_set(json, '$.changed.transform.position[0]', 8)"
            " WHERE id = (SELECT id FROM entities WHERE json ->> 'name' = 'demo:post')");
    ck_assert_int_eq(load_mark("one"), 8);
}

START_TEST(a_decimal_comma_changes_neither_bytes_nor_values) {
    static const char positions[] = "tr -d '\\0' < saves/%s.%s | grep -ao 'position.*'";
    yard_start(stores[_i], 0);
    game_do(g, "set post transform position [1.5,2.5e-30]");
    const char *hash = hash_now();
    game_do(g, "save plain");

    must_run(g, "mkdir locales && localedef -i de_DE -f ISO-8859-1 locales/de_DE");
    setenv("LOCPATH", game_path(g, "locales"), true);
    setenv("LC_ALL", "de_DE", true);
    setlocale(LC_ALL, "");
    unsetenv("LC_ALL");
    ck_assert_str_eq(localeconv()->decimal_point, ",");

    game_do(g, "save comma");
    game_do(g, "autosave");
    for (const char *const *slot = (const char *const[]){"plain", "comma", "autosave", NULL}; *slot; slot++) {
        load_mark(*slot);
        ck_assert_str_eq(hash_now(), hash);
        assert_contains(must_run(g, positions, *slot, stores[_i]), _i ? "[1.5,2.5e-30]" : "[1.5, 2.5e-30]");
    }
    setlocale(LC_ALL, "C");
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, each_store_conforms, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, each_rule_can_be_broken, 0, TN_COUNT(faults));
    tcase_add_loop_test(tests, the_other_stores_slots_are_there_and_the_newer_wins, 0, TN_COUNT(stores));
    tcase_add_test(tests, a_save_is_the_newest_though_the_clock_is_put_back);
    tcase_add_test(tests, only_what_is_needed_is_loaded);
    tcase_add_test(tests, swaps_during_autosaves_lose_nothing_and_leave_nothing_open);
    tcase_add_loop_test(tests, a_menu_sees_names_times_mods_and_pictures, 0, TN_COUNT(stores));
    tcase_add_loop_test(tests, the_previous_good_copy_stands_in_and_is_kept, 0, 2 * TN_COUNT(stores));
    tcase_add_test(tests, a_file_that_the_player_puts_back_or_renames_is_believed);
    tcase_add_test(tests, members_may_come_in_any_order);
    tcase_add_loop_test(tests, a_spoilt_database_is_refused_with_its_row, 0, TN_COUNT(tamperings));
    tcase_add_test(tests, a_database_has_a_row_for_each_entity);
    tcase_add_loop_test(tests, a_decimal_comma_changes_neither_bytes_nor_values, 0, TN_COUNT(stores));
}
