// Motion: free flight, walls, and bodies that push each other. It is built for each collision BACKEND.
#include "support/game.h"
#include "support/suite.h"

#include <tenon/motion.h>
#include <tenon/transform.h>

#define assert_near(vector, wanted_x, wanted_y, tolerance)       \
    do {                                                         \
        const tn_vec2 actual_ = (vector);                        \
        ck_assert_double_eq_tol(actual_.x, wanted_x, tolerance); \
        ck_assert_double_eq_tol(actual_.y, wanted_y, tolerance); \
    } while (0)

static const char *const bodies[] = {"ball", "crate"}; // Both 20 across.

static game *start(void) {
    game *g = game_create();
    game_write(g, "game/props/ball.json", "{'motion': {}, 'collider': {'radius': 10}}");
    game_write(g, "game/props/crate.json", "{'motion': {}, 'collider': {'shape': 'box', 'size': [20, 20]}}");
    game_write(g, "game/props/wall.json", "{'collider': {'shape': 'box'}}");
    game_start(g, "--seed 1 --use collision=" BACKEND);
    return g;
}

static tn_scene scene_of(game *g) { return tn_player_scene(game_host(g), 0); }

static tn_entity add_body(game *g, const char *prop, const char *name, double x, double y,
                          const char *motion) {
    game_do(g, "spawn demo:props/%s %s {'transform': {'position': [%.17g, %.17g]}, 'motion': {%s}}", prop,
            name, x, y, motion);
    tn_error error;
    return tn_find_entity(game_host(g), name, (tn_context){.scene = scene_of(g)}, &error);
}

static void add_wall(game *g, const char *name, double x, double y, double width, double height) {
    game_do(g,
            "spawn demo:props/wall %s {'transform': {'position': [%g, %g]}, 'collider': {'size': [%g, %g]}}",
            name, x, y, width, height);
}

// Walls 1 thick round a square, whose inside reaches `reach` from the origin.
static void add_pen(game *g, double reach) {
    add_wall(g, "west", -reach - 0.5, 0, 1, 2 * reach + 2);
    add_wall(g, "east", reach + 0.5, 0, 1, 2 * reach + 2);
    add_wall(g, "north", 0, -reach - 0.5, 2 * reach + 2, 1);
    add_wall(g, "south", 0, reach + 0.5, 2 * reach + 2, 1);
}

static tn_vec2 position_of(game *g, tn_entity entity) {
    const tn_host *host = game_host(g);
    return ((const tn_transform *)tn_get(host, entity, tn_component_named(host, "transform")))->position;
}

static tn_motion *motion_of(game *g, tn_entity entity) {
    return tn_get(game_host(g), entity, tn_component_named(game_host(g), "motion"));
}

static void steer(game *g, tn_entity entity, tn_vec2 velocity, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        motion_of(g, entity)->velocity = velocity;
        game_do(g, "step 1");
    }
}

START_TEST(free_flight_needs_no_collision_module) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json",
               "{'entities': {'puck': {'motion': {'velocity': [60, -30]}}, 'stone': {'motion': {'gravity': "
               "[0, 100]}},"
               " 'leaf': {'motion': {'velocity': [100, 0], 'drag': 1}}}}");
    game_start(g, "--seed 1");
    game_do(g, "step 60");
    assert_near(game_vec2(g, "puck transform position"), 60, -30, 1e-9);
    assert_near(game_vec2(g, "puck motion velocity"), 60, -30, 1e-12);
    assert_near(game_vec2(g, "stone transform position"), 0, 50, 1);
    assert_near(game_vec2(g, "leaf motion velocity"), 37, 0, 0.5);
    ck_assert_ptr_null(tn_schema_of(game_host(g), tn_component_named(game_host(g), "collider")));
    game_free(g);
}

START_TEST(a_fast_body_stops_at_a_thin_wall) {
    game *g = start();
    add_wall(g, "wall", 100, 0, 1, 50);
    const tn_entity body =
        add_body(g, bodies[_i % 2], "body", 0, 0, _i < 2 ? "'velocity': [1000, 0]" : "'velocity': [1e9, 0]");
    game_do(g, "set body transform scale [0.1, 0.1]");
    game_do(g, "step 30");
    assert_near(position_of(g, body), 98.5, 0, 1e-6);
    assert_near(motion_of(g, body)->velocity, 0, 0, 1e-9);
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:wall','demo:body']]");
    assert_near(game_vec2(g, "wall transform position"), 100, 0, 1e-12);
    game_free(g);
}

