#include "orientation.h"

#include <string.h>

typedef struct bytes {
    const uint8_t *start;
    size_t size;
    bool big_endian;
} bytes;

// Zero past the end.
static uint32_t number_at(bytes b, size_t at, uint32_t length) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < length && at + length <= b.size; i++) {
        number = number << 8 | b.start[at + (b.big_endian ? i : length - 1 - i)];
    }
    return number;
}

static uint32_t orientation_in(bytes tiff) {
    enum { ENTRY_SIZE = 12, ORIENTATION_TAG = 0x112 };
    tiff.big_endian = number_at(tiff, 0, 1) == 'M';
    const size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        const size_t entry = directory + 2 + i * ENTRY_SIZE;
        const uint32_t value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG && value >= 1 && value <= 8) return value;
    }
    return UPRIGHT;
}

uint32_t find_orientation(const uint8_t *file, size_t size) {
    enum { APP1 = 0xffe1, START_OF_SCAN = 0xffda };
    static const char exif[] = "Exif\0";
    const bytes all = {file, size, true};
    for (size_t at = 2; number_at(all, at, 1) == 0xff && number_at(all, at, 2) != START_OF_SCAN;) {
        const size_t content = at + 4;
        const size_t end = at + 2 + number_at(all, at + 2, 2);
        const bool fits = content + sizeof exif <= end && end <= size;
        if (number_at(all, at, 2) == APP1 && fits && memcmp(file + content, exif, sizeof exif) == 0) {
            return orientation_in((bytes){file + content + sizeof exif, .size = end - content - sizeof exif});
        }
        at = end;
    }
    return UPRIGHT;
}

tn_bitmap turn_upright(const tn_bitmap *stored, uint32_t orientation, tn_color *pixels) {
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_below = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const tn_bitmap turned = {transposed ? stored->height : stored->width,
                              transposed ? stored->width : stored->height, pixels};
    for (uint32_t y = 0; y < stored->height; y++) {
        for (uint32_t x = 0; x < stored->width; x++) {
            const uint32_t column = from_right ? stored->width - 1 - x : x;
            const uint32_t row = from_below ? stored->height - 1 - y : y;
            pixels[transposed ? x * turned.width + y : y * turned.width + x] =
                stored->pixels[row * stored->width + column];
        }
    }
    return turned;
}
