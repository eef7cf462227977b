// A save backend that is `json` but for one fault, which TENON_FAULT names.
#include <tenon/save_backend.h>
#include <unistd.h>

typedef struct faulty {
    const tn_host *host;
    tn_slot json;
} faulty;

static bool has_fault(const char *name) { return strcmp(tn_text(getenv("TENON_FAULT")), name) == 0; }

static void spoil(tn_value *value) {
    if (value->type == TN_VALUE_FLOAT && has_fault("floats")) value->number = (float)value->number;
    if (value->type == TN_VALUE_STRING && !*value->string && has_fault("empty text"))
        value->type = TN_VALUE_NULL;
    if (has_fault("places")) value->place = (tn_place){0};
    if (value->type != TN_VALUE_ARRAY && value->type != TN_VALUE_OBJECT) return;
    if (value->count > 1024 && has_fault("long lists")) value->count = 1024;
    if (value->count > 1 && has_fault("order")) {
        const tn_value first = value->items[0];
        value->items[0] = value->items[1];
        value->items[1] = first;
    }
    for (uint32_t i = 0; i < value->count; i++) spoil(&value->items[i]);
}

static bool write_document(void *self, const char *path, const tn_value *document, tn_error *error) {
    const faulty *f = self;
    if (has_fault("threads") && gettid() != getpid()) return tn_fail(error, TN_ERROR_STATE, "wrong thread");
    if (has_fault("litter")) {
        char journal[1024];
        snprintf(journal, sizeof journal, "%s-journal", path);
        tn_save_backend_write(&f->json, journal, document, error);
    }
    return tn_save_backend_write(&f->json, path, document, error) || has_fault("silence");
}

static const tn_value *read_document(void *self, const char *path, const char *until, tn_arena *arena,
                                     tn_error *error) {
    static const tn_value blank = {.type = TN_VALUE_OBJECT};
    const faulty *f = self;
    if (until && has_fault("head")) return &blank;
    const tn_value *document = tn_save_backend_read(&f->json, path, until, arena, error);
    if (document) spoil((tn_value *)document);
    else if (error->code == TN_ERROR_MISSING && has_fault("missing")) error->code = TN_ERROR_SYSTEM;
    else if (error->code == TN_ERROR_DATA && has_fault("damage")) return &blank;
    return document;
}

static void find_json(void *self, const tn_schema *schema, const void *event) {
    faulty *f = self;
    (void)schema, (void)event;
    tn_borrow(f->host, TN_SAVE_BACKEND_ID, "json", sizeof(tn_save_backend_api), &f->json, &(tn_error){0});
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((faulty *)self)->host = host;
    return true;
}

// Its ending is a fault that it always has.
static const tn_save_backend_api api = {sizeof api, .ending = "json", write_document, read_document};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save-faulty",
    .service = "save",
    .backend = "faulty",
    .self_size = sizeof(faulty),
    .offers = (const tn_offer[]){{TN_SAVE_BACKEND_ID, &api}, {0}},
    .listeners = (const tn_listener[]){{"reloaded", find_json}, {0}},
    .create = create,
};
