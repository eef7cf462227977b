// The collision service, as the console, scripts and other modules see it.
#include "support/command.h"
#include "support/suite.h"

#include <math.h>
#include <tenon/collision.h>
#include <tenon/transform.h>

static const char counter_script[] =
    "return {\n"
    "    touch = function(self) self.log.touches = self.log.touches + 1 end,\n"
    "    part = function(self) self.log.parts = self.log.parts + 1 end,\n"
    "}\n";

// An entity with "log" runs `script`. Discs have a radius of 10, and zones are discs that are sensors.
static game *start_with(const char *script, const char *entities) {
    game *g = game_create();
    game_write(g, "game/props/disc.json", "{'collider': {'radius': 10}}");
    game_write(g, "game/props/zone.json", "{'collider': {'radius': 10, 'sensor': true}}");
    game_write(g, "game/props/ball.json",
               "{'collider': {}, 'motion': {'gravity': [0, 900], 'bounce': 0.5}, 'transform': {'position': "
               "[0, 300]}}");
    game_write(g, "game/scripts/log.lua", "%s", script);
    game_write(
        g, "game/components/log.json",
        "{'script': 'scripts/log.lua', 'fields': {'touches': {'type': 'int'}, 'parts': {'type': 'int'},"
        " 'seen': {'type': 'string'}}}");
    game_write(g, "game/scenes/main.json", "{'entities': {%s}}", entities);
    game_write(g, "game/scenes/cellar.json", "{'entities': {'rat': {'extends': 'props/zone'}}}");
    game_start(g, "--seed 1");
    return g;
}

static game *start(void) { return start_with(counter_script, ""); }

static void place(game *g, const char *prop, const char *name, double x, double y, const char *more) {
    game_do(g, "spawn demo:props/%s %s {'transform': {'position': [%.17g, %.17g]}, %s}", prop, name, x, y,
            more);
}

static const char *pairs_after_a_tick(game *g) {
    game_do(g, "step 1");
    return game_json(g, "pairs", "contacts");
}

static tn_collision service(game *g) {
    return (tn_collision){game_connect(g, TN_COLLISION_ID, sizeof(tn_collision_api))};
}

static tn_scene scene_of(game *g) { return tn_player_scene(game_host(g), 0); }

static tn_entity named(game *g, const char *name) {
    tn_error error;
    return tn_find_entity(game_host(g), name, (tn_context){.scene = scene_of(g)}, &error);
}

START_TEST(all_report_but_walls_side_by_side) {
    game *g = start();
    place(g, "disc", "a", -15, 0, "");
    place(g, "disc", "b", 5, 0, "");
    place(g, "zone", "c", 24, 0, "");
    place(g, "zone", "d", 44, 0, "");
    place(g, "zone", "e", 64.001, 0, "");
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[]");
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:b','demo:c'],['demo:c','demo:d']]");
    game_do(g, "remove d");
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:b','demo:c']]");
    game_do(g, "set a transform position [-14, 0]");
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:a','demo:b'],['demo:b','demo:c']]");
    ck_assert_double_eq(game_vec2(g, "a transform position").x, -14);
    game_free(g);
}

START_TEST(contacts_have_order_normal_and_depth) {
    game *g = start();
    dice d = {(uint64_t)_i};
    enum { COUNT = 150 };
    tn_vec2 at[COUNT];
    uint32_t expected = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        at[i].x = roll_between(&d, -100, 100);
        at[i].y = roll_between(&d, -100, 100);
        char name[16];
        snprintf(name, sizeof name, "z%u", i);
        place(g, "zone", name, at[i].x, at[i].y, roll(&d, 2) ? "'motion': {}" : "");
        for (uint32_t k = 0; k < i; k++) expected += hypot(at[i].x - at[k].x, at[i].y - at[k].y) <= 20;
    }
    game_do(g, "step 1");

    const tn_host *host = game_host(g);
    uint32_t count;
    const tn_contact *contacts = tn_collision_contacts(service(g), scene_of(g), &count);
    ck_assert_uint_eq(count, expected);
    uint64_t last = 0;
    for (const tn_contact *c = contacts; c < contacts + count; c++) {
        const uint64_t order = (uint64_t)c->a.index << 32 | c->b.index;
        ck_assert(c->a.index < c->b.index && order > last && !c->solid);
        last = order;
        const tn_transform *a = tn_get(host, c->a, tn_component_named(host, "transform"));
        const tn_transform *b = tn_get(host, c->b, tn_component_named(host, "transform"));
        const tn_vec2 reached = tn_vec2_add(a->position, tn_vec2_scale(c->normal, 20 - c->depth));
        ck_assert_double_lt(tn_vec2_length(tn_vec2_sub(reached, b->position)), 1e-9);
    }
    game_free(g);
}

