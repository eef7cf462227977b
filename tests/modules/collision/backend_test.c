// The default backend against brute force, on seeded worlds of every outline. The reference shares no method
// with it: it looks for the direction that best separates two shapes.
#include "support/game.h"
#include "support/suite.h"

#include <tenon/collision_backend.h>
#include <tenon/transform.h>

enum {
    SHAPES = 220,
    QUERIES = 24,
    MOST_CORNERS = 6,
    ALL_ROLES = TN_ROLE_SENSOR | TN_ROLE_BODY | TN_ROLE_WALL
};

static const tn_space space = {100}; // Clear of those that the collision service uses.
static const double tolerance = 1e-4;

typedef struct layout {
    tn_vec2 centre;
    double spread;
    double smallest, largest;
} layout;

static const layout layouts[] = {
    {{0, 0}, 150, 4, 8},          // A crowd, across the origin.
    {{0, 0}, 12, 0.01, 1},        // Tiny.
    {{500, -900}, 900, 0.5, 500}, // Mixed sizes.
    {{3e9, -7e9}, 200, 2, 20},    // Far from the origin.
    {{0, 0}, 20000, 5, 900},      // Sparse.
};

typedef struct world {
    game *game;
    const tn_collision_backend_api *api;
    void *self;
    dice dice;
    const layout *layout;
    tn_arena arena;
    tn_shape shapes[SHAPES];
} world;

static double reach_along(const tn_shape *shape, tn_vec2 direction) {
    double reach = shape->corner_count ? -INFINITY : 0;
    for (uint32_t i = 0; i < shape->corner_count; i++)
        reach = fmax(reach, tn_vec2_dot(shape->corners[i], direction));
    return reach + shape->radius;
}

static double gap_along(const tn_shape *a, const tn_shape *b, tn_vec2 direction) {
    if (tn_vec2_length(direction) == 0) return -INFINITY;
    const tn_vec2 unit = tn_vec2_scale(direction, 1 / tn_vec2_length(direction));
    return tn_vec2_dot(tn_vec2_sub(b->position, a->position), unit) - reach_along(a, unit) -
           reach_along(b, tn_vec2_scale(unit, -1));
}

static tn_vec2 corner(const tn_shape *shape, uint32_t i) {
    return shape->corner_count ? shape->corners[i % shape->corner_count] : (tn_vec2){0};
}

static double gap_across_sides(const tn_shape *a, const tn_shape *b) {
    double widest = -INFINITY;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        const tn_vec2 side = tn_vec2_sub(corner(a, i + 1), corner(a, i));
        widest = fmax(widest, gap_along(a, b, (tn_vec2){side.y, -side.x}));
    }
    return widest;
}

// The distance between two shapes, or less their depth. For those well apart, only something over 1.
static double gap(const tn_shape *a, const tn_shape *b) {
    const tn_vec2 between = tn_vec2_sub(b->position, a->position);
    double widest = gap_along(a, b, between);
    if (widest > 1) return widest;
    widest = fmax(gap_across_sides(a, b), gap_across_sides(b, a));
    for (uint32_t i = 0; i == 0 || i < a->corner_count; i++) {
        for (uint32_t k = 0; k == 0 || k < b->corner_count; k++) {
            widest =
                fmax(widest, gap_along(a, b, tn_vec2_add(between, tn_vec2_sub(corner(b, k), corner(a, i)))));
        }
    }
    return widest;
}

static tn_vec2 random_place(world *w) {
    const double x = roll_between(&w->dice, -w->layout->spread, w->layout->spread);
    const double y = roll_between(&w->dice, -w->layout->spread, w->layout->spread);
    return tn_vec2_add(w->layout->centre, (tn_vec2){x, y});
}

