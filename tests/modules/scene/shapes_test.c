// Shapes, and pinning them to the screen.
#include "picture.h"

static const struct {
    const char *transform, *shape;
    area ink;
} shapes[] = {
    {"", "'size': [10, 6]", {27, 21, 10, 6}},
    {"", "'size': [10, 6], 'pivot': [0, 1], 'offset': [1, 0]", {33, 18, 10, 6}},
    {"'rotation': 90", "'size': [10, 6]", {29, 19, 6, 10}},
    {"'scale': [2, 1]", "'size': [10, 6]", {22, 21, 20, 6}},
    {"", "'size': [20, 4], 'fraction': 0.25", {22, 22, 5, 4}},
    {"", "'size': [40, 12], 'corner': 99, 'fraction': 0.1, 'pivot': [0.5, 0]", {12, 28, 4, 4}},
    {"", "'size': [20, 4], 'fraction': 0", {0}},
    {"", "'kind': 'circle', 'radius': 8", {24, 16, 16, 16}},
    {"", "'kind': 'line', 'to': [12, 0], 'stroke': 2", {32, 23, 12, 2}},
    {"", "'kind': 'line', 'to': [0, -12], 'offset': [4, 0]", {35, 12, 1, 12}},
    {"'scale': [-1, 1]", "'kind': 'line', 'to': [12, 0], 'stroke': 2, 'fraction': 0.5", {26, 23, 6, 2}},
    {"", "'kind': 'line', 'to': [0, 0]", {0}},
    {"", "'kind': 'ellipse', 'size': [20, 10]", {22, 19, 20, 10}},
    {"'scale': [2, 1]", "'kind': 'circle', 'radius': 5, 'stroke': 2", {23, 19, 18, 10}},
    {"", "'kind': 'circle', 'radius': 8, 'fraction': 0.25", {32, 16, 8, 8}},
    {"", "'kind': 'circle', 'radius': 8, 'fraction': 0", {0}},
    {"", "'kind': 'polygon', 'points': [[0, 0], [8, 0], [8, 0], [8, 6], [0, 6], [0, 0]]", {32, 24, 8, 6}},
    {"", "'kind': 'polygon', 'points': [[0, 0], [8, 0], [8, 6], [0, 6]], 'stroke': 2", {31, 23, 10, 8}},
    {"", "'kind': 'polygon', 'points': [[0, 0], [8, 0]]", {0}},
    {"'rotation': 90", "'kind': 'path', 'points': [[0, 0], [8, 0], [8, 6]], 'stroke': 2", {26, 24, 7, 9}},
    {"", "'kind': 'path', 'points': [[0, 0], [8, 0], [2, 0]], 'stroke': 2", {32, 23, 8, 2}},
    {"", "'kind': 'path', 'points': [[1e300, 0], [0, -1e300], [-1e300, 1e300]]", {0}},
};

START_TEST(a_shape_covers_its_area) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [32, 24], %s}, 'shape': {%s}}", shapes[_i].transform,
          shapes[_i].shape);
    const area ink = shapes[_i].ink;
    assert_area(ink_of(look(g)), ink.x, ink.y, ink.width, ink.height);
    game_free(g);
}

START_TEST(a_slanted_line_joins_its_ends) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [10, 40]}, 'shape': {'kind': 'line', 'to': [40, -30], "
             "'stroke': 4}}");
    const tn_bitmap frame = look(g);
    for (uint32_t i = 1; i < 10; i++) ck_assert_uint_eq(pixel_at(frame, 10 + 4 * i, 40 - 3 * i), WHITE);
    ck_assert_uint_eq(pixel_at(frame, 30, 30), BLACK);
    ck_assert_uint_eq(pixel_at(frame, 54, 7), BLACK);
    game_free(g);
}

START_TEST(a_ring_shows_its_background) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [32, 24]},"
             "      'shape': {'kind': 'circle', 'radius': 16, 'stroke': 4, 'background': '#0000ff'}}");
    const tn_bitmap frame = look(g);
    ck_assert_uint_eq(pixel_at(frame, 32, 24), BLUE);
    ck_assert_uint_eq(pixel_at(frame, 32, 10), WHITE);
    ck_assert_uint_eq(pixel_at(frame, 17, 9), BLACK);
    game_free(g);
}

START_TEST(a_bar_empties_towards_its_left_end) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [32.3, 24]},"
             "      'shape': {'size': [41, 4], 'color': '#ff0000', 'background': '#0000ff'}}");
    for (int percent = 97; percent > 5; percent -= 7) {
        game_do(g, "set a shape fraction 0.%02d", percent);
        const tn_bitmap frame = look(g);
        const int32_t filled = (41 * percent + 50) / 100;
        assert_area(area_of(frame, RED), 11, 22, filled, 4);
        assert_area(area_of(frame, BLUE), 11 + filled, 22, 41 - filled, 4);
    }
    game_free(g);
}

