// What a save holds: all of the game, nothing that the hash misses, and the things of absent mods.
#include <math.h>

#include "busy_game.h"
#include "support/command.h"

static const char *play_on(game *g, dice d) {
    for (uint32_t i = 0; i < 60; i++) busy_game_play(g, &d, false);
    return hash_of(g);
}

static game *played_game(dice *d, uint32_t moves) {
    game *g = busy_game_create();
    busy_game_start(g, "--seed 5");
    while (moves--) busy_game_play(g, d, false);
    busy_game_rest(g);
    return g;
}

START_TEST(a_loaded_game_goes_on_like_one_that_never_stopped) {
    dice d = {(uint64_t)_i};
    game *g = played_game(&d, roll(&d, 80));
    const char *saved = hash_of(g);
    game_do(g, "save one");
    ck_assert_str_eq(hash_of(g), saved);
    const char *unbroken = play_on(g, d);

    busy_game_start(g, "--seed 999");
    game_do(g, "load one");
    ck_assert_str_eq(hash_of(g), saved);
    ck_assert_str_eq(play_on(g, d), unbroken);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

// Has one process save between `before` and `after`, and another load and go through `after` alone.
static void assert_another_process_agrees(game *g, const char *package, const char *before,
                                          const char *after) {
    static const char run[] = "tenon run %s --headless --console --saves saves > out && ! grep -F "
                              "'\"ok\":false' out >&2 && tail -2 out";
    tn_arena arena = {0};
    const outcome unbroken =
        run_shell(g, tn_arena_format(&arena, "%ssave one\n%sdump\nhash\n", before, after), run, package);
    const outcome loaded =
        run_shell(g, tn_arena_format(&arena, "load one\n%sdump\nhash\n", after), run, package);
    tn_arena_free(&arena);
    ck_assert_msg(unbroken.status == 0 && loaded.status == 0, "%.700s%.700s", unbroken.log, loaded.log);
    ck_assert_msg(!strstr(loaded.log, "error") && !strstr(loaded.log, "warning"), "%.1500s", loaded.log);
    ck_assert_str_eq(strstr(loaded.out, "\"hash\""), strstr(unbroken.out, "\"hash\""));
    ck_assert(strcmp(loaded.out, unbroken.out) == 0);
}

START_TEST(the_busy_game_goes_on_in_a_new_process) {
    game *g = busy_game_create();
    assert_another_process_agrees(
        g, "game",
        "scene demo:scenes/annex \"\" 1\naction fire true\naction move [0.3,0.1] 1\n"
        "step 7\ntalk demo:dialogs/chat hero\n",
        "action fire true\naction move [0.3,0.1] 1\nchoose 1\nchoose 2\nstep 200\n");
    game_free(g);
}

// Leaves bullets in the air, a zombie on its way and a conversation open.
static const char outpost_opening[] =
    "spawn outpost:characters/zombie z {\"transform\": {\"position\": [0, 300]}}\n"
    "action shoot [0,-1]\nstep 40\ntalk outpost:dialogs/mara mara hero\n";

START_TEST(outpost_goes_on_in_a_new_process) {
    game *g = game_create();
    assert_another_process_agrees(g, "$SOURCE/samples/outpost --mods $SOURCE/mods", outpost_opening,
                                  "choose 2\naction shoot [1,0]\naction move [0,0.2]\nstep 600\n");
    assert_contains(game_read(g, "saves/one.json"), "outpost:characters/zombie");
    game_free(g);
}

typedef struct tampering {
    game *game;
    const tn_value *save;
    const char *hash;
    uint32_t loaded, refused;
} tampering;

// As little as will make it another value.
static void nudge(tn_value *leaf, const tn_field *field, tn_arena *arena) {
    if (field && field->type == TN_ENUM) {
        leaf->string = field->choices[strcmp(leaf->string, field->choices[0]) == 0];
        return;
    }
    switch (leaf->type) {
    case TN_VALUE_BOOL: leaf->boolean = !leaf->boolean; break;
    case TN_VALUE_INT: leaf->integer += leaf->integer > 0 ? -1 : 1; break;
    case TN_VALUE_FLOAT: leaf->number = nextafter(leaf->number, 0.123); break;
    case TN_VALUE_STRING: leaf->string = tn_arena_format(arena, "%sx", leaf->string); break;
    case TN_VALUE_ENTITY: leaf->entity.generation++; break;
    default: *leaf = (tn_value){.type = TN_VALUE_BOOL, .key = leaf->key};
    }
}

static void tamper_with_leaf(tampering *t, tn_value *leaf, const tn_field *field) {
    const tn_host *host = game_host(t->game);
    const tn_value before = *leaf;
    tn_arena arena = {0};
    nudge(leaf, field, &arena);
    const char *text = tn_format_json(host, t->save, TN_JSON_INDENTED | TN_JSON_OUTLINE, &arena);
    game_write_bytes(t->game, "saves/changed.json", text, strlen(text));
    *leaf = before;

    tn_error error;
    const bool loaded = busy_game_try(t->game, "load", "changed", &error);
    ck_assert_msg(!loaded || strcmp(hash_of(t->game), t->hash) != 0, "the hash misses %s, at line %u",
                  tn_format_json(host, leaf, 0, &arena), leaf->place.line);
    t->loaded += loaded;
    t->refused += !loaded;
    tn_arena_free(&arena);
}

static void tamper_with(tampering *t, tn_value *value) {
    const tn_host *host = game_host(t->game);
    const tn_component component = value->key ? tn_component_named(host, value->key) : (tn_component){0};
    const tn_schema *schema = tn_schema_of(host, component);
    for (uint32_t i = 0; i < value->count; i++) {
        tn_value *item = &value->items[i];
        if (item->type == TN_VALUE_ARRAY || item->type == TN_VALUE_OBJECT) tamper_with(t, item);
        else tamper_with_leaf(t, item, schema && item->key ? tn_find_field(schema, item->key) : NULL);
    }
}

static void assert_every_field_counts(game *g) {
    game_do(g, "save whole");
    const char *text = game_read(g, "saves/whole.json");
    tn_arena arena = {0};
    tn_error error;
    const tn_value *save = tn_parse_json(game_host(g), text, strlen(text), (tn_place){0}, &arena, &error);
    ((tn_value *)tn_member(save, "thumbnail"))->type = TN_VALUE_NULL; // It would be most of each file.
    tampering t = {g, save, .hash = hash_of(g)};
    tamper_with(&t, (tn_value *)tn_member(save, "snapshot"));
    ck_assert_uint_gt(t.loaded, 50);
    ck_assert_uint_lt(t.refused, t.loaded / 5);
    game_do(g, "load whole");
    ck_assert_str_eq(hash_of(g), t.hash);
    tn_arena_free(&arena);
}

START_TEST(every_saved_field_of_the_busy_game_changes_the_hash) {
    game *g = played_game(&(dice){(uint64_t)_i}, 200);
    game_do(g, "talk demo:dialogs/chat hero");
    assert_every_field_counts(g);
    game_free(g);
}

START_TEST(every_saved_field_of_outpost_changes_the_hash) {
    game *g = game_create();
    game_use_package(g, source_path("samples/outpost"));
    busy_game_start(g, "");
    char lines[sizeof outpost_opening];
    memcpy(lines, outpost_opening, sizeof lines);
    for (char *rest = lines; *rest;) game_do(g, "%s", strsep(&rest, "\n"));
    assert_every_field_counts(g);
    game_free(g);
}

START_TEST(a_scripts_numbers_come_back_exactly) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json",
               "{'entities': {'keeper': {'script': {'file': 'scripts/keep.lua'}}}}");
    game_write(
        g, "game/scripts/keep.lua",
        "local kept = { math.mininteger, (1 << 53) + 1, 1.0, 0.1 + 0.2, 5e-324, 1.7976931348623157e308,\n"
        "               math.huge, -math.huge }\n"
        "for i = 1, 500 do kept[#kept + 1] = math.sin(i) * 3 ^ (i - 250) end\n"
        "for i = 1, 3000 do kept[#kept + 1] = math.sin(i) * 10 ^ (i %% 21 - 5) end\n"
        "for i = -60, 160 do kept[#kept + 1] = 2 ^ (i // 3) * (1 + (i %% 3 - 1) * 2 ^ -52) end\n"
        "return {\n"
        "  start = function(self) self.state.numbers = table.move(kept, 1, #kept, 1, {}) end,\n"
        "  tick = function(self)\n"
        "    if not self.state.waited then self.state.waited = true return end\n"
        "    for i, number in ipairs(kept) do\n"
        "      local back = self.state.numbers[i]\n"
        "      assert(back == number and math.type(back) == math.type(number), i)\n"
        "    end\n"
        "    self:remove()\n"
        "  end,\n"
        "}");
    busy_game_start(g, _i ? "--use save=sqlite" : "");
    game_do(g, "step 1");
    game_do(g, "save numbers");
    must_run(g, "grep -qa 9007199254740993 saves/numbers.%s", _i ? "sqlite" : "json");
    busy_game_start(g, "");
    game_do(g, "load numbers");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_str_eq(game_json(g, "entities", "dump"), "{}");
    game_free(g);
}

