// Calling modules' functions: with values, with a console line, and later as a request.
#pragma once

#include "host/modules.h"

typedef struct request {
    char *line;
    module *asker;
    tn_reply *reply;
} request;

typedef TN_ARRAY(request) request_queue;

// As tn_find_function, tn_call and tn_request.
const tn_function *calls_find(engine *e, const char *name, uint32_t caller, tn_error *error);
const tn_value *calls_invoke(engine *e, const tn_function *function, const tn_value *arguments,
                             tn_context context, tn_arena *arena, tn_error *error);
void requests_add(engine *e, module *asker, const char *line, tn_reply *reply);

// Carries out the requests, and those that they lead to.
void requests_serve(engine *e);
void requests_free(request_queue *queue);

// Returns the reply to a console line.
tn_value calls_obey(engine *e, const char *line, tn_arena *arena);

// Calls the function behind a command-line flag. `argument` may be NULL.
bool calls_flag(engine *e, const char *name, const char *argument, tn_error *error);
