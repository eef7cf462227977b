// The slots as a menu sees them.
#include "front.h"

#include <errno.h>
#include <unistd.h>

bool fail_no_slot(const saves *s, const char *name, tn_error *error) {
    return tn_fail(error, TN_ERROR_MISSING, "there is no save \"%s\" in %s", name, s->folder);
}

// The first that looks sound, or else the first.
static const copy *likeliest(copy_list copies) {
    for (uint32_t i = 0; i < copies.count; i++) {
        if (copies.items[i].head) return &copies.items[i];
    }
    return copies.items;
}

// The name as the player spelt it, unless the file has been renamed since.
static const char *name_of(const copy *c, tn_arena *arena) {
    const tn_value *name = tn_member(c->head, "name");
    const char *key = tn_is(name, TN_VALUE_STRING) ? slot_key(name->string, arena, &(tn_error){0}) : NULL;
    return key && strcmp(key, c->file.key) == 0 ? name->string : slot_name(c->file.key, arena);
}

static tn_save_slot describe(const saves *s, const copy *c, tn_arena *arena) {
    const tn_value *ticks = tn_member(c->head, "ticks");
    tn_save_slot slot = {
        .name = name_of(c, arena),
        .store = c->file.ending,
        .time = c->time / 1000000,
        .ticks = tn_is(ticks, TN_VALUE_INT) && ticks->integer > 0 ? ticks->integer : 0,
        .problem = c->head ? NULL : describe_fault(c, arena),
    };
    const tn_value *packages = tn_member(c->head, "packages");
    if (!tn_is(packages, TN_VALUE_OBJECT)) return slot;
    slot.mods.items = TN_ARENA_ARRAY(arena, tn_save_mod, packages->count);
    for (const tn_value *p = packages->items; p < packages->items + packages->count; p++) {
        if (p->type == TN_VALUE_STRING && strcmp(p->key, s->host->game->id) != 0)
            slot.mods.items[slot.mods.count++] = (tn_save_mod){p->key, p->string};
    }
    return slot;
}

static int compare_times(const void *a, const void *b) {
    const copy *first = a;
    const copy *second = b;
    if (first->time != second->time) return first->time > second->time ? -1 : 1;
    return strcmp(first->file.key, second->file.key);
}

static const tn_save_slot *list(void *self, tn_arena *arena, uint32_t *count) {
    saves *s = self;
    await_job(s);
    const file_list files = list_files(s->folder, NULL, arena);
    copy *best = TN_ARENA_ARRAY(arena, copy, files.count);
    *count = 0;
    for (uint32_t first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && strcmp(files.items[end].key, files.items[first].key) == 0) end++;
        if (!slot_name(files.items[first].key, arena)) continue;
        const copy_list copies = rank_copies(s, &files.items[first], end - first, save_format, arena);
        if (copies.count) best[(*count)++] = *likeliest(copies);
    }
    free(files.items);

    qsort(best, *count, sizeof *best, compare_times);
    tn_save_slot *slots = TN_ARENA_ARRAY(arena, tn_save_slot, *count);
    for (uint32_t i = 0; i < *count; i++) slots[i] = describe(s, &best[i], arena);
    return slots;
}

static bool decode_thumbnail(const tn_host *host, const tn_value *text, tn_arena *arena, tn_bitmap *picture,
                             tn_error *error) {
    const tn_slot *png = tn_connect(host, TN_PNG_ID, sizeof(tn_png_api), error);
    tn_list bytes = {0};
    if (!png || !tn_decode(host, &bytes_field, &bytes, text, (tn_context){0}, error)) return false;
    tn_bitmap *decoded = ((const tn_png_api *)png->api)->decode(png->self, bytes.items, bytes.count, error);
    const bool fits = decoded && decoded->width <= TN_THUMBNAIL_SIDE && decoded->height <= TN_THUMBNAIL_SIDE;
    if (fits) {
        *picture = copy_bitmap(decoded, arena);
    } else if (decoded) {
        tn_fail(error, TN_ERROR_LIMIT, "a thumbnail's sides have at most %d pixels", TN_THUMBNAIL_SIDE);
    }
    if (!fits) error->place = text->place;
    free(decoded);
    free(bytes.items);
    return fits;
}

static bool thumbnail(void *self, const char *name, tn_arena *arena, tn_bitmap *picture, tn_error *error) {
    saves *s = self;
    const char *key = slot_key(name, arena, error);
    if (!key) return false;
    const copy_list copies = find_copies(s, key, save_format, arena);
    if (copies.count == 0) return fail_no_slot(s, name, error);
    const copy *c = likeliest(copies);
    const tn_value *head =
        c->head ? tn_save_backend_read(&c->reader, c->file.path, "snapshot", arena, error) : NULL;
    const tn_value *text = tn_member(head, "thumbnail");
    if (!tn_is(text, TN_VALUE_STRING))
        return tn_fail(error, TN_ERROR_MISSING, "\"%s\" has no thumbnail", name);
    return decode_thumbnail(s->host, text, arena, picture, error);
}

// The oldest goes first, so that a crash cannot leave it to pass for the newest.
static bool remove_copies(saves *s, copy_list copies, tn_arena *arena, tn_error *error) {
    s->revision++;
    while (copies.count-- > 0) {
        const file *f = &copies.items[copies.count].file;
        unlink(path_of(s->folder, f->key, DAMAGED, f->ending, arena));
        if (unlink(f->path) != 0)
            return tn_fail(error, TN_ERROR_SYSTEM, "cannot delete %s: %s", f->path, strerror(errno));
    }
    return true;
}

static bool remove_slot(void *self, const char *name, tn_error *error) {
    saves *s = self;
    tn_arena arena = {0};
    const char *key = slot_key(name, &arena, error);
    const copy_list copies = key ? find_copies(s, key, save_format, &arena) : (copy_list){0};
    const bool removed =
        key && (copies.count ? remove_copies(s, copies, &arena, error) : fail_no_slot(s, name, error));
    tn_arena_free(&arena);
    return removed;
}

static uint64_t revision(void *self) { return ((const saves *)self)->revision; }

const tn_save_api save_api = {
    .size = sizeof save_api,
    .list = list,
    .thumbnail = thumbnail,
    .remove = remove_slot,
    .revision = revision,
};