// Corners lie on an ellipse. Half of those with four are upright boxes, whose sides are exactly parallel.
static tn_shape random_shape(world *w, uint32_t owner) {
    static const uint16_t corner_counts[] = {0, 0, 0, 2, 3, 4, 4, MOST_CORNERS};
    dice *d = &w->dice;
    const double size = exp(roll_between(d, log(w->layout->smallest), log(w->layout->largest)));
    tn_shape shape = {.position = random_place(w), .owner = {owner}};
    shape.corner_count = corner_counts[roll(d, TN_COUNT(corner_counts))];
    shape.radius = !shape.corner_count ? size : size * 0.3 * roll(d, 2);
    shape.roles = (uint8_t)(1 << roll(d, 3));
    shape.layer = (uint8_t)roll(d, 3);
    shape.mask = roll(d, 4) ? UINT32_MAX : roll(d, 8);

    const double flatness = roll_between(d, 0.05, 1);
    const double turn = roll(d, 2) * roll_between(d, 0, 360);
    tn_vec2 *corners = TN_ARENA_ARRAY(&w->arena, tn_vec2, MOST_CORNERS);
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        tn_vec2 at = tn_vec2_rotate((tn_vec2){size, 0}, 45 + 360.0 * i / shape.corner_count);
        if (shape.corner_count == 4) at = (tn_vec2){copysign(size, at.x), copysign(size, at.y)};
        corners[i] = tn_vec2_rotate((tn_vec2){at.x, at.y * flatness}, turn);
    }
    shape.corners = corners;
    return shape;
}

static world *open_backend(void) {
    world *w = tn_alloc(sizeof *w);
    w->game = game_create();
    game_start(w->game, "--seed 1");
    tn_error error;
    const tn_slot *slot = tn_connect(game_host(w->game), TN_COLLISION_BACKEND_ID, sizeof *w->api, &error);
    ck_assert_msg(slot, "%s", error.message);
    w->api = slot->api;
    w->self = slot->self;
    return w;
}

static world *random_world(int seed) {
    world *w = open_backend();
    w->dice = (dice){(uint64_t)seed};
    w->layout = &layouts[(uint32_t)seed % TN_COUNT(layouts)];
    for (uint32_t i = 0; i < SHAPES; i++) w->shapes[i] = random_shape(w, i + 1);
    if (seed % 2) w->shapes[7].radius = 1e7; // One that covers all.
    w->api->set_shapes(w->self, space, w->shapes, SHAPES);
    return w;
}

static void close_world(world *w) {
    game_free(w->game);
    tn_arena_free(&w->arena);
    free(w);
}

// `found` has no entity where the backend says that they are apart.
static void check_overlap(const tn_shape *a, const tn_shape *b, bool wanted, const tn_found *found) {
    const double distance = wanted && tn_shapes_can_meet(a, b) ? gap(a, b) : INFINITY;
    if (!found->entity.index) {
        if (distance < -tolerance) ck_abort_msg("missed an overlap %g deep", -distance);
        return;
    }
    ck_assert_double_eq_tol(found->depth, -distance, tolerance);
    ck_assert_double_eq_tol(tn_vec2_length(found->normal), 1, 1e-9);
    ck_assert_double_eq_tol(gap_along(a, b, found->normal), distance, tolerance);
}

// Into a table with a row for each query and a column for each shape, whose owners count from 1.
static void enter_once(tn_found *table, tn_found found) {
    tn_found *cell = &table[found.query * SHAPES + found.entity.index - 1];
    ck_assert_msg(!cell->entity.index, "a pair came twice");
    *cell = found;
}

// Returns how many there are.
static uint32_t check_pairs(world *w) {
    uint32_t count;
    const tn_contact *pairs = w->api->pairs(w->self, space, &count);
    tn_found *table = TN_ARENA_ARRAY(&w->arena, tn_found, SHAPES * SHAPES);
    for (const tn_contact *c = pairs; c < pairs + count; c++) {
        const uint32_t roles = w->shapes[c->a.index - 1].roles | w->shapes[c->b.index - 1].roles;
        ck_assert(c->a.index < c->b.index && c->solid == !(roles & TN_ROLE_SENSOR));
        enter_once(table, (tn_found){c->a.index - 1, c->b, c->normal, c->depth});
    }
    for (uint32_t a = 0; a < SHAPES; a++) {
        for (uint32_t b = a + 1; b < SHAPES; b++) {
            check_overlap(&w->shapes[a], &w->shapes[b], true, &table[a * SHAPES + b]);
        }
    }
    return count;
}

