// Decides which screens are in sight: those of "ui" components, then modules' own, then the opened ones.
#include "ui.h"

enum { MAX_FROM_COMPONENTS = 32 };

const screen *find_screen(const ui *u, tn_name name, const stock_screen **stock) {
    *stock = NULL;
    for (uint32_t i = 0; i < u->stock.count; i++) {
        if (u->stock.items[i]->name == name) *stock = u->stock.items[i];
    }
    for (uint32_t i = u->special.count; *stock && !(*stock)->offer.fixed && i-- > 0;) {
        const screen *replacement = u->special.items[i]->data;
        if (replacement->replaces == name) return replacement;
    }
    if (*stock) return &(*stock)->screen;
    const tn_asset *asset = tn_find_asset(u->host, name);
    return asset && strcmp(asset->kind, "screen") == 0 ? asset->data : NULL;
}

// A file's id has its folder in it, and a stock screen's name has none.
tn_name name_screen(const ui *u, const char *written, tn_name package, tn_error *error) {
    for (uint32_t i = 0; i < u->stock.count; i++) {
        if (strcmp(u->stock.items[i]->name, written) == 0) return u->stock.items[i]->name;
    }
    if (!strchr(written, '/')) {
        tn_fail(
            error, TN_ERROR_MISSING,
            "there is no stock screen \"%.80s\"; the menus need \"menus\" among the \"modules\" in mod.json",
            written);
        return NULL;
    }
    const tn_name id = tn_resolve_id(u->host, written, package, error);
    const stock_screen *stock;
    if (!id || find_screen(u, id, &stock)) return id;
    tn_fail(error, TN_ERROR_MISSING, "there is no screen %s", id);
    return NULL;
}

wardrobe wardrobe_for(const ui *u, const screen *s) {
    const tn_asset *asset = tn_find_asset(u->host, s->theme ? s->theme : u->game_theme);
    return (wardrobe){&u->stock_theme, asset ? asset->data : NULL};
}

void close_screen(ui *u, tn_name name) {
    for (uint32_t i = 0; i < u->opened_count; i++) {
        if (!name || u->opened[i].name == name) u->opened_count = i;
    }
}

bool open_screen(ui *u, showing wanted, tn_error *error) {
    close_screen(u, wanted.name);
    if (u->opened_count == MAX_OPENED)
        return tn_fail(error, TN_ERROR_LIMIT, "no more than %d screens can be open", MAX_OPENED);
    wanted.opened = true;
    u->opened[u->opened_count++] = wanted;
    return true;
}

static void free_sheet(const ui *u, sheet *s) {
    tn_clear(u->host, &locals_field, &s->locals);
    free(s);
}

// The sheets before `*count` are wanted, and the rest are left from the last time.
static sheet *claim_sheet(ui *u, showing wanted, uint32_t *count) {
    uint32_t at = *count;
    for (; at < u->sheets.count; at++) {
        const showing *old = &u->sheets.items[at]->showing;
        if (old->name == wanted.name && old->opened == wanted.opened &&
            tn_same_entity(old->owner, wanted.owner))
            break;
    }
    if (at == u->sheets.count) TN_APPEND(&u->sheets, tn_alloc(sizeof(sheet)));
    sheet *claimed = u->sheets.items[at];
    u->sheets.items[at] = u->sheets.items[*count];
    return u->sheets.items[(*count)++] = claimed;
}

// Each time, since an edit may declare more.
static void add_locals(const ui *u, sheet *s) {
    const tn_value *declared = s->screen->locals;
    tn_error unused;
    for (uint32_t i = 0; declared && i < declared->count; i++) {
        if (tn_map_get(&locals_field, &s->locals, declared->items[i].key)) continue;
        void *local = tn_map_put(u->host, &locals_field, &s->locals, declared->items[i].key);
        tn_decode(u->host, locals_field.element, local, &declared->items[i], (tn_context){0}, &unused);
    }
}

static void free_retired(ui *u) {
    while (u->retired.count) tn_clear(u->host, locals_field.element, &u->retired.items[--u->retired.count]);
}

