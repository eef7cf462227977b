// The rules of dialog_backend.h. Only a backend knows its format, so they are tried on every story that the
// game has, along paths chosen by chance, on a stage of the kit's own. The game is left as it was.
#include "kit.h"

#include <tenon/dialog_backend.h>

enum { PATHS = 6, MAX_PAGES = 60, DAMAGES = 3 };

// All that a step may depend on. Its values have each been through JSON, as in a save.
typedef struct situation {
    tn_value bookmark;
    tn_value variables, memories; // Objects.
    uint64_t seed;
} situation;

typedef struct walk {
    tn_story_stage stage; // First, so that the stage's functions can find the rest.
    trial *trial;
    tn_name id;
    const tn_story *story;
    situation now;
    const char *deeds; // What the last call did to the stage, in words.
    const char *stray; // A variable that was set without being declared.
    uint64_t choosing; // The player's seed.
} walk;

static const char *as_json(const walk *w, const tn_value *value) {
    return tn_format_json(w->stage.host, value, 0, w->stage.arena);
}

static tn_value saved(const walk *w, tn_value value) {
    const char *text = as_json(w, &value);
    tn_error error;
    const tn_value *copy =
        tn_parse_json(w->stage.host, text, strlen(text), (tn_place){0}, w->stage.arena, &error);
    expect(w->trial, copy, "%s keeps a value that cannot be saved", w->id);
    return copy ? *copy : tn_null();
}

// Leaves `object` as it is, since earlier situations share it.
static tn_value with_member(const walk *w, const tn_value *object, const char *key, tn_value value) {
    tn_value changed = tn_object();
    for (uint32_t i = 0; i < object->count; i++) {
        if (strcmp(object->items[i].key, key) != 0) tn_push(w->stage.arena, &changed, object->items[i]);
    }
    tn_put(w->stage.arena, &changed, tn_arena_text(w->stage.arena, key, strlen(key)), saved(w, value));
    return changed;
}

static walk *note(const tn_story_stage *stage, const char *deed, const char *name) {
    walk *w = (walk *)stage;
    w->deeds = tn_arena_format(stage->arena, "%.400s%s %s; ", w->deeds, deed, name);
    return w;
}

static const tn_value *get(const tn_story_stage *stage, const char *variable) {
    const walk *w = (const walk *)stage;
    const tn_value *value = tn_member(&w->now.variables, variable);
    return value ? value : tn_member(w->story->variables, variable);
}

static const tn_value *recall(const tn_story_stage *stage, const char *key) {
    return tn_member(&((const walk *)stage)->now.memories, key);
}

static void set(const tn_story_stage *stage, const char *variable, tn_value value) {
    walk *w = note(stage, "sets", variable);
    if (!tn_member(w->story->variables, variable)) w->stray = tn_arena_format(stage->arena, "%s", variable);
    w->now.variables = with_member(w, &w->now.variables, variable, value);
}

static void send(const tn_story_stage *stage, const char *name, const tn_value *arguments) {
    const walk *w = note(stage, "signals", name);
    if (arguments) note(stage, "with", as_json(w, arguments));
}

static void remember(const tn_story_stage *stage, const char *key, tn_value value) {
    walk *w = note(stage, "remembers", key);
    w->now.memories = with_member(w, &w->now.memories, key, value);
}

static uint64_t draw(const tn_story_stage *stage) {
    return (uint64_t)(chance(&note(stage, "draws", "a number")->now.seed) * 0x1p53);
}

static tn_dialog_page read_page(walk *w) {
    tn_dialog_page page = {0};
    w->deeds = "";
    w->story->api->read(w->story, &w->stage, &w->now.bookmark, &page);
    return page;
}

static const char *described(const walk *w, tn_dialog_page page) {
    const char *text = tn_arena_format(w->stage.arena, "%s: %s (%s %s)", tn_text(page.speaker),
                                       tn_text(page.text), tn_text(page.portrait), tn_text(page.panel));
    for (uint32_t i = 0; i < page.choice_count; i++)
        text = tn_arena_format(w->stage.arena, "%s * %s", text, tn_text(page.choices[i]));
    return text;
}

