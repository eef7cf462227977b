// JSON text to values and back.
#pragma once

#include <locale.h>
#include <tenon/value.h>

// As tn_parse_json.
const tn_value *json_parse(const char *text, size_t length, tn_place origin, tn_arena *arena,
                           tn_error *error);

typedef struct json_style {
    bool indented, outline;
    // If set, entities are written as what this returns, and as null for NULL.
    const char *(*name_entity)(const void *context, tn_entity entity, tn_arena *arena);
    const void *context;
} json_style;

char *json_format(const tn_value *value, json_style style, tn_arena *arena);

// Numbers are read and written in the C locale, whichever one a module has set.
static inline locale_t enter_c_locale(void) { return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }
static inline void leave_c_locale(locale_t before) { freelocale(uselocale(before)); }
