#include "host/listing.h"

#include "data/codec.h"
#include "data/json.h"
#include "platform/files.h"
#include "platform/library.h"

#define INDEX_FILE "index.json"

enum { MAX_INDEX_SIZE = 16 << 20 };

static const tn_field word = {.type = TN_NAME};

static const tn_field claim_fields[] = {
    {TN_FIELD(claim, kind, TN_NAME)},
    {TN_FIELD(claim, folder, TN_NAME)},
    {TN_FIELD(claim, suffix, TN_NAME)},
    {0},
};

static const tn_field function_fields[] = {
    {TN_FIELD(listed_function, name, TN_NAME)},
    {TN_FIELD(listed_function, argument, TN_NAME)},
    {TN_FIELD(listed_function, doc, TN_STRING)},
    {TN_FIELD(listed_function, flags, TN_INT)},
    {0},
};

static const tn_schema claim_schema = {TN_STRUCT(claim, claim_fields)};
static const tn_schema function_schema = {TN_STRUCT(listed_function, function_fields)};

static const tn_field listing_fields[] = {
    {TN_FIELD(listing, file, TN_NAME)},
    {TN_FIELD(listing, size, TN_INT)},
    {TN_FIELD(listing, modified, TN_INT)},
    {TN_FIELD(listing, name, TN_NAME)},
    {TN_FIELD(listing, service, TN_NAME)},
    {TN_FIELD(listing, backend, TN_NAME)},
    {TN_FIELD(listing, flags, TN_INT)},
    {TN_FIELD(listing, interfaces, TN_LIST), .element = &word},
    {TN_FIELD(listing, components, TN_LIST), .element = &word},
    {TN_FIELD(listing, claims, TN_LIST), .element = RECORD(&claim_schema)},
    {TN_FIELD(listing, functions, TN_LIST), .element = RECORD(&function_schema)},
    {0},
};

static const tn_schema listing_schema = {TN_STRUCT(listing, listing_fields)};
static const tn_field index_field = {.type = TN_LIST, .element = RECORD(&listing_schema)};

void listing_describe(name_table *names, listing *l, const tn_module *entry) {
    l->name = name_intern(names, entry->name);
    l->service = name_intern(names, entry->service);
    l->backend = name_intern(names, entry->backend);
    l->flags = entry->flags;
    for (const tn_offer *o = entry->offers; o && o->id; o++)
        TN_APPEND(&l->interfaces, name_intern(names, o->id));
    for (const tn_schema *s = entry->components; s && s->name; s++)
        TN_APPEND(&l->components, name_intern(names, s->name));
    for (const tn_file_type *t = entry->file_types; t && t->kind; t++) {
        TN_APPEND(&l->claims, (claim){name_intern(names, t->kind), name_intern(names, t->folder),
                                      name_intern(names, t->suffix)});
    }
    for (const tn_function *f = entry->functions; f && f->name; f++) {
        const char *argument = f->arguments.fields ? f->arguments.fields->name : NULL;
        listed_function listed = {name_intern(names, f->name), name_intern(names, argument), NULL,
                                  (int64_t)f->flags};
        if (f->flags & (TN_FLAG_AT_START | TN_FLAG_AT_END)) tn_set_text(&listed.doc, f->doc); // For --help.
        TN_APPEND(&l->functions, listed);
    }
}

void listing_free(listing *l) { field_clear(RECORD(&listing_schema), l); }

void index_read(name_table *names, const char *folder, listing_list *listings) {
    tn_arena arena = {0};
    tn_error unused;
    size_t size;
    char *text =
        (char *)file_read(tn_arena_format(&arena, "%s/" INDEX_FILE, folder), MAX_INDEX_SIZE, &size, &unused);
    const tn_value *index = text ? json_parse(text, size, (tn_place){0}, &arena, &unused) : NULL;
    if (index) decode_whole(&(decoder){.names = names, .error = &unused}, "", &index_field, listings, index);
    free(text);
    tn_arena_free(&arena);
}

bool index_write(const char *folder, const listing_list *listings, tn_error *error) {
    tn_arena arena = {0};
    const tn_value index = encode(&index_field, listings, &arena);
    const char *text = json_format(&index, (json_style){0}, &arena);
    const bool written =
        file_write(tn_arena_format(&arena, "%s/" INDEX_FILE, folder), text, strlen(text), error);
    tn_arena_free(&arena);
    return written;
}

static const char *field_flaw(const tn_field *field, uint32_t depth);

