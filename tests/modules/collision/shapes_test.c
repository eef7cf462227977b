// Every kind of collider, hitboxes, and things that go fast, through the world and on both backends.
#include "../../../sdk/conformance/geometry.h"
#include "support/fixture.h"

static const char *const backends[] = {"grid", "chipmunk"};
static const char *const kinds[] = {"circle", "box", "capsule", "segment", "point", "polygon"};

static const char logger[] = "local function note(word) return function(self, other, own, theirs)\n"
                             "    local shapes = theirs and (' ' .. own .. '/' .. theirs) or ''\n"
                             "    self.log.seen = self.log.seen .. word .. (other.alive and "
                             "other.name:sub(6) or 'nil') .. shapes .. ';'\n"
                             "end end\n"
                             "return {touch = note('+'), part = note('-'),\n"
                             "    hitbox_touch = note('>'), hitbox_part = note('<')}\n";

static void start(int backend, const char *entities) {
    game_write(g, "game/props/thing.json", "{'collider': {}}");
    game_write(g, "game/scripts/log.lua", "%s", logger);
    game_write(g, "game/components/log.json",
               "{'script': 'scripts/log.lua', 'fields': {'seen': {'type': 'string'}}}");
    write_entities(entities);
    game_start(g, "--use collision=%s --seed 1", backends[backend % 2]);
}

static tn_collision service(void) {
    return (tn_collision){game_connect(g, TN_COLLISION_ID, sizeof(tn_collision_api))};
}
static tn_scene scene(void) { return tn_player_scene(game_host(g), 0); }

// A collider, and what the manual says that it comes to.
typedef struct specimen {
    tn_entity entity;
    tn_shape shape;
    tn_vec2 corners[4];
} specimen;

static void draw_specimen(specimen *s, uint32_t kind, tn_vec2 half, double radius, const tn_vec2 *triangle) {
    const double thin = fmin(half.x, half.y);
    const tn_vec2 spine = kind == 2 ? (tn_vec2){half.x - thin, half.y - thin} : half;
    const tn_vec2 box[] = {{half.x, -half.y}, half, {-half.x, half.y}, {-half.x, -half.y}};
    const tn_vec2 line[] = {spine, {-spine.x, -spine.y}};
    static const uint8_t counts[] = {0, 4, 2, 2, 0, 3};
    s->shape = (tn_shape){.radius = kind == 0 ? radius : thin * (kind == 2),
                          .corners = s->corners,
                          .corner_count = counts[kind]};
    const tn_vec2 *outlines[] = {line, box, line, line, line, triangle};
    memcpy(s->corners, outlines[kind], counts[kind] * sizeof(tn_vec2));
}

static void spawn_specimen(specimen *s, dice *d, uint32_t number, const char *more) {
    double v[10];
    for (uint32_t i = 0; i < TN_COUNT(v); i++) v[i] = roll_between(d, 0.1, 1);
    const uint32_t kind = number % TN_COUNT(kinds);
    const tn_vec2 half = {30 * v[0], 30 * v[1]};
    const tn_vec2 triangle[] = {{0, -half.y}, {half.x, 9}, {-9, half.y}};
    const tn_vec2 offset = {9 * v[2], -9 * v[3]};
    const tn_transform at = {{150 * v[4], 150 * v[5]},
                             roll(d, 3) ? 400 * v[6] : 0,
                             {roll(d, 2) ? -0.5 - v[7] : 0.5 + v[7], 0.5 + v[8]}};
    char points[200] = "";
    if (kind == 5)
        snprintf(points, sizeof points, "[-9, %.17g], [0, 0], [%.17g, 9], [0, %.17g]", half.y, half.x,
                 -half.y);
    game_do(g,
            "spawn demo:props/thing s%u {'transform': {'position': [%.17g, %.17g], 'rotation': %.17g, "
            "'scale': [%.17g, %.17g]},"
            " 'collider': {'shape': '%s', 'radius': %.17g, 'size': [%.17g, %.17g], 'offset': [%.17g, %.17g], "
            "'points': [%s]}, %s}",
            number, at.position.x, at.position.y, at.rotation, at.scale.x, at.scale.y, kinds[kind], 20 * v[9],
            2 * half.x, 2 * half.y, offset.x, offset.y, points, more);
    tn_error error;
    char name[16];
    snprintf(name, sizeof name, "s%u", number);
    s->entity = tn_find_entity(game_host(g), name, (tn_context){.scene = scene()}, &error);

    draw_specimen(s, kind, half, 20 * v[9], triangle);
    s->shape.radius *= fmax(fabs(at.scale.x), at.scale.y);
    s->shape.position = tn_vec2_add(
        at.position, tn_vec2_rotate((tn_vec2){offset.x * at.scale.x, offset.y * at.scale.y}, at.rotation));
    const uint32_t count = s->shape.corner_count;
    tn_vec2 placed[4];
    for (uint32_t i = 0; i < count; i++) {
        const tn_vec2 c = s->corners[at.scale.x < 0 ? count - 1 - i : i];
        placed[i] = tn_vec2_rotate((tn_vec2){c.x * at.scale.x, c.y * at.scale.y}, at.rotation);
    }
    memcpy(s->corners, placed, count * sizeof(tn_vec2));
}

