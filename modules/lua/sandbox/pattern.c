// A backtracking matcher that looks at the watchdog on every step. Classes are those of ASCII.
#include "pattern.h"

#include "sandbox.h"

enum { MAX_DEPTH = 200 };

// One element of a pattern that stands for one byte: a literal, a dot, a %class or a [set].
typedef struct element {
    const char *start, *end;
} element;

static bool between(uint8_t c, int low, int high) { return c >= low && c <= high; }

// `name` is what follows a %. A capital stands for the complement, and any other byte for itself.
static bool in_class(uint8_t c, uint8_t name) {
    const bool letter = between(c | ' ', 'a', 'z');
    const bool digit = between(c, '0', '9');
    const bool visible = between(c, '!', '~');
    const bool complement = between(name, 'A', 'Z');
    switch (complement ? name | ' ' : name) {
    case 'a': return complement != letter;
    case 'c': return complement != (c < ' ' || c == 127);
    case 'd': return complement != digit;
    case 'g': return complement != visible;
    case 'l': return complement != between(c, 'a', 'z');
    case 'p': return complement != (visible && !letter && !digit);
    case 's': return complement != (c == ' ' || between(c, '\t', '\r'));
    case 'u': return complement != between(c, 'A', 'Z');
    case 'w': return complement != (letter || digit);
    case 'x': return complement != (digit || between(c | ' ', 'a', 'f'));
    default: return c == name;
    }
}

static bool in_set(uint8_t c, element set) {
    const uint8_t *at = (const uint8_t *)set.start + 1;
    const uint8_t *close = (const uint8_t *)set.end - 1;
    const bool complement = *at == '^';
    bool found = false;
    for (at += complement; at < close && !found;) {
        if (*at == '%') {
            found = in_class(c, at[1]);
            at += 2;
        } else if (at[1] == '-' && at + 2 < close) {
            found = between(c, at[0], at[2]);
            at += 3;
        } else {
            found = *at++ == c;
        }
    }
    return found != complement;
}

static element read_element(const matcher *m, const char *start) {
    if (*start == '%') {
        if (start + 1 == m->pattern_end) refuse(m->lua, "malformed pattern (ends with '%%')");
        return (element){start, start + 2};
    }
    if (*start != '[') return (element){start, start + 1};
    const char *first = start + 1 + (start[1] == '^'); // A ] here is a member.
    for (const char *at = first; at < m->pattern_end; at++) {
        if (*at == ']' && at != first) return (element){start, at + 1};
        if (*at == '%' && at + 1 < m->pattern_end) at++;
    }
    refuse(m->lua, "malformed pattern (missing ']')");
}

static bool accepts(const matcher *m, element e, const char *at) {
    check_time(m->lua);
    if (at == m->subject_end) return false;
    switch (*e.start) {
    case '.': return true;
    case '%': return in_class((uint8_t)*at, (uint8_t)e.start[1]);
    case '[': return in_set((uint8_t)*at, e);
    default: return *at == *e.start;
    }
}

static const char *match_rest(matcher *m, const char *at, const char *pattern);

// An element, the quantifier after it, and the rest of the pattern.
static const char *match_repeated(matcher *m, const char *at, element e) {
    const char quantifier = *e.end;
    const char *rest = e.end + 1;
    if (quantifier == '-') {
        for (;; at++) {
            const char *end = match_rest(m, at, rest);
            if (end || !accepts(m, e, at)) return end;
        }
    }
    const ptrdiff_t most = quantifier == '?' ? 1 : PTRDIFF_MAX;
    ptrdiff_t count = 0;
    while (count < most && accepts(m, e, at + count)) count++;
    for (const ptrdiff_t least = quantifier == '+'; count >= least; count--) {
        const char *end = match_rest(m, at + count, rest);
        if (end) return end;
    }
    return NULL;
}

