// What has lain still is not read again, yet no change to it goes unseen and no answer depends on that.
#include "support/fixture.h"

#include <tenon/collision.h>
#include <tenon/motion.h>
#include <tenon/transform.h>

enum { COUNT = 1100, MOVERS = 60, WIDTH = 700, TICKS = 60 };

static const tn_host *host;
static tn_entity things[COUNT];

static void *part(tn_entity entity, const char *name) {
    return tn_get(host, entity, tn_component_named(host, name));
}
static tn_scene scene(void) { return tn_player_scene(host, 0); }

static tn_vec2 anywhere(dice *d) {
    const double x = roll_between(d, 0, WIDTH);
    return (tn_vec2){x, roll_between(d, 0, WIDTH)};
}

static tn_entity spawn(dice *d, const char *prop) {
    tn_entity made;
    tn_error error;
    ck_assert(tn_spawn(host, &(tn_spawn_desc){.context.scene = scene(), .definition = tn_intern(host, prop)},
                       &made, &error));
    ((tn_transform *)part(made, "transform"))->position = anywhere(d);
    return made;
}

// The tally is of every event, in its order, and is in the hash.
static void start(dice *d, const char *backend) {
    game_write(g, "game/scripts/tally.lua",
               "local function note(n) return function(self, other)\n"
               "    local x = other.alive and other.transform.position.x // 1 or 0\n"
               "    self.state.sum = ((self.state.sum or 0) * 31 + n + x) %% 1000003\n"
               "end end\n"
               "return {touch = note(1), part = note(2), hitbox_touch = note(3), hitbox_part = note(4)}");
    game_write(g, "game/props/wall.json", "{'collider': {'radius': 6}}");
    game_write(g, "game/props/trap.json",
               "{'script': {'file': 'scripts/tally.lua'}, 'collider': {'sensor': true}, 'hitboxes': {'boxes':"
               " {'jaw': {'offset': [9, 0], 'stances': ['open']}}}}");
    game_write(g, "game/props/mover.json",
               "{'collider': {'radius': 4}, 'motion': {'velocity': [50, 300], 'bounce': 1}}");
    game_start(g, "--seed 1 --use collision=%s", backend);
    host = game_host(g);
    for (uint32_t i = 0; i < COUNT; i++)
        things[i] = spawn(d, i < MOVERS ? "demo:props/mover"
                             : i % 20   ? "demo:props/wall"
                                        : "demo:props/trap");
}

static void meddle(dice *d) {
    tn_entity *thing = &things[roll(d, COUNT)];
    tn_collider *collider = part(*thing, "collider");
    tn_batch batch = {.scene = scene(), .components = {tn_component_named(host, "collider")}};
    switch (roll(d, 24)) {
    case 0: ((tn_transform *)part(*thing, "transform"))->position = anywhere(d); break;
    case 1: collider->radius = roll_between(d, 1, 60); break;
    case 2: game_do(g, "set #%u collider layer 'l%u'", thing->index, roll(d, 3)); break;
    case 3: game_do(g, "set #%u collider mask ['l%u']", thing->index, roll(d, 3)); break;
    case 4: game_do(g, "set #%u hitboxes stance 'open'", things[MOVERS + 20 * roll(d, 9)].index); break;
    case 5: tn_add(host, *thing, tn_component_named(host, "motion")); break;
    case 6: tn_reset(host, *thing); break;
    case 7:
        tn_remove(host, thing, 1);
        *thing = spawn(d, "demo:props/trap");
        break;
    case 8:
        while (tn_next(host, &batch)) ((tn_collider *)batch.columns[0])->offset.x += 3;
        break;
    case 9:
        game_write(g, "game/props/wall.json", "{'collider': {'radius': %u}}", 3 + roll(d, 6));
        game_do(g, "reload");
        break;
    default: break;
    }
}

