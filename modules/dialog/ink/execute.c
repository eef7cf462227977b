// Runs instructions until there is a line to show.
//
// A newline does not settle that, since glue further on may take it away. So the run looks ahead. If more
// is written, it goes back to the newline; if it comes to choices or the end, they belong to this line.
#include "lists.h"

static value constant_of(run *r, const node *n) {
    if (n->text) return (value){VALUE_TARGET, .target = n->target};
    return n->source->type == TN_VALUE_STRING ? (value){0} : import_value(r, n->source);
}

static void duplicate(run *r) {
    const value v = pop(r);
    push(r, v);
    push(r, v);
}

static void print_top(run *r) {
    const value v = r->flow.stack.count ? pop(r) : (value){0};
    if (v.kind) write_text(r, print_value(r, v), false);
}

static void run_writer(run *r, const node *n) {
    frame *f = this_frame(r);
    switch (n->operation) {
    case OP_TEXT:
        if (f->evaluating) push(r, (value){VALUE_TEXT, .text = n->text});
        else write_text(r, n->text, true);
        break;
    case OP_GLUE: write_glue(r); break;
    case OP_PRINT: print_top(r); break;
    case OP_BEGIN_STRING:
        f->evaluating = false;
        begin_draft(r, false);
        break;
    case OP_END_STRING:
        f->evaluating = true;
        push(r, end_string(r));
        break;
    case OP_BEGIN_TAG: begin_draft(r, true); break;
    case OP_END_TAG: end_tag(r); break;
    case OP_WHOLE_TAG:
        begin_draft(r, true);
        write_text(r, n->text, true);
        end_tag(r);
        break;
    case OP_BEGIN_EXPRESSION: f->evaluating = true; break;
    case OP_END_EXPRESSION: f->evaluating = false; break;
    case OP_CONSTANT:
        if (f->evaluating) push(r, constant_of(r, n));
        break;
    case OP_LIST: push(r, list_of_bits(r, n->bits, n->number)); break;
    case OP_DUPLICATE: duplicate(r); break;
    case OP_POP: pop(r); break;
    case OP_GET: push(r, get_variable(r, n)); break;
    case OP_SET: set_variable(r, n, pop(r)); break;
    case OP_REFER: push(r, refer_to_variable(r, n)); break;
    default: break;
    }
}

static bool can_run(const run *r) { return r->flow.threads.count && !r->failed; }

static void run_instruction(run *r) {
    const node *n = r->now = this_frame(r)->next++;
    if (++r->work > MAX_WORK) fail(r, TN_ERROR_LIMIT, "the story goes on and on with nothing to show");
    else if (n->operation < FIRST_WRITER) run_movement(r, n);
    else if (n->operation < FIRST_QUERY) run_writer(r, n);
    else if (n->operation < FIRST_UNARY) run_query(r, n);
    else run_operator(r, n);
}

// Returns whether the line that has just ended stays ended. A fault beyond it waits until the line has been
// read, and so does a call that tells the game to do something.
static bool look_ahead(run *r) {
    const flow at_newline = copy_flow(r, r->flow);
    const uint32_t piece_count = r->pieces.count;
    r->has_acted = false;
    while (can_run(r) && !has_written_since(r, piece_count)) {
        run_instruction(r);
        if (r->pieces.count < piece_count) return false;
    }
    if (r->failed || r->has_acted || has_written_since(r, piece_count)) r->flow = at_newline;
    r->failed = false;
    r->pieces.count = piece_count;
    r->drafts.count = 1;
    return true;
}

caption run_line(run *r) {
    while (can_run(r)) {
        run_instruction(r);
        if (can_run(r) && has_ended_line(r) && look_ahead(r)) break;
    }
    return take_line(r);
}
