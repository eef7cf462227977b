// Which modules there are, and what each is for, without loading them.
#include "data/text.h"
#include "host/engine.h"
#include "platform/files.h"
#include "platform/library.h"

module *modules_named(const engine *e, const char *name) {
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        if (strcmp(e->modules.all.items[i]->listing.name, name) == 0) return e->modules.all.items[i];
    }
    return NULL;
}

module *modules_with_component(const engine *e, const char *name) {
    const tn_name interned = name_find(&e->names, name);
    for (uint32_t i = 0; interned && i < e->modules.all.count; i++) {
        if (name_listed(&e->modules.all.items[i]->listing.components, interned))
            return e->modules.all.items[i];
    }
    return NULL;
}

// The claim that says most about the path wins.
file_claim modules_claim(const engine *e, const char *path) {
    file_claim best = {0};
    size_t best_length = 0;
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        for (uint32_t j = 0; j < m->listing.claims.count; j++) {
            const claim *c = &m->listing.claims.items[j];
            if (c->folder &&
                (c->folder[0] != path[0] || !starts_with(path, c->folder) || path[strlen(c->folder)] != '/'))
                continue;
            const size_t length = strlen(tn_text(c->suffix)) * 2 + (c->folder != NULL);
            if (length <= best_length || !ends_with(path, tn_text(c->suffix))) continue;
            best = (file_claim){m, c};
            best_length = length;
        }
    }
    return best;
}

void modules_list_claims(const engine *e, const char *kind, char *list, size_t size) {
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        const listing *l = &e->modules.all.items[i]->listing;
        for (uint32_t j = 0; j < l->claims.count; j++) {
            const claim *c = &l->claims.items[j];
            const bool is_json = ends_with(tn_text(c->suffix), ".json");
            if (!kind && is_json && c->folder) text_list(list, size, c->folder);
            if (kind && !is_json && strcmp(tn_text(c->kind), kind) == 0)
                text_list(list, size, tn_text(c->suffix));
        }
    }
}

module *modules_add(engine *e, listing l, const char *path) {
    module *m = tn_alloc(sizeof *m);
    *m = (module){.host = host_table, .engine = e, .listing = l, .path = name_intern(&e->names, path)};
    m->host.game = &e->game;
    module_list *all = &e->modules.all;
    uint32_t at = TN_APPEND(all, m);
    for (; at > 0 && strcmp(all->items[at - 1]->listing.name, l.name) > 0; at--)
        all->items[at] = all->items[at - 1];
    return all->items[at] = m;
}

static listing *indexed(const listing_list *index, tn_name file) {
    for (uint32_t i = 0; i < index->count; i++) {
        if (index->items[i].name && index->items[i].file == file) return &index->items[i];
    }
    return NULL;
}

// Takes the file's listing out of the index if that is up to date, and otherwise opens the file.
static bool list_file(engine *e, const char *path, const listing_list *index, listing *l, tn_error *error) {
    const file_facts facts = file_examine(path);
    *l = (listing){.file = name_intern(&e->names, path_name(path)),
                   .size = (int64_t)facts.size,
                   .modified = facts.modified};
    listing *known = indexed(index, l->file);
    if (known && known->size == l->size && known->modified == l->modified) {
        *l = *known;
        *known = (listing){0};
        return true;
    }
    tn_module entry;
    void *library = module_file_open(path, &entry, error);
    if (!library) return false;
    listing_describe(&e->names, l, &entry);
    library_close(library);
    if (known) listing_free(known);
    return true;
}

static void list_folder(engine *e, const char *folder, const listing_list *index, listing_list *found) {
    tn_arena arena = {0};
    folder_items items = {0};
    tn_error error;
    if (!folder_list(folder, &items, &arena, &error)) engine_log(e, TN_WARNING, "%s", error.message);
    for (uint32_t i = 0; i < items.count; i++) {
        if (!ends_with(items.items[i].name, LIBRARY_SUFFIX)) continue;
        const char *path = tn_arena_format(&arena, "%s/%s", folder, items.items[i].name);
        listing l;
        if (list_file(e, path, index, &l, &error)) TN_APPEND(found, l);
        else if (!indexed(index, l.file))
            engine_log(e, TN_WARNING, "%s cannot be used: %s", path, error.message);
    }
    free(items.items);
    tn_arena_free(&arena);
}

void modules_discover(engine *e, const char *folder) {
    listing_list index = {0};
    listing_list found = {0};
    index_read(&e->names, folder, &index);
    list_folder(e, folder, &index, &found);

    tn_arena arena = {0};
    // One whose file is gone or broken stays listed, so that whatever wants it is told what is wrong.
    for (uint32_t i = 0; i < index.count; i++) TN_APPEND(&found, index.items[i]);
    for (uint32_t i = 0; i < found.count; i++) {
        listing *l = &found.items[i];
        if (!l->name || modules_named(e, l->name)) listing_free(l);
        else modules_add(e, *l, tn_arena_format(&arena, "%s/%s", folder, tn_text(l->file)));
    }
    tn_arena_free(&arena);
    free(index.items);
    free(found.items);
}

bool modules_write_index(engine *e, const char *folder, tn_error *error) {
    listing_list found = {0};
    list_folder(e, folder, &(listing_list){0}, &found);
    const bool written = index_write(folder, &found, error);
    for (uint32_t i = 0; i < found.count; i++) listing_free(&found.items[i]);
    free(found.items);
    return written;
}
