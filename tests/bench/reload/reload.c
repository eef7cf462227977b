// One definition changes in one of many zips. No peer can do this without a restart, so it is held against
// Tenon's own start, and then timed from the file to the screen of a real window.
#include <X11/Xutil.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"
#include "mods.h"
#include "support/display.h"
#include "support/suite.h"

typedef struct session {
    game *game;
    uint64_t seed;
    uint32_t rgb;
} session;

static void edit(void *context) {
    session *s = context;
    recolor_watched(s->game, ++s->rgb, s->seed);
}

static void take_in(void *context) { game_do(((session *)context)->game, "step 0"); }
static void stop(void *context) { game_stop(((session *)context)->game); }
static void start(void *context) { game_start(((session *)context)->game, "--threads 1"); }

static void compare_with_start(session *s, uint32_t mod_count, uint32_t repeats) {
    start(s);
    contender sides[] = {{"a start", stop, start, .context = s}, {"Tenon", edit, take_in, .context = s}};
    race(sides, TN_COUNT(sides), repeats);
    char text[64];
    snprintf(text, sizeof text, "'#%06x'", s->rgb);
    ck_assert_str_eq(game_get(s->game, "watched shape color"), text);
    ck_assert_str_eq(game_problems(s->game), "");
    stop(s);

    snprintf(text, sizeof text, "reload, 1 of %u definitions", mod_count * DEFINITIONS_EACH);
    print_row(text, (contender[]){sides[1], sides[0]}, TN_COUNT(sides), 100);
}

static void await_color(Display *display, uint32_t rgb) {
    const double deadline = now_ms() + 30e3;
    for (unsigned long seen = ~0UL; seen != rgb; usleep(1000)) {
        ck_assert_msg(now_ms() < deadline, "the change never reached the screen");
        XImage *corner = XGetImage(display, DefaultRootWindow(display), 1, 1, 1, 1, AllPlanes, ZPixmap);
        seen = XGetPixel(corner, 0, 0) & 0xffffff;
        XDestroyImage(corner);
    }
}

static void time_to_screen(session *s, uint32_t repeats) {
    const pid_t server = start_display();
    Display *display = XOpenDisplay(NULL);
    const char *tenon = BUILD_FOLDER "/tenon";
    const char *words[] = {tenon, "run", game_path(s->game, "game"), "--mods", game_path(s->game, "mods"),
                           NULL};
    pid_t program;
    ck_assert_int_eq(posix_spawn(&program, tenon, NULL, NULL, (char *const *)words, environ), 0);
    await_color(display, s->rgb);

    contender worst = {0};
    for (uint32_t i = 0; i < repeats; i++) {
        edit(s);
        const double closed = now_ms();
        await_color(display, s->rgb);
        if (now_ms() - closed > worst.best_ms) worst.best_ms = now_ms() - closed;
    }
    print_row("reload, from file to screen, at worst", (contender[]){worst, {"the limit", .best_ms = 200}}, 2,
              1);
    kill(program, SIGTERM);
    waitpid(program, NULL, 0);
    XCloseDisplay(display);
    stop_display(server);
}

void run_benchmark(const bench_options *options) {
    const uint32_t mod_count = options->size ? options->size : 200;
    session s = {game_create(), options->seed, .rgb = 0x804000};
    write_workload(s.game, mod_count, s.seed);
    compare_with_start(&s, mod_count, options->repeats);
    time_to_screen(&s, options->repeats);
    game_free(s.game);
}
