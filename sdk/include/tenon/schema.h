// A schema describes a C struct, once. Validation, saves, reload, the hash, scripts and the console all
// work from it, for components, events, the arguments of functions and kinds of JSON file alike.
//
//     typedef struct spinner { double speed; } spinner;
//
//     static const tn_field spinner_fields[] = {
//         {TN_FIELD(spinner, speed, TN_FLOAT), .doc = "Degrees a second, clockwise."},
//         {0},
//     };
//     ... {.name = "spinner", TN_STRUCT(spinner, spinner_fields), .defaults = &(const spinner){90}}
//
// Strings, lists, maps, bytes and free-form values are on the heap and belong to the struct that holds
// them. Zeroes are a valid, empty value of every type.
#pragma once

#include <tenon/value.h>

// clang-format off
typedef enum tn_type {  // In C           In JSON
    TN_BOOL = 1,        // bool           true
    TN_INT = 2,         // int64_t        12
    TN_FLOAT = 3,       // double         1.5
    TN_ANGLE = 4,       // double         degrees clockwise; interpolates the short way round
    TN_VEC2 = 5,        // tn_vec2        [x, y]
    TN_VEC3 = 6,        // tn_vec3        [x, y, z]
    TN_QUAT = 7,        // tn_quat        [x, y, z, w]
    TN_COLOR = 8,       // tn_color       "#rrggbb" or "#rrggbbaa"
    TN_ENUM = 9,        // uint32_t       one of `choices`; the C value is its index
    TN_STRING = 10,     // char *         "text"; NULL is ""
    TN_NAME = 11,       // tn_name        "word", from a small set: tags, actions, clips; NULL is ""
    TN_REF = 12,        // tn_name        an asset's id, or null; C sees it in full, "package:path"
    TN_ENTITY = 13,     // tn_entity      an entity's name, or null
    TN_BYTES = 14,      // tn_list        hexadecimal text
    TN_LIST = 15,       // tn_list        an array of `element`
    TN_MAP = 16,        // tn_map         an object of `element`
    TN_RECORD = 17,     // its struct     an object with the fields of `schema`
    TN_ANY = 18,        // tn_value *     anything; NULL is null. Write it with tn_decode
} tn_type;
// clang-format on

// Any TN_ARRAY has this layout, so a struct may declare a list with its element's type.
typedef struct tn_list {
    void *items;
    uint32_t count, capacity;
} tn_list;

// Sorted by key. Change it with tn_map_put and tn_map_remove.
struct tn_map {
    char **keys;
    void *items;
    uint32_t count, capacity;
};

enum {
    TN_MIN = 1 << 0,          // `min` applies.
    TN_MAX = 1 << 1,          // `max` applies.
    TN_REQUIRED = 1 << 2,     // A definition or a call must give it.
    TN_STATE = 1 << 3,        // Takes its defined value only at birth, not at a reload.
    TN_UNSAVED = 1 << 4,      // A cache: left out of saves and the hash, and reset by a load or a reload.
    TN_INTERPOLATED = 1 << 5, // Drawing also gets the value from before the last tick.
    TN_REPLICATED = 1 << 6,   // Of interest to other machines in a shared game.
};

// The layout of tn_field and tn_schema is frozen for this major version of the SDK.
struct tn_field {
    const char *name;
    uint32_t type; // A tn_type.
    uint32_t offset;
    const char *doc; // One line, with the unit.
    uint64_t flags;
    double min, max; // For numbers and each part of a vector. `max` also for a list's or map's count.
    const char *const *choices; // TN_ENUM: ends with NULL.
    const char *kind;           // TN_REF: the kind of asset, which must exist. NULL checks nothing.
    const char *within;         // TN_REF: makes it an entity's name, in the scene that this sibling names.
    const tn_field *element;    // TN_LIST, TN_MAP: has no name and no offset.
    const tn_schema *schema;    // TN_RECORD.
};

enum { TN_INTERNAL = 1 << 0 }; // A module's own bookkeeping: saved, but not for definitions or dumps.

