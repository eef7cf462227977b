// Entities through the SDK, against a plain model, and snapshots of whatever that leads to.
#include "support/fixture.h"

enum { KINDS = 3, SCENES = 2, MOST_ENTITIES = 40000 };

// The components "k0" to "k2" each hold a number, and the last also holds it as text on the heap.
typedef struct kind {
    int64_t number;
    char *text;
} kind;

typedef struct modelled {
    tn_entity entity;
    bool alive;
    uint32_t scene;
    int64_t numbers[KINDS]; // -1 for a component that it lacks.
} modelled;

static const tn_host *host;
static tn_component kinds[KINDS];
static modelled model[MOST_ENTITIES];
static uint32_t count;

static tn_scene scene_numbered(uint32_t number) {
    tn_error error;
    return tn_open_scene(host, tn_intern(host, number ? "demo:scenes/annex" : "demo:scenes/main"), &error);
}

static void start(void) {
    game_write(g, "game/components/k0.json", "{'fields': {'number': {'type': 'int'}}}");
    game_write(g, "game/components/k1.json", "{'fields': {'number': {'type': 'int', 'state': true}}}");
    game_write(g, "game/components/k2.json",
               "{'fields': {'number': {'type': 'int'}, 'text': {'type': 'string', 'default': '0'}}}");
    game_write(g, "game/props/thing.json", "{'k0': {}, 'k2': {}}");
    game_write(g, "game/scenes/annex.json", "{}");
    game_start(g, "");
    host = game_host(g);
    for (uint32_t k = 0; k < KINDS; k++)
        kinds[k] = tn_component_named(host, (char[]){'d', 'e', 'm', 'o', ':', 'k', (char)('0' + k), 0});
}

static void spawn_some(dice *d) {
    static tn_entity made[1500];
    const uint32_t wanted =
        1 + (roll(d, 30) ? roll(d, 3) : roll(d, TN_COUNT(made))); // Some cross a chunk's end.
    const uint32_t scene = roll(d, SCENES);
    if (count + wanted > MOST_ENTITIES) return;
    tn_error error;
    const tn_spawn_desc desc = {.context.scene = scene_numbered(scene),
                                .definition = tn_intern(host, "demo:props/thing"),
                                .count = wanted};
    ck_assert(tn_spawn(host, &desc, made, &error));
    for (uint32_t i = 0; i < wanted; i++) model[count++] = (modelled){made[i], true, scene, {0, -1, 0}};
}

// With repeats and stale handles among them.
static void remove_some(dice *d) {
    tn_entity doomed[200];
    const uint32_t wanted = roll(d, 10) ? 1 : roll(d, TN_COUNT(doomed));
    for (uint32_t i = 0; i < wanted; i++) {
        modelled *m = &model[roll(d, count)];
        doomed[i] = m->entity;
        m->alive = false;
    }
    tn_remove(host, doomed, wanted);
}

static void write_number(modelled *m, uint32_t k, int64_t number) {
    kind *data = tn_add(host, m->entity, kinds[k]);
    ck_assert_int_eq(data != NULL, m->alive);
    if (!data) return;
    data->number = m->numbers[k] = number;
    char text[24];
    snprintf(text, sizeof text, "%d", (int)number);
    if (k == 2) tn_set_text(&data->text, text);
}

static void act(dice *d) {
    const uint32_t deed = count ? roll(d, 7) : 0;
    modelled *m = count ? &model[roll(d, count)] : NULL;
    const uint32_t k = roll(d, KINDS);
    switch (deed) {
    case 0: spawn_some(d); break;
    case 1: remove_some(d); break;
    case 2: tn_drop(host, m->entity, kinds[k]), m->numbers[k] = -1; break;
    case 3: tn_move(host, m->entity, scene_numbered(m->scene = roll(d, SCENES))); break;
    case 4: tn_reset(host, m->entity), *m = (modelled){m->entity, m->alive, m->scene, {0, -1, 0}}; break;
    default: write_number(m, k, roll(d, 1000));
    }
}

static bool matches(const modelled *m) {
    tn_entity_info info;
    if (!tn_inspect(host, m->entity, &info)) return !m->alive;
    for (uint32_t k = 0; k < KINDS; k++) {
        const kind *data = tn_get(host, m->entity, kinds[k]);
        if ((data ? data->number : -1) != m->numbers[k]) return false;
        if (data && k == 2 && strtol(data->text, NULL, 10) != data->number) return false;
    }
    return m->alive && info.scene.index == scene_numbered(m->scene).index;
}

static void compare_with_model(void) {
    int64_t unwalked = 0;
    for (const modelled *m = model; m < model + count; m++) {
        if (!matches(m)) ck_abort_msg("entity %u differs", m->entity.index);
        if (m->alive && m->scene == 0 && m->numbers[0] >= 0) unwalked += 1 + m->numbers[0];
    }
    for (tn_batch batch = {.scene = scene_numbered(0), .components = {kinds[0]}}; tn_next(host, &batch);) {
        for (uint32_t i = 0; i < batch.count; i++) unwalked -= 1 + ((const int64_t *)batch.columns[0])[i];
    }
    ck_assert_int_eq(unwalked, 0);
}

START_TEST(the_world_agrees_with_a_model) {
    start();
    dice d = {(uint64_t)_i};
    for (uint32_t round = 0; round < 10; round++) {
        for (uint32_t n = 0; n < 200; n++) act(&d);
        compare_with_model();
    }
}

