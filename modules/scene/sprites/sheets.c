// Sheets: JSON files that cut an image into frames, and name runs of those frames as clips.
#include "sprites.h"

enum { MAX_FRAME = TN_MAX_IMAGE_SIDE * TN_MAX_IMAGE_SIDE };

static const tn_field clip_fields[] = {
    {TN_FIELD(clip, frames, TN_LIST), .flags = TN_REQUIRED,
     .element = &(const tn_field){.type = TN_INT, .flags = TN_MIN | TN_MAX, .max = MAX_FRAME},
     .doc = "Counted from 0, along each row of the image and then down."},
    {TN_FIELD(clip, rate, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 0.001, .max = 1000,
     .doc = "Frames a second."},
    {TN_FIELD(clip, loop, TN_BOOL), .doc = "Without it, the clip stops on its last frame."},
    {0},
};

static const tn_schema clip_schema = {
    .name = "clip",
    TN_STRUCT(clip, clip_fields),
    .defaults = &(const clip){.rate = 10, .loop = true},
};

static const tn_field sheet_fields[] = {
    {TN_FIELD(sheet, clips, TN_MAP), .element = &(const tn_field){.type = TN_RECORD, .schema = &clip_schema},
     .doc = "By name."},
    {TN_FIELD(sheet, image, TN_REF), .kind = "image", .flags = TN_REQUIRED, .doc = "Holds the frames."},
    {TN_FIELD(sheet, frame_size, TN_VEC2), .flags = TN_REQUIRED | TN_MIN | TN_MAX, .min = 1,
     .max = TN_MAX_IMAGE_SIDE, .doc = "In pixels."},
    {0},
};

static const tn_field *const clips_field = &sheet_fields[0];

// Where a member of the sheet, or with a key a member of that, was written.
static tn_place place_in(const tn_asset *asset, const char *member, const char *key) {
    const tn_value *value = tn_member(asset->document, member);
    if (key) value = tn_member(value, key);
    return value ? value->place : asset->place;
}

static bool load_sheet(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    const sheet *sh = asset->data;
    if (sh->frame_size.x != floor(sh->frame_size.x) || sh->frame_size.y != floor(sh->frame_size.y)) {
        return tn_fail_at(error, TN_ERROR_DATA, place_in(asset, "frame_size", NULL),
                          "frame_size must be whole pixels, not [%g, %g]", sh->frame_size.x,
                          sh->frame_size.y);
    }
    const clip *clips = sh->clips.items;
    for (uint32_t i = 0; i < sh->clips.count; i++) {
        if (clips[i].frames.count) continue;
        return tn_fail_at(error, TN_ERROR_DATA, place_in(asset, "clips", sh->clips.keys[i]),
                          "the clip \"%s\" must have at least one frame", sh->clips.keys[i]);
    }
    return true;
}

static const tn_schema sheet_schema = {
    .name = "sheet",
    .doc = "An image cut into frames of one size.",
    TN_STRUCT(sheet, sheet_fields),
};

const tn_file_type sheet_types[] = {
    {.kind = "sheet", .folder = "sheets", .suffix = ".json", .schema = &sheet_schema, .load = load_sheet},
    {0},
};

// A reference in a save outlives its asset, and its id may since have gone to one of another kind.
static const tn_asset *find_of_kind(const sprites *s, tn_name id, const char *kind) {
    const tn_asset *asset = tn_find_asset(s->host, id);
    return asset && strcmp(asset->kind, kind) == 0 ? asset : NULL;
}

static const tn_bitmap *find_image(const sprites *s, tn_name id) {
    const tn_asset *asset = find_of_kind(s, id, "image");
    return asset ? asset->data : NULL;
}

void load_reel(sprites *s, const animation *a, reel *r) {
    if (r->sheet_id == a->sheet && r->clip_name == a->clip) return;
    *r = (reel){.sheet_id = a->sheet, .clip_name = a->clip, .asset = find_of_kind(s, a->sheet, "sheet")};
    if (!r->asset) return;
    r->sheet = r->asset->data;
    r->image = find_image(s, r->sheet->image);
    if (!a->clip) return;
    r->clip = tn_map_get(clips_field, &r->sheet->clips, a->clip);
    if (!r->clip)
        tn_warn_at(s->host, place_in(r->asset, "clips", NULL), "there is no clip \"%s\" to play", a->clip);
}

// Returns false if the image has no such frame.
static bool find_part(const sheet *sh, const tn_bitmap *image, int64_t frame, int64_t row, tn_part *part) {
    const uint16_t width = (uint16_t)sh->frame_size.x;
    const uint16_t height = (uint16_t)sh->frame_size.y;
    const uint32_t columns = image->width / width;
    if (!columns) return false;
    row += frame / columns;
    *part = (tn_part){(uint16_t)(frame % columns * width), (uint16_t)(row * height), width, height};
    return row < image->height / height;
}

static int64_t current_frame(const animation *a, const clip *c) {
    if (!c) return 0;
    const double count = c->frames.count;
    const double shown = !a->timed_clip || a->timed_clip == a->clip ? frames_shown(c, a->time) : 0;
    const double index = c->loop && shown >= count ? fmod(shown, count) : shown;
    return c->frames.items[index < count ? (uint32_t)index : c->frames.count - 1];
}

bool cut_frame(sprites *s, const animation *a, const reel *r, tn_sprite *shown) {
    if (!shown->image && r->sheet) shown->image = r->sheet->image;
    if (!r->image) return true;
    if (shown->image != r->sheet->image) {
        const tn_bitmap *skin = find_image(s, shown->image);
        if (!skin || skin->width != r->image->width || skin->height != r->image->height) return true;
    }
    if (find_part(r->sheet, r->image, current_frame(a, r->clip), a->row, &shown->part)) return true;
    if (a->row)
        tn_warn_at(s->host, r->asset->place, "a row of %d puts a frame outside %s", (int)a->row,
                   r->sheet->image);
    return false;
}

static void check_sheet(sprites *s, const tn_asset *asset) {
    const sheet *sh = asset->data;
    const tn_bitmap *image = find_image(s, sh->image);
    if (!image) return;
    tn_part part;
    if (!find_part(sh, image, 0, 0, &part)) {
        tn_warn_at(s->host, place_in(asset, "frame_size", NULL),
                   "a frame is larger than %s, which is %u by %u", sh->image, image->width, image->height);
        return;
    }
    const uint32_t count = (image->width / part.width) * (image->height / part.height);
    const clip *clips = sh->clips.items;
    for (uint32_t i = 0; i < sh->clips.count; i++) {
        for (uint32_t j = 0; j < clips[i].frames.count; j++) {
            if (clips[i].frames.items[j] < count) continue;
            tn_warn_at(s->host, place_in(asset, "clips", sh->clips.keys[i]),
                       "the clip \"%s\" has frame %d, but %s ends at %u", sh->clips.keys[i],
                       (int)clips[i].frames.items[j], sh->image, count - 1);
            break;
        }
    }
}

void check_sheets(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    sprites *s = self;
    tn_withdraw(s->host, NULL);
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(s->host, "sheet", &cursor));) check_sheet(s, asset);
}
