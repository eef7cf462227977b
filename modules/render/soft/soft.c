// The render backend that needs only the processor.
//
// Quads are sorted into bands of rows, and each thread draws one band at a time in a buffer that stays in
// its cache. The bands are the same for any number of threads, and so is the picture.
#include "raster.h"

#include <math.h>
#include <tenon/window.h>
#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

// The quads that reach into one band, in order, with a NULL after each pass.
typedef TN_ARRAY(const tn_quad *) bin;

typedef struct soft {
    const tn_host *host;
    tn_window window;
    rasterizer *raster;
    TN_ARRAY(texture) textures;
    TN_ARRAY(bin) bins;
    TN_ARRAY(tn_color) buffers; // A band for each thread.
    TN_ARRAY(tn_color) pixels;
    tn_frame frame; // Its passes are valid only while it is drawn.
} soft;

static void drop_image(void *self, tn_image image) {
    soft *s = self;
    if (image.index >= s->textures.capacity) return;
    free(s->textures.items[image.index].pixels);
    s->textures.items[image.index] = (texture){0};
}

static bool set_image(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    soft *s = self;
    if (!tn_check_image_size(bitmap->width, bitmap->height, error)) return false;
    const size_t count = (size_t)bitmap->width * bitmap->height;
    tn_color *pixels = tn_alloc((count + bitmap->width + LANES) * sizeof *pixels);
    for (size_t i = 0; i < count; i++) pixels[i] = tn_premultiply(bitmap->pixels[i]);

    drop_image(s, image);
    TN_RESERVE(&s->textures, image.index + 1);
    s->textures.items[image.index] = (texture){pixels, (int32_t)bitmap->width, (int32_t)bitmap->height};
    return true;
}

static bool within_reach(float a, float b) {
    return fabsf(a) <= TN_MAX_QUAD_REACH && fabsf(b) <= TN_MAX_QUAD_REACH;
}

static bool can_draw(const soft *s, const tn_quad *q) {
    if (!within_reach(q->x, q->y) || !within_reach(q->right_x, q->right_y) ||
        !within_reach(q->down_x, q->down_y)) {
        return false;
    }
    if (fabsf(q->right_x * q->down_y - q->right_y * q->down_x) < 1e-9f) return false;
    if (!q->image.index) return true;
    if (q->image.index >= s->textures.capacity) return false;
    const texture *t = &s->textures.items[q->image.index];
    return q->part.width && q->part.height && q->part.x + q->part.width <= t->width &&
           q->part.y + q->part.height <= t->height;
}

static void sort_into_bins(soft *s, const tn_pass *pass) {
    const int32_t first_row = pass->viewport.y;
    const int32_t last_row = first_row + pass->viewport.height - 1;
    for (const tn_quad *q = pass->quads; q != pass->quads + pass->quad_count; q++) {
        if (!can_draw(s, q)) continue;
        const float reach = fabsf(q->right_y) + fabsf(q->down_y) + (q->image.index ? 0.0f : 1.0f);
        int32_t top = (int32_t)(q->y - reach);
        int32_t bottom = (int32_t)(q->y + reach - 0.5f);
        if (top < first_row) top = first_row;
        if (bottom > last_row) bottom = last_row;
        if (top > bottom) continue;
        for (int32_t i = top / BAND_HEIGHT; i <= bottom / BAND_HEIGHT; i++) TN_APPEND(&s->bins.items[i], q);
    }
    for (uint32_t i = 0; i < s->bins.count; i++) TN_APPEND(&s->bins.items[i], NULL);
}

// An odd number of cache lines, so that the rows of a sprite fall into different sets.
static uint32_t buffer_stride(uint32_t width) { return ((width + LANES + 15) / 16 | 1) * 16; }

static void fill(const band *b, tn_color color) {
    if (b->clip.top >= b->clip.bottom) return;
    color.a = 255;
    tn_color *first = band_row(b, b->clip.top) + b->clip.left;
    const size_t width = (size_t)(b->clip.right - b->clip.left);
    for (size_t x = 0; x < width; x++) first[x] = color;
    for (int32_t y = b->clip.top + 1; y < b->clip.bottom; y++) {
        memcpy(band_row(b, y) + b->clip.left, first, width * sizeof *first);
    }
}

static box cut_to_rows(tn_rect area, box rows) {
    const int32_t bottom = area.y + area.height;
    return (box){area.x, area.y > rows.top ? area.y : rows.top, area.x + area.width,
                 bottom < rows.bottom ? bottom : rows.bottom};
}

static void draw_band(void *context, uint32_t index, uint32_t thread) {
    const soft *s = context;
    const tn_frame *frame = &s->frame;
    const int32_t top = (int32_t)index * BAND_HEIGHT;
    const tn_rect everything = {0, 0, (int32_t)frame->width, (int32_t)frame->height};
    const box whole = cut_to_rows(everything, (box){.top = top, .bottom = top + BAND_HEIGHT});
    const ptrdiff_t stride = buffer_stride(frame->width);
    band b = {s->buffers.items + thread * stride * BAND_HEIGHT, stride, top, whole, s->textures.items};

    fill(&b, frame->pass_count ? frame->passes[0].background : (tn_color){0});
    const tn_quad *const *quads = s->bins.items[index].items;
    for (uint64_t i = 0; i < frame->pass_count; i++) {
        b.clip = cut_to_rows(frame->passes[i].viewport, whole);
        if (i > 0 && frame->passes[i].background.a) fill(&b, frame->passes[i].background);
        quads = s->raster(&b, quads);
    }
    for (int32_t y = top; y < whole.bottom; y++) {
        memcpy(s->pixels.items + (size_t)y * frame->width, band_row(&b, y), frame->width * sizeof(tn_color));
    }
}

static void draw(void *self, const tn_frame *frame) {
    soft *s = self;
    s->frame = *frame;
    TN_RESERVE(&s->pixels, frame->width * frame->height);
    TN_RESERVE(&s->buffers, s->host->game->threads * buffer_stride(frame->width) * BAND_HEIGHT);
    s->bins.count = (frame->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    TN_RESERVE(&s->bins, s->bins.count);

    for (uint32_t i = 0; i < s->bins.count; i++) s->bins.items[i].count = 0;
    for (uint64_t i = 0; i < frame->pass_count; i++) sort_into_bins(s, &frame->passes[i]);
    tn_parallel(s->host, draw_band, s, s->bins.count);
}

static tn_bitmap read_frame(void *self) {
    const soft *s = self;
    return (tn_bitmap){s->frame.width, s->frame.height, s->pixels.items};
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

static bool start(void *self, tn_error *error) {
    (void)error;
    soft *s = self;
    s->raster = raster_portable;
#ifdef __x86_64__
    const char *wanted = getenv("TENON_SIMD");
    if (CPU_FEATURE_ACTIVE(AVX2) && !(wanted && strcasecmp(wanted, "portable") == 0)) s->raster = raster_avx2;
#endif
    const uint32_t threads = s->host->game->threads;
    tn_log(s->host, TN_INFO, "drawing in software: %s path, %u thread%s",
           s->raster == raster_portable ? "portable" : "AVX2", threads, threads == 1 ? "" : "s");
    return true;
}

static void stop(void *self) {
    soft *s = self;
    for (uint32_t i = 0; i < s->textures.capacity; i++) free(s->textures.items[i].pixels);
    for (uint32_t i = 0; i < s->bins.capacity; i++) free(s->bins.items[i].items);
    free(s->textures.items);
    free(s->bins.items);
    free(s->buffers.items);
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
    .start = start,
    .stop = stop,
};
