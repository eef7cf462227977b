// Every pairing of shapes is one problem. Shrink the first shape to a point and grow the second by it (their
// Minkowski difference): an overlap is then a point near one rounded outline, and a cast is a ray at it.
#include "geometry.h"

typedef struct edge {
    tn_vec2 start;
    tn_vec2 along; // Of length 1.
    double length;
} edge;

// With no edges, it is the origin.
typedef struct outline {
    edge edges[2 * TN_MAX_CORNERS];
    uint32_t count;
} outline;

// A place on an outline, as seen from a point.
typedef struct bearing {
    double distance;
    tn_vec2 normal; // Out of the outline.
} bearing;

static const bearing nowhere = {.distance = INFINITY};

static tn_vec2 outward(const edge *e) { return (tn_vec2){e->along.y, -e->along.x}; }
static double height_over(const edge *e, tn_vec2 point) {
    return tn_vec2_cross(tn_vec2_sub(point, e->start), e->along);
}
static bearing nearer(bearing a, bearing b) { return b.distance < a.distance ? b : a; }

static bool is_beside(const edge *e, tn_vec2 point) {
    const double along = tn_vec2_dot(tn_vec2_sub(point, e->start), e->along);
    return along >= 0 && along <= e->length;
}

// A walk round a shape's corners, or with a negative sign their mirror images, from the topmost.
typedef struct walk {
    const tn_shape *shape;
    double sign;
    uint32_t at, edges_left;
} walk;

static tn_vec2 corner_of(const walk *w, uint32_t index) {
    if (!w->shape->corner_count) return (tn_vec2){0};
    return tn_vec2_scale(w->shape->corners[index % w->shape->corner_count], w->sign);
}

static walk begin_walk(const tn_shape *shape, double sign) {
    walk w = {.shape = shape, .sign = sign, .edges_left = shape->corner_count};
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        const tn_vec2 corner = corner_of(&w, i);
        const tn_vec2 top = corner_of(&w, w.at);
        if (corner.y < top.y || (corner.y == top.y && corner.x < top.x)) w.at = i;
    }
    return w;
}

static tn_vec2 next_side(const walk *w) {
    return w->edges_left ? tn_vec2_sub(corner_of(w, w->at + 1), corner_of(w, w->at)) : (tn_vec2){0};
}

static tn_vec2 take_side(walk *w) {
    const tn_vec2 side = next_side(w);
    w->at++;
    w->edges_left--;
    return side;
}

// Clockwise from the right. A segment's way back is just opposite its way out, which a cross product cannot
// tell.
static bool points_no_later(tn_vec2 a, tn_vec2 b) {
    const bool a_descends = a.y > 0 || (a.y == 0 && a.x > 0);
    const bool b_descends = b.y > 0 || (b.y == 0 && b.x > 0);
    return a_descends == b_descends ? tn_vec2_cross(a, b) >= 0 : a_descends;
}

// The places, from b's position, at which a's outline would meet b's: their sides, merged by direction.
static void subtract(outline *difference, const tn_shape *a, const tn_shape *b) {
    walk first = begin_walk(a, -1);
    walk second = begin_walk(b, 1);
    for (difference->count = 0; first.edges_left || second.edges_left;) {
        const tn_vec2 start = tn_vec2_add(corner_of(&first, first.at), corner_of(&second, second.at));
        const bool firsts_turn = first.edges_left && (!second.edges_left ||
                                                      points_no_later(next_side(&first), next_side(&second)));
        const tn_vec2 side = take_side(firsts_turn ? &first : &second);
        const double length = tn_vec2_length(side);
        difference->edges[difference->count++] = (edge){start, {side.x / length, side.y / length}, length};
    }
}

static bearing from_corner(tn_vec2 corner, tn_vec2 point) {
    const tn_vec2 away = tn_vec2_sub(point, corner);
    const double distance = tn_vec2_length(away);
    return (bearing){distance, tn_vec2_scale(away, distance > 0 ? 1 / distance : 0)};
}

// The distance is negative from inside.
static bearing nearest_to(const outline *o, tn_vec2 point) {
    if (!o->count) return from_corner((tn_vec2){0}, point);

    bearing highest = {.distance = -INFINITY};
    bearing nearest = nowhere;
    for (const edge *e = o->edges; e < o->edges + o->count; e++) {
        const bearing over = {height_over(e, point), outward(e)};
        if (over.distance > highest.distance) highest = over;
        if (over.distance >= 0 && is_beside(e, point)) nearest = nearer(nearest, over);
    }
    if (highest.distance < 0) return highest;
    if (nearest.distance < INFINITY) return nearest;
    for (uint32_t i = 0; i < o->count; i++) nearest = nearer(nearest, from_corner(o->edges[i].start, point));
    return nearest;
}

