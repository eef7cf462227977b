// The bookmark: the open page, and all that is needed to go on from it.
//
//     {"format": 1, "shape": N, "text": "...", "tags": [...], "threads": [THREAD], "stack": [VALUE],
//      "choices": [{"text": "...", "tags": [...], "at": PATH, "thread": THREAD}]}
//
// A THREAD is an array of frames: {"at": PATH, "locals": {NAME: VALUE}, "function": true, "evaluating":
// true}. What is empty or false is left out. The shape is that of the knots that the paths lead into, so that
// the conversation outlives any edit that leaves those paths with their meaning.
#include "run.h"

enum { FORMAT = 1 };

#define GLOBAL_KEY "^global"
#define LOCAL_KEY "^local"

static void note_shape(run *r, const node *n) { r->shape = mix(r->shape, knot_of(n)->shape) >> 12; }

static void put(run *r, tn_value *object, const char *key, tn_value member) {
    const bool has_items = member.type == TN_VALUE_ARRAY || member.type == TN_VALUE_OBJECT;
    if (!has_items || member.count) tn_put(r->arena, object, key, member);
}

static bool has_room(run *r) {
    spend_bytes(r, sizeof(tn_value) * 4);
    if (r->work > MAX_WORK) fail(r, TN_ERROR_LIMIT, "the story holds too much to be saved");
    return !r->failed;
}

static tn_value write_place(run *r, const node *n) {
    note_shape(r, n);
    return tn_string(print_path(r, n));
}

static tn_value write_value(run *r, value v) {
    tn_value reference = tn_object();
    if (v.kind == VALUE_LOCAL_REF) put(r, &reference, LOCAL_KEY, tn_int(v.integer));
    else if (v.kind != VALUE_GLOBAL_REF) return export_value(r, v);
    else put(r, &reference, GLOBAL_KEY, tn_string(r->story->globals.items[v.integer].key));
    return reference;
}

static tn_value write_frame(run *r, const thread *t, const frame *f) {
    const uint32_t end = f == TOP(t->frames) ? t->locals.count : f[1].first_local;
    tn_value locals = tn_object();
    for (uint32_t i = f->first_local; i < end && has_room(r); i++)
        tn_put(r->arena, &locals, t->locals.items[i].name, write_value(r, t->locals.items[i].value));
    tn_value json = tn_object();
    put(r, &json, "at", write_place(r, f->next));
    put(r, &json, "locals", locals);
    if (f->is_function) put(r, &json, "function", tn_bool(true));
    if (f->evaluating) put(r, &json, "evaluating", tn_bool(true));
    return json;
}

static tn_value write_thread(run *r, const thread *t) {
    tn_value frames = tn_array();
    for (uint32_t i = 0; i < t->frames.count && has_room(r); i++)
        tn_push(r->arena, &frames, write_frame(r, t, &t->frames.items[i]));
    return frames;
}

static tn_value write_caption(run *r, caption shown) {
    tn_value tags = tn_array();
    for (uint32_t i = 0; i < shown.tags.count && has_room(r); i++) {
        spend_bytes(r, strlen(shown.tags.items[i]));
        tn_push(r->arena, &tags, tn_string(shown.tags.items[i]));
    }
    tn_value json = tn_object();
    if (shown.markup) put(r, &json, "text", tn_string(shown.markup));
    put(r, &json, "tags", tags);
    return json;
}

static tn_value write_choice(run *r, const choice *c) {
    tn_value json = write_caption(r, c->caption);
    put(r, &json, "at", write_place(r, c->point));
    put(r, &json, "thread", write_thread(r, &c->thread));
    return json;
}

tn_value write_bookmark(run *r, caption line) {
    const flow *f = &r->flow;
    r->work = r->shape = 0;
    tn_value threads = tn_array();
    tn_value stack = tn_array();
    tn_value choices = tn_array();
    for (uint32_t i = 0; i < f->threads.count; i++)
        tn_push(r->arena, &threads, write_thread(r, &f->threads.items[i]));
    for (uint32_t i = 0; i < f->stack.count && has_room(r); i++)
        tn_push(r->arena, &stack, write_value(r, f->stack.items[i]));
    for (uint32_t i = 0; i < f->choices.count; i++)
        tn_push(r->arena, &choices, write_choice(r, &f->choices.items[i]));

    tn_value json = write_caption(r, line);
    put(r, &json, "threads", threads);
    put(r, &json, "stack", stack);
    put(r, &json, "choices", choices);
    put(r, &json, "shape", tn_int((int64_t)r->shape));
    put(r, &json, "format", tn_int(FORMAT));
    return json;
}

// The member if it has the type, and otherwise an empty one.
static tn_value member_of(const tn_value *object, const char *key, tn_value_type type) {
    const tn_value *member = tn_member(object, key);
    return tn_is(member, type) ? *member : (tn_value){.type = type};
}

static text_list read_tags(const tn_value *json, tn_arena *arena) {
    const tn_value tags = member_of(json, "tags", TN_VALUE_ARRAY);
    text_list list = {TN_ARENA_ARRAY(arena, const char *, tags.count), 0, tags.count};
    for (uint32_t i = 0; i < tags.count; i++) {
        if (tags.items[i].type == TN_VALUE_STRING) list.items[list.count++] = tags.items[i].string;
    }
    return list;
}

