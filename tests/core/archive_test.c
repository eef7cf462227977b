// Folders and zips, as people really make them.
#include <zip.h>

#include "support/fixture.h"

#define MANIFEST "{\"id\": \"m\", \"version\": \"1.0.0\"}"
#define GUARD "{\"transform\": {\"rotation\": 7}}"

// `files` holds a name and then its text, for each file, and ends with NULL.
static void write_zip(const char *path, const char *const *files) {
    zip_t *zip = zip_open(game_path(g, path), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *files; files += 2) {
        const int64_t index =
            zip_file_add(zip, files[0], zip_source_buffer(zip, files[1], strlen(files[1]), 0), 0);
        ck_assert_int_ge(index, 0);
        zip_set_file_compression(zip, (uint64_t)index, ZIP_CM_STORE, 0);
    }
    ck_assert_int_eq(zip_close(zip), 0);
}

static void assert_guard_loads(void) {
    game_start(g, "");
    assert_no_problems();
    game_do(g, "spawn m:characters/guard guard");
    assert_field("guard transform rotation", "7.0");
}

static const char *const good_zips[][13] = {
    {"mod.json", MANIFEST, "characters/guard.json", GUARD},
    {"m-1.0/", "", "m-1.0/mod.json", MANIFEST, "m-1.0/characters/guard.json", GUARD},
    {"m/mod.json", MANIFEST, "m/characters/guard.json", GUARD, "__MACOSX/m/._mod.json", "\x05",
     "m/characters/._guard.json", "\x05", "m/.DS_Store", "\x05"},
    {"m\\mod.json", MANIFEST, "m\\characters\\guard.json", GUARD, "m\\Thumbs.db", "x"},
    {"./mod.json", MANIFEST, "./characters/guard.json", GUARD},
    {"Mod.JSON", MANIFEST, "Characters/Guard.Json", GUARD},
    {"mod.json", "\xef\xbb\xbf" MANIFEST "\r\n", "characters/guard.json", "\xef\xbb\xbf" GUARD},
    {"mod.json", MANIFEST, "characters/guard.json", GUARD, "characters/guard.json~", "{",
     "characters/guard.json.bak", "{", "characters/.guard.json.swp", "{", "README.md", "Hello"},
};

START_TEST(a_zip_from_any_tool_loads) {
    write_zip("mods/m.ZIP", good_zips[_i]);
    assert_guard_loads();
}

static const char *const packers[] = {
    "zip -qr ../mods/m.zip .",
    "zip -qr0 ../mods/m.zip .",
    "zip -qr -fz ../mods/m.zip .",               // Zip64.
    "zip -qr - . | cat >../mods/m.zip",          // Streamed, with the sizes after the data.
    "cd .. && zip -qr mods/m.zip source",        // In a wrapping folder.
    "cd .. && mkdir mods/m && mv source mods/m", // The same, unpacked.
    "ln -s ../source ../mods/m",
};

START_TEST(a_mod_loads_however_it_is_packed) {
    game_write(g, "source/mod.json", MANIFEST);
    game_write(g, "source/characters/guard.json", GUARD);
    must_run(g, "cd source && %s", packers[_i]);
    assert_guard_loads();
}

static const struct {
    const char *files[7], *cause;
} bad_zips[] = {
    {{"readme.txt", ""}, "m.zip: error: has no mod.json"},
    {{"a/mod.json", MANIFEST, "b/mod.json", MANIFEST}, "holds several packages"},
    {{"mod.json", MANIFEST, "../props/x.json", "{}"}, "leaves the package"},
    {{"mod.json", MANIFEST, "/props/x.json", "{}"}, "leaves the package"},
    {{"mod.json", MANIFEST, "props/x.json", "{}", "props/X.json", "{}"}, "letter case aside"},
    {{"mod.json", MANIFEST, "props/x.json", "{\r\n\r\n?}"}, "m.zip/props/x.json:3:1: error"},
    {{"mod.json", MANIFEST, "charaters/x.json", "{}"}, "warning: nothing reads JSON in this folder"},
    {{"mod.json", MANIFEST, "dialog/x.json", "{}"}, ", dialogs"},
    {{"mod.json", MANIFEST, "patches/x.json", "{}"}, "warning: patches nothing"},
};

START_TEST(a_bad_zip_is_explained) {
    write_zip("mods/m.zip", bad_zips[_i].files);
    assert_contains(game_check(g), bad_zips[_i].cause);
}

