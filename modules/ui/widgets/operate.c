// What keys and pads mean to the sheet that has them: moving the focus, pressing, adjusting and going back.
#include "ui.h"

#include <tenon/markup.h>

enum { X, Y };

void scroll_to(node *list, double scroll) { list->memo->scroll = fmax(0, fmin(list->overflow, scroll)); }

// With a little to spare, so that the player sees that there is more.
void reveal(node *n) {
    double top = n->box.at[Y];
    for (node *list = n->parent; list; list = list->parent) {
        if (list->overflow == 0) continue;
        const double spare =
            fmax(0, fmin(pixels(list, 2 * list->style.size), (list->box.size[Y] - n->box.size[Y]) / 2));
        const double above = top - spare - list->box.at[Y];
        const double below = top + n->box.size[Y] + spare - list->box.at[Y] - list->box.size[Y];
        const double before = list->memo->scroll;
        scroll_to(list, before + (above < 0 ? above : fmax(0, below)));
        top -= list->memo->scroll - before;
    }
}

bool finish_typing(const sheet *s) {
    for (node *n = s->root; n; n = n->after) {
        if (n->hidden) n->memo->typed = INFINITY;
    }
    return s->typing;
}

static bool is_whole(const node *n) { return n->bound.field ? n->bound.field->type == TN_INT : false; }

static double step_of(const node *n) {
    const double step = n->widget->step > 0 ? n->widget->step : (n->max - n->min) / 20;
    return is_whole(n) ? fmax(1, round(step)) : step;
}

void slide_to(ui *u, const node *n, double value) {
    if (n->max <= n->min) return;
    const double stepped = n->min + round((value - n->min) / step_of(n)) * step_of(n);
    const double tidy = fmax(n->min, fmin(n->max, value >= n->max ? value : round(stepped * 1e9) / 1e9));
    if (tn_is_number(&n->value) && tn_number(&n->value) == tidy) return;
    change(u, n, is_whole(n) && fabs(tidy) < 0x1p62 ? tn_int(llround(tidy)) : tn_float(tidy));
    play(u, n->sheet, false);
}

static void choose(ui *u, const node *n, int32_t steps) {
    const uint32_t count = n->options.count;
    const tn_value *current = find_option(n, &n->value);
    if (!count || (current && count == 1)) return;
    const size_t next =
        current ? ((size_t)(current - n->options.items) + (steps < 0 ? count - 1 : 1)) % count : 0;
    change(u, n, n->options.items[next]);
    play(u, n->sheet, false);
}

void adjust(ui *u, const node *n, int32_t steps) {
    if (n->widget->type == WIDGET_CHOICE) choose(u, n, steps);
    else slide_to(u, n, (tn_is_number(&n->value) ? tn_number(&n->value) : n->min) + steps * step_of(n));
}

static void follow_link(ui *u, const node *n) {
    tn_value link = tn_object();
    tn_put(&u->frame, &link, "number", tn_int(u->link));
    tn_put(&u->frame, &link, "target", tn_string(tn_link_target(&u->frame, n->text, u->link)));
    n->sheet->focus = 0;
    perform(u, n->sheet, n->scope, &n->widget->action, &link);
}

void activate(ui *u, node *n) {
    switch (n->widget->type) {
    case WIDGET_SLIDER: return;
    case WIDGET_CHOICE: adjust(u, n, 1); return;
    case WIDGET_TOGGLE: change(u, n, tn_bool(!is_truthy(n->value))); break;
    case WIDGET_FIELD: begin_editing(u, n); break;
    case WIDGET_LABEL: follow_link(u, n); break;
    default: perform(u, n->sheet, n->scope, &n->widget->action, NULL); break;
    }
    play(u, n->sheet, true);
}

static void give_focus(ui *u, node *n) {
    n->sheet->focus = n->id;
    u->link = 1;
    reveal(n);
    play(u, n->sheet, false);
}

static node *list_round(node *n) {
    while (n && n->overflow == 0) n = n->parent;
    return n;
}

static double middle(const node *n, uint32_t axis) { return n->box.at[axis] + n->box.size[axis] / 2; }

// Zero if they overlap on that axis.
static double gap_between(const node *a, const node *b, uint32_t axis) {
    return fmax(0, fabs(middle(a, axis) - middle(b, axis)) - (a->box.size[axis] + b->box.size[axis]) / 2);
}

