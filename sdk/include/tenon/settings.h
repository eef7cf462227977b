// The player's settings for a game, which last from run to run. They are presentation: the simulation must
// not read them.
//
// A module describes its own with a schema, whose name is their section. A path then names one of them, as
// "audio.volumes.music" does. The file holds only what the player has set, so a map's default is no key.
#pragma once

#include <tenon/module.h>

#define TN_SETTINGS_ID "tn.settings/1"

typedef struct tn_settings_api {
    uint32_t size, reserved;

    // Fills in `data`, a zeroed struct of the schema's, and keeps it current until it is closed.
    void (*open)(void *self, const tn_schema *schema, void *data);
    void (*close)(void *self, void *data); // Also frees what it owns.

    // The value as it is now, and unless `field` is NULL its description. Null for a key that a map lacks.
    bool (*get)(void *self, const char *path, tn_arena *arena, tn_value *value, const tn_field **field,
                tn_error *error);

    // Checks the value, applies it and stores it. NULL goes back to the default. Between ticks only.
    bool (*set)(void *self, const char *path, const tn_value *value, tn_error *error);
} tn_settings_api;

// The event "setting_changed" is a tn_text_event that holds the path.

typedef struct tn_settings {
    const tn_slot *slot;
} tn_settings;

#define TN_NEED_SETTINGS(state, member) \
    { TN_SETTINGS_ID, sizeof(tn_settings_api), offsetof(state, member) }

static inline const tn_settings_api *tn_settings_table(tn_settings settings) {
    return (const tn_settings_api *)settings.slot->api;
}

static inline void tn_settings_open(tn_settings settings, const tn_schema *schema, void *data) {
    tn_settings_table(settings)->open(settings.slot->self, schema, data);
}

static inline void tn_settings_close(tn_settings settings, void *data) {
    tn_settings_table(settings)->close(settings.slot->self, data);
}

static inline bool tn_settings_get(tn_settings settings, const char *path, tn_arena *arena, tn_value *value,
                                   const tn_field **field, tn_error *error) {
    return tn_settings_table(settings)->get(settings.slot->self, path, arena, value, field, error);
}

static inline bool tn_settings_set(tn_settings settings, const char *path, const tn_value *value,
                                   tn_error *error) {
    return tn_settings_table(settings)->set(settings.slot->self, path, value, error);
}
