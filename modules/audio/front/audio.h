// The state of the audio service. It follows the world and never writes it.
//
// A voice is a sound that is playing, and there may be any number. The few that matter most have one of the
// backend's tracks; the rest only keep time.
#pragma once

#include "buses.h"

#include <tenon/audio_backend.h>
#include <tenon/sound.h>

// The "sound" component.
typedef struct sound_settings {
    tn_name file, bus;
    double volume, pitch, range;
    bool loop, positioned;
} sound_settings;

// What to play and where, which is also the "sound_played" event.
typedef struct cue {
    sound_settings settings;
    tn_vec2 position;
    tn_name scene; // NULL is wherever the listener is.
} cue;

// What a voice has given to a track.
typedef struct stream {
    bool open, looped;
    uint32_t track, channels;
    uint64_t revision; // Of the asset.
    uint64_t next;     // The frame to feed next.
} stream;

typedef struct voice {
    cue cue;
    tn_entity entity;      // Whose component it follows, if anyone's.
    const tn_asset *asset; // Found afresh in each frame. NULL while the file is absent.
    double seconds;        // Into the sound.
    float gain, pan;
    bool begun;    // Has been through a frame, so time passes for it.
    bool finished; // It stays as long as its entity, so as not to start again.
    bool found;    // Its entity was there at the last look.
    stream stream;
} voice;

typedef struct audio {
    const tn_host *host;
    const tn_slot *backend; // NULL until there is a sound file.
    const tn_slot *render;  // NULL in a run with no window.
    uint64_t epoch;         // Of the backend that the streams were opened on.
    bool looked;            // For a sound file, since the last reload.
    tn_component sound, transform;
    bus_board board;

    TN_ARRAY(voice) voices;
    TN_ARRAY(uint32_t) voice_by_entity; // Stale entries are told apart by the voice's own handle.
    uint32_t loose_voices;              // Those with no entity.
    float block[TN_BLOCK_FRAMES * 2];
} audio;

static inline tn_sound *sound_of(const voice *v) { return v->asset->data; }

// voices.c

void play_once(audio *a, const cue *c);

// Makes the voices agree with the components in player 0's scene.
void follow_world(audio *a);

// The same after a load, when the sounds that play once have already been heard.
void follow_restored_world(audio *a);

// Moves the voices on by `dt` seconds, and sets their gains and pans.
void advance_voices(audio *a, tn_vec2 listener, double dt);

// tracks.c

// Takes a voice off its track, if it has one. It keeps its place in the sound.
void close_stream(audio *a, voice *v);

// Closes the streams that no longer fit their voices, and forgets those of an earlier backend.
void check_streams(audio *a);

// Gives out the tracks, and fills them.
void feed_tracks(audio *a);
