// The default input backend: a GLFW window with an OpenGL context, and the devices that report to it.
#include "desktop.h"

typedef struct area {
    int x, y, width, height;
} area;

static tn_window_size pixel_size(void *self) {
    const desktop *d = self;
    return d->iconified ? (tn_window_size){0} : d->pixels;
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

// The one under the middle of the window, or else the first.
static GLFWmonitor *monitor_of(const desktop *d) {
    const int middle_x = d->place.x + (int)d->place.width / 2;
    const int middle_y = d->place.y + (int)d->place.height / 2;
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        area a;
        glfwGetMonitorWorkarea(monitors[i], &a.x, &a.y, &a.width, &a.height);
        if (middle_x >= a.x && middle_x < a.x + a.width && middle_y >= a.y && middle_y < a.y + a.height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

// Each of these questions is a trip to the display server, so they are asked when something has changed.
static void measure(desktop *d) {
    area inside;
    area pixels;
    glfwGetWindowPos(d->window, &inside.x, &inside.y);
    glfwGetWindowSize(d->window, &inside.width, &inside.height);
    glfwGetFramebufferSize(d->window, &pixels.width, &pixels.height);
    if (!d->plan.full_screen)
        d->place = (tn_window_place){inside.x, inside.y, (uint32_t)inside.width, (uint32_t)inside.height};
    d->pixels = (tn_window_size){(uint32_t)pixels.width, (uint32_t)pixels.height};
    d->density = inside.width ? (double)pixels.width / inside.width : 1;
    GLFWmonitor *monitor = monitor_of(d);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    d->refresh_rate = mode ? mode->refreshRate : 0;
}

static void on_change(GLFWwindow *window, int x, int y) {
    (void)x, (void)y;
    measure(glfwGetWindowUserPointer(window));
}

static void on_iconify(GLFWwindow *window, int iconified) {
    ((desktop *)glfwGetWindowUserPointer(window))->iconified = iconified;
}

static double refresh_rate(void *self) { return ((const desktop *)self)->refresh_rate; }

static void take_size(desktop *d, tn_window_size size) {
    GLFWmonitor *monitor = monitor_of(d);
    float scale = 1;
    int width = 0;
    int height = 0;
    if (monitor) {
        glfwGetMonitorContentScale(monitor, &scale, NULL);
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
    }
    size = tn_fit_window(size, scale / d->density, (tn_window_size){(uint32_t)width, (uint32_t)height});
    d->place.width = size.width;
    d->place.height = size.height;
}

static void arrange(void *self, const tn_window_plan *plan) {
    desktop *d = self;
    const bool resizes = plan->size.width != d->plan.size.width || plan->size.height != d->plan.size.height;
    const bool switches = plan->full_screen != d->plan.full_screen;
    d->plan = *plan;
    if (resizes) take_size(d, plan->size);

    const tn_window_place p = d->place;
    GLFWmonitor *monitor = plan->full_screen && switches ? monitor_of(d) : NULL;
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) glfwSetWindowMonitor(d->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    else if (switches) glfwSetWindowMonitor(d->window, NULL, p.x, p.y, (int)p.width, (int)p.height, 0);
    else if (resizes && !plan->full_screen) glfwSetWindowSize(d->window, (int)p.width, (int)p.height);
    bind_gl(d);
    glfwSwapInterval(plan->vsync);
}

static GLFWwindow *open_window(desktop *d, const tn_window_plan *plan) {
    d->density = 1;
    d->place = plan->place;
    if (!plan->place.width) take_size(d, plan->size);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE); // Until it is in its place.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, d->game->id);
    return glfwCreateWindow((int)d->place.width, (int)d->place.height, d->game->title, NULL, NULL);
}

static void show_window(desktop *d, const tn_window_plan *plan) {
    if (plan->place.width) glfwSetWindowPos(d->window, plan->place.x, plan->place.y);
    glfwShowWindow(d->window);
    d->plan = (tn_window_plan){.size = plan->size};
    measure(d);
    arrange(d, plan);

    glfwSetWindowUserPointer(d->window, d);
    glfwSetWindowPosCallback(d->window, on_change);
    glfwSetFramebufferSizeCallback(d->window, on_change);
    glfwSetWindowIconifyCallback(d->window, on_iconify);
}

static bool start(void *self, tn_error *error) {
    desktop *d = self;
    const tn_window_plan plan = tn_read_window_plan(d->plans);
    glfwInitHint(GLFW_JOYSTICK_HAT_BUTTONS, GLFW_FALSE);
    const bool has_display = glfwInit();
    if (has_display) d->window = open_window(d, &plan);
    if (!d->window) {
        const char *cause;
        glfwGetError(&cause);
        const char *advice = has_display || d->game->headless ? "" : "; --headless runs without one";
        tn_fail(error, TN_ERROR_SYSTEM, "cannot open a window%s (%s)%s",
                has_display ? " with OpenGL 3.3" : "", tn_text(cause), advice);
        glfwTerminate();
        return false;
    }
    show_window(d, &plan);
    watch_devices(d);
    return true;
}

static void stop(void *self) {
    desktop *d = self;
    tn_leave_window_place(d->plans, d->place);
    glfwTerminate(); // The window and its context go, and the canvas with them.
    free(d->events.items);
    tn_arena_free(&d->text);
    *d = (desktop){.game = d->game, .plans = d->plans};
}

static const tn_window_api window_api = {
    .size = sizeof window_api,
    .pixel_size = pixel_size,
    .show_pixels = show_pixels,
    .bind_gl = bind_gl,
    .show_gl = show_gl,
};

static const tn_input_backend_api backend_api = {
    .size = sizeof backend_api,
    .poll = poll_devices,
    .capture_mouse = capture_mouse,
    .clipboard = clipboard,
    .key_label = key_label,
    .arrange = arrange,
    .refresh_rate = refresh_rate,
};

static const tn_offer offers[] = {{TN_WINDOW_ID, &window_api}, {TN_INPUT_BACKEND_ID, &backend_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input-glfw",
    .doc = "A window, the keyboard, the mouse, gamepads and joysticks, through GLFW.",
    .service = "input",
    .backend = "glfw",
    .flags = TN_MODULE_DEFAULT,
    .self_size = sizeof(desktop),
    .offers = offers,
    .needs = (const tn_need[]){TN_NEED_WINDOW_PLAN(desktop, plans), {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
