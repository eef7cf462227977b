// Compiles expressions and templates into typed trees, by precedence climbing.
#include "expression.h"

enum { BINDS_OR = 1, BINDS_AND, BINDS_NOT, BINDS_COMPARISON, BINDS_SUM, BINDS_PRODUCT, BINDS_SIGN };

typedef struct infix {
    const char *symbol;
    uint32_t binds;
    operation operation;
    kind takes, gives; // KIND_NONE takes any two values of one kind.
} infix;

// A symbol comes before any that it begins with.
static const infix infixes[] = {
    {"or", BINDS_OR, OP_OR, KIND_TRUTH, KIND_TRUTH},
    {"and", BINDS_AND, OP_AND, KIND_TRUTH, KIND_TRUTH},
    {"==", BINDS_COMPARISON, OP_EQUAL, KIND_NONE, KIND_TRUTH},
    {"!=", BINDS_COMPARISON, OP_UNEQUAL, KIND_NONE, KIND_TRUTH},
    {"<=", BINDS_COMPARISON, OP_AT_MOST, KIND_NUMBER, KIND_TRUTH},
    {">=", BINDS_COMPARISON, OP_AT_LEAST, KIND_NUMBER, KIND_TRUTH},
    {"<", BINDS_COMPARISON, OP_LESS, KIND_NUMBER, KIND_TRUTH},
    {">", BINDS_COMPARISON, OP_GREATER, KIND_NUMBER, KIND_TRUTH},
    {"+", BINDS_SUM, OP_ADD, KIND_NUMBER, KIND_NUMBER},
    {"-", BINDS_SUM, OP_SUBTRACT, KIND_NUMBER, KIND_NUMBER},
    {"*", BINDS_PRODUCT, OP_MULTIPLY, KIND_NUMBER, KIND_NUMBER},
    {"/", BINDS_PRODUCT, OP_DIVIDE, KIND_NUMBER, KIND_NUMBER},
    {"%", BINDS_PRODUCT, OP_REMAINDER, KIND_NUMBER, KIND_NUMBER},
};

typedef struct parser {
    const scope *scope;
    const tn_value *source;
    const char *at;
    uint32_t parts; // Bounds the depth of parsing and of evaluation alike.
} parser;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Letters of any script count, since every byte of theirs is above ASCII.
static size_t word_length(const char *text) {
    size_t length = 0;
    for (char c; (c = text[length]); length++) {
        const bool letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
        if (!letter && !is_digit(c) && c != '_' && (uint8_t)c < 0x80) break;
    }
    return length;
}

static bool is_name(const char *text) {
    static const char *const keywords[] = {"and", "or", "not", "true", "false", "if", "else"};
    for (uint32_t i = 0; i < TN_COUNT(keywords); i++) {
        if (strcmp(text, keywords[i]) == 0) return false;
    }
    return *text && !is_digit(*text) && word_length(text) == strlen(text);
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const tn_value *)a)->key, ((const tn_value *)b)->key);
}

bool declare_variables(scope *s, const tn_value *declared) {
    s->variables = tn_object();
    for (uint32_t i = 0; declared && i < declared->count; i++) {
        const tn_value *variable = &declared->items[i];
        if (!is_name(variable->key)) {
            return tn_fail_at(s->error, TN_ERROR_DATA, variable->place,
                              "\"%s\" cannot name a variable; use letters, digits and _", variable->key);
        }
        if (kind_of(variable) == KIND_NONE) {
            return tn_fail_at(s->error, TN_ERROR_DATA, variable->place,
                              "the variable \"%s\" must be true, false, a number or text", variable->key);
        }
        tn_push(s->arena, &s->variables, *variable);
    }
    if (s->variables.count) qsort(s->variables.items, s->variables.count, sizeof(tn_value), by_key);
    return true;
}

const tn_value *find_variable(const scope *s, const char *name, tn_place place) {
    const tn_value *all = &s->variables;
    const tn_value *found =
        all->count ? bsearch(&(tn_value){.key = name}, all->items, all->count, sizeof *all, by_key) : NULL;
    if (!found) {
        tn_fail_at(s->error, TN_ERROR_MISSING, place,
                   "there is no variable \"%s\"; declare it under \"variables\", or write text in 'quotes'",
                   name);
    }
    return found;
}

TN_PRINTF(2) static const expression *refuse(const parser *p, const char *format, ...) {
    char cause[200];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    tn_fail_at(p->scope->error, TN_ERROR_DATA, p->source->place, "%s, in \"%s\"", cause, p->source->string);
    return NULL;
}

static const expression *expected(const parser *p, const char *what) {
    if (!*p->at) return refuse(p, "expected %s at the end", what);
    const size_t word = word_length(p->at);
    return refuse(p, "expected %s, not \"%.*s\"", what, word ? (int)word : 1, p->at);
}

