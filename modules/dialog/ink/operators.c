// Ink's operators. Of two values, the simpler becomes the other's kind: truth, whole number, fraction, text.
// Each function here gives nothing for an operator that does not apply.
#include <math.h>

#include "lists.h"

static bool is_number(value v) { return v.kind >= VALUE_BOOL && v.kind <= VALUE_FLOAT; }
static double as_real(value v) { return v.kind == VALUE_FLOAT ? v.number : (double)v.integer; }

// Whole numbers wrap round.
static value wrapped(uint64_t bits) { return whole((int64_t)bits); }

static value apply_to_number(run *r, operation op, value v) {
    const bool is_whole = v.kind != VALUE_FLOAT;
    switch (op) {
    case OP_NOT: return truth(!is_true(r, v));
    case OP_NEGATE: return is_whole ? wrapped(-(uint64_t)v.integer) : real(-v.number);
    case OP_FLOOR: return is_whole ? whole(v.integer) : real(floor(v.number));
    case OP_CEILING: return is_whole ? whole(v.integer) : real(ceil(v.number));
    case OP_FLOAT: return real(as_real(v));
    case OP_INT:
        if (is_whole) return whole(v.integer);
        if (fabs(v.number) < 0x1p63) return whole((int64_t)v.number);
        return fail(r, TN_ERROR_DATA, "%s cannot be a whole number", print_value(r, v));
    default: return (value){0};
    }
}

static value compare(operation op, bool less, bool equal, bool greater) {
    switch (op) {
    case OP_EQUAL: return truth(equal);
    case OP_UNEQUAL: return truth(!equal);
    case OP_LESS: return truth(less);
    case OP_LESS_OR_EQUAL: return truth(less || equal);
    case OP_GREATER: return truth(greater);
    case OP_GREATER_OR_EQUAL: return truth(greater || equal);
    default: return (value){0};
    }
}

static value apply_to_reals(operation op, double a, double b) {
    switch (op) {
    case OP_ADD: return real(a + b);
    case OP_SUBTRACT: return real(a - b);
    case OP_MULTIPLY: return real(a * b);
    case OP_DIVIDE: return real(a / b);
    case OP_REMAINDER: return real(fmod(a, b));
    case OP_POWER: return real(pow(a, b));
    case OP_MIN: return real(a < b ? a : b);
    case OP_MAX: return real(a > b ? a : b);
    default: return compare(op, a < b, a == b, b < a);
    }
}

static value divide(run *r, operation op, int64_t a, int64_t b) {
    if (b == 0) return fail(r, TN_ERROR_DATA, "a whole number is divided by zero");
    if (b == -1) return wrapped(op == OP_DIVIDE ? -(uint64_t)a : 0);
    return whole(op == OP_DIVIDE ? a / b : a % b);
}

static value apply_to_wholes(run *r, operation op, int64_t a, int64_t b) {
    switch (op) {
    case OP_ADD: return wrapped((uint64_t)a + (uint64_t)b);
    case OP_SUBTRACT: return wrapped((uint64_t)a - (uint64_t)b);
    case OP_MULTIPLY: return wrapped((uint64_t)a * (uint64_t)b);
    case OP_DIVIDE:
    case OP_REMAINDER: return divide(r, op, a, b);
    case OP_POWER: return apply_to_reals(op, (double)a, (double)b);
    case OP_MIN: return whole(a < b ? a : b);
    case OP_MAX: return whole(a > b ? a : b);
    default: return compare(op, a < b, a == b, b < a);
    }
}

static value apply_to_texts(run *r, operation op, const char *a, const char *b) {
    spend_bytes(r, strlen(a) + strlen(b));
    switch (op) {
    case OP_ADD: return (value){VALUE_TEXT, .text = join(r, (text_list){(const char *[]){a, b}, 2, 2}, "")};
    case OP_HAS:
    case OP_HAS_NOT: return truth((strstr(a, b) != NULL) == (op == OP_HAS));
    case OP_EQUAL:
    case OP_UNEQUAL: return truth((strcmp(a, b) == 0) == (op == OP_EQUAL));
    default: return (value){0};
    }
}

static value apply_to_two(run *r, operation op, value a, value b) {
    if (a.kind == VALUE_NOTHING || b.kind == VALUE_NOTHING) return (value){0};
    if (op == OP_AND) return truth(is_true(r, a) && is_true(r, b));
    if (op == OP_OR) return truth(is_true(r, a) || is_true(r, b));
    if (a.kind == VALUE_TARGET && b.kind == VALUE_TARGET && (op == OP_EQUAL || op == OP_UNEQUAL))
        return truth((a.target == b.target) == (op == OP_EQUAL));
    switch (a.kind > b.kind ? a.kind : b.kind) {
    case VALUE_BOOL:
    case VALUE_INT: return apply_to_wholes(r, op, a.integer, b.integer);
    case VALUE_FLOAT: return apply_to_reals(op, as_real(a), as_real(b));
    case VALUE_TEXT: return apply_to_texts(r, op, print_value(r, a), print_value(r, b));
    case VALUE_LIST: return apply_to_lists(r, op, a, b);
    default: return (value){0};
    }
}

void run_operator(run *r, const node *n) {
    const char *symbol = n->source->string;
    const value last = pop(r);
    value result = {0};
    if (n->operation >= FIRST_BINARY) {
        const value first = pop(r);
        result = apply_to_two(r, n->operation, first, last);
        if (!result.kind) {
            fail(r, TN_ERROR_DATA, "\"%s\" cannot take %s and %s", symbol, kind_name(first.kind),
                 kind_name(last.kind));
        }
    } else {
        if (is_number(last)) result = apply_to_number(r, n->operation, last);
        if (last.kind == VALUE_LIST) result = apply_to_list(r, n->operation, last);
        if (!result.kind) fail(r, TN_ERROR_DATA, "\"%s\" cannot take %s", symbol, kind_name(last.kind));
    }
    push(r, result);
}
