// What a save backend does: write a document to a file of its own type, and read it back.
//
// The save service is the only caller, and does the rest: it names the files, flushes each to the disk and
// renames it into place, and keeps the copy from before. A file's ending picks the backend that reads it, so
// several can be loaded at once. Calls come from any thread, but one at a time.
#pragma once

#include <tenon/module.h>

#define TN_SAVE_BACKEND_ID "tn.save_backend/1"

typedef struct tn_save_backend_api {
    uint32_t size, reserved;
    const char *ending; // Of its files, without the dot. It is also the backend's name.

    // `document` is an object. The file does not exist, and its folder does. Makes no other file, and
    // returns true only if the system has taken all of this one.
    bool (*write)(void *self, const char *path, const tn_value *document, tn_error *error);

    // The document exactly as it was written, for as long as the arena lasts. Values and errors point at
    // `path` as their place's file. If `until` names a member, that and the later ones are not read, and may
    // be left out. No file is TN_ERROR_MISSING; a file that is cut short is an error too.
    const tn_value *(*read)(void *self, const char *path, const char *until, tn_arena *arena,
                            tn_error *error);
} tn_save_backend_api;

// The slot is the one in use, or any that tn_borrow has given.
static inline const tn_save_backend_api *tn_save_backend_table(const tn_slot *backend) {
    return (const tn_save_backend_api *)backend->api;
}

static inline bool tn_save_backend_write(const tn_slot *backend, const char *path, const tn_value *document,
                                         tn_error *error) {
    return tn_save_backend_table(backend)->write(backend->self, path, document, error);
}

static inline const tn_value *tn_save_backend_read(const tn_slot *backend, const char *path,
                                                   const char *until, tn_arena *arena, tn_error *error) {
    return tn_save_backend_table(backend)->read(backend->self, path, until, arena, error);
}
