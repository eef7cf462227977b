// Makes a sheet's nodes from its widgets: repeats templates, follows paths, and dresses each in its style.
#include "ui.h"

#include <tenon/markup.h>

// Work counts widgets, the words of paths and bytes of text, so that no screen can stall the game.
enum { MAX_WORK = 200000, NODE_WORK = 16 };

typedef struct builder {
    ui *ui;
    sheet *sheet;
    node *last;
    bool typing;
} builder;

static uint64_t mix(uint64_t hash, const char *text) {
    do hash = (hash ^ (uint8_t)*text) * 0x100000001b3;
    while (*text++);
    return hash;
}

// Past the limit, widgets forget from one frame to the next.
static memo *memo_for(ui *u, uint64_t id) {
    memo *m = u->memos;
    while (m < u->memos + u->memo_count && m->id != id) m++;
    if (m == u->memos + MAX_MEMOS) return TN_ARENA_ARRAY(&u->frame, memo, 1);
    if (m == u->memos + u->memo_count) u->memos[u->memo_count++] = (memo){.id = id};
    m->seen = true;
    return m;
}

static void sweep_memos(ui *u) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < u->memo_count; i++) {
        if (!u->memos[i].seen) continue;
        u->memos[kept] = u->memos[i];
        u->memos[kept++].seen = false;
    }
    u->memo_count = kept;
}

static double number_from(asker a, const tn_value *given, double otherwise) {
    const datum d = follow_phrase(a, phrase_in(given));
    const tn_value value = tn_is_number(given) ? *given : value_of(a.ui, &d);
    return tn_is_number(&value) && isfinite(tn_number(&value)) ? tn_number(&value) : otherwise;
}

static tn_value options_of(asker a, const node *n) {
    enum { MAX_OPTIONS = 1000 };
    const tn_value *given = n->widget->options;
    if (given && given->type != TN_VALUE_STRING) {
        a.sheet->work += given->count;
        return *given;
    }
    const datum d = follow_phrase(a, phrase_in(given));
    tn_value options = tn_array();
    for (uint32_t i = 0; i < count_items(&d) && i < MAX_OPTIONS; i++, a.sheet->work++) {
        const scope item = scope_of_item(a.ui, &d, i);
        tn_push(&a.ui->frame, &options,
                item.key.type == TN_VALUE_STRING ? item.key : value_of(a.ui, &item.item));
    }
    const tn_field *field = n->bound.field;
    for (uint32_t i = 0; !given && field && field->type == TN_ENUM && field->choices[i]; i++)
        tn_push(&a.ui->frame, &options, tn_string(field->choices[i]));
    return options;
}

static bool is_same(const tn_value *a, const tn_value *b) {
    if (tn_is_number(a) && tn_is_number(b)) return tn_number(a) == tn_number(b);
    if (a->type != b->type || a->count != b->count) return false;
    if (a->type == TN_VALUE_STRING) return strcmp(a->string, b->string) == 0;
    if (a->type == TN_VALUE_ENTITY) return tn_same_entity(a->entity, b->entity);
    for (uint32_t i = 0; i < a->count; i++) {
        if (!is_same(&a->items[i], &b->items[i])) return false;
    }
    return is_truthy(*a) == is_truthy(*b);
}

const tn_value *find_option(const node *n, const tn_value *value) {
    for (uint32_t i = 0; i < n->options.count; i++) {
        if (is_same(&n->options.items[i], value)) return &n->options.items[i];
    }
    return NULL;
}