overlap overlap_of_outlines(const tn_shape *a, const tn_shape *b) {
    outline difference;
    subtract(&difference, a, b);
    const bearing nearest = nearest_to(&difference, tn_vec2_sub(a->position, b->position));
    return (overlap){tn_vec2_sub((tn_vec2){0}, nearest.normal), a->radius + b->radius - nearest.distance};
}

// The three below give the distance along a ray that starts outside.

static inline bearing enter_circle(tn_vec2 centre, double radius, tn_vec2 from, tn_vec2 direction) {
    const tn_vec2 to_centre = tn_vec2_sub(centre, from);
    const double ahead = tn_vec2_dot(to_centre, direction);
    const double aside = tn_vec2_cross(direction, to_centre);
    if (!(ahead > 0 && fabs(aside) < radius)) return nowhere;
    const double half_chord = sqrt((radius - aside) * (radius + aside));
    const tn_vec2 spoke = {aside * direction.y - half_chord * direction.x,
                           -aside * direction.x - half_chord * direction.y};
    return (bearing){ahead - half_chord, {spoke.x / radius, spoke.y / radius}};
}

static bearing enter_rounded(const outline *o, double radius, tn_vec2 from, tn_vec2 direction) {
    if (!o->count) return enter_circle((tn_vec2){0}, radius, from, direction);

    bearing first = nowhere;
    for (const edge *e = o->edges; e < o->edges + o->count; e++) {
        first = nearer(first, enter_circle(e->start, radius, from, direction));
        const double closing = -tn_vec2_dot(outward(e), direction);
        const double height = height_over(e, from);
        if (closing <= 0 || height < 0) continue;
        const double distance = (height - radius) / closing;
        if (distance > -TN_TOUCH_MARGIN &&
            is_beside(e, tn_vec2_add(from, tn_vec2_scale(direction, distance)))) {
            first = nearer(first, (bearing){distance, outward(e)});
        }
    }
    return first;
}

// Sharp corners need a method of their own, since a ray could slip between two edges that are tried apart.
static bearing enter_sharp(const outline *o, double inset, tn_vec2 from, tn_vec2 direction) {
    bearing entry = {.distance = -INFINITY};
    double exit = INFINITY;
    for (const edge *e = o->edges; e < o->edges + o->count; e++) {
        const double closing = -tn_vec2_dot(outward(e), direction);
        const double height = height_over(e, from) + inset;
        if (closing == 0 && height > 0) return nowhere;
        if (closing > 0 && height / closing > entry.distance) entry = (bearing){height / closing, outward(e)};
        if (closing < 0 && height / closing < exit) exit = height / closing;
    }
    return entry.distance <= exit && entry.distance > -TN_TOUCH_MARGIN && exit > 0 ? entry : nowhere;
}

// The distance to the target's surface along the course, or `nowhere`.
static bearing enter_outline(const tn_shape *mover, course way, const tn_shape *target, double margin) {
    outline difference;
    subtract(&difference, mover, target);
    const tn_vec2 from = tn_vec2_sub(mover->position, target->position);
    const double radius = mover->radius + target->radius - margin;

    const bearing start = nearest_to(&difference, from);
    if (start.distance < radius) {
        const bool deeper = margin > 0 && tn_vec2_dot(way.direction, start.normal) * way.length < -margin;
        return deeper ? (bearing){0, start.normal} : nowhere;
    }

    const bearing entry = radius > 0 || difference.count <= 2
                              ? enter_rounded(&difference, fmax(radius, 0), from, way.direction)
                              : enter_sharp(&difference, -radius, from, way.direction);
    if (!(entry.distance <= way.length)) return nowhere;

    // The margin decides whether it hits, but it stops at the true surface.
    const double distance = entry.distance + margin / tn_vec2_dot(way.direction, entry.normal);
    return (bearing){distance > 0 ? distance : 0, entry.normal};
}

void try_hitting(const tn_shape *mover, course way, const tn_shape *target, tn_hit *first) {
    const bool is_ray = !mover->corner_count && mover->radius == 0;
    const bearing entry = is_ray && !target->corner_count
                              ? enter_circle(target->position, target->radius, mover->position, way.direction)
                              : enter_outline(mover, way, target, is_ray ? 0 : TN_TOUCH_MARGIN);
    if (!(entry.distance >= 0 && entry.distance <= way.length)) return;
    const tn_hit hit = {target->owner, entry.distance / way.length, entry.normal, target->hitbox,
                        mover->hitbox};
    if (tn_hit_precedes(&hit, first)) *first = hit;
}
