// Story variables. Stories declare them, and the world holds only those that have been set, so that the
// rest follow their files.
#include "front.h"

static int by_name(const void *a, const void *b) {
    return strcmp(((const declaration *)a)->first_value->key, ((const declaration *)b)->first_value->key);
}

static int by_name_then_order(const void *a, const void *b) {
    const int names = by_name(a, b);
    return names ? names : (int)(((const declaration *)a)->order - ((const declaration *)b)->order);
}

static const char *as_json(const front *f, const tn_value *value) {
    return tn_format_json(f->host, value, TN_JSON_NAMES, f->stage.arena);
}

static void warn_if_at_odds(front *f, const tn_value *first, const tn_value *again) {
    if (strcmp(as_json(f, first), as_json(f, again)) == 0) return;
    tn_error error;
    tn_fail_at(&error, TN_ERROR_DATA, again->place,
               "the variable \"%s\" already starts as %s, by %s:%u; give the same value or another name",
               again->key, as_json(f, first), tn_text(first->place.file), first->place.line);
    report(f, TN_WARNING, &error);
}

void gather_declarations(front *f) {
    tn_arena_reset(&f->scratch);
    f->declarations.count = 0;
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(f->host, "story", &cursor));) {
        const tn_value *variables = ((const tn_story *)asset->data)->variables;
        for (uint32_t i = 0; variables && i < variables->count; i++) {
            TN_APPEND(&f->declarations, (declaration){&variables->items[i], f->declarations.count});
        }
    }
    if (!f->declarations.count) return;

    declaration *all = f->declarations.items;
    qsort(all, f->declarations.count, sizeof *all, by_name_then_order);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < f->declarations.count; i++) {
        if (by_name(&all[kept - 1], &all[i]) != 0) all[kept++] = all[i];
        else warn_if_at_odds(f, all[kept - 1].first_value, all[i].first_value);
    }
    f->declarations.count = kept;
}

static const tn_value *find_declared(const front *f, const char *name, tn_error *error) {
    const declaration wanted = {.first_value = &(tn_value){.key = name}};
    const uint32_t count = f->declarations.count;
    const declaration *found =
        count ? bsearch(&wanted, f->declarations.items, count, sizeof wanted, by_name) : NULL;
    if (!found) tn_fail(error, TN_ERROR_MISSING, "no story declares a variable \"%s\"", name);
    return found ? found->first_value : NULL;
}

static bool alike(const tn_value *declared, const tn_value *value) {
    return tn_is_number(declared) ? tn_is_number(value) : tn_is(value, declared->type);
}

static const tn_value *find_stored(const front *f, const char *name) {
    const dialog_state *state = find_state(f);
    tn_value *const *stored =
        state ? tn_map_get(&state_fields[FIELD_VARIABLES], &state->variables, name) : NULL;
    return stored ? *stored : NULL;
}

static bool store(const front *f, const char *name, const tn_value *value, tn_error *error) {
    const tn_field *map = &state_fields[FIELD_VARIABLES];
    void *stored = tn_map_put(f->host, map, &claim_state(f)->variables, name);
    return tn_decode(f->host, map->element, stored, value, (tn_context){0}, error);
}

const tn_value *get_variable(const front *f, const char *name, tn_error *error) {
    const tn_value *declared = find_declared(f, name, error);
    const tn_value *stored = find_stored(f, name);
    return declared && alike(declared, stored) ? stored : declared;
}

bool set_variable(const front *f, const char *name, const tn_value *value, tn_error *error) {
    const tn_value *declared = find_declared(f, name, error);
    if (!declared) return false;
    if (alike(declared, value)) return store(f, name, value, error);
    return tn_fail(error, TN_ERROR_DATA, "the variable \"%s\" takes values such as %s, not %s", name,
                   as_json(f, declared), value ? as_json(f, value) : "null");
}

const tn_value *get_for_story(const tn_story_stage *stage, const char *name) {
    const front *f = (const front *)stage;
    const tn_value *stored = find_stored(f, name);
    tn_error undeclared;
    return stored ? stored : find_declared(f, name, &undeclared);
}

void set_for_story(const tn_story_stage *stage, const char *name, tn_value value) {
    const front *f = (const front *)stage;
    tn_error error;
    if (!store(f, name, &value, &error)) tn_report(f->host, TN_ERROR, &error);
}

static const char *memory_key(const front *f, const char *key) {
    return tn_arena_format(f->stage.arena, "%s %s", find_state(f)->talk.story, key);
}

const tn_value *recall_for_story(const tn_story_stage *stage, const char *key) {
    const front *f = (const front *)stage;
    tn_value *const *stored =
        tn_map_get(&state_fields[FIELD_MEMORIES], &find_state(f)->memories, memory_key(f, key));
    return stored ? *stored : NULL;
}

void remember_for_story(const tn_story_stage *stage, const char *key, tn_value value) {
    const front *f = (const front *)stage;
    const tn_field *map = &state_fields[FIELD_MEMORIES];
    void *stored = tn_map_put(f->host, map, &find_state(f)->memories, memory_key(f, key));
    tn_error error;
    if (!tn_decode(f->host, map->element, stored, &value, (tn_context){0}, &error))
        tn_report(f->host, TN_ERROR, &error);
}
