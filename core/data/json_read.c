#include <cJSON.h>
#include <errno.h>
#include <math.h>

#include "data/json.h"
#include "data/json_scan.h"
#include "data/value.h"

typedef struct reader {
    const char *text;
    const json_mark *mark; // Of the next value.
    tn_place origin;
    tn_arena *arena;
    tn_error *error;
} reader;

// cJSON has only doubles, so integers are read from the text.
static bool read_number(reader *r, const char *text, const cJSON *node, tn_value *value) {
    char *end;
    errno = 0;
    const long long integer = strtoll(text, &end, 10);
    if (errno == 0 && *end != '.' && *end != 'e' && *end != 'E') {
        value->type = TN_VALUE_INT;
        value->integer = integer;
        return true;
    }
    value->type = TN_VALUE_FLOAT;
    value->number = node->valuedouble;
    return isfinite(value->number) ||
           tn_fail_at(r->error, TN_ERROR_DATA, value->place, "this number is too large");
}

static const tn_value *repeated_member(const tn_value *object) {
    member_index index = member_index_of(object);
    const tn_value *repeated = NULL;
    for (const tn_value *member = object->items; member < object->items + object->count && !repeated;
         member++) {
        const tn_value *found = member_index_find(&index, member->key);
        if (found != member) repeated = found > member ? found : member;
    }
    free(index.sorted);
    return repeated;
}

static bool fits_handle(const tn_value *part) {
    return part->type == TN_VALUE_INT && part->integer > 0 && part->integer < UINT32_MAX;
}

// Turns {"$entity": ...} and {"$float": ...} back into what they stand for.
static void read_tagged(tn_value *object) {
    const tn_value *entity = tn_member(object, "$entity");
    const tn_value *number = tn_member(object, "$float");
    if (tn_is(entity, TN_VALUE_ARRAY) && entity->count == 2 && fits_handle(&entity->items[0]) &&
        fits_handle(&entity->items[1])) {
        const tn_entity handle = {(uint32_t)entity->items[0].integer, (uint32_t)entity->items[1].integer};
        *object = (tn_value){.type = TN_VALUE_ENTITY, .entity = handle, .place = object->place};
    } else if (tn_is(number, TN_VALUE_STRING) && !isfinite(strtod(number->string, NULL))) {
        *object = (tn_value){
            .type = TN_VALUE_FLOAT, .number = strtod(number->string, NULL), .place = object->place};
    }
}

static bool read_value(reader *r, const cJSON *node, tn_value *value);

static bool read_items(reader *r, const cJSON *node, tn_value *value) {
    value->type = cJSON_IsObject(node) ? TN_VALUE_OBJECT : TN_VALUE_ARRAY;
    value->items = TN_ARENA_ARRAY(r->arena, tn_value, cJSON_GetArraySize(node));
    for (const cJSON *child = node->child; child; child = child->next) {
        tn_value *item = &value->items[value->count++];
        if (!read_value(r, child, item)) return false;
        if (child->string) item->key = tn_arena_text(r->arena, child->string, strlen(child->string));
    }
    if (value->type == TN_VALUE_ARRAY) return true;
    const tn_value *repeated = repeated_member(value);
    if (repeated) {
        return tn_fail_at(r->error, TN_ERROR_DATA, repeated->place,
                          "\"%s\" is given twice; the first is on line %u", repeated->key,
                          tn_member(value, repeated->key)->place.line);
    }
    if (value->count == 1 && value->items[0].key[0] == '$') read_tagged(value);
    return true;
}

static bool read_value(reader *r, const cJSON *node, tn_value *value) {
    const json_mark mark = *r->mark++;
    value->place = (tn_place){r->origin.package, r->origin.file, mark.line, mark.column};
    if (cJSON_IsNumber(node)) return read_number(r, r->text + mark.offset, node, value);
    if (cJSON_IsObject(node) || cJSON_IsArray(node)) return read_items(r, node, value);
    if (cJSON_IsString(node)) {
        value->type = TN_VALUE_STRING;
        value->string = tn_arena_text(r->arena, node->valuestring, strlen(node->valuestring));
    } else if (cJSON_IsBool(node)) {
        value->type = TN_VALUE_BOOL;
        value->boolean = cJSON_IsTrue(node);
    }
    return true;
}

// After the scan, all that cJSON can refuse is half a surrogate pair, or a number of over 63 digits.
static void fail_near(const json_marks *marks, size_t offset, tn_place place, tn_error *error) {
    for (uint32_t i = 0; i < marks->count && marks->items[i].offset <= offset; i++) {
        place.line = marks->items[i].line;
        place.column = marks->items[i].column;
    }
    tn_fail_at(error, TN_ERROR_DATA, place, "a \\u escape or a number here cannot be read");
}

const tn_value *json_parse(const char *text, size_t length, tn_place origin, tn_arena *arena,
                           tn_error *error) {
    if (length >= INT32_MAX) {
        tn_fail_at(error, TN_ERROR_LIMIT, origin, "is larger than the limit of 2 GB");
        return NULL;
    }
    char *plain = memcpy(tn_alloc(length + 1), text, length);
    json_marks marks = {0};
    tn_value *root = NULL;
    if (json_scan(plain, length, origin, &marks, error)) {
        const locale_t locale = enter_c_locale();
        const char *end = plain;
        cJSON *tree = cJSON_ParseWithLengthOpts(plain, length + 1, &end, true);
        reader r = {plain, marks.items, origin, arena, error};
        root = TN_ARENA_ARRAY(arena, tn_value, 1);
        if (!tree) fail_near(&marks, (size_t)(end - plain), origin, error);
        if (!tree || !read_value(&r, tree, root)) root = NULL;
        cJSON_Delete(tree);
        leave_c_locale(locale);
    }
    free(marks.items);
    free(plain);
    return root;
}
