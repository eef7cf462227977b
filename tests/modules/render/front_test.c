// The render service: order, culling, the image table and screenshots.
#include "../scene/picture.h"
#include "support/command.h"

enum { SIDE = 24, THINGS = 300 };

typedef struct thing {
    double y;
    int32_t left, top;
    int32_t layer;
    uint32_t index, color;
    bool sorted;
} thing;

static bool is_in_front(const thing *a, const thing *b) {
    if (a->layer != b->layer) return a->layer > b->layer;
    if (a->sorted != b->sorted) return a->sorted;
    if (a->sorted && a->y != b->y) return a->y > b->y;
    return a->index > b->index;
}

// A square of 4 by 4, as a sprite or as a shape, so that things are not met in the order of their indices.
static thing spawn_thing(game *g, dice *d, uint32_t color, int32_t layer_step) {
    thing t = {
        .y = roll(d, 4) ? roll(d, 40) / 4.0 : roll_between(d, -9000, 9000),
        .left = (int32_t)roll(d, SIDE + 12) - 8,
        .top = (int32_t)roll(d, SIDE + 12) - 8,
        .layer = ((int32_t)roll(d, 3) - 1) * layer_step,
        .color = color,
        .sorted = roll(d, 3),
    };
    t.y = round(t.y * 4) / 4;
    const double offset = t.top - floor(t.y + 0.5);
    game_do(g,
            "spawn demo:props/thing t%u {'transform': {'position': [%d, %f]}, %s: '#%06x', 'pivot': [0, 0],"
            "'offset': [0, %f], 'layer': %d, 'sort_by_y': %s}}",
            color, t.left, t.y,
            roll(d, 2) ? "'sprite': {'image': 'demo:white.png', 'tint'" : "'shape': {'size': [4, 4], 'color'",
            color, offset, t.layer, t.sorted ? "true" : "false");
    char name[16];
    snprintf(name, sizeof name, "t%u", color);
    tn_error error;
    t.index = tn_find_entity(game_host(g), name, (tn_context){0}, &error).index;
    return t;
}

START_TEST(each_pixel_shows_what_is_in_front) {
    dice d = {(uint64_t)_i};
    game *g = picture_game(SIDE, SIDE);
    game_write(g, "game/props/thing.json", "{}");
    stage(g, "'loader': {'sprite': {}, 'shape': {'visible': false}}");
    const int32_t layer_steps[] = {0, 1, 70000, INT32_MAX};
    thing things[THINGS];
    for (uint32_t i = 0; i < THINGS; i++) things[i] = spawn_thing(g, &d, i + 1, layer_steps[_i % 4]);

    const tn_bitmap frame = look(g);
    for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const uint32_t x = pixel % SIDE;
        const uint32_t y = pixel / SIDE;
        const thing *front = NULL;
        for (const thing *t = things; t < things + THINGS; t++) {
            const bool covers = x - (uint32_t)t->left < 4 && y - (uint32_t)t->top < 4;
            if (covers && (!front || is_in_front(t, front))) front = t;
        }
        ck_assert_uint_eq(pixel_at(frame, x, y), front ? front->color : BLACK);
    }
    game_free(g);
}

START_TEST(what_cannot_be_placed_is_left_out) {
    game *g = picture_game(SIDE, SIDE);
    stage(g, "'far': {'transform': {'position': [1e300, -1e300]}, 'sprite': {'image': 'white.png', "
             "'sort_by_y': true}},"
             "'vast': {'transform': {'scale': [1e300, 1e300], 'rotation': 1e300}, 'shape': {}, 'text': "
             "{'text': 'x'}},"
             "'lost': {'sprite': {'image': 'white.png', 'sort_by_y': true}, 'shape': {}, 'text': {'text': "
             "'x'}, 'camera': {}},"
             "'fine': {'transform': {'position': [5, 5]}, 'sprite': {'image': 'white.png'}}");
    const tn_host *host = game_host(g);
    tn_error error;
    const tn_entity lost = tn_find_entity(host, "lost", (tn_context){0}, &error);
    ((tn_transform *)tn_get(host, lost, tn_component_named(host, "transform")))->position =
        (tn_vec2){NAN, NAN};
    assert_area(ink_of(look(g)), 3, 3, 4, 4);
    game_free(g);
}

