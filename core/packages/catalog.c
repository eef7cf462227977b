#include "packages/catalog.h"

#include "data/text.h"
#include "host/engine.h"
#include "packages/builder.h"

const package *catalog_package(const catalog *c, tn_name id) {
    for (uint32_t i = 0; id && i < c->packages.count; i++) {
        if (c->packages.items[i]->manifest.id == id) return c->packages.items[i];
    }
    return NULL;
}

// A scene with an error of its own gets the benefit of the doubt.
static bool may_place(const asset *scene, tn_name name) {
    return !scene || scene->kind != ASSET_SCENE || scene_plan_find(scene->public.data, name);
}

static bool is_placed(const catalog *c, tn_name name) {
    for (uint32_t i = 0; i < c->scenes.count; i++) {
        if (may_place(c->scenes.items[i], name)) return true;
    }
    return false;
}

// The commonest slip in a mod is to leave out the game's prefix. Returns false.
static bool suggest_prefix(const catalog *c, tn_name id, bool (*exists)(const catalog *, tn_name),
                           tn_error *error) {
    for (uint32_t i = 0; i < c->packages.count; i++) {
        const tn_name other =
            name_find_joined(c->names, c->packages.items[i]->manifest.id, name_rest(tn_text(id)));
        if (!other || !exists(c, other)) continue;
        const tn_error plain = *error;
        return tn_fail(error, plain.code, "%s; did you mean %s?", plain.message, other);
    }
    return false;
}

static bool fail_missing(const catalog *c, reference wanted, tn_error *error) {
    const char *id = tn_text(wanted.id);
    const int package_length = (int)strcspn(id, ":");
    const char *kind = strcmp(wanted.kind, "*") == 0 ? "file" : wanted.kind;
    for (uint32_t i = 0; i < c->packages.count; i++) {
        const tn_name known = c->packages.items[i]->manifest.id;
        if (strncmp(known, id, (size_t)package_length) != 0 || known[package_length]) continue;
        tn_fail(error, TN_ERROR_MISSING, "there is no %s %s", kind, id);
        return suggest_prefix(c, wanted.id, catalog_has, error);
    }
    return tn_fail(error, TN_ERROR_MISSING, "there is no %s %s, as no package \"%.*s\" is active", kind, id,
                   package_length, id);
}

// Within a named scene, a name may also be that scene's package's.
static bool check_entity(const catalog *c, reference wanted, tn_error *error) {
    if (wanted.scene) {
        const asset *holder = catalog_find(c, wanted.scene);
        return may_place(holder, wanted.id) ||
               may_place(holder, name_find_joined(c->names, holder->public.package, name_rest(wanted.id))) ||
               tn_fail(error, TN_ERROR_MISSING, "%s has no entity %s", wanted.scene, wanted.id);
    }
    if (is_placed(c, wanted.id)) return true;
    tn_fail(error, TN_ERROR_MISSING, "no scene has an entity %s", wanted.id);
    return suggest_prefix(c, wanted.id, is_placed, error);
}

bool catalog_check_reference(const catalog *c, reference wanted, tn_error *error) {
    if (wanted.scene || !wanted.kind) return check_entity(c, wanted, error);
    const entry *found = catalog_entry(c, wanted.id);
    if (!found) return fail_missing(c, wanted, error);
    if (!found->asset || strcmp(wanted.kind, "*") == 0 || strcmp(wanted.kind, found->asset->public.kind) == 0)
        return true;
    return tn_fail(error, TN_ERROR_DATA, "%s is of the kind \"%s\", not \"%s\"", wanted.id,
                   found->asset->public.kind, wanted.kind);
}

TN_PRINTF(3) static void warn(builder *b, tn_place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    tn_set_error(&b->error, TN_ERROR_DATA, place, format, values);
    va_end(values);
    problems_add(b->problems, TN_WARNING, &b->error);
}

