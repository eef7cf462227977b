// The image table. Ids are interned, so their addresses are the keys, and none is ever taken out.
#include "images.h"

static const tn_render_backend_api *backend_of(const image_table *table) { return table->backend->api; }

// The id's slot, or the empty one where it belongs.
static image *slot_for(const image_table *table, tn_name id) {
    for (uint64_t at = (uintptr_t)id * UINT64_C(0x9e3779b97f4a7c15) >> 32;; at++) {
        image *slot = &table->slots[at & (table->capacity - 1)];
        if (slot->id == id || !slot->id) return slot;
    }
}

static void grow(image_table *table) {
    const image_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 64;
    table->slots = tn_alloc(table->capacity * sizeof(image));
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].id) *slot_for(table, old.slots[i].id) = old.slots[i];
    }
    free(old.slots);
}

static void offer(const image_table *table, image *slot, const tn_bitmap *bitmap, tn_place place) {
    tn_error error;
    if (backend_of(table)->set_image(table->backend->self, slot->handle, bitmap, &error)) {
        slot->width = (uint16_t)bitmap->width;
        slot->height = (uint16_t)bitmap->height;
    } else {
        error.place = place;
        tn_report(table->host, TN_ERROR, &error);
    }
}

static void send(const image_table *table, image *slot) {
    if (slot->picture.pixels) {
        offer(table, slot, &slot->picture, (tn_place){0});
        return;
    }
    const tn_asset *asset = tn_find_asset(table->host, slot->id);
    if (!asset || asset->revision == slot->revision || strcmp(asset->kind, "image") != 0) return;
    slot->revision = asset->revision;
    offer(table, slot, asset->data, asset->place);
}

static void forget(image *slot) { *slot = (image){slot->id, slot->handle, .picture = slot->picture}; }

static void drop(const image_table *table, image *slot) {
    if (slot->width) backend_of(table)->drop_image(table->backend->self, slot->handle);
    forget(slot);
}

static image *enter(image_table *table, tn_name id) {
    if (table->count >= table->capacity / 2) grow(table);
    image *slot = slot_for(table, id);
    if (!slot->id) *slot = (image){.id = id, .handle = {TN_MAX_FONT_PAGES + ++table->count}};
    return slot;
}

image images_find(image_table *table, tn_name id) {
    if (!id) return (image){0};
    image *slot = enter(table, id);
    if (!slot->width) send(table, slot);
    return *slot;
}

void images_set_picture(image_table *table, tn_name id, const tn_bitmap *bitmap) {
    images_check_backend(table);
    image *slot = enter(table, id);
    const size_t size = bitmap ? (size_t)bitmap->width * bitmap->height * sizeof(tn_color) : 0;
    tn_color *pixels = (tn_color *)slot->picture.pixels;
    if (bitmap) {
        pixels = memcpy(tn_allocated(realloc(pixels, size)), bitmap->pixels, size);
        slot->picture = (tn_bitmap){bitmap->width, bitmap->height, pixels};
        if (slot->width) send(table, slot);
    } else {
        free(pixels);
        slot->picture = (tn_bitmap){0};
        drop(table, slot);
    }
}

void images_check_backend(image_table *table) {
    if (table->epoch == table->backend->epoch) return;
    table->epoch = table->backend->epoch;
    tn_withdraw(table->host, NULL);
    for (uint32_t i = 0; i < table->capacity; i++) forget(&table->slots[i]);
    memset(table->page_revisions, 0, sizeof table->page_revisions);
}

void images_check_assets(image_table *table) {
    images_check_backend(table);
    tn_withdraw(table->host, NULL); // Images that were refused are offered again if they are still drawn.
    for (uint32_t i = 0; i < table->capacity; i++) {
        image *slot = &table->slots[i];
        const tn_asset *asset = tn_find_asset(table->host, slot->id);
        const bool current = slot->picture.pixels || (asset && asset->revision == slot->revision);
        if (!slot->width || !current) drop(table, slot);
    }
}

void images_send_pages(image_table *table, const tn_font_page *pages, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (table->page_revisions[i] == pages[i].revision) continue;
        table->page_revisions[i] = pages[i].revision;
        tn_error error;
        if (!backend_of(table)->set_image(table->backend->self, page_handle(i), &pages[i].bitmap, &error)) {
            tn_log(table->host, TN_ERROR, "some text cannot be drawn: %s", error.message);
        }
    }
}

void images_free(image_table *table) {
    for (uint32_t i = 0; i < table->capacity; i++) free((void *)table->slots[i].picture.pixels);
    free(table->slots);
}
