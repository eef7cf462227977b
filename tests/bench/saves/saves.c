// Saving and loading entities that each have a position, a rotation, a velocity and health, beside Godot 3.
//
// Tenon also flushes the file to the disk and writes every digit; Godot does neither. What an autosave costs
// the frame is set beside copying as many bytes as the world has.
#include "bench/bench.h"
#include "support/command.h"

#include <err.h>
#include <math.h>
#include <tenon/transform.h>

typedef struct unit {
    tn_vec2 velocity;
    int64_t health;
} unit;

typedef struct army {
    game *game;
    uint32_t count, seed;
    tn_entity *entities;
} army;

// The same numbers as the peer's, from 0 to 1000.
static double draw(uint64_t *state) {
    *state = *state * 48271 % 2147483647;
    return (double)*state / 2147483.647;
}

static void *part_of(const army *a, uint32_t i, const char *component) {
    const tn_host *host = game_host(a->game);
    return tn_get(host, a->entities[i], tn_component_named(host, component));
}

static army raise_army(uint32_t count, uint32_t seed) {
    const army a = {game_create(), count, seed, .entities = tn_alloc(count * sizeof(tn_entity))};
    game_write(a.game, "game/components/unit.json",
               "{'fields': {'velocity': {'type': 'vec2'}, 'health': {'type': 'int'}}}");
    game_write(a.game, "game/props/unit.json", "{'transform': {}, 'unit': {}}");
    game_start(a.game, "");
    const tn_host *host = game_host(a.game);
    const tn_spawn_desc desc = {.context.scene = tn_player_scene(host, 0),
                                .count = count,
                                .definition = tn_intern(host, "demo:props/unit")};
    tn_error error;
    if (!tn_spawn(host, &desc, a.entities, &error)) errx(1, "%s", error.message);
    uint64_t state = seed;
    for (uint32_t i = 0; i < count; i++) {
        tn_transform *t = part_of(&a, i, "transform");
        unit *u = part_of(&a, i, "demo:unit");
        double *numbers[] = {&t->position.x, &t->position.y, &t->rotation, &u->velocity.x, &u->velocity.y};
        for (uint32_t j = 0; j < TN_COUNT(numbers); j++) *numbers[j] = draw(&state);
        u->health = (int64_t)draw(&state);
    }
    return a;
}

static double sum_of(const army *a) {
    double sum = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        const tn_transform *t = part_of(a, i, "transform");
        const unit *u = part_of(a, i, "demo:unit");
        sum +=
            t->position.x + t->position.y + t->rotation + u->velocity.x + u->velocity.y + (double)u->health;
    }
    return sum;
}

static void time_line(const army *a, const char *line, contender *side) {
    const double start = now_ms();
    game_do(a->game, "%s", line);
    side->best_ms = fmin(side->best_ms, now_ms() - start);
}

// It times itself, so that starting it does not count.
static void time_godot(const army *a, contender *saving, contender *loading) {
    const char *out =
        must_run(a->game, "godot3-server --path $SOURCE/tests/bench/saves/godot -s saves.gd %s %u %u",
                 game_path(a->game, "godot.json"), a->count, a->seed);
    char *at = strstr(out, "result ");
    if (!at) errx(1, "Godot said: %s", out);
    saving->best_ms = fmin(saving->best_ms, strtod(at + strlen("result "), &at));
    loading->best_ms = fmin(loading->best_ms, strtod(at, &at));
    if (fabs(strtod(at, NULL) / sum_of(a) - 1) > 1e-6) errx(1, "Godot loaded something else");
}

static void print_case(const army *a, const char *job, contender tenon, contender peer, double target) {
    char name[64];
    snprintf(name, sizeof name, "saves, %u, %s", a->count, job);
    print_row(name, (const contender[]){tenon, peer}, 2, target);
}

static void compare_stores(const army *a, uint32_t repeats) {
    enum { JSON, SQLITE, GODOT, SIDES };
    contender saving[SIDES];
    contender loading[SIDES];
    for (uint32_t i = 0; i < SIDES; i++)
        saving[i] = loading[i] = (contender){"Godot 3 JSON", .best_ms = INFINITY};
    const char *hash = game_json(a->game, "hash", "hash");
    while (repeats--) {
        for (uint32_t store = JSON; store <= SQLITE; store++) {
            game_do(a->game, "use save %s", store == JSON ? "json" : "sqlite");
            time_line(a, "save army", &saving[store]);
            ((unit *)part_of(a, 0, "demo:unit"))->health++;
            time_line(a, "load army", &loading[store]);
            if (strcmp(game_json(a->game, "hash", "hash"), hash) != 0) errx(1, "Tenon loaded something else");
        }
        time_godot(a, &saving[GODOT], &loading[GODOT]);
    }
    print_case(a, "save, json", saving[JSON], saving[GODOT], 2);
    print_case(a, "load, json", loading[JSON], loading[GODOT], 2);
    print_case(a, "save, sqlite", saving[SQLITE], saving[GODOT], 2);
    print_case(a, "load, sqlite", loading[SQLITE], loading[GODOT], 2);
}

static void compare_autosave(const army *a, uint32_t repeats) {
    enum { SLOT_BYTES = 16 }; // What the world keeps for each id.
    const size_t size = a->count * (sizeof(tn_entity) + SLOT_BYTES + sizeof(tn_transform) + sizeof(unit));
    void *world = memset(tn_alloc(size), 1, size);
    contender frame = {.best_ms = INFINITY};
    contender copying = {"one copy of the world", .best_ms = INFINITY};
    const char *hash = game_json(a->game, "hash", "hash");
    game_do(a->game, "use save json");
    while (repeats--) {
        time_line(a, "autosave", &frame);
        tn_await_task(game_host(a->game));
        const double start = now_ms();
        void *volatile copy = memcpy(tn_allocated(malloc(size)), world, size);
        copying.best_ms = fmin(copying.best_ms, now_ms() - start);
        free(copy);
    }
    free(world);
    game_do(a->game, "load autosave");
    if (strcmp(game_json(a->game, "hash", "hash"), hash) != 0) errx(1, "the autosave held something else");
    print_case(a, "autosave, in the frame", frame, copying, 1 / 1.1);
}

void run_benchmark(const bench_options *options) {
    const army a =
        raise_army(options->size ? options->size : 100000, (uint32_t)(options->seed % 2147483646) + 1);
    compare_stores(&a, options->repeats < 5 ? options->repeats : 5); // Godot takes seconds.
    compare_autosave(&a, options->repeats);
    free(a.entities);
    game_free(a.game);
}