START_TEST(a_shape_follows_offset_rotation_and_scale) {
    game *g = start_with(counter_script,
                         "'bar': {'transform': {'position': [100, 0], 'rotation': 90, 'scale': [2, -1]},"
                         " 'collider': {'shape': 'box', 'size': [40, 6], 'offset': [5, 10]}}");
    const tn_value *point = tn_member(game_do(g, "raycast 0 10 200 10"), "point");
    ck_assert_double_eq_tol(tn_number(&point->items[0]), 107, 1e-9);
    point = tn_member(game_do(g, "raycast 110 100 110 0"), "point");
    ck_assert_double_eq_tol(tn_number(&point->items[1]), 50, 1e-9);
    game_do(g, "set bar collider shape 'circle'");
    point = tn_member(game_do(g, "raycast 0 10 200 10"), "point");
    ck_assert_double_eq_tol(tn_number(&point->items[0]), 110 - 32, 1e-9);
    game_free(g);
}

START_TEST(both_masks_must_agree) {
    game *g = start();
    place(g, "zone", "arrow", 0, 0, "'collider': {'layer': 'arrow', 'mask': ['enemy', 'ghost']}");
    place(g, "disc", "archer", -15, 0, "");
    place(g, "disc", "zombie", 15, 0, "'collider': {'layer': 'enemy'}");
    place(g, "disc", "ghost", 3, 0, "'collider': {'layer': 'ghost', 'mask': ['spell']}");
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:arrow','demo:zombie']]");
    game_free(g);
}

START_TEST(too_many_layers_are_a_problem) {
    game *g = start();
    for (uint32_t i = 0; i <= TN_MAX_LAYERS; i++) {
        game_do(g, "step 1");
        ck_assert_str_eq(game_problems(g), "");
        game_do(g, "spawn demo:props/disc d%u {'collider': {'layer': 'l%u'}}", i, i);
    }
    game_do(g, "step 1");
    assert_contains(game_problems(g), "demo:scenes/main: error: its colliders have more than 30 layers");
    game_free(g);
}

// They would make five billion contacts.
START_TEST(a_vast_heap_is_a_problem) {
    enum { COUNT = 100000 };
    game *g = start();
    const tn_host *host = game_host(g);
    tn_entity *heap = tn_alloc(COUNT * sizeof *heap);
    const tn_spawn_desc desc = {
        .context.scene = scene_of(g), .definition = tn_intern(host, "demo:props/ball"), .count = COUNT};
    tn_error error;
    ck_assert(tn_spawn(host, &desc, heap, &error));
    ck_assert_str_eq(pairs_after_a_tick(g), "[]");
    assert_contains(game_problems(g), "more than 2000000 overlaps");

    tn_remove(host, heap + 3, COUNT - 3);
    game_do(g, "step 1");
    ck_assert_uint_eq(tn_member(game_do(g, "contacts"), "pairs")->count, 3);
    ck_assert_str_eq(game_problems(g), "");
    free(heap);
    game_free(g);
}

