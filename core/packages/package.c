#include "packages/package.h"

#include "data/hash.h"
#include "data/json.h"
#include "data/text.h"
#include "host/engine.h"
#include "packages/archive.h"
#include "platform/files.h"

#define MANIFEST "mod.json"
#define PATCHES "patches/"

static const uint64_t max_unpacked_size = UINT64_C(1) << 30;
static const uint64_t max_json_size = 64 << 20;

typedef struct reading {
    engine *engine;
    archive archive;
    const char *root; // The wrapping folder with its slash, or "".
    package *package;
    const package *before;
    uint64_t unpacked;
    tn_error error;
} reading;

// A file that something reads, not yet opened.
typedef struct candidate {
    const archive_entry *entry;
    const char *path;  // Folded, from the root.
    const char *inner; // The same, less "patches/package/".
    asset_kind kind;
    file_claim claim;
} candidate;

static void file_release(file *f) {
    if (!f || --f->references > 0) return;
    free(f->bytes);
    tn_arena_free(&f->arena);
    free(f);
}

package *package_retain(package *p) {
    if (p) p->references++;
    return p;
}

void package_release(package *p) {
    if (!p || --p->references > 0) return;
    for (uint32_t i = 0; i < p->files.count; i++) file_release(p->files.items[i]);
    manifest_free(&p->manifest);
    file_release(p->manifest_file);
    free(p->files.items);
    free(p->patched.items);
    free(p->fault);
    free(p);
}

static tn_place place_of(reading *r, const archive_entry *entry) {
    const char *shown = tn_arena_format(&r->archive.arena, "%s/%s", path_name(r->archive.path), entry->path);
    return (tn_place){.package = r->package->manifest.id, .file = name_intern(&r->engine->names, shown)};
}

static void set_fault(file *f, const tn_error *error) {
    f->fault = memcpy(tn_arena_alloc(&f->arena, sizeof *error), error, sizeof *error);
    if (!f->fault->place.file) f->fault->place = f->place;
}

static void fill_file(reading *r, file *f, const archive_entry *entry) {
    const bool is_json = ends_with(f->path, ".json");
    tn_error error;
    if (is_json && entry->size > max_json_size) {
        tn_fail(&error, TN_ERROR_LIMIT, "is larger than the limit of %d MB for JSON",
                (int)(max_json_size >> 20));
    } else {
        f->bytes = archive_read(&r->archive, entry, &f->size, &error);
    }
    if (!f->bytes) {
        set_fault(f, &error);
        f->stamp = 0;
        f->digest = hash_text(0, error.message);
        return;
    }
    f->digest = hash_bytes(1, f->bytes, f->size);
    if (!is_json) return;
    f->document = json_parse((const char *)f->bytes, f->size, f->place, &f->arena, &error);
    if (!f->document) set_fault(f, &error);
    free(f->bytes);
    f->bytes = NULL;
}

// Returns a new reference, to `old` if that still stands.
static file *read_file(reading *r, const candidate *c, file *old, tn_place place) {
    if (old && (old->place.file != place.file || old->place.package != place.package)) old = NULL;
    if (old && old->stamp && old->stamp == c->entry->stamp) {
        old->references++;
        return old;
    }
    file *f = tn_alloc(sizeof *f);
    *f =
        (file){.references = 1, .kind = c->kind, .claim = c->claim, .place = place, .stamp = c->entry->stamp};
    f->path = tn_arena_text(&f->arena, c->path, strlen(c->path));
    if (c->kind != ASSET_STRAY) fill_file(r, f, c->entry);
    if (!old || old->digest != f->digest) return f;
    old->stamp = f->stamp;
    old->references++;
    file_release(f);
    return old;
}

static const archive_entry *find_manifest(reading *r) {
    const archive_entry *found = NULL;
    uint32_t wrapped = 0;
    for (uint32_t i = 0; i < r->archive.entries.count; i++) {
        const archive_entry *entry = &r->archive.entries.items[i];
        const char *slash = strchr(entry->path, '/');
        if (strcasecmp(slash ? slash + 1 : entry->path, MANIFEST) != 0) continue;
        if (!slash) return entry;
        found = entry;
        wrapped++;
    }
    if (wrapped == 1) return found;
    tn_fail(&r->error, TN_ERROR_MISSING,
            wrapped ? "holds several packages; give each its own folder or zip"
                    : "has no " MANIFEST " at its root, or inside one folder there");
    return NULL;
}

static bool read_manifest(reading *r) {
    const archive_entry *entry = find_manifest(r);
    if (!entry) return false;
    r->root = tn_arena_text(&r->archive.arena, entry->path, strlen(entry->path) - strlen(MANIFEST));
    const candidate c = {.entry = entry, .path = MANIFEST, .kind = ASSET_DATA};
    const file *f = r->package->manifest_file =
        read_file(r, &c, r->before ? r->before->manifest_file : NULL, place_of(r, entry));
    if (f->fault) r->error = *f->fault;
    return !f->fault && manifest_read(&r->engine->names, &r->package->manifest, f->document, &r->error);
}

