// Creating and removing entities that have a position and a velocity, and adding the one to the other.
//
// The addition is one whole tick, beside the same loop over two plain arrays.
#include "bench/bench.h"
#include "crowd.h"
#include "drift.h"

#include <err.h>

typedef struct arrays {
    tn_vec2 *positions, *velocities;
    uint32_t count;
    double dt;
} arrays;

static void tick_arrays(void *context) {
    const arrays *a = context;
    drift(a->positions, a->velocities, a->count, a->dt);
}

static void print_case(const char *job, uint32_t count, const contender *sides, uint32_t side_count,
                       double target) {
    char name[64];
    snprintf(name, sizeof name, "entities, %u, %s", count, job);
    print_row(name, sides, side_count, target);
}

static void time_alone(const char *job, contender tenon, uint32_t repeats) {
    race(&tenon, 1, repeats);
    print_case(job, ((const crowd *)tenon.context)->count, &tenon, 1, 0);
}

static tn_vec2 *vector_of(const crowd *c, uint32_t i, const char *component) {
    const tn_host *host = game_host(c->game);
    return tn_get(host, c->entities[i], tn_component_named(host, component));
}

static void compare_drifting(crowd *c, const bench_options *options) {
    const size_t size = c->count * sizeof(tn_vec2);
    arrays plain = {tn_alloc(size), tn_alloc(size), c->count, game_host(c->game)->game->tick_seconds};
    srand48((long)options->seed);
    create_together(c);
    for (uint32_t i = 0; i < c->count; i++) {
        plain.velocities[i].x = drand48();
        plain.velocities[i].y = drand48();
        *vector_of(c, i, "velocity") = plain.velocities[i];
    }

    // Each is run once untimed first, so that neither finds the other's data in the cache.
    contender sides[] = {
        {"Tenon", tick_crowd, tick_crowd, .context = c},
        {"plain arrays", tick_arrays, tick_arrays, .context = &plain},
    };
    race(sides, TN_COUNT(sides), 10 * options->repeats);
    for (uint32_t i = 0; i < c->count; i++) {
        const tn_vec2 position = *vector_of(c, i, "position");
        if (position.x != plain.positions[i].x || position.y != plain.positions[i].y)
            errx(1, "entity %u has gone elsewhere", i);
    }
    print_case("add velocity to position", c->count, sides, TN_COUNT(sides), 1 / 1.1);
    free(plain.positions);
    free(plain.velocities);
}

void run_benchmark(const bench_options *options) {
    const uint32_t count = options->size ? options->size : 1000000;
    const uint32_t repeats = options->repeats;
    crowd c = crowd_start("{'position': {}, 'velocity': {}}", count);
    time_alone("create in fresh memory", (contender){.run = create_together, .context = &c}, 1);
    compare_drifting(&c, options);
    time_alone("create together", (contender){"Tenon", remove_together, create_together, .context = &c},
               repeats);
    time_alone("remove together", (contender){"Tenon", create_together, remove_together, .context = &c},
               repeats);
    time_alone("create singly", (contender){"Tenon", remove_together, create_singly, .context = &c}, repeats);
    time_alone("remove singly", (contender){"Tenon", create_together, remove_singly, .context = &c}, repeats);
    crowd_free(&c);

    c = crowd_start("{'motion': {'velocity': [1, 2]}}", count);
    time_alone("a tick of `motion`", (contender){"Tenon", create_together, tick_crowd, .context = &c},
               repeats);
    crowd_free(&c);
}
