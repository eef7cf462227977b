// What is particular to the OpenGL backend: its draw calls, its atlas, and life without a driver.
#include "canvas.h"

#include <epoxy/gl.h>

// The module calls through libepoxy's pointers, so a test can stand in between.
static PFNGLDRAWARRAYSINSTANCEDPROC real_draw;
static uint32_t draw_calls, instances;

static void count_draw(GLenum mode, GLint first, GLsizei corners, GLsizei count) {
    draw_calls++;
    instances += (uint32_t)count;
    real_draw(mode, first, corners, count);
}

START_TEST(all_images_shapes_and_blends_share_one_draw_call) {
    canvas c = canvas_open("--use render=gl", 0);
    tn_quad quads[500];
    random_quads(c.easel, quads, TN_COUNT(quads));
    picture drawn;
    easel_draw(c.easel, quads, TN_COUNT(quads), &drawn);
    real_draw = epoxy_glDrawArraysInstanced;
    epoxy_glDrawArraysInstanced = count_draw;
    easel_draw(c.easel, quads, TN_COUNT(quads), &drawn);
    epoxy_glDrawArraysInstanced = real_draw;
    ck_assert_uint_eq(draw_calls, 1);
    ck_assert_uint_eq(instances, TN_COUNT(quads));
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    canvas_close(&c);
}
END_TEST

// More large passes than there are buffers to keep, each of which only its last quad shows.
START_TEST(a_buffer_is_not_written_while_it_is_in_use) {
    enum { PASSES = 12, QUADS = 7000 };
    canvas c = canvas_open("--use render=gl", 0);
    tn_quad *quads = tn_alloc(sizeof *quads * PASSES * QUADS);
    for (uint8_t frame = 0; frame < 3; frame++) {
        tn_pass passes[PASSES];
        for (size_t i = 0; i < PASSES; i++) {
            quads[i * QUADS + QUADS - 1] =
                (tn_quad){(float)(2 * i + 1), 1, 1, 0, 0, 1, .tint = {frame, (uint8_t)i, 0, 255}};
            passes[i] = (tn_pass){{0, 0, WIDTH, HEIGHT}, {0}, QUADS, quads + i * QUADS};
        }
        picture drawn;
        easel_draw_passes(c.easel, passes, PASSES, &drawn);
        for (size_t i = 0; i < PASSES; i++) assert_pixel(drawn, 2 * i, 0, {frame, (uint8_t)i, 0, 255});
    }
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    free(quads);
    canvas_close(&c);
}
END_TEST

// After a frame, the atlas is still bound.
static int64_t atlas_pixels(void) {
    GLint size[3];
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &size[0]);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_HEIGHT, &size[1]);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_DEPTH, &size[2]);
    return (int64_t)size[0] * size[1] * size[2];
}

enum { HANDLES = 24, LARGEST = 420 };

// Gives an image a new size and colour, and returns a quad that shows its last pixel at (handle, 0).
static tn_quad replace(const canvas *c, dice *d, uint16_t handle, tn_color color) {
    static tn_color pixels[LARGEST * LARGEST];
    const uint32_t width = 1 + roll(d, LARGEST);
    const uint32_t height = 1 + roll(d, LARGEST);
    pixels[width * height - 1] = color;
    easel_set(c->easel, handle, (tn_bitmap){width, height, pixels});
    pixels[width * height - 1] = (tn_color){0};
    tn_quad corner = sprite_at((float)handle, 0, handle, 1, 1);
    corner.part.x = (uint16_t)(width - 1);
    corner.part.y = (uint16_t)(height - 1);
    return corner;
}

START_TEST(replaced_images_give_their_room_back) {
    canvas c = canvas_open("--use render=gl", _i);
    dice d = {(uint64_t)_i};
    tn_quad quads[1 + HANDLES] = {0};
    picture expected;
    easel_draw(c.easel, NULL, 0, &expected);
    for (uint32_t round = 0; round < 250; round++) {
        const uint16_t handle = (uint16_t)(1 + roll(&d, HANDLES));
        expected.pixels[0][handle] = (tn_color){(uint8_t)round, (uint8_t)handle, 7, 255};
        quads[handle] = replace(&c, &d, handle, expected.pixels[0][handle]);
        if (round % 10) continue;
        picture drawn;
        easel_draw(c.easel, quads, TN_COUNT(quads), &drawn);
        assert_identical(drawn, expected);
        ck_assert_int_le(atlas_pixels(), 3 << 20); // Some ten million pixels are set in all.
    }
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    canvas_close(&c);
}
END_TEST

START_TEST(dropped_images_give_their_room_back) {
    canvas c = canvas_open("--use render=gl", 0);
    tn_quad quads[50];
    random_quads(c.easel, quads, TN_COUNT(quads));
    picture before;
    picture after;
    easel_draw(c.easel, quads, TN_COUNT(quads), &before);
    const int64_t at_first = atlas_pixels();

    tn_color *large = tn_alloc(sizeof *large * 1500 * 1100);
    easel_set(c.easel, 40, (tn_bitmap){1500, 1100, large});
    free(large);
    ck_assert_int_gt(atlas_pixels(), at_first);
    easel_drop(c.easel, 40);
    easel_draw(c.easel, quads, TN_COUNT(quads), &after);
    ck_assert_int_eq(atlas_pixels(), at_first);
    assert_alike(before, after);
    canvas_close(&c);
}
END_TEST

START_TEST(with_no_driver_the_old_backend_stays) {
    if (_i == 0) setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-vendor.json", true);
    else setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
    canvas c = canvas_open("--use render=soft", 0);
    assert_contains(game_refuse(c.game, "use render gl"), "there is no OpenGL");
    picture drawn;
    easel_draw(c.easel, NULL, 0, &drawn);
    assert_pixel(drawn, 0, 0, BACKDROP);
    canvas_close(&c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, all_images_shapes_and_blends_share_one_draw_call);
    tcase_add_loop_test(tests, replaced_images_give_their_room_back, 0, 2);
    tcase_add_test(tests, a_buffer_is_not_written_while_it_is_in_use);
    tcase_add_test(tests, dropped_images_give_their_room_back);
    tcase_add_loop_test(tests, with_no_driver_the_old_backend_stays, 0, 2);
}
