// Keeps the backend's spaces in step with a scene, at a cost that follows how much of it may have changed.
//
// The world says which pages of entities may have been written to. A settled page that has is struck out of
// its space and read with the restless ones. Once reading quiet pages has cost as much as settling them all
// would, they are settled; so no pattern of changes costs much more than reading everything each time.
#include "front.h"

enum { PATIENCE = 2 }; // Settling costs about as much as reading the same rows this many times.

// Lists the pages whose entities have a collider, hitboxes, or both: just what is asked for.
static void list_pages(front *self, tn_scene scene, bool walls_only, bool collider, bool hitboxes) {
    const tn_host *host = self->host;
    tn_batch batch = {
        .scene = scene,
        .components = {collider ? self->collider : self->hitboxes, self->transform,
                       hitboxes ? self->hitboxes : (tn_component){0}},
        .watching = true,
    };
    while (tn_next(host, &batch)) {
        const bool moves = tn_column(host, &batch, self->motion);
        const bool has_more =
            collider != hitboxes && tn_column(host, &batch, collider ? self->hitboxes : self->collider);
        if (has_more || (walls_only && moves)) continue;
        const page listed = {
            .entities = batch.entities,
            .transforms = batch.columns[1],
            .colliders = collider ? batch.columns[0] : NULL,
            .hitboxes = hitboxes ? batch.columns[2] : NULL,
            .version = batch.version,
            .count = batch.count,
            .solid_role = moves ? TN_ROLE_BODY : TN_ROLE_WALL,
        };
        TN_APPEND(&self->spare_pages, listed);
    }
}

static void strike_out(view *v, const page *p) {
    if (!p->settled) return;
    for (uint32_t i = p->first_shape; i < p->end_shape; i++) {
        tn_shape *shape = &v->settled.shapes.items[i];
        shape->mask = 0;
        TN_RESERVE(&v->stirred, shape->owner.index + 1)[shape->owner.index] = v->any_stirred = true;
    }
}

// Where the page was in the last list, at or after `from`. The end of that list if it may have changed.
static uint32_t find_unchanged(const page_list *before, uint32_t from, const page *p) {
    for (uint32_t i = from; p->version && i < before->count; i++) {
        const page *old = &before->items[i];
        if (old->entities != p->entities) continue;
        return old->version == p->version && old->count == p->count ? i : before->count;
    }
    return before->count;
}

// Takes the new list of pages. Those that remain keep their order. Returns whether anything may have changed.
static bool follow_pages(view *v, page_list *now) {
    const page_list before = v->pages;
    uint32_t next = 0;
    uint32_t unchanged = 0;
    for (page *p = now->items; p != now->items + now->count; p++) {
        const uint32_t at = find_unchanged(&before, next, p);
        if (at == before.count) continue;
        while (next < at) strike_out(v, &before.items[next++]);
        *p = before.items[next++];
        p->quiet = true;
        unchanged++;
    }
    while (next < before.count) strike_out(v, &before.items[next++]);
    v->pages = *now;
    *now = before;
    return unchanged != before.count || unchanged != v->pages.count;
}

static bool is_time_to_settle(view *v) {
    uint64_t quiet = 0;
    uint64_t settled = 0;
    for (const page *p = v->pages.items; p != v->pages.items + v->pages.count; p++) {
        if (p->quiet) quiet += p->count;
        if (p->settled) settled += p->end_shape - p->first_shape;
        else if (p->quiet) v->waste += p->count;
    }
    if (settled * 2 < v->settled.shapes.count) return true; // It is mostly struck out.
    return v->waste > PATIENCE * quiet && !v->layers.overflowed;
}

// With `quiet_pages` false, it settles none.
static void settle(const front *self, view *v, bool walls_only, bool quiet_pages) {
    empty_space(&v->settled);
    v->layers = (layer_names){.count = 0};
    for (page *p = v->pages.items; p != v->pages.items + v->pages.count; p++) {
        p->settled = p->quiet && quiet_pages;
        p->first_shape = v->settled.shapes.count;
        if (p->settled) read_page(&v->settled, &v->layers, p, walls_only);
        p->end_shape = v->settled.shapes.count;
    }
    hand_to_backend(self, &v->settled);
    if (v->stirred.items) memset(v->stirred.items, 0, v->stirred.capacity);
    v->waste = 0;
    v->paired = v->any_stirred = false;
}

static void read_restless(const front *self, view *v, bool walls_only) {
    empty_space(&v->restless);
    for (const page *p = v->pages.items; p != v->pages.items + v->pages.count; p++) {
        if (!p->settled) read_page(&v->restless, &v->layers, p, walls_only);
    }
    hand_to_backend(self, &v->restless);
}

static void look(front *self, view *v, tn_scene scene, bool walls_only) {
    TN_RESERVE(&self->spare_pages, 1);
    self->spare_pages.count = 0;
    list_pages(self, scene, walls_only, true, false);
    list_pages(self, scene, walls_only, false, true);
    list_pages(self, scene, walls_only, true, true);
    const bool changed = follow_pages(v, &self->spare_pages);

    const bool forgotten = v->backend_epoch != self->backend->epoch;
    v->backend_epoch = self->backend->epoch;
    const bool settling = is_time_to_settle(v) || forgotten;
    if (settling) settle(self, v, walls_only, true);
    if (settling || changed) read_restless(self, v, walls_only);

    // Which layers go without must not depend on names that are no longer used, or on what was read first.
    if ((settling || changed) && v->layers.overflowed) {
        settle(self, v, walls_only, false);
        read_restless(self, v, walls_only);
    }
}

view *current_view(front *self, tn_scene scene, bool walls_only) {
    const uint32_t index = 2 * scene.index + walls_only;
    if (index >= self->views.count) self->views.count = index + 1;
    view *v = &TN_RESERVE(&self->views, self->views.count)[index];
    if (is_current(self, v->era)) return v;
    v->era = self->era;
    v->settled.handle.index = FIRST_VIEW_SPACE + 2 * index;
    v->restless.handle.index = FIRST_VIEW_SPACE + 2 * index + 1;
    look(self, v, scene, walls_only);
    return v;
}

void view_free(view *v) {
    space_free(&v->settled);
    space_free(&v->restless);
    free(v->pages.items);
    free(v->still.items);
    free(v->stirred.items);
}
