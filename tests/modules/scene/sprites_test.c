// Sprites, sheets and animation.
#include "picture.h"

START_TEST(a_sprite_is_centred_and_tinted) {
    game *g = picture_game(64, 48);
    stage(g,
          "'a': {'transform': {'position': [10, 20]}, 'sprite': {'image': 'white.png', 'tint': '#00ff00'}},"
          "'b': {'transform': {'position': [30, 20]}, 'sprite': {'image': 'white.png', 'tint': '#ff000080'}},"
          "'c': {'transform': {'position': [50, 20]}, 'sprite': {'image': 'white.png', 'visible': false}},"
          "'d': {'transform': {'position': [50, 30]}, 'sprite': {}}");
    const tn_bitmap frame = look(g);
    assert_area(area_of(frame, GREEN), 8, 18, 4, 4);
    assert_area(area_of(frame, 0x800000), 28, 18, 4, 4);
    assert_area(ink_of(frame), 8, 18, 24, 4);
    game_free(g);
}

static const struct {
    const char *transform, *sprite;
    area red, green;
} placings[] = {
    {"", "", {18, 19, 2, 2}, {20, 19, 2, 2}},
    {"", "'pivot': [0, 1]", {20, 18, 2, 2}, {22, 18, 2, 2}},
    {"", "'offset': [5, -3]", {23, 16, 2, 2}, {25, 16, 2, 2}},
    {"", "'flip_x': true, 'offset': [5, 0]", {15, 19, 2, 2}, {13, 19, 2, 2}},
    {"", "'flip_y': true, 'pivot': [0.5, 1]", {18, 20, 2, 2}, {20, 20, 2, 2}},
    {"'scale': [-1, 1]", "", {20, 19, 2, 2}, {18, 19, 2, 2}},
    {"'rotation': 90", "'offset': [6, 0]", {19, 24, 2, 2}, {19, 26, 2, 2}},
    {"'scale': [1, 3]", "", {18, 17, 2, 6}, {20, 17, 2, 6}},
    {"'rotation': 90, 'scale': [3, 3]", "'upright': true", {18, 19, 2, 2}, {20, 19, 2, 2}},
    {"'rotation': 90, 'scale': [1, 3]", "'lift': 10", {17, 8, 6, 2}, {17, 10, 6, 2}},
    {"'scale': [0, 1]", "", {0}, {0}},
};

START_TEST(a_sprite_is_placed) {
    game *g = picture_game(64, 48);
    stage(g, "'a': {'transform': {'position': [20, 20], %s}, 'sprite': {'image': 'pair.png', %s}}",
          placings[_i].transform, placings[_i].sprite);
    const tn_bitmap frame = look(g);
    const area red = placings[_i].red;
    const area green = placings[_i].green;
    assert_area(area_of(frame, RED), red.x, red.y, red.width, red.height);
    assert_area(area_of(frame, GREEN), green.x, green.y, green.width, green.height);
    game_free(g);
}

// Ten ticks to a frame.
static game *animated_game(const char *components) {
    game *g = picture_game(400, 200);
    game_write(g, "game/sheets/four.json",
               "{'image': 'four.png', 'frame_size': [2, 2],\n'clips': {\n"
               "'round': {'frames': [0, 1, 2], 'rate': 6},\n"
               "'once': {'frames': [3, 1], 'rate': 6, 'loop': false}}}");
    stage(g, "'a': {'transform': {'position': [2, 2]}, %s}", components);
    return g;
}

static uint32_t frame_after(game *g, uint32_t ticks) {
    game_do(g, "step %u", ticks);
    return pixel_at(look(g), 2, 2);
}

START_TEST(a_clip_loops_on_time) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    assert_area(ink_of(look(g)), 1, 1, 2, 2);
    const uint32_t colors[] = {RED, GREEN, BLUE};
    for (uint32_t tick = 1; tick <= 100; tick++) ck_assert_uint_eq(frame_after(g, 1), colors[tick / 10 % 3]);
    ck_assert_str_eq(game_get(g, "a animation finished"), "false");
    game_free(g);
}

