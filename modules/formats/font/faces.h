// Typefaces: those that packages bring, and those that Fontconfig finds on the system.
#pragma once

#include <tenon/font.h>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb.h>

// One font file as both libraries see it. HarfBuzz chooses and places glyphs, and FreeType draws them.
typedef struct face {
    hb_font_t *shaper;
    FT_Face outlines;
    uint32_t serial; // No other face has had it, so caches can outlive faces.
} face;

typedef struct system_face {
    const FcPattern *pattern;
    FcCharSet *characters;
    face *face; // NULL until it is wanted.
    bool unusable;
} system_face;

// The system's faces in one weight, from the best match for sans-serif down.
typedef struct system_faces {
    FcFontSet *set;
    TN_ARRAY(system_face) ranked;
    bool listed;
} system_faces;

typedef struct face_library {
    const tn_host *host;
    FT_Library freetype;
    FcConfig *config;        // NULL until a system face is wanted.
    system_faces weights[2]; // Regular and bold.
    uint32_t opened;
} face_library;

// Borrows the bytes for the life of the face.
face *face_from_bytes(face_library *library, const uint8_t *bytes, size_t size, tn_error *error);
void face_close(face *f);

// The style's font, or else the system's. NULL if the system has none.
face *main_face(face_library *library, const tn_type_style *style);

// `preferred` if it has the character or no face does; otherwise the best system face that has it.
face *face_with(face_library *library, face *preferred, bool bold, uint32_t character);

void face_library_free(face_library *library);