START_TEST(images_follow_their_files) {
    enum { IMAGES = 70 }; // Enough for the table to grow.
    game *g = picture_game(2 * IMAGES, 2);
    char entities[IMAGES * 100];
    char *end = entities;
    for (uint32_t i = 0; i < IMAGES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u.png", i);
        write_squares(g, name, 1, 1, &i);
        end += sprintf(end, "'e%u': {'transform': {'position': [%u, 1]}, 'sprite': {'image': '%s'}},", i,
                       2 * i + 1, name);
    }
    stage(g, "%s", entities);
    const tn_bitmap frame = look(g);
    for (uint32_t i = 0; i < IMAGES; i++) ck_assert_uint_eq(pixel_at(frame, 2 * i, 0), i);

    write_squares(g, "69.png", 3, 1, (const uint32_t[]){RED, RED, RED});
    game_do(g, "reload");
    assert_area(area_of(look(g), RED), 136, 0, 4, 2);
    game_free(g);
}

START_TEST(a_mods_image_goes_and_returns_with_it) {
    game *g = picture_game(SIDE, SIDE);
    game_write(g, "mods/extra/mod.json", "{'id': 'extra', 'version': '1.0.0'}");
    write_squares(g, "../mods/extra/dot.png", 1, 1, (const uint32_t[]){RED});
    stage(g, "'a': {'transform': {'position': [5, 5]}, 'sprite': {}}");
    game_do(g, "set a sprite image 'extra:dot.png'");
    assert_area(area_of(look(g), RED), 4, 4, 2, 2);

    game_delete(g, "mods/extra");
    game_do(g, "reload");
    assert_area(area_of(look(g), RED), 0, 0, 0, 0);
    game_write(g, "mods/extra/mod.json", "{'id': 'extra', 'version': '1.0.0'}");
    write_squares(g, "../mods/extra/dot.png", 1, 1, (const uint32_t[]){GREEN});
    game_do(g, "reload");
    assert_area(area_of(look(g), GREEN), 4, 4, 2, 2);
    game_free(g);
}

static tn_bitmap read_picture(game *g, const char *id) {
    game_do(g, "reload");
    const tn_asset *asset = tn_find_asset(game_host(g), tn_intern(game_host(g), id));
    ck_assert_msg(asset, "%s", game_problems(g));
    return *(const tn_bitmap *)asset->data;
}

START_TEST(a_screenshot_is_the_frame_after_the_last_tick) {
    game *g = picture_game(SIDE, SIDE);
    stage(g, "'a': {'transform': {'position': [2, 5]}, 'motion': {'velocity': [600, 0]}, 'sprite': {'image': "
             "'four.png'}}");
    game_do(g, "step 1");
    const uint64_t hash = tn_hash(game_host(g));
    game_do(g, "screenshot %s", game_path(g, "game/shot.png"));
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    const tn_bitmap shot = read_picture(g, "demo:shot.png");
    assert_area(ink_of(shot), 10, 3, 4, 4);
    ck_assert_uint_eq(checksum(shot), checksum(look(g)));
    assert_contains(game_refuse(g, "screenshot %s", game_path(g, "game/mod.json/shot.png")), "shot.png");
    game_free(g);
}

START_TEST(a_game_with_no_text_maps_no_font_library) {
    game *g = picture_game(SIDE, SIDE);
    stage(g, "'a': {'sprite': {'image': 'white.png'}, 'text': {}}");
    look(g);
    ck_assert(!has_mapped(getpid(), "libharfbuzz"));
    game_do(g, "set a text text 'x'");
    look(g);
    ck_assert(has_mapped(getpid(), "libharfbuzz"));
    game_free(g);
}

START_TEST(a_game_with_nothing_to_draw_shows_its_background) {
    game *g = game_create();
    game_write(g, "game/scenes/main.json", "{'background': '#202830'}");
    must_run(g, "tenon run game --headless --ticks 1 --screenshot 'game/my shot.png'");
    game_start(g, "--seed 1");
    assert_area(area_of(read_picture(g, "demo:my shot.png"), 0x202830), 0, 0, 1280, 720);
    game_free(g);
}

// The problems' card covers the top of the window.
static uint32_t color_after_reload(game *g) {
    game_do(g, "reload");
    return pixel_at(look(g), 5, 235);
}

