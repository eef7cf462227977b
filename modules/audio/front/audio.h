// The state of the audio service. It follows the world and never writes it.
//
// A voice is a sound that is playing, and there may be any number. The few that matter most have one of the
// backend's tracks; the rest only keep time.
#pragma once

#include "buses.h"

#include <tenon/audio_backend.h>
#include <tenon/sound.h>

enum { MAX_LISTENERS = 8, MAX_LOOSE_VOICES = 256 };

// The "sound" component.
typedef struct sound_settings {
    tn_name file, bus;
    double volume, pitch, range, fade, loop_from;
    int64_t priority;
    bool loop, positioned;
} sound_settings;

// The "music" component. Its priority ranks it among the music, and not among the voices.
typedef struct music_settings {
    sound_settings sound;
    tn_vec2 size;
    double radius;
} music_settings;

// What to play and where, which is also the "sound_played" event.
typedef struct cue {
    sound_settings settings;
    tn_vec2 position;
    tn_name scene; // NULL is wherever the listener is.
} cue;

// What a voice has given to a track.
typedef struct stream {
    bool open;
    uint32_t track, channels;
    uint64_t revision;  // Of the asset.
    uint64_t loop_from; // The frame that follows the last. The sound's length, if none does.
    uint64_t next;      // The frame to feed next, counted on through the laps of a loop.
    bool cuts_in;       // Its next block starts in the middle of a wave.
} stream;

typedef struct voice {
    cue cue;
    tn_entity entity;      // Whose component it follows, if anyone's.
    const tn_asset *asset; // Found afresh in each frame. NULL while the file is absent.
    double seconds;        // Into the sound.
    double presence;       // How far it has faded in, from 0 to 1.
    double nearness;       // To a listener: 0 is out of range, and 1 is right there.
    float gain, pan;
    bool is_music;
    bool begun;    // Has been through a frame, so time passes for it.
    bool leaving;  // Fades out, and is then finished.
    bool finished; // It stays as long as its entity, so as not to start again.
    bool found;    // Its entity was there at the last look.
    stream stream;
} voice;

// One of the backend's. When its voice is done with it, it dies away before it is closed.
typedef struct track {
    bool open;
    bool dying;     // The backend has been told.
    double release; // Seconds left to die away in. Zero while it has a voice.
    tn_track mix;
} track;

typedef struct audio {
    const tn_host *host;
    const tn_slot *backend; // NULL until there is a sound file.
    const tn_slot *render;  // NULL in a run with no window.
    bool looked;            // For a sound file, since the last reload.
    bool complained;        // Of an unknown bus, since then.
    tn_component sound, music, listener, transform;
    bus_board board;

    tn_vec2 listeners[MAX_LISTENERS];
    uint32_t listener_count;

    TN_ARRAY(voice) voices;
    TN_ARRAY(uint32_t) voice_by_entity; // Stale entries are told apart by the voice's own handle.
    uint32_t loose[MAX_LOOSE_VOICES];   // The indexes of those that are neither an entity's nor music.
    uint32_t loose_count;

    uint64_t epoch; // Of the backend that the tracks belong to.
    uint32_t track_count;
    track tracks[TN_MAX_TRACKS];
    float block[TN_BLOCK_FRAMES * 2];
} audio;

static inline tn_sound *sound_of(const voice *v) { return v->asset->data; }

// Only player 0's scene is heard.
static inline tn_scene heard_scene(const audio *a) { return tn_player_scene(a->host, 0); }

static inline bool is_in_earshot(const audio *a, const cue *c) {
    return !c->scene || c->scene == tn_scene_id(a->host, heard_scene(a));
}

// schemas.c and functions.c

extern const cue default_cue;
extern const tn_schema audio_components[], audio_events[], play_options, play_at_options;
extern const tn_function audio_functions[];

// voices.c

void play_once(audio *a, const cue *c);

// Makes the voices agree with the "sound" components.
void follow_world(audio *a);

// The same after a load, when the sounds that play once have already been heard.
void follow_restored_world(audio *a);

// The frame that a voice goes back to at the end of its sound. The sound's length, if it does not loop.
uint64_t loop_frame(const voice *v);

// Moves the voices, and their fades, on by `dt` seconds.
void advance_voices(audio *a, double dt);

// music.c

// Brings in the music of the place where the listeners are, and sends any other out.
void follow_music(audio *a);

// hearing.c

void find_listeners(audio *a);

// Sets each voice's gain and pan.
void place_voices(audio *a);

// tracks.c

// Takes a voice off its track, if it has one. It keeps its place in the sound.
void close_stream(audio *a, voice *v);

// Closes the streams that no longer fit their voices, and forgets those of an earlier backend.
void check_streams(audio *a);

// Gives out the tracks, and fills them.
void feed_tracks(audio *a, double dt);

void close_tracks(audio *a);
