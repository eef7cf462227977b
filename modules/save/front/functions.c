// What scripts, the console and the command line can ask of the save service.
#include "front.h"

static const char *text_of(const tn_invocation *call) { return tn_text(*(char *const *)call->arguments); }

static bool save(void *self, const tn_invocation *call) {
    return save_now(self, text_of(call), call->arena, call->error);
}

static bool save_in_background(void *self, const tn_invocation *call) {
    return autosave(self, text_of(call), call->arena, call->error);
}

static bool load(void *self, const tn_invocation *call) {
    return load_slot(self, text_of(call), false, call->arena, call->error);
}

static bool load_previous(void *self, const tn_invocation *call) {
    return load_slot(self, text_of(call), true, call->arena, call->error);
}

static bool list_slots(void *self, const tn_invocation *call) {
    tn_list *slots = call->results;
    finish_autosaves(self);
    slots->items = (void *)save_api.list(self, call->arena, &slots->count);
    return true;
}

static bool delete_slot(void *self, const tn_invocation *call) {
    finish_autosaves(self);
    return save_api.remove(self, text_of(call), call->error);
}

typedef struct portrait {
    char *slot, *file;
} portrait;

static bool write_thumbnail(void *self, const tn_invocation *call) {
    const portrait *wanted = call->arguments;
    tn_bitmap picture;
    finish_autosaves(self);
    if (!save_api.thumbnail(self, tn_text(wanted->slot), call->arena, &picture, call->error)) return false;
    const tn_slot *png = tn_connect(((const saves *)self)->host, TN_PNG_ID, sizeof(tn_png_api), call->error);
    return png &&
           ((const tn_png_api *)png->api)->write(png->self, &picture, tn_text(wanted->file), call->error);
}

typedef struct entry {
    char *key;
    tn_value *value;
} entry;

// Like any name, a bare key belongs to the caller's package. The console may be the first to ask.
static const char *full_key(saves *s, const tn_invocation *call) {
    const tn_name package = call->context.package;
    if (!package) recall_kept(s);
    if (strchr(text_of(call), ':')) return text_of(call);
    return tn_arena_format(call->arena, "%s:%s", package ? package : s->host->game->id, text_of(call));
}

static bool keep(void *self, const tn_invocation *call) {
    const entry *given = call->arguments;
    return keep_value(self, full_key(self, call), given->value, call->arena, call->error);
}

static bool kept(void *self, const tn_invocation *call) {
    *(const tn_value **)call->results = kept_value(self, full_key(self, call), call->arena, call->error);
    return true;
}

static bool recall(void *self, const tn_invocation *call) {
    const saves *s = self;
    if (!(s->host->game->modes & TN_MODE_REPLAYING))
        return tn_fail(call->error, TN_ERROR_STATE, "only a recording can recall; use keep");
    return replace_kept(self, *(tn_value *const *)call->arguments, call->error);
}

static bool set_folder(void *self, const tn_invocation *call) {
    if (!*text_of(call)) return tn_fail(call->error, TN_ERROR_DATA, "--saves needs the name of a folder");
    tn_set_text(&((saves *)self)->folder, text_of(call));
    return true;
}

static const char slot_doc[] = "Any text, of up to 64 bytes.";
static const char key_doc[] = "A name. A bare one belongs to the caller's package.";

static const tn_field slot_fields[] = {
    {.name = "slot", .type = TN_STRING, .flags = TN_REQUIRED, .doc = slot_doc},
    {0},
};

static const tn_field autosave_fields[] = {{.name = "slot", .type = TN_STRING, .doc = slot_doc}, {0}};

static const tn_field portrait_fields[] = {
    {TN_FIELD(portrait, slot, TN_STRING), .flags = TN_REQUIRED, .doc = slot_doc},
    {TN_FIELD(portrait, file, TN_STRING), .flags = TN_REQUIRED, .doc = "The PNG file to write."},
    {0},
};