START_TEST(an_image_follows_patches_and_outlives_bad_edits) {
    game *g = picture_game(320, 240);
    stage(g, "'a': {'transform': {'position': [5, 235]}, 'sprite': {'image': 'white.png'}}");
    ck_assert_uint_eq(color_after_reload(g), WHITE);
    game_write(g, "mods/extra/mod.json", "{'id': 'extra', 'version': '1.0.0'}");
    write_squares(g, "../mods/extra/patches/demo/white.png", 1, 1, (const uint32_t[]){RED});
    ck_assert_uint_eq(color_after_reload(g), RED);
    game_write(g, "mods/extra/patches/demo/white.png", "half saved");
    ck_assert_uint_eq(color_after_reload(g), RED);
    assert_contains(game_problems(g), "extra/patches/demo/white.png: error: ");
    game_delete(g, "mods/extra");
    ck_assert_uint_eq(color_after_reload(g), WHITE);

    game_delete(g, "game/white.png");
    ck_assert_uint_eq(color_after_reload(g), WHITE);
    assert_contains(game_problems(g), "scenes/main.json:1:");
    write_squares(g, "white.png", 1, 1, (const uint32_t[]){BLUE});
    ck_assert_uint_eq(color_after_reload(g), BLUE);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
}

// Something of every kind, all of it moving.
static game *busy_game(void) {
    game *g = picture_game(160, 120);
    game_write(
        g, "game/sheets/four.json",
        "{'image': 'four.png', 'frame_size': [2, 2], 'clips': {'round': {'frames': [0, 1, 2], 'rate': 6}}}");
    stage(
        g,
        "'hero': {'camera': {'zoom': 2}, 'motion': {'velocity': [9, 4]}, 'transform': {'scale': [4, 4]},"
        "         'animation': {'sheet': 'sheets/four', 'clip': 'round'}, 'sprite': {'sort_by_y': true}},"
        "'rock': {'transform': {'position': [9, 2], 'rotation': 30, 'scale': [5, 5]},"
        "         'sprite': {'image': 'four.png', 'sort_by_y': true}, 'shape': {'kind': 'circle', "
        "'radius': 4}},"
        "'star': {'shape': {'kind': 'polygon', 'points': [[0, 0], [30, 4], [9, 9], [4, 30]], 'blend': 'add'},"
        "         'clip': {'size': [20, 20]}, 'camera': {'picture': 'map', 'resolution': [30, 20]}},"
        "'map': {'screen': {'anchor': 'left'}, 'picture': {'name': 'map'}, 'transform': {'scale': [1.5, "
        "1.5]},"
        "        'flash': {'strength': 1, 'seconds': 2}},"
        "'score': {'screen': {'anchor': 'top'}, 'text': {'text': 'Día 12', 'valign': 'top', 'outline': "
        "'#0000ff'}}");
    game_do(g, "step 15");
    return g;
}

START_TEST(a_load_brings_the_picture_back) {
    game *g = busy_game();
    const uint64_t hash = tn_hash(game_host(g));
    const uint64_t saved = checksum(look(g));
    ck_assert_uint_eq(tn_hash(game_host(g)), hash);
    game_do(g, "save one");
    game_do(g, "step 10");
    ck_assert_uint_ne(checksum(look(g)), saved);
    game_do(g, "load one");
    ck_assert_uint_eq(checksum(look(g)), saved);
    game_start(g, "--seed 2");
    game_do(g, "load one");
    ck_assert_uint_eq(checksum(look(g)), saved);
    game_free(g);
}

static uint32_t count_unlike(tn_bitmap a, tn_bitmap b) {
    uint32_t unlike = 0;
    for (uint32_t i = 0; i < a.width * a.height; i++) {
        const tn_color p = a.pixels[i];
        const tn_color q = b.pixels[i];
        unlike += abs(p.r - q.r) > 2 || abs(p.g - q.g) > 2 || abs(p.b - q.b) > 2;
    }
    return unlike;
}

// In a process of its own, because Mesa leaks.
START_TEST(each_backend_is_given_the_images_and_the_text_again) {
    game *g = busy_game();
    const outcome run =
        run_shell(g,
                  "step 15\nscreenshot first.png\nuse render gl\nscreenshot gl.png\n"
                  "use render soft\nscreenshot soft.png\n",
                  "ASAN_OPTIONS=detect_leaks=0 tenon run game --headless --console && mv *.png game");
    ck_assert_msg(run.status == 0 && !strstr(run.out, "error"), "%s%s", run.out, run.log);
    ck_assert_uint_eq(checksum(read_picture(g, "demo:soft.png")), checksum(look(g)));
    const tn_bitmap by_gl = read_picture(g, "demo:gl.png");
    ck_assert_uint_le(count_unlike(by_gl, look(g)), 160 * 120 / 200);
    game_free(g);
}

