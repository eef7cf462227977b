#include "onlooker.h"

#include <X11/Xutil.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/display.h"
#include "support/suite.h"

enum { MOMENT_MICROSECONDS = 25000, MAX_MOMENTS = 4000, LOG_TAIL = 1500 };

void start_program(onlooker *o) {
    o->server = start_display();
    o->display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(o->display);

    const int log = open(game_path(o->folder, "log"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    o->program = fork();
    ck_assert(log >= 0 && o->program >= 0);
    if (o->program) {
        close(log);
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    setenv("ALSOFT_DRIVERS", "null", true);         // Nobody wants to hear a test.
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // Mesa's drivers leak as they are unloaded.
    execl(BUILD_FOLDER "/tenon", "tenon", "run", game_path(o->folder, "game"), "--mods",
          game_path(o->folder, "mods"), "--dump", game_path(o->folder, "dump.json"), NULL);
    _exit(127);
}

static const char *end_of_log(const onlooker *o) {
    const char *log = game_read(o->folder, "log");
    return strlen(log) > LOG_TAIL ? log + strlen(log) - LOG_TAIL : log;
}

int exit_status(onlooker *o) {
    int status = -1;
    waitpid(o->program, &status, 0);
    ck_assert_msg(WIFEXITED(status), "the program was killed: %s", end_of_log(o));
    return WEXITSTATUS(status);
}

void close_window(const onlooker *o) {
    XEvent event = {.xclient = {
                        .type = ClientMessage,
                        .message_type = XInternAtom(o->display, "WM_PROTOCOLS", False),
                        .format = 32,
                        .data.l = {(long)XInternAtom(o->display, "WM_DELETE_WINDOW", False)},
                    }};
    int unused;
    XGetInputFocus(o->display, &event.xclient.window, &unused);
    XSendEvent(o->display, event.xclient.window, False, NoEventMask, &event);
    XSync(o->display, False);
}

void end_looking(onlooker *o) {
    game_free(o->folder);
    XCloseDisplay(o->display);
    stop_display(o->server);
}

void wait_a_moment(onlooker *o, const char *reason) {
    if (waitpid(o->program, NULL, WNOHANG)) ck_abort_msg("it ended before %s: %s", reason, end_of_log(o));
    if (++o->waits == MAX_MOMENTS) ck_abort_msg("it never came to %s: %s", reason, end_of_log(o));
    usleep(MOMENT_MICROSECONDS);
}

static int area_of(region r) { return r.width * r.height; }

picture take_picture(const onlooker *o, region from) {
    XImage *image = XGetImage(o->display, DefaultRootWindow(o->display), from.x, from.y, (unsigned)from.width,
                              (unsigned)from.height, AllPlanes, ZPixmap);
    const picture taken = {from, tn_alloc((size_t)area_of(from) * sizeof(tn_color))};
    for (int i = 0; i < area_of(from); i++) {
        const unsigned long pixel = XGetPixel(image, i % from.width, i / from.width);
        taken.pixels[i] = (tn_color){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255};
    }
    XDestroyImage(image);
    return taken;
}

double share_changed(const onlooker *o, picture before, int by) {
    const picture now = take_picture(o, before.from);
    double count = 0;
    for (int i = 0; i < area_of(now.from); i++) {
        const tn_color a = before.pixels[i];
        const tn_color b = now.pixels[i];
        count += abs(a.r - b.r) > by || abs(a.g - b.g) > by || abs(a.b - b.b) > by;
    }
    free(now.pixels);
    return count / area_of(now.from);
}

double share_coloured(const onlooker *o, region where, bool (*fits)(tn_color)) {
    const picture now = take_picture(o, where);
    double count = 0;
    for (int i = 0; i < area_of(where); i++) count += fits(now.pixels[i]);
    free(now.pixels);
    return count / area_of(where);
}
