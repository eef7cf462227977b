// The dialog backend for Tenon's own stories, dialogs/*.json.
#include "story.h"

typedef struct backend {
    const tn_host *host;
    const tn_slot *view;
} backend;

static void unload(void *self, void *data) {
    (void)self;
    story *s = data;
    tn_arena_free(&s->arena);
    free(s);
}

static bool load(void *self, tn_asset *asset, tn_error *error) {
    const backend *b = self;
    story *s = tn_alloc(sizeof *s);
    if (!compile_story(s, b->host, asset->document, error)) {
        unload(self, s);
        return false;
    }
    asset->data = s;
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((backend *)self)->host = host;
    return true;
}

static const tn_need needs[] = {TN_NEED_DIALOG_VIEW(backend, view), {0}};

static const tn_file_type file_types[] = {
    {.kind = "story", .folder = "dialogs", .suffix = ".json", .load = load, .unload = unload},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog-json",
    .doc = "Reads stories from dialogs/*.json.",
    .service = "dialog",
    .backend = "json",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(backend),
    .needs = needs,
    .file_types = file_types,
    .create = create,
};
