#include "workload.h"

#include <tenon/memory.h>

enum { HEAPS_ACROSS = 4, HEAPS = HEAPS_ACROSS * HEAPS_ACROSS };

static const double coverage = 0.2;

static const char *const names[] = {
    [ALL_MOVING] = "all moving",
    [FEW_MOVING] = "5% moving",
    [CLUSTERED] = "clustered",
    [MIXED_RADII] = "radii 1 to 500",
};

// The first of mixed radii is the largest, which chance alone would seldom give.
static double pick_radius(layout kind, uint32_t i, unsigned short *dice) {
    if (kind != MIXED_RADII) return 4 + 4 * erand48(dice);
    return i ? fmin(1 / sqrt(1 - erand48(dice)), 500) : 500;
}

static tn_vec2 pick_way(double length, unsigned short *dice) {
    return tn_vec2_rotate((tn_vec2){length, 0}, 360 * erand48(dice));
}

// A heap is a normal distribution, whose spread has its middle just covered.
static tn_vec2 pick_place(layout kind, uint32_t i, double width, unsigned short *dice) {
    if (kind != CLUSTERED) {
        const double x = width * erand48(dice);
        return (tn_vec2){x, width * erand48(dice)};
    }
    const uint32_t column = i % HEAPS_ACROSS;
    const uint32_t row = i % HEAPS / HEAPS_ACROSS;
    const tn_vec2 middle = tn_vec2_scale((tn_vec2){column + 0.5, row + 0.5}, width / HEAPS_ACROSS);
    const double spread = width * sqrt(coverage / (2 * M_PI * HEAPS));
    return tn_vec2_add(middle, pick_way(spread * sqrt(-2 * log(1 - erand48(dice))), dice));
}

workload scatter_circles(layout kind, uint32_t count, uint64_t seed) {
    unsigned short dice[3] = {0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)};
    circle *circles = tn_alloc(count * sizeof *circles);
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        circles[i].radius = pick_radius(kind, i, dice);
        area += M_PI * circles[i].radius * circles[i].radius;
    }
    const double width = sqrt(area / coverage);
    const uint32_t moving_count = kind == FEW_MOVING ? (count + 19) / 20 : count;
    for (uint32_t i = 0; i < count; i++) {
        circles[i].position = pick_place(kind, i, width, dice);
        if (i < moving_count) circles[i].velocity = pick_way(2 * erand48(dice) / STEP_SECONDS, dice);
    }
    return (workload){names[kind], circles, count, moving_count, width};
}

void turn_back(const workload *w, tn_vec2 position, tn_vec2 *velocity) {
    if (position.x < 0 || position.x > w->width) velocity->x = copysign(velocity->x, -position.x);
    if (position.y < 0 || position.y > w->width) velocity->y = copysign(velocity->y, -position.y);
}
