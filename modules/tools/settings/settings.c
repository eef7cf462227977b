// Keeps modules' structs in step with the player's settings.
#include "store.h"

#include <tenon/settings.h>

typedef struct section {
    const tn_schema *schema;
    void *data;
} section;

typedef struct settings {
    const tn_host *host;
    store store;
    TN_ARRAY(section) sections;
} settings;

// The engine reads this section for itself, before any module is loaded.
static const char services[] = "services";
static const tn_field services_field = {.type = TN_MAP, .element = &(const tn_field){.type = TN_NAME}};

static const tn_field changed_fields[] = {{TN_FIELD(tn_text_event, text, TN_STRING)}, {0}};
static const tn_schema events[] = {{.name = "setting_changed", TN_STRUCT(tn_text_event, changed_fields)},
                                   {0}};

static bool fits(const tn_host *host, const tn_field *field, const char *name, const tn_value *value,
                 tn_arena *arena, tn_error *error) {
    tn_field named = *field;
    named.name = name;
    void *trial = tn_arena_alloc(arena, tn_field_size(&named));
    const bool decoded = tn_decode(host, &named, trial, value, (tn_context){0}, error);
    tn_clear(host, &named, trial);
    return decoded;
}

// Key by key, so that the default's other keys stay.
static void fill_map(const tn_host *host, section target, const tn_field *field, const tn_value *chosen,
                     tn_arena *arena) {
    for (const tn_value *entry = chosen->items; entry != chosen->items + chosen->count; entry++) {
        const char *path = tn_arena_format(arena, "%s.%s.%s", target.schema->name, field->name, entry->key);
        tn_error error;
        if (!fits(host, field->element, path, entry, arena, &error)) {
            tn_report(host, TN_WARNING, &error);
            continue;
        }
        void *item = tn_map_put(host, field, tn_field_in(field, target.data), entry->key);
        tn_decode(host, field->element, item, entry, (tn_context){0}, &error);
    }
}

// Member by member, so that one that is wrong does not cost the player the rest.
static void fill(const settings *s, section target) {
    const tn_field whole = tn_record_of(target.schema);
    tn_arena arena = {0};
    tn_error error;
    tn_clear(s->host, &whole, target.data);
    if (target.schema->defaults) {
        const tn_value defaults = tn_encode(s->host, &whole, target.schema->defaults, &arena);
        tn_decode(s->host, &whole, target.data, &defaults, (tn_context){0}, &error);
    }
    const tn_value *chosen = tn_member(&s->store.document, target.schema->name);
    for (uint32_t i = 0; tn_is(chosen, TN_VALUE_OBJECT) && i < chosen->count; i++) {
        const tn_value one = {.type = TN_VALUE_OBJECT, .count = 1, .items = &chosen->items[i]};
        const tn_field *field = tn_find_field(target.schema, one.items->key);
        if (field && field->type == TN_MAP && tn_is(one.items, TN_VALUE_OBJECT))
            fill_map(s->host, target, field, one.items, &arena);
        else if (!tn_decode(s->host, &whole, target.data, &one, (tn_context){0}, &error))
            tn_report(s->host, TN_WARNING, &error);
    }
    tn_arena_free(&arena);
}

static void open_section(void *self, const tn_schema *schema, void *data) {
    settings *s = self;
    TN_APPEND(&s->sections, (section){schema, data});
    fill(s, (section){schema, data});
}

static void close_section(void *self, void *data) {
    settings *s = self;
    for (section *it = s->sections.items; it != s->sections.items + s->sections.count; it++) {
        if (it->data != data) continue;
        const tn_field whole = tn_record_of(it->schema);
        tn_clear(s->host, &whole, data);
        *it = s->sections.items[--s->sections.count];
        return;
    }
}

// A setting, or a group of them.
typedef struct found {
    const section *section; // NULL among the services.
    const tn_field *field;
    const tn_value *value; // NULL for a key that a map lacks.
    const char *key;       // The path's last word.
} found;

static found find_section(const settings *s, const char *name, tn_arena *arena) {
    if (strcmp(name, services) == 0)
        return (found){NULL, &services_field, tn_member(&s->store.document, name), name};
    for (const section *it = s->sections.items; it != s->sections.items + s->sections.count; it++) {
        if (strcmp(it->schema->name, name) != 0) continue;
        tn_field *whole = TN_ARENA_ARRAY(arena, tn_field, 1);
        tn_value *value = TN_ARENA_ARRAY(arena, tn_value, 1);
        *whole = tn_record_of(it->schema);
        *value = tn_encode(s->host, whole, it->data, arena);
        return (found){it, whole, value, name};
    }
    return (found){0};
}

