// What every render backend must do. A loop's index picks the backend, and in random tests the seed too.
#include "canvas.h"

#include <float.h>
#include <math.h>

static const char *const backends[] = {"--use render=soft", "--use render=gl"};
enum { BACKENDS = TN_COUNT(backends) };

static const tn_color red = {255, 0, 0, 255};
static const tn_color green = {0, 255, 0, 255};
static const tn_color white = {255, 255, 255, 255};

static canvas open_backend(int index) { return canvas_open(backends[index % BACKENDS], index); }

START_TEST(sprites_blend_to_known_values) {
    canvas c = open_backend(_i);
    canvas_set(&c, 1, (tn_bitmap){2, 2, (const tn_color[]){red, {0, 255, 0, 51}, {9, 9, 9, 0}, white}});
    tn_quad quads[] = {sprite_at(10, 31, 1, 2, 2), sprite_at(20, 31, 1, 2, 2)};
    quads[1].tint = (tn_color){100, 150, 200, 255};
    picture drawn;
    canvas_draw(&c, quads, TN_COUNT(quads), &drawn);
    assert_pixel(drawn, 10, 31, red);
    assert_pixel(drawn, 11, 31, {32, 115, 96, 255});
    assert_pixel(drawn, 10, 32, BACKDROP);
    assert_pixel(drawn, 11, 32, white);
    assert_pixel(drawn, 12, 32, BACKDROP);
    assert_pixel(drawn, 20, 31, {100, 0, 0, 255});
    assert_pixel(drawn, 21, 32, quads[1].tint);
    canvas_close(&c);
}
END_TEST

START_TEST(a_centre_on_the_top_or_left_edge_is_inside) {
    canvas c = open_backend(_i);
    canvas_set(&c, 1, (tn_bitmap){1, 1, &red});
    const tn_quad quad = sprite_at(5.5f, 7.5f, 1, 1, 1);
    picture drawn;
    picture expected;
    canvas_draw(&c, &quad, 1, &drawn);
    canvas_draw(&c, NULL, 0, &expected);
    expected.pixels[7][5] = red;
    assert_identical(drawn, expected);
    canvas_close(&c);
}
END_TEST

START_TEST(nothing_bleeds_in_from_outside_the_part) {
    canvas c = open_backend(_i);
    canvas_set(&c, 1, (tn_bitmap){3, 3, (const tn_color[]){red, red, red, red, green, red, red, red, red}});
    const tn_quad quad = {100, 70, 300, 90, -90, 300, .part = {1, 1, 1, 1}, .image = {1}, .tint = white};
    picture drawn;
    picture expected;
    canvas_draw(&c, &quad, 1, &drawn);
    canvas_draw_passes(&c, &(tn_pass){{0, 0, WIDTH, HEIGHT}, .background = green}, 1, &expected);
    assert_identical(drawn, expected);
    canvas_close(&c);
}
END_TEST

START_TEST(shapes_fill_outline_and_round_off) {
    canvas c = open_backend(_i);
    const tn_quad quads[] = {
        {20, 20, 10, 0, 0, 5, .tint = red},
        {60, 30, 20, 0, 0, 20, .shape = {.corner = 99, .stroke = 4}, .tint = green},
        {120, 20.5f, 10, 0, 0, 0.1f, .tint = white},
    };
    picture drawn;
    canvas_draw(&c, quads, TN_COUNT(quads), &drawn);
    assert_pixel(drawn, 10, 15, red);
    assert_pixel(drawn, 29, 24, red);
    assert_pixel(drawn, 9, 15, BACKDROP);
    assert_pixel(drawn, 29, 25, BACKDROP);
    assert_pixel(drawn, 41, 30, green);
    assert_pixel(drawn, 60, 30, BACKDROP);
    assert_pixel(drawn, 41, 11, BACKDROP);
    assert_pixel(drawn, 120, 20, {83, 115, 147, 255}); // A line a fifth of a pixel wide.
    canvas_close(&c);
}
END_TEST

START_TEST(random_frames_match_the_reference) {
    canvas c = open_backend(_i);
    tn_quad quads[80];
    random_quads(&c, &(dice){(uint64_t)_i}, quads, TN_COUNT(quads));
    picture drawn;
    picture expected;
    canvas_draw(&c, quads, TN_COUNT(quads), &drawn);
    draw_reference(&c, quads, TN_COUNT(quads), &expected);
    assert_alike(drawn, expected);
    canvas_close(&c);
}
END_TEST

