// Three things that SDL leaves undone on X11. Elsewhere they do nothing.
#include "desktop.h"

#include <SDL_syswm.h>
#include <X11/Xutil.h>

static const double ordinary_dpi = 96;

static bool find_native(SDL_Window *window, SDL_SysWMinfo *info) {
    SDL_VERSION(&info->version);
    return window && SDL_GetWindowWMInfo(window, info) && info->subsystem == SDL_SYSWM_X11;
}

double x11_scale(SDL_Window *window) {
    SDL_SysWMinfo native;
    if (!find_native(window, &native)) return 1;
    return SDL_atof(tn_text(XGetDefault(native.info.x11.display, "Xft", "dpi"))) / ordinary_dpi;
}

void x11_place_by_inside(SDL_Window *window) {
    SDL_SysWMinfo native;
    if (!find_native(window, &native)) return;
    XSizeHints hints = {.flags = USPosition | PWinGravity, .win_gravity = StaticGravity};
    SDL_GetWindowPosition(window, &hints.x, &hints.y);
    XSetWMNormalHints(native.info.x11.display, native.info.x11.window, &hints);
}

static int ignore_error(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

void x11_forgive(desktop *d, void (*attempt)(desktop *d)) {
    SDL_SysWMinfo native;
    const bool is_x11 = find_native(d->window, &native);
    const XErrorHandler usual = XSetErrorHandler(ignore_error);
    attempt(d);
    if (is_x11) XSync(native.info.x11.display, False);
    XSetErrorHandler(usual);
}
