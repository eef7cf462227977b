// A page of the manual, read for its fenced blocks and its links.
//
// A comment on the line before a block says what the block is:
//
//   <!-- file: game/props/crate.json -->    that file of the page's game, or with mods/ID/ of a mod
//   <!-- console -->                        "> COMMAND" lines, each followed by its exact reply
//   <!-- run -->                            shell commands that succeed in the folder of game/ and mods/
//   <!-- quote: samples/spinner/spinner.c -->   a piece of that file of the checkout
//   <!-- fragment -->                       JSON or Lua that cannot be tried
#pragma once

#include <tenon/memory.h>

typedef enum block_kind {
    BLOCK_UNMARKED,
    BLOCK_FILE,
    BLOCK_CONSOLE,
    BLOCK_RUN,
    BLOCK_QUOTE,
    BLOCK_FRAGMENT,
} block_kind;

typedef struct block {
    block_kind kind;
    const char *path; // Of a file or a quote.
    const char *text;
    tn_place place; // Of the opening fence.
} block;

typedef struct page_link {
    const char *target;
    tn_place place;
} page_link;

typedef struct page {
    tn_arena arena;
    const char *path;
    TN_ARRAY(block) blocks;
    TN_ARRAY(page_link) links;
} page;

// Fails on a marker that is unknown or has no block, and on JSON or Lua with no marker. Free it either way.
bool page_read(page *p, const char *path, tn_error *error);
void page_free(page *p);

// The first group of the next match of an extended regular expression, or NULL. Moves `text` past the match.
const char *next_match(const char **text, const char *pattern, tn_arena *arena);
