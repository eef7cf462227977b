#include "difference.h"

enum { MOST_STEPS = 64 }; // A flat side takes one, and a curve a handful unless it is only grazed.

static const double rounding = 1e-9; // Distances under this give no direction.

static cpVect corner_of(const tn_shape *shape, uint32_t i) {
    return shape->corner_count ? to_cp(shape->corners[i]) : cpvzero;
}

// The planes are ours, because Chipmunk would allocate them for each polygon of more than six sides.
static cpShape *make_polygon(difference *d) {
    cpPolyShapeInitRaw(&d->polygon, NULL, 3, d->hull, 0);
    for (int i = 0; i < d->count; i++) {
        const cpVect side = cpvsub(d->hull[i], d->hull[(i + d->count - 1) % d->count]);
        d->planes[i] = (struct cpSplittingPlane){d->hull[i], cpvnormalize(cpvrperp(side))};
    }
    d->polygon.planes = d->planes;
    d->polygon.count = d->count;
    return &d->polygon.shape;
}

// From b's position, so that shapes far from the origin lose no digits. The radii are left to the caller.
static void subtract(difference *d, const tn_shape *a, const tn_shape *b) {
    d->count = 0;
    for (uint32_t i = 0; i == 0 || i < a->corner_count; i++) {
        for (uint32_t k = 0; k == 0 || k < b->corner_count; k++)
            d->hull[d->count++] = cpvsub(corner_of(b, k), corner_of(a, i));
    }
    d->count = cpConvexHull(d->count, d->hull, d->hull, NULL, 1e-13);
    if (d->count > 2) {
        d->shape = make_polygon(d);
        return;
    }
    cpShape *shape = d->count == 1 ? &cpCircleShapeInit(&d->point, NULL, 0, d->hull[0])->shape
                                   : &cpSegmentShapeInit(&d->segment, NULL, d->hull[0], d->hull[1], 0)->shape;
    cpShapeUpdate(shape, cpTransformIdentity);
    d->shape = shape;
}

typedef struct bearing {
    cpVect normal;   // Out of the outline.
    double distance; // Negative from inside.
} bearing;

// Within 1e-5 units, Chipmunk's gradient is just the normal of a side, which may face either way.
static bearing bearing_of(const difference *d, cpVect point) {
    cpPointQueryInfo nearest;
    cpShapePointQuery(d->shape, point, &nearest);
    if (d->count == 1 && nearest.distance == 0) return (bearing){cpvzero, 0};
    if (fabs(nearest.distance) < rounding) return (bearing){nearest.gradient, nearest.distance};
    const cpVect away = cpvnormalize(cpvmult(cpvsub(point, nearest.point), nearest.distance));
    const double agreement = cpvdot(away, nearest.gradient);
    return (bearing){fabs(agreement) > 1 - rounding ? cpvmult(nearest.gradient, copysign(1, agreement))
                                                    : away,
                     nearest.distance};
}

static cpVect start_of(const tn_shape *a, const tn_shape *b) {
    return cpvsub(to_cp(a->position), to_cp(b->position));
}

separation separate(difference *d, const tn_shape *a, const tn_shape *b) {
    subtract(d, a, b);
    const bearing nearest = bearing_of(d, start_of(a, b));
    return (separation){{0 - nearest.normal.x, 0 - nearest.normal.y},
                        a->radius + b->radius - nearest.distance};
}

// Newton's method on the distance, which is convex along any line: no step overshoots, and once the shapes
// draw apart they never meet.
tn_hit cast_shape(difference *d, const tn_cast *cast, const tn_shape *target) {
    const tn_hit miss = {.fraction = 1};
    const tn_shape *mover = &cast->shape;
    const double length = hypot(cast->travel.x, cast->travel.y);
    if (length == 0) return miss;
    const cpVect direction = cpv(cast->travel.x / length, cast->travel.y / length);
    const bool is_ray = !mover->corner_count && mover->radius == 0;
    const double margin = is_ray ? 0 : TN_TOUCH_MARGIN;
    const double radius = mover->radius + target->radius - margin;
    const cpVect start = start_of(mover, target);
    subtract(d, mover, target);

    bearing at = bearing_of(d, start);
    if (at.distance < radius && (is_ray || cpvdot(direction, at.normal) * length >= -margin)) return miss;
    double gone = 0;
    for (uint32_t step = 0; step < MOST_STEPS; step++) {
        const double closing = -cpvdot(direction, at.normal);
        if (closing <= 0) return miss;
        if (at.distance - radius < rounding) break;
        gone += (at.distance - radius) / closing;
        if (gone > length) return miss;
        const bearing next = bearing_of(d, cpvadd(start, cpvmult(direction, gone)));

        // A ray ends on the outline itself, where the normal is in doubt, so it keeps the last.
        at = fabs(next.distance) < rounding && margin == 0 ? (bearing){at.normal, next.distance} : next;
    }

    // The margin decides whether it hits, but it stops at the true surface.
    const double distance = gone + margin / cpvdot(direction, at.normal);
    return (tn_hit){target->owner,
                    distance > 0 ? distance / length : 0,
                    {at.normal.x, at.normal.y},
                    target->hitbox,
                    mover->hitbox};
}