// Through text, and into an engine that has interned its names in another order.
START_TEST(a_restored_world_goes_on_as_the_original_does) {
    start();
    dice d = {(uint64_t)_i};
    for (uint32_t n = 0; n < 500; n++) act(&d);
    tn_arena arena = {0};
    const char *text = tn_format_json(host, tn_capture(host, &arena), 0, &arena);
    const uint64_t at_capture = tn_hash(host);
    const modelled *model_then =
        memcpy(TN_ARENA_ARRAY(&arena, modelled, count), model, count * sizeof *model);
    const uint32_t count_then = count;
    dice again = d;
    for (uint32_t n = 0; n < 300; n++) act(&d);
    const uint64_t at_end = tn_hash(host);

    game_write(g, "game/components/earlier.json", "{}");
    start();
    tn_error error;
    ck_assert(
        tn_restore(host, tn_parse_json(host, text, strlen(text), (tn_place){0}, &arena, &error), &error));
    ck_assert_uint_eq(tn_hash(host), at_capture);
    memcpy(model, model_then, (count = count_then) * sizeof *model);
    for (uint32_t n = 0; n < 300; n++) act(&again);
    ck_assert_uint_eq(tn_hash(host), at_end);
    tn_arena_free(&arena);
}

START_TEST(a_damaged_snapshot_is_refused_whole_or_gives_a_world_that_works) {
    write_entities("'a': {'k2': {}}, 'b': {'k1': {}}, 'c': {}");
    start();
    game_do(g, "remove c");
    game_do(g, "spawn props/thing d {'k1': {'number': 4}, 'k0': null}");
    game_do(g, "scene scenes/annex");
    tn_arena arena = {0};
    const char *good = tn_format_json(host, tn_capture(host, &arena), 0, &arena);
    dice d = {(uint64_t)_i};
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 1500; round++) {
        char *text = tn_arena_text(&arena, good, strlen(good));
        char *at = text + roll(&d, (uint32_t)strlen(text));
        *at = (char)(*at >= '0' && *at <= '9' ? '0' + roll(&d, 10) : 'a' + roll(&d, 4));
        tn_error error;
        const tn_value *snapshot = tn_parse_json(host, text, strlen(text), (tn_place){0}, &arena, &error);
        const uint64_t before = tn_hash(host);
        if (snapshot && !tn_restore(host, snapshot, &error)) {
            refused++;
            ck_assert_uint_eq(tn_hash(host), before);
        }
        ck_assert(tn_restore(host, tn_capture(host, &arena), &error));
    }
    ck_assert_uint_gt(refused, 100);
    tn_arena_free(&arena);
}

START_TEST(spawning_past_the_limit_makes_nothing) {
    start();
    tn_error error;
    const uint64_t before = tn_hash(host);
    const tn_spawn_desc desc = {.context.scene = scene_numbered(0), .count = TN_MAX_ENTITIES};
    ck_assert(!tn_spawn(host, &desc, NULL, &error));
    ck_assert_uint_eq(error.code, TN_ERROR_LIMIT);
    ck_assert_uint_eq(tn_hash(host), before);
}

// How many of the things lie in runs that may have changed since `versions` was filled.
static uint32_t rows_changed(uint64_t *versions) {
    uint32_t changed = 0;
    tn_batch batch = {.scene = scene_numbered(0), .components = {kinds[0]}, .watching = true};
    for (; tn_next(host, &batch); versions++) {
        if (!batch.version || batch.version != *versions) changed += batch.count;
        *versions = batch.version;
    }
    return changed;
}

START_TEST(a_watcher_learns_what_may_have_been_written) {
    enum { THINGS = 2000 };
    start();
    const tn_spawn_desc desc = {.context.scene = scene_numbered(0),
                                .definition = tn_intern(host, "demo:props/thing"),
                                .count = THINGS};
    tn_entity things[THINGS];
    tn_error error;
    ck_assert(tn_spawn(host, &desc, things, &error));
    uint64_t versions[32] = {0};
    game_do(g, "step 1");
    ck_assert_uint_eq(rows_changed(versions), THINGS);
    tn_get(host, things[900], kinds[2]);
    ck_assert_ptr_nonnull(tn_read(host, things[900], kinds[0]));
    ck_assert_uint_eq(rows_changed(versions), 0);

    tn_batch all = {.scene = scene_numbered(0), .components = {kinds[_i == 3 ? 0 : 2]}};
    tn_arena arena = {0};
    if (_i == 0) tn_get(host, things[900], kinds[0]);
    if (_i == 1) tn_remove(host, &things[900], 1);
    if (_i == 2) tn_reset(host, things[900]);
    while ((_i == 3 || _i == 4) && tn_next(host, &all)) tn_column(host, &all, kinds[_i == 4 ? 0 : 2]);
    if (_i == 5) ck_assert(tn_restore(host, tn_capture(host, &arena), &error));
    tn_arena_free(&arena);

    // The pointer may be written through until the next tick is over.
    const uint32_t expected = _i < 3 ? 256 : THINGS;
    ck_assert_uint_eq(rows_changed(versions), expected);
    ck_assert_uint_eq(rows_changed(versions), expected);
    game_do(g, "step 1");
    ck_assert_uint_eq(rows_changed(versions), expected);
    ck_assert_uint_eq(rows_changed(versions), 0);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, the_world_agrees_with_a_model, 0, seeds(4));
    tcase_add_loop_test(tests, a_restored_world_goes_on_as_the_original_does, 0, seeds(4));
    tcase_add_loop_test(tests, a_damaged_snapshot_is_refused_whole_or_gives_a_world_that_works, 0, seeds(2));
    tcase_add_test(tests, spawning_past_the_limit_makes_nothing);
    tcase_add_loop_test(tests, a_watcher_learns_what_may_have_been_written, 0, 6);
}
