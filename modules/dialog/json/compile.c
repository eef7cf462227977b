// Checks a story's document and compiles it. This is done by hand and not by a schema, because the order
// of lines and choices matters and a schema's maps are sorted.
#include "story.h"

enum { MAX_ENTRIES = 1000 }; // Lines, or choices, in one node.

typedef struct compiler {
    scope scope;
    story *story;
} compiler;

enum { TEXT = 1 << TN_VALUE_STRING, OBJECT = 1 << TN_VALUE_OBJECT, LIST = OBJECT | 1 << TN_VALUE_ARRAY };

typedef struct key {
    const char *name;
    uint32_t types; // Zero leaves the check to whatever reads it.
} key;

static const key story_keys[] = {{"nodes", OBJECT},
                                 {"start", TEXT},
                                 {"speaker", TEXT},
                                 {"variables", OBJECT},
                                 {"doc", TEXT},
                                 {"$schema", TEXT},
                                 {0}};
static const key node_keys[] = {{"lines", LIST}, {"choices", LIST}, {"goto", TEXT}, {"speaker", TEXT}, {0}};
static const key line_keys[] = {{"speaker", TEXT}, {"text", TEXT}, {"if", 0},        {"set", OBJECT},
                                {"signal", TEXT},  {"goto", TEXT}, {"before", TEXT}, {0}};
static const key *const choice_keys = line_keys + 1;

static bool check_member(const scope *s, const tn_value *member, const char *what, const key *keys) {
    for (const key *k = keys; k->name; k++) {
        if (strcmp(k->name, member->key) != 0) continue;
        if (!k->types || k->types & 1U << member->type) return true;
        return tn_fail_at(s->error, TN_ERROR_DATA, member->place, "\"%s\" must be %s%s", k->name,
                          k->types == TEXT ? "text" : "an object", k->types == LIST ? " or an array" : "");
    }
    const char *known = keys->name;
    for (const key *k = keys + 1; k->name; k++) known = tn_arena_format(s->arena, "%s, %s", known, k->name);
    return tn_fail_at(s->error, TN_ERROR_DATA, member->place, "%s has no key \"%s\"; it may have %s", what,
                      member->key, known);
}

static bool check_object(const scope *s, const tn_value *object, const char *what, const key *keys) {
    if (!tn_is(object, TN_VALUE_OBJECT)) {
        return tn_fail_at(s->error, TN_ERROR_DATA, object->place, "%s must be an object", what);
    }
    for (uint32_t i = 0; i < object->count; i++) {
        if (!check_member(s, &object->items[i], what, keys)) return false;
    }
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const node *)a)->name, ((const node *)b)->name);
}

const node *find_node(const story *s, const char *name) {
    return bsearch(&(node){.name = name}, s->nodes, s->node_count, sizeof(node), by_name);
}

uint32_t find_entry(const entry_list *list, const char *name) {
    uint32_t index = 0;
    while (index < list->count && strcmp(list->items[index].name, name) != 0) index++;
    return index;
}

// Each of these leaves its result alone when `source` is NULL.

static bool compile_jump(const compiler *c, const tn_value *source, const node **target) {
    if (!source) return true;
    *target = find_node(c->story, source->string);
    if (*target || strcmp(source->string, "end") == 0) return true;
    return tn_fail_at(c->scope.error, TN_ERROR_MISSING, source->place, "there is no node \"%s\" to go to",
                      source->string);
}

static bool compile_text(const compiler *c, const tn_value *source, const expression **text) {
    if (source) *text = compile_template(&c->scope, source);
    return !source || *text;
}

static bool compile_condition(const compiler *c, const tn_value *source, const expression **condition) {
    if (source) *condition = compile_expression(&c->scope, source, KIND_TRUTH);
    return !source || *condition;
}

static bool compile_assignments(const compiler *c, const tn_value *source, entry *e) {
    if (!source) return true;
    e->assignments = TN_ARENA_ARRAY(c->scope.arena, assignment, source->count);
    for (uint32_t i = 0; i < source->count; i++) {
        const tn_value *member = &source->items[i];
        const tn_value *declared = find_variable(&c->scope, member->key, member->place);
        const expression *value = declared ? compile_expression(&c->scope, member, kind_of(declared)) : NULL;
        if (!value) return false;
        e->assignments[e->assignment_count++] = (assignment){member->key, value};
    }
    return true;
}

