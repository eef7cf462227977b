#include "packages/shelf.h"

#include "data/text.h"
#include "host/engine.h"
#include "platform/files.h"
#include "platform/process.h"

// Editors and archivers save in several steps. The second figure is for a writer that never rests.
static const double quiet_seconds = 0.06;
static const double longest_wait_seconds = 1;

static void source_free(source *s) {
    package_release(s->latest);
    package_release(s->good);
}

void shelf_free(shelf *s) {
    for (uint32_t i = 0; i < s->sources.count; i++) source_free(&s->sources.items[i]);
    free(s->sources.items);
    free(s->listing.items);
    tn_arena_free(&s->arena);
    watcher_destroy(s->watcher);
}

// Returns whether it has changed.
static bool refresh_source(engine *e, source *s, file_facts facts, patience how) {
    const bool suspect =
        facts.kind == FILE_FOLDER
            ? how == EVERYTHING || watcher_saw(e->shelf.watcher, s->path) || facts.stamp != s->stamp
            : !facts.stamp || facts.stamp != s->stamp;
    if (s->latest && !suspect) return false;
    package *before = s->latest;
    s->latest = package_read(e, s->path, before, e->shelf.watcher);
    s->stamp = facts.stamp;
    package_release(before);
    return s->latest != before;
}

// A folder that is not there yet is awaited from the nearest one that is.
static void watch_nearest(engine *e, const char *folder, tn_arena *arena) {
    while (file_examine(folder).kind != FILE_FOLDER && strlen(folder) > 1)
        folder = path_parent(folder, arena);
    tn_error error;
    if (!watcher_add(e->shelf.watcher, folder, NULL, &error)) engine_log(e, TN_WARNING, "%s", error.message);
}

// Archives of other kinds and a loose manifest count too, so that their owners are told what is wrong.
static bool looks_like_package(const char *name, file_facts facts, tn_arena *arena) {
    const char *folded = fold_path(tn_arena_text(arena, name, strlen(name)));
    if (facts.kind == FILE_FOLDER) return strcmp(folded, "__macosx") != 0;
    return facts.kind == FILE_PLAIN && (strcmp(folded, "mod.json") == 0 || ends_with(folded, ".zip") ||
                                        ends_with(folded, ".rar") || ends_with(folded, ".7z"));
}

static void list_mods(engine *e, const char *folder, folder_items *found, tn_arena *arena) {
    watch_nearest(e, folder, arena);
    if (file_examine(folder).kind != FILE_FOLDER) return;
    const uint32_t first = found->count;
    tn_error error;
    if (!folder_list(folder, found, arena, &error)) engine_log(e, TN_WARNING, "%s", error.message);
    uint32_t kept = first;
    for (uint32_t i = first; i < found->count; i++) {
        folder_item item = found->items[i];
        const char *path = tn_arena_format(arena, "%s/%s", folder, item.name);
        if (item.facts.kind == FILE_LINK) item.facts = file_examine(path);
        if (!looks_like_package(item.name, item.facts, arena)) continue;
        found->items[kept++] = (folder_item){name_intern(&e->names, path), item.facts};
    }
    found->count = kept;
}

static void find_mods(engine *e, folder_items *found, tn_arena *arena) {
    const string_list *folders = &e->options.mod_folders;
    for (uint32_t i = 0; i < folders->count; i++) list_mods(e, folders->items[i], found, arena);
    if (folders->count > 0) return;
    list_mods(e, "mods", found, arena);
    if (e->game.user_folder)
        list_mods(e, tn_arena_format(arena, "%s/mods", e->game.user_folder), found, arena);
}

// Brings the source with this path to `index`, making it if need be.
static source *bring_forward(shelf *s, uint32_t index, tn_name path) {
    uint32_t at = index;
    while (at < s->sources.count && s->sources.items[at].path != path) at++;
    if (at == s->sources.count) TN_APPEND(&s->sources, (source){.path = path});
    const source wanted = s->sources.items[at];
    memmove(&s->sources.items[index + 1], &s->sources.items[index], (at - index) * sizeof wanted);
    s->sources.items[index] = wanted;
    return &s->sources.items[index];
}

static bool refresh_game(engine *e, patience how, tn_arena *arena) {
    const char *resolved =
        e->shelf.sources.count ? e->shelf.sources.items[0].path : path_resolve(e->options.game, arena);
    const tn_name path = name_intern(&e->names, resolved ? resolved : e->options.game);
    const file_facts facts = file_examine(path);
    if (facts.kind != FILE_FOLDER) watch_nearest(e, path, arena);
    source *game = bring_forward(&e->shelf, 0, path);
    const bool changed = refresh_source(e, game, facts, how);
    const tn_name id = game->latest->manifest.id;
    if (!e->game.user_folder && id) {
        e->game.user_folder =
            name_intern(&e->names, tn_arena_format(arena, "%s/%s", user_data_folder(arena), id));
        e->game.settings_file = name_intern(
            &e->names, tn_arena_format(arena, "%s/%s/settings.json", user_settings_folder(arena), id));
    }
    return changed;
}

static bool refresh_sources(engine *e, patience how) {
    shelf *s = &e->shelf;
    tn_arena arena = {0};
    folder_items found = {0};
    bool changed = refresh_game(e, how, &arena);
    find_mods(e, &found, &arena);
    for (uint32_t i = 0; i < found.count; i++) {
        changed |= refresh_source(e, bring_forward(s, i + 1, found.items[i].name), found.items[i].facts, how);
    }
    changed |= s->sources.count > found.count + 1;
    while (s->sources.count > found.count + 1) source_free(&s->sources.items[--s->sources.count]);
    free(found.items);
    tn_arena_free(&arena);
    return changed;
}

void shelf_refresh(engine *e, patience how) {
    shelf *s = &e->shelf;
    const double now = clock_seconds();
    if (watcher_poll(s->watcher)) {
        if (!s->stirred) s->first_stir = now;
        s->last_stir = now;
        s->stirred = true;
    }
    if (how != EVERYTHING && !s->stirred) return;
    if (how == WHEN_QUIET && now - s->last_stir < quiet_seconds && now - s->first_stir < longest_wait_seconds)
        return;
    const bool changed = refresh_sources(e, how);
    watcher_forget(s->watcher);
    s->stirred = false;
    if (changed) transaction_run(e);
}
