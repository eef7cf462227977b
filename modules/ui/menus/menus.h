// The stock menus. Each is a screen in a JSON file beside this one; the C gives it data and hears its verbs.
#pragma once

#include <tenon/input.h>
#include <tenon/render.h>
#include <tenon/save.h>
#include <tenon/ui.h>

// What the player is asked to confirm, and the request that follows if they do.
typedef struct question {
    const char *title, *detail, *verb;
    const char *command;
    char slot[TN_MAX_SLOT_NAME + 1]; // Its argument, unless it is empty.
} question;

typedef struct menus {
    const tn_host *host;
    tn_ui ui;
    tn_input input;
    tn_render render;
    tn_saves saves;
    question question;

    // The list of slots, which is read from the disk only when it has changed.
    tn_arena arena;
    tn_value slots;
    uint64_t revision;
    uint32_t pictures;
} menus;

// module.c

void ask(menus *m, question q);

// settings.c

bool read_settings(void *self, tn_arena *arena, tn_value *data);
void hear_settings(void *self, const char *verb, const tn_value *with);

// slots.c

bool read_for_saving(void *self, tn_arena *arena, tn_value *data);
bool read_for_loading(void *self, tn_arena *arena, tn_value *data);
void hear_saving(void *self, const char *verb, const tn_value *with);
void hear_loading(void *self, const char *verb, const tn_value *with);
void forget_slots(menus *m);
