// The "animation" component. Its clock is part of the simulation, so it is saved and replayed, and a script
// can wait for a clip to end. Drawing only reads it.
#include "sprites.h"

typedef struct entity_and_clip {
    tn_entity entity;
    tn_name clip;
} entity_and_clip;

static const tn_field entity_and_clip_fields[] = {
    {TN_FIELD(entity_and_clip, entity, TN_ENTITY), .flags = TN_REQUIRED, .doc = "Has an animation."},
    {TN_FIELD(entity_and_clip, clip, TN_NAME), .flags = TN_REQUIRED, .doc = "One of its sheet's."},
    {0},
};

const tn_schema animation_events[] = {
    {
        .name = "clip_finished",
        .doc = "A clip that does not loop has come to its end.",
        TN_STRUCT(entity_and_clip, entity_and_clip_fields),
    },
    {0},
};

const tn_field animation_fields[] = {
    {TN_FIELD(animation, sheet, TN_REF), .kind = "sheet", .flags = TN_REQUIRED, .doc = "Has the clips."},
    {TN_FIELD(animation, clip, TN_NAME), .doc = "Setting another one plays it from its start."},
    {TN_FIELD(animation, speed, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1000,
     .doc = "Multiplies the clip's rate."},
    {TN_FIELD(animation, row, TN_INT), .flags = TN_MIN | TN_MAX, .max = TN_MAX_IMAGE_SIDE,
     .doc = "Takes each frame from this many rows further down."},
    {TN_FIELD(animation, time, TN_FLOAT), .flags = TN_STATE | TN_MIN, .doc = "Seconds into the clip."},
    {TN_FIELD(animation, finished, TN_BOOL), .flags = TN_STATE,
     .doc = "A clip that does not loop has come to its end."},
    {TN_FIELD(animation, timed_clip, TN_NAME), .flags = TN_STATE,
     .doc = "The clip that the time belongs to. The engine keeps it."},
    {0},
};

static void start_clip(animation *a, tn_name name) {
    a->clip = a->timed_clip = name;
    a->time = 0;
    a->finished = false;
}

void advance_animations(void *self, const tn_batch *batch, double dt) {
    sprites *s = self;
    animation *animations = batch->columns[0];
    reel r = {0};
    for (uint32_t i = 0; i < batch->count; i++) {
        animation *a = &animations[i];
        if (!a->timed_clip) a->timed_clip = a->clip; // The first clip keeps the time that it was given.
        if (a->timed_clip != a->clip) start_clip(a, a->clip);
        load_reel(s, a, &r);
        if (!r.clip) continue;

        const bool was_finished = a->finished;
        const double count = r.clip->frames.count;
        a->time += dt * a->speed;
        const bool at_end = frames_shown(r.clip, a->time) >= count;
        if (at_end) a->time = r.clip->loop ? fmod(a->time, count / r.clip->rate) : count / r.clip->rate;
        a->finished = at_end && !r.clip->loop;
        if (a->finished && !was_finished) {
            tn_emit(s->host, &animation_events[0], &(entity_and_clip){batch->entities[i], a->clip}, 1);
        }
    }
}

static bool play_clip(void *self, const tn_invocation *call) {
    const sprites *s = self;
    const entity_and_clip *wanted = call->arguments;
    animation *a = tn_get(s->host, wanted->entity, s->animation);
    if (!a) return tn_fail(call->error, TN_ERROR_MISSING, "the entity has no animation component");
    start_clip(a, wanted->clip);
    return true;
}

const tn_function animation_functions[] = {
    {
        .name = "play_clip",
        .doc = "Plays a clip from its start, even the one that is playing.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
        .arguments = {TN_STRUCT(entity_and_clip, entity_and_clip_fields)},
        .run = play_clip,
    },
    {0},
};
