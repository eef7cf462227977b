// Turns text into glyphs on the pages of an atlas. The render service is its only caller, and connects to
// it when text is first drawn. All lengths are in pixels.
#pragma once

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
    bool bold;
} tn_type_style;

typedef struct tn_glyph {
    int32_t x, y;  // Its top left, from that of the text, with every line at the left.
    int32_t slack; // How much shorter its line is than the longest.
    uint32_t byte; // Where its character begins in the text.
    tn_part part;
    uint32_t page;
} tn_glyph;

typedef struct tn_typeset_text {
    const tn_glyph *glyphs;
    uint32_t count;
    int32_t width, height;
    uint32_t reserved;
} tn_typeset_text;

// White, with the glyphs in its alpha.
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
