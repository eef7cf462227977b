// Actions for people: scripts read them, and the console holds them.
#include "input.h"

#include <math.h>

typedef struct arguments {
    tn_name name;
    tn_value *value; // For the console only.
    int64_t player;
} arguments;

typedef struct value_result {
    tn_vec2 value;
} value_result;

typedef struct truth_result {
    bool value;
} truth_result;

static bool check_name(input *in, const tn_invocation *call) {
    const binding_table *table = current_bindings(in);
    const tn_name name = ((const arguments *)call->arguments)->name;
    if (is_action(table, name)) return true;

    const char *known = table->all.items[0].name;
    for (uint32_t i = 1; i < table->all.count && strlen(known) < sizeof call->error->message; i++) {
        known = tn_arena_format(call->arena, "%s, %s", known, table->all.items[i].name);
    }
    return tn_fail(call->error, TN_ERROR_MISSING, "there is no action \"%.60s\"; there are %s", tn_text(name),
                   known);
}

static bool read_action(input *in, const tn_invocation *call, tn_action *action) {
    const arguments *given = call->arguments;
    *action = tn_action_of(in->host, (uint32_t)given->player, given->name);
    return check_name(in, call);
}

static bool get_value(void *self, const tn_invocation *call) {
    tn_action action;
    if (!read_action(self, call, &action)) return false;
    ((value_result *)call->results)->value = action.value;
    return true;
}

static bool is_down(void *self, const tn_invocation *call) {
    tn_action action;
    if (!read_action(self, call, &action)) return false;
    ((truth_result *)call->results)->value = tn_is_down(action.value);
    return true;
}

static bool was_pressed(void *self, const tn_invocation *call) {
    tn_action action;
    if (!read_action(self, call, &action)) return false;
    ((truth_result *)call->results)->value = tn_was_pressed(action);
    return true;
}

static bool is_finite(const tn_value *value) { return tn_is_number(value) && isfinite(tn_number(value)); }

static bool parse_value(const binding *b, const tn_value *json, tn_vec2 *value, tn_error *error) {
    const bool has_y = b->kind == KIND_STICK || b->kind == KIND_POINTER;
    *value = (tn_vec2){0};
    if (!json || json->type == TN_VALUE_NULL) return true;

    if (json->type == TN_VALUE_BOOL || is_finite(json)) {
        value->x = json->type == TN_VALUE_BOOL ? json->boolean : tn_number(json);
        if (b->kind == KIND_BUTTON) value->x = value->x != 0;
        if (value->x == 0 || (!has_y && fabs(value->x) <= 1)) return true;
    } else if (has_y && json->type == TN_VALUE_ARRAY && json->count == 2 && is_finite(&json->items[0]) &&
               is_finite(&json->items[1])) {
        *value = (tn_vec2){tn_number(&json->items[0]), tn_number(&json->items[1])};
        return true;
    }
    static const char *const wanted[] = {
        [KIND_BUTTON] = "a button, and takes true",
        [KIND_AXIS] = "an axis, and takes a number from -1 to 1",
        [KIND_STICK] = "a stick, and takes [x, y]",
        [KIND_POINTER] = "a pointer, and takes [x, y]",
    };
    return tn_fail(error, TN_ERROR_DATA, "%s is %s, or false to let go", b->name, wanted[b->kind]);
}

static bool hold_action(void *self, const tn_invocation *call) {
    input *in = self;
    const arguments *given = call->arguments;
    const binding *bound = find_binding(current_bindings(in), given->name);
    const binding unbound = {.name = tn_text(given->name),
                             .kind = tn_is(given->value, TN_VALUE_ARRAY) ? KIND_STICK : KIND_AXIS};
    hold fresh = {.action = given->name, .player = (uint32_t)given->player};
    if (!check_name(in, call)) return false;
    if (!parse_value(bound ? bound : &unbound, given->value, &fresh.value, call->error)) return false;

    for (uint32_t i = 0; i < in->holds.count; i++) {
        hold *old = &in->holds.items[i];
        if (old->action == fresh.action && old->player == fresh.player) {
            *old = in->holds.items[--in->holds.count];
            break;
        }
    }
    if (tn_is_down(fresh.value)) TN_APPEND(&in->holds, fresh);
    return true;
}

#define NAME_FIELD TN_FIELD(arguments, name, TN_NAME), .flags = TN_REQUIRED, .doc = "The action."
#define PLAYER_FIELD                                                                          \
    TN_FIELD(arguments, player, TN_INT), .flags = TN_MIN | TN_MAX, .max = TN_MAX_PLAYERS - 1, \
                                         .doc = "Counted from 0."

static const tn_field read_fields[] = {{NAME_FIELD}, {PLAYER_FIELD}, {0}};

static const tn_field hold_fields[] = {
    {NAME_FIELD},
    {TN_FIELD(arguments, value, TN_ANY), .doc = "true, a number or [x, y]; false, 0 or null lets go."},
    {PLAYER_FIELD},
    {0},
};

static const tn_field value_fields[] = {
    {TN_FIELD(value_result, value, TN_VEC2), .doc = "A button or an axis is in x."},
    {0},
};

static const tn_field truth_fields[] = {{TN_FIELD(truth_result, value, TN_BOOL), .doc = "The answer."}, {0}};

const tn_function input_functions[] = {
    {
        .name = "action",
        .doc = "Holds an action at a value, whatever the devices say.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, hold_fields)},
        .run = hold_action,
    },
    {
        .name = "action",
        .doc = "An action's value in this tick.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(arguments, read_fields)},
        .results = {TN_STRUCT(value_result, value_fields)},
        .run = get_value,
    },
    {
        .name = "is_down",
        .doc = "Whether an action's value is other than zero.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(arguments, read_fields)},
        .results = {TN_STRUCT(truth_result, truth_fields)},
        .run = is_down,
    },
    {
        .name = "was_pressed",
        .doc = "Whether an action is down in this tick, and was not in the one before.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(arguments, read_fields)},
        .results = {TN_STRUCT(truth_result, truth_fields)},
        .run = was_pressed,
    },
    {0},
};