START_TEST(the_backends_agree_through_repeated_swaps) {
    canvas c = open_backend(2 * _i);
    dice d = {(uint64_t)_i};
    for (uint32_t count = 10; count <= 1000; count *= 10) {
        tn_quad quads[1000];
        random_quads(&c, &d, quads, count);
        picture soft;
        picture gl;
        canvas_draw(&c, quads, count, &soft);
        canvas_use(&c, "gl");
        canvas_draw(&c, quads, count, &gl);
        canvas_use(&c, "soft");
        assert_alike(soft, gl);
    }
    canvas_close(&c);
}
END_TEST

START_TEST(a_pass_stays_in_its_viewport) {
    canvas c = open_backend(_i);
    tn_quad quads[300];
    random_quads(&c, &(dice){(uint64_t)_i}, quads, TN_COUNT(quads));
    const tn_rect window = {37, 29, 101, 70};
    const tn_pass passes[] = {
        whole_pass(NULL, 0),
        {{0, 100, 20, 39}, {255, 0, 0, 1}, 0, NULL},
        {window, {0}, TN_COUNT(quads), quads},
    };
    picture drawn;
    picture expected;
    canvas_draw_passes(&c, passes, TN_COUNT(passes), &drawn);
    canvas_draw(&c, quads, TN_COUNT(quads), &expected);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (x >= window.x && x < window.x + window.width && y >= window.y && y < window.y + window.height)
                continue;
            expected.pixels[y][x] = x < 20 && y >= 100 ? red : BACKDROP;
        }
    }
    ck_assert_uint_eq(pictures_differ(&drawn, &expected, 2), 0);
    canvas_close(&c);
}
END_TEST