START_TEST(pairs_match_brute_force) {
    world *w = random_world(_i);
    ck_assert_uint_gt(check_pairs(w), 0);
    close_world(w);
}

// Whatever a backend keeps from the shapes before, they move, grow, and give way to quite others.
START_TEST(pairs_owe_nothing_to_earlier_shapes) {
    world *w = random_world(_i);
    for (uint32_t round = 0; round < 4; round++) {
        check_pairs(w);
        if (round == 2) w->layout = &layouts[roll(&w->dice, TN_COUNT(layouts))];
        for (uint32_t i = 0; i < SHAPES; i++) {
            w->shapes[i].position = random_place(w);
            if (round == 1) w->shapes[i].radius *= 1.2;
            if (round == 2) w->shapes[i] = random_shape(w, i + 1);
        }
        w->api->set_shapes(w->self, space, w->shapes, SHAPES);
    }
    close_world(w);
}

START_TEST(areas_match_brute_force) {
    world *w = random_world(_i);
    tn_shape queries[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) {
        queries[i] = random_shape(w, roll(&w->dice, SHAPES));
        queries[i].roles = (uint8_t)(1 + roll(&w->dice, ALL_ROLES));
        if (i % 3 == 0) queries[i].radius = roll_between(&w->dice, 0, w->layout->spread);
    }
    uint32_t count;
    const tn_found *overlaps = w->api->overlap(w->self, space, queries, QUERIES, &count);
    ck_assert_uint_gt(count, 0);
    tn_found *table = TN_ARENA_ARRAY(&w->arena, tn_found, QUERIES * SHAPES);
    for (uint32_t i = 0; i < count; i++) enter_once(table, overlaps[i]);
    for (uint32_t i = 0; i < QUERIES * SHAPES; i++) {
        const tn_shape *query = &queries[i / SHAPES];
        check_overlap(query, &w->shapes[i % SHAPES], query->roles & w->shapes[i % SHAPES].roles, &table[i]);
    }
    close_world(w);
}

static tn_shape moved(const tn_cast *cast, double fraction) {
    tn_shape shape = cast->shape;
    shape.position = tn_vec2_add(shape.position, tn_vec2_scale(cast->travel, fraction));
    return shape;
}

// Creeps up on the target by the gap that is left, which can never overshoot.
static bool is_in_the_way(const tn_cast *cast, const tn_shape *target, double up_to) {
    const double length = tn_vec2_length(cast->travel);
    for (double fraction = 0; fraction < up_to;) {
        const tn_shape mover = moved(cast, fraction);
        const double distance = gap(&mover, target);
        if (distance < -tolerance) return true;
        fraction += (distance + 10 * tolerance) / length;
    }
    return false;
}

static void check_cast(const world *w, const tn_cast *cast, const tn_hit *hit, bool is_ray) {
    for (const tn_shape *target = w->shapes; target < w->shapes + SHAPES; target++) {
        if (!tn_shapes_can_meet(&cast->shape, target) || gap(&cast->shape, target) < tolerance) continue;
        if (is_in_the_way(cast, target, hit->fraction))
            ck_abort_msg("went through shape %td", target - w->shapes);
    }
    if (!hit->entity.index) {
        ck_assert_double_eq(hit->fraction, 1);
        return;
    }
    const tn_shape *target = &w->shapes[hit->entity.index - 1];
    const tn_shape stopped = moved(cast, hit->fraction);
    const double distance = gap(target, &stopped);
    ck_assert(tn_shapes_can_meet(&cast->shape, target));
    ck_assert_double_lt(distance, tolerance);
    if (is_ray || hit->fraction > 0) ck_assert_double_gt(distance, -tolerance);
    ck_assert_double_lt(tn_vec2_dot(hit->normal, cast->travel), 0);
    ck_assert_double_eq_tol(gap_along(target, &stopped, hit->normal), distance, tolerance);
}

