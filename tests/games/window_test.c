// The whole program in a real window, in real time, with keys pressed and mods changed from outside.
#include "data/json.h"
#include "onlooker.h"
#include "support/command.h"
#include "support/display.h"
#include "support/suite.h"

static const region guard_post = {630, 315, 20, 35}; // The body of one who stands at the camera's centre.
static const region problem_card = {330, 20, 620, 90};

static const tn_value *entities_in(game *g, const char *path, tn_arena *arena) {
    tn_error error;
    const char *text = game_read(g, path);
    const tn_value *document = json_parse(text, strlen(text), (tn_place){0}, arena, &error);
    ck_assert_msg(document, "%s: %s", path, error.message);
    return tn_member(document, "entities");
}

static const tn_value *field_of(const tn_value *entities, const char *name, const char *component,
                                const char *field) {
    const tn_value *value = tn_member(tn_member(tn_member(entities, name), component), field);
    ck_assert_msg(value, "there is no %s %s %s", name, component, field);
    return value;
}

// A mod that keeps the camera on the guard's post, wounds the hero at the key H, and logs what it sees.
static void write_lookout(game *g, tn_arena *arena) {
    must_run(g, "cp \"$SOURCE/samples/watchtower/patches/outpost/scenes/camp.json\" patch.json");
    const tn_value *post = field_of(entities_in(g, "patch.json", arena), "guard", "transform", "position");
    game_write(g, "mods/lookout/mod.json", "{'id': 'lookout', 'version': '1.0.0'}");
    game_write(g, "mods/lookout/input/keys.json", "{'actions': {'trip': {'controls': ['h']}}}");
    game_write(g, "mods/lookout/patches/outpost/scenes/camp.json",
               "{'entities': {'eye': {'transform': {'position': %s}, 'camera': {'priority': 100},"
               "                      'script': {'file': 'eye.lua'}}}}",
               json_format(post, (json_style){0}, arena));
    game_write(g, "mods/lookout/eye.lua",
               "return {tick = function()\n"
               "    local hero, guard = tenon.find('outpost:hero'), tenon.find('watchtower:guard')\n"
               "    local at, health = hero.transform.position, hero['outpost:health']\n"
               "    if tenon.was_pressed('trip') then health.points = health.points - 13 end\n"
               "    if tenon.tick() %% 6 ~= 0 then return end\n"
               "    print(('seen %%d %%.17g %%.17g %%.17g %%d %%d'):format(tenon.tick(), at.x, at.y,\n"
               "        hero.motion.velocity:length(), health.max - health.points,\n"
               "        guard and guard['outpost:gun'].damage or 0))\n"
               "end}");
}

typedef struct sighting {
    double tick, x, y, speed, wounds, guard_damage;
} sighting;

// From the lookout's last whole line. All zero before its first.
static sighting latest(const onlooker *o) {
    sighting s = {0};
    for (char *at = (char *)game_read(o->folder, "log"); (at = strstr(at, "seen ")) && strchr(at, '\n');) {
        at += strlen("seen ");
        double *const members[] = {&s.tick, &s.x, &s.y, &s.speed, &s.wounds, &s.guard_damage};
        for (uint32_t i = 0; i < TN_COUNT(members); i++) *members[i] = strtod(at, &at);
    }
    return s;
}

// A frame runs at most a quarter of a second's ticks, so after these a whole new one has been shown.
static void await_fresh_frame(onlooker *o) {
    const double tick = latest(o).tick;
    await(o, latest(o).tick > tick + 40);
}

// As a download does, it arrives under another name.
static void replace_guard(game *g, const char *json) {
    game_write(g, "characters/guard.json", "%s", json);
    must_run(g, "cp \"$BUILD/watchtower.zip\" new.zip && zip new.zip characters/guard.json && "
                "mv new.zip mods/watchtower.zip");
}

static bool is_green(tn_color c) { return c.g > 20 && c.r < 4 && c.b < 4; }

static sighting walk_and_trip(onlooker *o) {
    await_fresh_frame(o);
    const sighting start = latest(o);
    xdotool("keydown a");
    await(o, latest(o).x < start.x - 30);
    xdotool("keyup a key --delay 0 h");
    await(o, latest(o).wounds == 13 && latest(o).speed == 0);
    await_fresh_frame(o);
    return latest(o);
}

