// Reads ink's JSON into a tree of instructions, and refuses whatever the compiler could not have written.
#include "lists.h"

enum { OLDEST_VERSION = 18, NEWEST_VERSION = 21 };

typedef struct spelling {
    const char *text;
    operation operation;
} spelling;

// clang-format off
static const spelling commands[] = {
    {"ev", OP_BEGIN_EXPRESSION}, {"/ev", OP_END_EXPRESSION}, {"str", OP_BEGIN_STRING},
    {"/str", OP_END_STRING}, {"#", OP_BEGIN_TAG}, {"/#", OP_END_TAG}, {"<>", OP_GLUE}, {"out", OP_PRINT},
    {"nop", OP_NOTHING}, {"void", OP_CONSTANT}, {"du", OP_DUPLICATE}, {"pop", OP_POP}, {"~ret", OP_RETURN},
    {"->->", OP_TUNNEL_RETURN}, {"thread", OP_THREAD}, {"done", OP_DONE}, {"end", OP_END},
    {"readc", OP_READ_COUNT}, {"turns", OP_TURNS_SINCE}, {"visit", OP_VISIT_INDEX}, {"turn", OP_TURNS},
    {"choiceCnt", OP_CHOICE_COUNT}, {"rnd", OP_RANDOM}, {"srnd", OP_SEED_RANDOM}, {"seq", OP_SHUFFLE},
    {"lrnd", OP_LIST_RANDOM}, {"listInt", OP_LIST_FROM_NUMBER}, {"range", OP_LIST_RANGE},
    {"_", OP_NEGATE}, {"!", OP_NOT}, {"FLOOR", OP_FLOOR}, {"CEILING", OP_CEILING}, {"INT", OP_INT},
    {"FLOAT", OP_FLOAT}, {"LIST_MIN", OP_LIST_MIN}, {"LIST_MAX", OP_LIST_MAX}, {"LIST_ALL", OP_LIST_ALL},
    {"LIST_COUNT", OP_LIST_COUNT}, {"LIST_VALUE", OP_LIST_VALUE}, {"LIST_INVERT", OP_LIST_INVERT},
    {"+", OP_ADD}, {"-", OP_SUBTRACT}, {"*", OP_MULTIPLY}, {"/", OP_DIVIDE}, {"%", OP_REMAINDER},
    {"POW", OP_POWER}, {"MIN", OP_MIN}, {"MAX", OP_MAX}, {"?", OP_HAS}, {"!?", OP_HAS_NOT},
    {"L^", OP_INTERSECT}, {"&&", OP_AND}, {"||", OP_OR}, {"==", OP_EQUAL}, {"!=", OP_UNEQUAL},
    {"<", OP_LESS}, {"<=", OP_LESS_OR_EQUAL}, {">", OP_GREATER}, {">=", OP_GREATER_OR_EQUAL},
};

// An object is known by one of its keys, which holds its text.
static const spelling keys[] = {
    {"->", OP_DIVERT}, {"f()", OP_CALL}, {"->t->", OP_TUNNEL}, {"x()", OP_EXTERNAL}, {"*", OP_CHOICE},
    {"^->", OP_CONSTANT}, {"^var", OP_REFER}, {"VAR?", OP_GET}, {"VAR=", OP_SET}, {"temp=", OP_SET},
    {"CNT?", OP_COUNT_OF}, {"#", OP_WHOLE_TAG},
};
// clang-format on

static bool check_length(const char *text, size_t limit, tn_place place, tn_error *error) {
    return strlen(text) <= limit ||
           tn_fail_at(error, TN_ERROR_LIMIT, place, "\"%.20s...\" is longer than the limit of %zu bytes",
                      text, limit);
}

static bool read_small_number(const tn_value *object, const char *key, uint32_t most, uint32_t *number,
                              tn_error *error) {
    const tn_value *given = tn_member(object, key);
    if (!given) return true;
    if (given->type != TN_VALUE_INT || given->integer < 0 || given->integer > most) {
        return tn_fail_at(error, TN_ERROR_DATA, given->place, "\"%s\" must be a whole number from 0 to %u",
                          key, most);
    }
    *number = (uint32_t)given->integer;
    return true;
}

static bool compile_word(node *n, tn_error *error) {
    const char *word = n->source->string;
    if (*word == '^' || strcmp(word, "\n") == 0) {
        n->operation = OP_TEXT;
        n->text = word + (*word == '^');
        return check_length(n->text, MAX_TEXT_BYTES, n->source->place, error);
    }
    for (uint32_t i = 0; i < TN_COUNT(commands); i++) {
        n->operation = commands[i].operation;
        if (strcmp(word, commands[i].text) == 0) return true;
    }
    return tn_fail_at(error, TN_ERROR_DATA, n->source->place,
                      "\"%s\" is not one of ink's commands, and text begins with ^", word);
}

static bool compile_details(node *n, tn_error *error) {
    const tn_value *object = n->source;
    uint32_t flags = 0;
    if (n->operation == OP_CHOICE && !read_small_number(object, "flg", BY_VARIABLE - 1, &flags, error))
        return false;
    if (n->operation >= OP_DIVERT && n->operation <= OP_TUNNEL) {
        if (tn_member(object, "c")) flags |= IS_CONDITIONAL;
        if (tn_member(object, "var")) flags |= BY_VARIABLE;
    }
    if (tn_member(object, "temp=") && !tn_member(object, "re")) flags |= DECLARES;
    n->flags = (uint16_t)flags;
    return n->operation != OP_EXTERNAL || read_small_number(object, "exArgs", 100, &n->number, error);
}

