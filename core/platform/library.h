// Shared libraries.
#pragma once

#include <tenon/base.h>

#define LIBRARY_SUFFIX ".so"

void *library_open(const char *path, tn_error *error);
const void *library_symbol(void *library, const char *name);
void library_close(void *library);
