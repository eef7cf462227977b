// The recorded requests by which a screen changes the game, and the commands that work widgets by name.
#include "ui.h"

typedef struct arguments {
    tn_entity entity;
    char *name;
    tn_value *path, *value;
    tn_name package;
    bool on;
} arguments;

static const char *word_at(const tn_value *path, uint32_t index) {
    return path->items[index].type == TN_VALUE_STRING ? path->items[index].string : "";
}

// A map gains a key that it lacks.
static bool set_field(void *self, const tn_invocation *call) {
    ui *u = self;
    const arguments *a = call->arguments;
    const uint32_t count = tn_is(a->path, TN_VALUE_ARRAY) ? a->path->count : 0;
    datum whole = {0};
    datum d = {.value = tn_entity_value(a->entity)};
    for (uint32_t i = 0; i < count; i++) {
        whole = d;
        d = step_into(u, &whole, word_at(a->path, i), NULL);
    }
    if (d.home != HOME_WORLD || count < 2)
        return tn_fail(call->error, TN_ERROR_MISSING, "that field is not there");
    const char *key = word_at(a->path, count - 1);
    tn_field named = *d.field;
    named.name = key;
    void *data = d.data ? d.data : tn_map_put(u->host, whole.field, whole.data, key);
    const tn_value nothing = tn_null();
    const tn_context context = {a->package, .scene = call->context.scene};
    const bool stored =
        tn_decode(u->host, &named, data, a->value ? a->value : &nothing, context, call->error);
    if (!stored && !d.data) tn_map_remove(u->host, whole.field, whole.data, key);
    tn_settle(u->host, d.entity);
    return stored;
}

// Through an event, because a function is then called just as from a script: one that must wait is deferred.
static bool call_function(void *self, const tn_invocation *call) {
    const ui *u = self;
    const arguments *a = call->arguments;
    if (!tn_is(a->value, TN_VALUE_ARRAY)) return tn_fail(call->error, TN_ERROR_DATA, "with must be an array");
    if (!tn_find_function(u->host, tn_text(a->name), TN_FOR_SCRIPTS, call->error)) return false;
    tn_emit(u->host, ui_events, a, 1);
    return true;
}

void hear_call(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    const tn_host *host = ((const ui *)self)->host;
    const arguments *a = event;
    tn_arena arena = {0};
    tn_error error;
    const tn_function *function = tn_find_function(host, a->name, TN_FOR_SCRIPTS, &error);
    const tn_context context = {a->package, tn_player_scene(host, 0), a->entity};
    if (!tn_call(host, function, a->value, context, &arena, &error))
        tn_log(host, TN_NOTICE, "%s: %s", a->name, error.message);
    tn_arena_free(&arena);
}

static bool set_pause(void *self, const tn_invocation *call) {
    const ui *u = self;
    const tn_game *game = u->host->game;
    const bool on = ((const arguments *)call->arguments)->on;
    const bool *was_paused = tn_get(u->host, game->entity, u->pause_component);
    if (on == (was_paused != NULL)) return true;
    const bool paused = on || *was_paused;
    if (on) *(bool *)tn_add(u->host, game->entity, u->pause_component) = game->modes & TN_MODE_PAUSED;
    else tn_drop(u->host, game->entity, u->pause_component);
    tn_set_mode(u->host, TN_MODE_PAUSED, paused);
    return true;
}

static bool settle(ui *u) {
    gather_sheets(u);
    hold_pause(u);
    return true;
}

static bool open_named(void *self, const tn_invocation *call) {
    ui *u = self;
    const arguments *a = call->arguments;
    const tn_name name = name_screen(u, tn_text(a->name), call->context.package, call->error);
    return name && open_screen(u, (showing){name, a->entity, .player = ANY_PLAYER}, call->error) && settle(u);
}

static bool close_named(void *self, const tn_invocation *call) {
    ui *u = self;
    const char *written = ((const arguments *)call->arguments)->name;
    const tn_name name = written ? name_screen(u, written, call->context.package, call->error) : NULL;
    if (written && !name) return false;
    close_screen(u, name);
    return settle(u);
}

