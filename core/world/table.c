#include "world/table.h"

// Between columns, so that the same row of each does not fall in the same cache set.
enum { COLUMN_GAP = 64 };

static bool is_interpolated(const tn_schema *schema) {
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        if (field->flags & TN_INTERPOLATED || (field->type == TN_RECORD && is_interpolated(field->schema)))
            return true;
    }
    return false;
}

static size_t claim(table *t, size_t row_size) {
    const size_t offset = t->chunk_size;
    t->chunk_size += row_size * CHUNK_ROWS + COLUMN_GAP;
    return offset;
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
        added->offset = claim(t, added->size);
        added->previous_offset =
            keep_previous && is_interpolated(c.schema) ? claim(t, added->size) : added->offset;
        t->plain &= added->plain;
        t->handles[i] = c.handle;
        TN_RESERVE(&t->column_numbers, c.handle.index + 1);
        t->column_numbers.items[c.handle.index] = (uint8_t)(i + 1);
    }
    return t;
}

void table_destroy(table *t) {
    for (uint32_t row = 0; !t->plain && row < t->rows; row++) table_clear_row(t, row);
    for (uint32_t i = 0; i < t->chunks.count; i++) free(t->chunks.items[i]);
    free(t->chunks.items);
    free(t->column_numbers.items);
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
    const uint32_t first = t->rows;
    t->rows += count;
    while (t->chunks.count * CHUNK_ROWS < t->rows) {
        TN_APPEND(&t->chunks, tn_allocated(aligned_alloc(COLUMN_GAP, t->chunk_size)));
    }
    return first;
}

static void fill_cells(uint8_t *cells, const column *c, uint32_t count, const void *value) {
    if (!c->plain) {
        for (size_t i = 0; i < count; i++)
            field_copy(RECORD(c->component.schema), cells + i * c->size, value);
        return;
    }
    memcpy(cells, value, c->size);
    const size_t total = (size_t)count * c->size;
    for (size_t done = c->size; done < total; done *= 2) {
        memcpy(cells + done, cells, done < total - done ? done : total - done);
    }
}

void table_fill(table *t, uint32_t row, uint32_t count, const blueprint *b) {
    for (uint32_t run; count > 0; row += run, count -= run) {
        run = table_run(row, count);
        for (uint32_t i = 0; i < t->column_count; i++) {
            fill_cells(table_cell(t, &t->columns[i], row), &t->columns[i], run, b->parts[i].data);
        }
        table_settle(t, row, run);
    }
}

void table_clear_row(table *t, uint32_t row) {
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        if (!c->plain) field_clear(RECORD(c->component.schema), table_cell(t, c, row));
    }
}

void table_move_row(table *to, uint32_t to_row, const table *from, uint32_t from_row) {
    *table_entity(to, to_row) = *table_entity(from, from_row);
    for (const column *c = to->columns; c < to->columns + to->column_count; c++) {
        const column *source = table_column(from, c->component.handle);
        if (!source) continue;
        memcpy(table_cell(to, c, to_row), table_cell(from, source, from_row), c->size);
        if (c->previous_offset == c->offset) continue;
        memcpy(table_previous(to, c, to_row), table_previous(from, source, from_row), c->size);
    }
}

void table_settle(table *t, uint32_t row, uint32_t count) {
    for (uint32_t run; count > 0; row += run, count -= run) {
        run = table_run(row, count);
        for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
            if (c->previous_offset == c->offset) continue;
            memcpy(table_previous(t, c, row), table_cell(t, c, row), (size_t)run * c->size);
        }
    }
}
