// Adds the stock menus to the UI, and runs the two small ones: the pause menu, and the question.
#include "menus.h"

extern const char pause_json[], pause_button_json[], question_json[], settings_json[], slots_json[];

void ask(menus *m, question q) {
    tn_error error;
    m->question = q;
    if (!tn_ui_open(m->ui, "question", &error)) tn_report(m->host, TN_WARNING, &error);
}

static bool read_question(void *self, tn_arena *arena, tn_value *data) {
    const question *q = &((const menus *)self)->question;
    tn_put(arena, data, "title", tn_string(q->title));
    tn_put(arena, data, "detail", tn_string(q->detail));
    tn_put(arena, data, "verb", tn_string(q->verb));
    tn_put(arena, data, "slot", tn_string(q->slot));
    return q->command;
}

static void hear_answer(void *self, const char *verb, const tn_value *with) {
    (void)with;
    menus *m = self;
    const tn_value slot = tn_string(m->question.slot);
    if (strcmp(verb, "yes") == 0)
        tn_request_with(m->host, m->question.command, &slot, *slot.string != 0, NULL);
    m->question.command = NULL;
}

static bool read_pause(void *self, tn_arena *arena, tn_value *data) {
    tn_put(arena, data, "title", tn_string(((const menus *)self)->host->game->title));
    return true;
}

static void hear_pause(void *self, const char *verb, const tn_value *with) {
    (void)with;
    static const char unsaved[] = "Whatever is not saved will be lost.";
    if (strcmp(verb, "restart") == 0)
        ask(self, (question){"Start again?", unsaved, "Restart", .command = "restart"});
    if (strcmp(verb, "quit") == 0)
        ask(self, (question){"Leave the game?", unsaved, "Quit", .command = "quit"});
}

// The list says which mods are missing.
static void hear_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    forget_slots(self);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((menus *)self)->host = host;
    return true;
}

static void stop(void *self) {
    menus *m = self;
    tn_ui_remove(m->ui, m);
    forget_slots(m);
}

static bool start(void *self, tn_error *error) {
    menus *m = self;
    const tn_ui_screen screens[] = {
        {"pause", pause_json, m, read_pause, .hear = hear_pause},
        {"pause-button", pause_button_json, m, .automatic = true},
        {"settings", settings_json, m, read_settings, .hear = hear_settings},
        {"save", slots_json, m, read_for_saving, .hear = hear_saving},
        {"load", slots_json, m, read_for_loading, .hear = hear_loading},
        {"question", question_json, m, read_question, hear_answer, .fixed = true},
    };
    for (uint32_t i = 0; i < TN_COUNT(screens); i++) {
        if (tn_ui_add(m->ui, &screens[i], error)) continue;
        stop(m);
        return false;
    }
    return true;
}

static const tn_need needs[] = {TN_NEED_UI(menus, ui),
                                TN_NEED_INPUT(menus, input),
                                TN_NEED_RENDER(menus, render),
                                TN_NEED_SAVES(menus, saves),
                                {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "menus",
    .doc = "The stock pause, settings, save and load menus.",
    .self_size = sizeof(menus),
    .needs = needs,
    .listeners = (const tn_listener[]){{"reloaded", hear_reloaded}, {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
