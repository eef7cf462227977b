// Plays a recording. Actions are set as each tick begins; every other cue becomes a request, so that it is
// carried out between the same two ticks as when it was recorded, and in the same order.
#include "replay.h"

static bool is_playing(const playback *p) { return p->recording.cues.count > 0; }

// No console command does these.
static bool is_own(const cue *c) { return c->kind == CUE_RESTORE || c->kind == CUE_END; }

static const cue *due_cue(const playback *p) {
    const cue *c = &p->recording.cues.items[p->next];
    return p->next < p->recording.cues.count && c->step == p->step ? c : NULL;
}

static void request_due_cues(playback *p) {
    for (const cue *c; (c = due_cue(p)) && c->kind != CUE_ACTIONS; p->next++) {
        if (c->kind == CUE_REQUEST) tn_request(p->host, c->value->string, NULL);
        else if (c->kind == CUE_COLLISION) p->collision = c;
        else if (is_own(c)) tn_request(p->host, PLAY_CUE, NULL);
    }
}

static void warn_of_changes(playback *p) {
    const recording *r = &p->recording;
    const char *changes = tn_changes_since(p->host, r->stamp, &p->recording.arena);
    const tn_place file = {.file = r->cues.items[0].place.file};
    if (changes) tn_warn_at(p->host, file, "this may play out differently: %s", changes);
    for (const cue *c = r->cues.items; c < r->cues.items + r->cues.count; c++) {
        if (c->kind != CUE_RELOADED) continue;
        tn_warn_at(p->host, c->place,
                   "this may play out differently: the packages changed while it was recorded");
        break;
    }
}

bool begin_playback(playback *p, const char *path, tn_error *error) {
    if (is_playing(p)) return tn_fail(error, TN_ERROR_DATA, "--play may be given only once");
    if (!read_recording(p->host, path, &p->recording, error) ||
        !tn_restore(p->host, p->recording.cues.items[0].value, error)) {
        free_recording(&p->recording);
        return false;
    }
    warn_of_changes(p);
    tn_set_mode(p->host, TN_MODE_REPLAYING, true);
    p->next = p->next_own = 1;
    request_due_cues(p);
    return true;
}

static void hold_actions(playback *p, const cue *c) {
    for (uint32_t i = 0; i < c->value->count; i++) {
        const tn_value *action = &c->value->items[i];
        read_action(action, held_value(&p->held[c->player], tn_intern(p->host, action->key)));
    }
}

static void overrule_actions(const playback *p, uint32_t player) {
    uint32_t count;
    const tn_action *live = tn_actions(p->host, player, &count);
    for (uint32_t i = 0; i < count; i++) tn_set_action(p->host, player, live[i].name, (tn_vec2){0});
    const held_actions *held = &p->held[player];
    for (uint32_t i = 0; i < held->count; i++)
        tn_set_action(p->host, player, held->items[i].name, held->items[i].value);
}

static void warn_of_backend(playback *p) {
    const char *used = p->collision ? collision_backend(p->host) : NULL;
    if (!used || strcmp(used, p->collision->value->string) == 0) return;
    tn_warn_at(p->host, p->collision->place,
               "this may play out differently: it was recorded with the collision backend \"%s\", not \"%s\"",
               p->collision->value->string, used);
    p->collision = NULL;
}

void play_actions(playback *p) {
    if (!is_playing(p)) return;
    warn_of_backend(p);
    for (const cue *c; (c = due_cue(p)) && c->kind == CUE_ACTIONS; p->next++) hold_actions(p, c);
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) overrule_actions(p, player);
    p->step++;
    request_due_cues(p);
}

static void finish(playback *p, const cue *end) {
    const char *hash = hash_text(p->host, &p->recording.arena);
    if (!end->value) {
        tn_warn_at(p->host, end->place, "the recording was cut short here");
    } else if (strcmp(hash, end->value->string) != 0) {
        tn_warn_at(p->host, end->place, "this played out differently: it ended on the hash %s, not %s", hash,
                   end->value->string);
    }
    tn_set_mode(p->host, TN_MODE_REPLAYING, false);
    free_recording(&p->recording);
    p->collision = NULL;
    p->finished = true;
}

bool play_cue(playback *p, tn_error *error) {
    while (is_playing(p) && p->next_own < p->next) {
        const cue *c = &p->recording.cues.items[p->next_own++];
        if (!is_own(c)) continue;
        if (c->kind == CUE_END) finish(p, c);
        else if (!tn_restore(p->host, c->value, error)) tn_report(p->host, TN_ERROR, error);
        return true;
    }
    return tn_fail(error, TN_ERROR_STATE, "no recording is waiting for that");
}

void free_playback(playback *p) {
    free_recording(&p->recording);
    for (uint32_t player = 0; player < TN_MAX_PLAYERS; player++) free(p->held[player].items);
}
