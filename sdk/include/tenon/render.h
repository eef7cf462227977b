// The render service: hand it sprites, boxes and labels from a TN_PHASE_DRAW system, in any order. It
// culls and sorts them, and gives them to whichever backend is in use.
//
//     const tn_label score = {tn_screen_pose((tn_vec2){16, 16}, 0), "Score: 12", .color = TN_WHITE};
//     tn_render_labels(render, &score, 1);
//
// There are two spaces. The world is seen through the view. The screen lies over it, and its unit is a
// pixel of the window that the manifest asks for, so what is drawn there grows with the window.
#pragma once

#include <tenon/image.h>
#include <tenon/module.h>
#include <tenon/transform.h>

#define TN_RENDER_ID "tn.render/1"

#define TN_WHITE ((tn_color){255, 255, 255, 255})

typedef struct tn_view {
    tn_vec2 center;      // The point of the world in the middle of the frame.
    double zoom;         // Pixels in a unit of the world.
    tn_vec2 size;        // Of the frame, in pixels.
    double screen_zoom;  // Pixels in a unit of the screen.
    tn_vec2 screen_size; // Of the frame, in units of the screen.
} tn_view;

// `pixel` counts from the top left of the window, as a pointer does.
static inline tn_vec2 tn_view_to_world(const tn_view *view, tn_vec2 pixel) {
    const tn_vec2 from_center = tn_vec2_sub(pixel, tn_vec2_scale(view->size, 0.5));
    return tn_vec2_add(view->center, tn_vec2_scale(from_center, 1 / view->zoom));
}

static inline tn_vec2 tn_view_to_screen(const tn_view *view, tn_vec2 pixel) {
    return tn_vec2_scale(pixel, 1 / view->screen_zoom);
}

enum {
    TN_ON_SCREEN = 1 << 0, // In units of the screen, from its top left, and in front of all the world.
    TN_SORT_BY_Y = 1 << 1, // Within its layer, in front of what stands higher up and of what is not sorted.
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
    uint32_t flags;
    tn_clip clip; // Nothing of it is drawn outside.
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
    tn_name image; // An asset's id, or a picture's. If there is neither, nothing is drawn.
    tn_part part;  // All zero is the whole image. One that runs past the image is not drawn.
    tn_color tint; // Multiplies the image, so TN_WHITE leaves it as it is.
    uint32_t reserved;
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

    // The view that is being drawn, or between frames the last one that was.
    tn_view (*view)(void *self);

    // For a system of TN_ORDER_CAMERA. Each frame starts with a zoom of 1 and (0, 0) at the top left. The
    // view moves by whole pixels, and whatever stands exactly at `followed` keeps in step with it.
    void (*aim)(void *self, tn_vec2 center, double zoom, tn_vec2 followed);

    // For TN_PHASE_DRAW; at any other time they do nothing.
    void (*sprites)(void *self, const tn_sprite *sprites, uint32_t count);
    void (*boxes)(void *self, const tn_rounded_box *boxes, uint32_t count);
    void (*labels)(void *self, const tn_label *labels, uint32_t count);

    // The room that a label takes, before its pose's scale and rotation. For presentation only.
    tn_vec2 (*measure)(void *self, const tn_label *label);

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
