#include "world/table.h"

enum { CACHE_LINE = 64 };
enum { PATTERN_BYTES = 4096 }; // New cells are copied from this many before them, which the cache still has.

static bool is_interpolated(const tn_schema *schema) {
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        if (field->flags & TN_INTERPOLATED || (field->type == TN_RECORD && is_interpolated(field->schema)))
            return true;
    }
    return false;
}

static lane claim(table *t, size_t row_size) {
    const lane claimed = t->end;
    t->end = (lane){claimed.start + (row_size << FIRST_CHUNK_BITS), claimed.skew + CACHE_LINE};
    return claimed;
}

table *table_create(const blueprint *shape, bool keep_previous) {
    table *t = tn_alloc(sizeof *t);
    t->plain = true;
    t->column_count = shape->count;
    t->columns = tn_alloc(shape->count * sizeof *t->columns);
    t->handles = tn_alloc(shape->count * sizeof *t->handles);
    claim(t, sizeof(tn_entity));
    for (uint32_t i = 0; i < shape->count; i++) {
        const component c = shape->parts[i].component;
        column *added = &t->columns[i];
        *added = (column){.component = c, .size = c.schema->size, .plain = field_is_plain(RECORD(c.schema))};
        added->interpolated = keep_previous && is_interpolated(c.schema);
        added->present = claim(t, added->size);
        added->previous = added->interpolated ? claim(t, added->size) : added->present;
        t->plain &= added->plain;
        t->handles[i] = c.handle;
        TN_RESERVE(&t->column_numbers, c.handle.index + 1);
        t->column_numbers.items[c.handle.index] = (uint8_t)(i + 1);
    }
    return t;
}

table *table_copy(const table *original) {
    table *t = copy_block(original, sizeof *t);
    t->columns = copy_block(t->columns, t->column_count * sizeof *t->columns);
    UNSHARE_ARRAY(t->column_numbers, t->column_numbers.capacity);
    t->handles = NULL;
    memset(&t->stamps, 0, sizeof t->stamps);
    t->rows = t->capacity = 0;
    memset(t->chunks, 0, sizeof t->chunks);
    table_grow(t, original->rows);
    for (uint32_t row = 0, run; row < t->rows; row += run) {
        const spot to = table_spot(t, row);
        const spot from = table_spot(original, row);
        run = spot_run(to, t->rows - row);
        memcpy(spot_entity(to), spot_entity(from), run * sizeof(tn_entity));
        for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
            uint8_t *cells = spot_cell(to, c->present, c->size);
            const uint8_t *source = spot_cell(from, c->present, c->size);
            if (c->plain) memcpy(cells, source, (size_t)run * c->size);
            for (size_t at = 0; !c->plain && at < (size_t)run * c->size; at += c->size)
                field_copy(RECORD(c->component.schema), cells + at, source + at);
        }
    }
    return t;
}

void table_destroy(table *t) {
    for (uint32_t row = 0; !t->plain && row < t->rows; row++) table_clear_row(t, row);
    for (uint32_t i = 0; i < MAX_CHUNKS; i++) free(t->chunks[i]);
    free(t->column_numbers.items);
    free(t->stamps.items);
    free(t->handles);
    free(t->columns);
    free(t);
}

int table_compare(const table *t, const blueprint *shape) {
    for (uint32_t i = 0; i < t->column_count && i < shape->count; i++) {
        const tn_name mine = t->columns[i].component.name;
        const tn_name theirs = shape->parts[i].component.name;
        if (mine != theirs) return strcmp(mine, theirs);
    }
    return (int)t->column_count - (int)shape->count;
}

uint32_t table_grow(table *t, uint32_t count) {
    t->rows += count;
    while (t->capacity < t->rows) {
        const uint32_t number = table_spot(t, t->capacity).doublings;
        t->chunks[number] = tn_allocated(malloc((t->end.start << number) + t->end.skew));
        t->capacity += 1U << (FIRST_CHUNK_BITS + number);
        TN_RESERVE(&t->stamps, (page_of(t->capacity - 1) + 1) * (t->column_count + 1));
    }
    return t->rows - count;
}

// Most cells are a few words, which take less time to copy than memcpy does to call.
static inline void copy_cell(uint8_t *to, const uint8_t *from, size_t size) {
    enum { PIECE = 16 };
    if (size < PIECE) {
        memcpy(to, from, size);
        return;
    }
    for (size_t done = 0; done + PIECE < size; done += PIECE) memcpy(to + done, from + done, PIECE);
    memcpy(to + size - PIECE, from + size - PIECE, PIECE);
}

static void repeat_first_cell(uint8_t *cells, size_t size, size_t total) {
    for (size_t done = size, step = size; done < total; done += step) {
        if (step < PATTERN_BYTES) step = done;
        memcpy(cells + done, cells, step < total - done ? step : total - done);
    }
}

void table_fill(const table *t, spot at, uint32_t count, const blueprint *b) {
    for (uint32_t i = 0; i < t->column_count; i++) {
        const column *c = &t->columns[i];
        const size_t total = (size_t)count * c->size;
        uint8_t *cells = spot_cell(at, c->present, c->size);
        if (c->plain) {
            copy_cell(cells, b->parts[i].data, c->size);
            if (count > 1) repeat_first_cell(cells, c->size, total);
        } else {
            for (size_t done = 0; done < total; done += c->size)
                field_copy(RECORD(c->component.schema), cells + done, b->parts[i].data);
        }
        if (c->interpolated) memcpy(spot_cell(at, c->previous, c->size), cells, total);
    }
}

void table_clear_row(const table *t, uint32_t row) {
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        if (!c->plain) field_clear(RECORD(c->component.schema), table_cell(t, c, row));
    }
}

void table_move_row(const table *to, uint32_t to_row, const table *from, uint32_t from_row) {
    const spot here = table_spot(to, to_row);
    const spot there = table_spot(from, from_row);
    *spot_entity(here) = *spot_entity(there);
    for (const column *c = to->columns; c < to->columns + to->column_count; c++) {
        const column *source = to == from ? c : table_column(from, c->component.handle);
        if (!source) continue;
        const size_t size = c->size;
        copy_cell(spot_cell(here, c->present, size), spot_cell(there, source->present, size), size);
        if (c->interpolated)
            copy_cell(spot_cell(here, c->previous, size), spot_cell(there, source->previous, size), size);
    }
}

void table_settle(const table *t, uint32_t row, uint32_t count) {
    for (uint32_t run; count > 0; row += run, count -= run) {
        const spot at = table_spot(t, row);
        run = spot_run(at, count);
        for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
            if (!c->interpolated) continue;
            memcpy(spot_cell(at, c->previous, c->size), spot_cell(at, c->present, c->size),
                   (size_t)run * c->size);
        }
    }
}
