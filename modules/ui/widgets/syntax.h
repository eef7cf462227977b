// The two small languages in a screen: templates, as in "{hero.health.points} left", and conditions, as in
// "night.night.phase == dusk and !hero.frenzy". Each is read a piece at a time.
#pragma once

#include <tenon/base.h>

typedef struct span {
    const char *text;
    size_t length;
} span;

// Those below FORMAT_PLAIN count decimals.
enum { FORMAT_PLAIN = 10, FORMAT_PERCENT, FORMAT_TITLE, FORMAT_MARKUP };

typedef struct piece {
    span span;
    bool is_path;
    uint32_t format;
} piece;

enum { IF_LESS = 1 << 0, IF_EQUAL = 1 << 1, IF_MORE = 1 << 2 };

typedef struct clause {
    span path, word;
    uint32_t outcomes; // Of comparing the two, for which it holds. Zero if there is no word.
    bool negated;
} clause;

// Each returns what is left of `text`, which must not be empty, or NULL for a fault.
const char *read_piece(const char *text, piece *p, tn_error *error);
const char *read_clause(const char *text, clause *c, tn_error *error);

bool check_path(span path, tn_error *error);

// Takes the first word off a path. Empty at its end.
span take_word(span *path);

bool span_is(span s, const char *word);
span span_of(const char *text);
