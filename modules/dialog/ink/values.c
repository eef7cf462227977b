// Ink's values: their truth, their text, and the form in which the game holds them.
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "lists.h"

#define DIVERT_KEY "->"

const char *kind_name(value_kind kind) {
    switch (kind) {
    case VALUE_NOTHING: return "the result of a function that returns nothing";
    case VALUE_BOOL: return "true or false";
    case VALUE_INT: return "a whole number";
    case VALUE_FLOAT: return "a fraction";
    case VALUE_TEXT: return "text";
    case VALUE_LIST: return "a list";
    case VALUE_TARGET: return "a divert target";
    default: return "a reference";
    }
}

bool is_true(run *r, value v) {
    switch (v.kind) {
    case VALUE_NOTHING: return false;
    case VALUE_BOOL:
    case VALUE_INT: return v.integer != 0;
    case VALUE_FLOAT: return v.number != 0;
    case VALUE_TEXT: return *v.text;
    case VALUE_LIST: return count_items(r, v) > 0;
    default: fail(r, TN_ERROR_DATA, "%s is neither true nor false", kind_name(v.kind)); return false;
    }
}

// Ink's own fractions have single precision, so 0.1 + 0.2 is printed as 0.3.
static const char *print_fraction(run *r, double number) {
    if (isnan(number)) return "NaN";
    if (fabs(number) > FLT_MAX) return number < 0 ? "-Infinity" : "Infinity";
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)(float)number);
        if (strtof(text, NULL) == (float)number) break;
    }
    const double rounded = number == floor(number) ? number : strtod(text, NULL);
    const bool is_whole = rounded == floor(rounded) && fabs(rounded) < 1e15;
    const tn_value json = is_whole ? tn_int((int64_t)rounded) : tn_float(rounded);
    r->work += 200;
    return tn_format_json(r->host, &json, 0, r->arena);
}

const char *print_path(run *r, const node *target) {
    const char *path = path_of(target, r->arena);
    r->work += strlen(path);
    return path;
}

const char *print_value(run *r, value v) {
    switch (v.kind) {
    case VALUE_BOOL: return v.integer ? "true" : "false";
    case VALUE_INT: r->work += 10; return tn_arena_format(r->arena, "%" PRId64, v.integer);
    case VALUE_FLOAT: return print_fraction(r, v.number);
    case VALUE_TEXT: return v.text;
    case VALUE_LIST: return print_list(r, v);
    case VALUE_TARGET: return tn_arena_format(r->arena, "-> %s", print_path(r, v.target));
    default: return "";
    }
}

const char *join(run *r, text_list parts, const char *separator) {
    size_t length = 0;
    for (uint32_t i = 0; i < parts.count && length <= MAX_TEXT_BYTES; i++)
        length += strlen(parts.items[i]) + (i ? strlen(separator) : 0);
    if (length > MAX_TEXT_BYTES) {
        fail(r, TN_ERROR_LIMIT, "text has grown past the limit of %d bytes", MAX_TEXT_BYTES);
        return "";
    }
    char *text = allocate(r, length + 1);
    char *end = text;
    for (uint32_t i = 0; i < parts.count; i++) end = stpcpy(stpcpy(end, i ? separator : ""), parts.items[i]);
    return text;
}

tn_value export_value(run *r, value v) {
    tn_value divert = tn_object();
    switch (v.kind) {
    case VALUE_BOOL: return tn_bool(v.integer);
    case VALUE_INT: return tn_int(v.integer);
    case VALUE_FLOAT: return tn_float(isnan(v.number) ? NAN : v.number); // Its sign depends on the processor.
    case VALUE_TEXT: spend_bytes(r, strlen(v.text)); return tn_string(v.text);
    case VALUE_LIST: return export_list(r, v);
    case VALUE_TARGET:
        tn_put(r->arena, &divert, DIVERT_KEY, tn_string(print_path(r, v.target)));
        return divert;
    default: return tn_null();
    }
}

static value import_text(run *r, const char *text) {
    const size_t length = strlen(text);
    if (length > MAX_TEXT_BYTES) return (value){0};
    return (value){VALUE_TEXT, .text = memcpy(allocate(r, length + 1), text, length)};
}

static value import_object(run *r, const tn_value *object) {
    const tn_value *path = tn_member(object, DIVERT_KEY);
    if (!tn_is(path, TN_VALUE_STRING)) return import_list(r, object);
    const node *target = follow_path(r->story, NULL, path->string);
    return target ? (value){VALUE_TARGET, .target = target} : (value){0};
}

value import_value(run *r, const tn_value *json) {
    switch (json ? json->type : TN_VALUE_NULL) {
    case TN_VALUE_BOOL: return truth(json->boolean);
    case TN_VALUE_INT: return whole(json->integer);
    case TN_VALUE_FLOAT: return real(json->number);
    case TN_VALUE_STRING: return import_text(r, json->string);
    case TN_VALUE_OBJECT: return import_object(r, json);
    case TN_VALUE_ARRAY: return json->count ? (value){0} : import_list(r, json); // Lua's empty table.
    default: return (value){0};
    }
}
