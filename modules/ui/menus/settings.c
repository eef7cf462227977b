// What the settings menu shows that is not itself a setting: the controls, and the installed backends.
#include "menus.h"

static tn_value list_bindings(const menus *m, tn_arena *arena) {
    uint32_t count;
    const tn_binding *bindings = tn_input_bindings(m->input, &count);
    tn_value list = tn_array();
    for (const tn_binding *b = bindings; b != bindings + count; b++) {
        tn_value line = tn_object();
        tn_put(arena, &line, "label", tn_string(tn_arena_format(arena, "%s", b->label)));
        tn_put(arena, &line, "keys", tn_string(tn_arena_format(arena, "%s", b->keys)));
        tn_put(arena, &line, "pad", tn_string(tn_arena_format(arena, "%s", b->pad)));
        tn_put(arena, &line, "changed", tn_bool(b->changed));
        tn_put(arena, &line, "listening", tn_bool(b->listening));
        tn_push(arena, &list, line);
    }
    return list;
}

// A player who chose a null backend for input could not choose again.
static tn_value backends_of(const tn_host *host, tn_name service, tn_arena *arena) {
    tn_value names = tn_array();
    tn_backend b;
    for (uint32_t cursor = 0; tn_next_backend(host, &cursor, &b);) {
        if (b.service == service && (b.in_use || strcmp(b.name, "null") != 0))
            tn_push(arena, &names, tn_string(b.name));
    }
    return names;
}

// Only those that this game uses.
static tn_value list_services(const tn_host *host, tn_arena *arena) {
    tn_value services = tn_object();
    tn_backend b;
    for (uint32_t cursor = 0; tn_next_backend(host, &cursor, &b);) {
        if (!b.in_use || tn_member(&services, b.service)) continue;
        tn_value service = tn_object();
        tn_put(arena, &service, "backend", tn_string(b.name));
        tn_put(arena, &service, "backends", backends_of(host, b.service, arena));
        tn_put(arena, &services, b.service, service);
    }
    return services;
}

bool read_settings(void *self, tn_arena *arena, tn_value *data) {
    const menus *m = self;
    tn_put(arena, data, "bindings", list_bindings(m, arena));
    tn_put(arena, data, "services", list_services(m->host, arena));
    return true;
}

void hear_settings(void *self, const char *verb, const tn_value *with) {
    if (strcmp(verb, "rebind") != 0 || !with->count || with->items->type != TN_VALUE_INT) return;
    tn_input_rebind(((const menus *)self)->input, (uint32_t)with->items->integer - 1);
}
