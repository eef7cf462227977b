#include "declarations.h"

static const char *const kind_names[] = {"button", "axis", "stick", "pointer", "motion", NULL};

static const tn_field control_field = {.type = TN_STRING};

#define ROLE_FIELD(key, role) \
    .name = (key), .type = TN_LIST, .offset = offsetof(declaration, controls[role]), .element = &control_field
#define RANGE(most) .flags = TN_MIN | TN_MAX, .max = (most)

const tn_field declaration_fields[] = {
    [ROLE_WHOLE] = {ROLE_FIELD("controls", ROLE_WHOLE), .doc = "The controls that give the whole value."},
    [ROLE_UP] = {ROLE_FIELD("up", ROLE_UP), .doc = "Buttons and triggers that lower y."},
    [ROLE_DOWN] = {ROLE_FIELD("down", ROLE_DOWN), .doc = "Buttons and triggers that raise y."},
    [ROLE_LEFT] = {ROLE_FIELD("left", ROLE_LEFT), .doc = "Buttons and triggers that lower x."},
    [ROLE_RIGHT] = {ROLE_FIELD("right", ROLE_RIGHT), .doc = "Buttons and triggers that raise x."},
    {TN_FIELD(declaration, kind, TN_ENUM), .choices = kind_names, .doc = "The shape of the value."},
    {TN_FIELD(declaration, label, TN_STRING), .doc = "What a menu of controls calls it."},
    {TN_FIELD(declaration, scopes, TN_LIST), .element = &(const tn_field){.type = TN_NAME},
     .doc = "Where it is live. None is \"game\"."},
    {TN_FIELD(declaration, dead_zone, TN_FLOAT), RANGE(0.95),
     .doc = "How far a stick, an axis or a trigger moves before it counts."},
    {TN_FIELD(declaration, ramp_up, TN_FLOAT), RANGE(60), .doc = "Seconds to rise from 0 to 1."},
    {TN_FIELD(declaration, ramp_down, TN_FLOAT), RANGE(60), .doc = "Seconds to fall from 1 to 0."},
    {TN_FIELD(declaration, snap, TN_INT), RANGE(8),
     .doc = "How many ways a stick can point: 4, 8, or 0 for any."},
    {TN_FIELD(declaration, speed, TN_FLOAT), RANGE(1e6),
     .doc = "For a motion: how far a stick or a button moves it in a second."},
    {TN_FIELD(declaration, before_joining, TN_BOOL), .doc = "Also live for a player who has not joined."},
    {0},
};

static const tn_schema declaration_schema = {
    .name = "action",
    TN_STRUCT(declaration, declaration_fields),
    .defaults = &(const declaration){.dead_zone = 0.2, .speed = 1000},
};

static const tn_field scope_fields[] = {
    {TN_FIELD(scope_declaration, see_through, TN_BOOL),
     .doc = "The scope below stays live, but for the controls that this one uses."},
    {0},
};

static const tn_schema scope_schema = {.name = "scope", TN_STRUCT(scope_declaration, scope_fields)};

static const tn_field file_fields[] = {
    {TN_FIELD(input_file, actions, TN_MAP), .doc = "By name.",
     .element = &(const tn_field){.type = TN_RECORD, .schema = &declaration_schema}},
    {TN_FIELD(input_file, scopes, TN_MAP), .doc = "By name.",
     .element = &(const tn_field){.type = TN_RECORD, .schema = &scope_schema}},
    {0},
};

static const tn_schema file_schema = {
    .name = "input",
    .doc = "Named actions, and the controls that drive them.",
    TN_STRUCT(input_file, file_fields),
};

uint32_t accepted_sorts(action_kind kind, role r) {
    switch (kind) {
    case KIND_BUTTON: return r == ROLE_WHOLE ? SORTS_PRESSED : 0;
    case KIND_AXIS: return r == ROLE_WHOLE ? SORTS_PRESSED | SORT_AXIS : r >= ROLE_LEFT ? SORTS_PRESSED : 0;
    case KIND_STICK: return r == ROLE_WHOLE ? SORT_STICK : SORTS_PRESSED;
    case KIND_MOTION: return r == ROLE_WHOLE ? SORT_STICK | SORT_MOTION : SORTS_PRESSED;
    default: return 0;
    }
}

