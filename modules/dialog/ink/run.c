// A run's failure, its memory and its stack of values.
#include "run.h"

run begin_run(const story *s, const tn_host *host, const tn_story_stage *stage, tn_arena *arena,
              tn_error *error) {
    run r = {.story = s, .host = host, .stage = stage, .arena = arena, .error = error};
    r.cell_indices = TN_ARENA_ARRAY(arena, uint32_t, count_cells(s));
    PUSH(&r, &r.drafts, (draft){0});
    return r;
}

value fail(run *r, tn_error_code code, const char *format, ...) {
    if (r->failed) return (value){0};
    r->failed = true;
    va_list values;
    va_start(values, format);
    tn_set_error(r->error, code, (r->now ? r->now : &r->story->root)->source->place, format, values);
    va_end(values);

    // The file is one long line, so the writer is better served by the name of the knot.
    const char *knot = r->now ? knot_of(r->now)->name : NULL;
    const tn_error cause = *r->error;
    if (knot) tn_fail_at(r->error, code, cause.place, "in \"%s\": %s", knot, cause.message);
    return (value){0};
}

void *allocate(run *r, size_t size) {
    spend_bytes(r, size);
    return tn_arena_alloc(r->arena, size);
}

void relocate(run *r, void *array, uint32_t capacity, size_t item_size) {
    tn_list list;
    memcpy(&list, array, sizeof list);
    void *items = allocate(r, capacity * item_size);
    if (list.count) memcpy(items, list.items, list.count * item_size);
    memcpy(array, &(tn_list){items, list.count, capacity}, sizeof list);
}

#define UNSHARE(r, array) relocate(r, &(array), (array).count, sizeof *(array).items)

thread copy_thread(run *r, thread original) {
    UNSHARE(r, original.frames);
    UNSHARE(r, original.locals);
    return original;
}

flow copy_flow(run *r, flow original) {
    UNSHARE(r, original.threads);
    UNSHARE(r, original.stack);
    UNSHARE(r, original.choices);
    UNSHARE(r, original.cells);
    UNSHARE(r, original.signals);
    for (uint32_t i = 0; i < original.threads.count; i++)
        original.threads.items[i] = copy_thread(r, original.threads.items[i]);
    return original;
}

void push(run *r, value v) { PUSH(r, &r->flow.stack, v); }

value pop(run *r) {
    if (r->flow.stack.count) return r->flow.stack.items[--r->flow.stack.count];
    return fail(r, TN_ERROR_DATA, "a value is missing, as when a knot is not given its arguments");
}

value pop_kind(run *r, value_kind kind, const char *user) {
    const value v = pop(r);
    if (v.kind == kind) return v;
    return fail(r, TN_ERROR_DATA, "%s takes %s, not %s", user, kind_name(kind), kind_name(v.kind));
}
