// Screens of widgets, declared in JSON. docs/ui.md says what they can do, and ui.h how the parts fit.
#include "ui.h"

extern const char theme_json[];

static bool load_screen(void *self, tn_asset *asset, tn_error *error) {
    return finish_screen(((const ui *)self)->host, asset->data, asset->document, error);
}

static bool load_theme(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    return finish_theme(asset->data, asset->document, error);
}

// Does for JSON that a module holds what the engine does for a file. Returns the document.
static const tn_value *read_built_in(const tn_host *host, const char *name, const char *json,
                                     const tn_schema *schema, void *data, tn_arena *arena, tn_error *error) {
    const tn_place place = {.file = tn_intern(host, tn_arena_format(arena, "(stock %s)", name))};
    const tn_value *document = tn_parse_json(host, json, strlen(json), place, arena, error);
    const tn_field whole = tn_record_of(schema);
    memcpy(data, schema->defaults, schema->size);
    return document && tn_decode(host, &whole, data, document, (tn_context){0}, error) ? document : NULL;
}

static void free_stock(const ui *u, stock_screen *stock) {
    const tn_field whole = tn_record_of(&screen_schema);
    tn_clear(u->host, &whole, &stock->screen);
    tn_arena_free(&stock->arena);
    free(stock);
}

static bool add_stock(void *self, const tn_ui_screen *offer, tn_error *error) {
    ui *u = self;
    stock_screen *stock = tn_alloc(sizeof *stock);
    *stock = (stock_screen){*offer, .name = tn_intern(u->host, offer->name)};
    const tn_value *document = read_built_in(u->host, offer->name, offer->json, &screen_schema,
                                             &stock->screen, &stock->arena, error);
    if (!document || !finish_screen(u->host, &stock->screen, document, error)) {
        free_stock(u, stock);
        return false;
    }
    TN_APPEND(&u->stock, stock);
    return true;
}

static void remove_stock(void *self, const void *owner) {
    ui *u = self;
    free_sheets(u);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < u->stock.count; i++) {
        if (u->stock.items[i]->offer.self == owner) free_stock(u, u->stock.items[i]);
        else u->stock.items[kept++] = u->stock.items[i];
    }
    u->stock.count = kept;
}

static bool open_by_name(void *self, const char *written, tn_error *error) {
    const tn_name name = name_screen(self, written, NULL, error);
    return name && open_screen(self, (showing){name, .player = ANY_PLAYER}, error);
}

static void close_by_name(void *self, const char *name) {
    close_screen(self, tn_intern(((ui *)self)->host, name));
}

static void poll(void *self, tn_scene scene, double dt) {
    (void)scene;
    ui *u = self;
    u->seconds += dt;
    for (uint32_t i = 0; i < u->memo_count; i++) u->memos[i].typed += u->memos[i].speed * dt;
    gather_sheets(u);
    poll_devices(u);
    gather_sheets(u);
    hold_pause(u);
}

// In a tick, where actions are known, and so only by a request.
static void toggle_on_action(const ui *u, tn_name name, const screen *s) {
    for (uint32_t player = 0; s->opened_by && player < TN_MAX_PLAYERS; player++) {
        if (!tn_was_pressed(tn_action_of(u->host, player, s->opened_by))) continue;
        bool is_open = false;
        for (uint32_t i = 0; i < u->opened_count; i++) is_open |= u->opened[i].name == name;
        tn_request_with(u->host, is_open ? "close_screen" : "open_screen", (tn_value[]){tn_string(name)}, 1,
                        NULL);
        return;
    }
}

static void watch_actions(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    const ui *u = self;
    for (uint32_t i = 0; i < u->stock.count; i++) {
        const stock_screen *stock = u->stock.items[i];
        toggle_on_action(u, stock->name, find_screen(u, stock->name, &stock));
    }
    for (uint32_t i = 0; i < u->special.count; i++) {
        const screen *s = u->special.items[i]->data;
        if (!s->replaces) toggle_on_action(u, u->special.items[i]->id, s);
    }
}

static void draw(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    ui *u = self;
    if (tn_render_view(u->render).added) return; // Screens lie over the whole window.
    build(u);
    draw_sheets(u);
}

static void hear_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    ui *u = self;
    tn_error unused;
    const tn_asset *theme_file =
        tn_find_asset(u->host, tn_resolve_id(u->host, "themes/default", NULL, &unused));
    u->game_theme = theme_file && strcmp(theme_file->kind, "theme") == 0 ? theme_file->id : NULL;
    u->special.count = 0;
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(u->host, "screen", &cursor));) {
        const screen *s = asset->data;
        if (s->replaces || s->opened_by) TN_APPEND(&u->special, asset);
    }
    check_packages(u);
}