static void bind_value(asker a, node *n) {
    const widget *w = n->widget;
    n->bound = follow_phrase(a, w->value);
    n->value = value_of(a.ui, &n->bound);
    const tn_field *field = n->bound.field;
    n->min = number_from(a, w->min, field && field->flags & TN_MIN ? field->min : 0);
    n->max = number_from(a, w->max, field && field->flags & TN_MAX ? field->max : n->min + 1);
    if (w->type == WIDGET_CHOICE) n->options = options_of(a, n);
    a.value = &n->value;
    n->text = expand(a, w->text, w->markup);
    n->hint = expand(a, w->hint, false);
    if (w->type != WIDGET_CHOICE || w->hint.text) return;
    const tn_value *chosen = find_option(n, &n->value);
    const bool labelled = chosen && n->options.type == TN_VALUE_OBJECT;
    n->hint = labelled ? chosen->key : text_of(a.ui, n->value, FORMAT_TITLE);
}

// With no window no time passes, so there the text is whole at once.
static void type_out(builder *b, node *n) {
    n->memo = memo_for(b->ui, n->id);
    const uint64_t hash = mix(1, n->text);
    if (n->memo->text_hash != hash) *n->memo = (memo){n->id, hash, .speed = n->widget->typing, .seen = true};
    if (b->ui->host->game->headless) return;
    const char *rest = n->widget->markup ? tn_plain_text(&b->ui->frame, n->text) : n->text;
    for (uint32_t shown = 1; *rest && shown <= n->memo->typed; shown++) {
        do rest++;
        while ((*rest & 0xc0) == 0x80);
    }
    n->hidden = (uint32_t)strlen(rest);
    b->typing |= n->hidden > 0;
}

// Only ids that are known already are interned, since a script may make up text without end.
static tn_name bound_image(asker a, const widget *w) {
    const datum d = follow_phrase(a, w->picture);
    const tn_value id = value_of(a.ui, &d);
    const bool is_name = d.field ? d.field->type == TN_REF : a.sheet->stock != NULL;
    return id.type == TN_VALUE_STRING && is_name ? tn_intern(a.ui->host, id.string) : w->image;
}

static void dress(const ui *u, node *n) {
    const widget *w = n->widget;
    const wardrobe wardrobe = n->sheet->wardrobe;
    const char *type = n->parent ? widget_types[w->type] : "screen";
    const bool held = u->pointer.held == n->id && u->pointer.gesture == GESTURE_PRESS;
    const uint32_t states =
        (uint32_t)n->selected << STATE_SELECTED | (uint32_t)(n->sheet->focus == n->id) << STATE_FOCUSED |
        (uint32_t)(held || u->editor.id == n->id) << STATE_PRESSED | (uint32_t)!n->enabled << STATE_DISABLED;
    n->style = inherited_from(n->parent ? &n->parent->style : &(style){0});
    wear_look(&n->style, wardrobe, type);
    wear_look(&n->style, wardrobe, w->look);
    cover_style(&n->style, &w->style);
    wear_states(&n->style, wardrobe, type, states);
    wear_states(&n->style, wardrobe, w->look, states);
}

static void fill_in(builder *b, node *n) {
    const widget *w = n->widget;
    const asker a = {b->ui, b->sheet, .scope = n->scope};
    n->enabled = (!n->parent || n->parent->enabled) && holds(a, w->enabled);
    n->selected = w->selected.text && holds(a, w->selected);
    n->opacity = fmax(0, fmin(1, number_from(a, w->opacity, 1))) * (n->parent ? n->parent->opacity : 1);
    bind_value(a, n);
    if (w->type == WIDGET_IMAGE) n->image = bound_image(a, w);
    if (w->type == WIDGET_LIST || w->type == WIDGET_GRID) n->memo = memo_for(b->ui, n->id);
    if (w->type == WIDGET_LABEL && w->typing > 0) type_out(b, n);
    const bool has_links =
        w->type == WIDGET_LABEL && w->markup && w->action.place.file && tn_count_links(n->text);
    n->focusable = n->enabled && (w->type == WIDGET_BUTTON || w->type >= WIDGET_SLIDER || has_links);
    dress(b->ui, n);
}

static node *make_node(builder *b, const widget *w, node *parent, const scope *within);

