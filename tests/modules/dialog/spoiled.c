// A deliberately wrong backend. Its stories, spoiled/*.json, retell demo:dialogs/tale with one "fault".
#include <tenon/dialog_backend.h>

typedef struct retelling {
    tn_story base;
    const char *fault;
    uint32_t calls;
} retelling;

static bool has(const tn_story *story, const char *fault) {
    return strcmp(((const retelling *)story)->fault, fault) == 0;
}

static const tn_story *original(const tn_story_stage *stage) {
    return tn_find_asset(stage->host, tn_intern(stage->host, "demo:dialogs/tale"))->data;
}

static bool step(const tn_story *story, const tn_story_stage *stage, tn_value *bookmark, uint32_t choice,
                 tn_error *error) {
    if (has(story, "counts its steps") && ++((retelling *)story)->calls % 7 == 0)
        stage->signal(stage, "seventh", NULL);
    if (has(story, "sets a stranger")) stage->set(stage, "stranger", tn_int(1));
    if (has(story, "sticks on junk") && bookmark->type != TN_VALUE_OBJECT && bookmark->type != TN_VALUE_NULL)
        return true;
    return original(stage)->api->step(original(stage), stage, bookmark, choice, error) ||
           (has(story, "begins anywhere") && stage->opening);
}

static void read_page(const tn_story *story, const tn_story_stage *stage, const tn_value *bookmark,
                      tn_dialog_page *page) {
    original(stage)->api->read(original(stage), stage, bookmark, page);
    if (has(story, "loses narration") && !page->speaker) page->text = NULL;
    if (has(story, "signals on reading")) stage->signal(stage, "read", NULL);
    if (has(story, "ends early")) page->last = true;
    if (has(story, "unescapes") && page->text) page->text = tn_plain_text(stage->arena, page->text);
}

static const tn_story_api api = {.size = sizeof api, .step = step, .read = read_page};

static bool load(void *self, tn_asset *asset, tn_error *error) {
    (void)self, (void)error;
    retelling *r = asset->data = tn_alloc(sizeof *r);
    r->base = (tn_story){&api, .variables = tn_member(asset->document, "variables")};
    r->fault = tn_member(asset->document, "fault")->string;
    return true;
}

static void unload(void *self, void *data) {
    (void)self;
    free(data);
}

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog-spoiled",
    .service = "dialog",
    .backend = "spoiled",
    .file_types = (const tn_file_type[]){{"story", "spoiled", ".json", .load = load, .unload = unload}, {0}},
};