static bool show(ui *u, showing wanted, uint32_t *count) {
    const stock_screen *stock;
    const screen *s = find_screen(u, wanted.name, &stock);
    tn_value data = tn_object();
    if (!s || *count == MAX_SHEETS) return false;
    if (stock && stock->offer.read && !stock->offer.read(stock->offer.self, &u->frame, &data)) return false;
    const tn_value *player = tn_member(&data, "player");
    if (tn_is(player, TN_VALUE_INT)) wanted.player = player->integer;

    sheet *shown = claim_sheet(u, wanted, count);
    shown->showing = wanted;
    shown->screen = s;
    shown->stock = stock;
    shown->wardrobe = wardrobe_for(u, s);
    shown->data = data;
    shown->root = NULL;
    add_locals(u, shown);
    return true;
}

typedef struct lineup {
    showing items[MAX_FROM_COMPONENTS];
    uint32_t count;
} lineup;

static void line_up(const ui *u, lineup *l, tn_entity entity, const ui_component *c) {
    if (!c || !c->visible || !c->screen) return;
    if (l->count == MAX_FROM_COMPONENTS) {
        tn_warn_at(u->host, (tn_place){0}, "only %d entities can show a screen at once", MAX_FROM_COMPONENTS);
        return;
    }
    uint32_t at = l->count++;
    for (; at && (l->items[at - 1].layer == c->layer ? l->items[at - 1].owner.index > entity.index
                                                     : l->items[at - 1].layer > c->layer);
         at--)
        l->items[at] = l->items[at - 1];
    l->items[at] = (showing){c->screen, entity, c->layer, .player = c->player};
}

tn_scene scene_for(const ui *u, int64_t player) {
    const tn_scene own = tn_player_scene(u->host, player == ANY_PLAYER ? 0 : (uint32_t)player);
    return own.index ? own : tn_player_scene(u->host, 0);
}

static void line_up_scene(const ui *u, lineup *l, tn_scene scene) {
    tn_batch batch = {.scene = scene, .components = {u->component}};
    while (tn_next(u->host, &batch)) {
        const ui_component *components = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            if (scene_for(u, components[i].player).index == scene.index)
                line_up(u, l, batch.entities[i], &components[i]);
        }
    }
}

static bool is_first_in_scene(const tn_host *host, uint32_t player) {
    const tn_scene scene = tn_player_scene(host, player);
    for (uint32_t other = 0; scene.index && other < player; other++) {
        if (tn_player_scene(host, other).index == scene.index) return false;
    }
    return scene.index;
}

static void show_components(ui *u, uint32_t *count) {
    const tn_host *host = u->host;
    lineup l;
    l.count = 0;
    line_up(u, &l, host->game->entity, tn_get(host, host->game->entity, u->component));
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) {
        if (is_first_in_scene(host, player)) line_up_scene(u, &l, tn_player_scene(host, player));
    }
    for (uint32_t i = 0; i < l.count; i++) show(u, l.items[i], count);
}

void gather_sheets(ui *u) {
    uint32_t count = 0;
    tn_arena_reset(&u->frame);
    free_retired(u);
    show_components(u, &count);
    for (uint32_t i = 0; i < u->stock.count; i++) {
        const stock_screen *stock = u->stock.items[i];
        if (stock->offer.automatic) show(u, (showing){stock->name, .player = ANY_PLAYER}, &count);
    }
    for (uint32_t i = 0; i < u->opened_count; i++) {
        if (!show(u, u->opened[i], &count)) u->opened_count = i;
    }
    while (u->sheets.count > count) free_sheet(u, u->sheets.items[--u->sheets.count]);
}

void free_sheets(ui *u) {
    free_retired(u);
    while (u->sheets.count) free_sheet(u, u->sheets.items[--u->sheets.count]);
}

sheet *modal_sheet(const ui *u) {
    for (uint32_t i = u->sheets.count; i-- > 0;) {
        sheet *s = u->sheets.items[i];
        if (s->showing.opened || s->screen->modal) return s;
    }
    return NULL;
}
