// Where the listeners are, and how loud each voice is there and from which side.
#include "audio.h"

#include <tenon/render.h>
#include <tenon/transform.h>

void find_listeners(audio *a) {
    a->listener_count = 0;
    for (tn_batch batch = {.scene = heard_scene(a), .components = {a->transform, a->listener}};
         batch.scene.index && tn_next(a->host, &batch);) {
        const tn_transform *transforms = batch.columns[0];
        for (uint32_t i = 0; i < batch.count && a->listener_count < MAX_LISTENERS; i++) {
            a->listeners[a->listener_count++] = transforms[i].position;
        }
    }
    if (a->listener_count) return;
    a->listeners[a->listener_count++] = a->render ? tn_render_view((tn_render){a->render}).center
                                                  : tn_vec2_scale(a->host->game->window_size, 0.5);
}

static tn_vec2 from_nearest_listener(const audio *a, tn_vec2 position) {
    tn_vec2 nearest = tn_vec2_sub(position, a->listeners[0]);
    for (uint32_t i = 1; i < a->listener_count; i++) {
        const tn_vec2 away = tn_vec2_sub(position, a->listeners[i]);
        if (tn_vec2_length(away) < tn_vec2_length(nearest)) nearest = away;
    }
    return nearest;
}

static void locate(const audio *a, voice *v) {
    const sound_settings *settings = &v->cue.settings;
    const tn_vec2 away = settings->positioned ? from_nearest_listener(a, v->cue.position) : (tn_vec2){0};
    // The listener floats over the world, so that a sound that passes by does not leap from ear to ear.
    const double height = settings->range / 3;
    v->nearness = settings->positioned ? fmax(0, 1 - tn_vec2_length(away) / settings->range) : 1;
    v->pan = settings->positioned && v->nearness > 0 ? (float)(away.x / hypot(away.x, height)) : 0;
}

static const bus *bus_of(audio *a, const voice *v) {
    const bus *found = find_bus(&a->board, v->cue.settings.bus);
    if (found) return found;
    if (!a->complained) {
        tn_warn_at(
            a->host, v->asset->place,
            "this is played on the bus \"%.60s\", which is not effects, music, voice or master, and has "
            "no file in buses/",
            tn_text(v->cue.settings.bus));
    }
    a->complained = true;
    return &a->board.buses[v->is_music ? BUS_MUSIC : BUS_EFFECTS];
}

void place_voices(audio *a) {
    for (voice *v = a->voices.items; v != a->voices.items + a->voices.count; v++) {
        if (v->finished) continue;
        // One that was left behind ends as it was.
        if (!v->cue.settings.positioned || is_in_earshot(a, &v->cue)) locate(a, v);
        // Along a sine, the two halves of a cross-fade keep their power between them.
        const double faded = v->presence < 1 ? sin(v->presence * M_PI_2) : 1;
        v->gain = (float)(v->cue.settings.volume * v->nearness * faded * bus_of(a, v)->gain);
    }
}
