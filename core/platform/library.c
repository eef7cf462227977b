#include "platform/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>

#include "platform/files.h"

// dlopen maps a file without reading it, so one that is cut short ends the process with SIGBUS.
static bool check_length(const char *path, tn_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) return tn_fail(error, TN_ERROR_MISSING, "%s", strerror(errno));
    ElfW(Ehdr) header = {0};
    const size_t length = fread(&header, 1, sizeof header, file);
    fclose(file);
    if (length >= SELFMAG && memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return tn_fail(error, TN_ERROR_DATA, "it is not a shared library");
    }
    const uint64_t end = header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize;
    if (length < sizeof header || end > file_examine(path).size) {
        return tn_fail(error, TN_ERROR_DATA, "the file is cut short; build or copy it again");
    }
    return true;
}

void *library_open(const char *path, tn_error *error) {
    if (!check_length(path, error)) return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) tn_fail(error, TN_ERROR_SYSTEM, "%s", dlerror());
    return library;
}

// What dlopen has just brought in follows the library in the loader's list.
void library_keep_dependencies(void *library) {
    struct link_map *map;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return;
    while ((map = map->l_next)) dlopen(map->l_name, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

const void *library_symbol(void *library, const char *name) { return dlsym(library, name); }

void library_close(void *library) { dlclose(library); }
