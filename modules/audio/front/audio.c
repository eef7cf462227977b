// The audio service: the "sound" component, sounds from scripts, and the frame that makes them heard.
#include "audio.h"

#include <tenon/render.h>

// A cue begins with its settings, so these describe both.
#define FILE_FIELD TN_FIELD(sound_settings, file, TN_REF), .kind = "sound", .doc = "The sound."
#define VOLUME_FIELD \
    TN_FIELD(sound_settings, volume, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1, .doc = "1 is as recorded."
#define PITCH_FIELD                                                                             \
    TN_FIELD(sound_settings, pitch, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 0.25, .max = 4, \
                                               .doc = "2 is twice as fast, and an octave higher."
#define RANGE_FIELD                                                       \
    TN_FIELD(sound_settings, range, TN_FLOAT), .flags = TN_MIN, .min = 1, \
                                               .doc = "Units at which a positioned sound fades to nothing."
#define POSITIONED_FIELD \
    TN_FIELD(sound_settings, positioned, TN_BOOL), .doc = "Fades and pans with its place, if it has one."
#define BUS_FIELD TN_FIELD(sound_settings, bus, TN_NAME), .doc = "Whose volume it follows."
#define POSITION_FIELD TN_FIELD(cue, position, TN_VEC2), .doc = "Where it comes from."

static const cue default_cue = {
    .settings = {.bus = "effects", .volume = 1, .pitch = 1, .range = 1500, .positioned = true}};

static const tn_field component_fields[] = {
    {FILE_FIELD},   {TN_FIELD(sound_settings, loop, TN_BOOL), .doc = "Plays again and again."},
    {VOLUME_FIELD}, {PITCH_FIELD},
    {RANGE_FIELD},  {POSITIONED_FIELD},
    {BUS_FIELD},    {0},
};

static const tn_schema components[] = {
    {
        .name = "sound",
        .doc = "Plays from when the entity appears.",
        TN_STRUCT(sound_settings, component_fields),
        .defaults = &default_cue.settings,
    },
    {0},
};

static const tn_field event_fields[] = {
    {FILE_FIELD},
    {VOLUME_FIELD},
    {PITCH_FIELD},
    {RANGE_FIELD},
    {POSITIONED_FIELD},
    {BUS_FIELD},
    {POSITION_FIELD},
    {TN_FIELD(cue, scene, TN_REF), .kind = "scene", .doc = "Where it can be heard; null is everywhere."},
    {0},
};

static const tn_schema events[] = {
    {
        .name = "sound_played",
        .doc = "A sound is to be played once.",
        TN_STRUCT(cue, event_fields),
        .defaults = &default_cue,
    },
    {0},
};

static bool emit_cue(const audio *a, const tn_invocation *call, bool positioned) {
    cue c = *(const cue *)call->arguments;
    c.settings.positioned = positioned;
    c.scene = tn_scene_id(a->host, call->context.scene);
    tn_emit(a->host, events, &c, 1);
    return true;
}

static bool play_sound(void *self, const tn_invocation *call) { return emit_cue(self, call, false); }
static bool play_sound_at(void *self, const tn_invocation *call) { return emit_cue(self, call, true); }

static const tn_field play_fields[] = {
    {FILE_FIELD, .flags = TN_REQUIRED}, {VOLUME_FIELD}, {PITCH_FIELD}, {BUS_FIELD}, {0}};

static const tn_field play_at_fields[] = {
    {FILE_FIELD, .flags = TN_REQUIRED},
    {POSITION_FIELD, .flags = TN_REQUIRED},
    {VOLUME_FIELD},
    {PITCH_FIELD},
    {RANGE_FIELD},
    {BUS_FIELD},
    {0},
};

typedef struct playing {
    tn_name file;
    tn_entity entity;
    double seconds, gain, pan;
} playing;

typedef struct playing_list {
    TN_ARRAY(playing) sounds;
} playing_list;

static bool list_sounds(void *self, const tn_invocation *call) {
    const audio *a = self;
    playing_list *list = call->results;
    list->sounds.items = TN_ARENA_ARRAY(call->arena, playing, a->voices.count);
    for (uint32_t i = 0; i < a->voices.count; i++) {
        const voice *v = &a->voices.items[i];
        if (v->finished) continue;
        list->sounds.items[list->sounds.count++] =
            (playing){v->cue.settings.file, v->entity, v->seconds, v->gain, v->pan};
    }
    return true;
}

static const tn_field playing_fields[] = {
    {TN_FIELD(playing, file, TN_REF), .doc = "The sound."},
    {TN_FIELD(playing, entity, TN_ENTITY), .doc = "Whose component it is, if anyone's."},
    {TN_FIELD(playing, seconds, TN_FLOAT), .doc = "How far it has got."},
    {TN_FIELD(playing, gain, TN_FLOAT), .doc = "Its volume, after distance."},
    {TN_FIELD(playing, pan, TN_FLOAT), .doc = "From -1, all left, to 1, all right."},
    {0},
};

static const tn_schema playing_schema = {.name = "playing", TN_STRUCT(playing, playing_fields)};
static const tn_field playing_record = {.type = TN_RECORD, .schema = &playing_schema};

static const tn_field playing_list_fields[] = {
    {TN_FIELD(playing_list, sounds, TN_LIST), .element = &playing_record, .doc = "Oldest first."},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "play_sound",
        .doc = "Plays a sound once, with no position.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(cue, play_fields), .defaults = &default_cue},
        .run = play_sound,
    },
    {
        .name = "play_sound_at",
        .doc = "Plays a sound once, from a place.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(cue, play_at_fields), .defaults = &default_cue},
        .run = play_sound_at,
    },
    {
        .name = "sounds",
        .doc = "Lists what was playing in the last frame.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(playing_list, playing_list_fields)},
        .run = list_sounds,
    },
    {0},
};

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

static tn_vec2 listener_position(const audio *a) {
    if (a->render) return tn_render_view((tn_render){a->render}).center;
    return tn_vec2_scale(a->host->game->window_size, 0.5);
}

static void play_voices(void *self, tn_scene scene, double dt) {
    (void)scene;
    audio *a = self;
    if (!a->backend && !a->looked) connect_if_wanted(a);
    if (!a->backend) return;
    follow_world(a);
    check_streams(a);
    advance_voices(a, listener_position(a), dt);
    feed_tracks(a);
}

static void on_sound_played(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    play_once(self, event);
}

static void on_reloaded(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    audio *a = self;
    a->looked = false;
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
    a->transform = tn_component_named(host, "transform");
    open_buses(&a->board, host);
    return true;
}

static void stop(void *self) {
    audio *a = self;
    for (uint32_t i = 0; i < a->voices.count; i++) close_stream(a, &a->voices.items[i]);
}

static void destroy(void *self) {
    audio *a = self;
    close_buses(&a->board);
    free(a->voices.items);
    free(a->voice_by_entity.items);
}

static const tn_system systems[] = {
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
    .components = components,
    .events = events,
    .systems = systems,
    .listeners = listeners,
    .functions = functions,
    .file_types = bus_file_types,
    .create = create,
    .stop = stop,
    .destroy = destroy,
};
