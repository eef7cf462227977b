// Writes a recording as the game runs.
#include <errno.h>

#include "replay.h"

// So often the file is brought up to date, which bounds what a crash can lose.
enum { FLUSH_STEPS = 10 };

static bool fail_to_write(const recorder *r, int cause, tn_error *error) {
    return tn_fail(error, TN_ERROR_SYSTEM, "cannot record to %s: %s", r->path, strerror(cause));
}

// Opened to append, so that an old recording outlives a run that never starts, and can be played first.
bool open_recorder(recorder *r, const char *path, tn_error *error) {
    if (r->file) return tn_fail(error, TN_ERROR_DATA, "--record may be given only once");
    r->path = tn_duplicate(path);
    r->file = fopen(path, "ae");
    return r->file || fail_to_write(r, errno, error);
}

static bool is_recording(const recorder *r) { return r->begun && r->file && !r->cause; }

static void note_failure(recorder *r) {
    r->cause = errno;
    tn_log(r->host, TN_NOTICE, "The recording has stopped: %s", strerror(r->cause));
}

static void write_json(recorder *r, const tn_value *line) {
    if (!r->cause && fprintf(r->file, "%s\n", tn_format_json(r->host, line, 0, &r->scratch)) < 0)
        note_failure(r);
    tn_arena_reset(&r->scratch);
}

// `what` and `value` are left out when null.
static void write_cue(recorder *r, tn_value what, tn_value value) {
    tn_value items[] = {tn_int(r->step), what, value};
    const uint32_t count = 1U + (what.type != TN_VALUE_NULL) + (value.type != TN_VALUE_NULL);
    write_json(r, &(tn_value){.type = TN_VALUE_ARRAY, .count = count, .items = items});
    r->written_step = r->step;
}

static void flush(recorder *r) {
    if (!r->cause && fflush(r->file) != 0) note_failure(r);
}

void begin_recording(recorder *r) {
    if (!r->file || r->begun) return;
    r->begun = true;
    r->file = freopen(r->path, "we", r->file);
    if (!r->file) note_failure(r);
    const tn_value stamp = tn_make_stamp(r->host, recording_format, &r->scratch);
    write_json(r, &stamp);
    record_snapshot(r);
}

static tn_value action_value(tn_vec2 value, tn_arena *arena) {
    const bool is_button = value.y == 0 && (value.x == 0 || value.x == 1);
    if (is_button) return tn_int((int64_t)value.x);
    if (value.y == 0) return tn_float(value.x);
    tn_value pair = tn_array();
    tn_push(arena, &pair, tn_float(value.x));
    tn_push(arena, &pair, tn_float(value.y));
    return pair;
}

static void record_player(recorder *r, uint32_t player) {
    held_actions *held = &r->held[player];
    uint32_t count;
    const tn_action *actions = tn_actions(r->host, player, &count);
    for (uint32_t i = 0; i < count; i++) held_value(held, actions[i].name);

    tn_value changes = tn_object();
    for (uint32_t i = 0; i < held->count; i++) {
        tn_action *action = &held->items[i];
        const tn_vec2 now = tn_action_of(r->host, player, action->name).value;
        if (now.x == action->value.x && now.y == action->value.y) continue;
        action->value = now;
        tn_put(&r->scratch, &changes, action->name, action_value(now, &r->scratch));
    }
    if (changes.count) write_cue(r, tn_int(player), changes);
}

void record_actions(recorder *r) {
    if (!is_recording(r)) return;
    const tn_name collision = collision_backend(r->host);
    if (collision && collision != r->collision) write_cue(r, tn_string("collision"), tn_string(collision));
    r->collision = collision;
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) record_player(r, player);
    if (r->step % FLUSH_STEPS == 0) {
        if (r->written_step != r->step) write_cue(r, tn_null(), tn_null());
        flush(r);
    }
    r->step++;
}

void record_snapshot(recorder *r) {
    if (!is_recording(r)) return;
    const tn_value *snapshot = tn_capture(r->host, &r->scratch);
    write_cue(r, tn_string("restore"), *snapshot);
    tn_arena_free(&r->scratch); // A reset would keep a block the size of the game.
    flush(r);
}

void record_request(recorder *r, const char *line) {
    if (is_recording(r)) write_cue(r, tn_string("request"), tn_string(line));
}

void record_reload(recorder *r) {
    if (is_recording(r)) write_cue(r, tn_string("reloaded"), tn_null());
}

bool end_recording(recorder *r, tn_error *error) {
    if (is_recording(r)) write_cue(r, tn_string("end"), tn_string(hash_text(r->host, &r->scratch)));
    if (r->file && fclose(r->file) != 0 && !r->cause) r->cause = errno;
    r->file = NULL;
    return !r->cause || fail_to_write(r, r->cause, error);
}

void free_recorder(recorder *r) {
    if (r->file) fclose(r->file);
    free(r->path);
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) free(r->held[player].items);
    tn_arena_free(&r->scratch);
}