START_TEST(a_clip_ends_and_can_be_played_again) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    ck_assert_uint_eq(frame_after(g, 25), BLUE);
    game_do(g, "set a animation clip 'once'");
    ck_assert_uint_eq(pixel_at(look(g), 2, 2), WHITE);
    ck_assert_uint_eq(frame_after(g, 19), GREEN);
    ck_assert_str_eq(game_get(g, "a animation finished"), "false");
    ck_assert_uint_eq(frame_after(g, 1), GREEN);
    ck_assert_str_eq(game_get(g, "a animation finished"), "true");
    ck_assert_uint_eq(frame_after(g, 100), GREEN);

    game_do(g, "play_clip a once");
    ck_assert_str_eq(game_get(g, "a animation finished"), "false");
    ck_assert_uint_eq(frame_after(g, 1), WHITE);
    game_free(g);
}

START_TEST(speed_row_and_a_given_time_choose_the_frame) {
    game *g =
        animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round', 'time': 0.2, 'speed': 0}");
    ck_assert_uint_eq(frame_after(g, 0), GREEN);
    ck_assert_uint_eq(frame_after(g, 15), GREEN);
    game_do(g, "set a animation row 1");
    ck_assert_uint_eq(frame_after(g, 1), WHITE);
    game_do(g, "set a animation row 0");
    game_do(g, "set a animation speed 10");
    ck_assert_uint_eq(frame_after(g, 1), BLUE);
    game_free(g);
}

START_TEST(a_snapshot_keeps_the_place_in_a_clip) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    ck_assert_uint_eq(frame_after(g, 15), GREEN);
    tn_arena arena = {0};
    const tn_value *snapshot = tn_capture(game_host(g), &arena);
    ck_assert_uint_eq(frame_after(g, 5), BLUE);
    const uint64_t hash = tn_hash(game_host(g));

    tn_error error;
    ck_assert(tn_restore(game_host(g), snapshot, &error));
    ck_assert_uint_eq(frame_after(g, 4), GREEN);
    ck_assert_uint_eq(frame_after(g, 1), BLUE);
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    tn_arena_free(&arena);
    game_free(g);
}

START_TEST(another_image_is_a_skin_or_is_shown_whole) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four'}, 'sprite': {'image': 'white.png'}");
    assert_area(area_of(look(g), WHITE), 1, 1, 2, 2);
    game_do(g, "set a sprite image 'demo:pair.png'");
    assert_area(ink_of(look(g)), 0, 1, 4, 2);
    game_free(g);
}

START_TEST(an_asset_of_another_kind_is_no_sheet_and_no_skin) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    const tn_host *host = game_host(g);
    tn_error error;
    const tn_entity entity = tn_find_entity(host, "a", (tn_context){0}, &error);
    const char *const references[][2] = {{"sprite", "image"}, {"animation", "sheet"}};
    for (uint32_t i = 0; i < TN_COUNT(references); i++) {
        const tn_component component = tn_component_named(host, references[i][0]);
        const tn_field *field = tn_find_field(tn_schema_of(host, component), references[i][1]);
        *(tn_name *)tn_field_in(field, tn_get(host, entity, component)) = tn_intern(host, "demo:scenes/main");
        ck_assert_uint_eq(frame_after(g, 1), BLACK);
    }
    game_free(g);
}

START_TEST(a_missing_clip_or_frame_is_a_problem_until_mended) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    game_do(g, "set a animation clip 'walk'");
    game_do(g, "step 2");
    assert_contains(game_problems(g), "sheets/four.json:2:10: warning: there is no clip \"walk\"");

    const char *sheet = "{'image': 'four.png', 'frame_size': [2, 2], 'clips': {\n'walk': {'frames': [%d]}}}";
    game_write(g, "game/sheets/four.json", sheet, 4);
    game_do(g, "reload");
    assert_contains(game_problems(g),
                    "four.json:2:9: warning: the clip \"walk\" has frame 4, but demo:four.png ends at 3");
    ck_assert_uint_eq(frame_after(g, 1), BLACK);

    game_write(g, "game/sheets/four.json", sheet, 3);
    game_do(g, "reload");
    ck_assert_uint_eq(frame_after(g, 1), WHITE);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

