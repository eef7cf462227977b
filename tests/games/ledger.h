// What this process holds. Linking it in stands it between all code and the heap.
#pragma once

#include <stdint.h>

typedef struct holdings {
    int64_t bytes; // That Tenon's own code has allocated, and not a library on its behalf.
    int64_t threads, descriptors;
} holdings;

holdings holdings_now(void);
