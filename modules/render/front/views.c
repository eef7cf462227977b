// A frame's views: where each lies, and how it is aimed.
#include "front.h"

static void set_world(stage *s, tn_rect area, double magnification) {
    space_reset(&s->world, area, 1);
    s->view.resolution = (tn_vec2){area.width, area.height};
    s->view.center = s->world.half;
    s->view.zoom = s->magnification = magnification;
}

static void open_stage(stage *s, tn_view view, tn_rect area, tn_scene scene) {
    s->view = view;
    s->view.corner = (tn_vec2){area.x, area.y};
    s->view.size = (tn_vec2){area.width, area.height};
    s->view.screen_size = tn_vec2_scale(s->view.size, 1 / view.screen_zoom);
    s->lens = (tn_lens){0};
    s->scene = scene;
    s->coarse = NULL;
    set_world(s, area, 1);
    space_reset(&s->screen, area, view.screen_zoom);
}

void views_begin(front *f, tn_vec2 size, tn_scene scene) {
    const tn_vec2 intended = f->host->game->window_size;
    const tn_view view = {.screen_zoom = fmin(size.x / intended.x, size.y / intended.y),
                          .player = TN_EVERY_PLAYER};
    f->stage = f->stages;
    f->stage_count = 1;
    f->picture_pixels = f->clips.count = f->triangles.count = 0;
    open_stage(f->stage, view, (tn_rect){0, 0, (int32_t)size.x, (int32_t)size.y}, scene);
}

static const tn_view *find_view(const front *f, uint32_t player) {
    const tn_view *shared = &f->stages[0].view;
    for (const stage *s = f->stages + 1; s != f->stages + f->stage_count; s++) {
        if (s->view.picture) continue;
        if (s->view.player == (int32_t)player) return &s->view;
        if (s->view.player == 0) shared = &s->view;
    }
    return shared;
}

tn_view view_of_player(void *self, uint32_t player) { return *find_view(self, player); }

tn_view current_view(void *self) {
    const front *f = self;
    tn_view view = f->stage->view;
    if (f->drawing) return view;
    view.center = find_view(f, 0)->center;
    view.zoom = find_view(f, 0)->zoom;
    return view;
}

static bool claim_picture(front *f, tn_name id, uint32_t width, uint32_t height, tn_error *error) {
    if (!tn_check_image_size(width, height, error)) return false;
    if (width * height > TN_MAX_VIEW_PIXELS - f->picture_pixels) {
        return tn_fail(error, TN_ERROR_LIMIT,
                       "with %ux%u more, the views' pictures would have over %d pixels in all", width, height,
                       TN_MAX_VIEW_PIXELS);
    }
    if (!images_claim(&f->images, id, width, height, error)) return false;
    f->picture_pixels += width * height;
    return true;
}

static bool lies_within(tn_rect inner, tn_rect outer) {
    return inner.x >= 0 && inner.y >= 0 && inner.width > 0 && inner.height > 0 &&
           inner.width <= outer.width - inner.x && inner.height <= outer.height - inner.y;
}

bool add_view(void *self, const tn_view_desc *desc, tn_error *error) {
    front *f = self;
    tn_view *window = &f->stages[0].view;
    tn_rect area = desc->area;
    if (!f->drawing || f->stage != f->stages) {
        return tn_fail(error, TN_ERROR_STATE, "views are added while the whole window is being drawn");
    }
    if (f->stage_count > TN_MAX_VIEWS)
        return tn_fail(error, TN_ERROR_LIMIT, "a frame has at most %d views", TN_MAX_VIEWS);
    if (desc->picture) {
        area.x = area.y = 0;
        if (!claim_picture(f, desc->picture, (uint32_t)area.width, (uint32_t)area.height, error))
            return false;
    } else if (!lies_within(area, f->stage->screen.area)) {
        return tn_fail(error, TN_ERROR_DATA,
                       "a view must be at least a pixel wide and high, and lie within the window");
    }
    window->menus_only |= !desc->picture;
    const tn_view view = {
        .screen_zoom = window->screen_zoom,
        .picture = desc->picture,
        .eye = desc->eye,
        .player = desc->picture ? TN_EVERY_PLAYER : desc->player,
        .added = true,
    };
    open_stage(&f->stages[f->stage_count++], view, area, desc->scene);
    return true;
}

bool set_lens(void *self, const tn_lens *lens, tn_error *error) {
    front *f = self;
    stage *s = f->stage;
    if (!f->drawing) return tn_fail(error, TN_ERROR_STATE, "no view is being drawn");
    s->lens = *lens;
    s->view.nearest = lens->nearest;
    if (!lens->width || !lens->height || s->view.picture || s->view.menus_only) return true;

    char id[32];
    snprintf(id, sizeof id, "render:view-%td", s - f->stages);
    if (!claim_picture(f, tn_intern(f->host, id), lens->width, lens->height, error)) return false;
    s->coarse = tn_intern(f->host, id);
    const double fit = fmin(s->view.size.x / lens->width, s->view.size.y / lens->height);
    set_world(s, (tn_rect){0, 0, (int32_t)lens->width, (int32_t)lens->height}, fit < 1 ? fit : floor(fit));
    return true;
}

void aim(void *self, tn_vec2 center, double zoom, tn_vec2 followed) {
    const front *f = self;
    stage *s = f->stage;
    if (!f->drawing || zoom <= 0 || !isfinite((center.x + center.y) * zoom)) return;
    space_aim(&s->world, center, zoom, followed);
    s->view.zoom = zoom * s->magnification;
    s->view.center = tn_vec2_scale(tn_vec2_add(s->world.origin, s->world.middle), 1 / zoom);
}