static void fail_as_damaged(run *r) {
    fail(r, TN_ERROR_DATA, "the conversation cannot go on, as its place in the saved game is damaged");
}

static void fail_as_edited(run *r) {
    fail(r, TN_ERROR_STATE, "the conversation cannot go on, as the story has been edited where it stood");
}

static const node *read_place(run *r, const tn_value *json) {
    const char *path = member_of(json, "at", TN_VALUE_STRING).string;
    const node *n = path ? follow_path(r->story, NULL, path) : NULL;
    if (n) note_shape(r, n);
    else if (path) fail_as_edited(r);
    else fail_as_damaged(r);
    return n;
}

// What an edit has left with no meaning is nothing, which is a fault only if the story uses it.
static value read_value(run *r, const tn_value *json) {
    const tn_value *index = tn_member(json, LOCAL_KEY);
    if (tn_is(index, TN_VALUE_INT) && index->integer >= 0)
        return (value){VALUE_LOCAL_REF, .integer = index->integer};
    const tn_value *global =
        find_global(r->story, tn_text(member_of(json, GLOBAL_KEY, TN_VALUE_STRING).string));
    if (global) return (value){VALUE_GLOBAL_REF, .integer = global - r->story->globals.items};
    return import_value(r, json);
}

static thread read_thread(run *r, const tn_value *frames) {
    thread t = {0};
    if (!tn_is(frames, TN_VALUE_ARRAY) || !frames->count || frames->count > MAX_DEPTH) fail_as_damaged(r);
    for (uint32_t i = 0; !r->failed && i < frames->count; i++) {
        const tn_value *json = &frames->items[i];
        const frame f = {
            .next = read_place(r, json),
            .first_local = t.locals.count,
            .is_function = member_of(json, "function", TN_VALUE_BOOL).boolean,
            .evaluating = member_of(json, "evaluating", TN_VALUE_BOOL).boolean,
        };
        PUSH(r, &t.frames, f);
        const tn_value locals = member_of(json, "locals", TN_VALUE_OBJECT);
        for (uint32_t j = 0; j < locals.count; j++) {
            const local read = {locals.items[j].key, read_value(r, &locals.items[j])};
            PUSH(r, &t.locals, read);
        }
    }
    return t;
}

static void read_choice(run *r, const tn_value *json) {
    choice c = {
        .caption = {tn_text(member_of(json, "text", TN_VALUE_STRING).string), read_tags(json, r->arena)}};
    c.point = read_place(r, json);
    c.thread = read_thread(r, tn_member(json, "thread"));
    if (c.point && c.point->operation != OP_CHOICE) fail_as_edited(r);
    PUSH(r, &r->flow.choices, c);
}

static bool is_bookmark(const tn_value *json) {
    return member_of(json, "format", TN_VALUE_INT).integer == FORMAT &&
           member_of(json, "choices", TN_VALUE_ARRAY).count <= MAX_CHOICES;
}

void resume_bookmark(run *r, const tn_value *bookmark) {
    if (!is_bookmark(bookmark)) fail_as_damaged(r);
    const tn_value threads = member_of(bookmark, "threads", TN_VALUE_ARRAY);
    const tn_value stack = member_of(bookmark, "stack", TN_VALUE_ARRAY);
    const tn_value choices = member_of(bookmark, "choices", TN_VALUE_ARRAY);
    if (!threads.count && tn_member(bookmark, "threads")) fail_as_damaged(r);
    for (uint32_t i = 0; i < threads.count && !r->failed; i++) {
        const thread read = read_thread(r, &threads.items[i]);
        PUSH(r, &r->flow.threads, read);
    }
    for (uint32_t i = 0; i < stack.count; i++) push(r, read_value(r, &stack.items[i]));
    for (uint32_t i = 0; i < choices.count && !r->failed; i++) read_choice(r, &choices.items[i]);
    if ((uint64_t)member_of(bookmark, "shape", TN_VALUE_INT).integer == r->shape) return;
    if (r->shape) fail_as_edited(r);
    else fail_as_damaged(r);
}

// Ink settles a page's words when it comes to them, so they are read from the bookmark and not from the
// story.
void read_page(const tn_story *base, const tn_story_stage *stage, const tn_value *bookmark,
               tn_dialog_page *page) {
    (void)base;
    if (!is_bookmark(bookmark)) return;
    const text_list tags = read_tags(bookmark, stage->arena);
    page->text = member_of(bookmark, "text", TN_VALUE_STRING).string;
    page->tags = tags.items;
    page->tag_count = tags.count;
    const bool runs_on = tn_member(bookmark, "threads"); // So more choices may be to come.
    const tn_value choices = runs_on ? tn_array() : member_of(bookmark, "choices", TN_VALUE_ARRAY);
    page->choices = TN_ARENA_ARRAY(stage->arena, const char *, choices.count);
    page->choice_tags = TN_ARENA_ARRAY(stage->arena, tn_dialog_tags, choices.count);
    page->choice_count = choices.count;
    page->last = !runs_on && !choices.count;
    page->idle = !choices.count && !*tn_text(page->text);
    for (uint32_t i = 0; i < choices.count; i++) {
        const text_list own = read_tags(&choices.items[i], stage->arena);
        page->choices[i] = tn_text(member_of(&choices.items[i], "text", TN_VALUE_STRING).string);
        page->choice_tags[i] = (tn_dialog_tags){own.items, own.count, own.count};
    }
}