static const char *describe_sorts(uint32_t sorts) {
    if (sorts & SORT_MOTION) return "mouse_motion, pad_gyro and sticks";
    if (sorts & SORT_STICK) return "sticks; buttons go under up, down, left and right";
    return sorts & SORT_AXIS ? "buttons, triggers and axes" : sorts ? "buttons and triggers" : "nothing";
}

uint16_t control_for(const char *action, action_kind kind, role r, const char *name, tn_error *error) {
    const uint16_t code = control_named(name);
    const char *key = declaration_fields[r].name;
    if (code && sort_of(code) & accepted_sorts(kind, r)) return code;
    if (code) {
        return tn_fail(error, TN_ERROR_DATA, "%s.%s cannot have \"%s\": in the kind \"%s\" it takes %s",
                       action, key, name, kind_names[kind], describe_sorts(accepted_sorts(kind, r)));
    }
    return tn_fail(error, TN_ERROR_MISSING,
                   "%s.%s: there is no control \"%.60s\"; names look like w, space, left_shift, "
                   "mouse_left, pad_a and pad_left_stick",
                   action, key, name);
}

// These work on the document, which knows where each name was written.
static bool check_role(const tn_value *action, action_kind kind, role r, tn_error *error) {
    const char *key = declaration_fields[r].name;
    const tn_value *list = tn_member(action, key);
    if (!tn_is(list, TN_VALUE_ARRAY) || !list->count) return true;
    if (!accepted_sorts(kind, r)) {
        return tn_fail_at(error, TN_ERROR_DATA, list->place, "%s is of the kind \"%s\", which has no \"%s\"",
                          action->key, kind_names[kind], key);
    }
    if (list->count > MAX_CONTROLS) {
        return tn_fail_at(error, TN_ERROR_LIMIT, list->place, "%s.%s has %u controls; the most is %d",
                          action->key, key, list->count, MAX_CONTROLS);
    }
    for (const tn_value *item = list->items; item < list->items + list->count; item++) {
        if (control_for(action->key, kind, r, tn_is(item, TN_VALUE_STRING) ? item->string : "", error))
            continue;
        error->place = item->place;
        return false;
    }
    return true;
}

static bool check_action(const tn_value *action, const declaration *declared, tn_error *error) {
    if (!*action->key) return tn_fail_at(error, TN_ERROR_DATA, action->place, "an action needs a name");
    if (strchr(action->key, '.')) { // It is part of a setting's path.
        return tn_fail_at(error, TN_ERROR_DATA, action->place,
                          "the action \"%.60s\" cannot have a dot in its name", action->key);
    }
    if (!declared) return true;
    if (declared->snap && (declared->kind != KIND_STICK || declared->snap % 4)) {
        return tn_fail_at(error, TN_ERROR_DATA, action->place, "%s.snap must be 4 or 8, and is for a stick",
                          action->key);
    }
    if ((declared->ramp_up || declared->ramp_down) && declared->kind != KIND_AXIS &&
        declared->kind != KIND_STICK) {
        return tn_fail_at(error, TN_ERROR_DATA, action->place,
                          "%s is of the kind \"%s\"; only an axis or a stick has ramps", action->key,
                          kind_names[declared->kind]);
    }
    for (role r = 0; r < ROLE_COUNT; r++) {
        if (!check_role(action, declared->kind, r, error)) return false;
    }
    return true;
}

static bool check_file(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    const input_file *file = asset->data;
    if (file->actions.count > MAX_ACTIONS || file->scopes.count > MAX_SCOPES) {
        return tn_fail_at(error, TN_ERROR_LIMIT, asset->document->place,
                          "there are %u actions and %u scopes; the most are %d and %d", file->actions.count,
                          file->scopes.count, MAX_ACTIONS, MAX_SCOPES);
    }
    const tn_value *actions = tn_member(asset->document, "actions");
    for (uint32_t i = 0; tn_is(actions, TN_VALUE_OBJECT) && i < actions->count; i++) {
        const tn_value *action = &actions->items[i];
        if (!check_action(action, tn_map_get(file_fields, &file->actions, action->key), error)) return false;
    }
    return true;
}

const tn_file_type input_file_types[] = {
    {.kind = "input", .folder = "input", .suffix = ".json", .schema = &file_schema, .load = check_file},
    {0},
};
