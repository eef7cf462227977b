// Text helpers that do not depend on the locale.
#pragma once

#include <tenon/memory.h>

typedef TN_ARRAY(char) text_buffer; // `items` always ends with a NUL that `count` leaves out.

void text_append(text_buffer *buffer, const char *text, size_t length);

// Adds to a fixed buffer that holds a list such as "a, b, c", for a message.
void text_list(char *list, size_t size, const char *item);

// Bytes in the UTF-8 character at `text`, or 0 if it is malformed.
uint32_t utf8_length(const char *text);
bool utf8_valid(const char *text);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

// Spells a path as ids do: ASCII letters in lower case, and / for \. Returns `text`.
char *fold_path(char *text);

// Whether a folded path is absolute or has a ".." in it.
bool path_escapes(const char *path);
