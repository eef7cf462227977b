// Steps through a compiled story. A bookmark is {"node": NAME, "line": NAME}, with no line at choices that
// follow none: names, because they survive an edit.
#include "story.h"

enum { SIGNAL_WORK = 100 }; // So that a loop cannot bury the scripts in events.

// Past the node's last line stand its choices. With no node, the story is over.
typedef struct cursor {
    const node *node;
    uint32_t line;
} cursor;

typedef enum stop { AT_LINE, AT_CHOICES, AT_END, OUT_OF_WORK } stop;

static const entry *line_at(cursor at) {
    return at.node && at.line < at.node->lines.count ? &at.node->lines.items[at.line] : NULL;
}

static cursor after(cursor at) {
    const entry *line = line_at(at);
    return line->jumps ? (cursor){line->target, 0} : (cursor){at.node, at.line + 1};
}

static cursor locate(const story *s, const tn_value *bookmark) {
    const tn_value *name = tn_member(bookmark, "node");
    const tn_value *line = tn_member(bookmark, "line");
    const node *n = tn_is(name, TN_VALUE_STRING) ? find_node(s, name->string) : NULL;
    if (!n) return (cursor){0};
    return (cursor){n, tn_is(line, TN_VALUE_STRING) ? find_entry(&n->lines, line->string) : n->lines.count};
}

static tn_value bookmark_at(cursor at, tn_arena *arena) {
    if (!at.node) return tn_null();
    tn_value bookmark = tn_object();
    tn_put(arena, &bookmark, "node", tn_string(at.node->name));
    if (line_at(at)) tn_put(arena, &bookmark, "line", tn_string(line_at(at)->name));
    return bookmark;
}

static bool holds(evaluation *e, const entry *candidate) {
    e->work++;
    return !candidate->condition || evaluate(e, candidate->condition).boolean;
}

// Counts from 1, among the choices that are on offer.
static const entry *offered(evaluation *e, const node *n, uint32_t number) {
    for (uint32_t i = 0; i < n->choices.count; i++) {
        if (holds(e, &n->choices.items[i]) && --number == 0) return &n->choices.items[i];
    }
    return NULL;
}

// Follows conditions and jumps as far as it can without saying or doing anything.
static stop seek(evaluation *e, cursor *at) {
    while (at->node) {
        if (++e->work > MAX_WORK) return OUT_OF_WORK;
        const entry *line = line_at(*at);
        if (!line && offered(e, at->node, 1)) return AT_CHOICES;
        if (!line) *at = (cursor){at->node->target, 0};
        else if (!holds(e, line)) at->line++;
        else if (line->text || line->assignment_count || line->signal) return AT_LINE;
        else *at = after(*at);
    }
    return AT_END;
}

static void act(evaluation *e, const entry *taken) {
    for (uint32_t i = 0; i < taken->assignment_count; i++) {
        const tn_value value = evaluate(e, taken->assignments[i].value);
        if (e->work > MAX_WORK) return;
        e->stage->set(e->stage, taken->assignments[i].variable, value);
    }
    if (!taken->signal) return;
    e->work += SIGNAL_WORK;
    e->stage->signal(e->stage, taken->signal, NULL);
}

static stop run_to_page(evaluation *e, cursor *at) {
    stop found;
    for (; (found = seek(e, at)) == AT_LINE; *at = after(*at)) {
        act(e, line_at(*at));
        if (e->work > MAX_WORK) return OUT_OF_WORK;
        if (line_at(*at)->text) break;
    }
    return found;
}

static bool step(const tn_story *base, const tn_story_stage *stage, tn_value *bookmark, uint32_t choice,
                 tn_error *error) {
    const story *s = (const story *)base;
    evaluation e = {stage, 0};
    cursor at = {s->start, 0};
    if (bookmark->type != TN_VALUE_NULL) {
        at = locate(s, bookmark);
        if (line_at(at)) at = after(at);
    }
    const entry *chosen = choice && seek(&e, &at) == AT_CHOICES ? offered(&e, at.node, choice) : NULL;
    if (chosen) act(&e, chosen);
    if (chosen && e.work <= MAX_WORK) at = (cursor){chosen->target, 0};
    if (run_to_page(&e, &at) == OUT_OF_WORK) {
        return tn_fail_at(error, TN_ERROR_LIMIT, at.node->source->place,
                          "the story goes on and on through \"%s\" with nothing to show", at.node->name);
    }
    *bookmark = bookmark_at(at, stage->arena);
    return true;
}

static void list_choices(evaluation *e, const node *n, tn_dialog_page *page) {
    page->choices = TN_ARENA_ARRAY(e->stage->arena, const char *, n->choices.count);
    for (uint32_t i = 0; i < n->choices.count; i++) {
        const entry *choice = &n->choices.items[i];
        if (holds(e, choice)) page->choices[page->choice_count++] = evaluate(e, choice->text).string;
    }
}

static void read_page(const tn_story *base, const tn_story_stage *stage, const tn_value *bookmark,
                      tn_dialog_page *page) {
    evaluation e = {stage, 0};
    cursor at = locate((const story *)base, bookmark);
    const entry *line = line_at(at);
    if (!line) {
        if (at.node) list_choices(&e, at.node, page);
        return;
    }
    if (!line->text) return;
    page->text = evaluate(&e, line->text).string;
    const char *speaker = line->speaker ? evaluate(&e, line->speaker).string : "";
    page->speaker = *speaker ? speaker : NULL;

    // Choices are shown with the line that leads to them, even from another node.
    at = after(at);
    const stop next = seek(&e, &at);
    if (next == AT_CHOICES) list_choices(&e, at.node, page);
    page->last = next == AT_END;
}

const tn_story_api story_api = {.size = sizeof(tn_story_api), .step = step, .read = read_page};
