// What the backend has been given. An image is sent when it is first drawn, and again once its asset or
// the backend has changed.
#pragma once

#include <tenon/font.h>
#include <tenon/render_backend.h>

typedef struct image {
    tn_name id;
    tn_image handle;
    tn_part all;       // Zero unless the backend has it.
    tn_vec2 size;      // The same.
    uint64_t revision; // Of the asset that was last offered to the backend.
    tn_bitmap picture; // Made at run time, and shown in place of any asset.
    uint64_t claimed;  // The frame in which a view was last drawn into it, or zero.
} image;

typedef struct image_table {
    const tn_host *host;
    const tn_slot *backend;
    uint64_t epoch; // The backend's, when the images were sent.

    image *slots; // Open addressing by id, at most half full.
    uint32_t count, capacity;

    uint64_t frame;            // From 1.
    TN_ARRAY(tn_name) targets; // The images that are claimed.

    uint64_t page_revisions[TN_MAX_FONT_PAGES]; // As sent.
} image_table;

// The font's pages have the first handles, and assets those that follow.
static inline tn_image page_handle(uint32_t page) {
    return (tn_image){(uint16_t)(TN_SPARE_IMAGES + 1 + page)};
}

// The id's slot, or the empty one where it belongs. Ids are interned, so their addresses are the keys.
static inline image *slot_for(const image_table *table, tn_name id) {
    for (uint64_t at = (uintptr_t)id * UINT64_C(0x9e3779b97f4a7c15) >> 40;; at++) {
        image *slot = &table->slots[at & (table->capacity - 1)];
        if (slot->id == id || !slot->id) return slot;
    }
}

__attribute__((noinline)) const image *images_send(image_table *table, tn_name id);

// Has a width of zero if there is nothing to draw. Valid until the table is next used.
static inline const image *images_find(image_table *table, tn_name id) {
    const image *slot = slot_for(table, id);
    return __builtin_expect(slot->all.width, true) ? slot : images_send(table, id);
}

void images_init(image_table *table, const tn_host *host, const tn_slot *backend);

// Keeps a copy of the pixels, or with NULL forgets them.
bool images_set_picture(image_table *table, tn_name id, const tn_bitmap *bitmap, tn_error *error);

// Says that a view will be drawn into the image in this frame.
bool images_claim(image_table *table, tn_name id, uint32_t width, uint32_t height, tn_error *error);

// Drops the images that views were drawn into before this frame, but not in it.
void images_end_frame(image_table *table);

// Forgets what was sent if the backend has started afresh.
void images_check_backend(image_table *table);

// Drops the images whose assets have changed or gone.
void images_check_assets(image_table *table);

// Sends those of the font's pages that have gained glyphs.
void images_send_pages(image_table *table, const tn_font_page *pages, uint32_t count);

void images_free(image_table *table);
