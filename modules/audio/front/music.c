// The "music" component. One piece is wanted at a time. Its voice belongs to no entity, so it plays straight
// on into another area, another scene or a loaded game that wants the same file.
#include "audio.h"

#include <tenon/transform.h>

typedef struct candidate {
    const music_settings *music; // NULL is silence.
    double area;
    tn_entity entity;
} candidate;

static double area_of(const music_settings *m) {
    if (m->radius > 0) return M_PI * m->radius * m->radius;
    return m->size.x > 0 && m->size.y > 0 ? m->size.x * m->size.y : INFINITY;
}

static bool covers_a_listener(const audio *a, const music_settings *m, tn_vec2 center) {
    for (uint32_t i = 0; i < a->listener_count; i++) {
        const tn_vec2 away = tn_vec2_sub(a->listeners[i], center);
        const bool in_box = fabs(away.x) <= m->size.x / 2 && fabs(away.y) <= m->size.y / 2;
        if (m->radius > 0 ? tn_vec2_length(away) <= m->radius : in_box) return true;
    }
    return false;
}

static bool wins(candidate c, candidate best) {
    if (!best.music) return true;
    if (c.music->sound.priority != best.music->sound.priority)
        return c.music->sound.priority > best.music->sound.priority;
    return c.area != best.area ? c.area < best.area : c.entity.index < best.entity.index;
}

static const music_settings *wanted_music(const audio *a) {
    candidate best = {0};
    for (tn_batch batch = {.scene = heard_scene(a), .components = {a->music}};
         batch.scene.index && tn_next(a->host, &batch);) {
        const music_settings *all = batch.columns[0];
        const tn_transform *transforms = tn_column(a->host, &batch, a->transform);
        for (uint32_t i = 0; i < batch.count; i++) {
            const candidate c = {&all[i], area_of(&all[i]), batch.entities[i]};
            const tn_vec2 center = transforms ? transforms[i].position : (tn_vec2){0};
            const bool lost = all[i].sound.file && !tn_find_asset(a->host, all[i].sound.file);
            if (!lost && wins(c, best) && (isinf(c.area) || covers_a_listener(a, c.music, center))) best = c;
        }
    }
    return best.music;
}

// Sends every piece out, and returns the one that plays the wanted file, if one does.
static voice *dismiss_all(audio *a, const music_settings *wanted) {
    voice *same = NULL;
    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        if (!v->is_music || v->finished) continue;
        if (wanted && v->cue.settings.file == wanted->sound.file) same = v;
        if (wanted) v->cue.settings.fade = wanted->sound.fade; // So that the two cross evenly.
        v->leaving = true;
    }
    return same;
}

void follow_music(audio *a) {
    const music_settings *wanted = wanted_music(a);
    voice *v = dismiss_all(a, wanted);
    if (!wanted || !wanted->sound.file) return;
    if (!v) {
        const uint32_t index = TN_APPEND(&a->voices, (voice){.is_music = true});
        v = &a->voices.items[index];
    }
    v->leaving = false;
    v->cue.settings = wanted->sound;
    v->cue.settings.loop = true;
    v->cue.settings.priority = INT64_MAX; // A gap in it is noticed most.
}
