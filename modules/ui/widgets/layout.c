// Gives each node its box. Widths are settled first and then heights, since text wraps. On each axis, sizes
// are measured up the tree, as what a node wants and the least that it can do with, and shared out down it.
#include "ui.h"

enum { X, Y };

// In ems.
static const double control_width = 14, toggle_width = 2.2, readout_width = 3.4, least_text = 8,
                    least_list = 3;
static const double gutter_width = 0.7;

double pixels(const node *n, double points) { return round(points * n->sheet->scale); }
static double ems(const node *n, double count) { return pixels(n, count * n->style.size); }
static double along(tn_vec2 v, uint32_t axis) { return axis == X ? v.x : v.y; }
static double padding_of(const node *n, uint32_t axis) { return pixels(n, along(n->style.padding, axis)); }
static double asked_of(const node *n, uint32_t axis) {
    return pixels(n, axis == X ? n->style.width : n->style.height);
}
static bool scrolls(const node *n) {
    return n->widget->type == WIDGET_LIST || n->widget->type == WIDGET_GRID;
}

bool contains(box b, tn_vec2 point) {
    return point.x >= b.at[X] && point.x < b.at[X] + b.size[X] && point.y >= b.at[Y] &&
           point.y < b.at[Y] + b.size[Y];
}

box inner_box(const node *n) {
    box b = n->box;
    for (uint32_t axis = X; axis <= Y; axis++) {
        b.at[axis] += padding_of(n, axis);
        b.size[axis] = fmax(0, b.size[axis] - 2 * padding_of(n, axis));
    }
    return b;
}

static box right_end(box b, double width) {
    b.at[X] += b.size[X] - width;
    b.size[X] = width;
    return b;
}

box control_box(const node *n) {
    const box inner = inner_box(n);
    if (n->widget->type == WIDGET_TOGGLE) return right_end(inner, ems(n, toggle_width));
    return *n->text ? right_end(inner, fmin(ems(n, control_width), round(inner.size[X] * 0.55))) : inner;
}

box track_box(const node *n) {
    box b = control_box(n);
    b.at[X] += ems(n, 0.5);
    b.size[X] = fmax(1, b.size[X] - ems(n, *n->hint ? readout_width + 1 : 1));
    return b;
}

// It lies in the padding, so that rows keep their width whether or not the list scrolls.
box gutter_box(const node *n) { return right_end(n->box, fmax(padding_of(n, X), ems(n, gutter_width))); }

static bool flows_along(const node *n, uint32_t axis) {
    const uint32_t type = n->widget->type;
    if (type == WIDGET_STACK || type == WIDGET_GRID) return false;
    return axis == (type == WIDGET_ROW || type == WIDGET_BUTTON ? X : Y);
}

typedef struct extent {
    double want, least;
} extent;

static extent text_extent(const ui *u, const node *n, uint32_t axis) {
    const bool is_control = n->widget->type >= WIDGET_SLIDER;
    const double gap = *n->text ? pixels(n, n->style.gap) : 0;
    if (axis == Y) {
        const double room = inner_box(n).size[X] - (is_control ? control_box(n).size[X] + gap : 0);
        const bool one_line = n->widget->type == WIDGET_BAR;
        const double height = measure_text(u, n, *n->text ? n->text : " ", one_line ? 0 : fmax(1, room)).y;
        const bool slim = one_line && !*n->text;
        return slim ? (extent){ems(n, 0.6), 1} : (extent){height, height};
    }
    const double width = measure_text(u, n, n->text, 0).x + 1;
    const extent text = {width, fmin(width, ems(n, least_text))};
    if (n->widget->type == WIDGET_BAR) return (extent){fmax(width, ems(n, control_width)), width};
    if (!is_control) return text;
    if (n->widget->type == WIDGET_TOGGLE)
        return (extent){text.want + gap + ems(n, toggle_width), text.least + gap + ems(n, toggle_width)};
    return (extent){text.want + gap + ems(n, control_width), text.least + gap + ems(n, control_width * 0.7)};
}

