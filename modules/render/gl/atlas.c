// Packs images into the pages of an array texture.
#include "atlas.h"

enum { LEAST_PAGE_SIDE = 1024 };

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

// Finds room for something no larger than a page. The page that it is given may not exist yet.
static void shelve(shelves *s, place *p) {
    if (s->x + p->width > s->width) {
        s->y += s->shelf_height;
        s->x = s->shelf_height = 0;
    }
    if (s->y + p->height > s->height) *s = (shelves){s->width, s->height, .page = s->page + 1};
    p->x = (uint16_t)s->x;
    p->y = (uint16_t)s->y;
    p->page = (uint16_t)s->page;
    s->x += p->width;
    s->shelf_height = larger(s->shelf_height, p->height);
}

// An image on its way to a new texture.
typedef struct move {
    uint32_t index;
    place to;
} move;

static int tallest_first(const void *left, const void *right) {
    const move *a = left;
    const move *b = right;
    if (a->to.height != b->to.height) return b->to.height - a->to.height;
    return a->index < b->index ? -1 : 1;
}

// Returns zero if the driver has no room.
static GLuint create_pages(const shelves *s, uint32_t count) {
    GLuint pages;
    glGenTextures(1, &pages);
    glBindTexture(GL_TEXTURE_2D_ARRAY, pages);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    (void)glGetError();
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, (GLsizei)s->width, (GLsizei)s->height, (GLsizei)count, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (glGetError() == GL_NO_ERROR) return pages;
    glDeleteTextures(1, &pages);
    return 0;
}

// Copies images from the atlas's pages to those that are bound, all but the one that has no pixels yet.
static void copy_images(atlas *a, const move *moves, uint32_t count, tn_image newcomer) {
    GLuint reader;
    glGenFramebuffers(1, &reader);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader);
    for (const move *m = moves; m != moves + count; m++) {
        place *p = &a->places.items[m->index];
        if (m->index != newcomer.index) {
            glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, a->pages, 0, p->page);
            glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, m->to.x, m->to.y, m->to.page, p->x, p->y, p->width,
                                p->height);
        }
        *p = m->to;
    }
    glDeleteFramebuffers(1, &reader);
}

// Moves to pages that fit the live images with a quarter to spare. On failure nothing has changed.
static bool repack(atlas *a, tn_image newcomer) {
    move *moves = tn_alloc(a->places.count * sizeof *moves);
    uint32_t count = 0;
    shelves s = {.width = LEAST_PAGE_SIDE, .height = LEAST_PAGE_SIDE};
    for (uint32_t i = 0; i < a->places.count; i++) {
        const place *p = &a->places.items[i];
        if (p->width) moves[count++] = (move){i, *p};
        s.width = larger(s.width, p->width);
        s.height = larger(s.height, p->height);
    }
    qsort(moves, count, sizeof *moves, tallest_first);
    for (uint32_t i = 0; i < count; i++) shelve(&s, &moves[i].to);

    const uint32_t rows = s.page * s.height + s.y + s.shelf_height;
    const uint32_t page_count = larger(s.page + 1, (rows + rows / 4 + s.height / 2) / s.height);
    const GLuint pages = create_pages(&s, page_count);
    if (pages) {
        copy_images(a, moves, count, newcomer);
        glDeleteTextures(1, &a->pages);
        a->pages = pages;
        a->page_count = page_count;
        a->shelves = s;
        a->peak_area = a->area;
    }
    free(moves);
    return pages != 0;
}

static bool find_room(atlas *a, tn_image image) {
    place *p = &a->places.items[image.index];
    if (p->width > a->shelves.width || p->height > a->shelves.height) return repack(a, image);
    shelves after = a->shelves;
    shelve(&after, p);
    if (after.page >= a->page_count) return repack(a, image);
    a->shelves = after;
    return true;
}

static void set_place(atlas *a, tn_image image, place p) {
    place *old = &a->places.items[image.index];
    a->area = a->area - (uint64_t)old->width * old->height + (uint64_t)p.width * p.height;
    *old = p;
    a->changed = true;
}

static void upload(const atlas *a, const place *p, const tn_bitmap *bitmap) {
    const size_t count = (size_t)bitmap->width * bitmap->height;
    tn_color *pixels = tn_alloc(count * sizeof *pixels);
    tn_premultiply_all(pixels, bitmap->pixels, count);
    glBindTexture(GL_TEXTURE_2D_ARRAY, a->pages);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, p->x, p->y, p->page, p->width, p->height, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels);
    free(pixels);
}

// Gives the image a place of this size, which is the one that it has if that fits exactly.
static bool make_room(atlas *a, tn_image image, uint32_t width, uint32_t height, tn_error *error) {
    if (!tn_check_image_size(width, height, error)) return false;
    a->places.count = larger(a->places.count, image.index + 1u);
    TN_RESERVE(&a->places, a->places.count);
    const place old = a->places.items[image.index];
    if (old.width == width && old.height == height) return true;
    set_place(a, image, (place){.width = (uint16_t)width, .height = (uint16_t)height});
    if (!find_room(a, image)) {
        set_place(a, image, old);
        return tn_fail(error, TN_ERROR_SYSTEM, "the graphics driver has no room for an image of %ux%u pixels",
                       width, height);
    }
    if (a->area > a->peak_area) a->peak_area = a->area;
    return true;
}

bool atlas_set(atlas *a, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    if (!make_room(a, image, bitmap->width, bitmap->height, error)) return false;
    upload(a, &a->places.items[image.index], bitmap);
    return true;
}

bool atlas_copy(atlas *a, const tn_frame *frame, GLuint framebuffer, tn_error *error) {
    if (!make_room(a, frame->target, frame->width, frame->height, error)) return false;
    const place *p = &a->places.items[frame->target.index];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindTexture(GL_TEXTURE_2D_ARRAY, a->pages);
    glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, p->x, p->y, p->page, 0, 0, p->width, p->height);
    return true;
}

void atlas_drop(atlas *a, tn_image image) {
    if (image.index < a->places.count) set_place(a, image, (place){0});
}

void atlas_bind(atlas *a, GLenum pages_unit, GLenum places_unit) {
    glActiveTexture(places_unit);
    if (!a->place_texture) {
        glGenBuffers(1, &a->place_buffer);
        glGenTextures(1, &a->place_texture);
    }
    glBindTexture(GL_TEXTURE_BUFFER, a->place_texture);
    if (a->changed) {
        if (a->area < a->peak_area / 4) (void)repack(a, (tn_image){0}); // If it fails, the old pages serve.
        glBindBuffer(GL_TEXTURE_BUFFER, a->place_buffer);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(a->places.count * sizeof(place)), a->places.items,
                     GL_STATIC_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA16UI, a->place_buffer);
        a->changed = false;
    }
    glActiveTexture(pages_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, a->pages);
}

void atlas_free(atlas *a) {
    glDeleteTextures(1, &a->pages);
    glDeleteTextures(1, &a->place_texture);
    glDeleteBuffers(1, &a->place_buffer);
    free(a->places.items);
    *a = (atlas){0};
}
