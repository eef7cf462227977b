// Both backends against the conformance kit, whose brute force is also shown to catch a spoilt one, and in
// worlds too large for that.
#include "support/fixture.h"

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

static const char *const backends[] = {"grid", "chipmunk"};
static const tn_space space = {1};

START_TEST(both_backends_keep_the_rules) {
    game_start(g, "--use collision=%s --seed %d", backends[_i % 2], _i / 2);
    const tn_value *verdict = game_do(g, "conform collision");
    tn_arena arena = {0};
    ck_assert_str_eq(tn_format_json(game_host(g), tn_member(verdict, "broken"), 0, &arena), "{}");
    ck_assert_double_eq(tn_number(tn_member(verdict, "kept")), 7);
    tn_arena_free(&arena);
}

START_TEST(a_spoilt_backend_breaks_a_rule) {
    static const char *const faults[][2] = {
        {"depth", "pairs match brute force':'a depth of"},
        {"missing", "pairs match brute force':'it missed an overlap"},
        {"across", "pairs across two spaces are those within one"},
        {"normal", "areas match brute force':'the normal"},
        {"short", "rays and sweeps match brute force':'it stopped"},
        {"tunnel", "rays and sweeps match brute force':'it went through"},
    };
    setenv("SPOIL", faults[_i][0], 1);
    game_start(g, "--use collision=spoilt --seed 1");
    assert_contains(game_json(g, "broken", "conform collision"), faults[_i][1]);
}

static const tn_slot *open_backend(int which) {
    game_start(g, "--use collision=%s", backends[which % 2]);
    return game_connect(g, TN_COLLISION_BACKEND_ID, sizeof(tn_collision_backend_api));
}

static tn_shape circle_at(double x, double y, double radius, uint32_t owner) {
    return (tn_shape){{x, y}, radius, .roles = TN_ROLE_BODY, .owner = {owner}, .mask = 1};
}

// Twins lie far from all others, under one circle that covers the first few. A backend that fell back on
// trying every pair would not finish.
START_TEST(far_flung_twins_find_only_each_other) {
    enum { COUNT = 60000 };
    static const tn_vec2 spacings[] = {{64, 0},           {0, 64},      {0x1p32, 0},
                                       {-0x1p40, 0x1p40}, {1e18, 1e18}, {1e300, -1e300}};
    const tn_slot *slot = open_backend(_i);
    const tn_collision_backend_api *api = slot->api;
    tn_shape *shapes = tn_alloc((COUNT + 1) * sizeof *shapes);
    const tn_vec2 spacing = spacings[_i / 2];
    uint32_t covered = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const tn_vec2 at = tn_vec2_scale(spacing, i >> 1);
        shapes[i] = circle_at(at.x, at.y, 8, i);
        covered += hypot(at.x, at.y) < 1e6;
    }
    shapes[COUNT] = circle_at(0, 0, 1e6 - 9, COUNT);
    api->set_shapes(slot->self, space, shapes, COUNT + 1);

    uint32_t count;
    const tn_contact *pairs = api->pairs(slot->self, space, space, &count);
    uint32_t twins = 0;
    for (uint32_t i = 0; i < count; i++) twins += pairs[i].a.index / 2 == pairs[i].b.index / 2;
    ck_assert_uint_eq(twins, COUNT / 2);
    ck_assert_uint_eq(count, twins + covered);
    free(shapes);
}

// Wider than 16 bits of steps can span, and with enough shapes that cells are searched one by one.
START_TEST(a_long_area_finds_each_shape_once) {
    enum { COUNT = 4000 };
    const tn_slot *slot = open_backend(_i);
    const tn_collision_backend_api *api = slot->api;
    tn_shape *shapes = tn_alloc(COUNT * sizeof *shapes);
    for (uint32_t i = 0; i < COUNT; i++) shapes[i] = circle_at(3.0 * i, i % 2 ? 0 : 9, 1, i + 1);
    api->set_shapes(slot->self, space, shapes, COUNT);

    tn_shape line = circle_at(0, 0, 0, 0);
    line.corners = (const tn_vec2[]){{0, 0}, {3.0 * COUNT / 2, 0}};
    line.corner_count = 2;
    uint32_t count;
    api->overlap(slot->self, space, &line, 1, &count);
    ck_assert_uint_eq(count, COUNT / 4);
    free(shapes);
}

// They would make over a billion pairs.
START_TEST(a_heap_is_given_up_on) {
    enum { COUNT = 50000 };
    const tn_slot *slot = open_backend(_i);
    const tn_collision_backend_api *api = slot->api;
    tn_shape *shapes = tn_alloc(COUNT * sizeof *shapes);
    for (uint32_t i = 0; i < COUNT; i++) shapes[i] = circle_at(0, 0, 8, i + 1);
    api->set_shapes(slot->self, space, shapes, COUNT);
    uint32_t count;
    api->pairs(slot->self, space, space, &count);
    ck_assert(count > TN_MAX_CONTACTS && count < 2 * TN_MAX_CONTACTS);
    free(shapes);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, both_backends_keep_the_rules, 0, 2 * seeds(3));
    tcase_add_loop_test(tests, a_spoilt_backend_breaks_a_rule, 0, 6);
    tcase_add_loop_test(tests, far_flung_twins_find_only_each_other, 0, 2 * 6);
    tcase_add_loop_test(tests, a_long_area_finds_each_shape_once, 0, 2);
    tcase_add_loop_test(tests, a_heap_is_given_up_on, 0, 2);
}
