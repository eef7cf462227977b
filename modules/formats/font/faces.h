// Typefaces: those that packages bring, and those that Fontconfig finds on the system.
#pragma once

#include <tenon/font.h>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb.h>

// An emphasis is TN_BOLD, TN_ITALIC, both or neither.
enum { EMPHASES = TN_BOLD | TN_ITALIC, EMOJI };

static inline uint32_t emphasis_of(const tn_type_style *style) {
    return (style->bold ? TN_BOLD : 0) | (style->italic ? TN_ITALIC : 0);
}

// One font file as both libraries see it. HarfBuzz chooses and places glyphs, and FreeType draws them.
typedef struct face {
    hb_font_t *shaper;
    FT_Face outlines;
    uint32_t serial;   // No other face has had it, so caches can outlive faces.
    uint32_t emphasis; // That it has by design. The rest is imitated.
    bool colored;      // Its glyphs are pictures. Only a system face can be.
    bool is_systems;
} face;

typedef struct system_face {
    const FcPattern *pattern;
    FcCharSet *characters;
    face *face; // NULL until it is wanted.
    bool unusable;
} system_face;

// The system's faces in one style, from the best match for sans-serif down.
typedef struct system_faces {
    FcFontSet *set;
    TN_ARRAY(system_face) ranked;
    bool listed;
} system_faces;

typedef struct face_library {
    const tn_host *host;
    FT_Library freetype;
    FcConfig *config;               // NULL until a system face is wanted.
    system_faces styles[EMOJI + 1]; // By emphasis, and then those for emoji.
    uint32_t opened;
} face_library;

// Borrows the bytes for the life of the face.
face *face_from_bytes(face_library *library, const uint8_t *bytes, size_t size, tn_error *error);
void face_close(face *f);

// The package's font, or else the system's. NULL if the system has none.
face *main_face(face_library *library, tn_name font, uint32_t emphasis);

// `preferred` if it has the character or no face does; otherwise the best system face that has it.
face *face_with(face_library *library, face *preferred, uint32_t emphasis, uint32_t character);

// As face_with, but a system face in colour comes before any other of the system's.
face *face_with_emoji(face_library *library, face *preferred, uint32_t character);

void face_library_free(face_library *library);
