// The render backend for OpenGL 3.3. It draws into a framebuffer of its own, one draw call for each pass,
// and copies that to the window to show it, or to the atlas to make it an image.
#include "atlas.h"
#include "context.h"
#include "program.h"

typedef struct surface {
    GLuint framebuffer, renderbuffer;
    GLsizei width, height;
} surface;

typedef struct gl {
    const tn_host *host;
    context context;
    program program;
    atlas atlas;
    surface frame, offscreen;  // The second only grows, since images of several sizes take turns in it.
    TN_ARRAY(tn_color) pixels; // For `read`.
} gl;

static bool set_image(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    gl *g = self;
    context_bind(&g->context);
    return atlas_set(&g->atlas, image, bitmap, error);
}

static void drop_image(void *self, tn_image image) { atlas_drop(&((gl *)self)->atlas, image); }

static void bind_surface(surface *s, GLsizei width, GLsizei height) {
    if (!s->framebuffer) {
        glGenFramebuffers(1, &s->framebuffer);
        glGenRenderbuffers(1, &s->renderbuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    if (width == s->width && height == s->height) return;
    glBindRenderbuffer(GL_RENDERBUFFER, s->renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, s->renderbuffer);
    s->width = width;
    s->height = height;
}

static void free_surface(const surface *s) {
    glDeleteFramebuffers(1, &s->framebuffer);
    glDeleteRenderbuffers(1, &s->renderbuffer);
}

static void fill(tn_color color, bool opaque) {
    if (opaque) color.a = 255;
    color = tn_premultiply(color);
    glClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

// The shader says how much to keep of what is behind, so blend modes share a draw call too.
static void draw_passes(gl *g, const tn_frame *frame) {
    const bool opaque = !frame->target.index;
    glViewport(0, 0, (GLsizei)frame->width, (GLsizei)frame->height);
    fill(frame->pass_count ? frame->passes[0].background : (tn_color){0}, opaque);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, opaque ? GL_ZERO : GL_ONE, opaque ? GL_ONE : GL_SRC1_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    for (uint64_t i = 0; i < frame->pass_count; i++) {
        const tn_pass *pass = &frame->passes[i];
        glScissor(pass->viewport.x, pass->viewport.y, pass->viewport.width, pass->viewport.height);
        if (i > 0 && pass->background.a) fill(pass->background, true);
        program_draw(&g->program, pass->quads, pass->quad_count);
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}

static GLsizei at_least(GLsizei a, GLsizei b) { return a > b ? a : b; }

static void draw(void *self, const tn_frame *frame) {
    gl *g = self;
    const GLsizei width = (GLsizei)frame->width;
    const GLsizei height = (GLsizei)frame->height;
    context_bind(&g->context);
    program_use(&g->program, frame, g->atlas.places.count);
    atlas_bind(&g->atlas, PAGES_UNIT, PLACES_UNIT);
    if (!frame->target.index) bind_surface(&g->frame, width, height);
    else
        bind_surface(&g->offscreen, at_least(width, g->offscreen.width),
                     at_least(height, g->offscreen.height));
    if (!width || !height) return;
    draw_passes(g, frame);

    tn_error error;
    if (frame->target.index && !atlas_copy(&g->atlas, frame, g->offscreen.framebuffer, &error)) {
        tn_report(g->host, TN_ERROR, &error);
    }
}

static tn_bitmap read_frame(void *self) {
    gl *g = self;
    if (!g->frame.width || !g->frame.height) return (tn_bitmap){0};
    context_bind(&g->context);
    TN_RESERVE(&g->pixels, (uint32_t)(g->frame.width * g->frame.height));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, g->frame.framebuffer);
    glReadPixels(0, 0, g->frame.width, g->frame.height, GL_RGBA, GL_UNSIGNED_BYTE, g->pixels.items);
    return (tn_bitmap){(uint32_t)g->frame.width, (uint32_t)g->frame.height, g->pixels.items};
}

static void show(void *self) {
    gl *g = self;
    if (g->host->game->headless || !g->frame.width || !g->frame.height) return;
    const tn_window window = g->context.window;
    if (g->context.own) {
        const tn_bitmap frame = read_frame(g);
        tn_window_show_pixels(window, &frame);
        return;
    }
    context_bind(&g->context);
    const tn_window_size size = tn_window_pixel_size(window);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, g->frame.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, g->frame.width, g->frame.height, 0, (GLint)size.height, (GLint)size.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    tn_window_show_gl(window);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((gl *)self)->host = host;
    return true;
}

static bool start(void *self, tn_error *error) {
    gl *g = self;
    if (!context_open(&g->context, error)) return false;
    if (!program_create(&g->program, error)) {
        context_close(&g->context);
        return false;
    }
    tn_log(g->host, TN_INFO, "drawing with OpenGL: %s%s", (const char *)glGetString(GL_RENDERER),
           g->context.own ? ", off screen" : "");
    return true;
}

// The window's context outlives this module, so everything is deleted by name.
static void stop(void *self) {
    gl *g = self;
    context_bind(&g->context);
    free_surface(&g->frame);
    free_surface(&g->offscreen);
    atlas_free(&g->atlas);
    program_free(&g->program);
    context_close(&g->context);
    free(g->pixels.items);
    *g = (gl){.host = g->host, .context = g->context};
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
    .name = "render-gl",
    .doc = "Draws with OpenGL 3.3, in a window or with none.",
    .service = "render",
    .backend = "gl",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(gl),
    .offers = (const tn_offer[]){{TN_RENDER_BACKEND_ID, &api}, {0}},
    .needs = (const tn_need[]){TN_NEED_WINDOW(gl, context.window), {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
