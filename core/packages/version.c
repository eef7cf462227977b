#include "packages/version.h"

#include <inttypes.h>

#include "data/text.h"

#define DIGITS "0123456789"
#define TAG_LETTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-"

typedef struct version {
    uint64_t numbers[3];
    uint32_t given;  // How many numbers come before a wildcard or the end.
    const char *tag; // Of a prerelease, or NULL. It ends at the first byte that cannot be in one.
} version;

// Returns the end of the version, or NULL.
static const char *read_version(const char *at, version *v) {
    *v = (version){0};
    at += *at == 'v';
    for (uint32_t i = 0;; i++) {
        const size_t digits = strspn(at, DIGITS);
        if (digits > 15 || (digits == 0 && *at != 'x' && *at != 'X' && *at != '*')) return NULL;
        if (digits && v->given == i) v->numbers[v->given++] = strtoull(at, NULL, 10);
        at += digits ? digits : 1;
        if (i == 2 || *at != '.') break;
        at++;
    }
    for (const char *mark = "-+"; *mark; mark++) {
        if (*at != *mark) continue;
        const size_t length = strspn(++at, TAG_LETTERS ".");
        if (length == 0 || v->given < 3) return NULL;
        if (*mark == '-') v->tag = at;
        at += length;
    }
    return at;
}

static int compare_tags(const char *a, const char *b) {
    if (!a || !b) return !a - !b;
    const size_t a_length = strspn(a, TAG_LETTERS);
    const size_t b_length = strspn(b, TAG_LETTERS);
    const bool a_numeric = strspn(a, DIGITS) == a_length;
    const bool b_numeric = strspn(b, DIGITS) == b_length;
    const int by_length = (a_length > b_length) - (a_length < b_length);
    if (a_numeric != b_numeric) return b_numeric - a_numeric;
    if (a_numeric && by_length) return by_length;
    const int by_text = strncmp(a, b, by_length < 0 ? a_length : b_length);
    if (by_text || by_length) return by_text ? by_text : by_length;
    if (a[a_length] != '.' || b[b_length] != '.') return (a[a_length] == '.') - (b[b_length] == '.');
    return compare_tags(a + a_length + 1, b + b_length + 1);
}

// By the first `count` numbers alone.
static int compare_numbers(const version *a, const version *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (a->numbers[i] != b->numbers[i]) return a->numbers[i] < b->numbers[i] ? -1 : 1;
    }
    return 0;
}

// A partial bound stands for all of the versions that start with it.
static int compare(const version *v, const version *bound) {
    const int order = compare_numbers(v, bound, bound->given);
    return order || bound->given < 3 ? order : compare_tags(v->tag, bound->tag);
}

const char *version_normalise(const char *text, tn_arena *arena) {
    version v;
    const char *end = read_version(text, &v);
    const char *suffix = text + strcspn(text, "-+");
    if (!end || *end || strcspn(text, "xX*") < (size_t)(suffix - text)) return NULL;
    return tn_arena_format(arena, "%" PRIu64 ".%" PRIu64 ".%" PRIu64 "%s", v.numbers[0], v.numbers[1],
                           v.numbers[2], suffix);
}

int version_compare(const char *a, const char *b) {
    version first;
    version second;
    read_version(a, &first);
    read_version(b, &second);
    return compare(&first, &second);
}

static bool satisfies(const version *v, const char *sign, const version *bound) {
    const int order = compare(v, bound);
    uint32_t fixed = 0; // Numbers that ~ and ^ do not let rise.
    switch (sign[0]) {
    case '<': return order < 0 || (order == 0 && sign[1] == '=');
    case '>': return order > 0 || (order == 0 && sign[1] == '=');
    case '~': fixed = bound->given < 2 ? bound->given : 2; break;
    case '^':
        while (fixed < bound->given && bound->numbers[fixed++] == 0) continue;
        break;
    default: return order == 0;
    }
    return order >= 0 && compare_numbers(v, bound, fixed) == 0;
}

static const char *skip_spaces(const char *at) { return at + strspn(at, " \t"); }

// Tests one alternative of a range, and returns its end, or NULL if it is malformed.
static const char *test_alternative(const char *at, const version *v, bool *holds) {
    static const char *const signs[] = {"<=", ">=", "~>", "<", ">", "~", "^", "=", ""};
    bool names_prerelease = false;
    bool after_hyphen = false;
    *holds = true;
    for (at = skip_spaces(at); *at && *at != '|'; at = skip_spaces(at)) {
        const char *const *sign = signs;
        while (!starts_with(at, *sign)) sign++;
        version bound;
        at = read_version(skip_spaces(at + strlen(*sign)), &bound);
        if (!at || (*at && !strchr(" \t|", *at))) return NULL;

        const bool before_hyphen = !**sign && starts_with(skip_spaces(at), "- ");
        const char *meaning = before_hyphen ? ">=" : *sign;
        *holds &= satisfies(v, after_hyphen ? "<=" : meaning, &bound);
        names_prerelease |= bound.tag && compare_numbers(v, &bound, 3) == 0;
        after_hyphen = before_hyphen;
        if (before_hyphen) at = skip_spaces(at) + 1;
    }
    *holds &= !v->tag || names_prerelease;
    return after_hyphen ? NULL : at;
}

static bool test_range(const char *range, const version *v, bool *holds) {
    for (const char *at = range;; at += 2) {
        bool this_one;
        at = test_alternative(at, v, &this_one);
        if (!at) return false;
        *holds |= this_one;
        if (!starts_with(at, "||")) return !*at;
    }
}

bool range_is_valid(const char *range) { return test_range(range, &(version){0}, &(bool){false}); }

bool range_holds(const char *range, const char *version_text) {
    version v;
    bool holds = false;
    return read_version(version_text, &v) && test_range(range, &v, &holds) && holds;
}
