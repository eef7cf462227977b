// Turns text into glyphs on the pages of an atlas. The render service is its only caller, and connects to
// it when text is first drawn. All lengths are in pixels.
#pragma once

#include <tenon/markup.h>
#include <tenon/render.h>

#define TN_FONT_ID "tn.font/1"

enum {
    TN_MAX_FONT_SIZE = 256,
    TN_MAX_FONT_PAGES = 32,
    TN_MAX_TEXT_BYTES = 16384, // Of one label. The rest is left out.
};

typedef struct tn_type_style {
    tn_name font;     // As in a tn_label.
    uint32_t wrap;    // Zero is no limit.
    uint16_t size;    // From 1 to TN_MAX_FONT_SIZE.
    uint8_t swelling; // Grows each glyph all round without moving it, which makes an outline.
    bool bold, italic, markup;
} tn_type_style;

typedef enum tn_glyph_kind {
    TN_GLYPH_LETTER = 0,
    TN_GLYPH_RULE = 1,    // A character's share of a line under or through it.
    TN_GLYPH_PICTURE = 2, // Has colours of its own, as an emoji does.
} tn_glyph_kind;

typedef struct tn_glyph {
    int32_t x, y;           // Its top left, from that of the text, with every line at the left.
    uint16_t width, height; // Those of `part`, except for a rule, which is longer.
    int32_t slack;          // How much shorter its line is than the longest.
    uint16_t byte;          // Where its character begins in the plain text.
    uint16_t link;          // As in a tn_span. Every character of a link has a rule.
    tn_part part;
    tn_color color;
    bool colored; // By a tag.
    uint8_t kind; // A tn_glyph_kind.
    uint16_t page;
} tn_glyph;

typedef struct tn_typeset_text {
    const tn_glyph *glyphs;
    uint32_t count;
    int32_t width, height;
    int32_t line_height;
    uint32_t length; // Of the plain text, in bytes.
    uint32_t reserved;
} tn_typeset_text;

// White, with the glyphs in its alpha, except where it has pictures.
typedef struct tn_font_page {
    tn_bitmap bitmap;
    uint64_t revision; // Rises from 1 as glyphs are added.
} tn_font_page;

typedef struct tn_font_api {
    uint32_t size, reserved;

    // Says that no glyph given out so far is in use, so that the atlas may be emptied.
    void (*begin_frame)(void *self);

    // The array is valid until the next call, and the pages keep its glyphs until the next frame begins.
    tn_typeset_text (*typeset)(void *self, const char *text, const tn_type_style *style);

    const tn_font_page *(*pages)(void *self, uint32_t *count);
} tn_font_api;
