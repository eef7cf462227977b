// Which controls drive which actions: one table, from the stock actions, the packages and the player.
#pragma once

#include "declarations.h"

// Indices of the scopes that every game has. The first is the bottom of each stack, and the second is in
// no stack, and always live.
enum { SCOPE_GAME, SCOPE_ALWAYS };

typedef struct scope {
    tn_name name;
    bool see_through;
} scope;

typedef struct binding {
    tn_name name;
    declaration declared;                            // Borrows from the asset.
    uint64_t scopes;                                 // A bit for each index.
    uint16_t controls[ROLE_COUNT][MAX_CONTROLS + 1]; // Each list ends with zero.
    bool changed[ROLE_COUNT];                        // By the player.
    bool stock;
} binding;

typedef struct binding_table {
    TN_ARRAY(binding) all;
    TN_ARRAY(scope) scopes;
    bool takes_any_name; // The game declares no actions, so there is no list to hold a name against.
} binding_table;

// The section "input" of the player's settings.
typedef struct input_settings {
    tn_map bindings; // For each action, a map from its roles' names to a control_list.
    double rumble, mouse_speed, gyro_speed;
    bool invert_y;
} input_settings;

extern const tn_schema input_settings_schema;

void read_bindings(binding_table *table, const tn_host *host, const input_settings *settings);

// NULL if nothing is bound to the name.
binding *find_binding(const binding_table *table, tn_name name);

// MAX_SCOPES if there is none of that name.
uint32_t find_scope(const binding_table *table, tn_name name);

static inline bool is_action(const binding_table *table, tn_name name) {
    return table->takes_any_name || find_binding(table, name);
}
