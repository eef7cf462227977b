// Two shapes as one of Chipmunk's: the places at which the first's outline would meet the second's. How near
// they are is then a point query, for every pairing. cpShapesCollide cannot serve, since it says nothing of
// shapes that are a little apart, and Chipmunk sweeps only circles.
#pragma once

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <tenon/collision_backend.h>

enum { MOST_SUMS = TN_MAX_CORNERS * TN_MAX_CORNERS };

typedef struct difference {
    cpCircleShape point;
    cpSegmentShape segment;
    cpPolyShape polygon;
    struct cpSplittingPlane planes[MOST_SUMS];

    const cpShape *shape; // One of those three.
    cpVect hull[MOST_SUMS];
    int count;
} difference;

typedef struct separation {
    tn_vec2 normal; // From the first shape towards the second.
    double depth;   // Negative if they are apart.
} separation;

separation separate(difference *d, const tn_shape *a, const tn_shape *b);

// A miss has no entity.
tn_hit cast_shape(difference *d, const tn_cast *cast, const tn_shape *target);

static inline cpVect to_cp(tn_vec2 v) { return cpv(v.x, v.y); }
