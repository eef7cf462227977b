// Lays out and draws the box. Every length is in ems, so a page that is too tall for the screen is made to
// fit by a smaller em.
#include "box.h"

enum { MAX_ROWS = 6 }; // Further choices scroll.

static const double smallest_em = 7;
static const double widest = 42;
static const double margin = 0.4;  // Around the panel.
static const double padding = 1.2; // Inside it.
static const double row_padding = 0.28;
static const double row_indent = 1.5;
static const double plate_height = 1.6; // Of the speaker's name, which straddles the panel's top.

static const tn_color shadow_color = {0, 0, 0, 70};
static const tn_color panel_color = {33, 25, 48, 255};
static const tn_color edge_color = {156, 108, 72, 255};
static const tn_color accent_color = {244, 190, 92, 255};
static const tn_color glow_color = {244, 190, 92, 40};
static const tn_color ink_color = {36, 27, 14, 255};
static const tn_color text_color = {252, 244, 228, 255};
static const tn_color choice_color = {186, 174, 200, 255};

typedef struct layout {
    tn_render render;
    const tn_dialog_page *page;
    double em;
    tn_vec2 corner, size; // Of the panel, in units of the screen, like the rest.
    double text_height;   // With the gap below it.
    uint32_t first_row, row_count;
    double row_heights[MAX_ROWS];
} layout;

static tn_label label_of(const layout *l, const char *text, double indent, tn_color color) {
    return (tn_label){.pose = tn_screen_pose((tn_vec2){0, 0}, TN_LAYER_MENU + 1),
                      .text = text,
                      .size = l->em,
                      .wrap = l->size.x - (2 * padding + indent) * l->em,
                      .color = color,
                      .markup = true};
}

static double height_of(const layout *l, const char *text, double indent) {
    const tn_label label = label_of(l, text, indent, text_color);
    return tn_render_measure(l->render, &label).y;
}

static void measure(layout *l, tn_vec2 screen) {
    const tn_dialog_page *page = l->page;
    l->size.x = fmin(widest * l->em, screen.x - 2 * margin * l->em);
    l->text_height = page->text ? height_of(l, page->text, 0) : 0;
    if (!l->row_count) l->text_height = fmax(l->text_height, 2.4 * l->em); // Short lines keep one size.
    else if (page->text) l->text_height += 0.7 * l->em;

    l->size.y = 2 * padding * l->em + l->text_height;
    for (uint32_t i = 0; i < l->row_count; i++) {
        l->row_heights[i] =
            height_of(l, page->choices[l->first_row + i], row_indent) + 2 * row_padding * l->em;
        l->size.y += l->row_heights[i];
    }
    l->corner = (tn_vec2){round((screen.x - l->size.x) / 2), round(screen.y - margin * l->em - l->size.y)};
}

static layout lay_out(tn_render render, const tn_dialog_page *page, uint32_t cursor) {
    layout l = {render, page, .row_count = page->choice_count < MAX_ROWS ? page->choice_count : MAX_ROWS};
    if (cursor > MAX_ROWS / 2) l.first_row = cursor - MAX_ROWS / 2;
    if (l.first_row + l.row_count > page->choice_count) l.first_row = page->choice_count - l.row_count;

    const tn_vec2 screen = tn_render_view(render).screen_size;
    l.em = fmax(smallest_em, fmin(screen.y / 32, screen.x / 24) + 0.5);
    l.em = fmax(l.em, fmin(12, screen.y / 18)); // A game of few pixels needs larger letters.
    for (measure(&l, screen); l.corner.y < plate_height * l.em && l.em > smallest_em; measure(&l, screen)) {
        l.em = fmax(smallest_em, l.em * 0.85);
    }
    return l;
}

// `at` is from the panel's top left.
static tn_rounded_box box_of(const layout *l, tn_vec2 at, tn_vec2 size, double corner, tn_color color) {
    const tn_pose pose = tn_screen_pose(tn_vec2_add(l->corner, at), TN_LAYER_MENU);
    return (tn_rounded_box){.pose = pose, .size = size, .corner = corner * l->em, .color = color};
}

static void fill(const layout *l, tn_vec2 at, tn_vec2 size, double corner, tn_color color) {
    const tn_rounded_box box = box_of(l, at, size, corner, color);
    tn_render_boxes(l->render, &box, 1);
}

