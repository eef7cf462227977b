#include "data/json_scan.h"

#include <tenon/value.h>

#include "data/text.h"

// What the grammar allows next.
typedef enum expectation { VALUE, KEY, COLON, COMMA } expectation;

typedef struct scanner {
    char *text, *at;
    const char *line_start; // Moved up by the bytes that take no column.
    tn_place place;
    expectation wants;
    char *comma; // The last token, if it was one.
    uint32_t depth;
    uint32_t open[TN_MAX_NESTING]; // Indices of marks.
    json_marks *marks;
    tn_error *error;
} scanner;

static json_mark here(const scanner *s) {
    return (json_mark){(uint32_t)(s->at - s->text), s->place.line, (uint32_t)(s->at - s->line_start) + 1, 0};
}

static bool fail_at(scanner *s, json_mark mark, const char *message) {
    s->place.line = mark.line;
    s->place.column = mark.column;
    return tn_fail_at(s->error, TN_ERROR_DATA, s->place, "%s", message);
}

static bool fail(scanner *s, const char *message) { return fail_at(s, here(s), message); }

static size_t word_length(const char *at) { return strcspn(at, " \t\r\n,:[]{}\"/"); }

// Names what was found, since a curly quote or a no-break space looks right on the screen.
static bool fail_expecting(scanner *s, const char *expected) {
    enum { MOST_SHOWN = 24 };
    int ascii = 1;
    while (ascii < MOST_SHOWN && word_length(s->at + ascii) && utf8_length(s->at + ascii) == 1) ascii++;
    const uint32_t bytes = utf8_length(s->at);
    if (bytes == 0) return fail(s, "this is not UTF-8; save the file as UTF-8");
    char message[200];
    if (bytes == 1) snprintf(message, sizeof message, "expected %s; not %.*s", expected, ascii, s->at);
    else
        snprintf(message, sizeof message, "expected %s; not the character \"%.*s\", which is not plain ASCII",
                 expected, (int)bytes, s->at);
    return fail(s, message);
}

static json_mark *innermost(const scanner *s) { return &s->marks->items[s->open[s->depth - 1]]; }

static bool in_object(const scanner *s) { return s->depth && s->text[innermost(s)->offset] == '{'; }

static void blank(scanner *s) {
    const char blanked = *s->at;
    *s->at++ = ' ';
    if ((blanked & 0xc0) == 0x80) s->line_start++;
    if (blanked == '\n' || (blanked == '\r' && *s->at != '\n')) {
        s->place.line++;
        s->line_start = s->at;
    }
}

static bool skip_comment(scanner *s) {
    const char *end = s->at + strcspn(s->at, "\r\n");
    if (s->at[1] == '*') {
        end = strstr(s->at + 2, "*/");
        if (!end) return fail(s, "this comment is never closed");
        end += 2;
    } else if (s->at[1] != '/') {
        return fail(s, "a comment starts with // or /*");
    }
    while (s->at < end) blank(s);
    return true;
}

static bool skip_escape(scanner *s) {
    if (s->at[1] == 'u') {
        if (strspn(s->at + 2, "0123456789abcdefABCDEF") < 4) return fail(s, "\\u takes four hex digits");
        if (starts_with(s->at, "\\u0000")) return fail(s, "text cannot hold \\u0000");
    } else if (!s->at[1] || !strchr("\"\\/bfnrt", s->at[1])) {
        return fail(s, "this is no escape; write a backslash as \\\\, and use / in paths");
    }
    s->at += 2;
    return true;
}

static bool skip_string(scanner *s) {
    const json_mark start = here(s);
    for (s->at++; *s->at != '"';) {
        if (!*s->at || *s->at == '\n' || *s->at == '\r')
            return fail_at(s, start, "this text has no closing \"");
        if (*s->at == '\\') {
            if (!skip_escape(s)) return false;
            continue;
        }
        const uint32_t length = utf8_length(s->at);
        if (length == 0) return fail(s, "this is not UTF-8; save the file as UTF-8");
        s->at += length;
        s->line_start += length - 1;
    }
    s->at++;
    return true;
}

static const char *skip_digits(const char *at) {
    while (*at >= '0' && *at <= '9') at++;
    return at;
}

