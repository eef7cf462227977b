// A space's shapes in one of Chipmunk's trees of boxes, which is filled when it is first asked something.
#pragma once

#include <chipmunk/chipmunk.h>
#include <tenon/collision_backend.h>

// What the tree holds, and hands to the function of a query.
typedef struct leaf {
    cpBB box;
    const tn_shape *shape;
} leaf;

// It starts as zeroes.
typedef struct tree {
    const tn_shape *shapes;
    uint32_t shape_count;
    bool filled;
    cpSpatialIndex *index;
    cpSpatialIndex *partner; // Empty. With it the index is a static one, which keeps no list of pairs.
    TN_ARRAY(leaf) leaves;
} tree;

// A margin larger than the shape.
cpBB box_of(const tn_shape *shape);

// Does nothing if the tree has been filled since its shapes were set.
void tree_fill(tree *t);
void tree_free(tree *t);
