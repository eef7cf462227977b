// A story in dialogs/*.json, compiled: its jumps are pointers and its expressions are trees.
#pragma once

#include "expression.h"

typedef struct node node;

typedef struct assignment {
    const char *variable;
    const expression *value;
} assignment;

// What a line takes from its node, and a node from its story, unless it has its own.
typedef struct look {
    const expression *speaker;
    const tn_value *portrait, *panel; // An image's id; null is none.
} look;

// A line or a choice. What the file leaves out is zero.
typedef struct entry {
    const char *name;
    const char *key; // For what is remembered of it.
    look look;
    const expression *condition;
    const expression **texts; // A line says one of them, by chance.
    uint32_t text_count;
    const char **tags;
    uint32_t tag_count;
    assignment *assignments;
    uint32_t assignment_count;
    const char *signal;
    const node *target; // NULL is the end.
    bool jumps, once;
} entry;

typedef struct entry_list {
    entry *items;
    uint32_t count;
} entry_list;

struct node {
    const char *name;
    const tn_value *source;
    look look;
    entry_list lines, choices;
    const node *target;
};

typedef struct story {
    tn_story base;
    tn_arena arena;
    node *nodes; // Sorted by name.
    uint32_t node_count;
    const node *start;
    tn_place place;
    tn_value portraits;    // Images' ids, by speaker.
    tn_value images, tags; // For `base`.
} story;

// The story points into `document`. Its arena must be freed even after a failure.
bool compile_story(story *s, const tn_host *host, const tn_value *document, tn_error *error);

const node *find_node(const story *s, const char *name);

// The index of the entry, or the list's count.
uint32_t find_entry(const entry_list *list, const char *name);

extern const tn_story_api story_api;
