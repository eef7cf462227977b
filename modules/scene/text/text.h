// The "text" component, and the state of its module.
#pragma once

#include <tenon/input.h>
#include <tenon/look.h>
#include <tenon/markup.h>

typedef struct text {
    tn_look look;
    char *text;
    tn_name font;
    double size, wrap;
    uint32_t align, valign; // In halves of the width and of the height.
    tn_color color, outline, shadow, hover_color;
    bool bold, italic, markup;
} text;

// A text with links, as the last frame drew it.
typedef struct drawn_text {
    tn_entity entity;
    tn_label label;
    tn_view view;
} drawn_text;

typedef struct text_link {
    tn_entity entity;
    int64_t number; // From 1. Zero is no link.
} text_link;

typedef struct writer {
    const tn_host *host;
    tn_render render;
    tn_input input; // Connected when a link is first drawn.
    tn_component component;
    TN_ARRAY(drawn_text) drawn;
    text_link hovered;
    tn_arena scratch;
} writer;

// links.c

// Lights the link under the pointer, and keeps the label's place for `point_at_links`.
void offer_links(writer *w, tn_entity entity, tn_label *label);
void point_at_links(void *self, tn_scene scene, double dt);

extern const tn_schema link_events[];
extern const tn_function markup_functions[];