// A star with spikes of random lengths, either way round. Its ink is its area, and no pixel gets two coats.
START_TEST(a_concave_polygon_is_filled_once) {
    dice d = {(uint64_t)_i};
    const uint32_t count = 5 + roll(&d, 12);
    const double step = (_i % 2 ? 360.0 : -360.0) / count;
    tn_vec2 points[17];
    char list[17 * 32] = "";
    double twice_area = 0;
    for (uint32_t i = 0; i < count; i++)
        points[i] = tn_vec2_rotate((tn_vec2){roll_between(&d, 30, 90), 0}, i * step);
    for (uint32_t i = 0; i < count; i++) {
        twice_area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
        sprintf(list + strlen(list), "[%f, %f],", points[i].x, points[i].y);
    }
    game *g = picture_game(200, 200);
    stage(g,
          "'a': {'transform': {'position': [100, 100]}, 'shape': {'kind': 'polygon', 'color': '#0000ff80', "
          "'points': [%s]}}",
          list);
    const tn_bitmap frame = look(g);
    double ink = 0;
    uint32_t smoothed = 0;
    uint32_t doubled = 0;
    for (uint32_t i = 0; i < 200 * 200; i++) {
        ink += frame.pixels[i].b / 128.0;
        smoothed += frame.pixels[i].b % 128 != 0;
        doubled += frame.pixels[i].b > 128;
    }
    ck_assert_double_eq_tol(ink, fabs(twice_area) / 2, 8);
    ck_assert_uint_gt(smoothed, 100);
    ck_assert_uint_eq(doubled, 0);
    game_free(g);
}

START_TEST(a_mesh_maps_its_image_and_names_what_it_lacks) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [10, 38]}, 'mesh': {'image': 'pair.png', 'sampling': "
             "'nearest', 'triangles': [0, 1, 2, 0, 2, 3],"
             "'corners': [{'position': [0, 0], 'uv': [4, 0]}, {'position': [20, 0]}, {'position': [20, 8]}, "
             "{'position': [0, 8], 'uv': [4, 2]}]}}");
    assert_area(area_of(look(g), GREEN), 10, 38, 10, 8);
    assert_area(area_of(look(g), RED), 20, 38, 10, 8);
    game_do(g, "set a mesh triangles [0, 1, 4]");
    look(g);
    assert_contains(game_problems(g), "a corner that it lacks");
    game_free(g);
}

START_TEST(triangles_past_the_limit_are_a_problem) {
    game *g = picture_game(8, 8);
    char points[TN_MAX_PATH_POINTS * 8 + 1] = "";
    for (uint32_t i = 0; i < TN_MAX_PATH_POINTS; i++)
        sprintf(points + strlen(points), "[%u, %u],", 3 + i % 2, 3 + i / 2 % 2);
    game_write(g, "game/props/scribble.json", "{'shape': {'kind': 'path', 'stroke': 2, 'points': [%s]}}",
               points);
    stage(g, "'a': {'extends': 'props/scribble'}");
    const tn_host *host = game_host(g);
    const tn_spawn_desc desc = {
        {.scene = tn_player_scene(host, 0)}, tn_intern(host, "demo:props/scribble"), .count = 200};
    tn_error error;
    ck_assert(tn_spawn(host, &desc, NULL, &error));
    look(g);
    assert_contains(game_problems(g), "room for 524288 triangles");
    game_free(g);
}

static const char *const anchors[] = {
    "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right",
};

START_TEST(a_pinned_shape_ignores_the_camera_and_covers_the_world) {
    game *g = picture_game(64, 48);
    stage(g, "'eye': {'transform': {'position': [900, 70]}, 'camera': {'zoom': 3},"
             "        'shape': {'size': [99, 99], 'color': '#0000ff', 'layer': 2000000000}},"
             "'a': {'screen': {}, 'shape': {'size': [4, 4], 'layer': -5}}");
    for (int i = 0; i < 9; i++) {
        const int across = i % 3;
        const int down = i / 3;
        game_do(g, "set a screen anchor '%s'", anchors[i]);
        game_do(g, "set a shape pivot [%g, %g]", across / 2.0, down / 2.0);
        assert_area(area_of(look(g), WHITE), across * 30, down * 22, 4, 4);
    }
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_shape_covers_its_area, 0, TN_COUNT(shapes));
    tcase_add_test(tests, a_slanted_line_joins_its_ends);
    tcase_add_loop_test(tests, a_concave_polygon_is_filled_once, 0, seeds(8));
    tcase_add_test(tests, a_mesh_maps_its_image_and_names_what_it_lacks);
    tcase_add_test(tests, triangles_past_the_limit_are_a_problem);
    tcase_add_test(tests, a_ring_shows_its_background);
    tcase_add_test(tests, a_bar_empties_towards_its_left_end);
    tcase_add_test(tests, a_pinned_shape_ignores_the_camera_and_covers_the_world);
}
