// The open conversation. The world holds only a bookmark; the page is read afresh from the story each time
// that it is wanted, so it can never be stale.
#include "front.h"

enum { MAX_IDLE_PAGES = 100 };

static const tn_story *find_story(const front *f, tn_name id) {
    const tn_asset *asset = tn_find_asset(f->host, id);
    return asset && strcmp(asset->kind, "story") == 0 ? asset->data : NULL;
}

bool is_talking(const front *f) {
    const dialog_state *state = find_state(f);
    return state && state->talk.story;
}

void end_talk(void *self) {
    const front *f = self;
    if (!is_talking(f)) return;
    dialog_state *state = find_state(f);
    tn_emit(f->host, &talk_events[EVENT_ENDED], &state->talk, 1);
    state->talk = (tn_talk_event){0};
    tn_clear(f->host, &state_fields[FIELD_BOOKMARK], &state->bookmark);
    tn_clear(f->host, &state_fields[FIELD_PORTRAITS], &state->portraits);
    state->panel = NULL;
    tn_set_mode(f->host, TN_MODE_PAUSED, state->was_paused);
}

void signal_for_story(const tn_story_stage *stage, const char *name, const tn_value *arguments) {
    const front *f = (const front *)stage;
    tn_talk_event event = find_state(f)->talk;
    event.signal = (char *)name;
    event.arguments = (tn_value *)arguments;
    tn_emit(f->host, &talk_events[EVENT_SIGNAL], &event, 1);
}

bool read_page(void *self, tn_arena *arena, tn_dialog_page *page) {
    front *f = self;
    *page = (tn_dialog_page){0};
    const dialog_state *state = find_state(f);
    const tn_story *story = state && state->bookmark ? find_story(f, state->talk.story) : NULL;
    if (!story) return false;
    f->stage.arena = arena;
    story->api->read(story, &f->stage, state->bookmark, page);
    apply_tags(f, page);
    page->number = (uint64_t)state->pages;
    page->player = (uint32_t)state->talk.player;
    f->stage.arena = &f->scratch;
    return page->text || page->choice_count || page->idle;
}

static bool step(front *f, dialog_state *state, uint32_t choice, tn_error *error) {
    const tn_story *story = find_story(f, state->talk.story);
    tn_value bookmark = story && state->bookmark ? *state->bookmark : tn_null();
    tn_arena_reset(&f->scratch);
    if (story && !story->api->step(story, &f->stage, &bookmark, choice, error)) return false;
    return tn_decode(f->host, &state_fields[FIELD_BOOKMARK], &state->bookmark, &bookmark, (tn_context){0},
                     error);
}

void turn_one_page(front *f, uint32_t choice) {
    if (!is_talking(f)) return;
    dialog_state *state = find_state(f);
    tn_error error;
    const bool stepped = step(f, state, choice, &error);
    if (!stepped) report(f, TN_ERROR, &error);
    if (!stepped || !state->bookmark) {
        end_talk(f);
        return;
    }
    state->pages++;
    tn_dialog_page page;
    read_page(f, &f->scratch, &page);
    obey_tags(f, &page);
}

void pass_idle_pages(front *f) {
    tn_dialog_page page;
    for (uint32_t passed = 0; read_page(f, &f->scratch, &page) && page.idle; passed++) {
        if (passed < MAX_IDLE_PAGES) {
            turn_one_page(f, 0);
            continue;
        }
        tn_error error;
        tn_fail_at(&error, TN_ERROR_LIMIT, tn_find_asset(f->host, find_state(f)->talk.story)->place,
                   "the story writes more than %d empty lines in a row", MAX_IDLE_PAGES);
        report(f, TN_ERROR, &error);
        end_talk(f);
    }
}

void turn_page(void *self, uint32_t choice) {
    turn_one_page(self, choice);
    pass_idle_pages(self);
}

void begin_talk(front *f, tn_talk_event talk, const char *opening) {
    end_talk(f);
    dialog_state *state = claim_state(f);
    state->talk = talk;
    state->was_paused = f->host->game->modes & TN_MODE_PAUSED;
    tn_set_mode(f->host, TN_MODE_PAUSED, true);
    tn_emit(f->host, &talk_events[EVENT_BEGAN], &talk, 1);
    f->stage.opening = opening;
    turn_one_page(f, 0);
    f->stage.opening = NULL;
}
