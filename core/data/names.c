#include "data/names.h"

#include "data/hash.h"

static uint32_t hash_of(tn_name name) { return ((const name_header *)name)[-1].hash; }

static tn_name *bucket_for(const name_table *names, const char *text, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        tn_name *bucket = &names->buckets[at & (names->bucket_count - 1)];
        if (!*bucket || (hash_of(*bucket) == hash && strcmp(*bucket, text) == 0)) return bucket;
    }
}

static void grow(name_table *names) {
    if (names->by_index.count == 0) TN_APPEND(&names->by_index, NULL);
    free(names->buckets);
    names->bucket_count = names->bucket_count ? names->bucket_count * 2 : 1024;
    names->buckets = tn_alloc(names->bucket_count * sizeof(tn_name));
    for (uint32_t i = 1; i < names->by_index.count; i++) {
        const tn_name name = names->by_index.items[i];
        *bucket_for(names, name, hash_of(name)) = name;
    }
}

tn_name name_intern(name_table *names, const char *text) {
    if (!text || !*text) return NULL;
    if (names->by_index.count * 2 >= names->bucket_count) grow(names);
    const uint32_t hash = (uint32_t)hash_text(0, text);
    tn_name *bucket = bucket_for(names, text, hash);
    if (*bucket) return *bucket;

    const size_t size = strlen(text) + 1;
    name_header *header = tn_arena_alloc(&names->arena, sizeof *header + size);
    *header = (name_header){names->by_index.count, hash};
    *bucket = memcpy(header + 1, text, size);
    TN_APPEND(&names->by_index, *bucket);
    return *bucket;
}

tn_name name_find(const name_table *names, const char *text) {
    return names->buckets ? *bucket_for(names, text, (uint32_t)hash_text(0, text)) : NULL;
}

void name_table_free(name_table *names) {
    tn_arena_free(&names->arena);
    free(names->by_index.items);
    free(names->buckets);
}

bool name_listed(const name_list *list, tn_name name) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == name) return true;
    }
    return false;
}

static bool join(char joined[MAX_NAME], tn_name package, const char *rest) {
    if (strlen(package) + strlen(rest) + 2 > MAX_NAME) return false;
    stpcpy(stpcpy(stpcpy(joined, package), ":"), rest);
    return true;
}

tn_name name_join(name_table *names, tn_name package, const char *rest) {
    char joined[MAX_NAME];
    return join(joined, package, rest) ? name_intern(names, joined) : NULL;
}

tn_name name_find_joined(const name_table *names, tn_name package, const char *rest) {
    char joined[MAX_NAME];
    return join(joined, package, rest) ? name_find(names, joined) : NULL;
}

tn_name name_package(name_table *names, const char *name) {
    char package[MAX_NAME];
    const char *colon = strchr(name, ':');
    snprintf(package, sizeof package, "%.*s", colon ? (int)(colon - name) : 0, name);
    return name_intern(names, package);
}

const char *name_rest(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}