static const char *const spoilers[][2] = {
    {"head -c 150 good.zip >mods/m.zip", "m.zip: error: is not a zip, or is cut short"},
    {": >mods/m.zip", "m.zip: error:"},
    {"echo {} >mods/mod.json", "mod.json: error: is only a manifest"},
    {"echo Rar! >mods/m.rar", "repack it as a plain zip"},
    {"sed s/rotation/ROTATION/ good.zip >mods/m.zip", "m.zip/characters/guard.json: error: is damaged"},
    {"echo {} >mod.json && zip -q -P secret mods/m.zip mod.json", "no password"},
    {"mkdir props && ln -s /etc/passwd props/x.json && cp good.zip mods/m.zip && zip -qy mods/m.zip "
     "props/x.json",
     "props/x.json: error: is a link"},
    {"mkdir -p mods/m/props && echo '" MANIFEST
     "' >mods/m/mod.json && ln -s $PWD/game/mod.json mods/m/props/x.json",
     "props/x.json: error: is a link"},
    {"mkdir data && truncate -s 65M data/big.json && cp good.zip mods/m.zip && zip -q1 mods/m.zip "
     "data/big.json",
     "larger than the limit of 64 MB"},
};

START_TEST(a_spoilt_mod_is_named_and_the_others_run) {
    write_zip("good.zip", good_zips[0]);
    write_mod("other", "");
    must_run(g, "%s", spoilers[_i][0]);
    game_start(g, "");
    assert_contains(game_problems(g), spoilers[_i][1]);
    assert_contains(game_json(g, "mods", "mods"), "[{'id':'other','version':'1.0.0','active':true");
    game_refuse(g, "spawn m:characters/guard guard");
}

START_TEST(half_a_zip_loads_once_it_is_whole) {
    write_zip("good.zip", good_zips[0]);
    game_start(g, "");
    must_run(g, "head -c 150 good.zip >mods/m.zip");
    game_do(g, "step 1");
    assert_contains(game_problems(g), "cut short");
    must_run(g, "tail -c +151 good.zip >>mods/m.zip");
    game_do(g, "step 1");
    assert_no_problems();
    game_do(g, "spawn m:characters/guard guard");
}

START_TEST(a_zipped_game_runs_from_a_path_with_spaces_and_accents) {
    write_entities("'hero': {}");
    const char *dump =
        must_run(g, "mkdir -p 'Téléchargements/my games' && zip -qr 'Téléchargements/my games/é 1.zip' "
                    "game && tenon run Tél*/my*/*.zip --headless --ticks 1 --dump d.json && cat d.json");
    assert_contains(dump, "demo:hero");
}

START_TEST(a_damaged_zip_never_stops_the_game) {
    write_zip("good.zip", good_zips[2]);
    uint8_t good[2048];
    FILE *file = fopen(game_path(g, "good.zip"), "rb");
    const uint32_t size = (uint32_t)fread(good, 1, sizeof good, file);
    fclose(file);
    game_start(g, "");
    dice d = {(uint64_t)_i};
    for (uint32_t round = 0; round < 100; round++) {
        uint8_t damaged[sizeof good];
        memcpy(damaged, good, size);
        for (uint32_t n = 1 + roll(&d, 4); n > 0; n--) damaged[roll(&d, size)] = (uint8_t)roll(&d, 256);
        game_write_bytes(g, "mods/m.zip", damaged, size);
        game_do(g, "step 1");
        ck_assert(*game_problems(g) || strstr(game_json(g, "mods", "mods"), "'active':true"));
    }
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_zip_from_any_tool_loads, 0, TN_COUNT(good_zips));
    tcase_add_loop_test(tests, a_mod_loads_however_it_is_packed, 0, TN_COUNT(packers));
    tcase_add_loop_test(tests, a_bad_zip_is_explained, 0, TN_COUNT(bad_zips));
    tcase_add_loop_test(tests, a_spoilt_mod_is_named_and_the_others_run, 0, TN_COUNT(spoilers));
    tcase_add_test(tests, half_a_zip_loads_once_it_is_whole);
    tcase_add_test(tests, a_zipped_game_runs_from_a_path_with_spaces_and_accents);
    tcase_add_loop_test(tests, a_damaged_zip_never_stops_the_game, 0, seeds(3));
}
