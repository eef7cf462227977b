#include <cJSON.h>
#include <errno.h>
#include <math.h>

#include "data/json.h"
#include "data/json_scan.h"
#include "data/value.h"

// cJSON's tree is many times the size of its text, so it gets a large document a piece at a time.
enum { MAX_PIECE_BYTES = 16 << 10 };

typedef struct reader {
    const char *text, *end;
    const char *at; // After the last piece.
    const json_marks *marks;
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

static bool finish_items(const reader *r, tn_value *value) {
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

static json_mark take_mark(reader *r, tn_value *value) {
    const json_mark mark = *r->mark++;
    value->place = (tn_place){r->origin.package, r->origin.file, mark.line, mark.column};
    return mark;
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
    return finish_items(r, value);
}

static bool read_value(reader *r, const cJSON *node, tn_value *value) {
    const json_mark mark = take_mark(r, value);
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

// Parses the value or the key that comes next.
static cJSON *parse_piece(reader *r) {
    cJSON *piece = cJSON_ParseWithLengthOpts(r->at, (size_t)(r->end - r->at), &r->at, false);
    if (!piece) fail_near(r->marks, (size_t)(r->at - r->text), r->origin, r->error);
    return piece;
}

static bool read_key(reader *r, const char **name) {
    cJSON *key = parse_piece(r);
    if (key) *name = tn_arena_text(r->arena, key->valuestring, strlen(key->valuestring));
    cJSON_Delete(key);
    return *name;
}

static bool read_pieces(reader *r, tn_value *value) {
    r->at = r->text + r->mark->offset;
    if (r->mark->span <= MAX_PIECE_BYTES) {
        cJSON *piece = parse_piece(r);
        const bool read = piece && read_value(r, piece, value);
        cJSON_Delete(piece);
        return read;
    }
    const char *closer = r->at + take_mark(r, value).span;
    value->type = *r->at++ == '{' ? TN_VALUE_OBJECT : TN_VALUE_ARRAY;
    while ((r->at += strspn(r->at, " ,")) < closer) {
        const char *key = NULL;
        tn_value item = {0};
        if ((value->type == TN_VALUE_OBJECT && !read_key(r, &key)) || !read_pieces(r, &item)) return false;
        tn_put(r->arena, value, key, item);
    }
    r->at++;
    return finish_items(r, value);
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
        reader r = {plain, plain + length + 1, plain, &marks, marks.items, origin, arena, error};
        root = TN_ARENA_ARRAY(arena, tn_value, 1);
        if (!read_pieces(&r, root)) root = NULL;
        leave_c_locale(locale);
    }
    free(marks.items);
    free(plain);
    return root;
}