static bool has_room(const builder *b) { return b->sheet->work < MAX_WORK; }

static node **add_children(builder *b, node *parent, const scope *within, node **link) {
    for (const widget *w = parent->widget->first; w && has_room(b); w = w->next) {
        if (!holds((asker){b->ui, b->sheet, .scope = within}, w->when)) continue;
        *link = make_node(b, w, parent, within);
        link = &(*link)->next;
    }
    return link;
}

static void repeat_children(builder *b, node *parent) {
    const datum all = follow_phrase((asker){b->ui, b->sheet, .scope = parent->scope}, parent->widget->each);
    node **link = &parent->first;
    for (uint32_t i = 0; i < count_items(&all) && has_room(b); i++, b->sheet->work += 2) {
        scope *item = TN_ARENA_ARRAY(&b->ui->frame, scope, 1);
        *item = scope_of_item(b->ui, &all, i);
        item->outer = parent->scope;
        link = add_children(b, parent, item, link);
    }
}

static node *make_node(builder *b, const widget *w, node *parent, const scope *within) {
    const showing *showing = &b->sheet->showing;
    node *n = TN_ARENA_ARRAY(&b->ui->frame, node, 1);
    *n = (node){w, b->sheet, parent, .scope = within, .name = parent ? w->name : showing->name};
    if (parent && within != parent->scope) {
        const char *key = text_of(b->ui, within->key, FORMAT_PLAIN);
        n->name = tn_arena_format(&b->ui->frame, "%.200s:%.200s", w->name, key);
    }
    n->id = mix(parent ? parent->id : 2 * (uint64_t)showing->owner.index + showing->opened, n->name);
    if (b->last) b->last->after = n;
    b->last = n;
    b->sheet->work += NODE_WORK;

    fill_in(b, n);
    if (w->each.text) repeat_children(b, n);
    else add_children(b, n, within, &n->first);
    return n;
}

// A link never gets the focus unasked, since a press would then follow it.
static uint64_t focus_for(const ui *u, const sheet *s) {
    const node *first = NULL;
    for (const node *n = s->root; n; n = n->after) {
        if (n->focusable && n->id == s->focus) return s->focus;
        if (!n->focusable || n->widget->type == WIDGET_LABEL) continue;
        if (!first || (n->widget->focus && !first->widget->focus)) first = n;
    }
    return first && s == modal_sheet(u) ? first->id : 0;
}

// The focus and `screen.typing` both shape the tree and follow from it, so a change takes another pass.
static void build_sheet(ui *u, sheet *s) {
    enum { MOST_PASSES = 3 };
    bool settled = false;
    for (uint32_t pass = 0; !settled && pass < MOST_PASSES; pass++) {
        builder b = {u, .sheet = s};
        s->work = 0;
        s->root = make_node(&b, &s->screen->root, NULL, NULL);
        const uint64_t focus = focus_for(u, s);
        settled = focus == s->focus && b.typing == s->typing;
        s->focus = focus;
        s->typing = b.typing;
    }
    if (s->work >= MAX_WORK)
        tn_warn_at(u->host, s->screen->root.source->place,
                   "this screen has too much to show, and is cut short");
    lay_out(u, s);
}

void build(ui *u) {
    sweep_memos(u);
    gather_sheets(u);
    bool covered = false;
    for (uint32_t i = u->sheets.count; i-- > 0;) {
        sheet *s = u->sheets.items[i];
        if (!covered || !s->showing.opened) build_sheet(u, s);
        covered |= s->showing.opened && !s->screen->popup;
    }
    if (u->editor.id && !find_node(u, u->editor.id)) end_editing(u, false);
}

node *find_node(const ui *u, uint64_t id) {
    for (uint32_t i = 0; id && i < u->sheets.count; i++) {
        for (node *n = u->sheets.items[i]->root; n; n = n->after) {
            if (n->id == id) return n;
        }
    }
    return NULL;
}
