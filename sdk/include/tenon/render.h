// The render service: hand it sprites, shapes and labels from a TN_PHASE_DRAW system, in any order. It
// culls and sorts them, and gives them to whichever backend is in use.
//
//     const tn_label score = {tn_screen_pose((tn_vec2){16, 16}, 0), "Score: 12", .color = TN_WHITE};
//     tn_render_labels(render, &score, 1);
//
// There are two spaces. The world is seen through the view. The screen lies over it, and its unit is a
// pixel of the window that the manifest asks for, so what is drawn there grows with the window.
//
// The systems run for the whole window first, and then again for each view that was added: a player's part
// of a split screen, or a picture. Once players have views, only the menus of the first run are kept.
#pragma once

#include <tenon/image.h>
#include <tenon/module.h>
#include <tenon/transform.h>

#define TN_RENDER_ID "tn.render/1"

#define TN_WHITE ((tn_color){255, 255, 255, 255})

enum {
    TN_EVERY_PLAYER = -1,
    TN_MAX_VIEWS = 32,                // That are added to a frame.
    TN_MAX_VIEW_PIXELS = 4096 * 4096, // In all of a frame's pictures and fixed resolutions together.
    TN_MAX_PATH_POINTS = 512,
    TN_MAX_TRIANGLES = 1 << 19, // In sight in one frame, those that paths are made of included.
};

typedef struct tn_view {
    tn_vec2 center;      // The point of the world in the middle of the view.
    double zoom;         // Pixels in a unit of the world.
    tn_vec2 size;        // In pixels.
    double screen_zoom;  // Pixels in a unit of the screen.
    tn_vec2 screen_size; // In units of the screen.
    tn_vec2 corner;      // Its top left in the window, in pixels.
    tn_vec2 resolution;  // The pixels that the world is drawn at: `size`, unless its lens has others.
    tn_name picture;     // The one that is being drawn, which shows the world alone. NULL in the window.
    tn_entity eye;       // As given to `add_view`.
    int32_t player;      // TN_EVERY_PLAYER, unless it is one player's part of the window.
    bool added;          // False for the whole window.
    bool menus_only;     // Views were added that hide all else.
    bool nearest;        // As its lens has it.
    uint8_t reserved;
} tn_view;

// `pixel` counts from the top left of the window, as a pointer does.
static inline tn_vec2 tn_view_to_world(const tn_view *view, tn_vec2 pixel) {
    const tn_vec2 middle = tn_vec2_add(view->corner, tn_vec2_scale(view->size, 0.5));
    return tn_vec2_add(view->center, tn_vec2_scale(tn_vec2_sub(pixel, middle), 1 / view->zoom));
}

static inline tn_vec2 tn_view_to_screen(const tn_view *view, tn_vec2 pixel) {
    return tn_vec2_scale(tn_vec2_sub(pixel, view->corner), 1 / view->screen_zoom);
}

typedef struct tn_view_desc {
    tn_scene scene;
    int32_t player;  // Whose part of the window it is.
    tn_rect area;    // Of the window. Of a picture, only the size counts.
    tn_name picture; // Draws into this image, which sprites can show in this frame, and not in the window.
    tn_entity eye;   // For whoever aims the view.
} tn_view_desc;

// How a view shows the world.
typedef struct tn_lens {
    // Draws it at this many pixels, magnified by the largest whole number that fits, between black bars.
    // Zero, and any size in a picture, is the view's own.
    uint32_t width, height;
    int32_t lowest_layer, highest_layer; // Unless `some_layers` is set, all are shown.
    tn_color background;                 // With no alpha, the scene's.
    bool some_layers;
    bool transparent; // A picture has no background.
    bool nearest;     // A wish, for the systems that draw: it is pixel art.
    uint8_t reserved;
} tn_lens;

enum {
    TN_ON_SCREEN = 1 << 0, // In units of the screen, from its top left, and in front of all the world.
    TN_SORT_BY_Y = 1 << 1, // Within its layer, in front of what stands higher up and of what is not sorted.
    TN_NEAREST = 1 << 2,   // An image's pixels stay hard squares when it is scaled or turned.
};

enum {
    TN_LAYER_MENU = 1000000, // On the screen: from here up is for dialog boxes and menus, over any HUD.
    TN_ORDER_CAMERA = -1000, // The `order` of a system that aims the view.
};

// A rectangle that drawing can be confined to. Zero is none. It lasts while the view is being drawn.
typedef struct tn_clip {
    uint32_t index;
} tn_clip;

// Where a thing is drawn, and what it covers.
typedef struct tn_pose {
    tn_transform at; // A scale of zero draws nothing.
    tn_vec2 pivot;   // The point of the thing that lies there: (0, 0) its top left, (1, 1) its bottom right.
    tn_vec2 offset;  // Moves it from there, before the scale and the rotation.
    int32_t layer;   // Higher is in front.
    uint32_t tie;    // Within a layer and a y, higher is in front; after that, whatever was drawn later.
    uint16_t flags;
    uint16_t blend; // A tn_blend.
    tn_clip clip;   // Nothing of it is drawn outside.
} tn_pose;

