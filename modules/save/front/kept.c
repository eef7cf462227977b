// Data outside the slots, such as high scores.
//
// It must outlive a load, so it is not in the world. It is one of the simulation's inputs instead: what is on
// the disk enters as the recorded request `recall`, and after that only the simulation changes it. So a
// recording plays out the same whatever has been kept since, and never touches the player's own data.
#include "front.h"

enum { MAX_KEPT_BYTES = 256 << 10, MAX_KEY_BYTES = 200 };

static const tn_format kept_format = {"kept", 1};

const tn_field kept_field = {.type = TN_MAP, .element = &(const tn_field){.type = TN_STRING}};

static const tn_schema requested_event = {
    .name = "requested",
    .flags = TN_INTERNAL,
    TN_STRUCT(tn_text_event, ((const tn_field[]){{TN_FIELD(tn_text_event, text, TN_STRING)}, {0}})),
};

static bool put(const tn_host *host, kept_data *kept, const char *key, const tn_value *value, tn_arena *arena,
                tn_error *error) {
    if (strlen(key) > MAX_KEY_BYTES)
        return tn_fail_at(error, TN_ERROR_LIMIT, value->place, "a key has at most %d bytes", MAX_KEY_BYTES);
    char *const *old = tn_map_get(&kept_field, &kept->texts, key);
    const char *text = value->type == TN_VALUE_NULL ? "" : tn_format_json(host, value, 0, arena);
    if (strcmp(text, old ? *old : "") == 0) return true;

    const size_t bytes =
        kept->bytes - (old ? strlen(key) + strlen(*old) : 0) + (*text ? strlen(key) + strlen(text) : 0);
    if (bytes > MAX_KEPT_BYTES) {
        return tn_fail_at(error, TN_ERROR_LIMIT, value->place, "all that is kept may come to %d KB",
                          MAX_KEPT_BYTES >> 10);
    }
    if (*text) tn_set_text(tn_map_put(host, &kept_field, &kept->texts, key), text);
    else tn_map_remove(host, &kept_field, &kept->texts, key);
    kept->bytes = bytes;
    kept->changed = true;
    return true;
}

bool keep_value(saves *s, const char *key, const tn_value *value, tn_arena *arena, tn_error *error) {
    const tn_value nothing = tn_null();
    return put(s->host, &s->kept, key, value ? value : &nothing, arena, error);
}

const tn_value *kept_value(const saves *s, const char *key, tn_arena *arena, tn_error *error) {
    char *const *text = tn_map_get(&kept_field, &s->kept.texts, key);
    return text ? tn_parse_json(s->host, *text, strlen(*text), (tn_place){0}, arena, error) : NULL;
}

static tn_value all_values(const saves *s, tn_arena *arena) {
    tn_value values = tn_object();
    for (uint32_t i = 0; i < s->kept.texts.count; i++) {
        const char *key = tn_arena_format(arena, "%s", s->kept.texts.keys[i]);
        const tn_value *value = kept_value(s, key, arena, &(tn_error){0});
        if (value) tn_put(arena, &values, key, *value);
    }
    return values;
}

bool replace_kept(saves *s, const tn_value *values, tn_error *error) {
    if (!tn_is(values, TN_VALUE_OBJECT))
        return tn_fail(error, TN_ERROR_DATA, "the kept \"values\" must be an object");
    kept_data fresh = {0};
    tn_arena arena = {0};
    bool sound = true;
    for (uint32_t i = 0; sound && i < values->count; i++)
        sound = put(s->host, &fresh, values->items[i].key, &values->items[i], &arena, error);
    tn_arena_free(&arena);
    tn_clear(s->host, &kept_field, sound ? &s->kept.texts : &fresh.texts);
    if (sound) s->kept = fresh;
    return sound;
}

static bool take_values(saves *s, const tn_value *document, tn_error *error) {
    return replace_kept(s, tn_member(document, "values"), error);
}

void recall_kept(saves *s) {
    const bool replaying = s->host->game->modes & TN_MODE_REPLAYING;
    if (s->kept.is_players || replaying) return;
    tn_arena arena = {0};
    const bool had_any = s->kept.texts.count > 0;
    const copy_list copies = find_copies(s, KEPT_KEY, kept_format, &arena);
    if (!load_best(s, copies, take_values, &arena)) {
        if (copies.count) tn_log(s->host, TN_WARNING, "%s", describe_fault(copies.items, &arena));
        replace_kept(s, &(tn_value){.type = TN_VALUE_OBJECT}, &(tn_error){0});
    }
    s->kept.is_players = true;
    s->kept.changed = false;
    if (had_any || s->kept.texts.count > 0) {
        const tn_value values = all_values(s, &arena);
        char *line = tn_arena_format(&arena, "recall %s", tn_format_json(s->host, &values, 0, &arena));
        tn_emit(s->host, &requested_event, &(tn_text_event){line}, 1);
    }
    tn_arena_free(&arena);
}

// Seconds between writes: a script may keep something in every tick, and each failure is shown to the player.
enum { USUAL_REST = 2, REST_AFTER_FAILURE = 60 };

void retry_kept(saves *s) {
    s->kept.changed = true;
    s->kept.rest = REST_AFTER_FAILURE;
}

job *kept_job(saves *s) {
    if (!s->kept.is_players || !s->kept.changed) return NULL;
    s->kept.changed = false;
    s->kept.rest = USUAL_REST;
    job *j = new_job(s, KEPT_KEY, "What the game keeps between runs", kept_format);
    tn_put(&j->arena, &j->document, "values", all_values(s, &j->arena));
    return j;
}
