// PNG files as a package's images, and as they are written.
#include <spng.h>
#include <stdio.h>
#include <support/command.h>
#include <support/suite.h>
#include <tenon/image.h>
#include <zlib.h>

enum { LAST_CHECKSUM = 4 }; // Bytes. It covers only the word IEND, and libspng does not read it.

typedef struct file {
    uint8_t bytes[1 << 16];
    size_t size;
} file;

static void read_file(const char *path, file *contents) {
    FILE *stream = fopen(path, "rb");
    ck_assert_msg(stream, "cannot open %s", path);
    contents->size = fread(contents->bytes, 1, sizeof contents->bytes, stream);
    ck_assert(feof(stream));
    fclose(stream);
}

static bool write_png(game *g, const tn_bitmap *bitmap, const char *path, tn_error *error) {
    const tn_slot *png = game_connect(g, TN_PNG_ID, sizeof(tn_png_api));
    return ((const tn_png_api *)png->api)->write(png->self, bitmap, game_path(g, path), error);
}

static const tn_bitmap *find_image(game *g, const char *name) {
    tn_error error;
    const tn_asset *asset = tn_find_asset(game_host(g), tn_resolve_id(game_host(g), name, NULL, &error));
    ck_assert_msg(asset, "%s did not load", name);
    ck_assert_str_eq(asset->kind, "image");
    return asset->data;
}

// A game that has no image yet, and the bytes of a good one.
static game *game_with_sample(file *sample) {
    game *g = game_create();
    game_start(g, "--seed 1");
    tn_error error;
    ck_assert(write_png(g, &(tn_bitmap){2, 1, (const tn_color[]){{1, 2, 3, 4}, {5, 6, 7, 8}}}, "sample.png",
                        &error));
    read_file(game_path(g, "sample.png"), sample);
    game_stop(g);
    return g;
}

START_TEST(the_public_suite_decodes_to_its_hashes) {
    static file contents;
    game *g = game_create();
    game_start(g, "--seed 1");
    tn_arena arena = {0};
    tn_error error;
    read_file(corpus_path("png/expected.json"), &contents);
    const tn_value *cases = tn_parse_json(game_host(g), (const char *)contents.bytes, contents.size,
                                          (tn_place){0}, &arena, &error);
    ck_assert(cases && cases->count > 0);
    for (const tn_value *it = cases->items; it != cases->items + cases->count; it++) {
        const char *name = tn_member(it, "file")->string;
        read_file(corpus_path(tn_arena_format(&arena, "png/%s", name)), &contents);
        game_write_bytes(g, tn_arena_format(&arena, "game/%s", name), contents.bytes, contents.size);
    }
    game_do(g, "reload");
    ck_assert_str_eq(game_problems(g), "");

    const char *sums = "";
    for (const tn_value *it = cases->items; it != cases->items + cases->count; it++) {
        const char *name = tn_member(it, "file")->string;
        const tn_bitmap *image = find_image(g, name);
        ck_assert_int_eq(image->width, tn_member(it, "width")->integer);
        ck_assert_int_eq(image->height, tn_member(it, "height")->integer);
        game_write_bytes(g, name, image->pixels, sizeof(tn_color) * image->width * image->height);
        sums = tn_arena_format(&arena, "%s%s  %s\n", sums, tn_member(it, "sha256_rgba8")->string, name);
    }
    game_write(g, "sums", "%s", sums);
    must_run(g, "sha256sum --check --strict --quiet sums");
    tn_arena_free(&arena);
    game_free(g);
}
END_TEST

START_TEST(what_is_written_reads_back) {
    dice d = {(uint64_t)_i};
    uint8_t noise[sizeof(tn_color) * 40 * 40];
    for (uint32_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)roll(&d, 256);
    tn_bitmap written = {.width = 1 + roll(&d, 40), .pixels = (const tn_color *)noise};
    written.height = 1 + roll(&d, 40);

    game *g = game_create();
    game_start(g, "--seed 1");
    tn_error error;
    ck_assert(write_png(g, &written, "game/New Folder/Noise.PNG", &error));
    game_do(g, "reload");
    const tn_bitmap *read = find_image(g, "new folder/noise.png");
    ck_assert(read->width == written.width && read->height == written.height);
    ck_assert_mem_eq(read->pixels, noise, sizeof(tn_color) * written.width * written.height);
    game_free(g);
}
END_TEST

