#include <math.h>

#include "data/codec.h"
#include "data/text.h"
#include "data/value.h"

// Leaves room for what a save wraps round a free-form value, so that the save can be read again.
enum { MAX_FREE_FORM_DEPTH = TN_MAX_NESTING - 20 };

// One step of the way to a value. The path is spelt out only for a message.
typedef struct step {
    const struct step *parent;
    const char *key; // NULL for an element of a list.
    uint32_t index;
    const tn_value *value;
} step;

static void spell(const step *at, char *path, size_t size) {
    if (at->parent) spell(at->parent, path, size);
    const size_t used = strlen(path);
    if (at->key) snprintf(path + used, size - used, "%s%s", used ? "." : "", at->key);
    else snprintf(path + used, size - used, "[%u]", at->index);
}

// Starts the error's message with the path.
static void locate(tn_error *error, const step *at) {
    error->code = TN_ERROR_DATA;
    error->place = at->value->place;
    error->message[0] = 0;
    spell(at, error->message, sizeof error->message / 3);
}

TN_PRINTF(3) static bool fail(decoder *d, const step *at, const char *format, ...) {
    locate(d->error, at);
    char *message = d->error->message;
    if (!*message) strcpy(message, "this");
    va_list values;
    va_start(values, format);
    vsnprintf(message + strlen(message), sizeof d->error->message - strlen(message), format, values);
    va_end(values);
    return false;
}

static bool mismatch(decoder *d, const step *at, const char *wanted) {
    return fail(d, at, " must be %s, not %s", wanted, value_describe(at->value).text);
}

static bool pass_on(decoder *d, const step *at, tn_error cause) {
    fail(d, at, ": %s", cause.message);
    d->error->code = cause.code;
    return false;
}

static tn_name package_of(const decoder *d, const tn_value *value) {
    return value->place.package ? value->place.package : d->package;
}

static bool check_range(decoder *d, const step *at, const tn_field *field, double number) {
    const bool low = field->flags & TN_MIN && number < field->min;
    if (!low && !(field->flags & TN_MAX && number > field->max)) return true;
    return fail(d, at, " must be at %s %.15g, not %.15g", low ? "least" : "most",
                low ? field->min : field->max, number);
}

static bool decode_int(decoder *d, const step *at, const tn_field *field, int64_t *data) {
    const tn_value *value = at->value;
    const bool whole = value->type == TN_VALUE_FLOAT && value->number == floor(value->number) &&
                       fabs(value->number) < 0x1p63;
    if (value->type != TN_VALUE_INT && !whole) return mismatch(d, at, "a whole number");
    if (!check_range(d, at, field, tn_number(value))) return false;
    *data = whole ? (int64_t)value->number : value->integer;
    return true;
}

static bool decode_double(decoder *d, const step *at, const tn_field *field, double *data) {
    if (!tn_is_number(at->value)) return mismatch(d, at, "a number");
    if (!isfinite(tn_number(at->value)) && !d->exact) return mismatch(d, at, "a finite number");
    if (!check_range(d, at, field, tn_number(at->value))) return false;
    *data = tn_number(at->value);
    return true;
}

static bool decode_doubles(decoder *d, const step *at, const tn_field *field, double *data) {
    static const char *const shapes[] = {[2] = "[x, y]", [3] = "[x, y, z]", [4] = "[x, y, z, w]"};
    const uint32_t count = field_doubles(field);
    if (count == 1) return decode_double(d, at, field, data);
    if (at->value->type != TN_VALUE_ARRAY || at->value->count != count) return mismatch(d, at, shapes[count]);
    for (uint32_t i = 0; i < count; i++) {
        if (!decode_double(d, &(step){at, NULL, i, &at->value->items[i]}, field, &data[i])) return false;
    }
    return true;
}

static bool is_hex(const char *text) {
    return text[strspn(text, "0123456789abcdefABCDEF")] == 0 && strlen(text) % 2 == 0;
}

static void read_hex(const char *text, uint8_t *bytes) {
    for (size_t i = 0; text[i]; i++) {
        const int digit = text[i] <= '9' ? text[i] - '0' : (text[i] | ' ') - 'a' + 10;
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | digit);
    }
}

static bool decode_color(decoder *d, const step *at, tn_color *color) {
    const char *text = at->value->type == TN_VALUE_STRING ? at->value->string : "";
    if (text[0] != '#' || !is_hex(text + 1) || (strlen(text) != 7 && strlen(text) != 9)) {
        return mismatch(d, at, "a colour, \"#rrggbb\" or \"#rrggbbaa\"");
    }
    color->a = UINT8_MAX;
    read_hex(text + 1, (uint8_t *)color);
    return true;
}

