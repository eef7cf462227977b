// The settings file. It is kept as a document, so that sections which no module has opened stay in it.
#pragma once

#include <tenon/module.h>

typedef struct store {
    const tn_host *host;
    tn_arena arena;
    tn_value document;
    char *unreadable; // The bytes of a file that made no sense, which are set aside before it is replaced.
    size_t unreadable_size;
    bool is_newer; // Than this engine, which must then leave it alone.
} store;

// What is wrong with the file is reported as a warning.
store store_read(const tn_host *host);
void store_free(store *s);

// Makes `document` the store's, once it is on the disk.
bool store_write(store *s, const tn_value *document, tn_error *error);

// A copy of `object` with the member at a dotted path replaced, or for NULL removed.
tn_value with_member(const tn_value *object, const char *path, const tn_value *value, tn_arena *arena);
