// The rules for collision backends. Most hold one against brute force, in worlds of random shapes that follow
// from the game's hash: so another --seed tries other worlds.
#include "geometry.h"
#include "kit.h"

enum { SHAPES = 120, QUERIES = 20, ALL_ROLES = TN_ROLE_SENSOR | TN_ROLE_BODY | TN_ROLE_WALL };

static const tn_space first_space = {1};
static const tn_space second_space = {TN_TEST_SPACES};
static const double tolerance = 0.001;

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
    trial *trial;
    const tn_collision_backend_api *api;
    void *self;
    uint64_t seed;
    const layout *layout;
    tn_shape *shapes;  // Each owner has two, so a shape's index follows from its owner and its hitbox.
    uint32_t answered; // Overlaps or hits.
} world;

static world open_world(trial *t) {
    return (world){t, t->backend->api, t->backend->self, .seed = tn_hash(t->host)};
}
static uint32_t index_of(tn_entity owner, uint32_t hitbox) { return (owner.index - 1) * 2 + hitbox; }
static double between(world *w, double low, double high) { return low + (high - low) * chance(&w->seed); }
static uint32_t pick(world *w, uint32_t choices) { return (uint32_t)between(w, 0, choices); }

static tn_vec2 random_place(world *w) {
    const double x = between(w, -w->layout->spread, w->layout->spread);
    return tn_vec2_add(w->layout->centre, (tn_vec2){x, between(w, -w->layout->spread, w->layout->spread)});
}

// Corners lie on an ellipse. Half of the boxes and segments are upright, with sides that are exactly
// parallel.
static tn_shape random_shape(world *w, uint32_t index) {
    static const uint8_t corner_counts[] = {0, 0, 0, 2, 2, 3, 4, 4, 7, TN_MAX_CORNERS};
    const double size = exp(between(w, log(w->layout->smallest), log(w->layout->largest)));
    tn_shape shape = {.position = random_place(w), .owner = {index / 2 + 1}, .hitbox = index % 2};
    shape.corner_count = corner_counts[pick(w, TN_COUNT(corner_counts))];
    shape.radius = shape.corner_count ? size * 0.3 * pick(w, 2) : size * (pick(w, 6) > 0);
    shape.roles = (uint8_t)(1 << pick(w, 3));
    shape.layer = (uint8_t)pick(w, 3);
    shape.mask = pick(w, 4) ? UINT32_MAX : pick(w, 8);

    const double flatness = between(w, 0.05, 1);
    const double turn = pick(w, 2) ? between(w, 0, 360) : 0;
    tn_vec2 *corners = TN_ARENA_ARRAY(w->trial->arena, tn_vec2, shape.corner_count);
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        tn_vec2 at = tn_vec2_rotate((tn_vec2){size, 0}, 45 + 360.0 * i / shape.corner_count);
        if (shape.corner_count == 4) at = (tn_vec2){copysign(size, at.x), copysign(size, at.y)};
        if (shape.corner_count == 2) at = (tn_vec2){copysign(size, at.x), 0};
        corners[i] = tn_vec2_rotate((tn_vec2){at.x, at.y * flatness}, turn);
    }
    shape.corners = corners;
    return shape;
}

// One backend sees the layouts one after another, so it also shows whatever it keeps from the last.
static void in_each_layout(trial *t, void (*check)(world *w)) {
    world w = open_world(t);
    w.shapes = TN_ARENA_ARRAY(t->arena, tn_shape, SHAPES);
    for (w.layout = layouts; w.layout < layouts + TN_COUNT(layouts) && !t->failure; w.layout++) {
        for (uint32_t i = 0; i < SHAPES; i++) w.shapes[i] = random_shape(&w, i);
        if (pick(&w, 2)) w.shapes[7].radius = 1e7; // One that covers all.
        w.api->set_shapes(w.self, first_space, w.shapes, SHAPES);
        check(&w);
    }
    expect(t, w.answered > 0, "it found nothing at all");
}

// `found` has no entity where the backend says that they are apart.
static void check_overlap(world *w, const tn_shape *a, const tn_shape *b, bool wanted,
                          const tn_found *found) {
    const double distance = wanted && tn_shapes_can_meet(a, b) ? gap(a, b) : INFINITY;
    if (!found->entity.index) {
        expect(w->trial, distance > -tolerance, "it missed an overlap %g deep", -distance);
        return;
    }
    w->answered++;
    expect(w->trial, fabs(found->depth + distance) < tolerance, "a depth of %g, for %g", found->depth,
           -distance);
    expect(w->trial,
           fabs(tn_vec2_length(found->normal) - 1) < 1e-9 &&
               fabs(gap_along(a, b, found->normal) - distance) < tolerance,
           "the normal [%g, %g] is not the shortest way apart", found->normal.x, found->normal.y);
}

// Into a table with a row for each query and a column for each shape.
static void enter_once(world *w, tn_found *table, tn_found found) {
    const uint32_t column = index_of(found.entity, found.hitbox);
    if (!expect(w->trial, found.query < SHAPES && column < SHAPES, "an answer names no shape")) return;
    expect(w->trial, !table[found.query * SHAPES + column].entity.index, "a pair came twice");
    table[found.query * SHAPES + column] = found;
}

