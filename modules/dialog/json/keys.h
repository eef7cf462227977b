// The keys that each part of a story's document may have, and their types.
#pragma once

#include <tenon/value.h>

typedef enum part { PART_STORY, PART_NODE, PART_LINE, PART_CHOICE } part;

bool check_keys(const tn_value *source, part p, tn_error *error);