static const struct {
    const char *members, *problem;
} bad_sheets[] = {
    {"'frame_size': [2, 2], 'clips': {'idle': {'frames': []}}", "must have at least one frame"},
    {"'frame_size': [2, 2], 'clips': {'idle': {'frames': [-1]}}", "frames"},
    {"'frame_size': [2, 2], 'clips': {'idle': {'frames': [0], 'rate': 0}}", "rate"},
    {"'frame_size': [1.5, 2]", "whole pixels"},
    {"'frame_size': [0, 2]", "frame_size"},
    {"'frame_size': [8, 2]", "a frame is larger than demo:four.png, which is 4 by 4"},
};

START_TEST(a_bad_sheet_is_named) {
    game *g = picture_game(16, 16);
    game_write(g, "game/sheets/bad.json", "{'image': 'four.png', %s}", bad_sheets[_i].members);
    game_do(g, "reload");
    assert_contains(game_problems(g), "sheets/bad.json:1:");
    assert_contains(game_problems(g), bad_sheets[_i].problem);
    game_free(g);
}

START_TEST(a_sheet_follows_patches_and_outlives_bad_edits) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'round'}");
    ck_assert_uint_eq(frame_after(g, 15), GREEN);
    game_write(g, "mods/extra/mod.json", "{'id': 'extra', 'version': '1.0.0'}");
    game_write(g, "mods/extra/patches/demo/sheets/four.json", "{'clips': {'round': {'frames': [0, 3]}}}");
    game_do(g, "reload");
    ck_assert_uint_eq(frame_after(g, 0), WHITE);
    game_delete(g, "mods/extra");
    game_do(g, "reload");
    ck_assert_uint_eq(frame_after(g, 0), GREEN);

    game_write(g, "game/sheets/four.json", "{'image': ");
    game_do(g, "reload");
    assert_contains(game_problems(g), "sheets/four.json:1:");
    ck_assert_uint_eq(frame_after(g, 5), BLUE);
    game_delete(g, "game/sheets/four.json");
    game_do(g, "reload");
    assert_contains(game_problems(g), "demo:sheets/four");
    ck_assert_uint_eq(frame_after(g, 10), RED);
    game_free(g);
}

START_TEST(a_script_hears_once_that_a_clip_has_finished) {
    game *g = animated_game("'animation': {'sheet': 'sheets/four', 'clip': 'once'}");
    game_write(g, "game/count.lua", "%s",
               "return {clip_finished = function(self, clip)\n"
               "  if clip == 'once' then self.sprite.layer = self.sprite.layer + 1 end\n"
               "end}");
    stage(g, "'a': {'animation': {'sheet': 'sheets/four', 'clip': 'once'}, 'script': {'file': 'count.lua'}}");
    game_do(g, "step 19");
    ck_assert_double_eq(game_number(g, "a sprite layer"), 0);
    game_do(g, "step 1");
    ck_assert_double_eq(game_number(g, "a sprite layer"), 1);
    game_do(g, "step 50");
    ck_assert_double_eq(game_number(g, "a sprite layer"), 1);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sprite_is_centred_and_tinted);
    tcase_add_loop_test(tests, a_sprite_is_placed, 0, TN_COUNT(placings));
    tcase_add_test(tests, a_clip_loops_on_time);
    tcase_add_test(tests, a_clip_ends_and_can_be_played_again);
    tcase_add_test(tests, speed_row_and_a_given_time_choose_the_frame);
    tcase_add_test(tests, a_snapshot_keeps_the_place_in_a_clip);
    tcase_add_test(tests, another_image_is_a_skin_or_is_shown_whole);
    tcase_add_test(tests, an_asset_of_another_kind_is_no_sheet_and_no_skin);
    tcase_add_test(tests, a_missing_clip_or_frame_is_a_problem_until_mended);
    tcase_add_loop_test(tests, a_bad_sheet_is_named, 0, TN_COUNT(bad_sheets));
    tcase_add_test(tests, a_sheet_follows_patches_and_outlives_bad_edits);
    tcase_add_test(tests, a_script_hears_once_that_a_clip_has_finished);
}
