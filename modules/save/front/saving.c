// Saving the game in a slot, now or in the background, and loading it again.
#include "front.h"

#include <tenon/render.h>

enum { MAX_WAITING = 16 };

// Only of a game that has a renderer already.
static void take_picture(const tn_host *host, job *j) {
    tn_error unused;
    tn_slot render;
    if (!tn_borrow(host, TN_RENDER_ID, NULL, sizeof(tn_render_api), &render, &unused)) return;
    const tn_slot *png = tn_connect(host, TN_PNG_ID, sizeof(tn_png_api), &unused);
    const tn_bitmap picture = tn_render_thumbnail((tn_render){&render}, TN_THUMBNAIL_SIDE, TN_THUMBNAIL_SIDE);
    if (!png || !picture.pixels) return;
    j->png = *png;
    j->picture = copy_bitmap(&picture, &j->arena);
}

static job *slot_job(saves *s, const char *name, const char *key, tn_arena *arena) {
    job *j = new_job(s, key, tn_arena_format(arena, "\"%s\"", name), save_format);
    tn_put(&j->arena, &j->document, "name", tn_string(tn_arena_format(&j->arena, "%s", name)));
    tn_put(&j->arena, &j->document, "ticks", tn_int((int64_t)s->host->game->tick));
    take_picture(s->host, j);
    return j;
}

// Takes a slot off the waiting list, and says whether it was there.
static bool stop_waiting(saves *s, const char *key, tn_arena *arena) {
    for (uint32_t i = 0; i < s->waiting.count; i++) {
        char **name = &s->waiting.items[i];
        if (strcmp(slot_key(*name, arena, &(tn_error){0}), key) != 0) continue;
        free(*name);
        memmove(name, name + 1, (--s->waiting.count - i) * sizeof *name);
        return true;
    }
    return false;
}

bool save_now(saves *s, const char *name, tn_arena *arena, tn_error *error) {
    const char *key = slot_key(name, arena, error);
    if (!key) return false;
    stop_waiting(s, key, arena);
    await_job(s);
    job *j = slot_job(s, name, key, arena);
    run_job(j, tn_capture(s->host, arena));
    if (!end_job(s, j, error)) return false;
    tn_log(s->host, TN_NOTICE, "Saved \"%s\"", name);
    return true;
}

bool autosave(saves *s, const char *name, tn_arena *arena, tn_error *error) {
    const char *key = slot_key(name, arena, error);
    if (!key) return false;
    stop_waiting(s, key, arena);
    if (s->running && s->running->done) await_job(s);
    if (!s->running) start_job(s, slot_job(s, name, key, arena), true);
    else if (s->waiting.count < MAX_WAITING) TN_APPEND(&s->waiting, tn_duplicate(name));
    else
        return tn_fail(error, TN_ERROR_LIMIT, "\"%s\" was not saved: %d others are waiting", name,
                       MAX_WAITING);
    return true;
}

void request_next_autosave(saves *s) {
    tn_arena arena = {0};
    const tn_value name = tn_string(s->waiting.items[0]);
    tn_request(s->host, tn_arena_format(&arena, "autosave %s", tn_format_json(s->host, &name, 0, &arena)),
               NULL);
    stop_waiting(s, slot_key(name.string, &arena, &(tn_error){0}), &arena);
    tn_arena_free(&arena);
}

void finish_autosaves(saves *s) {
    tn_arena arena = {0};
    for (await_job(s); s->waiting.count > 0; await_job(s))
        autosave(s, tn_arena_format(&arena, "%s", s->waiting.items[0]), &arena, &(tn_error){0});
    tn_arena_free(&arena);
}

static bool restore(saves *s, const tn_value *document, tn_error *error) {
    const tn_value *snapshot = tn_member(document, "snapshot");
    if (!snapshot) return tn_fail_at(error, TN_ERROR_DATA, document->place, "this save has no \"snapshot\"");
    return tn_restore(s->host, snapshot, error);
}

bool load_slot(saves *s, const char *name, bool previous, tn_arena *arena, tn_error *error) {
    const char *key = slot_key(name, arena, error);
    if (!key) return false;
    finish_autosaves(s); // They are of the game that is about to go.
    copy_list copies = find_copies(s, key, save_format, arena);
    if (copies.count == 0) return fail_no_slot(s, name, error);
    if (previous) copies = (copy_list){copies.items + 1, copies.count - 1};
    if (copies.count == 0) return tn_fail(error, TN_ERROR_MISSING, "\"%s\" has been saved only once", name);

    const copy *loaded = load_best(s, copies, restore, arena);
    if (!loaded) {
        return tn_fail(error, copies.items[0].fault->code, "%s", describe_fault(copies.items, arena));
    }
    const char *changes = tn_changes_since(s->host, loaded->head, arena);
    if (changes) tn_log(s->host, TN_WARNING, "since \"%s\" was saved: %s", name, changes);
    if (loaded == copies.items) tn_log(s->host, TN_NOTICE, "Loaded \"%s\"", name);
    else tn_log(s->host, TN_NOTICE, "Loaded an earlier copy of \"%s\", as the latest cannot be read", name);
    return true;
}