// A restore makes every table anew, so that nothing has lain still.
static uint64_t play(uint64_t seed, bool forgetting) {
    dice d = {seed};
    start(&d, seed % 3 == 2 ? "chipmunk" : "grid");
    const tn_collision collision = {game_connect(g, TN_COLLISION_ID, sizeof(tn_collision_api))};
    uint64_t answers = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        meddle(&d);
        tn_arena arena = {0};
        tn_error error;
        if (forgetting) ck_assert(tn_restore(host, tn_capture(host, &arena), &error));
        tn_arena_free(&arena);
        game_do(g, "step 1");

        const tn_ray ray = {anywhere(&d), {0, 0}};
        tn_hit hit;
        tn_collision_raycast(collision, scene(), &(tn_filter){0}, &ray, &hit, 1);
        uint32_t found;
        tn_collision_overlap(collision, scene(), &(tn_filter){0}, &(tn_area){ray.from, .radius = 90}, 1,
                             &found);
        answers = answers * 31 + hit.entity.index + found + (tick % 6 ? 0 : tn_hash(host));
    }
    assert_no_problems();
    return answers + tn_hash(host);
}

START_TEST(a_game_that_remembers_goes_as_one_that_forgets) {
    const uint64_t remembering = play((uint64_t)_i, false);
    ck_assert_uint_eq(play((uint64_t)_i, true), remembering);
}

// Writing through a pointer from an earlier tick breaks the rules, and so shows whether anything looked.
START_TEST(what_lies_still_is_not_read_again_for_being_looked_at) {
    game_write(g, "game/props/post.json", "{'collider': {}, 'text': {'text': 'post'}}");
    game_write(g, "game/scripts/look.lua",
               "return {tick = function(self) self.state.x = self.transform.position.x end}");
    write_entities("'post': {'extends': 'props/post', 'transform': {'position': [50, 0]}, 'script': {'file': "
                   "'scripts/look.lua'}}");
    game_start(g, "");
    game_do(g, "step 1");
    host = game_host(g);
    tn_error error;
    tn_transform *post =
        part(tn_find_entity(host, "post", (tn_context){.scene = scene()}, &error), "transform");
    game_do(g, "step 9");
    post->position.y = 500;
    game_do(g, "screenshot %s", game_path(g, "shot.png"));
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "'demo:post'");
    game_write(g, "game/scripts/look.lua",
               "return {tick = function(self) self.transform.position.x = 50 end}");
    game_do(g, "reload");
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "entity", "raycast 0 0 100 0"), "null");
}

START_TEST(layers_that_are_no_longer_used_make_room) {
    write_entities("'a': {'collider': {}}, 'b': {'collider': {'sensor': true}, 'motion': {}}");
    game_start(g, "");
    for (uint32_t i = 0; i < 3 * TN_MAX_LAYERS; i++) {
        game_do(g, "set b collider layer 'l%u'", i);
        game_do(g, "step 1");
        assert_no_problems();
    }
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:a','demo:b']]");
}

START_TEST(swapping_keeps_the_contacts) {
    dice d = {1};
    start(&d, "grid");
    tn_remove(host, things, MOVERS);
    game_do(g, "step 9");
    const char *pairs = game_json(g, "pairs", "contacts");
    const char *hash = hash_now();
    for (uint32_t i = 0; i < 6; i++) {
        game_do(g, "use collision %s", i % 2 ? "grid" : "chipmunk");
        if (i == 0) ck_assert_str_eq(hash_now(), hash);
        game_do(g, "step 1");
        ck_assert(strcmp(game_json(g, "pairs", "contacts"), pairs) == 0);
    }
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, a_game_that_remembers_goes_as_one_that_forgets, 0, seeds(3));
    tcase_add_test(tests, what_lies_still_is_not_read_again_for_being_looked_at);
    tcase_add_test(tests, layers_that_are_no_longer_used_make_room);
    tcase_add_test(tests, swapping_keeps_the_contacts);
}
