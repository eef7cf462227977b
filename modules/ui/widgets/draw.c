// Draws the sheets. Nodes are laid out in pixels, so each pose undoes the screen's zoom, and edges stay
// crisp.
#include "ui.h"

enum { X, Y };

typedef struct pen {
    const ui *ui;
    const node *node;
    tn_clip clip;
    int32_t layer;
} pen;

static tn_pose pose_at(const pen *p, double x, double y) {
    const double unit = 1 / tn_render_view(p->ui->render).screen_zoom;
    tn_pose pose = tn_screen_pose((tn_vec2){x * unit, y * unit}, p->layer);
    pose.at.scale = (tn_vec2){unit, unit};
    pose.clip = p->clip;
    return pose;
}

static tn_color faded(const node *n, tn_color color) {
    color.a = (uint8_t)(color.a * n->opacity);
    return color;
}

static tn_color color_of(const node *n, tn_name paint) {
    return faded(n, paint_color(n->sheet->wardrobe, paint));
}
static double em_of(const node *n) { return fmax(1, pixels(n, n->style.size)); }

static pen clipped(const pen *p, box b) {
    const tn_pose pose = pose_at(p, b.at[X], b.at[Y]);
    return (pen){p->ui, p->node, tn_render_clip(p->ui->render, &pose, (tn_vec2){b.size[X], b.size[Y]}),
                 p->layer};
}

static box grown(box b, double by) {
    return (box){{b.at[X] - by, b.at[Y] - by}, {b.size[X] + 2 * by, b.size[Y] + 2 * by}};
}

// The middle of a box, `height` high.
static box band(box b, double height) {
    return (box){{b.at[X], b.at[Y] + round((b.size[Y] - height) / 2)}, {b.size[X], round(height)}};
}

static void trace(const pen *p, box b, double corner, double stroke, tn_color color) {
    const tn_rounded_box shape = {
        pose_at(p, b.at[X], b.at[Y]), {b.size[X], b.size[Y]}, corner, stroke, .color = color};
    if (color.a && b.size[X] > 0) tn_render_boxes(p->ui->render, &shape, 1);
}

static void fill(const pen *p, box b, double corner, tn_name paint) {
    trace(p, b, corner, 0, color_of(p->node, paint));
}

tn_vec2 image_size(const ui *u, tn_name id) {
    return id ? tn_render_image_size(u->render, id) : (tn_vec2){0};
}

static void stretch(const pen *p, tn_name image, tn_part part, box b, tn_name tint) {
    if (!part.width || !part.height) return;
    tn_sprite sprite = {pose_at(p, b.at[X], b.at[Y]), image, part,
                        .tint = tint ? color_of(p->node, tint) : faded(p->node, TN_WHITE)};
    sprite.pose.at.scale.x *= b.size[X] / part.width;
    sprite.pose.at.scale.y *= b.size[Y] / part.height;
    tn_render_sprites(p->ui->render, &sprite, 1);
}

// In nine parts, of which the corners keep their shape.
static void draw_skin(const pen *p) {
    const node *n = p->node;
    const tn_vec2 size = image_size(p->ui, n->style.skin);
    const double slice = floor(fmin(n->style.slice, (fmin(size.x, size.y) - 1) / 2));
    const double edge = fmin(pixels(n, slice), floor(fmin(n->box.size[X], n->box.size[Y]) / 2));
    const double from[2][4] = {{0, slice, size.x - slice, size.x}, {0, slice, size.y - slice, size.y}};
    const double to[2][4] = {{0, edge, n->box.size[X] - edge, n->box.size[X]},
                             {0, edge, n->box.size[Y] - edge, n->box.size[Y]}};
    for (uint32_t i = 0; slice >= 0 && i < 9; i++) {
        const uint32_t x = i % 3;
        const uint32_t y = i / 3;
        const tn_part part = {(uint16_t)from[X][x], (uint16_t)from[Y][y],
                              (uint16_t)(from[X][x + 1] - from[X][x]),
                              (uint16_t)(from[Y][y + 1] - from[Y][y])};
        const box b = {{n->box.at[X] + to[X][x], n->box.at[Y] + to[Y][y]},
                       {to[X][x + 1] - to[X][x], to[Y][y + 1] - to[Y][y]}};
        stretch(p, n->style.skin, part, b, n->style.background);
    }
}

// Rings, so that a panel that is seen through is not darkened, and the inside costs nothing to fill.
static void draw_shadow(const pen *p) {
    enum { RINGS = 4 };
    const node *n = p->node;
    for (uint32_t i = 1; n->style.shadow > 0 && i <= RINGS; i++) {
        const double spread = pixels(n, n->style.shadow * i / RINGS);
        box b = grown(n->box, spread);
        b.at[Y] += floor(spread / 2);
        trace(p, b, pixels(n, n->style.corner) + spread, spread * 2, faded(n, (tn_color){0, 0, 0, 22}));
    }
}

static void draw_border(const pen *p) {
    const node *n = p->node;
    if (n->style.stroke <= 0) return;
    trace(p, n->box, pixels(n, n->style.corner), fmax(1, pixels(n, n->style.stroke)),
          color_of(n, n->style.border));
}

