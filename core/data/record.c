#include "data/record.h"

#include "data/hash.h"
#include "data/value.h"

// The elements of a list or a map, so that one loop serves both.
typedef struct elements {
    char **keys; // NULL for a list.
    void *items;
    uint32_t count;
} elements;

static elements elements_of(const tn_field *field, const void *data) {
    const tn_list *list = data;
    const tn_map *map = data;
    if (field->type == TN_MAP) return (elements){map->keys, map->items, map->count};
    return field->type == TN_LIST ? (elements){NULL, list->items, list->count} : (elements){0};
}

static const tn_field *fields_of(const tn_field *field) {
    return field->type == TN_RECORD ? field->schema->fields : NULL;
}

uint32_t field_doubles(const tn_field *field) {
    return field->type >= TN_FLOAT && field->type <= TN_QUAT ? tn_field_size(field) / sizeof(double) : 0;
}

bool field_is_plain(const tn_field *field) {
    for (const tn_field *member = fields_of(field); is_field(member); member++) {
        if (!field_is_plain(member)) return false;
    }
    const uint32_t type = field->type;
    return type != TN_STRING && type != TN_BYTES && type != TN_LIST && type != TN_MAP && type != TN_ANY;
}

void field_visit(const tn_field *field, void *data, field_visitor *visit, void *context) {
    for (const tn_field *member = fields_of(field); is_field(member); member++) {
        field_visit(member, tn_field_in(member, data), visit, context);
    }
    const elements all = elements_of(field, data);
    for (uint32_t i = 0; i < all.count; i++) {
        field_visit(field->element, field_item(field, all.items, i), visit, context);
    }
    if (field->type != TN_RECORD && field->type != TN_LIST && field->type != TN_MAP)
        visit(context, field, data);
}

static void intern_literal(void *names, const tn_field *field, void *data) {
    tn_name *name = data;
    if (field->type == TN_NAME || field->type == TN_REF) *name = name_intern(names, *name);
}

void field_init(name_table *names, const tn_field *field, void *data) {
    if (field->type == TN_RECORD && field->schema->defaults) {
        field_copy(field, data, field->schema->defaults);
        field_visit(field, data, intern_literal, names);
        return;
    }
    memset(data, 0, tn_field_size(field));
    for (const tn_field *member = fields_of(field); is_field(member); member++) {
        if (member->type == TN_RECORD) field_init(names, member, tn_field_in(member, data));
    }
}

void *copy_block(const void *block, size_t size) {
    return size ? memcpy(tn_allocated(malloc(size)), block, size) : NULL;
}

// Gives a bitwise copy its own copy of all that it points to.
static void unshare(const tn_field *field, void *data) {
    tn_list *list = data;
    tn_map *map = data;
    switch (field->type) {
    case TN_STRING:
        if (*(char **)data) *(char **)data = tn_duplicate(*(char **)data);
        break;
    case TN_ANY:
        if (*(tn_value **)data) *(tn_value **)data = value_clone(*(tn_value **)data);
        break;
    case TN_BYTES:
    case TN_LIST:
        list->items = copy_block(list->items,
                                 (size_t)list->count * (field->element ? tn_field_size(field->element) : 1));
        list->capacity = list->count;
        break;
    case TN_MAP:
        map->items = copy_block(map->items, (size_t)map->count * tn_field_size(field->element));
        map->keys = copy_block(map->keys, map->count * sizeof *map->keys);
        map->capacity = map->count;
        for (uint32_t i = 0; i < map->count; i++) map->keys[i] = tn_duplicate(map->keys[i]);
        break;
    default: break;
    }
    for (const tn_field *member = fields_of(field); is_field(member); member++) {
        unshare(member, tn_field_in(member, data));
    }
    const elements all = elements_of(field, data);
    for (uint32_t i = 0; i < all.count; i++) unshare(field->element, field_item(field, all.items, i));
}

void field_copy(const tn_field *field, void *to, const void *from) {
    unshare(field, memcpy(to, from, tn_field_size(field)));
}

