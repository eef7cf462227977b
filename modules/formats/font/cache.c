// Chained buckets, hashed by FNV-1a.
#include "cache.h"

struct cache_entry {
    cache_entry *next;
    void *value;
    size_t key_size;
    uint8_t key[];
};

static cache_entry **bucket_of(const cache *c, const uint8_t *key, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ key[i]) * 16777619U;
    return &c->buckets[(hash ^ hash >> 16) & (c->bucket_count - 1)];
}

static void chain(cache *c, cache_entry *entry) {
    cache_entry **bucket = bucket_of(c, entry->key, entry->key_size);
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(cache *c) {
    const cache old = *c;
    c->bucket_count = old.bucket_count ? old.bucket_count * 2 : 1024;
    c->buckets = tn_alloc(c->bucket_count * sizeof *c->buckets);
    for (uint32_t i = 0; i < old.bucket_count; i++) {
        for (cache_entry *entry; (entry = old.buckets[i]); chain(c, entry)) old.buckets[i] = entry->next;
    }
    free(old.buckets);
}

void *cache_alloc(cache *c, size_t size) {
    c->bytes += size;
    return tn_arena_alloc(&c->arena, size);
}

void *cache_find(cache *c, const void *key, size_t key_size, size_t value_size, bool *is_new) {
    if (c->count == c->bucket_count) grow(c);
    cache_entry *entry = *bucket_of(c, key, key_size);
    while (entry && (entry->key_size != key_size || memcmp(entry->key, key, key_size) != 0))
        entry = entry->next;
    *is_new = !entry;
    if (entry) return entry->value;

    entry = cache_alloc(c, sizeof *entry + key_size);
    *entry = (cache_entry){.value = cache_alloc(c, value_size), .key_size = key_size};
    memcpy(entry->key, key, key_size);
    chain(c, entry);
    c->count++;
    return entry->value;
}

void cache_empty(cache *c) {
    if (c->count) memset(c->buckets, 0, c->bucket_count * sizeof *c->buckets);
    tn_arena_reset(&c->arena);
    c->bytes = c->count = 0;
}

void cache_free(cache *c) {
    free(c->buckets);
    tn_arena_free(&c->arena);
}
