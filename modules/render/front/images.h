// What the backend has been given. An image is sent when it is first drawn, and again once its asset or
// the backend has changed.
#pragma once

#include <tenon/font.h>
#include <tenon/render_backend.h>

typedef struct image {
    tn_name id;
    tn_image handle;
    uint16_t width, height; // Zero unless the backend has it.
    uint64_t revision;      // Of the asset that was last offered to the backend.
    tn_bitmap picture;      // Made at run time, and shown in place of any asset.
} image;

typedef struct image_table {
    const tn_host *host;
    const tn_slot *backend;
    uint64_t epoch; // The backend's, when the images were sent.

    image *slots; // Open addressing by id, at most half full.
    uint32_t count, capacity;

    uint64_t page_revisions[TN_MAX_FONT_PAGES]; // As sent.
} image_table;

// The font's pages have the first handles, and assets those that follow.
static inline tn_image page_handle(uint32_t page) { return (tn_image){page + 1}; }

// Has a width of zero if there is nothing to draw.
image images_find(image_table *table, tn_name id);

// Keeps a copy of the pixels, or with NULL forgets them.
void images_set_picture(image_table *table, tn_name id, const tn_bitmap *bitmap);

// Forgets what was sent if the backend has started afresh.
void images_check_backend(image_table *table);

// Drops the images whose assets have changed or gone.
void images_check_assets(image_table *table);

// Sends those of the font's pages that have gained glyphs.
void images_send_pages(image_table *table, const tn_font_page *pages, uint32_t count);

void images_free(image_table *table);
