// For tests that put things in a scene and look at the pixels. The background is black.
#pragma once

#include "support/game.h"
#include "support/suite.h"

#include <tenon/render.h>

enum { BLACK = 0x000000, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

// A running game with a window of this size, and three images: white.png is 4 by 4, pair.png is a red
// square of 2 by 2 beside a green one, and four.png has a blue and a white square below those.
game *picture_game(uint32_t width, uint32_t height);

// Starts the game again as if it had a window: only then does the engine keep the tick before the last.
void pretend_window(game *g);

// Writes game/NAME, in which each of `colors` is a square of 2 by 2 pixels.
void write_squares(game *g, const char *name, uint32_t across, uint32_t down, const uint32_t *colors);

// Makes these members the scene's entities, and expects no problem.
TN_PRINTF(2) void stage(game *g, const char *format, ...);

tn_render render_of(game *g);

// Draws a frame. It lasts until the next.
tn_bitmap look(game *g);

uint32_t pixel_at(tn_bitmap frame, uint32_t x, uint32_t y);

// The box around the pixels of a colour, and around those that are not black. All zero if there are none.
typedef struct area {
    int32_t x, y, width, height;
} area;

area area_of(tn_bitmap frame, uint32_t color);
area ink_of(tn_bitmap frame);

uint64_t checksum(tn_bitmap frame);

#define assert_area(found, ...)                                                                           \
    do {                                                                                                  \
        const area is_ = (found);                                                                         \
        ck_assert_msg(memcmp(&is_, &(area){__VA_ARGS__}, sizeof is_) == 0, "it is %d, %d, %d, %d", is_.x, \
                      is_.y, is_.width, is_.height);                                                      \
    } while (0)