static tn_found *new_table(world *w) { return TN_ARENA_ARRAY(w->trial->arena, tn_found, SHAPES * SHAPES); }

static void enter_pairs(world *w, tn_found *table, tn_space space, tn_space other) {
    uint32_t count;
    const tn_contact *pairs = w->api->pairs(w->self, space, other, &count);
    for (uint32_t i = 0; i < count; i++) {
        const tn_contact *c = &pairs[i];
        const uint32_t a = index_of(c->a, c->a_hitbox);
        enter_once(w, table, (tn_found){a, c->b_hitbox, c->b, c->normal, c->depth});
        if (w->trial->failure) return;
        const uint32_t roles = w->shapes[a].roles | w->shapes[index_of(c->b, c->b_hitbox)].roles;
        expect(w->trial, c->a.index < c->b.index, "the higher owner came first");
        expect(w->trial, c->solid == !(roles & TN_ROLE_SENSOR),
               "a pair is solid with a sensor, or not without");
    }
}

static void check_pairs(world *w) {
    tn_found *table = new_table(w);
    enter_pairs(w, table, first_space, first_space);
    for (uint32_t a = 0; a < SHAPES; a++) {
        for (uint32_t b = a + 1; b < SHAPES; b++)
            check_overlap(w, &w->shapes[a], &w->shapes[b], true, &table[a * SHAPES + b]);
    }
}

static void check_pairs_after_masking(world *w) {
    enter_pairs(w, new_table(w), first_space, first_space);
    for (uint32_t i = 0; i < SHAPES; i += 3) w->shapes[i].mask = 0;
    check_pairs(w);
}

static void check_pairs_across(world *w) {
    tn_found *whole = new_table(w);
    enter_pairs(w, whole, first_space, first_space);
    const uint32_t cut = pick(w, SHAPES);
    w->api->set_shapes(w->self, first_space, w->shapes + cut, SHAPES - cut);
    w->api->set_shapes(w->self, second_space, w->shapes, cut);
    tn_found *parts = new_table(w);
    enter_pairs(w, parts, first_space, second_space);
    enter_pairs(w, parts, first_space, first_space);
    enter_pairs(w, parts, second_space, second_space);
    for (const tn_found *a = whole, *b = parts; a < whole + (size_t)SHAPES * SHAPES; a++, b++) {
        w->answered += a->entity.index != 0;
        const bool same = a->entity.index == b->entity.index && a->depth == b->depth &&
                          a->normal.x == b->normal.x && a->normal.y == b->normal.y;
        expect(w->trial, same, "a depth of %.17g became %.17g", a->depth, b->depth);
    }
}

static void check_areas(world *w) {
    tn_shape queries[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) {
        queries[i] = random_shape(w, pick(w, SHAPES));
        queries[i].roles = (uint8_t)(1 + pick(w, ALL_ROLES));
        if (i % 3 == 0) queries[i].radius = between(w, 0, w->layout->spread);
    }
    uint32_t count;
    const tn_found *overlaps = w->api->overlap(w->self, first_space, queries, QUERIES, &count);
    tn_found *table = new_table(w);
    for (uint32_t i = 0; i < count; i++) enter_once(w, table, overlaps[i]);
    for (uint32_t i = 0; i < QUERIES * SHAPES; i++) {
        const tn_shape *query = &queries[i / SHAPES];
        check_overlap(w, query, &w->shapes[i % SHAPES], query->roles & w->shapes[i % SHAPES].roles,
                      &table[i]);
    }
}

static void check_hit(world *w, const tn_cast *cast, const tn_hit *hit) {
    trial *t = w->trial;
    if (!expect(t, index_of(hit->entity, hit->hitbox) < SHAPES, "a hit names no shape")) return;
    w->answered++;
    const tn_shape *target = &w->shapes[index_of(hit->entity, hit->hitbox)];
    const tn_shape stopped = moved(cast, hit->fraction);
    const double distance = gap(target, &stopped);
    const bool may_be_inside = hit->fraction == 0 && (stopped.corner_count || stopped.radius > 0);
    expect(t, tn_shapes_can_meet(&stopped, target) && hit->own_hitbox == stopped.hitbox,
           "it hit with or at the wrong shape");
    expect(t, distance < tolerance && (may_be_inside || distance > -tolerance),
           "it stopped %g from the surface", distance);
    expect(t,
           tn_vec2_dot(hit->normal, cast->travel) < 0 &&
               fabs(gap_along(target, &stopped, hit->normal) - distance) < tolerance,
           "the normal [%g, %g] is not that of the surface", hit->normal.x, hit->normal.y);

    tn_hit alone;
    w->api->cast_at(w->self, cast, target, &alone, 1);
    expect(t, alone.entity.index && alone.fraction == hit->fraction, "cast_at gives %g, and cast %g",
           alone.fraction, hit->fraction);
}

