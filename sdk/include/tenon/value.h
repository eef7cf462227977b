// The one document type: a tree of values, each of which knows where it was written.
//
// A tree lives in an arena and is not changed once built, so trees share branches freely. Any tree comes
// back from JSON exactly: 1 and 1.0 stay apart, an entity is written {"$entity": [index, generation]}, and
// a float that is not finite {"$float": "nan"}, "inf" or "-inf".
#pragma once

#include <tenon/host.h>

enum { TN_MAX_NESTING = 100 }; // Of arrays and objects in JSON.

typedef enum tn_value_type {
    TN_VALUE_NULL = 0,
    TN_VALUE_BOOL = 1,
    TN_VALUE_INT = 2,
    TN_VALUE_FLOAT = 3,
    TN_VALUE_STRING = 4,
    TN_VALUE_ARRAY = 5,
    TN_VALUE_OBJECT = 6, // Members keep the order in which they were written.
    TN_VALUE_ENTITY = 7,
} tn_value_type;

struct tn_value {
    uint32_t type;   // A tn_value_type.
    uint32_t count;  // Of `items`.
    const char *key; // In an object.
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *string;
        tn_value *items;
        tn_entity entity;
    };
    tn_place place;
};

// Returns NULL if `object` is NULL, is no object or lacks the key, so calls can be chained.
static inline const tn_value *tn_member(const tn_value *object, const char *key) {
    if (!object || object->type != TN_VALUE_OBJECT) return NULL;
    for (uint32_t i = 0; i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) return &object->items[i];
    }
    return NULL;
}

static inline bool tn_is(const tn_value *value, tn_value_type type) { return value && value->type == type; }

static inline bool tn_is_number(const tn_value *value) {
    return tn_is(value, TN_VALUE_INT) || tn_is(value, TN_VALUE_FLOAT);
}

// For a value that tn_is_number.
static inline double tn_number(const tn_value *value) {
    return value->type == TN_VALUE_INT ? (double)value->integer : value->number;
}

static inline tn_value tn_null(void) { return (tn_value){.type = TN_VALUE_NULL}; }
static inline tn_value tn_bool(bool truth) { return (tn_value){.type = TN_VALUE_BOOL, .boolean = truth}; }
static inline tn_value tn_int(int64_t whole) { return (tn_value){.type = TN_VALUE_INT, .integer = whole}; }
static inline tn_value tn_float(double real) { return (tn_value){.type = TN_VALUE_FLOAT, .number = real}; }
static inline tn_value tn_array(void) { return (tn_value){.type = TN_VALUE_ARRAY}; }
static inline tn_value tn_object(void) { return (tn_value){.type = TN_VALUE_OBJECT}; }

// Points at `text`, which must outlive the tree. NULL gives null.
static inline tn_value tn_string(const char *text) {
    return text ? (tn_value){.type = TN_VALUE_STRING, .string = text} : tn_null();
}

// The zero handle gives null.
static inline tn_value tn_entity_value(tn_entity entity) {
    return entity.index ? (tn_value){.type = TN_VALUE_ENTITY, .entity = entity} : tn_null();
}

// Appends to a value that began as tn_array() or tn_object(), with this arena each time.
static inline void tn_push(tn_arena *arena, tn_value *array, tn_value item) {
    const uint32_t count = array->count;
    if ((count & (count - 1)) == 0 && count != 1) { // Room is implied: 2, 4, 8, ...
        tn_value *items = TN_ARENA_ARRAY(arena, tn_value, count ? count * 2 : 2);
        if (count) memcpy(items, array->items, count * sizeof *items);
        array->items = items;
    }
    array->items[array->count++] = item;
}

// Appends a member. `key` must be new to the object, and outlive the tree.
static inline void tn_put(tn_arena *arena, tn_value *object, const char *key, tn_value member) {
    member.key = key;
    tn_push(arena, object, member);
}

// Reads JSON as people write it: a BOM, comments and trailing commas are fine. Values and errors get the
// package and file of `origin`. [any thread]
static inline const tn_value *tn_parse_json(const tn_host *host, const char *text, size_t length,
                                            tn_place origin, tn_arena *arena, tn_error *error) {
    return host->parse_json(text, length, origin, arena, error);
}

enum {
    TN_JSON_INDENTED = 1 << 0, // Without it, the text is one line.
    TN_JSON_NAMES = 1 << 1,    // For people: entities appear as their names, and as null once gone.
    TN_JSON_OUTLINE = 1 << 2,  // When indented, what lies TN_OUTLINE_DEPTH deep is one line.
};

enum { TN_OUTLINE_DEPTH = 5 }; // That of an entity in a save.

// The text is the same in every locale.
static inline char *tn_format_json(const tn_host *host, const tn_value *value, uint32_t flags,
                                   tn_arena *arena) {
    return host->format_json(host, value, flags, arena);
}
