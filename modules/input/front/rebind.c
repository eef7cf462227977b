// The lines of a menu of controls, and giving one of them the next control that is pressed.
#include "input.h"

static const double patience_seconds = 6;

static const char *control_label(const input *in, uint32_t code, tn_arena *arena) {
    const tn_input_backend_api *api = backend_of(in);
    const bool is_printed = code < TN_KEY_1 || (code >= TN_KEY_MINUS && code <= TN_KEY_SLASH);
    const char *label = is_printed && api->key_label ? api->key_label(in->backend->self, code) : NULL;
    return for_people(tn_arena_format(arena, "%s", label && *label ? label : control_name(code).text));
}

static tn_binding describe(input *in, const binding *b, role r) {
    tn_arena *arena = &in->line_text;
    const char *part = declaration_fields[r].name;
    const char *label =
        b->declared.label ? b->declared.label : for_people(tn_arena_format(arena, "%s", b->name));
    tn_binding line = {
        .action = b->name,
        .part = part,
        .label = r == ROLE_WHOLE ? label : tn_arena_format(arena, "%s %s", label, part),
        .keys = "",
        .pad = "",
        .changed = b->changed[r],
        .listening = in->listening.action == b->name && in->listening.role == r,
    };
    for (const uint16_t *code = b->controls[r]; *code; code++) {
        if (family_of(*code) == FAMILY_TOUCH) continue;
        const char **list = family_of(*code) == FAMILY_DESK ? &line.keys : &line.pad;
        *list = tn_arena_format(arena, "%s%s%s", *list, **list ? ", " : "", control_label(in, *code, arena));
    }
    return line;
}

// A direction that the package has given no control is left out, unless the action has only directions.
static bool has_line(const binding *b, role r) {
    if (!accepted_sorts(b->declared.kind, r) || b->stock) return false;
    if (b->declared.kind == KIND_BUTTON || b->declared.controls[r].count || b->changed[r]) return true;
    return r != ROLE_WHOLE && !b->declared.controls[ROLE_WHOLE].count;
}

const tn_binding *list_bindings(void *self, uint32_t *count) {
    input *in = self;
    const binding_table *table = current_bindings(in);
    tn_arena_reset(&in->line_text);
    in->lines.count = 0;
    for (const binding *b = table->all.items; b < table->all.items + table->all.count; b++) {
        for (role r = 0; r < ROLE_COUNT; r++) {
            if (has_line(b, r)) TN_APPEND(&in->lines, describe(in, b, r));
        }
    }
    *count = in->lines.count;
    return in->lines.items;
}

void start_listening(void *self, uint32_t index) {
    input *in = self;
    const binding_table *table = current_bindings(in);
    for (const binding *b = table->all.items; b < table->all.items + table->all.count; b++) {
        for (role r = 0; r < ROLE_COUNT; r++) {
            if (has_line(b, r) && index-- == 0)
                in->listening = (listening){b->name, r, .seconds_left = patience_seconds};
        }
    }
    for (uint32_t i = 0; i < DEVICE_COUNT; i++)
        memcpy(in->listening.rest[i], &in->devices.all[i].values[TN_JOY_AXIS], sizeof in->listening.rest[i]);
}

// Stores the list with `to` in the place of `from`, or with no `from` in the place of all of its family.
static bool store_line(input *in, const binding *b, role r, uint16_t from, uint16_t to, tn_error *error) {
    tn_arena arena = {0};
    tn_value names = tn_array();
    if (to) tn_push(&arena, &names, tn_string(tn_arena_format(&arena, "%s", control_name(to).text)));
    for (const uint16_t *code = b->controls[r]; *code && names.count < MAX_CONTROLS; code++) {
        const bool goes = *code == to || (from ? *code == from : family_of(*code) == family_of(to));
        if (!goes)
            tn_push(&arena, &names, tn_string(tn_arena_format(&arena, "%s", control_name(*code).text)));
    }
    const char *path = tn_arena_format(&arena, "input.bindings.%s.%s", b->name, declaration_fields[r].name);
    const bool stored = tn_settings_set(in->store, path, &names, error);
    tn_arena_free(&arena);
    return stored;
}

static uint16_t first_of_family(const uint16_t *codes, uint16_t like) {
    while (*codes && family_of(*codes) != family_of(like)) codes++;
    return *codes;
}

static bool has_control(const uint16_t *codes, uint16_t code) {
    while (*codes && *codes != code) codes++;
    return *codes;
}

// A line of the same scope that had the control gets the old one in exchange, so that none is left bare.
static bool bind_control(input *in, const binding *chosen, role part, uint16_t code, tn_error *error) {
    const binding_table *table = &in->bindings;
    const uint16_t old = first_of_family(chosen->controls[part], code);
    const bool had_it = has_control(chosen->controls[part], code);
    for (const binding *b = table->all.items; !had_it && b < table->all.items + table->all.count; b++) {
        for (role r = 0; !b->stock && b->scopes & chosen->scopes && r < ROLE_COUNT; r++) {
            const bool suits = old && sort_of(old) & accepted_sorts(b->declared.kind, r);
            if (has_control(b->controls[r], code) && !store_line(in, b, r, code, suits ? old : 0, error))
                return false;
        }
    }
    return store_line(in, chosen, part, 0, code, error);
}

// The control that a press offers to a role that takes `sorts`, or zero. An axis that rested at one end is
// a pedal.
static uint16_t offered(const input *in, const tn_input_event *event, uint32_t sorts) {
    uint16_t code = event->control;
    if (code >= TN_JOY_MINUS) {
        const double rest = in->listening.rest[event->id][whole_of(code) - TN_JOY_AXIS];
        const tn_control rests_as = rest < -0.8  ? TN_JOY_PEDAL
                                    : rest > 0.8 ? TN_JOY_REVERSED_PEDAL
                                                 : TN_JOY_MINUS;
        const bool is_pedal = rests_as != TN_JOY_MINUS;
        if (is_pedal)
            return code >= rests_as && code < rests_as + TN_JOY_AXES && sorts & SORT_TRIGGER ? code : 0;
        if (code >= TN_JOY_PEDAL) return 0;
    }
    uint16_t widest = 0;
    for (; code; code = whole_of(code)) {
        if (sort_of(code) & sorts) widest = code;
    }
    return widest;
}

static void hear_press(input *in, const tn_input_event *event) {
    const binding *b = find_binding(current_bindings(in), in->listening.action);
    const role part = in->listening.role;
    const bool gives_up = !b || event->control == TN_KEY_ESCAPE || event->type == TN_INPUT_TOUCH_DOWN;
    const uint16_t code = gives_up ? 0 : offered(in, event, accepted_sorts(b->declared.kind, part));
    if (gives_up || code) in->listening.action = NULL;
    tn_error error;
    if (code && !bind_control(in, b, part, code, &error)) tn_log(in->host, TN_NOTICE, "%s", error.message);
}

// The presses go no further. Their releases do, and mean nothing without them.
void listen_for_control(input *in, double seconds) {
    devices *d = &in->devices;
    in->taken |= TN_TAKE_ALL;
    for (tn_input_event *event = d->events.items; event != d->events.items + d->events.count; event++) {
        const bool presses = event->flags & TN_PRESSED || event->type == TN_INPUT_TOUCH_DOWN;
        if (presses && in->listening.action) hear_press(in, event);
        withhold_press(event);
        if (event->type == TN_INPUT_TOUCH_DOWN) event->type = TN_INPUT_TOUCH_MOVE;
    }
    devices_stop_repeats(d);
    if ((in->listening.seconds_left -= seconds) <= 0) in->listening.action = NULL;
}
