// The rules for a save backend. Each is tried in a temporary folder of its own.
#include "kit.h"

#include <float.h>
#include <math.h>
#include <tenon/save_backend.h>

typedef struct desk {
    trial *t;
    const char *folder, *path;
    tn_error error;
} desk;

// The file's name has all that SQL, a URI or printf would take for their own.
static desk open_desk(trial *t) {
    const char *temporary = getenv("TMPDIR");
    char *folder = tn_arena_format(t->arena, "%s/tenon-conform-XXXXXX", temporary ? temporary : "/tmp");
    expect(t, mkdtemp(folder), "cannot make %s", folder);
    return (desk){t, folder, .path = tn_arena_format(t->arena, "%s/it's ?a=%%41#; \"été\".draft", folder)};
}

// Returns false if another file is in the folder, which then stays to be looked at.
static bool close_desk(const desk *d) {
    remove(d->path);
    return remove(d->folder) == 0;
}

static bool write_afresh(desk *d, const tn_value *document) {
    remove(d->path);
    const bool written = tn_save_backend_write(d->t->backend, d->path, document, &d->error);
    return expect(d->t, written, "it would not write: %s", d->error.message);
}

static const tn_value *read_back(desk *d, const char *until) {
    d->error = (tn_error){0};
    return tn_save_backend_read(d->t->backend, d->path, until, d->t->arena, &d->error);
}

// JSON tells every two values apart.
static bool expect_same(trial *t, const tn_value *found, const tn_value *wanted) {
    const char *is = found ? tn_format_json(t->host, found, 0, t->arena) : "nothing";
    const char *was = tn_format_json(t->host, wanted, 0, t->arena);
    size_t same = 0;
    while (is[same] && is[same] == was[same]) same++;
    const size_t from = same < 20 ? 0 : same - 20;
    return expect(t, is[same] == was[same], "...%.60s came back as ...%.60s", was + from, is + from);
}

static void expect_round_trip(trial *t, const tn_value *document) {
    desk d = open_desk(t);
    const tn_value *back = write_afresh(&d, document) ? read_back(&d, NULL) : NULL;
    if (expect(t, back, "it would not read: %s", d.error.message)) expect_same(t, back, document);
    close_desk(&d);
}

static const tn_value *parse(trial *t, const char *text) {
    return tn_parse_json(t->host, text, strlen(text), (tn_place){0}, t->arena, &(tn_error){0});
}

// Much like a save, with this many entities.
static tn_value sample(trial *t, uint32_t count) {
    tn_value entities = tn_array();
    const tn_value *entity =
        parse(t, "{\"id\": {\"$entity\": [2, 1]}, \"changed\": {\"place\": [0.5, -3.0]}}");
    for (uint32_t i = 0; i < count; i++) tn_push(t->arena, &entities, *entity);
    tn_value snapshot = tn_object();
    tn_put(t->arena, &snapshot, "entities", entities);
    tn_value document = tn_object();
    tn_put(t->arena, &document, "save", tn_int(1));
    tn_put(t->arena, &document, "packages", *parse(t, "{\"b\": \"1.0.0\", \"snapshot\": \"2.0.0\"}"));
    tn_put(t->arena, &document, "snapshot", snapshot);
    return document;
}

static void numbers_are_exact(trial *t) {
    static const double floats[] = {1, -0.0, 0.1 + 0.2, DBL_MAX, DBL_TRUE_MIN, INFINITY, -INFINITY, NAN};
    static const int64_t integers[] = {0, 1, INT64_MIN, INT64_MAX, (INT64_C(1) << 53) + 1};
    tn_value document = tn_object();
    for (uint32_t i = 0; i < TN_COUNT(floats); i++)
        tn_put(t->arena, &document, tn_arena_format(t->arena, "float %u", i), tn_float(floats[i]));
    for (uint32_t i = 0; i < TN_COUNT(integers); i++)
        tn_put(t->arena, &document, tn_arena_format(t->arena, "integer %u", i), tn_int(integers[i]));
    expect_round_trip(t, &document);
}

static void text_stays_text(trial *t) {
    expect_round_trip(
        t, parse(t, "{\"\": \"\", \"12\": \"12\", \"null\": \"null\", \"a\\nb\": \"{}\","
                    " \"'); DROP TABLE x; --\": {\"%s%n\": [\"\\\"\\\\\\u0001\\ud83d\\ude00\", []]}}"));
}

static tn_value random_value(trial *t, uint64_t *seed, tn_value_type type, uint32_t depth) {
    const double luck = chance(seed);
    switch (type) {
    case TN_VALUE_NULL: return tn_null();
    case TN_VALUE_BOOL: return tn_bool(luck < 0.5);
    case TN_VALUE_INT: return tn_int((int64_t)(luck * 1000));
    case TN_VALUE_FLOAT: return tn_float(luck);
    case TN_VALUE_STRING: return tn_string(tn_arena_format(t->arena, "word %u", (uint32_t)(luck * 1000)));
    case TN_VALUE_ENTITY: return tn_entity_value((tn_entity){1 + (uint32_t)(luck * 1000), 7});
    default: break;
    }
    tn_value made = {.type = type};
    for (uint32_t left = depth < 9 ? (uint32_t)(luck * 7) : 0; left > 0; left--) {
        const tn_value item = random_value(t, seed, (tn_value_type)(chance(seed) * 8), depth + 1);
        tn_put(t->arena, &made, type == TN_VALUE_OBJECT ? tn_arena_format(t->arena, "k%u", left) : NULL,
               item);
    }
    return made;
}

static void any_tree_comes_back(trial *t) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 50 && !t->failure; i++) {
        const tn_value document = random_value(t, &seed, TN_VALUE_OBJECT, 0);
        expect_round_trip(t, &document);
    }
}

