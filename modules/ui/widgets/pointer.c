// What the mouse and a finger do: hover, press, drag a slider, and drag or wheel a list.
#include "ui.h"

enum { X, Y };

static const double drag_points = 12; // A press that strays so far up or down scrolls instead.
static const double notch_ems = 3;

static uint32_t link_under(const ui *u, const node *n) {
    const tn_label label = text_label(u, n);
    const double unit = 1 / tn_render_view(u->render).screen_zoom;
    return tn_render_link_at(u->render, &label, tn_vec2_scale(u->pointer.at, unit));
}

typedef struct hit {
    node *target, *list;
} hit;

// Nothing under the modal sheet can be reached.
static hit hit_test(const ui *u) {
    hit h = {0};
    for (uint32_t i = u->sheets.count; i-- > 0 && !h.target && !h.list;) {
        const sheet *s = u->sheets.items[i];
        for (node *n = s->root; n; n = n->after) {
            if (n->opacity == 0 || !contains(n->seen, u->pointer.at)) continue;
            if (n->overflow > 0) h.list = n;
            if (n->focusable && (n->widget->type != WIDGET_LABEL || link_under(u, n))) h.target = n;
        }
        if (s == modal_sheet(u)) break;
    }
    return h;
}

// A menu keeps its focus when the pointer leaves it, for the keys to go on from.
static hit hover(ui *u) {
    const hit h = hit_test(u);
    for (uint32_t i = 0; i < u->sheets.count; i++) {
        sheet *s = u->sheets.items[i];
        const node *focus = find_node(u, s->focus);
        const bool keeps = s->showing.opened || s->screen->modal;
        if (focus && focus != h.target && (!keeps || focus->widget->type == WIDGET_LABEL)) s->focus = 0;
    }
    u->pointer.over = h.target || h.list;
    if (!h.target) return h;
    if (h.target->sheet->focus != h.target->id) play(u, h.target->sheet, false);
    h.target->sheet->focus = h.target->id;
    if (h.target->widget->type == WIDGET_LABEL) u->link = link_under(u, h.target);
    return h;
}

static void drag(ui *u) {
    pointer *p = &u->pointer;
    const node *held = find_node(u, p->held);
    node *list = find_node(u, p->list);
    const double moved = p->at.y - p->origin.y;
    if (p->gesture == GESTURE_PRESS && list && fabs(moved) > pixels(list, drag_points))
        p->gesture = GESTURE_SCROLL;
    if (p->gesture == GESTURE_SLIDE && held) {
        const box track = track_box(held);
        slide_to(u, held, held->min + (held->max - held->min) * (p->at.x - track.at[X]) / track.size[X]);
    }
    if (p->gesture == GESTURE_SCROLL && list) scroll_to(list, p->scroll - moved);
    if (p->gesture == GESTURE_THUMB && list) {
        const double height = list->box.size[Y];
        scroll_to(list, (p->at.y - list->box.at[Y]) / height * (height + list->overflow) - height / 2);
    }
}

void move_pointer(ui *u, tn_vec2 to) {
    u->pointer.at = to;
    if (u->pointer.gesture == GESTURE_NONE) hover(u);
    else drag(u);
}

static bool is_on_track(const node *n, tn_vec2 point) {
    const box track = track_box(n);
    const double slack = pixels(n, n->style.size);
    return n->widget->type == WIDGET_SLIDER && point.x > track.at[X] - slack &&
           point.x < track.at[X] + track.size[X] + slack;
}

// A press on nothing holds the modal sheet's root, so that its release counts only on the same sheet.
void press_pointer(ui *u) {
    pointer *p = &u->pointer;
    const hit h = hover(u);
    const sheet *modal = modal_sheet(u);
    const node *edited = find_node(u, u->editor.id);
    if (edited && edited != h.target && (!modal || modal == edited->sheet)) end_editing(u, true);

    *p = (pointer){p->at, p->at, GESTURE_PRESS, modal ? modal->root->id : 0, .over = p->over};
    if (h.target) p->held = h.target->id;
    if (h.list) {
        p->list = h.list->id;
        p->scroll = h.list->memo->scroll;
    }
    if (h.target && is_on_track(h.target, p->at)) p->gesture = GESTURE_SLIDE;
    else if (h.list && !h.target && contains(gutter_box(h.list), p->at)) p->gesture = GESTURE_THUMB;
    drag(u);
}

static void click(ui *u, node *n) {
    const box control = control_box(n);
    const bool on_left =
        u->pointer.at.x > control.at[X] && u->pointer.at.x < control.at[X] + control.size[X] / 3;
    if (n->widget->type == WIDGET_CHOICE && on_left) adjust(u, n, -1);
    else if (u->editor.id != n->id) activate(u, n);
}

void release_pointer(ui *u) {
    pointer *p = &u->pointer;
    const bool clicked = p->gesture == GESTURE_PRESS;
    p->gesture = GESTURE_NONE;
    node *held = find_node(u, p->held);
    if (!clicked || !held || finish_typing(held->sheet)) return;
    if (!held->parent) perform(u, held->sheet, NULL, &held->sheet->screen->confirm, NULL);
    else if (hit_test(u).target == held) click(u, held);
}

void turn_wheel(ui *u, double notches) {
    node *list = hit_test(u).list;
    if (list) scroll_to(list, list->memo->scroll + notches * pixels(list, notch_ems * list->style.size));
}
