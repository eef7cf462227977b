// The render backend that needs only the processor.
//
// A pass's quads are sorted into bands of rows, small enough to stay in a core's cache, and each thread
// draws one band at a time. The bands are the same for any number of threads, and so is the picture.
#include "bins.h"

#include <strings.h>
#include <tenon/window.h>
#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

// Looking for what is hidden pays once quads that can hide others cover the viewport this many times over.
enum { CROWDED = 4 };

enum { SHORTEST_RUN = 512 }; // Of quads that is worth another thread to sort.

typedef struct path {
    const char *name;
    band_culler *cull;
    band_painter *paint;
} path;

// One for each thread.
typedef struct worker {
    sorter sorter;
    bin pieces; // Of the band in hand.
    TN_ARRAY(uint32_t) scratch;
    uint8_t apart[64]; // So that no two share a cache line.
} worker;

typedef struct surface {
    tn_color *pixels;
    uint32_t width, height;
    size_t room; // In pixels.
} surface;

typedef struct soft {
    const tn_host *host;
    tn_window window;
    path path;
    TN_ARRAY(texture) textures; // By handle.
    TN_ARRAY(worker) workers;
    surface frame, offscreen;
} soft;

static void drop_image(void *self, tn_image image) {
    soft *s = self;
    if (image.index < s->textures.capacity) texture_free(&s->textures.items[image.index]);
}

static bool set_image(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    soft *s = self;
    if (!tn_check_image_size(bitmap->width, bitmap->height, error)) return false;
    drop_image(s, image);
    TN_RESERVE(&s->textures, image.index + 1u);
    s->textures.items[image.index] = texture_create(bitmap);
    return true;
}

// One pass, as the threads see it.
typedef struct job {
    const soft *soft;
    const surface *surface;
    const tn_triangle *triangles;
    const tn_pass *pass;
    sorting sorting;
    uint32_t run_count;
    box filled; // With the background.
    tn_color background;
    bool crowded;
} job;

static void sort_run(void *context, uint32_t index, uint32_t thread) {
    (void)thread;
    const job *j = context;
    const uint64_t count = j->pass->quad_count;
    sort_into_bins(&j->soft->workers.items[index].sorter, j->sorting,
                   (uint32_t)(count * index / j->run_count), (uint32_t)(count * (index + 1) / j->run_count));
}

// Textures are shared, so the sorters leave this to the main thread.
static void prepare_textures(soft *s, job *j) {
    double hiding_area = 0;
    for (const worker *w = s->workers.items; w != s->workers.items + j->run_count; w++) {
        hiding_area += (double)w->sorter.hiding_area;
        for (uint32_t i = 0; i < w->sorter.unprepared.count; i++) {
            texture *t = &s->textures.items[w->sorter.unprepared.items[i]];
            if (!t->pairs) texture_prepare_filter(t);
        }
    }
    j->crowded = hiding_area > (double)CROWDED * j->pass->viewport.width * j->pass->viewport.height;
    for (uint32_t i = 0; j->crowded && i < s->textures.capacity; i++) {
        texture *t = &s->textures.items[i];
        if (t->partly_opaque && !t->depths) texture_prepare_cull(t);
    }
}

// Any thread may take any band, so all get room for the fullest, and a steady frame allocates nothing.
static void prepare_workers(soft *s, const job *j) {
    uint32_t fullest = 0;
    for (uint32_t index = 0; index < j->sorting.band_count; index++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < j->run_count; i++)
            count += s->workers.items[i].sorter.bins.items[index].count;
        if (count > fullest) fullest = count;
    }
    for (worker *w = s->workers.items; w != s->workers.items + s->workers.count; w++) {
        TN_RESERVE(&w->pieces, fullest);
        TN_RESERVE(&w->scratch, j->surface->width + MAX_LANES);
    }
}

static void gather_pieces(const job *j, uint32_t band_index, bin *all) {
    all->count = 0;
    for (uint32_t i = 0; i < j->run_count; i++) {
        const bin *part = &j->soft->workers.items[i].sorter.bins.items[band_index];
        piece *end = all->items + all->count;
        if (part->count) memcpy(end, part->items, part->count * sizeof *end);
        all->count += part->count;
    }
}

