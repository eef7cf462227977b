// Finds the context to draw with.
#include "context.h"

static bool open_own(context *c, tn_error *error) {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        return tn_fail(error, TN_ERROR_SYSTEM,
                       "there is no OpenGL: no window has it, and no EGL driver offers it");
    }
    static const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    c->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (eglInitialize(c->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
        c->own = eglCreateContext(c->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    if (c->own && context_bind(c)) return true;

    const EGLint cause = eglGetError();
    context_close(c);
    return tn_fail(error, TN_ERROR_SYSTEM, "there is no OpenGL 3.3: no window has it, and EGL fails with %#x",
                   (unsigned)cause);
}

bool context_open(context *c, tn_error *error) { return tn_window_bind_gl(c->window) || open_own(c, error); }

// The display is left open. It is the whole process's, and closing it unloads the driver, which leaks.
void context_close(context *c) {
    if (!c->display) return;
    eglMakeCurrent(c->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (c->own) eglDestroyContext(c->display, c->own);
    eglReleaseThread();
    *c = (context){.window = c->window};
}

bool context_bind(const context *c) {
    if (!c->own) return tn_window_bind_gl(c->window);
    return eglGetCurrentContext() == c->own ||
           eglMakeCurrent(c->display, EGL_NO_SURFACE, EGL_NO_SURFACE, c->own);
}
