// Reads the packages' PNG files as images, and writes pictures as PNG files.
#include <spng.h>
#include <tenon/image.h>
#include <tenon/module.h>

typedef struct png {
    const tn_host *host;
} png;

// One allocation, which begins with the asset's `data`.
typedef struct image {
    tn_bitmap bitmap;
    tn_color pixels[];
} image;

static bool fail_to_read(int result, tn_error *error) {
    switch (result) {
    case SPNG_ESIGNATURE: return tn_fail(error, TN_ERROR_DATA, "this is not a PNG file; export it as one");
    case SPNG_IO_EOF: return tn_fail(error, TN_ERROR_DATA, "the PNG file is cut short");
    case SPNG_EOVERFLOW:
        return tn_fail(error, TN_ERROR_LIMIT, "the image is too large; each side must be from 1 to %d",
                       TN_MAX_IMAGE_SIDE);
    default: return tn_fail(error, TN_ERROR_DATA, "the PNG file is damaged: %s", spng_strerror(result));
    }
}

static bool decode(spng_ctx *reader, tn_asset *asset, tn_error *error) {
    struct spng_ihdr header;
    int result = asset->size ? spng_set_png_buffer(reader, asset->bytes, asset->size) : SPNG_IO_EOF;
    if (!result) result = spng_get_ihdr(reader, &header);
    if (result) return fail_to_read(result, error);
    if (!tn_check_image_size(header.width, header.height, error)) return false;

    const size_t size = sizeof(tn_color) * header.width * header.height;
    image *decoded = tn_alloc(sizeof *decoded + size);
    decoded->bitmap = (tn_bitmap){header.width, header.height, decoded->pixels};
    result = spng_decode_image(reader, decoded->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (!result) result = spng_decode_chunks(reader); // To the end, which a file that is cut short lacks.
    if (result) {
        free(decoded);
        return fail_to_read(result, error);
    }
    asset->data = decoded;
    return true;
}

static bool load(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    enum { MAX_METADATA = 16 << 20 }; // Compressed text and profiles can swell a thousandfold.
    spng_ctx *reader = tn_allocated(spng_ctx_new(0));
    spng_set_chunk_limits(reader, INT32_MAX, MAX_METADATA);
    const bool decoded = decode(reader, asset, error);
    spng_ctx_free(reader);
    return decoded;
}

static void unload(void *self, void *data) {
    (void)self;
    free(data);
}

static tn_bitmap *decode_png(void *self, const void *bytes, size_t size, tn_error *error) {
    tn_asset file = {.bytes = bytes, .size = size};
    return load(self, &file, error) ? file.data : NULL;
}

static void *encode_png(void *self, const tn_bitmap *bitmap, size_t *size, tn_error *error) {
    (void)self;
    struct spng_ihdr header = {
        .width = bitmap->width,
        .height = bitmap->height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_ctx *writer = tn_allocated(spng_ctx_new(SPNG_CTX_ENCODER));
    spng_set_option(writer, SPNG_ENCODE_TO_BUFFER, 1);
    // The game waits for it, and trying filters takes most of the time for a file that is hardly smaller.
    spng_set_option(writer, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_option(writer, SPNG_IMG_COMPRESSION_LEVEL, 1);
    *size = sizeof(tn_color) * bitmap->width * bitmap->height;
    int result = spng_set_ihdr(writer, &header);
    if (!result)
        result = spng_encode_image(writer, bitmap->pixels, *size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    void *bytes = result ? NULL : spng_get_png_buffer(writer, size, &result);
    spng_ctx_free(writer);
    if (!bytes) tn_fail(error, TN_ERROR_DATA, "cannot encode the picture: %s", spng_strerror(result));
    return bytes;
}

static bool write_png(void *self, const tn_bitmap *bitmap, const char *path, tn_error *error) {
    size_t size;
    void *bytes = encode_png(self, bitmap, &size, error);
    const bool written = bytes && tn_write_file(((png *)self)->host, path, bytes, size, error);
    free(bytes);
    return written;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((png *)self)->host = host;
    return true;
}

static const tn_png_api api = {
    .size = sizeof api, .write = write_png, .encode = encode_png, .decode = decode_png};

static const tn_file_type file_types[] = {
    {.kind = "image", .suffix = ".png", .load = load, .unload = unload},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "png",
    .doc = "Reads and writes PNG images.",
    .self_size = sizeof(png),
    .offers = (const tn_offer[]){{TN_PNG_ID, &api}, {0}},
    .file_types = file_types,
    .create = create,
};
