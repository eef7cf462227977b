// The memory of one Lua state, counted against its cap.
//
// A tick makes and drops small objects by the ten thousand. Those of one size are kept side by side and
// used again, which spares malloc the work and keeps what lasts close together.
#pragma once

#include <tenon/memory.h>

enum { MEMORY_CAP = 256 << 20, CELL_SIZES = 16 };

typedef struct cell {
    struct cell *next;
} cell;

typedef struct heap {
    size_t bytes;
    bool capped; // Only while a script runs, so that the engine's own use of the state cannot fail.
    cell *spare[CELL_SIZES];
    tn_arena cells;
    size_t cell_bytes; // Spare ones included.
} heap;

// A lua_Alloc whose context is a heap.
void *heap_resize(void *context, void *block, size_t old_size, size_t size);

// For after the state is closed.
void heap_free(heap *memory);
