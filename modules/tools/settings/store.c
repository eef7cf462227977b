#include "store.h"

enum { FORMAT = 1, MAX_FILE_BYTES = 16 << 20 };

static const tn_value *parse(const tn_host *host, const char *text, size_t size, tn_arena *arena,
                             tn_error *error) {
    const tn_place origin = {.file = tn_intern(host, host->game->settings_file)};
    const tn_value *document = tn_parse_json(host, text, size, origin, arena, error);
    if (!document || document->type == TN_VALUE_OBJECT) return document;
    tn_fail_at(error, TN_ERROR_DATA, document->place, "settings must be an object");
    return NULL;
}

store store_read(const tn_host *host) {
    store s = {host, .document = tn_object()};
    tn_error error;
    char *text = tn_read_file(host, host->game->settings_file, MAX_FILE_BYTES, &s.unreadable_size, &error);
    const tn_value *document = text ? parse(host, text, s.unreadable_size, &s.arena, &error) : NULL;
    const tn_value *format = tn_member(document, "settings");
    s.is_newer = tn_is_number(format) && tn_number(format) > FORMAT;
    if (s.is_newer) tn_warn_at(host, format->place, "these settings need a newer Tenon, and are not used");
    else if (document) s.document = *document;
    else if (text || error.code != TN_ERROR_MISSING) tn_report(host, TN_WARNING, &error);
    if (document) free(text);
    else s.unreadable = text;
    return s;
}

void store_free(store *s) {
    tn_arena_free(&s->arena);
    free(s->unreadable);
}

static bool set_aside(store *s, tn_arena *arena, tn_error *error) {
    const char *path = tn_arena_format(arena, "%s.broken", s->host->game->settings_file);
    if (s->unreadable && !tn_write_file(s->host, path, s->unreadable, s->unreadable_size, error))
        return false;
    free(s->unreadable);
    s->unreadable = NULL;
    return true;
}

bool store_write(store *s, const tn_value *document, tn_error *error) {
    const tn_host *host = s->host;
    if (s->is_newer)
        return tn_fail(error, TN_ERROR_STATE, "%s is a newer Tenon's", host->game->settings_file);
    tn_arena fresh = {0};
    const tn_value format = tn_int(FORMAT);
    const tn_value stamped = with_member(document, "settings", &format, &fresh);
    const char *text =
        tn_arena_format(&fresh, "%s\n", tn_format_json(host, &stamped, TN_JSON_INDENTED, &fresh));

    // Parsing it makes a copy that owns its text, and has its places in the new file.
    const tn_value *copy = parse(host, text, strlen(text), &fresh, error);
    if (!copy || !set_aside(s, &fresh, error) ||
        !tn_write_file(host, host->game->settings_file, text, strlen(text), error)) {
        tn_arena_free(&fresh);
        return false;
    }
    tn_arena_free(&s->arena);
    s->arena = fresh;
    s->document = *copy;
    return true;
}

tn_value with_member(const tn_value *object, const char *path, const tn_value *value, tn_arena *arena) {
    const size_t length = strcspn(path, ".");
    const char *key = tn_arena_text(arena, path, length);
    const tn_value *old = tn_member(object, key);
    tn_value inner;
    if (path[length]) {
        inner = with_member(old, path + length + 1, value, arena);
        value = inner.count ? &inner : NULL;
    }
    tn_value copy = tn_object();
    for (uint32_t i = 0; tn_is(object, TN_VALUE_OBJECT) && i < object->count; i++) {
        if (&object->items[i] != old) tn_push(arena, &copy, object->items[i]);
        else if (value) tn_put(arena, &copy, key, *value);
    }
    if (value && !old) tn_put(arena, &copy, key, *value);
    return copy;
}
