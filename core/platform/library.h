// Shared libraries.
#pragma once

#include <tenon/base.h>

#define LIBRARY_SUFFIX ".so"

void *library_open(const char *path, tn_error *error);
const void *library_symbol(void *library, const char *name);
// Call it straight after opening. Libraries such as Xlib keep threads and memory that unloading would strand.
void library_keep_dependencies(void *library);

void library_close(void *library);
