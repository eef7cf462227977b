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
    tcase_add_test(tests, a_ring_shows_its_background);
    tcase_add_test(tests, a_bar_empties_towards_its_left_end);
    tcase_add_test(tests, a_pinned_shape_ignores_the_camera_and_covers_the_world);
}