static void warn_of_stray(builder *b, const file *f) {
    if (starts_with(f->path, "patches/")) {
        warn(b, f->place, "patches nothing; a patch is patches/PACKAGE/ and the path of the file to change");
        return;
    }
    char folders[256] = "characters, props, scenes, components, data, patches";
    modules_list_claims(b->engine, NULL, folders, sizeof folders);
    warn(b, f->place, "nothing reads JSON in this folder; those that are read are %s", folders);
}

static void enter_file(builder *b, const file *f) {
    catalog *c = b->catalog;
    if (f->patched) return;
    if (f->kind == ASSET_STRAY) {
        warn_of_stray(b, f);
    } else if (catalog_has(c, f->id)) {
        builder_fail(b, f->place, "has the same id as %s; rename one",
                     catalog_entry(c, f->id)->file->place.file);
    } else {
        TN_APPEND(&c->entries, (entry){.file = f});
        TN_RESERVE(&c->numbers, name_index(f->id) + 1);
        c->numbers.items[name_index(f->id)] = c->entries.count;
    }
}

static void enter_patch(builder *b, const package *owner, const file *f, bool apply) {
    entry *target = catalog_entry(b->catalog, f->id);
    if (target && target->file->kind == f->kind && target->file->claim.claim == f->claim.claim) {
        if (f->fault) problems_add(b->problems, TN_ERROR, f->fault);
        if (!apply) return;
        patch *added = TN_ARENA_ARRAY(&b->catalog->arena, patch, 1);
        *added = (patch){f, target->patches};
        target->patches = added;
    } else if (catalog_package(b->catalog, f->patched)) {
        builder_fail(b, f->place, "there is no %s to patch", f->id);
    } else if (!manifest_names(&owner->manifest, f->patched, OPTIONAL)) {
        warn(b, f->place,
             "skipped, as no package \"%s\" is active; the folder in patches/ must be a package's id, "
             "listed under \"optional\" if it may be absent",
             f->patched);
    }
}

static void check_manifest(builder *b, const manifest *m) {
    for (uint32_t i = 0; i < m->document->count; i++) {
        const tn_value *member = &m->document->items[i];
        if (!manifest_knows_key(member->key))
            warn(b, member->place, "\"%s\" means nothing in a manifest", member->key);
    }
    const tn_value *services = tn_member(tn_member(m->document, "game"), "services");
    for (uint32_t i = 0; services && i < services->count; i++) {
        const tn_value *choice = &services->items[i];
        tn_error cause;
        if (!services_backend(b->engine, choice->key, choice->string, &cause))
            builder_fail(b, choice->place, "%s", cause.message);
    }
    for (uint32_t i = 0; i < m->modules.count; i++) {
        if (modules_load_named(b->engine, m->modules.items[i], &b->error)) continue;
        b->error.place = tn_member(m->document, "modules")->items[i].place;
        b->error.place.package = m->id;
        builder_report(b);
    }
}

static void enter_packages(builder *b, uint32_t patching) {
    const package_list *packages = &b->catalog->packages;
    for (uint32_t i = 0; i < packages->count; i++) {
        const package *p = packages->items[i];
        check_manifest(b, &p->manifest);
        for (uint32_t j = 0; j < p->files.count; j++) enter_file(b, p->files.items[j]);
    }
    for (uint32_t i = 0; i < packages->count; i++) {
        const package *p = packages->items[i];
        for (uint32_t j = 0; p->patched.count && j < p->files.count; j++) {
            const file *f = p->files.items[j];
            if (f->patched) enter_patch(b, p, f, i < patching);
        }
    }
}

// Whether they have the same manifests and ids, and the same components and scenes.
static bool same_outline(const catalog *a, const catalog *b) {
    if (!a || a->packages.count != b->packages.count || a->entries.count != b->entries.count) return false;
    for (uint32_t i = 0; i < a->packages.count; i++) {
        if (a->packages.items[i]->manifest_file != b->packages.items[i]->manifest_file) return false;
    }
    for (uint32_t i = 0; i < a->entries.count; i++) {
        const entry *was = &a->entries.items[i];
        const entry *is = &b->entries.items[i];
        if (same_files(was, is)) continue;
        const asset_kind kind = is->file->kind;
        if (was->file->id != is->file->id || was->file->kind != kind || kind == ASSET_COMPONENT ||
            kind == ASSET_SCENE)
            return false;
    }
    return true;
}

