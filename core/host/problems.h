// A list of problems that owns their text.
#pragma once

#include <tenon/engine.h>

typedef TN_ARRAY(tn_problem) problem_list;

// Both pass over one that is listed already.
void problems_add(problem_list *list, tn_severity severity, const tn_error *error);
void problems_copy(problem_list *list, const tn_problem *problem);

const tn_problem *problems_find(const problem_list *list, const char *line);
bool problems_have_error(const problem_list *list);
void problems_remove(problem_list *list, uint32_t index);
void problems_clear(problem_list *list);
void problems_free(problem_list *list);

// "file:4:17: " as far as it is known, or "".
const char *place_prefix(tn_place place, tn_arena *arena);

// The array that `check --json` and the console print.
tn_value problems_encode(const problem_list *list, tn_arena *arena);
