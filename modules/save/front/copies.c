// The copies of one document, in all the stores: which is the newest, and loading the newest that is sound.
#include "front.h"

// Returns false for a file of a type that no installed backend writes.
static bool examine(const saves *s, const file *f, tn_format format, copy *c, tn_arena *arena) {
    const tn_host *host = s->host;
    *c = (copy){.file = *f, .fault = TN_ARENA_ARRAY(arena, tn_error, 1), .time = f->print.modified};
    if (!tn_borrow(host, TN_SAVE_BACKEND_ID, f->ending, sizeof(tn_save_backend_api), &c->reader, c->fault))
        return c->fault->code != TN_ERROR_MISSING;

    c->file.path = tn_intern(host, f->path);
    if (!check_size(f->print, c->fault)) return true;
    const tn_value *head = tn_save_backend_read(&c->reader, c->file.path, "thumbnail", arena, c->fault);
    // A tool may have sorted the members.
    if (head && !(tn_member(head, format.name) && tn_member(head, "game") && tn_member(head, "time")))
        head = tn_save_backend_read(&c->reader, c->file.path, NULL, arena, c->fault);
    if (head && tn_check_stamp(host, format, head, c->fault)) c->head = head;
    const tn_value *time = tn_member(c->head, "time");
    if (tn_is(time, TN_VALUE_INT) && time->integer > 0) c->time = time->integer;
    return true;
}

// Whatever their times, as when a player has put back an old file, a store's current copy goes first.
static int64_t rank_of(copy_list all, const copy *c) {
    for (const copy *other = all.items; c->file.age == PREVIOUS && other < all.items + all.count; other++) {
        const bool is_successor =
            other->file.age == CURRENT && strcmp(other->file.ending, c->file.ending) == 0;
        if (is_successor && other->time <= c->time) return other->time - 1;
    }
    return c->time;
}

static int compare_ranks(const void *a, const void *b) {
    const copy *first = a;
    const copy *second = b;
    if (first->rank != second->rank) return first->rank > second->rank ? -1 : 1;
    return strcmp(first->file.path, second->file.path);
}

copy_list rank_copies(const saves *s, const file *files, uint32_t count, tn_format format, tn_arena *arena) {
    copy_list all = {TN_ARENA_ARRAY(arena, copy, count), 0};
    for (uint32_t i = 0; i < count; i++) {
        if (files[i].age != DAMAGED) all.count += examine(s, &files[i], format, &all.items[all.count], arena);
    }
    for (uint32_t i = 0; i < all.count; i++) all.items[i].rank = rank_of(all, &all.items[i]);
    qsort(all.items, all.count, sizeof(copy), compare_ranks);
    return all;
}

copy_list find_copies(saves *s, const char *key, tn_format format, tn_arena *arena) {
    await_job(s);
    const file_list files = list_files(s->folder, key, arena);
    const copy_list all = rank_copies(s, files.items, files.count, format, arena);
    free(files.items);
    return all;
}

static bool load_copy(saves *s, const copy *c, taker *take) {
    tn_arena arena = {0};
    const tn_value *document =
        c->head ? tn_save_backend_read(&c->reader, c->file.path, NULL, &arena, c->fault) : NULL;
    const bool taken = document && take(s, document, c->fault);
    note_verdict(&s->verdicts, c->file.print, taken);
    tn_arena_free(&arena);
    return taken;
}

const char *describe_fault(const copy *c, tn_arena *arena) {
    const tn_place at = c->fault->place;
    const char *line =
        at.line ? tn_arena_format(arena, at.column ? ":%u:%u" : ":%u", at.line, at.column) : "";
    return tn_arena_format(arena, "%s%s: %s", c->file.path, line, c->fault->message);
}

const copy *load_best(saves *s, copy_list copies, taker *take, tn_arena *arena) {
    for (const copy *c = copies.items; c < copies.items + copies.count; c++) {
        if (!load_copy(s, c, take)) continue;
        for (const copy *passed = copies.items; passed < c; passed++)
            tn_log(s->host, TN_WARNING, "%s", describe_fault(passed, arena));
        return c;
    }
    return NULL;
}