enum { SPECIMENS = 60 };

START_TEST(contacts_of_every_pairing_match_brute_force) {
    start(_i, "");
    dice d = {(uint64_t)_i / 2};
    specimen all[SPECIMENS];
    for (uint32_t i = 0; i < SPECIMENS; i++) spawn_specimen(&all[i], &d, i, "");
    game_do(g, "step 1");
    uint32_t count;
    const tn_contact *c = tn_collision_contacts(service(), scene(), &count);
    const tn_contact *end = c + count;
    ck_assert_uint_gt(count, SPECIMENS);
    for (const specimen *a = all; a < all + SPECIMENS; a++) {
        for (const specimen *b = a + 1; b < all + SPECIMENS; b++) {
            const double distance = gap(&a->shape, &b->shape);
            if (c == end || !tn_same_entity(c->a, a->entity) || !tn_same_entity(c->b, b->entity)) {
                if (distance < -0.001)
                    ck_abort_msg("s%td and s%td overlap by %g", a - all, b - all, -distance);
                continue;
            }
            ck_assert_double_eq_tol(c->depth, -distance, 0.001);
            ck_assert_double_eq_tol(gap_along(&a->shape, &b->shape, c++->normal), distance, 0.001);
        }
    }
    ck_assert_ptr_eq(c, end);
}

START_TEST(each_kind_of_body_stops_at_each_kind_of_wall) {
    start(_i, "");
    dice d = {(uint64_t)_i / 2};
    for (uint32_t pairing = 0; pairing < 36; pairing++) {
        specimen wall;
        specimen body;
        spawn_specimen(&wall, &d, pairing / 6, "");
        spawn_specimen(&body, &d, 6 + pairing % 6, "'motion': {}");
        tn_transform *at = tn_get(game_host(g), body.entity, tn_component_named(game_host(g), "transform"));
        at->position.x -= 500;
        body.shape.position.x -= 500;
        const tn_cast way = {body.shape,
                             tn_vec2_scale(tn_vec2_sub(wall.shape.position, body.shape.position), 9)};
        tn_hit hit;
        tn_collision_sweep(service(), scene(), &(tn_filter){0}, &(tn_sweep){body.entity, way.travel}, &hit,
                           1);
        ck_assert_msg(tn_same_entity(hit.entity, wall.entity), "%s missed %s", kinds[pairing % 6],
                      kinds[pairing / 6]);
        const tn_shape stopped = moved(&way, hit.fraction);
        ck_assert_double_eq_tol(gap(&wall.shape, &stopped), 0, 0.001);
        ck_assert(!is_in_the_way(&way, &wall.shape, hit.fraction, 0.001));
        tn_remove(game_host(g), (tn_entity[]){wall.entity, body.entity}, 2);
    }
}

// The wall is a line with no thickness, and the body goes on pressing against it.
START_TEST(nothing_gets_through_a_segment) {
    start(_i, "'wall': {'transform': {'position': [100.1, 0]}, 'collider': {'shape': 'segment', 'size': [0, "
              "900]}}");
    game_do(g,
            "spawn demo:props/thing body {'motion': {'velocity': [1000, 0], 'gravity': [1e5, 30]},"
            " 'collider': {'shape': '%s', 'radius': 0, 'size': [0, 8]}}",
            kinds[_i / 2]);
    game_do(g, "step 40");
    ck_assert_double_eq_tol(game_vec2(g, "body transform position").x, 100.1, 1e-4);
    ck_assert_double_gt(game_vec2(g, "body transform position").y, 5);
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:wall','demo:body']]");
}

