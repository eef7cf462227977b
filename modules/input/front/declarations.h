// The packages' input/*.json files, which declare actions and scopes.
#pragma once

#include "controls.h"

#include <tenon/module.h>

typedef enum action_kind { KIND_BUTTON, KIND_AXIS, KIND_STICK, KIND_POINTER, KIND_MOTION } action_kind;

// What a control does for an action: gives its whole value, or pushes it one way.
typedef enum role { ROLE_WHOLE, ROLE_UP, ROLE_DOWN, ROLE_LEFT, ROLE_RIGHT, ROLE_COUNT } role;

enum {
    MAX_CONTROLS = 16, // In one role.
    MAX_ACTIONS = 256, // In a game and its mods.
    MAX_SCOPES = 64,
};

typedef TN_ARRAY(char *) control_list;

typedef struct declaration {
    uint32_t kind; // An action_kind.
    char *label;
    control_list controls[ROLE_COUNT];
    TN_ARRAY(tn_name) scopes;
    double dead_zone, ramp_up, ramp_down, speed;
    int64_t snap;
    bool before_joining;
} declaration;

typedef struct scope_declaration {
    bool see_through;
} scope_declaration;

typedef struct input_file {
    tn_map actions; // Of declarations.
    tn_map scopes;  // Of scope_declarations.
} input_file;

extern const tn_file_type input_file_types[];

// The fields of a declaration, which begin with one for each role.
extern const tn_field declaration_fields[];

// The sorts of control that a kind of action takes in a role.
uint32_t accepted_sorts(action_kind kind, role r);

// The control of that name, or zero if there is none or it does not suit. The error has no place.
uint16_t control_for(const char *action, action_kind kind, role r, const char *name, tn_error *error);
