#include <inttypes.h>
#include <math.h>

#include "data/json.h"
#include "data/text.h"
#include "data/value.h"

typedef struct writer {
    text_buffer out;
    json_style style;
    tn_arena *arena;
} writer;

static void put(writer *w, const char *text) { text_append(&w->out, text, strlen(text)); }

TN_PRINTF(2) static void print(writer *w, const char *format, ...) {
    char text[64];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    put(w, text);
}

// Bytes that are not UTF-8, as in a path or a clipped message, become U+FFFD so that the output stays JSON.
static void write_string(writer *w, const char *text) {
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\') plain++;
    put(w, "\"");
    text_append(&w->out, text, plain);
    text += plain;
    for (uint32_t length; *text; text += length ? length : 1) {
        length = utf8_length(text);
        if (length == 0) put(w, "\\ufffd");
        else if (*text == '\n') put(w, "\\n");
        else if (*text == '"' || *text == '\\') print(w, "\\%c", *text);
        else if ((uint8_t)*text < ' ') print(w, "\\u%04x", (unsigned)*text);
        else text_append(&w->out, text, length);
    }
    put(w, "\"");
}

static uint64_t magnitude(int64_t whole) { return whole < 0 ? -(uint64_t)whole : (uint64_t)whole; }

static void write_integer(writer *w, bool negative, uint64_t size) {
    char text[24];
    char *first = text + sizeof text;
    do {
        *--first = (char)('0' + size % 10);
    } while (size /= 10);
    if (negative) *--first = '-';
    text_append(&w->out, first, (size_t)(text + sizeof text - first));
}

// Most of a save is doubles of everyday size, whose digits 128 bits give exactly, and far sooner than printf.
// It stops as soon as they, or they rounded up, are nearer to this double than to either neighbour.
static void write_everyday_float(writer *w, double number) {
    __extension__ typedef unsigned __int128 fixed; // Has 100 bits after the point.
    const fixed one = (fixed)1 << 100;
    int exponent;
    const uint64_t mantissa = (uint64_t)(frexp(fabs(number), &exponent) * 0x1p53);
    const fixed last_bit = (fixed)1 << (100 - 53 + exponent);
    fixed rest = mantissa * last_bit % one;
    fixed margin = last_bit / 2;

    char text[32] = ".";
    size_t length = 1;
    do {
        rest *= 10;
        margin *= 10;
        text[length++] = (char)('0' + rest / one);
        rest %= one;
    } while (rest >= margin && one - rest >= margin);
    if (rest > one / 2) text[length - 1]++;
    write_integer(w, signbit(number), (uint64_t)fabs(number));
    text_append(&w->out, text, length);
}

// With the fewest digits that read back as the same double, and always as a float.
static void write_float(writer *w, double number) {
    if (!isfinite(number)) {
        print(w, "{\"$float\":\"%f\"}", isnan(number) ? fabs(number) : number);
        return;
    }
    if (number == 0 || (fabs(number) >= 1e-4 && fabs(number) < 1e15)) {
        write_everyday_float(w, number);
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    put(w, text);
    if (!strpbrk(text, ".e")) put(w, ".0");
}

static void write_entity(writer *w, tn_entity entity) {
    if (!w->style.name_entity) {
        print(w, "{\"$entity\":[%" PRIu32 ",%" PRIu32 "]}", entity.index, entity.generation);
        return;
    }
    const char *name = w->style.name_entity(w->style.context, entity, w->arena);
    if (name) write_string(w, name);
    else put(w, "null");
}

// Arrays of plain values, such as vectors, stay on one line.
static bool spans_lines(const writer *w, const tn_value *value, uint32_t depth) {
    if (!w->style.indented || value->count == 0) return false;
    if (w->style.outline && depth >= TN_OUTLINE_DEPTH) return false;
    for (uint32_t i = 0; value->type == TN_VALUE_ARRAY && i < value->count; i++) {
        if (value_has_items(&value->items[i])) return true;
    }
    return value->type == TN_VALUE_OBJECT;
}

static void start_line(writer *w, uint32_t depth) {
    put(w, "\n");
    for (uint32_t i = 0; i < depth; i++) put(w, "  ");
}

static void write_value(writer *w, const tn_value *value, uint32_t depth);

static void write_items(writer *w, const tn_value *value, uint32_t depth) {
    const bool is_object = value->type == TN_VALUE_OBJECT;
    const bool on_lines = spans_lines(w, value, depth);
    put(w, is_object ? "{" : "[");
    for (uint32_t i = 0; i < value->count; i++) {
        if (i > 0) put(w, w->style.indented && !on_lines ? ", " : ",");
        if (on_lines) start_line(w, depth + 1);
        if (is_object) {
            write_string(w, value->items[i].key);
            put(w, w->style.indented ? ": " : ":");
        }
        write_value(w, &value->items[i], depth + 1);
    }
    if (on_lines) start_line(w, depth);
    put(w, is_object ? "}" : "]");
}

static void write_value(writer *w, const tn_value *value, uint32_t depth) {
    switch (value->type) {
    case TN_VALUE_BOOL: put(w, value->boolean ? "true" : "false"); break;
    case TN_VALUE_INT: write_integer(w, value->integer < 0, magnitude(value->integer)); break;
    case TN_VALUE_FLOAT: write_float(w, value->number); break;
    case TN_VALUE_STRING: write_string(w, value->string); break;
    case TN_VALUE_ENTITY: write_entity(w, value->entity); break;
    case TN_VALUE_ARRAY:
    case TN_VALUE_OBJECT: write_items(w, value, depth); break;
    default: put(w, "null");
    }
}

char *json_format(const tn_value *value, json_style style, tn_arena *arena) {
    writer w = {.style = style, .arena = arena};
    const locale_t locale = enter_c_locale();
    write_value(&w, value, 0);
    leave_c_locale(locale);
    char *text = tn_arena_text(arena, w.out.items, w.out.count);
    free(w.out.items);
    return text;
}
