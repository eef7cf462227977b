// Keeps the window as the player's settings have it, and the frames to their pace.
#include "input.h"

#include <time.h>

static const double usual_refresh_rate = 60;

// Lower, and the loop's longest frame would slow the game down.
static const double lowest_frame_cap = 5;

void arrange_window(const input *in) {
    const tn_window_plan plan = tn_read_window_plan(in->plan);
    if (backend_of(in)->arrange) backend_of(in)->arrange(in->backend->self, &plan);
}

void hear_window_keys(input *in, tn_input_event *event) {
    const bool *keys = in->devices.all[DESK].down;
    if (event->control != TN_KEY_ENTER || !(keys[TN_KEY_LEFT_ALT] || keys[TN_KEY_RIGHT_ALT])) return;
    if (event->flags & TN_PRESSED) {
        const bool is_full = tn_read_window_plan(in->plan).full_screen;
        tn_request(in->host, is_full ? "setting window.full_screen false" : "setting window.full_screen true",
                   NULL);
    }
    withhold_press(event);
}

// Pixels from the processor do not wait for the display, and nor does every driver. So vsync is also a cap,
// a little over the display's rate, which a driver that does wait never reaches.
static double frames_a_second(const input *in) {
    const tn_window_plan plan = tn_read_window_plan(in->plan);
    const double cap = plan.frame_cap ? fmax(lowest_frame_cap, plan.frame_cap) : INFINITY;
    if (!plan.vsync) return cap;
    const double rate = backend_of(in)->refresh_rate ? backend_of(in)->refresh_rate(in->backend->self) : 0;
    return fmin(cap, (rate > 0 ? rate : usual_refresh_rate) + 1);
}

// Each frame is due a period after the last was due, so that sleeping too long is made up for.
void pace_frames(void *self, tn_scene scene, double dt) {
    (void)scene;
    input *in = self;
    if (in->host->game->headless || dt == 0) return;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    in->frame_due = fmax(now, in->frame_due + 1 / frames_a_second(in));
    time = (struct timespec){(time_t)in->frame_due, (long)(fmod(in->frame_due, 1) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}
