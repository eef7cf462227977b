// What a module offers, in a form that can be kept in an index, so that it need not be opened to find out.
#pragma once

#include <tenon/module.h>

#include "data/names.h"

typedef struct engine engine;

typedef struct claim {
    tn_name kind, folder, suffix;
} claim;

typedef struct listed_function {
    tn_name name;
    tn_name argument; // The first one's name.
    char *doc;
    int64_t flags;
} listed_function;

typedef struct listing {
    tn_name file;
    int64_t size, modified; // Of the file, to tell when this is out of date.
    tn_name name, service, backend;
    int64_t flags;
    name_list interfaces, components;
    TN_ARRAY(claim) claims;
    TN_ARRAY(listed_function) functions;
} listing;

typedef TN_ARRAY(listing) listing_list;

void listing_describe(name_table *names, listing *l, const tn_module *entry);
void listing_free(listing *l);

// An index that is absent or unreadable is as good as an empty one.
void index_read(name_table *names, const char *folder, listing_list *listings);
bool index_write(const char *folder, const listing_list *listings, tn_error *error);

// Opens a module's file and checks its description, calling nothing in it. `entry` gets a copy that is
// padded with zeroes if the module's is shorter. Returns the library.
void *module_file_open(const char *path, tn_module *entry, tn_error *error);