// It has a component, which it gives to the hero, a prop, a door in the game's scene, a scene and a story.
static void install_mod(game *g) {
    game_write(g, "mods/extra/mod.json", "{'id': 'extra', 'version': '1.2.0'}");
    game_write(g, "mods/extra/components/purse.json",
               "{'fields': {'coins': {'type': 'int'}, 'owes': {'type': 'entity'}}}");
    game_write(g, "mods/extra/props/chest.json", "{'transform': {}, 'purse': {}}");
    game_write(g, "mods/extra/scenes/vault.json", "{'entities': {'hoard': {'extends': 'props/chest'}}}");
    game_write(g, "mods/extra/dialogs/bank.json", "{'variables': {'debt': 0}, 'nodes': {'a': {}}}");
    game_write(g, "mods/extra/patches/demo/scenes/main.json",
               "{'entities': {'hero': {'purse': {}}, 'door': {'extends': 'props/chest'}}}");
}

START_TEST(a_removed_mods_things_lie_dormant_and_return) {
    game *g = busy_game_create();
    install_mod(g);
    busy_game_start(g, "");
    game_do(g, "spawn extra:props/chest box {'purse': {'coins': 3}}");
    game_do(g, "set hero extra:purse coins 4");
    game_do(g, "set hero extra:purse owes 'box'");
    game_do(g, "set door extra:purse coins 5");
    game_do(g, "set_story_variable debt 6");
    game_do(g, "scene extra:scenes/vault");
    game_do(g, "set hoard extra:purse coins 7");
    game_do(g, "save with");
    assert_contains(game_read(g, "saves/with.json"), "\"extra\": \"1.2.0\"");

    game_delete(g, "mods/extra");
    assert_contains(run_shell(g, "load with\n", "tenon run game --headless --console --saves saves").log,
                    "extra was 1.2.0 and is absent");
    busy_game_start(g, "");
    game_do(g, "load with");
    ck_assert_str_eq(game_json(g, "scene", "dump"), "'demo:scenes/main'");
    ck_assert_ptr_null(strstr(game_json(g, "entities", "dump"), "extra"));
    play_on(g, (dice){1});
    game_do(g, "save without");
    game_do(g, "load without");
    game_do(g, "save without");
    ck_assert_str_eq(game_problems(g), "");

    // The mod returns either to the running game or to a new one.
    install_mod(g);
    if (_i) busy_game_start(g, "");
    game_do(g, "%s", _i ? "load without" : "reload");
    ck_assert_str_eq(game_get(g, "box extra:purse coins"), "3");
    ck_assert_str_eq(game_get(g, "hero extra:purse coins"), "4");
    assert_contains(game_get(g, "hero extra:purse owes"), "box");
    ck_assert_str_eq(game_get(g, "door extra:purse coins"), "5");
    ck_assert_str_eq(game_json(g, "value", "story_variable debt"), "6");
    game_do(g, "scene extra:scenes/vault");
    ck_assert_str_eq(game_get(g, "hoard extra:purse coins"), "7");
    game_free(g);
}

