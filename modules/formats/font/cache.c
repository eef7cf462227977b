// Chained buckets, hashed by FNV-1a.
#include "cache.h"

struct cache_entry {
    cache_entry *next;
    void *value;
    size_t key_size;
    uint8_t key[];
};

static uint32_t bucket_of(const uint8_t *key, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ key[i]) * 16777619U;
    return (hash ^ hash >> 16) % CACHE_BUCKETS;
}

void *cache_alloc(cache *c, size_t size) {
    c->bytes += size;
    return tn_arena_alloc(&c->arena, size);
}

void *cache_find(cache *c, const void *key, size_t key_size, size_t value_size, bool *is_new) {
    cache_entry **bucket = &c->buckets[bucket_of(key, key_size)];
    cache_entry *entry = *bucket;
    while (entry && (entry->key_size != key_size || memcmp(entry->key, key, key_size) != 0))
        entry = entry->next;
    *is_new = !entry;
    if (entry) return entry->value;

    entry = cache_alloc(c, sizeof *entry + key_size);
    *entry = (cache_entry){*bucket, cache_alloc(c, value_size), key_size};
    memcpy(entry->key, key, key_size);
    *bucket = entry;
    return entry->value;
}

void cache_empty(cache *c) {
    memset(c->buckets, 0, sizeof c->buckets);
    tn_arena_reset(&c->arena);
    c->bytes = 0;
}

void cache_free(cache *c) { tn_arena_free(&c->arena); }
