// Steps through a compiled story. A bookmark is {"node": NAME, "line": NAME}, with no line at choices that
// follow none: names, because they survive an edit. What is remembered of an entry is which of its texts it
// last had, for those that are used once and those that have several.
#include "story.h"

enum {
    SIGNAL_WORK = 100, // So that a loop cannot bury the scripts in events.
    RECALL_WORK = 20,
};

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

static const tn_value *recall(evaluation *e, const entry *x) {
    e->work += RECALL_WORK;
    return e->stage->recall(e->stage, x->key);
}

// The count of its texts if it has had none of them yet.
static uint32_t last_text(evaluation *e, const entry *x) {
    const tn_value *last = recall(e, x);
    return tn_is(last, TN_VALUE_INT) && (uint64_t)last->integer < x->text_count ? (uint32_t)last->integer
                                                                                : x->text_count;
}

// Never the same twice running.
static uint32_t pick_text(evaluation *e, const entry *x) {
    if (x->text_count < 2) return 0;
    const uint32_t last = last_text(e, x);
    const uint32_t picked = (uint32_t)roll(e, x->text_count - (last < x->text_count));
    return picked + (picked >= last);
}

static const char *text_of(evaluation *e, const entry *x) {
    return evaluate(e, x->texts[x->text_count > 1 ? last_text(e, x) % x->text_count : 0]).string;
}

static bool holds(evaluation *e, const entry *candidate) {
    e->work++;
    if (candidate->once && recall(e, candidate)) return false;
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
        else if (line->texts || line->assignment_count || line->signal || line->once) return AT_LINE;
        else *at = after(*at);
    }
    return AT_END;
}

static void act(evaluation *e, const entry *taken) {
    if (taken->once || taken->text_count > 1)
        e->stage->remember(e->stage, taken->key, tn_int(pick_text(e, taken)));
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
        if (line_at(*at)->texts) break;
    }
    return found;
}

static bool step(const tn_story *base, const tn_story_stage *stage, tn_value *bookmark, uint32_t choice,
                 tn_error *error) {
    const story *s = (const story *)base;
    evaluation e = {stage, 0};
    cursor at = {stage->opening ? find_node(s, stage->opening) : s->start, 0};
    if (!at.node) {
        return tn_fail_at(error, TN_ERROR_MISSING, s->place, "there is no node \"%s\" to begin at",
                          stage->opening);
    }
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
        if (holds(e, choice)) page->choices[page->choice_count++] = text_of(e, choice);
    }
}

static tn_name image_in(const tn_value *image) {
    return tn_is(image, TN_VALUE_STRING) ? image->string : NULL;
}

static void read_line(evaluation *e, const story *s, const entry *line, tn_dialog_page *page) {
    const look *l = &line->look;
    const char *speaker = l->speaker ? evaluate(e, l->speaker).string : "";
    page->speaker = *speaker ? speaker : NULL;
    page->text = text_of(e, line);
    page->portrait = image_in(
        l->portrait ? l->portrait : tn_member(&s->portraits, tn_plain_text(e->stage->arena, speaker)));
    page->panel = image_in(l->panel);
    page->tags = line->tags;
    page->tag_count = line->tag_count;
}

static void read_page(const tn_story *base, const tn_story_stage *stage, const tn_value *bookmark,
                      tn_dialog_page *page) {
    evaluation e = {stage, 0};
    const story *s = (const story *)base;
    cursor at = locate(s, bookmark);
    if (!at.node) return;
    const entry *line = line_at(at);
    if (!line) {
        list_choices(&e, at.node, page);
        page->panel = image_in(at.node->look.panel);
        return;
    }
    if (!line->texts) return;
    read_line(&e, s, line, page);

    // Choices are shown with the line that leads to them, even from another node.
    at = after(at);
    const stop next = seek(&e, &at);
    if (next == AT_CHOICES) list_choices(&e, at.node, page);
    page->last = next == AT_END;
}

const tn_story_api story_api = {.size = sizeof(tn_story_api), .step = step, .read = read_page};