static tn_label label_at(const pen *p, const char *text, box b, uint32_t side) {
    const node *n = p->node;
    tn_label label = {
        .pose = pose_at(p, b.at[X] + floor(b.size[X] * side / 2), b.at[Y] + b.size[Y] / 2),
        .text = text,
        .font = n->style.font,
        .size = em_of(n),
        .wrap = b.size[X],
        .color = color_of(n, n->style.color),
        .outline = paint_color(n->sheet->wardrobe, n->style.outline),
        .bold = n->style.bold,
        .markup = n->widget->markup && text == n->text,
    };
    label.pose.pivot = (tn_vec2){side / 2.0, 0.5};
    return label;
}

tn_vec2 measure_text(const ui *u, const node *n, const char *text, double wrap) {
    if (!*text) return (tn_vec2){0};
    const tn_label label = label_at(&(pen){u, .node = n}, text, (box){.size = {wrap}}, ALIGN_START);
    const tn_vec2 size = tn_render_measure(u->render, &label);
    return (tn_vec2){round(size.x), round(size.y)};
}

tn_label text_label(const ui *u, const node *n) {
    box b = inner_box(n);
    if (n->widget->type >= WIDGET_SLIDER) b.size[X] -= control_box(n).size[X] + pixels(n, n->style.gap);
    tn_label label = label_at(&(pen){u, .node = n}, n->text, b, n->style.text_align);
    label.wrap = n->widget->type == WIDGET_BAR ? 0 : fmax(1, label.wrap);
    label.hidden = n->hidden;
    label.link_color = color_of(n, n->style.accent);
    label.lit_color = faded(n, TN_WHITE);
    label.lit_link = n->sheet->focus == n->id ? u->link : 0;
    return label;
}

static void write_line(const pen *p, const char *text, box b, uint32_t side, double opacity) {
    tn_label label = label_at(p, text, b, side);
    label.wrap = 0;
    label.color.a = (uint8_t)(label.color.a * opacity);
    tn_render_labels(p->ui->render, &label, 1);
}

// One that grows covers its box, and any other fits inside it.
static void draw_image(const pen *p) {
    const node *n = p->node;
    const tn_vec2 size = image_size(p->ui, n->image);
    const box room = inner_box(n);
    if (size.x == 0) return;
    const double scale = (n->style.grow > 0 ? fmax : fmin)(room.size[X] / size.x, room.size[Y] / size.y);
    const tn_vec2 shown = {round(size.x * scale), round(size.y * scale)};
    const box b = {
        {room.at[X] + floor((room.size[X] - shown.x) / 2), room.at[Y] + floor((room.size[Y] - shown.y) / 2)},
        {shown.x, shown.y}};
    const pen inside = n->style.grow > 0 ? clipped(p, room) : *p;
    stretch(&inside, n->image, (tn_part){0, 0, (uint16_t)size.x, (uint16_t)size.y}, b, n->style.color);
}

static double fraction_of(const node *n) {
    if (!tn_is_number(&n->value) || n->max <= n->min) return 0;
    return fmax(0, fmin(1, (tn_number(&n->value) - n->min) / (n->max - n->min)));
}

static void draw_gauge(const pen *p, box b, double corner) {
    fill(p, b, corner, p->node->style.track);
    b.size[X] = round(b.size[X] * fraction_of(p->node));
    fill(p, b, corner, p->node->style.accent);
}

static void draw_knob(const pen *p, box along, double fraction, double side, tn_name paint) {
    box knob = band(along, side);
    knob.at[X] += round(along.size[X] * fraction - knob.size[Y] / 2);
    knob.size[X] = knob.size[Y];
    fill(p, knob, side, paint);
}

static void draw_slider(const pen *p) {
    const node *n = p->node;
    draw_gauge(p, band(track_box(n), fmax(2, 0.35 * em_of(n))), em_of(n));
    draw_knob(p, track_box(n), fraction_of(n), em_of(n), n->style.color);
    write_line(p, n->hint, control_box(n), ALIGN_END, 1);
}

static void draw_toggle(const pen *p) {
    const node *n = p->node;
    const bool on = is_truthy(n->value);
    const box pill = band(control_box(n), 1.2 * em_of(n));
    const double rim = fmax(1, round(0.15 * em_of(n)));
    fill(p, pill, pill.size[Y], on ? n->style.accent : n->style.track);
    const box travel = {{pill.at[X] + pill.size[Y] / 2, pill.at[Y]},
                        {pill.size[X] - pill.size[Y], pill.size[Y]}};
    draw_knob(p, travel, on, pill.size[Y] - 2 * rim, on ? n->style.track : n->style.color);
}

// Points right at 0 degrees.
static void draw_chevron(const pen *p, double x, double y, double degrees) {
    const node *n = p->node;
    const tn_vec2 size = {0.52 * em_of(n), 0.15 * em_of(n)};
    for (int32_t side = -1; side <= 1; side += 2) {
        tn_rounded_box arm = {pose_at(p, x, y), size, size.y, .color = color_of(n, n->style.accent)};
        arm.pose.pivot = (tn_vec2){1 - size.y / size.x / 2, 0.5};
        arm.pose.at.rotation = degrees + 45 * side;
        tn_render_boxes(p->ui->render, &arm, 1);
    }
}

