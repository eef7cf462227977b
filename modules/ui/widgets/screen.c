// The schema of a screen, and the checks that follow it.
#include "screen.h"

const char *const widget_types[] = {"column", "row", "panel",  "stack",  "list",   "grid",  "button", "label",
                                    "image",  "bar", "slider", "toggle", "choice", "field", NULL};

static const char *const anchors[] = {"top-left", "top",         "top-right", "left",         "center",
                                      "right",    "bottom-left", "bottom",    "bottom-right", NULL};

static const tn_field action_fields[] = {
    {TN_FIELD(action, set, TN_STRING), .doc = "A path to give `value` to."},
    {TN_FIELD(action, value, TN_ANY), .doc = "For `set`. Text is a template."},
    {TN_FIELD(action, send, TN_STRING), .doc = "A callback of an entity's scripts."},
    {TN_FIELD(action, to, TN_STRING), .doc = "The path of that entity; by default `self`."},
    {TN_FIELD(action, call, TN_STRING), .doc = "A function that scripts may call."},
    {TN_FIELD(action, tell, TN_STRING), .doc = "A word for the module whose screen this is."},
    {TN_FIELD(action, with, TN_ANY), .doc = "The arguments of `send`, `call` or `tell`. Text is a template."},
    {TN_FIELD(action, close, TN_BOOL), .doc = "Closes this screen."},
    {TN_FIELD(action, open, TN_STRING), .doc = "A screen to open: a file's id, or a stock screen's name."},
    {0},
};

static const tn_schema action_schema = {.name = "action", TN_STRUCT(action, action_fields)};

static const tn_schema widget_schema;
static const tn_field child_field = {.type = TN_RECORD, .schema = &widget_schema};

#define CHILDREN TN_FIELD(widget, children, TN_MAP), .element = &child_field, .doc = "Widgets, by name."
#define RANGE(low, high) .flags = TN_MIN | TN_MAX, .min = (low), .max = (high)

static const tn_field widget_fields[] = {
    {CHILDREN},
    {TN_FIELD(widget, type, TN_ENUM), .choices = widget_types, .flags = TN_REQUIRED, .doc = "What it is."},
    {"style", TN_NAME, offsetof(widget, look), .doc = "One of the theme's styles."},
    {TN_FIELD(widget, text, TN_STRING), .doc = "A template: what it says."},
    {TN_FIELD(widget, value, TN_STRING), .doc = "The path of what it shows and changes."},
    {"do", TN_RECORD, offsetof(widget, action), .schema = &action_schema, .doc = "On a press or a change."},
    {TN_FIELD(widget, each, TN_STRING), .doc = "The path of a list or a map: its children repeat for each."},
    {TN_FIELD(widget, when, TN_STRING), .doc = "A condition on which it is there at all."},
    {TN_FIELD(widget, enabled, TN_STRING), .doc = "A condition on which it can be used."},
    {TN_FIELD(widget, selected, TN_STRING), .doc = "A condition on which it looks selected."},
    {TN_FIELD(widget, anchor, TN_ENUM), .choices = anchors, .doc = "Its place on the screen or in a stack."},
    {TN_FIELD(widget, offset, TN_VEC2), RANGE(-10000, 10000), .doc = "From where the layout puts it."},
    {TN_FIELD(widget, order, TN_INT), .doc = "Among its siblings, lower goes first; then as written."},
    {TN_FIELD(widget, image, TN_REF), .kind = "image", .doc = "What an image shows."},
    {TN_FIELD(widget, picture, TN_STRING), .doc = "The path of an image's id, to show in place of that."},
    {TN_FIELD(widget, min, TN_ANY), .doc = "A number or a path. By default the field's own, or 0."},
    {TN_FIELD(widget, max, TN_ANY), .doc = "A number or a path. By default the field's own, or 1."},
    {TN_FIELD(widget, step, TN_FLOAT), .flags = TN_MIN, .doc = "Of a slider. 0 is a twentieth of its range."},
    {TN_FIELD(widget, options, TN_ANY), .doc = "Of a choice: values, values by label, or a path."},
    {TN_FIELD(widget, hint, TN_STRING), .doc = "A template: in an empty field, a choice or beside a slider."},
    {TN_FIELD(widget, limit, TN_INT), RANGE(1, 1000), .doc = "The most characters that a field takes."},
    {TN_FIELD(widget, columns, TN_INT), RANGE(0, 100), .doc = "Of a grid. 0 is as many as fit."},
    {TN_FIELD(widget, opacity, TN_ANY), .doc = "A number or a path, from 0 to 1."},
    {TN_FIELD(widget, markup, TN_BOOL), .doc = "Its text has BBCode."},
    {TN_FIELD(widget, typing, TN_FLOAT), .flags = TN_MIN, .doc = "Characters a second, to type a label out."},
    {TN_FIELD(widget, focus, TN_BOOL), .doc = "Has the focus when its screen appears."},
    STYLE_FIELDS,
    {0},
};