// False at the end. An error ends the path too: it may well be the story's.
static bool step(walk *w, uint32_t choice) {
    tn_error error = {0};
    tn_value bookmark = w->now.bookmark;
    w->deeds = "";
    const bool stepped = w->story->api->step(w->story, &w->stage, &bookmark, choice, &error);
    expect(w->trial, stepped || *error.message, "%s fails without saying why", w->id);
    w->now.bookmark = stepped ? saved(w, bookmark) : tn_null();
    return w->now.bookmark.type != TN_VALUE_NULL;
}

static uint32_t choose(walk *w) {
    const uint32_t count = w->now.bookmark.type == TN_VALUE_NULL ? 0 : read_page(w).choice_count;
    return count ? 1 + (uint32_t)(chance(&w->choosing) * count) : 0;
}

static bool go_on(walk *w, uint32_t pages) {
    return pages < MAX_PAGES && !w->trial->failure && step(w, choose(w));
}

static void for_each_path(trial *t, void (*follow)(walk *w)) {
    uint32_t cursor = 0;
    const tn_asset *asset = tn_next_asset(t->host, "story", &cursor);
    expect(t, asset, "the game has no story to try");
    for (; asset; asset = tn_next_asset(t->host, "story", &cursor)) {
        for (uint64_t path = 0; path < PATHS; path++) {
            tn_arena arena = {0};
            const tn_story_stage stage = {t->host,    &arena,         .get = get,           .recall = recall,
                                          .set = set, .signal = send, .remember = remember, .random = draw};
            follow(&(walk){stage,
                           t,
                           asset->id,
                           asset->data,
                           {tn_null(), tn_object(), tn_object(), path},
                           .choosing = ~path});
            tn_arena_free(&arena);
        }
    }
}

static void expect_a_page(walk *w) {
    const tn_dialog_page page = read_page(w);
    expect(w->trial, page.text || page.choice_count || (page.last && page.tag_count), "%s is blank at %.200s",
           w->id, as_json(w, &w->now.bookmark));
    for (uint32_t i = 0; i < page.choice_count; i++)
        expect(w->trial, page.choices[i], "%s has a choice with no text", w->id);
}

static void reach_pages(walk *w) {
    for (uint32_t pages = 0; go_on(w, pages); pages++) expect_a_page(w);
}

static void read_twice(walk *w) {
    for (uint32_t pages = 0; go_on(w, pages); pages++) {
        const char *first = described(w, read_page(w));
        expect(w->trial, !*w->deeds, "reading %s %s", w->id, w->deeds);
        const char *second = described(w, read_page(w));
        expect(w->trial, strcmp(first, second) == 0, "%s reads \"%s\", then \"%s\"", w->id, first, second);
    }
}

static const char *outcome_of_step(walk *w, uint32_t choice) {
    const bool more = step(w, choice);
    const char *deeds = w->deeds;
    return tn_arena_format(w->stage.arena, "%s%s %s", deeds, more ? described(w, read_page(w)) : "ends",
                           as_json(w, &w->now.variables));
}

// As if each page had been saved, and the saves were then loaded from the last to the first.
static void retrace(walk *w) {
    struct {
        situation before;
        uint32_t choice;
        const char *outcome;
    } steps[MAX_PAGES];
    uint32_t count = 0;
    do {
        steps[count].before = w->now;
        steps[count].choice = choose(w);
        steps[count].outcome = outcome_of_step(w, steps[count].choice);
    } while (++count < MAX_PAGES && w->now.bookmark.type != TN_VALUE_NULL);
    while (count--) {
        w->now = steps[count].before;
        const char *again = outcome_of_step(w, steps[count].choice);
        expect(w->trial, strcmp(again, steps[count].outcome) == 0, "%s gives %.200s, then %.200s", w->id,
               steps[count].outcome, again);
    }
}