static bool take(parser *p, const char *symbol) {
    p->at += strspn(p->at, " \t\r\n");
    const size_t length = strlen(symbol);
    if (strncmp(p->at, symbol, length) != 0) return false;
    if (word_length(symbol) == length && word_length(p->at) != length) return false;
    p->at += length;
    return true;
}

static const expression *make(const scope *s, expression x) {
    return memcpy(tn_arena_alloc(s->arena, sizeof x), &x, sizeof x);
}

static const expression *constant(const scope *s, tn_value value) {
    return make(s, (expression){.operation = OP_CONSTANT, .kind = kind_of(&value), .value = value});
}

static const expression *constant_text(const scope *s, const char *text, size_t length) {
    return constant(s, tn_string(tn_arena_text(s->arena, text, length)));
}

static const expression *join(const scope *s, const expression *left, const expression *right) {
    return make(s, (expression){.operation = OP_JOIN, .kind = KIND_TEXT, .left = left, .right = right});
}

static const expression *combine(const parser *p, const infix *op, const expression *left,
                                 const expression *right) {
    if (op->operation == OP_ADD && (left->kind == KIND_TEXT || right->kind == KIND_TEXT)) {
        return join(p->scope, left, right);
    }
    if (left->kind != right->kind || (op->takes && left->kind != op->takes)) {
        return refuse(p, "\"%s\" cannot take %s and %s", op->symbol, kind_name(left->kind),
                      kind_name(right->kind));
    }
    return make(p->scope, (expression){op->operation, op->gives, .left = left, .right = right});
}

static const expression *parse(parser *p, uint32_t binds);

static const expression *parse_number(parser *p) {
    const scope *s = p->scope;
    const size_t length = strspn(p->at, "0123456789.");
    const tn_value *number = tn_parse_json(s->host, p->at, length, p->source->place, s->arena, s->error);
    if (!number) return refuse(p, "%.*s is not a number", (int)length, p->at);
    p->at += length;
    return constant(s, *number);
}

static const expression *parse_quoted(parser *p) {
    const char *first = p->at + 1;
    const char *end = strchr(first, *p->at);
    if (!end) return refuse(p, "a quote is not closed");
    p->at = end + 1;
    return constant_text(p->scope, first, (size_t)(end - first));
}

static const expression *parse_variable(parser *p) {
    const size_t length = word_length(p->at);
    const char *name = tn_arena_text(p->scope->arena, p->at, length);
    if (!is_name(name)) return expected(p, "a value");
    const tn_value *declared = find_variable(p->scope, name, p->source->place);
    if (!declared) return NULL;
    p->at += length;
    return make(p->scope, (expression){OP_VARIABLE, kind_of(declared), .value = *declared});
}

static const expression *parse_prefixed(parser *p, const char *symbol, uint32_t binds, expression x) {
    x.right = parse(p, binds);
    if (!x.right) return NULL;
    if (x.right->kind != x.kind) return refuse(p, "\"%s\" cannot take %s", symbol, kind_name(x.right->kind));
    return make(p->scope, x);
}

static const expression *parse_closed_by(parser *p, const char *closer);

// "a if condition else b", or only "a".
static const expression *parse_either(parser *p) {
    const expression *left = parse(p, BINDS_OR);
    if (!left || !take(p, "if")) return left;
    const expression *condition = parse_closed_by(p, "else");
    const expression *right = condition ? parse_either(p) : NULL;
    if (!right) return NULL;
    if (condition->kind != KIND_TRUTH) return refuse(p, "\"if\" cannot take %s", kind_name(condition->kind));
    if (left->kind != right->kind) {
        return refuse(p, "\"else\" cannot take %s and %s", kind_name(left->kind), kind_name(right->kind));
    }
    return make(p->scope,
                (expression){OP_EITHER, left->kind, .left = left, .right = right, .condition = condition});
}

static const expression *parse_closed_by(parser *p, const char *closer) {
    const expression *inner = parse_either(p);
    if (!inner || take(p, closer)) return inner;
    return expected(p, tn_arena_format(p->scope->arena, "an operator or \"%s\"", closer));
}

static const expression *parse_random(parser *p) {
    if (!p->scope->may_roll)
        return refuse(p, "random() is only for \"set\"; set a variable, and use that here");
    const expression *low = parse_closed_by(p, ",");
    const expression *high = low ? parse_closed_by(p, ")") : NULL;
    if (!high) return NULL;
    if (low->kind != KIND_NUMBER || high->kind != KIND_NUMBER) return refuse(p, "random() takes two numbers");
    return make(p->scope, (expression){OP_RANDOM, KIND_NUMBER, .left = low, .right = high});
}

