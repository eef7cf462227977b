#include "bindings.h"

static const tn_field names_field = {.type = TN_LIST, .element = &(const tn_field){.type = TN_STRING}};
static const tn_field roles_field = {.type = TN_MAP, .element = &names_field};

static const tn_field settings_fields[] = {
    {TN_FIELD(input_settings, bindings, TN_MAP), .element = &roles_field,
     .doc = "The lists of controls that the player has changed, by action."},
    {TN_FIELD(input_settings, rumble, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1, .doc = "Its strength."},
    {TN_FIELD(input_settings, mouse_speed, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 0.05, .max = 10,
     .doc = "Multiplies the motion of a captured mouse."},
    {TN_FIELD(input_settings, gyro_speed, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 100,
     .doc = "The motion that a degree of a pad's turning gives."},
    {TN_FIELD(input_settings, invert_y, TN_BOOL), .doc = "Turns every motion upside down."},
    {0},
};

const tn_schema input_settings_schema = {
    .name = "input",
    TN_STRUCT(input_settings, settings_fields),
    .defaults = &(const input_settings){.rumble = 1, .mouse_speed = 1, .gyro_speed = 10},
};

static const binding stock_bindings[] = {
    {.name = "up", .controls = {{TN_KEY_UP, TN_KEY_W, TN_PAD_UP, TN_PAD_LEFT_STICK_UP, TN_JOY_UP}}},
    {.name = "down", .controls = {{TN_KEY_DOWN, TN_KEY_S, TN_PAD_DOWN, TN_PAD_LEFT_STICK_DOWN, TN_JOY_DOWN}}},
    {.name = "confirm", .controls = {{TN_KEY_ENTER, TN_KEY_SPACE, TN_KEY_E, TN_PAD_A, TN_JOY_BUTTON}}},
    {.name = "cancel", .controls = {{TN_KEY_ESCAPE, TN_PAD_B, TN_JOY_BUTTON + 1}}},
    {.name = "pause", .controls = {{TN_KEY_ESCAPE, TN_PAD_START}}},
};

binding *find_binding(const binding_table *table, tn_name name) {
    for (uint32_t i = 0; i < table->all.count; i++) {
        if (table->all.items[i].name == name) return &table->all.items[i];
    }
    return NULL;
}

uint32_t find_scope(const binding_table *table, tn_name name) {
    for (uint32_t i = 0; i < table->scopes.count; i++) {
        if (table->scopes.items[i].name == name) return i;
    }
    return MAX_SCOPES;
}

static void read_scopes(binding_table *table, const tn_host *host, const tn_asset *asset) {
    const tn_map *scopes = &((const input_file *)asset->data)->scopes;
    for (uint32_t i = 0; i < scopes->count; i++) {
        const scope fresh = {tn_intern(host, scopes->keys[i]),
                             ((scope_declaration *)scopes->items)[i].see_through};
        const uint32_t earlier = find_scope(table, fresh.name);
        if (earlier < MAX_SCOPES) table->scopes.items[earlier] = fresh;
        else if (table->scopes.count < MAX_SCOPES) TN_APPEND(&table->scopes, fresh);
        else tn_warn_at(host, asset->document->place, "scopes past the first %d are left out", MAX_SCOPES);
    }
}

// Passes over the names that do not suit, and tells of them. Only the settings can hold such.
static void set_controls(const tn_host *host, binding *b, role r, const control_list *names) {
    memset(b->controls[r], 0, sizeof b->controls[r]);
    for (uint32_t i = 0, kept = 0; i < names->count && i < MAX_CONTROLS; i++) {
        tn_error error;
        const uint16_t code = control_for(b->name, b->declared.kind, r, tn_text(names->items[i]), &error);
        if (code) b->controls[r][kept++] = code;
        else tn_warn_at(host, (tn_place){.file = host->game->settings_file}, "%s", error.message);
    }
}

static void read_action(binding_table *table, const tn_host *host, const tn_map *actions,
                        const tn_value *written) {
    const declaration *declared = (declaration *)actions->items + tn_map_seek(actions, written->key);
    binding b = {.name = tn_intern(host, written->key), .declared = *declared};
    for (role r = 0; r < ROLE_COUNT; r++) set_controls(host, &b, r, &declared->controls[r]);
    if (!declared->scopes.count) b.scopes = 1U << SCOPE_GAME;
    for (uint32_t i = 0; i < declared->scopes.count; i++) {
        const uint32_t index = find_scope(table, declared->scopes.items[i]);
        if (index < MAX_SCOPES) b.scopes |= UINT64_C(1) << index;
        else
            tn_warn_at(host, written->place,
                       "%s is in the scope \"%.60s\", which no file lists under \"scopes\"", b.name,
                       tn_text(declared->scopes.items[i]));
    }
    binding *earlier = find_binding(table, b.name);
    if (earlier) *earlier = b;
    else if (table->all.count < MAX_ACTIONS) TN_APPEND(&table->all, b);
    else tn_warn_at(host, written->place, "actions past the first %d are left out", MAX_ACTIONS);
}

static void follow_player(binding *b, const tn_host *host, const input_settings *settings) {
    const tn_map *roles = tn_map_get(settings_fields, &settings->bindings, b->name);
    for (role r = 0; roles && r < ROLE_COUNT; r++) {
        const control_list *names = tn_map_get(&roles_field, roles, declaration_fields[r].name);
        if (names) set_controls(host, b, r, names);
        b->changed[r] = names;
    }
}

void read_bindings(binding_table *table, const tn_host *host, const input_settings *settings) {
    tn_withdraw(host, NULL);
    table->all.count = table->scopes.count = 0;
    table->takes_any_name = true;
    TN_APPEND(&table->scopes, (scope){tn_intern(host, "game"), false});
    TN_APPEND(&table->scopes, (scope){tn_intern(host, "always"), false});
    for (uint32_t i = 0; i < TN_COUNT(stock_bindings); i++) {
        binding b = stock_bindings[i];
        b.name = tn_intern(host, b.name);
        b.scopes = 1U << SCOPE_ALWAYS;
        b.stock = true;
        TN_APPEND(&table->all, b);
    }

    const tn_asset *asset;
    for (uint32_t cursor = 0; (asset = tn_next_asset(host, "input", &cursor));)
        read_scopes(table, host, asset);
    for (uint32_t cursor = 0; (asset = tn_next_asset(host, "input", &cursor));) {
        if (asset->package == host->game->id) table->takes_any_name = false;
        const tn_value *written = tn_member(asset->document, "actions"); // In order, as the map is not.
        for (uint32_t i = 0; tn_is(written, TN_VALUE_OBJECT) && i < written->count; i++) {
            if (tn_is(&written->items[i], TN_VALUE_OBJECT))
                read_action(table, host, &((const input_file *)asset->data)->actions, &written->items[i]);
        }
    }
    for (uint32_t i = 0; i < table->all.count; i++) follow_player(&table->all.items[i], host, settings);
}
