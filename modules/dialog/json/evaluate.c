// Works out what a compiled expression comes to.
#include "expression.h"

#include <inttypes.h>
#include <math.h>

kind kind_of(const tn_value *value) {
    if (tn_is(value, TN_VALUE_BOOL)) return KIND_TRUTH;
    if (tn_is(value, TN_VALUE_STRING)) return KIND_TEXT;
    return tn_is_number(value) ? KIND_NUMBER : KIND_NONE;
}

const char *kind_name(kind k) {
    static const char *const names[] = {"a list, an object or null", "true or false", "a number", "text"};
    return names[k];
}

// Whole numbers stay integers, so that text and scripts see 3 and not 3.0.
static tn_value number(double real) {
    if (!isfinite(real)) return tn_int(0);
    return real == trunc(real) && fabs(real) < 0x1p63 ? tn_int((int64_t)real) : tn_float(real);
}

static const char *as_text(const tn_story_stage *stage, tn_value value) {
    if (value.type == TN_VALUE_STRING) return value.string;
    if (value.type == TN_VALUE_FLOAT) { // Rounded, since nobody says "0.30000000000000004".
        value = number(fabs(value.number) < 1e9 ? round(value.number * 1e6) / 1e6 : value.number);
    }
    if (value.type == TN_VALUE_INT)
        return tn_arena_format(stage->arena, "%" PRId64, value.integer); // No malloc.
    return tn_format_json(stage->host, &value, 0, stage->arena);
}

static tn_value joined(evaluation *e, tn_value left, tn_value right) {
    if (e->work > MAX_WORK) return tn_string("");
    const tn_story_stage *stage = e->stage;
    char *text = tn_arena_format(stage->arena, "%.*s%.*s", MAX_TEXT_BYTES + 1, as_text(stage, left),
                                 MAX_TEXT_BYTES + 1, as_text(stage, right));
    size_t length = strlen(text);
    e->work += (uint32_t)length;
    if (length > MAX_TEXT_BYTES) {
        length = MAX_TEXT_BYTES;
        while (length && (text[length] & 0xc0) == 0x80) length--; // Cut between characters.
        text[length] = 0;
    }
    return tn_string(text);
}

static tn_value escaped(evaluation *e, tn_value value) {
    return tn_string(tn_escape_markup(e->stage->arena, joined(e, value, tn_string("")).string));
}

uint64_t roll(const evaluation *e, uint64_t sides) { return e->stage->random(e->stage) % sides; }

static tn_value rolled(const evaluation *e, double a, double b) {
    const double low = ceil(fmin(a, b));
    const double sides = fmin(floor(fmax(a, b)) - low + 1, 0x1p53);
    return number(sides >= 1 ? low + (double)roll(e, (uint64_t)sides) : low);
}

static bool equal(const tn_value *a, const tn_value *b) {
    if (a->type == TN_VALUE_STRING) return strcmp(a->string, b->string) == 0;
    return a->type == TN_VALUE_BOOL ? a->boolean == b->boolean : tn_number(a) == tn_number(b);
}

static tn_value calculate(operation op, double a, double b) {
    switch (op) {
    case OP_LESS: return tn_bool(a < b);
    case OP_AT_MOST: return tn_bool(a <= b);
    case OP_GREATER: return tn_bool(a > b);
    case OP_AT_LEAST: return tn_bool(a >= b);
    case OP_ADD: return number(a + b);
    case OP_SUBTRACT: return number(a - b);
    case OP_MULTIPLY: return number(a * b);
    case OP_DIVIDE: return number(a / b);
    default: return number(fmod(a, b));
    }
}

tn_value evaluate(evaluation *e, const expression *x) {
    e->work++;
    if (x->condition) return evaluate(e, evaluate(e, x->condition).boolean ? x->left : x->right);
    const tn_value left = x->left ? evaluate(e, x->left) : tn_null();
    const tn_value right = x->right ? evaluate(e, x->right) : tn_null();
    switch (x->operation) {
    case OP_CONSTANT: return x->value;
    case OP_VARIABLE: {
        // Another story, or this one before an edit, may have stored a value of another kind.
        const tn_value *current = e->stage->get(e->stage, x->value.key);
        return kind_of(current) == x->kind ? *current : x->value;
    }
    case OP_OR: return tn_bool(left.boolean || right.boolean);
    case OP_AND: return tn_bool(left.boolean && right.boolean);
    case OP_NOT: return tn_bool(!right.boolean);
    case OP_EQUAL: return tn_bool(equal(&left, &right));
    case OP_UNEQUAL: return tn_bool(!equal(&left, &right));
    case OP_JOIN: return joined(e, left, right);
    case OP_ESCAPE: return escaped(e, left);
    case OP_RANDOM: return rolled(e, tn_number(&left), tn_number(&right));
    default: return calculate(x->operation, tn_number(&left), tn_number(&right));
    }
}