START_TEST(bad_colliders_are_errors_with_a_place) {
    static const char five[] = "[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], ";
    game *g = game_create();
    game_write(g, "game/props/pill.json", "{\n'collider': {'shape': 'pill'}}");
    game_write(g, "game/props/star.json", "{'collider': {\n\n'points': [%s%s%s[0, 0], [0, 0]]}}", five, five,
               five);
    game_write(g, "game/props/void.json", "{'collider': {'radius': -1}}");
    const char *problems = game_check(g);
    assert_contains(problems, "pill.json:2:");
    assert_contains(problems, "star.json:3:11: error: collider.points must have at most 16 items, not 17");
    assert_contains(problems, "capsule");
    assert_contains(problems, "circle");
    assert_contains(problems, "collider.radius");
    game_free(g);
}

START_TEST(what_is_not_finite_touches_nothing) {
    game *g = start();
    place(g, "zone", "a", 0, 0, "");
    place(g, "zone", "b", 0, 0, "");
    place(g, "disc", "lost", 0, 0, "'motion': {'velocity': [1, 0]}");
    const tn_host *host = game_host(g);
    tn_transform *lost = tn_get(host, named(g, "lost"), tn_component_named(host, "transform"));
    const tn_transform broken[] = {
        {{NAN, 0}, 0, {1, 1}}, {{0, -INFINITY}, 0, {1, 1}}, {{0, 0}, 0, {NAN, NAN}}};
    *lost = broken[_i];
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:a','demo:b']]");

    const tn_ray rays[] = {{{NAN, 0}, {0, 0}}, {{-50, 0}, {INFINITY, 0}}, {{-50, 0}, {1e300, 0}}};
    tn_hit hits[TN_COUNT(rays)];
    tn_collision_raycast(service(g), scene_of(g), &(tn_filter){0}, rays, hits, TN_COUNT(rays));
    ck_assert(!hits[0].entity.index && !hits[1].entity.index &&
              tn_same_entity(hits[2].entity, named(g, "a")));
    game_free(g);
}

START_TEST(touch_and_part_come_once_each) {
    game *g = start();
    place(g, "zone", "gate", 0, 0, "'log': {}");
    place(g, "disc", "walker", -30, 0, "'motion': {'velocity': [60, 0]}");
    game_do(g, "step 30");
    ck_assert_str_eq(game_get(g, "gate demo:log touches"), "1");
    ck_assert_str_eq(game_get(g, "gate demo:log parts"), "0");

    // The newcomer may well take the walker's index, and is another entity all the same.
    game_do(g, "remove walker");
    place(g, "disc", "newcomer", 0, 0, "'motion': {'velocity': [60, 0]}");
    game_do(g, "step 1");
    ck_assert_str_eq(game_get(g, "gate demo:log touches"), "2");
    ck_assert_str_eq(game_get(g, "gate demo:log parts"), "1");
    game_do(g, "step 30");
    ck_assert_str_eq(game_get(g, "gate demo:log touches"), "2");
    ck_assert_str_eq(game_get(g, "gate demo:log parts"), "2");
    game_free(g);
}

// Runs console lines in a process of its own, and returns how things then stand.
static const char *ending_of(game *g, const char *lines, uint32_t threads) {
    char input[256];
    snprintf(input, sizeof input, "%s\nget gate demo:log touches\nget gate demo:log parts\nhash\n", lines);
    const outcome run = run_shell(g, input, "tenon run game --headless --console --threads %u", threads);
    ck_assert_msg(run.status == 0 && !strstr(run.out, "error"), "%s%s", run.out, run.log);
    return strstr(run.out, "\"value\"");
}

// The walker arrives in tick 10 and is gone in tick 50. Meanwhile balls jostle in a heap.
START_TEST(a_save_neither_repeats_nor_loses_a_touch) {
    static const uint32_t save_ticks[] = {9, 10, 49, 50};
    game *g = start_with(
        counter_script,
        "'gate': {'extends': 'props/zone', 'log': {}},"
        "'walker': {'extends': 'props/disc', 'transform': {'position': [-29.5, 0]}, 'motion': {'velocity': "
        "[60, 0]}},"
        "'floor': {'transform': {'position': [0, 400]}, 'collider': {'shape': 'box', 'size': [900, 9]}},"
        "'a': {'extends': 'props/ball'}, 'b': {'extends': 'props/ball'}, 'c': {'extends': 'props/ball'}");
    const char *unbroken = ending_of(g, "step 70", 1);
    assert_contains(unbroken, "\"value\":1}\n{\"ok\":true,\"value\":1}\n{\"ok\":true,\"hash\"");

    char lines[64];
    snprintf(lines, sizeof lines, "step %u\nsave half", save_ticks[_i]);
    ending_of(g, lines, 2);
    snprintf(lines, sizeof lines, "load half\nstep %u", 70 - save_ticks[_i]);
    ck_assert_str_eq(ending_of(g, lines, 4), unbroken);
    game_free(g);
}