static void end_after_last(walk *w) {
    bool promised = false;
    for (uint32_t pages = 0; go_on(w, pages); pages++) {
        const tn_dialog_page page = read_page(w);
        expect(w->trial, !promised, "%s goes on to \"%s\"", w->id, described(w, page));
        promised = page.last;
    }
}

static void set_own_variables(walk *w) {
    for (uint32_t pages = 0; go_on(w, pages);) pages++;
    expect(w->trial, !w->stray, "%s sets \"%s\"", w->id, tn_text(w->stray));
}

static void quote_variables(walk *w) {
    static const char markup[] = "[url=conformance]";
    const tn_value *declared = w->story->variables;
    for (uint32_t i = 0; declared && i < declared->count; i++) {
        if (tn_is(&declared->items[i], TN_VALUE_STRING))
            set(&w->stage, declared->items[i].key, tn_string(markup));
    }
    for (uint32_t pages = 0; go_on(w, pages); pages++) {
        const char *shown = described(w, read_page(w));
        expect(w->trial, !strstr(shown, markup), "%s shows \"%s\"", w->id, shown);
    }
}

// An edit, another backend or a damaged save can leave anything in any part of a bookmark.
static tn_value damaged(walk *w, tn_value value) {
    const bool has_parts = (value.type == TN_VALUE_OBJECT || value.type == TN_VALUE_ARRAY) && value.count;
    const tn_value junk[] = {tn_int(-1), tn_int(INT64_MAX), tn_float(0.5), tn_string("gone"),
                             tn_array(), tn_object(),       tn_bool(true)};
    const uint32_t kinds = TN_COUNT(junk);
    if (!has_parts || chance(&w->choosing) < 0.2) return junk[(uint32_t)(chance(&w->choosing) * kinds)];
    value = saved(w, value);
    tn_value *part = &value.items[(uint32_t)(chance(&w->choosing) * value.count)];
    const char *key = part->key;
    *part = damaged(w, *part);
    part->key = key;
    return value;
}

static void survive_damage(walk *w) {
    for (uint32_t pages = 0; go_on(w, pages); pages++) {
        const situation sound = w->now;
        for (uint32_t i = 0; i < DAMAGES; i++) {
            w->now.bookmark = damaged(w, sound.bookmark);
            if (step(w, choose(w))) expect_a_page(w);
            w->now = sound;
        }
    }
}

static void refuse_opening(walk *w) {
    tn_error error;
    w->stage.opening = "no_story_has_this_part";
    w->deeds = "";
    const bool stepped = w->story->api->step(w->story, &w->stage, &w->now.bookmark, 0, &error);
    expect(w->trial, !stepped, "%s begins all the same", w->id);
}

static void try_pages(trial *t) { for_each_path(t, reach_pages); }
static void try_reading(trial *t) { for_each_path(t, read_twice); }
static void try_saves(trial *t) { for_each_path(t, retrace); }
static void try_ends(trial *t) { for_each_path(t, end_after_last); }
static void try_variables(trial *t) { for_each_path(t, set_own_variables); }
static void try_markup(trial *t) { for_each_path(t, quote_variables); }
static void try_damage(trial *t) { for_each_path(t, survive_damage); }
static void try_opening(trial *t) { for_each_path(t, refuse_opening); }

static const rule rules[] = {
    {"a step reaches a page or the end", try_pages},
    {"reading changes nothing", try_reading},
    {"a step depends only on what a save holds", try_saves},
    {"nothing follows the last page", try_ends},
    {"a story sets only the variables that it declares", try_variables},
    {"a variable's text is never markup", try_markup},
    {"a damaged bookmark leads to a page, the end or an error", try_damage},
    {"beginning at a part that is not there is an error", try_opening},
    {0},
};

const suite dialog_suite = {"dialog", .rules = rules};
