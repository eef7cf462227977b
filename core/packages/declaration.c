// components/*.json: a schema, and the layout of a struct to go with it.
#include <math.h>

#include "data/value.h"
#include "host/engine.h"
#include "packages/builder.h"

enum { MAX_FIELDS = 256 };

// In the order of tn_type.
static const char *const type_names[] = {"bool",  "int",  "float",  "angle", "vec2", "vec3",   "quat",
                                         "color", "enum", "string", "name",  "ref",  "entity", "bytes",
                                         "list",  "map",  "record", "any",   NULL};

// These two structs are for checking what is written. Nested values are then read from the document.
typedef struct field_spec {
    uint32_t type;
    char *doc;
    double min, max;
    bool state, required, saved, replicated, interpolated;
    name_list choices;
    tn_name kind;
    tn_value *initial, *of, *fields;
} field_spec;

typedef struct component_spec {
    char *doc;
    tn_name script;
    tn_value *fields;
} component_spec;

static const tn_field field_spec_fields[] = {
    {TN_FIELD(field_spec, type, TN_ENUM), .flags = TN_REQUIRED, .choices = type_names},
    {.name = "default", .type = TN_ANY, .offset = offsetof(field_spec, initial)},
    {TN_FIELD(field_spec, doc, TN_STRING)},
    {TN_FIELD(field_spec, min, TN_FLOAT)},
    {TN_FIELD(field_spec, max, TN_FLOAT)},
    {TN_FIELD(field_spec, state, TN_BOOL)},
    {TN_FIELD(field_spec, required, TN_BOOL)},
    {TN_FIELD(field_spec, saved, TN_BOOL)},
    {TN_FIELD(field_spec, replicated, TN_BOOL)},
    {TN_FIELD(field_spec, interpolated, TN_BOOL)},
    {TN_FIELD(field_spec, choices, TN_LIST), .element = &(const tn_field){.type = TN_NAME}},
    {TN_FIELD(field_spec, kind, TN_NAME)},
    {TN_FIELD(field_spec, of, TN_ANY)},
    {TN_FIELD(field_spec, fields, TN_ANY)},
    {0},
};

static const tn_field component_spec_fields[] = {
    {TN_FIELD(component_spec, doc, TN_STRING)},
    {TN_FIELD(component_spec, fields, TN_ANY)},
    {TN_FIELD(component_spec, script, TN_REF), .kind = "script"},
    {0},
};

static const tn_schema field_spec_schema = {TN_STRUCT(field_spec, field_spec_fields)};
static const tn_schema component_spec_schema = {TN_STRUCT(component_spec, component_spec_fields)};

static const char *doc_of(const tn_value *written) {
    const tn_value *doc = tn_member(written, "doc");
    return doc ? doc->string : NULL;
}

static bool make_record(builder *b, asset *a, const tn_value *fields, tn_schema *schema);
static bool make_field(builder *b, asset *a, const tn_value *written, tn_field *field);

static bool make_choices(builder *b, asset *a, const tn_value *written, const field_spec *spec,
                         tn_field *field) {
    if (spec->choices.count == 0)
        return builder_fail(b, written->place, "an enum needs \"choices\", such as [\"idle\", \"walk\"]");
    const char **choices = TN_ARENA_ARRAY(&a->arena, const char *, spec->choices.count + 1);
    for (uint32_t i = 0; i < spec->choices.count; i++) choices[i] = tn_text(spec->choices.items[i]);
    field->choices = choices;
    return true;
}

static bool make_element(builder *b, asset *a, const tn_value *of, tn_field *field) {
    tn_field *element = TN_ARENA_ARRAY(&a->arena, tn_field, 1);
    element->type = TN_ANY;
    field->element = element;
    if (!of) return true;
    if (of->type == TN_VALUE_OBJECT) return make_field(b, a, of, element);
    tn_value spelt_out = {.type = TN_VALUE_OBJECT, .key = of->key, .place = of->place};
    tn_put(&a->arena, &spelt_out, "type", *of);
    return make_field(b, a, &spelt_out, element);
}

