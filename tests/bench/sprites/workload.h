// What every side of the `sprites` benchmark draws, and the peers that draw it.
#pragma once

#include <tenon/image.h>
#include <tenon/module.h>
#include <tenon/transform.h>

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720, DISC_SIDE = 32 };

#define BACKGROUND ((tn_color){0x20, 0x28, 0x30, 255})

typedef struct disc {
    tn_transform at;
    tn_color tint;
} disc;

typedef struct workload {
    tn_color image[DISC_SIDE * DISC_SIDE]; // With straight alpha.
    disc *discs;                           // From back to front.
    uint32_t count;
} workload;

// Unturned and at its own size, a sprite lands on the nearest whole pixel, for the peers as in Tenon.
static inline bool is_snapped(const disc *d) { return d->at.rotation == 0 && d->at.scale.x == 1; }

static inline tn_vec2 disc_center(const disc *d) {
    const tn_vec2 p = d->at.position;
    return is_snapped(d) ? (tn_vec2){floor(p.x + 0.5), floor(p.y + 0.5)} : p;
}

// From its centre to the middle of its right edge.
static inline tn_vec2 disc_axis(const disc *d) {
    return tn_vec2_rotate((tn_vec2){d->at.scale.x * DISC_SIDE / 2, 0}, d->at.rotation);
}

// A peer works out where its sprites go when it is opened, so only clearing and drawing are timed. It
// uses as many threads as `host` does.
typedef struct peer {
    const char *name;
    void *(*open)(const workload *w, const tn_host *host);
    void (*draw)(void *self);
    void (*read)(void *self, tn_color *frame);
    void (*close)(void *self);
} peer;

extern const peer pixman_peer, llvmpipe_peer;
