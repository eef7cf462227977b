// The second input backend: an SDL window, which loads OpenGL only if a renderer asks for it.
#include "desktop.h"

static const uint32_t subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;

static tn_window_size pixel_size(void *self) {
    SDL_Window *window = ((desktop *)self)->window;
    int width = 0;
    int height = 0;
    if (!(SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED))
        SDL_GetWindowSizeInPixels(window, &width, &height);
    return (tn_window_size){(uint32_t)width, (uint32_t)height};
}

void note_place(desktop *d) {
    if (d->plan.full_screen || !d->is_shown) return;
    SDL_Point size;
    SDL_GetWindowPosition(d->window, &d->place.x, &d->place.y);
    SDL_GetWindowSize(d->window, &size.x, &size.y);
    d->place.width = (uint32_t)size.x;
    d->place.height = (uint32_t)size.y;
}

void reveal_window(desktop *d) {
    if (d->is_shown) return;
    d->is_shown = true;
    x11_place_by_inside(d->window);
    SDL_ShowWindow(d->window);
    if (d->plan.full_screen) SDL_SetWindowFullscreen(d->window, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static SDL_Window *open_window(const desktop *d, uint32_t flags) {
    flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    const tn_window_place p = d->place;
    return SDL_CreateWindow(d->game->title, p.x, p.y, (int)p.width, (int)p.height, flags);
}

// A window has OpenGL from birth or never, so another takes its place.
static void add_gl(desktop *d) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (SDL_GLattr color = SDL_GL_RED_SIZE; color <= SDL_GL_BLUE_SIZE; color++)
        SDL_GL_SetAttribute(color, 8);
    SDL_Window *window = open_window(d, SDL_WINDOW_OPENGL);
    d->context = window ? SDL_GL_CreateContext(window) : NULL;
    d->lacks_gl = !d->context;
    SDL_DestroyWindow(d->context ? d->window : window);
    if (!d->context) return;
    d->window = window;
    d->is_shown = false;
    SDL_GL_SetSwapInterval(d->plan.vsync);
}

static bool bind_gl(void *self) {
    desktop *d = self;
    if (!d->context && !d->lacks_gl) x11_forgive(d, add_gl);
    return d->context && SDL_GL_MakeCurrent(d->window, d->context) == 0;
}

static void show_gl(void *self) {
    desktop *d = self;
    reveal_window(d);
    SDL_GL_SwapWindow(d->window);
}

// The frame has the window's size, but for one that was drawn as that changed.
static void show_pixels(void *self, const tn_bitmap *frame) {
    desktop *d = self;
    reveal_window(d);
    SDL_Surface *screen = SDL_GetWindowSurface(d->window);
    if (!screen) return;
    const int width = (int)frame->width;
    const int height = (int)frame->height;
    const uint32_t format = SDL_PIXELFORMAT_XBGR8888;
    if (width == screen->w && height == screen->h) {
        SDL_ConvertPixels(width, height, format, frame->pixels, width * 4, screen->format->format,
                          screen->pixels, screen->pitch);
    } else {
        SDL_Surface *source =
            SDL_CreateRGBSurfaceWithFormatFrom((void *)frame->pixels, width, height, 32, width * 4, format);
        SDL_BlitScaled(source, NULL, screen, NULL);
        SDL_FreeSurface(source);
    }
    SDL_UpdateWindowSurface(d->window);
}

static int display_of(const desktop *d) { return SDL_max(0, SDL_GetWindowDisplayIndex(d->window)); }

static double refresh_rate(void *self) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(display_of(self), &mode);
    return mode.refresh_rate;
}

static void take_size(desktop *d, tn_window_size size) {
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(display_of(d), &room);
    size = tn_fit_window(size, x11_scale(d->window), (tn_window_size){(uint32_t)room.w, (uint32_t)room.h});
    d->place.width = size.width;
    d->place.height = size.height;
}

static void arrange(void *self, const tn_window_plan *plan) {
    desktop *d = self;
    const bool resizes = plan->size.width != d->plan.size.width || plan->size.height != d->plan.size.height;
    const bool switches = plan->full_screen != d->plan.full_screen;
    reveal_window(d);
    d->plan = *plan;
    if (resizes) take_size(d, plan->size);
    if (switches) SDL_SetWindowFullscreen(d->window, plan->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if ((resizes || switches) && !plan->full_screen)
        SDL_SetWindowSize(d->window, (int)d->place.width, (int)d->place.height);
    if (d->context && bind_gl(d)) SDL_GL_SetSwapInterval(plan->vsync);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((desktop *)self)->game = host->game;
    return true;
}

static void give_hints(const tn_game *game) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, game->title);
    // Left to choose, SDL would open a window that nobody sees where there is no display.
    const char *displays = getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11";
    SDL_SetHint(SDL_HINT_VIDEODRIVER, game->headless ? "dummy" : displays);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // The service minds the focus.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // Buttons are named by their places.
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");       // Also over Bluetooth; and for the PS5.
}

static void center(desktop *d) {
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(display_of(d), &room);
    take_size(d, d->plan.size);
    d->place.x = room.x + SDL_max(0, room.w - (int)d->place.width) / 2;
    d->place.y = room.y + SDL_max(0, room.h - (int)d->place.height) / 2;
    SDL_SetWindowSize(d->window, (int)d->place.width, (int)d->place.height);
    SDL_SetWindowPosition(d->window, d->place.x, d->place.y);
}

static bool refuse(tn_error *error) {
    return tn_fail(error, TN_ERROR_SYSTEM, "cannot open a window (%s); --headless runs without one",
                   SDL_GetError());
}

static bool start(void *self, tn_error *error) {
    desktop *d = self;
    give_hints(d->game);
    if (SDL_InitSubSystem(subsystems) != 0) return refuse(error);
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // Or pixels go by way of OpenGL.
    SDL_StopTextInput();

    d->plan = tn_read_window_plan(d->plans);
    const bool is_placed = d->plan.place.width;
    d->place = is_placed ? d->plan.place : (tn_window_place){0, 0, d->plan.size.width, d->plan.size.height};
    d->window = open_window(d, 0);
    if (!d->window) {
        refuse(error);
        SDL_QuitSubSystem(subsystems);
        return false;
    }
    if (!is_placed) center(d);
    return true;
}

// The queue of events is shared with SDL's audio, and may outlast this.
static void stop(void *self) {
    desktop *d = self;
    tn_leave_window_place(d->plans, d->place);
    if (d->context) SDL_GL_DeleteContext(d->context);
    SDL_DestroyWindow(d->window);
    SDL_QuitSubSystem(subsystems); // Which closes the pads.
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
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
    .set_typing = set_typing,
    .clipboard = clipboard,
    .key_label = key_label,
    .rumble = rumble,
    .arrange = arrange,
    .refresh_rate = refresh_rate,
};

static const tn_offer offers[] = {{TN_WINDOW_ID, &window_api}, {TN_INPUT_BACKEND_ID, &backend_api}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "input-sdl",
    .doc = "A window, the keyboard, the mouse, touch, gamepads and joysticks, through SDL. Needs no OpenGL.",
    .service = "input",
    .backend = "sdl",
    .flags = TN_MODULE_FALLBACK,
    .self_size = sizeof(desktop),
    .offers = offers,
    .needs = (const tn_need[]){TN_NEED_WINDOW_PLAN(desktop, plans), {0}},
    .create = create,
    .start = start,
    .stop = stop,
};
