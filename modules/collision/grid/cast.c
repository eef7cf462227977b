// A cast is searched in legs, so that it can stop at the first hit. Many casts take each leg together, stage
// by stage: then each stage's loop is short and even, and many of its cache misses are under way at once.
#include "cast.h"

enum {
    LOT = 256,
    CELLS_PER_LEG = 3, // Across and down together.
    WIDEST_LEG = 7,    // In cells, with the shape's own size. A larger one is searched by itself.
    FETCH_AHEAD = 16,  // Candidates.
};

typedef struct journey {
    const tn_cast *cast;
    tn_hit *first;
    course way;
    tn_vec2 reach;
    double aside; // How far its shape can reach from its line.
    double leg;   // The fraction of its travel that each leg takes, in the level at hand.
} journey;

// What a cast covers between two fractions of its travel, short of what it has hit.
static inline bounds swept_bounds(const journey *j, double from, double to) {
    const tn_vec2 at = j->cast->shape.position;
    const tn_vec2 start = tn_vec2_scale(j->cast->travel, from);
    const tn_vec2 end = tn_vec2_scale(j->cast->travel, smaller(to, j->first->fraction));
    return (bounds){
        at.x + smaller(start.x, end.x) - j->reach.x,
        at.y + smaller(start.y, end.y) - j->reach.y,
        at.x + larger(start.x, end.x) + j->reach.x,
        at.y + larger(start.y, end.y) + j->reach.y,
    };
}

static double leg_in(const level *l, tn_vec2 travel) {
    const double steps = fabs(travel.x) * l->steps_per_unit.x + fabs(travel.y) * l->steps_per_unit.y;
    const double leg = smaller((CELLS_PER_LEG << CELL_BITS) / steps, 1);
    return leg * l->entry_count > 1 ? leg : 1; // With more legs, it is quicker to try them all.
}

// Most candidates are circles that lie well to one side. This does not branch on which.
static void drop_those_aside(searcher *s, const grid *g, const journey *journeys) {
    candidate *candidates = s->candidates.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = s->candidates.count; i < count; i++) {
        if (count - i > FETCH_AHEAD) fetch_shape(&g->shapes[candidates[i + FETCH_AHEAD].shape]);
        const candidate c = candidates[i];
        const journey *j = &journeys[c.seeker];
        const tn_shape *target = &g->shapes[c.shape];
        const tn_vec2 between = tn_vec2_sub(target->position, j->cast->shape.position);
        candidates[kept] = c;
        kept += (uint32_t)(target->corner_count != 0) |
                (fabs(tn_vec2_cross(j->way.direction, between)) <= target->radius + j->aside);
    }
    s->candidates.count = kept;
}

static void hit_candidates(searcher *s, const grid *g, const journey *journeys) {
    drop_those_aside(s, g, journeys);
    for (uint32_t i = 0; i < s->candidates.count; i++) {
        const journey *j = &journeys[s->candidates.items[i].seeker];
        const tn_shape *target = &g->shapes[s->candidates.items[i].shape];
        if (tn_shape_looks_for(&j->cast->shape, target))
            try_hitting(&j->cast->shape, j->way, target, j->first);
    }
    s->candidates.count = 0;
}

static void cast_through_level(searcher *s, const grid *g, const level *l, journey *journeys,
                               uint32_t count) {
    uint32_t going[LOT];
    for (uint32_t i = 0; i < count; i++) {
        going[i] = i;
        journeys[i].leg = leg_in(l, journeys[i].cast->travel);
    }
    for (uint32_t leg = 0; count; leg++) {
        for (uint32_t i = 0; i < count; i++) {
            const journey *j = &journeys[going[i]];
            const bounds area = swept_bounds(j, leg * j->leg, (leg + 1) * j->leg);
            if (plan_area(s, l, area, WIDEST_LEG, going[i])) continue;
            begin_visit(s, g);
            search_level(s, g, l, area, going[i]);
            hit_candidates(s, g, journeys);
        }
        search_planned(s, g, l);
        hit_candidates(s, g, journeys);

        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const journey *j = &journeys[going[i]];
            const double done = (leg + 1) * j->leg;
            going[kept] = going[i];
            kept += (uint32_t)(done < 1) & (done <= j->first->fraction);
        }
        count = kept;
    }
}

void cast_through_grid(searcher *s, const grid *g, const tn_cast *casts, tn_hit *hits, uint32_t count) {
    s->candidates.count = 0;
    begin_plan(s, LOT * WIDEST_LEG);
    for (uint32_t next = 0; next < count;) {
        journey journeys[LOT];
        uint32_t begun = 0;
        for (; next < count && begun < LOT; next++) {
            const tn_shape *shape = &casts[next].shape;
            const tn_vec2 reach = reach_of(shape);
            hits[next] = (tn_hit){.fraction = 1};
            journeys[begun] = (journey){&casts[next], &hits[next], course_of(casts[next].travel), reach,
                                        .aside = shape->corner_count ? reach.x + reach.y : reach.x};
            begun += journeys[begun].way.length > 0;
        }
        for (uint32_t k = 0; k < g->levels.count; k++)
            cast_through_level(s, g, &g->levels.items[k], journeys, begun);
    }
}
