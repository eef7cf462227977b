// The save service. Every document, be it a slot or the kept data, has a key, and lies in the folder as up to
// three files for each store: KEY.json, KEY.previous.json and KEY.damaged.json, for example.
#pragma once

#include <tenon/save.h>
#include <tenon/save_backend.h>
#include <tenon/stamp.h>

enum { MAX_SLOTS = 500 }; // So that a script cannot fill the disk.

// No slot's key has a plus.
#define KEPT_KEY "+kept"

static const tn_format save_format = {"save", 1};
static const tn_field bytes_field = {.name = "thumbnail", .type = TN_BYTES};

// Tells one version of a file from any other, whatever it is renamed to.
typedef struct fingerprint {
    int64_t inode, size;
    int64_t modified; // Microseconds since 1970, like every time here.
} fingerprint;

// Which of the latest files that this run wrote or loaded were sound, to save reading them again.
typedef struct verdicts {
    struct {
        fingerprint file;
        bool sound;
    } ring[16];
    uint32_t count;
} verdicts;

typedef struct kept_data {
    tn_map texts; // Each value, as JSON.
    size_t bytes;
    bool is_players; // Read from the disk, and not from a recording.
    bool changed;    // Since it was last written.
    double rest;     // Seconds until it may be written again.
} kept_data;

typedef struct job job;

typedef struct saves {
    const tn_host *host;
    const tn_slot *writer;
    char *folder;
    uint64_t revision;
    verdicts verdicts;        // The running job's, while there is one.
    job *running;             // In the background.
    TN_ARRAY(char *) waiting; // Slots to autosave when that has ended.
    kept_data kept;
} saves;

static inline tn_bitmap copy_bitmap(const tn_bitmap *original, tn_arena *arena) {
    const size_t size = sizeof(tn_color) * original->width * original->height;
    return (tn_bitmap){original->width, original->height,
                       memcpy(tn_arena_alloc(arena, size), original->pixels, size)};
}

// names.c

const char *slot_key(const char *name, tn_arena *arena, tn_error *error);
const char *slot_name(const char *key, tn_arena *arena); // NULL if it is no slot's.

// folder.c, all of which any thread may call

typedef enum age { CURRENT, PREVIOUS, DAMAGED, AGES } age;

typedef struct file {
    const char *path, *key, *ending;
    age age;
    fingerprint print;
} file;

typedef TN_ARRAY(file) file_list; // Release `items` with free.

const char *path_of(const char *folder, const char *key, age which, const char *ending, tn_arena *arena);
fingerprint fingerprint_of(const char *path); // Zeroes if there is no such file.

bool check_size(fingerprint print, tn_error *error); // Against the limit for a save.

// Those with this key, or with NULL all, in the order of their keys.
file_list list_files(const char *folder, const char *key, tn_arena *arena);

void note_verdict(verdicts *all, fingerprint print, bool sound);
const bool *find_verdict(const verdicts *all, fingerprint print);

// copies.c

typedef struct copy {
    file file;
    tn_slot reader;
    const tn_value *head; // At least the members before the thumbnail. NULL if they cannot be read.
    tn_error *fault;      // Why not.
    int64_t time, rank;
} copy;

typedef struct copy_list {
    copy *items; // In the arena.
    uint32_t count;
} copy_list;

// Of those files, which share a key, the ones that could be loaded, in the order in which to try them.
copy_list rank_copies(const saves *s, const file *files, uint32_t count, tn_format format, tn_arena *arena);
copy_list find_copies(saves *s, const char *key, tn_format format, tn_arena *arena);

// Hands each copy's document to `take` until one is taken, and returns that copy. The others get a fault.
typedef bool taker(saves *s, const tn_value *document, tn_error *error);
const copy *load_best(saves *s, copy_list copies, taker *take, tn_arena *arena);

const char *describe_fault(const copy *c, tn_arena *arena);

// writing.c

// A document on its way to the disk. Whoever runs the job has all of it to itself.
struct job {
    tn_arena arena;
    const tn_host *host;
    tn_slot writer;
    verdicts *verdicts;
    const char *folder, *key;
    const char *draft, *paths[AGES];
    const char *title; // For the player.

    tn_value document; // An object. "time", "thumbnail" and "snapshot" are yet to come.
    tn_slot png;
    tn_bitmap picture;

    _Atomic bool done;
    bool written;
    tn_error error;
};

job *new_job(saves *s, const char *key, const char *title, tn_format format);
void run_job(void *context, const tn_value *snapshot); // A tn_task.
bool end_job(saves *s, job *j, tn_error *error);       // Frees it, and gives its outcome.

void start_job(saves *s, job *j, bool with_snapshot); // None may be running.
void await_job(saves *s);                             // Tells the player if it failed.

// saving.c

bool save_now(saves *s, const char *name, tn_arena *arena, tn_error *error);
bool autosave(saves *s, const char *name, tn_arena *arena, tn_error *error);
void request_next_autosave(saves *s);
void finish_autosaves(saves *s); // The running one and those that wait. Between ticks.
bool load_slot(saves *s, const char *name, bool previous, tn_arena *arena, tn_error *error);

// slots.c

extern const tn_save_api save_api;
bool fail_no_slot(const saves *s, const char *name, tn_error *error);

// kept.c

extern const tn_field kept_field;

bool keep_value(saves *s, const char *key, const tn_value *value, tn_arena *arena, tn_error *error);
const tn_value *kept_value(const saves *s, const char *key, tn_arena *arena, tn_error *error);
bool replace_kept(saves *s, const tn_value *values, tn_error *error);
void recall_kept(saves *s); // Brings the player's data into the game, unless it is there. Between ticks.
job *kept_job(saves *s);    // NULL if there is nothing to write.
void retry_kept(saves *s);

// functions.c

extern const tn_function functions[];
