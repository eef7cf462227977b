// The audio service's components and its event. Each of their structs begins with a sound_settings, so one
// description of a field serves them all.
#include "audio.h"

#define SETTING(member, type) TN_FIELD(sound_settings, member, type)
#define BETWEEN(low, high) .flags = TN_MIN | TN_MAX, .min = (low), .max = (high)

#define FILE_FIELD SETTING(file, TN_REF), .kind = "sound", .doc = "The sound."
#define VOLUME SETTING(volume, TN_FLOAT), BETWEEN(0, 1), .doc = "1 is as recorded."
#define PITCH SETTING(pitch, TN_FLOAT), BETWEEN(0.25, 4), .doc = "2 is twice as fast, and an octave higher."
#define BUS SETTING(bus, TN_NAME), .doc = "Whose volume it follows."
#define PRIORITY SETTING(priority, TN_INT), .doc = "When too many sounds play, the higher ones are heard."
#define RANGE \
    SETTING(range, TN_FLOAT), .flags = TN_MIN, .min = 1, .doc = "Units at which it fades to nothing."
#define POSITIONED SETTING(positioned, TN_BOOL), .doc = "Fades and pans with its place, if it has one."
#define FADE \
    SETTING(fade, TN_FLOAT), BETWEEN(0, 60), .doc = "Seconds that it takes to come in, and to go out."
#define LOOP_FROM SETTING(loop_from, TN_FLOAT), .flags = TN_MIN, .doc = "Seconds of intro that a loop skips."

const cue default_cue = {
    .settings = {.bus = "effects", .volume = 1, .pitch = 1, .range = 1500, .positioned = true}};

static const music_settings default_music = {.sound = {.bus = "music", .volume = 1, .pitch = 1, .fade = 2}};

static const tn_field sound_fields[] = {
    {FILE_FIELD}, {SETTING(loop, TN_BOOL), .doc = "Plays again and again."},
    {VOLUME},     {PITCH},
    {RANGE},      {POSITIONED},
    {BUS},        {PRIORITY},
    {FADE},       {LOOP_FROM},
    {0},
};

static const tn_field music_fields[] = {
    {FILE_FIELD},
    {VOLUME},
    {PITCH},
    {BUS},
    {FADE},
    {LOOP_FROM},
    {TN_FIELD(music_settings, size, TN_VEC2), .flags = TN_MIN, .doc = "Of its area, if that is a box."},
    {TN_FIELD(music_settings, radius, TN_FLOAT), .flags = TN_MIN, .doc = "Of its area, if that is a circle."},
    {SETTING(priority, TN_INT), .doc = "Where areas overlap, the highest plays; then the smallest."},
    {0},
};

const tn_schema audio_components[] = {
    {
        .name = "sound",
        .doc = "Plays from when the entity appears.",
        TN_STRUCT(sound_settings, sound_fields),
        .defaults = &default_cue.settings,
    },
    {
        .name = "music",
        .doc = "The music of a scene, or of an area round the entity. One cross-fades into the next.",
        TN_STRUCT(music_settings, music_fields),
        .defaults = &default_music,
    },
    {.name = "listener", .doc = "Sounds are heard from here, and not from the centre of the view."},
    {0},
};

static const tn_field event_fields[] = {
    {FILE_FIELD},
    {VOLUME},
    {PITCH},
    {RANGE},
    {POSITIONED},
    {BUS},
    {PRIORITY},
    {TN_FIELD(cue, position, TN_VEC2), .doc = "Where it comes from."},
    {TN_FIELD(cue, scene, TN_REF), .kind = "scene", .doc = "Where it can be heard; null is everywhere."},
    {0},
};

const tn_schema audio_events[] = {
    {
        .name = "sound_played",
        .doc = "A sound is to be played once.",
        TN_STRUCT(cue, event_fields),
        .defaults = &default_cue,
    },
    {0},
};

static const tn_field play_fields[] = {{VOLUME}, {PITCH}, {BUS}, {PRIORITY}, {0}};
static const tn_field play_at_fields[] = {{VOLUME}, {PITCH}, {RANGE}, {BUS}, {PRIORITY}, {0}};

const tn_schema play_options = {
    .name = "play_options", TN_STRUCT(sound_settings, play_fields), .defaults = &default_cue.settings};
const tn_schema play_at_options = {
    .name = "play_at_options", TN_STRUCT(sound_settings, play_at_fields), .defaults = &default_cue.settings};
