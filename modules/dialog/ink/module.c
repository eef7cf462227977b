// The dialog backend for stories written in ink, and exported by Inky as *.ink.json.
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
    story *s = tn_alloc(sizeof *s);
    s->base = (tn_story){.api = &story_api, .variables = &s->globals, .tags = &s->tags};
    const bool loaded =
        compile_story(s, asset->document, error) && find_first_values(s, ((backend *)self)->host, error);
    if (loaded) asset->data = s;
    else unload(self, s);
    return loaded;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((backend *)self)->host = host;
    return true;
}

static const tn_need needs[] = {TN_NEED_DIALOG_VIEW(backend, view), {0}};

static const tn_file_type file_types[] = {
    {.kind = "story", .suffix = ".ink.json", .load = load, .unload = unload},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,       .name = "dialog-ink",     .doc = "Plays ink stories, *.ink.json.",
    .service = "dialog", .backend = "ink",         .self_size = sizeof(backend),
    .needs = needs,      .file_types = file_types, .create = create,
};