static const char duel[] =
    "'knight': {'log': {}, 'collider': {'radius': 10, 'sensor': true}, 'hitboxes': {'stance': 'guard', "
    "'boxes': {"
    "    'shield': {'shape': 'box', 'size': [4, 20], 'offset': [-12, 0], 'stances': ['guard']},"
    "    'sword': {'shape': 'segment', 'size': [0, 40], 'rotation': 90, 'offset': [30, -20], 'stances': "
    "['thrust']}}}},"
    "'ogre': {'log': {}, 'transform': {'position': [%d, 0]}, 'hitboxes': {'boxes': {"
    "    'belly': {'radius': 10}, 'head': {'radius': 5, 'offset': [0, -20]}}}}";

static void start_duel(int backend, int distance) {
    char entities[sizeof duel + 16];
    snprintf(entities, sizeof entities, duel, distance);
    start(backend, entities);
    game_do(g, "step 9");
}

START_TEST(a_stance_brings_and_takes_its_hitboxes) {
    start_duel(_i, 45);
    assert_field("knight demo:log seen", "''");
    game_do(g, "set knight hitboxes stance 'thrust'");
    game_do(g, "step 9");
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:knight','demo:ogre']]");
    game_do(g, "set knight transform scale [-1, 1]");
    game_do(g, "step 1");
    assert_field("knight demo:log seen", "'+ogre;>ogre sword/head;<ogre sword/head;-ogre;'");
    assert_field("ogre demo:log seen", "'+knight;>knight head/sword;<knight head/sword;-knight;'");
}

START_TEST(entities_touch_once_however_many_of_their_shapes_do) {
    start_duel(_i, 18);
    game_do(g, "set knight hitboxes stance 'thrust'");
    game_do(g, "step 1");
    ck_assert_str_eq(game_json(g, "pairs", "contacts"), "[['demo:knight','demo:ogre']]");
    game_do(g, "save mid");
    game_do(g, "load mid");
    game_do(g, "use collision %s", backends[1 - _i]);
    game_do(g, "step 9");
    game_do(g, "set knight hitboxes stance 'guard'");
    game_do(g, "step 1");
    game_do(g, "remove ogre");
    game_do(g, "step 1");
    assert_no_problems();
    assert_field("knight demo:log seen",
                 "'+ogre;>ogre /belly;>ogre sword/head;<ogre sword/head;<nil /;-nil;'");
}

START_TEST(scripts_ask_about_hitboxes) {
    game_write(
        g, "game/scripts/ask.lua",
        "return {tick = function(self)\n"
        "    local knight, ogre = tenon.find('knight'), tenon.find('ogre')\n"
        "    local _, _, _, part = tenon.raycast({x = 45, y = -90}, {x = 45, y = 0}, nil, true)\n"
        "    local met, at, _, with = tenon.sweep(ogre, {x = -90, y = 0}, nil, true)\n"
        "    self.log.seen = string.format('%%s %%s %%.0f %%s %%d%%d%%d', part, met.name, at.x, with,\n"
        "        #tenon.touching(ogre, 'head'), #tenon.touching(ogre, 'belly'),\n"
        "        #tenon.overlap_circle({x = 60, y = -10}, 20))\n"
        "end}");
    start_duel(_i, 45);
    game_do(g, "spawn demo:props/thing spy {'log': {}, 'script': {'file': 'demo:scripts/ask.lua'}, "
               "'collider': null}");
    game_do(g, "step 1");
    assert_field("spy demo:log seen", "'head demo:knight 20  001'");
    game_do(g, "set knight hitboxes stance 'thrust'");
    game_do(g, "step 2");
    assert_contains(game_get(g, "spy demo:log seen"), " 102'");
    assert_no_problems();
}

START_TEST(a_crouching_body_passes_under_a_beam) {
    start(_i,
          "'beam': {'transform': {'position': [100, -20]}, 'collider': {'shape': 'box', 'size': [20, 10]}},"
          "'hero': {'motion': {'velocity': [600, 0]}, 'hitboxes': {'stance': 'stand', 'boxes': {"
          "    'aura': {'radius': 50}, 'legs': {'radius': 10, 'sensor': false},"
          "    'head': {'radius': 5, 'offset': [0, -20], 'sensor': false, 'stances': ['stand']}}}}");
    game_do(g, "step 20");
    ck_assert_double_eq_tol(game_vec2(g, "hero transform position").x, 85, 1e-6);
    game_do(g, "set hero hitboxes stance 'crouch'");
    game_do(g, "set hero motion velocity [600, 0]");
    game_do(g, "step 10");
    ck_assert_double_eq_tol(game_vec2(g, "hero transform position").x, 185, 1e-6);
}

