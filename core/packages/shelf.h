// The packages on the disk: where they are, which version of each is running, and when to look again.
#pragma once

#include "packages/catalog.h"

// One folder or zip.
typedef struct source {
    tn_name path;
    uint64_t stamp;  // Of a zip.
    package *latest; // As it is on the disk.
    package *good;   // The last version that ran, if any did.

    // For the transaction in hand.
    package *trial;     // One of the two above, or NULL once both have failed.
    const char *reason; // Why it is left out.
    bool ordered;       // It has its place in the load order.
} source;

typedef struct shelf {
    TN_ARRAY(source) sources; // The game first.
    TN_ARRAY(tn_package) listing;
    tn_arena arena; // For the reasons.

    watcher *watcher;
    bool stirred; // The watcher has seen something that has not been looked at.
    double first_stir, last_stir;
} shelf;

typedef enum patience {
    WHEN_QUIET, // Waits until the writing has stopped.
    WHEN_SEEN,  // Takes in all that the watcher has seen.
    EVERYTHING, // Looks at every package.
} patience;

// Reads what has changed, and runs a transaction if anything has.
void shelf_refresh(engine *e, patience how);
void shelf_free(shelf *s);

// Builds a catalog from the newest versions that work, and switches the engine to it. If the game itself
// has none, the engine keeps what it has. Either way it replaces the content's problems.
void transaction_run(engine *e);

typedef TN_ARRAY(source *) source_list;

// Puts the sources that have a trial in load order, and gives each of the others a reason. Returns the
// first one that it refuses for an error and that has a good version to go back to, with that error last
// in `problems`; then the order is unfinished.
source *resolve_order(engine *e, source_list *order, problem_list *problems);