START_TEST(the_hash_covers_who_touches) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        game *g = start();
        place(g, "zone", "a", 0, 0, "");
        place(g, "zone", "b", i ? 5 : 50, 0, "");
        game_do(g, "step 1");
        game_do(g, "set b transform position [5, 0]");
        hashes[i] = tn_hash(game_host(g));
        game_free(g);
    }
    ck_assert_uint_ne(hashes[0], hashes[1]);
}

START_TEST(each_scene_is_a_space_of_its_own) {
    game *g = start();
    place(g, "zone", "a", 0, 0, "");
    place(g, "disc", "b", 1, 0, "");
    tn_error error;
    const tn_scene cellar =
        tn_open_scene(game_host(g), tn_intern(game_host(g), "demo:scenes/cellar"), &error);
    tn_send_player(game_host(g), 1, cellar);
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:a','demo:b']]");

    tn_move(game_host(g), named(g, "b"), cellar);
    ck_assert_str_eq(pairs_after_a_tick(g), "[]");
    uint32_t count;
    tn_collision_contacts(service(g), cellar, &count);
    ck_assert_uint_eq(count, 1);
    game_free(g);
}

// In each scene a ball strikes a wall and bounces clear within one tick.
START_TEST(scenes_that_tick_together_hear_their_own_touches) {
    game *g = start();
    tn_error error;
    const tn_host *host = game_host(g);
    const tn_scene cellar = tn_open_scene(host, tn_intern(host, "demo:scenes/cellar"), &error);
    tn_send_player(host, 1, cellar);
    place(g, "disc", "wall", 560, 0, "'log': {}");
    place(g, "disc", "ball", 500, 0, "'motion': {'velocity': [6000, 0], 'bounce': 1}");
    place(g, "disc", "vat", 560, 0, "'log': {}");
    place(g, "disc", "cork", 500, 0, "'motion': {'velocity': [6000, 0], 'bounce': 1}");
    tn_move(host, named(g, "vat"), cellar);
    tn_move(host, named(g, "cork"), cellar);
    ck_assert_str_eq(pairs_after_a_tick(g), "[['demo:wall','demo:ball']]");
    ck_assert_str_eq(pairs_after_a_tick(g), "[]");
    static const char *const counts[] = {"wall demo:log touches", "wall demo:log parts",
                                         "vat demo:log touches", "vat demo:log parts"};
    for (uint32_t i = 0; i < TN_COUNT(counts); i++) ck_assert_str_eq(game_get(g, counts[i]), "1");
    game_free(g);
}

START_TEST(rays_between_ticks_see_the_world_as_it_is) {
    game *g =
        start_with(counter_script, "'far': {'extends': 'props/disc', 'transform': {'position': [80, 0]}}");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "'demo:far'");
    game_do(g, "save early");
    game_do(g, "step 1");
    place(g, "zone", "mist", 20, 0, "");
    place(g, "disc", "around", 0, 0, "");
    place(g, "disc", "near", 50, 0, "");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "'demo:near'");
    ck_assert_str_eq(game_json(g, "point", "raycast 0 0 100 0"), "[40.0,0.0]");
    game_do(g, "set near transform position [50, 11]");
    game_do(g, "remove far");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "null");
    game_do(g, "load early");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "'demo:far'");
    game_free(g);
}

