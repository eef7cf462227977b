// Screens of widgets, for a module that has one of its own. It is written in the JSON of a package's
// ui/*.json (docs/ui.md), takes the game's theme, and a package may put another in its place.
//
// The module gives the screen a document to show, and hears what the player asks of it. All of this is
// presentation: to change the game, make a request. modules/dialog/box is an example.
#pragma once

#include <tenon/module.h>

#define TN_UI_ID "tn.ui/1"

// All that it points to must last until the screen is removed.
typedef struct tn_ui_screen {
    const char *name; // One word, by which it is opened and replaced.
    const char *json;
    void *self;

    // Fills in what paths call `data`, which starts as an empty object. It may run several times a frame.
    // Returning false hides the screen, and closes it if it was opened. A member "player" leaves the screen
    // to that player's devices. Optional.
    bool (*read)(void *self, tn_arena *arena, tn_value *data);

    // An action's "tell", with the array of its "with". Either may come from a mod, so check them. Optional.
    void (*hear)(void *self, const char *verb, const tn_value *with);

    bool automatic; // Shown whenever `read` returns true, without being opened.
    bool fixed;     // No package may replace it, as it can do what scripts cannot.
    uint8_t reserved[6];
} tn_ui_screen;

typedef struct tn_ui_api {
    uint32_t size, reserved;

    // Add screens in `start`, and in `stop` remove all that have this `owner` as their `self`.
    bool (*add)(void *self, const tn_ui_screen *screen, tn_error *error);
    void (*remove)(void *self, const void *owner);

    // Puts a screen over those that are open. `name` is a module's screen, or an asset's id in full.
    bool (*open)(void *self, const char *name, tn_error *error);

    // Closes a screen, and those that were opened after it. NULL closes them all.
    void (*close)(void *self, const char *name);
} tn_ui_api;

typedef struct tn_ui {
    const tn_slot *slot;
} tn_ui;

#define TN_NEED_UI(state, member) \
    { TN_UI_ID, sizeof(tn_ui_api), offsetof(state, member) }

static inline const tn_ui_api *tn_ui_table(tn_ui ui) { return (const tn_ui_api *)ui.slot->api; }

static inline bool tn_ui_add(tn_ui ui, const tn_ui_screen *screen, tn_error *error) {
    return tn_ui_table(ui)->add(ui.slot->self, screen, error);
}

static inline void tn_ui_remove(tn_ui ui, const void *owner) {
    tn_ui_table(ui)->remove(ui.slot->self, owner);
}

static inline bool tn_ui_open(tn_ui ui, const char *name, tn_error *error) {
    return tn_ui_table(ui)->open(ui.slot->self, name, error);
}

static inline void tn_ui_close(tn_ui ui, const char *name) { tn_ui_table(ui)->close(ui.slot->self, name); }

// Requests `command` with these arguments, each written as JSON so that no text can pass for another.
static inline void tn_request_with(const tn_host *host, const char *command, const tn_value *arguments,
                                   uint32_t count, tn_reply *reply) {
    tn_arena arena = {0};
    const char *line = command;
    for (uint32_t i = 0; i < count; i++) {
        line = tn_arena_format(&arena, "%s %s", line, tn_format_json(host, &arguments[i], 0, &arena));
    }
    tn_request(host, line, reply);
    tn_arena_free(&arena);
}