static void write_at(const layout *l, tn_vec2 at, tn_label label) {
    label.pose.at.position = tn_vec2_add(l->corner, at);
    tn_render_labels(l->render, &label, 1);
}

// Points right at 0 degrees.
static void draw_chevron(const layout *l, tn_vec2 tip, double degrees, tn_color color) {
    const tn_vec2 size = {0.52 * l->em, 0.15 * l->em};
    for (int side = -1; side <= 1; side += 2) {
        tn_rounded_box arm = box_of(l, tip, size, 1, color);
        arm.pose.pivot = (tn_vec2){1 - size.y / size.x / 2, 0.5};
        arm.pose.at.rotation = degrees + 45 * side;
        tn_render_boxes(l->render, &arm, 1);
    }
}

static void draw_panel(const layout *l) {
    const double spread = 0.2 * l->em;
    fill(l, (tn_vec2){-spread, 0}, tn_vec2_add(l->size, (tn_vec2){2 * spread, 2 * spread}), 0.8,
         shadow_color);
    fill(l, (tn_vec2){0, 0}, l->size, 0.6, panel_color);
    tn_rounded_box edge = box_of(l, (tn_vec2){0, 0}, l->size, 0.6, edge_color);
    edge.stroke = 0.09 * l->em;
    tn_render_boxes(l->render, &edge, 1);
}

static void draw_speaker(const layout *l) {
    tn_label name = label_of(l, l->page->speaker, row_indent, ink_color);
    name.size *= 0.88;
    name.bold = true;
    const tn_vec2 inset = {0.7 * l->em, 0.25 * l->em};
    const tn_vec2 size = tn_vec2_add(tn_render_measure(l->render, &name), tn_vec2_scale(inset, 2));
    const tn_vec2 at = {padding * l->em, plate_height / 2 * l->em - size.y};
    fill(l, at, size, 0.4, accent_color);
    write_at(l, tn_vec2_add(at, inset), name);
}

static void draw_choices(const layout *l, uint32_t cursor) {
    const double left = padding * l->em;
    double top = left + l->text_height;
    const double right = l->size.x - left / 2;
    if (l->first_row) draw_chevron(l, (tn_vec2){right, top + 0.5 * l->em}, -90, choice_color);
    for (uint32_t i = 0; i < l->row_count; i++) {
        const bool marked = l->first_row + i == cursor;
        if (marked) {
            fill(l, (tn_vec2){left, top}, (tn_vec2){l->size.x - 2 * left, l->row_heights[i]}, 0.35,
                 glow_color);
            draw_chevron(l, (tn_vec2){left + 0.9 * l->em, top + l->row_heights[i] / 2}, 0, accent_color);
        }
        const char *text = l->page->choices[l->first_row + i];
        write_at(l, (tn_vec2){left + row_indent * l->em, top + row_padding * l->em},
                 label_of(l, text, row_indent, marked ? accent_color : choice_color));
        top += l->row_heights[i];
    }
    if (l->first_row + l->row_count < l->page->choice_count) {
        draw_chevron(l, (tn_vec2){right, top - 0.5 * l->em}, 90, choice_color);
    }
}

// A bobbing arrow while there is more to come, and a stop on the last page.
static void draw_prompt(const layout *l, double seconds) {
    const tn_vec2 at = {l->size.x - padding * l->em, l->size.y - 0.65 * l->em};
    const double side = 0.45 * l->em;
    if (l->page->last)
        fill(l, (tn_vec2){at.x - side / 2, at.y - side}, (tn_vec2){side, side}, 0.1, accent_color);
    else draw_chevron(l, (tn_vec2){at.x, at.y + 0.1 * l->em * sin(seconds * 6)}, 90, accent_color);
}

void draw_box(tn_render render, const tn_dialog_page *page, uint32_t cursor, double seconds) {
    const layout l = lay_out(render, page, cursor);
    draw_panel(&l);
    if (page->speaker) draw_speaker(&l);
    if (page->text)
        write_at(&l, (tn_vec2){padding * l.em, padding * l.em}, label_of(&l, page->text, 0, text_color));
    if (page->choice_count) draw_choices(&l, cursor);
    else draw_prompt(&l, seconds);
}
