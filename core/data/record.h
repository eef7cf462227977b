// What can be done to any value in memory, given the field that describes it.
#pragma once

#include <tenon/schema.h>

#include "data/names.h"

// Stands for a name in a definition's entity field, until there is an entity to look for.
// The handle's index is then the name's.
#define LINK_GENERATION UINT32_MAX

#define RECORD(schema_) (&(const tn_field){.type = TN_RECORD, .schema = (schema_)})

static inline bool is_field(const tn_field *field) { return field && field->name; }

static inline void *field_item(const tn_field *container, const void *items, uint32_t index) {
    return (uint8_t *)items + (size_t)index * tn_field_size(container->element);
}

// On the heap, or NULL for no bytes.
void *copy_block(const void *block, size_t size);

// Gives a bitwise copy of a TN_ARRAY items of its own.
#define UNSHARE_ARRAY(array, used) \
    ((array).capacity = (used), (array).items = copy_block((array).items, (used) * sizeof *(array).items))

// Doubles in a float, an angle or a vector; zero for other types.
uint32_t field_doubles(const tn_field *field);

// Whether it owns nothing on the heap, so that memcpy copies it.
bool field_is_plain(const tn_field *field);

// These two write over memory that holds no value.
void field_init(name_table *names, const tn_field *field, void *data);
void field_copy(const tn_field *field, void *to, const void *from);

void field_clear(const tn_field *field, void *data);

// Both leave out what is TN_UNSAVED.
bool field_equal(const tn_field *field, const void *a, const void *b);
uint64_t field_hash(uint64_t hash, const tn_field *field, const void *data);

// Calls `visit` on each value inside that is no record, list or map.
typedef void field_visitor(void *context, const tn_field *field, void *data);
void field_visit(const tn_field *field, void *data, field_visitor *visit, void *context);

void *map_put(name_table *names, const tn_field *field, tn_map *map, const char *key);
void map_remove(const tn_field *field, tn_map *map, const char *key);
