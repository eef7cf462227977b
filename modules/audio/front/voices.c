// Which sounds are playing, and how far each has got.
#include "audio.h"

#include <tenon/transform.h>

// The lowest in priority, and of those the one that has played the longest.
static voice *least_missed(const audio *a) {
    voice *least = NULL;
    for (uint32_t i = 0; i < a->loose_count; i++) {
        voice *v = &a->voices.items[a->loose[i]];
        if (v->finished) return v;
        const int64_t lowest = least ? least->cue.settings.priority : INT64_MAX;
        const int64_t own = v->cue.settings.priority;
        if (!least || own < lowest || (own == lowest && v->seconds > least->seconds)) least = v;
    }
    return least;
}

// Keeps a voice that has no entity. With too many of those, it takes another's place or is dropped.
static void add_loose(audio *a, voice v) {
    if (a->loose_count < MAX_LOOSE_VOICES) {
        a->loose[a->loose_count++] = TN_APPEND(&a->voices, v);
        return;
    }
    voice *least = least_missed(a);
    const bool yields = least->finished || least->cue.settings.priority <= v.cue.settings.priority;
    close_stream(a, yields ? least : &v);
    if (yields) *least = v;
}

void play_once(audio *a, const cue *c) {
    if (!is_in_earshot(a, c)) return;
    voice v = {.cue = *c};
    v.cue.settings.loop = false;
    add_loose(a, v);
}

// Parts the sound from its entity, and leaves a blank voice in its place. With no entity to end it, a loop
// would go on for ever. Voices may move.
static void let_loose(audio *a, uint32_t index, bool fades_out) {
    voice v = a->voices.items[index];
    a->voices.items[index] = (voice){.entity = v.entity};
    v.entity = (tn_entity){0};
    v.leaving = fades_out || v.cue.settings.loop;
    if (v.finished || !v.cue.settings.file || (v.leaving && v.cue.settings.fade == 0)) close_stream(a, &v);
    else add_loose(a, v);
}

static uint32_t voice_of(audio *a, tn_entity entity) {
    TN_RESERVE(&a->voice_by_entity, entity.index + 1);
    uint32_t *index = &a->voice_by_entity.items[entity.index];
    if (*index >= a->voices.count || !tn_same_entity(a->voices.items[*index].entity, entity)) {
        *index = TN_APPEND(&a->voices, (voice){.entity = entity});
    }
    return *index;
}

static void follow_batch(audio *a, const tn_batch *batch) {
    const sound_settings *settings = batch->columns[0];
    const tn_transform *transforms = tn_column(a->host, batch, a->transform);
    const tn_name scene = tn_scene_id(a->host, batch->scene);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t index = voice_of(a, batch->entities[i]);
        if (a->voices.items[index].cue.settings.file != settings[i].file) let_loose(a, index, true);
        voice *v = &a->voices.items[index];
        v->cue = (cue){.settings = settings[i], .scene = scene};
        if (transforms) v->cue.position = transforms[i].position;
        else v->cue.settings.positioned = false;
        v->found = true;
    }
}

static void sweep(audio *a) {
    uint32_t kept = 0;
    a->loose_count = 0;
    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        if (v->entity.index ? !v->found : v->finished) {
            close_stream(a, v);
            continue;
        }
        if (v->entity.index) a->voice_by_entity.items[v->entity.index] = kept;
        else if (!v->is_music) a->loose[a->loose_count++] = kept;
        v->found = false;
        a->voices.items[kept++] = *v;
    }
    a->voices.count = kept;
}

void follow_world(audio *a) {
    for (tn_batch batch = {.scene = heard_scene(a), .components = {a->sound}};
         batch.scene.index && tn_next(a->host, &batch);) {
        follow_batch(a, &batch);
    }
    for (uint32_t i = 0; i < a->voices.count; i++) {
        if (a->voices.items[i].entity.index && !a->voices.items[i].found) let_loose(a, i, false);
    }
    sweep(a);
}

void follow_restored_world(audio *a) {
    for (uint32_t i = 0; i < a->voices.count; i++) {
        voice *v = &a->voices.items[i];
        if (v->cue.settings.loop) continue;
        v->finished |= !v->begun; // The world that it belongs to has gone before it was heard.
        if (v->entity.index) let_loose(a, i, false);
    }
    follow_world(a);
    const bool restarted = a->host->game->tick == 0;
    for (uint32_t i = 0; i < a->voices.count && !restarted; i++) {
        voice *v = &a->voices.items[i];
        if (v->entity.index && !v->cue.settings.loop) v->finished = true;
    }
}

uint64_t loop_frame(const voice *v) {
    const double shortest_lap = 0.5; // Each lap of a long sound costs a seek.
    const tn_sound *sound = sound_of(v);
    if (!v->cue.settings.loop) return sound->frames;
    const double frame = round(v->cue.settings.loop_from * sound->rate);
    return frame + shortest_lap * sound->rate <= (double)sound->frames ? (uint64_t)frame : 0;
}

// For a voice with a track, the backend's clock then has the last word.
static void keep_time(voice *v, double dt) {
    const tn_sound *sound = sound_of(v);
    const double length = (double)sound->frames / sound->rate;
    const double again = (double)loop_frame(v) / sound->rate;
    v->seconds += dt * v->cue.settings.pitch;
    if (v->seconds < length) return;
    if (v->cue.settings.loop) v->seconds = again + fmod(v->seconds - again, length - again);
    else v->finished = !v->stream.open;
}

static void fade(voice *v, double dt) {
    const double step = v->cue.settings.fade > 0 ? dt / v->cue.settings.fade : 1;
    v->presence = v->leaving ? fmax(0, v->presence - step) : fmin(1, v->presence + step);
    v->finished |= v->leaving && v->presence == 0;
}

void advance_voices(audio *a, double dt) {
    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        v->asset = tn_find_asset(a->host, v->cue.settings.file);
        if (!v->asset) v->finished = true;
        else if (v->finished && v->entity.index && v->cue.settings.loop) v->finished = v->begun = false;
        if (v->finished) continue;
        if (v->begun) keep_time(v, dt);
        else v->seconds = 0;
        v->begun = true;
        fade(v, dt);
    }
}
