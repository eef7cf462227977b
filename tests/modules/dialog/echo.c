// A backend that claims dialogs/*.json too. Whatever the story, it says one word; it refuses a "doc".
#include <tenon/dialog_backend.h>

static bool step(const tn_story *story, const tn_story_stage *stage, tn_value *bookmark, uint32_t choice,
                 tn_error *error) {
    (void)story, (void)stage, (void)choice, (void)error;
    *bookmark = bookmark->type == TN_VALUE_NULL ? tn_bool(true) : tn_null();
    return true;
}

static void read_page(const tn_story *story, const tn_story_stage *stage, const tn_value *bookmark,
                      tn_dialog_page *page) {
    (void)story, (void)stage;
    if (bookmark->type == TN_VALUE_BOOL) page->text = "Echo";
}

static const tn_story_api api = {.size = sizeof api, .step = step, .read = read_page};
static const tn_story any_story = {.api = &api};

static bool load(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    asset->data = (void *)&any_story;
    return !tn_member(asset->document, "doc") || tn_fail(error, TN_ERROR_DATA, "echo reads no notes");
}

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog-echo",
    .service = "dialog",
    .backend = "echo",
    .file_types = (const tn_file_type[]){{"story", "dialogs", ".json", .load = load}, {0}},
};