// Part of AddressSanitizer, whose header GCC does not install.
__attribute__((weak)) int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *,
                                                                                      size_t),
                                                                    void (*on_free)(const volatile void *));

static _Atomic uint64_t allocations;

static void note_malloc(const volatile void *memory, size_t size) {
    (void)memory, (void)size;
    allocations++;
}

static void note_free(const volatile void *memory) { (void)memory; }

static void count_allocations(void) {
    if (!__sanitizer_install_malloc_and_free_hooks) skip_test("allocations are counted by AddressSanitizer");
    ck_assert(__sanitizer_install_malloc_and_free_hooks(note_malloc, note_free));
}

START_TEST(a_steady_frame_allocates_nothing) {
    count_allocations();
    game *g = busy_game();
    pretend_window(g);
    game_write(g, "game/props/broken.json", "{");
    game_do(g, "reload");
    tn_log(game_host(g), TN_NOTICE, "Saved");
    for (int i = 0; i < 10; i++) game_frame(g);
    ck_assert_uint_gt(allocations, 0);
    for (int tries = 0; tries < 3 && allocations; tries++) { // On a busy machine a thread may start late.
        allocations = 0;
        for (int i = 0; i < 10; i++) game_frame(g);
    }
    ck_assert_uint_eq(allocations, 0);
    game_free(g);
}

START_TEST(a_crowd_of_labels_is_typeset_once) {
    count_allocations();
    game *g = picture_game(SIDE, SIDE);
    const tn_render render = render_of(g);
    char text[8000] = "";
    memset(text, 'x', sizeof text - 1);
    for (int frame = 0; frame < 4; frame++) {
        look(g);
        allocations = 0;
        for (int i = 0; i < 24; i++) { // 5 MB of glyphs.
            tn_render_measure(render, &(tn_label){tn_screen_pose((tn_vec2){0, 0}, 0), text + i, .size = 16});
        }
    }
    ck_assert_uint_eq(allocations, 0);
    game_free(g);
}

START_TEST(two_hundred_thousand_sprites_are_all_drawn_in_order) {
    enum { WIDTH = 500, HEIGHT = 400, COUNT = WIDTH * HEIGHT };
    game *g = picture_game(WIDTH, HEIGHT);
    write_squares(g, "dot.png", 1, 2, (const uint32_t[]){RED, GREEN});
    game_write(g, "game/props/dot.json",
               "{'sprite': {'image': 'dot.png', 'pivot': [0.5, 0.25], 'sort_by_y': true}}");
    game_do(g, "reload");
    const tn_host *host = game_host(g);
    tn_entity *dots = tn_alloc(COUNT * sizeof *dots);
    const tn_spawn_desc desc = {
        {.scene = tn_player_scene(host, 0)}, tn_intern(host, "demo:props/dot"), .count = COUNT};
    tn_error error;
    ck_assert(tn_spawn(host, &desc, dots, &error));

    // A dot on every pixel, in shuffled order. Each one's green half is covered by the rows below it.
    const tn_component transform = tn_component_named(host, "transform");
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t pixel = i * 7919 % COUNT;
        const uint32_t row = pixel / WIDTH;
        ((tn_transform *)tn_get(host, dots[i], transform))->position = (tn_vec2){pixel % WIDTH, row + 1};
    }
    const tn_bitmap frame = look(g);
    uint32_t red = 0;
    for (uint32_t i = 0; i < COUNT; i++) red += pixel_at(frame, i, 0) == RED;
    ck_assert_uint_eq(red, COUNT);
    free(dots);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_pixel_shows_what_is_in_front, 0, seeds(4));
    tcase_add_test(tests, what_cannot_be_placed_is_left_out);
    tcase_add_test(tests, images_follow_their_files);
    tcase_add_test(tests, a_mods_image_goes_and_returns_with_it);
    tcase_add_test(tests, a_screenshot_is_the_frame_after_the_last_tick);
    tcase_add_test(tests, a_game_with_no_text_maps_no_font_library);
    tcase_add_test(tests, a_game_with_nothing_to_draw_shows_its_background);
    tcase_add_test(tests, an_image_follows_patches_and_outlives_bad_edits);
    tcase_add_test(tests, a_load_brings_the_picture_back);
    tcase_add_test(tests, each_backend_is_given_the_images_and_the_text_again);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, a_crowd_of_labels_is_typeset_once);
    tcase_add_test(tests, two_hundred_thousand_sprites_are_all_drawn_in_order);
}
