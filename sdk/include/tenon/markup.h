// Rich text, in BBCode: "[b]Run![/b] The [color=#e04030]dead[/color] are at the [url=gate]gate[/url]."
//
// The tags are b, i, u, s, color and url. [lb] and [rb] are the brackets themselves. Whatever else stands in
// brackets is shown as it is written, and a tag that is never closed lasts to the end. Put text from a player
// or a variable through tn_escape_markup.
#pragma once

#include <tenon/memory.h>

enum {
    TN_BOLD = 1 << 0,
    TN_ITALIC = 1 << 1,
    TN_UNDERLINED = 1 << 2,
    TN_STRUCK = 1 << 3,
    TN_COLORED = 1 << 4,
};

enum { TN_EMPHASES = 4, TN_MAX_NESTED_COLORS = 8 };

// A stretch of text in one style. It is never empty, and has no NUL at its end.
typedef struct tn_span {
    const char *text;
    const char *target; // Of its link. It ends at a "]".
    uint32_t length;
    uint32_t style;
    uint32_t link;  // Counts a text's links from 1. Zero is none.
    tn_color color; // With TN_COLORED.
    bool mistaken;  // It begins with a colour that is none, or with a tag that closes nothing.
} tn_span;

// A place in marked-up text. It starts as {.at = text}.
typedef struct tn_markup {
    const char *at;
    const char *target;
    uint32_t link, links;
    uint32_t emphases[TN_EMPHASES]; // How many of each are open.
    uint32_t color_count;
    tn_color colors[TN_MAX_NESTED_COLORS];
} tn_markup;

// A name, "#rrggbb" or "#rrggbbaa", up to a "]".
static inline bool tn_markup_color(const char *text, tn_color *color) {
    static const char names[][2][9] = {
        {"black]", "#000000]"},  {"white]", "#ffffff]"},  {"gray]", "#a0a0a0]"},  {"red]", "#f0503c]"},
        {"orange]", "#ff9838]"}, {"yellow]", "#ffd848]"}, {"green]", "#68d058]"}, {"cyan]", "#50d8e0]"},
        {"blue]", "#5c98ff]"},   {"purple]", "#b478f0]"}, {"pink]", "#ff88b8]"},
    };
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        if (strncmp(text, names[i][0], strlen(names[i][0])) == 0) text = names[i][1];
    }
    const size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits] != ']') return false;
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 6) bits = bits << 8 | 0xff;
    *color = (tn_color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
    return true;
}

typedef enum tn_tag_reading { TN_TAG_NONE, TN_TAG_OBEYED, TN_TAG_MISTAKEN } tn_tag_reading;

static inline tn_tag_reading tn_markup_close(uint32_t *open) {
    if (!*open) return TN_TAG_MISTAKEN;
    --*open;
    return TN_TAG_OBEYED;
}

// `tag` follows a "[", and a "]" follows it.
static inline tn_tag_reading tn_markup_obey(tn_markup *m, const char *tag) {
    for (uint32_t i = 0; i < TN_EMPHASES; i++) {
        const char *letter = tag + (*tag == '/');
        if (letter[0] != "bius"[i] || letter[1] != ']') continue;
        if (*tag == '/') return tn_markup_close(&m->emphases[i]);
        m->emphases[i]++;
        return TN_TAG_OBEYED;
    }
    if (strncmp(tag, "/color]", 7) == 0) return tn_markup_close(&m->color_count);
    if (strncmp(tag, "color=", 6) == 0) {
        const bool room = m->color_count < TN_MAX_NESTED_COLORS;
        if (!room || !tn_markup_color(tag + 6, &m->colors[m->color_count])) return TN_TAG_MISTAKEN;
        m->color_count++;
        return TN_TAG_OBEYED;
    }
    const bool opens = strncmp(tag, "url=", 4) == 0;
    if (!opens && strncmp(tag, "/url]", 5) != 0) return TN_TAG_NONE;
    if (!opens && !m->target) return TN_TAG_MISTAKEN;
    m->target = opens ? tag + 4 : NULL;
    m->link = 0;
    return TN_TAG_OBEYED;
}

// Returns false at the end of the text.
static inline bool tn_next_span(tn_markup *m, tn_span *span) {
    tn_tag_reading reading = TN_TAG_NONE;
    while (*m->at == '[') {
        const char *end = m->at + 1 + strcspn(m->at + 1, "[]");
        reading = *end == ']' ? tn_markup_obey(m, m->at + 1) : TN_TAG_NONE;
        if (reading != TN_TAG_OBEYED) break;
        m->at = end + 1;
    }
    if (!*m->at) return false;

    if (m->target && !m->link) m->link = ++m->links;
    *span = (tn_span){.text = m->at, .target = m->target, .length = 1, .link = m->link};
    span->mistaken = reading == TN_TAG_MISTAKEN;
    for (uint32_t i = 0; i < TN_EMPHASES; i++) span->style |= m->emphases[i] ? 1U << i : 0;
    if (m->color_count) {
        span->style |= TN_COLORED;
        span->color = m->colors[m->color_count - 1];
    }
    const bool bracket = strncmp(m->at, "[lb]", 4) == 0 || strncmp(m->at, "[rb]", 4) == 0;
    if (bracket) span->text = m->at[1] == 'l' ? "[" : "]";
    else span->length += (uint32_t)strcspn(m->at + 1, "[");
    m->at += bracket ? 4 : span->length;
    return true;
}

// What is read once the tags have been obeyed.
static inline char *tn_plain_text(tn_arena *arena, const char *markup) {
    char *plain = (char *)tn_arena_alloc(arena, strlen(markup) + 1);
    size_t length = 0;
    tn_markup m = {.at = markup};
    for (tn_span span; tn_next_span(&m, &span); length += span.length) {
        memcpy(plain + length, span.text, span.length);
    }
    return plain;
}

// Markup that shows exactly `text`.
static inline char *tn_escape_markup(tn_arena *arena, const char *text) {
    size_t size = 1;
    for (const char *c = text; *c; c++) size += *c == '[' || *c == ']' ? 4 : 1;
    char *markup = (char *)tn_arena_alloc(arena, size);
    for (char *out = markup; *text; text++) {
        if (*text != '[' && *text != ']') *out++ = *text;
        else out = (char *)memcpy(out, *text == '[' ? "[lb]" : "[rb]", 5) + 4;
    }
    return markup;
}

// What follows "url=" in the link of that number, or NULL if there is none.
static inline char *tn_link_target(tn_arena *arena, const char *markup, uint32_t link) {
    tn_markup m = {.at = markup};
    for (tn_span span; link && tn_next_span(&m, &span);) {
        if (span.link == link) return tn_arena_text(arena, span.target, strcspn(span.target, "]"));
    }
    return NULL;
}

static inline uint32_t tn_count_links(const char *markup) {
    tn_markup m = {.at = markup};
    for (tn_span span; tn_next_span(&m, &span);) continue;
    return m.links;
}
