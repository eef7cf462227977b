// Blending, clipping, flashes and fades, as definitions and scripts ask for them.
#include "picture.h"

static const char *const things[] = {
    "'sprite': {'image': 'white.png', 'tint': '#c08000', %s}",
    "'shape': {'size': [4, 4], 'color': '#c08000', %s}",
    "'shape': {'kind': 'polygon', 'points': [[-2, -2], [2, -2], [2, 2], [-2, 2]], 'color': '#c08000', %s}",
    ("'mesh': {'corners': [{'position': [-9, -9], 'color': '#c08000'}, {'position': [30, -9], 'color': "
     "'#c08000'},"
     "                     {'position': [-9, 30], 'color': '#c08000'}], %s}"),
    "'text': {'text': '█', 'color': '#c08000', %s}",
};

// A thing called "a" in the middle of a grey window.
static game *game_with(int thing, const char *fields, const char *components) {
    game *g = picture_game(16, 16);
    char drawn[400];
    snprintf(drawn, sizeof drawn, things[thing], fields);
    stage(g,
          "'ground': {'shape': {'size': [99, 99], 'color': '#404040', 'layer': -1}},"
          "'a': {'transform': {'position': [8, 8]}, %s, %s}",
          drawn, components);
    return g;
}

static void assert_middle(game *g, uint32_t color) {
    const uint32_t is = pixel_at(look(g), 8, 8);
    for (int shift = 0; shift < 24; shift += 8) {
        ck_assert_msg(abs((int)(is >> shift & 255) - (int)(color >> shift & 255)) <= 1,
                      "it is #%06x, not #%06x", is, color);
    }
}

START_TEST(everything_blends) {
    game *g = game_with(_i, "'blend': 'add'", "");
    assert_middle(g, 0xffc040);
    game_free(g);
    g = game_with(_i, "'blend': 'multiply'", "");
    assert_middle(g, 0x302000);
    game_free(g);
}

START_TEST(everything_flashes_and_fades) {
    game *g = game_with(_i, "", "");
    game_do(g, "flash a 1 '#0000ff'");
    assert_middle(g, BLUE);
    game_do(g, "step 30");
    assert_middle(g, 0x604080);
    game_do(g, "fade a 0 1");
    game_do(g, "step 30");
    assert_middle(g, 0x806020);
    game_do(g, "step 30");
    assert_middle(g, 0x404040);
    ck_assert_double_eq(game_number(g, "a fade opacity"), 0);
    game_free(g);
}

START_TEST(everything_is_clipped) {
    game *g = game_with(_i, "", "'clip': {'position': [-1, 0], 'size': [2, 1]}");
    assert_area(area_of(look(g), 0xc08000), 7, 8, 2, 1);
    game_do(g, "set ground transform position [9, 7]");
    game_do(g, "set a clip within 'ground'");
    assert_area(area_of(look(g), 0xc08000), 8, 7, 2, 1);
    game_free(g);
}

START_TEST(a_flash_keeps_a_translucent_sprites_cover) {
    game *g = game_with(0, "", "'flash': {'strength': 0.5}, 'fade': {'opacity': 0.5}");
    game_do(g, "step 5");
    assert_middle(g, 0x908060);
    game_free(g);
}

START_TEST(a_scene_fades_in_under_its_menus) {
    game *g = game_with(1, "",
                        "'screen_fade': {'color': '#0000ff', 'opacity': 1, 'seconds': 1},"
                        "'text': {'text': '█', 'size': 6, 'layer': 1000000}, 'screen': {}");
    ck_assert_uint_eq(pixel_at(look(g), 0, 0), BLUE);
    assert_middle(g, WHITE);
    game_do(g, "step 60");
    ck_assert_uint_eq(pixel_at(look(g), 0, 0), 0x404040);
    game_free(g);
}

START_TEST(a_script_waits_for_fades_that_outlast_a_pause_and_a_load) {
    game *g = picture_game(16, 16);
    game_write(g, "game/ghost.lua",
               "return {"
               "start = function(self) tenon.fade(self, 0.5, 0.1) end,"
               "faded = function(self) tenon.fade_screen(1, 1, '#ff0000', self) end,"
               "screen_faded = function(self) tenon.flash_screen(1) self.transform.rotation = 7 end }");
    stage(g, "'a': {'transform': {}, 'script': {'file': 'ghost.lua'}}");
    game_do(g, "step 37");
    assert_middle(g, 0x800000);
    game_do(g, "save one");
    game_start(g, "--seed 1");
    game_do(g, "load one");
    assert_middle(g, 0x800000);
    game_do(g, "step 30");
    ck_assert_double_eq(game_number(g, "a transform rotation"), 7);
    assert_middle(g, RED); // The fade covers the flash.
    game_do(g, "pause true");
    game_do(g, "fade_screen 0 0");
    game_do(g, "step 30");
    assert_middle(g, 0x808080);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, everything_blends, 0, TN_COUNT(things));
    tcase_add_loop_test(tests, everything_flashes_and_fades, 0, TN_COUNT(things));
    tcase_add_loop_test(tests, everything_is_clipped, 0, TN_COUNT(things));
    tcase_add_test(tests, a_flash_keeps_a_translucent_sprites_cover);
    tcase_add_test(tests, a_scene_fades_in_under_its_menus);
    tcase_add_test(tests, a_script_waits_for_fades_that_outlast_a_pause_and_a_load);
}
