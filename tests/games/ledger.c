#include "ledger.h"

#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// The sanitizer allocates before it is ready to check anything.
#define EARLY __attribute__((no_sanitize("address", "undefined")))

enum { TABLE_BITS = 20, TABLE_SIZE = 1 << TABLE_BITS };

static struct {
    pthread_mutex_t lock;
    int64_t bytes;
    struct block {
        void *address; // It stays once the block is freed, since the heap will use it again.
        size_t size;
    } blocks[TABLE_SIZE];
} ledger;

EARLY static void enter(void *address, size_t size) {
    pthread_mutex_lock(&ledger.lock);
    uint64_t at = (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TABLE_BITS);
    while (ledger.blocks[at].address && ledger.blocks[at].address != address) at = (at + 1) % TABLE_SIZE;
    ledger.bytes += (int64_t)size - (int64_t)ledger.blocks[at].size;
    if (size || ledger.blocks[at].address) ledger.blocks[at] = (struct block){address, size};
    pthread_mutex_unlock(&ledger.lock);
}

// This program, which has the core in it, has no name, and the modules are in the build folder.
EARLY static void *note(void *address, size_t size, void *caller) {
    struct dl_find_object found;
    if (!address || _dl_find_object(caller, &found) != 0) return address;
    const char *file = found.dlfo_link_map->l_name;
    if (!*file || strncmp(file, BUILD_FOLDER, sizeof BUILD_FOLDER - 1) == 0) enter(address, size);
    return address;
}

#define NEXT(name)                 \
    static __typeof__(name) *next; \
    if (!next) *(void **)&next = dlsym(RTLD_NEXT, #name)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EARLY void *malloc(size_t size) {
    NEXT(malloc);
    return note(next(size), size, __builtin_return_address(0));
}

EARLY void *calloc(size_t count, size_t size) {
    NEXT(calloc);
    return note(next(count, size), count * size, __builtin_return_address(0));
}

EARLY void *aligned_alloc(size_t alignment, size_t size) {
    NEXT(aligned_alloc);
    return note(next(alignment, size), size, __builtin_return_address(0));
}

EARLY void *realloc(void *address, size_t size) {
    NEXT(realloc);
    return note(next(address, size), size, __builtin_return_address(0));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// AddressSanitizer calls this for each block that is freed.
void __sanitizer_free_hook(void *address);
EARLY void __sanitizer_free_hook(void *address) { enter(address, 0); }

static int64_t count_entries(const char *path) {
    DIR *folder = opendir(path);
    int64_t count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

holdings holdings_now(void) {
    return (holdings){ledger.bytes, count_entries("/proc/self/task"), count_entries("/proc/self/fd")};
}

// LeakSanitizer tells the dynamic linker's own blocks by their caller, which is now this file.
const char *__lsan_default_options(void);
const char *__lsan_default_options(void) { return "detect_leaks=0"; }
