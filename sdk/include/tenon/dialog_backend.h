// What a dialog backend does: read one kind of story file, and step through it.
//
// A backend keeps nothing between calls. Its place in a story is a bookmark, any value that it likes, which
// the dialog service stores in the world beside the variables. The story may have been edited since the
// bookmark was made.
//
// It claims its files as assets of the kind "story", whose `data` begins with a tn_story. So the file picks
// the backend, and several can be loaded at once. It lists TN_NEED_DIALOG_VIEW among its needs.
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

    // These two are not for `read`.
    void (*set)(const tn_story_stage *stage, const char *variable, tn_value value);
    void (*signal)(const tn_story_stage *stage, const char *name);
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
    void (*read)(const tn_story *story, const tn_story_stage *stage, const tn_value *bookmark,
                 tn_dialog_page *page);
} tn_story_api;

struct tn_story {
    const tn_story_api *api;
    const tn_value *variables; // An object: each variable of the story's, with its first value. Optional.
};