// The rows of the list that the focus is in come before all else, and another list offers only what it shows.
static node *neighbour(node *from, uint32_t axis, double sign) {
    const double far = 1e7;
    node *best = NULL;
    double lowest = INFINITY;
    for (node *n = from->sheet->root; n; n = n->after) {
        if (!n->focusable || n == from) continue;
        const bool same_list = list_round(n) == list_round(from);
        const double ahead = (middle(n, axis) - middle(from, axis)) * sign;
        const double aside = gap_between(n, from, !axis);
        const bool beyond = fabs(ahead) >= (n->box.size[axis] + from->box.size[axis]) / 2 - 1;
        const bool hidden = !same_list && n->seen.size[Y] == 0;
        if (!beyond || hidden || ahead < 0 || (axis == X && aside > 0)) continue;
        const double skew = fabs(middle(n, !axis) - middle(from, !axis)) / 1000 - (n->selected ? 1 : 0);
        const double cost = ahead + aside / 2 + skew - (same_list && list_round(n) ? far : 0);
        if (cost >= lowest) continue;
        best = n;
        lowest = cost;
    }
    return best;
}

// In the order in which they were declared, and round again.
static node *next_in_order(const sheet *s, const node *from, bool backwards) {
    node *found = NULL;
    bool passed = false;
    for (node *n = s->root; n; n = n->after) {
        if (n == from && backwards && found) break;
        if (n->focusable && passed && !backwards) return n;
        if (n->focusable && (backwards || !found)) found = n;
        passed |= n == from;
    }
    return found;
}

static node *first_list(const sheet *s) {
    node *n = s->root;
    while (n && n->overflow == 0) n = n->after;
    return n;
}

static bool scroll_by(node *list, double pages) {
    if (!list) return false;
    const double before = list->memo->scroll;
    scroll_to(list, before + pages * list->box.size[Y]);
    return list->memo->scroll != before;
}

static bool holds_focusable(const node *n) {
    bool found = n->focusable;
    for (const node *child = n->first; child && !found; child = child->next) found = holds_focusable(child);
    return found;
}

static void go_up_or_down(ui *u, sheet *s, node *focus, double sign) {
    node *text = first_list(s);
    if (text && !holds_focusable(text) && scroll_by(text, sign / 4)) return;
    node *next = focus ? neighbour(focus, Y, sign) : next_in_order(s, NULL, sign < 0);
    node *far_end = next_in_order(s, NULL, sign < 0);
    if (!next && focus && gap_between(focus, far_end, Y) > 0) next = far_end;
    if (next) give_focus(u, next);
    else if (focus && focus->widget->type == WIDGET_LABEL) s->focus = 0;
}

static void go_sideways(ui *u, node *focus, int32_t sign) {
    const uint32_t type = focus->widget->type;
    if (type == WIDGET_SLIDER || type == WIDGET_CHOICE) {
        adjust(u, focus, sign);
    } else if (type == WIDGET_LABEL) {
        const uint32_t count = tn_count_links(focus->text);
        u->link = (u->link - 1 + (sign < 0 ? count - 1 : 1)) % count + 1;
    } else {
        node *next = neighbour(focus, X, sign);
        if (next) give_focus(u, next);
    }
}

// Tabs are buttons side by side, of which one is selected.
static void turn_tab(ui *u, const sheet *s, bool backwards) {
    node *tab = s->root;
    while (tab && !(tab->selected && tab->widget->type == WIDGET_BUTTON)) tab = tab->after;
    node *next = tab ? neighbour(tab, X, backwards ? -1 : 1) : NULL;
    if (!next || next->parent != tab->parent) return;
    next->sheet->focus = next->id;
    activate(u, next);
}

static void go_back(ui *u, sheet *s) {
    if (s->screen->back.place.file) perform(u, s, NULL, &s->screen->back, NULL);
    else if (s->showing.opened) close_screen(u, s->showing.name);
}

void obey(ui *u, intent wanted) {
    sheet *s = modal_sheet(u);
    if (!s) return;
    node *focus = find_node(u, s->focus);
    node *next = next_in_order(s, focus, wanted == INTENT_PREVIOUS);
    node *list = list_round(focus) ? list_round(focus) : first_list(s);
    switch (wanted) {
    case INTENT_UP: go_up_or_down(u, s, focus, -1); break;
    case INTENT_DOWN: go_up_or_down(u, s, focus, 1); break;
    case INTENT_LEFT:
    case INTENT_RIGHT:
        if (focus) go_sideways(u, focus, wanted == INTENT_LEFT ? -1 : 1);
        break;
    case INTENT_NEXT:
    case INTENT_PREVIOUS:
        if (next) give_focus(u, next);
        break;
    case INTENT_PAGE_UP: scroll_by(list, -0.8); break;
    case INTENT_PAGE_DOWN: scroll_by(list, 0.8); break;
    case INTENT_TAB_BEFORE:
    case INTENT_TAB_AFTER: turn_tab(u, s, wanted == INTENT_TAB_BEFORE); break;
    case INTENT_CONFIRM:
        if (finish_typing(s)) break;
        if (focus) activate(u, focus);
        else perform(u, s, NULL, &s->screen->confirm, NULL);
        break;
    case INTENT_BACK: go_back(u, s); break;
    }
}
