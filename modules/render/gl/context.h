// An OpenGL 3.3 core context: the window's if it has one, and otherwise one with no surface, from EGL.
#pragma once

#include <epoxy/egl.h>
#include <tenon/window.h>

typedef struct context {
    tn_window window;
    EGLDisplay display; // NULL while the context is the window's.
    EGLContext own;
} context;

// Leaves the context current.
bool context_open(context *c, tn_error *error);
void context_close(context *c);

// Makes it current again, in case something else has drawn since.
bool context_bind(const context *c);
