#include "heap.h"

enum { CELL_STEP = 16, LARGEST_CELL = CELL_SIZES * CELL_STEP, RUN_BYTES = 4096 };

static cell **spare_cells(heap *memory, size_t size) { return &memory->spare[(size - 1) / CELL_STEP]; }

static void give_back(heap *memory, void *block, size_t size) {
    if (size > LARGEST_CELL) {
        free(block);
        return;
    }
    cell **spare = spare_cells(memory, size);
    *(cell *)block = (cell){*spare};
    *spare = block;
}

// A cell never changes its size, so spare ones can add up to more than was ever in use at once.
static bool add_cells(heap *memory, size_t size) {
    if (memory->capped && memory->cell_bytes >= 2 * (size_t)MEMORY_CAP) return false;
    const size_t stride = (size + CELL_STEP - 1) / CELL_STEP * CELL_STEP;
    const size_t count = RUN_BYTES / stride;
    uint8_t *run = tn_arena_alloc(&memory->cells, count * stride);
    memory->cell_bytes += count * stride;
    for (size_t i = count; i > 0; i--) give_back(memory, run + (i - 1) * stride, size);
    return true;
}

static void *take(heap *memory, size_t size) {
    if (size > LARGEST_CELL) return tn_allocated(malloc(size));
    cell **spare = spare_cells(memory, size);
    if (!*spare && !add_cells(memory, size)) return NULL;
    cell *taken = *spare;
    *spare = taken->next;
    return taken;
}

static void *move(heap *memory, void *block, size_t old_size, size_t size) {
    if (old_size > LARGEST_CELL && size > LARGEST_CELL) return tn_allocated(realloc(block, size));
    void *moved = take(memory, size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size < size ? old_size : size);
    give_back(memory, block, old_size);
    return moved;
}

void *heap_resize(void *context, void *block, size_t old_size, size_t size) {
    heap *memory = context;
    if (!block) old_size = 0; // It holds the object's type then.
    if (size == 0) {
        memory->bytes -= old_size;
        if (block) give_back(memory, block, old_size);
        return NULL;
    }
    const bool too_much = size > MEMORY_CAP || memory->bytes - old_size + size > MEMORY_CAP;
    if (too_much && memory->capped && size > old_size) return NULL;
    void *made = block ? move(memory, block, old_size, size) : take(memory, size);
    if (made) memory->bytes += size - old_size;
    return made;
}

void heap_free(heap *memory) {
    tn_arena_free(&memory->cells);
    *memory = (heap){0};
}
