// Split screens, cameras' pictures and fixed resolutions. A loop's index picks the backend.
#include "picture.h"

static game *game_on(int backend, uint32_t width, uint32_t height) {
    game *g = picture_game(width, height);
    if (backend) game_do(g, "use render gl");
    return g;
}

static void join(game *g, uint32_t player, const char *scene) {
    tn_error error;
    const tn_host *host = game_host(g);
    tn_send_player(host, player, tn_open_scene(host, tn_intern(host, scene), &error));
}

static void assert_points_at(game *g, uint32_t player, tn_vec2 pixel, tn_vec2 place) {
    const tn_view view = tn_render_view_of(render_of(g), player);
    ck_assert_double_eq_tol(tn_view_to_world(&view, pixel).x, place.x, 1e-9);
    ck_assert_double_eq_tol(tn_view_to_world(&view, pixel).y, place.y, 1e-9);
}

#define HERO(player, x, color)                                                           \
    "'p" #player "': {'camera': {'player': " #player "}, 'transform': {'position': [" #x \
    ", 0]}, 'shape': {'size': [4, 4], 'color': '" color "'}},"

START_TEST(the_window_splits_while_a_second_player_is_there) {
    game *g = game_on(_i, 82, 40);
    stage(
        g,
        HERO(0, 0, "#ff0000") HERO(
            1, 500,
            "#00ff00") "'hud': {'screen': {'anchor': 'bottom-right', 'player': 1}, 'shape': {'size': [6, 6], "
                       "'color': '#0000ff'}},"
                       "'menu': {'screen': {'anchor': 'top'}, 'shape': {'size': [10, 4], 'layer': 1000000}}");
    assert_area(area_of(look(g), RED), 39, 18, 4, 4);
    join(g, 1, "demo:scenes/main");
    const tn_bitmap frame = look(g);
    assert_area(area_of(frame, RED), 18, 18, 4, 4);
    assert_area(area_of(frame, GREEN), 60, 18, 4, 4);
    assert_area(area_of(frame, BLUE), 79, 37, 3, 3);
    assert_area(area_of(frame, WHITE), 36, 0, 10, 2);
    assert_points_at(g, 0, (tn_vec2){25, 20}, (tn_vec2){5, 0});
    assert_points_at(g, 1, (tn_vec2){60, 23}, (tn_vec2){498, 3});
    assert_points_at(g, 2, (tn_vec2){25, 20}, (tn_vec2){5, 0});

    tn_send_player(game_host(g), 1, (tn_scene){0});
    assert_area(area_of(look(g), RED), 39, 18, 4, 4);
    game_free(g);
}

START_TEST(each_part_shows_its_players_scene) {
    game *g = game_on(_i, 80, 40);
    game_write(g, "game/scenes/cave.json",
               "{'background': '#0000ff', 'entities': {" HERO(2, 0, "#00ff00") "}}");
    stage(g, "'floor': {'camera': {}, 'shape': {'size': [999, 999], 'color': '#ff0000'}}," HERO(1, 9000,
                                                                                                "#ffffff"));
    join(g, 1, "demo:scenes/main");
    join(g, 2, "demo:scenes/cave");
    join(g, 3, "demo:scenes/main"); // Who has no camera, and so no part.
    assert_area(area_of(look(g), RED), 0, 0, 39, 19);
    assert_area(area_of(look(g), WHITE), 59, 8, 4, 4);
    assert_area(area_of(look(g), BLUE), 0, 21, 80, 19);
    game_do(g, "set p2 camera area {'position': [0.5, 0.5], 'size': [0.25, 0.5]}");
    assert_area(area_of(look(g), BLUE), 41, 21, 18, 19);
    game_free(g);
}

START_TEST(a_camera_draws_a_picture_that_a_sprite_shows) {
    game *g = game_on(_i, 64, 48);
    stage(g,
          "'eye': {'transform': {'position': [900, 0]}, 'camera': {'picture': 'map', 'resolution': [20, 10], "
          "'zoom': 0.5,"
          "        'background': '#0000ff', 'layers': {'highest': 5}}, 'shape': {'size': [8, 8], 'color': "
          "'#ff0000'}},"
          "'roof': {'transform': {'position': [900, 0]}, 'shape': {'layer': 6}},"
          "'map': {'screen': {}, 'picture': {'name': 'map'}, 'sprite': {'pivot': [0, 0], 'offset': [2, 3]}}");
    assert_area(area_of(look(g), BLUE), 2, 3, 20, 10);
    assert_area(area_of(look(g), RED), 10, 6, 4, 4);
    game_do(g, "use render %s", _i ? "soft" : "gl");
    game_do(g, "set eye camera transparent true");
    game_do(g, "set eye camera resolution [40, 10]");
    assert_area(ink_of(look(g)), 20, 6, 4, 4);
    game_do(g, "remove eye");
    look(g);
    assert_area(ink_of(look(g)), 0, 0, 0, 0);
    game_free(g);
}

