// Shows a software renderer's pixels. GLFW has no call for that, so they go by way of a texture.
#include "desktop.h"

#include <epoxy/gl.h>

// The settings that painting depends on. The context is shared with whoever else draws in the window.
typedef struct gl_state {
    GLint texture, read_framebuffer, draw_framebuffer, row_length;
    bool scissors;
} gl_state;

static gl_state current_state(void) {
    gl_state state = {.scissors = glIsEnabled(GL_SCISSOR_TEST)};
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.texture);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state.read_framebuffer);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state.draw_framebuffer);
    glGetIntegerv(GL_UNPACK_ROW_LENGTH, &state.row_length);
    return state;
}

static void set_state(gl_state state) {
    glBindTexture(GL_TEXTURE_2D, (GLuint)state.texture);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state.read_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state.draw_framebuffer);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, state.row_length);
    if (state.scissors) glEnable(GL_SCISSOR_TEST);
    else glDisable(GL_SCISSOR_TEST);
}

void paint_canvas(canvas *c, const tn_bitmap *frame, tn_window_size target) {
    const gl_state theirs = current_state();
    if (!c->texture) {
        glGenTextures(1, &c->texture);
        glGenFramebuffers(1, &c->framebuffer);
    }
    set_state((gl_state){.texture = (GLint)c->texture, .read_framebuffer = (GLint)c->framebuffer});

    const GLsizei width = (GLsizei)frame->width;
    const GLsizei height = (GLsizei)frame->height;
    if (c->width != frame->width || c->height != frame->height) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, c->texture, 0);
        c->width = frame->width;
        c->height = frame->height;
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);

    // OpenGL counts rows from the bottom.
    glBlitFramebuffer(0, 0, width, height, 0, (GLint)target.height, (GLint)target.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    set_state(theirs);
}