static const tn_schema widget_schema = {
    .name = "widget",
    TN_STRUCT(widget, widget_fields),
    .defaults = &(const widget){.anchor = 4, .limit = 64},
};

static const tn_field screen_fields[] = {
    {CHILDREN},
    {"style", TN_NAME, offsetof(widget, look), .doc = "One of the theme's styles."},
    {TN_FIELD(screen, modal, TN_BOOL), .doc = "Takes the devices from the game, as any opened screen does."},
    {TN_FIELD(screen, shares, TN_BOOL), .doc = "Leaves the game the controls that menus do not use."},
    {TN_FIELD(screen, pauses, TN_BOOL), .doc = "Stops the world while it is shown."},
    {TN_FIELD(screen, popup, TN_BOOL), .doc = "Leaves the screen that opened it in sight."},
    {TN_FIELD(screen, opened_by, TN_NAME), .doc = "An input action that opens it, and closes it again."},
    {TN_FIELD(screen, replaces, TN_NAME), .doc = "A stock screen, whose data and verbs it takes over."},
    {TN_FIELD(screen, theme, TN_REF), .kind = "theme", .doc = "By default the game's themes/default."},
    {TN_FIELD(screen, locals, TN_ANY), .doc = "Its own variables, as they are when it appears."},
    {TN_FIELD(screen, back, TN_RECORD), .schema = &action_schema,
     .doc = "On Escape or B, instead of closing."},
    {TN_FIELD(screen, confirm, TN_RECORD), .schema = &action_schema,
     .doc = "On a press that no widget takes."},
    STYLE_FIELDS,
    {0},
};

const tn_schema screen_schema = {
    .name = "screen",
    .doc = "A tree of widgets.",
    TN_STRUCT(screen, screen_fields),
    .defaults = &(const screen){.root.type = WIDGET_STACK},
};

typedef struct visitor {
    path_visitor *visit;
    void *context;
    tn_error *error;
} visitor;

static bool blame(const visitor *v, tn_place place) {
    v->error->place = place;
    return false;
}

static bool in_path(const visitor *v, phrase p) {
    if (!p.text) return true;
    if (!check_path(span_of(p.text), v->error)) return blame(v, p.place);
    if (v->visit) v->visit(v->context, span_of(p.text), p.place);
    return true;
}

static bool in_template(const visitor *v, phrase p) {
    for (const char *rest = tn_text(p.text); *rest;) {
        piece read;
        rest = read_piece(rest, &read, v->error);
        if (!rest) return blame(v, p.place);
        if (read.is_path && v->visit) v->visit(v->context, read.span, p.place);
    }
    return true;
}

static bool in_condition(const visitor *v, phrase p) {
    for (const char *rest = tn_text(p.text); *rest;) {
        clause read;
        rest = read_clause(rest, &read, v->error);
        if (!rest) return blame(v, p.place);
        if (v->visit) v->visit(v->context, read.path, p.place);
    }
    return true;
}

phrase phrase_in(const tn_value *value) {
    return tn_is(value, TN_VALUE_STRING) ? (phrase){(char *)value->string, value->place} : (phrase){0};
}

bool visit_action_paths(const action *a, path_visitor *visit, void *context, tn_error *error) {
    const visitor v = {visit, context, error};
    for (uint32_t i = 0; a->with && i < a->with->count; i++) {
        if (!in_template(&v, phrase_in(&a->with->items[i]))) return false;
    }
    return in_path(&v, a->set) && in_path(&v, a->to) && in_template(&v, phrase_in(a->value));
}

bool visit_widget_paths(const widget *w, path_visitor *visit, void *context, tn_error *error) {
    const tn_value *const free_form[] = {w->min, w->max, w->opacity, w->options};
    const visitor v = {visit, context, error};
    for (uint32_t i = 0; i < TN_COUNT(free_form); i++) {
        if (!in_path(&v, phrase_in(free_form[i]))) return false;
    }
    return in_template(&v, w->text) && in_template(&v, w->hint) && in_path(&v, w->value) &&
           in_path(&v, w->picture) && in_path(&v, w->each) && in_condition(&v, w->when) &&
           in_condition(&v, w->enabled) && in_condition(&v, w->selected) &&
           visit_action_paths(&w->action, visit, context, error);
}