START_TEST(a_field_that_no_longer_fits_is_named_and_the_rest_is_kept) {
    game *g = busy_game_create();
    install_mod(g);
    busy_game_start(g, "");
    game_do(g, "set hero extra:purse coins 40");
    game_do(g, "set door extra:purse coins 5");
    game_do(g, "save rich");
    game_write(g, "mods/extra/components/purse.json", "{'fields': {'coins': {'type': 'int', 'max': 9}}}");
    const outcome run = run_shell(g, "load rich\nget hero extra:purse coins\nget door extra:purse coins\n",
                                  "tenon run game --headless --console --saves saves");
    assert_contains(run.log, "saves/rich.json:");
    assert_contains(run.log, "extra:purse.coins no longer fits");
    assert_contains(run.out, "\"value\":0}\n{\"ok\":true,\"value\":5}");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_loaded_game_goes_on_like_one_that_never_stopped, 0, seeds(6));
    tcase_add_test(tests, the_busy_game_goes_on_in_a_new_process);
    tcase_add_test(tests, outpost_goes_on_in_a_new_process);
    tcase_add_loop_test(tests, every_saved_field_of_the_busy_game_changes_the_hash, 0, seeds(1));
    tcase_add_test(tests, every_saved_field_of_outpost_changes_the_hash);
    tcase_add_test(tests, a_field_that_no_longer_fits_is_named_and_the_rest_is_kept);
    tcase_add_loop_test(tests, a_scripts_numbers_come_back_exactly, 0, 2);
    tcase_add_loop_test(tests, a_removed_mods_things_lie_dormant_and_return, 0, 2);
}
