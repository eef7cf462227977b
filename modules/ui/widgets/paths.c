// Paths: from a first word, such as an entity's name, through components, fields, keys and indices. They are
// followed by schema, so only the value at the end is ever copied.
#include "ui.h"

// A setting is found by encoding its whole section.
enum { SETTING_WORK = 20 };

const tn_field locals_field = {
    .name = "locals", .type = TN_MAP, .element = &(const tn_field){.type = TN_ANY}};

static const char *const own_roots[] = {"item",  "key",      "index",  "outer", "value",
                                        "local", "settings", "screen", "data"};

bool is_own_root(span word) {
    for (uint32_t i = 0; i < TN_COUNT(own_roots); i++) {
        if (span_is(word, own_roots[i])) return true;
    }
    return false;
}

static datum plain(tn_value value) { return (datum){.value = value}; }

static const trail *extend(ui *u, const trail *before, const char *word) {
    trail *t = TN_ARENA_ARRAY(&u->frame, trail, 1);
    *t = (trail){before, word};
    return t;
}

const char *join_trail(ui *u, const trail *t) {
    return t->before ? tn_arena_format(&u->frame, "%s.%s", join_trail(u, t->before), t->word) : t->word;
}

static bool has_type(const datum *d, uint32_t type) { return d->data && d->field->type == type; }

// A free-form field is as good as its value.
static const tn_value *loose_value(const datum *d) {
    if (!d->data) return &d->value;
    return d->field->type == TN_ANY ? *(const tn_value **)d->data : NULL;
}

uint32_t count_items(const datum *d) {
    if (has_type(d, TN_LIST)) return ((const tn_list *)d->data)->count;
    if (has_type(d, TN_MAP)) return ((const tn_map *)d->data)->count;
    const tn_value *value = loose_value(d);
    return tn_is(value, TN_VALUE_ARRAY) || tn_is(value, TN_VALUE_OBJECT) ? value->count : 0;
}

tn_value value_of(ui *u, const datum *d) {
    if (has_type(d, TN_RECORD)) return tn_bool(true);
    if (has_type(d, TN_LIST) || has_type(d, TN_MAP)) return tn_int(count_items(d));
    if (has_type(d, TN_BYTES)) return tn_int(((const tn_list *)d->data)->count);
    if (has_type(d, TN_STRING)) return tn_string(tn_text(*(char **)d->data));
    if (d->data && d->field->type != TN_ANY) return tn_encode(u->host, d->field, d->data, &u->frame);
    return loose_value(d) ? *loose_value(d) : tn_null();
}

static datum part_of(ui *u, const datum *whole, const char *word, const tn_field *field, void *data) {
    return (datum){whole->home, whole->entity, extend(u, whole->trail, word), field, .data = data};
}

static datum component_of(ui *u, tn_entity entity, const char *name, tn_name package) {
    tn_error unused; // check_packages has said it.
    const tn_component component = tn_find_component(u->host, name, package, &unused);
    const tn_schema *schema = tn_schema_of(u->host, component);
    void *data = schema && !(schema->flags & TN_INTERNAL) ? tn_get(u->host, entity, component) : NULL;
    if (!data) return (datum){0};
    tn_field *whole = TN_ARENA_ARRAY(&u->frame, tn_field, 1);
    *whole = tn_record_of(schema);
    return (datum){HOME_WORLD, entity, extend(u, NULL, schema->name), whole, .data = data};
}

static datum setting_in(ui *u, const datum *from, const char *word) {
    datum d = part_of(u, from, word, NULL, NULL);
    tn_error unused;
    const bool found =
        tn_settings_get(u->settings, join_trail(u, d.trail), &u->frame, &d.value, &d.field, &unused);
    return found ? d : (datum){0};
}

// Counts from 1, as scripts do. Zero if the word is no index.
static uint32_t index_in(const char *word, uint32_t count) {
    static const char axes[] = "xyzw";
    const char *axis = word[0] && !word[1] ? strchr(axes, word[0]) : NULL;
    const unsigned long index = axis ? (unsigned long)(axis - axes + 1) : strtoul(word, NULL, 10);
    return index <= count ? (uint32_t)index : 0;
}

static datum loose_part(tn_value whole, const char *word) {
    const uint32_t index = whole.type == TN_VALUE_ARRAY ? index_in(word, whole.count) : 0;
    const tn_value *part = index ? &whole.items[index - 1] : tn_member(&whole, word);
    return part ? plain(*part) : (datum){0};
}