START_TEST(a_fixed_resolution_is_magnified_by_a_whole_number) {
    game *g = game_on(_i, 70, 40);
    stage(g, "'eye': {'camera': {'resolution': [20, 10], 'background': '#ffffff'}},"
             "'a': {'transform': {'position': [0.3, 0]}, 'sprite': {'image': 'pair.png'}},"
             "'hud': {'screen': {}, 'shape': {'size': [2, 2], 'color': '#0000ff'}}");
    const tn_bitmap frame = look(g);
    assert_area(area_of(frame, WHITE), 5, 5, 60, 30);
    assert_area(area_of(frame, RED), 29, 17, 6, 6);
    assert_area(area_of(frame, GREEN), 35, 17, 6, 6);
    assert_area(area_of(frame, BLUE), 0, 0, 1, 1);
    assert_points_at(g, 0, (tn_vec2){41, 17}, (tn_vec2){2, -1});
    game_do(g, "set eye camera resolution [140, 40]");
    assert_area(area_of(look(g), WHITE), 0, 10, 70, 20);
    game_free(g);
}

START_TEST(a_whole_zoom_keeps_pixel_art_square) {
    game *g = game_on(_i, 64, 48);
    stage(g, "'a': {'camera': {'height': 10, 'whole_zoom': true, 'sampling': 'nearest'}, 'sprite': {'image': "
             "'pair.png'}}");
    assert_area(area_of(look(g), RED), 24, 20, 8, 8);
    assert_area(area_of(look(g), GREEN), 32, 20, 8, 8);
    game_do(g, "set a sprite sampling 'linear'");
    assert_area(area_of(look(g), RED), 24, 20, 6, 8);
    game_free(g);
}

// Translucent, so that an overlap shows as well as a gap or a neighbouring frame's colour.
START_TEST(tiles_have_no_seams_at_any_zoom) {
    game *g = game_on(_i % 2, 64, 48);
    dice d = {(uint64_t)_i};
    game_write(g, "game/sheets/four.json",
               "{'image': 'four.png', 'frame_size': [2, 2], 'clips': {'a': {'frames': [1]}}}");
    game_write(g, "game/props/tile.json",
               "{'animation': {'sheet': 'sheets/four', 'clip': 'a'}, 'sprite': {'tint': '#ffffff80'}}");
    stage(g, "'eye': {'camera': {'sampling': '%s'}}", _i / 2 % 2 ? "nearest" : "linear");
    for (int i = 0; i < 144; i++) {
        game_do(g, "spawn demo:props/tile t%d {'transform': {'position': [%d, %d]}}", i, i % 12 * 2 - 11,
                i / 12 * 2 - 11);
    }
    for (int round = 0; round < 20; round++) {
        game_do(g, "set eye camera zoom %f", round < 8 ? 3.25 + round * 0.25 : roll_between(&d, 3.25, 9));
        game_do(g, "set eye transform position [%f, 0.5]", roll_between(&d, -1, 1));
        const tn_bitmap frame = look(g);
        uint32_t even = 0;
        for (uint32_t i = 0; i < 64 * 48; i++) even += pixel_at(frame, i, 0) == 0x008000;
        ck_assert_uint_eq(even, 64 * 48);
    }
    game_free(g);
}

START_TEST(views_past_the_limits_are_problems) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'camera': {'picture': 'one', 'resolution': [8, 8]}}, 'b': {'camera': {'picture': 'one'}},"
             "'c': {'camera': {'picture': 'vast', 'resolution': [4096, 4096]}}");
    look(g);
    assert_contains(game_problems(g), "two views draw the picture \"one\"");
    assert_contains(game_problems(g), "over 16777216 pixels in all");
    game_write(g, "game/props/eye.json", "{'camera': {}}");
    game_do(g, "reload");
    for (int i = 0; i < TN_MAX_VIEWS; i++)
        game_do(g, "spawn demo:props/eye e%d {'camera': {'picture': 'p%d'}}", i, i);
    look(g);
    assert_contains(game_problems(g), "at most 32 views");
    game_do(g, "restart");
    stage(g, "'a': {'camera': {}}");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_window_splits_while_a_second_player_is_there, 0, 2);
    tcase_add_loop_test(tests, each_part_shows_its_players_scene, 0, 2);
    tcase_add_loop_test(tests, a_camera_draws_a_picture_that_a_sprite_shows, 0, 2);
    tcase_add_loop_test(tests, a_fixed_resolution_is_magnified_by_a_whole_number, 0, 2);
    tcase_add_loop_test(tests, a_whole_zoom_keeps_pixel_art_square, 0, 2);
    tcase_add_loop_test(tests, tiles_have_no_seams_at_any_zoom, 0, seeds(4));
    tcase_add_test(tests, views_past_the_limits_are_problems);
}
