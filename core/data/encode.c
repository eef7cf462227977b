#include "data/codec.h"
#include "data/value.h"

static tn_value copied_string(const char *text, tn_arena *arena) {
    return tn_string(tn_arena_text(arena, text, strlen(text)));
}

static tn_value encode_color(const tn_color *color, tn_arena *arena) {
    char *text = tn_arena_format(arena, "#%02x%02x%02x%02x", color->r, color->g, color->b, color->a);
    if (color->a == UINT8_MAX) text[strlen("#rrggbb")] = 0;
    return tn_string(text);
}

static tn_value encode_bytes(const tn_list *bytes, tn_arena *arena) {
    static const char digits[] = "0123456789abcdef";
    char *text = tn_arena_alloc(arena, (size_t)bytes->count * 2 + 1);
    for (size_t i = 0; i < bytes->count; i++) {
        const uint8_t byte = ((const uint8_t *)bytes->items)[i];
        text[i * 2] = digits[byte >> 4];
        text[i * 2 + 1] = digits[byte & 15];
    }
    return tn_string(text);
}

static tn_value encode_doubles(const double *numbers, uint32_t count, tn_arena *arena) {
    if (count == 1) return tn_float(*numbers);
    tn_value array = tn_array();
    for (uint32_t i = 0; i < count; i++) tn_push(arena, &array, tn_float(numbers[i]));
    return array;
}

static tn_value encode_ref(const tn_field *field, tn_name id, const encoder *out) {
    return field->kind && out->exists && !out->exists(out->context, id) ? tn_null() : tn_string(id);
}

static tn_value encode_list(const tn_field *field, const tn_list *list, const encoder *out) {
    tn_value array = tn_array();
    for (uint32_t i = 0; i < list->count; i++) {
        tn_push(out->arena, &array, encode_for(field->element, field_item(field, list->items, i), out));
    }
    return array;
}

static tn_value encode_map(const tn_field *field, const tn_map *map, const encoder *out) {
    tn_value object = tn_object();
    for (uint32_t i = 0; i < map->count; i++) {
        tn_put(out->arena, &object, copied_string(map->keys[i], out->arena).string,
               encode_for(field->element, field_item(field, map->items, i), out));
    }
    return object;
}

static tn_value encode_record(const tn_schema *schema, const void *data, const encoder *out) {
    tn_value object = tn_object();
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        tn_put(out->arena, &object, copied_string(field->name, out->arena).string,
               encode_for(field, tn_field_in(field, data), out));
    }
    return object;
}

tn_value encode_for(const tn_field *field, const void *data, const encoder *out) {
    switch (field->type) {
    case TN_BOOL: return tn_bool(*(const bool *)data);
    case TN_INT: return tn_int(*(const int64_t *)data);
    case TN_COLOR: return encode_color(data, out->arena);
    case TN_ENUM: return copied_string(field->choices[*(const uint32_t *)data], out->arena);
    case TN_STRING: return copied_string(tn_text(*(char *const *)data), out->arena);
    case TN_NAME: return tn_string(tn_text(*(const tn_name *)data));
    case TN_REF: return encode_ref(field, *(const tn_name *)data, out);
    case TN_ENTITY: return tn_entity_value(*(const tn_entity *)data);
    case TN_BYTES: return encode_bytes(data, out->arena);
    case TN_LIST: return encode_list(field, data, out);
    case TN_MAP: return encode_map(field, data, out);
    case TN_RECORD: return encode_record(field->schema, data, out);
    case TN_ANY:
        return *(tn_value *const *)data ? value_copy(*(tn_value *const *)data, out->arena) : tn_null();
    default: return encode_doubles(data, field_doubles(field), out->arena);
    }
}

tn_value encode_changes(const tn_schema *schema, const void *data, const void *base, tn_arena *arena) {
    tn_value changes = tn_object();
    for (const tn_field *field = schema->fields; is_field(field); field++) {
        const void *now = tn_field_in(field, data);
        const void *defined = tn_field_in(field, base);
        tn_value change;
        if (field->flags & TN_UNSAVED) continue;
        if (field->type == TN_RECORD && !(field->flags & TN_STATE)) {
            change = encode_changes(field->schema, now, defined, arena);
            if (change.count == 0) continue;
        } else {
            if (!(field->flags & TN_STATE) && field_equal(field, now, defined)) continue;
            change = encode(field, now, arena);
        }
        tn_put(arena, &changes, copied_string(field->name, arena).string, change);
    }
    return changes;
}
