// The save service: makes a save's document, checks one that comes back, and names the slots.
#include <tenon/save_backend.h>
#include <tenon/stamp.h>

enum { MAX_SLOT_BYTES = 64 };

static const tn_format save_format = {"save", 1};

typedef struct saves {
    const tn_host *host;
    tn_save_backend backend;
    char *folder; // From --saves.
} saves;

static const char *folder_of(const saves *s, tn_arena *arena) {
    return s->folder ? s->folder : tn_arena_format(arena, "%s/saves", s->host->game->user_folder);
}

// Escapes the slot's name as a URL would, so that no two names meet and none is a path.
static const char *slot_key(const char *name, tn_arena *arena, tn_error *error) {
    const size_t length = strlen(name);
    if (length < 1 || length > MAX_SLOT_BYTES) {
        tn_fail(error, TN_ERROR_LIMIT, "a slot's name has 1 to %d bytes, not %zu", MAX_SLOT_BYTES, length);
        return NULL;
    }
    char *key = tn_arena_alloc(arena, 3 * length + 1);
    for (char *end = key; *name; name++) {
        const uint8_t c = (uint8_t)(*name >= 'A' && *name <= 'Z' ? *name | 0x20 : *name);
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80 || strchr("-_ ", c);
        end += sprintf(end, plain ? "%c" : "%%%02x", c);
    }
    return key;
}

static bool save(void *self, const tn_invocation *call) {
    const saves *s = self;
    const char *name = tn_text(*(char *const *)call->arguments);
    const char *key = slot_key(name, call->arena, call->error);
    if (!key) return false;

    tn_value document = tn_make_stamp(s->host, save_format, call->arena);
    tn_put(call->arena, &document, "snapshot", *tn_capture(s->host, call->arena));
    tn_error cause;
    if (!tn_save_backend_write(s->backend, folder_of(s, call->arena), key, &document, &cause)) {
        return tn_fail_at(call->error, cause.code, cause.place, "\"%s\" was not saved: %s", name,
                          cause.message);
    }
    tn_log(s->host, TN_NOTICE, "Saved \"%s\"", name);
    return true;
}

static bool restore(const saves *s, const tn_value *document, tn_error *error) {
    if (!tn_check_stamp(s->host, save_format, document, error)) return false;
    const tn_value *snapshot = tn_member(document, "snapshot");
    if (!snapshot) return tn_fail_at(error, TN_ERROR_DATA, document->place, "this save has no \"snapshot\"");
    return tn_restore(s->host, snapshot, error);
}

static bool load(void *self, const tn_invocation *call) {
    const saves *s = self;
    const char *name = tn_text(*(char *const *)call->arguments);
    const char *key = slot_key(name, call->arena, call->error);
    if (!key) return false;

    const char *folder = folder_of(s, call->arena);
    const tn_value *document = tn_save_backend_read(s->backend, folder, key, call->arena, call->error);
    if (!document && call->error->code == TN_ERROR_MISSING) {
        return tn_fail(call->error, TN_ERROR_MISSING, "there is no save \"%s\" in %s", name, folder);
    }
    if (!document || !restore(s, document, call->error)) return false;

    const char *changes = tn_changes_since(s->host, document, call->arena);
    if (changes) tn_log(s->host, TN_WARNING, "since \"%s\" was saved: %s", name, changes);
    tn_log(s->host, TN_NOTICE, "Loaded \"%s\"", name);
    return true;
}

static bool set_folder(void *self, const tn_invocation *call) {
    tn_set_text(&((saves *)self)->folder, *(char *const *)call->arguments);
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((saves *)self)->host = host;
    return true;
}

static void destroy(void *self) { free(((saves *)self)->folder); }

static const tn_field slot_fields[] = {
    {.name = "slot", .type = TN_STRING, .flags = TN_REQUIRED, .doc = "Any text, of up to 64 bytes."},
    {0},
};

static const tn_field folder_fields[] = {
    {.name = "dir", .type = TN_STRING, .flags = TN_REQUIRED, .doc = "Made when it is first saved to."},
    {0},
};

static const tn_function functions[] = {
    {.name = "save",
     .doc = "Saves the whole game in a slot.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = save},
    {.name = "load",
     .doc = "Replaces the game with the one in a slot.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_BETWEEN_TICKS,
     .arguments = {TN_STRUCT(char *, slot_fields)},
     .run = load},
    {.name = "saves",
     .doc = "Keeps saves in this folder, in place of the player's own.",
     .flags = TN_FLAG_AT_START,
     .arguments = {TN_STRUCT(char *, folder_fields)},
     .run = set_folder},
    {0},
};

static const tn_need needs[] = {TN_NEED_SAVE_BACKEND(saves, backend), {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save",
    .doc = "Saves and loads the whole game.",
    .self_size = sizeof(saves),
    .needs = needs,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
