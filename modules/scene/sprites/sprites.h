// What the files of the sprites module share: its components, its sheets and its state.
#pragma once

#include <tenon/look.h>

typedef struct sprite {
    tn_look look;
    tn_name image;
    tn_vec2 pivot;
    double lift;
    tn_color tint;
    uint32_t sampling;
    bool flip_x, flip_y;
} sprite;

typedef struct picture {
    tn_name name;
} picture;

typedef struct clip {
    TN_ARRAY(int64_t) frames;
    double rate;
    bool loop;
} clip;

typedef struct sheet {
    tn_name image;
    tn_vec2 frame_size;
    tn_map clips;
} sheet;

typedef struct animation {
    tn_name sheet, clip;
    tn_name timed_clip; // The one that `time` and `finished` are about, until the next tick sees a change.
    double speed, time;
    int64_t row;
    bool finished;
} animation;

typedef struct sprites {
    const tn_host *host;
    tn_render render;
    tn_component animation, picture;
} sprites;

// sheets.c

// A clip with all that it takes to show it. Neighbours mostly play the same one, so keep it between them.
typedef struct reel {
    tn_name sheet_id, clip_name;
    const tn_asset *asset;
    const sheet *sheet;     // NULL if it has gone.
    const clip *clip;       // NULL if there is none.
    const tn_bitmap *image; // NULL if it has gone.
} reel;

extern const tn_file_type sheet_types[];

// Makes `r` the reel that an animation plays.
void load_reel(sprites *s, const animation *a, reel *r);

// Chooses the image and the part that an animated sprite shows. Returns false if there is none.
bool cut_frame(sprites *s, const animation *a, const reel *r, tn_sprite *shown);

// Reports the frames that lie outside their sheets' images, in place of all earlier problems.
void check_sheets(void *self, const tn_schema *schema, const void *event);

// animation.c

extern const tn_field animation_fields[];
extern const tn_schema animation_events[];
extern const tn_function animation_functions[];

void advance_animations(void *self, const tn_batch *batch, double dt);

// How many frames of its clip have gone by. The margin puts a frame that is due on a tick in that tick,
// however the ticks' lengths were rounded as they were added up.
static inline double frames_shown(const clip *c, double time) { return floor(time * c->rate + 1e-6); }