static bool find(const settings *s, const char *path, tn_arena *arena, found *f, tn_error *error) {
    char *rest = tn_arena_text(arena, path, strlen(path));
    for (*f = find_section(s, strsep(&rest, "."), arena); f->field && rest;) {
        f->key = strsep(&rest, ".");
        f->value = tn_member(f->value, f->key);
        if (f->field->type == TN_RECORD) f->field = tn_find_field(f->field->schema, f->key);
        else f->field = f->field->type == TN_MAP && *f->key ? f->field->element : NULL;
    }
    return f->field || tn_fail(error, TN_ERROR_MISSING, "this game has no setting \"%.200s\"", path);
}

static bool get(void *self, const char *path, tn_arena *arena, tn_value *value, const tn_field **field,
                tn_error *error) {
    found f;
    if (!find(self, path, arena, &f, error)) return false;
    *value = f.value ? *f.value : tn_null();
    if (field) *field = f.field;
    return true;
}

// Only a backend that has worked is remembered.
static bool swap(const tn_host *host, const found *f, const tn_value *backend, tn_arena *arena,
                 tn_error *error) {
    if (f->field == &services_field)
        return tn_fail(error, TN_ERROR_DATA, "name one service, as in services.NAME");
    tn_value arguments = tn_array();
    tn_push(arena, &arguments, tn_string(f->key));
    tn_push(arena, &arguments, *backend);
    const tn_function *use = tn_find_function(host, "use", TN_FOR_CONSOLE, error);
    return tn_call(host, use, &arguments, (tn_context){0}, arena, error);
}

static bool change(settings *s, const char *path, const tn_value *value, tn_arena *arena, tn_error *error) {
    found f;
    if (!find(s, path, arena, &f, error) || (value && !fits(s->host, f.field, f.key, value, arena, error)))
        return false;
    if (value && !f.section && !swap(s->host, &f, value, arena, error)) return false;
    const tn_value document = with_member(&s->store.document, path, value, arena);
    if (!store_write(&s->store, &document, error)) return false;

    tn_withdraw(s->host, NULL);
    for (uint32_t i = 0; i < s->sections.count; i++) fill(s, s->sections.items[i]);
    tn_emit(s->host, &events[0], &(tn_text_event){(char *)path}, 1);
    return true;
}

static bool set(void *self, const char *path, const tn_value *value, tn_error *error) {
    tn_arena arena = {0};
    const bool changed = change(self, path, value, &arena, error);
    tn_arena_free(&arena);
    return changed;
}

typedef struct arguments {
    char *path;
    tn_value *value;
} arguments;

static bool get_or_set(void *self, const tn_invocation *call) {
    const arguments *given = call->arguments;
    if (given->value && !set(self, tn_text(given->path), given->value, call->error)) return false;
    tn_value *value = ((arguments *)call->results)->value = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    return get(self, tn_text(given->path), call->arena, value, NULL, call->error);
}

static bool reset(void *self, const tn_invocation *call) {
    return set(self, tn_text(((const arguments *)call->arguments)->path), NULL, call->error);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(settings *)self = (settings){host, .store = store_read(host)};
    return true;
}

static void destroy(void *self) {
    settings *s = self;
    store_free(&s->store);
    free(s->sections.items);
}

#define PATH TN_FIELD(arguments, path, TN_STRING), .flags = TN_REQUIRED

static const tn_field path_fields[] = {{PATH}, {0}};
static const tn_field value_fields[] = {{TN_FIELD(arguments, value, TN_ANY)}, {0}};
static const tn_field both_fields[] = {{PATH}, {TN_FIELD(arguments, value, TN_ANY)}, {0}};

static const tn_function functions[] = {
    {
        .name = "setting",
        .doc = "Shows one of the player's settings, or changes it.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
        .arguments = {TN_STRUCT(arguments, both_fields)},
        .results = {TN_STRUCT(arguments, value_fields)},
        .run = get_or_set,
    },
    {
        .name = "reset_setting",
        .doc = "Puts a setting, or a group of them, back to its default.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_BETWEEN_TICKS,
        .arguments = {TN_STRUCT(arguments, path_fields)},
        .run = reset,
    },
    {0},
};

static const tn_settings_api api = {
    .size = sizeof api, .open = open_section, .close = close_section, .get = get, .set = set};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "settings",
    .doc = "The player's settings, which last from run to run.",
    .self_size = sizeof(settings),
    .offers = (const tn_offer[]){{TN_SETTINGS_ID, &api}, {0}},
    .events = events,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
