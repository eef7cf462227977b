// Warns of names that only other files can bear out, once all are loaded: styles, colours, screens, and the
// components and fields in paths.
#include "ui.h"

static const char *text_in(ui *u, span word) { return tn_arena_text(&u->frame, word.text, word.length); }

// As far as schemas go: what lies in a list or a map is known only in play.
static void check_binding(void *context, span path, tn_place place) {
    ui *u = context;
    const span whole = path;
    if (is_own_root(take_word(&path)) || !path.length) return;
    tn_error error;
    const tn_component component =
        tn_find_component(u->host, text_in(u, take_word(&path)), place.package, &error);
    const tn_schema *schema = tn_schema_of(u->host, component);
    if (!schema) tn_warn_at(u->host, place, "%s: %s", text_in(u, whole), error.message);
    while (schema && path.length) {
        const char *name = text_in(u, take_word(&path));
        const tn_field *field = tn_find_field(schema, name);
        if (!field)
            tn_warn_at(u->host, place, "%s: %s has no field \"%s\"", text_in(u, whole), schema->name, name);
        schema = field && field->type == TN_RECORD ? field->schema : NULL;
    }
}

static void check_action(ui *u, const action *a) {
    tn_error error;
    if (a->open.text && !name_screen(u, a->open.text, a->open.place.package, &error))
        tn_warn_at(u->host, a->open.place, "open: %s", error.message);
    visit_action_paths(a, check_binding, u, &error);
}

static void check_widget(ui *u, wardrobe wardrobe, const widget *w) {
    tn_error unused;
    if (w->look && !has_look(wardrobe, w->look))
        tn_warn_at(u->host, tn_member(w->source, "style")->place, "style: the theme has no style \"%s\"",
                   w->look);
    check_paints(u->host, wardrobe, w->source);
    check_action(u, &w->action);
    visit_widget_paths(w, check_binding, u, &unused);
    for (const widget *child = w->first; child; child = child->next) check_widget(u, wardrobe, child);
}

void check_packages(ui *u) {
    tn_withdraw(u->host, NULL);
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(u->host, "theme", &cursor));)
        check_theme(u->host, (wardrobe){&u->stock_theme, asset->data}, asset->document);
    cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(u->host, "screen", &cursor));) {
        const screen *s = asset->data;
        check_widget(u, wardrobe_for(u, s), &s->root);
        check_action(u, &s->back);
        check_action(u, &s->confirm);
    }
}
