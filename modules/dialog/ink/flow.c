// Moving about the story: containers and their visits, diverts, calls, threads and choices.
#include "run.h"

enum { SIGNAL_WORK = 1000 }; // So that a loop cannot bury the scripts in events.

static void visit(run *r, const container *c, bool at_start) {
    if (c->flags & COUNTS_AT_START_ONLY && !at_start) return;
    if (c->flags & COUNTS_VISITS) raise_tally(r, TALLY_VISITS, c);
    if (!(c->flags & COUNTS_TURNS)) return;
    set_tally(r, TALLY_LAST_TURN, c, get_tally(r, TALLY_TURNS, NULL));
    raise_tally(r, TALLY_LAST_TURN, c);
}

// Visits the containers that a jump enters. A knot is not entered again from inside itself, but a gather is.
static void jump(run *r, const node *from, const node *to) {
    if (to->operation == OP_ENTER && to->container->name) to = to->container->content;
    this_frame(r)->next = to;
    bool at_start = true;
    for (const container *c; (c = to->parent) && (!is_inside(from, c) || c->flags & COUNTS_AT_START_ONLY);) {
        at_start = at_start && to == c->content;
        visit(r, c, at_start);
        to = c->self;
        r->work++;
    }
}

void start_flow(run *r, const node *start) {
    PUSH(r, &r->flow.threads, (thread){0});
    PUSH(r, &this_thread(r)->frames, (frame){.next = r->story->root.container->content});
    if (start) jump(r, NULL, start);
}

void take_choice(run *r, uint32_t index) {
    const choice taken = r->flow.choices.items[index];
    r->flow.choices.count = 0;
    PUSH(r, &r->flow.threads, copy_thread(r, taken.thread));
    jump(r, taken.point, taken.point->target);
}

// When the last thread stops, the player gets the choices, unless all of them are fallbacks.
static void stop_thread(run *r) {
    flow *f = &r->flow;
    if (--f->threads.count) return;
    f->stack.count = 0;
    uint32_t shown = 0;
    for (uint32_t i = 0; i < f->choices.count; i++) {
        if (!(f->choices.items[i].point->flags & IS_FALLBACK))
            f->choices.items[shown++] = f->choices.items[i];
    }
    if (f->choices.count && !shown) take_choice(r, 0);
    else f->choices.count = shown;
}

static void push_frame(run *r, bool is_function) {
    thread *t = this_thread(r);
    if (t->frames.count >= MAX_DEPTH)
        fail(r, TN_ERROR_LIMIT, "functions and tunnels are nested deeper than the limit of %d", MAX_DEPTH);
    PUSH(r, &t->frames,
         (frame){r->now, t->locals.count, r->pieces.count, r->drafts.count, is_function,
                 .is_silent = is_function});
}

static bool pop_frame(run *r, bool is_function) {
    thread *t = this_thread(r);
    if (t->frames.count == 1 || this_frame(r)->is_function != is_function) return false;
    if (is_function) trim_function_output(r);
    t->locals.count = this_frame(r)->first_local;
    t->frames.count--;
    return true;
}

static void leave(run *r, const container *c) {
    if (is_inline(c->self)) {
        this_frame(r)->next = c->self + 1;
    } else if (pop_frame(r, true)) {
        if (this_frame(r)->evaluating) push(r, (value){0});
    } else if (r->flow.threads.count > 1 || r->flow.choices.count) {
        stop_thread(r);
    } else {
        fail(r, TN_ERROR_DATA, "the story has run out; %s",
             this_thread(r)->frames.count > 1 ? "end the tunnel with ->->"
                                              : "it needs a choice, -> DONE or -> END");
    }
}

// As in ink, a target that is reached as a value counts a visit, but what lies around it does not.
static void go_to_value(run *r, value target) {
    if (target.kind == VALUE_TARGET) this_frame(r)->next = target.target;
    else fail(r, TN_ERROR_DATA, "a divert cannot go to %s", kind_name(target.kind));
}