START_TEST(quads_that_cannot_be_drawn_are_skipped) {
    canvas c = open_backend(_i);
    canvas_set(&c, 1, (tn_bitmap){1, 1, &red});
    canvas_api(&c)->drop_image(c.backend->self, (tn_image){2});
    canvas_api(&c)->drop_image(c.backend->self, (tn_image){9999});
    const tn_quad quads[] = {
        sprite_at(9, 9, 2, 1, 1),
        sprite_at(9, 9, 9999, 1, 1),
        sprite_at(9, 9, UINT32_MAX, 1, 1),
        sprite_at(9, 9, 1, 2, 1),
        sprite_at(-1, 9, 1, 1, 1),
        sprite_at(9, HEIGHT, 1, 1, 1),
        {9, 9, 5, 0, 0, 5, .part = {0, UINT16_MAX, 1, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 0, 0, 5, .part = {0, 0, 0, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 5, 5, 5, .part = {0, 0, 1, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 0, 0, 0, .tint = white},
        {NAN, 9, 5, 0, 0, 5, .tint = white},
        {9, 9, INFINITY, 0, 0, 5, .tint = white},
        {9, 9, 5, 0, 0, 2.0f * TN_MAX_QUAD_REACH, .tint = white},
    };
    picture drawn;
    picture blank;
    canvas_draw(&c, quads, TN_COUNT(quads), &drawn);
    canvas_draw(&c, NULL, 0, &blank);
    assert_identical(drawn, blank);
    canvas_close(&c);
}
END_TEST

START_TEST(extreme_quads_do_no_harm) {
    static const float extremes[] = {0,    FLT_TRUE_MIN,      1e-20f,  1e-6f,    1e-3f,
                                     1e5f, TN_MAX_QUAD_REACH, FLT_MAX, INFINITY, NAN};
    canvas c = open_backend(_i);
    dice d = {(uint64_t)_i};
    tn_quad quads[400];
    random_quads(&c, &d, quads, TN_COUNT(quads));
    for (tn_quad *q = quads; q != quads + TN_COUNT(quads); q++) {
        float *numbers[] = {&q->x,      &q->y,      &q->right_x,      &q->right_y,
                            &q->down_x, &q->down_y, &q->shape.corner, &q->shape.stroke};
        for (uint32_t changes = 1 + roll(&d, 3); changes > 0; changes--) {
            const float extreme = extremes[roll(&d, TN_COUNT(extremes))];
            float *number = numbers[roll(&d, TN_COUNT(numbers))];
            *number = roll(&d, 2) ? extreme : -extreme;
        }
    }
    const tn_pass passes[] = {whole_pass(NULL, 0),
                              {{1, 1, WIDTH - 2, HEIGHT - 2}, {0}, TN_COUNT(quads), quads}};
    picture drawn;
    canvas_draw_passes(&c, passes, TN_COUNT(passes), &drawn);
    for (int y = 0; y < HEIGHT; y++) assert_pixel(drawn, WIDTH - 1, y, BACKDROP);
    for (int x = 0; x < WIDTH; x++) assert_pixel(drawn, x, HEIGHT - 1, BACKDROP);

    canvas_set(&c, 1, (tn_bitmap){1, 1, &red});
    canvas_draw(&c,
                &(tn_quad){0, 0, 1e6f, 2e5f, -2e5f, 1e6f, .part = {0, 0, 1, 1}, .image = {1}, .tint = white},
                1, &drawn);
    assert_pixel(drawn, 100, 100, red);
    canvas_close(&c);
}
END_TEST

START_TEST(images_may_be_as_long_as_the_limit_and_no_longer) {
    canvas c = open_backend(_i);
    static tn_color line[TN_MAX_IMAGE_SIDE + 1];
    line[TN_MAX_IMAGE_SIDE - 1] = green;
    tn_quad quads[] = {sprite_at(0, 0, 2, c.images[2].width, c.images[2].height),
                       sprite_at(100.5f, 100, 1, 1, 1)};
    const bool wide = _i < BACKENDS;
    *(wide ? &quads[1].part.x : &quads[1].part.y) = TN_MAX_IMAGE_SIDE - 1;
    picture expected;
    canvas_draw(&c, quads, 1, &expected);
    expected.pixels[100][100] = green;

    canvas_set(&c, 1,
               wide ? (tn_bitmap){TN_MAX_IMAGE_SIDE, 1, line} : (tn_bitmap){1, TN_MAX_IMAGE_SIDE, line});
    tn_error error;
    ck_assert(!canvas_api(&c)->set_image(c.backend->self, (tn_image){1},
                                         &(tn_bitmap){TN_COUNT(line), 1, line}, &error));
    ck_assert_uint_eq(error.code, TN_ERROR_LIMIT);
    picture drawn;
    canvas_draw(&c, quads, 2, &drawn);
    assert_identical(drawn, expected);
    canvas_close(&c);
}
END_TEST

START_TEST(the_frame_may_change_size) {
    canvas c = open_backend(_i);
    static const uint32_t sizes[][2] = {{1, 1}, {640, 33}, {0, 0}, {3, 700}};
    for (uint32_t i = 0; i < TN_COUNT(sizes); i++) {
        const uint32_t width = sizes[i][0];
        const uint32_t height = sizes[i][1];
        const tn_quad cover = {0, 0, 1000, 0, 0, 1000, .tint = red};
        const tn_pass pass = {{0, 0, (int32_t)width, (int32_t)height}, BACKDROP, 1, &cover};
        canvas_api(&c)->draw(c.backend->self, &(tn_frame){width, height, &pass, 1});
        const tn_bitmap frame = canvas_api(&c)->read(c.backend->self);
        ck_assert(frame.width == width && frame.height == height);
        if (width) ck_assert_mem_eq(&frame.pixels[width * height - 1], &red, sizeof red);
    }
    canvas_close(&c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, sprites_blend_to_known_values, 0, BACKENDS);
    tcase_add_loop_test(tests, a_centre_on_the_top_or_left_edge_is_inside, 0, BACKENDS);
    tcase_add_loop_test(tests, nothing_bleeds_in_from_outside_the_part, 0, BACKENDS);
    tcase_add_loop_test(tests, shapes_fill_outline_and_round_off, 0, BACKENDS);
    tcase_add_loop_test(tests, random_frames_match_the_reference, 0, seeds(3) * BACKENDS);
    tcase_add_loop_test(tests, the_backends_agree_through_repeated_swaps, 0, seeds(2));
    tcase_add_loop_test(tests, a_pass_stays_in_its_viewport, 0, BACKENDS);
    tcase_add_loop_test(tests, quads_that_cannot_be_drawn_are_skipped, 0, BACKENDS);
    tcase_add_loop_test(tests, extreme_quads_do_no_harm, 0, seeds(2) * BACKENDS);
    tcase_add_loop_test(tests, images_may_be_as_long_as_the_limit_and_no_longer, 0, 2 * BACKENDS);
    tcase_add_loop_test(tests, the_frame_may_change_size, 0, BACKENDS);
}
