// Which controls drive which actions: the packages' input/*.json files, and the table made from them.
#pragma once

#include <tenon/module.h>

typedef enum action_kind { KIND_BUTTON, KIND_AXIS, KIND_STICK, KIND_POINTER } action_kind;

// What a control does for an action: gives its whole value, or pushes it one way.
typedef enum role { ROLE_WHOLE, ROLE_UP, ROLE_DOWN, ROLE_LEFT, ROLE_RIGHT, ROLE_COUNT } role;

enum { MAX_CONTROLS = 16 }; // In one role.

typedef struct binding {
    tn_name name;
    action_kind kind;
    double dead_zone;
    uint16_t controls[ROLE_COUNT][MAX_CONTROLS + 1]; // Each list ends with zero.
} binding;

typedef struct binding_table {
    TN_ARRAY(binding) all;
    bool takes_any_name; // The game declares no actions, so there is no list to hold a name against.
} binding_table;

extern const tn_file_type input_file_types[];

// Refills the table from the stock actions and the packages.
void read_bindings(binding_table *table, const tn_host *host);

// NULL if nothing is bound to the name.
binding *find_binding(const binding_table *table, tn_name name);

static inline bool is_action(const binding_table *table, tn_name name) {
    return table->takes_any_name || find_binding(table, name);
}