static void write_encoded(game *g, const char *path, spng_ctx *writer, const void *samples, size_t size) {
    spng_set_option(writer, SPNG_ENCODE_TO_BUFFER, 1);
    int result = spng_encode_image(writer, samples, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    void *bytes = result ? NULL : spng_get_png_buffer(writer, &size, &result);
    ck_assert_msg(bytes, "%s", spng_strerror(result));
    game_write_bytes(g, path, bytes, size);
    free(bytes);
    spng_ctx_free(writer);
}

static spng_ctx *writer_for(uint8_t color_type, uint8_t bit_depth) {
    spng_ctx *writer = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_ihdr(writer, &(struct spng_ihdr){16, 16, bit_depth, .color_type = color_type});
    return writer;
}

START_TEST(one_image_is_the_same_pixels_in_16_bits_in_a_palette_and_in_8_bits) {
    dice d = {(uint64_t)_i};
    uint8_t narrow[256][4];
    uint16_t wide[256][4];
    uint8_t indices[256];
    struct spng_plte palette = {.n_entries = 256};
    struct spng_trns alphas = {.n_type3_entries = 256};
    for (uint32_t i = 0; i < 256; i++) {
        for (uint32_t channel = 0; channel < 4; channel++) {
            narrow[i][channel] = (uint8_t)(channel == 3 ? i : roll(&d, 256));
            wide[i][channel] = (uint16_t)(narrow[i][channel] * 257);
        }
        indices[i] = (uint8_t)(255 - i);
        palette.entries[indices[i]] = (struct spng_plte_entry){narrow[i][0], narrow[i][1], narrow[i][2], 0};
        alphas.type3_alpha[indices[i]] = narrow[i][3];
    }
    game *g = game_create();
    write_encoded(g, "game/narrow.png", writer_for(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8), narrow,
                  sizeof narrow);
    write_encoded(g, "game/wide.png", writer_for(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 16), wide, sizeof wide);
    spng_ctx *writer = writer_for(SPNG_COLOR_TYPE_INDEXED, 8);
    ck_assert(!spng_set_plte(writer, &palette) && !spng_set_trns(writer, &alphas));
    write_encoded(g, "game/indexed.png", writer, indices, sizeof indices);
    game_start(g, "--seed 1");
    ck_assert_mem_eq(find_image(g, "narrow.png")->pixels, narrow, sizeof narrow);
    ck_assert_mem_eq(find_image(g, "wide.png")->pixels, narrow, sizeof narrow);
    ck_assert_mem_eq(find_image(g, "indexed.png")->pixels, narrow, sizeof narrow);
    game_free(g);
}
END_TEST

START_TEST(a_write_that_cannot_be_done_says_so) {
    game *g = game_create();
    game_start(g, "--seed 1");
    tn_error error;
    ck_assert(!write_png(g, &(tn_bitmap){1, 1, &(tn_color){0}}, "game/mod.json/shot.png", &error));
    ck_assert_uint_eq(error.code, TN_ERROR_SYSTEM);
    ck_assert(!write_png(g, &(tn_bitmap){0}, "empty.png", &error));
    assert_contains(error.message, "cannot encode");
    game_free(g);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_an_error) {
    static file sample;
    game *g = game_with_sample(&sample);
    for (size_t size = 0; size < sample.size - LAST_CHECKSUM; size++) {
        game_write_bytes(g, "game/hero.png", sample.bytes, size);
        const char *problems = game_check(g);
        ck_assert_msg(strstr(problems, "hero.png") && strstr(problems, "cut short"), "at %zu: %s", size,
                      problems);
    }
    game_write_bytes(g, "game/hero.png", sample.bytes, sample.size);
    ck_assert_str_eq(game_check(g), "");
    game_free(g);
}
END_TEST

START_TEST(a_change_to_any_byte_is_an_error) {
    static file sample;
    game *g = game_with_sample(&sample);
    for (size_t at = 0; at < sample.size - LAST_CHECKSUM; at++) {
        sample.bytes[at] ^= 0x10;
        game_write_bytes(g, "game/hero.png", sample.bytes, sample.size);
        sample.bytes[at] ^= 0x10;
        const char *expected = at < 8 ? "hero.png: error: this is not a PNG file" : "hero.png: error: the ";
        ck_assert_msg(strstr(game_check(g), expected), "at %zu", at);
    }
    game_free(g);
}
END_TEST

START_TEST(bytes_after_the_end_are_passed_over) {
    static file sample;
    game *g = game_with_sample(&sample);
    game_write_bytes(g, "game/hero.png", sample.bytes, sample.size + 100);
    game_start(g, "--seed 1");
    ck_assert_mem_eq(find_image(g, "hero.png")->pixels, ((const uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}), 8);
    game_free(g);
}
END_TEST

static void put_number(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

START_TEST(too_large_an_image_is_refused_from_its_header) {
    static const uint32_t sizes[][2] = {{8193, 1}, {1, 8193}, {100000, 100000}, {INT32_MAX, INT32_MAX}};
    enum { TYPE_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, CHECKSUM_AT = 29 };
    static file sample;
    game *g = game_with_sample(&sample);
    put_number(sample.bytes + WIDTH_AT, sizes[_i][0]);
    put_number(sample.bytes + HEIGHT_AT, sizes[_i][1]);
    put_number(sample.bytes + CHECKSUM_AT, (uint32_t)crc32(0, sample.bytes + TYPE_AT, CHECKSUM_AT - TYPE_AT));
    game_write_bytes(g, "game/vast.png", sample.bytes, sample.size);
    assert_contains(game_check(g), "each side must be from 1 to 8192");
    game_free(g);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_public_suite_decodes_to_its_hashes);
    tcase_add_loop_test(tests, what_is_written_reads_back, 0, seeds(4));
    tcase_add_test(tests, one_image_is_the_same_pixels_in_16_bits_in_a_palette_and_in_8_bits);
    tcase_add_test(tests, a_write_that_cannot_be_done_says_so);
    tcase_add_test(tests, a_file_cut_anywhere_is_an_error);
    tcase_add_test(tests, a_change_to_any_byte_is_an_error);
    tcase_add_test(tests, bytes_after_the_end_are_passed_over);
    tcase_add_loop_test(tests, too_large_an_image_is_refused_from_its_header, 0, 4);
}