static void hear_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    ui *u = self;
    if (((const tn_entity_event *)event)->entity.index) return;
    close_screen(u, NULL);
    forget_waiting(u);
    gather_sheets(u);
    hold_pause(u);
}

static const tn_field preference_fields[] = {
    {TN_FIELD(preferences, scale, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 0.5, .max = 2,
     .doc = "Of every screen."},
    {0},
};

static const tn_schema preference_schema = {
    .name = "ui", TN_STRUCT(preferences, preference_fields), .defaults = &(const preferences){1}};

static bool create(void *self, const tn_host *host, tn_error *error) {
    ui *u = self;
    u->host = host;
    u->component = tn_component_named(host, "ui");
    u->pause_component = tn_component_named(host, "ui_pause");
    const tn_value *document =
        read_built_in(host, "theme", theme_json, &theme_schema, &u->stock_theme, &u->frame, error);
    const tn_ui_screen keyboard = keyboard_screen(u);
    return document && finish_theme(&u->stock_theme, document, error) && add_stock(u, &keyboard, error);
}

static bool start(void *self, tn_error *error) {
    (void)error;
    ui *u = self;
    tn_settings_open(u->settings, &preference_schema, &u->preferences);
    return true;
}

static void stop(void *self) {
    ui *u = self;
    tn_settings_close(u->settings, &u->preferences);
}

static void destroy(void *self) {
    ui *u = self;
    const tn_field whole = tn_record_of(&theme_schema);
    tn_clear(u->host, &whole, &u->stock_theme);
    remove_stock(u, u);
    forget_waiting(u);
    free(u->waiting.items);
    free(u->retired.items);
    free(u->stock.items);
    free(u->special.items);
    free(u->sheets.items);
    tn_arena_free(&u->frame);
}

static const tn_field component_fields[] = {
    {TN_FIELD(ui_component, screen, TN_REF), .kind = "screen", .doc = "To which this entity is `self`."},
    {TN_FIELD(ui_component, visible, TN_BOOL), .doc = "Whether it is shown."},
    {TN_FIELD(ui_component, layer, TN_INT), .doc = "Higher is in front."},
    {TN_FIELD(ui_component, player, TN_INT), .flags = TN_MIN | TN_MAX, .min = ANY_PLAYER,
     .max = TN_MAX_PLAYERS - 1,
     .doc = "Whose it is: their part of a split screen, and if modal their devices. -1 is all."},
    {0},
};

static const tn_field pause_fields[] = {{"was_paused", TN_BOOL, .doc = "It stays paused afterwards."}, {0}};

static const tn_schema components[] = {
    {"ui", "Shows a screen while the entity is in the scene that is seen.",
     TN_STRUCT(ui_component, component_fields),
     .defaults = &(const ui_component){.player = ANY_PLAYER, .visible = true}},
    {"ui_pause", "A screen has paused the game.", TN_STRUCT(bool, pause_fields), .flags = TN_INTERNAL},
    {0},
};

static const tn_system systems[] = {
    {.name = "ui-poll", .phase = TN_PHASE_POLL, .order = -1, .run = poll}, // Before the console's requests.
    {.name = "ui-actions", .phase = TN_PHASE_MENU, .order = 1000, .run = watch_actions},
    {.name = "ui-draw", .phase = TN_PHASE_DRAW, .order = 1000, .run = draw},
    {0},
};

static const tn_file_type file_types[] = {
    {"screen", "ui", ".json", &screen_schema, .load = load_screen},
    {"theme", "themes", ".json", &theme_schema, .load = load_theme},
    {0},
};

static const tn_need needs[] = {
    TN_NEED_RENDER(ui, render), TN_NEED_INPUT(ui, input), TN_NEED_SETTINGS(ui, settings), {0}};

static const tn_listener listeners[] = {
    {"reloaded", hear_reloaded}, {"restored", hear_restored}, {"ui_called", hear_call}, {0}};

static const tn_ui_api api = {sizeof api, 0, add_stock, remove_stock, open_by_name, close_by_name};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "ui",
    .doc = "Screens of widgets, declared in JSON and bound to components.",
    .self_size = sizeof(ui),
    .offers = (const tn_offer[]){{TN_UI_ID, &api}, {0}},
    .needs = needs,
    .components = components,
    .events = ui_events,
    .systems = systems,
    .listeners = listeners,
    .functions = ui_functions,
    .file_types = file_types,
    .create = create,
    .start = start,
    .stop = stop,
    .destroy = destroy,
};