static const char *path_of(const node *n, tn_arena *arena) {
    return n->parent ? tn_arena_format(arena, "%s/%s", path_of(n->parent, arena), n->name) : n->name;
}

// Each word of the query is the node's name or an ancestor's, in order. Any between may be left out.
static bool answers_to(const node *n, span query, bool must_match) {
    if (!query.length || !n) return !query.length;
    const size_t length = strlen(n->name);
    const size_t before = query.length - length;
    const bool matches = length <= query.length && !memcmp(query.text + before, n->name, length) &&
                         (before == 0 || query.text[before - 1] == '/');
    if (matches) return answers_to(n->parent, (span){query.text, before ? before - 1 : 0}, false);
    return !must_match && answers_to(n->parent, query, false);
}

static node *find_named(ui *u, const char *query, tn_error *error) {
    for (uint32_t i = u->sheets.count; i-- > 0;) {
        for (node *n = u->sheets.items[i]->root; n; n = n->after) {
            if (answers_to(n, span_of(query), true)) return n;
        }
    }
    tn_fail(error, TN_ERROR_MISSING, "no widget \"%.200s\" is shown", query);
    return NULL;
}

static tn_value describe(const ui *u, const node *n, tn_arena *arena) {
    tn_value d = tn_object();
    tn_value place = tn_array();
    for (uint32_t i = 0; i < 4; i++)
        tn_push(arena, &place, tn_int(llround((i < 2 ? n->box.at : n->box.size)[i % 2])));
    tn_put(arena, &d, "name", tn_string(path_of(n, arena)));
    tn_put(arena, &d, "type", tn_string(widget_types[n->widget->type]));
    tn_put(arena, &d, "box", place);
    if (*n->text) tn_put(arena, &d, "text", tn_string(n->text));
    if (n->widget->value.text)
        tn_put(arena, &d, "value", u->editor.id == n->id ? tn_string(u->editor.text) : n->value);
    if (n->image) tn_put(arena, &d, "image", tn_string(n->image));
    if (n->sheet->focus == n->id) tn_put(arena, &d, "focused", tn_bool(true));
    if (!n->enabled) tn_put(arena, &d, "disabled", tn_bool(true));
    return d;
}

static bool list_widgets(void *self, const tn_invocation *call) {
    ui *u = self;
    const span query = span_of(tn_text(((const arguments *)call->arguments)->name));
    tn_value *widgets = ((arguments *)call->results)->value = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    *widgets = tn_array();
    build(u);
    for (uint32_t i = 0; i < u->sheets.count; i++) {
        for (const node *n = u->sheets.items[i]->root; n; n = n->after) {
            if (answers_to(n, query, true)) tn_push(call->arena, widgets, describe(u, n, call->arena));
        }
    }
    return true;
}

static bool is_within_reach(const ui *u, const node *n) {
    for (uint32_t i = u->sheets.count; u->sheets.items[--i] != n->sheet;) {
        if (u->sheets.items[i] == modal_sheet(u)) return false;
    }
    return n->focusable;
}

static bool give_value(ui *u, node *n, const tn_value *value, tn_error *error) {
    const uint32_t type = n->widget->type;
    const bool is_option = find_option(n, value);
    if (type == WIDGET_SLIDER && tn_is_number(value)) slide_to(u, n, tn_number(value));
    else if (type == WIDGET_FIELD) enter_text(u, n, text_of(u, *value, FORMAT_PLAIN));
    else if (is_option || (type == WIDGET_TOGGLE && value->type == TN_VALUE_BOOL)) change(u, n, *value);
    else
        return tn_fail(error, TN_ERROR_DATA, "the %s \"%s\" does not take that value", widget_types[type],
                       n->name);
    return true;
}

