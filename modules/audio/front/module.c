// The audio service: the frame that makes the world's sounds heard.
#include "audio.h"

#include <tenon/render.h>

static const tn_slot *connect_to(const audio *a, const char *id, uint32_t size) {
    tn_error error;
    const tn_slot *slot = tn_connect(a->host, id, size, &error);
    if (!slot) tn_report(a->host, TN_WARNING, &error);
    return slot;
}

// Neither is a need: a game with no sound files opens no device, and one with no window needs no renderer.
static void connect_if_wanted(audio *a) {
    uint32_t cursor = 0;
    a->looked = true;
    if (!tn_next_asset(a->host, "sound", &cursor)) return;
    a->backend = connect_to(a, TN_AUDIO_BACKEND_ID, sizeof(tn_audio_backend_api));
    if (!a->host->game->headless) a->render = connect_to(a, TN_RENDER_ID, sizeof(tn_render_api));
}

static void play_voices(void *self, tn_scene scene, double dt) {
    (void)scene;
    audio *a = self;
    if (!a->backend && !a->looked) connect_if_wanted(a);
    if (!a->backend) return;
    find_listeners(a);
    follow_world(a);
    follow_music(a);
    check_streams(a);
    advance_voices(a, dt);
    place_voices(a);
    feed_tracks(a, dt);
}

// A frame may run several ticks, and an entity that comes and goes among them is still to be heard.
static void notice_sounds(void *self, tn_scene scene, double dt) {
    (void)dt;
    audio *a = self;
    const bool muted = a->host->game->modes & TN_MODE_MUTED;
    if (a->backend && !muted && scene.index == heard_scene(a).index) follow_world(a);
}

static void on_sound_played(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    play_once(self, event);
}

static void on_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    audio *a = self;
    a->looked = a->complained = false;
    tn_withdraw(a->host, NULL);
    reload_buses(&a->board);
}

static void on_setting_changed(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    weigh_buses(&((audio *)self)->board);
}

static void on_restored(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    if (!((const tn_entity_event *)event)->entity.index) follow_restored_world(self);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    audio *a = self;
    a->host = host;
    a->sound = tn_component_named(host, "sound");
    a->music = tn_component_named(host, "music");
    a->listener = tn_component_named(host, "listener");
    a->transform = tn_component_named(host, "transform");
    open_buses(&a->board, host);
    return true;
}

static void stop(void *self) { close_tracks(self); }

static void destroy(void *self) {
    audio *a = self;
    close_buses(&a->board);
    free(a->voices.items);
    free(a->voice_by_entity.items);
}

static const tn_system systems[] = {
    {.name = "notice-sounds", .phase = TN_PHASE_REACT, .order = 1000, .run = notice_sounds},
    // After the frame is drawn, when the view is the one that the player sees.
    {.name = "play-voices", .phase = TN_PHASE_PRESENT, .order = 1000, .run = play_voices},
    {0},
};

static const tn_listener listeners[] = {
    {"sound_played", on_sound_played},
    {"reloaded", on_reloaded},
    {"restored", on_restored},
    {"setting_changed", on_setting_changed},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "audio",
    .doc = "Positioned sounds and streamed music.",
    .self_size = sizeof(audio),
    .needs = (const tn_need[]){TN_NEED_SETTINGS(audio, board.settings), {0}},
    .components = audio_components,
    .events = audio_events,
    .systems = systems,
    .listeners = listeners,
    .functions = audio_functions,
    .file_types = bus_file_types,
    .create = create,
    .stop = stop,
    .destroy = destroy,
};