START_TEST(a_bounce_is_a_contact) {
    game *g = start();
    const tn_entity ball = add_body(g, "ball", "ball", 0, 0, "'velocity': [6000, 0], 'bounce': 0.5");
    add_wall(g, "wall", 60, 0, 20, 50);
    game_do(g, "step 1");
    assert_near(position_of(g, ball), 40 - 30, 0, 1e-6);
    assert_near(motion_of(g, ball)->velocity, -3000, 0, 1e-6);
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:ball','demo:wall']]");
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[]");
    game_free(g);
}

START_TEST(a_body_slides_over_the_seams_of_tiles) {
    game *g = start();
    for (char name[] = "a"; name[0] <= 'l'; name[0]++) add_wall(g, name, 20 * (name[0] - 'a'), 20, 20, 20);
    const tn_entity body = add_body(g, bodies[_i % 2], "body", 0, _i < 2 ? -3.3 : 4, "");
    steer(g, body, (tn_vec2){0, 200}, 2);
    steer(g, body, (tn_vec2){60, 200}, 200);
    assert_near(position_of(g, body), 200, 0, 1e-5);
    assert_near(motion_of(g, body)->velocity, 60, 0, 1e-3);
    game_free(g);
}

START_TEST(a_body_rests_in_a_wedge) {
    game *g = start();
    static const double slopes[] = {20, 45, 85};
    add_wall(g, "left", 0, 0, 1000, 1);
    add_wall(g, "right", 0, 0, 1000, 1);
    game_do(g, "set left transform rotation %g", slopes[_i]);
    game_do(g, "set right transform rotation %g", -slopes[_i]);
    const tn_entity ball = add_body(g, "ball", "ball", 5, -300, "");
    steer(g, ball, (tn_vec2){0, 400}, 80);
    for (uint32_t tick = 0; tick < 5; tick++) {
        steer(g, ball, (tn_vec2){0, 400}, 1);
        assert_near(position_of(g, ball), 0, -10.5 / cos(slopes[_i] * TN_RADIANS_PER_DEGREE), 1e-3);
    }
    game_free(g);
}

START_TEST(sensors_and_masked_walls_stop_nothing) {
    game *g = start();
    add_wall(g, "mist", 30, 0, 5, 50);
    add_wall(g, "fence", 60, 0, 5, 50);
    add_wall(g, "wall", 150, 0, 20, 50);
    game_do(g, "set mist collider sensor true");
    game_do(g, "set fence collider mask ['sheep']");
    const tn_entity ball = add_body(g, "ball", "ball", 0, 0, "'velocity': [200, 0]");
    const tn_entity ghost = add_body(g, "ball", "ghost", 1, 0, "'velocity': [200, 0]");
    game_do(g, "set ghost collider sensor true");
    game_do(g, "step 60");
    assert_near(position_of(g, ball), 130, 0, 1e-6);
    assert_near(position_of(g, ghost), 201, 0, 1e-6);
    game_free(g);
}

START_TEST(the_lighter_gives_way_more) {
    game *g = start();
    const tn_entity light = add_body(g, bodies[_i], "light", 0, 0, "");
    const tn_entity heavy = add_body(g, "ball", "heavy", 12, 0, "'mass': 3");
    game_do(g, "step 10");
    assert_near(position_of(g, light), -6, 0, 1e-9);
    assert_near(position_of(g, heavy), 14, 0, 1e-9);
    game_free(g);
}

START_TEST(momentum_is_kept) {
    game *g = start();
    const tn_entity cue = add_body(g, "ball", "cue", 0, 0, "'velocity': [120, 0]");
    const tn_entity target =
        add_body(g, "ball", "target", 41, 0, _i ? "'mass': 3, 'bounce': 1" : "'mass': 3");
    game_do(g, "step 30");
    assert_near(motion_of(g, cue)->velocity, _i ? -60 : 30, 0, 1e-9);
    assert_near(motion_of(g, target)->velocity, _i ? 60 : 30, 0, 1e-9);
    game_free(g);
}

