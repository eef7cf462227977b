// Tells which folders have had changes. A NULL watcher sees nothing.
#pragma once

#include <tenon/base.h>

typedef struct watcher watcher;

watcher *watcher_create(tn_error *error);
void watcher_destroy(watcher *w);

// Watches one folder, not those below it, for as long as it exists. `tag` may be NULL.
bool watcher_add(watcher *w, const char *folder, tn_name tag, tn_error *error);

// Takes in what has happened, without waiting, and returns whether there was anything.
bool watcher_poll(watcher *w);

// Whether a folder with this tag has changed since the last watcher_forget.
bool watcher_saw(const watcher *w, tn_name tag);
void watcher_forget(watcher *w);
