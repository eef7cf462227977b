// The render backend that needs only the processor.
//
// A pass's quads are sorted into bands of rows, small enough to stay in a core's cache, and each thread
// draws one band at a time. The bands are the same for any number of threads, and so is the picture.
#include "band.h"

#include <strings.h>
#include <tenon/window.h>
#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

// Looking for what is hidden pays once quads that can hide others cover the viewport this many times over.
enum { CROWDED = 4 };

typedef struct path {
    const char *name;
    band_culler *cull;
    band_painter *paint;
} path;

typedef TN_ARRAY(piece) bin;

typedef struct soft {
    const tn_host *host;
    tn_window window;
    path path;
    TN_ARRAY(texture) textures; // By handle.
    TN_ARRAY(bin) bins;         // One for each band.
    TN_ARRAY(uint32_t) scratch; // A row for each thread.
    TN_ARRAY(tn_color) pixels;
    uint32_t width, height;
} soft;

static void drop_image(void *self, tn_image image) {
    soft *s = self;
    if (image.index < s->textures.capacity) texture_free(&s->textures.items[image.index]);
}

static bool set_image(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    soft *s = self;
    if (!tn_check_image_size(bitmap->width, bitmap->height, error)) return false;
    drop_image(s, image);
    TN_RESERVE(&s->textures, image.index + 1);
    s->textures.items[image.index] = texture_create(bitmap);
    return true;
}

static bool within_reach(float a, float b) {
    return fabsf(a) <= TN_MAX_QUAD_REACH && fabsf(b) <= TN_MAX_QUAD_REACH;
}

static bool can_draw(const soft *s, const tn_quad *q) {
    if (!within_reach(q->x, q->y) || !within_reach(q->right_x, q->right_y) ||
        !within_reach(q->down_x, q->down_y) || fabs(quarter_area(q)) < 1e-9) {
        return false;
    }
    if (!q->image.index) return true;
    if (q->image.index >= s->textures.capacity) return false;
    const texture *t = &s->textures.items[q->image.index];
    return q->part.width && q->part.height && q->part.x + q->part.width <= t->width &&
           q->part.y + q->part.height <= t->height;
}

// Holds every pixel that a quad can touch.
static box bounds_of(const tn_quad *q) {
    const float margin = q->image.index ? 0 : 1;
    const float x = fabsf(q->right_x) + fabsf(q->down_x) + margin;
    const float y = fabsf(q->right_y) + fabsf(q->down_y) + margin;
    return (box){(int32_t)(q->x - x), (int32_t)(q->y - y), (int32_t)(q->x + x + 0.5f),
                 (int32_t)(q->y + y + 0.5f)};
}

// One pass, as the threads see it.
typedef struct job {
    const soft *soft;
    const tn_pass *pass;
    box viewport;
    box filled; // With the background.
    bool crowded;
} job;

// Returns the area of the bounds of those that can hide others.
static double sort_into_bins(soft *s, const tn_pass *pass, box viewport) {
    for (uint32_t i = 0; i < s->bins.count; i++) s->bins.items[i].count = 0;
    int64_t area = 0;
    for (uint32_t i = 0; i < pass->quad_count; i++) {
        const tn_quad *q = &pass->quads[i];
        if (!can_draw(s, q)) continue;
        const box bounds = overlap(bounds_of(q), viewport);
        if (is_empty(bounds)) continue;
        if (q->image.index && !s->textures.items[q->image.index].pairs && !is_aligned(q)) {
            texture_prepare_filter(&s->textures.items[q->image.index]);
        }
        if (can_hide(s->textures.items, q))
            area += (int64_t)(bounds.right - bounds.left) * (bounds.bottom - bounds.top);
        bin *b = &s->bins.items[bounds.top / BAND_HEIGHT];
        uint32_t rows = UINT32_MAX << bounds.top % BAND_HEIGHT;
        for (const bin *last = &s->bins.items[(bounds.bottom - 1) / BAND_HEIGHT]; b != last; b++) {
            TN_APPEND(b, (piece){i, rows, bounds.left, bounds.right});
            rows = UINT32_MAX;
        }
        rows &= UINT32_MAX >> (BAND_HEIGHT - 1 - (bounds.bottom - 1) % BAND_HEIGHT);
        TN_APPEND(b, (piece){i, rows, bounds.left, bounds.right});
    }
    return (double)area;
}

static void prepare_to_cull(soft *s) {
    for (texture *t = s->textures.items; t != s->textures.items + s->textures.capacity; t++) {
        if (t->partly_opaque && !t->depths) texture_prepare_cull(t);
    }
}

// Far enough apart that no two threads share a cache line.
static uint32_t scratch_size(const soft *s) { return s->width + MAX_LANES + 16; }