START_TEST(casts_match_brute_force) {
    world *w = random_world(_i);
    tn_cast casts[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) {
        casts[i].shape = random_shape(w, 0);
        casts[i].shape.roles = ALL_ROLES;
        if (i % 2) casts[i].shape.radius = casts[i].shape.corner_count = 0;
        const tn_vec2 to = i % 3 ? random_place(w) : w->shapes[roll(&w->dice, SHAPES)].position;
        casts[i].travel = tn_vec2_sub(to, casts[i].shape.position);
        if (i % 5 == 0) casts[i].travel.y = 0;
    }
    tn_hit hits[QUERIES];
    w->api->cast(w->self, space, casts, hits, QUERIES);
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < QUERIES; i++) {
        check_cast(w, &casts[i], &hits[i], i % 2);
        hit_count += hits[i].entity.index != 0;
    }
    ck_assert_uint_gt(hit_count, 0);
    close_world(w);
}

static tn_shape circle_at(double x, double y, double radius, uint32_t owner) {
    return (tn_shape){{x, y}, radius, .roles = TN_ROLE_BODY, .owner = {owner}, .mask = 1};
}

// Twins lie far from all others, under one circle that covers the first few. A backend that fell back on
// trying every pair would not finish.
START_TEST(far_flung_twins_find_only_each_other) {
    enum { COUNT = 100000 };
    static const tn_vec2 spacings[] = {{64, 0},           {0, 64},      {0x1p32, 0},
                                       {-0x1p40, 0x1p40}, {1e18, 1e18}, {1e300, -1e300}};
    world *w = open_backend();
    tn_shape *shapes = TN_ARENA_ARRAY(&w->arena, tn_shape, COUNT + 1);
    const tn_vec2 spacing = spacings[_i];
    uint32_t covered = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const tn_vec2 at = tn_vec2_scale(spacing, i >> 1);
        shapes[i] = circle_at(at.x, at.y, 8, i);
        covered += hypot(at.x, at.y) < 1e6;
    }
    shapes[COUNT] = circle_at(0, 0, 1e6 - 9, COUNT);
    w->api->set_shapes(w->self, space, shapes, COUNT + 1);

    uint32_t count;
    const tn_contact *pairs = w->api->pairs(w->self, space, &count);
    uint32_t twins = 0;
    for (uint32_t i = 0; i < count; i++) twins += pairs[i].a.index / 2 == pairs[i].b.index / 2;
    ck_assert_uint_eq(twins, COUNT / 2);
    ck_assert_uint_eq(count, twins + covered);
    close_world(w);
}

// Wider than 16 bits of steps can span, and with enough shapes that cells are searched one by one.
START_TEST(a_long_area_finds_each_shape_once) {
    enum { COUNT = 4000 };
    world *w = open_backend();
    tn_shape *shapes = TN_ARENA_ARRAY(&w->arena, tn_shape, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) shapes[i] = circle_at(3.0 * i, i % 2 ? 0 : 9, 1, i + 1);
    w->api->set_shapes(w->self, space, shapes, COUNT);

    tn_shape line = circle_at(0, 0, 0, 0);
    line.corners = (const tn_vec2[]){{0, 0}, {3.0 * COUNT / 2, 0}};
    line.corner_count = 2;
    uint32_t count;
    w->api->overlap(w->self, space, &line, 1, &count);
    ck_assert_uint_eq(count, COUNT / 4);
    close_world(w);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pairs_match_brute_force, 0, seeds(10));
    tcase_add_loop_test(tests, pairs_owe_nothing_to_earlier_shapes, 0, seeds(5));
    tcase_add_loop_test(tests, areas_match_brute_force, 0, seeds(10));
    tcase_add_loop_test(tests, casts_match_brute_force, 0, seeds(10));
    tcase_add_loop_test(tests, far_flung_twins_find_only_each_other, 0, 6);
    tcase_add_test(tests, a_long_area_finds_each_shape_once);
}