// One side that is given decides the other. An image that grows is there to fill what is left.
static extent image_extent(const ui *u, const node *n, uint32_t axis) {
    const tn_vec2 size = image_size(u, n->image);
    if (size.x == 0 || n->style.grow > 0) return (extent){0};
    if (axis == Y && asked_of(n, Y) > 0) return (extent){0, asked_of(n, Y) - 2 * padding_of(n, Y)};
    if (axis == Y) return (extent){round(inner_box(n).size[X] * size.y / size.x), 0};
    const double width = asked_of(n, Y) > 0 ? round(asked_of(n, Y) * size.x / size.y) : pixels(n, size.x);
    return (extent){width, asked_of(n, X) > 0
                               ? fmin(asked_of(n, X) - 2 * padding_of(n, X), ems(n, least_text))
                               : width / 2};
}

static extent children_extent(const node *n, uint32_t axis) {
    extent all = {0};
    for (const node *child = n->first; child; child = child->next) {
        const double gap = child->next ? pixels(n, n->style.gap) : 0;
        if (flows_along(n, axis))
            all = (extent){all.want + child->want[axis] + gap, all.least + child->least[axis] + gap};
        else all = (extent){fmax(all.want, child->want[axis]), fmax(all.least, child->least[axis])};
    }
    return all;
}

static uint32_t columns_of(const node *grid) {
    if (grid->widget->columns) return (uint32_t)grid->widget->columns;
    const double gap = pixels(grid, grid->style.gap);
    return (uint32_t)fmax(1, (inner_box(grid).size[X] + gap) / fmax(1, children_extent(grid, X).want + gap));
}

// Its cells are all of one size.
static extent grid_extent(const node *n, uint32_t axis) {
    uint32_t count = 0;
    for (const node *child = n->first; child; child = child->next) count++;
    const extent cell = children_extent(n, axis);
    const double gap = pixels(n, n->style.gap);
    const double fixed = (double)n->widget->columns;
    const double across = fixed > 0 ? fixed : ceil(sqrt(count));
    const double cells = axis == X ? across : ceil((double)count / columns_of(n));
    const double fewest = axis == X && fixed == 0 ? 1 : cells;
    return (extent){fmax(0, cells * (cell.want + gap) - gap), fmax(0, fewest * (cell.least + gap) - gap)};
}

static extent content_extent(const ui *u, const node *n, uint32_t axis) {
    const uint32_t type = n->widget->type;
    if (type == WIDGET_IMAGE) return image_extent(u, n, axis);
    if (type == WIDGET_GRID) return grid_extent(n, axis);
    return type > WIDGET_BUTTON || *n->text ? text_extent(u, n, axis) : children_extent(n, axis);
}

static void measure(const ui *u, node *n, uint32_t axis) {
    for (node *child = n->first; child; child = child->next) measure(u, child, axis);
    extent e = content_extent(u, n, axis);
    if (axis == Y && scrolls(n)) e.least = fmin(e.want, ems(n, least_list));
    const double edges = 2 * padding_of(n, axis);
    const double asked = asked_of(n, axis);
    if (axis == Y) e.want = fmax(e.want, pixels(n, n->style.min_height) - edges);
    // So that labels of one width stay in columns whatever they say, and a bare box keeps its size.
    const uint32_t type = n->widget->type;
    if (asked > 0 && axis == X && type == WIDGET_LABEL) e.least = fmin(asked - edges, ems(n, least_text) / 2);
    if (asked > 0 && !n->first && type <= WIDGET_STACK) e.least = fmin(asked - edges, ems(n, 1));
    n->least[axis] = e.least + edges;
    n->want[axis] = asked > 0 ? fmax(asked, n->least[axis]) : e.want + edges;
}

static void arrange(const ui *u, node *n, uint32_t axis, double at, double size);

static void place_across(const ui *u, node *child, uint32_t axis, box inner, uint32_t align) {
    const double room = inner.size[axis];
    const bool stretched = align == ALIGN_STRETCH && asked_of(child, axis) == 0;
    const double size = stretched ? room : fmin(room, child->want[axis]);
    const double share = align == ALIGN_STRETCH ? 0.5 : align / 2.0;
    arrange(u, child, axis, inner.at[axis] + floor((room - size) * share), size);
}

static void place_along(const ui *u, const node *n, uint32_t axis, box inner) {
    const extent all = children_extent(n, axis);
    double growth = 0;
    for (const node *child = n->first; child; child = child->next) growth += child->style.grow;
    const double spare = inner.size[axis] - all.want;
    const double squeeze = spare < 0 && all.want > all.least ? fmin(1, -spare / (all.want - all.least)) : 0;
    double at = inner.at[axis] + (spare > 0 && growth == 0 ? spare * n->style.justify / 2 : 0);
    for (node *child = n->first; child; child = child->next) {
        double size = child->want[axis] - squeeze * (child->want[axis] - child->least[axis]);
        if (spare > 0 && growth > 0) size += spare * child->style.grow / growth;
        arrange(u, child, axis, round(at), round(at + size) - round(at));
        at += size + pixels(n, n->style.gap);
    }
}

