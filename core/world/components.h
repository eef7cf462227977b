// Components by name and by handle, whoever declares them.
#pragma once

#include "data/record.h"

typedef struct catalog catalog;
typedef struct engine engine;

typedef struct component {
    tn_component handle;
    tn_name name;
    const tn_schema *schema; // NULL while nothing declares it.
} component;

typedef struct component_table {
    TN_ARRAY(component) by_handle;
    TN_ARRAY(tn_component) by_name;
} component_table;

component *component_named(engine *e, const char *name); // Valid until the next call.
component component_at(const engine *e, tn_component handle);
void component_table_free(component_table *table);

// As tn_find_component, among the packages of `content`. The schema is NULL on failure, and the error's
// code is TN_ERROR_STATE if the cause is a component's file whose fault has been reported already.
component component_find(engine *e, const catalog *content, const char *name, tn_name package,
                         tn_error *error);

// The schema that a package's component has in `content`, or NULL. A module's keeps the one that it has.
const tn_schema *component_schema_in(engine *e, const catalog *content, component c);