// It runs into the next field or off the end, as an int or a float does where 64 bits are read.
static bool is_too_narrow(const tn_schema *schema, const tn_field *field) {
    const uint32_t end = field->offset + tn_field_size(field);
    for (const tn_field *other = schema->fields; is_field(other); other++) {
        if (other->offset > field->offset && other->offset < end) return true;
    }
    return end > schema->size;
}

static const char *schema_flaw(const tn_schema *schema, uint32_t depth) {
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        const char *flaw = field_flaw(field, depth);
        if (flaw) return flaw;
        if (is_too_narrow(schema, field))
            return "a member too small for its field; TN_INT is int64_t and TN_FLOAT is double";
        if (field->within && !tn_find_field(schema, field->within))
            return "a field whose `within` names no sibling";
    }
    return NULL;
}

// A schema may hold a list of itself, so this looks only so deep.
static const char *field_flaw(const tn_field *field, uint32_t depth) {
    if (field->type < TN_BOOL || field->type > TN_ANY) return "a field of no known type";
    if (field->type == TN_ENUM && !(field->choices && field->choices[0])) return "an enum with no `choices`";
    if (field->type == TN_LIST || field->type == TN_MAP) {
        return field->element ? field_flaw(field->element, depth) : "a list or a map with no `element`";
    }
    if (field->type != TN_RECORD) return NULL;
    if (!field->schema) return "a record with no `schema`";
    return depth < 8 ? schema_flaw(field->schema, depth + 1) : NULL;
}

static bool check_part(const char *name, const char *flaw, tn_error *error) {
    return !flaw || tn_fail(error, TN_ERROR_DATA, "\"%s\" has %s", name, flaw);
}

static bool check_schemas(const tn_module *m, tn_error *error) {
    bool sound = true;
    for (const tn_schema *s = m->components; s && s->name; s++) {
        sound &= check_part(
            s->name, strchr(s->name, ':') ? "a colon, which is for packages" : schema_flaw(s, 0), error);
    }
    for (const tn_schema *s = m->events; s && s->name; s++)
        sound &= check_part(s->name, schema_flaw(s, 0), error);
    for (const tn_function *f = m->functions; f && f->name; f++) {
        sound &= check_part(f->name, f->run ? schema_flaw(&f->arguments, 0) : "no `run`", error);
        sound &= check_part(f->name, schema_flaw(&f->results, 0), error);
    }
    for (const tn_file_type *t = m->file_types; t && t->kind; t++) {
        sound &= check_part(t->kind, t->suffix ? NULL : "no `suffix`", error);
        sound &= check_part(t->kind, t->schema ? schema_flaw(t->schema, 0) : NULL, error);
    }
    return sound;
}

static bool check_entry(const tn_module *m, tn_error *error) {
    if (!m->name || !*m->name) return tn_fail(error, TN_ERROR_DATA, "it has no name");
    bool sound =
        check_part(m->name, !m->service == !m->backend ? NULL : "only one of `service` and `backend`", error);
    for (const tn_offer *o = m->offers; o && o->id; o++)
        sound &= check_part(o->id, o->api ? NULL : "no `api`", error);
    for (const tn_need *n = m->needs; n && n->id; n++) {
        sound &= check_part(
            n->id, n->offset + sizeof(void *) <= m->self_size ? NULL : "an offset outside `self_size`",
            error);
    }
    for (const tn_listener *l = m->listeners; l && l->event; l++)
        sound &= check_part(l->event, l->hear ? NULL : "no `hear`", error);
    for (const tn_system *s = m->systems; s && s->name; s++) {
        sound &= check_part(
            s->name, s->phase >= TN_PHASE_POLL && s->phase <= TN_PHASE_PRESENT ? NULL : "no phase", error);
        sound &=
            check_part(s->name, !s->each != !s->run ? NULL : "both or neither of `each` and `run`", error);
    }
    return sound && check_schemas(m, error);
}

static bool read_entry(void *library, tn_module *entry, tn_error *error) {
    const tn_module *exported = library_symbol(library, "tn_module_entry");
    if (!exported)
        return tn_fail(error, TN_ERROR_DATA, "it exports no tn_module_entry, so it is not a Tenon module");
    if (exported->abi_major != TN_ABI_MAJOR) {
        return tn_fail(error, TN_ERROR_DATA,
                       "it was built for version %u of the SDK and this Tenon has version %d; build it again",
                       exported->abi_major, TN_ABI_MAJOR);
    }
    *entry = (tn_module){0};
    memcpy(entry, exported, exported->size < sizeof *entry ? exported->size : sizeof *entry);
    return check_entry(entry, error);
}

void *module_file_open(const char *path, tn_module *entry, tn_error *error) {
    void *library = library_open(path, error);
    if (!library || read_entry(library, entry, error)) return library;
    library_close(library);
    return NULL;
}
