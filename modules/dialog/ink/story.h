// A story from a .ink.json file, compiled: a tree of containers of instructions, with every path and every
// global name resolved. Nothing here changes once it is loaded.
#pragma once

#include <tenon/dialog_backend.h>

enum {
    MAX_TEXT_BYTES = 16 << 10, // Of a line, a choice, a tag or a string.
    MAX_NAME_BYTES = 255,
    MAX_GLOBALS = 10000,
    MAX_LIST_ITEMS = 10000, // In all lists together, with one more for each list.
};

// The container whose instructions give the globals their first values.
#define DECLARATIONS "global decl"

typedef enum operation {
    // These move about the story.
    OP_ENTER,
    OP_LEAVE, // Not in the file: it follows the last instruction of each container.
    OP_DIVERT,
    OP_CALL,
    OP_TUNNEL,
    OP_EXTERNAL,
    OP_RETURN,
    OP_TUNNEL_RETURN,
    OP_THREAD,
    OP_CHOICE,
    OP_DONE,
    OP_END,

    // These write, or work on the stack.
    OP_NOTHING,
    OP_TEXT,
    OP_GLUE,
    OP_PRINT,
    OP_BEGIN_STRING,
    OP_END_STRING,
    OP_BEGIN_TAG,
    OP_END_TAG,
    OP_WHOLE_TAG, // As ink wrote tags before they could be dynamic.
    OP_BEGIN_EXPRESSION,
    OP_END_EXPRESSION,
    OP_CONSTANT,
    OP_LIST,
    OP_DUPLICATE,
    OP_POP,
    OP_GET,
    OP_SET,
    OP_REFER,

    // These ask what has happened, or draw lots.
    OP_COUNT_OF,
    OP_READ_COUNT,
    OP_TURNS_SINCE,
    OP_VISIT_INDEX,
    OP_TURNS,
    OP_CHOICE_COUNT,
    OP_RANDOM,
    OP_SEED_RANDOM,
    OP_SHUFFLE,
    OP_LIST_RANDOM,
    OP_LIST_FROM_NUMBER,
    OP_LIST_RANGE,

    // Operators that take one value.
    OP_NEGATE,
    OP_NOT,
    OP_FLOOR,
    OP_CEILING,
    OP_INT,
    OP_FLOAT,
    OP_LIST_MIN,
    OP_LIST_MAX,
    OP_LIST_ALL,
    OP_LIST_COUNT,
    OP_LIST_VALUE,
    OP_LIST_INVERT,

    // Operators that take two.
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_HAS,
    OP_HAS_NOT,
    OP_INTERSECT,
    OP_AND,
    OP_OR,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,

    FIRST_WRITER = OP_NOTHING,
    FIRST_QUERY = OP_COUNT_OF,
    FIRST_UNARY = OP_NEGATE,
    FIRST_BINARY = OP_ADD,
} operation;

// A choice's "flg", and then what other instructions say of themselves.
enum {
    IS_CONDITIONAL = 1 << 0,
    HAS_START_TEXT = 1 << 1,
    HAS_CHOICE_TEXT = 1 << 2,
    IS_FALLBACK = 1 << 3,
    IS_ONCE_ONLY = 1 << 4,
    BY_VARIABLE = 1 << 5, // It goes where a variable points.
    DECLARES = 1 << 6,    // It makes a temporary variable.
    IS_GLOBAL = 1 << 7,   // Its variable is the global `number`.
};

// A container's "#f".
enum { COUNTS_VISITS = 1 << 0, COUNTS_TURNS = 1 << 1, COUNTS_AT_START_ONLY = 1 << 2 };

typedef struct container container;
typedef struct node node;

// One instruction.
struct node {
    uint16_t operation, flags;
    uint32_t number; // A global's index, or a count of arguments or of `bits`.
    const container *parent;
    const tn_value *source;
    const char *text; // Its text, its variable or its path.
    union {
        container *container; // OP_ENTER.
        const node *target;   // Where the path leads.
        const uint32_t *bits; // OP_LIST: see lists.h.
    };
};

struct container {
    const node *self;
    const char *name; // Optional.
    node *content;    // `count` of them and an OP_LEAVE, then the containers that only a name leads to.
    uint32_t count, total;
    const node **named; // Sorted by name.
    uint32_t named_count;
    uint32_t flags;
    uint32_t index, end_index; // Among all containers, in which those inside it come straight after it.
    uint64_t shape;            // A hash of its instructions, which rewording leaves alone.
};

typedef struct list_item {
    const char *name;
    int64_t value;
    uint32_t list;
} list_item;

typedef struct list_table {
    const tn_value **lists;  // Their definitions, sorted by name.
    list_item *items;        // Sorted by value, then by list: the order in which they are printed.
    const list_item **named; // Sorted by name, then by list.
    uint32_t list_count, item_count;
} list_table;

typedef struct story {
    tn_story base;
    tn_arena arena;
    node root;
    uint32_t container_count;
    list_table lists;
    tn_value globals; // An object of their first values, sorted by name.
    tn_value tags;    // An array of those that never change.
} story;

// compile.c

// The story points into `document`. Its arena must be freed even after a failure.
bool compile_story(story *s, const tn_value *document, tn_error *error);

// link.c

// Resolves the paths and the names in a tree that is otherwise compiled.
bool link_story(story *s, tn_error *error);

const tn_value *find_global(const story *s, const char *name);

// step.c

// Runs the declarations, to fill in `globals`.
bool find_first_values(story *s, const tn_host *host, tn_error *error);

extern const tn_story_api story_api;

// paths.c

// `from` is where a relative path was written. NULL if the path leads nowhere.
const node *follow_path(const story *s, const container *from, const char *path);
const char *path_of(const node *n, tn_arena *arena);

// The knot or the function that holds a node, or else the root.
const container *knot_of(const node *n);

static inline bool is_inside(const node *n, const container *c) {
    return n && n->parent && n->parent->index >= c->index && n->parent->index < c->end_index;
}

// Whether the story comes to a container by reading on, and so reads on after it.
static inline bool is_inline(const node *n) { return n->parent && n < n->parent->content + n->parent->count; }

// SplitMix64's finaliser, which serves for shapes and for drawing lots.
static inline uint64_t mix(uint64_t hash, uint64_t more) {
    uint64_t x = hash + (more + 1) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static inline uint64_t mix_text(uint64_t hash, const char *text) {
    while (*text) hash = mix(hash, (uint8_t)*text++);
    return hash;
}
