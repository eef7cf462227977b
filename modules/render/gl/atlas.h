// Every image in one array texture, so that a single draw call can use them all.
//
// Images are laid on shelves, and room is never searched for. When the last page is full, or most of the
// texture is dead, the live images are copied into a new one that fits them. The context must be current.
#pragma once

#include <epoxy/gl.h>
#include <tenon/render_backend.h>

// Where an image lies. The shader reads these as two RGBA16UI texels.
typedef struct place {
    uint16_t x, y, width, height; // The size is zero when the image is not set.
    uint16_t page, unused[3];
} place;

// The size of the pages, and where on them the next image goes.
typedef struct shelves {
    uint32_t width, height;
    uint32_t page, x, y, shelf_height;
} shelves;

typedef struct atlas {
    GLuint pages, place_buffer, place_texture;
    uint32_t page_count;
    shelves shelves;
    TN_ARRAY(place) places;   // By handle.
    uint64_t area, peak_area; // Of the live images: now, and at most since they were last packed.
    bool changed;             // Since the places went to the shader.
} atlas;

bool atlas_set(atlas *a, tn_image image, const tn_bitmap *bitmap, tn_error *error);

// Sets the frame's target to what was drawn in the framebuffer.
bool atlas_copy(atlas *a, const tn_frame *frame, GLuint framebuffer, tn_error *error);

void atlas_drop(atlas *a, tn_image image);

// Binds the pages and the places to two texture units. It may change which framebuffer is read.
void atlas_bind(atlas *a, GLenum pages_unit, GLenum places_unit);

void atlas_free(atlas *a);
