// The entities of one scene that have the same components, column by column.
//
// Rows lie in chunks that never move, so adding a row leaves every pointer valid.
#pragma once

#include "world/blueprint.h"

enum { CHUNK_ROWS = 1024 };

typedef struct column {
    component component;
    uint32_t size;
    bool plain;
    size_t offset;          // In a chunk.
    size_t previous_offset; // Of the values before the last tick. The same as `offset` if none are kept.
} column;

typedef struct table {
    struct table *next; // In its scene, by the names of the components, and so whatever came first.
    tn_scene scene;
    uint32_t index; // In the world.
    uint32_t rows;
    uint32_t column_count;
    bool plain; // Every column is.
    column *columns;
    tn_component *handles;
    TN_ARRAY(uint8_t) column_numbers; // By component handle, from 1.
    size_t chunk_size;
    TN_ARRAY(uint8_t *) chunks;
} table;

table *table_create(const blueprint *shape, bool keep_previous);
void table_destroy(table *t);

// Orders a table against a set of components, as strcmp does.
int table_compare(const table *t, const blueprint *shape);

static inline const column *table_column(const table *t, tn_component handle) {
    const uint32_t number =
        handle.index < t->column_numbers.capacity ? t->column_numbers.items[handle.index] : 0;
    return number ? &t->columns[number - 1] : NULL;
}

static inline tn_entity *table_entity(const table *t, uint32_t row) {
    return (tn_entity *)t->chunks.items[row / CHUNK_ROWS] + row % CHUNK_ROWS;
}

static inline void *table_cell(const table *t, const column *c, uint32_t row) {
    return t->chunks.items[row / CHUNK_ROWS] + c->offset + (size_t)(row % CHUNK_ROWS) * c->size;
}

static inline void *table_previous(const table *t, const column *c, uint32_t row) {
    return (uint8_t *)table_cell(t, c, row) + (c->previous_offset - c->offset);
}

// How many of `count` rows from `row` on lie in one chunk.
static inline uint32_t table_run(uint32_t row, uint32_t count) {
    const uint32_t room = CHUNK_ROWS - row % CHUNK_ROWS;
    return count < room ? count : room;
}

// Returns the first of the new rows, whose entities and cells the caller must write.
uint32_t table_grow(table *t, uint32_t count);

// Writes copies of the blueprint, which has the table's components, into new rows.
void table_fill(table *t, uint32_t row, uint32_t count, const blueprint *b);

void table_clear_row(table *t, uint32_t row);

// Hands over the entity and the columns that both tables have, bit for bit.
void table_move_row(table *to, uint32_t to_row, const table *from, uint32_t from_row);

// Makes the rows' previous values the same as their present ones.
void table_settle(table *t, uint32_t row, uint32_t count);
