// The dialog service: one conversation at a time, which pauses the world while a view shows it page by page.
//
// The conversation and the stories' variables are in the world. A view is presentation: it calls `read`, and
// answers with these recorded requests. What happens is told by the events at the end.
//
//     turn_page           goes on from a page that has no choices
//     turn_page CHOICE    takes one, counted from 1
//     follow_link LINK    sends "talk_link" for a link in the page's text, counted from 1; the page stays
//     end_talk
#pragma once

#include <tenon/markup.h>
#include <tenon/module.h>

#define TN_DIALOG_ID "tn.dialog/1"

// Offered by whatever shows conversations, so that a game with stories loads it. It has no functions yet.
#define TN_DIALOG_VIEW_ID "tn.dialog_view/1"

typedef struct tn_dialog_view_api {
    uint32_t size, reserved;
} tn_dialog_view_api;

typedef TN_ARRAY(const char *) tn_dialog_tags;

// A line, the choices that answer it, or both. The speaker, the text and the choices are markup.
typedef struct tn_dialog_page {
    const char *speaker; // NULL for narration.
    const char *text;    // NULL if there are only choices.
    const char **choices;
    const char **tags;           // The writer's notes on the line, such as "mood: grim".
    tn_dialog_tags *choice_tags; // The same for each choice, or NULL.
    uint32_t choice_count, tag_count;
    tn_name portrait; // An image of the speaker, or NULL.
    tn_name panel;    // An image to fill the screen behind the words, or NULL.
    uint64_t number;  // Counts the game's pages, so that a view can tell a new one.
    uint32_t player;  // Who turns it.
    bool last;        // Going on will end the conversation. A backend may not know.
    bool idle; // It holds only tags or an empty line. The service passes it, so a view need not show it.
} tn_dialog_page;

typedef struct tn_dialog_api {
    uint32_t size, reserved;

    // The open page, for as long as the arena lasts and no longer than the frame. False if there is none.
    bool (*read)(void *self, tn_arena *arena, tn_dialog_page *page);

    // For the simulation, like `end`. `choice` counts from 1, and is 0 for a page that has none. A story
    // that fails is reported among the problems, and ends.
    void (*turn)(void *self, uint32_t choice);

    // Ends the conversation, if one is open.
    void (*end)(void *self);
} tn_dialog_api;

typedef struct tn_dialog {
    const tn_slot *slot;
} tn_dialog;

#define TN_NEED_DIALOG(state, member) \
    { TN_DIALOG_ID, sizeof(tn_dialog_api), offsetof(state, member) }

static inline const tn_dialog_api *tn_dialog_table(tn_dialog dialog) {
    return (const tn_dialog_api *)dialog.slot->api;
}

static inline bool tn_dialog_read(tn_dialog dialog, tn_arena *arena, tn_dialog_page *page) {
    return tn_dialog_table(dialog)->read(dialog.slot->self, arena, page);
}

static inline void tn_dialog_turn(tn_dialog dialog, uint32_t choice) {
    tn_dialog_table(dialog)->turn(dialog.slot->self, choice);
}

static inline void tn_dialog_end(tn_dialog dialog) { tn_dialog_table(dialog)->end(dialog.slot->self); }

// "talk_began", "talk_signal", "talk_link" and "talk_ended"
typedef struct tn_talk_event {
    tn_entity speaker, listener; // Either may be zero.
    tn_name story;
    char *signal;        // In "talk_signal".
    tn_value *arguments; // In "talk_signal": an array, or NULL.
    char *link;          // In "talk_link": what follows "url=".
    int64_t player;      // Whose actions turn the pages.
} tn_talk_event;
