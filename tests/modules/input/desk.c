#include "desk.h"

#include <X11/Xutil.h>

game *g;
Display *display;
static pid_t server, manager;

// A window may go between one question about it and the next.
static int ignore_error(Display *from, XErrorEvent *error) {
    (void)from, (void)error;
    return 0;
}

static bool has_manager(void) { return XGetSelectionOwner(display, XInternAtom(display, "WM_S0", False)); }

static void set_up(void) {
    server = start_display();
    display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(display);
    XSetErrorHandler(ignore_error);
    g = game_with_actions();
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'name': 'Café 100%%', 'version': '1.0.0',"
               " 'game': {'start': 'scenes/main', 'window': {'size': [320, 200]}}}");
    game_write(g, "game/scenes/main.json", "{'background': '#108030'}");
    game_write(g, "jwmrc", "<JWM><FocusModel>click</FocusModel></JWM>");
    manager = start_manager(game_path(g, "jwmrc"));
    for (int waits = 0; !has_manager(); waits++) {
        ck_assert_msg(waits < 4000, "the window manager did not start");
        usleep(5000);
    }
}

static void tear_down(void) {
    game_free(g);
    XCloseDisplay(display);
    stop_display(manager);
    stop_display(server);
}

void use_desk(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }

void wait_a_moment(int waits, const char *reason) {
    if (waits == 1500) {
        const tn_window_place p = place_now();
        ck_abort_msg("it never came to %s; the window is %u by %u at %d, %d", reason, p.width, p.height, p.x,
                     p.y);
    }
    if (waits) usleep(5000);
    XSync(display, False);
    tick(g);
}

static Window find_below(Window parent) {
    Window unused;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(display, parent, &unused, &unused, &children, &count);
    Window found = None;
    for (unsigned i = 0; i < count && !found; i++) {
        XWindowAttributes attributes = {0};
        XGetWindowAttributes(display, children[i], &attributes);
        if (attributes.map_state != IsViewable) continue;
        XTextProperty title = {0};
        XGetTextProperty(display, children[i], &title, XInternAtom(display, "_NET_WM_NAME", False));
        found = title.value && strcmp((char *)title.value, "Café 100%") == 0 ? children[i]
                                                                             : find_below(children[i]);
        XFree(title.value);
    }
    XFree(children);
    return found;
}

Window game_window(void) { return find_below(DefaultRootWindow(display)); }

bool has_focus(void) {
    Window focus;
    int unused;
    XGetInputFocus(display, &focus, &unused);
    return focus && focus == game_window();
}

void open_desk(const char *input, const char *render) {
    game_start_windowed(g, "--use input=%s --use render=%s", input, render);
    await(has_focus());
    tick(g);
}

tn_window_place place_now(void) {
    const Window window = game_window();
    XWindowAttributes attributes = {0};
    if (!window || !XGetWindowAttributes(display, window, &attributes)) return (tn_window_place){0};
    tn_window_place place = {.width = (uint32_t)attributes.width, .height = (uint32_t)attributes.height};
    Window unused;
    XTranslateCoordinates(display, window, attributes.root, 0, 0, &place.x, &place.y, &unused);
    return place;
}

bool has_size(uint32_t width, uint32_t height) {
    const tn_window window = {game_connect(g, TN_WINDOW_ID, sizeof(tn_window_api))};
    const tn_window_size size = tn_window_pixel_size(window);
    const tn_window_place place = place_now();
    return size.width == width && size.height == height && place.width == width && place.height == height;
}

unsigned long pixel_at(int x, int y) {
    const tn_window_place place = place_now();
    XImage *image =
        XGetImage(display, DefaultRootWindow(display), place.x + x, place.y + y, 1, 1, AllPlanes, ZPixmap);
    if (!image) return 0;
    const unsigned long pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return pixel;
}