static const tn_field mod_fields[] = {
    {TN_FIELD(tn_save_mod, id, TN_STRING)},
    {TN_FIELD(tn_save_mod, version, TN_STRING)},
    {0},
};

static const tn_schema mod_schema = {TN_STRUCT(tn_save_mod, mod_fields)};

static const tn_field summary_fields[] = {
    {TN_FIELD(tn_save_slot, name, TN_STRING)},
    {TN_FIELD(tn_save_slot, store, TN_STRING), .doc = "The backend that wrote it."},
    {TN_FIELD(tn_save_slot, time, TN_INT), .doc = "Seconds since 1970, UTC."},
    {TN_FIELD(tn_save_slot, ticks, TN_INT), .doc = "Played."},
    {TN_FIELD(tn_save_slot, mods, TN_LIST),
     .element = &(const tn_field){.type = TN_RECORD, .schema = &mod_schema}},
    {TN_FIELD(tn_save_slot, problem, TN_STRING), .doc = "Why it cannot be read, if it cannot."},
    {0},
};

static const tn_schema summary_schema = {TN_STRUCT(tn_save_slot, summary_fields)};

static const tn_field listing_fields[] = {
    {.name = "slots",
     .type = TN_LIST,
     .element = &(const tn_field){.type = TN_RECORD, .schema = &summary_schema}},
    {0},
};

static const tn_field entry_fields[] = {
    {TN_FIELD(entry, key, TN_STRING), .flags = TN_REQUIRED, .doc = key_doc},
    {TN_FIELD(entry, value, TN_ANY), .doc = "Without one, the key is forgotten."},
    {0},
};

static const tn_field key_fields[] = {
    {.name = "key", .type = TN_STRING, .flags = TN_REQUIRED, .doc = key_doc}, {0}};
static const tn_field value_fields[] = {{.name = "value", .type = TN_ANY}, {0}};

static const tn_field folder_fields[] = {
    {.name = "dir", .type = TN_STRING, .flags = TN_REQUIRED, .doc = "Made when it is first saved to."},
    {0},
};

const tn_function functions[] = {
    {.name = "save",
     .doc = "Saves the whole game in a slot.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = save},
    {.name = "autosave",
     .doc = "Saves the whole game in the background, by default in the slot \"Autosave\".",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, autosave_fields), .defaults = &(const char *const){"Autosave"}},
     .run = save_in_background},
    {.name = "load",
     .doc = "Replaces the game with the one in a slot.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = load},
    {.name = "load_previous",
     .doc = "Replaces the game with the one that a slot held before its latest save.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = load_previous},
    {.name = "slots",
     .doc = "Lists the slots of every store, newest first.",
     .flags = TN_FOR_CONSOLE,
     .results = {TN_STRUCT(tn_list, listing_fields)},
     .run = list_slots},
    {.name = "delete_slot",
     .doc = "Deletes every copy of a slot.",
     .flags = TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = delete_slot},
    {.name = "slot_thumbnail",
     .doc = "Writes a slot's picture to a file.",
     .flags = TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(portrait, portrait_fields)},
     .run = write_thumbnail},
    {.name = "keep",
     .doc = "Keeps a value outside the slots, from run to run.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(entry, entry_fields)},
     .run = keep},
    {.name = "kept",
     .doc = "The value that was last kept under a key, if any.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(char *, key_fields)},
     .results = {TN_STRUCT(tn_value *, value_fields)},
     .run = kept},
    {.name = "recall",
     .doc = "For a recording's own use: all that had been kept when it was made.",
     .flags = TN_BETWEEN_TICKS | TN_RECORDED,
     .arguments = {TN_STRUCT(tn_value *, value_fields)},
     .run = recall},
    {.name = "saves",
     .doc = "Keeps saves in this folder, in place of the player's own.",
     .flags = TN_FLAG_AT_START,
     .arguments = {TN_STRUCT(char *, folder_fields)},
     .run = set_folder},
    {0},
};