void field_clear(const tn_field *field, void *data) {
    for (const tn_field *member = fields_of(field); is_field(member); member++) {
        field_clear(member, tn_field_in(member, data));
    }
    const elements all = elements_of(field, data);
    for (uint32_t i = 0; i < all.count; i++) {
        field_clear(field->element, field_item(field, all.items, i));
        if (all.keys) free(all.keys[i]);
    }
    free(all.keys);
    free(all.items);
    if (field->type == TN_STRING || field->type == TN_ANY || field->type == TN_BYTES) free(*(void **)data);
    memset(data, 0, tn_field_size(field));
}

static bool elements_equal(const tn_field *field, elements a, elements b) {
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++) {
        if (a.keys && strcmp(a.keys[i], b.keys[i]) != 0) return false;
        if (!field_equal(field->element, field_item(field, a.items, i), field_item(field, b.items, i)))
            return false;
    }
    return a.count == b.count;
}

static bool bytes_equal(const tn_list *a, const tn_list *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count) == 0);
}

bool field_equal(const tn_field *field, const void *a, const void *b) {
    if (field->flags & TN_UNSAVED) return true;
    switch (field->type) {
    case TN_STRING: return strcmp(tn_text(*(char *const *)a), tn_text(*(char *const *)b)) == 0;
    case TN_ANY: return value_equal(*(tn_value *const *)a, *(tn_value *const *)b);
    case TN_BYTES: return bytes_equal(a, b);
    case TN_LIST:
    case TN_MAP: return elements_equal(field, elements_of(field, a), elements_of(field, b));
    case TN_RECORD:
        for (const tn_field *member = fields_of(field); is_field(member); member++) {
            if (!field_equal(member, tn_field_in(member, a), tn_field_in(member, b))) return false;
        }
        return true;
    default: return memcmp(a, b, tn_field_size(field)) == 0;
    }
}

static uint64_t hash_elements(uint64_t hash, const tn_field *field, elements all) {
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.keys) hash = hash_text(hash, all.keys[i]);
        hash = field_hash(hash, field->element, field_item(field, all.items, i));
    }
    return hash_mix(hash, all.count);
}

uint64_t field_hash(uint64_t hash, const tn_field *field, const void *data) {
    if (field->flags & TN_UNSAVED) return hash;
    switch (field->type) {
    case TN_STRING:
    case TN_NAME:
    case TN_REF: return hash_text(hash, *(const char *const *)data);
    case TN_ANY: return value_hash(hash, *(tn_value *const *)data);
    case TN_BYTES: return hash_bytes(hash, ((const tn_list *)data)->items, ((const tn_list *)data)->count);
    case TN_LIST:
    case TN_MAP: return hash_elements(hash, field, elements_of(field, data));
    case TN_RECORD:
        for (const tn_field *member = fields_of(field); is_field(member); member++) {
            hash = field_hash(hash, member, tn_field_in(member, data));
        }
        return hash;
    default:
        for (uint32_t i = 0; i < field_doubles(field); i++)
            hash = hash_mix(hash, float_bits(((const double *)data)[i]));
        return field_doubles(field) ? hash : hash_bytes(hash, data, tn_field_size(field));
    }
}

// Slides the entries from `from` on so that they start at `to`.
static void slide(const tn_field *field, tn_map *map, uint32_t to, uint32_t from) {
    const size_t moved = map->count - from;
    memmove(&map->keys[to], &map->keys[from], moved * sizeof *map->keys);
    memmove(field_item(field, map->items, to), field_item(field, map->items, from),
            moved * tn_field_size(field->element));
    map->count += to - from;
}

void *map_put(name_table *names, const tn_field *field, tn_map *map, const char *key) {
    void *item = tn_map_get(field, map, key);
    if (item) return item;
    uint32_t key_capacity = map->capacity;
    map->keys = tn_grow(map->keys, &key_capacity, map->count + 1, sizeof *map->keys);
    map->items = tn_grow(map->items, &map->capacity, map->count + 1, tn_field_size(field->element));

    const uint32_t index = tn_map_seek(map, key);
    slide(field, map, index + 1, index);
    map->keys[index] = tn_duplicate(key);
    item = field_item(field, map->items, index);
    field_init(names, field->element, item);
    return item;
}

void map_remove(const tn_field *field, tn_map *map, const char *key) {
    void *item = tn_map_get(field, map, key);
    if (!item) return;
    const uint32_t index = tn_map_seek(map, key);
    field_clear(field->element, item);
    free(map->keys[index]);
    slide(field, map, index, index + 1);
}
