#include "data/value.h"

#include <inttypes.h>

#include "data/hash.h"

static const tn_value null_value = {.type = TN_VALUE_NULL};

static const char *copy_text(const char *text, tn_arena *arena) {
    return text ? tn_arena_text(arena, text, strlen(text)) : NULL;
}

tn_value value_copy(const tn_value *value, tn_arena *arena) {
    tn_value copy = *value;
    copy.key = NULL;
    if (value->type == TN_VALUE_STRING) copy.string = copy_text(value->string, arena);
    if (!value_has_items(value)) return copy;
    copy.items = TN_ARENA_ARRAY(arena, tn_value, value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        copy.items[i] = value_copy(&value->items[i], arena);
        if (value->type == TN_VALUE_OBJECT) copy.items[i].key = copy_text(value->items[i].key, arena);
    }
    return copy;
}

// Never less than value_copy takes from an arena.
static size_t copy_size(const tn_value *value) {
    size_t size = sizeof *value + (value->key ? strlen(value->key) + 8 : 0);
    if (value->type == TN_VALUE_STRING) size += strlen(value->string) + 8;
    for (uint32_t i = 0; value_has_items(value) && i < value->count; i++) size += copy_size(&value->items[i]);
    return size;
}

tn_value *value_clone(const tn_value *value) {
    const size_t size = copy_size(value);
    tn_value *root = tn_allocated(malloc(sizeof *root + sizeof(tn_arena_block) + size));
    tn_arena rest = {.block = (tn_arena_block *)(root + 1)};
    *rest.block = (tn_arena_block){.size = size};
    *root = value_copy(value, &rest);
    return root;
}

// The bits of a value that is neither text nor a container.
static uint64_t scalar_bits(const tn_value *value) {
    if (value->type == TN_VALUE_NULL) return 0;
    if (value->type == TN_VALUE_BOOL) return value->boolean;
    if (value->type == TN_VALUE_FLOAT) return float_bits(value->number);
    return (uint64_t)value->integer;
}

bool value_equal(const tn_value *a, const tn_value *b) {
    a = a ? a : &null_value;
    b = b ? b : &null_value;
    if (a->type != b->type) return false;
    if (a->type == TN_VALUE_STRING) return strcmp(a->string, b->string) == 0;
    if (!value_has_items(a)) return scalar_bits(a) == scalar_bits(b);
    if (a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++) {
        if (a->type == TN_VALUE_OBJECT && strcmp(a->items[i].key, b->items[i].key) != 0) return false;
        if (!value_equal(&a->items[i], &b->items[i])) return false;
    }
    return true;
}

uint64_t value_hash(uint64_t hash, const tn_value *value) {
    value = value ? value : &null_value;
    hash = hash_mix(hash, value->type);
    if (value->type == TN_VALUE_STRING) return hash_text(hash, value->string);
    if (!value_has_items(value)) return hash_mix(hash, scalar_bits(value));
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->type == TN_VALUE_OBJECT) hash = hash_text(hash, value->items[i].key);
        hash = value_hash(hash, &value->items[i]);
    }
    return hash_mix(hash, value->count);
}

static int compare_members(const void *a, const void *b) {
    return strcmp((*(const tn_value *const *)a)->key, (*(const tn_value *const *)b)->key);
}

member_index member_index_of(const tn_value *object) {
    if (!tn_is(object, TN_VALUE_OBJECT) || object->count <= 12) return (member_index){object, NULL};
    const tn_value **sorted = tn_alloc(object->count * sizeof *sorted);
    for (uint32_t i = 0; i < object->count; i++) sorted[i] = &object->items[i];
    qsort(sorted, object->count, sizeof *sorted, compare_members);
    return (member_index){object, sorted};
}

const tn_value *member_index_find(const member_index *index, const char *key) {
    if (!index->sorted) return tn_member(index->object, key);
    const tn_value *wanted = &(tn_value){.key = key};
    const tn_value **found =
        bsearch(&wanted, index->sorted, index->object->count, sizeof wanted, compare_members);
    return found ? *found : NULL;
}

static bool has_null_member(const tn_value *value) {
    for (uint32_t i = 0; value->type == TN_VALUE_OBJECT && i < value->count; i++) {
        if (value->items[i].type == TN_VALUE_NULL || has_null_member(&value->items[i])) return true;
    }
    return false;
}

tn_value value_merge(const tn_value *target, const tn_value *patch, tn_arena *arena) {
    const uint32_t kept = tn_is(target, TN_VALUE_OBJECT) ? target->count : 0;
    if (patch->type != TN_VALUE_OBJECT || (kept == 0 && !has_null_member(patch))) return *patch;

    tn_value merged = {.type = TN_VALUE_OBJECT, .key = patch->key, .place = patch->place};
    merged.items = TN_ARENA_ARRAY(arena, tn_value, kept + patch->count);
    const member_index changes = member_index_of(patch);
    const member_index originals = member_index_of(target);
    for (uint32_t i = 0; i < kept; i++) {
        const tn_value *old = &target->items[i];
        const tn_value *change = member_index_find(&changes, old->key);
        if (!change) merged.items[merged.count++] = *old;
        else if (change->type != TN_VALUE_NULL)
            merged.items[merged.count++] = value_merge(old, change, arena);
    }
    for (uint32_t i = 0; i < patch->count; i++) {
        const tn_value *change = &patch->items[i];
        if (change->type == TN_VALUE_NULL || member_index_find(&originals, change->key)) continue;
        merged.items[merged.count++] = value_merge(NULL, change, arena);
    }
    free(changes.sorted);
    free(originals.sorted);
    return merged;
}

tn_value value_without(const tn_value *object, const char *key, tn_arena *arena) {
    const tn_value *unwanted = tn_member(object, key);
    tn_value copy = *object;
    if (!unwanted) return copy;
    copy.items = TN_ARENA_ARRAY(arena, tn_value, object->count - 1);
    copy.count = 0;
    for (uint32_t i = 0; i < object->count; i++) {
        if (&object->items[i] != unwanted) copy.items[copy.count++] = object->items[i];
    }
    return copy;
}

value_words value_describe(const tn_value *value) {
    value_words words;
    char *text = words.text;
    const size_t size = sizeof words.text;
    switch (value->type) {
    case TN_VALUE_BOOL: snprintf(text, size, "%s", value->boolean ? "true" : "false"); break;
    case TN_VALUE_INT: snprintf(text, size, "%" PRId64, value->integer); break;
    case TN_VALUE_FLOAT: snprintf(text, size, "%g", value->number); break;
    case TN_VALUE_STRING:
        snprintf(text, size, "\"%.60s%s\"", value->string, strlen(value->string) > 60 ? "..." : "");
        break;
    case TN_VALUE_ARRAY: snprintf(text, size, "an array of %" PRIu32, value->count); break;
    case TN_VALUE_OBJECT: snprintf(text, size, "an object"); break;
    case TN_VALUE_ENTITY: snprintf(text, size, "an entity"); break;
    default: snprintf(text, size, "null");
    }
    return words;
}