static bool decode_bytes(decoder *d, const step *at, tn_list *bytes) {
    if (at->value->type != TN_VALUE_STRING || !is_hex(at->value->string))
        return mismatch(d, at, "hexadecimal text");
    const uint32_t count = (uint32_t)(strlen(at->value->string) / 2);
    free(bytes->items);
    *bytes = (tn_list){tn_alloc(count), count, count};
    read_hex(at->value->string, bytes->items);
    return true;
}

static bool decode_enum(decoder *d, const step *at, const tn_field *field, uint32_t *data) {
    for (uint32_t i = 0; at->value->type == TN_VALUE_STRING && field->choices[i]; i++) {
        if (strcmp(field->choices[i], at->value->string) != 0) continue;
        *data = i;
        return true;
    }
    char choices[256] = "";
    for (uint32_t i = 0; field->choices[i]; i++) text_list(choices, sizeof choices, field->choices[i]);
    return fail(d, at, " must be one of %s; not %s", choices, value_describe(at->value).text);
}

static bool check_text(decoder *d, const step *at) {
    if (at->value->type != TN_VALUE_STRING) return mismatch(d, at, "text");
    return utf8_valid(at->value->string) || fail(d, at, " must be UTF-8");
}

static bool refer(decoder *d, const step *at, const tn_field *field, tn_name id, tn_name scene) {
    if (!d->refer) return true;
    tn_error cause;
    locate(&cause, at);
    return d->refer(d, field, id, scene, &cause) || pass_on(d, at, cause);
}

static bool decode_ref(decoder *d, const step *at, const tn_field *field, tn_name *id) {
    if (at->value->type == TN_VALUE_NULL) {
        *id = NULL;
        return true;
    }
    if (!check_text(d, at)) return false;
    tn_error cause;
    const tn_name resolved = (field->within ? resolve_entity_name : resolve_id)(
        d->names, at->value->string, package_of(d, at->value), &cause);
    if (!resolved) return pass_on(d, at, cause);
    if (field->kind && !refer(d, at, field, resolved, NULL)) return false;
    *id = resolved;
    return true;
}

static bool decode_entity(decoder *d, const step *at, const tn_field *field, tn_entity *entity) {
    const tn_value *value = at->value;
    if (value->type == TN_VALUE_NULL || value->type == TN_VALUE_ENTITY) {
        *entity = value->type == TN_VALUE_ENTITY ? value->entity : (tn_entity){0};
        return true;
    }
    if (value->type != TN_VALUE_STRING) return mismatch(d, at, "an entity's name");
    tn_error cause;
    tn_entity found;
    if (d->find) {
        found = d->find(d, value->string, value->place.package, &cause);
    } else {
        const tn_name name = resolve_entity_name(d->names, value->string, package_of(d, value), &cause);
        if (name && !refer(d, at, field, name, NULL)) return false;
        found = (tn_entity){name_index(name), LINK_GENERATION};
        d->made_links = true;
    }
    if (!found.index) return pass_on(d, at, cause);
    *entity = found;
    return true;
}

// Whether JSON could bring the value back.
static bool is_storable(const tn_value *value, uint32_t depth) {
    if (value->type == TN_VALUE_STRING) return utf8_valid(value->string);
    for (uint32_t i = 0; value_has_items(value) && i < value->count; i++) {
        if (value->type == TN_VALUE_OBJECT && !utf8_valid(value->items[i].key)) return false;
        if (depth == MAX_FREE_FORM_DEPTH || !is_storable(&value->items[i], depth + 1)) return false;
    }
    return true;
}

static bool decode_any(decoder *d, const step *at, tn_value **data) {
    if (!is_storable(at->value, 0))
        return fail(d, at, " must hold UTF-8, at most %d levels deep", MAX_FREE_FORM_DEPTH);
    tn_value *copy = at->value->type == TN_VALUE_NULL ? NULL : value_clone(at->value);
    free(*data);
    *data = copy;
    return true;
}

static bool decode_at(decoder *d, const step *at, const tn_field *field, void *data, bool partial);

static bool check_count(decoder *d, const step *at, const tn_field *field) {
    if (!(field->flags & TN_MAX) || at->value->count <= field->max) return true;
    return fail(d, at, " must have at most %.0f items, not %u", field->max, at->value->count);
}

static bool decode_list(decoder *d, const step *at, const tn_field *field, tn_list *list) {
    if (at->value->type != TN_VALUE_ARRAY) return mismatch(d, at, "an array");
    if (!check_count(d, at, field)) return false;
    const uint32_t count = at->value->count;
    field_clear(field, list);
    if (count) *list = (tn_list){tn_alloc((size_t)count * tn_field_size(field->element)), count, count};
    for (uint32_t i = 0; i < count; i++) {
        void *item = field_item(field, list->items, i);
        field_init(d->names, field->element, item);
        if (!decode_at(d, &(step){at, NULL, i, &at->value->items[i]}, field->element, item, false))
            return false;
    }
    return true;
}

