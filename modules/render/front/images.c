// The image table. No id is ever taken out, so each keeps its handle.
#include "images.h"

static const tn_render_backend_api *backend_of(const image_table *table) { return table->backend->api; }

static void grow(image_table *table) {
    const image_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 256;
    table->slots = tn_alloc(table->capacity * sizeof(image));
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].id) *slot_for(table, old.slots[i].id) = old.slots[i];
    }
    free(old.slots);
}

void images_init(image_table *table, const tn_host *host, const tn_slot *backend) {
    *table = (image_table){.host = host, .backend = backend, .frame = 1};
    grow(table);
}

static void set_size(image *slot, uint32_t width, uint32_t height) {
    slot->all = (tn_part){0, 0, (uint16_t)width, (uint16_t)height};
    slot->size = (tn_vec2){width, height};
}

static void offer(const image_table *table, image *slot, const tn_bitmap *bitmap, tn_place place) {
    tn_error error;
    if (backend_of(table)->set_image(table->backend->self, slot->handle, bitmap, &error)) {
        set_size(slot, bitmap->width, bitmap->height);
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
    if (slot->all.width) backend_of(table)->drop_image(table->backend->self, slot->handle);
    forget(slot);
}

// Returns NULL once the handles have run out.
static image *enter(image_table *table, tn_name id, tn_error *error) {
    enum { TAKEN = TN_SPARE_IMAGES + TN_MAX_FONT_PAGES, MAX_IMAGES = UINT16_MAX - TAKEN };
    if (table->count >= table->capacity / 2) grow(table);
    image *slot = slot_for(table, id);
    if (slot->id) return slot;
    if (table->count == MAX_IMAGES) {
        tn_fail(error, TN_ERROR_LIMIT, "a run of the game can show at most %d different images", MAX_IMAGES);
        return NULL;
    }
    *slot = (image){.id = id, .handle = {(uint16_t)(TAKEN + ++table->count)}};
    return slot;
}

const image *images_send(image_table *table, tn_name id) {
    static const image none;
    if (!id) return &none;
    tn_error error;
    image *slot = enter(table, id, &error);
    if (slot) send(table, slot);
    else tn_report(table->host, TN_ERROR, &error);
    return slot ? slot : &none;
}

bool images_claim(image_table *table, tn_name id, uint32_t width, uint32_t height, tn_error *error) {
    image *slot = enter(table, id, error);
    if (!slot) return false;
    if (slot->claimed == table->frame)
        return tn_fail(error, TN_ERROR_DATA, "two views draw the picture \"%s\"", id);
    if (!slot->claimed) TN_APPEND(&table->targets, id);
    slot->claimed = table->frame;
    set_size(slot, width, height);
    return true;
}

void images_end_frame(image_table *table) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->targets.count; i++) {
        image *slot = slot_for(table, table->targets.items[i]);
        if (slot->claimed == table->frame) table->targets.items[kept++] = slot->id;
        else drop(table, slot);
    }
    table->targets.count = kept;
    table->frame++;
}

bool images_set_picture(image_table *table, tn_name id, const tn_bitmap *bitmap, tn_error *error) {
    images_check_backend(table);
    image *slot = enter(table, id, error);
    if (!slot) return false;
    const size_t size = bitmap ? (size_t)bitmap->width * bitmap->height * sizeof(tn_color) : 0;
    tn_color *pixels = (tn_color *)slot->picture.pixels;
    if (bitmap) {
        pixels = memcpy(tn_allocated(realloc(pixels, size)), bitmap->pixels, size);
        slot->picture = (tn_bitmap){bitmap->width, bitmap->height, pixels};
        if (slot->all.width) send(table, slot);
    } else {
        free(pixels);
        slot->picture = (tn_bitmap){0};
        drop(table, slot);
    }
    return true;
}

void images_check_backend(image_table *table) {
    if (table->epoch == table->backend->epoch) return;
    table->epoch = table->backend->epoch;
    tn_withdraw(table->host, NULL);
    for (uint32_t i = 0; i < table->capacity; i++) forget(&table->slots[i]);
    table->targets.count = 0;
    memset(table->page_revisions, 0, sizeof table->page_revisions);
}

void images_check_assets(image_table *table) {
    images_check_backend(table);
    tn_withdraw(table->host, NULL); // Images that were refused are offered again if they are still drawn.
    for (uint32_t i = 0; i < table->capacity; i++) {
        image *slot = &table->slots[i];
        const tn_asset *asset = tn_find_asset(table->host, slot->id);
        const bool current =
            slot->picture.pixels || slot->claimed || (asset && asset->revision == slot->revision);
        if (!slot->all.width || !current) drop(table, slot);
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
    free(table->targets.items);
}
