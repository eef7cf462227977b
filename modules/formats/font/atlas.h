// The pictures of glyphs, drawn once each and packed on shelves across the pages.
#pragma once

#include "cache.h"
#include "faces.h"

#include <freetype/ftstroke.h>

enum { PHASES = 4 }; // Places within a pixel at which a glyph can start, which keep small text evenly spaced.

typedef struct glyph_key {
    uint32_t face, glyph;
    uint16_t size, swelling, phase;
    uint16_t imitated; // An emphasis that the face lacks.
} glyph_key;

// Has no width if there is nothing to draw, or no room for it.
typedef struct glyph_picture {
    int32_t left, top; // From the pen, with y running down.
    tn_part part;
    uint16_t page;
    uint8_t kind; // A tn_glyph_kind.
} glyph_picture;

typedef struct atlas {
    cache pictures;
    FT_Stroker stroker;
    tn_font_page pages[TN_MAX_FONT_PAGES];
    uint32_t page_count;
    uint32_t x, y, shelf_height; // Where the next picture goes, on the last page.
} atlas;

const glyph_picture *atlas_find(atlas *a, const face *f, glyph_key key);

// One pixel of the length of a line.
const glyph_picture *atlas_find_rule(atlas *a, uint16_t thickness);

// In 64ths of a pixel: how much wider an imitation of bold makes each glyph.
static inline int32_t thickening(uint32_t size) { return (int32_t)size * 64 / 24; }

// Whether the next frame might run out of room.
bool atlas_is_crowded(const atlas *a);

void atlas_empty(atlas *a);
void atlas_free(atlas *a);
