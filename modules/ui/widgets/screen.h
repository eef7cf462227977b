// A screen as its file declares it: a tree of widgets, whose text and values are bound by paths.
#pragma once

#include "syntax.h"
#include "theme.h"

enum { MAX_DECLARED = 2000, MAX_PHRASE = 4096, MAX_ARGUMENTS = 8, MAX_LOCALS = 64 };

// Those before WIDGET_LABEL hold others, and those from WIDGET_SLIDER on change a value.
typedef enum widget_type {
    WIDGET_COLUMN,
    WIDGET_ROW,
    WIDGET_PANEL,
    WIDGET_STACK,
    WIDGET_LIST,
    WIDGET_GRID,
    WIDGET_BUTTON,
    WIDGET_LABEL,
    WIDGET_IMAGE,
    WIDGET_BAR,
    WIDGET_SLIDER,
    WIDGET_TOGGLE,
    WIDGET_CHOICE,
    WIDGET_FIELD,
} widget_type;

extern const char *const widget_types[];

// A path, a condition or a template. Its bare names belong to the package that wrote it.
typedef struct phrase {
    char *text; // NULL if it is not given.
    tn_place place;
} phrase;

// Its parts are carried out in this order.
typedef struct action {
    phrase set, send, to, call, tell, open;
    bool close;
    tn_value *value, *with;
    tn_place place; // All zero if there is no action.
} action;

typedef struct widget widget;
struct widget {
    style style;
    uint32_t type, anchor;
    tn_name look;
    int64_t order, columns, limit;
    tn_vec2 offset;
    phrase text, hint, value, picture, each, when, enabled, selected;
    tn_value *min, *max, *opacity, *options;
    tn_name image;
    double step, typing;
    bool markup, focus;
    action action;
    tn_map children;

    const char *name;
    const tn_value *source;
    const widget *first, *next; // Its first child and its next sibling, in the order in which they are shown.
};

typedef struct screen {
    widget root;
    bool modal, shares, pauses, popup;
    tn_name theme, replaces, opened_by;
    tn_value *locals;
    action back, confirm;
} screen;

extern const tn_schema screen_schema;

// Checks what the schema cannot of a screen that was decoded from `source`, which must outlive it.
bool finish_screen(const tn_host *host, screen *s, const tn_value *source, tn_error *error);

// Empty unless the value is text.
phrase phrase_in(const tn_value *value);

// Calls `visit`, unless it is NULL, for each path of a widget or an action. Fails on one that is malformed.
typedef void path_visitor(void *context, span path, tn_place place);
bool visit_widget_paths(const widget *w, path_visitor *visit, void *context, tn_error *error);
bool visit_action_paths(const action *a, path_visitor *visit, void *context, tn_error *error);