static void place_in_grid(const ui *u, const node *n, uint32_t axis, box inner) {
    const uint32_t columns = columns_of(n);
    const double gap = pixels(n, n->style.gap);
    const double pitch = axis == X ? (inner.size[X] + gap) / columns : children_extent(n, Y).want + gap;
    uint32_t index = 0;
    for (node *child = n->first; child; child = child->next, index++) {
        const double at = inner.at[axis] + pitch * (axis == X ? index % columns : index / columns);
        arrange(u, child, axis, round(at), fmax(0, round(at + pitch - gap) - round(at)));
    }
}

static void arrange(const ui *u, node *n, uint32_t axis, double at, double size) {
    n->box.at[axis] = at + pixels(n, along(n->widget->offset, axis));
    n->box.size[axis] = size;
    box inner = inner_box(n);
    if (axis == Y && scrolls(n)) {
        n->overflow = fmax(0, content_extent(u, n, Y).want - inner.size[Y]);
        scroll_to(n, n->memo->scroll);
        inner.at[Y] -= round(n->memo->scroll);
        inner.size[Y] += n->overflow;
    }
    if (n->widget->type == WIDGET_GRID) {
        place_in_grid(u, n, axis, inner);
    } else if (flows_along(n, axis)) {
        place_along(u, n, axis, inner);
    } else {
        for (node *child = n->first; child; child = child->next) {
            const uint32_t anchor = axis == X ? child->widget->anchor % 3 : child->widget->anchor / 3;
            const uint32_t stacked =
                child->style.grow > 0 && asked_of(child, axis) == 0 ? ALIGN_STRETCH : anchor;
            place_across(u, child, axis, inner, n->widget->type == WIDGET_STACK ? stacked : n->style.align);
        }
    }
}

static void find_seen(node *n, box window) {
    for (uint32_t axis = X; axis <= Y; axis++) {
        const double end = fmin(n->box.at[axis] + n->box.size[axis], window.at[axis] + window.size[axis]);
        n->seen.at[axis] = fmax(n->box.at[axis], window.at[axis]);
        n->seen.size[axis] = fmax(0, end - n->seen.at[axis]);
    }
    for (node *child = n->first; child; child = child->next)
        find_seen(child, n->overflow > 0 ? n->seen : window);
}

// Smaller windows get larger points than their share, so that text can still be read.
static double natural_scale(const ui *u, const sheet *s, tn_vec2 window) {
    const double share = fmin(window.x / 800, window.y / 720);
    const double own = s->wardrobe.own ? s->wardrobe.own->scale : 1;
    return (share < 1 ? pow(share, 0.6) : share) * own * u->preferences.scale;
}

// On a split screen, a component that names a player shows its screen in their part.
static box room_for(const ui *u, const sheet *s) {
    const tn_vec2 window = tn_render_view(u->render).size;
    const box whole = {.size = {window.x, window.y}};
    if (s->stock || s->showing.opened || s->showing.player == ANY_PLAYER) return whole;
    const tn_view view = tn_render_view_of(u->render, (uint32_t)s->showing.player);
    const box part = {{view.corner.x, view.corner.y}, {view.size.x, view.size.y}};
    return view.player == s->showing.player ? part : whole;
}

// What cannot be squeezed into the window is laid out again, smaller.
void lay_out(ui *u, sheet *s) {
    enum { MOST_TRIES = 4 };
    const box room = room_for(u, s);
    const tn_vec2 window = {room.size[X], room.size[Y]};
    node *root = s->root;
    s->scale = natural_scale(u, s, window);
    for (uint32_t tries = 1;; tries++) {
        for (uint32_t axis = X; axis <= Y; axis++) {
            measure(u, root, axis);
            arrange(u, root, axis, room.at[axis], room.size[axis]);
        }
        const double excess = fmax(root->least[X] / window.x, root->least[Y] / window.y);
        if (excess <= 1 || tries == MOST_TRIES) break;
        s->scale *= fmax(0.7, 0.97 / excess);
    }
    find_seen(root, root->box);
}
