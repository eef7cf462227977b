// Fills in templates and tries conditions. Both were found sound when their file was loaded.
#include "ui.h"

#include <inttypes.h>
#include <tenon/markup.h>

bool is_truthy(tn_value value) {
    switch (value.type) {
    case TN_VALUE_NULL: return false;
    case TN_VALUE_BOOL: return value.boolean;
    case TN_VALUE_STRING: return *value.string;
    case TN_VALUE_ARRAY:
    case TN_VALUE_OBJECT: return value.count;
    case TN_VALUE_ENTITY: return true;
    default: return tn_number(&value) != 0;
    }
}

// By whole numbers, since printf's decimal point follows the locale. FORMAT_PLAIN has up to two decimals.
static const char *number_text(tn_arena *arena, double number, uint32_t format) {
    if (format == FORMAT_PERCENT) return tn_arena_format(arena, "%s%%", number_text(arena, number * 100, 0));
    int decimals = format < FORMAT_PLAIN ? (int)format : 2;
    if (!(fabs(number) < 1e9)) return tn_arena_format(arena, "%.0f", number);
    int64_t unit = llround(pow(10, decimals));
    int64_t units = llround(fabs(number) * (double)unit);
    for (; format >= FORMAT_PLAIN && decimals && units % 10 == 0; decimals--, unit /= 10) units /= 10;
    const char *sign = number < 0 && units ? "-" : "";
    if (!decimals) return tn_arena_format(arena, "%s%" PRId64, sign, units);
    return tn_arena_format(arena, "%s%" PRId64 ".%0*" PRId64, sign, units / unit, decimals, units % unit);
}

// Not in the middle of a character.
static size_t length_within(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length && (text[length] & 0xc0) == 0x80) length--;
    return length;
}

// "left_shift" becomes "Left shift".
static const char *title_of(tn_arena *arena, const char *name) {
    char *title = tn_arena_text(arena, name, length_within(name, MAX_PHRASE));
    for (char *c = title; (c = strpbrk(c, "_-"));) *c = ' ';
    if (*title >= 'a' && *title <= 'z') *title += 'A' - 'a';
    return title;
}

const char *text_of(ui *u, tn_value value, uint32_t format) {
    if (value.type == TN_VALUE_STRING)
        return format == FORMAT_TITLE ? title_of(&u->frame, value.string) : value.string;
    if (value.type == TN_VALUE_BOOL) return value.boolean ? "true" : "false";
    if (value.type == TN_VALUE_INT && format == FORMAT_PLAIN)
        return tn_arena_format(&u->frame, "%" PRId64, value.integer);
    return tn_is_number(&value) ? number_text(&u->frame, tn_number(&value), format) : "";
}

const char *expand(asker a, phrase template, bool markup) {
    char text[MAX_PHRASE + 1];
    size_t length = 0;
    tn_error unused;
    for (const char *rest = tn_text(template.text); *rest && length < MAX_PHRASE;) {
        piece p;
        rest = read_piece(rest, &p, &unused);
        if (p.is_path) {
            const datum d = follow(a, p.span, template.place.package);
            const char *found = text_of(a.ui, value_of(a.ui, &d), p.format);
            p.span = (span){found, length_within(found, MAX_PHRASE)};
            if (markup && p.format != FORMAT_MARKUP)
                p.span = span_of(
                    tn_escape_markup(&a.ui->frame, tn_arena_text(&a.ui->frame, found, p.span.length)));
        }
        if (p.span.length > MAX_PHRASE - length) {
            p.span.length = length_within(p.span.text, MAX_PHRASE - length);
            rest = "";
        }
        memcpy(text + length, p.span.text, p.span.length);
        length += p.span.length;
    }
    a.sheet->work += (uint32_t)length;
    return tn_arena_text(&a.ui->frame, text, length);
}

tn_value evaluate(asker a, const tn_value *argument) {
    const phrase template = phrase_in(argument);
    if (!template.text || !*template.text) return argument ? *argument : tn_null();
    piece p;
    tn_error unused;
    if (*read_piece(template.text, &p, &unused) || !p.is_path || p.format != FORMAT_PLAIN)
        return tn_string(expand(a, template, false));
    const datum d = follow(a, p.span, template.place.package);
    return d.data ? tn_encode(a.ui->host, d.field, d.data, &a.ui->frame) : d.value;
}

// A word in braces is a path.
static uint32_t compare(asker a, tn_value value, span word, tn_name package) {
    tn_arena *arena = &a.ui->frame;
    tn_value other = tn_string(tn_arena_text(arena, word.text, word.length));
    tn_error unused;
    if (word.length > 2 && word.text[0] == '{' && word.text[word.length - 1] == '}') {
        const datum d = follow(a, (span){word.text + 1, word.length - 2}, package);
        other = value_of(a.ui, &d);
    } else if (tn_is_number(&value)) {
        const tn_value *number =
            tn_parse_json(a.ui->host, other.string, word.length, (tn_place){0}, arena, &unused);
        if (number) other = *number;
    }
    if (value.type == TN_VALUE_ENTITY && other.type == TN_VALUE_ENTITY)
        return tn_same_entity(value.entity, other.entity) ? IF_EQUAL : IF_LESS;
    const bool numbers = tn_is_number(&value) && tn_is_number(&other);
    const int32_t order =
        numbers ? 0
                : strncmp(text_of(a.ui, value, FORMAT_PLAIN), text_of(a.ui, other, FORMAT_PLAIN), MAX_PHRASE);
    const double difference = numbers ? tn_number(&value) - tn_number(&other) : order;
    if (difference == 0) return IF_EQUAL;
    return difference < 0 ? IF_LESS : IF_MORE;
}

bool holds(asker a, phrase condition) {
    tn_error unused;
    for (const char *rest = tn_text(condition.text); *rest;) {
        clause c;
        rest = read_clause(rest, &c, &unused);
        const datum d = follow(a, c.path, condition.place.package);
        const tn_value value = value_of(a.ui, &d);
        const bool met =
            c.outcomes ? c.outcomes & compare(a, value, c.word, condition.place.package) : is_truthy(value);
        if (met == c.negated) return false;
    }
    return true;
}