static void draw_band(void *context, uint32_t index, uint32_t thread) {
    const job *j = context;
    const soft *s = j->soft;
    worker *own = &s->workers.items[thread];
    gather_pieces(j, index, &own->pieces);
    const int32_t top = (int32_t)index * BAND_HEIGHT;
    const surface *on = j->surface;
    const box rows = {0, top, (int32_t)on->width, at_most(top + BAND_HEIGHT, (int32_t)on->height)};
    const band b = {
        .pixels = on->pixels + (size_t)rows.top * on->width,
        .end = on->pixels + (size_t)rows.bottom * on->width,
        .width = on->width,
        .top = top,
        .clip = overlap(j->sorting.viewport, rows),
        .filled = overlap(j->filled, rows),
        .background = j->background,
        .triangles = j->triangles,
        .textures = s->textures.items,
        .quads = j->pass->quads,
        .pieces = own->pieces.items,
        .piece_count = own->pieces.count,
    };
    if (j->crowded) s->path.cull(&b, own->scratch.items);
    s->path.paint(&b);
}

static void draw_pass(soft *s, const surface *on, const tn_frame *frame, const tn_pass *pass, bool is_first) {
    const tn_rect v = pass->viewport;
    const box whole = {0, 0, (int32_t)on->width, (int32_t)on->height};
    const box viewport = overlap((box){v.x, v.y, v.x + v.width, v.y + v.height}, whole);
    const uint32_t band_count = (on->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    const uint32_t runs = 1 + pass->quad_count / SHORTEST_RUN;
    job j = {
        .soft = s,
        .surface = on,
        .triangles = frame->triangles,
        .pass = pass,
        .sorting = {pass->quads, s->textures.items, s->textures.capacity, frame->triangle_count, band_count,
                    viewport},
        .run_count = runs < s->workers.count ? runs : s->workers.count,
        .background = pass->background,
    };
    if (is_first && frame->target.index) j.background = tn_premultiply(j.background);
    else j.background.a = 255;
    if (is_first) j.filled = whole;
    else if (pass->background.a) j.filled = viewport;
    tn_parallel(s->host, sort_run, &j, j.run_count);
    prepare_textures(s, &j);
    prepare_workers(s, &j);
    tn_parallel(s->host, draw_band, &j, band_count);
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
static void get_ready(soft *s) {
    s->path = best_path();
    const uint32_t threads = s->host->game->threads;
    s->workers.count = threads;
    TN_RESERVE(&s->workers, threads);
    tn_log(s->host, TN_INFO, "drawing in software: %s path, %u thread%s", s->path.name, threads,
           threads == 1 ? "" : "s");
}

static void resize(surface *on, uint32_t width, uint32_t height) {
    on->width = width;
    on->height = height;
    if (on->pixels && (size_t)width * height <= on->room) return;
    free(on->pixels);
    on->room = (size_t)width * height;
    on->pixels = allocate_pixels(on->room);
}

static tn_bitmap bitmap_of(const surface *on) { return (tn_bitmap){on->width, on->height, on->pixels}; }

static void draw(void *self, const tn_frame *frame) {
    soft *s = self;
    if (!s->path.name) get_ready(s);
    surface *on = frame->target.index ? &s->offscreen : &s->frame;
    resize(on, frame->width, frame->height);
    if (!frame->pass_count) draw_pass(s, on, frame, &(tn_pass){0}, true);
    for (uint64_t i = 0; i < frame->pass_count; i++) draw_pass(s, on, frame, &frame->passes[i], i == 0);
    if (!frame->target.index || !on->width || !on->height) return;
    const tn_bitmap drawn = bitmap_of(on);
    texture_redraw(TN_RESERVE(&s->textures, frame->target.index + 1u) + frame->target.index, &drawn);
}

static tn_bitmap read_frame(void *self) { return bitmap_of(&((const soft *)self)->frame); }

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
    for (uint32_t i = 0; i < s->workers.count; i++) {
        sorter_free(&s->workers.items[i].sorter);
        free(s->workers.items[i].pieces.items);
        free(s->workers.items[i].scratch.items);
    }
    free(s->textures.items);
    free(s->workers.items);
    free(s->frame.pixels);
    free(s->offscreen.pixels);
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
