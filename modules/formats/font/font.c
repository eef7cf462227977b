// The font module: loads packages' fonts, and remembers typeset text so that a steady frame shapes none.
#include "typesetter.h"

#include <linebreak.h>

enum { LEAST_TEXT_ROOM = 4 << 20, MOST_TEXT_ROOM = 128 << 20 }; // In bytes.

typedef struct text_key {
    uint32_t face, wrap;
    uint16_t size;
    uint8_t swelling, bold, italic, markup;
    char text[TN_MAX_TEXT_BYTES]; // Only as much of it as is used.
} text_key;

typedef struct fonts {
    face_library faces;
    atlas atlas;
    typesetter typesetter;
    cache texts;
    size_t text_room;
    uint64_t frame, emptied_in; // The frame in which `texts` last ran out of room.
} fonts;

// Running out again at once means that one frame's text does not fit, and would be set anew in each.
static void make_room(fonts *f) {
    if (f->texts.bytes <= f->text_room) return;
    const bool again = f->emptied_in && f->frame - f->emptied_in <= 1;
    f->emptied_in = f->frame;
    if (again && f->text_room < MOST_TEXT_ROOM) f->text_room *= 2;
    else cache_empty(&f->texts);
}

static void begin_frame(void *self) {
    fonts *f = self;
    f->frame++;
    if (!atlas_is_crowded(&f->atlas)) return;
    atlas_empty(&f->atlas);
    cache_empty(&f->texts);
}

static tn_typeset_text typeset(void *self, const char *text, const tn_type_style *style) {
    fonts *f = self;
    const face *main = main_face(&f->faces, style->font, emphasis_of(style));
    const size_t length = strnlen(text, TN_MAX_TEXT_BYTES);
    if (!main || !length) return (tn_typeset_text){0};
    make_room(f);

    text_key key; // Large, so filled and not zeroed.
    key.face = main->serial;
    key.wrap = style->wrap;
    key.size = style->size;
    key.swelling = style->swelling;
    key.bold = style->bold;
    key.italic = style->italic;
    key.markup = style->markup;
    memcpy(key.text, text, length);

    bool is_new;
    tn_typeset_text *known =
        cache_find(&f->texts, &key, offsetof(text_key, text) + length, sizeof *known, &is_new);
    if (is_new) {
        *known = set_text(&f->typesetter, text, length, style);
        const size_t size = known->count * sizeof(tn_glyph);
        if (size) known->glyphs = memcpy(cache_alloc(&f->texts, size), known->glyphs, size);
    }
    return *known;
}

static const tn_font_page *pages(void *self, uint32_t *count) {
    const fonts *f = self;
    *count = f->atlas.page_count;
    return f->atlas.pages;
}

static bool load_font(void *self, tn_asset *asset, tn_error *error) {
    asset->data = face_from_bytes(&((fonts *)self)->faces, asset->bytes, asset->size, error);
    return asset->data;
}

static void unload_font(void *self, void *data) {
    (void)self;
    face_close(data);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    fonts *f = self;
    f->faces.host = host;
    f->text_room = LEAST_TEXT_ROOM;
    if (FT_Init_FreeType(&f->faces.freetype) != 0 ||
        FT_Stroker_New(f->faces.freetype, &f->atlas.stroker) != 0) {
        FT_Done_FreeType(f->faces.freetype);
        return tn_fail(error, TN_ERROR_SYSTEM, "FreeType will not start");
    }
    init_linebreak();
    f->typesetter = (typesetter){.faces = &f->faces, .atlas = &f->atlas, .buffer = hb_buffer_create()};
    return true;
}

static void destroy(void *self) {
    fonts *f = self;
    cache_free(&f->texts);
    typesetter_free(&f->typesetter);
    atlas_free(&f->atlas);
    face_library_free(&f->faces);
}

static const tn_font_api api = {
    .size = sizeof api, .begin_frame = begin_frame, .typeset = typeset, .pages = pages};

static const tn_file_type file_types[] = {
    {.kind = "font", .suffix = ".ttf", .load = load_font, .unload = unload_font},
    {.kind = "font", .suffix = ".otf", .load = load_font, .unload = unload_font},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "font",
    .doc = "Shapes, wraps and draws text, in packages' fonts and the system's.",
    .self_size = sizeof(fonts),
    .offers = (const tn_offer[]){{TN_FONT_ID, &api}, {0}},
    .file_types = file_types,
    .create = create,
    .destroy = destroy,
};