static void large_documents_come_back(trial *t) {
    tn_value deep = tn_array();
    for (uint32_t depth = 2; depth < TN_MAX_NESTING; depth++) {
        tn_value outer = tn_array();
        tn_push(t->arena, &outer, deep);
        deep = outer;
    }
    enum { LONG_TEXT = 1 << 18 };
    tn_value document = sample(t, 2000);
    tn_put(t->arena, &document, "deep", deep);
    tn_put(t->arena, &document, "long",
           tn_string(memset(tn_arena_alloc(t->arena, LONG_TEXT + 1), 'x', LONG_TEXT)));
    expect_round_trip(t, &document);
}

static void the_head_is_read_alone(trial *t) {
    desk d = open_desk(t);
    const tn_value document = sample(t, 10);
    if (write_afresh(&d, &document)) {
        expect_same(t, tn_member(read_back(&d, "snapshot"), "packages"), tn_member(&document, "packages"));
        expect_same(t, read_back(&d, "absent"), &document);
    }
    close_desk(&d);
}

static bool names(tn_place place, const char *path) { return place.file && strcmp(place.file, path) == 0; }

static void values_have_places(trial *t) {
    desk d = open_desk(t);
    const tn_value document = sample(t, 2);
    const tn_value *back = write_afresh(&d, &document) ? read_back(&d, NULL) : NULL;
    const tn_value *inner = tn_member(tn_member(back, "snapshot"), "entities");
    expect(t, inner && names(back->place, d.path) && names(inner->place, d.path), "a value has another file");
    close_desk(&d);
}

static void no_file_is_missing(trial *t) {
    desk d = open_desk(t);
    const tn_value *back = read_back(&d, NULL);
    expect(t, !back && d.error.code == TN_ERROR_MISSING, "the error was %u: %s", d.error.code,
           d.error.message);
    expect(t, remove(d.path) != 0, "reading made a file");
    close_desk(&d);
}

static void expect_refusal(desk *d, const char *bytes, size_t size, const char *what) {
    if (!expect(d->t, tn_write_file(d->t->host, d->path, bytes, size, &d->error), "%s", d->error.message))
        return;
    const tn_value *back = read_back(d, NULL);
    expect(d->t, !back, "it read %s", what);
    expect(d->t, d->error.code != TN_ERROR_MISSING && *d->error.message && names(d->error.place, d->path),
           "for %s, the error lacks the file or the cause: %s", what, d->error.message);
}

static void damage_is_refused(trial *t) {
    desk d = open_desk(t);
    const tn_value document = sample(t, 300);
    size_t size = 0;
    char *whole =
        write_afresh(&d, &document) ? tn_read_file(t->host, d.path, SIZE_MAX, &size, &d.error) : NULL;
    for (size_t cut = 2; cut < size; cut *= 2)
        expect_refusal(&d, whole, size - cut,
                       tn_arena_format(t->arena, "a file that is %zu bytes short", cut));
    free(whole);
    expect_refusal(&d, "", 0, "an empty file");
    expect_refusal(&d, "\x89PNG", 4, "a file of another type");
    close_desk(&d);
}

static void failure_is_reported(trial *t) {
    desk d = open_desk(t);
    const tn_value document = sample(t, 1);
    const char *nowhere = tn_arena_format(t->arena, "%s/absent/slot", d.folder);
    const bool written = tn_save_backend_write(t->backend, nowhere, &document, &d.error);
    expect(t, !written && *d.error.message, "it claimed to write in a folder that does not exist");
    close_desk(&d);
}

static void one_file_holds_it_all(trial *t) {
    desk d = open_desk(t);
    const tn_value document = sample(t, 10);
    const char *moved = tn_arena_format(t->arena, "%s/moved", d.folder);
    if (write_afresh(&d, &document) &&
        expect(t, rename(d.path, moved) == 0, "there is no file at the path")) {
        d.path = moved;
        expect_same(t, read_back(&d, NULL), &document);
    }
    expect(t, close_desk(&d), "it left another file in %s", d.folder);
}

static void write_in_task(void *context, const tn_value *snapshot) { write_afresh(context, snapshot); }

static void another_thread_may_write(trial *t) {
    desk d = open_desk(t);
    tn_start_task(t->host, write_in_task, &d, true);
    tn_await_task(t->host);
    expect_same(t, read_back(&d, NULL), tn_capture(t->host, t->arena));
    close_desk(&d);
}

static void the_ending_names_it(trial *t) {
    const char *ending = tn_text(tn_save_backend_table(t->backend)->ending);
    tn_slot named;
    tn_error error;
    const bool found =
        tn_borrow(t->host, TN_SAVE_BACKEND_ID, ending, sizeof(tn_save_backend_api), &named, &error);
    expect(t, found && named.self == t->backend->self && !strpbrk(ending, "./"), "the ending is \"%s\"",
           ending);
}

static const rule rules[] = {
    {"numbers come back exactly", numbers_are_exact},
    {"text stays text", text_stays_text},
    {"any tree comes back in order", any_tree_comes_back},
    {"a long, large and deep document comes back", large_documents_come_back},
    {"the first members can be read alone", the_head_is_read_alone},
    {"values know their file", values_have_places},
    {"no file is TN_ERROR_MISSING", no_file_is_missing},
    {"a damaged file is refused", damage_is_refused},
    {"a failed write is reported", failure_is_reported},
    {"one file holds it all, under any name", one_file_holds_it_all},
    {"another thread may write", another_thread_may_write},
    {"the ending is the backend's name", the_ending_names_it},
    {0},
};

const suite save_suite = {"save", TN_SAVE_BACKEND_ID, sizeof(tn_save_backend_api), .rules = rules};
