// Text from outside: a clipboard or a device's name may hold anything.
#pragma once

#include <stddef.h>

// Copies as many whole characters as fit, as one line of well-formed UTF-8. Returns `to`.
char *copy_clean(char *to, size_t room, const char *text);