START_TEST(areas_come_in_arrays_with_a_filter) {
    game *g = start();
    place(g, "disc", "body", 0, 0, "'motion': {}, 'collider': {'layer': 'enemy'}");
    place(g, "zone", "zone", 30, 0, "");
    place(g, "disc", "wall", 60, 0, "");
    const tn_area areas[] = {
        {{75, 0}, .radius = 8}, {{500, 0}, .radius = 8}, {{30, 0}, {1, 100}, .rotation = 90}};
    tn_name enemy = tn_intern(game_host(g), "enemy");
    const tn_filter filters[] = {
        {.flags = 0},
        {.flags = TN_SOLIDS_ONLY},
        {.flags = TN_WALLS_ONLY},
        {.layers = {&enemy, 1, 1}},
        {.ignored = named(g, "wall")},
    };
    static const char *const expected[] = {"0w 2b 2z 2w ", "0w 2b 2w ", "0w 2w ", "2b ", "2b 2z "};

    uint32_t count;
    const tn_found *found =
        tn_collision_overlap(service(g), scene_of(g), &filters[_i], areas, TN_COUNT(areas), &count);
    char listed[64] = "";
    for (uint32_t i = 0; i < count; i++) {
        tn_entity_info info;
        ck_assert(tn_inspect(game_host(g), found[i].entity, &info));
        sprintf(listed + strlen(listed), "%u%c ", (uint32_t)found[i].query, info.name[strlen("demo:")]);
    }
    ck_assert_str_eq(listed, expected[_i]);
    game_free(g);
}

START_TEST(scripts_ask_questions) {
    game *g = start_with(
        "return {tick = function(self)\n"
        "    local from, to = {x = 0, y = 0}, {x = 200, y = 0}\n"
        "    local first, point, normal = tenon.raycast(from, to)\n"
        "    local mist = tenon.raycast(from, to, nil, true)\n"
        "    local boss = tenon.raycast(from, to, {'boss'})\n"
        "    local counts = #tenon.overlap_circle(from, 45) .. #tenon.overlap_box(to, {x = 400, y = 1})\n"
        "    self.log.seen = string.format('%s %g %g %s %s %s %d', first.name, point.x, normal.x,\n"
        "        mist.name, boss.name, counts, #tenon.touching(self))\n"
        "    first:remove()\n"
        "end}",
        "");
    place(g, "disc", "scout", 0, 0, "");
    place(g, "zone", "mist", 15, 0, "");
    place(g, "disc", "guard", 50, 0, "");
    place(g, "disc", "boss", 100, 0, "'collider': {'layer': 'boss'}");
    game_do(g, "step 1");
    const tn_host *host = game_host(g);
    tn_add(host, named(g, "scout"), tn_component_named(host, "demo:log"));
    place(g, "disc", "rear", 0, 500, "'log': {}");
    game_do(g, "step 1");
    ck_assert_str_eq(game_problems(g), "");
    ck_assert_str_eq(game_get(g, "scout demo:log seen"), "'demo:guard 40 -1 demo:mist demo:boss 23 1'");
    // The second to ask in the same phase does not find what the first has removed.
    ck_assert_str_eq(game_get(g, "rear demo:log seen"), "'demo:boss 90 -1 demo:mist demo:boss 23 0'");
    game_free(g);
}

START_TEST(touching_lists_both_sides_in_order) {
    game *g = start_with("return {tick = function(self)\n"
                         "    self.log.seen = ''\n"
                         "    for _, other in ipairs(tenon.touching(self)) do\n"
                         "        self.log.seen = self.log.seen .. other.name:sub(-1)\n"
                         "    end\n"
                         "end}",
                         "");
    for (char name[] = "a"; name[0] <= 'd'; name[0]++) place(g, "zone", name, 15 * name[0], 0, "'log': {}");
    game_do(g, "step 2");
    ck_assert_str_eq(game_get(g, "a demo:log seen"), "'b'");
    ck_assert_str_eq(game_get(g, "c demo:log seen"), "'bd'");
    game_do(g, "set a transform position [%d, 0]", 15 * 'c');
    game_do(g, "remove b");
    game_do(g, "step 1");
    ck_assert_str_eq(game_get(g, "c demo:log seen"), "'d'");
    game_do(g, "step 1");
    ck_assert_str_eq(game_get(g, "c demo:log seen"), "'ad'");
    game_free(g);
}

