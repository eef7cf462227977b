// Reads the packages' JPEG files as images.
#include "orientation.h"

#include <tenon/module.h>
#include <turbojpeg.h>

// One allocation, which begins with the asset's `data`.
typedef struct image {
    tn_bitmap bitmap;
    tn_color pixels[];
} image;

static bool fail_to_read(tjhandle reader, const tn_asset *asset, tn_error *error) {
    const char *cause = tjGetErrorStr2(reader);
    const bool has_end = memmem(asset->bytes, asset->size, "\xff\xd9", 2);
    if (!has_end || strstr(cause, "Premature end"))
        return tn_fail(error, TN_ERROR_DATA, "the JPEG file is cut short");
    return tn_fail(error, TN_ERROR_DATA, "the JPEG file is damaged, or of a rare kind: %s", cause);
}

// Printers' files hold what each ink leaves of the light.
static void inks_to_light(tn_color *pixels, size_t count) {
    for (tn_color *p = pixels; p != pixels + count; p++) {
        *p = (tn_color){(uint8_t)(p->r * p->a / 255), (uint8_t)(p->g * p->a / 255),
                        (uint8_t)(p->b * p->a / 255), 255};
    }
}

static image *upright(image *stored, uint32_t orientation) {
    if (orientation == UPRIGHT) return stored;
    image *turned =
        tn_alloc(sizeof *turned + sizeof(tn_color) * stored->bitmap.width * stored->bitmap.height);
    turned->bitmap = turn_upright(&stored->bitmap, orientation, turned->pixels);
    free(stored);
    return turned;
}

static bool decode(tjhandle reader, tn_asset *asset, tn_error *error) {
    if (asset->size < 2 || asset->bytes[0] != 0xff || asset->bytes[1] != 0xd8) {
        return tn_fail(error, TN_ERROR_DATA, "this is not a JPEG file; export it as one");
    }
    int width = 0;
    int height = 0;
    int subsampling;
    int colors = TJCS_RGB;
    // It also fails for a subsampling that it has no name for, which can be read all the same.
    if (tjDecompressHeader3(reader, asset->bytes, asset->size, &width, &height, &subsampling, &colors) &&
        !width) {
        return fail_to_read(reader, asset, error);
    }
    if (!width) return tn_fail(error, TN_ERROR_DATA, "the JPEG file is cut short");
    if (!tn_check_image_size((uint32_t)width, (uint32_t)height, error)) return false;

    const bool inks = colors == TJCS_CMYK || colors == TJCS_YCCK;
    const size_t count = (size_t)width * (size_t)height;
    image *decoded = tn_alloc(sizeof *decoded + count * sizeof(tn_color));
    decoded->bitmap = (tn_bitmap){(uint32_t)width, (uint32_t)height, decoded->pixels};
    if (tjDecompress2(reader, asset->bytes, asset->size, (uint8_t *)decoded->pixels, width, 0, height,
                      inks ? TJPF_CMYK : TJPF_RGBA,
                      TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS)) {
        free(decoded);
        return fail_to_read(reader, asset, error);
    }
    if (inks) inks_to_light(decoded->pixels, count);
    asset->data = upright(decoded, find_orientation(asset->bytes, asset->size));
    return true;
}

static bool load(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    tjhandle reader = tn_allocated(tjInitDecompress());
    const bool decoded = decode(reader, asset, error);
    tjDestroy(reader);
    return decoded;
}

static void unload(void *self, void *data) {
    (void)self;
    free(data);
}

static const tn_file_type file_types[] = {
    {.kind = "image", .suffix = ".jpg", .load = load, .unload = unload},
    {.kind = "image", .suffix = ".jpeg", .load = load, .unload = unload},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "jpeg",
    .doc = "Reads JPEG images.",
    .file_types = file_types,
};
