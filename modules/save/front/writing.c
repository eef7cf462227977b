// Putting a document on the disk so that a crash or a full disk, at any moment, leaves a copy that loads.
//
// The backend writes a draft. Once that is flushed, the current copy is renamed to be the previous one, and
// the draft to be the current one.
#include "front.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool fail_system(job *j) {
    return tn_fail(&j->error, TN_ERROR_SYSTEM, "cannot write in %s: %s", j->folder, strerror(errno));
}

// Gives the new copy a later time than any other, even if the clock has been put back.
static bool survey(job *j, int64_t *time) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *time = now.tv_sec * 1000000 + now.tv_nsec / 1000;

    const file_list files = list_files(j->folder, NULL, &j->arena);
    bool is_new = strcmp(j->key, KEPT_KEY) != 0;
    uint32_t slots = 0;
    for (uint32_t i = 0; i < files.count; i++) {
        const file *f = &files.items[i];
        slots += (i == 0 || strcmp(f->key, f[-1].key) != 0) && slot_name(f->key, &j->arena);
        if (strcmp(f->key, j->key) != 0) continue;
        is_new = false;
        if (f->print.modified >= *time) *time = f->print.modified + 1;
    }
    free(files.items);
    return !is_new || slots < MAX_SLOTS ||
           tn_fail(&j->error, TN_ERROR_LIMIT, "there are %d slots already; delete one", MAX_SLOTS);
}

// Null for a game with no picture.
static tn_value encode_thumbnail(job *j) {
    const tn_png_api *png = j->png.api;
    size_t size = 0;
    void *bytes = png ? png->encode(j->png.self, &j->picture, &size, &(tn_error){0}) : NULL;
    const tn_list list = {bytes, (uint32_t)size, 0};
    const tn_value text = bytes ? tn_encode(j->host, &bytes_field, &list, &j->arena) : tn_null();
    free(bytes);
    return text;
}

static bool flush_draft(job *j, int64_t time) {
    if (!check_size(fingerprint_of(j->draft), &j->error)) return false;
    const struct timespec stamp = {time / 1000000, time % 1000000 * 1000};
    const int draft = open(j->draft, O_WRONLY | O_CLOEXEC);
    if (draft < 0) return fail_system(j);
    futimens(draft, (const struct timespec[]){stamp, stamp});
    const bool flushed = fsync(draft) == 0 || fail_system(j);
    close(draft);
    return flushed;
}

static bool is_sound(const job *j, fingerprint current) {
    const bool *known = find_verdict(j->verdicts, current);
    if (known) return *known;
    tn_arena arena = {0};
    tn_error unused;
    const bool sound = check_size(current, &unused) &&
                       tn_save_backend_read(&j->writer, j->paths[CURRENT], NULL, &arena, &unused);
    tn_arena_free(&arena);
    return sound;
}

// A damaged copy must not take the place of the last good one.
static bool rotate(job *j) {
    const fingerprint current = fingerprint_of(j->paths[CURRENT]);
    if (current.modified &&
        rename(j->paths[CURRENT], j->paths[is_sound(j, current) ? PREVIOUS : DAMAGED]) != 0)
        return fail_system(j);
    if (rename(j->draft, j->paths[CURRENT]) != 0) return fail_system(j);
    note_verdict(j->verdicts, fingerprint_of(j->paths[CURRENT]), true);
    return true;
}

static bool store(job *j, const tn_value *snapshot) {
    int64_t time;
    if (!survey(j, &time)) return false;
    tn_put(&j->arena, &j->document, "time", tn_int(time));
    if (snapshot) {
        tn_put(&j->arena, &j->document, "thumbnail", encode_thumbnail(j));
        tn_put(&j->arena, &j->document, "snapshot", *snapshot);
    }
    unlink(j->draft); // A crash may have left one.
    const bool stored = tn_save_backend_write(&j->writer, j->draft, &j->document, &j->error) &&
                        flush_draft(j, time) && rotate(j);
    if (!stored) unlink(j->draft);
    return stored;
}

void run_job(void *context, const tn_value *snapshot) {
    job *j = context;
    const bool exists = access(j->folder, F_OK) == 0 || tn_write_file(j->host, j->draft, "", 0, &j->error);
    const int folder = exists ? open(j->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        flock(folder, LOCK_EX); // Another run of the game would use the same draft.
        j->written = store(j, snapshot);
        fsync(folder); // The renames outlast a power cut only after this.
        close(folder);
    } else if (exists) {
        fail_system(j);
    }
    j->done = true;
}

job *new_job(saves *s, const char *key, const char *title, tn_format format) {
    job *j = tn_alloc(sizeof *j);
    tn_arena *arena = &j->arena;
    j->host = s->host;
    j->writer = *s->writer;
    j->verdicts = &s->verdicts;
    j->folder = tn_arena_format(arena, "%s", s->folder);
    j->key = tn_arena_format(arena, "%s", key);
    j->title = tn_arena_format(arena, "%s", title);
    j->draft = tn_arena_format(arena, "%s/.draft", s->folder);
    const char *ending = tn_save_backend_table(s->writer)->ending;
    for (age a = CURRENT; a < AGES; a++) j->paths[a] = path_of(s->folder, key, a, ending, arena);
    j->document = tn_make_stamp(s->host, format, arena);
    return j;
}

bool end_job(saves *s, job *j, tn_error *error) {
    const bool written = j->written;
    if (!written) tn_fail(error, j->error.code, "%s was not saved: %s", j->title, j->error.message);
    s->revision += written;
    tn_arena_free(&j->arena);
    free(j);
    return written;
}

void start_job(saves *s, job *j, bool with_snapshot) {
    tn_start_task(s->host, run_job, j, with_snapshot);
    s->running = j;
}

void await_job(saves *s) {
    if (!s->running) return;
    tn_await_task(s->host);
    if (!s->running->written && strcmp(s->running->key, KEPT_KEY) == 0) retry_kept(s);
    tn_error error;
    if (!end_job(s, s->running, &error)) tn_log(s->host, TN_NOTICE, "%s", error.message);
    s->running = NULL;
}
