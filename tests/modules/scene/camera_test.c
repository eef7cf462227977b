// The camera, and how steadily the world is drawn while it moves.
#include "picture.h"

static tn_view view_of(game *g) {
    look(g);
    return tn_render_view(render_of(g));
}

static void assert_center(game *g, double x, double y) {
    const tn_view view = view_of(g);
    ck_assert_double_eq_tol(view.center.x, x, 1e-9);
    ck_assert_double_eq_tol(view.center.y, y, 1e-9);
}

START_TEST(a_camera_follows_its_target_while_there_is_one) {
    game *g = picture_game(64, 48);
    stage(g, "'eye': {'transform': {'position': [-50, 7]}, 'camera': {'target': 'hero', 'offset': [10, 0]}},"
             "'hero': {'transform': {'position': [500, 300]}, 'sprite': {'image': 'white.png'}}");
    assert_area(ink_of(look(g)), 20, 22, 4, 4);
    assert_center(g, 510, 300);
    game_do(g, "remove hero");
    assert_center(g, -40, 7);
    game_do(g, "remove eye");
    assert_center(g, 32, 24);
    game_free(g);
}

START_TEST(the_highest_priority_is_used) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [1, 1]}, 'camera': {'priority': -3}, 'sprite': {}},"
             "'b': {'transform': {'position': [2, 2]}, 'camera': {'priority': -3}}");
    assert_center(g, 1, 1);
    game_do(g, "set b camera priority -2");
    assert_center(g, 2, 2);
    game_free(g);
}

START_TEST(a_height_fits_any_window) {
    const int32_t scale = _i;
    game *g = picture_game(100, 24 * (uint32_t)scale);
    stage(g, "'a': {'transform': {'position': [9, 9]}, 'camera': {'height': 48, 'zoom': 2}, 'shape': "
             "{'size': [4, 12]}}");
    assert_area(ink_of(look(g)), 50 - 2 * scale, 6 * scale, 4 * scale, 12 * scale);
    const tn_view view = view_of(g);
    ck_assert_double_eq_tol(tn_view_to_world(&view, (tn_vec2){50, 0}).y, 9 - 12, 1e-9);
    game_free(g);
}

START_TEST(bounds_confine_the_view) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [-500, -500]},"
             "      'camera': {'zoom': 2, 'bounds': {'position': [10, 20], 'size': [100, 0]}}}");
    assert_center(g, 26, -500);
    game_do(g, "set a transform position [500, 0]");
    assert_center(g, 94, 0);
    game_do(g, "set a camera bounds {'size': [20, 200]}");
    assert_center(g, 20, 32);
    game_free(g);
}

START_TEST(a_far_place_is_drawn_as_a_near_one) {
    game *g = picture_game(64, 48);
    const char *scene = "'eye': {'transform': {'position': [%.2f, 0]}, 'camera': {}},"
                        "'a': {'transform': {'position': [%.2f, 3], 'rotation': 30, 'scale': [5, 5]},"
                        "      'sprite': {'image': 'four.png', 'sort_by_y': true}}";
    stage(g, scene, 0.0, 7.25);
    ck_assert_int_gt(ink_of(look(g)).width, 20);
    const uint64_t near = checksum(look(g));
    stage(g, scene, 1e12, 1e12 + 7.25);
    ck_assert_uint_eq(checksum(look(g)), near);
    game_free(g);
}

// Between two ticks, as a window would draw it.
static tn_bitmap look_between_ticks(game *g, double blend) {
    ((tn_game *)game_host(g)->game)->blend = blend;
    return look(g);
}

START_TEST(motion_is_drawn_between_ticks) {
    game *g = picture_game(64, 48);
    pretend_window(g);
    stage(g, "'a': {'transform': {'position': [10, 10]}, 'motion': {'velocity': [1200, 0]},"
             "      'sprite': {'image': 'white.png'}}");
    game_do(g, "step 1");
    assert_area(ink_of(look(g)), 28, 8, 4, 4);
    assert_area(ink_of(look_between_ticks(g, 0.25)), 13, 8, 4, 4);
    game_free(g);
}

START_TEST(nothing_jitters_while_the_camera_follows) {
    dice d = {(uint64_t)_i};
    game *g = picture_game(97, 64);
    pretend_window(g);
    stage(g,
          "'hero': {'transform': {'position': [%f, 0.5]}, 'motion': {'velocity': [%f, %f]}, 'camera': "
          "{'offset': [%f, 0]},"
          "         'sprite': {'image': 'white.png', 'offset': [0.5, %f], 'layer': 1}},"
          "'rock': {'transform': {'position': [%f, 15.5]}, 'sprite': {'image': 'white.png', 'tint': "
          "'#ff0000'}},"
          "'tree': {'transform': {'position': [%f, -15]}, 'shape': {'size': [3, 3], 'color': '#00ff00'}}",
          roll_between(&d, 0, 1), roll_between(&d, -30, 30), roll_between(&d, -9, 9), roll_between(&d, -3, 3),
          roll_between(&d, 0, 1), roll_between(&d, 0, 9), roll_between(&d, 0, 9));
    const area hero = area_of(look(g), WHITE);
    const int32_t apart = area_of(look(g), RED).x - area_of(look(g), GREEN).x;
    for (int tick = 0; tick < 30; tick++) {
        game_do(g, "step 1");
        const tn_bitmap frame = look_between_ticks(g, roll_between(&d, 0, 1));
        assert_area(area_of(frame, WHITE), hero.x, hero.y, 4, 4);
        ck_assert_int_eq(area_of(frame, RED).width, 4);
        ck_assert_int_eq(area_of(frame, RED).x - area_of(frame, GREEN).x, apart);
    }
    game_free(g);
}

START_TEST(a_turned_and_zoomed_target_holds_still) {
    game *g = picture_game(64, 48);
    pretend_window(g);
    stage(g,
          "'hero': {'transform': {'rotation': 25}, 'motion': {'velocity': [17, 5]}, 'camera': {'zoom': 2.7},"
          "         'sprite': {'image': 'four.png'}}");
    ck_assert_int_gt(ink_of(look(g)).width, 10);
    const uint64_t first = checksum(look(g));
    for (int tick = 0; tick < 10; tick++) {
        game_do(g, "step 1");
        ck_assert_uint_eq(checksum(look_between_ticks(g, 0.4)), first);
    }
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_camera_follows_its_target_while_there_is_one);
    tcase_add_test(tests, the_highest_priority_is_used);
    tcase_add_loop_test(tests, a_height_fits_any_window, 1, 4);
    tcase_add_test(tests, bounds_confine_the_view);
    tcase_add_test(tests, a_far_place_is_drawn_as_a_near_one);
    tcase_add_test(tests, motion_is_drawn_between_ticks);
    tcase_add_loop_test(tests, nothing_jitters_while_the_camera_follows, 0, seeds(6));
    tcase_add_test(tests, a_turned_and_zoomed_target_holds_still);
}
