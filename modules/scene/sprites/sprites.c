// The "sprite" component: an image, or a frame of a sheet, at the entity's position.
#include "sprites.h"

enum { HANDFUL = 64 }; // Sprites in one call to the render service: few enough to stay in the nearest cache.

// Goes into the offset, not the position, which sorting reads; so the rotation and the scale are undone.
static __attribute__((noinline)) void lift_pose(tn_pose *pose, double lift) {
    const tn_vec2 up = tn_vec2_rotate((tn_vec2){0, -lift}, -pose->at.rotation);
    pose->offset.x += up.x / pose->at.scale.x;
    pose->offset.y += up.y / pose->at.scale.y;
}

static inline void place_sprite(const tn_poser *poser, uint32_t i, const sprite *row, tn_sprite *shown) {
    tn_pose_row(poser, i, &row->look, row->pivot, &shown->pose);
    shown->pose.flags |= tn_sampling_flag(poser, row->sampling);
    shown->image = row->image;
    shown->part = (tn_part){0};
    shown->tint = tn_fade_row(poser, i, row->tint);
    shown->flash = tn_flash_row(poser, i);
    if (__builtin_expect(row->flip_x, false)) shown->pose.at.scale.x *= -1;
    if (__builtin_expect(row->flip_y, false)) shown->pose.at.scale.y *= -1;
    if (__builtin_expect(row->lift != 0, false)) lift_pose(&shown->pose, row->lift);
}

// Columns that a batch may lack.
typedef struct extras {
    const animation *animations;
    const picture *pictures;
} extras;

static inline void draw_rows(sprites *s, const tn_poser *poser, const sprite *rows, extras with) {
    reel r = {0};
    tn_sprite handful[HANDFUL];
    tn_sprite *shown = handful;
    for (uint32_t i = 0; i < poser->count; i++) {
        tn_read_ahead(&rows[i]);
        tn_read_ahead(&rows[i].tint); // A row is longer than a cache line.
        tn_read_ahead(&poser->entities[i]);
        tn_read_ahead(&poser->before[i]);
        tn_read_ahead(&poser->now[i]);
        if (!rows[i].look.visible) continue;
        place_sprite(poser, i, &rows[i], shown);
        if (with.pictures) shown->image = with.pictures[i].name;
        if (with.animations) {
            load_reel(s, &with.animations[i], &r);
            if (!cut_frame(s, &with.animations[i], &r, shown)) continue;
        }
        if (++shown < handful + HANDFUL) continue;
        tn_render_sprites(s->render, handful, HANDFUL);
        shown = handful;
    }
    if (shown > handful) tn_render_sprites(s->render, handful, (uint32_t)(shown - handful));
}

// Most sprites have no other component that matters here. Told so, the compiler makes them a loop of their
// own.
static __attribute__((flatten, noinline)) void draw_bare_rows(sprites *s, const tn_poser *poser,
                                                              const sprite *rows) {
    const tn_poser bare = {.view.nearest = poser->view.nearest,
                           .blend = poser->blend,
                           .count = poser->count,
                           .entities = poser->entities,
                           .before = poser->before,
                           .now = poser->now};
    draw_rows(s, &bare, rows, (extras){0});
}

static void draw_sprites(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    sprites *s = self;
    const tn_poser poser = tn_poser_for(s->host, s->render, batch);
    const extras with = {tn_column(s->host, batch, s->animation), tn_column(s->host, batch, s->picture)};
    if (with.animations || with.pictures || poser.screens || poser.clips || poser.flashes || poser.fades) {
        draw_rows(s, &poser, batch->columns[1], with);
    } else {
        draw_bare_rows(s, &poser, batch->columns[1]);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    sprites *s = self;
    s->host = host;
    s->animation = tn_component_named(host, "animation");
    s->picture = tn_component_named(host, "picture");
    return true;
}

static const tn_field sprite_fields[] = {
    {TN_FIELD(sprite, image, TN_REF), .kind = "image", .doc = "One of its pixels is one unit."},
    {TN_FIELD(sprite, tint, TN_COLOR), .doc = "Multiplies the image."},
    {TN_FIELD(sprite, sampling, TN_ENUM), .choices = tn_sampling_names,
     .doc = "Whether pixels are mixed when it is scaled or turned."},
    {TN_FIELD(sprite, pivot, TN_VEC2), .doc = "The point at the position, from [0, 0] to [1, 1]."},
    {TN_FIELD(sprite, lift, TN_FLOAT), .doc = "Units straight up, however it is turned. Sorting ignores it."},
    {TN_FIELD(sprite, flip_x, TN_BOOL), .doc = "Mirrors it from left to right, about the position."},
    {TN_FIELD(sprite, flip_y, TN_BOOL), .doc = "Mirrors it from top to bottom, about the position."},
    TN_LOOK_FIELDS,
    {0},
};

static const tn_field picture_fields[] = {
    {TN_FIELD(picture, name, TN_NAME), .flags = TN_REQUIRED, .doc = "As a camera or a module has it."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "sprite",
        .doc = "Draws an image.",
        TN_STRUCT(sprite, sprite_fields),
        .defaults =
            &(const sprite){.look = {.visible = true}, .pivot = {0.5, 0.5}, .tint = {255, 255, 255, 255}},
        .implies = (const char *const[]){"transform", NULL},
    },
    {
        .name = "animation",
        .doc = "Plays a sheet's clips in the entity's sprite.",
        TN_STRUCT(animation, animation_fields),
        .defaults = &(const animation){.speed = 1},
        .implies = (const char *const[]){"sprite", "transform", NULL},
    },
    {
        .name = "picture",
        .doc = "Shows a picture that is made as the game runs in the entity's sprite.",
        TN_STRUCT(picture, picture_fields),
        .implies = (const char *const[]){"sprite", "transform", NULL},
    },
    {0},
};

static const tn_system systems[] = {
    // Late in the tick, after the scripts that choose clips.
    {"animate", TN_PHASE_REACT, .order = 1000, .components = {"animation"}, .each = advance_animations},
    {"draw_sprites", TN_PHASE_DRAW, .components = {"transform", "sprite"}, .each = draw_sprites},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "sprites",
    .doc = "Draws images, and animates them from sheets.",
    .self_size = sizeof(sprites),
    .needs = (const tn_need[]){TN_NEED_RENDER(sprites, render), {0}},
    .components = components,
    .events = animation_events,
    .systems = systems,
    .listeners = (const tn_listener[]){{"reloaded", check_sheets}, {0}},
    .functions = animation_functions,
    .file_types = sheet_types,
    .create = create,
};
