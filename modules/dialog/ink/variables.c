// Temporary variables, which live in the thread, and globals and tallies, which live in the world. A run
// fetches each of the latter into a cell when it first wants it, and hands back those that it changed.
#include "lists.h"

enum { TALLIES_PER_CONTAINER = 2, STORING_WORK = 20 };

// Globals come first, then the story's own tallies, then each container's.
uint32_t count_cells(const story *s) {
    return s->globals.count + TALLY_VISITS + s->container_count * TALLIES_PER_CONTAINER;
}

static cell *find_cell(const run *r, uint32_t id) {
    const uint32_t index = r->cell_indices[id];
    return index < r->flow.cells.count && r->flow.cells.items[index].id == id ? &r->flow.cells.items[index]
                                                                              : NULL;
}

static cell *add_cell(run *r, cell added) {
    r->work += STORING_WORK;
    r->cell_indices[added.id] = PUSH(r, &r->flow.cells, added);
    return TOP(r->flow.cells);
}

static cell *global_cell(run *r, uint32_t index) {
    cell *found = find_cell(r, index);
    if (found) return found;
    const char *name = r->story->globals.items[index].key;
    const value v = r->stage ? import_value(r, r->stage->get(r->stage, name)) : (value){0};
    return add_cell(r, (cell){index, .key = name, .value = v});
}

static const char *tally_key(run *r, tally which, const container *c) {
    static const char *const prefixes[] = {"#turns", "#seed", "#draws", "", "#turn of "};
    return tn_arena_format(r->arena, "%s%s", prefixes[which], c ? print_path(r, c->self) : "");
}

static cell *tally_cell(run *r, tally which, const container *c) {
    const uint32_t id = r->story->globals.count + which + (c ? c->index * TALLIES_PER_CONTAINER : 0);
    cell *found = find_cell(r, id);
    if (found) return found;
    const char *key = tally_key(r, which, c);
    const tn_value *stored = r->stage ? r->stage->recall(r->stage, key) : NULL;
    const int64_t number = tn_is(stored, TN_VALUE_INT) ? stored->integer : 0;
    return add_cell(r, (cell){id, .key = key, .value = whole(number > 0 ? number : 0)});
}

int64_t get_tally(run *r, tally which, const container *c) { return tally_cell(r, which, c)->value.integer; }

void set_tally(run *r, tally which, const container *c, int64_t number) {
    cell *held = tally_cell(r, which, c);
    held->value.integer = number;
    held->changed = true;
}

int64_t raise_tally(run *r, tally which, const container *c) {
    const int64_t before = get_tally(r, which, c);
    set_tally(r, which, c, before < INT64_MAX ? before + 1 : before);
    return before;
}

void commit(run *r) {
    for (uint32_t i = 0; i < r->flow.cells.count; i++) {
        const cell *c = &r->flow.cells.items[i];
        if (!c->changed) continue;
        if (c->id < r->story->globals.count) r->stage->set(r->stage, c->key, export_value(r, c->value));
        else r->stage->remember(r->stage, c->key, tn_int(c->value.integer));
    }
    for (uint32_t i = 0; i < r->flow.signals.count; i++)
        r->stage->signal(r->stage, r->flow.signals.items[i].name, &r->flow.signals.items[i].arguments);
}

static local *find_local(run *r, const char *name) {
    const thread *t = this_thread(r);
    for (uint32_t i = this_frame(r)->first_local; i < t->locals.count; i++, r->work++) {
        if (strcmp(t->locals.items[i].name, name) == 0) return &t->locals.items[i];
    }
    return NULL;
}

static bool is_reference(value v) { return v.kind == VALUE_GLOBAL_REF || v.kind == VALUE_LOCAL_REF; }

// Nothing, for a temporary variable that has not been declared yet.
static value locate(run *r, const node *n) {
    if (n->flags & IS_GLOBAL) return (value){VALUE_GLOBAL_REF, .integer = n->number};
    const local *found = find_local(r, n->text);
    if (!found) return (value){0};
    if (is_reference(found->value)) return found->value;
    return (value){VALUE_LOCAL_REF, .integer = found - this_thread(r)->locals.items};
}

static value *local_at(run *r, value reference) {
    const thread *t = this_thread(r);
    const bool exists = reference.kind == VALUE_LOCAL_REF && reference.integer < t->locals.count;
    return exists ? &t->locals.items[reference.integer].value : NULL;
}

static value fail_undeclared(run *r, const node *n) {
    return fail(r, TN_ERROR_MISSING, "the variable \"%s\" is used before it is declared", n->text);
}

value refer_to_variable(run *r, const node *n) {
    const value reference = locate(r, n);
    return reference.kind ? reference : fail_undeclared(r, n);
}

value get_variable(run *r, const node *n) {
    const value reference = locate(r, n);
    if (reference.kind != VALUE_GLOBAL_REF) {
        const value *held = local_at(r, reference);
        return held ? *held : whole(0); // Ink lets a story skip a declaration.
    }
    const cell *global = global_cell(r, (uint32_t)reference.integer);
    if (global->value.kind) return global->value;
    if (!r->stage) return fail_undeclared(r, n);
    return fail(r, TN_ERROR_DATA, "the variable \"%s\" holds %s, which this story cannot use", global->key,
                tn_format_json(r->host, r->stage->get(r->stage, global->key), TN_JSON_NAMES, r->arena));
}

static void declare(run *r, const char *name, value v) {
    local *known = find_local(r, name);
    if (!known) PUSH(r, &this_thread(r)->locals, (local){name, v});
    else if (local_at(r, v) != &known->value) known->value = inherit_lists(r, v, known->value);
}

static void set_global(run *r, cell *global, value v) {
    if (!v.kind || is_reference(v))
        v = fail(r, TN_ERROR_DATA, "the variable \"%s\" cannot hold %s", global->key, kind_name(v.kind));
    global->value = inherit_lists(r, v, global->value);
    global->changed = true;
    if (v.kind >= VALUE_TEXT) export_value(r, v); // Spends now what it will take to store.
}

void set_variable(run *r, const node *n, value v) {
    v.caption = NULL; // What a variable holds is never markup.
    if (n->flags & DECLARES) {
        declare(r, n->text, v);
        return;
    }
    const value reference = locate(r, n);
    value *held = local_at(r, reference);
    if (held) *held = inherit_lists(r, v, *held);
    else if (reference.kind == VALUE_GLOBAL_REF)
        set_global(r, global_cell(r, (uint32_t)reference.integer), v);
    else fail_undeclared(r, n);
}
