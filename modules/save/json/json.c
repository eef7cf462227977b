// The save backend that keeps a document as a JSON file, with a line for each entity.
#include <errno.h>
#include <sys/stat.h>
#include <tenon/save_backend.h>

typedef struct store {
    const tn_host *host;
} store;

static bool write_text(const char *path, const char *text, tn_error *error) {
    const size_t size = strlen(text);
    FILE *file = fopen(path, "wbe");
    const bool written = file && fwrite(text, 1, size, file) == size && fputc('\n', file) != EOF;
    if (file && fclose(file) == 0 && written) return true;
    return tn_fail(error, TN_ERROR_SYSTEM, "%s", strerror(errno));
}

static bool write_document(void *self, const char *path, const tn_value *document, tn_error *error) {
    tn_arena arena = {0};
    const uint32_t style = TN_JSON_INDENTED | TN_JSON_OUTLINE;
    const bool written =
        write_text(path, tn_format_json(((store *)self)->host, document, style, &arena), error);
    tn_arena_free(&arena);
    return written;
}

// Reads on until a line opens the member, as this backend writes it, and closes the document there instead.
static size_t read_head(FILE *file, char *text, size_t size, const char *until, tn_arena *arena) {
    enum { PIECE = 4096 };
    const char *opening = tn_arena_format(arena, "\n  \"%s\":", until);
    for (size_t length = 0;;) {
        const size_t searched = length < strlen(opening) ? 0 : length - strlen(opening);
        const size_t more = fread(text + length, 1, size - length < PIECE ? size - length : PIECE, file);
        if (more == 0) return length;
        length += more;
        char *found = memmem(text + searched, length - searched, opening, strlen(opening));
        if (!found) continue;
        *found = '}';
        return (size_t)(found + 1 - text);
    }
}

static const tn_value *read_document(void *self, const char *path, const char *until, tn_arena *arena,
                                     tn_error *error) {
    const tn_place place = {.file = path};
    FILE *file = fopen(path, "rbe");
    struct stat status;
    const tn_value *document = NULL;
    if (!file || fstat(fileno(file), &status) != 0) {
        tn_fail_at(error, errno == ENOENT ? TN_ERROR_MISSING : TN_ERROR_SYSTEM, place, "%s", strerror(errno));
    } else {
        const size_t size = (size_t)status.st_size;
        char *text = tn_allocated(malloc(size + 1));
        const size_t length = until ? read_head(file, text, size, until, arena) : fread(text, 1, size, file);
        document = tn_parse_json(((store *)self)->host, text, length, place, arena, error);
        free(text);
    }
    if (file) fclose(file);
    // In a file that has been laid out afresh, that line may be anywhere.
    return document || !until ? document : read_document(self, path, NULL, arena, error);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((store *)self)->host = host;
    return true;
}

static const tn_save_backend_api api = {
    .size = sizeof api,
    .ending = "json",
    .write = write_document,
    .read = read_document,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save-json",
    .doc = "Keeps each save as a JSON file.",
    .service = "save",
    .backend = "json",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(store),
    .offers = (const tn_offer[]){{TN_SAVE_BACKEND_ID, &api}, {0}},
    .create = create,
};