static void check_casts(world *w) {
    tn_cast casts[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) {
        casts[i].shape = random_shape(w, pick(w, SHAPES));
        casts[i].shape.roles = ALL_ROLES;
        if (i % 2) casts[i].shape.radius = casts[i].shape.corner_count = 0;
        const tn_vec2 to = i % 3 ? random_place(w) : w->shapes[pick(w, SHAPES)].position;
        casts[i].travel = tn_vec2_add(tn_vec2_sub(to, casts[i].shape.position), (tn_vec2){0.003, 0});
        if (i % 5 == 0) casts[i].travel.y = 0;
    }
    tn_hit hits[QUERIES];
    w->api->cast(w->self, first_space, casts, hits, QUERIES);
    for (uint32_t i = 0; i < QUERIES; i++) {
        for (const tn_shape *target = w->shapes; target < w->shapes + SHAPES; target++) {
            if (!tn_shapes_can_meet(&casts[i].shape, target) || gap(&casts[i].shape, target) < tolerance)
                continue;
            expect(w->trial, !is_in_the_way(&casts[i], target, hits[i].fraction, tolerance),
                   "it went through a shape");
        }
        if (hits[i].entity.index) check_hit(w, &casts[i], &hits[i]);
        else expect(w->trial, hits[i].fraction == 1, "a miss went %g of the way", hits[i].fraction);
    }
}

static const tn_vec2 square[] = {{5, -5}, {5, 5}, {-5, 5}, {-5, -5}};

// Walls side by side from x = -5 to 35, the higher owners first, whose tops are at y = -5.
static world row_of_tiles(trial *t) {
    world w = open_world(t);
    w.shapes = TN_ARENA_ARRAY(t->arena, tn_shape, 4);
    for (uint32_t i = 0; i < 4; i++)
        w.shapes[i] =
            (tn_shape){{10.0 * i, 0}, 0, square, {4 - i, 0}, 1, .roles = TN_ROLE_WALL, .corner_count = 4};
    w.api->set_shapes(w.self, first_space, w.shapes, 4);
    return w;
}

static tn_hit cast_one(const world *w, tn_vec2 from, tn_vec2 travel, uint8_t corner_count) {
    const tn_cast cast = {{from, 0, square, .mask = 1, .roles = ALL_ROLES, .corner_count = corner_count},
                          travel};
    tn_hit hit;
    w->api->cast(w->self, first_space, &cast, &hit, 1);
    return hit;
}

static void only_walls_may_stand_side_by_side(trial *t) {
    const world w = row_of_tiles(t);
    uint32_t count;
    w.api->pairs(w.self, first_space, first_space, &count);
    expect(t, count == 0, "%u pairs in a row of walls", count);
    w.shapes[1].roles = TN_ROLE_BODY;
    w.api->set_shapes(w.self, first_space, w.shapes, 4);
    w.api->pairs(w.self, first_space, first_space, &count);
    expect(t, count == 2, "%u pairs for a body between two walls", count);
}

static void casts_keep_to_surfaces(trial *t) {
    const world w = row_of_tiles(t);
    expect(t, !cast_one(&w, (tn_vec2){0, -10}, (tn_vec2){30, 0}, 4).entity.index, "a box caught on a seam");
    expect(t, !cast_one(&w, (tn_vec2){0, -9}, (tn_vec2){0, -9}, 4).entity.index,
           "a box could not leave a wall");
    expect(t, cast_one(&w, (tn_vec2){0, -9}, (tn_vec2){0, 1}, 4).fraction == 0,
           "a box went deeper into a wall");
    expect(t, cast_one(&w, (tn_vec2){0, 0}, (tn_vec2){50, 0}, 0).entity.index == 3,
           "a ray did not pass over the wall that it began in");
    expect(t, cast_one(&w, (tn_vec2){15, -20}, (tn_vec2){0, 40}, 4).entity.index == 2,
           "a tie did not go to the lower owner");
}

static void pairs_are_right(trial *t) { in_each_layout(t, check_pairs); }
static void masks_may_be_cleared(trial *t) { in_each_layout(t, check_pairs_after_masking); }
static void spaces_make_no_difference(trial *t) { in_each_layout(t, check_pairs_across); }
static void areas_are_right(trial *t) { in_each_layout(t, check_areas); }
static void casts_are_right(trial *t) { in_each_layout(t, check_casts); }

static const rule rules[] = {
    {"pairs match brute force", pairs_are_right},
    {"a shape whose mask is cleared is in no pair", masks_may_be_cleared},
    {"pairs across two spaces are those within one", spaces_make_no_difference},
    {"areas match brute force", areas_are_right},
    {"rays and sweeps match brute force", casts_are_right},
    {"shapes that only meet touch, unless both are walls", only_walls_may_stand_side_by_side},
    {"sweeps slide along surfaces and out of them", casts_keep_to_surfaces},
    {0},
};

const suite collision_suite = {"collision", TN_COLLISION_BACKEND_ID, sizeof(tn_collision_backend_api),
                               .rules = rules};
