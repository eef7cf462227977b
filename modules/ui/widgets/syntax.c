#include "syntax.h"

#include <string.h>

enum { MAX_PATH_BYTES = 200 };

bool span_is(span s, const char *word) { return strlen(word) == s.length && !memcmp(s.text, word, s.length); }

span span_of(const char *text) { return (span){text, strlen(text)}; }

span take_word(span *path) {
    const char *dot = memchr(path->text, '.', path->length);
    const span word = {path->text, dot ? (size_t)(dot - path->text) : path->length};
    const size_t taken = word.length + (dot != NULL);
    *path = (span){path->text + taken, path->length - taken};
    return word;
}

bool check_path(span path, tn_error *error) {
    bool sound = path.length > 0 && path.length <= MAX_PATH_BYTES && path.text[path.length - 1] != '.';
    for (size_t i = 0; sound && i < path.length; i++) sound = !strchr(" {}|!=<>", path.text[i]);
    for (span rest = path; sound && rest.length;) sound = take_word(&rest).length > 0;
    return sound || tn_fail(error, TN_ERROR_DATA, "\"%.*s\" is not a path, such as hero.health.points",
                            path.length < 80 ? (int)path.length : 80, path.text);
}

static bool read_format(span word, uint32_t *format, tn_error *error) {
    if (word.length == 1 && *word.text >= '0' && *word.text <= '9') *format = (uint32_t)(*word.text - '0');
    else if (span_is(word, "percent")) *format = FORMAT_PERCENT;
    else if (span_is(word, "title")) *format = FORMAT_TITLE;
    else if (span_is(word, "markup")) *format = FORMAT_MARKUP;
    else return tn_fail(error, TN_ERROR_DATA, "after | comes percent, title, markup or a count of decimals");
    return true;
}

const char *read_piece(const char *text, piece *p, tn_error *error) {
    *p = (piece){{text, strcspn(text, "{")}, .format = FORMAT_PLAIN};
    if (p->span.length) return text + p->span.length;
    if (text[1] == '{') {
        p->span.length = 1;
        return text + 2;
    }
    const char *end = strchr(text, '}');
    if (!end) {
        tn_fail(error, TN_ERROR_DATA, "a { has no }; write {{ for the character itself");
        return NULL;
    }
    p->is_path = true;
    p->span = (span){text + 1, strcspn(text + 1, "|}")};
    const char *bar = p->span.text + p->span.length;
    if (bar != end && !read_format((span){bar + 1, (size_t)(end - bar - 1)}, &p->format, error)) return NULL;
    return check_path(p->span, error) ? end + 1 : NULL;
}

static span next_token(const char **text) {
    *text += strspn(*text, " ");
    const span token = {*text, strcspn(*text, " ")};
    *text += token.length;
    return token;
}

const char *read_clause(const char *text, clause *c, tn_error *error) {
    static const char *const signs[] = {"<", "==", "<=", ">", "!=", ">="}; // By their outcomes, from 1.
    text += strspn(text, " ");
    *c = (clause){.negated = *text == '!'};
    text += c->negated;
    c->path = next_token(&text);
    if (!check_path(c->path, error)) return NULL;
    span token = next_token(&text);
    for (uint32_t i = 0; i < TN_COUNT(signs); i++) {
        if (span_is(token, signs[i])) c->outcomes = i + 1;
    }
    if (c->outcomes) {
        c->word = next_token(&text);
        token = next_token(&text);
    }
    const bool goes_on = span_is(token, "and") && text[strspn(text, " ")];
    if ((!c->outcomes || c->word.length) && (!token.length || goes_on)) return text;
    tn_fail(error, TN_ERROR_DATA,
            "a condition is PATH, !PATH or PATH SIGN WORD, with ==, !=, <, <=, > or >=; \"and\" joins them");
    return NULL;
}
