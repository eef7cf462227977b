// What the engine does for every module: the clock, names, the log, problems and threads.
#pragma once

#include <tenon/host.h>

enum {
    TN_MODE_PAUSED = 1 << 0,    // Ticks go on without their world phases. Part of the saved game.
    TN_MODE_STEPPED = 1 << 1,   // Ticks run only when `step` asks.
    TN_MODE_MUTED = 1 << 2,     // Events are dropped, for running ticks again that have been seen.
    TN_MODE_REPLAYING = 1 << 3, // Requests made inside a tick are dropped: the recording has their effect.
};

// At `host->game`, and always current. The simulation must not read what is marked "presentation".
struct tn_game {
    tn_name id, title, version;
    const char *engine_version;
    const char *user_folder;   // The player's own folder for this game. It may not exist yet.
    const char *settings_file; // Nor may this; see settings.h.
    tn_vec2 window_size;       // In pixels, as the manifest asks.
    uint64_t tick;             // Ticks finished since the game began.
    double tick_seconds;
    double blend;         // Presentation: where to draw, from the tick before (0) to the last tick (1).
    double frame_seconds; // Presentation: real time since the last frame.
    tn_entity entity;     // In no scene, and never removed: holds the components of the game as a whole.
    uint32_t modes;
    uint32_t threads; // That tn_parallel uses, the main one included.
    bool headless;    // No window and no sound device.
};

static inline void tn_set_mode(const tn_host *host, uint32_t mode, bool on) {
    host->set_mode(host, mode, on);
}

// Names are never freed, so intern words from a bounded set only. NULL and "" give NULL.
static inline tn_name tn_intern(const tn_host *host, const char *text) { return host->intern(host, text); }

typedef enum tn_severity {
    TN_INFO = 0,
    TN_NOTICE = 1, // Also shown to the player for a moment.
    TN_WARNING = 2,
    TN_ERROR = 3,
} tn_severity;

// One line on standard error.
TN_PRINTF(3) static inline void tn_log(const tn_host *host, tn_severity severity, const char *format, ...) {
    char line[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    host->log(host, severity, line);
}

// Turns standard error off for the whole process, or on again. It goes round one call into a library that
// prints its complaints and cannot be told not to.
static inline void tn_hush(const tn_host *host, bool on) { host->hush(on); }

struct tn_problem {
    tn_place place;
    const char *message;
    const char *line;  // The whole of it: "file:4:17: error: message".
    uint64_t severity; // TN_WARNING or TN_ERROR.
};

// Logs a fault found while the game runs, and lists it among the problems until it is withdrawn.
// Reporting the same one again does nothing.
static inline void tn_report(const tn_host *host, tn_severity severity, const tn_error *error) {
    host->report(host, severity, error);
}

// The same for a warning, with no tn_error to fill first.
TN_PRINTF(3) static inline void tn_warn_at(const tn_host *host, tn_place place, const char *format, ...) {
    tn_error warning;
    va_list values;
    va_start(values, format);
    tn_set_error(&warning, TN_ERROR_DATA, place, format, values);
    va_end(values);
    tn_report(host, TN_WARNING, &warning);
}

// Withdraws what this module has reported about a file, or with NULL all that it has reported.
static inline void tn_withdraw(const tn_host *host, tn_name file) { host->withdraw(host, file); }

// Everything that is wrong just now. Valid until the next report, withdrawal or reload.
static inline const tn_problem *tn_problems(const tn_host *host, uint32_t *count) {
    return host->problems(host, count);
}

// Runs `job` for each index below `count`, on all threads and in no fixed order, and returns when all are
// done. A job may call only what is marked [any thread].
static inline void tn_parallel(const tn_host *host, tn_job *job, void *context, uint32_t count) {
    host->parallel(host, job, context, count);
}

// Runs the TN_PHASE_DRAW systems over a scene. The render service calls it for each view.
static inline void tn_draw_scene(const tn_host *host, tn_scene scene) { host->draw_scene(host, scene); }

// A whole file of at most `limit` bytes, with a NUL after it. Release it with free. A file that does not
// exist is TN_ERROR_MISSING.
static inline char *tn_read_file(const tn_host *host, const char *path, size_t limit, size_t *size,
                                 tn_error *error) {
    return host->read_file(host, path, limit, size, error);
}

// Replaces a file, and makes its folders. Whatever happens, a crash or a full disk included, the path
// holds either all of the old bytes or all of the new. [any thread]
static inline bool tn_write_file(const tn_host *host, const char *path, const void *bytes, size_t size,
                                 tn_error *error) {
    return host->write_file(path, bytes, size, error);
}
