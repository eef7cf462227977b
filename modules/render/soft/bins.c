#include "bins.h"

static bool within_reach(float a, float b) {
    return fabsf(a) <= TN_MAX_QUAD_REACH && fabsf(b) <= TN_MAX_QUAD_REACH;
}

static bool can_draw(const sorting *pass, const tn_quad *q) {
    if (!within_reach(q->x, q->y) || !within_reach(q->right_x, q->right_y) ||
        !within_reach(q->down_x, q->down_y) || fabs(quarter_area(q)) < 1e-9) {
        return false;
    }
    const bool triangle = q->flags & TN_QUAD_TRIANGLE;
    if (triangle && q->triangle >= pass->triangle_count) return false;
    if (!q->image.index) return true;
    if (q->image.index >= pass->texture_count) return false;
    const texture *t = &pass->textures[q->image.index];
    if (triangle) return t->width;
    return q->part.width && q->part.height && q->part.x + q->part.width <= t->width &&
           q->part.y + q->part.height <= t->height;
}

// Holds every pixel that a quad can touch.
static box bounds_of(const tn_quad *q) {
    const float margin = q->image.index && !(q->flags & TN_QUAD_TRIANGLE) ? 0 : 1;
    const float x = fabsf(q->right_x) + fabsf(q->down_x) + margin;
    const float y = fabsf(q->right_y) + fabsf(q->down_y) + margin;
    return (box){(int32_t)(q->x - x), (int32_t)(q->y - y), (int32_t)(q->x + x + 0.5f),
                 (int32_t)(q->y + y + 0.5f)};
}

static void cut_into_pieces(bin *bins, uint32_t quad, box bounds) {
    const uint32_t top = (uint32_t)bounds.top;
    const uint32_t bottom = (uint32_t)bounds.bottom - 1;
    bin *b = &bins[top / BAND_HEIGHT];
    uint32_t rows = UINT32_MAX << top % BAND_HEIGHT;
    for (const bin *last = &bins[bottom / BAND_HEIGHT]; b != last; b++) {
        TN_APPEND(b, (piece){quad, rows, bounds.left, bounds.right});
        rows = UINT32_MAX;
    }
    rows &= UINT32_MAX >> (BAND_HEIGHT - 1 - bottom % BAND_HEIGHT);
    TN_APPEND(b, (piece){quad, rows, bounds.left, bounds.right});
}

void sort_into_bins(sorter *s, sorting pass, uint32_t first, uint32_t end) {
    bin *bins = TN_RESERVE(&s->bins, pass.band_count);
    for (uint32_t i = 0; i < pass.band_count; i++) bins[i].count = 0;
    s->unprepared.count = 0;
    int64_t area = 0;
    for (uint32_t i = first; i < end; i++) {
        const tn_quad *q = &pass.quads[i];
        if (!can_draw(&pass, q)) continue;
        const box bounds = overlap(bounds_of(q), pass.viewport);
        if (is_empty(bounds)) continue;
        if (q->image.index && !pass.textures[q->image.index].pairs && is_filtered(q))
            TN_APPEND(&s->unprepared, q->image.index);
        if (can_hide(pass.textures, q))
            area += (int64_t)(bounds.right - bounds.left) * (bounds.bottom - bounds.top);
        cut_into_pieces(bins, i, bounds);
    }
    s->hiding_area = area;
}

void sorter_free(sorter *s) {
    for (uint32_t i = 0; i < s->bins.capacity; i++) free(s->bins.items[i].items);
    free(s->bins.items);
    free(s->unprepared.items);
}