static void draw_band(void *context, uint32_t index, uint32_t thread) {
    const job *j = context;
    const soft *s = j->soft;
    const int32_t top = (int32_t)index * BAND_HEIGHT;
    const box rows = {0, top, (int32_t)s->width, at_most(top + BAND_HEIGHT, (int32_t)s->height)};
    const tn_color background = j->pass->background;
    const band b = {
        .pixels = s->pixels.items + (size_t)rows.top * s->width,
        .end = s->pixels.items + (size_t)rows.bottom * s->width,
        .width = s->width,
        .top = top,
        .clip = overlap(j->viewport, rows),
        .filled = overlap(j->filled, rows),
        .background = {background.r, background.g, background.b, 255},
        .textures = s->textures.items,
        .quads = j->pass->quads,
        .pieces = s->bins.items[index].items,
        .piece_count = s->bins.items[index].count,
    };
    if (j->crowded) s->path.cull(&b, s->scratch.items + thread * scratch_size(s));
    s->path.paint(&b);
}

static path best_path(void) {
#ifdef __x86_64__
    const char *limit = tn_text(getenv("TENON_SIMD"));
    const bool avx2 = CPU_FEATURE_ACTIVE(AVX2) && strcasecmp(limit, "portable") != 0;
    // VBMI2 is not used. It marks the processors that do not lower their clocks for wide vectors.
    const bool avx512 = CPU_FEATURE_ACTIVE(AVX512BW) && CPU_FEATURE_ACTIVE(AVX512DQ) &&
                        CPU_FEATURE_ACTIVE(AVX512_VBMI2) && strcasecmp(limit, "avx2") != 0;
    if (avx2 && avx512) return (path){"AVX-512", cull_avx512, paint_avx512};
    if (avx2) return (path){"AVX2", cull_avx2, paint_avx2};
#endif
    return (path){"portable", cull_portable, paint_portable};
}

// At the first frame, since `tenon check` and most headless runs load this module and draw nothing.
static void choose_path(soft *s) {
    s->path = best_path();
    const uint32_t threads = s->host->game->threads;
    tn_log(s->host, TN_INFO, "drawing in software: %s path, %u thread%s", s->path.name, threads,
           threads == 1 ? "" : "s");
}

static void draw(void *self, const tn_frame *frame) {
    soft *s = self;
    if (!s->path.name) choose_path(s);
    s->width = frame->width;
    s->height = frame->height;
    s->bins.count = (s->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    TN_RESERVE(&s->bins, s->bins.count);
    TN_RESERVE(&s->pixels, s->width * s->height);
    TN_RESERVE(&s->scratch, s->host->game->threads * scratch_size(s));

    const box whole = {0, 0, (int32_t)s->width, (int32_t)s->height};
    static const tn_pass blank;
    for (uint64_t i = 0; i == 0 || i < frame->pass_count; i++) {
        const tn_pass *pass = frame->pass_count ? &frame->passes[i] : &blank;
        const tn_rect v = pass->viewport;
        job j = {s, pass, .viewport = overlap((box){v.x, v.y, v.x + v.width, v.y + v.height}, whole)};
        if (i == 0) j.filled = whole;
        else if (pass->background.a) j.filled = j.viewport;
        j.crowded = sort_into_bins(s, pass, j.viewport) > (double)CROWDED * v.width * v.height;
        if (j.crowded) prepare_to_cull(s);
        tn_parallel(s->host, draw_band, &j, s->bins.count);
    }
}

static tn_bitmap read_frame(void *self) {
    const soft *s = self;
    return (tn_bitmap){s->width, s->height, s->pixels.items};
}

static void show(void *self) {
    const soft *s = self;
    const tn_bitmap frame = read_frame(self);
    if (frame.width && frame.height) tn_window_show_pixels(s->window, &frame);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((soft *)self)->host = host;
    return true;
}

static void stop(void *self) {
    soft *s = self;
    for (uint32_t i = 0; i < s->textures.capacity; i++) texture_free(&s->textures.items[i]);
    for (uint32_t i = 0; i < s->bins.capacity; i++) free(s->bins.items[i].items);
    free(s->textures.items);
    free(s->bins.items);
    free(s->scratch.items);
    free(s->pixels.items);
    *s = (soft){.host = s->host, .window = s->window};
}

static const tn_render_backend_api api = {
    .size = sizeof api,
    .set_image = set_image,
    .drop_image = drop_image,
    .draw = draw,
    .show = show,
    .read = read_frame,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "render-soft",
    .doc = "Draws on the processor, with SIMD and threads.",
    .service = "render",
    .backend = "soft",
    .flags = TN_MODULE_HEADLESS | TN_MODULE_FALLBACK,
    .self_size = sizeof(soft),
    .offers = (const tn_offer[]){{TN_RENDER_BACKEND_ID, &api}, {0}},
    .needs = (const tn_need[]){TN_NEED_WINDOW(soft, window), {0}},
    .create = create,
    .stop = stop,
};