// Puts a thing's top left at a point of the screen.
static inline tn_pose tn_screen_pose(tn_vec2 top_left, int32_t layer) {
    return (tn_pose){.at = {.position = top_left, .scale = {1, 1}}, .layer = layer, .flags = TN_ON_SCREEN};
}

// In an image's pixels.
typedef struct tn_part {
    uint16_t x, y, width, height;
} tn_part;

// One pixel of the image is one unit. Unturned and at its own size, it lands on whole pixels.
typedef struct tn_sprite {
    tn_pose pose;
    tn_name image;  // An asset's id, or a picture's. If there is neither, nothing is drawn.
    tn_part part;   // All zero is the whole image. One that runs past the image is not drawn.
    tn_color tint;  // Multiplies the image, so TN_WHITE leaves it as it is.
    tn_color flash; // Takes the place of the image's colours, as far as its alpha says.
} tn_sprite;

// A box with smooth edges and round corners, which also makes discs, rings and lines.
typedef struct tn_rounded_box {
    tn_pose pose;
    tn_vec2 size;
    double corner; // A radius. Half of the shorter side, or more, makes that end round.
    double stroke; // The width of an outline inside the edge. Zero fills the box.
    tn_color color;
    uint32_t reserved;
} tn_rounded_box;

// A polygon or a line through points, with smooth edges.
typedef struct tn_path {
    tn_pose pose;          // Its pivot is not used.
    const tn_vec2 *points; // Those past TN_MAX_PATH_POINTS are left out.
    uint32_t count;
    tn_color color;
    double stroke; // The width of a line along the points. Zero fills them; they should not cross over.
    bool open;     // The line does not go back to the first point.
    uint8_t reserved[7];
} tn_path;

// Triangles with hard edges, which meet without a seam. Colours and the image are mixed across each.
typedef struct tn_mesh {
    tn_pose pose;             // Its pivot is not used.
    const tn_vertex *corners; // Three for each.
    uint32_t count;
    tn_color tint;
    tn_name image; // As in a sprite, but with NULL they are plain colour.
} tn_mesh;

// Text, in which "\n" starts a line. The pivot's x also aligns the lines: 0 left, 0.5 centre, 1 right.
typedef struct tn_label {
    tn_pose pose;
    const char *text;
    tn_name font; // An asset's id. NULL is the system's sans-serif face.
    double size;  // Of an em. Zero is 16.
    double wrap;  // The longest that a line may be. Zero is no limit.
    tn_color color;
    tn_color outline, shadow; // Each is left out while its alpha is zero.
    uint32_t hidden;          // For typing out: the last bytes of the plain text keep their room, unseen.
    bool bold, italic;
    bool markup; // The text has the tags of markup.h. Links are underlined.
    uint8_t reserved;
    uint32_t lit_link; // The number of a link to draw in `lit_color`, such as the one under the pointer.
    tn_color lit_color;
    tn_color link_color; // Of the other links, unless a tag colours them. With no alpha it is `color`.
    uint32_t reserved_too;
} tn_label;

typedef struct tn_render_api {
    uint32_t size, reserved;

    // The view that is being drawn. Between frames it is the whole window, aimed as player 0 last saw it.
    tn_view (*view)(void *self);

    // For a system of TN_ORDER_CAMERA. `zoom` counts the pixels of the view's resolution. Each view starts
    // with a zoom of 1 and (0, 0) at the top left. It moves by whole pixels, and whatever stands exactly at
    // `followed` keeps in step with it.
    void (*aim)(void *self, tn_vec2 center, double zoom, tn_vec2 followed);

    // For TN_PHASE_DRAW; at any other time they do nothing.
    void (*sprites)(void *self, const tn_sprite *sprites, uint32_t count);
    void (*boxes)(void *self, const tn_rounded_box *boxes, uint32_t count);
    void (*labels)(void *self, const tn_label *labels, uint32_t count);

    // The room that a label takes, before its pose's scale and rotation. For presentation only.
    tn_vec2 (*measure)(void *self, const tn_label *label);

    // In pixels, of an image or of one that `set_picture` made. Zero if there is none.
    tn_vec2 (*image_size)(void *self, tn_name id);

    // The number of the link that shows at a point of the label's space, or zero. For presentation only.
    uint32_t (*link_at)(void *self, const tn_label *label, tn_vec2 point);

    // Draws player 0's scene now, off screen. Between ticks only, like `read_frame`.
    void (*draw_frame)(void *self);

    // The last frame that was drawn. Valid until the next call to this service.
    tn_bitmap (*read_frame)(void *self);

    // The upright rectangle around a box of this pose and size, less what the pose's own clip leaves out.
    // For TN_PHASE_DRAW.
    //
    //     const tn_pose list = tn_screen_pose(top_left, 0);
    //     row.pose.clip = tn_render_clip(render, &list, size);
    tn_clip (*clip)(void *self, const tn_pose *pose, tn_vec2 size);

    // Copies the pixels, which sprites then show as the image `id`, such as "saves:slot-1". They outlast a
    // swap and a reload. With a NULL bitmap, the picture is forgotten.
    bool (*set_picture)(void *self, tn_name id, const tn_bitmap *bitmap, tn_error *error);

    // Draws the game without its menus and the overlay, and shrinks it to fit this size, keeping its shape.
    // Between ticks only. Valid until the next call of this function.
    tn_bitmap (*thumbnail)(void *self, uint32_t width, uint32_t height);

    // For TN_PHASE_DRAW, like `sprites`.
    void (*paths)(void *self, const tn_path *paths, uint32_t count);
    void (*meshes)(void *self, const tn_mesh *meshes, uint32_t count);

    // For a system of TN_ORDER_CAMERA, while it draws a view that was not itself added. Pictures are drawn in
    // this order, and before the window.
    bool (*add_view)(void *self, const tn_view_desc *desc, tn_error *error);

    // For a system of TN_ORDER_CAMERA, before `aim`. On failure the resolution is the view's own.
    bool (*set_lens)(void *self, const tn_lens *lens, tn_error *error);

    // The view in which a player last saw the world: their own, or else player 0's.
    tn_view (*view_of)(void *self, uint32_t player);
} tn_render_api;

