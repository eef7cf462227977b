#include "peer.h"

#include <tenon/collision.h>

static cpBB box_of(void *object) {
    const circle *c = object;
    return cpBBNewForCircle(cpv(c->position.x, c->position.y), c->radius + TN_TOUCH_MARGIN);
}

static cpVect velocity_of(void *object) {
    const circle *c = object;
    return cpv(c->velocity.x, c->velocity.y);
}

static cpCollisionID try_pair(void *first, void *second, cpCollisionID id, void *context) {
    peer *p = context;
    const circle *a = first;
    const circle *b = second;
    const tn_vec2 between = tn_vec2_sub(a->position, b->position);
    const double reach = a->radius + b->radius + TN_TOUCH_MARGIN;
    if (tn_vec2_dot(between, between) <= reach * reach)
        TN_APPEND(&p->pairs, pair_of((uint64_t)(a - p->circles), (uint64_t)(b - p->circles)));
    return id;
}

static cpSpatialIndex *create_index(double cell, uint32_t count, cpSpatialIndex *still) {
    if (cell > 0) return cpSpaceHashNew(cell, 2 * (int)count, box_of, still);
    cpSpatialIndex *tree = cpBBTreeNew(box_of, still);
    cpBBTreeSetVelocityFunc(tree, velocity_of);
    return tree;
}

static void insert(peer *p, cpSpatialIndex *index, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) cpSpatialIndexInsert(index, &p->circles[i], i);
}

static void pair_still_circles(peer *p) {
    const workload *w = p->workload;
    cpSpatialIndex *index = create_index(40, w->count, NULL);
    insert(p, index, w->moving_count, w->count);
    cpSpatialIndexReindexQuery(index, try_pair, p);
    cpSpatialIndexFree(index);
    p->still_pair_count = p->pairs.count;
}

peer peer_start(const workload *w, double cell) {
    peer p = {w, .circles = tn_alloc(w->count * sizeof(circle))};
    memcpy(p.circles, w->circles, w->count * sizeof(circle));
    if (w->moving_count < w->count) {
        pair_still_circles(&p);
        p.still = create_index(cell, w->count - w->moving_count, NULL);
    }
    p.moving = create_index(cell, w->moving_count, p.still);
    insert(&p, p.still, w->moving_count, w->count);
    insert(&p, p.moving, 0, w->moving_count);
    if (cell == 0) {
        if (p.still) cpBBTreeOptimize(p.still);
        cpBBTreeOptimize(p.moving);
    }
    return p;
}

void peer_free(peer *p) {
    cpSpatialIndexFree(p->moving);
    cpSpatialIndexFree(p->still);
    free(p->circles);
    free(p->pairs.items);
}

void peer_confine(peer *p) {
    for (circle *c = p->circles; c < p->circles + p->workload->moving_count; c++)
        turn_back(p->workload, c->position, &c->velocity);
}

void peer_step(peer *p) {
    for (circle *c = p->circles; c < p->circles + p->workload->moving_count; c++)
        c->position = tn_vec2_add(c->position, tn_vec2_scale(c->velocity, STEP_SECONDS));
    p->pairs.count = p->still_pair_count;
    cpSpatialIndexReindexQuery(p->moving, try_pair, p);
}
