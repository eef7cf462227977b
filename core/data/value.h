// Whole-tree operations on values.
#pragma once

#include <tenon/value.h>

static inline bool value_has_items(const tn_value *value) {
    return value->type == TN_VALUE_ARRAY || value->type == TN_VALUE_OBJECT;
}

// A copy that shares nothing with the original, and has no key.
tn_value value_copy(const tn_value *value, tn_arena *arena);

// The same in one block, to be released with free.
tn_value *value_clone(const tn_value *value);

// Both take the order of members into account, and NULL for null.
bool value_equal(const tn_value *a, const tn_value *b);
uint64_t value_hash(uint64_t hash, const tn_value *value);

// Finds an object's members in less than linear time. Release `sorted` with free.
typedef struct member_index {
    const tn_value *object;
    const tn_value **sorted; // By key. NULL for an object that is small enough to search.
} member_index;

member_index member_index_of(const tn_value *object); // Takes any value, or NULL.
const tn_value *member_index_find(const member_index *index, const char *key);

// JSON Merge Patch (RFC 7396). Members keep their order and their places, and the result shares branches
// with both arguments. `target` may be NULL.
tn_value value_merge(const tn_value *target, const tn_value *patch, tn_arena *arena);

// A shallow copy of an object, less one member.
tn_value value_without(const tn_value *object, const char *key, tn_arena *arena);

// A few words for a message: "big" in quotes, 12, an object.
typedef struct value_words {
    char text[80];
} value_words;

value_words value_describe(const tn_value *value);
