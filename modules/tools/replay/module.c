// --record and --play. One run may do both, to carry an old recording on.
#include "replay.h"

typedef struct replay {
    recorder recorder;
    playback playback;
} replay;

static const char *file_of(const tn_invocation *call) { return tn_text(*(char *const *)call->arguments); }

static bool record(void *self, const tn_invocation *call) {
    recorder *r = &((replay *)self)->recorder;
    return r->begun ? end_recording(r, call->error) : open_recorder(r, file_of(call), call->error);
}

static bool play(void *self, const tn_invocation *call) {
    return begin_playback(&((replay *)self)->playback, file_of(call), call->error);
}

static bool take_cue(void *self, const tn_invocation *call) {
    return play_cue(&((replay *)self)->playback, call->error);
}

// With --ticks there is only one frame, before any tick, so such a run outlasts its recording.
static void begin_frame(void *self, tn_scene scene, double dt) {
    replay *r = self;
    (void)scene, (void)dt;
    begin_recording(&r->recorder);
    const tn_host *host = r->playback.host;
    const bool unattended = host->game->headless && !(host->game->modes & TN_MODE_STEPPED);
    if (r->playback.finished && unattended) tn_request(host, "quit", NULL);
}

static void begin_tick(void *self, tn_scene scene, double dt) {
    replay *r = self;
    (void)scene, (void)dt;
    play_actions(&r->playback);
    record_actions(&r->recorder);
}

static void hear_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    if (!((const tn_entity_event *)event)->entity.index) record_snapshot(&((replay *)self)->recorder);
}

static void hear_requested(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    record_request(&((replay *)self)->recorder, ((const tn_text_event *)event)->text);
}

static void hear_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    record_reload(&((replay *)self)->recorder);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    replay *r = self;
    (void)error;
    r->recorder.host = r->playback.host = host;
    return true;
}

static void destroy(void *self) {
    replay *r = self;
    free_recorder(&r->recorder);
    free_playback(&r->playback);
}

static const tn_field file_fields[] = {{.name = "file", .type = TN_STRING, .flags = TN_REQUIRED}, {0}};

static const tn_function functions[] = {
    {
        .name = "record",
        .doc = "Records the run.",
        .flags = TN_FLAG_AT_START | TN_FLAG_AT_END,
        .arguments = {TN_STRUCT(char *, file_fields)},
        .run = record,
    },
    {
        .name = "play",
        .doc = "Plays a recording.",
        .flags = TN_FLAG_AT_START,
        .arguments = {TN_STRUCT(char *, file_fields)},
        .run = play,
    },
    {.name = PLAY_CUE, .doc = "For --play's own use.", .flags = TN_BETWEEN_TICKS, .run = take_cue},
    {0},
};

static const tn_system systems[] = {
    {.name = "replay-frame", .phase = TN_PHASE_POLL, .order = INT32_MIN, .run = begin_frame},
    {.name = "replay-actions", .phase = TN_PHASE_INPUT, .order = INT32_MAX, .run = begin_tick},
    {0},
};

static const tn_listener listeners[] = {
    {"restored", hear_restored},
    {"requested", hear_requested},
    {"reloaded", hear_reloaded},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "replay",
    .doc = "Records a run, and plays it again.",
    .self_size = sizeof(replay),
    .systems = systems,
    .listeners = listeners,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