static bool compile_entry(const compiler *c, const tn_value *source, bool is_choice, entry *e) {
    if (tn_is(source, TN_VALUE_STRING)) return compile_text(c, source, &e->text);
    const char *what = is_choice ? "a choice" : "a line";
    if (!tn_is(source, TN_VALUE_OBJECT)) {
        return tn_fail_at(c->scope.error, TN_ERROR_DATA, source->place, "%s must be text or an object", what);
    }
    if (!check_object(&c->scope, source, what, is_choice ? choice_keys : line_keys)) return false;
    if (is_choice && !tn_member(source, "text")) {
        return tn_fail_at(c->scope.error, TN_ERROR_DATA, source->place, "a choice needs \"text\"");
    }
    const tn_value *signal = tn_member(source, "signal");
    e->signal = signal ? signal->string : NULL;
    e->jumps = tn_member(source, "goto");
    return compile_text(c, tn_member(source, "text"), &e->text) &&
           compile_text(c, tn_member(source, "speaker"), &e->speaker) &&
           compile_condition(c, tn_member(source, "if"), &e->condition) &&
           compile_assignments(c, tn_member(source, "set"), e) &&
           compile_jump(c, tn_member(source, "goto"), &e->target);
}

// A patch can only append, so this is how a mod's entry finds its place.
static bool move_before(const compiler *c, entry_list *list, const char *name, const tn_value *before) {
    const uint32_t from = find_entry(list, name);
    const entry moved = list->items[from];
    list->count--;
    memmove(list->items + from, list->items + from + 1, (list->count - from) * sizeof moved);
    const uint32_t to = find_entry(list, before->string);
    if (to == list->count) {
        return tn_fail_at(c->scope.error, TN_ERROR_MISSING, before->place,
                          "there is no \"%s\" here to stand before", before->string);
    }
    memmove(list->items + to + 1, list->items + to, (list->count - to) * sizeof moved);
    list->items[to] = moved;
    list->count++;
    return true;
}

static bool compile_entries(const compiler *c, const tn_value *source, const expression *speaker,
                            entry_list *list) {
    if (!source) return true;
    if (source->count > MAX_ENTRIES) {
        return tn_fail_at(c->scope.error, TN_ERROR_LIMIT, source->place, "a node may have at most %d %s",
                          MAX_ENTRIES, source->key);
    }
    const bool are_choices = strcmp(source->key, "choices") == 0;
    const bool named = tn_is(source, TN_VALUE_OBJECT);
    const char **names = TN_ARENA_ARRAY(c->scope.arena, const char *, source->count);
    *list = (entry_list){TN_ARENA_ARRAY(c->scope.arena, entry, source->count), source->count};
    for (uint32_t i = 0; i < source->count; i++) {
        names[i] = named ? source->items[i].key : tn_arena_format(c->scope.arena, "%u", i + 1);
        list->items[i] = (entry){.name = names[i], .speaker = speaker};
        if (!compile_entry(c, &source->items[i], are_choices, &list->items[i])) return false;
    }
    for (uint32_t i = 0; i < source->count; i++) {
        const tn_value *before = tn_member(&source->items[i], "before");
        if (before && !move_before(c, list, names[i], before)) return false;
    }
    return true;
}

static bool compile_node(const compiler *c, const expression *speaker, node *n) {
    return check_object(&c->scope, n->source, "a node", node_keys) &&
           compile_text(c, tn_member(n->source, "speaker"), &speaker) &&
           compile_entries(c, tn_member(n->source, "lines"), speaker, &n->lines) &&
           compile_entries(c, tn_member(n->source, "choices"), NULL, &n->choices) &&
           compile_jump(c, tn_member(n->source, "goto"), &n->target);
}

bool compile_story(story *s, const tn_host *host, const tn_value *document, tn_error *error) {
    compiler c = {{.host = host, .arena = &s->arena, .error = error}, s};
    if (!check_object(&c.scope, document, "a story", story_keys)) return false;
    s->base = (tn_story){&story_api, .variables = tn_member(document, "variables")};
    if (!declare_variables(&c.scope, s->base.variables)) return false;

    const tn_value *nodes = tn_member(document, "nodes");
    if (!nodes || !nodes->count) {
        return tn_fail_at(error, TN_ERROR_DATA, document->place,
                          "a story needs \"nodes\", with at least one");
    }
    s->nodes = TN_ARENA_ARRAY(&s->arena, node, nodes->count);
    s->node_count = nodes->count;
    for (uint32_t i = 0; i < nodes->count; i++) {
        s->nodes[i] = (node){.name = nodes->items[i].key, .source = &nodes->items[i]};
    }
    qsort(s->nodes, s->node_count, sizeof(node), by_name);
    s->start = find_node(s, nodes->items[0].key);

    const expression *speaker = NULL;
    if (!compile_text(&c, tn_member(document, "speaker"), &speaker)) return false;
    for (uint32_t i = 0; i < s->node_count; i++) {
        if (!compile_node(&c, speaker, &s->nodes[i])) return false;
    }
    return compile_jump(&c, tn_member(document, "start"), &s->start);
}