struct tn_schema {
    const char *name;
    const char *doc;
    uint32_t size;
    uint32_t flags;
    const tn_field *fields;     // Ends with {0}. NULL if there are none.
    const void *defaults;       // An instance of the struct; its names may be literals. NULL is all zeroes.
    const char *const *implies; // Components that an entity gets along with this one. Ends with NULL.
    tn_name script;             // For a package's component: runs on every entity that has it.
};

#define TN_FIELD(record, member, field_type) \
    .name = #member, .type = (field_type), .offset = offsetof(record, member)
#define TN_STRUCT(record, field_array) .size = sizeof(record), .fields = (field_array)

// Bytes that one value takes, which is also the stride of a list or a map of them.
static inline uint32_t tn_field_size(const tn_field *field) {
    switch (field->type) {
    case TN_BOOL: return sizeof(bool);
    case TN_COLOR:
    case TN_ENUM: return sizeof(uint32_t);
    case TN_VEC2: return sizeof(tn_vec2);
    case TN_VEC3: return sizeof(tn_vec3);
    case TN_QUAT: return sizeof(tn_quat);
    case TN_BYTES:
    case TN_LIST: return sizeof(tn_list);
    case TN_MAP: return sizeof(tn_map);
    case TN_RECORD: return field->schema->size;
    default: return sizeof(uint64_t);
    }
}

static inline const tn_field *tn_find_field(const tn_schema *schema, const char *name) {
    for (const tn_field *field = schema->fields; field && field->name; field++) {
        if (strcmp(field->name, name) == 0) return field;
    }
    return NULL;
}

static inline void *tn_field_in(const tn_field *field, const void *record) {
    return (uint8_t *)record + field->offset;
}

// Lets the functions below work on a whole struct.
static inline tn_field tn_record_of(const tn_schema *schema) {
    return (tn_field){.name = schema->name, .type = TN_RECORD, .schema = schema};
}

// Checks `value` and stores it at `data`, the address of the field itself. A record keeps the fields that
// `value` leaves out; all else is replaced. On failure nothing has changed.
static inline bool tn_decode(const tn_host *host, const tn_field *field, void *data, const tn_value *value,
                             tn_context context, tn_error *error) {
    return host->decode(host, field, data, value, context, error);
}

// The tree is a copy, and lasts as long as the arena. A reference to an asset that is absent reads as null.
static inline tn_value tn_encode(const tn_host *host, const tn_field *field, const void *data,
                                 tn_arena *arena) {
    tn_value value;
    host->encode(host, field, data, arena, &value);
    return value;
}

// Frees what the value owns and leaves zeroes. The engine does this for components.
static inline void tn_clear(const tn_host *host, const tn_field *field, void *data) {
    host->clear(field, data);
}

static inline const char *tn_text(const char *string) { return string ? string : ""; }

static inline void tn_set_text(char **string, const char *text) {
    char *copy = text && *text ? tn_duplicate(text) : NULL;
    free(*string);
    *string = copy;
}

// The index of `key`, or of the first key after it.
static inline uint32_t tn_map_seek(const tn_map *map, const char *key) {
    uint32_t low = 0;
    for (uint32_t high = map->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcmp(map->keys[middle], key) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

// `field` describes the map. Returns NULL for an absent key.
static inline void *tn_map_get(const tn_field *field, const tn_map *map, const char *key) {
    const uint32_t index = tn_map_seek(map, key);
    if (index == map->count || strcmp(map->keys[index], key) != 0) return NULL;
    return (uint8_t *)map->items + (size_t)index * tn_field_size(field->element);
}

// Returns the key's item, which starts with its defaults if it is new. Other items may move.
static inline void *tn_map_put(const tn_host *host, const tn_field *field, tn_map *map, const char *key) {
    return host->map_put(host, field, map, key);
}

static inline void tn_map_remove(const tn_host *host, const tn_field *field, tn_map *map, const char *key) {
    host->map_remove(field, map, key);
}
