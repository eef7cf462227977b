// Which cameras are used: one for each picture, and one for each player who has their own.
#include "camera.h"

enum { GAP = 2 }; // Between two players' views, in pixels.

typedef struct candidate {
    tn_entity entity;
    const camera *camera;
} candidate;

// Among equals in priority, a player's own comes before a shared one.
static bool beats(candidate a, candidate b) {
    if (a.camera->priority != b.camera->priority) return a.camera->priority > b.camera->priority;
    if (a.camera->player != b.camera->player) return a.camera->player > b.camera->player;
    return a.entity.index < b.entity.index;
}

// Of the scene's cameras that are a player's own, or also of those that are shared.
static tn_entity choose_camera(const director *d, tn_scene scene, int64_t player, bool or_shared) {
    candidate best = {0};
    for (tn_batch batch = {.scene = scene, .components = {d->camera, d->transform}};
         tn_next(d->host, &batch);) {
        const camera *cameras = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            const candidate next = {batch.entities[i], &cameras[i]};
            const bool serves =
                cameras[i].player == player || (or_shared && cameras[i].player == TN_EVERY_PLAYER);
            if (serves && !cameras[i].picture && (!best.camera || beats(next, best))) best = next;
        }
    }
    return best.entity;
}

static void add_view(const director *d, const tn_view_desc *desc) {
    tn_error error;
    if (!tn_render_add_view(d->render, desc, &error)) tn_report(d->host, TN_WARNING, &error);
}

static void add_pictures(const director *d, tn_scene scene, tn_vec2 window_size) {
    for (tn_batch batch = {.scene = scene, .components = {d->camera, d->transform}};
         tn_next(d->host, &batch);) {
        const camera *cameras = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            const camera *c = &cameras[i];
            if (!c->picture) continue;
            const tn_vec2 size = c->resolution.x >= 1 && c->resolution.y >= 1 ? c->resolution : window_size;
            add_view(d, &(tn_view_desc){scene, .area = {0, 0, (int32_t)size.x, (int32_t)size.y}, c->picture,
                                        batch.entities[i]});
        }
    }
}

// A cell of a grid that is about square, in fractions of the window. The last row's cells widen to fill it.
static bounds cell_of(uint32_t index, uint32_t count, tn_vec2 window_size) {
    const uint32_t longer = (uint32_t)ceil(sqrt(count));
    const uint32_t columns = window_size.x >= window_size.y ? longer : (count + longer - 1) / longer;
    const uint32_t rows = (count + columns - 1) / columns;
    const uint32_t row = index / columns;
    const double in_row = row + 1 < rows ? columns : count - row * columns;
    return (bounds){{index % columns / in_row, (double)row / rows}, {1 / in_row, 1.0 / rows}};
}

// An edge that is not the window's makes way for half of the gap.
static int32_t edge_at(double fraction, double length, int32_t inwards) {
    const double pixel = round(fmin(fraction, 1) * length);
    return (int32_t)pixel + (pixel > 0 && pixel < length ? inwards * GAP / 2 : 0);
}

static tn_rect in_pixels(bounds cell, tn_vec2 window_size) {
    const int32_t left = edge_at(cell.position.x, window_size.x, 1);
    const int32_t top = edge_at(cell.position.y, window_size.y, 1);
    return (tn_rect){left, top, edge_at(cell.position.x + cell.size.x, window_size.x, -1) - left,
                     edge_at(cell.position.y + cell.size.y, window_size.y, -1) - top};
}

static uint32_t find_players_views(const director *d, tn_view_desc *views) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        const tn_scene scene = tn_player_scene(d->host, player);
        if (!scene.index) continue;
        const bool has_own = player == 0 || choose_camera(d, scene, player, false).index;
        if (has_own)
            views[count++] =
                (tn_view_desc){scene, (int32_t)player, .eye = choose_camera(d, scene, player, true)};
    }
    return count;
}

tn_entity plan_views(const director *d, const tn_view *window) {
    tn_view_desc views[TN_MAX_PLAYERS];
    const uint32_t count = find_players_views(d, views);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = 0;
        while (views[first].scene.index != views[i].scene.index) first++;
        if (first == i) add_pictures(d, views[i].scene, window->size);
    }
    if (count == 1) return views[0].eye;
    for (uint32_t i = 0; i < count; i++) {
        const camera *c = tn_get(d->host, views[i].eye, d->camera);
        const bool placed = c && c->area.size.x > 0 && c->area.size.y > 0;
        views[i].area = in_pixels(placed ? c->area : cell_of(i, count, window->size), window->size);
        if (views[i].area.width > 0 && views[i].area.height > 0) add_view(d, &views[i]);
    }
    return (tn_entity){0};
}
