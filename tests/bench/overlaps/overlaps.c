// Every pair that overlaps among moving circles, beside Chipmunk.
//
// For Tenon the circles are entities with a sensor, and a step is one whole tick: moving them, finding
// contacts with their normals and depths, putting those in order, and announcing "touch" and "part". For
// Chipmunk a step is moving them and listing the pairs, with its tree and with hashes of several cell sizes,
// of which the fastest counts. Both use one thread. Times are for one step.
#include "bench/bench.h"
#include "peer.h"
#include "tenon.h"

#include <err.h>

enum { STEPS = 8 }; // In a run. Between runs, circles that have left the square are turned back.

static const struct {
    const char *name;
    double cell;
} settings[] = {
    {"Chipmunk tree", 0},
    {"Chipmunk hash of 24", 24},
    {"Chipmunk hash of 32", 32},
    {"Chipmunk hash of 40", 40},
};

static void run_tenon(void *context) { game_do(((tenon_side *)context)->game, "step %d", STEPS); }

static void confine_peer(void *context) { peer_confine(context); }

static void run_peer(void *context) {
    for (uint32_t step = 0; step < STEPS; step++) peer_step(context);
}

static int compare_pairs(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void check_agreement(const tenon_side *tenon, peer *p, const char *name) {
    const tn_host *host = game_host(tenon->game);
    uint32_t count;
    const tn_contact *contacts = tn_collision_contacts(tenon->collision, tn_player_scene(host, 0), &count);
    if (count != p->pairs.count) errx(1, "Tenon finds %u pairs, and %s %u", count, name, p->pairs.count);

    uint64_t *pairs = p->pairs.items;
    for (uint32_t i = 0; i < count; i++)
        pairs[i] = pair_of(tenon->entities[pairs[i] >> 32].index, tenon->entities[(uint32_t)pairs[i]].index);
    if (count) qsort(pairs, count, sizeof *pairs, compare_pairs);
    for (uint32_t i = 0; i < count; i++) {
        if (pairs[i] != pair_of(contacts[i].a.index, contacts[i].b.index))
            errx(1, "pair %u differs from that of %s", i, name);
    }
}

static void compare(layout kind, uint32_t count, const bench_options *options) {
    const workload w = scatter_circles(kind, count, options->seed);
    tenon_side tenon = tenon_start(&w);
    peer peers[TN_COUNT(settings)];
    contender contenders[1 + TN_COUNT(peers)] = {{"Tenon", tenon_confine, run_tenon, .context = &tenon}};
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        peers[i] = peer_start(&w, settings[i].cell);
        contenders[1 + i] = (contender){settings[i].name, confine_peer, run_peer, .context = &peers[i]};
    }

    // Not counted: until its circles have left their first boxes, a tree has nothing to do.
    race(contenders, TN_COUNT(contenders), 1);
    race(contenders, TN_COUNT(contenders), options->repeats);
    for (uint32_t i = 0; i < TN_COUNT(contenders); i++) contenders[i].best_ms /= STEPS;
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        check_agreement(&tenon, &peers[i], settings[i].name);
        peer_free(&peers[i]);
    }

    char name[64];
    snprintf(name, sizeof name, "overlaps, %u, %s", count, w.name);
    const double all_moving_target = count < 100000 ? 4 : 8;
    print_row(name, contenders, TN_COUNT(contenders), kind == ALL_MOVING ? all_moving_target : 2);
    tenon_free(&tenon);
    free(w.circles);
}

void run_benchmark(const bench_options *options) {
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        compare(kind, options->size ? options->size : 10000, options);
        if (!options->size) compare(kind, 100000, options);
    }
}
