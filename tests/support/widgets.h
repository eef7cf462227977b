// Finding widgets by name in the fixture's game, and working them with the devices of hands.h.
#pragma once

#include "support/fixture.h"
#include "support/hands.h"

typedef struct place {
    double x, y, width, height;
} place;

static inline const tn_value *widgets_named(const char *name) {
    return tn_member(game_do(g, "widgets %s", name), "widgets");
}

static inline bool is_shown(const char *name) { return widgets_named(name)->count; }

static inline const tn_value *widget_named(const char *name) {
    const tn_value *found = widgets_named(name);
    ck_assert_msg(found->count == 1, "%u widgets are called %s", found->count, name);
    return found->items;
}

static inline const char *text_of(const char *name) {
    const tn_value *text = tn_member(widget_named(name), "text");
    return text ? text->string : "";
}

static inline place place_in(const tn_value *widget) {
    const tn_value *box = tn_member(widget, "box")->items;
    return (place){tn_number(&box[0]), tn_number(&box[1]), tn_number(&box[2]), tn_number(&box[3])};
}

static inline place widget_place(const char *name) { return place_in(widget_named(name)); }

// The last word of the name of the foremost widget that has the focus, or "".
static inline const char *focused(void) {
    const tn_value *all = widgets_named("");
    for (uint32_t i = all->count; i-- > 0;) {
        if (tn_member(&all->items[i], "focused"))
            return strrchr(tn_member(&all->items[i], "name")->string, '/') + 1;
    }
    return "";
}

// Presses and lets go, with a tick after each.
static inline void tap(uint32_t control) {
    hand_down(g, control);
    game_frame(g);
    game_do(g, "step 1");
    hand_up(g, control);
    game_frame(g);
    game_frame(g); // Until devices that were taken are the game's again.
    game_do(g, "step 1");
}

// `across` is from 0 at the widget's left to 1 at its right.
static inline tn_vec2 point_on(const char *name, double across) {
    const place p = widget_place(name);
    return (tn_vec2){p.x + p.width * across, p.y + p.height / 2};
}

static inline void click(tn_vec2 at) {
    hand_point(g, at.x, at.y);
    tap(TN_MOUSE_LEFT);
}

static inline void swipe(tn_vec2 from, tn_vec2 to) {
    hand_touch(g, TN_INPUT_TOUCH_DOWN, 7, from.x, from.y);
    game_frame(g);
    hand_touch(g, TN_INPUT_TOUCH_MOVE, 7, to.x, to.y);
    game_frame(g);
    hand_touch(g, TN_INPUT_TOUCH_UP, 7, to.x, to.y);
    game_frame(g);
}

static inline void touch(tn_vec2 at) { swipe(at, at); }

static inline bool is_paused(void) { return game_host(g)->game->modes & TN_MODE_PAUSED; }

static inline void assert_all_within(double width, double height) {
    const tn_value *all = widgets_named("");
    for (const tn_value *w = all->items; w != all->items + all->count; w++) {
        const char *name = tn_member(w, "name")->string;
        const place p = place_in(w);
        const bool may_scroll = strchr(name, ':') || strstr(name, "-page/");
        ck_assert_msg(p.x >= 0 && p.x + p.width <= width &&
                          (may_scroll || (p.y >= 0 && p.y + p.height <= height)),
                      "%s is at %g, %g, %g, %g", name, p.x, p.y, p.width, p.height);
    }
}