static bool apply_spec(builder *b, asset *a, const tn_value *written, const field_spec *spec,
                       tn_field *field) {
    *field =
        (tn_field){.type = spec->type + TN_BOOL, .doc = doc_of(written), .min = spec->min, .max = spec->max};
    if (tn_member(written, "min")) field->flags |= TN_MIN;
    if (tn_member(written, "max")) field->flags |= TN_MAX;
    if (spec->state) field->flags |= TN_STATE;
    if (spec->required) field->flags |= TN_REQUIRED;
    if (!spec->saved) field->flags |= TN_UNSAVED;
    if (spec->replicated) field->flags |= TN_REPLICATED;
    if (spec->interpolated) field->flags |= TN_INTERPOLATED;
    if (field->flags & TN_MIN && field->flags & TN_MAX && field->min > field->max) {
        return builder_fail(b, written->place, "%s: min is greater than max", written->key);
    }
    switch (field->type) {
    case TN_ENUM: return make_choices(b, a, written, spec, field);
    case TN_REF: field->kind = spec->kind ? spec->kind : "*"; return true;
    case TN_LIST:
    case TN_MAP: return make_element(b, a, tn_member(written, "of"), field);
    case TN_RECORD: {
        tn_schema *schema = TN_ARENA_ARRAY(&a->arena, tn_schema, 1);
        field->schema = schema;
        return make_record(b, a, tn_member(written, "fields"), schema);
    }
    default: return true;
    }
}

static bool make_field(builder *b, asset *a, const tn_value *written, tn_field *field) {
    field_spec spec = {.saved = true};
    decoder d = builder_decoder(b, a);
    const bool made = decode(&d, written->key, RECORD(&field_spec_schema), &spec, written)
                          ? apply_spec(b, a, written, &spec, field)
                          : builder_report(b);
    field_clear(RECORD(&field_spec_schema), &spec);
    return made;
}

// With no default a number starts at zero, or as near to it as its range allows.
static void start_in_range(const tn_field *field, void *data) {
    double start = 0;
    if (field->flags & TN_MIN) start = fmax(start, field->min);
    if (field->flags & TN_MAX) start = fmin(start, field->max);
    if (field->type == TN_INT && fabs(start) < 0x1p63)
        *(int64_t *)data = (int64_t)(start > 0 ? ceil(start) : floor(start));
    for (uint32_t i = 0; i < field_doubles(field); i++) ((double *)data)[i] = start;
}

static bool set_default(builder *b, asset *a, const tn_value *written, const tn_field *field, void *data) {
    field_init(&b->engine->names, field, data);
    start_in_range(field, data);
    if (field->type == TN_COLOR) *(tn_color *)data = (tn_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    if (field->type == TN_QUAT) ((tn_quat *)data)->w = 1;
    const tn_value *initial = tn_member(written, "default");
    decoder d = builder_decoder(b, a);
    if (initial && !decode(&d, tn_arena_format(&a->arena, "%s.default", field->name), field, data, initial))
        return builder_report(b);
    return !d.made_links ||
           builder_fail(b, initial->place, "a default cannot name an entity; name it in a definition");
}

static bool make_record(builder *b, asset *a, const tn_value *fields, tn_schema *schema) {
    const uint32_t count = fields ? fields->count : 0;
    if (fields && (fields->type != TN_VALUE_OBJECT || count > MAX_FIELDS)) {
        return builder_fail(b, fields->place, "fields must be an object of at most %d, not %s", MAX_FIELDS,
                            value_describe(fields).text);
    }
    tn_field *made = TN_ARENA_ARRAY(&a->arena, tn_field, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (!make_field(b, a, &fields->items[i], &made[i])) return false;
        made[i].name = fields->items[i].key;
        made[i].offset = schema->size;
        schema->size += (tn_field_size(&made[i]) + 7) & ~7u;
    }
    void *defaults = tn_arena_alloc(&a->arena, schema->size);
    schema->fields = made;
    schema->defaults = defaults;
    TN_APPEND(&a->records, (owned_record){schema, defaults});
    bool sound = true;
    for (uint32_t i = 0; i < count; i++)
        sound &= set_default(b, a, &fields->items[i], &made[i], tn_field_in(&made[i], defaults));
    return sound;
}

bool make_component(builder *b, asset *a) {
    const tn_value *written = a->public.document;
    component_spec spec = {0};
    decoder d = builder_decoder(b, a);
    const bool decoded = decode(&d, "component", RECORD(&component_spec_schema), &spec, written);
    const tn_name script = spec.script;
    field_clear(RECORD(&component_spec_schema), &spec);
    if (!decoded) return builder_report(b);

    tn_schema *schema = TN_ARENA_ARRAY(&a->arena, tn_schema, 1);
    const tn_name name = name_join(&b->engine->names, a->public.package, strchr(a->public.id, '/') + 1);
    *schema = (tn_schema){.name = name, .doc = doc_of(written), .script = script};
    a->public.data = schema;
    component_named(b->engine, name); // Only one with a handle gets its schema when the catalog goes live.
    return make_record(b, a, tn_member(written, "fields"), schema);
}
