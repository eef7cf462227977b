// Shapes text, and breaks it into lines.
#pragma once

#include "atlas.h"

#include <fribidi.h>

typedef struct letter {
    face *face;
    hb_script_t script;
    uint16_t byte; // Where it begins in the plain text.
    uint16_t link; // These three are as in a tn_span.
    uint32_t style;
    tn_color color;
    int64_t advance;     // In 64ths of a pixel: that of the whole cluster, for the letter that begins one.
    bool begins_cluster; // So a line that is too long may break before it.
} letter;

// The arrays are scratch memory, kept from one text to the next.
typedef struct typesetter {
    face_library *faces;
    atlas *atlas;
    hb_buffer_t *buffer;
    tn_type_style style;
    uint32_t length; // Of the plain text.
    TN_ARRAY(char) source;
    TN_ARRAY(uint32_t) characters, stand_ins;
    TN_ARRAY(letter) letters; // For each character.
    TN_ARRAY(char) breaks;    // For each character: whether a line may end with it.
    TN_ARRAY(FriBidiCharType) types;
    TN_ARRAY(FriBidiBracketType) brackets;
    TN_ARRAY(FriBidiLevel) levels;   // For each character: odd where it runs from the right.
    TN_ARRAY(FriBidiStrIndex) order; // For each line, its characters from left to right.
    TN_ARRAY(tn_glyph) glyphs;
} typesetter;

// In letters.c. Fills `characters`, `letters`, `breaks`, `types` and `levels`.
void read_letters(typesetter *t, const char *text, size_t length);

// The glyphs last until the next call.
tn_typeset_text set_text(typesetter *t, const char *text, size_t length, const tn_type_style *style);

void typesetter_free(typesetter *t);