// The script moves things between its queries, so any trace of an earlier look at the world would show.
static uint64_t hash_with_meddling(const char *line) {
    game *g = start_with("return {tick = function(self)\n"
                         "    local post = tenon.find('post')\n"
                         "    for _ = 1, 2 do\n"
                         "        post.transform.position.x = post.transform.position.x + 1\n"
                         "        local _, point = tenon.raycast({x = 0, y = 0}, {x = 500, y = 0})\n"
                         "        self.log.seen = self.log.seen .. point.x\n"
                         "    end\n"
                         "end}",
                         "'scout': {'log': {}}");
    place(g, "disc", "post", 50, 0, "'motion': {'velocity': [30, 0]}");
    for (uint32_t tick = 0; tick < 4; tick++) {
        game_do(g, "save now");
        game_do(g, "%s", line);
        game_do(g, "step 1");
    }
    assert_contains(game_get(g, "scout demo:log seen"), "41");
    const uint64_t hash = tn_hash(game_host(g));
    game_free(g);
    return hash;
}

START_TEST(a_query_in_a_tick_owes_nothing_to_what_came_before) {
    const uint64_t undisturbed = hash_with_meddling("mods");
    ck_assert_uint_eq(hash_with_meddling("raycast 0 0 500 0"), undisturbed);
    ck_assert_uint_eq(hash_with_meddling("use collision grid"), undisturbed);
    ck_assert_uint_eq(hash_with_meddling("load now"), undisturbed);
}

START_TEST(a_dent_is_warned_of_until_it_is_mended) {
    game *g = game_create();
    const char *before = _i ? "{'hitboxes': {'boxes': {'head': " : "{'collider': ";
    const char *after = _i ? "}}}" : "}";
    const char file[] = "%s{'shape': 'polygon', 'points': [[-9, 0], [9, 0],\n[0, %d], [0, 20]]}%s";
    game_write(g, "game/props/dart.json", file, before, 5, after);
    assert_contains(game_check(g), "dart.json:2:1: warning: this point makes a dent");
    game_start(g, "--seed 1");
    assert_contains(game_problems(g), "a dent");
    game_write(g, "game/props/dart.json", file, before, 0, after); // On an edge.
    game_do(g, "reload");
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, all_report_but_walls_side_by_side);
    tcase_add_loop_test(tests, contacts_have_order_normal_and_depth, 0, seeds(3));
    tcase_add_test(tests, a_shape_follows_offset_rotation_and_scale);
    tcase_add_test(tests, both_masks_must_agree);
    tcase_add_test(tests, too_many_layers_are_a_problem);
    tcase_add_test(tests, a_vast_heap_is_a_problem);
    tcase_add_test(tests, bad_colliders_are_errors_with_a_place);
    tcase_add_loop_test(tests, what_is_not_finite_touches_nothing, 0, 3);
    tcase_add_test(tests, touch_and_part_come_once_each);
    tcase_add_loop_test(tests, a_save_neither_repeats_nor_loses_a_touch, 0, 4);
    tcase_add_test(tests, the_hash_covers_who_touches);
    tcase_add_test(tests, each_scene_is_a_space_of_its_own);
    tcase_add_test(tests, scenes_that_tick_together_hear_their_own_touches);
    tcase_add_test(tests, rays_between_ticks_see_the_world_as_it_is);
    tcase_add_loop_test(tests, areas_come_in_arrays_with_a_filter, 0, 5);
    tcase_add_test(tests, scripts_ask_questions);
    tcase_add_loop_test(tests, a_dent_is_warned_of_until_it_is_mended, 0, 2);
    tcase_add_test(tests, touching_lists_both_sides_in_order);
    tcase_add_test(tests, a_query_in_a_tick_owes_nothing_to_what_came_before);
}
