// A hash table from bytes to values that lives in an arena. Nothing is evicted: its owner empties the whole
// of it once it has grown too large, and what is still in use soon comes back.
#pragma once

#include <tenon/memory.h>

typedef struct cache_entry cache_entry;

typedef struct cache {
    cache_entry **buckets;
    uint32_t bucket_count, count; // There are no more entries than buckets, whose number is a power of two.
    tn_arena arena;
    size_t bytes; // In use.
} cache;

// Returns the key's value. One that is new is `value_size` zeroes, and sets `*is_new`.
void *cache_find(cache *c, const void *key, size_t key_size, size_t value_size, bool *is_new);

// Zeroed memory that lasts as long as the entries.
void *cache_alloc(cache *c, size_t size);

void cache_empty(cache *c);
void cache_free(cache *c);
