// The default input backend: a GLFW window with an OpenGL context, and the devices that report to it.
#include "desktop.h"

static tn_window_size pixel_size(void *self) {
    GLFWwindow *window = ((desktop *)self)->window;
    int width = 0;
    int height = 0;
    if (!glfwGetWindowAttrib(window, GLFW_ICONIFIED)) glfwGetFramebufferSize(window, &width, &height);
    return (tn_window_size){(uint32_t)width, (uint32_t)height};
}

static bool bind_gl(void *self) {
    glfwMakeContextCurrent(((desktop *)self)->window);
    return true;
}

static void show_gl(void *self) { glfwSwapBuffers(((desktop *)self)->window); }

static void show_pixels(void *self, const tn_bitmap *frame) {
    desktop *d = self;
    bind_gl(d);
    paint_canvas(&d->canvas, frame, pixel_size(d));
    show_gl(d);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((desktop *)self)->game = host->game;
    return true;
}

static GLFWwindow *open_window(const tn_game *game) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, game->id);
    return glfwCreateWindow((int)game->window_size.x, (int)game->window_size.y, game->title, NULL, NULL);
}

static bool start(void *self, tn_error *error) {
    desktop *d = self;
    if (glfwInit()) d->window = open_window(d->game);
    if (!d->window) {
        const char *cause;
        glfwGetError(&cause);
        tn_fail(error, TN_ERROR_SYSTEM, "cannot open a window (%s); --headless runs without one",
                tn_text(cause));
        glfwTerminate();
        return false;
    }
    watch_devices(d);
    bind_gl(d);
    glfwSwapInterval(1);
    return true;
}

static void stop(void *self) {
    desktop *d = self;
    glfwTerminate(); // The window and its context go, and the canvas with them.
    free(d->events.items);
    *d = (desktop){.game = d->game};
}

static const tn_window_api window_api = {
    .size = sizeof window_api,
    .pixel_size = pixel_size,
    .show_pixels = show_pixels,
    .bind_gl = bind_gl,
    .show_gl = show_gl,
};

static const tn_input_backend_api backend_api = {.size = sizeof backend_api, .poll = poll_devices};

static const tn_offer offers[] = {{TN_WINDOW_ID, &window_api}, {TN_INPUT_BACKEND_ID, &backend_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input-glfw",
    .doc = "A window, the keyboard, the mouse and gamepads, through GLFW.",
    .service = "input",
    .backend = "glfw",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(desktop),
    .offers = offers,
    .create = create,
    .start = start,
    .stop = stop,
};
