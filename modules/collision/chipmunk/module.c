// The collision backend on Chipmunk: its trees narrow each question down, and its shapes decide. It uses no
// cpSpace, which would bring a solver and remember earlier steps.
#include "difference.h"
#include "tree.h"

typedef struct backend {
    TN_ARRAY(tree) trees; // By space.
    TN_ARRAY(tn_contact) contacts;
    TN_ARRAY(tn_found) found;
    difference difference;
} backend;

// What Chipmunk hands back with each leaf that it finds.
typedef struct question {
    backend *self;
    const tn_shape *shape;
    const tn_cast *cast;
    uint32_t index;
    bool within; // The shape is in the tree too.
    tn_hit first;
} question;

static tree *tree_of(backend *self, tn_space space) {
    if (space.index >= self->trees.count) self->trees.count = space.index + 1;
    return &TN_RESERVE(&self->trees, self->trees.count)[space.index];
}

static cpSpatialIndex *index_of(backend *self, tn_space space) {
    tree *t = tree_of(self, space);
    tree_fill(t);
    return t->index;
}

static void set_shapes(void *self, tn_space space, const tn_shape *shapes, uint32_t count) {
    tree *t = tree_of(self, space);
    t->shapes = shapes;
    t->shape_count = count;
    t->filled = false;
}

static cpCollisionID try_pair(void *asker, void *found, cpCollisionID id, void *unused) {
    (void)unused;
    const question *q = asker;
    const tn_shape *other = ((const leaf *)found)->shape;
    const bool backwards = q->shape->owner.index > other->owner.index;
    if ((q->within && backwards) || !tn_shapes_can_meet(q->shape, other)) return id;
    const tn_shape *a = backwards ? other : q->shape;
    const tn_shape *b = backwards ? q->shape : other;
    const separation s = separate(&q->self->difference, a, b);
    if ((a->roles | b->roles) == TN_ROLE_WALL ? s.depth > TN_TOUCH_MARGIN : s.depth >= -TN_TOUCH_MARGIN)
        TN_APPEND(&q->self->contacts, tn_contact_of(a, b, s.normal, s.depth > 0 ? s.depth : 0));
    return id;
}

static const tn_contact *find_pairs(void *state, tn_space space, tn_space other, uint32_t *count) {
    backend *self = state;
    cpSpatialIndex *index = index_of(self, other);
    const tree *t = tree_of(self, space);
    self->contacts.count = 0;
    for (uint32_t i = 0; i < t->shape_count && self->contacts.count <= TN_MAX_CONTACTS; i++) {
        question q = {self, &t->shapes[i], .within = space.index == other.index};
        cpSpatialIndexQuery(index, &q, box_of(q.shape), try_pair, NULL);
    }
    *count = self->contacts.count;
    return self->contacts.items;
}

static cpCollisionID try_overlap(void *asker, void *found, cpCollisionID id, void *unused) {
    (void)unused;
    const question *q = asker;
    const tn_shape *other = ((const leaf *)found)->shape;
    if (!tn_shape_looks_for(q->shape, other)) return id;
    const separation s = separate(&q->self->difference, q->shape, other);
    if (s.depth >= -TN_TOUCH_MARGIN)
        TN_APPEND(&q->self->found,
                  (tn_found){q->index, other->hitbox, other->owner, s.normal, s.depth > 0 ? s.depth : 0});
    return id;
}

static const tn_found *find_overlaps(void *state, tn_space space, const tn_shape *queries,
                                     uint32_t query_count, uint32_t *count) {
    backend *self = state;
    cpSpatialIndex *index = index_of(self, space);
    self->found.count = 0;
    for (uint32_t i = 0; i < query_count; i++)
        cpSpatialIndexQuery(index, &(question){self, &queries[i], .index = i}, box_of(&queries[i]),
                            try_overlap, NULL);
    *count = self->found.count;
    return self->found.items;
}

// Returns how much of the way is still worth searching.
static cpFloat try_ray(void *asker, void *found, void *unused) {
    (void)unused;
    question *q = asker;
    const tn_shape *other = ((const leaf *)found)->shape;
    if (tn_shape_looks_for(q->shape, other)) {
        const tn_hit hit = cast_shape(&q->self->difference, q->cast, other);
        if (tn_hit_precedes(&hit, &q->first)) q->first = hit;
    }
    return q->first.fraction + 1e-9; // A tie has yet to be settled.
}

static cpCollisionID try_cast(void *asker, void *found, cpCollisionID id, void *unused) {
    try_ray(asker, found, unused);
    return id;
}

static void find_hits(void *state, tn_space space, const tn_cast *casts, tn_hit *hits, uint32_t count) {
    cpSpatialIndex *index = index_of(state, space);
    for (uint32_t i = 0; i < count; i++) {
        question q = {state, &casts[i].shape, &casts[i], .first.fraction = 1};
        const cpVect from = to_cp(q.shape->position);
        const cpVect travel = to_cp(casts[i].travel);
        const cpBB start = box_of(q.shape);
        if (q.shape->corner_count || q.shape->radius > 0)
            cpSpatialIndexQuery(index, &q, cpBBMerge(start, cpBBOffset(start, travel)), try_cast, NULL);
        else cpSpatialIndexSegmentQuery(index, &q, from, cpvadd(from, travel), 1, try_ray, NULL);
        hits[i] = q.first;
    }
}

static void find_hits_at(void *state, const tn_cast *casts, const tn_shape *targets, tn_hit *hits,
                         uint32_t count) {
    backend *self = state;
    for (uint32_t i = 0; i < count; i++) hits[i] = cast_shape(&self->difference, &casts[i], &targets[i]);
}

static void stop(void *state) {
    backend *self = state;
    for (uint32_t i = 0; i < self->trees.count; i++) tree_free(&self->trees.items[i]);
    free(self->trees.items);
    free(self->contacts.items);
    free(self->found.items);
    memset(self, 0, sizeof *self);
}

static const tn_collision_backend_api api = {
    .size = sizeof api,
    .set_shapes = set_shapes,
    .pairs = find_pairs,
    .overlap = find_overlaps,
    .cast = find_hits,
    .cast_at = find_hits_at,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "collision-chipmunk",
    .doc = "Finds what touches with Chipmunk's trees and shapes.",
    .service = "collision",
    .backend = "chipmunk",
    .self_size = sizeof(backend),
    .offers = (const tn_offer[]){{TN_COLLISION_BACKEND_ID, &api}, {0}},
    .stop = stop,
};