static void assert_hero_is_as_he_was(const onlooker *o, sighting then) {
    const sighting now = latest(o);
    ck_assert_double_eq(now.x, then.x);
    ck_assert_double_eq(now.y, then.y);
    ck_assert_double_eq(now.wounds, then.wounds);
}

START_TEST(a_zip_is_added_edited_broken_and_deleted_in_mid_game) {
    tn_arena arena = {0};
    onlooker o = {.folder = game_create()};
    must_run(o.folder, "rm -r game && cp -r \"$SOURCE/samples/outpost\" game");
    write_lookout(o.folder, &arena);
    start_program(&o);

    const sighting hero = walk_and_trip(&o);
    const picture empty_post = take_picture(&o, guard_post);
    ck_assert_double_eq(hero.guard_damage, 0);
    ck_assert_double_lt(share_changed(&o, empty_post, 20), 0.02);

    must_run(o.folder, "cp \"$BUILD/watchtower.zip\" mods");
    await(&o, latest(&o).guard_damage > 0 && share_changed(&o, empty_post, 20) > 0.3);
    ck_assert_double_eq(share_coloured(&o, guard_post, is_green), 0);
    assert_hero_is_as_he_was(&o, hero);

    replace_guard(o.folder, "{'extends': 'outpost:characters/settler', 'gun': {'damage': 77},"
                            " 'sprite': {'image': 'sprites/guard.png', 'tint': '#00ff00', 'layer': 50}}");
    await(&o, latest(&o).guard_damage == 77 && share_coloured(&o, guard_post, is_green) > 0.3);
    assert_hero_is_as_he_was(&o, hero);
    ck_assert_ptr_null(strstr(game_read(o.folder, "log"), "error"));

    const picture no_card = take_picture(&o, problem_card);
    replace_guard(o.folder, "{\n  'sprite': {'image' 'sprites/guard.png'}\n}");
    await(&o, strstr(game_read(o.folder, "log"), "watchtower.zip/characters/guard.json:2:"));
    await(&o, share_changed(&o, no_card, 100) > 0.005); // Its bright letters.
    await_fresh_frame(&o);
    ck_assert_double_eq(latest(&o).guard_damage, 77);
    ck_assert_double_gt(share_coloured(&o, guard_post, is_green), 0.3);

    game_delete(o.folder, "mods/watchtower.zip");
    await(&o, latest(&o).guard_damage == 0 && share_changed(&o, empty_post, 20) < 0.02);
    await(&o, share_changed(&o, no_card, 100) < 0.001);
    assert_hero_is_as_he_was(&o, hero);

    close_window(&o);
    ck_assert_int_eq(exit_status(&o), 0);
    const tn_value *entities = entities_in(o.folder, "dump.json", &arena);
    ck_assert_ptr_null(tn_member(entities, "watchtower:guard"));
    ck_assert_double_eq(tn_number(field_of(entities, "outpost:hero", "transform", "position")->items),
                        hero.x);

    free(empty_post.pixels);
    free(no_card.pixels);
    tn_arena_free(&arena);
    end_looking(&o);
}

START_TEST(a_bare_game_opens_a_window_and_no_sound_device_and_closes) {
    onlooker o = {.folder = game_create()};
    game_write(o.folder, "game/scenes/main.json", "{'background': '#008000'}");
    start_program(&o);
    await(&o, share_coloured(&o, guard_post, is_green) == 1);
    ck_assert(has_mapped(o.program, "libglfw") && !has_mapped(o.program, "libopenal"));
    close_window(&o);
    ck_assert_int_eq(exit_status(&o), 0);
    ck_assert_ptr_null(strstr(game_read(o.folder, "log"), "warning"));
    end_looking(&o);
}

// The second game's content needs the renderer.
START_TEST(with_no_display_one_line_says_what_to_do) {
    game *g = game_create();
    if (_i) game_write(g, "game/scenes/main.json", "{'entities': {'a': {'sprite': {}, 'camera': {}}}}");
    // Xlib leaks as it is unloaded.
    const outcome run = run_shell(g, "", "LSAN_OPTIONS=detect_leaks=0 tenon run game");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.log, "error: cannot open a window");
    assert_contains(run.log, "--headless");
    ck_assert_str_eq(strchr(run.log, '\n'), "\n");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_zip_is_added_edited_broken_and_deleted_in_mid_game);
    tcase_add_test(tests, a_bare_game_opens_a_window_and_no_sound_device_and_closes);
    tcase_add_loop_test(tests, with_no_display_one_line_says_what_to_do, 0, 2);
}