// Every TN_STRING in these schemas is a phrase.
static bool place_phrases(const tn_schema *schema, void *record, const tn_value *source, tn_error *error) {
    for (uint32_t i = 0; source && i < source->count; i++) {
        const tn_value *member = &source->items[i];
        const tn_field *field = tn_find_field(schema, member->key);
        if (tn_is(member, TN_VALUE_STRING) && strlen(member->string) > MAX_PHRASE) {
            return tn_fail_at(error, TN_ERROR_LIMIT, member->place, "%s is longer than the limit of %d bytes",
                              member->key, MAX_PHRASE);
        }
        if (field->type == TN_STRING) ((phrase *)tn_field_in(field, record))->place = member->place;
    }
    return true;
}

static bool finish_action(const tn_host *host, action *a, const tn_value *source, tn_error *error) {
    if (!source) return true;
    a->place = source->place;
    if (!place_phrases(&action_schema, a, source, error)) return false;
    if (a->with && (a->with->type != TN_VALUE_ARRAY || a->with->count > MAX_ARGUMENTS)) {
        return tn_fail_at(error, TN_ERROR_DATA, tn_member(source, "with")->place,
                          "with must be an array of at most %d arguments", MAX_ARGUMENTS);
    }
    if (a->call.text && !tn_find_function(host, a->call.text, TN_FOR_SCRIPTS, error)) {
        const tn_error cause = *error;
        return tn_fail_at(error, cause.code, a->call.place, "call: %s that scripts may call", cause.message);
    }
    return visit_action_paths(a, NULL, NULL, error);
}

static bool check_type(const widget *w, tn_error *error) {
    static const char *const numbers[] = {"min", "max", "opacity"};
    const char *type = widget_types[w->type];
    const tn_place place = w->source->place;
    for (uint32_t i = 0; i < TN_COUNT(numbers); i++) {
        const tn_value *given = tn_member(w->source, numbers[i]);
        if (given && !tn_is_number(given) && given->type != TN_VALUE_STRING)
            return tn_fail_at(error, TN_ERROR_DATA, given->place, "%s must be a number or a path",
                              given->key);
    }
    if (w->options && !w->options->count && w->options->type != TN_VALUE_STRING)
        return tn_fail_at(error, TN_ERROR_DATA, place, "%s: options must be values or a path", w->name);
    if (w->type >= WIDGET_LABEL && (w->children.count || w->each.text))
        return tn_fail_at(error, TN_ERROR_DATA, place, "%s: a %s cannot have children", w->name, type);
    if (w->type >= WIDGET_BAR && !w->value.text)
        return tn_fail_at(error, TN_ERROR_DATA, place, "%s: a %s needs \"value\"", w->name, type);
    if (w->text.text && (w->type < WIDGET_BUTTON || w->type == WIDGET_IMAGE || w->children.count))
        return tn_fail_at(error, TN_ERROR_DATA, w->text.place, "%s: this text belongs in a label", w->name);
    return true;
}

typedef struct finisher {
    const tn_host *host;
    uint32_t widgets;
    tn_error *error;
} finisher;

static bool finish_widget(finisher *f, widget *w, const tn_schema *schema, const tn_value *source) {
    w->source = source;
    if (++f->widgets > MAX_DECLARED) {
        return tn_fail_at(f->error, TN_ERROR_LIMIT, source->place,
                          "the screen has more than the limit of %d widgets", MAX_DECLARED);
    }
    if (!place_phrases(schema, w, source, f->error) || !finish_style(&w->style, source, f->error) ||
        !finish_action(f->host, &w->action, tn_member(source, "do"), f->error) || !check_type(w, f->error) ||
        !visit_widget_paths(w, NULL, NULL, f->error))
        return false;

    const tn_value *children = tn_member(source, "children");
    for (uint32_t i = 0; children && i < children->count; i++) {
        widget *child = tn_map_get(&widget_fields[0], &w->children, children->items[i].key);
        child->name = children->items[i].key;
        if (!finish_widget(f, child, &widget_schema, &children->items[i])) return false;
        const widget **link = &w->first;
        while (*link && (*link)->order <= child->order) link = &((widget *)*link)->next;
        child->next = *link;
        *link = child;
    }
    return true;
}

bool finish_screen(const tn_host *host, screen *s, const tn_value *source, tn_error *error) {
    if (s->locals && (s->locals->type != TN_VALUE_OBJECT || s->locals->count > MAX_LOCALS))
        return tn_fail_at(error, TN_ERROR_DATA, tn_member(source, "locals")->place,
                          "locals must be an object of at most %d", MAX_LOCALS);
    s->root.name = "";
    return finish_action(host, &s->back, tn_member(source, "back"), error) &&
           finish_action(host, &s->confirm, tn_member(source, "confirm"), error) &&
           finish_widget(&(finisher){host, 0, error}, &s->root, &screen_schema, source);
}
