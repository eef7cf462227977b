// Interned text. Each name also has a small index, so that a plain array serves as a map from names.
#pragma once

#include <tenon/memory.h>

typedef TN_ARRAY(tn_name) name_list;

typedef struct name_table {
    tn_arena arena;
    name_list by_index; // Index 0 is the NULL name.
    tn_name *buckets;
    uint32_t bucket_count;
} name_table;

typedef struct name_header {
    uint32_t index, hash;
} name_header;

static inline uint32_t name_index(tn_name name) { return name ? ((const name_header *)name)[-1].index : 0; }

static inline tn_name name_at(const name_table *names, uint32_t index) {
    return index < names->by_index.count ? names->by_index.items[index] : NULL;
}

tn_name name_intern(name_table *names, const char *text);
tn_name name_find(const name_table *names, const char *text); // NULL if it was never interned.
void name_table_free(name_table *names);

bool name_listed(const name_list *list, tn_name name);

// Longer ids and entity names are refused, so they fit a buffer of this size.
enum { MAX_NAME = 512 };

// "package:rest". NULL if that is too long.
tn_name name_join(name_table *names, tn_name package, const char *rest);
tn_name name_find_joined(const name_table *names, tn_name package, const char *rest);

// The two halves of a full name. Without a colon, there is no package and the rest is all of it.
tn_name name_package(name_table *names, const char *name);
const char *name_rest(const char *name);