// Returns false for a file that is none of Tenon's business.
static bool classify(reading *r, candidate *c) {
    static const struct {
        const char *folder;
        asset_kind kind;
    } folders[] = {{"characters/", ASSET_DEFINITION},
                   {"props/", ASSET_DEFINITION},
                   {"scenes/", ASSET_SCENE},
                   {"components/", ASSET_COMPONENT},
                   {"data/", ASSET_DATA}};

    const char *after_package = starts_with(c->path, PATCHES) ? strchr(c->path + strlen(PATCHES), '/') : NULL;
    c->inner = after_package ? after_package + 1 : c->path;
    c->claim = modules_claim(r->engine, c->inner);
    c->kind = c->claim.module ? ASSET_CLAIMED : ASSET_STRAY;
    if (c->claim.module || !ends_with(c->path, ".json")) return c->claim.module;
    for (uint32_t i = 0; i < TN_COUNT(folders); i++) {
        if (starts_with(c->inner, folders[i].folder)) c->kind = folders[i].kind;
    }
    return strchr(c->path, '/'); // Tools keep their settings beside the manifest.
}

static int compare_candidates(const void *a, const void *b) {
    return strcmp(((const candidate *)a)->path, ((const candidate *)b)->path);
}

static int compare_path_to_file(const void *path, const void *f) {
    return strcmp(path, (*(file *const *)f)->path);
}

static bool name_file(reading *r, file *f, const candidate *c) {
    name_table *names = &r->engine->names;
    if (c->inner != c->path) {
        const char *target = c->path + strlen(PATCHES);
        f->patched =
            name_intern(names, tn_arena_text(&r->archive.arena, target, (size_t)(c->inner - 1 - target)));
    }
    if (strchr(c->path, ':') || !utf8_valid(c->path)) {
        return tn_fail_at(&r->error, TN_ERROR_DATA, f->place,
                          "a file's name must be UTF-8, with no colon; rename it");
    }
    f->id = resolve_id(names, c->inner, f->patched ? f->patched : r->package->manifest.id, &r->error);
    r->error.place = f->place;
    return f->id;
}

// A scene's patch can also change what another mod has put there.
static void note_patched(reading *r, const file *f) {
    name_list *patched = &r->package->patched;
    if (!name_listed(patched, f->patched)) TN_APPEND(patched, f->patched);
    const tn_value *entities = f->kind == ASSET_SCENE ? tn_member(f->document, "entities") : NULL;
    for (uint32_t i = 0; tn_is(entities, TN_VALUE_OBJECT) && i < entities->count; i++) {
        const char *key = entities->items[i].key;
        const tn_name owner =
            name_package(&r->engine->names, fold_path(tn_arena_text(&r->archive.arena, key, strlen(key))));
        if (owner && !name_listed(patched, owner)) TN_APPEND(patched, owner);
    }
}

static bool add_file(reading *r, const candidate *c, const candidate *previous) {
    package *p = r->package;
    const tn_place place = place_of(r, c->entry);
    if (previous && strcmp(previous->path, c->path) == 0) {
        return tn_fail_at(&r->error, TN_ERROR_DATA, place,
                          "has the same name as %s, letter case aside; keep one", previous->entry->path);
    }
    file *const *old = r->before && r->before->files.count
                           ? bsearch(c->path, r->before->files.items, r->before->files.count, sizeof *old,
                                     compare_path_to_file)
                           : NULL;
    file *f = read_file(r, c, old ? *old : NULL, place);
    TN_APPEND(&p->files, f);
    if (!f->id && !name_file(r, f, c)) return false;
    if (f->patched) note_patched(r, f);
    return true;
}

static bool read_files(reading *r) {
    candidate *candidates = TN_ARENA_ARRAY(&r->archive.arena, candidate, r->archive.entries.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->archive.entries.count; i++) {
        const archive_entry *entry = &r->archive.entries.items[i];
        if (!starts_with(entry->path, r->root)) continue;
        const char *path = entry->path + strlen(r->root);
        candidates[count] = (candidate){
            .entry = entry, .path = fold_path(tn_arena_text(&r->archive.arena, path, strlen(path)))};
        if (!classify(r, &candidates[count])) continue;
        count++;
        r->unpacked += entry->size < max_unpacked_size ? entry->size : max_unpacked_size;
    }
    if (r->unpacked >= max_unpacked_size)
        return tn_fail(&r->error, TN_ERROR_LIMIT, "unpacks to more than the limit of 1 GB");
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (uint32_t i = 0; i < count; i++) {
        if (!add_file(r, &candidates[i], i ? &candidates[i - 1] : NULL)) return false;
    }
    return true;
}

static bool is_unchanged(const package *now, const package *before) {
    if (!before || now->manifest_file != before->manifest_file || now->files.count != before->files.count)
        return false;
    if (now->fault || before->fault)
        return now->fault && before->fault && strcmp(now->fault->message, before->fault->message) == 0;
    return now->files.count == 0 ||
           memcmp(now->files.items, before->files.items, now->files.count * sizeof(file *)) == 0;
}

package *package_read(engine *e, tn_name path, package *before, watcher *w) {
    package *p = package_retain(tn_alloc(sizeof *p));
    reading r = {.engine = e, .package = p, .before = before};
    if (!archive_open(&r.archive, path, w, &r.error) || !read_manifest(&r) || !read_files(&r)) {
        if (!r.error.place.file) r.error.place.file = name_intern(&e->names, path_name(path));
        p->fault = memcpy(tn_alloc(sizeof r.error), &r.error, sizeof r.error);
        while (p->files.count) file_release(p->files.items[--p->files.count]);
    }
    archive_close(&r.archive);
    if (!is_unchanged(p, before)) return p;
    package_release(p);
    return package_retain(before);
}