static const expression *parse_operand(parser *p) {
    if (++p->parts > MAX_PARTS) return refuse(p, "there are more than %d parts", MAX_PARTS);
    if (take(p, "(")) return parse_closed_by(p, ")");
    if (take(p, "random(")) return parse_random(p);
    if (take(p, "true")) return constant(p->scope, tn_bool(true));
    if (take(p, "false")) return constant(p->scope, tn_bool(false));
    if (take(p, "not")) {
        return parse_prefixed(p, "not", BINDS_NOT, (expression){.operation = OP_NOT, .kind = KIND_TRUTH});
    }
    if (take(p, "-")) {
        const expression from_zero = {OP_SUBTRACT, KIND_NUMBER, .left = constant(p->scope, tn_int(0))};
        return parse_prefixed(p, "-", BINDS_SIGN, from_zero);
    }
    if (*p->at == '\'' || *p->at == '"') return parse_quoted(p);
    return is_digit(*p->at) ? parse_number(p) : parse_variable(p);
}

static const infix *take_infix(parser *p, uint32_t binds) {
    for (uint32_t i = 0; i < TN_COUNT(infixes); i++) {
        if (infixes[i].binds >= binds && take(p, infixes[i].symbol)) return &infixes[i];
    }
    return NULL;
}

static const expression *parse(parser *p, uint32_t binds) {
    const expression *left = parse_operand(p);
    for (const infix *op; left && (op = take_infix(p, binds));) {
        const expression *right = parse(p, op->binds + 1);
        left = right ? combine(p, op, left, right) : NULL;
    }
    return left;
}

static const expression *parse_whole(const scope *s, const tn_value *source) {
    parser p = {s, source, source->string, 0};
    const expression *x = parse_either(&p);
    return x && *p.at ? expected(&p, "an operator such as ==, +, and, or") : x;
}

const expression *compile_expression(const scope *s, const tn_value *source, kind wanted) {
    const expression *x = tn_is(source, TN_VALUE_STRING) ? parse_whole(s, source) : constant(s, *source);
    if (!x || x->kind == wanted) return x;
    tn_fail_at(s->error, TN_ERROR_DATA, source->place, "\"%s\" must come to %s, not %s", source->key,
               kind_name(wanted), kind_name(x->kind));
    return NULL;
}

// In "[{name}]" the value would otherwise name a tag. Only that of a colour or a link may be filled in.
static const expression *without_open_tag(const scope *s, const expression *prose) {
    const char *text = prose->value.string;
    const char *tag = strrchr(text, '[');
    if (!tag || strchr(tag, ']') || strncmp(tag, "[color=", 7) == 0 || strncmp(tag, "[url=", 5) == 0)
        return prose;
    return constant(s, tn_string(tn_arena_format(s->arena, "%.*s[lb]%s", (int)(tag - text), text, tag + 1)));
}

// The text up to the next expression or the end, with doubled braces made single.
static const expression *parse_prose(parser *p) {
    char prose[MAX_TEXT_BYTES];
    size_t length = 0;
    for (; *p->at; p->at++) {
        const bool brace = *p->at == '{' || *p->at == '}';
        if (brace && p->at[1] == *p->at) p->at++;
        else if (*p->at == '}') return refuse(p, "a \"}\" closes nothing; write \"}}\" for the brace itself");
        else if (brace) break;
        if (length == sizeof prose) return refuse(p, "text is longer than %d bytes", MAX_TEXT_BYTES);
        prose[length++] = *p->at;
    }
    const expression *x = constant_text(p->scope, prose, length);
    return *p->at ? without_open_tag(p->scope, x) : x;
}

static bool check_markup(const parser *p) {
    if (strstr(p->at, "[color={")) return true; // Whether that is a colour is not known yet.
    tn_markup markup = {.at = p->at};
    for (tn_span span; tn_next_span(&markup, &span);) {
        if (!span.mistaken) continue;
        return refuse(p, "%.*s] %s", (int)strcspn(span.text, "]"), span.text,
                      span.text[1] == '/' ? "closes nothing"
                                          : "needs a colour such as red or #ff8000, within at most 7 others");
    }
    return true;
}

const expression *compile_template(const scope *s, const tn_value *source) {
    parser p = {s, source, source->string, 0};
    const expression *whole = check_markup(&p) ? parse_prose(&p) : NULL;
    while (whole && take(&p, "{")) {
        const expression *inner = parse_closed_by(&p, "}");
        const expression *prose = inner ? parse_prose(&p) : NULL;
        if (!prose) return NULL;
        whole = join(s, whole, join(s, make(s, (expression){OP_ESCAPE, KIND_TEXT, .left = inner}), prose));
    }
    return whole;
}
