// The stamp that opens a file made from a running game, such as a save: its format, and what made it.
//
//     {"save": 1, "game": "outpost", "engine": "0.1.0", "packages": {"outpost": "1.0.0"}}
#pragma once

#include <inttypes.h>
#include <tenon/content.h>
#include <tenon/engine.h>

typedef struct tn_format {
    const char *name; // The stamp's first key, and a noun for messages.
    int64_t version;  // The one that is written. Older ones are read too.
} tn_format;

// An object, to which the caller may add.
static inline tn_value tn_make_stamp(const tn_host *host, tn_format format, tn_arena *arena) {
    tn_value versions = tn_object();
    uint32_t count;
    const tn_package *packages = tn_packages(host, &count);
    for (uint32_t i = 0; i < count && !packages[i].reason; i++) {
        tn_put(arena, &versions, packages[i].id, tn_string(packages[i].version));
    }
    tn_value stamp = tn_object();
    tn_put(arena, &stamp, format.name, tn_int(format.version));
    tn_put(arena, &stamp, "game", tn_string(host->game->id));
    tn_put(arena, &stamp, "engine", tn_string(host->game->engine_version));
    tn_put(arena, &stamp, "packages", versions);
    return stamp;
}

// Refuses another format, a newer version of this one, and another game.
static inline bool tn_check_stamp(const tn_host *host, tn_format format, const tn_value *stamp,
                                  tn_error *error) {
    const tn_value *version = tn_member(stamp, format.name);
    const tn_value *game = tn_member(stamp, "game");
    if (!version) {
        return tn_fail_at(error, TN_ERROR_DATA, stamp->place, "this is not a %s: it has no \"%s\" version",
                          format.name, format.name);
    }
    if (!tn_is(version, TN_VALUE_INT) || version->integer < 1) {
        return tn_fail_at(error, TN_ERROR_DATA, version->place,
                          "\"%s\" must be a format's number, such as 1, with no quotes and no point",
                          format.name);
    }
    if (version->integer > format.version) {
        return tn_fail_at(error, TN_ERROR_DATA, version->place,
                          "this %s has format %" PRId64 " and needs a newer Tenon; this one reads %" PRId64,
                          format.name, version->integer, format.version);
    }
    if (!tn_is(game, TN_VALUE_STRING)) {
        return tn_fail_at(error, TN_ERROR_DATA, stamp->place, "this %s names no \"game\"", format.name);
    }
    if (strcmp(game->string, host->game->id) == 0) return true;
    return tn_fail_at(error, TN_ERROR_DATA, game->place, "this %s is of the game \"%s\", not of \"%s\"",
                      format.name, game->string, host->game->id);
}

// Adds to `list` if a version, either of which may be absent, has changed.
static inline const char *tn_list_change(const char *list, const char *name, const tn_value *then,
                                         const tn_value *now, tn_arena *arena) {
    const char *before = tn_is(then, TN_VALUE_STRING) ? then->string : "absent";
    const char *after = now ? now->string : "absent";
    if (strcmp(before, after) == 0 || strlen(tn_text(list)) > sizeof(tn_error)) return list;
    return tn_arena_format(arena, "%s%s%s was %s and is %s", tn_text(list), list ? ", " : "", name, before,
                           after);
}

// How the engine and the packages differ from a stamp's, as "towers was 1.0.0 and is absent, ...", or NULL.
static inline const char *tn_changes_since(const tn_host *host, const tn_value *stamp, tn_arena *arena) {
    const tn_value current = tn_make_stamp(host, (tn_format){"", 0}, arena);
    const tn_value *then = tn_member(stamp, "packages");
    const tn_value *now = tn_member(&current, "packages");
    const char *list =
        tn_list_change(NULL, "Tenon", tn_member(stamp, "engine"), tn_member(&current, "engine"), arena);
    for (uint32_t i = 0; i < now->count; i++) {
        list = tn_list_change(list, now->items[i].key, tn_member(then, now->items[i].key), &now->items[i],
                              arena);
    }
    for (uint32_t i = 0; tn_is(then, TN_VALUE_OBJECT) && i < then->count; i++) {
        const tn_value *old = &then->items[i];
        if (!tn_member(now, old->key)) list = tn_list_change(list, old->key, old, NULL, arena);
    }
    return list;
}
