// The dialog box: gives the open page to the screen in box.json, and asks for the page to be turned.
#include <inttypes.h>
#include <tenon/dialog.h>
#include <tenon/ui.h>

extern const char box_json[];

typedef struct box {
    const tn_host *host;
    tn_dialog dialog;
    tn_ui ui;
    uint32_t choice_count; // Of the page that is shown.
} box;

static tn_value list_of(const char *const *texts, uint32_t count, tn_arena *arena) {
    tn_value list = tn_array();
    for (uint32_t i = 0; i < count; i++) tn_push(arena, &list, tn_string(texts[i]));
    return list;
}

static bool read_page(void *self, tn_arena *arena, tn_value *data) {
    box *b = self;
    tn_dialog_page page;
    if (!tn_dialog_read(b->dialog, arena, &page)) return false;
    b->choice_count = page.choice_count;
    tn_put(arena, data, "speaker", tn_string(page.speaker));
    tn_put(arena, data, "text", tn_string(page.text));
    tn_put(arena, data, "choices", list_of(page.choices, page.choice_count, arena));
    tn_put(arena, data, "tags", list_of(page.tags, page.tag_count, arena));
    tn_put(arena, data, "portrait", tn_string(page.portrait));
    tn_put(arena, data, "panel", tn_string(page.panel));
    tn_put(arena, data, "last", tn_bool(page.last));
    tn_put(arena, data, "player", tn_int(page.player));

    // Widgets that repeat for this one key are new with each page, so their typing and focus start afresh.
    tn_value pages = tn_object();
    tn_put(arena, &pages, tn_arena_format(arena, "%" PRIu64, page.number), tn_bool(true));
    tn_put(arena, data, "page", pages);
    return true;
}

static void hear(void *self, const char *verb, const tn_value *with) {
    const box *b = self;
    const bool numbered = with->count == 1 && with->items->type == TN_VALUE_INT;
    if (strcmp(verb, "turn") == 0 && !b->choice_count) tn_request(b->host, "turn_page", NULL);
    if (strcmp(verb, "choose") == 0 && numbered) tn_request_with(b->host, "turn_page", with->items, 1, NULL);
    if (strcmp(verb, "link") == 0 && numbered) tn_request_with(b->host, "follow_link", with->items, 1, NULL);
    if (strcmp(verb, "leave") == 0) tn_request(b->host, "end_talk", NULL);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((box *)self)->host = host;
    return true;
}

static bool start(void *self, tn_error *error) {
    const tn_ui_screen screen = {"dialog", box_json, self, read_page, hear, .automatic = true};
    return tn_ui_add(((const box *)self)->ui, &screen, error);
}

static void stop(void *self) { tn_ui_remove(((const box *)self)->ui, self); }

static const tn_dialog_view_api api = {.size = sizeof api};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog-box",
    .doc = "Shows conversations.",
    .self_size = sizeof(box),
    .offers = (const tn_offer[]){{TN_DIALOG_VIEW_ID, &api}, {0}},
    .needs = (const tn_need[]){TN_NEED_DIALOG(box, dialog), TN_NEED_UI(box, ui), {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
