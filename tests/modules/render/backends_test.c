// The conformance suite, on each backend and on wrong ones. In random tests a loop's index is the seed too.
#include "canvas.h"
#include "wrong_backend.h"

static const char *const backends[] = {"--use render=soft", "--use render=gl"};
enum { BACKENDS = TN_COUNT(backends) };

static canvas open_backend(int index) { return canvas_open(backends[index % BACKENDS], index); }

START_TEST(each_backend_conforms) {
    canvas c = open_backend(_i);
    ck_assert_str_eq(game_json(c.game, "broken", "conform render"), "{}");
    canvas_close(&c);
}
END_TEST

START_TEST(each_fault_breaks_its_rule) {
    canvas c = open_backend(0);
    spoil_backend(c.easel->backend, (fault)_i);
    assert_contains(game_json(c.game, "broken", "conform render"), rules_broken[_i]);
    canvas_close(&c);
}
END_TEST

START_TEST(random_frames_match_the_reference) {
    canvas c = open_backend(_i);
    tn_quad quads[80];
    random_quads(c.easel, quads, TN_COUNT(quads));
    picture drawn;
    picture expected;
    easel_draw(c.easel, quads, TN_COUNT(quads), &drawn);
    draw_reference(c.easel, quads, TN_COUNT(quads), &expected);
    assert_alike(drawn, expected);
    canvas_close(&c);
}
END_TEST

START_TEST(the_backends_agree_through_repeated_swaps) {
    canvas c = open_backend(2 * _i);
    for (uint32_t count = 10; count <= 1000; count *= 10) {
        tn_quad quads[1000];
        random_quads(c.easel, quads, count);
        picture soft;
        picture gl;
        easel_draw(c.easel, quads, count, &soft);
        canvas_use(&c, "gl");
        easel_draw(c.easel, quads, count, &gl);
        canvas_use(&c, "soft");
        assert_alike(soft, gl);
    }
    canvas_close(&c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_backend_conforms, 0, BACKENDS);
    tcase_add_loop_test(tests, each_fault_breaks_its_rule, 0, FAULTS);
    tcase_add_loop_test(tests, random_frames_match_the_reference, 0, seeds(2) * BACKENDS);
    tcase_add_loop_test(tests, the_backends_agree_through_repeated_swaps, 0, seeds(2));
}
