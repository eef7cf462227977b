// Opening faces, and choosing among them. Fontconfig is slow to start, so a game whose own font has all of
// its characters never starts it.
#include "faces.h"

static uint32_t emphasis_in(const FT_FaceRec *outlines) {
    return (outlines->style_flags & FT_STYLE_FLAG_BOLD ? TN_BOLD : 0) |
           (outlines->style_flags & FT_STYLE_FLAG_ITALIC ? TN_ITALIC : 0);
}

// Takes the blob. `index` picks a face from a collection.
static face *open_face(face_library *library, hb_blob_t *blob, int index, bool is_systems) {
    unsigned size;
    const FT_Byte *bytes = (const FT_Byte *)hb_blob_get_data(blob, &size);
    FT_Face outlines = NULL;
    face *f = NULL;
    if (FT_New_Memory_Face(library->freetype, bytes, size, index, &outlines) == 0 && FT_IS_SFNT(outlines) &&
        (FT_IS_SCALABLE(outlines) || (is_systems && FT_HAS_COLOR(outlines)))) {
        hb_face_t *tables = hb_face_create(blob, (unsigned)index);
        if (hb_face_get_glyph_count(tables)) {
            f = tn_alloc(sizeof *f);
            const bool colored = is_systems && FT_HAS_COLOR(outlines);
            *f = (face){hb_font_create(tables),
                        outlines,
                        ++library->opened,
                        colored ? EMPHASES : emphasis_in(outlines),
                        colored,
                        is_systems};
        }
        hb_face_destroy(tables);
    }
    if (!f) FT_Done_Face(outlines);
    hb_blob_destroy(blob);
    return f;
}

face *face_from_bytes(face_library *library, const uint8_t *bytes, size_t size, tn_error *error) {
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    face *f = open_face(library, blob, 0, false);
    if (!f) tn_fail(error, TN_ERROR_DATA, "this is not a whole TrueType or OpenType font with outlines");
    return f;
}

void face_close(face *f) {
    if (!f) return;
    FT_Done_Face(f->outlines);
    hb_font_destroy(f->shaper); // Last, since it holds the bytes.
    free(f);
}

static void list_system_faces(face_library *library, system_faces *faces, uint32_t emphasis) {
    if (!library->config) library->config = FcInitLoadConfigAndFonts();
    static const char *const names[] = {"sans-serif", "sans-serif:bold", "sans-serif:italic",
                                        "sans-serif:bold:italic", "emoji:color"};
    FcPattern *wanted = tn_allocated(FcNameParse((const FcChar8 *)names[emphasis]));
    FcConfigSubstitute(library->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    faces->set = FcFontSort(library->config, wanted, FcTrue, NULL, &result);
    faces->listed = true;
    FcPatternDestroy(wanted);

    for (int i = 0; faces->set && i < faces->set->nfont; i++) {
        system_face found = {.pattern = faces->set->fonts[i]};
        if (FcPatternGetCharSet(found.pattern, FC_CHARSET, 0, &found.characters) != FcResultMatch) continue;
        TN_APPEND(&faces->ranked, found);
    }
    if (!faces->ranked.count) {
        tn_log(library->host, TN_WARNING, "the system has no fonts, so only a package's own can be drawn");
    }
}

static face *open_system_face(face_library *library, const FcPattern *pattern) {
    FcChar8 *path;
    int index = 0;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return NULL;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    return open_face(library, hb_blob_create_from_file((const char *)path), index, true);
}

static face *system_face_with(face_library *library, uint32_t emphasis, uint32_t character) {
    system_faces *faces = &library->styles[emphasis];
    if (!faces->listed) list_system_faces(library, faces, emphasis);
    for (uint32_t i = 0; i < faces->ranked.count; i++) {
        system_face *candidate = &faces->ranked.items[i];
        if (candidate->unusable || !FcCharSetHasChar(candidate->characters, character)) continue;
        if (!candidate->face) candidate->face = open_system_face(library, candidate->pattern);
        if (candidate->face) return candidate->face;
        candidate->unusable = true;
    }
    return NULL;
}

face *main_face(face_library *library, tn_name font, uint32_t emphasis) {
    const tn_asset *asset = tn_find_asset(library->host, font);
    if (asset && strcmp(asset->kind, "font") == 0) return asset->data;
    return system_face_with(library, emphasis, 'a');
}

face *face_with(face_library *library, face *preferred, uint32_t emphasis, uint32_t character) {
    hb_codepoint_t glyph;
    if (hb_font_get_nominal_glyph(preferred->shaper, character, &glyph)) return preferred;
    face *other = system_face_with(library, emphasis, character);
    return other ? other : preferred;
}

face *face_with_emoji(face_library *library, face *preferred, uint32_t character) {
    face *usual = face_with(library, preferred, preferred->emphasis, character);
    face *colored = usual->is_systems ? system_face_with(library, EMOJI, character) : NULL;
    return colored && colored->colored ? colored : usual;
}

void face_library_free(face_library *library) {
    for (uint32_t style = 0; style < TN_COUNT(library->styles); style++) {
        system_faces *faces = &library->styles[style];
        for (uint32_t i = 0; i < faces->ranked.count; i++) face_close(faces->ranked.items[i].face);
        free(faces->ranked.items);
        if (faces->set) FcFontSetDestroy(faces->set);
    }
    if (library->config) FcConfigDestroy(library->config);
    FT_Done_FreeType(library->freetype);
}
