// Checks input files, and reads them into the table of bindings.
#include "bindings.h"
#include "controls.h"

typedef struct declaration {
    uint32_t kind;
    double dead_zone;
    TN_ARRAY(char *) controls[ROLE_COUNT];
} declaration;

typedef struct input_file {
    tn_map actions;
} input_file;

static const char *const kind_names[] = {"button", "axis", "stick", "pointer", NULL};

static const tn_field control_name = {.type = TN_STRING};

#define ROLE_FIELD(key, role) \
    .name = (key), .type = TN_LIST, .offset = offsetof(declaration, controls[role]), .element = &control_name

static const tn_field declaration_fields[] = {
    [ROLE_WHOLE] = {ROLE_FIELD("controls", ROLE_WHOLE), .doc = "The controls that give the whole value."},
    [ROLE_UP] = {ROLE_FIELD("up", ROLE_UP), .doc = "Buttons and triggers that lower a stick's y."},
    [ROLE_DOWN] = {ROLE_FIELD("down", ROLE_DOWN), .doc = "Buttons and triggers that raise a stick's y."},
    [ROLE_LEFT] = {ROLE_FIELD("left", ROLE_LEFT), .doc = "Buttons and triggers that lower x."},
    [ROLE_RIGHT] = {ROLE_FIELD("right", ROLE_RIGHT), .doc = "Buttons and triggers that raise x."},
    {TN_FIELD(declaration, kind, TN_ENUM), .choices = kind_names, .doc = "The shape of the value."},
    {TN_FIELD(declaration, dead_zone, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 0.95,
     .doc = "How far a stick, an axis or a trigger moves before it counts."},
    {0},
};

static const tn_schema declaration_schema = {
    .name = "action",
    TN_STRUCT(declaration, declaration_fields),
    .defaults = &(const declaration){.dead_zone = 0.2},
};

static const tn_field declaration_record = {.type = TN_RECORD, .schema = &declaration_schema};

static const tn_field file_fields[] = {
    {TN_FIELD(input_file, actions, TN_MAP), .element = &declaration_record, .doc = "By name."},
    {0},
};

static const tn_schema file_schema = {
    .name = "input",
    .doc = "Named actions, and the controls that drive them.",
    TN_STRUCT(input_file, file_fields),
};

enum { PRESSED = SORT_BUTTON | SORT_TRIGGER };

// The sorts of control that each kind of action takes, in each role.
static const uint16_t accepted[][ROLE_COUNT] = {
    [KIND_BUTTON] = {[ROLE_WHOLE] = PRESSED},
    [KIND_AXIS] = {[ROLE_WHOLE] = PRESSED | SORT_AXIS, [ROLE_LEFT] = PRESSED, [ROLE_RIGHT] = PRESSED},
    [KIND_STICK] = {SORT_STICK, PRESSED, PRESSED, PRESSED, PRESSED},
    [KIND_POINTER] = {0},
};

static const char *describe_sorts(uint32_t sorts) {
    if (sorts & SORT_STICK) return "sticks; buttons go under up, down, left and right";
    return sorts & SORT_AXIS ? "buttons, triggers and axes" : "buttons and triggers";
}

// Works on the document, which knows where each name was written.
static bool check_role(const tn_value *action, action_kind kind, role r, tn_error *error) {
    const char *key = declaration_fields[r].name;
    const tn_value *list = tn_member(action, key);
    if (!tn_is(list, TN_VALUE_ARRAY) || !list->count) return true;
    if (!accepted[kind][r]) {
        return tn_fail_at(error, TN_ERROR_DATA, list->place, "%s is of the kind \"%s\", which has no \"%s\"",
                          action->key, kind_names[kind], key);
    }
    if (list->count > MAX_CONTROLS) {
        return tn_fail_at(error, TN_ERROR_LIMIT, list->place, "%s.%s has %u controls; the most is %d",
                          action->key, key, list->count, MAX_CONTROLS);
    }
    for (const tn_value *item = list->items; item < list->items + list->count; item++) {
        const char *name = tn_is(item, TN_VALUE_STRING) ? item->string : "";
        const named_control control = control_named(name);
        if (!control.code) {
            return tn_fail_at(error, TN_ERROR_MISSING, item->place,
                              "%s.%s: there is no control \"%.60s\"; names look like w, space, left_shift, "
                              "mouse_left, pad_a and pad_left_stick",
                              action->key, key, name);
        }
        if (!(control.sort & accepted[kind][r])) {
            return tn_fail_at(error, TN_ERROR_DATA, item->place,
                              "%s.%s cannot have \"%s\": in the kind \"%s\" it takes %s", action->key, key,
                              name, kind_names[kind], describe_sorts(accepted[kind][r]));
        }
    }
    return true;
}

static bool check_file(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    const input_file *file = asset->data;
    const tn_value *actions = tn_member(asset->document, "actions");
    for (uint32_t i = 0; tn_is(actions, TN_VALUE_OBJECT) && i < actions->count; i++) {
        const tn_value *action = &actions->items[i];
        if (!*action->key) return tn_fail_at(error, TN_ERROR_DATA, action->place, "an action needs a name");
        const declaration *declared = tn_map_get(file_fields, &file->actions, action->key);
        for (role r = 0; declared && r < ROLE_COUNT; r++) {
            if (!check_role(action, declared->kind, r, error)) return false;
        }
    }
    return true;
}

const tn_file_type input_file_types[] = {
    {.kind = "input", .folder = "input", .suffix = ".json", .schema = &file_schema, .load = check_file},
    {0},
};

static const binding stock_bindings[] = {
    {.name = "up", .controls = {{TN_KEY_UP, TN_KEY_W, TN_PAD_UP}}},
    {.name = "down", .controls = {{TN_KEY_DOWN, TN_KEY_S, TN_PAD_DOWN}}},
    {.name = "confirm", .controls = {{TN_KEY_ENTER, TN_KEY_SPACE, TN_KEY_E, TN_PAD_A}}},
    {.name = "cancel", .controls = {{TN_KEY_ESCAPE, TN_PAD_B}}},
};

binding *find_binding(const binding_table *table, tn_name name) {
    for (uint32_t i = 0; i < table->all.count; i++) {
        if (table->all.items[i].name == name) return &table->all.items[i];
    }
    return NULL;
}

static void put_binding(binding_table *table, const tn_host *host, binding fresh) {
    fresh.name = tn_intern(host, fresh.name);
    binding *earlier = find_binding(table, fresh.name);
    if (earlier) *earlier = fresh;
    else TN_APPEND(&table->all, fresh);
}

static binding binding_of(const char *name, const declaration *declared) {
    binding b = {.name = name, .kind = declared->kind, .dead_zone = declared->dead_zone};
    for (role r = 0; r < ROLE_COUNT; r++) {
        for (uint32_t i = 0; i < declared->controls[r].count; i++) {
            b.controls[r][i] = control_named(declared->controls[r].items[i]).code;
        }
    }
    return b;
}

void read_bindings(binding_table *table, const tn_host *host) {
    table->all.count = 0;
    table->takes_any_name = true;
    for (uint32_t i = 0; i < TN_COUNT(stock_bindings); i++) put_binding(table, host, stock_bindings[i]);

    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(host, "input", &cursor));) {
        if (asset->package == host->game->id) table->takes_any_name = false;
        const tn_map *actions = &((const input_file *)asset->data)->actions;
        const declaration *declared = actions->items;
        for (uint32_t i = 0; i < actions->count; i++) {
            put_binding(table, host, binding_of(actions->keys[i], &declared[i]));
        }
    }
}