static bool decode_map(decoder *d, const step *at, const tn_field *field, tn_map *map) {
    if (at->value->type != TN_VALUE_OBJECT) return mismatch(d, at, "an object");
    if (!check_count(d, at, field)) return false;
    field_clear(field, map);
    const member_index index = member_index_of(at->value); // In the map's own order, nothing has to slide.
    bool sound = true;
    for (uint32_t i = 0; sound && i < at->value->count; i++) {
        const tn_value *member = index.sorted ? index.sorted[i] : &at->value->items[i];
        const step entry = {at, member->key, 0, member};
        sound = utf8_valid(entry.key)
                    ? decode_at(d, &entry, field->element, map_put(d->names, field, map, entry.key), false)
                    : fail(d, at, " must have keys that are UTF-8");
    }
    free(index.sorted);
    return sound;
}

static bool unknown_field(decoder *d, const step *at, const tn_schema *schema, const tn_value *member) {
    char known[256] = "";
    for (const tn_field *field = schema->fields; is_field(field); field++)
        text_list(known, sizeof known, field->name);
    fail(d, at, " has no field \"%s\"; it has %s", member->key, *known ? known : "none");
    d->error->place = member->place;
    return false;
}

// What can be judged only once all of a record's fields are in.
static bool check_record(decoder *d, const step *at, const tn_schema *schema, const void *data,
                         bool partial) {
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        if (!field->within && !(field->flags & TN_REQUIRED)) continue;
        const tn_value *member = tn_member(at->value, field->name);
        if (!member && field->flags & TN_REQUIRED && !partial && !d->exact)
            return fail(d, at, " needs \"%s\"", field->name);
        if (!member || !field->within) continue;
        const tn_name name = *(const tn_name *)tn_field_in(field, data);
        const tn_name scene = *(const tn_name *)tn_field_in(tn_find_field(schema, field->within), data);
        if (name && scene && !refer(d, &(step){at, field->name, 0, member}, field, name, scene)) return false;
    }
    return true;
}

static bool decode_record(decoder *d, const step *at, const tn_schema *schema, void *data, bool partial) {
    if (at->value->type != TN_VALUE_OBJECT) return mismatch(d, at, "an object");
    for (uint32_t i = 0; i < at->value->count; i++) {
        const tn_value *member = &at->value->items[i];
        const tn_field *field = tn_find_field(schema, member->key);
        if (!field && d->exact) continue;
        if (!field) return unknown_field(d, at, schema, member);
        if (!decode_at(d, &(step){at, member->key, 0, member}, field, tn_field_in(field, data), partial))
            return false;
    }
    return check_record(d, at, schema, data, partial);
}

static bool decode_at(decoder *d, const step *at, const tn_field *field, void *data, bool partial) {
    switch (field->type) {
    case TN_BOOL:
        if (at->value->type != TN_VALUE_BOOL) return mismatch(d, at, "true or false");
        *(bool *)data = at->value->boolean;
        return true;
    case TN_STRING:
    case TN_NAME:
        if (!check_text(d, at)) return false;
        if (field->type == TN_STRING) tn_set_text(data, at->value->string);
        else *(tn_name *)data = name_intern(d->names, at->value->string);
        return true;
    case TN_INT: return decode_int(d, at, field, data);
    case TN_COLOR: return decode_color(d, at, data);
    case TN_ENUM: return decode_enum(d, at, field, data);
    case TN_REF: return decode_ref(d, at, field, data);
    case TN_ENTITY: return decode_entity(d, at, field, data);
    case TN_BYTES: return decode_bytes(d, at, data);
    case TN_LIST: return decode_list(d, at, field, data);
    case TN_MAP: return decode_map(d, at, field, data);
    case TN_RECORD: return decode_record(d, at, field->schema, data, partial);
    case TN_ANY: return decode_any(d, at, data);
    default: return decode_doubles(d, at, field, data);
    }
}

bool decode(decoder *d, const char *label, const tn_field *field, void *data, const tn_value *value) {
    return decode_at(d, &(step){.key = tn_text(label), .value = value}, field, data, d->partial);
}

bool decode_whole(decoder *d, const char *label, const tn_field *field, void *data, const tn_value *value) {
    uint64_t small[16];
    const size_t size = tn_field_size(field);
    void *draft = size <= sizeof small ? small : tn_alloc(size);
    if (field->type == TN_RECORD) field_copy(field, draft, data);
    else memset(draft, 0, size);

    const bool decoded = decode(d, label, field, draft, value);
    field_clear(field, decoded ? data : draft);
    if (decoded) memcpy(data, draft, size);
    if (draft != small) free(draft);
    return decoded;
}
