// JPEG files as a package's images.
#include <support/game.h>
#include <support/suite.h>
#include <tenon/image.h>
#include <turbojpeg.h>

enum { WIDTH = 48, HEIGHT = 32 };

typedef struct file {
    uint8_t bytes[8192];
    size_t size;
} file;

static const tn_color corners[] = {
    {250, 0, 0, 255}, {0, 250, 0, 255}, {0, 0, 250, 255}, {200, 200, 200, 255}};

// A quarter of each colour, which as inks come to the same.
static file encode(int format, int subsampling, int flags) {
    tn_color pixels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < TN_COUNT(pixels); i++)
        pixels[i] = corners[i % WIDTH * 2 / WIDTH + i / (WIDTH * HEIGHT / 2) * 2];
    uint8_t *bytes = NULL;
    unsigned long size = 0;
    tjhandle writer = tjInitCompress();
    ck_assert(!tjCompress2(writer, (const uint8_t *)pixels, WIDTH, 0, HEIGHT, format, &bytes, &size,
                           subsampling, 95, flags));
    file encoded = {.size = size};
    memcpy(encoded.bytes, bytes, size);
    tjFree(bytes);
    tjDestroy(writer);
    return encoded;
}

static const tn_bitmap *load(game *g, const file *f) {
    game_write_bytes(g, "game/Photo.JPEG", f->bytes, f->size);
    game_start(g, "--seed 1");
    return tn_find_asset(game_host(g), tn_intern(game_host(g), "demo:photo.jpeg"))->data;
}

static void assert_near(tn_color is, tn_color wanted) {
    ck_assert_msg(abs(is.r - wanted.r) < 5 && abs(is.g - wanted.g) < 5 && abs(is.b - wanted.b) < 5 &&
                      is.a == 255,
                  "it is %d, %d, %d, %d", is.r, is.g, is.b, is.a);
}

START_TEST(every_usual_kind_is_read) {
    static const int kinds[][3] = {{TJPF_RGBA, TJSAMP_444, 0},
                                   {TJPF_RGBA, TJSAMP_420, 0},
                                   {TJPF_RGBA, TJSAMP_422, TJFLAG_PROGRESSIVE},
                                   {TJPF_CMYK, TJSAMP_444, 0},
                                   {TJPF_RGBA, TJSAMP_GRAY, 0}};
    game *g = game_create();
    file f = encode(kinds[_i][0], kinds[_i][1], kinds[_i][2]);
    f.size += 9; // Bytes after its end are passed over.
    const tn_bitmap *image = load(g, &f);
    ck_assert(image->width == WIDTH && image->height == HEIGHT);
    assert_near(image->pixels[0], kinds[_i][1] == TJSAMP_GRAY ? (tn_color){75, 75, 75, 255} : corners[0]);
    assert_near(image->pixels[WIDTH * HEIGHT - 1], corners[3]);
    game_free(g);
}

START_TEST(a_photograph_is_turned_upright) {
    // For each value of the tag, the stored corners that end up at the top left and the top right.
    static const uint32_t tops[][2] = {{0, 1}, {0, 1}, {1, 0}, {3, 2}, {2, 3},
                                       {0, 2}, {2, 0}, {3, 1}, {1, 3}};
    char exif[][37] = {"\xff\xe1\0\x22"
                       "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0",
                       "\xff\xe1\0\x22"
                       "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0\0"};
    const size_t size = sizeof exif[0] - 1;
    *(char *)memchr(exif[_i % 2], '?', size) = (char)_i;
    file f = encode(TJPF_RGBA, TJSAMP_444, 0);
    memmove(f.bytes + 2 + size, f.bytes + 2, f.size - 2);
    memcpy(f.bytes + 2, exif[_i % 2], size);
    f.size += size;
    game *g = game_create();
    const tn_bitmap *image = load(g, &f);
    ck_assert_uint_eq(image->width, _i < 5 ? WIDTH : HEIGHT);
    assert_near(image->pixels[0], corners[tops[_i][0]]);
    assert_near(image->pixels[image->width - 1], corners[tops[_i][1]]);
    game_free(g);
}

static const char *check(game *g, const file *f, size_t size) {
    game_write_bytes(g, "game/photo.jpg", f->bytes, size);
    return game_check(g);
}

START_TEST(a_file_that_is_cut_or_too_large_or_no_jpeg_says_so) {
    game *g = game_create();
    file f = encode(TJPF_RGBA, TJSAMP_420, 0);
    for (size_t size = 2; size < f.size - 2; size += 23) {
        assert_contains(check(g, &f, size), "photo.jpg: error: the JPEG file is cut short");
    }
    uint8_t *height = (uint8_t *)memmem(f.bytes, f.size, "\xff\xc0", 2) + 5;
    memset(height, 0xf0, 4);
    assert_contains(check(g, &f, f.size), "61680x61680 pixels; each side must be from 1 to 8192");
    f.bytes[0] = 0x89;
    assert_contains(check(g, &f, f.size), "this is not a JPEG file");
    game_free(g);
}

START_TEST(damage_is_an_error_or_a_picture) {
    dice d = {(uint64_t)_i};
    game *g = game_create();
    for (int round = 0; round < 30; round++) {
        file f = encode(TJPF_RGBA, TJSAMP_420, round % 2 ? TJFLAG_PROGRESSIVE : 0);
        const uint32_t at = roll(&d, (uint32_t)f.size);
        f.bytes[at] = (uint8_t)roll(&d, 256);
        const char *problems = check(g, &f, f.size);
        if (*problems) assert_contains(problems, "photo.jpg: error: th");
    }
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_usual_kind_is_read, 0, 5);
    tcase_add_loop_test(tests, a_photograph_is_turned_upright, 0, 9);
    tcase_add_test(tests, a_file_that_is_cut_or_too_large_or_no_jpeg_says_so);
    tcase_add_loop_test(tests, damage_is_an_error_or_a_picture, 0, seeds(1));
}
