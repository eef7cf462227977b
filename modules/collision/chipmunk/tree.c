// A tree's form follows the order in which it is filled. Shapes in a row, on one spot, or after one that
// covers them all would each make it a chain, so they go in shuffled, a little askew, and smallest first.
#include "tree.h"

enum { SIZE_CLASSES = 32 };

static const uint64_t shuffler = 2654435761; // A prime, so that its multiples visit every index.

cpBB box_of(const tn_shape *shape) {
    const tn_vec2 *corners = shape->corner_count ? shape->corners : &(const tn_vec2){0};
    cpBB box = cpBBNew(corners->x, corners->y, corners->x, corners->y);
    for (uint32_t i = 1; i < shape->corner_count; i++) box = cpBBExpand(box, cpv(corners[i].x, corners[i].y));
    const double radius = shape->radius + TN_TOUCH_MARGIN;
    return cpBBOffset(cpBBNew(box.l - radius, box.b - radius, box.r + radius, box.t + radius),
                      cpv(shape->position.x, shape->position.y));
}

static double size_of(cpBB box) { return fmax(box.r - box.l, box.t - box.b); }

// Each class is sixteen times the size of the one before.
static uint32_t class_of(cpBB box) { return (uint32_t)ilogb(1 + fmin(size_of(box), 1e30)) / 4; }

static cpBB askew(cpBB box, unsigned short *dice) {
    const double most = fmin(size_of(box), 1e30) / 64;
    box.r += most * erand48(dice);
    box.t += most * erand48(dice);
    return box;
}

static cpBB box_of_leaf(void *object) { return ((const leaf *)object)->box; }

void tree_fill(tree *t) {
    if (t->filled) return;
    t->filled = true;
    if (!t->index) {
        t->index = cpBBTreeNew(box_of_leaf, NULL);
        t->partner = cpBBTreeNew(box_of_leaf, t->index);
    }
    for (uint32_t i = 0; i < t->leaves.count; i++) cpSpatialIndexRemove(t->index, &t->leaves.items[i], i);

    const uint32_t count = t->leaves.count = t->shape_count;
    leaf *leaves = TN_RESERVE(&t->leaves, count);
    unsigned short dice[3] = {1, 2, 3};
    bool present[SIZE_CLASSES] = {false};
    for (uint32_t i = 0; i < count; i++) {
        leaves[i] = (leaf){askew(box_of(&t->shapes[i]), dice), &t->shapes[i]};
        present[class_of(leaves[i].box)] = true;
    }
    for (uint32_t class = 0; class < SIZE_CLASSES; class ++) {
        for (uint32_t turn = 0; present[class] && turn < count; turn++) {
            const uint32_t i = (uint32_t)(turn * shuffler % count);
            if (class_of(leaves[i].box) == class) cpSpatialIndexInsert(t->index, &leaves[i], i);
        }
    }
}

void tree_free(tree *t) {
    cpSpatialIndexFree(t->partner);
    cpSpatialIndexFree(t->index);
    free(t->leaves.items);
}
