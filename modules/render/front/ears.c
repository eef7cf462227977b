// Ear clipping. Only a corner that points inwards can spoil an ear, so a convex polygon takes linear time.
#include "ears.h"

typedef struct ring {
    const tn_vec2 *points;
    uint16_t before[TN_MAX_PATH_POINTS], after[TN_MAX_PATH_POINTS];
    uint16_t dents[TN_MAX_PATH_POINTS]; // The corners that pointed inwards at first.
    uint32_t dent_count;
} ring;

// Positive to the right.
static double turn(tn_vec2 from, tn_vec2 by, tn_vec2 to) {
    return tn_vec2_cross(tn_vec2_sub(by, from), tn_vec2_sub(to, by));
}

static double turn_at(const ring *r, uint16_t i) {
    return turn(r->points[r->before[i]], r->points[i], r->points[r->after[i]]);
}

static bool is_ear(const ring *r, uint16_t i) {
    if (turn_at(r, i) < 0) return false;
    const tn_vec2 a = r->points[r->before[i]];
    const tn_vec2 b = r->points[i];
    const tn_vec2 c = r->points[r->after[i]];
    for (const uint16_t *dent = r->dents; dent != r->dents + r->dent_count; dent++) {
        const bool cut_off = r->after[r->before[*dent]] != *dent;
        if (cut_off || *dent == r->before[i] || *dent == r->after[i]) continue;
        const tn_vec2 p = r->points[*dent];
        if (turn(a, b, p) > 0 && turn(b, c, p) > 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
}

void cut_ears(const tn_vec2 *points, uint32_t count, uint16_t (*triangles)[3]) {
    ring r = {.points = points};
    for (uint32_t i = 0; i < count; i++) {
        r.before[i] = (uint16_t)((i + count - 1) % count);
        r.after[i] = (uint16_t)((i + 1) % count);
        if (turn_at(&r, (uint16_t)i) < 0) r.dents[r.dent_count++] = (uint16_t)i;
    }
    bool tangled = false; // No ear was found all the way round, so the search is not worth repeating.
    for (uint16_t i = 0; count > 2; count--, triangles++) {
        for (uint32_t tried = 0; !tangled && !is_ear(&r, i); i = r.after[i]) tangled = ++tried == count;
        memcpy(triangles, (const uint16_t[]){r.before[i], i, r.after[i]}, sizeof *triangles);
        r.after[r.before[i]] = r.after[i];
        r.before[r.after[i]] = r.before[i];
        i = r.after[r.after[i]]; // Passing one over makes fewer slivers.
    }
}
