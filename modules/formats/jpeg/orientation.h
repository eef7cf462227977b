// A camera stores a photograph as its sensor lay, and says in an Exif tag which way is up.
#pragma once

#include <tenon/image.h>

enum { UPRIGHT = 1 };

// The tag's value, from 1 to 8. UPRIGHT if the file has none that can be read.
uint32_t find_orientation(const uint8_t *file, size_t size);

// `pixels` has room for as many as are stored.
tn_bitmap turn_upright(const tn_bitmap *stored, uint32_t orientation, tn_color *pixels);
