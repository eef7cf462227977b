// Reads a recording, a line of JSON at a time.
#include "replay.h"

#include <math.h>

enum { MAX_RECORDING_BYTES = 1 << 28, MAX_STEPS = 1000000000 };

typedef struct cue_word {
    const char *word;
    cue_kind kind;
    tn_value_type takes;
} cue_word;

static const cue_word cue_words[] = {
    {"restore", CUE_RESTORE, TN_VALUE_OBJECT}, {"request", CUE_REQUEST, TN_VALUE_STRING},
    {"reloaded", CUE_RELOADED, TN_VALUE_NULL}, {"collision", CUE_COLLISION, TN_VALUE_STRING},
    {"end", CUE_END, TN_VALUE_STRING},
};

bool read_action(const tn_value *written, tn_vec2 *value) {
    const bool pair = tn_is(written, TN_VALUE_ARRAY) && written->count == 2;
    const tn_value *x = pair ? &written->items[0] : written;
    const tn_value *y = pair ? &written->items[1] : &(tn_value){.type = TN_VALUE_INT};
    if (!tn_is_number(x) || !tn_is_number(y)) return false;
    *value = (tn_vec2){tn_number(x), tn_number(y)};
    return isfinite(value->x) && isfinite(value->y);
}

static bool read_actions_cue(int64_t player, cue *c, tn_error *error) {
    if (player < 0 || player >= TN_MAX_PLAYERS) {
        return tn_fail(error, TN_ERROR_DATA, "there is no player %" PRId64 "; they count from 0 to %d",
                       player, TN_MAX_PLAYERS - 1);
    }
    if (!tn_is(c->value, TN_VALUE_OBJECT)) return tn_fail(error, TN_ERROR_DATA, "actions must be an object");
    for (uint32_t i = 0; i < c->value->count; i++) {
        const tn_value *action = &c->value->items[i];
        tn_vec2 value;
        if (!*action->key || !read_action(action, &value)) {
            return tn_fail(error, TN_ERROR_DATA, "the action \"%s\" needs a name, and a number or two",
                           action->key);
        }
    }
    c->kind = CUE_ACTIONS;
    c->player = (uint32_t)player;
    return true;
}

static bool read_cue(const tn_value *line, cue *c, tn_error *error) {
    if (!tn_is(line, TN_VALUE_ARRAY) || line->count < 1 || line->count > 3 ||
        !tn_is(line->items, TN_VALUE_INT)) {
        return tn_fail(error, TN_ERROR_DATA, "a line must be an array of a step and at most two more values");
    }
    c->step = line->items[0].integer;
    if (c->step > MAX_STEPS)
        return tn_fail(error, TN_ERROR_LIMIT, "a recording has at most %d steps", MAX_STEPS);
    if (line->count == 1) return true;
    const tn_value *what = &line->items[1];
    c->value = line->count == 3 ? &line->items[2] : NULL;
    if (tn_is(what, TN_VALUE_INT)) return read_actions_cue(what->integer, c, error);
    for (uint32_t i = 0; tn_is(what, TN_VALUE_STRING) && i < TN_COUNT(cue_words); i++) {
        if (strcmp(what->string, cue_words[i].word) != 0) continue;
        c->kind = cue_words[i].kind;
        if (cue_words[i].takes == (c->value ? c->value->type : TN_VALUE_NULL)) return true;
        return tn_fail(error, TN_ERROR_DATA, "the wrong kind of value follows \"%s\"", what->string);
    }
    return tn_fail(error, TN_ERROR_DATA,
                   "a player, restore, request, reloaded, collision or end must follow the step");
}

// Within a step, what happens between the ticks comes before the next tick's actions.
static bool check_order(const recording *r, const cue *c, tn_error *error) {
    if (!r->cues.count) {
        return (c->kind == CUE_RESTORE && c->step == 0) ||
               tn_fail(error, TN_ERROR_DATA, "a recording must begin with [0, \"restore\", ...]");
    }
    const cue *last = &r->cues.items[r->cues.count - 1];
    if (last->kind == CUE_END) return tn_fail(error, TN_ERROR_DATA, "nothing may follow \"end\"");
    const bool tick_begun = last->kind == CUE_ACTIONS && c->kind != CUE_ACTIONS;
    if (c->step > last->step || (c->step == last->step && !tick_begun)) return true;
    return tn_fail(error, TN_ERROR_DATA, "this line is out of order, after one of step %" PRId64, last->step);
}

// A recording may come from a stranger, so it gets no command that reaches outside the game, as `save` does.
static bool check_request(const tn_host *host, const char *line, tn_arena *arena, tn_error *error) {
    static const char spaces[] = " \t\r\n";
    line += strspn(line, spaces);
    const char *name = tn_arena_text(arena, line, strcspn(line, spaces));
    tn_error unused;
    const tn_function *function = tn_find_function(host, name, TN_FOR_CONSOLE | TN_BETWEEN_TICKS, &unused);
    return !function || function->flags & TN_RECORDED ||
           tn_fail(error, TN_ERROR_DATA, "a recording may not request \"%s\"", name);
}

static bool add_line(const tn_host *host, recording *r, const tn_value *line, tn_error *error) {
    if (!r->stamp) {
        r->stamp = line;
        return tn_check_stamp(host, recording_format, line, error);
    }
    cue c = {.place = line->place};
    if (!read_cue(line, &c, error) || !check_order(r, &c, error)) return false;
    if (c.kind == CUE_REQUEST && !check_request(host, c.value->string, &r->arena, error)) return false;
    TN_APPEND(&r->cues, c);
    return true;
}

static bool read_lines(const tn_host *host, const char *text, size_t size, tn_place place, recording *r,
                       tn_error *error) {
    for (const char *start = text, *end; start < text + size; start = end + 1) {
        place.line++;
        end = memchr(start, '\n', (size_t)(text + size - start));
        const bool unfinished = !end;
        if (unfinished) end = text + size;
        if (start + strspn(start, " \t\r") == end) continue;

        const tn_value *line = tn_parse_json(host, start, (size_t)(end - start), place, &r->arena, error);
        if (!line && unfinished && r->cues.count) break; // A crash cut it short.
        if (!line) return false;
        if (add_line(host, r, line, error)) continue;
        if (!error->place.file) error->place = line->place;
        return false;
    }
    if (!r->cues.count)
        return tn_fail_at(error, TN_ERROR_DATA, place, "the recording ends before its snapshot");
    const cue last = r->cues.items[r->cues.count - 1];
    const int64_t end = last.step + (last.kind == CUE_ACTIONS);
    if (last.kind != CUE_END) TN_APPEND(&r->cues, (cue){.step = end, .kind = CUE_END, .place = last.place});
    return true;
}

bool read_recording(const tn_host *host, const char *path, recording *r, tn_error *error) {
    size_t size;
    char *text = tn_read_file(host, path, MAX_RECORDING_BYTES, &size, error);
    const bool good =
        text && read_lines(host, text, size, (tn_place){.file = tn_intern(host, path)}, r, error);
    free(text);
    return good;
}

void free_recording(recording *r) {
    tn_arena_free(&r->arena);
    free(r->cues.items);
    *r = (recording){0};
}