START_TEST(a_heavy_body_cannot_crush_a_light_one_through_a_wall) {
    game *g = start();
    add_wall(g, "wall", 100.5, 0, 1, 200);
    const tn_entity light = add_body(g, bodies[_i], "light", 50, 0, "");
    const tn_entity heavy = add_body(g, "crate", "heavy", 0, 0, "'mass': 1000");
    steer(g, heavy, (tn_vec2){300, 0}, 60);
    assert_near(position_of(g, light), 90, 0, 1e-5);
    assert_near(position_of(g, heavy), 70, 0, 1e-3);
    game_free(g);
}

START_TEST(a_stack_stands_under_gravity) {
    game *g = start();
    add_wall(g, "floor", 0, 10.5, 200, 1);
    tn_entity top = {0};
    for (char name[] = "a"; name[0] <= 'e'; name[0]++) {
        top = add_body(g, "crate", name, 0, -25 * (name[0] - 'a'), "'gravity': [0, 900]");
    }
    game_do(g, "step 200");
    assert_near(position_of(g, top), 0, -80, 0.5);
    assert_near(motion_of(g, top)->velocity, 0, 0, 15);
    game_free(g);
}

enum { CROWD = 60 };

static double deepest_overlap(game *g, const tn_entity *crowd) {
    double deepest = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        for (uint32_t k = 0; k < i; k++) {
            deepest =
                fmax(deepest,
                     20 - tn_vec2_length(tn_vec2_sub(position_of(g, crowd[i]), position_of(g, crowd[k]))));
        }
    }
    return deepest;
}

// All start on one spot, head for a point outside the pen, and are then left alone.
START_TEST(a_crowd_stays_in_its_pen_and_settles) {
    game *g = start();
    add_pen(g, 100);
    dice d = {(uint64_t)_i};
    tn_entity crowd[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "z%u", i);
        crowd[i] = add_body(g, "ball", name, 85, 0, roll(&d, 4) ? "'drag': 10" : "'drag': 10, 'mass': 5");
    }
    const tn_vec2 goal = tn_vec2_rotate((tn_vec2){200, 0}, roll_between(&d, 0, 360));
    for (uint32_t tick = 0; tick < 300; tick++) {
        for (uint32_t i = 0; i < CROWD; i++) {
            const tn_vec2 at = position_of(g, crowd[i]);
            if (fmax(fabs(at.x), fabs(at.y)) > 90.001) ck_abort_msg("in a wall, at %g, %g", at.x, at.y);
            motion_of(g, crowd[i])->velocity = tn_vec2_scale(tn_vec2_sub(goal, at), 0.4);
        }
        game_do(g, "step 1");
    }
    ck_assert_double_lt(deepest_overlap(g, crowd), 10);

    game_do(g, "step 400");
    ck_assert_double_lt(deepest_overlap(g, crowd), 0.05);
    tn_vec2 settled[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) settled[i] = position_of(g, crowd[i]);
    game_do(g, "step 10");
    for (uint32_t i = 0; i < CROWD; i++)
        assert_near(position_of(g, crowd[i]), settled[i].x, settled[i].y, 0.05);
    game_free(g);
}

START_TEST(nothing_leaves_a_pen_at_any_speed) {
    game *g = start();
    add_pen(g, 60);
    dice d = {(uint64_t)_i};
    tn_entity inside[6];
    for (uint32_t i = 0; i < TN_COUNT(inside); i++) {
        inside[i] = add_body(g, bodies[i % 2], (char[]){(char)('a' + i), 0}, 8.0 * i - 20, 0,
                             i < 3 ? "" : "'bounce': 1");
    }
    game_do(g, "set b transform rotation %u", roll(&d, 90));
    for (uint32_t tick = 0; tick < 150; tick++) {
        const tn_vec2 kick = {pow(10, roll_between(&d, 0, 6)), 0};
        motion_of(g, inside[tick % TN_COUNT(inside)])->velocity = tn_vec2_rotate(kick, 15.0 * roll(&d, 24));
        game_do(g, "step 1");
        for (uint32_t i = 0; i < TN_COUNT(inside); i++) assert_near(position_of(g, inside[i]), 0, 0, 50.001);
    }
    game_free(g);
}

static double odd_size(dice *d) {
    static const double odd[] = {0, 5e-324, 1e-300, 1e-9, 1, 30, 1e9, 9e14, 1e19, 1e300, 1.7e308};
    return odd[roll(d, TN_COUNT(odd))];
}

static double odd_number(dice *d) { return roll(d, 2) ? odd_size(d) : -odd_size(d); }