static void divert(run *r, const node *n) {
    if (n->flags & IS_CONDITIONAL && !is_true(r, pop(r))) return;
    const value target = n->flags & BY_VARIABLE ? get_variable(r, n) : (value){0};
    if (n->operation != OP_DIVERT) push_frame(r, n->operation == OP_CALL);
    if (n->flags & BY_VARIABLE) go_to_value(r, target);
    else jump(r, n, n->target);
}

static void return_from_tunnel(run *r) {
    const value onward = pop(r);
    if (!pop_frame(r, false)) fail(r, TN_ERROR_DATA, "->-> is reached outside a tunnel");
    else if (onward.kind) go_to_value(r, onward);
}

// The game hears of every call. The result is that of the ink function of the same name, if there is one.
static void call_external(run *r, const node *n) {
    story_signal sent = {n->text, tn_array()};
    const uint32_t height = r->flow.stack.count;
    for (uint32_t i = 0; i < n->number; i++) pop(r);
    for (uint32_t i = r->flow.stack.count; i < height; i++)
        tn_push(r->arena, &sent.arguments, export_value(r, r->flow.stack.items[i]));
    PUSH(r, &r->flow.signals, sent);
    r->work += SIGNAL_WORK;
    r->has_acted |= n[1].operation == OP_POP;
    if (!n->target) {
        push(r, (value){0});
        return;
    }
    r->flow.stack.count = height;
    push_frame(r, true);
    jump(r, n, n->target);
}

// The new thread takes the divert that follows, and the old one will go on after it.
static void fork_thread(run *r) {
    if (r->flow.threads.count >= MAX_DEPTH)
        fail(r, TN_ERROR_LIMIT, "threads are nested deeper than the limit of %d", MAX_DEPTH);
    const thread forked = copy_thread(r, *this_thread(r));
    this_frame(r)->next++;
    PUSH(r, &r->flow.threads, forked);
}

static caption pop_caption(run *r) {
    const value v = pop_kind(r, VALUE_TEXT, "a choice");
    return v.caption ? *v.caption : (caption){.markup = tn_escape_markup(r->arena, print_value(r, v))};
}

static void offer_choice(run *r, const node *n) {
    const bool holds = !(n->flags & IS_CONDITIONAL) || is_true(r, pop(r));
    const caption rest = n->flags & HAS_CHOICE_TEXT ? pop_caption(r) : (caption){.markup = ""};
    caption shown = n->flags & HAS_START_TEXT ? pop_caption(r) : (caption){.markup = ""};
    if (!holds || (n->flags & IS_ONCE_ONLY && get_tally(r, TALLY_VISITS, n->target->container))) return;
    if (r->flow.choices.count >= MAX_CHOICES)
        fail(r, TN_ERROR_LIMIT, "there are more choices than the limit of %d", MAX_CHOICES);
    shown.markup = trim(r, join(r, (text_list){(const char *[]){shown.markup, rest.markup}, 2, 2}, ""));
    relocate(r, &shown.tags, shown.tags.count + rest.tags.count, sizeof *shown.tags.items);
    for (uint32_t i = 0; i < rest.tags.count; i++) PUSH(r, &shown.tags, rest.tags.items[i]);
    PUSH(r, &r->flow.choices, (choice){shown, n, copy_thread(r, *this_thread(r))});
}

void run_movement(run *r, const node *n) {
    switch (n->operation) {
    case OP_ENTER:
        visit(r, n->container, true);
        this_frame(r)->next = n->container->content;
        break;
    case OP_LEAVE: leave(r, n->parent); break;
    case OP_EXTERNAL: call_external(r, n); break;
    case OP_RETURN:
        if (!pop_frame(r, true)) fail(r, TN_ERROR_DATA, "~ return is reached outside a function");
        break;
    case OP_TUNNEL_RETURN: return_from_tunnel(r); break;
    case OP_THREAD: fork_thread(r); break;
    case OP_CHOICE: offer_choice(r, n); break;
    case OP_DONE: stop_thread(r); break;
    case OP_END: r->flow.threads.count = r->flow.choices.count = 0; break;
    default: divert(r, n);
    }
}
