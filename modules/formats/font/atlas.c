// Drawing glyphs into the atlas. Pages are small, because a backend is sent a whole page for a new glyph.
#include "atlas.h"

#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>

enum {
    PAGE_SIDE = 512,
    MARGIN = 1, // Of clear pixels inside each part, so that turned text has smooth edges.
    MAX_KEY_BYTES = 4 << 20,
};

static bool open_page(atlas *a) {
    if (a->page_count == TN_MAX_FONT_PAGES) return false;
    tn_bitmap *bitmap = &a->pages[a->page_count++].bitmap;
    if (!bitmap->pixels) {
        *bitmap = (tn_bitmap){PAGE_SIDE, PAGE_SIDE, tn_alloc(sizeof(tn_color) * PAGE_SIDE * PAGE_SIDE)};
    }
    a->x = a->y = a->shelf_height = 0;
    return true;
}

static bool find_room(atlas *a, uint32_t width, uint32_t height, glyph_picture *picture) {
    if (width > PAGE_SIDE || height > PAGE_SIDE) return false;
    if (a->x + width > PAGE_SIDE) {
        a->y += a->shelf_height;
        a->x = a->shelf_height = 0;
    }
    if ((!a->page_count || a->y + height > PAGE_SIDE) && !open_page(a)) return false;
    picture->page = (uint16_t)(a->page_count - 1);
    picture->part = (tn_part){(uint16_t)a->x, (uint16_t)a->y, (uint16_t)width, (uint16_t)height};
    a->pages[picture->page].revision++;
    a->x += width;
    if (a->shelf_height < height) a->shelf_height = height;
    return true;
}

static tn_color *row_of(const atlas *a, const glyph_picture *picture, uint32_t y) {
    const tn_color *pixels = a->pages[picture->page].bitmap.pixels;
    return (tn_color *)&pixels[(picture->part.y + y) * PAGE_SIDE + picture->part.x];
}

static void paste(atlas *a, const FT_BitmapGlyphRec *drawn, glyph_picture *picture) {
    const FT_Bitmap *from = &drawn->bitmap;
    if (!from->width || !from->rows) return;
    if (!find_room(a, from->width + 2 * MARGIN, from->rows + 2 * MARGIN, picture)) return;
    picture->left = drawn->left - MARGIN;
    picture->top = -drawn->top - MARGIN;

    for (uint32_t y = 0; y < picture->part.height; y++) {
        tn_color *row = row_of(a, picture, y);
        for (uint32_t x = 0; x < picture->part.width; x++) {
            const bool inside = x - MARGIN < from->width && y - MARGIN < from->rows;
            const uint8_t cover =
                inside ? from->buffer[(y - MARGIN) * (uint32_t)from->pitch + x - MARGIN] : 0;
            row[x] = (tn_color){255, 255, 255, cover};
        }
    }
}

// The mean of the pixels that a square of side `step` covers. Theirs are BGRA, with the alpha multiplied in.
static tn_color mean_of(const FT_Bitmap *from, double left, double top, double step) {
    double sums[4] = {0};
    for (int32_t y = (int32_t)fmax(top, 0); y < fmin(top + step, from->rows); y++) {
        for (int32_t x = (int32_t)fmax(left, 0); x < fmin(left + step, from->width); x++) {
            const double share =
                (fmin(x + 1, left + step) - fmax(x, left)) * (fmin(y + 1, top + step) - fmax(y, top));
            for (int32_t i = 0; i < 4; i++) sums[i] += share * from->buffer[y * from->pitch + 4 * x + i];
        }
    }
    if (sums[3] <= 0) return (tn_color){0};
    uint8_t straight[3];
    for (int32_t i = 0; i < 3; i++) straight[i] = (uint8_t)fmin(255, round(255 * sums[i] / sums[3]));
    return (tn_color){straight[2], straight[1], straight[0], (uint8_t)round(sums[3] / (step * step))};
}