static datum named_part(ui *u, const datum *from, const char *word, tn_name package) {
    if (from->home == HOME_SETTINGS && !tn_is(&from->value, TN_VALUE_ARRAY)) return setting_in(u, from, word);
    if (has_type(from, TN_RECORD)) {
        const tn_field *field = tn_find_field(from->field->schema, word);
        return field ? part_of(u, from, word, field, tn_field_in(field, from->data)) : (datum){0};
    }
    if (has_type(from, TN_MAP))
        return part_of(u, from, word, from->field->element, tn_map_get(from->field, from->data, word));
    if (has_type(from, TN_LIST)) {
        const uint32_t index = index_in(word, count_items(from));
        return index ? scope_of_item(u, from, index - 1).item : (datum){0};
    }
    const tn_value value = value_of(u, from);
    if (value.type == TN_VALUE_ENTITY) return component_of(u, value.entity, word, package);
    return loose_part(value, word);
}

datum step_into(ui *u, const datum *from, const char *word, tn_name package) {
    const datum part = named_part(u, from, word, package);
    const bool absent = !part.data && part.value.type == TN_VALUE_NULL;
    return absent && strcmp(word, "count") == 0 ? plain(tn_int(count_items(from))) : part;
}

scope scope_of_item(ui *u, const datum *d, uint32_t index) {
    scope s = {.key = tn_int(index + 1), .index = index + 1};
    if (has_type(d, TN_LIST)) {
        uint8_t *items = ((const tn_list *)d->data)->items;
        s.item = part_of(u, d, text_of(u, s.key, FORMAT_PLAIN), d->field->element,
                         items + (size_t)index * tn_field_size(d->field->element));
    } else if (has_type(d, TN_MAP)) {
        s.key = tn_string(((const tn_map *)d->data)->keys[index]);
        s.item = named_part(u, d, s.key.string, NULL);
    } else {
        const tn_value *item = &loose_value(d)->items[index];
        const bool keyed = loose_value(d)->type == TN_VALUE_OBJECT;
        if (keyed) s.key = tn_string(item->key);
        s.item = keyed && d->home == HOME_SETTINGS ? setting_in(u, d, item->key) : plain(*item);
    }
    return s;
}

static datum facts_of(const asker *a) {
    static const char *const device_names[] = {"keys", "pad", "touch"};
    tn_arena *arena = &a->ui->frame;
    const tn_vec2 size = tn_render_view(a->ui->render).size;
    tn_value facts = tn_object();
    tn_put(arena, &facts, "typing", tn_bool(a->sheet->typing));
    tn_put(arena, &facts, "tall", tn_bool(size.y > size.x));
    tn_put(arena, &facts, "device", tn_string(device_names[a->ui->device]));
    tn_put(arena, &facts, "covered", tn_bool(modal_sheet(a->ui) && modal_sheet(a->ui) != a->sheet));
    return plain(facts);
}

static datum root_of(const asker *a, span word, tn_name package) {
    const tn_host *host = a->ui->host;
    if (span_is(word, "item")) return a->scope ? a->scope->item : (datum){0};
    if (span_is(word, "key")) return a->scope ? plain(a->scope->key) : (datum){0};
    if (span_is(word, "index")) return a->scope ? plain(tn_int(a->scope->index)) : (datum){0};
    if (span_is(word, "value")) return a->value ? plain(*a->value) : (datum){0};
    if (span_is(word, "local")) return (datum){HOME_LOCAL, .field = &locals_field, .data = &a->sheet->locals};
    if (span_is(word, "settings")) return (datum){.home = HOME_SETTINGS};
    if (span_is(word, "screen")) return facts_of(a);
    if (span_is(word, "data")) return plain(a->sheet->data);
    if (span_is(word, "self")) return plain(tn_entity_value(a->sheet->showing.owner));
    if (span_is(word, "game")) return plain(tn_entity_value(host->game->entity));
    tn_error unused; // An entity may well be gone.
    const char *name = tn_arena_text(&a->ui->frame, word.text, word.length);
    const tn_context context = {package, .scene = scene_for(a->ui, a->sheet->showing.player)};
    return plain(tn_entity_value(tn_find_entity(host, name, context, &unused)));
}

datum follow(asker a, span path, tn_name package) {
    span word = take_word(&path);
    for (; span_is(word, "outer"); word = take_word(&path)) a.scope = a.scope ? a.scope->outer : NULL;
    datum d = root_of(&a, word, package);
    for (a.sheet->work++; path.length; a.sheet->work += d.home == HOME_SETTINGS ? SETTING_WORK : 1) {
        word = take_word(&path);
        d = step_into(a.ui, &d, tn_arena_text(&a.ui->frame, word.text, word.length), package);
    }
    return d;
}

datum follow_phrase(asker a, phrase p) {
    return p.text ? follow(a, span_of(p.text), p.place.package) : (datum){0};
}
