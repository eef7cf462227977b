// Checks a story's document and compiles it. This is done by hand and not by a schema, because the order
// of lines and choices matters and a schema's maps are sorted.
#include "keys.h"
#include "story.h"

enum { MAX_ENTRIES = 1000 }; // Lines, or choices, in one node.

typedef struct compiler {
    scope scope;
    story *story;
} compiler;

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
    scope rolling = c->scope;
    rolling.may_roll = true;
    e->assignments = TN_ARENA_ARRAY(c->scope.arena, assignment, source->count);
    for (uint32_t i = 0; i < source->count; i++) {
        const tn_value *member = &source->items[i];
        const tn_value *declared = find_variable(&c->scope, member->key, member->place);
        const expression *value = declared ? compile_expression(&rolling, member, kind_of(declared)) : NULL;
        if (!value) return false;
        e->assignments[e->assignment_count++] = (assignment){member->key, value};
    }
    return true;
}

// A bare name belongs to the package that wrote it, which may be a mod that patches the story.
static bool compile_image(const compiler *c, const tn_value *source, const tn_value **image) {
    if (!source) return true;
    const tn_name id =
        *source->string ? tn_resolve_id(c->scope.host, source->string, source->place.package, c->scope.error)
                        : NULL;
    if (*source->string && !id) {
        c->scope.error->place = source->place;
        return false;
    }
    tn_value *resolved = TN_ARENA_ARRAY(c->scope.arena, tn_value, 1);
    *resolved = tn_string(id);
    resolved->place = source->place;
    if (id) tn_push(c->scope.arena, &c->story->images, *resolved);
    *image = resolved;
    return true;
}

// `l` starts as what is inherited. A portrait is not passed on to another speaker.
static bool compile_look(const compiler *c, const tn_value *source, look *l) {
    if (tn_member(source, "speaker")) l->portrait = NULL;
    return compile_text(c, tn_member(source, "speaker"), &l->speaker) &&
           compile_image(c, tn_member(source, "portrait"), &l->portrait) &&
           compile_image(c, tn_member(source, "panel"), &l->panel);
}

static bool compile_texts(const compiler *c, const tn_value *source, entry *e) {
    if (!source) return true;
    const bool several = tn_is(source, TN_VALUE_ARRAY);
    e->text_count = several ? source->count : 1;
    e->texts = TN_ARENA_ARRAY(c->scope.arena, const expression *, e->text_count);
    for (uint32_t i = 0; i < e->text_count; i++) {
        if (!compile_text(c, several ? &source->items[i] : source, &e->texts[i])) return false;
    }
    return e->text_count ||
           tn_fail_at(c->scope.error, TN_ERROR_DATA, source->place, "\"text\" has nothing to choose from");
}

static void compile_tags(const compiler *c, const tn_value *source, entry *e) {
    if (!source) return;
    e->tags = TN_ARENA_ARRAY(c->scope.arena, const char *, source->count);
    for (uint32_t i = 0; i < source->count; i++) {
        e->tags[e->tag_count++] = source->items[i].string;
        tn_push(c->scope.arena, &c->story->tags, source->items[i]);
    }
}

static bool compile_entry(const compiler *c, const tn_value *source, part p, entry *e) {
    if (tn_is(source, TN_VALUE_STRING)) return compile_texts(c, source, e);
    if (!check_keys(source, p, c->scope.error)) return false;
    if (p == PART_CHOICE && !tn_member(source, "text")) {
        return tn_fail_at(c->scope.error, TN_ERROR_DATA, source->place, "a choice needs \"text\"");
    }
    const tn_value *signal = tn_member(source, "signal");
    const tn_value *once = tn_member(source, "once");
    e->signal = signal ? signal->string : NULL;
    e->once = once && once->boolean;
    e->jumps = tn_member(source, "goto");
    compile_tags(c, tn_member(source, "tags"), e);
    return compile_texts(c, tn_member(source, "text"), e) && compile_look(c, source, &e->look) &&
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

static bool compile_entries(const compiler *c, const node *n, part p, entry_list *list) {
    const tn_value *source = tn_member(n->source, p == PART_LINE ? "lines" : "choices");
    if (!source) return true;
    if (source->count > MAX_ENTRIES) {
        return tn_fail_at(c->scope.error, TN_ERROR_LIMIT, source->place, "a node may have at most %d %s",
                          MAX_ENTRIES, source->key);
    }
    const bool named = tn_is(source, TN_VALUE_OBJECT);
    const char **names = TN_ARENA_ARRAY(c->scope.arena, const char *, source->count);
    *list = (entry_list){TN_ARENA_ARRAY(c->scope.arena, entry, source->count), source->count};
    for (uint32_t i = 0; i < source->count; i++) {
        names[i] = named ? source->items[i].key : tn_arena_format(c->scope.arena, "%u", i + 1);
        const char *key = tn_arena_format(c->scope.arena, "%s/%s/%s", n->name, source->key, names[i]);
        list->items[i] = (entry){names[i], key, .look = n->look};
        if (!compile_entry(c, &source->items[i], p, &list->items[i])) return false;
    }
    for (uint32_t i = 0; i < source->count; i++) {
        const tn_value *before = tn_member(&source->items[i], "before");
        if (before && !move_before(c, list, names[i], before)) return false;
    }
    return true;
}

static bool compile_node(const compiler *c, node *n) {
    return check_keys(n->source, PART_NODE, c->scope.error) && compile_look(c, n->source, &n->look) &&
           compile_entries(c, n, PART_LINE, &n->lines) && compile_entries(c, n, PART_CHOICE, &n->choices) &&
           compile_jump(c, tn_member(n->source, "goto"), &n->target);
}

static bool compile_portraits(const compiler *c, const tn_value *source) {
    for (uint32_t i = 0; source && i < source->count; i++) {
        const tn_value *image;
        if (!compile_image(c, &source->items[i], &image)) return false;
        tn_put(c->scope.arena, &c->story->portraits, source->items[i].key, *image);
    }
    return true;
}

bool compile_story(story *s, const tn_host *host, const tn_value *document, tn_error *error) {
    compiler c = {{.host = host, .arena = &s->arena, .error = error}, s};
    if (!check_keys(document, PART_STORY, error)) return false;
    *s = (story){
        .base = {&story_api, tn_member(document, "variables"), &s->images, &s->tags},
        .place = document->place,
        .portraits = tn_object(),
        .images = tn_array(),
        .tags = tn_array(),
    };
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

    look usual = {0};
    if (!compile_look(&c, document, &usual) || !compile_portraits(&c, tn_member(document, "portraits")))
        return false;
    for (uint32_t i = 0; i < s->node_count; i++) {
        s->nodes[i].look = usual;
        if (!compile_node(&c, &s->nodes[i])) return false;
    }
    return compile_jump(&c, tn_member(document, "start"), &s->start);
}
