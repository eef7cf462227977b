// The small types that every other header uses: handles, vectors, places in files, and errors.
//
// Unless it says otherwise, every function in the SDK is for the main thread, borrows its arguments for
// the call only, and takes text as UTF-8.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// The SDK's structs, and a module's descriptions of itself, leave out members that are zero.
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

#define TN_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define TN_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Text that tn_intern has made unique: equal names are equal pointers, and last as long as the engine.
// NULL is "none". Addresses differ from run to run, so order names with strcmp.
typedef const char *tn_name;

// Handles. Zero is "none", and a stale or zero handle is safe to pass anywhere.
typedef struct tn_entity {
    uint32_t index, generation;
} tn_entity;

typedef struct tn_scene {
    uint32_t index;
} tn_scene;

typedef struct tn_component {
    uint32_t index;
} tn_component;

static inline bool tn_same_entity(tn_entity a, tn_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

// x runs right and y down.
typedef struct tn_vec2 {
    double x, y;
} tn_vec2;

typedef struct tn_vec3 {
    double x, y, z;
} tn_vec3;

typedef struct tn_quat {
    double x, y, z, w;
} tn_quat;

// sRGB with straight alpha.
typedef struct tn_color {
    uint8_t r, g, b, a;
} tn_color;

// Where something was written. All zero for what came from no file.
typedef struct tn_place {
    tn_name package;
    tn_name file;          // As a person would look for it: "watchtower.zip/characters/guard.json".
    uint32_t line, column; // From 1; 0 for the file as a whole.
} tn_place;

typedef enum tn_error_code {
    TN_ERROR_DATA = 1,    // A file or an argument is malformed.
    TN_ERROR_MISSING = 2, // Something named does not exist.
    TN_ERROR_LIMIT = 3,   // A stated limit was passed.
    TN_ERROR_SYSTEM = 4,  // A device, a library or the disk failed.
    TN_ERROR_STATE = 5,   // The call makes no sense just now.
} tn_error_code;

// A function that can fail returns false or NULL and fills one of these, which is never NULL.
typedef struct tn_error {
    tn_place place;
    uint32_t code;     // A tn_error_code, for tests.
    char message[484]; // For people: what was found and what is allowed, with no full stop.
} tn_error;

static inline void tn_set_error(tn_error *error, tn_error_code code, tn_place place, const char *format,
                                va_list values) {
    error->place = place;
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, values);
}

// Returns false, so that `return tn_fail(...)` is the whole failure path.
TN_PRINTF(3) static inline bool tn_fail(tn_error *error, tn_error_code code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    tn_set_error(error, code, (tn_place){0}, format, values);
    va_end(values);
    return false;
}

// The same, for a fault that has a place in a file.
TN_PRINTF(4)
static inline bool tn_fail_at(tn_error *error, tn_error_code code, tn_place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    tn_set_error(error, code, place, format, values);
    va_end(values);
    return false;
}