static void check_reference(builder *b, const reference *wanted) {
    tn_error cause;
    if (catalog_check_reference(b->catalog, *wanted, &cause)) return;
    // A file of another format may well be there, unread.
    char endings[128] = "";
    if (wanted->kind && !modules_claim(b->engine, name_rest(tn_text(wanted->id))).module)
        modules_list_claims(b->engine, wanted->kind, endings, sizeof endings);
    builder_fail(b, wanted->place, "%s: %s%s%s", wanted->field, cause.message,
                 *endings ? "; the endings that are read are " : "", endings);
}

static void check_references(builder *b, const asset *a) {
    if (b->same_outline && a->references > 1) return; // The running catalog has checked them.
    for (uint32_t i = 0; i < a->wants.count; i++) check_reference(b, &a->wants.items[i]);
    const scene_plan *plan = a->kind == ASSET_SCENE ? a->public.data : NULL;
    for (uint32_t i = 0; plan && i < plan->count; i++) check_references(b, plan->entities[i].asset);
}

static void check_start(builder *b, const manifest *game) {
    reference start = {.id = game->game.start, .kind = "scene", .field = "game.start"};
    start.place = tn_member(tn_member(game->document, "game"), "start")->place;
    start.place.package = game->id;
    check_reference(b, &start);
}

catalog *catalog_build(engine *e, const package_list *packages, uint32_t patching, problem_list *problems) {
    catalog *c = tn_alloc(sizeof *c);
    c->names = &e->names;
    for (uint32_t i = 0; i < packages->count; i++)
        TN_APPEND(&c->packages, package_retain(packages->items[i]));
    if (e->content) {
        TN_RESERVE(&c->entries, e->content->entries.count);
        TN_RESERVE(&c->numbers, e->names.by_index.count);
    }
    builder b = {.engine = e, .catalog = c, .problems = problems};
    enter_packages(&b, patching);
    b.same_outline = same_outline(e->content, c);

    for (uint32_t i = 0; i < c->entries.count; i++) { // Components first, since the rest are written in them.
        if (c->entries.items[i].file->kind == ASSET_COMPONENT) builder_get(&b, &c->entries.items[i]);
    }
    for (uint32_t i = 0; i < c->entries.count; i++) {
        if (b.same_outline && c->entries.count - i > FETCH_AHEAD)
            asset_prefetch(e->content->entries.items[i + FETCH_AHEAD].asset);
        const asset *a = builder_get(&b, &c->entries.items[i]);
        if (c->entries.items[i].file->kind == ASSET_SCENE) TN_APPEND(&c->scenes, a);
    }
    for (uint32_t i = 0; i < c->entries.count; i++) {
        if (c->entries.items[i].asset) check_references(&b, c->entries.items[i].asset);
    }
    check_start(&b, &packages->items[0]->manifest);

    free(b.components.items);
    free(b.schemas.items);
    free(b.placements.items);
    return c;
}

void catalog_free(catalog *c) {
    if (!c) return;
    uint32_t unused = 0;
    for (uint32_t i = 0; i < c->entries.count; i++) {
        asset *a = c->entries.items[i].asset;
        if (!a || --a->references > 0) continue;
        asset_release_data(a);
        c->entries.items[unused++].asset = a;
    }
    for (uint32_t i = 0; i < unused; i++) asset_free(c->entries.items[i].asset);
    for (uint32_t i = 0; i < c->packages.count; i++) package_release(c->packages.items[i]);
    free(c->packages.items);
    free(c->entries.items);
    free(c->numbers.items);
    free(c->scenes.items);
    tn_arena_free(&c->arena);
    free(c);
}
