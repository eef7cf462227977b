// The nearest circle on each of 100,000 rays, in the worlds of `overlaps`, beside Chipmunk.
//
// Tenon gets them in one call to the service, and gives normals too. Chipmunk has its tree and hashes of
// several cell sizes, of which the fastest counts. Each side has sorted its circles before, and uses one
// thread.
#include "bench/bench.h"
#include "bench/overlaps/peer.h"
#include "bench/overlaps/tenon.h"

#include <err.h>

enum { RAYS = 100000, LENGTH = 200 };

static const double cells[] = {0, 16, 24, 32, 40};

typedef struct nearest {
    const circle *circle;
    double fraction;
} nearest;

typedef struct tenon_rays {
    tenon_side side;
    const tn_ray *rays;
    tn_hit *hits;
} tenon_rays;

typedef struct peer_rays {
    peer peer;
    const tn_ray *rays;
    nearest *hits;
    char name[32];
} peer_rays;

static void run_tenon(void *context) {
    const tenon_rays *t = context;
    const tn_scene scene = tn_player_scene(game_host(t->side.game), 0);
    tn_collision_raycast(t->side.collision, scene, &(tn_filter){0}, t->rays, t->hits, RAYS);
}

// As Tenon does, it passes over a circle that the ray starts in.
static cpFloat try_circle(void *asker, void *object, void *answer) {
    const tn_ray *ray = asker;
    const circle *c = object;
    nearest *first = answer;
    const tn_vec2 travel = tn_vec2_sub(ray->to, ray->from);
    const tn_vec2 to_centre = tn_vec2_sub(c->position, ray->from);
    const double ahead = tn_vec2_dot(to_centre, travel);
    const double outside = tn_vec2_dot(to_centre, to_centre) - c->radius * c->radius;
    const double discriminant = ahead * ahead - LENGTH * LENGTH * outside;
    if (discriminant > 0 && ahead > 0 && outside >= 0) {
        const double fraction = (ahead - sqrt(discriminant)) / (LENGTH * LENGTH);
        if (fraction < first->fraction) *first = (nearest){c, fraction};
    }
    return first->fraction;
}

static void run_peer(void *context) {
    const peer_rays *p = context;
    for (uint32_t i = 0; i < RAYS; i++) {
        tn_ray ray = p->rays[i];
        p->hits[i] = (nearest){.fraction = 1};
        cpSpatialIndexSegmentQuery(p->peer.moving, &ray, cpv(ray.from.x, ray.from.y), cpv(ray.to.x, ray.to.y),
                                   1, try_circle, &p->hits[i]);
    }
}

static tn_ray *scatter_rays(double width, uint64_t seed) {
    unsigned short dice[3] = {0x7a15, (unsigned short)seed, (unsigned short)(seed >> 16)};
    tn_ray *rays = tn_alloc(RAYS * sizeof *rays);
    for (tn_ray *ray = rays; ray < rays + RAYS; ray++) {
        ray->from.x = width * erand48(dice);
        ray->from.y = width * erand48(dice);
        ray->to = tn_vec2_add(ray->from, tn_vec2_rotate((tn_vec2){LENGTH, 0}, 360 * erand48(dice)));
    }
    return rays;
}

static void check_agreement(const tenon_rays *t, const peer_rays *p) {
    for (uint32_t i = 0; i < RAYS; i++) {
        const nearest *theirs = &p->hits[i];
        const tn_entity entity =
            theirs->circle ? t->side.entities[theirs->circle - p->peer.circles] : (tn_entity){0};
        if (!tn_same_entity(t->hits[i].entity, entity) || fabs(t->hits[i].fraction - theirs->fraction) > 1e-6)
            errx(1, "ray %u differs from that of %s", i, p->name);
    }
}

static void compare(uint32_t count, const bench_options *options) {
    const workload w = scatter_circles(ALL_MOVING, count, options->seed);
    tn_ray *rays = scatter_rays(w.width, options->seed);
    tenon_rays tenon = {tenon_start(&w), rays, tn_alloc(RAYS * sizeof(tn_hit))};
    game_do(tenon.side.game, "step 1");
    peer_rays peers[TN_COUNT(cells)];
    contender contenders[1 + TN_COUNT(peers)] = {{"Tenon", .run = run_tenon, .context = &tenon}};
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        peers[i] = (peer_rays){peer_start(&w, cells[i]), rays, .hits = tn_alloc(RAYS * sizeof(nearest))};
        peer_step(&peers[i].peer);
        snprintf(peers[i].name, sizeof peers[i].name, i ? "Chipmunk hash of %g" : "Chipmunk tree", cells[i]);
        contenders[1 + i] = (contender){peers[i].name, .run = run_peer, .context = &peers[i]};
    }
    race(contenders, TN_COUNT(contenders), options->repeats);

    for (uint32_t i = 0; i < TN_COUNT(peers); i++) {
        check_agreement(&tenon, &peers[i]);
        peer_free(&peers[i].peer);
        free(peers[i].hits);
    }
    char name[64];
    snprintf(name, sizeof name, "rays, among %u", count);
    print_row(name, contenders, TN_COUNT(contenders), count < 100000 ? 2 : 3);
    tenon_free(&tenon.side);
    free(tenon.hits);
    free(rays);
    free(w.circles);
}

void run_benchmark(const bench_options *options) {
    compare(options->size ? options->size : 10000, options);
    if (!options->size) compare(100000, options);
}
