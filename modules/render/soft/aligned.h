// Draws a sprite whose pixels fall exactly on the frame's, straight from its image.
#pragma once

#include "blend.h"
#include "spans.h"

enum {
    BLOCK_WIDTH = 32,
    CLEAR_VECTOR = RUN_CLEAR << (LANES > 8 ? RUN_OF_SIXTEEN : 0),
    OPAQUE_VECTOR = RUN_OPAQUE << (LANES > 8 ? RUN_OF_SIXTEEN : 0),
};

// The columns of an aligned sprite that are still to be drawn.
typedef struct blit {
    lanes red_blue, green_alpha; // The tint.
    const tn_color *texels;
    const uint8_t *runs;
    uint8_t unblended; // The runs that need no blending.
    ptrdiff_t source;  // The texel for the band's top row, which may lie above the image.
    ptrdiff_t source_width;
    int32_t left, right;
    uint32_t rows;
} blit;

static inline lanes tinted_if(bool tinted, const blit *from, lanes texels) {
    return tinted ? scale(texels, from->red_blue, from->green_alpha) : texels;
}

// The frame is read first, since a load just after a store to the same cache line can stall.
static inline __attribute__((always_inline)) void blit_block(const blit *from, tn_color *target,
                                                             ptrdiff_t source, bool tinted) {
    lanes backs[BLOCK_WIDTH / LANES];
#pragma GCC unroll 8
    for (int32_t i = 0; i < BLOCK_WIDTH; i += LANES) backs[i / LANES] = load(target + i);
#pragma GCC unroll 8
    for (int32_t i = 0; i < BLOCK_WIDTH; i += LANES) {
        const uint8_t run = from->runs[source + i];
        const lanes pixels = tinted_if(tinted, from, load(from->texels + source + i));
        if (__builtin_expect(!(run & from->unblended), 1)) store(target + i, over(pixels, backs[i / LANES]));
        else if (run & OPAQUE_VECTOR) store(target + i, pixels);
    }
}

// A large image is in no near cache, and the processor does not foresee the jump from row to row.
static inline void prefetch_block(const blit *from, ptrdiff_t source) {
    __builtin_prefetch(from->texels + source);
    __builtin_prefetch(from->texels + source + BLOCK_WIDTH / 2);
    __builtin_prefetch(from->runs + source);
}

// Draws the next columns: so many blocks, or with none, one vector or less. Where the last two arguments are
// constants, the call gets a loop of its own.
static inline __attribute__((always_inline)) void blit_strip(const band *b, blit *from, int32_t blocks,
                                                             bool tinted) {
    for (uint32_t rows = from->rows; rows;) {
        ptrdiff_t source = from->source + first_row(rows) * from->source_width;
        ptrdiff_t target = first_row(rows) * b->width + from->left;
        for (int32_t height = take_adjacent_rows(&rows); height > 0; height--) {
            for (int32_t x = 0; x < blocks * BLOCK_WIDTH; x += BLOCK_WIDTH) {
                if (blocks > 1 && height > 1) prefetch_block(from, source + x + from->source_width);
                blit_block(from, b->pixels + target + x, source + x, tinted);
            }
            if (!blocks) {
                const lanes pixels = tinted_if(tinted, from, load(from->texels + source));
                blend_first(TN_BLEND_NORMAL, b->end, b->pixels + target, pixels, from->right - from->left);
            }
            source += from->source_width;
            target += b->width;
        }
    }
    from->source += blocks ? blocks * BLOCK_WIDTH : LANES;
    from->left += blocks ? blocks * BLOCK_WIDTH : LANES;
}

static inline __attribute__((always_inline)) void paint_aligned(const band *b, const tn_quad *q,
                                                                uint32_t rows, bool tinted) {
    const int32_t x = (int32_t)(q->x - q->right_x);
    const int32_t y = (int32_t)(q->y - q->down_y);
    const box area = overlap((box){x, y, x + q->part.width, y + q->part.height}, b->clip);
    if (is_empty(area)) return;

    const texture *t = &b->textures[q->image.index];
    const factors tint = tint_factors(q->tint, WHOLE);
    blit from = {
        .red_blue = each_int(tint.b << 16 | tint.r),
        .green_alpha = each_int(tint.a << 16 | tint.g),
        .texels = t->pixels,
        .runs = t->runs,
        .unblended = !tinted || q->tint.a == 255 ? CLEAR_VECTOR | OPAQUE_VECTOR : CLEAR_VECTOR,
        .source = (q->part.y + b->top - y) * t->width + (q->part.x + area.left - x),
        .source_width = t->width,
        .left = area.left,
        .right = area.right,
        .rows = rows & rows_of(area),
    };
    const int32_t blocks = (from.right - from.left) / BLOCK_WIDTH;
    if (blocks == 1) blit_strip(b, &from, 1, tinted);
    else if (blocks > 1) blit_strip(b, &from, blocks, tinted);
    while (from.left < from.right) blit_strip(b, &from, 0, tinted);
}
