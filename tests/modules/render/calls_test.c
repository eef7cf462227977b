// The render service as a module calls it. A loop's index picks the backend.
#include "../scene/picture.h"
#include "sketch.h"

enum { SIDE = 48 };

static game *game_drawing(int backend, void (*draw)(tn_render render)) {
    game *g = picture_game(SIDE, SIDE);
    if (backend % 2) game_do(g, "use render gl");
    ((sketch *)game_connect(g, SKETCH_ID, sizeof(uint32_t))->self)->draw = draw;
    return g;
}

static void fill(tn_render render, tn_pose pose, tn_vec2 size, tn_color color) {
    tn_render_boxes(render, &(tn_rounded_box){pose, size, .color = color}, 1);
}

static void draw_nested_clips(tn_render render) {
    tn_pose list = tn_screen_pose((tn_vec2){4, 6}, 0);
    tn_pose row = tn_screen_pose((tn_vec2){20, -10}, 0);
    tn_pose all = tn_screen_pose((tn_vec2){0, 0}, 0);
    row.clip = tn_render_clip(render, &list, (tn_vec2){30, 20});
    all.clip = tn_render_clip(render, &row, (tn_vec2){100, 20});
    all.layer = 2;
    fill(render, all, (tn_vec2){SIDE, SIDE}, (tn_color){0, 255, 0, 255});
    fill(render, tn_screen_pose((tn_vec2){0, 8}, 1), (tn_vec2){SIDE, 1}, (tn_color){0, 0, 255, 255});
    all.layer = 0;
    all.clip = row.clip;
    fill(render, all, (tn_vec2){SIDE, SIDE}, (tn_color){255, 0, 0, 255});
    tn_render_labels(render, &(tn_label){all, "WW\nWW", .size = 30, .color = TN_WHITE}, 1);
}

START_TEST(clips_nest_and_keep_the_order) {
    game *g = game_drawing(_i, draw_nested_clips);
    const tn_bitmap frame = look(g);
    assert_area(area_of(frame, RED), 4, 6, 30, 20);
    assert_area(area_of(frame, GREEN), 20, 6, 14, 4);
    assert_area(area_of(frame, BLUE), 0, 8, SIDE, 1);
    assert_area(ink_of(frame), 0, 6, SIDE, 20);
    ck_assert_uint_eq(pixel_at(frame, 25, 8), GREEN);
    game_free(g);
}

static tn_name picture_id;

static void draw_picture(tn_render render) {
    const tn_sprite sprite = {tn_screen_pose((tn_vec2){3, 5}, 0), picture_id, .tint = TN_WHITE};
    tn_render_sprites(render, &sprite, 1);
}

START_TEST(a_picture_outlasts_swaps_and_reloads_until_it_is_forgotten) {
    game *g = game_drawing(_i, draw_picture);
    picture_id = tn_intern(game_host(g), "test:picture");
    tn_color pixels[] = {{255, 0, 0, 255}, {255, 0, 0, 255}};
    tn_error error;
    ck_assert(tn_render_set_picture(render_of(g), picture_id, &(tn_bitmap){2, 1, pixels}, &error));
    pixels[0] = pixels[1] = (tn_color){0, 255, 0, 255};
    assert_area(area_of(look(g), RED), 3, 5, 2, 1);
    game_do(g, "use render %s", _i ? "soft" : "gl");
    stage(g, "'changed': {}");
    assert_area(area_of(look(g), RED), 3, 5, 2, 1);

    ck_assert(tn_render_set_picture(render_of(g), picture_id, &(tn_bitmap){1, 2, pixels}, &error));
    ck_assert(!tn_render_set_picture(render_of(g), picture_id, &(tn_bitmap){0, 2, pixels}, &error));
    assert_area(area_of(look(g), GREEN), 3, 5, 1, 2);
    ck_assert(tn_render_set_picture(render_of(g), picture_id, NULL, &error));
    assert_area(ink_of(look(g)), 0, 0, 0, 0);
    game_free(g);
}

static void draw_hud_under_menu(tn_render render) {
    fill(render, tn_screen_pose((tn_vec2){0, 0}, TN_LAYER_MENU), (tn_vec2){SIDE, SIDE}, TN_WHITE);
    fill(render, tn_screen_pose((tn_vec2){0, 0}, TN_LAYER_MENU - 1), (tn_vec2){10, 8},
         (tn_color){255, 0, 0, 255});
}

START_TEST(a_thumbnail_is_the_game_without_its_menus) {
    game *g = game_drawing(_i, draw_hud_under_menu);
    tn_log(game_host(g), TN_NOTICE, "Saved");
    const tn_bitmap small = tn_render_thumbnail(render_of(g), 100, SIDE / 4);
    ck_assert(small.width == SIDE / 4 && small.height == SIDE / 4);
    assert_area(area_of(small, RED), 0, 0, 2, 2);
    assert_area(ink_of(small), 0, 0, 3, 2);
    ck_assert_uint_eq(pixel_at(small, 2, 0), 0x800000);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, clips_nest_and_keep_the_order, 0, 2);
    tcase_add_loop_test(tests, a_picture_outlasts_swaps_and_reloads_until_it_is_forgotten, 0, 2);
    tcase_add_loop_test(tests, a_thumbnail_is_the_game_without_its_menus, 0, 2);
}
