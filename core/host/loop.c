// The frame and the tick.
#include <math.h>

#include "host/engine.h"
#include "platform/process.h"

// Where nothing waits for the screen's refresh, this keeps a frame from spinning.
static const double shortest_frame_seconds = 1.0 / 240;

// After a longer stall the game slows down, rather than running ever more ticks to catch up.
static const double longest_frame_seconds = 0.25;

static const tn_scene no_scene;

static void run_world(engine *e) {
    world *w = &e->world;
    e->awake.count = 0;
    for (uint32_t i = 0; i < w->scene_order.count; i++) {
        if (scene_is_awake(e, w->scene_order.items[i])) TN_APPEND(&e->awake, w->scene_order.items[i]);
    }
    for (uint32_t i = 0; i < e->awake.count; i++) entities_remember(w, e->awake.items[i]);
    if (w->progress.paused) return;
    for (tn_phase phase = TN_PHASE_THINK; phase <= TN_PHASE_REACT; phase++) {
        systems_run(e, phase, e->awake.items, e->awake.count, e->game.tick_seconds);
    }
}

static void tick(engine *e) {
    actions_open(&e->world);
    systems_run(e, TN_PHASE_INPUT, &no_scene, 1, e->game.tick_seconds);
    actions_close(&e->world);

    e->in_tick = true;
    systems_run(e, TN_PHASE_MENU, &no_scene, 1, e->game.tick_seconds);
    run_world(e);
    entities_settle_all(&e->world);
    e->in_tick = false;

    e->world.progress.tick++;
    e->world.clock++;
    game_publish(e);
}

static bool is_over(const engine *e) { return e->quit || interrupted(); }

void engine_advance(engine *e, uint64_t ticks) {
    requests_serve(e);
    for (; ticks > 0 && !is_over(e); ticks--) {
        tick(e);
        requests_serve(e);
    }
}

void engine_poll(engine *e) {
    systems_run(e, TN_PHASE_POLL, &no_scene, 1, e->game.frame_seconds);
    requests_serve(e);
}

void engine_present(engine *e) { systems_run(e, TN_PHASE_PRESENT, &no_scene, 1, e->game.frame_seconds); }

// `owed` is real time that no tick has covered yet.
static void keep_time(engine *e, double *owed) {
    shelf_refresh(e, WHEN_QUIET);
    *owed += e->game.frame_seconds;
    const double due = floor(*owed / e->game.tick_seconds);
    *owed -= due * e->game.tick_seconds;
    engine_advance(e, (uint64_t)due);
    e->game.blend = *owed / e->game.tick_seconds;
}

static void run_frames(engine *e) {
    double owed = 0;
    for (double last = clock_seconds(); !is_over(e);) {
        const double now = clock_seconds();
        e->game.frame_seconds = fmin(now - last, longest_frame_seconds);
        last = now;

        engine_poll(e);
        const bool stepped = e->game.modes & TN_MODE_STEPPED;
        const bool unwatched = e->game.headless && e->game.modes & TN_MODE_REPLAYING;
        if (!stepped && unwatched) engine_advance(e, 1);
        else if (!stepped) keep_time(e, &owed);
        if (!e->failed) engine_present(e);

        if (!e->game.headless) sleep_until(now + shortest_frame_seconds);
        else if (!stepped && !unwatched) sleep_until(now + e->game.tick_seconds - owed);
    }
}

void engine_run(engine *e) {
    if (!e->options.has_ticks || e->game.modes & TN_MODE_STEPPED) {
        run_frames(e);
        return;
    }
    engine_poll(e);
    engine_advance(e, e->options.ticks);
    if (!e->failed) engine_present(e);
}
