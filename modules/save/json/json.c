// The save backend that keeps each slot as a JSON file, with a line for each entity.
#include <tenon/save_backend.h>

enum { MAX_SAVE_BYTES = 1 << 30 };

typedef struct store {
    const tn_host *host;
} store;

static const char *path_of(const char *folder, const char *slot, tn_arena *arena) {
    return tn_arena_format(arena, "%s/%s.json", folder, slot);
}

static bool write_slot(void *self, const char *folder, const char *slot, const tn_value *document,
                       tn_error *error) {
    const tn_host *host = ((const store *)self)->host;
    tn_arena arena = {0};
    const char *text = tn_format_json(host, document, TN_JSON_INDENTED | TN_JSON_OUTLINE, &arena);
    const size_t size = strlen(text);
    const bool written = size <= MAX_SAVE_BYTES
                             ? tn_write_file(host, path_of(folder, slot, &arena), text, size, error)
                             : tn_fail(error, TN_ERROR_LIMIT, "a save has at most %d bytes", MAX_SAVE_BYTES);
    tn_arena_free(&arena);
    return written;
}

static const tn_value *read_slot(void *self, const char *folder, const char *slot, tn_arena *arena,
                                 tn_error *error) {
    const tn_host *host = ((const store *)self)->host;
    const char *path = path_of(folder, slot, arena);
    size_t size;
    char *text = tn_read_file(host, path, MAX_SAVE_BYTES, &size, error);
    if (!text) return NULL;
    const tn_value *document =
        tn_parse_json(host, text, size, (tn_place){.file = tn_intern(host, path)}, arena, error);
    free(text);
    return document;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((store *)self)->host = host;
    return true;
}

static const tn_save_backend_api api = {.size = sizeof api, .write = write_slot, .read = read_slot};

static const tn_offer offers[] = {{TN_SAVE_BACKEND_ID, &api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save-json",
    .doc = "Keeps each save as a JSON file.",
    .service = "save",
    .backend = "json",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(store),
    .offers = offers,
    .create = create,
};
