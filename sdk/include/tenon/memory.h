// Growing arrays and arenas, on the C library's heap, which the engine and all modules share.
//
// Nothing here returns NULL: with no memory left the process ends, so check sizes that come from a file
// against a limit first. Any thread may use an array or an arena that is its own.
#pragma once

#include <stdlib.h>
#include <string.h>
#include <tenon/base.h>

static inline void *tn_allocated(void *memory) {
    if (memory) return memory;
    fputs("tenon: out of memory\n", stderr);
    abort();
}

// Zeroed. Release it with free.
static inline void *tn_alloc(size_t size) { return tn_allocated(calloc(1, size ? size : 1)); }

// Release it with free.
static inline char *tn_duplicate(const char *text) {
    const size_t size = strlen(text) + 1;
    return (char *)memcpy(tn_allocated(malloc(size)), text, size);
}

// An array that starts as zeroes and is released with free(array.items). Growing moves the items.
#define TN_ARRAY(type)            \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

// These evaluate `array`, a pointer, more than once. New room is zeroed.
#define TN_RESERVE(array, wanted) \
    ((array)->items = tn_grow((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))
#define TN_APPEND(array, ...) \
    (TN_RESERVE(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__), (array)->count++)

static inline void *tn_grow(void *items, uint32_t *capacity, uint32_t wanted, size_t item_size) {
    if (items && wanted <= *capacity) return items;
    uint32_t room = *capacity * 2;
    if (room < wanted) room = wanted;
    if (room < 4) room = 4;
    uint8_t *grown = (uint8_t *)tn_allocated(realloc(items, room * item_size));
    memset(grown + *capacity * item_size, 0, (room - *capacity) * item_size);
    *capacity = room;
    return grown;
}

// For a loop over arrays too large for the cache: sends for what lies a little past `item`, even if nothing
// does. The processor's own guess stops at the end of each page.
static inline void tn_read_ahead(const void *item) { __builtin_prefetch((const char *)item + 3072); }

typedef struct tn_arena_block {
    struct tn_arena_block *older;
    size_t size;
} tn_arena_block;

// Memory that is released all at once. It starts as zeroes.
typedef struct tn_arena {
    tn_arena_block *block;
    size_t used;
} tn_arena;

// Zeroed, and aligned to 8 bytes.
static inline void *tn_arena_alloc(tn_arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!arena->block || size > arena->block->size - arena->used) {
        const size_t doubled = arena->block ? arena->block->size * 2 : 512;
        const size_t room = size > doubled ? size : doubled;
        tn_arena_block *block = (tn_arena_block *)tn_allocated(malloc(sizeof(tn_arena_block) + room));
        *block = (tn_arena_block){arena->block, room};
        *arena = (tn_arena){block, 0};
    }
    uint8_t *memory = (uint8_t *)(arena->block + 1) + arena->used;
    arena->used += size;
    return memset(memory, 0, size);
}

#define TN_ARENA_ARRAY(arena, type, count) ((type *)tn_arena_alloc(arena, sizeof(type) * (size_t)(count)))

// Copies `length` bytes and ends them with a NUL.
static inline char *tn_arena_text(tn_arena *arena, const char *text, size_t length) {
    return (char *)memcpy(tn_arena_alloc(arena, length + 1), text, length);
}

TN_PRINTF(2) static inline char *tn_arena_format(tn_arena *arena, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = (char *)tn_arena_alloc(arena, size);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

// Empties the arena but keeps its largest block, so that steady use soon stops allocating.
static inline void tn_arena_reset(tn_arena *arena) {
    while (arena->block && arena->block->older) {
        tn_arena_block *older = arena->block->older;
        arena->block->older = older->older;
        free(older);
    }
    arena->used = 0;
}

static inline void tn_arena_free(tn_arena *arena) {
    tn_arena_reset(arena);
    free(arena->block);
    arena->block = NULL;
}
