#include "packages/manifest.h"

#include "data/codec.h"
#include "data/text.h"
#include "data/value.h"
#include "packages/version.h"

enum { MAX_PACKAGE_ID = 64 };

static const tn_field word = {.type = TN_NAME};

static const tn_field window_fields[] = {
    {TN_FIELD(window_settings, size, TN_VEC2), .flags = TN_MIN | TN_MAX, .min = 1, .max = 8192},
    {0},
};

static const tn_schema window_schema = {TN_STRUCT(window_settings, window_fields)};

static const tn_field services_field = {.type = TN_MAP, .element = &word};

static const tn_field game_fields[] = {
    {TN_FIELD(game_settings, start, TN_REF), .flags = TN_REQUIRED},
    {TN_FIELD(game_settings, tick_rate, TN_INT), .flags = TN_MIN | TN_MAX, .min = 1, .max = 1000},
    {TN_FIELD(game_settings, window, TN_RECORD), .schema = &window_schema},
    {TN_FIELD(game_settings, services, TN_MAP), .element = &word},
    {0},
};

static const tn_schema game_schema = {
    TN_STRUCT(game_settings, game_fields),
    .defaults = &(const game_settings){.tick_rate = 60, .window.size = {1280, 720}},
};

static const tn_field manifest_fields[] = {
    {TN_FIELD(manifest, id, TN_NAME), .flags = TN_REQUIRED},
    {TN_FIELD(manifest, version, TN_NAME), .flags = TN_REQUIRED},
    {TN_FIELD(manifest, name, TN_NAME)},
    {TN_FIELD(manifest, description, TN_STRING)},
    {TN_FIELD(manifest, author, TN_STRING)},
    {TN_FIELD(manifest, license, TN_STRING)},
    {TN_FIELD(manifest, homepage, TN_STRING)},
    {TN_FIELD(manifest, engine, TN_STRING)},
    {.name = "for", .type = TN_LIST, .offset = offsetof(manifest, games), .element = &word},
    {TN_FIELD(manifest, modules, TN_LIST), .element = &word},
    {TN_FIELD(manifest, depends, TN_MAP), .element = &word},
    {TN_FIELD(manifest, optional, TN_MAP), .element = &word},
    {TN_FIELD(manifest, conflicts, TN_MAP), .element = &word},
    {TN_FIELD(manifest, game, TN_RECORD), .schema = &game_schema},
    {0},
};

static const tn_schema manifest_schema = {TN_STRUCT(manifest, manifest_fields)};

bool manifest_knows_key(const char *key) {
    return tn_find_field(&manifest_schema, key) || strcmp(key, "$schema") == 0;
}

static tn_name read_id(name_table *names, const char *text, tn_place place, tn_error *error) {
    char id[MAX_PACKAGE_ID + 1];
    snprintf(id, sizeof id, "%s", text);
    const size_t length = strspn(fold_path(id), "abcdefghijklmnopqrstuvwxyz0123456789-_.");
    if (length > 0 && length == strlen(text) && id[0] != '.') return name_intern(names, id);
    tn_fail_at(error, TN_ERROR_DATA, place,
               "\"%.80s\" is no package id; use up to %d letters, digits, -, _ and .", text, MAX_PACKAGE_ID);
    return NULL;
}

static bool check_range(const tn_value *range, tn_error *error) {
    return !range || range_is_valid(range->string) ||
           tn_fail_at(error, TN_ERROR_DATA, range->place,
                      "%s is no version range; write one such as \"^1.2\", \">=0.3\" or \"*\"",
                      value_describe(range).text);
}

static bool read_requirements(name_table *names, manifest *m, tn_error *error) {
    static const char *const keys[] = {
        [DEPENDS] = "depends", [OPTIONAL] = "optional", [CONFLICTS] = "conflicts"};
    for (relation r = DEPENDS; r <= CONFLICTS; r++) {
        const tn_value *ranges = tn_member(m->document, keys[r]);
        for (uint32_t i = 0; ranges && i < ranges->count; i++) {
            const tn_value *range = &ranges->items[i];
            const tn_name id = read_id(names, range->key, range->place, error);
            if (!id || !check_range(range, error)) return false;
            TN_APPEND(&m->requirements, (requirement){r, id, range->string, range->place});
        }
    }
    return check_range(tn_member(m->document, "engine"), error);
}

static bool read_games(name_table *names, manifest *m, tn_error *error) {
    const tn_value *games = tn_member(m->document, "for");
    for (uint32_t i = 0; i < m->games.count; i++) {
        tn_name *game = &m->games.items[i];
        *game = read_id(names, tn_text(*game), games->items[i].place, error);
        if (!*game) return false;
    }
    return true;
}

static bool read_fields(name_table *names, manifest *m, tn_arena *scratch, tn_error *error) {
    const tn_value *id = tn_member(m->document, "id");
    decoder d = {.names = names, .package = "", .error = error};
    if (tn_is(id, TN_VALUE_STRING)) d.package = read_id(names, id->string, id->place, error);
    if (!d.package) return false;

    // A key that is unknown gets only a warning, since it may be meant for a later Tenon or for a tool.
    tn_value known = *m->document;
    for (uint32_t i = 0; known.type == TN_VALUE_OBJECT && i < m->document->count; i++) {
        const char *key = m->document->items[i].key;
        if (!tn_find_field(&manifest_schema, key)) known = value_without(&known, key, scratch);
    }
    const bool decoded = decode(&d, "", RECORD(&manifest_schema), m, &known);
    m->id = name_intern(names, d.package);
    if (!decoded) return false;

    const tn_value *version = tn_member(m->document, "version");
    m->version = name_intern(names, version_normalise(version->string, scratch));
    if (!m->name) m->name = m->id;
    return m->version ||
           tn_fail_at(error, TN_ERROR_DATA, version->place, "%s is no version; write one such as \"1.2.0\"",
                      value_describe(version).text);
}

bool manifest_read(name_table *names, manifest *m, const tn_value *document, tn_error *error) {
    field_init(names, RECORD(&manifest_schema), m);
    m->document = document;
    tn_arena scratch = {0};
    const bool read = read_fields(names, m, &scratch, error) && read_games(names, m, error) &&
                      read_requirements(names, m, error);
    tn_arena_free(&scratch);
    return read;
}

void manifest_free(manifest *m) {
    free(m->requirements.items);
    field_clear(RECORD(&manifest_schema), m);
}

// A name that could not be read may have meant this game, whose player should then see the fault.
bool manifest_is_for(const manifest *m, tn_name game) {
    for (uint32_t i = 0; i < m->games.count; i++) {
        if (!m->games.items[i] || strcasecmp(m->games.items[i], tn_text(game)) == 0) return true;
    }
    return m->games.count == 0;
}

bool manifest_names(const manifest *m, tn_name id, relation weakest) {
    for (uint32_t i = 0; i < m->requirements.count; i++) {
        if (m->requirements.items[i].id == id && m->requirements.items[i].relation <= weakest) return true;
    }
    return false;
}

tn_name manifest_backend(const manifest *m, const char *service) {
    const tn_name *backend = tn_map_get(&services_field, &m->game.services, service);
    return backend ? *backend : NULL;
}
