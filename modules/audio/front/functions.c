// What scripts and the console can ask of the audio service.
#include "audio.h"

typedef struct play_arguments {
    tn_name file;
    tn_vec2 position;
    sound_settings options;
} play_arguments;

static bool emit_cue(const audio *a, const tn_invocation *call, bool positioned) {
    const play_arguments *given = call->arguments;
    cue c = {given->options, given->position, tn_scene_id(a->host, call->context.scene)};
    c.settings.file = given->file;
    c.settings.positioned = positioned;
    tn_emit(a->host, &audio_events[0], &c, 1);
    return true;
}

static bool play_sound(void *self, const tn_invocation *call) { return emit_cue(self, call, false); }
static bool play_sound_at(void *self, const tn_invocation *call) { return emit_cue(self, call, true); }

#define FILE_ARGUMENT TN_FIELD(play_arguments, file, TN_REF), .kind = "sound", .flags = TN_REQUIRED

static const tn_field play_fields[] = {
    {FILE_ARGUMENT},
    {TN_FIELD(play_arguments, options, TN_RECORD), .schema = &play_options},
    {0},
};

static const tn_field play_at_fields[] = {
    {FILE_ARGUMENT},
    {TN_FIELD(play_arguments, position, TN_VEC2), .flags = TN_REQUIRED},
    {TN_FIELD(play_arguments, options, TN_RECORD), .schema = &play_at_options},
    {0},
};

typedef struct playing {
    tn_name file, bus;
    tn_entity entity;
    double seconds, gain, pan;
    bool heard;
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
            (playing){v->cue.settings.file, v->cue.settings.bus, v->entity, v->seconds, v->gain, v->pan,
                      v->stream.open};
    }
    return true;
}

static const tn_field playing_fields[] = {
    {TN_FIELD(playing, file, TN_REF), .doc = "The sound."},
    {TN_FIELD(playing, bus, TN_NAME), .doc = "Whose volume it follows."},
    {TN_FIELD(playing, entity, TN_ENTITY), .doc = "Whose sound component it is, if anyone's."},
    {TN_FIELD(playing, seconds, TN_FLOAT), .doc = "How far it has got."},
    {TN_FIELD(playing, gain, TN_FLOAT), .doc = "Its volume, after its distance, its fade and its buses."},
    {TN_FIELD(playing, pan, TN_FLOAT), .doc = "From -1, all left, to 1, all right."},
    {TN_FIELD(playing, heard, TN_BOOL), .doc = "Whether it is in the mix, and not just keeping time."},
    {0},
};

static const tn_schema playing_schema = {.name = "playing", TN_STRUCT(playing, playing_fields)};
static const tn_field playing_record = {.type = TN_RECORD, .schema = &playing_schema};

static const tn_field playing_list_fields[] = {
    {TN_FIELD(playing_list, sounds, TN_LIST), .element = &playing_record},
    {0},
};

const tn_function audio_functions[] = {
    {
        .name = "play_sound",
        .doc = "Plays a sound once, with no position.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(play_arguments, play_fields)},
        .run = play_sound,
    },
    {
        .name = "play_sound_at",
        .doc = "Plays a sound once, from a place.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(play_arguments, play_at_fields)},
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
