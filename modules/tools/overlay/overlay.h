// The overlay's state, and the few strokes that its two parts are drawn with.
#pragma once

#include <tenon/render.h>

enum { MAX_TOASTS = 4, MAX_LINE_BYTES = 400 };

typedef struct toast {
    char text[MAX_LINE_BYTES];
    double age; // In seconds.
} toast;

typedef struct overlay {
    const tn_host *host;
    tn_render render;
    toast toasts[MAX_TOASTS]; // From the oldest.
    uint32_t toast_count;
    double problems_bottom; // Where their card ends on the page, or 0.
} overlay;

// The window in units of the overlay's own, which do not depend on the size that the manifest asks for.
typedef struct page {
    tn_render render;
    tn_vec2 size;
    double scale;   // Units of the screen in one of the page's.
    double opacity; // Of all that is drawn.
} page;

// page.c
page open_page(tn_render render);
void draw_card(const page *p, tn_vec2 corner, tn_vec2 size, double radius);
void draw_box(const page *p, tn_vec2 corner, tn_rounded_box box);
void draw_text(const page *p, tn_vec2 corner, tn_label label);
tn_vec2 measure_text(const page *p, tn_label label);

// Copies text, and ends it with an ellipsis if it does not fit.
void abridge(char line[MAX_LINE_BYTES], const char *text);

// problems.c
void draw_problems(void *self);