static void add_oddity(game *g, dice *d, uint32_t number) {
    double any[9];
    double sizes[5];
    for (uint32_t i = 0; i < TN_COUNT(any); i++) any[i] = roll(d, 3) ? roll_between(d, -9, 9) : odd_number(d);
    for (uint32_t i = 0; i < TN_COUNT(sizes); i++) sizes[i] = odd_size(d);
    char motion[200] = "null";
    if (roll(d, 3)) {
        snprintf(motion, sizeof motion,
                 "{'velocity': [%g, %g], 'gravity': [%g, %g], 'drag': %g, 'mass': %g, 'bounce': %u}", any[5],
                 any[6], any[7], any[8], sizes[3], sizes[4] + 0.001, number % 2);
    }
    const char *prop = bodies[roll(d, 2)];
    game_do(
        g,
        "spawn demo:props/%s odd%u {'transform': {'position': [%g, %g], 'rotation': %g, 'scale': [%g, %g]},"
        " 'collider': {'radius': %g, 'size': [%g, %g]}, 'motion': %s}",
        prop, number, any[0], any[1], any[2], any[3], any[4], sizes[0], sizes[1], sizes[2], motion);
}

static void step_among_rays(game *g, dice d) {
    for (uint32_t tick = 0; tick < 5; tick++) {
        game_do(g, "step 1");
        const double reach = odd_number(&d);
        game_do(g, "raycast %g 1 %g %g", reach, -reach, odd_number(&d));
    }
}

START_TEST(odd_values_run_the_same_after_a_load) {
    game *g = start();
    dice d = {(uint64_t)_i};
    for (uint32_t i = 0; i < 40; i++) add_oddity(g, &d, i);
    step_among_rays(g, d);
    game_do(g, "save odd");
    step_among_rays(g, d);
    const uint64_t hash = tn_hash(game_host(g));
    game_do(g, "load odd");
    step_among_rays(g, d);
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    game_free(g);
}

START_TEST(stepping_a_list_goes_where_ticks_go) {
    game *g = start();
    add_pen(g, 100);
    const char *motion = "'velocity': [700, -130], 'gravity': [0, 400], 'drag': 0.2, 'bounce': 0.6";
    const tn_entity ball = add_body(g, "ball", "ball", 0, 95, motion);
    const tn_entity other = add_body(g, "ball", "other", 500, 0, motion);
    const tn_host *host = game_host(g);
    const tn_mover mover = {game_connect(g, TN_MOTION_ID, sizeof(tn_motion_api))};
    const tn_entity listed[] = {ball, {0}};
    tn_set_mode(host, TN_MODE_MUTED, true);
    for (uint32_t i = 0; i < 90; i++) tn_motion_step(mover, scene_of(g), listed, 2, host->game->tick_seconds);
    tn_set_mode(host, TN_MODE_MUTED, false);
    const tn_vec2 predicted = position_of(g, ball);
    assert_near(position_of(g, other), 500, 0, 1e-12);

    game_do(g, "remove ball");
    const tn_entity again = add_body(g, "ball", "again", 0, 95, motion);
    game_do(g, "step 90");
    ck_assert_double_eq(position_of(g, again).x, predicted.x);
    ck_assert_double_eq(position_of(g, again).y, predicted.y);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, free_flight_needs_no_collision_module);
    tcase_add_loop_test(tests, a_fast_body_stops_at_a_thin_wall, 0, 4);
    tcase_add_test(tests, a_bounce_is_a_contact);
    tcase_add_loop_test(tests, a_body_slides_over_the_seams_of_tiles, 0, 4);
    tcase_add_loop_test(tests, a_body_rests_in_a_wedge, 0, 3);
    tcase_add_test(tests, sensors_and_masked_walls_stop_nothing);
    tcase_add_loop_test(tests, the_lighter_gives_way_more, 0, 2);
    tcase_add_loop_test(tests, momentum_is_kept, 0, 2);
    tcase_add_loop_test(tests, a_heavy_body_cannot_crush_a_light_one_through_a_wall, 0, 2);
    tcase_add_test(tests, a_stack_stands_under_gravity);
    tcase_add_loop_test(tests, a_crowd_stays_in_its_pen_and_settles, 0, seeds(4));
    tcase_add_loop_test(tests, nothing_leaves_a_pen_at_any_speed, 0, seeds(6));
    tcase_add_loop_test(tests, odd_values_run_the_same_after_a_load, 0, seeds(10));
    tcase_add_test(tests, stepping_a_list_goes_where_ticks_go);
}
