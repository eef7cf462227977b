// Links in texts. Where a link lies depends on the machine's fonts, so a click is found here, outside the
// simulation, and reaches it as a request.
#include "text.h"

#include <inttypes.h>

typedef struct link_event {
    tn_entity entity;
    char *link;
} link_event;

void offer_links(writer *w, tn_entity entity, tn_label *label) {
    if (!label->markup || !strstr(tn_text(label->text), "[url=")) return;
    if (tn_same_entity(entity, w->hovered.entity)) label->lit_link = (uint32_t)w->hovered.number;
    const tn_view view = tn_render_view(w->render);
    if (!view.picture) TN_APPEND(&w->drawn, (drawn_text){entity, *label, view});
}

static bool is_in_view(const tn_view *view, tn_vec2 pixel) {
    const tn_vec2 within = tn_vec2_sub(pixel, view->corner);
    return within.x >= 0 && within.y >= 0 && within.x < view->size.x && within.y < view->size.y;
}

static bool covers(const tn_pose *a, const tn_pose *b) {
    const bool same_space = (a->flags & TN_ON_SCREEN) == (b->flags & TN_ON_SCREEN);
    return same_space ? a->layer >= b->layer : a->flags & TN_ON_SCREEN;
}

static text_link link_under(const writer *w, tn_vec2 pixel) {
    text_link found = {0};
    const tn_pose *front = NULL;
    for (uint32_t i = 0; i < w->drawn.count; i++) {
        drawn_text *d = &w->drawn.items[i];
        const text *t = tn_get(w->host, d->entity, w->component);
        if (!t || !is_in_view(&d->view, pixel) || (front && !covers(&d->label.pose, front))) continue;
        d->label.text = t->text;
        const bool on_screen = d->label.pose.flags & TN_ON_SCREEN;
        const tn_vec2 point =
            on_screen ? tn_view_to_screen(&d->view, pixel) : tn_view_to_world(&d->view, pixel);
        const uint32_t number = tn_render_link_at(w->render, &d->label, point);
        if (!number) continue;
        found = (text_link){d->entity, number};
        front = &d->label.pose;
    }
    return found;
}

static void click(writer *w, const tn_input_event *event, text_link link) {
    if (!link.number || !tn_input_is_free(w->input, event)) return;
    tn_input_claim(w->input, event);
    const tn_value entity = tn_entity_value(link.entity);
    tn_arena_reset(&w->scratch);
    const char *handle = tn_format_json(w->host, &entity, 0, &w->scratch);
    tn_request(w->host, tn_arena_format(&w->scratch, "click_link %s %" PRId64, handle, link.number), NULL);
}

static void hear_devices(writer *w) {
    tn_vec2 pointer;
    if (tn_input_pointer(w->input, &pointer)) w->hovered = link_under(w, pointer);
    uint32_t count;
    const tn_input_event *events = tn_input_events(w->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        const tn_input_event *event = &events[i];
        if (tn_event_presses(event, TN_MOUSE_LEFT)) click(w, event, w->hovered);
        if (event->type == TN_INPUT_TOUCH_DOWN) click(w, event, link_under(w, (tn_vec2){event->x, event->y}));
    }
}

void point_at_links(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    writer *w = self;
    w->hovered = (text_link){0};
    tn_error no_input;
    if (w->drawn.count && !w->input.slot)
        w->input.slot = tn_connect(w->host, TN_INPUT_ID, sizeof(tn_input_api), &no_input);
    if (w->drawn.count && w->input.slot) hear_devices(w);
    w->drawn.count = 0;
}

static bool click_link(void *self, const tn_invocation *call) {
    const writer *w = self;
    const text_link *link = call->arguments;
    const text *t = tn_get(w->host, link->entity, w->component);
    const link_event event = {
        link->entity,
        tn_link_target(call->arena, t && t->markup ? tn_text(t->text) : "", (uint32_t)link->number)};
    if (!event.link)
        return tn_fail(call->error, TN_ERROR_DATA, "its text has no link %" PRId64, link->number);
    tn_emit(w->host, link_events, &event, 1);
    return true;
}

static bool escape_markup(void *self, const tn_invocation *call) {
    (void)self;
    *(char **)call->results = tn_escape_markup(call->arena, tn_text(*(char *const *)call->arguments));
    return true;
}

static const tn_field event_fields[] = {
    {TN_FIELD(link_event, entity, TN_ENTITY), .doc = "Whose text it is."},
    {TN_FIELD(link_event, link, TN_STRING), .doc = "What follows \"url=\" in the link."},
    {0},
};

const tn_schema link_events[] = {
    {"link_clicked", "The player clicks or taps a link in a text.", TN_STRUCT(link_event, event_fields)},
    {0},
};

static const tn_field link_fields[] = {
    {TN_FIELD(text_link, entity, TN_ENTITY), .flags = TN_REQUIRED, .doc = "One that has a text."},
    {TN_FIELD(text_link, number, TN_INT), .flags = TN_REQUIRED | TN_MIN | TN_MAX, .min = 1, .max = UINT16_MAX,
     .doc = "Counts its links from 1."},
    {0},
};

static const tn_field plain_fields[] = {
    {.name = "text", .type = TN_STRING, .flags = TN_REQUIRED, .doc = "Such as a player's name."},
    {0},
};

static const tn_field markup_fields[] = {
    {.name = "markup", .type = TN_STRING, .doc = "Shows that text."},
    {0},
};

const tn_function markup_functions[] = {
    {.name = "click_link",
     .doc = "Follows a link in an entity's text.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(text_link, link_fields)},
     .run = click_link},
    {.name = "escape_markup",
     .doc = "Makes text safe to put among BBCode tags.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(char *, plain_fields)},
     .results = {TN_STRUCT(char *, markup_fields)},
     .run = escape_markup},
    {0},
};