static const char *open_capture(matcher *m, const char *at, const char *rest) {
    if (m->capture_count == MAX_CAPTURES) refuse(m->lua, "too many captures");
    const bool is_position = *rest == ')';
    m->captures[m->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(m, at, rest + is_position);
    if (!end) m->capture_count--;
    return end;
}

static const char *close_capture(matcher *m, const char *at, const char *rest) {
    uint32_t count = m->capture_count;
    while (count > 0 && m->captures[count - 1].end) count--;
    if (count == 0) refuse(m->lua, "invalid pattern capture");
    capture *innermost = &m->captures[count - 1];
    innermost->end = at;
    const char *end = match_rest(m, at, rest);
    if (!end) innermost->end = NULL;
    return end;
}

// The next three take `*pattern` at their %, move it past them, and return where the subject goes on.

static const char *match_balanced(const matcher *m, const char *at, const char **pattern) {
    if (m->pattern_end - *pattern < 4) refuse(m->lua, "malformed pattern (missing arguments to '%%b')");
    const char open = (*pattern)[2];
    const char close = (*pattern)[3];
    *pattern += 4;
    if (at == m->subject_end || *at != open) return NULL;
    for (size_t depth = 1; ++at < m->subject_end;) {
        if (*at != close) depth += *at == open;
        else if (--depth == 0) return at + 1;
    }
    return NULL;
}

static const char *match_frontier(const matcher *m, const char *at, const char **pattern) {
    if ((*pattern)[2] != '[') refuse(m->lua, "missing '[' after '%%f' in pattern");
    const element set = read_element(m, *pattern + 2);
    *pattern = set.end;
    const uint8_t before = at == m->subject ? 0 : (uint8_t)at[-1];
    return !in_set(before, set) && in_set((uint8_t)*at, set) ? at : NULL;
}

static const char *match_captured(const matcher *m, const char *at, const char **pattern) {
    const char digit = (*pattern)[1];
    const uint32_t index = (uint32_t)(digit - '1');
    *pattern += 2;
    if (index >= m->capture_count || !m->captures[index].end) {
        refuse(m->lua, "invalid capture index %%%c in pattern", digit);
    }
    const capture *earlier = &m->captures[index];
    const ptrdiff_t length = earlier->end - earlier->start;
    if (earlier->is_position || m->subject_end - at < length) return NULL;
    return memcmp(earlier->start, at, (size_t)length) == 0 ? at + length : NULL;
}

static bool is_quantifier(char c) { return c && strchr("*+-?", c); }

// Loops over what can match in only one way, and leaves each choice to a call.
static const char *match_sequence(matcher *m, const char *at, const char *pattern) {
    while (at && pattern < m->pattern_end) {
        check_time(m->lua);
        if (*pattern == '(') return open_capture(m, at, pattern + 1);
        if (*pattern == ')') return close_capture(m, at, pattern + 1);
        if (*pattern == '$' && pattern + 1 == m->pattern_end) return at == m->subject_end ? at : NULL;

        const uint8_t escaped = *pattern == '%' ? (uint8_t)pattern[1] : 0;
        if (escaped == 'b') {
            at = match_balanced(m, at, &pattern);
        } else if (escaped == 'f') {
            at = match_frontier(m, at, &pattern);
        } else if (between(escaped, '0', '9')) {
            at = match_captured(m, at, &pattern);
        } else {
            const element e = read_element(m, pattern);
            if (is_quantifier(*e.end)) return match_repeated(m, at, e);
            if (!accepts(m, e, at++)) return NULL;
            pattern = e.end;
        }
    }
    return at;
}

static const char *match_rest(matcher *m, const char *at, const char *pattern) {
    if (++m->depth > MAX_DEPTH) refuse(m->lua, "pattern too complex");
    const char *end = match_sequence(m, at, pattern);
    m->depth--;
    return end;
}

const char *match_at(matcher *m, const char *at) {
    m->depth = m->capture_count = 0;
    return match_rest(m, at, m->pattern);
}
