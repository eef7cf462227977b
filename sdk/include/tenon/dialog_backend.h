// What a dialog backend does: read one kind of story file, and step through it.
//
// A backend keeps nothing between calls. Its place in a story is a bookmark, any value that it likes, which
// the dialog service stores in the world beside the variables. The story may have been edited since the
// bookmark was made.
//
// It claims its files as assets of the kind "story", whose `data` begins with a tn_story. So the file picks
// the backend, and several can be loaded at once. It lists TN_NEED_DIALOG_VIEW among its needs.
//
// The service acts on these tags of a line, so a format with tags need only pass them on:
//
//     speaker: NAME      for this line
//     portrait: IMAGE    for this speaker, until the conversation ends or another is given
//     panel: IMAGE       until the conversation ends or another is given; with no image, none
//     signal: WORD       sent when the line is reached
#pragma once

#include <tenon/dialog.h>

#define TN_NEED_DIALOG_VIEW(state, member) \
    { TN_DIALOG_VIEW_ID, sizeof(tn_dialog_view_api), offsetof(state, member) }

// The game, as a story sees it for the length of one call.
typedef struct tn_story_stage tn_story_stage;
struct tn_story_stage {
    const tn_host *host;
    tn_arena *arena; // For bookmarks and pages.

    // Valid until it is set again. Another story, or an edit, may have given it a type of their own.
    const tn_value *(*get)(const tn_story_stage *stage, const char *variable);

    // What this story has had remembered, in this conversation or an earlier one, such as which of its parts
    // have been seen. NULL if nothing; otherwise valid until it is remembered again.
    const tn_value *(*recall)(const tn_story_stage *stage, const char *key);

    // These are not for `read`.
    void (*set)(const tn_story_stage *stage, const char *variable, tn_value value);
    void (*signal)(const tn_story_stage *stage, const char *name, const tn_value *arguments); // Or NULL.
    void (*remember)(const tn_story_stage *stage, const char *key, tn_value value);
    uint64_t (*random)(const tn_story_stage *stage); // The only chance that a story may use.

    const char *opening; // For the first step: the name of the part to begin at, or NULL for the usual.
};

typedef struct tn_story tn_story;

typedef struct tn_story_api {
    uint32_t size, reserved;

    // Moves `*bookmark` on to the next page, doing what the story says on the way. It is null before the
    // first page and after the last. `choice` is one of the page's, from 1, or 0 if it has none.
    bool (*step)(const tn_story *story, const tn_story_stage *stage, tn_value *bookmark, uint32_t choice,
                 tn_error *error);

    // Fills in a zeroed page from the variables as they are now, and changes nothing. Where an edit or a
    // variable has left nothing to show, it leaves the page blank, and `step` finds the way on or ends.
    // Text that comes from a variable goes through tn_escape_markup. `number` and `player` are the service's.
    void (*read)(const tn_story *story, const tn_story_stage *stage, const tn_value *bookmark,
                 tn_dialog_page *page);
} tn_story_api;

struct tn_story {
    const tn_story_api *api;
    const tn_value *variables; // An object: each variable of the story's, with its first value. Optional.

    // So that a missing image is reported at load: arrays of strings that have their places. Optional.
    const tn_value *images; // Their ids.
    const tn_value *tags;   // As they are written.
};