START_TEST(a_fast_sensor_touches_all_that_it_passes) {
    start(_i,
          "'bullet': {'log': {}, 'motion': {'velocity': [60000, 0]}, 'collider': {'shape': 'point', "
          "'sensor': true}},"
          "'foe': {'transform': {'position': [300, 4]}, 'motion': {}, 'collider': {'radius': 5}},"
          "'near': {'transform': {'position': [400, 5.1]}, 'collider': {'radius': 5}},"
          "'pane': {'transform': {'position': [1500, 0]}, 'collider': {'shape': 'box', 'size': [1, 50]}},"
          "'wire': {'transform': {'position': [600, 0]}, 'collider': {'shape': 'segment', 'sensor': true}}");
    game_do(g, "step 3");
    assert_field("bullet demo:log seen", "'+foe;+wire;-foe;-wire;+pane;-pane;'");
    assert_field("foe transform position", "[300.0,4.0]");
}

// The paths cross in both cases, but in the second at different times.
START_TEST(fast_things_meet_only_if_they_are_there_at_once) {
    start(_i, "'a': {'log': {}, 'transform': {'position': [-50, 0]}, 'motion': {'velocity': [6000, 0]},"
              " 'collider': {'radius': 2, 'sensor': true}}");
    game_do(g,
            "spawn demo:props/thing b {'transform': {'position': [0, %d]}, 'motion': {'velocity': [0, 6000]},"
            " 'collider': {'radius': 2}}",
            _i < 2 ? -50 : -70);
    game_do(g, "step 2");
    assert_field("a demo:log seen", _i < 2 ? "'+b;-b;'" : "''");
}

// Behind the crate are another body and a wall, which the ball would reach in the same tick.
START_TEST(a_fast_body_hands_its_momentum_to_one_in_its_way) {
    start(_i,
          "'ball': {'log': {}, 'motion': {'velocity': [30000, 0], 'bounce': 1}, 'collider': {'radius': 2}},"
          "'crate': {'transform': {'position': [100, 0]}, 'motion': {}, 'collider': {'shape': 'box', 'size': "
          "[2, 20]}},"
          "'beyond': {'transform': {'position': [250, 0]}, 'motion': {}, 'collider': {'radius': 1}},"
          "'wall': {'transform': {'position': [400, 0]}, 'collider': {'shape': 'box'}}");
    if (_i >= 2) {
        game_do(g, "remove wall");
        game_do(g, "set crate motion velocity [-30000, 0]");
    }
    game_do(g, "step 1");
    assert_field("ball demo:log seen", "'+crate;'");
    ck_assert_double_eq_tol(game_vec2(g, "ball transform position").x, _i < 2 ? 97 : 48.5, 1e-4);
    ck_assert_double_eq_tol(game_vec2(g, "crate transform position").x, _i < 2 ? 100 : 51.5, 1e-4);
    ck_assert_double_eq_tol(game_vec2(g, "ball motion velocity").x, _i < 2 ? 0 : -30000, 1e-6);
    ck_assert_double_eq_tol(game_vec2(g, "crate motion velocity").x, 30000, 1e-6);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, contacts_of_every_pairing_match_brute_force, 0, 2 * seeds(3));
    tcase_add_loop_test(tests, each_kind_of_body_stops_at_each_kind_of_wall, 0, 2 * seeds(2));
    tcase_add_loop_test(tests, nothing_gets_through_a_segment, 0, 2 * 6);
    tcase_add_loop_test(tests, a_stance_brings_and_takes_its_hitboxes, 0, 2);
    tcase_add_loop_test(tests, entities_touch_once_however_many_of_their_shapes_do, 0, 2);
    tcase_add_loop_test(tests, scripts_ask_about_hitboxes, 0, 2);
    tcase_add_loop_test(tests, a_crouching_body_passes_under_a_beam, 0, 2);
    tcase_add_loop_test(tests, a_fast_sensor_touches_all_that_it_passes, 0, 2);
    tcase_add_loop_test(tests, fast_things_meet_only_if_they_are_there_at_once, 0, 4);
    tcase_add_loop_test(tests, a_fast_body_hands_its_momentum_to_one_in_its_way, 0, 4);
}
