// The entities of one scene that have the same components, column by column.
//
// Rows lie in chunks that never move, so adding a row leaves every pointer valid. Each chunk is twice as long
// as the one before: a small table takes little memory, and a large one is a few long arrays.
#pragma once

#include "world/blueprint.h"

enum { FIRST_CHUNK_BITS = 4, MAX_CHUNKS = 25 - FIRST_CHUNK_BITS };
enum { PAGE_ROWS = 256 }; // Rows that share their stamps.

// An array in each chunk.
typedef struct lane {
    size_t start; // In the first chunk. It doubles with the chunks.
    size_t skew;  // Added to that, so that the same row of each lane does not fall in the same cache set.
} lane;

typedef struct column {
    component component;
    uint32_t size;
    bool plain, interpolated;
    lane present;
    lane previous; // The values before the last tick. The same lane unless it is interpolated.
} column;

typedef struct table {
    struct table *next; // In its scene, by the names of the components, and so whatever came first.
    tn_scene scene;
    uint32_t index; // In the world.
    uint32_t rows, capacity;
    uint32_t column_count;
    bool plain; // Every column is.
    column *columns;
    tn_component *handles;
    TN_ARRAY(uint8_t) column_numbers; // By component handle, from 1.
    TN_ARRAY(uint64_t) stamps;        // For each page, when its rows and then each column could last change.
    lane end;
    uint8_t *chunks[MAX_CHUNKS];
} table;

// Where a row lies.
typedef struct spot {
    uint8_t *chunk;
    uint32_t doublings; // Of the chunk, and so its number.
    uint32_t row;       // In the chunk.
} spot;

table *table_create(const blueprint *shape, bool keep_previous);
table *table_copy(const table *original); // With no previous values. `next` is the original's.
void table_destroy(table *t);

// Orders a table against a set of components, as strcmp does.
int table_compare(const table *t, const blueprint *shape);

static inline const column *table_column(const table *t, tn_component handle) {
    const uint32_t number =
        handle.index < t->column_numbers.capacity ? t->column_numbers.items[handle.index] : 0;
    return number ? &t->columns[number - 1] : NULL;
}

static inline spot table_spot(const table *t, uint32_t row) {
    const uint32_t padded = row + (1U << FIRST_CHUNK_BITS);
    const uint32_t top_bit = 31 - (uint32_t)__builtin_clz(padded);
    return (spot){t->chunks[top_bit - FIRST_CHUNK_BITS], top_bit - FIRST_CHUNK_BITS,
                  padded - (1U << top_bit)};
}

static inline void *spot_cell(spot at, lane l, size_t size) {
    return at.chunk + (l.start << at.doublings) + l.skew + at.row * size;
}

static inline tn_entity *spot_entity(spot at) { return (tn_entity *)at.chunk + at.row; }

// How many of `count` rows from here on lie in this chunk.
static inline uint32_t spot_run(spot at, uint32_t count) {
    const uint32_t room = (1U << (FIRST_CHUNK_BITS + at.doublings)) - at.row;
    return count < room ? count : room;
}

static inline tn_entity *table_entity(const table *t, uint32_t row) {
    return spot_entity(table_spot(t, row));
}

static inline void *table_cell(const table *t, const column *c, uint32_t row) {
    return spot_cell(table_spot(t, row), c->present, c->size);
}

// Counted so that a page ends where a chunk does.
static inline uint32_t page_of(uint32_t row) { return (row + (1U << FIRST_CHUNK_BITS)) / PAGE_ROWS; }

// With no column, that of the rows themselves.
static inline uint64_t *table_stamp(const table *t, const column *c, uint32_t page) {
    return &t->stamps.items[page * (t->column_count + 1) + (c ? (uint32_t)(c - t->columns) + 1 : 0)];
}

// Returns the first of the new rows, whose entities and cells the caller must write.
uint32_t table_grow(table *t, uint32_t count);

// Writes copies of the blueprint, which has the table's components, into new rows of one chunk.
void table_fill(const table *t, spot at, uint32_t count, const blueprint *b);

void table_clear_row(const table *t, uint32_t row);

// Hands over the entity and the columns that both tables have, bit for bit.
void table_move_row(const table *to, uint32_t to_row, const table *from, uint32_t from_row);

// Makes the rows' previous values the same as their present ones.
void table_settle(const table *t, uint32_t row, uint32_t count);