static bool compile_object(story *s, node *n, tn_error *error) {
    if (tn_member(n->source, "list")) return compile_list(s, n, error);
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        const tn_value *text = tn_member(n->source, keys[i].text);
        if (!text) continue;
        if (text->type != TN_VALUE_STRING)
            return tn_fail_at(error, TN_ERROR_DATA, text->place, "\"%s\" must be text", text->key);
        n->operation = keys[i].operation;
        n->text = text->string;
        return check_length(n->text, MAX_TEXT_BYTES, text->place, error) && compile_details(n, error);
    }
    return tn_fail_at(error, TN_ERROR_DATA, n->source->place, "this is not one of ink's instructions");
}

static bool compile_container(story *s, node *n, const char *name, tn_error *error);

static bool compile_node(story *s, node *n, tn_error *error) {
    switch (n->source->type) {
    case TN_VALUE_ARRAY: return compile_container(s, n, NULL, error);
    case TN_VALUE_STRING: return compile_word(n, error);
    case TN_VALUE_OBJECT: return compile_object(s, n, error);
    case TN_VALUE_BOOL:
    case TN_VALUE_INT:
    case TN_VALUE_FLOAT: n->operation = OP_CONSTANT; return true;
    default: return tn_fail_at(error, TN_ERROR_DATA, n->source->place, "an instruction is missing here");
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const node *const *)a)->container->name, (*(const node *const *)b)->container->name);
}

// The root's shape leaves out the knots, each of which can then be edited by itself.
static void summarise(story *s, container *c) {
    c->named = TN_ARENA_ARRAY(&s->arena, const node *, c->total);
    c->end_index = s->container_count;
    for (const node *n = c->content; n < c->content + c->total; n++) {
        const container *inner = n->operation == OP_ENTER ? n->container : NULL;
        if (inner && inner->name) c->named[c->named_count++] = n;
        if (c->self->parent || is_inline(n))
            c->shape = mix(c->shape, inner ? mix_text(inner->shape, tn_text(inner->name)) : n->operation);
    }
    qsort(c->named, c->named_count, sizeof *c->named, by_name);
}

static bool compile_content(story *s, container *c, const tn_value *details, tn_error *error) {
    const tn_value *source = c->self->source;
    c->content = TN_ARENA_ARRAY(&s->arena, node, source->count + details->count);
    for (; c->count + 1 < source->count; c->count++) {
        c->content[c->count] = (node){.parent = c, .source = &source->items[c->count]};
        if (!compile_node(s, &c->content[c->count], error)) return false;
    }
    c->content[c->count] = (node){OP_LEAVE, .parent = c, .source = details};
    c->total = c->count + 1;
    for (uint32_t i = 0; i < details->count; i++) {
        const tn_value *member = &details->items[i];
        if (member->key[0] == '#') continue;
        c->content[c->total] = (node){.parent = c, .source = member};
        if (!compile_container(s, &c->content[c->total++], member->key, error)) return false;
    }
    return true;
}

// An array of instructions, then null or an object of details and named containers.
static bool compile_container(story *s, node *n, const char *name, tn_error *error) {
    const tn_value *source = n->source;
    const tn_value *details =
        source->type == TN_VALUE_ARRAY && source->count ? &source->items[source->count - 1] : NULL;
    if (!tn_is(details, TN_VALUE_NULL) && !tn_is(details, TN_VALUE_OBJECT)) {
        return tn_fail_at(error, TN_ERROR_DATA, source->place,
                          "a container must be an array that ends in null or an object");
    }
    const tn_value *own_name = tn_member(details, "#n");
    if (own_name && own_name->type != TN_VALUE_STRING)
        return tn_fail_at(error, TN_ERROR_DATA, own_name->place, "\"#n\" must be text");
    if (!name && own_name) name = own_name->string;

    container *c = TN_ARENA_ARRAY(&s->arena, container, 1);
    *c = (container){.self = n, .name = name, .index = s->container_count++};
    n->operation = OP_ENTER;
    n->container = c;
    if (!check_length(tn_text(name), MAX_NAME_BYTES, source->place, error) ||
        !read_small_number(details, "#f", 7, &c->flags, error) || !compile_content(s, c, details, error))
        return false;
    summarise(s, c);
    return true;
}

bool compile_story(story *s, const tn_value *document, tn_error *error) {
    const tn_value *version = tn_member(document, "inkVersion");
    s->root.source = tn_member(document, "root");
    if (!version || !s->root.source) {
        return tn_fail_at(error, TN_ERROR_DATA, document->place,
                          "this lacks \"inkVersion\" or \"root\"; write it with Inky's \"Export to JSON\"");
    }
    if (version->type != TN_VALUE_INT)
        return tn_fail_at(error, TN_ERROR_DATA, version->place, "\"inkVersion\" must be a whole number");
    if (version->integer < OLDEST_VERSION || version->integer > NEWEST_VERSION) {
        return tn_fail_at(error, TN_ERROR_DATA, version->place,
                          "this is version %lld of ink's format, and Tenon reads %d to %d",
                          (long long)version->integer, OLDEST_VERSION, NEWEST_VERSION);
    }
    return compile_list_table(s, tn_member(document, "listDefs"), error) &&
           compile_container(s, &s->root, NULL, error) && link_story(s, error);
}
