// Cuts a polygon into triangles.
#pragma once

#include <tenon/render.h>

// Takes from 3 to TN_MAX_PATH_POINTS points that run clockwise, and writes the indices of `count` - 2
// triangles. If the edges cross, those cover more or less than the polygon.
void cut_ears(const tn_vec2 *points, uint32_t count, uint16_t (*triangles)[3]);
