// Recording and playing. Both count their own steps, since the game's tick jumps on a load.
#pragma once

#include <tenon/module.h>
#include <tenon/stamp.h>

static const tn_format recording_format = {"recording", 1};

// One player's actions as the recording has left them. Those that it has not named are at rest.
typedef TN_ARRAY(tn_action) held_actions;

static inline tn_vec2 *held_value(held_actions *held, tn_name name) {
    for (uint32_t i = 0; i < held->count; i++) {
        if (held->items[i].name == name) return &held->items[i].value;
    }
    TN_APPEND(held, (tn_action){.name = name});
    return &held->items[held->count - 1].value;
}

static inline const char *hash_text(const tn_host *host, tn_arena *arena) {
    return tn_arena_format(arena, "%016" PRIx64, tn_hash(host));
}

// The one backend whose choice can change the hash. NULL while the game has no use for it.
static inline tn_name collision_backend(const tn_host *host) {
    tn_backend backend;
    for (uint32_t cursor = 0; tn_next_backend(host, &cursor, &backend);) {
        if (backend.in_use && strcmp(backend.service, "collision") == 0) return backend.name;
    }
    return NULL;
}

// record.c

typedef struct recorder {
    const tn_host *host;
    char *path;
    FILE *file; // NULL while nothing is being recorded.
    bool begun;
    int cause; // The errno of the first write that failed.
    int64_t step, written_step;
    tn_name collision; // The backend that the recording last named.
    held_actions held[TN_MAX_PLAYERS];
    tn_arena scratch;
} recorder;

bool open_recorder(recorder *r, const char *path, tn_error *error);
void begin_recording(recorder *r); // Once every flag has had its effect.
void record_actions(recorder *r);
void record_snapshot(recorder *r);
void record_request(recorder *r, const char *line);
void record_reload(recorder *r);
bool end_recording(recorder *r, tn_error *error);
void free_recorder(recorder *r);

// read.c

typedef enum cue_kind {
    CUE_TIME,
    CUE_ACTIONS,
    CUE_RESTORE,
    CUE_REQUEST,
    CUE_RELOADED,
    CUE_COLLISION,
    CUE_END
} cue_kind;

// A line of a recording, after the first.
typedef struct cue {
    int64_t step;
    cue_kind kind;
    uint32_t player;
    const tn_value *value; // NULL in the end of a recording that was cut short.
    tn_place place;
} cue;

typedef struct recording {
    tn_arena arena;
    const tn_value *stamp;
    TN_ARRAY(cue) cues; // The first restores the game, and the last is CUE_END.
} recording;

// Checks all but the snapshots. Free it even after a failure.
bool read_recording(const tn_host *host, const char *path, recording *r, tn_error *error);
void free_recording(recording *r);

// An action's value is written x or [x, y].
bool read_action(const tn_value *written, tn_vec2 *value);

// play.c

#define PLAY_CUE "play_cue" // The function that the playback requests of itself.

typedef struct playback {
    const tn_host *host;
    recording recording; // Has no cues while nothing is playing.
    uint32_t next;       // The first cue that has not been taken up.
    uint32_t next_own;   // Where to look for the cue that play_cue is to carry out.
    int64_t step;
    bool finished;
    const cue *collision; // The last that named a backend, unless it has been warned of.
    held_actions held[TN_MAX_PLAYERS];
} playback;

bool begin_playback(playback *p, const char *path, tn_error *error);
void play_actions(playback *p);
bool play_cue(playback *p, tn_error *error);
void free_playback(playback *p);