static box draw_well(const pen *p) {
    const node *n = p->node;
    const box well = band(control_box(n), 1.55 * em_of(n));
    fill(p, well, round(0.3 * em_of(n)), n->style.track);
    return well;
}

static box narrowed(box b, double by) {
    return (box){{b.at[X] + round(by), b.at[Y]}, {b.size[X] - 2 * round(by), b.size[Y]}};
}

static void draw_choice(const pen *p) {
    const node *n = p->node;
    const box well = draw_well(p);
    const box tips = narrowed(well, 0.6 * em_of(n));
    if (n->options.count > 1) {
        draw_chevron(p, tips.at[X], well.at[Y] + well.size[Y] / 2, 180);
        draw_chevron(p, tips.at[X] + tips.size[X], well.at[Y] + well.size[Y] / 2, 0);
    }
    const pen inside = clipped(p, narrowed(well, 1.2 * em_of(n)));
    write_line(&inside, n->hint, well, ALIGN_CENTER, 1);
}

// The text slides left to keep the caret in sight.
static void draw_field(const pen *p) {
    const node *n = p->node;
    ui *u = (ui *)p->ui;
    const bool editing = u->editor.id == n->id;
    const box well = draw_well(p);
    if (editing) trace(p, well, round(0.3 * em_of(n)), fmax(1, pixels(n, 2)), color_of(n, n->style.accent));
    box line = narrowed(well, 0.5 * em_of(n));
    const pen inside = clipped(p, grown(line, 2));
    const char *text = editing ? u->editor.text : text_of(u, n->value, FORMAT_PLAIN);
    if (editing) {
        // Spaces at the end of a line take no room, so the measure goes on to a mark.
        const char *marked = tn_arena_format(&u->frame, "%.*s|", (int)u->editor.caret, text);
        const double caret = measure_text(u, n, marked, 0).x - measure_text(u, n, "|", 0).x;
        line.at[X] -= fmax(0, caret - line.size[X]);
        const box mark = band((box){{line.at[X] + caret, line.at[Y]}, {fmax(1, pixels(n, 2)), line.size[Y]}},
                              1.1 * em_of(n));
        if (fmod(u->seconds, 1) < 0.6) fill(&inside, mark, 0, n->style.accent);
    }
    write_line(&inside, *text ? text : n->hint, line, ALIGN_START, *text ? 1 : 0.45);
}

static void draw_scroll_bar(const pen *p) {
    const node *n = p->node;
    const double width = fmax(2, round(0.25 * em_of(n)));
    box bar = narrowed(gutter_box(n), (gutter_box(n).size[X] - width) / 2);
    fill(p, bar, width, n->style.track);
    const double thumb =
        fmin(bar.size[Y], fmax(em_of(n), bar.size[Y] * bar.size[Y] / (bar.size[Y] + n->overflow)));
    bar.at[Y] += round((bar.size[Y] - thumb) * n->memo->scroll / n->overflow);
    bar.size[Y] = round(thumb);
    fill(p, bar, width, n->style.accent);
}

static void draw_own(const pen *p) {
    const node *n = p->node;
    draw_shadow(p);
    if (n->style.skin) draw_skin(p);
    else fill(p, n->box, pixels(n, n->style.corner), n->style.background);
    switch (n->widget->type) {
    case WIDGET_IMAGE: draw_image(p); break;
    case WIDGET_BAR: draw_gauge(p, n->box, pixels(n, n->style.corner)); break;
    case WIDGET_SLIDER: draw_slider(p); break;
    case WIDGET_TOGGLE: draw_toggle(p); break;
    case WIDGET_CHOICE: draw_choice(p); break;
    case WIDGET_FIELD: draw_field(p); break;
    default: break;
    }
    draw_border(p);
    if (!*n->text) return;
    tn_label label = text_label(p->ui, n);
    label.pose.layer = p->layer;
    label.pose.clip = p->clip;
    tn_render_labels(p->ui->render, &label, 1);
}

static void draw_node(const pen *p) {
    const node *n = p->node;
    if (n->opacity == 0) return;
    if (n->seen.size[X] > 0 && n->seen.size[Y] > 0) draw_own(p);
    pen inside = n->overflow > 0 ? clipped(p, n->box) : *p;
    for (inside.node = n->first; inside.node; inside.node = inside.node->next) draw_node(&inside);
    if (n->overflow > 0) draw_scroll_bar(p);
}

// A HUD lies just under the menus' layer, so that it is in the pictures of saves. A split screen keeps
// nothing from under there.
void draw_sheets(ui *u) {
    int32_t layer = tn_render_view(u->render).menus_only ? TN_LAYER_MENU : TN_LAYER_MENU - 1;
    for (uint32_t i = 0; i < u->sheets.count; i++) {
        const sheet *s = u->sheets.items[i];
        if (s->showing.opened || s->screen->modal) layer = TN_LAYER_MENU;
        if (s->root) draw_node(&(pen){u, s->root, .layer = layer});
    }
}
