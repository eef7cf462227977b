// What the dialog service asks of a story: its variables' first values, and the way to the next page.
#include "run.h"

static void begin_conversation(run *r) {
    const char *opening = r->stage->opening;
    const node *start = opening ? follow_path(r->story, NULL, opening) : NULL;
    if (opening && (!start || start->operation != OP_ENTER || strcmp(opening, DECLARATIONS) == 0)) {
        fail(r, TN_ERROR_MISSING, "there is no knot or stitch \"%s\" to begin at", opening);
        return;
    }
    if (!get_tally(r, TALLY_SEED, NULL)) seed_story(r, r->stage->random(r->stage));
    if (start) raise_tally(r, TALLY_TURNS, NULL);
    start_flow(r, start);
}

static bool step(const tn_story *base, const tn_story_stage *stage, tn_value *bookmark, uint32_t chosen,
                 tn_error *error) {
    run r = begin_run((const story *)base, stage->host, stage, stage->arena, error);
    if (bookmark->type == TN_VALUE_NULL) begin_conversation(&r);
    else resume_bookmark(&r, bookmark);
    if (r.failed) return false;

    if (!r.flow.threads.count && r.flow.choices.count) {
        if (chosen < 1 || chosen > r.flow.choices.count) return true;
        raise_tally(&r, TALLY_TURNS, NULL);
        take_choice(&r, chosen - 1);
    }
    const caption line = run_line(&r);
    const bool has_page = line.markup || line.tags.count || r.flow.choices.count;
    const tn_value next = has_page && !r.failed ? write_bookmark(&r, line) : tn_null();
    if (r.failed) return false;
    commit(&r);
    *bookmark = next;
    return true;
}

const tn_story_api story_api = {.size = sizeof(tn_story_api), .step = step, .read = read_page};

static void keep_first_value(run *r, story *s, tn_value *global) {
    const node reader = {OP_GET, IS_GLOBAL, (uint32_t)(global - s->globals.items), .text = global->key};
    tn_value first = export_value(r, get_variable(r, &reader));
    if (first.type == TN_VALUE_STRING)
        first.string = tn_arena_text(&s->arena, first.string, strlen(first.string));
    first.key = global->key;
    first.place = global->place;
    *global = first;
}

bool find_first_values(story *s, const tn_host *host, tn_error *error) {
    if (!s->globals.count) return true;
    tn_arena scratch = {0};
    run r = begin_run(s, host, NULL, &scratch, error);
    start_flow(&r, follow_path(s, NULL, DECLARATIONS));
    run_line(&r);
    r.arena = &s->arena; // For what is exported.
    for (uint32_t i = 0; i < s->globals.count && !r.failed; i++)
        keep_first_value(&r, s, &s->globals.items[i]);
    tn_arena_free(&scratch);
    return !r.failed;
}
