#include "touch.h"

static const double radius_share = 0.11; // Of the window's shorter side.
static const double tap_seconds = 0.25;
static const double tap_reach = 0.3; // Of the radius.

static finger *find_finger(touches *t, uint32_t id) {
    for (finger *f = t->fingers; f < t->fingers + MAX_FINGERS; f++) {
        if (f->holds && f->id == id) return f;
    }
    return NULL;
}

static finger *holder_of(touches *t, uint32_t code) {
    for (finger *f = t->fingers; f < t->fingers + MAX_FINGERS; f++) {
        if (f->holds == code) return f;
    }
    return NULL;
}

void touches_begin(touches *t, const tn_input_event *event, tn_control holds, double window_side) {
    finger *f = holder_of(t, 0);
    if (!f || find_finger(t, event->id)) return;
    *f = (finger){
        .id = event->id,
        .holds = (uint16_t)(holder_of(t, holds) ? TN_TOUCH : holds),
        .center = {event->x, event->y},
        .radius = fmax(1, window_side * radius_share),
    };
}

static void push_stick(hands *h, uint32_t stick, tn_vec2 push) {
    hands_set(h, stick + STICK_X, push.x);
    hands_set(h, stick + STICK_Y, push.y);
    hands_set(h, stick + STICK_PUSH, tn_vec2_length(push));
}

static void lift(touches *t, finger *f, hands *h) {
    const uint32_t held = f->holds;
    f->holds = 0;
    if (held == TN_TOUCH) hands_set(h, TN_TOUCH, holder_of(t, TN_TOUCH) != NULL);
    else push_stick(h, held, (tn_vec2){0});
}

static void drag_stick(finger *f, hands *h) {
    tn_vec2 push = tn_vec2_scale(tn_vec2_sub(f->at, f->center), 1 / f->radius);
    const double length = tn_vec2_length(push);
    if (length > tap_reach) f->has_strayed = true;
    if (length > 1) {
        push = tn_vec2_scale(push, 1 / length);
        f->center = tn_vec2_sub(f->at, tn_vec2_scale(push, f->radius));
    }
    push_stick(h, f->holds, push);
}

uint16_t touches_move(touches *t, const tn_input_event *event, hands *h) {
    finger *f = find_finger(t, event->id);
    if (!f) return 0;
    const uint16_t holds = f->holds;
    f->at = (tn_vec2){event->x, event->y};
    if (holds == TN_TOUCH) hands_set(h, TN_TOUCH, 1);
    else drag_stick(f, h);
    if (event->type != TN_INPUT_TOUCH_UP) return holds;

    lift(t, f, h);
    if (holds != TN_TOUCH && !f->has_strayed && f->seconds < tap_seconds) {
        hands_set(h, holds + STICK_TAP, 1);
        hands_set(h, holds + STICK_TAP, 0);
    }
    return holds;
}

void touches_age(touches *t, double seconds) {
    for (finger *f = t->fingers; f < t->fingers + MAX_FINGERS; f++) f->seconds += seconds;
}

void touches_cancel(touches *t, hands *h) {
    for (finger *f = t->fingers; f < t->fingers + MAX_FINGERS; f++) {
        if (f->holds) lift(t, f, h);
    }
}

static tn_rounded_box disc(const tn_view *view, tn_vec2 center, double radius, double stroke,
                           tn_color color) {
    radius /= view->screen_zoom;
    tn_rounded_box box = {
        .pose = tn_screen_pose(tn_view_to_screen(view, center), TN_LAYER_MENU),
        .size = {radius * 2, radius * 2},
        .corner = radius,
        .stroke = radius * stroke,
        .color = color,
    };
    box.pose.pivot = (tn_vec2){0.5, 0.5};
    return box;
}

// Dark under light, so that it shows on any ground; and once, over all the views of a split screen.
void touches_draw(const touches *t, tn_render render) {
    for (const finger *f = t->fingers; f < t->fingers + MAX_FINGERS; f++) {
        if (!f->holds || f->holds == TN_TOUCH) continue;
        const tn_view view = tn_render_view(render);
        if (view.added) return;
        const tn_rounded_box parts[] = {
            disc(&view, f->center, f->radius, 0, (tn_color){0, 0, 0, 70}),
            disc(&view, f->center, f->radius, 0.04, (tn_color){255, 255, 255, 140}),
            disc(&view, f->at, f->radius * 0.46, 0, (tn_color){0, 0, 0, 70}),
            disc(&view, f->at, f->radius * 0.42, 0, (tn_color){255, 255, 255, 190}),
        };
        tn_render_boxes(render, parts, TN_COUNT(parts));
    }
}
