// The service for people: scripts read actions and stack scopes, and the console holds actions.
#include "input.h"

#include <math.h>

typedef struct arguments {
    tn_name name;
    tn_value *value; // For the console only.
    int64_t player, device;
    double strength, seconds;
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
    const action_kind kind = b->declared.kind;
    const bool has_y = kind != KIND_BUTTON && kind != KIND_AXIS;
    *value = (tn_vec2){0};
    if (!json || json->type == TN_VALUE_NULL) return true;

    if (json->type == TN_VALUE_BOOL || is_finite(json)) {
        value->x = json->type == TN_VALUE_BOOL ? json->boolean : tn_number(json);
        if (kind == KIND_BUTTON) value->x = value->x != 0;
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
        [KIND_MOTION] = "a motion, and takes [x, y]",
    };
    return tn_fail(error, TN_ERROR_DATA, "%s is %s, or false to let go", b->name, wanted[kind]);
}

static bool hold_action(void *self, const tn_invocation *call) {
    input *in = self;
    const arguments *given = call->arguments;
    const binding *bound = find_binding(current_bindings(in), given->name);
    const binding unbound = {.name = tn_text(given->name),
                             .declared.kind = tn_is(given->value, TN_VALUE_ARRAY) ? KIND_STICK : KIND_AXIS};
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

static bool push(void *self, const tn_invocation *call) {
    const arguments *given = call->arguments;
    return push_scope(self, (uint32_t)given->player, given->name, call->error);
}

static bool pop(void *self, const tn_invocation *call) {
    const arguments *given = call->arguments;
    return pop_scope(self, (uint32_t)given->player, given->name, call->error);
}

static bool get_scope(void *self, const tn_invocation *call) {
    ((arguments *)call->results)->name =
        top_scope(self, (uint32_t)((const arguments *)call->arguments)->player);
    return true;
}

static bool rumble(void *self, const tn_invocation *call) {
    const input *in = self;
    const arguments *given = call->arguments;
    const bool is_felt =
        !(in->host->game->modes & (TN_MODE_MUTED | TN_MODE_REPLAYING)) && !in->devices.unfocused;
    if (!is_felt || !backend_of(in)->rumble || in->epoch != in->backend->epoch) return true;
    const double strength = given->strength * in->settings.rumble;
    for (const device *dev = in->devices.all + 1; dev < in->devices.all + DEVICE_COUNT; dev++) {
        if (dev->plugged && dev->player == given->player)
            backend_of(in)->rumble(in->backend->self, dev->pad, strength, strength, given->seconds);
    }
    return true;
}

static bool list_devices(void *self, const tn_invocation *call) {
    const input *in = self;
    tn_value *list = ((arguments *)call->results)->value = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    *list = tn_array();
    for (uint32_t i = 0; i < DEVICE_COUNT; i++) {
        if (!in->devices.all[i].plugged) continue;
        tn_value item = tn_object();
        tn_put(call->arena, &item, "device", tn_int(i));
        tn_put(call->arena, &item, "name", tn_string(in->devices.all[i].name));
        tn_put(call->arena, &item, "player", tn_int(in->devices.all[i].player));
        tn_push(call->arena, list, item);
    }
    return true;
}

// What is held is let go, or the key that ends one player's turn would end the next one's too.
static bool give_device(void *self, const tn_invocation *call) {
    input *in = self;
    const arguments *given = call->arguments;
    uint32_t *owner = &in->devices.all[given->device].player;
    if (*owner != given->player) hands_hide_device(&in->hands, (uint32_t)given->device, TN_CONTROL_COUNT);
    *owner = (uint32_t)given->player;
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

static const tn_field push_fields[] = {
    {TN_FIELD(arguments, name, TN_NAME), .flags = TN_REQUIRED}, {PLAYER_FIELD}, {0}};
static const tn_field pop_fields[] = {{TN_FIELD(arguments, name, TN_NAME)}, {PLAYER_FIELD}, {0}};
static const tn_field player_fields[] = {{PLAYER_FIELD}, {0}};
static const tn_field scope_fields[] = {{TN_FIELD(arguments, name, TN_NAME)}, {0}};
static const tn_field devices_fields[] = {
    {.name = "devices", .type = TN_ANY, .offset = offsetof(arguments, value)}, {0}};

static const tn_field rumble_fields[] = {
    {TN_FIELD(arguments, strength, TN_FLOAT), .flags = TN_REQUIRED | TN_MIN | TN_MAX, .max = 1},
    {TN_FIELD(arguments, seconds, TN_FLOAT), .flags = TN_REQUIRED | TN_MIN | TN_MAX, .max = 5},
    {PLAYER_FIELD},
    {0},
};

static const tn_field give_fields[] = {
    {TN_FIELD(arguments, device, TN_INT), .flags = TN_REQUIRED | TN_MIN | TN_MAX, .max = DEVICE_COUNT - 1,
     .doc = "0 is the keyboard, the mouse and touch. Pads count from 1."},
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
    {
        .name = "push_scope",
        .doc = "Puts a scope on top of a player's stack, or moves it there.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, push_fields)},
        .run = push,
    },
    {
        .name = "pop_scope",
        .doc = "Takes a scope, by default the top one, off a player's stack.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(arguments, pop_fields)},
        .run = pop,
    },
    {
        .name = "scope",
        .doc = "The scope on top of a player's stack.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, player_fields)},
        .results = {TN_STRUCT(arguments, scope_fields)},
        .run = get_scope,
    },
    {
        .name = "rumble",
        .doc = "Shakes a player's pads, where they can.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, rumble_fields)},
        .run = rumble,
    },
    {
        .name = "devices",
        .doc = "Lists the devices that are plugged in, and whose each is.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(arguments, devices_fields)},
        .run = list_devices,
    },
    {
        .name = "give_device",
        .doc = "Makes a device a player's, whether or not it is plugged in yet.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(arguments, give_fields)},
        .run = give_device,
    },
    {0},
};
