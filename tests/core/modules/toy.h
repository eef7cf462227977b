// A service that only the tests have.
#pragma once

#include <tenon/module.h>

#define TOY_ID "test.toy/1"

typedef struct toy_api {
    uint32_t size;
    const char *(*name)(void *self);
} toy_api;