// Most such fonts hold their pictures in one size. Returns false if this glyph has none.
static bool draw_in_color(atlas *a, FT_Face font, glyph_key key, glyph_picture *picture) {
    const FT_Error unsized = FT_HAS_FIXED_SIZES(font) ? FT_Select_Size(font, font->num_fixed_sizes - 1)
                                                      : FT_Set_Pixel_Sizes(font, 0, key.size);
    if (unsized || FT_Load_Glyph(font, key.glyph, FT_LOAD_COLOR | FT_LOAD_RENDER) != 0) return false;
    const FT_Bitmap *from = &font->glyph->bitmap;
    if (from->pixel_mode != FT_PIXEL_MODE_BGRA) return false;

    const double step = (double)font->size->metrics.y_ppem / key.size;
    const uint32_t width = (uint32_t)ceil(from->width / step) + 2 * MARGIN;
    const uint32_t height = (uint32_t)ceil(from->rows / step) + 2 * MARGIN;
    if (!find_room(a, width, height, picture)) return true;
    picture->kind = TN_GLYPH_PICTURE;
    picture->left = (int32_t)lrint(font->glyph->bitmap_left / step) - MARGIN;
    picture->top = (int32_t)lrint(-font->glyph->bitmap_top / step) - MARGIN;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            row_of(a, picture, y)[x] =
                mean_of(from, ((double)x - MARGIN) * step, ((double)y - MARGIN) * step, step);
        }
    }
    return true;
}

// A font may claim any extent for a glyph, and FreeType would allocate it.
static bool fits_a_page(FT_Glyph glyph) {
    FT_BBox box;
    FT_Glyph_Get_CBox(glyph, FT_GLYPH_BBOX_PIXELS, &box);
    return box.xMax - box.xMin <= PAGE_SIDE && box.yMax - box.yMin <= PAGE_SIDE;
}

static void draw_glyph(atlas *a, const face *f, glyph_key key, glyph_picture *picture) {
    if (f->colored && draw_in_color(a, f->outlines, key, picture)) return;

    // Light hinting moves points up and down only, so HarfBuzz's advances still hold.
    FT_Glyph glyph;
    if (FT_Set_Pixel_Sizes(f->outlines, 0, key.size) != 0 ||
        FT_Load_Glyph(f->outlines, key.glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) {
        return;
    }
    if (key.imitated & TN_BOLD) FT_Outline_EmboldenXY(&f->outlines->glyph->outline, thickening(key.size), 0);
    if (FT_Get_Glyph(f->outlines->glyph, &glyph) != 0) return;
    FT_Matrix slant = {.xx = 0x10000, .xy = key.imitated & TN_ITALIC ? 0x10000 / 5 : 0, .yy = 0x10000};
    FT_Glyph_Transform(glyph, &slant, &(FT_Vector){.x = key.phase * 64 / PHASES});
    if (key.swelling) {
        FT_Stroker_Set(a->stroker, key.swelling * 64, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&glyph, a->stroker, false, true);
    }
    if (glyph && fits_a_page(glyph) && FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, true) == 0) {
        paste(a, (FT_BitmapGlyph)glyph, picture);
    }
    FT_Done_Glyph(glyph);
}

const glyph_picture *atlas_find(atlas *a, const face *f, glyph_key key) {
    bool is_new;
    glyph_picture *picture = cache_find(&a->pictures, &key, sizeof key, sizeof *picture, &is_new);
    if (is_new) draw_glyph(a, f, key, picture);
    return picture;
}

const glyph_picture *atlas_find_rule(atlas *a, uint16_t thickness) {
    bool is_new;
    const glyph_key key = {.size = thickness}; // No face has the serial zero.
    glyph_picture *picture = cache_find(&a->pictures, &key, sizeof key, sizeof *picture, &is_new);
    if (!is_new || !find_room(a, 1, thickness + 2U * MARGIN, picture)) return picture;
    for (uint32_t y = 0; y < picture->part.height; y++) {
        *row_of(a, picture, y) = (tn_color){255, 255, 255, y - MARGIN < thickness ? 255 : 0};
    }
    picture->top = -MARGIN;
    picture->kind = TN_GLYPH_RULE;
    return picture;
}

bool atlas_is_crowded(const atlas *a) {
    return a->page_count > TN_MAX_FONT_PAGES / 2 || a->pictures.bytes > MAX_KEY_BYTES;
}

void atlas_empty(atlas *a) {
    cache_empty(&a->pictures);
    a->page_count = 0;
}

void atlas_free(atlas *a) {
    for (uint32_t i = 0; i < TN_MAX_FONT_PAGES; i++) free((void *)a->pages[i].bitmap.pixels);
    cache_free(&a->pictures);
    FT_Stroker_Done(a->stroker);
}
