// What a save backend does: keep documents durably, each under a slot's name.
//
// The save service makes the document, checks it when it comes back, and is the only caller. It has made
// `slot` safe as a file's name: short, in lower case, and with no separator or dot.
#pragma once

#include <tenon/module.h>

#define TN_SAVE_BACKEND_ID "tn.save_backend/1"

typedef struct tn_save_backend_api {
    uint32_t size, reserved;

    // Makes the folder if need be. Returns once the document is on the disk. After a failure or a crash,
    // the slot holds either all of the old document or all of the new.
    bool (*write)(void *self, const char *folder, const char *slot, const tn_value *document,
                  tn_error *error);

    // The document exactly as it was written, with the places of its values, for as long as the arena
    // lasts. An empty slot is TN_ERROR_MISSING.
    const tn_value *(*read)(void *self, const char *folder, const char *slot, tn_arena *arena,
                            tn_error *error);
} tn_save_backend_api;

typedef struct tn_save_backend {
    const tn_slot *slot;
} tn_save_backend;

#define TN_NEED_SAVE_BACKEND(state, member) \
    { TN_SAVE_BACKEND_ID, sizeof(tn_save_backend_api), offsetof(state, member) }

static inline const tn_save_backend_api *tn_save_backend_table(tn_save_backend backend) {
    return (const tn_save_backend_api *)backend.slot->api;
}

static inline bool tn_save_backend_write(tn_save_backend backend, const char *folder, const char *slot,
                                         const tn_value *document, tn_error *error) {
    return tn_save_backend_table(backend)->write(backend.slot->self, folder, slot, document, error);
}

static inline const tn_value *tn_save_backend_read(tn_save_backend backend, const char *folder,
                                                   const char *slot, tn_arena *arena, tn_error *error) {
    return tn_save_backend_table(backend)->read(backend.slot->self, folder, slot, arena, error);
}
