// The pass before cJSON. It blanks what people write and cJSON refuses, refuses what cJSON would misread,
// and notes where each value starts, which cJSON does not keep.
#pragma once

#include <tenon/memory.h>

typedef struct json_mark {
    uint32_t offset, line, column;
    uint32_t span; // From an array's or an object's opening bracket to its closing one.
} json_mark;

typedef TN_ARRAY(json_mark) json_marks;

// `text` has a NUL after its `length` bytes. Marks come in the order in which values start.
bool json_scan(char *text, size_t length, tn_place origin, json_marks *marks, tn_error *error);