typedef struct tn_render {
    const tn_slot *slot;
} tn_render;

#define TN_NEED_RENDER(state, member) \
    { TN_RENDER_ID, sizeof(tn_render_api), offsetof(state, member) }

static inline const tn_render_api *tn_render_table(tn_render render) {
    return (const tn_render_api *)render.slot->api;
}

static inline tn_view tn_render_view(tn_render render) {
    return tn_render_table(render)->view(render.slot->self);
}

static inline void tn_render_aim(tn_render render, tn_vec2 center, double zoom, tn_vec2 followed) {
    tn_render_table(render)->aim(render.slot->self, center, zoom, followed);
}

static inline void tn_render_sprites(tn_render render, const tn_sprite *sprites, uint32_t count) {
    tn_render_table(render)->sprites(render.slot->self, sprites, count);
}

static inline void tn_render_boxes(tn_render render, const tn_rounded_box *boxes, uint32_t count) {
    tn_render_table(render)->boxes(render.slot->self, boxes, count);
}

static inline void tn_render_labels(tn_render render, const tn_label *labels, uint32_t count) {
    tn_render_table(render)->labels(render.slot->self, labels, count);
}

static inline tn_vec2 tn_render_measure(tn_render render, const tn_label *label) {
    return tn_render_table(render)->measure(render.slot->self, label);
}

static inline tn_vec2 tn_render_image_size(tn_render render, tn_name id) {
    return tn_render_table(render)->image_size(render.slot->self, id);
}

static inline uint32_t tn_render_link_at(tn_render render, const tn_label *label, tn_vec2 point) {
    return tn_render_table(render)->link_at(render.slot->self, label, point);
}

static inline void tn_render_draw_frame(tn_render render) {
    tn_render_table(render)->draw_frame(render.slot->self);
}

static inline tn_bitmap tn_render_read_frame(tn_render render) {
    return tn_render_table(render)->read_frame(render.slot->self);
}

static inline tn_clip tn_render_clip(tn_render render, const tn_pose *pose, tn_vec2 size) {
    return tn_render_table(render)->clip(render.slot->self, pose, size);
}

static inline bool tn_render_set_picture(tn_render render, tn_name id, const tn_bitmap *bitmap,
                                         tn_error *error) {
    return tn_render_table(render)->set_picture(render.slot->self, id, bitmap, error);
}

static inline tn_bitmap tn_render_thumbnail(tn_render render, uint32_t width, uint32_t height) {
    return tn_render_table(render)->thumbnail(render.slot->self, width, height);
}

static inline void tn_render_paths(tn_render render, const tn_path *paths, uint32_t count) {
    tn_render_table(render)->paths(render.slot->self, paths, count);
}

static inline void tn_render_meshes(tn_render render, const tn_mesh *meshes, uint32_t count) {
    tn_render_table(render)->meshes(render.slot->self, meshes, count);
}

static inline bool tn_render_add_view(tn_render render, const tn_view_desc *desc, tn_error *error) {
    return tn_render_table(render)->add_view(render.slot->self, desc, error);
}

static inline bool tn_render_set_lens(tn_render render, const tn_lens *lens, tn_error *error) {
    return tn_render_table(render)->set_lens(render.slot->self, lens, error);
}

static inline tn_view tn_render_view_of(tn_render render, uint32_t player) {
    return tn_render_table(render)->view_of(render.slot->self, player);
}
