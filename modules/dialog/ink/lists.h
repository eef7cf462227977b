// Ink's lists, which are sets of named numbers.
//
// A set has a bit for each item in the story's table, then one for each list. The latter count only while
// it is empty: they name the lists that it belongs to, for LIST_ALL and LIST_INVERT.
#pragma once

#include "run.h"

// list_table.c

bool compile_list_table(story *s, const tn_value *definitions, tn_error *error);
bool compile_list(story *s, node *n, tn_error *error);

// Turns an OP_GET into an OP_LIST if it names an item, as "red" or "Colours.red".
void link_list_item(story *s, node *n);

// These two give a bit, or NO_BIT. With no `list`, the item may be in any.
uint32_t find_list(const list_table *table, const char *list);
uint32_t find_item(const list_table *table, const char *list, const char *item);

#define NO_BIT UINT32_MAX

// lists.c

value list_of_bits(run *r, const uint32_t *bits, uint32_t count);
uint32_t count_items(run *r, value list);
value nth_item(run *r, value list, uint32_t index);
value item_with_value(run *r, const char *list, int64_t number);

// Each bound is a number or a list.
value items_between(run *r, value list, value low, value high);

// What a variable that held `old` holds once it is given `list`.
value inherit_lists(run *r, value list, value old);

// These give nothing for an operator that does not apply.
value apply_to_list(run *r, operation op, value list);
value apply_to_lists(run *r, operation op, value left, value right);

const char *print_list(run *r, value list);

// For the game, a set is an object with the names of each list's items: {"Colours": ["red", "blue"]}.
// Names that the story does not know are passed over, since an edit may have removed them.
tn_value export_list(run *r, value list);
value import_list(run *r, const tn_value *object);