static bool work_widget(void *self, const tn_invocation *call) {
    ui *u = self;
    const arguments *a = call->arguments;
    build(u);
    node *n = find_named(u, tn_text(a->name), call->error);
    if (!n) return false;
    if (!is_within_reach(u, n))
        return tn_fail(call->error, TN_ERROR_STATE, "\"%.200s\" cannot be used just now", a->name);
    n->sheet->focus = n->id;
    reveal(n);
    u->link =
        n->widget->type == WIDGET_LABEL && tn_is(a->value, TN_VALUE_INT) ? (uint32_t)a->value->integer : 1;
    if (!a->value || n->widget->type == WIDGET_LABEL) activate(u, n);
    else if (!give_value(u, n, a->value, call->error)) return false;
    return settle(u);
}

#define TEXT(word) .name = (word), .type = TN_STRING, .offset = offsetof(arguments, name)
#define VALUE(word) .name = (word), .type = TN_ANY, .offset = offsetof(arguments, value)
#define PACKAGE TN_FIELD(arguments, package, TN_NAME), .doc = "Owns the bare names."

static const tn_field set_fields[] = {
    {TN_FIELD(arguments, entity, TN_ENTITY), .flags = TN_REQUIRED},
    {TN_FIELD(arguments, path, TN_ANY), .flags = TN_REQUIRED,
     .doc = "An array of words, from a component on."},
    {VALUE("value"), .flags = TN_REQUIRED},
    {PACKAGE},
    {0},
};

static const tn_field call_fields[] = {
    {TEXT("function"), .flags = TN_REQUIRED},
    {VALUE("with"), .flags = TN_REQUIRED, .doc = "An array of arguments."},
    {PACKAGE},
    {TN_FIELD(arguments, entity, TN_ENTITY), .doc = "On whose behalf."},
    {0},
};

static const tn_field open_fields[] = {
    {TEXT("screen"), .flags = TN_REQUIRED, .doc = "A file's id, or a stock screen's name."},
    {TN_FIELD(arguments, entity, TN_ENTITY), .doc = "What it calls `self`."},
    {0},
};

static const tn_field pause_fields[] = {{TN_FIELD(arguments, on, TN_BOOL), .flags = TN_REQUIRED}, {0}};
static const tn_field close_fields[] = {{TEXT("screen"), .doc = "With none, all."}, {0}};
static const tn_field query_fields[] = {{TEXT("name"), .doc = "With none, all."}, {0}};
static const tn_field widgets_fields[] = {{VALUE("widgets")}, {0}};
static const tn_field work_fields[] = {{TEXT("name"), .flags = TN_REQUIRED}, {VALUE("value")}, {0}};

const tn_schema ui_events[] = {{.name = "ui_called", .flags = TN_INTERNAL, TN_STRUCT(arguments, call_fields)},
                               {0}};

const tn_function ui_functions[] = {
    {"ui_set",
     "Sets a field as a widget does.",
     TN_FOR_CONSOLE | TN_RECORDED,
     {TN_STRUCT(arguments, set_fields)},
     .run = set_field},
    {"ui_call",
     "Calls a function as a script would.",
     TN_FOR_CONSOLE | TN_RECORDED,
     {TN_STRUCT(arguments, call_fields)},
     .run = call_function},
    {"ui_pause",
     "Stops the world for a screen, or puts it back as it was.",
     TN_FOR_CONSOLE | TN_RECORDED,
     {TN_STRUCT(arguments, pause_fields)},
     .run = set_pause},
    {"open_screen",
     "Opens a screen over the others.",
     TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
     {TN_STRUCT(arguments, open_fields)},
     .run = open_named},
    {"close_screen",
     "Closes a screen, and those opened after it.",
     TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
     {TN_STRUCT(arguments, close_fields)},
     .run = close_named},
    {"widgets",
     "Lists the widgets that are shown.",
     TN_FOR_CONSOLE,
     {TN_STRUCT(arguments, query_fields)},
     {TN_STRUCT(arguments, widgets_fields)},
     list_widgets},
    {"press",
     "Presses a widget, or gives it a value, as the player would.",
     TN_FOR_CONSOLE,
     {TN_STRUCT(arguments, work_fields)},
     .run = work_widget},
    {0},
};
