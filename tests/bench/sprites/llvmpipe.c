// Mesa's software OpenGL, with the least that it could be asked: one draw call from a buffer that never
// changes, and a shader that multiplies a texel by a colour.
#include "workload.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <tenon/render_backend.h>

typedef struct vertex {
    float x, y, u, v;
    tn_color tint;
} vertex;

typedef struct painter {
    EGLDisplay display;
    GLsizei vertex_count;
} painter;

static const char vertex_source[] = "#version 330 core\n"
                                    "layout(location = 0) in vec4 corner;\n"
                                    "layout(location = 1) in vec4 tint;\n"
                                    "out vec2 place;\n"
                                    "flat out vec4 color;\n"
                                    "void main() {\n"
                                    "    gl_Position = vec4(corner.xy, 0.0, 1.0);\n"
                                    "    place = corner.zw;\n"
                                    "    color = tint;\n"
                                    "}\n";

static const char fragment_source[] = "#version 330 core\n"
                                      "uniform sampler2D image;\n"
                                      "in vec2 place;\n"
                                      "flat in vec4 color;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = texture(image, place) * color; }\n";

static EGLDisplay open_context(uint32_t threads) {
    char count[16];
    snprintf(count, sizeof count, "%u", threads == 1 ? 0 : threads); // With 0 it draws on the caller's.
    setenv("LP_NUM_THREADS", count, true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);

    static const EGLint format[] = {EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT,
                                    EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT,
                                    EGL_BUFFER_SIZE,
                                    32,
                                    EGL_ALPHA_SIZE,
                                    8,
                                    EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, FRAME_WIDTH, EGL_HEIGHT, FRAME_HEIGHT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config = NULL;
    EGLint found;
    eglInitialize(display, NULL, NULL);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, format, &config, 1, &found);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    if (!eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version))) {
        fputs("sprites: llvmpipe will not start\n", stderr);
        exit(EXIT_FAILURE);
    }
    return display;
}

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void upload_image(const workload *w) {
    tn_color pixels[TN_COUNT(w->image)];
    for (uint32_t i = 0; i < TN_COUNT(pixels); i++) pixels[i] = tn_premultiply(w->image[i]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, DISC_SIDE, DISC_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
}

static GLsizei upload_discs(const workload *w) {
    static const tn_vec2 corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}};
    TN_ARRAY(vertex) vertices = {0};
    for (const disc *d = w->discs; d != w->discs + w->count; d++) {
        const tn_vec2 center = disc_center(d);
        const tn_vec2 axis = disc_axis(d);
        for (const tn_vec2 *c = corners; c != corners + TN_COUNT(corners); c++) {
            const double x = center.x + c->x * axis.x - c->y * axis.y;
            const double y = center.y + c->x * axis.y + c->y * axis.x;
            TN_APPEND(&vertices,
                      (vertex){(float)(x * 2 / FRAME_WIDTH - 1), (float)(y * 2 / FRAME_HEIGHT - 1),
                               (float)(c->x + 1) / 2, (float)(c->y + 1) / 2, tn_premultiply(d->tint)});
        }
    }
    GLuint array;
    GLuint buffer;
    glGenVertexArrays(1, &array);
    glGenBuffers(1, &buffer);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices.count * sizeof(vertex)), vertices.items,
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex), (void *)offsetof(vertex, tint));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    free(vertices.items);
    return (GLsizei)vertices.count;
}

static void *open_llvmpipe(const workload *w, const tn_host *host) {
    painter *p = tn_alloc(sizeof *p);
    p->display = open_context(host->game->threads);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    upload_image(w);
    p->vertex_count = upload_discs(w);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor((float)BACKGROUND.r / 255, (float)BACKGROUND.g / 255, (float)BACKGROUND.b / 255, 1);
    return p;
}

static void draw_llvmpipe(void *self) {
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, ((painter *)self)->vertex_count);
    glFinish();
}

static void read_llvmpipe(void *self, tn_color *frame) {
    (void)self;
    glReadPixels(0, 0, FRAME_WIDTH, FRAME_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, frame);
}

static void close_llvmpipe(void *self) {
    painter *p = self;
    eglMakeCurrent(p->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(p->display);
    free(p);
}

const peer llvmpipe_peer = {"llvmpipe", open_llvmpipe, draw_llvmpipe, read_llvmpipe, close_llvmpipe};
