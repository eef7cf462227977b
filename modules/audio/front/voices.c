// Which sounds are playing, how far each has got, and how it reaches the listener.
#include "audio.h"

#include <tenon/transform.h>

enum { MAX_LOOSE_VOICES = 256 };

static tn_name listeners_scene(const audio *a) { return tn_scene_id(a->host, tn_player_scene(a->host, 0)); }

static bool is_near(const cue *c, tn_name scene) { return !c->scene || c->scene == scene; }

void play_once(audio *a, const cue *c) {
    if (a->loose_voices >= MAX_LOOSE_VOICES || !is_near(c, listeners_scene(a))) return;
    voice v = {.cue = *c};
    v.cue.settings.loop = false;
    TN_APPEND(&a->voices, v);
    a->loose_voices++;
}

// With no entity to end it, a loop would go on for ever.
static void let_loose(voice *v) {
    v->entity = (tn_entity){0};
    v->finished |= v->cue.settings.loop;
    v->cue.settings.loop = false;
}

static voice *voice_of(audio *a, tn_entity entity) {
    TN_RESERVE(&a->voice_by_entity, entity.index + 1);
    uint32_t *index = &a->voice_by_entity.items[entity.index];
    if (*index >= a->voices.count || !tn_same_entity(a->voices.items[*index].entity, entity)) {
        *index = TN_APPEND(&a->voices, (voice){.entity = entity});
    }
    return &a->voices.items[*index];
}

static void follow_batch(audio *a, const tn_batch *batch) {
    const sound_settings *settings = batch->columns[0];
    const tn_transform *transforms = tn_column(a->host, batch, a->transform);
    const tn_name scene = tn_scene_id(a->host, batch->scene);
    for (uint32_t i = 0; i < batch->count; i++) {
        voice *v = voice_of(a, batch->entities[i]);
        if (v->cue.settings.file != settings[i].file) {
            close_stream(a, v);
            *v = (voice){.entity = v->entity};
        }
        v->cue = (cue){.settings = settings[i], .scene = scene};
        if (transforms) v->cue.position = transforms[i].position;
        else v->cue.settings.positioned = false;
        v->found = true;
    }
}

void follow_world(audio *a) {
    const tn_scene scene = tn_player_scene(a->host, 0);
    for (tn_batch batch = {.scene = scene, .components = {a->sound}};
         scene.index && tn_next(a->host, &batch);) {
        follow_batch(a, &batch);
    }
    uint32_t kept = 0;
    a->loose_voices = 0;
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (!v->found) let_loose(v);
        v->found = false;
        if (v->entity.index) {
            a->voice_by_entity.items[v->entity.index] = kept;
        } else if (v->finished) {
            close_stream(a, v);
            continue;
        } else {
            a->loose_voices++;
        }
        a->voices.items[kept++] = *v;
    }
    a->voices.count = kept;
}

void follow_restored_world(audio *a) {
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (v->cue.settings.loop) continue;
        v->finished |= !v->begun; // The world that it belongs to has gone before it was heard.
        let_loose(v);
    }
    follow_world(a);
    const bool restarted = a->host->game->tick == 0;
    for (uint32_t i = 0; i < a->voices.count && !restarted; i++) {
        voice *v = &a->voices.items[i];
        if (v->entity.index && !v->cue.settings.loop) v->finished = true;
    }
}

// A voice with a track goes by the backend's clock instead.
static void keep_time(voice *v, double dt) {
    const sound_settings *settings = &v->cue.settings;
    const double length = (double)sound_of(v)->frames / sound_of(v)->rate;
    if (v->finished && settings->loop) {
        v->finished = false;
        v->seconds = 0;
    } else if (v->begun && !v->finished && !v->stream.open) {
        v->seconds += dt * settings->pitch;
        if (settings->loop) v->seconds = fmod(v->seconds, length);
        else v->finished = v->seconds >= length;
    }
    v->begun = true;
}

static double gain_of_bus(const audio *a, const voice *v) {
    const bus *b = find_bus(&a->board, v->cue.settings.bus);
    return (b ? b : &a->board.buses[BUS_EFFECTS])->gain;
}

static void place(const audio *a, voice *v, tn_vec2 listener) {
    const sound_settings *settings = &v->cue.settings;
    const tn_vec2 away = settings->positioned ? tn_vec2_sub(v->cue.position, listener) : (tn_vec2){0};
    // The listener floats over the world, so that a sound that passes by does not leap from ear to ear.
    const double height = settings->range / 3;
    const double nearness = fmax(0, 1 - tn_vec2_length(away) / settings->range);
    v->gain = (float)(settings->volume * nearness * gain_of_bus(a, v));
    v->pan = nearness > 0 ? (float)(away.x / hypot(away.x, height)) : 0;
}

void advance_voices(audio *a, tn_vec2 listener, double dt) {
    const tn_name scene = listeners_scene(a);
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (v->asset) keep_time(v, dt);
        else v->finished = true;
        if (is_near(&v->cue, scene)) place(a, v, listener); // One that was left behind ends as it was.
    }
}
