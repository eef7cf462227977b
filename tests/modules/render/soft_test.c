// The software backend's picture depends on the quads and on nothing else.
#include "canvas.h"

#include <support/command.h>

enum { CROWD = 1500 };

static void draw_crowd(const char *simd, uint32_t threads, int seed, picture *drawn) {
    char flags[64];
    snprintf(flags, sizeof flags, "--use render=soft --threads %u", threads);
    setenv("TENON_SIMD", simd, true);
    canvas c = canvas_open(flags, seed);
    ck_assert_uint_eq(game_host(c.game)->game->threads, threads);
    tn_quad quads[CROWD];
    const uint32_t count = seed % 2 ? CROWD : CROWD / 20;
    random_quads(c.easel, quads, count);
    easel_draw(c.easel, quads, count, drawn);
    canvas_close(&c);
}

START_TEST(threads_and_instruction_sets_give_the_same_bytes) {
    picture first;
    picture other;
    draw_crowd("", 1, _i, &first);
    draw_crowd("", 4, _i, &other);
    assert_identical(first, other);
    draw_crowd("avx2", 2, _i, &other);
    assert_identical(first, other);
    draw_crowd("portable", 3, _i, &other);
    assert_identical(first, other);
}
END_TEST

// A pass of one quad is never crowded, so nothing in it is taken to be hidden.
START_TEST(skipping_what_is_hidden_changes_nothing) {
    canvas c = canvas_open("--use render=soft --threads 1", _i);
    tn_quad quads[CROWD];
    tn_pass passes[CROWD];
    random_quads(c.easel, quads, CROWD);
    for (uint32_t i = 0; i < CROWD; i++) {
        passes[i] = whole_pass(&quads[i], 1);
        passes[i].background.a = 0;
    }
    picture together;
    picture singly;
    easel_draw(c.easel, quads, CROWD, &together);
    easel_draw_passes(c.easel, passes, CROWD, &singly);
    assert_identical(together, singly);
    canvas_close(&c);
}
END_TEST

static const char *log_of_screenshot(game *g, const char *simd) {
    const outcome run = run_shell(
        g, "", "TENON_SIMD=%s tenon run game --headless --threads 3 --ticks 1 --screenshot shot.png", simd);
    ck_assert_int_eq(run.status, 0);
    return run.log;
}

START_TEST(the_log_names_the_path_once) {
    static const char portable[] = "tenon: drawing in software: portable path, 3 threads\n";
    const char *up_to_avx2 = portable;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) up_to_avx2 = "tenon: drawing in software: AVX2 path, 3 threads\n";
#endif
    game *g = game_create();
    ck_assert_str_eq(log_of_screenshot(g, "avx2"), up_to_avx2);
    ck_assert_str_eq(log_of_screenshot(g, "portable"), portable);
    game_free(g);
}
END_TEST

START_TEST(what_draws_nothing_does_not_say_that_it_draws) {
    game *g = game_create();
    game_write(g, "game/props/ghost.json", "{'sprite': {}}");
    const outcome run = run_shell(g, "", "tenon check game && tenon run game --headless --ticks 1");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.log, "");
    game_free(g);
}
END_TEST

// Clear corners are cut off and clear runs passed over; an alpha of 1 in their place forbids both.
START_TEST(skipping_what_is_clear_loses_nothing) {
    enum { SIDE = 48 };
    canvas c = canvas_open("--use render=soft", _i);
    dice d = {(uint64_t)_i};
    tn_color clear[SIDE * SIDE];
    tn_color faint[SIDE * SIDE];
    const int32_t reach = 4 + (int32_t)roll(&d, 36);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const bool inside = abs(i % SIDE - SIDE / 2) + abs(i / SIDE - SIDE / 2) < reach;
        clear[i] = inside ? (tn_color){255, 255, 255, 255} : (tn_color){0};
        faint[i] = inside ? clear[i] : (tn_color){0, 0, 0, 1};
    }
    easel_set(c.easel, 1, (tn_bitmap){SIDE, SIDE, clear});
    easel_set(c.easel, 2, (tn_bitmap){SIDE, SIDE, faint});
    for (uint32_t round = 0; round < 40; round++) {
        tn_quad q = sprite_at(80, 40, 1, SIDE - roll(&d, 12), SIDE - roll(&d, 12));
        float *axes[] = {&q.right_x, &q.right_y, &q.down_x, &q.down_y};
        for (uint32_t i = 0; round > 0 && i < TN_COUNT(axes); i++)
            *axes[i] = (float)roll_between(&d, -90, 90);
        picture trimmed;
        picture whole;
        easel_draw(c.easel, &q, 1, &trimmed);
        q.image.index = 2;
        easel_draw(c.easel, &q, 1, &whole);
        ck_assert_uint_eq(pictures_differ(&trimmed, &whole, 1), 0);
    }
    canvas_close(&c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, skipping_what_is_clear_loses_nothing, 0, seeds(6));
    tcase_add_test(tests, what_draws_nothing_does_not_say_that_it_draws);
    tcase_add_test(tests, the_log_names_the_path_once);
    tcase_add_loop_test(tests, threads_and_instruction_sets_give_the_same_bytes, 0, seeds(8));
    tcase_add_loop_test(tests, skipping_what_is_hidden_changes_nothing, 0, seeds(12));
}
