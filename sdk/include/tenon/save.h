// What a save menu needs: the slots, their pictures, and deleting one. To save or load, request the console's
// `save "NAME"` or `load "NAME"`, with the name written as JSON.
//
// All of this reads the disk, so it is presentation: call it outside a tick, and not in every frame.
#pragma once

#include <tenon/image.h>
#include <tenon/module.h>

#define TN_SAVE_ID "tn.save/1"

enum { TN_MAX_SLOT_NAME = 64 };   // In bytes.
enum { TN_THUMBNAIL_SIDE = 192 }; // The longer one, in pixels.

typedef struct tn_save_mod {
    const char *id, *version;
} tn_save_mod;

// A slot, as the copy that `load` would try first describes it.
typedef struct tn_save_slot {
    const char *name;
    const char *store;          // The backend that wrote it.
    int64_t time;               // Seconds since 1970, UTC.
    int64_t ticks;              // Played. Multiply by tn_game.tick_seconds.
    TN_ARRAY(tn_save_mod) mods; // In load order, without the game.
    const char *problem;        // NULL, or why no copy can be read.
} tn_save_slot;

typedef struct tn_save_api {
    uint32_t size, reserved;

    // The slots of every store, newest first. They last as long as the arena.
    const tn_save_slot *(*list)(void *self, tn_arena *arena, uint32_t *count);

    // The pixels last as long as the arena. A game that was not being drawn has none: TN_ERROR_MISSING.
    bool (*thumbnail)(void *self, const char *slot, tn_arena *arena, tn_bitmap *picture, tn_error *error);

    // Deletes every copy of it, in every store.
    bool (*remove)(void *self, const char *slot, tn_error *error);

    // Rises whenever this run has changed a slot, and so a list is out of date. Costs nothing.
    uint64_t (*revision)(void *self);
} tn_save_api;

typedef struct tn_saves {
    const tn_slot *slot;
} tn_saves;

#define TN_NEED_SAVES(state, member) \
    { TN_SAVE_ID, sizeof(tn_save_api), offsetof(state, member) }

static inline const tn_save_api *tn_saves_table(tn_saves saves) {
    return (const tn_save_api *)saves.slot->api;
}

static inline const tn_save_slot *tn_saves_list(tn_saves saves, tn_arena *arena, uint32_t *count) {
    return tn_saves_table(saves)->list(saves.slot->self, arena, count);
}

static inline bool tn_saves_thumbnail(tn_saves saves, const char *slot, tn_arena *arena, tn_bitmap *picture,
                                      tn_error *error) {
    return tn_saves_table(saves)->thumbnail(saves.slot->self, slot, arena, picture, error);
}

static inline bool tn_saves_remove(tn_saves saves, const char *slot, tn_error *error) {
    return tn_saves_table(saves)->remove(saves.slot->self, slot, error);
}

static inline uint64_t tn_saves_revision(tn_saves saves) {
    return tn_saves_table(saves)->revision(saves.slot->self);
}
