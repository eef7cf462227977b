// The little language of conditions, assignments and text templates.
//
// Every variable is declared with a value, so an expression's type is known when it is compiled, and one
// that compiles cannot fail to evaluate.
#pragma once

#include <tenon/dialog_backend.h>

enum {
    MAX_PARTS = 256,
    MAX_TEXT_BYTES = 4096,
    MAX_WORK = 250000, // For one page: a unit for each part evaluated and each byte joined.
};

typedef enum kind { KIND_NONE, KIND_TRUTH, KIND_NUMBER, KIND_TEXT } kind;

typedef enum operation {
    OP_CONSTANT,
    OP_VARIABLE,
    OP_OR,
    OP_AND,
    OP_NOT,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_JOIN,
    OP_ESCAPE, // Makes markup that shows a value as it is.
    OP_EITHER,
    OP_RANDOM,
} operation;

typedef struct expression {
    operation operation;
    kind kind;
    tn_value value; // A constant, or a variable's declaration.
    const struct expression *left, *right;
    const struct expression *condition; // For OP_EITHER: true takes the left.
} expression;

// What expressions are compiled in.
typedef struct scope {
    const tn_host *host;
    tn_arena *arena;
    tn_value variables; // Sorted by key.
    tn_error *error;
    bool may_roll; // Only where it is evaluated once: a page is read again for each frame.
} scope;

kind kind_of(const tn_value *value);
const char *kind_name(kind k);

// Checks the object `declared`, which may be NULL, and makes it the scope's variables.
bool declare_variables(scope *s, const tn_value *declared);
const tn_value *find_variable(const scope *s, const char *name, tn_place place);

// A string is an expression; a number, true and false stand for themselves.
const expression *compile_expression(const scope *s, const tn_value *source, kind wanted);

// Markup in which expressions stand between braces.
const expression *compile_template(const scope *s, const tn_value *source);

typedef struct evaluation {
    const tn_story_stage *stage;
    uint32_t work; // Past MAX_WORK, joined text comes out empty.
} evaluation;

// From 0 to `sides` - 1.
uint64_t roll(const evaluation *e, uint64_t sides);

tn_value evaluate(evaluation *e, const expression *x);