// The end of the number at `at`, or NULL if JSON does not spell numbers so.
static const char *number_end(const char *at) {
    at += *at == '-';
    const char *end = skip_digits(at);
    if (end == at || (*at == '0' && end > at + 1)) return NULL;
    if (*end == '.') end = skip_digits(at = end + 1);
    if (end > at && (*end == 'e' || *end == 'E'))
        end = skip_digits(at = end + 1 + (end[1] == '+' || end[1] == '-'));
    return end > at ? end : NULL;
}

static bool skip_word(scanner *s) {
    const size_t length = word_length(s->at);
    const bool literal = (length == 4 && (starts_with(s->at, "true") || starts_with(s->at, "null"))) ||
                         (length == 5 && starts_with(s->at, "false"));
    if (!literal && number_end(s->at) != s->at + length) {
        if (strchr("+-.0123456789", *s->at))
            return fail(s, "this is not a number; write numbers as 12, -0.5 or 1e6");
        return fail_expecting(s, "a value: text in double quotes, a number, true, false, null, [ or {");
    }
    s->at += length;
    return true;
}

static bool scan_close(scanner *s) {
    if (s->depth == 0) return fail(s, "this bracket closes nothing");
    if (in_object(s) != (*s->at == '}'))
        return fail(s, in_object(s) ? "expected }, not ]" : "expected ], not }");
    if (s->wants == COLON || (s->wants == VALUE && in_object(s))) return fail(s, "the last key has no value");
    if (s->comma) *s->comma = ' ';
    innermost(s)->span = here(s).offset - innermost(s)->offset;
    s->depth--;
    s->at++;
    s->wants = COMMA;
    return true;
}

static bool scan_value(scanner *s) {
    TN_APPEND(s->marks, here(s));
    s->wants = COMMA;
    if (*s->at == '"') return skip_string(s);
    if (*s->at == ',' || *s->at == ':') return fail(s, "a value is missing before this");
    if (*s->at != '{' && *s->at != '[') return skip_word(s);
    if (s->depth == TN_MAX_NESTING) {
        fail(s, "arrays and objects are nested deeper than the limit of 100");
        s->error->code = TN_ERROR_LIMIT;
        return false;
    }
    s->open[s->depth++] = s->marks->count - 1;
    s->wants = *s->at++ == '{' ? KEY : VALUE;
    return true;
}

static bool scan_token(scanner *s) {
    if (*s->at == '}' || *s->at == ']') return scan_close(s);
    switch (s->wants) {
    case VALUE: return scan_value(s);
    case KEY:
        s->wants = COLON;
        return *s->at == '"' ? skip_string(s) : fail_expecting(s, "a key in double quotes, or }");
    case COLON:
        if (*s->at != ':') return fail(s, "a colon is missing before this");
        s->wants = VALUE;
        break;
    case COMMA:
        if (s->depth == 0) return fail(s, "there is more after the end of the document");
        if (*s->at != ',') return fail(s, "a comma is missing before this");
        s->wants = in_object(s) ? KEY : VALUE;
    }
    s->at++;
    return true;
}

bool json_scan(char *text, size_t length, tn_place origin, json_marks *marks, tn_error *error) {
    scanner s = {.text = text, .at = text, .place = origin, .marks = marks, .error = error};
    s.place.line = origin.line ? origin.line : 1;
    if (starts_with(text, "\xef\xbb\xbf")) s.at = (char *)memset(text, ' ', 3) + 3;
    s.line_start = s.at;
    if (strlen(text) < length) return fail(&s, "this is UTF-16, or not text; save the file as UTF-8");

    while (*s.at) {
        char *token = s.at;
        if (*token == ' ' || *token == '\t' || *token == '\n' || *token == '\r') {
            blank(&s);
        } else if (*token == '/') {
            if (!skip_comment(&s)) return false;
        } else {
            if (!scan_token(&s)) return false;
            s.comma = *token == ',' ? token : NULL;
        }
    }
    if (s.depth) return fail_at(&s, *innermost(&s), "this bracket is never closed; is the file cut short?");
    return marks->count > 0 || fail(&s, "there is nothing here; the least that JSON holds is {}");
}
