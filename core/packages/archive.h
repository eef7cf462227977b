// A folder or a zip, as one flat list of files. Hidden files and the litter of archivers are left out.
#pragma once

#include <tenon/memory.h>

#include "platform/watch.h"

enum {
    MAX_PACKAGE_FILES = 100000,
    MAX_FILE_SIZE = 256 << 20,
};

typedef struct archive_entry {
    const char *path; // As it is written there, but with / between folders.
    uint64_t size;
    uint64_t stamp; // Differs once the content has changed. Zero: it may have.
    uint64_t index; // In a zip.
    bool is_link;
} archive_entry;

typedef struct archive {
    tn_name path;
    struct zip *zip; // NULL for a folder.
    TN_ARRAY(archive_entry) entries;
    tn_arena arena;
} archive;

// Close it even if this fails. A folder and those in it are added to the watcher, with the path as tag.
bool archive_open(archive *a, tn_name path, watcher *w, tn_error *error);
void archive_close(archive *a);

// Returns the bytes on the heap, with a NUL after them.
uint8_t *archive_read(const archive *a, const archive_entry *entry, size_t *size, tn_error *error);
